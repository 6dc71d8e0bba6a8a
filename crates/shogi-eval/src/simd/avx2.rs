//! AVX2: a block is two registers.

use std::arch::x86_64::{__m256i as Register, *};

use fearless_simd::Avx2;

use super::Simd;

impl Simd for Avx2 {
    type Register = Register;
    type Half = __m128i;

    operations! {
        Avx2;

        fn widen(bytes: __m128i) -> Register {
            _mm256_cvtepi8_epi16(bytes)
        }

        fn repeat_4(bytes: i32) -> Register {
            _mm256_set1_epi32(bytes)
        }

        fn repeat_16(bytes: [u8; 16]) -> Register {
            _mm256_broadcastsi128_si256(bytemuck::cast(bytes))
        }

        fn add_i16(a: Register, b: Register) -> Register {
            _mm256_add_epi16(a, b)
        }

        fn subtract_i16(a: Register, b: Register) -> Register {
            _mm256_sub_epi16(a, b)
        }

        fn shift_right_i16<const BITS: i32>(a: Register) -> Register {
            _mm256_sra_epi16(a, _mm_cvtsi32_si128(BITS))
        }

        fn square_high_i16(a: Register) -> Register {
            _mm256_mulhi_epi16(a, a)
        }

        fn weigh_squares(values: Register, weights: Register) -> Register {
            let positive = _mm256_max_epi16(values, _mm256_setzero_si256());
            let clamped = _mm256_min_epi16(positive, _mm256_set1_epi16(255));
            _mm256_madd_epi16(_mm256_mullo_epi16(clamped, weights), clamped)
        }

        fn add_i32(a: Register, b: Register) -> Register {
            _mm256_add_epi32(a, b)
        }

        fn narrow(a: Register, b: Register) -> Register {
            _mm256_packs_epi32(a, b)
        }

        fn activate(a: Register, b: Register) -> Register {
            _mm256_max_epi8(_mm256_packs_epi16(a, b), _mm256_setzero_si256())
        }

        fn multiply_activations(a: Register, b: Register) -> Register {
            let low_bytes = _mm256_set1_epi16(0xff);
            let even = _mm256_maddubs_epi16(_mm256_and_si256(low_bytes, a), b);
            let odd = _mm256_maddubs_epi16(_mm256_andnot_si256(low_bytes, a), b);
            let odd = _mm256_andnot_si256(low_bytes, _mm256_add_epi16(odd, odd));
            _mm256_or_si256(_mm256_srli_epi16::<7>(even), odd)
        }

        fn dot(sums: Register, activations: Register, weights: Register) -> Register {
            // This instruction saturates, but two products are at most 2 * 127 * 128.
            let pairs = _mm256_maddubs_epi16(activations, weights);
            _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
        }

        fn short_dot(sums: Register, activations: Register, weights: Register) -> Register {
            _mm256_add_epi16(sums, _mm256_maddubs_epi16(activations, weights))
        }

        fn lengthen(sums: Register) -> Register {
            _mm256_madd_epi16(sums, _mm256_set1_epi16(1))
        }

        fn total_quarters(registers: [Register; 4]) -> Register {
            let [a, b, c, d] = registers;
            _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d))
        }
    }
}
