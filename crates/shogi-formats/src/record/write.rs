//! The formats of a record, and writing them.

use std::fmt;

use super::{csa, jkf, kakinoki, usen};
use crate::Record;

/// A way of writing a game down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Kakinoki's format with one move a line. It holds everything that a [`Record`] does.
    Kif,
    /// Kakinoki's format in the notation of books. It has no times.
    Ki2,
    /// The Computer Shogi Association's format. It has no variations.
    Csa,
    /// A USI `position` command: the start and the main line's moves alone.
    Usi,
    /// The JSON Kifu Format. It keeps times in whole seconds, and has CSA's endings.
    Jkf,
    /// One line that is safe in a web address: the start, the moves, variations and a few endings.
    /// It has no passes, so a line of play stops at one.
    Usen,
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Kif => "KIF",
            Self::Ki2 => "KI2",
            Self::Csa => "CSA",
            Self::Usi => "USI",
            Self::Jkf => "JKF",
            Self::Usen => "USEN",
        })
    }
}

impl Record {
    /// The record as text, for a terminal, the clipboard, or a `.kifu` or `.ki2u` file.
    pub fn to_text(&self, format: Format) -> String {
        match format {
            Format::Kif => format!("#KIF version=2.0 encoding=UTF-8\n{}", kakinoki::Kif(self)),
            Format::Ki2 => format!("#KI2 version=2.0 encoding=UTF-8\n{}", kakinoki::Ki2(self)),
            Format::Csa => format!("'CSA encoding=UTF-8\n{}", csa::Csa(self)),
            Format::Usi => format!("position {}\n", self.game()),
            Format::Jkf => jkf::Jkf(self).to_string(),
            Format::Usen => format!("{}\n", usen::Usen(self)),
        }
    }

    /// The contents of a `.kif`, `.ki2` or `.csa` file.
    ///
    /// Many programs take these extensions to mean Shift_JIS, so that is what they get. If a name
    /// or a comment has a character that Shift_JIS lacks, the whole file is UTF-8 instead and its
    /// first line says so: no text is ever replaced. KIF and KI2 have CRLF line ends. The other
    /// formats are always UTF-8.
    pub fn to_bytes(&self, format: Format) -> Vec<u8> {
        let (traditional, line_end) = match format {
            Format::Kif => {
                (format!("#KIF version=2.0 encoding=Shift_JIS\n{}", kakinoki::Kif(self)), "\r\n")
            }
            Format::Ki2 => (kakinoki::Ki2(self).to_string(), "\r\n"),
            Format::Csa => (format!("'CSA encoding=SHIFT_JIS\n{}", csa::Csa(self)), "\n"),
            Format::Usi | Format::Jkf | Format::Usen => return self.to_text(format).into_bytes(),
        };
        shogi_text::to_shift_jis(&traditional.replace('\n', line_end))
            .unwrap_or_else(|| self.to_text(format).replace('\n', line_end).into_bytes())
    }
}
