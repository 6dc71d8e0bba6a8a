//! A line of the form `move reply score depth count`.

use shogi_core::Position;

use crate::book::entry::{BookMove, Skipped};

/// The move on `line`, unless it says that there is none.
pub(super) fn parse(position: &Position, line: &str) -> Result<Option<BookMove>, Skipped> {
    let unreadable = || Skipped::Unreadable(line.chars().take(60).collect());
    let is_comment = |word: &&str| word.starts_with('#') || word.starts_with("//");
    let mut words = line.split_ascii_whitespace().take_while(|word| !is_comment(word));
    let mut column = || words.next().filter(|word| !matches!(*word, "none" | "None" | "resign"));

    let Some(mv) = column() else { return Ok(None) };
    let mv = mv.parse().map_err(|_| unreadable())?;
    let mut after = position.clone();
    after.play(mv).map_err(|reason| Skipped::Illegal { mv, reason })?;
    let reply = column();
    // Without this column, each number would be taken for the one before it.
    if reply.is_some_and(|word| word.parse::<f64>().is_ok()) {
        return Err(unreadable());
    }
    let reply = reply.and_then(|reply| reply.parse().ok()).filter(|&reply| after.is_legal(reply));

    // Going through floats makes each cast saturate.
    let mut number =
        |default| column().map_or(Ok(default), str::parse::<f64>).map_err(|_| unreadable());
    let (score, depth, count) = (number(0.0)? as i32, number(0.0)? as u32, number(1.0)? as u64);
    Ok(Some(BookMove { mv, reply, score, depth, count }))
}
