//! Answering `go mate` with exactly one `checkmate`.

use std::time::Duration;

use shogi_mate::{Answer, Limits, Progress, Solver};

use super::{
    Engine,
    report::{Pace, move_list},
    resources::smaller_sizes,
    room,
};
use crate::{nodes_per_second, task::Task};

impl Engine {
    pub(super) fn solve(&mut self, time: Option<Duration>, nodes: Option<u64>, task: &Task) {
        // It outlives the answer, because giving a large table back takes time.
        let mut solver = self.solver();
        let answer = match (self.game(), &mut solver) {
            (Some(game), Some(solver)) => {
                let mut limits = Limits::default();
                limits.time = time.map(|time| self.time_left(time, task));
                limits.nodes = nodes;
                limits.convention = self.settings.mate_convention;
                solver.solve(game.position(), &limits, task.stopped(), self.reporter(task))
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

    /// A solver with the memory that the searcher's table had.
    fn solver(&mut self) -> Option<Solver> {
        self.resources.release_table(&self.output);
        let wanted = self.settings.hash_megabytes;
        let sizes = [wanted].into_iter().chain(smaller_sizes(wanted));
        let mut sizes = sizes.filter(|&size| room::check(size).is_ok());
        let granted = sizes.find_map(|size| Some((size, Solver::new(size).ok()?)));
        let size = granted.as_ref().map_or(0, |&(size, _)| size);
        if size != wanted {
            self.output.say(format_args!(
                "USI_Hash {wanted}: there is not enough memory; using {size} MB"
            ));
        }
        granted.map(|(_, solver)| solver)
    }

    fn time_left(&self, time: Duration, task: &Task) -> Duration {
        let spent = task.received().elapsed() + self.settings.search.network_delay;
        time - spent.min(time / 2)
    }

    fn reporter(&self, task: &Task) -> impl FnMut(&Progress) {
        let mut pace = Pace::new(Some(self.settings.pv_interval));
        let mut shown = Vec::new();
        move |progress| {
            // A better line is always worth showing, and there are few of them.
            if pace.is_due() || progress.line != shown {
                shown.clone_from(&progress.line);
                self.output.send(info(progress));
            }
            if self.output.has_failed() {
                task.stop();
            }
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
