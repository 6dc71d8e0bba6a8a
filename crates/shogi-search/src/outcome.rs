//! What a search tells its caller.

use std::time::Duration;

use shogi_core::Move;

use crate::Score;

/// A move with its score and the play expected to follow: a principal variation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The iteration that found it.
    pub depth: u32,
    /// The longest line that the iteration followed in earnest.
    pub selective_depth: u32,
    /// Its worth to the side to move.
    pub score: Score,
    /// Whether that is the score, or only a bound on it.
    pub kind: ScoreKind,
    /// Legal moves, at least one.
    pub moves: Vec<Move>,
}

/// How a line's score stands to the true one at its depth.
///
/// The lines of a finished iteration are exact. A search that is cut short may end on a bound,
/// when it has found a better move but not yet its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoreKind {
    /// It is the true score.
    Exact,
    /// The search failed high: the true score is no lower.
    LowerBound,
    /// The search failed low: the true score is no higher.
    UpperBound,
}

impl ScoreKind {
    /// Whether it is no mere bound.
    pub fn is_exact(self) -> bool {
        self == Self::Exact
    }
}

/// The move at the root that the main thread is searching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CurrentMove {
    /// The move.
    pub mv: Move,
    /// Its place in the order of search, from 1.
    pub number: u32,
}

/// The state of a search.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The best lines, best first.
    pub lines: Vec<Line>,
    /// Moves made, over all threads.
    pub nodes: u64,
    /// The time since the search's [`Control`](crate::Control) was made.
    pub elapsed: Duration,
    /// How much of the table this search has filled, in thousandths.
    pub hashfull: u32,
    /// Only the reports at each [`report_interval`](crate::Options::report_interval) have one.
    pub current_move: Option<CurrentMove>,
}

/// What to do in the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// Play a move.
    Play {
        /// The move.
        best: Move,
        /// The reply expected.
        ponder: Option<Move>,
    },
    /// Declare a win by entering king.
    Declare,
    /// There is no legal move.
    Resign,
}

/// The end of a search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// What to do.
    pub decision: Decision,
    /// The final state. Its first line starts with the move to play, if there is one.
    pub progress: Progress,
}
