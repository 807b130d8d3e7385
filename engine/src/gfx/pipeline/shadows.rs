//! Darkens the ground that lies inside shadows, found from each pixel's depth.
//!
//! Rows of cells, and then cells, are tried against a shadow's planes first. Most are outside one,
//! or well inside nearly all, so a pixel meets only the one or two planes that pass close by.

use super::frame_data::FrameData;
use super::pixels::{
    CELL_BLOCKS, Colours, LANE_X, LANE_Y, Plane, STRIP, TilePlanes, cells_between, first_block_of,
};
use super::shadow_volumes::{MOST_EIGHTS, Shadow};
use super::view::Extent;
use crate::gfx::simd::{Floats, Ints, Lanes, Pairs, Simd, Triples, set_bits, unrolled};

/// A whole shadow, in [`ShadowMask::cover`].
const FULL: f32 = 32767.0;

#[derive(Default)]
pub(super) struct ShadowMask {
    /// For each pixel, how deep it is in the sun's shadows and in contact shadows.
    cover: Plane<i32>,
    /// For each cell, the least and greatest depth of its ground.
    range: [[Lanes<f32>; 8]; 2],
    /// The same for each row of cells.
    row_range: [[f32; 2]; 8],
    /// The cells whose `cover` is in use.
    touched: u64,
}

/// The cells of the tile at `origin` that an extent touches.
#[inline(always)]
fn cells_under(extent: Extent, origin: [usize; 2]) -> u64 {
    let Extent { first, last } = extent.in_tile(origin);
    cells_between(first, last)
}

/// How deep pixels are in a shadow, as [`ShadowMask::cover`] holds it, from their least plane.
#[inline(always)]
pub(super) fn cover_of<S: Simd>(shadow: &Shadow, within: Floats<S>) -> Pairs<S> {
    let amount = (within.clamp(0.0, 1.0) * (shadow.density * FULL)).round();
    (amount << if shadow.contact { 16 } else { 0 }).pairs()
}

#[inline(always)]
pub(super) fn tint<S: Simd>(data: &FrameData) -> Colours<S> {
    Colours::from_rgb(Triples::splat(data.hulls.tint * 16384.0), FULL)
}

/// Takes from pixels the share that their top bytes give, as far as they are covered.
#[inline(always)]
pub(super) fn darkened<S: Simd>(pixels: Ints<S>, cover: Ints<S>, tint: Colours<S>) -> Ints<S> {
    let share = pixels >> 17 & 0x7f80;
    let from_sun = tint.share(cover.spread().mul_round(share.spread()));
    let contact = (cover >> 16).and_not(share.equal(Ints::splat(0))).spread();
    let colour = Colours::unpack(pixels);
    let colour = colour.minus(colour.plus(colour).times(from_sun));
    colour.minus(colour.share(contact)).pack()
}

impl ShadowMask {
    #[inline(always)]
    pub(super) fn cast<S: Simd>(&mut self, data: &FrameData, tile: &mut TilePlanes) {
        let (hulls, origin) = (data.hulls, tile.origin);
        let shadows = hulls.bins.of(tile.number).iter().map(|&n| &hulls.shadows[n as usize]);
        let wanted =
            shadows.clone().fold(0, |all, shadow| all | cells_under(shadow.extent, origin));
        let ground = self.find_ground::<S>(wanted, tile);
        self.touched = 0;
        for shadow in shadows {
            let cells = ground & cells_under(shadow.extent, origin);
            if cells != 0 {
                self.add::<S>(data, shadow, cells, tile);
            }
        }
        let (mut cover, mut colours, tint) =
            (self.cover.blocks(), tile.colours.blocks(), tint::<S>(data));
        for first in set_bits(self.touched).map(first_block_of) {
            let (cover, colours) = (cover.cell(first), colours.cell(first));
            for block in CELL_BLOCKS {
                let pixels = Ints::load(&Lanes(colours[block]));
                colours[block] = darkened(pixels, Ints::load(&Lanes(cover[block])), tint).lanes().0;
            }
        }
    }

    /// Measures the `wanted` cells, and returns those that hold any ground.
    #[inline(always)]
    fn find_ground<S: Simd>(&mut self, wanted: u64, tile: &mut TilePlanes) -> u64 {
        let (mut depths, mut colours, mut ground) =
            (tile.depths.blocks(), tile.colours.blocks(), 0);
        self.range = [[Lanes([1e30; 8]); 8], [Lanes([0.0; 8]); 8]];
        for cell in set_bits(wanted) {
            let (depths, colours) =
                (depths.cell(first_block_of(cell)), colours.cell(first_block_of(cell)));
            let (mut lowest, mut highest) = (Ints::<S>::splat(-1), Ints::<S>::splat(0));
            unrolled!(block in [0, 1, 2, 3, STRIP, STRIP + 1, STRIP + 2, STRIP + 3] {
                let pixels = Ints::load(&Lanes(colours[block]));
                (lowest, highest) = (lowest.least_bytes(pixels), highest | pixels);
            });
            if (highest >> 24).equal(Ints::splat(0)).signs() == 0xff {
                continue;
            }
            let (mut least, mut most) = (Floats::<S>::splat(f32::MAX), Floats::<S>::splat(0.0));
            if (lowest >> 24).equal(Ints::splat(0)).signs() == 0 {
                unrolled!(block in [0, 1, 2, 3, STRIP, STRIP + 1, STRIP + 2, STRIP + 3] {
                    let depth = Floats::load(&Lanes(depths[block]));
                    (least, most) = (least.min(depth), most.max(depth));
                });
            } else {
                for block in CELL_BLOCKS {
                    let other =
                        (Ints::<S>::load(&Lanes(colours[block])) >> 24).equal(Ints::splat(0));
                    let depth = Floats::<S>::load(&Lanes(depths[block]));
                    least = least.min(Floats::splat(f32::MAX).where_or(other, depth));
                    most = most.max(Floats::<S>(depth.bits().and_not(other).0));
                }
            }
            self.range[0][cell / 8 % 8].0[cell % 8] = least.lowest();
            self.range[1][cell / 8 % 8].0[cell % 8] = most.highest();
            ground |= 1 << cell;
        }
        for (row, range) in self.row_range.iter_mut().enumerate() {
            let [least, most] = [&self.range[0][row], &self.range[1][row]];
            *range = [Floats::<S>::load(least).lowest(), Floats::<S>::load(most).highest()];
        }
        ground
    }

    #[inline(always)]
    fn add<S: Simd>(
        &mut self,
        data: &FrameData,
        shadow: &Shadow,
        cells: u64,
        tile: &mut TilePlanes,
    ) {
        let (mut depths, mut cover) = (tile.depths.blocks(), self.cover.blocks());
        let ([left, top], perspective) = (tile.origin.map(|at| at as f32), data.view.perspective);
        let planes = &data.hulls.planes[shadow.planes.clone()];
        let planes = &planes[..planes.len().min(MOST_EIGHTS)];
        // Each plane's value at the tile's corner, for a depth of zero.
        let mut starts = [Lanes::default(); MOST_EIGHTS];
        for (start, [x, y, _, w]) in starts.iter_mut().zip(planes) {
            *start =
                (Floats::<S>::load(w) + Floats::load(x) * left + Floats::load(y) * top).lanes();
        }
        let plane = |number: usize| {
            let ([x, y, z, _], lane) = (&planes[number / 8], number % 8);
            [x, y, z, &starts[number / 8]].map(|term| &term.0[lane])
        };
        let centres = (Ints::<S>::count() << 3).to_floats() + 3.5;
        'rows: for row in cells.trailing_zeros() as usize / 8..cells.ilog2() as usize / 8 + 1 {
            let mut inside = (cells >> (8 * row)) as u32 & 0xff;
            if inside == 0 {
                continue;
            }
            let (first, last) = (inside.trailing_zeros() as f32, inside.ilog2() as f32);
            let ([least, most], down) = (self.row_range[row % 8], 8.0 * row as f32 + 3.5);
            let (mut close, full) = (0_u64, Floats::splat(if perspective { most } else { 1.0 }));
            for (eight, ([x, y, z, _], start)) in planes.iter().zip(&starts).enumerate() {
                let (x, y, z) = (Floats::<S>::load(x), Floats::<S>::load(y), Floats::<S>::load(z));
                let centre = x * (4.0 * (first + last) + 3.5)
                    + y * down
                    + z * ((least + most) * 0.5)
                    + Floats::load(start);
                let reach = x.abs() * (4.0 * (last - first) + 3.5)
                    + y.abs() * 3.5
                    + z.abs() * ((most - least) * 0.5);
                if Floats::splat(0.0).less(centre + reach).signs() != 0xff {
                    continue 'rows;
                }
                close |= u64::from((centre - reach).less(full).signs()) << (8 * eight);
            }

            let (least, most) =
                (Floats::<S>::load(&self.range[0][row % 8]), Floats::load(&self.range[1][row % 8]));
            let (middle, spread) = ((least + most) * 0.5, (most - least) * 0.5);
            let full = if perspective { most } else { Floats::splat(1.0) };
            // For each plane, the cells that it fades across.
            let mut fading = [0_u8; 64];
            for number in set_bits(close) {
                let [&x, &y, &z, &start] = plane(number);
                let centre = centres * x + middle * z + (start + y * down);
                let reach = spread * z.abs() + 3.5 * (x.abs() + y.abs());
                inside &= Floats::splat(0.0).less(centre + reach).signs();
                fading[number % 64] = (centre - reach).less(full).signs() as u8;
            }
            for column in set_bits(inside) {
                let (cell, first) = (8 * row + column, first_block_of(8 * row + column));
                let (depths, cover) = (depths.cell(first), cover.cell(first));
                let crossed = set_bits(close)
                    .fold(0_u64, |all, n| all | u64::from(fading[n % 64] >> column & 1) << n);
                let across = Floats::<S>::load(&LANE_X) + (8 * column) as f32;
                let down = Floats::<S>::load(&LANE_Y) + (8 * row) as f32;
                let mut nearest = [Floats::<S>::splat(1e20); 8];
                for number in set_bits(crossed) {
                    let [&x, &y, &z, &start] = plane(number);
                    let (x, y) = (Floats::<S>::splat(x).pinned(), Floats::<S>::splat(y).pinned());
                    let mut start = across * x + down * y + start;
                    unrolled!(row in [0, 1, 2, 3] {
                        if row > 0 {
                            start = start + (y + y);
                        }
                        let (left, right) = (Lanes(depths[row]), Lanes(depths[STRIP + row]));
                        nearest[row] = nearest[row].min(Floats::load(&left) * z + start);
                        nearest[4 + row] = nearest[4 + row].min(Floats::load(&right) * z + start + x * 4.0);
                    });
                }
                let kept = Ints::splat(-((self.touched >> cell & 1) as i32));
                self.touched |= 1 << cell;
                unrolled!(number in [0, 1, 2, 3, 4, 5, 6, 7] {
                    let (block, mut within) = (CELL_BLOCKS[number], nearest[number]);
                    if perspective && crossed != 0 {
                        within = within / Floats::load(&Lanes(depths[block]));
                    }
                    let before = (Ints::load(&Lanes(cover[block])) & kept).pairs();
                    cover[block] = before.max(cover_of(shadow, within)).lanes().0;
                });
            }
        }
    }
}
