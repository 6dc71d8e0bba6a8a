//! What a game leaves behind.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use shogi_client::Info;
use shogi_core::{Color, Ending, Game};

/// Why a game ended. The names are stored in results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Reason {
    Checkmate,
    NoLegalMove,
    Resignation,
    Declaration,
    Try,
    PerpetualCheck,
    Repetition,
    MoveLimit,
    Adjudication,
    Time,
    Hang,
    Crash,
    IllegalMove,
    FalseDeclaration,
}

impl Reason {
    /// Whether the loser misbehaved.
    pub(crate) fn is_fault(self) -> bool {
        use Reason::*;
        matches!(self, Time | Hang | Crash | IllegalMove | FalseDeclaration)
    }
}

impl std::fmt::Display for Reason {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameEnd {
    pub(crate) winner: Option<Color>,
    pub(crate) reason: Reason,
    /// What the loser did, for a fault; it reads on from the loser's name.
    pub(crate) detail: Option<String>,
}

impl GameEnd {
    pub(super) fn new(winner: Option<Color>, reason: Reason) -> Self {
        Self { winner, reason, detail: None }
    }
}

impl From<Ending> for GameEnd {
    fn from(ending: Ending) -> Self {
        let reason = match ending {
            Ending::Checkmate { .. } => Reason::Checkmate,
            Ending::NoLegalMove { .. } => Reason::NoLegalMove,
            Ending::Repetition => Reason::Repetition,
            Ending::PerpetualCheck { .. } => Reason::PerpetualCheck,
            Ending::Try { .. } => Reason::Try,
            Ending::MoveLimit => Reason::MoveLimit,
            _ => Reason::Adjudication,
        };
        Self::new(ending.winner(), reason)
    }
}

/// How an engine came to a move.
#[derive(Clone, Debug, Default)]
pub(crate) struct Thought {
    pub(crate) elapsed: Duration,
    /// How much of that was past its time, though within the margin.
    pub(crate) overrun: Duration,
    pub(crate) info: Info,
}

pub(crate) struct PlayedGame {
    pub(crate) game: Game,
    /// One for each move after the opening.
    pub(crate) thoughts: Vec<Thought>,
    pub(crate) outcome: GameEnd,
    pub(crate) started: SystemTime,
}

impl PlayedGame {
    /// For each move, who made it, and how unless it belongs to the opening.
    pub(crate) fn turns(&self) -> impl Iterator<Item = (Color, Option<&Thought>)> {
        let opening = std::iter::repeat_n(None, self.game.moves().len() - self.thoughts.len());
        let movers = self.game.positions().iter().map(|position| position.side_to_move());
        movers.zip(opening.chain(self.thoughts.iter().map(Some)))
    }
}
