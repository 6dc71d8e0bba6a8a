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

    pub(super) fn lines(&self, count: usize) -> Vec<Line> {
        self.moves.iter().take(count).filter_map(|candidate| candidate.line.clone()).collect()
    }
}
