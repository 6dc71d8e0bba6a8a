//! Progress on standard error: a bar on a terminal, and otherwise a line for each game.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::game_result::GameResult;
use crate::console;

pub(crate) struct RunProgress {
    bar: ProgressBar,
    planned: u64,
}

impl RunProgress {
    pub(crate) fn start(saved: u64, planned: u64, is_open_ended: bool, headline: String) -> Self {
        if saved > 0 {
            console::say(&format!("continuing after {saved} saved games"));
        }
        // An SPRT ends when it ends, so it has neither a bar to fill nor a time to go.
        let template = if is_open_ended {
            "{pos} games in {elapsed}  {wide_msg}"
        } else {
            "{bar:16} {pos}/{len}, {eta} left  {wide_msg}"
        };
        let bar = ProgressBar::new(planned)
            .with_style(ProgressStyle::with_template(template).expect("the templates are valid"))
            .with_finish(ProgressFinish::AndClear)
            .with_position(saved)
            .with_message(headline);
        bar.tick();
        bar.reset_eta();
        Self { bar, planned }
    }

    /// Runs `print` with the bar out of its way.
    pub(crate) fn beside(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }

    /// Counts one more game.
    pub(crate) fn show(&self, result: &GameResult, headline: String) {
        let Self { bar, planned } = self;
        bar.inc(1);
        if bar.is_hidden() {
            console::say(&format!("[{}/{planned}] {result} | {headline}", bar.position()));
        } else if result.reason.is_fault() {
            bar.println(result.to_string());
        }
        bar.set_message(headline);
    }
}
