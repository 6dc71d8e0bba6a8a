//! ARM's dot-product instruction, for targets that promise it, such as every Mac.

#![allow(unsafe_code)]

use std::arch::{
    aarch64::{int8x16_t, int32x4_t},
    asm,
};

/// Adds to each sum the products of four bytes of `a` and of `b`.
#[inline(always)]
pub(super) fn dot(mut sums: int32x4_t, a: int8x16_t, b: int8x16_t) -> int32x4_t {
    // SAFETY: this module is compiled only if the target has the instruction, which touches nothing
    // but these registers. Its intrinsic is not stable yet.
    unsafe {
        asm!(
            "sdot {sums:v}.4s, {a:v}.16b, {b:v}.16b",
            sums = inout(vreg) sums,
            a = in(vreg) a,
            b = in(vreg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}
