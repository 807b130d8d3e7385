//! The backend for every processor: `wide` turns it into SSE2, NEON or WebAssembly SIMD.

use bytemuck::cast;
use wide::{f32x4, f32x8, i16x16, i32x4, i32x8, u8x16, u32x8};

use super::{Simd, TexelColumn, Vector, unrolled};

#[derive(Clone, Copy)]
pub(super) struct Portable;

/// SSE2 has none, and `wide` would go byte by byte.
const LACKS_BYTE_SHUFFLE: bool = cfg!(any(target_arch = "x86", target_arch = "x86_64"));

macro_rules! operations {
    ($kind:ty: $($name:ident($($argument:ident),* $(; $count:ident)?) => $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($($argument: i32x8),* $(, $count: i32)?) -> i32x8 {
            $(let $argument: $kind = cast($argument);)*
            cast($body)
        }
    )*};
}

#[inline(always)]
fn to_byte(halves: i16x16) -> i16x16 {
    halves.max(i16x16::splat(0)).min(i16x16::splat(255))
}

impl Vector for Portable {
    type Bits = i32x8;

    operations! { f32x8:
        f_add(a, b) => a + b;
        f_sub(a, b) => a - b;
        f_mul(a, b) => a * b;
        f_div(a, b) => a / b;
        f_min(a, b) => a.fast_min(b);
        f_max(a, b) => a.fast_max(b);
        f_less(a, b) => a.simd_lt(b);
        f_less_equal(a, b) => a.simd_le(b);
    }

    operations! { i32x8:
        i_add(a, b) => a + b;
        i_sub(a, b) => a - b;
        i_mul(a, b) => a * b;
        i_min(a, b) => a.min(b);
        i_max(a, b) => a.max(b);
        i_less(a, b) => a.simd_lt(b);
        i_equal(a, b) => a.simd_eq(b);
        and(a, b) => a & b;
        or(a, b) => a | b;
        xor(a, b) => a ^ b;
        and_not(a, b) => a & !b;
        h_spread(a) => (a & i32x8::splat(0xffff)) | (a << 16);
        blend(mask, yes, no) => no ^ (mask >> 31) & (yes ^ no);
        pin(a) => a;
        i_shift_left(a; count) => a << count;
        i_shift_right(a; count) => a >> count;
    }

    operations! { i16x16:
        h_add(a, b) => a + b;
        h_sub(a, b) => a - b;
        h_mul_low(a, b) => a * b;
        h_mul_round(a, b) => a.mul_scale_round(b);
        h_to_bytes(a, b) => to_byte(a) | to_byte(b) << 8;
        h_dot(a, b) => a.dot(b);
        h_max(a, b) => a.max(b);
        h_shift_right(a; count) => a >> count;
    }

    #[inline(always)]
    fn splat(value: i32) -> i32x8 {
        i32x8::splat(value)
    }

    #[inline(always)]
    fn sign_bits(a: i32x8) -> u32 {
        cast::<_, f32x8>(a).to_bitmask()
    }

    #[inline(always)]
    fn f_lowest(a: i32x8) -> f32 {
        let [low, high]: [f32x4; 2] = cast(a);
        let [a, b, c, d] = low.fast_min(high).to_array();
        a.min(b).min(c.min(d))
    }

    #[inline(always)]
    fn blend_columns(texels: &[TexelColumn], index: &[i32], lower: i32x8) -> [i32x8; 4] {
        let (mut rows, last) = ([[0_u32; 4]; 8], texels.len() - 2);
        unrolled!(lane in [0, 1, 2, 3, 4, 5, 6, 7] {
            let at = (index[lane] as u32 as usize).min(last);
            rows[lane] = cast([texels[at], texels[at + 1]]);
        });
        let (mut words, lower): (_, i16x16) = (transposed(rows), cast(Self::h_spread(lower >> 16)));
        let (upper, byte) = (i16x16::splat(64) - lower, i16x16::splat(0xff));
        unrolled!(word in [0, 1, 2, 3] {
            let both: i16x16 = cast(words[word]);
            words[word] = cast((both & byte) * upper + ((both >> 8) & byte) * lower);
        });
        words
    }
}

impl Simd for Portable {
    type Native = Self;

    #[inline(never)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    operations! { f32x8:
        f_sqrt(a) => a.sqrt();
        f_round(a) => a.fast_round_int();
    }

    operations! { i32x8:
        i_to_float(a) => f32x8::from_i32x8(a);
        b_mean(a, b) => (a | b) - ((a ^ b) >> 1 & i32x8::splat(0x7f7f_7f7f));
    }

    operations! { [u8x16; 2]:
        b_min(a, b) => [a[0].min(b[0]), a[1].min(b[1])];
        b_max(a, b) => [a[0].max(b[0]), a[1].max(b[1])];
        b_sub(a, b) => [a[0].saturating_sub(b[0]), a[1].saturating_sub(b[1])];
    }

    #[inline(always)]
    fn transpose(rows: [i32x8; 4]) -> [i32x8; 4] {
        let [a, b, c, d]: [[f32x4; 2]; 4] = cast(rows);
        let low = f32x4::transpose([a[0], b[0], c[0], d[0]]);
        let high = f32x4::transpose([a[1], b[1], c[1], d[1]]);
        cast([[low[0], high[0]], [low[1], high[1]], [low[2], high[2]], [low[3], high[3]]])
    }

    #[inline(always)]
    fn permute(a: i32x8, from: i32x8) -> i32x8 {
        if LACKS_BYTE_SHUFFLE {
            let (values, from) = (a.to_array(), from.to_array());
            return cast(from.map(|lane| values[lane as usize % 8]));
        }
        let [low, high]: [u8x16; 2] = cast(a);
        let bytes =
            (from & i32x8::splat(7)) * i32x8::splat(0x0404_0404) + i32x8::splat(0x0302_0100);
        let [first, second]: [u8x16; 2] = cast(bytes);
        // A byte whose index is not within the sixteen is zero.
        let sixteen = u8x16::splat(16);
        cast([
            low.shuffle_zeroing(first) | high.shuffle_zeroing(first - sixteen),
            low.shuffle_zeroing(second) | high.shuffle_zeroing(second - sixteen),
        ])
    }

    /// Multiplies by a power of two, whose bytes are looked up.
    #[inline(always)]
    fn i_shift_lanes(a: i32x8, counts: i32x8) -> i32x8 {
        if LACKS_BYTE_SHUFFLE {
            let (values, counts): ([u32; 8], [u32; 8]) = (cast(a), cast(counts));
            return cast(std::array::from_fn::<_, 8, _>(|n| values[n].unbounded_shl(counts[n])));
        }
        let bits: u8x16 = cast([1_u8, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
        let held = cast::<_, u32x8>(counts).min(u32x8::splat(32));
        let [low, high]: [u8x16; 2] = cast(held * u32x8::splat(0x0101_0101));
        let firsts: u8x16 = cast(i32x4::splat(0x1810_0800));
        a * cast::<_, i32x8>([
            bits.shuffle_zeroing(low - firsts),
            bits.shuffle_zeroing(high - firsts),
        ])
    }

    #[inline(always)]
    fn gather_fours(values: &[u32], index: i32x8) -> [i32x8; 4] {
        let starts = cast::<_, u32x8>(index).min(u32x8::splat(values.len() as u32 - 4)).to_array();
        let mut rows = [[0_u32; 4]; 8];
        unrolled!(lane in [0, 1, 2, 3, 4, 5, 6, 7] {
            rows[lane].copy_from_slice(&values[starts[lane] as usize..][..4]);
        });
        transposed(rows)
    }
}

/// From four values for each lane to a vector of each of the four.
#[inline(always)]
fn transposed([a, b, c, d, e, f, g, h]: [[u32; 4]; 8]) -> [i32x8; 4] {
    Portable::transpose([cast([a, e]), cast([b, f]), cast([c, g]), cast([d, h])])
}
