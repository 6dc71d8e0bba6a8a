//! Sets of squares.

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign},
};

use bytemuck::must_cast;
use wide::u64x2;

use crate::{Color, PieceKind, Square};

/// A set of squares, with one bit for each at the square's index.
///
/// A file is nine adjacent bits, so a step forward is a shift by one. `a - b` is the set
/// difference, and iterating gives the squares in index order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Bitboard(
    /// A vector, since a `u128` takes two registers, and two instructions for every operation.
    u64x2,
);

/// The lowest bit of every file.
const RANK_A: u128 = ((1 << 81) - 1) / 0x1ff;
const RANK_I: u128 = RANK_A << 8;

static SQUARES: [Bitboard; Square::COUNT] =
    table!(Bitboard::EMPTY; Square::COUNT, |index| Bitboard::from_bits(1 << index));

static FILES: [Bitboard; Square::COUNT] =
    table!(Bitboard::EMPTY; Square::COUNT, |index| Bitboard::from_bits(0x1ff << (index / 9 * 9)));

/// Up to five ranks, by their number and by the side that they are furthest from.
static FAR_RANKS: [[Bitboard; Color::COUNT]; 6] = table!([Bitboard::EMPTY; Color::COUNT]; 6, |ranks| {
    let black = RANK_A * ((1 << ranks) - 1);
    [Bitboard::from_bits(black), Bitboard::from_bits(black << (9 - ranks))]
});

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self::from_bits(0);

    /// Every square.
    pub const ALL: Self = Self::from_bits((1 << 81) - 1);

    /// The set of one square.
    #[inline(always)]
    pub const fn of(square: Square) -> Self {
        // A load is cheaper than a 128-bit shift by a variable.
        SQUARES[square.index()]
    }

    /// The file that `square` is on.
    #[inline(always)]
    pub const fn file_of(square: Square) -> Self {
        FILES[square.index()]
    }

    /// The `ranks` ranks furthest from `color`.
    #[inline(always)]
    const fn far_ranks(color: Color, ranks: usize) -> Self {
        FAR_RANKS[ranks][color.index()]
    }

    /// The three ranks in which `color` promotes.
    #[inline(always)]
    pub const fn promotion_zone(color: Color) -> Self {
        Self::far_ranks(color, 3)
    }

    /// The squares from which a step or a knight's jump may promote.
    #[inline(always)]
    pub(crate) const fn near_promotion(color: Color) -> Self {
        Self::far_ranks(color, 5)
    }

    /// The squares from which `color`'s piece of `kind` could never move again.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn dead_squares(color: Color, kind: PieceKind) -> Self {
        let ranks = match kind {
            PieceKind::Pawn | PieceKind::Lance => 1,
            PieceKind::Knight => 2,
            _ => 0,
        };
        Self::far_ranks(color, ranks)
    }

    /// The bits, with square 1a lowest.
    #[inline(always)]
    pub const fn bits(self) -> u128 {
        must_cast(self.0)
    }

    #[inline(always)]
    pub(crate) const fn from_bits(bits: u128) -> Self {
        Self(must_cast(bits))
    }

    /// Whether there is no square in the set.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.bits() == 0
    }

    /// Whether the two sets share a square.
    #[inline(always)]
    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether `square` is in the set.
    #[inline(always)]
    pub fn contains(self, square: Square) -> bool {
        self.intersects(Self::of(square))
    }

    /// The number of squares.
    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.bits().count_ones()
    }

    /// Whether there are two squares or more.
    #[inline(always)]
    pub const fn has_several(self) -> bool {
        self.bits() & self.bits().wrapping_sub(1) != 0
    }

    /// The square with the lowest index.
    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.is_empty() {
            None
        } else {
            Square::from_index(self.bits().trailing_zeros() as usize)
        }
    }

    /// Every square moved one rank forward for `color`. One on the last rank wraps to the next file.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn advanced(self, color: Color) -> Self {
        match color {
            Color::Black => Self::from_bits(self.bits() >> 1),
            Color::White => Self::from_bits(self.bits() << 1),
        }
    }

    /// Every square moved one file either way. Bits may spill past the last square.
    #[inline(always)]
    pub(crate) const fn sideways(self) -> Self {
        Self::from_bits(self.bits() << 9 | self.bits() >> 9)
    }

    /// For each of these squares, which must be `occupied`, the next occupied one down its file.
    #[inline(always)]
    pub(crate) const fn next_towards_rank_i(self, occupied: Self) -> Self {
        // Subtracting a bit borrows from the next set one. Rank i keeps the borrow in its file.
        Self::from_bits(
            occupied.bits() & !((occupied.bits() | RANK_I) - ((self.bits() & !RANK_I) << 1)),
        )
    }

    /// The whole files that have no square of this set, which has at most one on each file.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn open_files(self) -> Self {
        // Subtracting a square clears the top bit of its file. A surviving one is then widened.
        let open = (RANK_I - self.bits()) & RANK_I;
        Self::from_bits(open | (open - (open >> 8)))
    }
}

macro_rules! set_operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $trait for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl $assign_trait for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

impl Iterator for Bitboard {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.first()?;
        *self = Self::from_bits(self.bits() & (self.bits() - 1));
        Some(square)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::of(square))
    }
}

impl Hash for Bitboard {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits().hash(state);
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(*self).finish()
    }
}
