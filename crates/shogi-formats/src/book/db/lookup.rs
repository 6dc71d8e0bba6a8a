//! Finding positions in a text book, through an index or by bisection.

use std::fmt;

use shogi_core::{Color, Position};

use super::{
    index::Index,
    move_line, sorted,
    text::{DbText, SfenLine},
};
use crate::book::{
    backend::{Backend, Matching, Seekable},
    entry::Entry,
    error::{BookError, MAX_INDEXED_BYTES},
};

/// Up to this size, indexing takes no time worth saving, and finds positions in any order.
pub(in crate::book) const ALWAYS_INDEXED_BYTES: u64 = 4 << 20;

/// How to find positions in a text book of middling size. One of up to 4 MB is always indexed. One
/// of over 256 MB must be sorted and, like any `.ybb`, is always searched on the fly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Access {
    /// By bisection, with no time spent on loading, unless a sample shows that it is not sorted.
    OnTheFly,
    /// By reading it through once.
    Indexed,
}

pub(in crate::book) struct Db {
    text: DbText,
    lookup: Lookup,
}

enum Lookup {
    Indexed(Index),
    /// With the offsets of the positions that were checked for order.
    Sorted(Vec<u64>),
}

impl Db {
    pub(in crate::book) fn open(
        source: Box<dyn Seekable>,
        access: Access,
    ) -> Result<Self, BookError> {
        let mut text = DbText::new(source)?;
        let must_be_sorted = text.length() > MAX_INDEXED_BYTES;
        if must_be_sorted || access == Access::OnTheFly && text.length() > ALWAYS_INDEXED_BYTES {
            match sorted::sample(&mut text) {
                Err(BookError::Unsorted { .. }) if !must_be_sorted => {}
                sample => return Ok(Self { lookup: Lookup::Sorted(sample?), text }),
            }
        }
        Ok(Self { lookup: Lookup::Indexed(Index::build(&mut text)?), text })
    }

    /// A book that is bisected however small it is.
    #[cfg(test)]
    pub(in crate::book) fn bisected(source: Box<dyn Seekable>) -> Self {
        Self { text: DbText::new(source).unwrap(), lookup: Lookup::Sorted(Vec::new()) }
    }

    /// The moves below the `sfen` lines at `offsets`. An unsorted book may repeat a position.
    fn entry(
        &mut self,
        position: &Position,
        offsets: impl IntoIterator<Item = u64>,
    ) -> Result<Entry, BookError> {
        let mut entry = Entry::default();
        for offset in offsets {
            self.text.move_lines(offset, |line| entry.add(move_line::parse(position, line)))?;
        }
        Ok(entry.ranked())
    }
}

impl Backend for Db {
    fn find(
        &mut self,
        position: &Position,
        matching: Matching,
    ) -> Result<Option<Entry>, BookError> {
        let lines = match &self.lookup {
            Lookup::Indexed(index) => index.find(&mut self.text, position)?,
            Lookup::Sorted(_) => sorted::find(&mut self.text, position)?,
        };
        let Some(number) = matching.choose(position, lines.iter().map(SfenLine::move_number))
        else {
            return Ok(None);
        };
        let chosen = lines.iter().filter(|line| line.move_number() == number);
        self.entry(position, chosen.map(|line| line.offset)).map(Some)
    }

    fn sample(&self) -> Vec<u64> {
        match &self.lookup {
            Lookup::Indexed(index) => index.offsets(),
            Lookup::Sorted(sample) => sample.clone(),
        }
    }

    fn entry_at(&mut self, offset: u64) -> Result<Option<(Color, Entry)>, BookError> {
        let line = self.text.sfen_line_from(offset)?;
        let Some(Ok(position)) = line.map(|line| line.position()) else { return Ok(None) };
        Ok(Some((position.side_to_move(), self.entry(&position, [offset])?)))
    }
}

impl fmt::Display for Db {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.lookup {
            Lookup::Indexed(index) => index.fmt(formatter),
            Lookup::Sorted(_) => {
                write!(formatter, "{} MB, searched on disk", self.text.length() >> 20)
            }
        }
    }
}
