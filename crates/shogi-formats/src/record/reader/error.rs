//! What can be wrong with a record file.

use std::fmt;

use shogi_core::{GameError, SetupError};

use crate::japanese::NotationError;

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

    /// What is wrong, for a program that words its own messages.
    pub fn kind(&self) -> &Cause {
        &self.cause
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

/// What is wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Cause {
    #[error("it is larger than {mebibytes} MiB, the most that a record may be")]
    TooLarge { mebibytes: usize },
    #[error("there are more than {limit} moves")]
    TooManyMoves { limit: usize },
    #[error("variations are nested more than {limit} deep")]
    TooDeep { limit: usize },
    #[error("it is empty")]
    Empty,
    #[error("it is not text in UTF-8, Shift_JIS, EUC-JP, or UTF-16 with a byte-order mark")]
    NotText,
    /// It holds the name of the encoding that was tried.
    #[error("some bytes are not text in UTF-8, Shift_JIS or EUC-JP, and as {0} it is no record")]
    OtherEncoding(&'static str),
    #[error("it is not a KIF, KI2, CSA, JKF, USEN, BOD, SFEN or USI record")]
    NotARecord,
    #[error("it ends before the starting position")]
    NoPosition,
    #[error("{text} is not {expected}")]
    Malformed { text: Excerpt, expected: Expected },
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
    /// `detail` is the JSON parser's own account.
    #[error("the JSON is not JKF at byte {column} of the line: {detail}")]
    Json { column: usize, detail: String },
}

/// What should have stood in place of a [malformed](Cause::Malformed) text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Expected {
    KifMove,
    KifVariation,
    KifHandTitle,
    KifHand,
    /// A row of a diagram in KIF or CSA.
    Row,
    CsaMove,
    CsaHandicap,
    CsaPieces,
    UsiMove,
    UsenLine,
    UsenMove,
    JkfMove,
    JkfPiece,
}

impl fmt::Display for Expected {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::KifMove => "a move such as ７六歩(77) or ▲７六歩, or an ending such as 投了",
            Self::KifVariation => "like 変化：12手",
            Self::KifHandTitle => "a hand that says whose it is, such as 先手の持駒：金",
            Self::KifHand => "a hand such as 飛　歩三",
            Self::Row => "a row of nine squares",
            Self::CsaMove => "a move such as +7776FU, a time, or an ending such as %TORYO",
            Self::CsaHandicap => "a handicap such as PI82HI22KA",
            Self::CsaPieces => "a list of pieces such as P+55KA00FU",
            Self::UsiMove => "a move such as 7g7f, 8h2b+ or P*5e",
            Self::UsenLine => "a line of USEN such as 0.7ku2jm.r",
            Self::UsenMove => "a move of USEN such as 7ku",
            Self::JkfMove => "a move with a piece such as FU, and squares from 1 to 9",
            Self::JkfPiece => "a piece that can be there, such as FU, with its color",
        })
    }
}

impl Cause {
    pub(crate) fn malformed(text: &str, expected: Expected) -> Self {
        Self::Malformed { text: text.into(), expected }
    }

    pub(crate) fn at(self, line: usize) -> ReadError {
        ReadError { line: Some(line), cause: self }
    }

    pub(crate) fn in_file(self) -> ReadError {
        ReadError { line: None, cause: self }
    }
}

/// The start of a text, short and safe enough to quote in a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt(String);

impl Excerpt {
    /// The text, without the quotation marks that it is displayed in.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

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
