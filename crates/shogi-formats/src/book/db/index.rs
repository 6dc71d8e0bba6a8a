//! An index of a book in any order and any spelling of SFEN.

use std::fmt;

use shogi_core::{Position, SfenError};

use super::text::{DbText, SfenLine};
use crate::book::error::BookError;

pub(super) struct Index {
    /// Each position's hash and the offset of its `sfen` line, sorted.
    places: Vec<(u64, u64)>,
    bad_positions: usize,
    first_bad: Option<(u64, SfenError)>,
}

impl Index {
    pub(super) fn build(text: &mut DbText) -> Result<Self, BookError> {
        let mut index = Self { places: Vec::new(), bad_positions: 0, first_bad: None };
        let mut next = text.sfen_line_from(0)?;
        while let Some(line) = next {
            match line.position() {
                Ok(position) => index.places.push((position.key().full(), line.offset)),
                Err(error) => {
                    index.bad_positions += 1;
                    index.first_bad.get_or_insert((line.offset, error));
                }
            }
            next = text.sfen_line_after(&line)?;
        }
        index.places.sort_unstable();
        if index.places.is_empty() { Err(BookError::NoPositions) } else { Ok(index) }
    }

    /// The `sfen` lines of `position`, with whatever move number, in the order of the file.
    pub(super) fn find(
        &self,
        text: &mut DbText,
        position: &Position,
    ) -> Result<Vec<SfenLine>, BookError> {
        let hash = position.key().full();
        let first = self.places.partition_point(|place| place.0 < hash);
        let mut found = Vec::new();
        for &(_, offset) in self.places[first..].iter().take_while(|place| place.0 == hash) {
            // Hashes can collide, and the file can change.
            let is_same =
                |line: &SfenLine| line.position().is_ok_and(|found| found.repeats(position));
            found.extend(text.sfen_line_from(offset)?.filter(is_same));
        }
        Ok(found)
    }

    /// The offset of every position, in the order of the file.
    pub(super) fn offsets(&self) -> Vec<u64> {
        let mut offsets: Vec<_> = self.places.iter().map(|&(_, offset)| offset).collect();
        offsets.sort_unstable();
        offsets
    }
}

impl fmt::Display for Index {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.places.len();
        write!(formatter, "{count} position{}", if count == 1 { "" } else { "s" })?;
        if let Some((offset, error)) = &self.first_bad {
            write!(
                formatter,
                " and {} skipped (the first at byte {offset}: {error})",
                self.bad_positions
            )?;
        }
        Ok(())
    }
}
