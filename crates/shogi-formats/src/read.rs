//! Reading a record of any format and encoding.

use std::time::Duration;

use crate::{
    ReadError, Record, Warning, csa,
    error::{Cause, Concern},
    kakinoki, usi,
};

/// The size of the largest record that is read. A game with deep analysis is under one megabyte.
pub const MAX_RECORD_BYTES: usize = 16 << 20;

/// A file with more lines that mean nothing is some other kind of file.
const MAX_WARNINGS: usize = 200;

/// A record, and what was odd about the file that it came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The game.
    pub record: Record,
    /// Whatever was not kept as written, such as an illegal last move. Show these to the user.
    pub warnings: Vec<Warning>,
}

impl Record {
    /// Reads KIF, KI2, CSA, a BOD diagram, an SFEN or a USI `position` command, in UTF-8, UTF-16,
    /// Shift_JIS or EUC-JP. Which it is comes from the content.
    ///
    /// A line whose last move is illegal is read up to that move, and ends in a foul.
    ///
    /// # Errors
    /// The line and the cause, if the file is broken or beyond the limits on size.
    pub fn read(bytes: &[u8]) -> Result<Reading, ReadError> {
        if bytes.len() > MAX_RECORD_BYTES {
            return Err(Cause::TooLarge.in_file());
        }
        let text = shogi_text::decode(bytes);
        if lines(&text).next().is_none() {
            return Err(Cause::Empty.in_file());
        }
        if text.trim_end_matches('\0').contains('\0') {
            return Err(Cause::NotText.in_file());
        }
        let mut warnings = Warnings::default();
        if let Some((line, _)) = lines(&text).find(|line| line.1.contains('\u{fffd}')) {
            warnings.add(line, Concern::Undecodable);
        }
        let read = lines(&text).find_map(|(_, line)| reader_for(line)).unwrap_or(kakinoki::read);
        let record = read(&text, &mut warnings)?;
        Ok(Reading { record, warnings: warnings.0 })
    }
}

type Reader = fn(&str, &mut Warnings) -> Result<Record, ReadError>;

/// The reader for a file that has this line, if the line gives the format away.
fn reader_for(line: &str) -> Option<Reader> {
    if line.starts_with(['#', '*', '\'']) {
        None
    } else if csa::is_telltale(line) {
        Some(csa::read)
    } else if usi::is_telltale(line) {
        Some(usi::read)
    } else if line.contains("手合割") || line.contains("の持駒") || line.starts_with("手数")
    {
        Some(kakinoki::read)
    } else {
        None
    }
}

/// The lines that are not blank, trimmed and with their numbers. Any kind of line break will do.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_padding = |c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}';
    let all = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(all.map(move |line| line.trim_matches(is_padding))).filter(|line| !line.1.is_empty())
}

/// A number of seconds such as `12` or `6.123`, to the millisecond.
pub(crate) fn parse_seconds(text: &str) -> Option<Duration> {
    let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
    let millis: u64 = format!("{fraction:0<3.3}").parse().ok()?;
    Some(Duration::from_millis(1000 * u64::from(whole.parse::<u32>().ok()?) + millis))
}

/// The warnings so far.
#[derive(Default)]
pub(crate) struct Warnings(Vec<Warning>);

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
