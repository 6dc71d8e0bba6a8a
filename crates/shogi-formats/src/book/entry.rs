//! The moves of one position, from lines of the form `move reply score depth count`.

use std::cmp::Reverse;

use shogi_core::{IllegalMove, Move, Position};

/// A legal move that a book offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// The move.
    pub mv: Move,
    /// The expected reply, if the book gives a legal one.
    pub reply: Option<Move>,
    /// The score for the side that plays it.
    pub score: i32,
    /// The depth of the search that gave the score.
    pub depth: u32,
    /// How often it has been played.
    pub count: u64,
}

/// What a book has for a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The moves, each once, by falling count and then by falling score.
    pub moves: Vec<BookMove>,
    /// The lines that could not be used.
    pub skipped: Vec<Skipped>,
}

/// A line of a book that could not be used, as the book spells it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Skipped {
    #[error("the illegal book move {mv}: {reason}")]
    Illegal { mv: Move, reason: IllegalMove },
    #[error("the book line {0:?}, which is not `move reply score depth count`")]
    Unreadable(String),
}

impl Entry {
    pub(super) fn add_line(&mut self, position: &Position, line: &str) {
        match parse(position, line) {
            Ok(Some(new)) => match self.moves.iter_mut().find(|old| old.mv == new.mv) {
                Some(old) => *old = BookMove { count: old.count.saturating_add(new.count), ..new },
                None => self.moves.push(new),
            },
            Ok(None) => {}
            Err(skipped) => self.skipped.push(skipped),
        }
    }

    pub(super) fn rank(&mut self) {
        self.moves.sort_by_key(|choice| Reverse((choice.count, choice.score)));
    }

    pub(super) fn rotated(mut self) -> Self {
        for choice in &mut self.moves {
            choice.mv = choice.mv.rotated();
            choice.reply = choice.reply.map(Move::rotated);
        }
        self
    }
}

fn parse(position: &Position, line: &str) -> Result<Option<BookMove>, Skipped> {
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
