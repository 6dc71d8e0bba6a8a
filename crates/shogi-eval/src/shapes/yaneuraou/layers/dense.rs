//! What all dense layers share.

use crate::{error::Fault, files::Reader, simd::Simd};

/// A dense layer as a file has it.
#[derive(Clone, Copy)]
pub(crate) struct Dense<'a> {
    pub(crate) biases: &'a [[u8; 4]],
    /// A row for each output, all of one length, which may include padding.
    pub(crate) weights: &'a [i8],
}

impl<'a> Dense<'a> {
    /// What a layer takes up in a file.
    pub(crate) fn bytes(inputs: usize, outputs: usize) -> usize {
        outputs * (4 + inputs.next_multiple_of(32))
    }

    pub(crate) fn read(
        reader: &mut Reader<'a>,
        inputs: usize,
        outputs: usize,
    ) -> Result<Self, Fault> {
        let biases = reader.values(outputs, "a dense layer")?;
        let weights = reader.bytes(outputs * inputs.next_multiple_of(32), "a dense layer")?;
        Ok(Self { biases, weights: bytemuck::cast_slice(weights) })
    }

    pub(crate) fn outputs(self) -> usize {
        self.biases.len()
    }

    pub(crate) fn bias(self, output: usize) -> i32 {
        i32::from_le_bytes(self.biases[output])
    }

    pub(crate) fn row(&self, output: usize) -> &[i8] {
        let length = self.weights.len() / self.outputs();
        &self.weights[output * length..][..length]
    }
}

/// Narrows two registers of a layer's sums, and divides them by the 64 that stands for a weight of
/// one. Whatever saturates on the way is far outside the range of an activation.
#[inline(always)]
pub(super) fn rescale<S: Simd>(simd: S, a: S::Register, b: S::Register) -> S::Register {
    simd.shift_right_i16::<6>(simd.narrow(a, b))
}
