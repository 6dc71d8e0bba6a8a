//! What can be odd about a record file that is still read.

use std::fmt;

use shogi_core::Color;

use super::error::{Cause, Excerpt, ReadError};
use crate::japanese::NotationError;

/// A file with more lines that mean nothing is some other kind of file.
const MAX_WARNINGS: usize = 200;

/// Something in a file that its reader should be told about, though the record could be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    line: usize,
    concern: Concern,
}

impl Warning {
    /// The line that it is about, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What is odd, for a program that words its own messages.
    pub fn kind(&self) -> &Concern {
        &self.concern
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.concern)
    }
}

/// What is odd about a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Concern {
    #[error("{loser} loses by a foul: move {number}, {text}, is illegal ({reason}); read up to it")]
    Foul { loser: Color, number: u64, text: String, reason: NotationError },
    /// A foul that the players missed.
    #[error(
        "move {number}, {text}, is illegal ({reason}), but play went on; the rest is kept as a comment"
    )]
    PlayedOn { number: u64, text: String, reason: NotationError },
    #[error("{0} is no move and no ending that is known; it is kept as a comment")]
    UnknownEnding(Excerpt),
    #[error("skipped {0}, which is not part of the format")]
    Skipped(Excerpt),
    #[error("another game starts here; only the first is read")]
    AnotherGame,
    #[error("the moves start at number {0}; the diagram is taken to be the position before it")]
    LateStart(u64),
    #[error("this speaks of {claimed} moves, but there are {found}")]
    MoveCount { claimed: u64, found: u64 },
    #[error("this names another winner than the ending does; it is kept as a comment")]
    OtherWinner,
    #[error("some bytes are not text in the file's encoding, and are shown as \u{fffd}")]
    Undecodable,
    /// It holds the name of the encoding.
    #[error("some bytes are not text in UTF-8, Shift_JIS or EUC-JP, so the file is read as {0}")]
    OtherEncoding(&'static str),
}

/// The warnings so far.
#[derive(Clone, Default)]
pub(crate) struct Warnings(pub(crate) Vec<Warning>);

impl Warnings {
    pub(crate) fn add(&mut self, line: usize, concern: Concern) {
        self.0.push(Warning { line, concern });
    }

    /// Notes a line that is not understood and that cannot be a move.
    pub(crate) fn skip(&mut self, line: usize, text: &str) -> Result<(), ReadError> {
        self.add(line, Concern::Skipped(text.into()));
        if self.0.len() > MAX_WARNINGS { Err(Cause::NotARecord.at(line)) } else { Ok(()) }
    }
}
