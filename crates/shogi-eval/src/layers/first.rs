//! The first dense layer, which has hundreds or thousands of inputs and does most of the work.
//!
//! Sixteen inputs at a time are repeated in every quarter of a block, and each quarter works for a
//! different output. That takes few loads besides the weights, and few additions at the end.
//!
//! Zero inputs are not skipped. In a trained K-P network a third of the inputs are non-zero, so
//! only a fifth of the groups of four are all zero: too few to pay for the search for them.

use bytemuck::{cast_mut, cast_ref, cast_slice_mut};

use super::Dense;
use crate::{
    Fault,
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
}

impl FirstLayer {
    /// A layer that reads `blocks` of activations, with the file's inputs at `positions` in them.
    pub(super) fn new(layer: Dense<'_>, blocks: usize, positions: &[usize]) -> Result<Self, Fault> {
        let outputs = layer.outputs();
        let weights = Table::zeroed(blocks * outputs)?;
        let mut this = Self { biases: [Block::ZERO; 2], weights, outputs };
        for output in 0..outputs {
            let slot = this.slot(output);
            cast_mut::<_, [i32; 32]>(&mut this.biases)[slot] = layer.bias(output);
            let (block, quarter) = (slot / 16 * 4 + slot % 4, slot % 16 / 4);
            let weights: &mut [[[i8; 16]; 4]] = cast_slice_mut(&mut this.weights);
            for (&weight, &position) in layer.row(output).iter().zip(positions) {
                weights[position / 16 * (outputs / 4) + block][quarter][position % 16] = weight;
            }
        }
        Ok(this)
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
        let mut sums = [Block::ZERO; 2];
        for part in 0..S::PARTS {
            let mut chains = [simd.zero(); CHAINS];
            for (inputs, weights) in inputs.iter().zip(weights) {
                let inputs: &[[u8; 16]; 4] = cast_ref(inputs);
                for quarter in 0..4 {
                    let inputs = simd.repeat_16(inputs[quarter]);
                    for (block, weights) in weights[quarter].iter().enumerate() {
                        let chain = &mut chains[(quarter * BLOCKS + block) % CHAINS];
                        *chain = simd.dot(*chain, inputs, simd.part(weights, part));
                    }
                }
            }
            // With fewer outputs, several chains have been working for each.
            for chain in BLOCKS..CHAINS {
                chains[chain % BLOCKS] = simd.add_i32(chains[chain % BLOCKS], chains[chain]);
                chains[chain] = simd.zero();
            }
            for (half, &four) in chains.as_chunks().0.iter().enumerate() {
                let index = half * S::PARTS + part;
                let sum = simd.add_i32(simd.total_quarters(four), simd.load(&self.biases, index));
                simd.store(&mut sums, index, sum);
            }
        }
        sums
    }
}
