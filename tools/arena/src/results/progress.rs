//! Progress on standard error: a bar on a terminal, and otherwise a line for each game.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{GameResult, Summary};

pub(crate) struct Progress(ProgressBar);

impl Progress {
    pub(crate) fn start(summary: &Summary) -> Self {
        if summary.games > 0 {
            writeln!(io::stderr(), "continuing after {} saved games", summary.games).ok();
        }
        // An SPRT ends when it ends, so it has neither a bar to fill nor a time to go.
        let template = match summary.sprt {
            Some(_) => "{pos} games in {elapsed}  {wide_msg}",
            None => "{bar:16} {pos}/{len}, {eta} left  {wide_msg}",
        };
        let bar = ProgressBar::new(summary.planned_games)
            .with_style(ProgressStyle::with_template(template).expect("the templates are valid"))
            .with_finish(ProgressFinish::AndClear)
            .with_position(summary.games)
            .with_message(summary.headline());
        bar.tick();
        bar.reset_eta();
        Self(bar)
    }

    /// Runs `print` with the bar out of its way.
    pub(crate) fn beside(&self, print: impl FnOnce()) {
        self.0.suspend(print);
    }

    pub(crate) fn show(&self, result: &GameResult, summary: &Summary) {
        let Self(bar) = self;
        if bar.is_hidden() {
            let (games, planned, score) =
                (summary.games, summary.planned_games, summary.headline());
            writeln!(io::stderr(), "[{games}/{planned}] {result} | {score}").ok();
            return;
        }
        if result.reason.is_fault() {
            bar.println(result.to_string());
        }
        bar.set_position(summary.games);
        bar.set_message(summary.headline());
    }
}
