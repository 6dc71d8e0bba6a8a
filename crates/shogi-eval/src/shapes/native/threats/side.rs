//! What one side attacks.

use arrayvec::ArrayVec;
use shogi_core::{
    Bitboard, Color, Control, Coverage, Hand, Movement, Piece, PieceKind, Position, Square, attacks,
};

use crate::transformer::features::{HOME, SEEN_SQUARES};

/// A set has no more bishops and rooks than this.
const MOST_MAJORS: usize = 4;

/// One side of a position. Pins are ignored.
pub(super) struct Side {
    pub(super) color: Color,
    pub(super) hand: Hand,
    /// A missing king is taken to be at home.
    pub(super) king: Square,
    /// What the pieces other than the king attack.
    pub(super) cover: Coverage,
    /// The same by movement. Horses count as bishops, and dragons as rooks.
    pub(super) by: [Bitboard; Movement::COUNT],
    /// The first few bishops, rooks, horses and dragons, each with its square and what it attacks.
    pub(super) majors: ArrayVec<(Square, PieceKind, Bitboard), MOST_MAJORS>,
    /// The files on which it has no pawn.
    pub(super) pawn_files: Bitboard,
    /// Whether its view of the board is mirrored, and each square's index in that view.
    pub(super) mirrored: bool,
    seen: &'static [u8; Square::COUNT],
}

impl Side {
    #[inline(always)]
    pub(super) fn new(position: &Position, color: Color) -> Self {
        let mut majors = ArrayVec::new();
        let Control { all: cover, by } =
            position.control(color, |from, kind, reach| _ = majors.try_push((from, kind, reach)));
        let king = position.king(color).unwrap_or(HOME.relative_to(color));
        let pawn_files =
            (position.moving_as(Movement::Pawn) & position.occupied_by(color)).open_files();
        let mirrored = king.relative_to(color).file() > 5;
        let seen = &SEEN_SQUARES[color][usize::from(mirrored)];
        Self {
            color,
            hand: position.hand(color),
            king,
            cover,
            by,
            majors,
            pawn_files,
            mirrored,
            seen,
        }
    }

    /// The index of `square` in its view.
    #[inline(always)]
    pub(super) fn sees(&self, square: Square) -> u32 {
        self.seen[square].into()
    }

    /// What all its pieces attack.
    #[inline(always)]
    pub(super) fn cover_with_king(&self) -> Coverage {
        let mut cover = self.cover;
        cover.add(attacks::king(self.king));
        cover
    }

    /// The squares from which its piece of `kind` would attack `target`: those that the opponent's
    /// would attack from there.
    #[inline(always)]
    pub(super) fn origins(&self, kind: PieceKind, target: Square, occupied: Bitboard) -> Bitboard {
        attacks::of(Piece::new(!self.color, kind), target, occupied)
    }
}
