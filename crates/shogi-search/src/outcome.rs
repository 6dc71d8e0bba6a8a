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
    /// Legal moves, at least one.
    pub moves: Vec<Move>,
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
