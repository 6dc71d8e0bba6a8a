//! The first dense layer, which has hundreds or thousands of inputs and does most of the work.
//!
//! Sixteen inputs at a time are repeated in every quarter of a block, and each quarter works for a
//! different output. That takes few loads besides the weights, and few additions at the end.
//!
//! Zero inputs are not skipped. In a trained K-P network a third of the inputs are non-zero, so
//! only a fifth of the groups of four are all zero: too few to pay for the search for them.

use bytemuck::{cast_mut, cast_slice, cast_slice_mut};

use super::dense::Dense;
use crate::{
    error::Fault,
    memory::{Block, Table},
    simd::Simd,
};

/// Sums kept in registers at once: enough to hide the latency of a multiplication.
const CHAINS: usize = 8;

/// A layer with 8, 16 or 32 outputs.
pub(super) struct FirstLayer {
    /// In the order of [`Self::slot`].
    biases: [Block; 2],
    /// For each 16 inputs, a block for each four outputs.
    weights: Table,
    outputs: usize,
    /// How many blocks of inputs can be summed in 16 bits at a time, if any can.
    short_run: Option<usize>,
}

impl FirstLayer {
    /// A layer that reads `blocks` of activations, with the file's inputs at `positions` in them.
    pub(super) fn new(layer: Dense<'_>, blocks: usize, positions: &[usize]) -> Result<Self, Fault> {
        let outputs = layer.outputs();
        let weights = Table::zeroed(blocks * outputs)?;
        let mut this = Self { biases: [Block::ZERO; 2], weights, outputs, short_run: None };
        for output in 0..outputs {
            let slot = this.slot(output);
            cast_mut::<_, [i32; 32]>(&mut this.biases)[slot] = layer.bias(output);
            let (block, quarter) = (slot / 16 * 4 + slot % 4, slot % 16 / 4);
            let weights: &mut [[[i8; 16]; 4]] = cast_slice_mut(&mut this.weights);
            for (&weight, &position) in layer.row(output).iter().zip(positions) {
                weights[position / 16 * (outputs / 4) + block][quarter][position % 16] = weight;
            }
        }
        this.short_run = (1..=blocks).rev().find(|&run| this.fits_in_16_bits(run));
        Ok(this)
    }

    /// Whether no activations could overflow a 16-bit sum within a run of this many input blocks.
    /// Trained weights are small, so often the whole layer is one run.
    fn fits_in_16_bits(&self, run: usize) -> bool {
        let pairs: &[[i8; 2]] = cast_slice(&self.weights);
        // Each output has a sum for each pair among 16 inputs, and a block of inputs adds to that
        // sum four times. With few outputs, several chains share those four, which is only safer.
        let sums = 8 * self.outputs;
        pairs.chunks(4 * run * sums).all(|pairs| {
            (0..sums).all(|sum| {
                let weights = pairs[sum..].iter().step_by(sums).flatten();
                let (low, high) = weights.fold((0, 0), |(low, high), &weight| {
                    (low + i32::from(weight.min(0)), high + i32::from(weight.max(0)))
                });
                127 * high.max(-low) <= i16::MAX.into()
            })
        })
    }

    pub(super) fn outputs(&self) -> usize {
        self.outputs
    }

    /// Which of the 32-bit values of [`Self::sums`] is `output`.
    #[inline(always)]
    pub(super) fn slot(&self, output: usize) -> usize {
        match self.outputs {
            8 => output / 2 * 4 + output % 2,
            _ => output,
        }
    }

    /// The outputs, before their activation.
    #[inline(always)]
    pub(super) fn sums<S: Simd>(&self, simd: S, inputs: &[Block]) -> [Block; 2] {
        match self.outputs {
            8 => self.sums_of::<S, 2>(simd, inputs),
            16 => self.sums_of::<S, 4>(simd, inputs),
            _ => self.sums_of::<S, 8>(simd, inputs),
        }
    }

    /// `BLOCKS` is a quarter of the number of outputs.
    #[inline(always)]
    fn sums_of<S: Simd, const BLOCKS: usize>(&self, simd: S, inputs: &[Block]) -> [Block; 2] {
        let weights = self.weights.as_chunks::<BLOCKS>().0.as_chunks::<4>().0;
        // Narrow registers need several passes. Each takes whole cache lines of the weights, since
        // fetching those takes longer than multiplying them.
        let mut totals = [Block::ZERO; CHAINS];
        for first in (0..S::PARTS).map(|pass| pass * BLOCKS) {
            let mut chains = [simd.zero(); CHAINS];
            if self.short_run == Some(inputs.len()) {
                let short = products::<S, BLOCKS, true>(simd, inputs, weights, first);
                for (chain, short) in chains.iter_mut().zip(short) {
                    *chain = simd.lengthen(short);
                }
            } else if let Some(run) = self.short_run {
                // Zipped chunks would be counted first, with a slow division.
                let mut weights = weights.chunks(run);
                for inputs in inputs.chunks(run) {
                    let weights = weights.next().unwrap_or_default();
                    let short = products::<S, BLOCKS, true>(simd, inputs, weights, first);
                    for (chain, short) in chains.iter_mut().zip(short) {
                        *chain = simd.add_i32(*chain, simd.lengthen(short));
                    }
                }
            } else {
                chains = products::<S, BLOCKS, false>(simd, inputs, weights, first);
            }
            // With fewer outputs, several chains have been working for each.
            for chain in BLOCKS..CHAINS {
                chains[chain % BLOCKS] = simd.add_i32(chains[chain % BLOCKS], chains[chain]);
            }
            for (index, &chain) in chains[..BLOCKS].iter().enumerate() {
                simd.store(&mut totals, first + index, chain);
            }
        }
        let mut sums = [Block::ZERO; 2];
        for (half, [a, b, c, d]) in totals.as_chunks().0.iter().enumerate() {
            for part in 0..S::PARTS {
                let four = [
                    simd.part(a, part),
                    simd.part(b, part),
                    simd.part(c, part),
                    simd.part(d, part),
                ];
                let index = half * S::PARTS + part;
                let sum = simd.add_i32(simd.total_quarters(four), simd.load(&self.biases, index));
                simd.store(&mut sums, index, sum);
            }
        }
        sums
    }
}

/// Sums the products of `inputs` with `BLOCKS` registers of each row of `weights`, from the `first`.
#[inline(always)]
fn products<S: Simd, const BLOCKS: usize, const SHORT: bool>(
    simd: S,
    inputs: &[Block],
    weights: &[[[Block; BLOCKS]; 4]],
    first: usize,
) -> [S::Register; CHAINS] {
    let mut chains = [simd.zero(); CHAINS];
    // A turn adds to each chain once. Given more, the compiler regroups them and runs out of registers.
    let rows = CHAINS / BLOCKS;
    let inputs = cast_slice::<_, [u8; 16]>(inputs).chunks_exact(rows);
    for (inputs, weights) in inputs.zip(weights.as_flattened().chunks_exact(rows)) {
        for row in 0..rows {
            let inputs = simd.repeat_16(inputs[row]);
            for register in 0..BLOCKS {
                let chain = &mut chains[row * BLOCKS + register];
                let weights = simd.load(&weights[row], first + register);
                *chain = match SHORT {
                    true => simd.short_dot(*chain, inputs, weights),
                    false => simd.dot(*chain, inputs, weights),
                };
            }
        }
    }
    chains
}

#[cfg(test)]
mod tests {
    use shogi_core::{cpu::CpuLevel, dispatch};

    use super::*;

    #[test]
    fn sums_are_exact_on_both_sides_of_every_limit_of_16_bits() {
        let positions: Vec<_> = (0..512).collect();
        let inputs = [bytemuck::cast([127u8; 64]); 8];
        let runs =
            [(4, Some(8)), (-5, Some(7)), (32, Some(1)), (-32, Some(1)), (33, None), (-33, None)];
        for (outputs, (weight, run)) in [8, 16, 32].iter().flat_map(|&n| runs.map(|run| (n, run))) {
            // Only the last output has large weights, and not in its first block.
            let mut weights = vec![1; 512 * outputs];
            weights[512 * (outputs - 1) + 64..].fill(weight);
            let dense = Dense { biases: &vec![[0; 4]; outputs], weights: &weights };
            let layer = FirstLayer::new(dense, inputs.len(), &positions).unwrap();
            assert_eq!(layer.short_run, run);
            for level in CpuLevel::available() {
                let sums: [i32; 32] =
                    bytemuck::cast(dispatch!(level, simd => layer.sums(simd, &inputs)));
                assert_eq!(sums[layer.slot(0)], 512 * 127);
                assert_eq!(sums[layer.slot(outputs - 1)], 127 * (64 + 448 * i32::from(weight)));
            }
        }
    }
}
