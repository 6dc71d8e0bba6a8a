//! Bisecting a book whose positions are sorted as text.

use shogi_core::Position;

use super::{
    BookError,
    text::{Heading, Text, without_move_number},
};

/// Few enough to be quick on a cold disk.
const SAMPLED_PLACES: u64 = 32;
const SAMPLED_AT_EACH_PLACE: usize = 3;

/// The end is sampled in full, because that is where people add positions by hand.
const SAMPLED_END_BYTES: u64 = 4096;

/// The `sfen` lines of `position`, with whatever move number.
pub(super) fn find(text: &mut Text, position: &Position) -> Result<Vec<Heading>, BookError> {
    let sfen = position.to_string();
    let key = without_move_number(&sfen);

    // Headings that start before `low` are below the key, and those from `high` on are not.
    let (mut low, mut high) = (0, text.length());
    while low < high {
        let middle = low.midpoint(high);
        match text.heading_from(middle)? {
            Some(heading) if heading.key() < key => low = heading.offset + 1,
            _ => high = middle,
        }
    }

    let mut found = Vec::new();
    let mut next = text.heading_from(low)?;
    while let Some(heading) = next.filter(|heading| heading.key() == key) {
        next = text.heading_after(&heading)?;
        found.push(heading);
    }
    Ok(found)
}

/// The offsets of positions spread through the book, if they show that [`find`] will work on it.
pub(super) fn sample(text: &mut Text) -> Result<Vec<u64>, BookError> {
    let length = text.length();
    let places =
        (0..SAMPLED_PLACES).map(|place| (length / SAMPLED_PLACES * place, SAMPLED_AT_EACH_PLACE));
    let end = (length.saturating_sub(SAMPLED_END_BYTES), usize::MAX);

    let mut sample: Vec<Heading> = Vec::new();
    for (start, count) in places.chain([end]) {
        for _ in 0..count {
            let last = sample.last();
            let from = last.map_or(start, |last| start.max(last.offset + 1));
            let Some(heading) = text.heading_from(from)? else { break };
            if !is_standard(&heading) || last.is_some_and(|last| last.key() > heading.key()) {
                return Err(BookError::Unsorted { offset: heading.offset });
            }
            sample.push(heading);
        }
    }
    if sample.is_empty() {
        return Err(BookError::NoPositions);
    }
    Ok(sample.iter().map(|heading| heading.offset).collect())
}

/// Whether it is spelt as [`find`] will spell it. No one asks for an impossible position.
fn is_standard(heading: &Heading) -> bool {
    let spelling = heading.position().ok().map(|position| position.to_string());
    spelling.is_none_or(|sfen| without_move_number(&sfen) == heading.key())
}
