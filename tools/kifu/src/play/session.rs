//! One game at the terminal.

use std::{
    io::{self, IsTerminal, Write},
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::Result;
use shogi_core::{Color, Declaration, Game, Move};
use shogi_formats::{
    Format, Record, Termination,
    japanese::{self, NotationError},
};
use shogi_search::{Control, Decision, Limits, Options, Player, SkillLevel};

use super::{
    board::Board,
    input::{self, Request},
    ladder,
};
use crate::{analyse, engine, errors, files, language::t, terminal, words};

pub(super) struct Opponent {
    pub(super) player: Player,
    pub(super) level: SkillLevel,
    /// The settings for the review.
    pub(super) engine: engine::Arguments,
    pub(super) options: Options,
    pub(super) limits: Limits,
    /// Hints are at full strength, whatever the level.
    pub(super) hint_limits: Limits,
}

pub(super) struct Session {
    game: Game,
    /// One for each move. Moves that came from a loaded record have none.
    times: Vec<Option<Duration>>,
    turn_began: Instant,
    /// A resignation or a declaration. The other endings follow from the moves.
    claim: Option<Termination>,
    human: Color,
    opponent: Opponent,
    /// The record without its moves.
    heading: Record,
    path: PathBuf,
    /// Until the player has done something, there is nothing worth a file.
    has_begun: bool,
}

fn say(text: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}

fn ask(prompt: &str) -> io::Result<Option<String>> {
    write!(io::stdout(), "{prompt} ")?;
    io::stdout().flush()?;
    input::read_line()
}

impl Session {
    pub(super) fn new(
        game: Game,
        human: Color,
        opponent: Opponent,
        heading: Record,
        path: PathBuf,
    ) -> Self {
        let (times, turn_began) = (vec![None; game.moves().len()], Instant::now());
        Self {
            game,
            times,
            turn_began,
            claim: None,
            human,
            opponent,
            heading,
            path,
            has_begun: false,
        }
    }

    pub(super) fn run(mut self) -> Result<()> {
        say(&t!("play-manual"))?;
        self.hand_over()?;
        while let Some(text) = ask(&self.prompt())? {
            match input::interpret(&text, &self.game) {
                Ok(Request::Quit) => break,
                Ok(request) => self.obey(request)?,
                Err(NotationError::NotAMove) => {
                    say(&t!("play-not-understood"))?;
                }
                Err(reason) => say(&t!("play-illegal", reason = errors::cause(&reason)))?,
            }
        }
        if self.has_begun {
            // If the file cannot be written, the game is not lost with it.
            self.save().inspect_err(|_| _ = say(&self.record().to_text(Format::Kif)))?;
            let name = files::name(&self.path);
            let quote = if name.contains(' ') { "\"" } else { "" };
            say(&t!("play-saved", file = format!("{quote}{name}{quote}")))?;
        }
        Ok(())
    }

    fn prompt(&self) -> String {
        match self.termination() {
            Some(_) => t!("play-prompt-over"),
            None => t!("play-prompt", number = self.game.moves().len() + 1),
        }
    }

    fn obey(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Help | Request::Quit => return Ok(say(&t!("play-manual"))?),
            Request::Board => return self.show(),
            Request::Undo if self.undo() => say(&t!("play-taken-back"))?,
            Request::Undo => return Ok(say(&t!("play-nothing-to-take-back"))?),
            Request::Review if self.termination().is_some() => {
                self.review();
                return Ok(());
            }
            Request::Review => return Ok(say(&t!("play-review-later"))?),
            _ if self.termination().is_some() => return Ok(say(&t!("play-is-over"))?),
            Request::Hint => return self.hint(),
            Request::Moves => return self.list_moves(),
            Request::Play(mv) => self.play(mv)?,
            Request::PlayOrPromote { plain, promoting } => {
                // A script means exactly what it sends.
                let answer =
                    if io::stdin().is_terminal() { ask(&t!("play-promote"))? } else { None };
                let promotes = answer
                    .is_some_and(|answer| !answer.starts_with(['n', 'N', 'ｎ', 'Ｎ', 'い', '不']));
                self.play(if promotes { promoting } else { plain })?;
            }
            Request::Resign => self.claim = Some(Termination::Resignation),
            Request::Declare if self.may_declare() => self.claim = Some(Termination::Declaration),
            Request::Declare => return Ok(say(&t!("play-cannot-declare"))?),
        }
        self.has_begun = true;
        self.hand_over()
    }

    /// Lets the engine move if it is its turn, then saves and shows the game.
    fn hand_over(&mut self) -> Result<()> {
        if self.termination().is_none() && self.game.position().side_to_move() != self.human {
            let Opponent { player, options, limits, .. } = &mut self.opponent;
            match player.choose(&self.game, limits, options, &Control::new(), |_| {}).decision {
                Decision::Play { best, .. } => self.play(best)?,
                Decision::Declare => self.claim = Some(Termination::Declaration),
                Decision::Resign => self.claim = Some(Termination::Resignation),
            }
        }
        if self.has_begun
            && let Err(error) = self.save()
        {
            terminal::warn(&errors::explain(&error));
        }
        self.turn_began = Instant::now();
        self.show()?;
        if self.has_begun && self.termination().is_some() {
            say(&ladder::advice(&self.record(), self.human, self.opponent.level, &self.path))?;
            say(&t!("play-offer-review"))?;
        }
        Ok(())
    }

    /// A review that fails must not end the session, which may hold the only copy of the game.
    fn review(&self) {
        let (engine, has_screen) = (self.opponent.engine.clone(), io::stdin().is_terminal());
        if let Err(error) =
            self.save().and_then(|()| analyse::review(&self.path, engine, has_screen))
        {
            terminal::report(&error);
        }
    }

    fn play(&mut self, mv: Move) -> Result<()> {
        self.game.play(mv)?;
        self.times.push(Some(self.turn_began.elapsed()));
        self.turn_began = Instant::now();
        Ok(())
    }

    /// Takes back the player's resignation, or else their last move and any reply to it.
    fn undo(&mut self) -> bool {
        let is_own_turn = self.game.position().side_to_move() == self.human;
        let plies = match (is_own_turn, self.claim) {
            (true, Some(_)) => 0,
            (true, None) => 2,
            (false, _) => 1,
        };
        let Some(length) = self.game.moves().len().checked_sub(plies) else { return false };
        for _ in 0..plies {
            self.game.take_back();
        }
        self.times.truncate(length);
        self.claim = None;
        true
    }

    fn may_declare(&self) -> bool {
        self.game.position().declaration(self.opponent.options.rules.entering_king)
            == Declaration::Win
    }

    fn termination(&self) -> Option<Termination> {
        self.claim.or(self.game.ending(self.opponent.options.rules).map(Termination::from))
    }

    /// A move from the current position, in Japanese and as it is typed.
    fn spell(&self, mv: Move) -> String {
        let previous = self.game.moves().last().copied();
        format!("{} ({mv})", japanese::describe(self.game.position(), mv, previous))
    }

    fn hint(&mut self) -> Result<()> {
        let Opponent { player, options, hint_limits, .. } = &mut self.opponent;
        let outcome =
            player.searcher().search(&self.game, hint_limits, options, &Control::new(), |_| {});
        Ok(say(&match outcome.decision {
            Decision::Play { best, .. } => t!("play-hint", mv = self.spell(best)),
            Decision::Declare => t!("play-hint-declare"),
            Decision::Resign => t!("play-hint-none"),
        })?)
    }

    fn list_moves(&self) -> Result<()> {
        let mut moves: Vec<_> =
            self.game.position().legal_moves().iter().map(Move::to_string).collect();
        moves.sort();
        Ok(moves.chunks(13).try_for_each(|row| say(&row.join(" ")))?)
    }

    fn show(&self) -> Result<()> {
        let (game, position) = (&self.game, self.game.position());
        say(&format!("\n{}", Board { game, viewer: self.human, heading: &self.heading }))?;
        let names = japanese::describe_line(game.start(), game.moves(), None);
        let spelled = (1..).zip(names).zip(game.moves()).skip(game.moves().len().saturating_sub(2));
        let last_two: Vec<_> =
            spelled.map(|((number, name), mv)| format!("{number}. {name} ({mv})")).collect();
        if !last_two.is_empty() {
            say(&last_two.join("   "))?;
        }
        match self.termination().map(|how| (how, how.winner(position.side_to_move()))) {
            Some((how, Some(winner))) if winner == self.human => {
                say(&t!("play-won", how = words::termination(how)))?;
            }
            Some((how, Some(_))) => say(&t!("play-lost", how = words::termination(how)))?,
            Some((how, None)) => say(&t!("play-drawn", how = words::termination(how)))?,
            None if position.in_check() => say(&t!("play-check"))?,
            None => {}
        }
        Ok(())
    }

    fn record(&self) -> Record {
        let mut record = self.heading.clone();
        for (&mv, time) in self.game.moves().iter().zip(&self.times) {
            let node = record.play(mv).expect("a game holds only legal moves");
            time.iter().for_each(|&time| node.set_time(time));
        }
        record.finish(self.termination().unwrap_or(Termination::Interruption));
        record
    }

    fn save(&self) -> Result<()> {
        files::save(&self.path, &self.record(), files::format_for(&self.path))
    }
}
