//! Who is ahead, and by how much.

use std::fmt;

use shogi_core::Color;
use shogi_search::Score;

/// The lead, in centipawns, at which the odds of winning are taken to be e to 1.
const CENTIPAWNS_PER_LOGIT: f64 = 600.0;

/// What a position is worth. Unlike a [`Score`], it does not depend on whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Evaluation {
    /// Black's lead in centipawns.
    Lead(i32),
    /// A forced mate.
    Mate { winner: Color, plies: usize },
    /// The game is over, or can be ended by a declaration.
    Won(Color),
}

impl Evaluation {
    pub(super) fn new(score: Score, side_to_move: Color) -> Self {
        match score.mate_plies() {
            Some(plies) => {
                let winner = if plies > 0 { side_to_move } else { !side_to_move };
                Self::Mate { winner, plies: plies.unsigned_abs() as usize }
            }
            None => Self::Lead(score.centipawns() * [1, -1][side_to_move]),
        }
    }

    /// How likely `color` is to win, from 0 to 1. Mistakes are measured in this and not in
    /// centipawns, as giving away a piece matters little in a game that is already decided.
    pub(super) fn chance(self, color: Color) -> f64 {
        match self {
            Self::Lead(lead) => {
                1.0 / (1.0 + (f64::from(lead * [-1, 1][color]) / CENTIPAWNS_PER_LOGIT).exp())
            }
            Self::Mate { winner, .. } | Self::Won(winner) => f64::from(winner == color),
        }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lead(0) => formatter.write_str("0"),
            Self::Lead(lead) => write!(formatter, "{lead:+}"),
            Self::Mate { winner, plies } => write!(formatter, "{winner} mates in {plies}"),
            Self::Won(winner) => write!(formatter, "{winner} wins"),
        }
    }
}
