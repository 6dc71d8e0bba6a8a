//! Another program as the engine that analyses.

use std::{
    path::{self, Path},
    process::Command,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use shogi_client::{BestMove, Client, Go, Reply, Score};
use shogi_core::{Game, Move};

use super::{
    analysis::Opinion,
    evaluation::Evaluation,
    oracle::{Allowance, Oracle},
};
use crate::{files, language::t, terminal};

/// For `usi` and `stop`.
const PATIENCE: Duration = Duration::from_secs(30);
/// An engine may have a large network to load, or to compile for its graphics card.
const LOADING_PATIENCE: Duration = Duration::from_secs(600);
/// `go nodes` is not in the standard. An engine that is slower than this is taken not to know it.
const LEAST_NODES_A_SECOND: u64 = 1000;

pub(super) struct UsiEngine {
    client: Client,
    pub(super) name: String,
    /// Its file, for messages.
    place: String,
}

impl UsiEngine {
    /// Starts `program`, and sets those of the `usual` options that it has and all of `asked`.
    pub(super) fn start(
        program: &Path,
        usual: &[(&str, String)],
        asked: &[(String, String)],
    ) -> Result<Self> {
        let place = files::name(program);
        let start = || -> Result<_> {
            let mut client = Client::spawn(command(program)?)?;
            let identity = client.handshake(PATIENCE)?;
            // A move from a book comes with no score worth having.
            let bookless = [("USI_OwnBook", "false".to_owned())];
            for (name, value) in usual.iter().chain(&bookless) {
                // The standard lets an engine take the size of its table undeclared.
                if identity.declares(name) || *name == "USI_Hash" {
                    client.set_option(name, value)?;
                }
            }
            for (name, value) in asked {
                let is_known = identity.declares(name) || name.starts_with("USI_");
                ensure!(is_known, t!("engine-lacks-option", name = name));
                client.set_option(name, value)?;
            }
            Ok((client, identity.name))
        };
        let (client, name) = start().context(place.clone())?;
        Ok(Self { client, name: if name.is_empty() { place.clone() } else { name }, place })
    }

    /// Gets ready, and passes on what it says meanwhile. That is where an engine tells that it
    /// could not load its network and will make do without.
    pub(super) fn introduce(&mut self) -> Result<()> {
        let remarks = self.client.new_game(LOADING_PATIENCE).with_context(|| self.place.clone())?;
        remarks.iter().for_each(|remark| terminal::note(&format!("{}: {remark}", self.place)));
        Ok(())
    }

    /// An endless search that is stopped is the one kind that every engine knows, and that none
    /// shortens by its margins or plays at a lower level.
    fn think(&mut self, game: &Game, allowance: Allowance) -> Result<Reply, shogi_client::Error> {
        let mut go = Go::default();
        let time = match allowance {
            Allowance::Nodes(nodes) => {
                go.nodes = Some(nodes);
                Duration::from_secs(2 + nodes / LEAST_NODES_A_SECOND)
            }
            Allowance::Time(time) => {
                go.infinite = true;
                time
            }
        };
        self.client.go(game, &go);
        match self.client.reply(time) {
            Err(shogi_client::Error::Timeout { .. }) => {
                self.client.stop();
                self.client.reply(PATIENCE)
            }
            reply => reply,
        }
    }
}

/// Engines look for their files in the working folder, so they are run in their own.
fn command(program: &Path) -> Result<Command> {
    if !program.is_file() {
        return Ok(Command::new(program));
    }
    let program = path::absolute(program)?;
    let mut command = Command::new(&program);
    command.current_dir(program.parent().unwrap_or(&program));
    Ok(command)
}

impl Oracle for UsiEngine {
    fn begin_game(&mut self) -> Result<()> {
        self.client.new_game(LOADING_PATIENCE).map(drop).with_context(|| self.place.clone())
    }

    fn search(&mut self, game: &Game, allowance: Allowance, _: usize) -> Result<Vec<Opinion>> {
        let reply = self.think(game, allowance).with_context(|| self.place.clone())?;
        let mover = game.position().side_to_move();
        let evaluation = match (&reply.best, reply.info.score) {
            (BestMove::Declare, _) => Evaluation::Won(mover),
            (_, Some(Score::Centipawns(lead))) => {
                Evaluation::Lead(lead.saturating_mul([1, -1][mover]))
            }
            (_, Some(Score::Mate { winning, plies })) => {
                let winner = if winning { mover } else { !mover };
                let mate = |plies| Evaluation::Mate { winner, plies: plies as usize };
                plies.map_or(Evaluation::Won(winner), mate)
            }
            (BestMove::Resign, None) => Evaluation::Won(!mover),
            (_, None) => return Ok(Vec::new()),
        };
        let line = match reply.best {
            BestMove::Play { best, .. } if reply.info.line.first() != Some(&best) => vec![best],
            _ => reply.info.line,
        };
        let mut position = game.position().clone();
        let legal = line.into_iter().take_while(|&mv: &Move| position.play(mv).is_ok());
        Ok(vec![Opinion::new(evaluation, legal.collect())])
    }

    fn is_flexible(&self) -> bool {
        false
    }
}
