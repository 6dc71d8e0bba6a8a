//! Evaluation of shogi positions.

use shogi_core::{Change, HandKind, PieceKind, Position};

/// A pawn's worth in the units of [`Evaluator::evaluate`].
pub const PAWN_VALUE: i32 = 90;

/// No evaluation is further from zero than this.
pub const MAX_EVALUATION: i32 = 31_753;

/// A way of scoring positions. Clones share their weights.
#[derive(Clone, Debug)]
pub struct Network;

impl Network {
    /// The evaluation that needs no file.
    pub fn builtin() -> Self {
        Self
    }
}

/// Scores the positions along a line of play. Each search thread has its own.
pub struct Evaluator;

impl Evaluator {
    /// An evaluator that must be [`reset`](Self::reset) before use.
    pub fn new(_network: &Network) -> Self {
        Self
    }

    /// Starts a new line at `position`.
    pub fn reset(&mut self, _position: &Position) {}

    /// Follows a move.
    pub fn push(&mut self, _change: Change) {}

    /// Takes back the last [`push`](Self::push).
    pub fn pop(&mut self) {}

    /// The score of `position`, the end of the line, for the side to move.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        const VALUES: [i32; PieceKind::COUNT] =
            [90, 300, 360, 500, 800, 1000, 560, 0, 560, 560, 560, 560, 1000, 1300];
        let us = position.side_to_move();
        let sign = |color| if color == us { 1 } else { -1 };
        let on_board =
            position.pieces().map(|(_, piece)| sign(piece.color()) * VALUES[piece.kind()]);
        let held = HandKind::ALL.map(|kind| {
            let lead = i32::from(position.hand(us).count(kind))
                - i32::from(position.hand(!us).count(kind));
            lead * VALUES[kind.on_board()]
        });
        on_board.chain(held).sum()
    }
}
