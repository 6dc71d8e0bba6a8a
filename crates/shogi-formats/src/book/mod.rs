//! Opening books in YaneuraOu's text format, `#YANEURAOU-DB2016`.
//!
//! ```
//! use std::io::Cursor;
//!
//! use shogi_core::Position;
//! use shogi_formats::book::{Access, Book, Matching};
//!
//! let text = "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1
//! 7g7f none 40 30 80
//! 2g2f 8c8d 45 30 120";
//! let mut book = Book::read(Cursor::new(text), Access::OnTheFly)?;
//! let entry = book.probe(&Position::start(), Matching::default())?;
//! assert_eq!(entry.moves[0].mv.to_string(), "2g2f");
//! # Ok::<(), shogi_formats::book::BookError>(())
//! ```
//!
//! Books run to gigabytes, so the text is never held in memory. A position is found by bisecting a
//! sorted file, or else through an index of where each one starts.

mod entry;
mod filters;
mod index;
mod sorted;
#[cfg(test)]
mod tests;
mod text;

use std::{
    fmt,
    fs::File,
    io::{self, Read, Seek},
    path::Path,
};

pub use entry::{BookMove, Entry, Skipped};
pub use filters::{Filters, Rejection};
use shogi_core::Position;

use self::{
    index::Index,
    text::{Heading, Text},
};

/// Up to this size, indexing takes no time worth saving, and finds positions in any order.
const ALWAYS_INDEXED_BYTES: u64 = 4 << 20;

/// Indexing more than this would take longer than clients wait for an engine.
const MAX_INDEXED_BYTES: u64 = 256 << 20;

/// How to find positions in a book of middling size. A book of up to 4 MB is always indexed, and
/// one of over 256 MB must be sorted and is always searched on the fly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Access {
    /// By bisection, with no time spent on loading, unless a sample shows that it is not sorted.
    OnTheFly,
    /// By reading it through once.
    Indexed,
}

/// Which of a book's positions count as the one asked for. By default only the very same does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Matching {
    /// Failing an entry with the same move number, take the one with the lowest.
    pub any_move_number: bool,
    /// Failing any entry, look for the position with the players exchanged.
    pub rotated: bool,
}

/// Why a book cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BookError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a file")]
    NotAFile,
    #[error("it has no line that gives a valid position after `sfen`, so it is not a .db book")]
    NoPositions,
    #[error("the megabyte after byte {offset} has no `sfen` line, so it is not a .db book")]
    LongGap { offset: u64 },
    #[error(
        "a book of over {} MB must have standard SFENs in sorted order, which fails at byte {offset}",
        MAX_INDEXED_BYTES >> 20
    )]
    Unsorted { offset: u64 },
}

/// An open book. It is displayed as a few words on its size and state.
pub struct Book {
    text: Text,
    lookup: Lookup,
}

enum Lookup {
    Indexed(Index),
    /// With the offsets of the positions that were checked for order.
    Sorted(Vec<u64>),
}

impl Book {
    /// Opens the book in a file.
    ///
    /// # Errors
    /// If the file cannot be read, is not a book, or is huge and not sorted.
    pub fn open(path: &Path, access: Access) -> Result<Self, BookError> {
        // Opening a pipe would wait for a writer.
        if !path.metadata()?.is_file() {
            return Err(BookError::NotAFile);
        }
        Self::read(File::open(path)?, access)
    }

    /// Opens the book in `source`.
    ///
    /// # Errors
    /// As for [`Self::open`].
    pub fn read(
        source: impl Read + Seek + Send + 'static,
        access: Access,
    ) -> Result<Self, BookError> {
        let mut text = Text::new(source)?;
        let must_be_sorted = text.length() > MAX_INDEXED_BYTES;
        if must_be_sorted || access == Access::OnTheFly && text.length() > ALWAYS_INDEXED_BYTES {
            match sorted::sample(&mut text) {
                Err(BookError::Unsorted { .. }) if !must_be_sorted => {}
                sample => return Ok(Self { lookup: Lookup::Sorted(sample?), text }),
            }
        }
        Ok(Self { lookup: Lookup::Indexed(Index::build(&mut text)?), text })
    }

    /// What the book has for `position`, which may be nothing.
    ///
    /// # Errors
    /// If the file cannot be read, or that part of it is not a book.
    pub fn probe(&mut self, position: &Position, matching: Matching) -> Result<Entry, BookError> {
        let mut offsets = self.find(position, matching)?;
        if offsets.is_empty() && matching.rotated {
            let rotated = position.rotated();
            offsets = self.find(&rotated, matching)?;
            return Ok(self.entry(&rotated, &offsets)?.rotated());
        }
        self.entry(position, &offsets)
    }

    /// A reason why `filters` leave no move in any position, if they leave none. A book that is
    /// searched on the fly is judged by about a hundred positions spread through it.
    ///
    /// # Errors
    /// As for [`Self::probe`].
    pub fn rejected_by(&mut self, filters: &Filters) -> Result<Option<Rejection>, BookError> {
        let offsets = match &self.lookup {
            Lookup::Indexed(index) => index.offsets(),
            Lookup::Sorted(sample) => sample.clone(),
        };
        let mut reason = None;
        for offset in offsets {
            let heading = self.text.heading_from(offset)?;
            let Some(Ok(position)) = heading.map(|heading| heading.position()) else { continue };
            let moves = self.entry(&position, &[offset])?.moves;
            match filters.apply(position.side_to_move(), moves) {
                Ok(moves) if moves.is_empty() => {}
                Ok(_) => return Ok(None),
                Err(rejection) => reason = reason.or(Some(rejection)),
            }
        }
        Ok(reason)
    }

    /// Where the `sfen` lines for `position` start. An unsorted book may repeat a position.
    fn find(&mut self, position: &Position, matching: Matching) -> Result<Vec<u64>, BookError> {
        let headings = match &self.lookup {
            Lookup::Indexed(index) => index.find(&mut self.text, position)?,
            Lookup::Sorted(_) => sorted::find(&mut self.text, position)?,
        };
        let numbers = || headings.iter().map(Heading::move_number);
        let exact =
            numbers().find(|number| number.is_none_or(|number| number == position.move_number()));
        let chosen = exact.or_else(|| numbers().min().filter(|_| matching.any_move_number));
        let matches = headings.iter().filter(|heading| Some(heading.move_number()) == chosen);
        Ok(matches.map(|heading| heading.offset).collect())
    }

    fn entry(&mut self, position: &Position, offsets: &[u64]) -> Result<Entry, BookError> {
        let mut entry = Entry::default();
        for &offset in offsets {
            self.text.move_lines(offset, |line| entry.add_line(position, line))?;
        }
        entry.rank();
        Ok(entry)
    }
}

impl fmt::Display for Book {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.lookup {
            Lookup::Indexed(index) => index.fmt(formatter),
            Lookup::Sorted(_) => {
                write!(formatter, "{} MB, searched on disk", self.text.length() >> 20)
            }
        }
    }
}
