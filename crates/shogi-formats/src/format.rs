//! The formats of a record, and writing them.

use std::fmt;

use crate::{Record, csa, kakinoki};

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
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Kif => "KIF",
            Self::Ki2 => "KI2",
            Self::Csa => "CSA",
            Self::Usi => "USI",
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
        }
    }

    /// The contents of a `.kif`, `.ki2` or `.csa` file.
    ///
    /// Many programs take these extensions to mean Shift_JIS, so that is what they get. If a name
    /// or a comment has a character that Shift_JIS lacks, the whole file is UTF-8 instead and its
    /// first line says so: no text is ever replaced. KIF and KI2 have CRLF line ends.
    pub fn to_bytes(&self, format: Format) -> Vec<u8> {
        let (traditional, line_end) = match format {
            Format::Kif => {
                (format!("#KIF version=2.0 encoding=Shift_JIS\n{}", kakinoki::Kif(self)), "\r\n")
            }
            Format::Ki2 => (kakinoki::Ki2(self).to_string(), "\r\n"),
            Format::Csa => (format!("'CSA encoding=SHIFT_JIS\n{}", csa::Csa(self)), "\n"),
            Format::Usi => (self.to_text(format), "\n"),
        };
        shogi_text::to_shift_jis(&traditional.replace('\n', line_end))
            .unwrap_or_else(|| self.to_text(format).replace('\n', line_end).into_bytes())
    }
}
