//! Answering `go mate` with exactly one `checkmate`.

use std::time::Duration;

use shogi_mate::{Answer, Limits, Progress};

use super::{
    report::{Pace, move_list},
    state::Engine,
};
use crate::{options::Settings, output::Output, speed::nodes_per_second, task::Task};

impl Engine {
    pub(super) fn solve(&mut self, time: Option<Duration>, nodes: Option<u64>, task: &Task) {
        self.game();
        let solver = self.resources.solver(&self.settings, &self.output);
        let answer = match (&self.game, solver) {
            (Ok(game), Some(solver)) => {
                let mut limits = Limits::default();
                limits.time = time.map(|time| time_left(time, task, &self.settings));
                limits.nodes = nodes;
                limits.convention = self.settings.mate_convention;
                let reporter = reporter(task, &self.settings, &self.output);
                solver.solve(game.position(), &limits, task.stopped(), reporter)
            }
            _ => Answer::Unknown,
        };
        task.finish();
        self.output.send(match answer {
            Answer::Mate { line, .. } => format!("checkmate {}", move_list(&line)),
            Answer::NoMate => "checkmate nomate".to_owned(),
            // The only answer that claims nothing.
            Answer::Unknown => "checkmate timeout".to_owned(),
        });
    }
}

fn time_left(time: Duration, task: &Task, settings: &Settings) -> Duration {
    let spent = task.received().elapsed() + settings.search.network_delay;
    time - spent.min(time / 2)
}

fn reporter(task: &Task, settings: &Settings, output: &Output) -> impl FnMut(&Progress) {
    let mut pace = Pace::new(Some(settings.pv_interval));
    let mut shown = Vec::new();
    move |progress| {
        // A better line is always worth showing, and there are few of them.
        if pace.is_due() || progress.line != shown {
            shown.clone_from(&progress.line);
            output.send(info(progress));
        }
        if output.has_failed() {
            task.stop();
        }
    }
}

fn info(progress: &Progress) -> String {
    let Progress { line, depth, nodes, elapsed, hashfull, .. } = progress;
    let (speed, time) = (nodes_per_second(*nodes, *elapsed), elapsed.as_millis());
    let work = format!("nodes {nodes} nps {speed} hashfull {hashfull} time {time}");
    match line.len() {
        0 => format!("info depth {depth} {work}"),
        plies => format!("info depth {depth} score mate {plies} {work} pv {}", move_list(line)),
    }
}
