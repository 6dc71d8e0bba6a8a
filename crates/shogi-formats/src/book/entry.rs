//! The moves of one position.

use std::cmp::Reverse;

use shogi_core::{IllegalMove, Move};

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
    /// How often it has been played; 0 in a `.ybb`, which does not say.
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
    #[error("the book move {0:#06x}, which stands for no move")]
    NotAMove(u16),
}

impl Entry {
    pub(super) fn add(&mut self, read: Result<Option<BookMove>, Skipped>) {
        match read {
            Ok(Some(new)) => match self.moves.iter_mut().find(|old| old.mv == new.mv) {
                Some(old) => *old = BookMove { count: old.count.saturating_add(new.count), ..new },
                None => self.moves.push(new),
            },
            Ok(None) => {}
            Err(skipped) => self.skipped.push(skipped),
        }
    }

    pub(super) fn ranked(mut self) -> Self {
        self.moves.sort_by_key(|choice| Reverse((choice.count, choice.score)));
        self
    }

    pub(super) fn rotated(mut self) -> Self {
        for choice in &mut self.moves {
            choice.mv = choice.mv.rotated();
            choice.reply = choice.reply.map(Move::rotated);
        }
        self
    }
}
