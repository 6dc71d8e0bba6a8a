//! What each format of book provides.

use std::{
    fmt,
    io::{Read, Seek},
};

use shogi_core::{Color, Position};

use super::{entry::Entry, error::BookError};

/// Which of a book's positions count as the one asked for. By default only the very same does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Matching {
    /// Failing an entry with the same move number, take the one with the lowest.
    pub any_move_number: bool,
    /// Failing any entry, look for the position with the players exchanged.
    pub rotated: bool,
}

impl Matching {
    /// Which of the move `numbers` that a book has `position` under is taken. `None` fits any.
    pub(super) fn choose(
        self,
        position: &Position,
        numbers: impl Iterator<Item = Option<u32>> + Clone,
    ) -> Option<Option<u32>> {
        let fits = |number: &Option<u32>| number.is_none_or(|n| n == position.move_number());
        numbers.clone().find(fits).or_else(|| numbers.min().filter(|_| self.any_move_number))
    }
}

pub(super) trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

/// The positions of a book in one format. It displays a few words on its size and state.
pub(super) trait Backend: fmt::Display + Send {
    /// The entry for `position` as it stands, not rotated, if the book has one.
    fn find(&mut self, position: &Position, matching: Matching)
    -> Result<Option<Entry>, BookError>;

    /// The offsets of every position, or of some that are spread through a large book.
    fn sample(&self) -> Vec<u64>;

    /// The side to move and the entry at an offset of the sample, unless the position is impossible.
    fn entry_at(&mut self, offset: u64) -> Result<Option<(Color, Entry)>, BookError>;
}
