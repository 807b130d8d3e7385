//! The AVX2 backend.
//!
//! [`Avx2`] is private and is put to use only by [`try_run`], after the processor has been asked. That
//! is what makes each intrinsic below sound.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::avx512::Avx512;
use super::{Kernel, Simd, TexelColumn, Vector};

/// With AVX-512, the same eight lanes are compiled for twice as many registers, and spill less.
#[derive(Clone, Copy)]
struct Avx2<W>(W);

/// How wide the processor's registers are.
trait Width: Copy + 'static {
    type Native: Vector;
}

impl Width for () {
    type Native = Avx2<()>;
}

impl Width for Avx512 {
    type Native = Self;
}

/// Gives the kernel back if the processor lacks AVX2.
pub(super) fn try_run<K: Kernel>(kernel: K, may_use_avx512: bool) -> Result<(), K> {
    let has_avx2 = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("lzcnt");
    if !has_avx2 {
        return Err(kernel);
    }
    // VBMI2 is not used, but the cores that lack it lower their clock for AVX-512.
    let has_avx512 = is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq");
    match has_avx512 && may_use_avx512 {
        true => kernel.run::<Avx2<Avx512>>(),
        false => kernel.run::<Avx2<()>>(),
    }
    Ok(())
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,lzcnt")]
#[inline(never)]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,lzcnt,avx512vl,avx512bw,avx512dq")]
#[inline(never)]
fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Hides a value from the optimiser. It would otherwise turn a blend and a store into a masked
/// store, which takes AMD's cores ten times as long, and one shuffle into two.
#[target_feature(enable = "avx2")]
#[inline]
fn pinned(mut value: __m256i) -> __m256i {
    // SAFETY: there are no instructions.
    unsafe {
        std::arch::asm!("/* {0} */", inout(ymm_reg) value, options(pure, nomem, nostack, preserves_flags))
    };
    value
}

/// Eight indices that are all below a length.
struct Indices([u32; 8]);

impl Indices {
    #[target_feature(enable = "avx2")]
    #[inline]
    fn new(index: __m256i, length: usize) -> Self {
        assert!(length > 0);
        let last = (length - 1).min(i32::MAX as usize) as i32;
        Self(cast(_mm256_min_epu32(index, _mm256_set1_epi32(last))))
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> usize {
        // SAFETY: it is a reference. Reloading is cheaper than extracting lanes from a register.
        unsafe { std::ptr::read_volatile(&self.0[lane]) as usize }
    }
}

macro_rules! operations {
    ($($name:ident($($argument:ident $(: $kind:ty)?),*) => $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($($argument: operations!(@kind $($kind)?)),*) -> __m256i {
            // SAFETY: the processor has AVX2, as the module's comment explains.
            cast(unsafe { $body })
        }
    )*};
    (@kind) => { __m256i };
    (@kind $kind:ty) => { $kind };
}

impl<W: Width> Vector for Avx2<W> {
    type Bits = __m256i;

    operations! {
        f_add(a, b) => _mm256_add_ps(cast(a), cast(b));
        f_sub(a, b) => _mm256_sub_ps(cast(a), cast(b));
        f_mul(a, b) => _mm256_mul_ps(cast(a), cast(b));
        f_div(a, b) => _mm256_div_ps(cast(a), cast(b));
        f_min(a, b) => _mm256_min_ps(cast(a), cast(b));
        f_max(a, b) => _mm256_max_ps(cast(a), cast(b));
        f_less(a, b) => _mm256_cmp_ps::<_CMP_LT_OQ>(cast(a), cast(b));
        f_less_equal(a, b) => _mm256_cmp_ps::<_CMP_LE_OQ>(cast(a), cast(b));
        i_add(a, b) => _mm256_add_epi32(a, b);
        i_sub(a, b) => _mm256_sub_epi32(a, b);
        i_mul(a, b) => _mm256_mullo_epi32(a, b);
        i_min(a, b) => _mm256_min_epi32(a, b);
        i_max(a, b) => _mm256_max_epi32(a, b);
        i_less(a, b) => _mm256_cmpgt_epi32(b, a);
        i_equal(a, b) => _mm256_cmpeq_epi32(a, b);
        i_shift_left(a, count: i32) => _mm256_sllv_epi32(a, _mm256_set1_epi32(count));
        i_shift_right(a, count: i32) => _mm256_srav_epi32(a, _mm256_set1_epi32(count));
        and(a, b) => _mm256_and_si256(a, b);
        or(a, b) => _mm256_or_si256(a, b);
        xor(a, b) => _mm256_xor_si256(a, b);
        and_not(a, b) => _mm256_andnot_si256(b, a);
        h_add(a, b) => _mm256_add_epi16(a, b);
        h_sub(a, b) => _mm256_sub_epi16(a, b);
        h_mul_low(a, b) => _mm256_mullo_epi16(a, b);
        h_mul_round(a, b) => _mm256_mulhrs_epi16(a, b);
        h_to_bytes(a, b) => _mm256_shuffle_epi8(_mm256_packus_epi16(a, b), cast([[0x0901_0800, 0x0b03_0a02, 0x0d05_0c04, 0x0f07_0e06_i32]; 2]));
        h_dot(a, b) => _mm256_madd_epi16(a, b);
        pin(a) => pinned(a);
        h_max(a, b) => _mm256_max_epi16(a, b);
        h_shift_right(a, count: i32) => _mm256_sra_epi16(a, _mm_cvtsi32_si128(count));
        h_spread(a) => _mm256_shuffle_epi8(a, pinned(cast([[0x0100_0100, 0x0504_0504, 0x0908_0908, 0x0d0c_0d0c_i32]; 2])));
        splat(value: i32) => _mm256_set1_epi32(value);
        blend(mask, yes, no) => pinned(cast(_mm256_blendv_ps(cast(no), cast(yes), cast(mask))));
    }

    #[inline(always)]
    fn sign_bits(a: __m256i) -> u32 {
        // SAFETY: the processor has AVX2, and the assembly has no instructions. It keeps the
        // optimiser from joining several masks with slow shuffles. There are only eight signs.
        unsafe {
            let mut bits = _mm256_movemask_ps(cast(a)) as u32;
            std::arch::asm!("/* {0:e} */", inout(reg) bits, options(pure, nomem, nostack, preserves_flags));
            std::hint::assert_unchecked(bits <= 0xff);
            bits
        }
    }

    #[inline(always)]
    fn row_signs([a, _, b, _, c, _, d, _]: [__m256i; 8]) -> u32 {
        // SAFETY: the processor has AVX2.
        unsafe {
            let bytes = _mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
            let order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
            _mm256_movemask_epi8(_mm256_permutevar8x32_epi32(pinned(bytes), order)) as u32
        }
    }

    #[inline(always)]
    fn f_lowest(a: __m256i) -> f32 {
        // SAFETY: the processor has AVX2.
        unsafe {
            let four =
                _mm_min_ps(_mm256_castps256_ps128(cast(a)), _mm256_extractf128_ps::<1>(cast(a)));
            let two = _mm_min_ps(four, _mm_movehl_ps(four, four));
            _mm_cvtss_f32(_mm_min_ss(two, _mm_movehdup_ps(two)))
        }
    }

    /// One load fetches a pixel's four texels, which is far quicker than gathers on older cores.
    #[inline(always)]
    fn blend_columns(texels: &[TexelColumn], index: &[i32], lower: __m256i) -> [__m256i; 4] {
        assert!(texels.len() >= 2);
        let last = Self::splat((texels.len() - 2).min(i32::MAX as usize) as i32);
        // SAFETY: the processor has AVX2. Each load reads two columns from an index up to `len - 2`.
        unsafe {
            // A branch that is never taken keeps the check out of the way of the loads.
            let mut index = &index[..8];
            let given = _mm256_loadu_si256(index.as_ptr().cast());
            let spare: [i32; 8];
            let held = _mm256_min_epu32(given, last);
            if Self::sign_bits(_mm256_cmpeq_epi32(held, given)) != 0xff {
                std::hint::cold_path();
                spare = cast(held);
                index = &spare;
            }
            let at = |lane: usize| std::ptr::read_volatile(&index[lane]) as u32 as usize;
            let mut rows = [_mm256_setzero_ps(); 4];
            for (lane, row) in rows.iter_mut().enumerate() {
                let (low, high) = (at(lane), at(lane + 4));
                let start = texels.as_ptr();
                *row = cast(_mm256_loadu2_m128i(start.add(high).cast(), start.add(low).cast()));
            }
            let first =
                [_mm256_unpacklo_ps(rows[0], rows[1]), _mm256_unpacklo_ps(rows[2], rows[3])];
            let next = [_mm256_unpackhi_ps(rows[0], rows[1]), _mm256_unpackhi_ps(rows[2], rows[3])];
            // Bytes (64 - lower, lower) in each half.
            let third_bytes = cast([[0x0202_0202, 0x0606_0606, 0x0a0a_0a0a, 0x0e0e_0e0e_i32]; 2]);
            let lower = _mm256_shuffle_epi8(lower, third_bytes);
            let weights = _mm256_add_epi16(
                _mm256_xor_si256(lower, _mm256_set1_epi16(63)),
                _mm256_set1_epi16(1),
            );
            [
                _mm256_maddubs_epi16(cast(_mm256_shuffle_ps::<0x44>(first[0], first[1])), weights),
                _mm256_maddubs_epi16(cast(_mm256_shuffle_ps::<0xee>(first[0], first[1])), weights),
                _mm256_maddubs_epi16(cast(_mm256_shuffle_ps::<0x44>(next[0], next[1])), weights),
                _mm256_maddubs_epi16(cast(_mm256_shuffle_ps::<0xee>(next[0], next[1])), weights),
            ]
        }
    }
}

impl<W: Width> Simd for Avx2<W> {
    type Native = W::Native;

    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: `try_run` found these features.
        unsafe { if W::Native::LANES == 16 { with_avx512(work) } else { with_avx2(work) } }
    }

    operations! {
        f_sqrt(a) => _mm256_sqrt_ps(cast(a));
        f_round(a) => _mm256_cvtps_epi32(cast(a));
        i_to_float(a) => _mm256_cvtepi32_ps(a);
        i_shift_lanes(a, counts) => _mm256_sllv_epi32(a, counts);
        b_min(a, b) => _mm256_min_epu8(a, b);
        b_max(a, b) => _mm256_max_epu8(a, b);
        b_mean(a, b) => _mm256_avg_epu8(a, b);
        b_sub(a, b) => _mm256_subs_epu8(a, b);
        permute(a, from) => _mm256_permutevar8x32_epi32(a, from);
    }

    #[inline(always)]
    fn prefetch<T: Copy>(value: &T) {
        // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
    }

    #[inline(always)]
    fn prefetch_at<T: Copy>(values: &[T], index: usize) {
        // SAFETY: as for `prefetch`, which takes any address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(values.as_ptr().wrapping_add(index).cast()) }
    }

    #[inline(always)]
    unsafe fn stream<'a, const WIDTH: usize>(
        rows: impl Iterator<Item = &'a mut [u32; WIDTH]>,
        source: impl Fn(usize, usize) -> [u32; 4],
    ) {
        const { assert!(WIDTH.is_multiple_of(16)) };
        for (y, row) in rows.enumerate() {
            let is_aligned = row.as_ptr().addr() % 64 == 0;
            for (x, line) in row.as_chunks_mut::<16>().0.iter_mut().enumerate() {
                let x = 4 * x;
                let pixels = [source(y, x), source(y, x + 1), source(y, x + 2), source(y, x + 3)];
                let ([low, high], to): ([__m256i; 2], *mut __m256i) =
                    (cast(pixels), line.as_mut_ptr().cast());
                // SAFETY: the processor has the instructions. The address is aligned, and the caller
                // keeps away from it until the fence.
                unsafe {
                    match (is_aligned, W::Native::LANES) {
                        (false, _) => *line = cast(pixels),
                        (true, 16) => _mm512_stream_si512(to.cast(), cast(pixels)),
                        (true, _) => {
                            _mm256_stream_si256(to, low);
                            _mm256_stream_si256(to.add(1), high);
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn end_streams() {
        // SAFETY: every x86-64 processor has SSE.
        unsafe { _mm_sfence() }
    }

    #[inline(always)]
    fn transpose([a, b, c, d]: [__m256i; 4]) -> [__m256i; 4] {
        // SAFETY: the processor has AVX2.
        unsafe {
            let low = [_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d)];
            let high = [_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d)];
            [
                _mm256_unpacklo_epi64(low[0], low[1]),
                _mm256_unpackhi_epi64(low[0], low[1]),
                _mm256_unpacklo_epi64(high[0], high[1]),
                _mm256_unpackhi_epi64(high[0], high[1]),
            ]
        }
    }

    #[inline(always)]
    fn gather(values: &[u32], index: __m256i) -> __m256i {
        // SAFETY: the processor has AVX2, and `Indices` holds each index within the slice.
        unsafe {
            let index = Indices::new(index, values.len());
            let mut lanes = [0; 8];
            for (lane, value) in lanes.iter_mut().enumerate() {
                *value = *values.get_unchecked(index.get(lane));
            }
            pinned(cast(lanes))
        }
    }

    #[inline(always)]
    fn gather_fours(values: &[u32], index: __m256i) -> [__m256i; 4] {
        // SAFETY: as for `gather`, with room for three more values.
        unsafe {
            let (index, start) =
                (Indices::new(index, values.len().saturating_sub(3)), values.as_ptr());
            let mut pairs = [_mm256_setzero_si256(); 4];
            for (lane, pair) in pairs.iter_mut().enumerate() {
                let (low, high) = (start.add(index.get(lane)), start.add(index.get(lane + 4)));
                *pair = _mm256_loadu2_m128i(high.cast(), low.cast());
            }
            Self::transpose(pairs)
        }
    }

    #[inline(always)]
    fn b_lowest(a: __m256i) -> [u8; 4] {
        // SAFETY: the processor has AVX2.
        unsafe {
            let four = _mm_min_epu8(_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a));
            let two = _mm_min_epu8(four, _mm_shuffle_epi32::<0b1110>(four));
            _mm_cvtsi128_si32(_mm_min_epu8(two, _mm_shuffle_epi32::<1>(two))).to_le_bytes()
        }
    }
}
