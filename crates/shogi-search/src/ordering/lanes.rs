//! The board as a row of 16-bit lanes, one for each square, which the compiler turns into vectors.

use shogi_core::{Bitboard, Square};

/// The squares of the board, rounded up to whole vectors.
pub(crate) const ROW: usize = 96;

/// The squares in one word of a bitboard.
pub(super) const LANES: usize = u16::BITS as usize;

/// Each lane's bit in such a word.
const BITS: [u16; LANES] = {
    let (mut bits, mut lane) = ([0; LANES], 0);
    while lane < LANES {
        bits[lane] = 1 << lane;
        lane += 1;
    }
    bits
};

/// A bitboard in memory, where any part of it can be had with one load.
pub(super) struct Words([u16; 8]);

impl Words {
    #[inline(always)]
    pub(super) fn of(squares: Bitboard) -> Self {
        Self(std::array::from_fn(|word| (squares.bits() >> (LANES * word)) as u16))
    }

    /// One if `square` is in the set. A test would be compiled into a branch, and mispredicted.
    #[inline(always)]
    pub(super) fn bit(&self, square: Square) -> i32 {
        i32::from(self.0[square.index() / LANES]) >> (square.index() % LANES) & 1
    }
}

/// Turns bitboards into masks.
pub(super) struct Spreader([u16; LANES]);

impl Spreader {
    #[inline(always)]
    pub(super) fn new() -> Self {
        // Hidden from the compiler, which would treat the sign bit's lane apart from the others.
        Self(*std::hint::black_box(&BITS))
    }

    /// For each square in one word of `squares`, a lane of all ones or none.
    #[inline(always)]
    pub(super) fn spread(&self, squares: &Words, word: usize) -> [i16; LANES] {
        let word = squares.0[word];
        let mut lanes = [0; LANES];
        for (lane, bit) in lanes.iter_mut().zip(self.0) {
            *lane = -i16::from(word & bit != 0);
        }
        lanes
    }
}
