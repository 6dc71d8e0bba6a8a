//! What takes moves from the generator.

use arrayvec::ArrayVec;

use crate::{
    Bitboard, Color, HandKind, Move, Movement, Piece, PieceKind, Position, Square, attacks,
};

/// Room for the moves of any position. With one set of pieces the most known is 593.
// An empty board has at most 7 x 81 drops, and a piece on it takes 7 away. Only a rook (32 moves),
// bishop (24), lance or silver (10) or king (8) can give back more, and there are at most 7 of each:
// 567 + 7 x (25 + 17 + 3 + 3) + 1 = 904. With fewer kinds in hand the same sum is smaller.
pub const MAX_MOVES: usize = 912;

/// A list of moves that lives on the stack.
pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// Takes moves from [`Position::generate`](crate::Position::generate) a set at a time. A set may
/// be empty.
pub trait MoveSink {
    /// `piece` may move from `from` to each of `targets`.
    fn board_moves(&mut self, piece: Piece, from: Square, targets: Bitboard, promotes: bool);

    /// `color` may drop `kind` on each of `targets`.
    fn drops(&mut self, color: Color, kind: HandKind, targets: Bitboard);

    /// Each of `targets` may be reached by a `piece` that stands `distance` ranks behind it.
    #[inline(always)]
    fn advances(&mut self, piece: Piece, distance: usize, targets: Bitboard, promotes: bool) {
        let back = [distance, distance.wrapping_neg()][piece.color()];
        for to in targets {
            if let Some(from) = Square::from_index(to.index().wrapping_add(back)) {
                self.board_moves(piece, from, Bitboard::of(to), promotes);
            }
        }
    }

    /// Each of `color`'s knights, silvers and golds on `origins` may step, without promoting, to
    /// whichever of `targets` it attacks.
    #[inline(always)]
    fn steps(&mut self, position: &Position, _color: Color, origins: Bitboard, targets: Bitboard) {
        for (from, piece) in position.pieces_on(origins) {
            self.board_moves(piece, from, attacks::steps(piece, from) & targets, false);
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
    fn advances(&mut self, _: Piece, _: usize, targets: Bitboard, _: bool) {
        self.0 += targets.len();
    }

    /// Counts direction by direction, for all the pieces at once.
    #[inline(always)]
    fn steps(&mut self, position: &Position, color: Color, origins: Bitboard, targets: Bitboard) {
        let [knights, silvers, golds] = [Movement::Knight, Movement::Silver, Movement::Gold]
            .map(|movement| position.moving_as(movement) & origins);
        // A piece on the last rank would wrap round to the next file. No knight is on the last two.
        let forward = |pieces: Bitboard, color| {
            (pieces - Bitboard::dead_squares(color, PieceKind::Pawn)).advanced(color)
        };
        // The squares that have a target beside them.
        let (left, right) =
            (Bitboard::from_bits(targets.bits() << 9), Bitboard::from_bits(targets.bits() >> 9));
        let sideways = |pieces: Bitboard| (pieces & left).len() + (pieces & right).len();
        let ahead = forward(silvers | golds, color);
        self.0 += (ahead & targets).len() + sideways(ahead);
        self.0 += (forward(golds, !color) & targets).len() + sideways(golds);
        self.0 += sideways(forward(silvers, !color));
        self.0 += sideways(knights.advanced(color).advanced(color));
    }
}
