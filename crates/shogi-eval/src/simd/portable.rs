//! Plain Rust, in loops that the compiler turns into whatever vectors the baseline CPU has.

use std::array::from_fn;

use bytemuck::cast;
use shogi_core::cpu::Portable;

use super::Simd;
use crate::memory::Block;

#[inline(always)]
fn bytes(block: Block) -> [i8; 64] {
    cast(block)
}

#[inline(always)]
fn i16s(block: Block) -> [i16; 32] {
    cast(block)
}

#[inline(always)]
fn i32s(block: Block) -> [i32; 16] {
    cast(block)
}

/// Takes a quarter's worth of values from `a` and then from `b`, for each quarter.
#[inline(always)]
fn interleave<T: bytemuck::Pod>(a: T, b: T) -> Block {
    let (a, b): ([u64; 4], [u64; 4]) = (cast(a), cast(b));
    cast([a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3]])
}

impl Simd for Portable {
    type Register = Block;
    type Half = [i8; 32];

    #[inline(always)]
    fn widen(self, bytes: [i8; 32]) -> Block {
        cast(bytes.map(i16::from))
    }

    #[inline(always)]
    fn repeat_4(self, bytes: i32) -> Block {
        cast([bytes; 16])
    }

    #[inline(always)]
    fn repeat_16(self, bytes: [u8; 16]) -> Block {
        cast([bytes; 4])
    }

    #[inline(always)]
    fn add_i16(self, a: Block, b: Block) -> Block {
        let (a, b) = (i16s(a), i16s(b));
        cast::<[_; 32], _>(from_fn(|lane| a[lane].wrapping_add(b[lane])))
    }

    #[inline(always)]
    fn subtract_i16(self, a: Block, b: Block) -> Block {
        let (a, b) = (i16s(a), i16s(b));
        cast::<[_; 32], _>(from_fn(|lane| a[lane].wrapping_sub(b[lane])))
    }

    #[inline(always)]
    fn shift_right_i16<const BITS: i32>(self, a: Block) -> Block {
        cast(i16s(a).map(|value| value >> BITS))
    }

    #[inline(always)]
    fn square_high_i16(self, a: Block) -> Block {
        cast(i16s(a).map(|value| (i32::from(value).pow(2) >> 16) as i16))
    }

    #[inline(always)]
    fn add_i32(self, a: Block, b: Block) -> Block {
        let (a, b) = (i32s(a), i32s(b));
        cast::<[_; 16], _>(from_fn(|lane| a[lane].wrapping_add(b[lane])))
    }

    #[inline(always)]
    fn narrow(self, a: Block, b: Block) -> Block {
        let saturate = |value: i32| value.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        interleave(i32s(a).map(saturate), i32s(b).map(saturate))
    }

    #[inline(always)]
    fn activate(self, a: Block, b: Block) -> Block {
        let clamp = |value: i16| value.clamp(0, 127) as i8;
        interleave(i16s(a).map(clamp), i16s(b).map(clamp))
    }

    #[inline(always)]
    fn multiply_activations(self, a: Block, b: Block) -> Block {
        let (a, b) = (bytes(a), bytes(b));
        cast::<[_; 64], _>(from_fn(|lane| ((i16::from(a[lane]) * i16::from(b[lane])) >> 7) as i8))
    }

    #[inline(always)]
    fn dot(self, sums: Block, activations: Block, weights: Block) -> Block {
        // Splitting wider lanes by shifts, rather than indexing their halves, needs no shuffles.
        let (activations, weights) = (i16s(activations), i16s(weights));
        let pairs: [i16; 32] = from_fn(|lane| {
            let (activation, weight) = (activations[lane], weights[lane]);
            (activation & 0xff) * (weight << 8 >> 8) + (activation >> 8) * (weight >> 8)
        });
        let fours = i32s(cast(pairs)).map(|pair| (pair << 16 >> 16) + (pair >> 16));
        self.add_i32(sums, cast(fours))
    }

    #[inline(always)]
    fn total_quarters(self, registers: [Block; 4]) -> Block {
        let registers: [[[i32; 4]; 4]; 4] = cast(registers);
        cast::<[_; 16], _>(from_fn(|lane| {
            registers[lane % 4][lane / 4].into_iter().fold(0, i32::wrapping_add)
        }))
    }
}
