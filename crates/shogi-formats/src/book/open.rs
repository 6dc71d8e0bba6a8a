//! A book of any format.

use std::{
    fmt,
    fs::File,
    io::{Read, Seek},
    path::Path,
};

use shogi_core::Position;

use super::{
    backend::{Backend, Matching},
    db::{Access, Db},
    entry::Entry,
    error::BookError,
    filters::{Filters, Rejection},
    ybb::Ybb,
};

/// An open book. It is displayed as a few words on its size and state.
pub struct Book(pub(super) Box<dyn Backend>);

impl Book {
    /// Opens the book in a file. Its format comes from its first bytes, not from its name.
    ///
    /// # Errors
    /// If the file cannot be read, is not a book, or is not sorted as it must be.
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
        mut source: impl Read + Seek + Send + 'static,
        access: Access,
    ) -> Result<Self, BookError> {
        Ok(Self(if Ybb::recognises(&mut source)? {
            Box::new(Ybb::open(Box::new(source))?)
        } else {
            Box::new(Db::open(Box::new(source), access)?)
        }))
    }

    /// What the book has for `position`, which may be nothing.
    ///
    /// # Errors
    /// If the file cannot be read, or that part of it is not a book.
    pub fn probe(&mut self, position: &Position, matching: Matching) -> Result<Entry, BookError> {
        let mut entry = self.0.find(position, matching)?;
        if entry.is_none() && matching.rotated {
            entry = self.0.find(&position.rotated(), matching)?.map(Entry::rotated);
        }
        Ok(entry.unwrap_or_default())
    }

    /// A reason why `filters` leave no move in any position, if they leave none. A book that is
    /// searched on the fly is judged by a sample of positions spread through it.
    ///
    /// # Errors
    /// As for [`Self::probe`].
    pub fn rejected_by(&mut self, filters: &Filters) -> Result<Option<Rejection>, BookError> {
        let mut reason = None;
        for offset in self.0.sample() {
            let Some((mover, entry)) = self.0.entry_at(offset)? else { continue };
            match filters.apply(mover, entry.moves) {
                Ok(moves) if moves.is_empty() => {}
                Ok(_) => return Ok(None),
                Err(rejection) => reason = reason.or(Some(rejection)),
            }
        }
        Ok(reason)
    }
}

impl fmt::Display for Book {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
