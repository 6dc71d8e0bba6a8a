//! NEON: a block is four registers.

use std::arch::aarch64::{int8x16_t as Register, *};

use bytemuck::cast;
use fearless_simd::Neon;

use super::Simd;

impl Simd for Neon {
    type Register = Register;
    type Half = int8x8_t;

    operations! {
        Neon;

        fn widen(bytes: int8x8_t) -> Register {
            cast(vmovl_s8(bytes))
        }

        fn repeat_4(bytes: i32) -> Register {
            cast(vdupq_n_s32(bytes))
        }

        fn repeat_16(bytes: [u8; 16]) -> Register {
            cast(bytes)
        }

        fn add_i16(a: Register, b: Register) -> Register {
            cast(vaddq_s16(cast(a), cast(b)))
        }

        fn subtract_i16(a: Register, b: Register) -> Register {
            cast(vsubq_s16(cast(a), cast(b)))
        }

        fn shift_right_i16<const BITS: i32>(a: Register) -> Register {
            cast(vshrq_n_s16::<BITS>(cast(a)))
        }

        fn square_high_i16(a: Register) -> Register {
            let a = cast(a);
            let low = vmull_s16(vget_low_s16(a), vget_low_s16(a));
            cast(vuzp2q_s16(cast(low), cast(vmull_high_s16(a, a))))
        }

        fn weigh_squares(values: Register, weights: Register) -> Register {
            let clamped = vminq_s16(vmaxq_s16(cast(values), vdupq_n_s16(0)), vdupq_n_s16(255));
            let weighed = vmulq_s16(clamped, cast(weights));
            let low = vmull_s16(vget_low_s16(weighed), vget_low_s16(clamped));
            cast(vpaddq_s32(low, vmull_high_s16(weighed, clamped)))
        }

        fn add_i32(a: Register, b: Register) -> Register {
            cast(vaddq_s32(cast(a), cast(b)))
        }

        fn narrow(a: Register, b: Register) -> Register {
            cast(vqmovn_high_s32(vqmovn_s32(cast(a)), cast(b)))
        }

        fn activate(a: Register, b: Register) -> Register {
            vmaxq_s8(vqmovn_high_s16(vqmovn_s16(cast(a)), cast(b)), vdupq_n_s8(0))
        }

        fn multiply_activations(a: Register, b: Register) -> Register {
            let low = vmull_s8(vget_low_s8(a), vget_low_s8(b));
            vshrn_high_n_s16::<7>(vshrn_n_s16::<7>(low), vmull_high_s8(a, b))
        }

        fn dot(sums: Register, activations: Register, weights: Register) -> Register {
            #[cfg(target_feature = "dotprod")]
            let sums = super::dotprod::dot(cast(sums), activations, weights);
            #[cfg(not(target_feature = "dotprod"))]
            let sums = {
                let low = vmull_s8(vget_low_s8(activations), vget_low_s8(weights));
                vpadalq_s16(cast(sums), vpaddq_s16(low, vmull_high_s8(activations, weights)))
            };
            cast(sums)
        }

        fn total_quarters(registers: [Register; 4]) -> Register {
            let [a, b, c, d] = registers;
            cast(vpaddq_s32(vpaddq_s32(cast(a), cast(b)), vpaddq_s32(cast(c), cast(d))))
        }
    }
}
