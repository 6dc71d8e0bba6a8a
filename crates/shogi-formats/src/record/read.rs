//! Reading a record of any format and encoding.

use std::cell::LazyCell;

use super::{
    csa, jkf, kakinoki,
    reader::{Cause, Concern, Warnings, lines},
    usen, usi,
};
use crate::{ReadError, Record, Warning};

/// The size of the largest record that is read. A game with deep analysis is under one megabyte.
pub const MAX_RECORD_BYTES: usize = 16 << 20;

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
    /// Reads KIF, KI2, CSA, JKF, USEN, a BOD diagram, an SFEN or a USI `position` command, in
    /// UTF-8, UTF-16, Shift_JIS or EUC-JP. Which it is comes from the content.
    ///
    /// A line with an illegal move is read up to it. It ends in a foul if that move is its last,
    /// and is otherwise unfinished, with the rest in a comment.
    ///
    /// # Errors
    /// The line and the cause, if the file is broken or beyond the limits on size.
    pub fn read(bytes: &[u8]) -> Result<Reading, ReadError> {
        if bytes.len() > MAX_RECORD_BYTES {
            return Err(Cause::TooLarge { mebibytes: MAX_RECORD_BYTES >> 20 }.in_file());
        }
        let text = shogi_text::decode_record(bytes);
        if lines(&text).next().is_none() {
            return Err(Cause::Empty.in_file());
        }
        if text.trim_end_matches('\0').contains('\0') {
            return Err(Cause::NotText.in_file());
        }
        let mut warnings = Warnings::default();
        let undecodable =
            || lines(&text).filter(|line| line.1.contains('\u{fffd}')).map(|line| line.0);
        undecodable().take(1).for_each(|line| warnings.add(line, Concern::Undecodable));
        // More often than not, a file in an unusual encoding is a usual one with a damaged byte.
        let unusual = shogi_text::unusual_encoding(bytes);
        if let Some(encoding) = unusual {
            let line = lines(&text).find(|line| !line.1.is_ascii()).map_or(1, |line| line.0);
            warnings.add(line, Concern::OtherEncoding(encoding));
        }
        let record = reader_for(&text)(&text, &mut warnings).map_err(|error| {
            match (unusual, undecodable().find(|&line| error.line().is_none_or(|at| at == line))) {
                (Some(encoding), _) => Cause::OtherEncoding(encoding).in_file(),
                (None, Some(line)) => Cause::NotText.at(line),
                (None, None) => error,
            }
        })?;
        Ok(Reading { record, warnings: warnings.0 })
    }
}

type ReadFn = fn(&str, &mut Warnings) -> Result<Record, ReadError>;

/// Whether a file with this line is in some format.
type Telltale = fn(&str) -> bool;

const READERS: [(Telltale, ReadFn); 5] = [
    (jkf::is_telltale, jkf::read),
    (csa::is_telltale, csa::read),
    (usi::is_telltale, usi::read),
    (usen::is_telltale, usen::read),
    (kakinoki::is_telltale, kakinoki::read),
];

/// The reader for the first line that gives the format away.
fn reader_for(text: &str) -> ReadFn {
    let lines =
        || lines(text).map(|(_, line)| line).filter(|line| !line.starts_with(['#', '*', '\'']));
    // A header of KIF may have any name, even one that begins like a line of another format.
    let may_be_a_header = LazyCell::new(|| lines().any(kakinoki::sets_up_the_game));
    let reader = |line: &str| -> Option<ReadFn> {
        if line.contains('：') && *may_be_a_header {
            kakinoki::is_telltale(line).then_some(kakinoki::read)
        } else {
            READERS.into_iter().find(|(is_telltale, _)| is_telltale(line)).map(|(_, read)| read)
        }
    };
    lines().find_map(reader).unwrap_or(kakinoki::read)
}
