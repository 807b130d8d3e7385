//! Filters the texture over cells, in columns of eight pixels.
//!
//! Ground is mostly magnified across the screen. Only every second, fourth or eighth column is then
//! filtered, and one between two others is their mean, unless they differ much.

use super::gradient::eighths;
use super::pixels::{Colours, STRIP};
use super::sample::{self, Footprint};
use crate::gfx::mipmaps::Mipmaps;
use crate::gfx::simd::{Ints, Lanes, Pairs, Simd, TexelColumn, set_bits};

/// Columns that differ by more than this in a channel have the one between them filtered too.
const CONTRAST: i32 = 12;
/// The rows of a column's lanes: in this order, transposing four columns gives four blocks.
const ROWS: Lanes<i32> = eighths([0, 2, 4, 6, 1, 3, 5, 7]);
/// For those rows, `t (1 - t)`.
const BULGE: Lanes<i32> = {
    let (mut bulge, mut lane) = (ROWS, 0);
    while lane < 8 {
        let row = ROWS.0[lane] >> 28;
        bulge.0[lane] = row * (8 - row) * 0x0200_0200;
        lane += 1;
    }
    bulge
};
/// How far across its cell each column is, in 32768ths. The ninth is the next cell's first.
static ACROSS: [Lanes<i32>; 16] = {
    let (mut across, mut column) = ([Lanes([0x7fff_7fff; 8]); 16], 0);
    while column < 8 {
        across[column] = eighths([column as i32; 8]);
        column += 1;
    }
    across
};

/// Top left, top right, bottom left and bottom right.
pub(super) type Four<T> = [T; 4];

/// Eight cells, one to a lane.
#[derive(Default)]
pub(super) struct Corners {
    /// As [`TriangleSetup::terms`](super::setup::TriangleSetup::terms) gives them.
    pub(super) scaled: Four<[Lanes<i32>; 2]>,
    pub(super) added: Four<[Lanes<i32>; 2]>,
    pub(super) uv: Four<Lanes<i32>>,
    /// The share by which nearness grows down the cell, in 32768ths.
    pub(super) bend: Lanes<i32>,
    pub(super) levels: Lanes<i32>,
    /// The cells whose filtered columns must be at most 1, 2 and 4 pixels apart.
    pub(super) within: [u32; 3],
}

/// Values down a cell's left side, and their changes from there to its right.
#[derive(Clone, Copy, Default)]
struct Sides {
    uv: [Lanes<i32>; 2],
    scaled: [[Lanes<i32>; 2]; 2],
    added: [[Lanes<i32>; 2]; 2],
}

/// The pixels of eight cells. The work is in short loops, which keep many loads under way.
pub(super) struct Columns {
    sides: [Sides; 8],
    pixels: [[Lanes<i32>; 16]; 8],
    /// The columns that wait to be filtered: 16 times the cell, plus the column.
    waiting: [u8; 64],
    footprints: [Footprint; 64],
}

impl Default for Columns {
    fn default() -> Self {
        let (sides, pixels, footprint) = Default::default();
        Self { sides, pixels, waiting: [0; 64], footprints: [footprint; 64] }
    }
}

#[inline(always)]
fn colour_sides<S: Simd>(
    [a, b, c, d]: &Four<[Lanes<i32>; 2]>,
    cell: usize,
) -> [[Lanes<i32>; 2]; 2] {
    let rows = Pairs::<S>::load(&ROWS);
    let left = Colours::lane(a, cell).towards(Colours::lane(c, cell), rows);
    let right = Colours::lane(b, cell).towards(Colours::lane(d, cell), rows);
    [left.lanes(), right.minus(left).lanes()]
}

#[inline(always)]
fn colour_at<S: Simd>([left, change]: &[[Lanes<i32>; 2]; 2], across: Pairs<S>) -> Colours<S> {
    Colours::load(left).plus(Colours::load(change).share(across))
}

impl Columns {
    /// Colours those of the `cells` whose bits are set.
    #[inline(always)]
    pub(super) fn filter<S: Simd, const ADDED: bool>(
        &mut self,
        corners: &Corners,
        cells: u32,
        (mipmaps, texels): (&Mipmaps, &[TexelColumn]),
    ) {
        for cell in set_bits(cells) {
            let (sides, [a, b, c, d]) = (&mut self.sides[cell % 8], &corners.uv);
            let bulge = Pairs::<S>::lane(&corners.bend, cell).mul_round(Pairs::load(&BULGE));
            let rows = Pairs::load(&ROWS) + bulge;
            let left = Pairs::lane(a, cell).towards(Pairs::lane(c, cell), rows);
            let right = Pairs::lane(b, cell).towards(Pairs::lane(d, cell), rows);
            sides.uv = [left.lanes(), (right - left).lanes()];
            sides.scaled = colour_sides::<S>(&corners.scaled, cell);
            if ADDED {
                sides.added = colour_sides::<S>(&corners.added, cell);
            }
        }
        let mut count = 0;
        macro_rules! queue {
            ($cells:expr, $($column:literal)*) => {
                for cell in set_bits($cells) {
                    let level = *sample::level(mipmaps, corners.levels.0[cell % 8]);
                    let [left, change] = &self.sides[cell % 8].uv;
                    let (left, change) = (Pairs::<S>::load(left), Pairs::<S>::load(change));
                    $(
                        let uv = left + change.mul_round(Pairs::load(&ACROSS[$column]));
                        self.footprints[count % 64] = Footprint::wrapped(&level, uv);
                        self.waiting[count % 64] = (16 * cell + $column) as u8;
                        count += 1;
                    )*
                }
            };
        }
        let [one, two, four] = corners.within.map(|within| cells & within);
        queue!(one, 0 1 2 3 4 5 6 7);
        queue!(two & !one, 0 2 4 6 8);
        queue!(four & !two, 0 4 8);
        queue!(cells & !four, 0 8);
        for round in 0..4 {
            match round {
                1 => queue!(self.fill_in::<S, 4>(cells & !four), 4),
                2 => queue!(self.fill_in::<S, 2>(cells & !two), 2 6),
                3 => queue!(self.fill_in::<S, 1>(cells & !one), 1 3 5 7),
                _ => {}
            }
            if count > 0 {
                self.filter_waiting::<S, ADDED>(std::mem::take(&mut count), texels);
            }
        }
    }

    #[inline(always)]
    fn filter_waiting<S: Simd, const ADDED: bool>(&mut self, count: usize, texels: &[TexelColumn]) {
        for (footprint, &place) in self.footprints[..count].iter().zip(&self.waiting) {
            let (cell, column) = (usize::from(place) / 16 % 8, usize::from(place) % 16);
            let (sides, across) = (&self.sides[cell], Pairs::<S>::load(&ACROSS[column]));
            let added = if ADDED {
                colour_at(&sides.added, across)
            } else {
                Colours::grey(Pairs::splat(2))
            };
            let lit = footprint.filter(texels).mul_high(colour_at(&sides.scaled, across));
            self.pixels[cell][column] = lit.plus(added).pack().lanes();
        }
    }

    /// Sets columns to the mean of those `GAP` to either side. Returns the cells where that errs.
    #[inline(always)]
    fn fill_in<S: Simd, const GAP: usize>(&mut self, cells: u32) -> u32 {
        let mut rough = 0;
        for cell in set_bits(cells) {
            let (pixels, mut apart) = (&mut self.pixels[cell % 8], Ints::<S>::splat(0));
            for column in (0..4 / GAP).map(|n| (2 * n + 1) * GAP) {
                let left = Ints::<S>::load(&pixels[column - GAP]);
                let right = Ints::load(&pixels[column + GAP]);
                apart = apart.greatest_bytes(left.bytes_apart(right));
                pixels[column] = left.mean_bytes(right).lanes();
            }
            let excess = apart.bytes_above(Ints::splat(CONTRAST * 0x0101_0101));
            rough |= u32::from(excess.equal(Ints::splat(0)).signs() != 0xff) << cell;
        }
        rough
    }

    /// Hands `put` a cell's blocks, as [`gradient::fill`](super::gradient::fill) does.
    #[inline(always)]
    pub(super) fn blocks<S: Simd>(&self, cell: usize, mut put: impl FnMut(usize, usize, Ints<S>)) {
        for (strip, [a, b, c, d]) in self.pixels[cell].as_chunks().0[..2].iter().enumerate() {
            let columns = [Ints::load(a), Ints::load(b), Ints::load(c), Ints::load(d)];
            for (row, pixels) in Ints::transpose(columns).into_iter().enumerate() {
                put(4 * strip + row, STRIP * strip + row, pixels);
            }
        }
    }
}
