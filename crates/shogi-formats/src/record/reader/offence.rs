//! A move in a file that cannot be played.

use shogi_core::{Color, IllegalMove, Move, Origin, Position, Square};

use super::error::{Cause, Excerpt, ReadError};
use crate::japanese::NotationError;

pub(super) struct Offence {
    pub(super) line: usize,
    pub(super) number: u64,
    pub(super) text: Excerpt,
    /// The move that broke a rule. With none, the text is more likely a slip of the pen.
    pub(super) mv: Option<Move>,
    pub(super) reason: NotationError,
}

impl Offence {
    pub(super) fn error(&self) -> ReadError {
        let Self { line, number, reason, .. } = *self;
        Cause::Unplayable { number, text: self.text.clone(), reason }.at(line)
    }

    /// Who made it in `position`.
    pub(super) fn offender(&self, position: &Position) -> Color {
        let side_to_move = position.side_to_move();
        if matches!(self.reason, NotationError::OutOfTurn(_)) {
            !side_to_move
        } else {
            side_to_move
        }
    }

    /// The move as written, and as in USI if that is different.
    pub(super) fn name(&self) -> String {
        match self.mv.map(|mv| mv.to_string()) {
            Some(usi) if usi != self.text.as_str() => format!("{} = {usi}", self.text.as_str()),
            _ => self.text.as_str().to_owned(),
        }
    }

    /// Whether a move to `to` takes the king that this left in check, as some servers record.
    pub(super) fn is_punished_on(&self, to: Option<Square>, position: &Position) -> bool {
        let Some(mv) = self.mv.filter(|_| self.reason == IllegalMove::KingInCheck.into()) else {
            return false;
        };
        let king = position.king(position.side_to_move());
        let has_moved =
            king.is_some_and(|king| !mv.is_pass() && mv.origin() == Origin::Board(king));
        Some(to.unwrap_or(mv.to())) == if has_moved { Some(mv.to()) } else { king }
    }
}
