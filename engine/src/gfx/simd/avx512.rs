//! Sixteen lanes, for the AVX2 backend's widest loops.
//!
//! [`Avx512`] is put to use only by [`try_run`](super::avx2::try_run), after the processor has been
//! asked. That is what makes each intrinsic below sound.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Lanes, TexelColumn, Vector};

#[derive(Clone, Copy)]
pub(super) struct Avx512;

/// Hides a value from the optimiser, which would turn a blend and a store into a masked store.
#[target_feature(enable = "avx512f")]
#[inline]
fn pinned(mut value: __m512i) -> __m512i {
    // SAFETY: there are no instructions.
    unsafe {
        std::arch::asm!("/* {0} */", inout(zmm_reg) value, options(pure, nomem, nostack, preserves_flags))
    };
    value
}

macro_rules! operations {
    ($($name:ident($($argument:ident),* $(; $number:ident)?) => $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($($argument: __m512i,)* $($number: i32)?) -> __m512i {
            // SAFETY: the processor has AVX-512, as the module's comment explains.
            cast(unsafe { $body })
        }
    )*};
}

impl Vector for Avx512 {
    type Bits = __m512i;

    operations! {
        f_add(a, b) => _mm512_add_ps(cast(a), cast(b));
        f_sub(a, b) => _mm512_sub_ps(cast(a), cast(b));
        f_mul(a, b) => _mm512_mul_ps(cast(a), cast(b));
        f_div(a, b) => _mm512_div_ps(cast(a), cast(b));
        f_min(a, b) => _mm512_min_ps(cast(a), cast(b));
        f_max(a, b) => _mm512_max_ps(cast(a), cast(b));
        f_less(a, b) => _mm512_movm_epi32(_mm512_cmp_ps_mask::<_CMP_LT_OQ>(cast(a), cast(b)));
        f_less_equal(a, b) => _mm512_movm_epi32(_mm512_cmp_ps_mask::<_CMP_LE_OQ>(cast(a), cast(b)));
        i_add(a, b) => _mm512_add_epi32(a, b);
        i_sub(a, b) => _mm512_sub_epi32(a, b);
        i_mul(a, b) => _mm512_mullo_epi32(a, b);
        i_min(a, b) => _mm512_min_epi32(a, b);
        i_max(a, b) => _mm512_max_epi32(a, b);
        i_less(a, b) => _mm512_movm_epi32(_mm512_cmplt_epi32_mask(a, b));
        i_equal(a, b) => _mm512_movm_epi32(_mm512_cmpeq_epi32_mask(a, b));
        i_shift_left(a; count) => _mm512_sllv_epi32(a, _mm512_set1_epi32(count));
        i_shift_right(a; count) => _mm512_srav_epi32(a, _mm512_set1_epi32(count));
        and(a, b) => _mm512_and_si512(a, b);
        or(a, b) => _mm512_or_si512(a, b);
        xor(a, b) => _mm512_xor_si512(a, b);
        and_not(a, b) => _mm512_andnot_si512(b, a);
        h_add(a, b) => _mm512_add_epi16(a, b);
        h_sub(a, b) => _mm512_sub_epi16(a, b);
        h_mul_low(a, b) => _mm512_mullo_epi16(a, b);
        h_mul_round(a, b) => _mm512_mulhrs_epi16(a, b);
        h_dot(a, b) => _mm512_madd_epi16(a, b);
        h_to_bytes(a, b) => _mm512_shuffle_epi8(_mm512_packus_epi16(a, b), cast([[0x0901_0800, 0x0b03_0a02, 0x0d05_0c04, 0x0f07_0e06_i32]; 4]));
        h_max(a, b) => _mm512_max_epi16(a, b);
        h_shift_right(a; count) => _mm512_sra_epi16(a, _mm_cvtsi32_si128(count));
        h_spread(a) => _mm512_shuffle_epi8(a, pinned(cast([[0x0100_0100, 0x0504_0504, 0x0908_0908, 0x0d0c_0d0c_i32]; 4])));
        splat(; value) => _mm512_set1_epi32(value);
        blend(mask, yes, no) => pinned(_mm512_mask_blend_epi32(_mm512_movepi32_mask(mask), no, yes));
    }

    /// Masks have registers of their own here, which pinning would take them out of.
    #[inline(always)]
    fn pin(a: __m512i) -> __m512i {
        a
    }

    #[inline(always)]
    fn sign_bits(a: __m512i) -> u32 {
        // SAFETY: the processor has AVX-512.
        unsafe { _mm512_movepi32_mask(a) }.into()
    }

    #[inline(always)]
    fn mask(bits: u32) -> __m512i {
        // SAFETY: the processor has AVX-512.
        unsafe { _mm512_movm_epi32(bits as u16) }
    }

    #[inline(always)]
    fn each_eight(values: &Lanes<i32>, first: usize) -> __m512i {
        let from = Self::i_add(cast([[0; 8], [1; 8]]), Self::splat(first as i32));
        // SAFETY: the processor has AVX-512.
        unsafe { _mm512_permutexvar_epi32(from, _mm512_zextsi256_si512(cast(values.0))) }
    }

    #[inline(always)]
    fn f_lowest(a: __m512i) -> f32 {
        // SAFETY: the processor has AVX-512.
        unsafe { _mm512_reduce_min_ps(cast(a)) }
    }

    #[inline(always)]
    fn blend_columns(texels: &[TexelColumn], index: &[i32], lower: __m512i) -> [__m512i; 4] {
        assert!(texels.len() >= 2);
        let last = Self::splat((texels.len() - 2).min(i32::MAX as usize) as i32);
        let mut index = &index[..16];
        let spare: [i32; 16];
        // SAFETY: the processor has AVX-512. Each load reads two columns from an index up to `len - 2`.
        unsafe {
            let given = _mm512_loadu_si512(index.as_ptr().cast());
            if _mm512_cmpgt_epu32_mask(given, last) != 0 {
                std::hint::cold_path();
                spare = cast(_mm512_min_epu32(given, last));
                index = &spare;
            }
            let columns = |lane: usize| {
                let at = std::ptr::read_volatile(&index[lane]) as u32 as usize;
                texels.as_ptr().add(at).cast::<__m128i>().read_unaligned()
            };
            let mut rows = [last; 4];
            for (lane, row) in rows.iter_mut().enumerate() {
                *row = _mm512_castsi128_si512(columns(lane));
                *row = pinned(_mm512_inserti32x4::<1>(*row, columns(lane + 4)));
                *row = pinned(_mm512_inserti32x4::<2>(*row, columns(lane + 8)));
                *row = pinned(_mm512_inserti32x4::<3>(*row, columns(lane + 12)));
            }
            let [a, b, c, d] = rows;
            let first = [_mm512_unpacklo_epi32(a, b), _mm512_unpacklo_epi32(c, d)];
            let next = [_mm512_unpackhi_epi32(a, b), _mm512_unpackhi_epi32(c, d)];
            // Bytes (64 - lower, lower) in each half.
            let third_bytes = cast([[0x0202_0202, 0x0606_0606, 0x0a0a_0a0a, 0x0e0e_0e0e_i32]; 4]);
            let lower = _mm512_shuffle_epi8(lower, third_bytes);
            let weights =
                Self::h_add(Self::xor(lower, _mm512_set1_epi16(63)), _mm512_set1_epi16(1));
            [
                _mm512_maddubs_epi16(_mm512_unpacklo_epi64(first[0], first[1]), weights),
                _mm512_maddubs_epi16(_mm512_unpackhi_epi64(first[0], first[1]), weights),
                _mm512_maddubs_epi16(_mm512_unpacklo_epi64(next[0], next[1]), weights),
                _mm512_maddubs_epi16(_mm512_unpackhi_epi64(next[0], next[1]), weights),
            ]
        }
    }
}
