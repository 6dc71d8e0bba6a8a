//! The part of a network that turns accumulators into a score.

use shogi_core::Position;

use super::{native, yaneuraou};
use crate::{memory::Block, simd::Simd, transformer::accumulators::Transformed};

#[allow(clippy::large_enum_variant, reason = "there is one head, and a box would cost a load")]
pub(crate) enum Head {
    Native(native::Output),
    YaneuraOu(yaneuraou::Layers),
}

impl Head {
    /// The score for the side to move, times the network's scale. `scratch` is as long as one
    /// accumulator.
    #[inline(always)]
    pub(crate) fn output<S: Simd>(
        &self,
        simd: S,
        transformed: Transformed<'_>,
        position: &Position,
        scratch: &mut [Block],
    ) -> i32 {
        match self {
            Self::Native(head) => head.output(simd, transformed, position),
            Self::YaneuraOu(head) => head.output(simd, transformed, scratch),
        }
    }
}
