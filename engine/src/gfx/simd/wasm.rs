//! The backend for the browser.
#![allow(unsafe_code)]

use std::arch::wasm32::*;

use bytemuck::cast;

use super::placeholders::*;
use super::{Simd, TexelColumn, Vector};

/// Four lanes.
#[derive(Clone, Copy)]
pub(super) struct Four;

/// Eight, as two of those.
#[derive(Clone, Copy)]
pub(super) struct Wasm;

type Bits = [v128; 2];

macro_rules! on_four {
    ($($name:ident($($argument:ident),* $(; $number:ident)?) => $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($($argument: v128,)* $($number: i32)?) -> v128 {
            $body
        }
    )*};
}

macro_rules! on_eight {
    ($($name:ident($($argument:ident),* $(; $number:ident)?) => $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($($argument: Bits,)* $($number: i32)?) -> Bits {
            [{ $(let $argument = $argument[0];)* $body }, { $(let $argument = $argument[1];)* $body }]
        }
    )*};
}

/// Those of [`Vector`] that keep to their lanes.
macro_rules! operations {
    ($width:ident) => {
        $width! {
            f_add(a, b) => f32x4_add(a, b);
            f_sub(a, b) => f32x4_sub(a, b);
            f_mul(a, b) => f32x4_mul(a, b);
            f_div(a, b) => f32x4_div(a, b);
            f_min(a, b) => f32x4_pmin(b, a);
            f_max(a, b) => f32x4_pmax(b, a);
            f_less(a, b) => f32x4_lt(a, b);
            f_less_equal(a, b) => f32x4_le(a, b);
            i_add(a, b) => i32x4_add(a, b);
            i_sub(a, b) => i32x4_sub(a, b);
            i_mul(a, b) => i32x4_mul(a, b);
            i_min(a, b) => i32x4_min(a, b);
            i_max(a, b) => i32x4_max(a, b);
            i_less(a, b) => i32x4_lt(a, b);
            i_equal(a, b) => i32x4_eq(a, b);
            i_shift_left(a; count) => i32x4_shl(a, count as u32);
            i_shift_right(a; count) => i32x4_shr(a, count as u32);
            and(a, b) => v128_and(a, b);
            or(a, b) => v128_or(a, b);
            xor(a, b) => v128_xor(a, b);
            and_not(a, b) => v128_andnot(a, b);
            h_add(a, b) => i16x8_add(a, b);
            h_sub(a, b) => i16x8_sub(a, b);
            h_mul_low(a, b) => i16x8_mul(a, b);
            h_mul_round(a, b) => multiply(a, b);
            h_dot(a, b) => i32x4_dot_i16x8(a, b);
            h_max(a, b) => i16x8_max(a, b);
            h_shift_right(a; count) => i16x8_shr(a, count as u32);
            h_spread(a) => i16x8_shuffle::<0, 0, 2, 2, 4, 4, 6, 6>(a, a);
            pin(a) => a;
            splat(; value) => i32x4_splat(value);
            blend(mask, yes, no) => select(yes, no, mask);
        }
    };
}

#[inline(always)]
fn interleave_low(a: v128, b: v128) -> v128 {
    i8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b)
}

#[inline(always)]
fn signs_of_four(a: v128, b: v128, c: v128, d: v128) -> u32 {
    i8x16_bitmask(narrow_to_bytes(narrow_to_halves(a, b), narrow_to_halves(c, d))).into()
}

#[inline(always)]
fn transpose([a, b, c, d]: [v128; 4]) -> [v128; 4] {
    let low = [i32x4_shuffle::<0, 4, 1, 5>(a, b), i32x4_shuffle::<0, 4, 1, 5>(c, d)];
    let high = [i32x4_shuffle::<2, 6, 3, 7>(a, b), i32x4_shuffle::<2, 6, 3, 7>(c, d)];
    [
        i64x2_shuffle::<0, 2>(low[0], low[1]),
        i64x2_shuffle::<1, 3>(low[0], low[1]),
        i64x2_shuffle::<0, 2>(high[0], high[1]),
        i64x2_shuffle::<1, 3>(high[0], high[1]),
    ]
}

/// Sixteen bytes from each index on, as a vector for each four of them. An index too near the end
/// reads the last sixteen.
#[inline(always)]
fn rows<T: bytemuck::Pod>(values: &[T], index: &[i32]) -> [v128; 4] {
    let last = values.len().checked_sub(16 / size_of::<T>()).expect("there are sixteen bytes");
    let (mut index, last) = (&index[..4], u32x4_splat(last as u32));
    let given: v128 = bytemuck::pod_read_unaligned(bytemuck::cast_slice(index));
    let spare: [i32; 4];
    // A branch that is never taken keeps the check out of the way of the loads.
    if v128_any_true(v128_xor(u32x4_min(given, last), given)) {
        std::hint::cold_path();
        spare = cast(u32x4_min(given, last));
        index = &spare;
    }
    // SAFETY: there are sixteen bytes from each index on. Reloading it is cheaper than extracting it.
    let row = |lane: usize| unsafe {
        v128_load(values.as_ptr().add(std::ptr::read_volatile(&index[lane]) as usize).cast())
    };
    transpose([row(0), row(1), row(2), row(3)])
}

#[inline(always)]
fn joined([a, b, c, d]: [v128; 4], [e, f, g, h]: [v128; 4]) -> [Bits; 4] {
    [[a, e], [b, f], [c, g], [d, h]]
}

impl Vector for Four {
    type Bits = v128;

    operations!(on_four);

    #[inline(always)]
    fn h_to_bytes(a: v128, b: v128) -> v128 {
        interleave_low(narrow_to_unsigned(a, a), narrow_to_unsigned(b, b))
    }

    #[inline(always)]
    fn row_signs([a, b, c, d, e, f, g, h]: [v128; 8]) -> u32 {
        signs_of_four(a, b, c, d) | signs_of_four(e, f, g, h) << 16
    }

    #[inline(always)]
    fn sign_bits(a: v128) -> u32 {
        i32x4_bitmask(a).into()
    }

    #[inline(always)]
    fn f_lowest(four: v128) -> f32 {
        let two = f32x4_pmin(four, i32x4_shuffle::<2, 3, 0, 1>(four, four));
        f32x4_extract_lane::<0>(f32x4_pmin(two, i32x4_shuffle::<1, 0, 3, 2>(two, two)))
    }

    #[inline(always)]
    fn blend_columns(texels: &[TexelColumn], index: &[i32], lower: v128) -> [v128; 4] {
        // Bytes (64 - lower, lower) in each half.
        let lower = i16x8_shuffle::<1, 1, 3, 3, 5, 5, 7, 7>(lower, lower);
        let weights = i16x8_add(i16x8_mul(lower, i16x8_splat(255)), i16x8_splat(64));
        let mut words = rows(texels, index);
        for word in &mut words {
            // The product takes signed bytes.
            let sums = dot(v128_xor(*word, u8x16_splat(128)), weights);
            *word = i16x8_add(sums, i16x8_splat(128 * 64));
        }
        words
    }
}

impl Vector for Wasm {
    type Bits = Bits;

    operations!(on_eight);

    #[inline(always)]
    fn h_to_bytes(a: Bits, b: Bits) -> Bits {
        let (a, b) = (narrow_to_unsigned(a[0], a[1]), narrow_to_unsigned(b[0], b[1]));
        let high =
            i8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b);
        [interleave_low(a, b), high]
    }

    #[inline(always)]
    fn row_signs([a, _, b, _, c, _, d, _]: [Bits; 8]) -> u32 {
        Four::row_signs(cast([a, b, c, d]))
    }

    #[inline(always)]
    fn sign_bits([low, high]: Bits) -> u32 {
        Four::sign_bits(low) | Four::sign_bits(high) << 4
    }

    #[inline(always)]
    fn f_lowest([low, high]: Bits) -> f32 {
        Four::f_lowest(f32x4_pmin(low, high))
    }

    #[inline(always)]
    fn blend_columns(texels: &[TexelColumn], index: &[i32], [low, high]: Bits) -> [Bits; 4] {
        joined(
            Four::blend_columns(texels, index, low),
            Four::blend_columns(texels, &index[4..], high),
        )
    }
}

impl Simd for Wasm {
    type Native = Four;
    const PREFETCH_WAITS: bool = true;

    #[inline(never)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    on_eight! {
        f_sqrt(a) => f32x4_sqrt(a);
        f_round(a) => truncate(f32x4_nearest(a));
        i_to_float(a) => f32x4_convert_i32x4(a);
        b_min(a, b) => u8x16_min(a, b);
        b_max(a, b) => u8x16_max(a, b);
        b_mean(a, b) => u8x16_avgr(a, b);
        b_sub(a, b) => u8x16_sub_sat(a, b);
        // Multiplies by a power of two, whose bytes are looked up.
        i_shift_lanes(a, counts) => {
            let held = i32x4_mul(u32x4_min(counts, u32x4_splat(32)), u32x4_splat(0x0101_0101));
            let bits = u64x2(0x8040_2010_0804_0201, 0);
            i32x4_mul(a, i8x16_swizzle(bits, i8x16_sub(held, u32x4_splat(0x1810_0800))))
        };
    }

    #[inline(always)]
    fn transpose([a, b, c, d]: [Bits; 4]) -> [Bits; 4] {
        joined(transpose([a[0], b[0], c[0], d[0]]), transpose([a[1], b[1], c[1], d[1]]))
    }

    #[inline(always)]
    fn permute([low, high]: Bits, from: Bits) -> Bits {
        let half = |from: v128| {
            let first = i32x4_mul(v128_and(from, i32x4_splat(3)), i32x4_splat(0x0404_0404));
            let bytes = i32x4_add(first, i32x4_splat(0x0302_0100));
            let [low, high] = [swizzle(low, bytes), swizzle(high, bytes)];
            Four::blend(i32x4_shl(from, 29), high, low)
        };
        [half(from[0]), half(from[1])]
    }

    #[inline(always)]
    fn gather_fours(values: &[u32], index: Bits) -> [Bits; 4] {
        let index: [i32; 8] = cast(index);
        joined(rows(values, &index), rows(values, &index[4..]))
    }

    #[inline(always)]
    fn b_lowest([low, high]: Bits) -> [u8; 4] {
        let four = u8x16_min(low, high);
        let two = u8x16_min(four, i32x4_shuffle::<2, 3, 0, 1>(four, four));
        i32x4_extract_lane::<0>(u8x16_min(two, i32x4_shuffle::<1, 0, 3, 2>(two, two))).to_le_bytes()
    }

    /// There is no such instruction, but loads that nothing waits for are under way together.
    #[inline(always)]
    fn prefetch<T: Copy>(value: &T) {
        const { assert!(size_of::<T>() > 0) };
        // SAFETY: the byte is the value's own, and may be padding.
        unsafe { std::ptr::from_ref(value).cast::<std::mem::MaybeUninit<u8>>().read_volatile() };
    }
}
