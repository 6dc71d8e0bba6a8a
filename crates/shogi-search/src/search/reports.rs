//! What the main thread tells the caller while it searches.

use std::time::Duration;

use super::{job::Job, root::Root};
use crate::{CurrentMove, Line, Progress, Score, ScoreKind};

pub(super) struct Reports<'a> {
    job: &'a Job<'a>,
    send: &'a mut dyn FnMut(&Progress),
    /// The time between periodic reports. With none, only finished iterations are reported.
    interval: Option<Duration>,
    last_periodic: Duration,
    last_lines: Vec<Line>,
}

impl<'a> Reports<'a> {
    pub(super) fn new(job: &'a Job<'a>, thread: usize, send: &'a mut dyn FnMut(&Progress)) -> Self {
        let interval = job.options.report_interval.filter(|_| thread == 0);
        Self { job, send, interval, last_periodic: job.elapsed(), last_lines: Vec::new() }
    }

    /// An iteration has given `lines`.
    pub(super) fn iteration(&mut self, lines: Vec<Line>) {
        self.report(lines, None);
    }

    /// The root's search has failed high or low, which puts a bound on its favourite's score.
    pub(super) fn failure(&mut self, root: &Root, score: Score, kind: ScoreKind) {
        if self.interval.is_some()
            && self.has_one_line()
            && let Some(favourite) = root.lines(1).pop()
        {
            let (depth, selective_depth) = (root.depth as u32, root.selective_depth);
            self.report(vec![Line { depth, selective_depth, score, kind, ..favourite }], None);
        }
    }

    /// Reports the work so far, if it is time to. A deep iteration can take many minutes.
    pub(super) fn periodic(&mut self, root: &Root) {
        let Some(interval) = self.interval else { return };
        let now = self.job.elapsed();
        if now.saturating_sub(self.last_periodic) >= interval {
            self.last_periodic = now;
            // The present iteration may already have a line, which is newer than any reported.
            let is_newer = |line: &Line| line.depth == root.depth as u32 && line.kind.is_exact();
            let newer = root.lines(1).pop().filter(|line| self.has_one_line() && is_newer(line));
            let lines = newer.map_or_else(|| self.last_lines.clone(), |line| vec![line]);
            self.report(lines, root.current);
        }
    }

    /// Half an iteration can improve one line, but would mix the depths of several.
    fn has_one_line(&self) -> bool {
        self.job.options.multi_pv <= 1
    }

    fn report(&mut self, lines: Vec<Line>, current_move: Option<CurrentMove>) {
        if self.interval.is_some() {
            self.last_lines.clone_from(&lines);
        }
        (self.send)(&Progress { current_move, ..self.job.progress(lines) });
    }
}
