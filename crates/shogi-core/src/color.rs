//! The two players.

use std::{fmt, ops::Not};

indexed_enum! {
    /// A player. `!color` is the opponent.
    Color {
        /// Sente, who moves first in an even game, towards rank a.
        Black,
        /// Gote, who moves towards rank i, and gives any handicap.
        White,
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["Black", "White"][*self])
    }
}
