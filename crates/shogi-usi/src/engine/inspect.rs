//! The commands for people at a terminal: `d`, `moves`, `eval`, `go perft`, `bench` and `spsa`.

use shogi_core::{Position, Square};
use shogi_eval::Evaluator;

use super::{report::move_list, state::Engine};
use crate::{bench, perft, task::Task};

impl Engine {
    pub(super) fn show(&self, text: impl FnOnce(&Position) -> String) {
        if let Some(game) = self.game() {
            self.output.send(text(game.position()));
        }
    }

    pub(super) fn eval(&mut self) {
        let network = self.network.get(&self.settings.network, &self.output);
        self.show(|position| {
            let mut evaluator = Evaluator::new(&network);
            evaluator.reset(position);
            format!("eval {}", evaluator.evaluate(position))
        });
    }

    pub(super) fn perft(&self, depth: Option<i64>, task: &Task) {
        let result = self.game().map(|game| {
            let depth =
                depth.and_then(|depth| u8::try_from(depth).ok()).ok_or(perft::Error::Depth)?;
            perft::count_until(game.position(), depth, self.settings.threads, task.stopped())
        });
        task.finish();
        match result {
            Some(Ok(counts)) => self.output.send(format_args!("{counts:#}")),
            Some(Err(error)) => self.output.say(error),
            None => {}
        }
    }

    pub(super) fn spsa(&self) {
        #[cfg(feature = "tune")]
        self.output.send(crate::options::spsa_input());
        #[cfg(not(feature = "tune"))]
        self.output.say("spsa needs a tuning build: cargo build --release --features tune");
    }

    pub(super) fn bench(&mut self, config: &bench::Config, task: &Task) {
        let network = self.network.get(&self.settings.network, &self.output);
        let result = bench::run_task(&network, config, task, |line| self.output.say(line));
        task.finish();
        match result {
            Ok(total) => self.output.send(total),
            Err(error) => self.output.say(error),
        }
    }
}

/// The board from Black's side, with SFEN's letters.
pub(super) fn diagram(position: &Position) -> String {
    let mut lines = vec!["  9  8  7  6  5  4  3  2  1".to_owned()];
    for (rank, letter) in (1..=9).zip('a'..) {
        let cells = (1..=9).rev().map(|file| {
            let piece = Square::new(file, rank).and_then(|square| position.piece_on(square));
            format!("{:>3}", piece.map_or(".".to_owned(), |piece| piece.to_string()))
        });
        lines.push(format!("{}  {letter}", cells.collect::<String>()));
    }
    lines.push(format!("sfen {position}"));
    lines.push(format!("key {:016x}", position.key().full()));
    lines.join("\n")
}

pub(super) fn legal_moves(position: &Position) -> String {
    move_list(&position.legal_moves())
}
