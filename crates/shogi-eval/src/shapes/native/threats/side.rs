//! What one side attacks.

use arrayvec::ArrayVec;
use shogi_core::{Bitboard, Color, Hand, Movement, Piece, PieceKind, Position, Square, attacks};

use super::list::MOST_MAJORS;
use crate::transformer::features::HOME;

/// The squares that are attacked at all, and those that are attacked more than once.
#[derive(Clone, Copy, Default)]
pub(super) struct Cover {
    pub(super) once: Bitboard,
    pub(super) twice: Bitboard,
}

impl Cover {
    /// Adds what one more piece attacks, and returns that.
    #[inline(always)]
    pub(super) fn add(&mut self, attacked: Bitboard) -> Bitboard {
        self.twice |= self.once & attacked;
        self.once |= attacked;
        attacked
    }

    /// The squares that this covers more often than `other`.
    #[inline(always)]
    pub(super) fn outnumbering(self, other: Self) -> Bitboard {
        (self.once - other.once) | (self.twice - other.twice)
    }

    /// How often `square` is attacked, up to two.
    #[inline(always)]
    pub(super) fn count(self, square: Square) -> u32 {
        u32::from(self.once.contains(square)) + u32::from(self.twice.contains(square))
    }
}

/// One side of a position. Pins are ignored.
pub(super) struct Side {
    pub(super) color: Color,
    pub(super) hand: Hand,
    /// A missing king is taken to be at home.
    pub(super) king: Square,
    /// What the pieces other than the king attack.
    pub(super) cover: Cover,
    /// The same by movement. Horses count as bishops, and dragons as rooks.
    pub(super) by: [Bitboard; Movement::COUNT],
    /// The first few bishops, rooks, horses and dragons, each with what it attacks.
    pub(super) majors: ArrayVec<(PieceKind, Bitboard), MOST_MAJORS>,
    /// The files on which it has no pawn.
    pub(super) pawn_files: Bitboard,
}

impl Side {
    #[inline(always)]
    pub(super) fn new(position: &Position, color: Color) -> Self {
        use PieceKind::*;
        let own = |movement| position.moving_as(movement) & position.occupied_by(color);
        let (mut cover, mut by) = (Cover::default(), [Bitboard::EMPTY; Movement::COUNT]);
        let occupied = position.occupied();
        by[Movement::Pawn] = cover.add(own(Movement::Pawn).advanced(color));
        by[Movement::Lance] =
            add_all(&mut cover, Piece::new(color, Lance), own(Movement::Lance), occupied);
        by[Movement::Knight] =
            add_all(&mut cover, Piece::new(color, Knight), own(Movement::Knight), occupied);
        by[Movement::Silver] =
            add_all(&mut cover, Piece::new(color, Silver), own(Movement::Silver), occupied);
        by[Movement::Gold] =
            add_all(&mut cover, Piece::new(color, Gold), own(Movement::Gold), occupied);

        let mut majors = ArrayVec::new();
        let with_steps =
            |from, [plain, promoted]: [PieceKind; 2], slides: Bitboard| match own(Movement::King)
                .contains(from)
            {
                true => (promoted, slides | attacks::king(from)),
                false => (plain, slides),
            };
        for from in own(Movement::Bishop) {
            let major = with_steps(from, [Bishop, Horse], attacks::bishop(from, occupied));
            by[Movement::Bishop] |= cover.add(major.1);
            let _ = majors.try_push(major);
        }
        for from in own(Movement::Rook) {
            let major = with_steps(from, [Rook, Dragon], attacks::rook(from, occupied));
            by[Movement::Rook] |= cover.add(major.1);
            let _ = majors.try_push(major);
        }

        let king = position.king(color).unwrap_or(HOME.relative_to(color));
        let pawn_files = own(Movement::Pawn).open_files();
        Self { color, hand: position.hand(color), king, cover, by, majors, pawn_files }
    }

    /// What all its pieces attack.
    #[inline(always)]
    pub(super) fn cover_with_king(&self) -> Cover {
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

/// Adds the attacks of a `piece` on each of `squares`, and returns them.
#[inline(always)]
fn add_all(cover: &mut Cover, piece: Piece, squares: Bitboard, occupied: Bitboard) -> Bitboard {
    let mut all = Bitboard::EMPTY;
    for from in squares {
        all |= cover.add(attacks::of(piece, from, occupied));
    }
    all
}
