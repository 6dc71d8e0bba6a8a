//! Iterative deepening: searching the root one ply deeper each time. The shallow searches cost
//! little, and leave the table and histories that order the deep ones.

use shogi_core::{Move, cpu::Cpu};

use super::{Search, node::Window, root::RootMove};
use crate::{Line, MAX_DEPTH, Score, ScoreKind, parameters as tuned, time::Confidence};

impl<C: Cpu> Search<'_, C> {
    /// Searches until a limit or a signal ends it, and returns the best lines: at least one.
    pub(super) fn deepen(&mut self) -> Vec<Line> {
        let is_main = self.thread == 0;
        let wanted = self.job.options.multi_pv.clamp(1, self.root.moves.len());
        let last_depth = self.job.limits.depth.filter(|_| is_main).unwrap_or(MAX_DEPTH);
        let mut lines = Vec::new();
        let mut trend = Trend::default();

        for depth in 1..=last_depth.clamp(1, MAX_DEPTH) {
            self.root.depth = depth as i32;
            self.iterate(wanted);
            self.job.publish_nodes(self.thread, self.nodes);
            // Half an iteration can improve one line, but would mix the depths of several.
            if !self.aborted || wanted == 1 || lines.is_empty() {
                lines = self.root.lines(wanted);
            }
            if self.aborted {
                break;
            }
            if is_main {
                self.reports.iteration(lines.clone());
                let share = self.root.moves[0].nodes as f32 / self.nodes.max(1) as f32;
                if !self.job.should_deepen(&lines[0], trend.follow(&lines[0], share)) {
                    break;
                }
            }
        }
        if lines.is_empty() {
            let (moves, score) = (vec![self.root.moves[0].mv], self.evaluate());
            lines.push(Line { depth: 0, selective_depth: 0, score, kind: ScoreKind::Exact, moves });
        }
        lines
    }

    /// Whether some moves are left out at the root: by request, or because better lines have them.
    pub(super) fn root_is_confined(&self) -> bool {
        self.root.settled > 0 || !self.job.limits.moves.is_empty()
    }

    /// Finds the best move, then the best of the others, and so on.
    fn iterate(&mut self, wanted: usize) {
        for settled in 0..wanted {
            self.root.settled = settled;
            self.root.selective_depth = 0;
            self.aspirate();
            if self.aborted {
                return;
            }
            let score = |candidate: &RootMove| candidate.line.as_ref().map(|line| -line.score);
            self.root.moves[..=settled].sort_by_key(score);
        }
    }

    /// Searches in a narrow window round the last score, which is quicker, and widens it until the
    /// score falls inside.
    fn aspirate(&mut self) {
        let expected = self.root.moves[self.root.settled].line.as_ref().map(|line| line.score);
        let mut window = Window { alpha: -Score::INFINITE, beta: Score::INFINITE };
        // Threads start with different windows, so that they part ways.
        let mut width = tuned::aspiration_window() + (self.thread % 8) as i32;
        if let Some(score) = expected.filter(|_| self.root.depth >= 3) {
            width += score.value().pow(2) / 1024 * tuned::aspiration_per_score_squared() / 1024;
            window = Window {
                alpha: window.alpha.max(score - width),
                beta: window.beta.min(score + width),
            };
        }
        let mut fail_highs = 0;
        loop {
            // A move that keeps failing high is good enough: confirming it need not go as deep.
            let depth = (self.root.depth - fail_highs).max(1);
            let score = self.search::<true>(window, depth, false);
            if self.aborted {
                return;
            }
            if score <= window.alpha {
                self.fail(score, ScoreKind::UpperBound);
                window.beta = window.alpha + (window.beta - window.alpha) / 4 + 1;
                window.alpha = (score - width).max(-Score::INFINITE);
                fail_highs = 0;
            } else if score >= window.beta {
                self.fail(score, ScoreKind::LowerBound);
                window.beta = (score + width).min(Score::INFINITE);
                fail_highs = if score.is_win() { fail_highs.min(1) } else { fail_highs + 1 };
            } else {
                return;
            }
            width = (width + 1 + width * tuned::aspiration_growth() / 16).min(1 << 16);
        }
    }

    /// The score has fallen outside the window.
    fn fail(&mut self, score: Score, kind: ScoreKind) {
        self.root.revise_bound(score, kind);
        self.reports.failure(&self.root, score, kind);
    }
}

/// How the best line has changed from iteration to iteration.
#[derive(Default)]
struct Trend {
    best: Option<Move>,
    stable_iterations: u32,
    average_score: Option<Score>,
}

impl Trend {
    fn follow(&mut self, line: &Line, best_move_share: f32) -> Confidence {
        let same_move = self.best.replace(line.moves[0]) == Some(line.moves[0]);
        self.stable_iterations = if same_move { self.stable_iterations + 1 } else { 0 };
        let average = self.average_score.unwrap_or(line.score);
        self.average_score = Some(line.score.blended(1, average));
        let score_drop = average - line.score;
        Confidence { best_move_share, stable_iterations: self.stable_iterations, score_drop }
    }
}
