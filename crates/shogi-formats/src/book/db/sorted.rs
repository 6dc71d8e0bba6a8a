//! Bisecting a book whose positions are sorted as text.

use shogi_core::Position;

use super::text::{DbText, SfenLine, without_move_number};
use crate::book::error::BookError;

/// Few enough to be quick on a cold disk.
const SAMPLED_PLACES: u64 = 32;
const SAMPLED_AT_EACH_PLACE: usize = 3;

/// The end is sampled in full, because that is where people add positions by hand.
const SAMPLED_END_BYTES: u64 = 4096;

/// The `sfen` lines of `position`, with whatever move number.
pub(super) fn find(text: &mut DbText, position: &Position) -> Result<Vec<SfenLine>, BookError> {
    let sfen = position.to_string();
    let key = without_move_number(&sfen);

    // Lines that start before `low` are below the key, and those from `high` on are not.
    let (mut low, mut high) = (0, text.length());
    while low < high {
        let middle = low.midpoint(high);
        match text.sfen_line_from(middle)? {
            Some(line) if line.key() < key => low = line.offset + 1,
            _ => high = middle,
        }
    }

    let mut found = Vec::new();
    let mut next = text.sfen_line_from(low)?;
    while let Some(line) = next.filter(|line| line.key() == key) {
        next = text.sfen_line_after(&line)?;
        found.push(line);
    }
    Ok(found)
}

/// The offsets of positions spread through the book, if they show that [`find`] will work on it.
pub(super) fn sample(text: &mut DbText) -> Result<Vec<u64>, BookError> {
    let length = text.length();
    let places =
        (0..SAMPLED_PLACES).map(|place| (length / SAMPLED_PLACES * place, SAMPLED_AT_EACH_PLACE));
    let end = (length.saturating_sub(SAMPLED_END_BYTES), usize::MAX);

    let mut sample: Vec<SfenLine> = Vec::new();
    for (start, count) in places.chain([end]) {
        for _ in 0..count {
            let last = sample.last();
            let from = last.map_or(start, |last| start.max(last.offset + 1));
            let Some(line) = text.sfen_line_from(from)? else { break };
            if !is_standard(&line) || last.is_some_and(|last| last.key() > line.key()) {
                return Err(BookError::Unsorted { offset: line.offset });
            }
            sample.push(line);
        }
    }
    if sample.is_empty() {
        return Err(BookError::NoPositions);
    }
    Ok(sample.iter().map(|line| line.offset).collect())
}

/// Whether it is spelt as [`find`] will spell it. No one asks for an impossible position.
fn is_standard(line: &SfenLine) -> bool {
    let spelling = line.position().ok().map(|position| position.to_string());
    spelling.is_none_or(|sfen| without_move_number(&sfen) == line.key())
}
