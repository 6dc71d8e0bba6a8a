//! The head of a native network: squared clipped activations, and their weighted sum.

use bytemuck::{cast_slice, cast_slice_mut};

use super::file::{ACTIVATION_ONE, OUTPUT_ONE, OUTPUT_ROWS};
use crate::{PAWN_VALUE, memory::Block, simd::Simd, transformer::accumulators::Transformed};

/// The score for an output of one: 600 centipawns, the scale on which GUIs draw win rates.
pub const SCORE_PER_LOGIT: i32 = 6 * PAWN_VALUE;

/// The terms of 256 neurons cannot overflow 32 bits together.
const BLOCKS_PER_SUM: usize = 256 / Block::LANES;

/// The sum that stands for an output of one.
const ONE: i64 = (ACTIVATION_ONE as i64).pow(2) * OUTPUT_ONE as i64;

pub(crate) struct Output {
    /// For the mover's accumulator, and for the opponent's.
    weights: [Vec<Block>; OUTPUT_ROWS],
}

impl Output {
    /// `weights` is one row after the other, each a whole number of blocks.
    pub(super) fn new(weights: &[i16]) -> Self {
        let (ours, theirs) = weights.split_at(weights.len() / OUTPUT_ROWS);
        let aligned = |row: &[i16]| {
            let mut blocks = vec![Block::ZERO; row.len() / Block::LANES];
            cast_slice_mut(&mut blocks).copy_from_slice(row);
            blocks
        };
        Self { weights: [aligned(ours), aligned(theirs)] }
    }

    /// The score for the side to move.
    #[inline(always)]
    pub(crate) fn output<S: Simd>(&self, simd: S, transformed: Transformed<'_>) -> i32 {
        let mut total = 0;
        for (values, weights) in transformed.accumulators.iter().zip(&self.weights) {
            for (values, weights) in
                values.chunks(BLOCKS_PER_SUM).zip(weights.chunks(BLOCKS_PER_SUM))
            {
                let mut sums = simd.zero();
                for (&values, &weights) in cast_slice(values).iter().zip(cast_slice(weights)) {
                    sums = simd.add_i32(sums, simd.weigh_squares(values, weights));
                }
                total += i64::from(simd.total(sums));
            }
        }
        (total * i64::from(SCORE_PER_LOGIT) / ONE) as i32
    }
}
