//! Plain Rust, in loops that the compiler turns into whatever vectors the baseline CPU has.

use bytemuck::cast;
use shogi_core::cpu::Portable;

use super::Simd;
use crate::memory::Block;

/// An array with `$value` for each `$lane`. Unlike `array::from_fn`, it is inlined in every build.
macro_rules! lanes {
    ($count:literal, |$lane:ident| $value:expr) => {{
        let mut values = [0; $count];
        let mut $lane = 0;
        while $lane < $count {
            values[$lane] = $value;
            $lane += 1;
        }
        values
    }};
}

#[inline(always)]
fn i16s(block: Block) -> [i16; 32] {
    cast(block)
}

#[inline(always)]
fn i32s(block: Block) -> [i32; 16] {
    cast(block)
}

/// Takes half a quarter from `a` and then from `b`, for each quarter.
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
        cast(lanes!(32, |lane| i16::from(bytes[lane])))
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
        cast(lanes!(32, |lane| a[lane].wrapping_add(b[lane])))
    }

    #[inline(always)]
    fn subtract_i16(self, a: Block, b: Block) -> Block {
        let (a, b) = (i16s(a), i16s(b));
        cast(lanes!(32, |lane| a[lane].wrapping_sub(b[lane])))
    }

    #[inline(always)]
    fn shift_right_i16<const BITS: i32>(self, a: Block) -> Block {
        let a = i16s(a);
        cast(lanes!(32, |lane| a[lane] >> BITS))
    }

    #[inline(always)]
    fn square_high_i16(self, a: Block) -> Block {
        let a = i16s(a);
        cast(lanes!(32, |lane| ((i32::from(a[lane]) * i32::from(a[lane])) >> 16) as i16))
    }

    #[inline(always)]
    fn weigh_squares(self, values: Block, weights: Block) -> Block {
        let (values, weights) = (i16s(values), i16s(weights));
        let clamped = lanes!(32, |lane| values[lane].clamp(0, 255));
        let terms =
            lanes!(32, |lane| i32::from(clamped[lane] * weights[lane]) * i32::from(clamped[lane]));
        cast(lanes!(16, |lane| terms[2 * lane] + terms[2 * lane + 1]))
    }

    #[inline(always)]
    fn add_i32(self, a: Block, b: Block) -> Block {
        let (a, b) = (i32s(a), i32s(b));
        cast(lanes!(16, |lane| a[lane].wrapping_add(b[lane])))
    }

    #[inline(always)]
    fn narrow(self, a: Block, b: Block) -> Block {
        let (a, b) = (i32s(a), i32s(b));
        let (least, most) = (i16::MIN.into(), i16::MAX.into());
        interleave(
            lanes!(16, |lane| a[lane].clamp(least, most) as i16),
            lanes!(16, |lane| b[lane].clamp(least, most) as i16),
        )
    }

    #[inline(always)]
    fn activate(self, a: Block, b: Block) -> Block {
        let (a, b) = (i16s(a), i16s(b));
        interleave(
            lanes!(32, |lane| a[lane].clamp(0, 127) as i8),
            lanes!(32, |lane| b[lane].clamp(0, 127) as i8),
        )
    }

    #[inline(always)]
    fn multiply_activations(self, a: Block, b: Block) -> Block {
        let (a, b): ([u8; 64], [u8; 64]) = (cast(a), cast(b));
        cast(lanes!(64, |lane| ((u16::from(a[lane]) * u16::from(b[lane])) >> 7) as u8))
    }

    #[inline(always)]
    fn dot(self, sums: Block, activations: Block, weights: Block) -> Block {
        // Splitting wider lanes by shifts, rather than indexing their halves, needs no shuffles.
        let (activations, weights) = (i16s(activations), i16s(weights));
        let pairs: [i32; 16] = cast(lanes!(32, |lane| {
            let (activation, weight) = (activations[lane], weights[lane]);
            (activation & 0xff) * (weight << 8 >> 8) + (activation >> 8) * (weight >> 8)
        }));
        self.add_i32(sums, cast(lanes!(16, |lane| (pairs[lane] << 16 >> 16) + (pairs[lane] >> 16))))
    }

    #[inline(always)]
    fn total_quarters(self, registers: [Block; 4]) -> Block {
        let registers: [[[i32; 4]; 4]; 4] = cast(registers);
        cast(lanes!(16, |lane| {
            let [a, b, c, d] = registers[lane % 4][lane / 4];
            a.wrapping_add(b).wrapping_add(c).wrapping_add(d)
        }))
    }
}
