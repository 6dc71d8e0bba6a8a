//! The few vector operations that networks are made of, for each CPU level.
//!
//! No operation moves data between the 16-byte *quarters* of a [`Block`]. A CPU with narrow
//! registers can therefore take a block in [`Simd::PARTS`] independent parts, and one layout of the
//! weights serves every level.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use shogi_core::cpu::Cpu;

use crate::memory::Block;

/// Defines methods of [`Simd`] whose bodies may call the intrinsics that `$token` proves to exist.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! operations {
    ($token:ident; $(
        fn $name:ident $(<const $constant:ident: i32>)? ($($argument:ident: $type:ty),*)
        -> $output:ty { $($body:tt)* }
    )*) => {$(
        #[inline(always)]
        fn $name $(<const $constant: i32>)? (self, $($argument: $type),*) -> $output {
            fearless_simd::kernel!(
                #[inline(always)]
                fn operation $(<const $constant: i32>)? (_cpu: $token, $($argument: $type),*)
                -> $output { $($body)* }
            );
            operation $(::<$constant>)? (self, $($argument),*)
        }
    )*};
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "dotprod"))]
mod dotprod;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;

/// Vector operations that give the same bits on every level. Sums wrap.
///
/// An *activation* is a byte from 0 to 127. That it is never 128 or more is what makes the
/// multiplications exact: two products with any signed bytes fit in 16 bits together.
pub(crate) trait Simd: Cpu {
    /// A vector register.
    type Register: Pod;

    /// Half a register.
    type Half: Pod;

    /// The registers in a block.
    const PARTS: usize = size_of::<Block>() / size_of::<Self::Register>();

    /// Signed bytes as 16-bit values.
    fn widen(self, bytes: Self::Half) -> Self::Register;

    /// `bytes`, over and over.
    fn repeat_4(self, bytes: i32) -> Self::Register;

    /// `bytes` in every quarter.
    fn repeat_16(self, bytes: [u8; 16]) -> Self::Register;

    fn add_i16(self, a: Self::Register, b: Self::Register) -> Self::Register;

    fn subtract_i16(self, a: Self::Register, b: Self::Register) -> Self::Register;

    /// An arithmetic shift.
    fn shift_right_i16<const BITS: i32>(self, a: Self::Register) -> Self::Register;

    /// `a * a >> 16`.
    fn square_high_i16(self, a: Self::Register) -> Self::Register;

    /// Clamps 16-bit values to 0..=255, and sums `value * value * weight` over each pair of lanes.
    /// Weights are within 127 of zero, so `value * weight` can be taken first, in 16 bits.
    fn weigh_squares(self, values: Self::Register, weights: Self::Register) -> Self::Register;

    fn add_i32(self, a: Self::Register, b: Self::Register) -> Self::Register;

    /// 32-bit values saturated to 16 bits: in each quarter, `a`'s four and then `b`'s.
    fn narrow(self, a: Self::Register, b: Self::Register) -> Self::Register;

    /// 16-bit values clamped to activations: in each quarter, `a`'s eight and then `b`'s.
    fn activate(self, a: Self::Register, b: Self::Register) -> Self::Register;

    /// `a * b >> 7` for activations.
    fn multiply_activations(self, a: Self::Register, b: Self::Register) -> Self::Register;

    /// Adds to each 32-bit sum the products of four activations and four signed bytes.
    fn dot(
        self,
        sums: Self::Register,
        activations: Self::Register,
        weights: Self::Register,
    ) -> Self::Register;

    /// A quicker [`Self::dot`] for small weights. It may keep a 16-bit sum for each pair of bytes,
    /// none of which must overflow, and only [`Self::lengthen`] can read its result.
    #[inline(always)]
    fn short_dot(
        self,
        sums: Self::Register,
        activations: Self::Register,
        weights: Self::Register,
    ) -> Self::Register {
        self.dot(sums, activations, weights)
    }

    /// The sums of [`Self::short_dot`] as [`Self::dot`] would have given them.
    #[inline(always)]
    fn lengthen(self, sums: Self::Register) -> Self::Register {
        sums
    }

    /// In each quarter, the totals of that quarter's 32-bit values in each of the four registers.
    fn total_quarters(self, registers: [Self::Register; 4]) -> Self::Register;

    /// The total of the 32-bit values.
    #[inline(always)]
    fn total(self, a: Self::Register) -> i32 {
        cast_slice(&[a]).iter().fold(0, |total, &value| i32::wrapping_add(total, value))
    }

    #[inline(always)]
    fn zero(self) -> Self::Register {
        Zeroable::zeroed()
    }

    /// Register number `index` of `blocks`.
    #[inline(always)]
    fn load(self, blocks: &[Block], index: usize) -> Self::Register {
        cast_slice(blocks)[index]
    }

    /// Register number `part` of `block`.
    #[inline(always)]
    fn part(self, block: &Block, part: usize) -> Self::Register {
        self.load(std::slice::from_ref(block), part)
    }

    #[inline(always)]
    fn store(self, blocks: &mut [Block], index: usize, value: Self::Register) {
        cast_slice_mut(blocks)[index] = value;
    }
}

/// Where [`Simd::activate`], applied to each pair of blocks, puts the value of `lane`.
pub(crate) fn activated_position(lane: usize) -> usize {
    lane / 64 * 64 + lane % 32 / 8 * 16 + lane % 64 / 32 * 8 + lane % 8
}
