//! Eight lanes of arithmetic, on instructions chosen at run time.
//!
//! Every backend gives the same bits, so there is no fused multiply-add and no approximate
//! reciprocal here. Code that is generic over [`Simd`] must be `#[inline(always)]` up to the
//! nearest [`Simd::enter`], closures included, or it is compiled without the wide instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
mod space;
mod vectors;

use bytemuck::cast;

pub(crate) use space::Triples;
pub(crate) use vectors::{Floats, Ints, Lanes, Pairs, set_bits};

/// A texel and the one below it, channel by channel: blue, red, green, alpha.
pub(crate) type TexelColumn = [u8; 8];

/// Starts to bring all of a value into cache.
#[inline(always)]
pub(crate) fn prefetch<S: Simd, T>(values: &[T]) {
    values.iter().step_by((64 / size_of::<T>()).max(1)).for_each(|value| S::prefetch(value));
}

/// Runs a stage as a function of its own, with the instructions of the backend `S`.
macro_rules! stage {
    ($work:expr) => {
        S::enter(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use stage;

/// Repeats a body for each value, where the optimiser would have left a loop.
macro_rules! unrolled {
    ($name:ident in [$($value:expr),*] $body:block) => {$({
        let $name = $value;
        $body
    })*};
}
pub(crate) use unrolled;

/// Work that can run on any backend.
pub(crate) trait Kernel {
    fn run<S: Simd>(self);
}

/// Which instructions a renderer uses. All of them draw the same picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Instructions {
    /// AVX2, and AVX-512's registers, where the processor has them, and otherwise the portable path.
    #[default]
    Fastest,
    /// What every processor of the target has: SSE2 or NEON.
    Portable,
}

impl Instructions {
    pub(crate) fn run(self, kernel: impl Kernel) {
        #[cfg(target_arch = "x86_64")]
        let kernel = match self {
            Self::Fastest => match avx2::try_run(kernel) {
                Ok(()) => return,
                Err(kernel) => kernel,
            },
            Self::Portable => kernel,
        };
        kernel.run::<portable::Portable>();
    }
}

macro_rules! binary_operations {
    ($($name:ident)*) => { $(fn $name(a: Self::Bits, b: Self::Bits) -> Self::Bits;)* };
}

/// Operations on 256 bits, read as 8 floats (`f_`), 8 integers (`i_`), 16 halves (`h_`) or 32 bytes (`b_`).
pub(crate) trait Simd: Copy + 'static {
    type Bits: bytemuck::Pod;

    /// Runs `work` as a function of its own, compiled with this backend's instructions.
    fn enter<R>(work: impl FnOnce() -> R) -> R;

    binary_operations!(f_add f_sub f_mul f_div f_min f_max f_less f_less_equal);
    binary_operations!(i_add i_sub i_mul i_min i_max i_less i_equal and or xor and_not);
    binary_operations!(h_add h_sub h_mul_high h_mul_low h_max);
    binary_operations!(b_min b_max);

    /// The means of unsigned bytes, rounded up.
    fn b_mean(a: Self::Bits, b: Self::Bits) -> Self::Bits;
    /// Transposes the low four lanes of four vectors, and likewise the high four.
    fn transpose(rows: [Self::Bits; 4]) -> [Self::Bits; 4];
    /// Multiplies halves as 32768ths, and rounds.
    fn h_mul_round(a: Self::Bits, b: Self::Bits) -> Self::Bits;
    /// Multiplies halves, and adds each lane's two products.
    fn h_dot(a: Self::Bits, b: Self::Bits) -> Self::Bits;
    /// Subtracts unsigned bytes, stopping at zero.
    fn b_sub(a: Self::Bits, b: Self::Bits) -> Self::Bits;
    /// Holds halves to a byte's range. Each lane's bytes are then, lowest first: the low half of
    /// `a`, the low half of `b`, the high half of `a` and the high half of `b`.
    fn h_to_bytes(a: Self::Bits, b: Self::Bits) -> Self::Bits;
    /// The same bits, which the compiler may no longer reason about.
    fn pin(a: Self::Bits) -> Self::Bits;
    /// Starts to bring a cache line nearer. Any address will do.
    #[inline(always)]
    fn prefetch<T>(_address: *const T) {}
    /// Fills rows, four pixels at a time, and past the cache where it can: what they replace then
    /// need not be fetched. `source` takes a row's number and the number of four pixels in it.
    #[inline(always)]
    fn stream<'a, const WIDTH: usize>(
        rows: impl Iterator<Item = &'a mut [u32; WIDTH]>,
        source: impl Fn(usize, usize) -> [u32; 4],
    ) {
        for (y, row) in rows.enumerate() {
            row.as_chunks_mut().0.iter_mut().enumerate().for_each(|(x, four)| *four = source(y, x));
        }
    }

    fn splat(value: i32) -> Self::Bits;
    fn f_sqrt(a: Self::Bits) -> Self::Bits;
    fn f_round(a: Self::Bits) -> Self::Bits;
    fn i_to_float(a: Self::Bits) -> Self::Bits;
    fn i_shift_left(a: Self::Bits, count: i32) -> Self::Bits;
    /// Each lane by its own count. From 32 on, that leaves zero.
    #[inline(always)]
    fn i_shift_lanes(a: Self::Bits, counts: Self::Bits) -> Self::Bits {
        let (values, counts): ([u32; 8], [u32; 8]) = (cast(a), cast(counts));
        cast(std::array::from_fn::<_, 8, _>(|lane| values[lane].unbounded_shl(counts[lane])))
    }
    /// Keeps the sign.
    fn i_shift_right(a: Self::Bits, count: i32) -> Self::Bits;
    fn h_shift_right(a: Self::Bits, count: i32) -> Self::Bits;
    /// Copies each lane's low half over its high half.
    fn h_spread(a: Self::Bits) -> Self::Bits;
    /// Goes by the sign of each lane of `mask`.
    fn blend(mask: Self::Bits, yes: Self::Bits, no: Self::Bits) -> Self::Bits;
    fn sign_bits(a: Self::Bits) -> u32;
    /// Those of four vectors, a byte for each.
    #[inline(always)]
    fn sign_bytes([a, b, c, d]: [Self::Bits; 4]) -> u32 {
        Self::sign_bits(a)
            | Self::sign_bits(b) << 8
            | Self::sign_bits(c) << 16
            | Self::sign_bits(d) << 24
    }
    /// The value at each lane's index. An index past the end reads the last.
    #[inline(always)]
    fn gather(values: &[u32], index: Self::Bits) -> Self::Bits {
        cast(cast::<_, [u32; 8]>(index).map(|at| values[(at as usize).min(values.len() - 1)]))
    }
    /// The same for four values from each index on, as a vector for each of the four.
    fn gather_fours(values: &[u32], index: Self::Bits) -> [Self::Bits; 4];
    /// The least of each of the four bytes over the lanes.
    #[inline(always)]
    fn b_lowest(a: Self::Bits) -> [u8; 4] {
        let lanes: [[u8; 4]; 8] = cast(a);
        lanes.into_iter().fold([255; 4], |least, lane| [0, 1, 2, 3].map(|n| least[n].min(lane[n])))
    }
    /// The least of eight floats, all of which are numbers.
    fn f_lowest(a: Self::Bits) -> f32;
    /// Each lane takes the lane of `a` that the low three bits of `from` name.
    fn permute(a: Self::Bits, from: Self::Bits) -> Self::Bits;

    /// For each lane, blends the texels of the column at `index` and of the next one, giving
    /// the lower texel as many 64ths as the high half of `lower` says. Returns (blue, red) and (green, alpha) of the first column,
    /// then of the second. An index past the end reads the last columns.
    fn blend_columns(
        texels: &[TexelColumn],
        index: &Lanes<i32>,
        lower: Self::Bits,
    ) -> [Self::Bits; 4];
}
