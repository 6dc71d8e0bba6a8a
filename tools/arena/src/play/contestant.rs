//! One side of a game: an engine that is started when needed, or the random mover.

use std::{
    process::Command,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow, bail};
use shogi_client::{self as client, BestMove, Client, GameOver, Go, Identity};
use shogi_core::{Game, Move};
use shogi_match::Dice;

use super::outcome::{Reason, Thought};
use crate::{
    console, fingerprint,
    plan::{EngineSpec, Program, RunPlan, milliseconds},
};

/// An engine that has lost on time is told to stop. If this passes in silence too, it has hung.
const LAST_CALL: Duration = Duration::from_secs(1);
/// A shutdown signals processes one by one, so this long may pass between an engine's end and ours.
const SHUTDOWN_SPREAD: Duration = Duration::from_secs(1);

/// Why a contestant gave no answer.
pub(super) enum Failure {
    /// It loses the game. The text reads on from its name.
    Fault(Reason, String),
    /// The run is being stopped.
    Stopped,
    /// The run cannot go on.
    Fatal(anyhow::Error),
}

impl From<client::Error> for Failure {
    fn from(error: client::Error) -> Self {
        match error {
            client::Error::Ended(_) => Self::Fault(Reason::Crash, error.to_string()),
            client::Error::Timeout { .. } => Self::Fault(Reason::Hang, error.to_string()),
            client::Error::Cancelled => Self::Stopped,
            _ => Self::Fatal(error.into()),
        }
    }
}

/// Names of options, and their values for one game.
pub(crate) type SpinValues = Vec<(String, i64)>;

pub(super) struct Contestant<'a> {
    plan: &'a RunPlan,
    pub(super) engine: &'a EngineSpec,
    pub(super) spin_values: SpinValues,
    stop: &'a Arc<AtomicBool>,
    /// None before the first game and after a fault, and always for the random mover.
    client: Option<Client>,
    /// The opponent's move that it is pondering on.
    guess: Option<Move>,
}

impl<'a> Contestant<'a> {
    pub(super) fn new(
        plan: &'a RunPlan,
        engine: &'a EngineSpec,
        stop: &'a Arc<AtomicBool>,
    ) -> Self {
        Self { plan, engine, spin_values: Vec::new(), stop, client: None, guess: None }
    }

    pub(super) fn new_game(&mut self) -> Result<(), Failure> {
        let Some(program) = &self.engine.program else { return Ok(()) };
        match self.client.as_mut().map(|client| get_ready(client, &self.spin_values, self.plan)) {
            // An engine that left after its last game has done nothing wrong in this one.
            None | Some(Err(client::Error::Ended(_))) => self.start(program).map(drop),
            Some(ready) => Ok(ready.map(drop)?),
        }
    }

    /// Starts the engine and takes it as far as a new game. Returns what it said on the way.
    fn start(&mut self, program: &Program) -> Result<(Identity, Vec<String>), Failure> {
        if program.fingerprint.is_some()
            && fingerprint::of_file(&program.path) != program.fingerprint
        {
            let path = program.path.display();
            return Err(Failure::Fatal(anyhow!("{path} has changed since the run began")));
        }
        if fingerprint::of_network(&program.dir, &self.engine.options) != self.engine.network {
            let path = program.path.display();
            return Err(Failure::Fatal(anyhow!(
                "the network of {path} has changed since the run began"
            )));
        }
        let mut command = Command::new(&program.path);
        command.args(&program.args).current_dir(&program.dir);
        let spawned = Client::spawn(command)
            .with_context(|| format!("cannot start {}", program.path.display()));
        let client = self.client.insert(spawned.map_err(Failure::Fatal)?);
        client.cancel_on(Arc::clone(self.stop));
        let identity = client.handshake(self.plan.start_timeout)?;

        // USI has no way to state the rules, so they go through the options that engines share.
        let conditions = &self.plan.conditions;
        let ponder = self.engine.ponder;
        for (name, value, always) in [
            ("USI_Ponder", ponder.to_string(), ponder),
            ("MaxMovesToDraw", conditions.max_moves.to_string(), false),
            ("EnteringKingRule", conditions.entering_king.to_string(), false),
        ] {
            let is_chosen = self.engine.options.keys().any(|own| own.eq_ignore_ascii_case(name));
            if !is_chosen && (always || identity.declares(name)) {
                client.set_option(name, &value)?;
            }
        }
        for (name, value) in &self.engine.options {
            client.set_option(name, value)?;
        }
        Ok((identity, get_ready(client, &self.spin_values, self.plan)?))
    }

    /// Asks for a move, which may take `allowance` and the margin.
    pub(super) fn think(
        &mut self,
        game: &Game,
        go: &Go,
        allowance: Option<Duration>,
        dice: &mut Dice,
    ) -> Result<(BestMove, Thought), Failure> {
        let is_ponder_hit =
            self.guess.take_if(|guess| game.moves().last() == Some(guess)).is_some();
        self.stop_pondering()?;
        let Some(client) = &mut self.client else {
            return Ok((random_move(game, dice), Thought::default()));
        };
        if is_ponder_hit {
            client.ponder_hit();
        } else {
            client.go(game, go);
        }

        let margin = milliseconds(self.plan.conditions.margin);
        let patience = allowance.map_or(self.plan.move_timeout, |allowance| allowance + margin);
        match (client.reply(patience), allowance) {
            (Ok(reply), _) => {
                let overrun = reply.elapsed.saturating_sub(allowance.unwrap_or(Duration::MAX));
                Ok((reply.best, Thought { elapsed: reply.elapsed, overrun, info: reply.info }))
            }
            (Err(client::Error::Timeout { .. }), Some(allowance)) => {
                Err(late_or_hung(client, allowance, margin))
            }
            (Err(error @ client::Error::Timeout { .. }), None) => {
                Err(Failure::Fault(Reason::Hang, format!("{error} (--move-timeout)")))
            }
            (Err(error), _) => Err(error.into()),
        }
    }

    /// Lets the engine think about `guess` as the answer to its move, if it may and that is legal.
    pub(super) fn ponder(&mut self, game: &mut Game, guess: Move, mut go: Go) {
        let Some(client) = self.client.as_mut().filter(|_| self.engine.ponder) else { return };
        if game.play(guess).is_ok() {
            go.ponder = true;
            client.go(game, &go);
            self.guess = game.take_back();
        }
    }

    fn stop_pondering(&mut self) -> Result<(), Failure> {
        if let (Some(_), Some(client)) = (self.guess.take(), &mut self.client) {
            client.stop();
            client.reply(self.plan.start_timeout)?;
        }
        Ok(())
    }

    pub(super) fn game_over(&mut self, result: GameOver) {
        if self.stop_pondering().is_err() {
            self.dismiss();
        }
        if let Some(client) = &mut self.client {
            client.game_over(result);
        }
    }

    /// Whether a fault is only the end of the whole run, which stops the engines too.
    pub(super) fn is_excused(&self, reason: Reason) -> bool {
        let is_stopped = || self.stop.load(Ordering::Relaxed);
        let noticed = Instant::now();
        while reason == Reason::Crash && !is_stopped() && noticed.elapsed() < SHUTDOWN_SPREAD {
            thread::sleep(Duration::from_millis(10));
        }
        is_stopped()
    }

    /// Ends the engine's process. The next game starts another.
    pub(super) fn dismiss(&mut self) {
        self.guess = None;
        if let Some(client) = self.client.take() {
            client.kill();
        }
    }
}

fn get_ready(
    client: &mut Client,
    values: &SpinValues,
    plan: &RunPlan,
) -> Result<Vec<String>, client::Error> {
    for (name, value) in values {
        client.set_option(name, &value.to_string())?;
    }
    client.new_game(plan.start_timeout)
}

fn late_or_hung(client: &mut Client, allowance: Duration, margin: Duration) -> Failure {
    client.stop();
    let (allowance, margin) = (allowance.as_millis(), margin.as_millis());
    let overran = format!("overran {allowance} ms and the margin of {margin} ms");
    match client.reply(LAST_CALL) {
        Ok(_) => Failure::Fault(Reason::Time, overran),
        Err(client::Error::Timeout { .. }) => {
            Failure::Fault(Reason::Hang, format!("{overran}, and did not answer `stop`"))
        }
        Err(error) => error.into(),
    }
}

fn random_move(game: &Game, dice: &mut Dice) -> BestMove {
    let mut moves = game.position().legal_moves().to_vec();
    // Sorted, so that the game does not depend on the order in which moves are generated.
    moves.sort_unstable();
    BestMove::Play { best: dice.pick(&moves), ponder: None }
}

/// Takes `engine` as far as the start of a game, so that a wrong path or option ends the run with
/// an error and does not lose every game of it. What it says meanwhile is shown after its `label`.
pub(crate) fn introduce(
    plan: &RunPlan,
    engine: &EngineSpec,
    label: &str,
    stop: &Arc<AtomicBool>,
) -> anyhow::Result<Identity> {
    let Some(program) = &engine.program else { return Ok(Identity::default()) };
    let (identity, remarks) = match Contestant::new(plan, engine, stop).start(program) {
        Ok(introduction) => introduction,
        Err(Failure::Fault(_, detail)) => bail!("{} {detail}", program.path.display()),
        Err(Failure::Stopped) => bail!("interrupted"),
        Err(Failure::Fatal(error)) => return Err(error),
    };
    for remark in remarks {
        console::say(&format!("{label}: {remark}"));
    }
    // GUIs send these two to every engine, so many take them without declaring them.
    let is_known =
        |name: &str| identity.declares(name) || ["USI_Hash", "USI_Ponder"].contains(&name);
    for option in engine.options.keys().filter(|name| !is_known(name)) {
        console::warn(&format!("{label} declares no option {option:?}; it is sent anyway"));
    }
    Ok(identity)
}
