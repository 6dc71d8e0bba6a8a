//! AVX-512 with VNNI: a block is one register.

use std::arch::x86_64::{__m512i as Register, *};

use fearless_simd::Avx512;

use super::Simd;

impl Simd for Avx512 {
    type Register = Register;
    type Half = __m256i;

    operations! {
        Avx512;

        fn widen(bytes: __m256i) -> Register {
            _mm512_cvtepi8_epi16(bytes)
        }

        fn repeat_4(bytes: i32) -> Register {
            _mm512_set1_epi32(bytes)
        }

        fn repeat_16(bytes: [u8; 16]) -> Register {
            _mm512_broadcast_i32x4(bytemuck::cast(bytes))
        }

        fn add_i16(a: Register, b: Register) -> Register {
            _mm512_add_epi16(a, b)
        }

        fn subtract_i16(a: Register, b: Register) -> Register {
            _mm512_sub_epi16(a, b)
        }

        fn shift_right_i16<const BITS: i32>(a: Register) -> Register {
            _mm512_sra_epi16(a, _mm_cvtsi32_si128(BITS))
        }

        fn square_high_i16(a: Register) -> Register {
            _mm512_mulhi_epi16(a, a)
        }

        fn weigh_squares(values: Register, weights: Register) -> Register {
            let positive = _mm512_max_epi16(values, _mm512_setzero_si512());
            let clamped = _mm512_min_epi16(positive, _mm512_set1_epi16(255));
            _mm512_madd_epi16(_mm512_mullo_epi16(clamped, weights), clamped)
        }

        fn add_i32(a: Register, b: Register) -> Register {
            _mm512_add_epi32(a, b)
        }

        fn narrow(a: Register, b: Register) -> Register {
            _mm512_packs_epi32(a, b)
        }

        fn activate(a: Register, b: Register) -> Register {
            _mm512_max_epi8(_mm512_packs_epi16(a, b), _mm512_setzero_si512())
        }

        fn multiply_activations(a: Register, b: Register) -> Register {
            let low_bytes = _mm512_set1_epi16(0xff);
            let even = _mm512_maddubs_epi16(_mm512_and_si512(low_bytes, a), b);
            let odd = _mm512_maddubs_epi16(_mm512_andnot_si512(low_bytes, a), b);
            let odd = _mm512_andnot_si512(low_bytes, _mm512_add_epi16(odd, odd));
            _mm512_or_si512(_mm512_srli_epi16::<7>(even), odd)
        }

        fn dot(sums: Register, activations: Register, weights: Register) -> Register {
            _mm512_dpbusd_epi32(sums, activations, weights)
        }

        fn total_quarters(registers: [Register; 4]) -> Register {
            let [a, b, c, d] = registers;
            let ab = _mm512_add_epi32(_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b));
            let cd = _mm512_add_epi32(_mm512_unpacklo_epi32(c, d), _mm512_unpackhi_epi32(c, d));
            _mm512_add_epi32(_mm512_unpacklo_epi64(ab, cd), _mm512_unpackhi_epi64(ab, cd))
        }
    }
}
