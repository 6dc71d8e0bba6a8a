//! What a caller asks, and what it is told.

use std::time::Duration;

use shogi_core::{Color, Move, Position};

/// The side that attacks if `position` is read as a problem. That is the side to move, unless it
/// alone has a king, as after each check of a problem's solution.
pub fn attacker(position: &Position) -> Color {
    let mover = position.side_to_move();
    if position.king(mover).is_some() && position.king(!mover).is_none() { !mover } else { mover }
}

/// Which defences count towards the length of a mate. Whether there is a mate does not depend on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Convention {
    /// Every legal defence counts, and a line ends in checkmate.
    #[default]
    EveryDefence,
    /// Futile interpositions (muda-ai) are left out: those that are taken at once with check,
    /// after which the mate is no longer than before and does not need the captured piece. A line
    /// may end where only these are left. Of equally long defences, one that leaves the attacker no
    /// spare piece is chosen. If the attacker has no king, that may also be a shorter one: see
    /// [`Progress::passes_over_longer`].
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
    /// Whether to end the search for a shorter mate after half as many nodes as the first proof
    /// took, and two million more.
    pub in_proportion: bool,
    /// Who attacks; by default the side to move. If it is the other side, the line starts with the
    /// longest defence, and is empty if there is none. Without a check to answer there is no mate.
    pub attacker: Option<Color>,
    /// The first moves to choose from. Illegal ones are ignored; if none is left, all moves count.
    pub moves: Vec<Move>,
    /// How many lines to look for, each with another first move. Zero means one.
    pub lines: usize,
    /// How many threads to use, counting the caller's. Zero means one. Nodes count over all of them.
    pub threads: usize,
}

/// How far a search has come. It is reported every second, and whenever the line changes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The best mate so far. It is empty until one is proved.
    pub line: Vec<Move>,
    /// The mate takes no more plies than this against any defence that counts. A line that was
    /// read out in a hurry may be shorter.
    pub plies: u32,
    /// Whether the line is a composer's solution that passes over a longer defence, after which the
    /// attacker can keep a piece in hand (hencho).
    pub passes_over_longer: bool,
    /// The next best mates, if [`Limits::lines`] asks for them.
    pub other_lines: Vec<OtherLine>,
    /// The most plies that the search has been from the root.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// The share of the table in use, in thousandths.
    pub hashfull: u32,
}

/// A mate with another first move than the best.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OtherLine {
    /// As [`Progress::line`].
    pub line: Vec<Move>,
    /// As [`Progress::plies`].
    pub plies: u32,
}

/// What a search found out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The attacker mates, whatever the defence.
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
