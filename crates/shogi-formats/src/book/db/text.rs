//! Reading a book's lines from any place in it.

use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};

use shogi_core::{Position, SfenError};

use crate::book::{backend::Seekable, error::BookError};

/// A position with every legal move takes some 20 kB. Without a bound, a file that is not a book
/// would be read to its end, and into memory if it is all one line.
const MAX_GAP_BYTES: u64 = 1 << 20;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(super) struct DbText {
    reader: BufReader<Box<dyn Seekable>>,
    length: u64,
    /// Where the reader is. Knowing it lets a seek keep what is buffered.
    offset: Option<u64>,
    line: Vec<u8>,
}

/// An `sfen` line.
pub(super) struct SfenLine {
    pub(super) offset: u64,
    sfen: String,
}

impl DbText {
    pub(super) fn new(mut source: Box<dyn Seekable>) -> Result<Self, BookError> {
        let length = source.seek(SeekFrom::End(0))?;
        Ok(Self { reader: BufReader::new(source), length, offset: None, line: Vec::new() })
    }

    pub(super) fn length(&self) -> u64 {
        self.length
    }

    /// The first `sfen` line that starts at or after `offset`.
    pub(super) fn sfen_line_from(&mut self, offset: u64) -> Result<Option<SfenLine>, BookError> {
        self.scan(offset, |_| {})
    }

    /// The `sfen` line after `line`.
    pub(super) fn sfen_line_after(
        &mut self,
        line: &SfenLine,
    ) -> Result<Option<SfenLine>, BookError> {
        self.sfen_line_from(line.offset + 1)
    }

    /// Visits the lines below the `sfen` line at `offset`, except blank ones and comments.
    pub(super) fn move_lines(
        &mut self,
        offset: u64,
        mut visit: impl FnMut(&str),
    ) -> Result<(), BookError> {
        self.scan(offset + 1, |line| {
            if !matches!(line, [] | [b'#', ..] | [b'/', b'/', ..]) {
                visit(&String::from_utf8_lossy(line));
            }
        })?;
        Ok(())
    }

    /// Visits each line that starts at or after `from`, up to an `sfen` line, and returns that.
    fn scan(
        &mut self,
        from: u64,
        mut visit: impl FnMut(&[u8]),
    ) -> Result<Option<SfenLine>, BookError> {
        // The line that holds the byte before `from` is the last that starts too early.
        let mut offset = from.saturating_sub(1);
        if from > 0 {
            offset += self.read_line(offset)?;
        }
        while offset.saturating_sub(from) < MAX_GAP_BYTES {
            let length = self.read_line(offset)?;
            if length == 0 {
                return Ok(None);
            }
            // Books that were joined end to end have marks in the middle too.
            let line = self.line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.line).trim_ascii();
            match line.strip_prefix(b"sfen") {
                Some(sfen) if sfen.first().is_none_or(u8::is_ascii_whitespace) => {
                    let sfen = String::from_utf8_lossy(sfen.trim_ascii()).into_owned();
                    return Ok(Some(SfenLine { offset, sfen }));
                }
                _ => visit(line),
            }
            offset += length;
        }
        Err(BookError::LongGap { offset: from })
    }

    /// Reads from `offset` to the end of the line, and returns the number of bytes.
    fn read_line(&mut self, offset: u64) -> Result<u64, BookError> {
        // After an error the place is unknown, so it is taken here and put back on success.
        match self.offset.take() {
            Some(current) => self.reader.seek_relative(offset.wrapping_sub(current) as i64)?,
            None => drop(self.reader.seek(SeekFrom::Start(offset))?),
        }
        self.line.clear();
        let mut reader = self.reader.by_ref().take(MAX_GAP_BYTES + 1);
        let length = reader.read_until(b'\n', &mut self.line)? as u64;
        self.offset = Some(offset + length);
        Ok(length)
    }
}

impl SfenLine {
    pub(super) fn position(&self) -> Result<Position, SfenError> {
        self.sfen.parse()
    }

    /// The text that books are sorted by.
    pub(super) fn key(&self) -> &str {
        without_move_number(&self.sfen)
    }

    /// Some writers leave the number out, or give 0, to mean any.
    pub(super) fn move_number(&self) -> Option<u32> {
        self.sfen.split_ascii_whitespace().nth(3)?.parse().ok().filter(|&number| number > 0)
    }
}

/// A space sorts before all else in an SFEN, so cutting the number off leaves the order as it was.
pub(super) fn without_move_number(sfen: &str) -> &str {
    sfen.match_indices(' ').nth(2).map_or(sfen, |(end, _)| &sfen[..end])
}
