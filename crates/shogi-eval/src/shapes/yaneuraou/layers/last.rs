//! The second dense layer and the output layer. They are small, and run together in registers.

use bytemuck::{Zeroable, cast_mut, cast_ref, cast_slice_mut};

use super::dense::{Dense, rescale};
use crate::{memory::Block, simd::Simd};

/// Where an input is: in a block made by [`Simd::activate`] from two registers, each of them made
/// by [`Simd::narrow`] from 16 values and as many zeros.
#[derive(Clone, Copy)]
pub(super) struct InputSlot {
    pub(super) block: usize,
    /// Which of the two registers.
    pub(super) register: usize,
    /// Which of the 16 values.
    pub(super) slot: usize,
}

/// All that belongs to 32 neurons of the second layer.
struct Group {
    /// By block of inputs, then for each four inputs, four weights for each neuron.
    weights: [[[Block; 2]; 8]; 2],
    biases: [Block; 2],
    output_weights: Block,
}

/// A layer with a multiple of 32 neurons, and the single output that follows it.
pub(super) struct LastLayers {
    groups: Vec<Group>,
    output_bias: i32,
}

impl LastLayers {
    /// `inputs` says where each of the second layer's inputs is.
    pub(super) fn new(second: Dense<'_>, output: Dense<'_>, inputs: &[InputSlot]) -> Self {
        let group = |first_neuron: usize| {
            let mut group = Group {
                weights: Zeroable::zeroed(),
                biases: [Block::ZERO; 2],
                output_weights: Block::ZERO,
            };
            for (index, neuron) in (first_neuron..first_neuron + 32).enumerate() {
                for (&weight, input) in second.row(neuron).iter().zip(inputs) {
                    let four = &mut group.weights[input.block][input.slot / 4 * 2 + input.register];
                    cast_slice_mut(four)[4 * index + input.slot % 4] = weight;
                }
                cast_slice_mut(&mut group.biases)[index] = second.bias(neuron);
                let quarters: &mut [[i8; 16]; 4] = cast_mut(&mut group.output_weights);
                quarters[index % 16 / 4][index / 16 * 4 + index % 4] = output.row(0)[neuron];
            }
            group
        };
        let groups = (0..second.outputs()).step_by(32).map(group).collect();
        Self { groups, output_bias: output.bias(0) }
    }

    /// The output's sum for one or two blocks of `inputs`.
    #[inline(always)]
    pub(super) fn output<S: Simd>(&self, simd: S, inputs: &[Block]) -> i32 {
        let mut output = simd.zero();
        for group in &self.groups {
            for part in 0..S::PARTS {
                // Two chains for each half of the neurons halve the wait for the last product.
                let biases = [simd.part(&group.biases[0], part), simd.part(&group.biases[1], part)];
                let mut chains = [biases, [simd.zero(); 2]];
                for (inputs, weights) in inputs.iter().zip(&group.weights) {
                    let inputs: &[[i32; 2]; 8] = cast_ref(inputs);
                    for four in 0..8 {
                        let inputs = simd.repeat_4(inputs[four][0]);
                        for (chain, weights) in chains[four % 2].iter_mut().zip(&weights[four]) {
                            *chain = simd.dot(*chain, inputs, simd.part(weights, part));
                        }
                    }
                }
                let [[a, b], [c, d]] = chains;
                let neurons = rescale(simd, simd.add_i32(a, c), simd.add_i32(b, d));
                let activations = simd.activate(neurons, simd.zero());
                output = simd.dot(output, activations, simd.part(&group.output_weights, part));
            }
        }
        simd.total(output).wrapping_add(self.output_bias)
    }
}
