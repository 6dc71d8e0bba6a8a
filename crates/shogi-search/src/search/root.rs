//! The moves at the root, with what each has been found to be worth.

use shogi_core::Move;

use crate::{CurrentMove, Line, Score, ScoreKind};

pub(super) struct RootMove {
    pub(super) mv: Move,
    /// What the move gave when it was last the best.
    pub(super) line: Option<Line>,
    /// The nodes spent below it.
    pub(super) nodes: u64,
}

impl RootMove {
    pub(super) fn score(&self) -> Option<Score> {
        self.line.as_ref().map(|line| line.score)
    }
}

/// The moves to choose from, best first as far as is known.
pub(super) struct Root {
    pub(super) moves: Vec<RootMove>,
    /// How many have been given their line in this iteration. They are not searched again.
    pub(super) settled: usize,
    /// The number of the iteration.
    pub(super) depth: i32,
    pub(super) selective_depth: u32,
    pub(super) current: Option<CurrentMove>,
}

impl Root {
    pub(super) fn new(moves: &[Move]) -> Self {
        let moves = moves.iter().map(|&mv| RootMove { mv, line: None, nodes: 0 }).collect();
        Self { moves, settled: 0, depth: 0, selective_depth: 0, current: None }
    }

    /// The move to try first, once there is a favourite.
    pub(super) fn favourite(&self) -> Option<Move> {
        let first = &self.moves[self.settled];
        first.line.as_ref().map(|_| first.mv)
    }

    pub(super) fn allows(&self, mv: Move) -> bool {
        self.moves[self.settled..].iter().any(|candidate| candidate.mv == mv)
    }

    /// Whether `mv` has yet to be given its line in this iteration.
    pub(super) fn is_open(&self, mv: Move) -> bool {
        self.moves[..self.settled].iter().all(|candidate| candidate.mv != mv)
    }

    /// Only moves that have been best are counted. They come first, so this is a short search.
    pub(super) fn count_nodes(&mut self, mv: Move, nodes: u64) {
        let mut counted = self.moves.iter_mut().take_while(|candidate| candidate.line.is_some());
        if let Some(candidate) = counted.find(|candidate| candidate.mv == mv) {
            candidate.nodes += nodes;
        }
    }

    /// Notes that the search of `mv`, the `count`th of those still open, begins.
    pub(super) fn take_up(&mut self, mv: Move, count: i32) {
        self.current = Some(CurrentMove { mv, number: self.settled as u32 + count as u32 });
    }

    /// Makes the first of `moves` the favourite. That counts even if the iteration is cut short.
    /// A score that reaches `beta` is only a lower bound.
    pub(super) fn prefer(&mut self, moves: &[Move], score: Score, beta: Score) {
        let kind = if score < beta { ScoreKind::Exact } else { ScoreKind::LowerBound };
        // A declined promotion joins the list only when it has been found to be needed.
        if self.moves.iter().all(|candidate| candidate.mv != moves[0]) {
            self.moves.push(RootMove { mv: moves[0], line: None, nodes: 0 });
        }
        let open = &mut self.moves[self.settled..];
        let Some(place) = open.iter().position(|candidate| candidate.mv == moves[0]) else {
            return;
        };
        open[..=place].rotate_right(1);
        let (depth, selective_depth) = (self.depth as u32, self.selective_depth);
        open[0].line = Some(Line { depth, selective_depth, score, kind, moves: moves.to_vec() });
    }

    /// The search has failed high or low. An exact line says more than that, and so does a proved
    /// win, but any other bound that the favourite has is now out of date.
    pub(super) fn revise_bound(&mut self, score: Score, kind: ScoreKind) {
        if let Some(line) = &mut self.moves[self.settled].line
            && !line.kind.is_exact()
            && !line.score.is_win()
        {
            (line.score, line.kind) = (score, kind);
        }
    }

    pub(super) fn lines(&self, count: usize) -> Vec<Line> {
        self.moves.iter().take(count).filter_map(|candidate| candidate.line.clone()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is left of a favourite's `score`, found with a beta of 100, after a fail-low at -50.
    fn after_failing_low(score: Score) -> (Score, ScoreKind) {
        let moves = ["7g7f".parse().unwrap()];
        let mut root = Root::new(&moves);
        root.prefer(&moves, score, Score::from_evaluation(100));
        root.revise_bound(Score::from_evaluation(-50), ScoreKind::UpperBound);
        let line = root.lines(1).remove(0);
        (line.score, line.kind)
    }

    #[test]
    fn a_fail_low_refutes_a_fail_high_but_not_an_exact_line_or_a_mate() {
        let [low, inside, high] = [-50, 20, 300].map(Score::from_evaluation);
        assert_eq!(after_failing_low(high), (low, ScoreKind::UpperBound));
        assert_eq!(after_failing_low(inside), (inside, ScoreKind::Exact));
        let mate = Score::mate_at(7);
        assert_eq!(after_failing_low(mate), (mate, ScoreKind::LowerBound));
    }
}
