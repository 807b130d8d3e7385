//! Arithmetic in lanes, on instructions chosen at run time.
//!
//! Every backend gives the same bits, so there is no fused multiply-add and no approximate
//! reciprocal here. Code that is generic over [`Simd`] must be `#[inline(always)]` up to the
//! nearest [`Simd::enter`], closures included, or it is compiled without the wide instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "wasm32", feature = "simd-placeholders"))]
mod placeholders;
#[cfg(not(all(target_arch = "wasm32", feature = "simd-placeholders")))]
mod portable;
mod space;
mod vectors;
#[cfg(all(target_arch = "wasm32", feature = "simd-placeholders"))]
mod wasm;

use bytemuck::cast;

pub(crate) use space::Triples;
pub(crate) use vectors::{Floats, Ints, Lanes, Pairs, set_bits};

/// A texel and the one below it, channel by channel: blue, red, green, alpha.
pub(crate) type TexelColumn = [u8; 8];

/// Starts to bring all of the values into cache.
#[inline(always)]
pub(crate) fn prefetch<S: Simd, T: Copy>(values: &[T]) {
    let step = (64 / size_of::<T>()).max(1);
    (0..values.len().div_ceil(step)).for_each(|line| S::prefetch(&values[line * step]));
}

/// Where a prefetch waits, so many items are fetched together, and their waits overlap.
pub(crate) const BURST: usize = 16;

/// The items to prefetch before the one at `index` is used: one that is some `distance` ahead or,
/// where a prefetch waits, now and then a [`BURST`].
#[inline(always)]
pub(crate) fn ahead<S: Simd, T>(items: &[T], index: usize, distance: usize) -> &[T] {
    let (first, count) = match S::PREFETCH_WAITS {
        true => (index, if index.is_multiple_of(BURST) { BURST } else { 0 }),
        false if index == 0 => (0, distance + 1),
        false => (index + distance, 1),
    };
    &items[first.min(items.len())..(first + count).min(items.len())]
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

/// Repeats a body for each vector of the type `V` in so many rows of four lanes, up to eight.
macro_rules! each_vector {
    ($row:ident in $rows:expr, $V:ty, $body:block) => {
        $crate::gfx::simd::unrolled!($row in [0, 1, 2, 3, 4, 5, 6, 7] {
            if $row < $rows && $row % <$V>::ROWS == 0 $body
        })
    };
}
pub(crate) use each_vector;

/// Work that can run on any backend.
pub(crate) trait Kernel {
    fn run<S: Simd>(self);
}

/// Which instructions a renderer uses. All of them draw the same picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Instructions {
    /// AVX-512 or AVX2 where the processor has them, and otherwise the portable path.
    #[default]
    Fastest,
    /// What every processor of the target has: SSE2, NEON or WebAssembly's SIMD.
    Portable,
    /// As [`Self::Fastest`], but never AVX-512.
    Avx2,
}

impl Instructions {
    pub(crate) fn run(self, kernel: impl Kernel) {
        #[cfg(target_arch = "x86_64")]
        let kernel = match self {
            Self::Fastest | Self::Avx2 => match avx2::try_run(kernel, self == Self::Fastest) {
                Ok(()) => return,
                Err(kernel) => kernel,
            },
            Self::Portable => kernel,
        };
        #[cfg(all(target_arch = "wasm32", feature = "simd-placeholders"))]
        kernel.run::<wasm::Wasm>();
        #[cfg(not(all(target_arch = "wasm32", feature = "simd-placeholders")))]
        kernel.run::<portable::Portable>();
    }
}

macro_rules! binary_operations {
    ($($name:ident)*) => { $(fn $name(a: Self::Bits, b: Self::Bits) -> Self::Bits;)* };
}

/// Operations on a vector of any width, whose lanes are each read as a float (`f_`), an integer
/// (`i_`), two halves (`h_`) or four bytes (`b_`).
pub(crate) trait Vector: Copy + 'static {
    type Bits: bytemuck::Pod;
    const LANES: usize = size_of::<Self::Bits>() / 4;
    /// Of four lanes each.
    const ROWS: usize = Self::LANES / 4;
    /// How many eights of lanes it reaches into.
    const EIGHTS: usize = Self::LANES.div_ceil(8);

    binary_operations!(f_add f_sub f_mul f_div f_min f_max f_less f_less_equal);
    binary_operations!(i_add i_sub i_mul i_min i_max i_less i_equal and or xor and_not);
    binary_operations!(h_add h_sub h_mul_low h_max);

    /// Multiplies halves as 32768ths, and rounds.
    fn h_mul_round(a: Self::Bits, b: Self::Bits) -> Self::Bits;
    /// Multiplies halves, and adds each lane's two products.
    fn h_dot(a: Self::Bits, b: Self::Bits) -> Self::Bits;
    /// Holds halves to a byte's range. Each lane's bytes are then, lowest first: the low half of
    /// `a`, the low half of `b`, the high half of `a` and the high half of `b`.
    fn h_to_bytes(a: Self::Bits, b: Self::Bits) -> Self::Bits;
    /// The same bits, which the compiler may no longer reason about.
    fn pin(a: Self::Bits) -> Self::Bits;
    fn splat(value: i32) -> Self::Bits;
    fn i_shift_left(a: Self::Bits, count: i32) -> Self::Bits;
    /// Keeps the sign.
    fn i_shift_right(a: Self::Bits, count: i32) -> Self::Bits;
    fn h_shift_right(a: Self::Bits, count: i32) -> Self::Bits;
    /// Copies each lane's low half over its high half.
    fn h_spread(a: Self::Bits) -> Self::Bits;
    /// Goes by the sign of each lane of `mask`.
    fn blend(mask: Self::Bits, yes: Self::Bits, no: Self::Bits) -> Self::Bits;
    fn sign_bits(a: Self::Bits) -> u32;
    /// Those of eight rows. Each vector is at the number of its first row, and the rest are unused.
    #[inline(always)]
    fn row_signs(rows: [Self::Bits; 8]) -> u32 {
        let mut signs = 0;
        each_vector!(row in 8, Self, { signs |= Self::sign_bits(rows[row]) << (4 * row) });
        signs
    }
    /// The reverse of [`Self::sign_bits`], from the lowest bits.
    #[inline(always)]
    fn mask(bits: u32) -> Self::Bits {
        Ints::<Self>::read(&vectors::MASKS[bits as usize % 256].0, 0).0
    }
    /// Gives each eight lanes one of the values, from number `first` on.
    #[inline(always)]
    fn each_eight(values: &Lanes<i32>, first: usize) -> Self::Bits {
        Ints::<Self>::lane(values, first).0
    }
    /// The least of the floats, all of which are numbers.
    fn f_lowest(a: Self::Bits) -> f32;

    /// For each lane, blends the texels of the column at `index` and of the next one, giving the
    /// lower texel as many 64ths as the high half of `lower` says. Returns (blue, red) and (green,
    /// alpha) of the first column, then of the second. An index past the end reads the last columns.
    fn blend_columns(texels: &[TexelColumn], index: &[i32], lower: Self::Bits) -> [Self::Bits; 4];
}

/// A backend: a vector of eight lanes, and what works across them.
pub(crate) trait Simd: Vector {
    /// One of the processor's registers, for loops that suit any width.
    type Native: Vector;
    /// Whether [`Self::prefetch`] is a load like any other.
    const PREFETCH_WAITS: bool = false;

    /// Runs `work` as a function of its own, compiled with this backend's instructions.
    fn enter<R>(work: impl FnOnce() -> R) -> R;

    binary_operations!(b_min b_max);

    /// The means of unsigned bytes, rounded up.
    fn b_mean(a: Self::Bits, b: Self::Bits) -> Self::Bits;
    /// Subtracts unsigned bytes, stopping at zero.
    fn b_sub(a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn f_sqrt(a: Self::Bits) -> Self::Bits;
    fn f_round(a: Self::Bits) -> Self::Bits;
    fn i_to_float(a: Self::Bits) -> Self::Bits;
    /// Each lane by its own count. From 32 on, that leaves zero.
    fn i_shift_lanes(a: Self::Bits, counts: Self::Bits) -> Self::Bits;
    /// Transposes the low four lanes of four vectors, and likewise the high four.
    fn transpose(rows: [Self::Bits; 4]) -> [Self::Bits; 4];
    /// Each lane takes the lane of `a` that the low three bits of `from` name.
    fn permute(a: Self::Bits, from: Self::Bits) -> Self::Bits;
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

    /// Starts to bring a value's first cache line nearer.
    #[inline(always)]
    fn prefetch<T: Copy>(_value: &T) {}
    /// The same for one of some values, if there is such a one.
    #[inline(always)]
    fn prefetch_at<T: Copy>(values: &[T], index: usize) {
        values.get(index).into_iter().for_each(Self::prefetch);
    }
    /// Fills rows, four pixels at a time, and past the cache where it can: what they replace then
    /// need not be fetched. `source` takes a row's number and the number of four pixels in it.
    ///
    /// # Safety
    /// Nothing may touch the rows until this thread has called [`Self::end_streams`].
    #[allow(unsafe_code)]
    #[inline(always)]
    unsafe fn stream<'a, const WIDTH: usize>(
        rows: impl Iterator<Item = &'a mut [u32; WIDTH]>,
        source: impl Fn(usize, usize) -> [u32; 4],
    ) {
        for (y, row) in rows.enumerate() {
            row.as_chunks_mut().0.iter_mut().enumerate().for_each(|(x, four)| *four = source(y, x));
        }
    }
    /// Waits for what has been streamed to arrive.
    #[inline(always)]
    fn end_streams() {}
}
