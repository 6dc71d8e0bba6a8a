//! The head of K-P and HalfKP networks: both accumulators, clamped, and three dense layers.

use super::{
    dense::{Dense, rescale},
    first::FirstLayer,
    last::{InputSlot, LastLayers},
};
use crate::{
    error::Fault,
    memory::{Block, TILE_LANES},
    simd::{Simd, activated_position},
    transformer::accumulators::Transformed,
};

pub(crate) struct Classic {
    first: FirstLayer,
    last: LastLayers,
}

impl Classic {
    /// The head for accumulators of `width` values.
    pub(crate) fn new(width: usize, layers: [Dense<'_>; 3]) -> Result<Self, Fault> {
        let [first, second, output] = layers;
        let padded = width.next_multiple_of(TILE_LANES);
        let lanes = (0..width).chain(padded..padded + width);
        let positions: Vec<_> = lanes.map(activated_position).collect();
        let first = FirstLayer::new(first, padded / Block::LANES, &positions)?;

        let slots = (0..first.outputs()).map(|output| first.slot(output));
        let inputs: Vec<_> = slots
            .map(|slot| InputSlot { block: 0, register: slot / 16, slot: slot % 16 })
            .collect();
        Ok(Self { first, last: LastLayers::new(second, output, &inputs) })
    }

    /// `scratch` is as long as one accumulator.
    #[inline(always)]
    pub(crate) fn output<S: Simd>(
        &self,
        simd: S,
        transformed: Transformed<'_>,
        scratch: &mut [Block],
    ) -> i32 {
        let [ours, theirs] = transformed.accumulators;
        let (our_inputs, their_inputs) = scratch.split_at_mut(ours.len() / 2);
        activate(simd, ours, our_inputs);
        activate(simd, theirs, their_inputs);

        let [low, high] = self.first.sums(simd, scratch);
        let mut hidden = [Block::ZERO];
        for part in 0..S::PARTS {
            let low = rescale(simd, simd.part(&low, part), simd.zero());
            let high = rescale(simd, simd.part(&high, part), simd.zero());
            simd.store(&mut hidden, part, simd.activate(low, high));
        }
        self.last.output(simd, &hidden)
    }
}

#[inline(always)]
fn activate<S: Simd>(simd: S, accumulator: &[Block], activations: &mut [Block]) {
    let tiles = accumulator.as_chunks().0.iter();
    for ([a, b, c, d], activations) in tiles.zip(activations.as_chunks_mut::<2>().0) {
        for part in 0..S::PARTS {
            let first = simd.activate(simd.part(a, part), simd.part(b, part));
            let second = simd.activate(simd.part(c, part), simd.part(d, part));
            simd.store(activations, part, first);
            simd.store(activations, S::PARTS + part, second);
        }
    }
}
