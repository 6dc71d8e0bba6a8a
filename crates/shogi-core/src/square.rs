//! The 81 squares.

use std::{fmt, str::FromStr};

use crate::Color;

indexed_enum! {
    /// A square, named as in USI: `S7g` is file 7, rank g.
    ///
    /// Its index is `9 * (file - 1) + (rank - 1)`, as in every external format.
    #[allow(missing_docs)]
    Square {
        S1a, S1b, S1c, S1d, S1e, S1f, S1g, S1h, S1i,
        S2a, S2b, S2c, S2d, S2e, S2f, S2g, S2h, S2i,
        S3a, S3b, S3c, S3d, S3e, S3f, S3g, S3h, S3i,
        S4a, S4b, S4c, S4d, S4e, S4f, S4g, S4h, S4i,
        S5a, S5b, S5c, S5d, S5e, S5f, S5g, S5h, S5i,
        S6a, S6b, S6c, S6d, S6e, S6f, S6g, S6h, S6i,
        S7a, S7b, S7c, S7d, S7e, S7f, S7g, S7h, S7i,
        S8a, S8b, S8c, S8d, S8e, S8f, S8g, S8h, S8i,
        S9a, S9b, S9c, S9d, S9e, S9f, S9g, S9h, S9i,
    }
}

impl Square {
    /// The square on `file` and `rank`, each from 1 to 9.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        match (file, rank) {
            (1..=9, 1..=9) => Self::from_index(9 * (file as usize - 1) + rank as usize - 1),
            _ => None,
        }
    }

    /// The file, from 1 on Black's right to 9.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self as u8 / 9 + 1
    }

    /// The rank, from 1 (a, White's back rank) to 9 (i).
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self as u8 % 9 + 1
    }

    /// The square after turning the board half a turn.
    #[inline(always)]
    pub const fn rotated(self) -> Self {
        Self::from_index(80 - self.index()).unwrap()
    }

    /// The square after exchanging left and right.
    #[inline(always)]
    pub const fn mirrored(self) -> Self {
        Self::new(10 - self.file(), self.rank()).unwrap()
    }

    /// The square as `color` sees it: unchanged for Black and rotated for White.
    #[inline(always)]
    pub const fn relative_to(self, color: Color) -> Self {
        match color {
            Color::Black => self,
            Color::White => self.rotated(),
        }
    }

    /// The square `files` and `ranks` away, if that is on the board.
    #[inline]
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }

    /// The number of king steps to `other`.
    #[inline]
    pub const fn distance(self, other: Self) -> u8 {
        let (files, ranks) =
            (self.file().abs_diff(other.file()), self.rank().abs_diff(other.rank()));
        if files > ranks { files } else { ranks }
    }

    pub(crate) fn from_letters(file: u8, rank: u8) -> Option<Self> {
        Self::new(file.wrapping_sub(b'0'), rank.wrapping_sub(b'a' - 1))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.file(), char::from(b'a' - 1 + self.rank()))
    }
}

/// The text is not a square in USI notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a square such as 7g")]
#[non_exhaustive]
pub struct ParseSquareError;

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match *text.as_bytes() {
            [file, rank] => Self::from_letters(file, rank).ok_or(ParseSquareError),
            _ => Err(ParseSquareError),
        }
    }
}
