//! What a caller asks, and what it is told.

use std::time::Duration;

use shogi_core::Move;

/// Which defences count towards the length of a mate. Whether there is a mate does not depend on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Convention {
    /// Every legal defence counts, and a line ends in checkmate.
    #[default]
    EveryDefence,
    /// Futile interpositions (muda-ai) are left out: drops that the checking piece takes at once,
    /// after which the mate is no longer than before and does not need the captured piece. A line
    /// may end where only such drops are left.
    Composers,
}

/// When a search that has found a mate is finished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// When it has proved which mate is the shortest against the longest defence.
    #[default]
    Shortest,
    /// At once. The line may be much longer than it need be.
    FirstProof,
}

/// What to look for, and for how long. By default the search runs until it knows or is stopped.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The most time to take.
    pub time: Option<Duration>,
    /// The most positions to visit. Reading out the line of a proof may take a few more.
    pub nodes: Option<u64>,
    /// Which defences count.
    pub convention: Convention,
    /// Whether any mate will do.
    pub goal: Goal,
}

/// How far a search has come. It is reported every second, and whenever the line changes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The best mate so far. It is empty until one is proved.
    pub line: Vec<Move>,
    /// The most plies that the search has been from the root.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// The share of the table in use, in thousandths.
    pub hashfull: u32,
}

/// What a search found out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The side to move mates, whatever the defence.
    Mate {
        /// The moves of both sides, which have been replayed through the rules.
        line: Vec<Move>,
        /// Whether every check is proved to be the quickest and every defence the longest.
        shortest: bool,
    },
    /// It is proved that no series of checks mates.
    NoMate,
    /// The search ended before it knew.
    Unknown,
}
