//! What can be wrong with a record file.

use std::fmt;

use shogi_core::{Color, GameError, SetupError};

use crate::{
    MAX_RECORD_BYTES,
    builder::{MAX_MOVES, MAX_NESTING},
    japanese::NotationError,
};

/// Why a file is not a record. It displays the line number and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: Option<usize>,
    cause: Cause,
}

impl ReadError {
    /// The line at fault, from 1, unless the fault is the whole file's.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "line {line}: {}", self.cause),
            None => self.cause.fmt(formatter),
        }
    }
}

impl std::error::Error for ReadError {}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("it is larger than {} MiB, the most that a record may be", MAX_RECORD_BYTES >> 20)]
    TooLarge,
    #[error("there are more than {MAX_MOVES} moves")]
    TooManyMoves,
    #[error("variations are nested more than {MAX_NESTING} deep")]
    TooDeep,
    #[error("it is empty")]
    Empty,
    #[error("it is not text in UTF-8, Shift_JIS, EUC-JP, or UTF-16 with a byte-order mark")]
    NotText,
    #[error("it is not a KIF, KI2, CSA, BOD, SFEN or USI record")]
    NotARecord,
    #[error("it ends before the starting position")]
    NoPosition,
    #[error("{text} is not {expected}")]
    Malformed { text: Excerpt, expected: &'static str },
    #[error("the diagram has {0} rows, not 9")]
    RowCount(usize),
    #[error("the handicap {0} is unknown, and there is no diagram")]
    UnknownHandicap(Excerpt),
    #[error("the starting position is impossible: {0}")]
    Impossible(#[from] SetupError),
    #[error("move {number}, {text}, cannot be played: {reason}")]
    Unplayable { number: u64, text: Excerpt, reason: NotationError },
    #[error("move {found} stands where move {expected} should")]
    OutOfSequence { found: u64, expected: u64 },
    #[error("the move {0} comes after the end of the game")]
    AfterTheEnd(Excerpt),
    #[error("this is a variation of move {0}, but the line before it has no such move")]
    NoSuchBranch(u64),
    #[error(transparent)]
    Usi(#[from] GameError),
}

impl Cause {
    pub(crate) fn malformed(text: &str, expected: &'static str) -> Self {
        Self::Malformed { text: text.into(), expected }
    }

    pub(crate) fn at(self, line: usize) -> ReadError {
        ReadError { line: Some(line), cause: self }
    }

    pub(crate) fn in_file(self) -> ReadError {
        ReadError { line: None, cause: self }
    }
}

/// Something in a file that its reader should be told about, though the record could be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(crate) line: usize,
    pub(crate) concern: Concern,
}

impl Warning {
    /// The line that it is about, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.concern)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Concern {
    #[error("{loser} loses by a foul: move {number}, {text}, is illegal ({reason}); read up to it")]
    Foul { loser: Color, number: u64, text: String, reason: NotationError },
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
}

/// The start of a text, short and safe enough to quote in a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt(pub(crate) String);

impl From<&str> for Excerpt {
    fn from(text: &str) -> Self {
        let mut characters = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
        let mut excerpt: String = characters.by_ref().take(40).collect();
        excerpt.extend(characters.next().map(|_| '…'));
        Self(excerpt)
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\"{}\"", self.0)
    }
}
