//! How a tile's pixels lie in memory, and colours as 16-bit sums.
//!
//! A block is 4 pixels across and 2 down, one to a lane. Blocks run down a strip and then on to the
//! next. A cell is 8 pixels a side, so a tile's cells are the bits of a `u64`, row by row.

use std::ops::{Index, IndexMut};

use bytemuck::{Pod, Zeroable};

use crate::gfx::simd::{Floats, Ints, Lanes, Pairs, Simd, Triples, Vector};

/// A tile's side, in pixels.
pub(super) const TILE: usize = 64;
pub(super) const BLOCKS: usize = TILE * TILE / 8;
/// Blocks in a strip.
pub(super) const STRIP: usize = TILE / 2;
/// A cell's blocks, from its first.
pub(super) const CELL_BLOCKS: [usize; 8] = [0, 1, 2, 3, STRIP, STRIP + 1, STRIP + 2, STRIP + 3];
/// The lanes of a block, from its top left pixel.
pub(super) const LANE_X: Lanes<f32> = Lanes([0.0, 1.0, 2.0, 3.0, 0.0, 1.0, 2.0, 3.0]);
pub(super) const LANE_Y: Lanes<f32> = Lanes([0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0]);
/// Full brightness in a [`Colours`] that is about to be packed: a byte with two bits of fraction.
pub(super) const WHITE: f32 = 1020.0;

/// A value for each pixel of a tile. A spare strip lets the last pixels read their neighbours.
#[derive(Clone)]
pub(super) struct Plane<T>(Box<Aligned<[[T; 8]; BLOCKS + STRIP]>>);

#[derive(Clone)]
#[repr(align(64))]
struct Aligned<T>(T);

impl<T: Pod> Default for Plane<T> {
    fn default() -> Self {
        Self(Box::new(Aligned([Zeroable::zeroed(); BLOCKS + STRIP])))
    }
}

impl<T: Pod> Plane<T> {
    #[inline(always)]
    pub(super) fn blocks(&mut self) -> Blocks<'_, T> {
        Blocks(&mut self.0.0)
    }

    /// Indexed by [`pixel_index`].
    #[inline(always)]
    pub(super) fn flat<U: Pod>(&self) -> &[U] {
        bytemuck::cast_slice(self.0.0.as_flattened())
    }

    #[inline(always)]
    pub(super) fn flat_mut<U: Pod>(&mut self) -> &mut [U] {
        bytemuck::cast_slice_mut(self.0.0.as_flattened_mut())
    }
}

/// The pixels of one cell: its two strips, row by row.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct CellPixels(pub(super) [[i32; 32]; 2]);

impl CellPixels {
    pub(super) const BLACK: Self = Self([[0; 32]; 2]);
}

/// What the passes after shading work on: one tile's place, depths and colours.
pub(super) struct TilePlanes<'a> {
    pub(super) number: usize,
    /// In pixels.
    pub(super) origin: [usize; 2],
    pub(super) size: [usize; 2],
    pub(super) depths: &'a mut Plane<f32>,
    pub(super) colours: &'a mut Plane<i32>,
}

/// A plane borrowed for a hot loop, which then need not fetch its address after every store.
pub(super) struct Blocks<'a, T>(&'a mut [[T; 8]; BLOCKS + STRIP]);

impl<T: Pod> Blocks<'_, T> {
    #[inline(always)]
    pub(super) fn get(&self, block: usize) -> Lanes<T> {
        Lanes(self[block])
    }

    #[inline(always)]
    pub(super) fn set(&mut self, block: usize, lanes: Lanes<T>) {
        self[block] = lanes.0;
    }

    /// The blocks from the first of a cell on, which [`CELL_BLOCKS`] can index with no checks.
    #[inline(always)]
    pub(super) fn cell(&mut self, first: usize) -> &mut [[T; 8]] {
        &mut self.0[first & (BLOCKS - STRIP - 4)..][..STRIP + 4]
    }

    #[inline(always)]
    pub(super) fn fill<V: Vector>(&mut self, value: Ints<V>) {
        let values = self.0[..BLOCKS].as_flattened_mut();
        values.chunks_exact_mut(V::LANES).for_each(|lanes| value.write(lanes, 0));
    }
}

impl<T> Index<usize> for Blocks<'_, T> {
    type Output = [T; 8];

    #[inline(always)]
    fn index(&self, block: usize) -> &[T; 8] {
        &self.0[block % BLOCKS]
    }
}

impl<T> IndexMut<usize> for Blocks<'_, T> {
    #[inline(always)]
    fn index_mut(&mut self, block: usize) -> &mut [T; 8] {
        &mut self.0[block % BLOCKS]
    }
}

#[inline(always)]
pub(super) fn pixel_index(x: usize, y: usize) -> usize {
    x / 4 * (4 * TILE) + 4 * y + x % 4
}

#[inline(always)]
pub(super) fn first_block_of(cell: usize) -> usize {
    cell % 8 * 2 * STRIP + cell / 8 * 4
}

/// The cells from that of one pixel to that of another, further right and down.
#[inline(always)]
pub(super) fn cells_between([left, top]: [usize; 2], [right, bottom]: [usize; 2]) -> u64 {
    let columns = ((2 << (right / 8)) - (1 << (left / 8))) * 0x0101_0101_0101_0101;
    columns & u64::MAX << (top / 8 * 8) & u64::MAX >> (56 - bottom / 8 * 8)
}

/// The column of each pixel in some rows of a strip.
#[inline(always)]
pub(super) fn columns_of<V: Vector>(strip: usize) -> Floats<V> {
    static COLUMNS: Aligned<[[f32; 16]; TILE / 4]> = {
        let (mut columns, mut n) = ([[0.0; 16]; TILE / 4], 0);
        while n < 4 * TILE {
            columns[n / 16][n % 16] = (n / 16 * 4 + n % 4) as f32;
            n += 1;
        }
        Aligned(columns)
    };
    Floats::read(&COLUMNS.0[strip % (TILE / 4)], 0)
}

/// The row of each pixel in a strip, from a row on.
#[inline(always)]
pub(super) fn rows_from<V: Vector>(row: usize) -> Floats<V> {
    static ROWS: Aligned<[[f32; 4]; TILE + 3]> = {
        let (mut rows, mut n) = ([[0.0; 4]; TILE + 3], 0);
        while n < TILE {
            rows[n] = [n as f32; 4];
            n += 1;
        }
        Aligned(rows)
    };
    Floats::read(ROWS.0.as_flattened(), row % TILE * 4)
}

/// The coordinates of a block's pixels in its tile.
#[inline(always)]
pub(super) fn coordinates<S: Simd>(block: usize) -> [Floats<S>; 2] {
    [columns_of(block / STRIP), rows_from(2 * block)]
}

/// The coordinates of one tile's first pixel, from the middle of the picture.
#[derive(Clone, Copy, Default)]
pub(super) struct TileCorner(pub(super) [f32; 2]);

impl TileCorner {
    /// Those of a block's pixels.
    #[inline(always)]
    pub(super) fn pixels_of<S: Simd>(self, block: usize) -> [Floats<S>; 2] {
        let ([x, y], [left, top]) = (coordinates::<S>(block), self.0);
        [x + left, y + top]
    }
}

/// A colour to a lane: blue with red, and green with alpha.
#[derive(Clone, Copy)]
pub(super) struct Colours<S: Vector>(pub(super) [Pairs<S>; 2]);

macro_rules! by_half {
    ($($name:ident |$a:ident, $b:ident| $body:expr;)*) => {$(
        #[inline(always)]
        pub(super) fn $name(self, other: Self) -> Self {
            let ([$a, $b], second) = ([self.0[0], other.0[0]], [self.0[1], other.0[1]]);
            let first = $body;
            let [$a, $b] = second;
            Self([first, $body])
        }
    )*};
}

impl<S: Vector> Colours<S> {
    by_half! {
        plus |a, b| a + b;
        minus |a, b| a - b;
        times |a, b| a.mul_round(b);
    }

    /// So many 32768ths of it.
    #[inline(always)]
    pub(super) fn share(self, amount: Pairs<S>) -> Self {
        Self([self.0[0].mul_round(amount), self.0[1].mul_round(amount)])
    }

    #[inline(always)]
    pub(super) fn grey(level: Pairs<S>) -> Self {
        Self([level; 2])
    }

    /// One of eight lanes, in all.
    #[inline(always)]
    pub(super) fn lane([blue_red, green_alpha]: &[Lanes<i32>; 2], lane: usize) -> Self {
        Self([Pairs::lane(blue_red, lane), Pairs::lane(green_alpha, lane)])
    }

    #[inline(always)]
    pub(super) fn alpha(self) -> Ints<S> {
        self.0[1].bits() >> 16
    }

    #[inline(always)]
    pub(super) fn times_four(self) -> Self {
        Self([self.0[0].doubled().doubled(), self.0[1].doubled().doubled()])
    }

    #[inline(always)]
    pub(super) fn quarter(self) -> Self {
        Self([self.0[0] >> 2, self.0[1] >> 2])
    }

    /// Goes `amount` 32768ths of the way to `other`.
    #[inline(always)]
    pub(super) fn towards(self, other: Self, amount: Pairs<S>) -> Self {
        Self([self.0[0].towards(other.0[0], amount), self.0[1].towards(other.0[1], amount)])
    }

    /// From pixels, to the middle of each byte's range on the scale of [`WHITE`].
    #[inline(always)]
    pub(super) fn unpack(pixels: Ints<S>) -> Self {
        let (blue_red, green_alpha) = ((pixels << 2) & 0x03fc_03fc, (pixels >> 6) & 0x03fc_03fc);
        Self([(blue_red | 0x0002_0002).pairs(), (green_alpha | 0x0002_0002).pairs()])
    }

    #[inline(always)]
    pub(super) fn pack(self) -> Ints<S> {
        let [blue_red, green_alpha] = self.quarter().0;
        blue_red.to_bytes(green_alpha)
    }
}

impl<S: Simd> Colours<S> {
    #[inline(always)]
    pub(super) fn lanes(self) -> [Lanes<i32>; 2] {
        [self.0[0].lanes(), self.0[1].lanes()]
    }

    #[inline(always)]
    pub(super) fn load([blue_red, green_alpha]: &[Lanes<i32>; 2]) -> Self {
        Self([Pairs::load(blue_red), Pairs::load(green_alpha)])
    }

    /// Rounds channels, and holds them between 0 and `most`.
    #[inline(always)]
    pub(super) fn new(rgb: Triples<S>, alpha: Floats<S>, most: f32) -> Self {
        let (red, green) = (rgb.x.clamp(0.0, most).round(), rgb.y.clamp(0.0, most).round());
        let (blue, alpha) = (rgb.z.clamp(0.0, most).round(), alpha.clamp(0.0, most).round());
        Self([Pairs::join(blue, red), Pairs::join(green, alpha)])
    }

    /// The same, with an alpha of zero.
    #[inline(always)]
    pub(super) fn from_rgb(rgb: Triples<S>, most: f32) -> Self {
        Self::new(rgb, Floats::splat(0.0), most)
    }

    #[inline(always)]
    pub(super) fn rgb(self) -> Triples<S> {
        let (blue_red, green) = (self.0[0].bits(), self.0[1].bits());
        let (x, y, z) = (blue_red >> 16, green << 16 >> 16, blue_red << 16 >> 16);
        Triples { x: x.to_floats(), y: y.to_floats(), z: z.to_floats() }
    }
}
