//! Sliding pieces, defined by walking square by square and using no table.

use std::iter::successors;

use shogi_core::{Bitboard, Square};

#[derive(Clone, Copy)]
pub(crate) struct Slider {
    pub(crate) name: &'static str,
    /// In files and ranks.
    directions: &'static [(i8, i8)],
}

impl Slider {
    pub(crate) const BISHOP: Self =
        Self { name: "bishop", directions: &[(1, 1), (1, -1), (-1, 1), (-1, -1)] };
    pub(crate) const ROOK: Self =
        Self { name: "rook", directions: &[(1, 0), (-1, 0), (0, 1), (0, -1)] };
    pub(crate) const BLACK_LANCE: Self = Self { name: "black lance", directions: &[(0, -1)] };
    pub(crate) const WHITE_LANCE: Self = Self { name: "white lance", directions: &[(0, 1)] };

    /// The squares attacked from `from`.
    pub(crate) fn walk(self, from: Square, blockers: Bitboard) -> Bitboard {
        let ray = |&(files, ranks): &(i8, i8)| {
            successors(from.offset(files, ranks), move |&square| {
                square.offset(files, ranks).filter(|_| !blockers.contains(square))
            })
        };
        self.directions.iter().flat_map(ray).collect()
    }

    /// The squares on which a piece shortens a ray: all but the last of each.
    pub(crate) fn mask(self, from: Square) -> Bitboard {
        let open = self.walk(from, Bitboard::EMPTY);
        open.filter(|&square| self.walk(from, Bitboard::of(square)) != open).collect()
    }

    /// Every subset of the mask.
    pub(crate) fn blocker_sets(self, from: Square) -> Vec<Bitboard> {
        let mut sets = vec![Bitboard::EMPTY];
        for square in self.mask(from) {
            let with_square: Vec<_> = sets.iter().map(|&set| set | Bitboard::of(square)).collect();
            sets.extend(with_square);
        }
        sets
    }
}
