//! Everything that one side attacks: its kiki.

use super::Position;
use crate::{Bitboard, Color, Movement, Piece, PieceKind, Square, attacks};

/// The squares that are attacked at all, and those that are attacked more than once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Coverage {
    pub once: Bitboard,
    pub twice: Bitboard,
}

impl Coverage {
    /// Adds one more attack on each of these squares, and returns them.
    #[inline(always)]
    pub fn add(&mut self, attacked: Bitboard) -> Bitboard {
        self.twice |= self.once & attacked;
        self.once |= attacked;
        attacked
    }

    /// The squares that this covers more often than `other`.
    #[inline(always)]
    pub fn outnumbering(self, other: Self) -> Bitboard {
        (self.once - other.once) | (self.twice - other.twice)
    }

    /// How often `square` is attacked, up to two.
    #[inline(always)]
    pub fn count(self, square: Square) -> u32 {
        u32::from(self.once.contains(square)) + u32::from(self.twice.contains(square))
    }
}

/// What one side's pieces other than the king attack. Pins are ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Control {
    /// All of them together.
    pub all: Coverage,
    /// By movement. Horses count as bishops, and dragons as rooks.
    pub by: [Bitboard; Movement::COUNT],
}

impl Position {
    /// What `color` attacks. `on_major` is given the square and kind of each bishop, rook, horse and
    /// dragon, with what it attacks.
    #[doc(hidden)]
    #[inline(always)]
    pub fn control(
        &self,
        color: Color,
        mut on_major: impl FnMut(Square, PieceKind, Bitboard),
    ) -> Control {
        use Movement::*;
        let own = |movement| self.moving_as(movement) & self.occupied_by(color);
        let (Control { mut all, mut by }, occupied) = (Control::default(), self.occupied());

        by[Pawn] = all.add(own(Pawn).advanced(color));
        for (movement, kind) in
            [(Knight, PieceKind::Knight), (Silver, PieceKind::Silver), (Gold, PieceKind::Gold)]
        {
            for from in own(movement) {
                by[movement] |= all.add(attacks::steps(Piece::new(color, kind), from));
            }
        }
        for from in own(Lance) {
            by[Lance] |= all.add(attacks::lance(color, from, occupied));
        }
        for (from, piece) in self.pieces_on(own(Bishop)) {
            let reach = attacks::bishop(from, occupied) | attacks::steps(piece, from);
            by[Bishop] |= all.add(reach);
            on_major(from, piece.kind(), reach);
        }
        for (from, piece) in self.pieces_on(own(Rook)) {
            let reach = attacks::rook(from, occupied) | attacks::steps(piece, from);
            by[Rook] |= all.add(reach);
            on_major(from, piece.kind(), reach);
        }
        Control { all, by }
    }
}
