//! How a record says that a game stopped.

use std::fmt;

use shogi_core::{Color, Ending};

/// Why a line of play stops. Where no player is named, it is about the side to move.
///
/// Unlike an [`Ending`], which the rules derive from the moves, this is whatever the record claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Termination {
    /// The side to move resigned.
    Resignation,
    /// The side to move is mated, or has no legal move.
    Checkmate,
    /// The side to move ran out of time.
    TimeLoss,
    /// The side to move won by declaring an entering king.
    Declaration,
    /// The side that has just moved won by the try rule.
    Try,
    /// An illegal move, a false declaration or another breach of the rules. A record holds only
    /// legal moves, so the offending one belongs in the comment.
    Foul { loser: Color },
    /// A repetition in which the loser checked with every move.
    PerpetualCheck { loser: Color },
    /// A player did not turn up, or left.
    Forfeit { loser: Color },
    /// A draw by repetition (sennichite).
    Repetition,
    /// A draw by impasse (jishogi).
    Impasse,
    /// A draw because the agreed number of moves was played.
    MoveLimit,
    /// Any other draw, such as a declaration with 24 to 30 points.
    Draw,
    /// The game was left unfinished.
    Interruption,
    /// The game was adjourned with a sealed move (fujite).
    SealedMove,
    /// The mate problem has no solution along this line.
    NoMate,
}

impl Termination {
    /// Who won, if anybody did, when the game stopped with `side_to_move` to move.
    pub fn winner(self, side_to_move: Color) -> Option<Color> {
        match self {
            Self::Resignation | Self::Checkmate | Self::TimeLoss | Self::Try => Some(!side_to_move),
            Self::Declaration => Some(side_to_move),
            Self::Foul { loser } | Self::PerpetualCheck { loser } | Self::Forfeit { loser } => {
                Some(!loser)
            }
            Self::Repetition
            | Self::Impasse
            | Self::MoveLimit
            | Self::Draw
            | Self::Interruption
            | Self::SealedMove
            | Self::NoMate => None,
        }
    }
}

impl From<Ending> for Termination {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Repetition => Self::Repetition,
            Ending::PerpetualCheck { winner } => Self::PerpetualCheck { loser: !winner },
            Ending::Try { .. } => Self::Try,
            Ending::MoveLimit => Self::MoveLimit,
            _ => Self::Checkmate,
        }
    }
}

/// Writes a few English words, such as `perpetual check`.
impl fmt::Display for Termination {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Resignation => "resignation",
            Self::Checkmate => "checkmate",
            Self::TimeLoss => "time forfeit",
            Self::Declaration => "declaration",
            Self::Try => "the try rule",
            Self::Foul { .. } => "foul",
            Self::PerpetualCheck { .. } => "perpetual check",
            Self::Forfeit { .. } => "forfeit",
            Self::Repetition => "repetition",
            Self::Impasse => "impasse",
            Self::MoveLimit => "move limit",
            Self::Draw => "draw",
            Self::Interruption => "interruption",
            Self::SealedMove => "sealed move",
            Self::NoMate => "no mate",
        })
    }
}
