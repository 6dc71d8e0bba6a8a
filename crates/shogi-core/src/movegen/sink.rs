//! What takes moves from the generator.

use arrayvec::ArrayVec;

use crate::{Bitboard, Color, HandKind, Move, Piece, PieceKind, Square};

/// Room for the moves of any position; the most known is 593.
pub const MAX_MOVES: usize = 600;

/// A list of moves that lives on the stack.
pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// Takes moves from [`Position::generate`](crate::Position::generate) a set at a time. A set may
/// be empty.
pub trait MoveSink {
    /// `piece` may move from `from` to each of `targets`.
    fn board_moves(&mut self, piece: Piece, from: Square, targets: Bitboard, promotes: bool);

    /// `color` may drop `kind` on each of `targets`.
    fn drops(&mut self, color: Color, kind: HandKind, targets: Bitboard);

    /// A pawn of `color` may advance to each of `targets`.
    #[inline(always)]
    fn pawn_pushes(&mut self, color: Color, targets: Bitboard, promotes: bool) {
        let pawn = Piece::new(color, PieceKind::Pawn);
        for to in targets {
            if let Some(from) = Square::from_index(to.index() + 1 - 2 * color.index()) {
                self.board_moves(pawn, from, Bitboard::of(to), promotes);
            }
        }
    }
}

impl MoveSink for MoveList {
    #[inline(always)]
    fn board_moves(&mut self, _: Piece, from: Square, targets: Bitboard, promotes: bool) {
        for to in targets {
            self.push(Move::new(from, to, promotes));
        }
    }

    #[inline(always)]
    fn drops(&mut self, _: Color, kind: HandKind, targets: Bitboard) {
        for to in targets {
            self.push(Move::drop(kind, to));
        }
    }
}

pub(super) struct Counter(pub(super) u32);

impl MoveSink for Counter {
    #[inline(always)]
    fn board_moves(&mut self, _: Piece, _: Square, targets: Bitboard, _: bool) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn drops(&mut self, _: Color, _: HandKind, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawn_pushes(&mut self, _: Color, targets: Bitboard, _: bool) {
        self.0 += targets.len();
    }
}
