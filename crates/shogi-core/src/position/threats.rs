//! Who attacks what.

use super::{Coverage, Position};
use crate::{Bitboard, Color, Movement, Square, attacks};

impl Position {
    /// The pieces of `color` that attack `square`, with sliders stopped by `occupied`.
    #[inline(always)]
    pub fn attackers(&self, color: Color, square: Square, occupied: Bitboard) -> Bitboard {
        use Movement::*;
        let mut attackers = self.aimed_at(color, square, [Pawn, Knight, Silver, Gold, King]);
        // Most squares have no slider aimed at them, or one: cheaper to test than to look up.
        for slider in self.sliders_aimed_at(color, square) {
            let is_blocked = attacks::between(square, slider).intersects(occupied);
            attackers |= if is_blocked { Bitboard::EMPTY } else { Bitboard::of(slider) };
        }
        attackers
    }

    /// `color`'s sliders that would attack `square` on an empty board.
    #[inline(always)]
    pub(crate) fn sliders_aimed_at(&self, color: Color, square: Square) -> Bitboard {
        self.aimed_at(color, square, [Movement::Lance, Movement::Bishop, Movement::Rook])
    }

    /// `color`'s pieces that would attack `square` on an empty board, by one of `movements`.
    #[inline(always)]
    fn aimed_at<const N: usize>(
        &self,
        color: Color,
        square: Square,
        movements: [Movement; N],
    ) -> Bitboard {
        let origins = attacks::origins(color, square);
        let mut pieces = Bitboard::EMPTY;
        for movement in movements {
            pieces |= origins[movement] & self.moving_as(movement);
        }
        pieces & self.occupied_by(color)
    }

    /// The sliders that check `color`'s king, and the pieces that alone shield it from one.
    #[inline(always)]
    pub(super) fn lines_to_king(&self, color: Color) -> (Bitboard, Bitboard) {
        let (mut checkers, mut shields) = (Bitboard::EMPTY, Bitboard::EMPTY);
        let Some(king) = self.king(color) else { return (checkers, shields) };
        let occupied = self.occupied();
        for slider in self.sliders_aimed_at(!color, king) {
            let in_the_way = attacks::between(king, slider) & occupied;
            checkers |= if in_the_way.is_empty() { Bitboard::of(slider) } else { Bitboard::EMPTY };
            shields |= if in_the_way.has_several() { Bitboard::EMPTY } else { in_the_way };
        }
        (checkers, shields)
    }

    /// What `color` attacks among the neighbours of `centre`; other squares of the result mean
    /// nothing. Few pieces are near enough to matter, so this beats testing each neighbour.
    #[inline(always)]
    pub(crate) fn coverage_around(
        &self,
        color: Color,
        centre: Square,
        occupied: Bitboard,
    ) -> Coverage {
        let pieces = self.occupied_by(color);
        let near = attacks::near_attackers(centre);
        let pawns = pieces & self.moving_as(Movement::Pawn);
        let mut coverage = Coverage { once: pawns.advanced(color), twice: Bitboard::EMPTY };
        for from in near.steppers & (pieces - pawns) {
            if let Some(piece) = self.board[from] {
                coverage.add(attacks::steps(piece, from));
            }
        }
        for from in near.lances & pieces & self.moving_as(Movement::Lance) {
            coverage.add(attacks::lance(color, from, occupied));
        }
        for from in near.bishops & pieces & self.moving_as(Movement::Bishop) {
            coverage.add(attacks::bishop(from, occupied));
        }
        for from in near.rooks & pieces & self.moving_as(Movement::Rook) {
            coverage.add(attacks::rook(from, occupied));
        }
        coverage
    }

    /// The squares that `color`'s piece on `from` may move to without exposing its king.
    #[inline(always)]
    pub(crate) fn pin_line(&self, color: Color, from: Square) -> Bitboard {
        match self.king(color) {
            Some(king) if self.shields(color).contains(from) => attacks::ray_through(king, from),
            _ => Bitboard::ALL,
        }
    }

    /// The squares on which a piece other than the king answers any check: all of them if there
    /// is no check, and none if it is double.
    #[inline(always)]
    pub(crate) fn check_answers(&self) -> Bitboard {
        let checkers = self.checkers();
        match (checkers.first(), self.king(self.side_to_move)) {
            _ if checkers.has_several() => Bitboard::EMPTY,
            (Some(checker), Some(king)) => attacks::between(king, checker) | checkers,
            _ => Bitboard::ALL,
        }
    }
}
