//! The head of SFNN networks: products of pairs of accumulator values, then one of several stacks
//! of three dense layers.

use std::fmt;

use bytemuck::cast_ref;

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

/// The pairs in a tile.
const PAIRS: usize = TILE_LANES / 2;

/// Where the accumulator keeps value `index` of a file's `width`. A file pairs each value of its
/// first half with one of its second, and here the two halves of each tile are paired.
pub(crate) fn paired_lane(index: usize, width: usize) -> usize {
    let (half, pair) = (index / (width / 2), index % (width / 2));
    pair / PAIRS * TILE_LANES + half * PAIRS + pair % PAIRS
}

/// The width of that accumulator.
pub(crate) fn paired_width(width: usize) -> usize {
    width.next_multiple_of(TILE_LANES)
}

/// How a position chooses its stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StackRule {
    /// By the third of the board that each king is in.
    KingRanks,
    /// By the progress sum.
    Progress,
    /// The same, with a ninth stack for when both kings have reached the middle rank.
    ProgressOrEnteringKings,
}

impl StackRule {
    /// The progress sums at which the game is one to seven eighths done: 65,536 times the logit.
    const THRESHOLDS: [i32; 7] = [-127_527, -71_999, -33_477, 0, 33_477, 71_999, 127_527];

    /// The rule that has this name in some author's options or description.
    pub(crate) fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "k3k3" | "kingrank9" | "king3_by_king3" => Some(Self::KingRanks),
            "progress8" | "progress8kpabs" | "progress8x" => Some(Self::Progress),
            "progress8ek" => Some(Self::ProgressOrEnteringKings),
            _ => None,
        }
    }

    /// How many stacks it chooses from.
    pub(crate) fn stacks(self) -> usize {
        match self {
            Self::Progress => 8,
            Self::KingRanks | Self::ProgressOrEnteringKings => 9,
        }
    }

    #[inline(always)]
    fn choose(self, ranks: [u8; 2], progress: i32) -> usize {
        match self {
            Self::KingRanks => usize::from((ranks[0] - 1) / 3 * 3 + (ranks[1] - 1) / 3),
            Self::ProgressOrEnteringKings if ranks[0].max(ranks[1]) <= 5 => 8,
            _ => Self::THRESHOLDS.iter().filter(|&&threshold| threshold <= progress).count(),
        }
    }
}

impl fmt::Display for StackRule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::KingRanks => "k3k3",
            Self::Progress => "progress8",
            Self::ProgressOrEnteringKings => "progress8ek",
        })
    }
}

pub(crate) struct LayerStack {
    first: FirstLayer,
    last: LastLayers,
    /// The slot of the first layer's output that goes straight to the score.
    shortcut: Option<usize>,
}

impl LayerStack {
    /// A stack for accumulators of `width` values. The shortcut is the first layer's last output.
    pub(crate) fn new(width: usize, layers: [Dense<'_>; 3], shortcut: bool) -> Result<Self, Fault> {
        let [first, second, output] = layers;
        let padded = paired_width(width);
        let pairs = (0..width / 2).chain(padded / 2..(padded + width) / 2);
        let positions: Vec<_> = pairs.map(activated_position).collect();
        let first = FirstLayer::new(first, padded / size_of::<Block>(), &positions)?;

        let hidden = first.outputs() - usize::from(shortcut);
        let input = |index| {
            let slot = first.slot(index % hidden);
            InputSlot { block: slot / 16, register: index / hidden, slot: slot % 16 }
        };
        let inputs: Vec<_> = (0..2 * hidden).map(input).collect();
        let shortcut = shortcut.then(|| first.slot(hidden));
        Ok(Self { first, last: LastLayers::new(second, output, &inputs), shortcut })
    }

    #[inline(always)]
    fn output<S: Simd>(&self, simd: S, inputs: &[Block]) -> i32 {
        let sums = self.first.sums(simd, inputs);
        let mut hidden = [Block::ZERO; 2];
        for index in 0..2 * S::PARTS {
            let sums = simd.load(&sums, index);
            let squares = simd.square_high_i16(simd.narrow(sums, simd.zero()));
            let (squares, plain) =
                (simd.shift_right_i16::<3>(squares), rescale(simd, sums, simd.zero()));
            simd.store(&mut hidden, index, simd.activate(squares, plain));
        }
        let shortcut = self.shortcut.map_or(0, |slot| cast_ref::<_, [i32; 32]>(&sums)[slot]);
        self.last.output(simd, &hidden[..self.first.outputs().div_ceil(16)]).wrapping_add(shortcut)
    }
}

pub(crate) struct LayerStacks {
    /// At least as many as the rule chooses from.
    pub(crate) stacks: Vec<LayerStack>,
    pub(crate) rule: StackRule,
    pub(crate) progress_bias: i32,
}

impl LayerStacks {
    /// `scratch` is at least half as long as one accumulator.
    #[inline(always)]
    pub(crate) fn output<S: Simd>(
        &self,
        simd: S,
        transformed: Transformed<'_>,
        scratch: &mut [Block],
    ) -> i32 {
        let Transformed { accumulators: [ours, theirs], kings, progress } = transformed;
        let inputs = &mut scratch[..ours.len() / 2];
        let (our_inputs, their_inputs) = inputs.split_at_mut(ours.len() / 4);
        multiply_pairs(simd, ours, our_inputs);
        multiply_pairs(simd, theirs, their_inputs);

        let ranks = [kings[0].rank(), kings[1].rank()];
        let stack = self.rule.choose(ranks, progress.wrapping_add(self.progress_bias));
        self.stacks[stack].output(simd, inputs)
    }
}

#[inline(always)]
fn multiply_pairs<S: Simd>(simd: S, accumulator: &[Block], products: &mut [Block]) {
    let tiles = accumulator.as_chunks().0.iter();
    for ([a, b, c, d], products) in tiles.zip(products.as_chunks_mut::<1>().0) {
        for part in 0..S::PARTS {
            let left = simd.activate(simd.part(a, part), simd.part(b, part));
            let right = simd.activate(simd.part(c, part), simd.part(d, part));
            simd.store(products, part, simd.multiply_activations(left, right));
        }
    }
}
