//! Darkens the ground that lies inside shadows, found from each pixel's depth.
//!
//! Whole cells are tried against a shadow's planes first. Most are outside one, or well inside
//! nearly all, so a pixel meets only the one or two planes that pass close by.

use glam::Vec4;

use super::frame_data::FrameData;
use super::pixels::{
    CELL_BLOCKS, Colours, Plane, TilePlanes, cells_between, coordinates, first_block_of,
};
use super::shadow_volumes::{MOST_PLANES, Shadow};
use super::view::Extent;
use crate::gfx::simd::{Floats, Ints, Lanes, Pairs, Simd, Triples, set_bits};

/// A whole shadow, in [`ShadowMask::cover`].
const FULL: f32 = 32767.0;

#[derive(Default)]
pub(super) struct ShadowMask {
    /// For each pixel, how deep it is in the sun's shadows and in contact shadows.
    cover: Plane<i32>,
    /// For each cell, the least and greatest depth of its ground.
    range: [[Lanes<f32>; 8]; 2],
    /// The cells whose `cover` is in use.
    touched: u64,
}

/// The cells of the tile at `origin` that an extent touches.
#[inline(always)]
fn cells_under(extent: Extent, origin: [usize; 2]) -> u64 {
    let Extent { first, last } = extent.in_tile(origin);
    cells_between(first, last)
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
        let (cover, mut colours) = (self.cover.blocks(), tile.colours.blocks());
        let tint = Colours::<S>::from_rgb(Triples::splat(hulls.tint * 16384.0), FULL);
        for cell in set_bits(self.touched) {
            for offset in CELL_BLOCKS {
                let block = first_block_of(cell) + offset;
                let (pixels, cover) =
                    (Ints::<S>::load(&colours.get(block)), Ints::<S>::load(&cover.get(block)));
                let share = pixels >> 17 & 0x7f80;
                let from_sun = Colours::grey(cover.spread().mul_high(share.spread()))
                    .mul_high(tint)
                    .times_four();
                let contact =
                    Colours::grey((cover >> 17).and_not(share.equal(Ints::splat(0))).spread());
                let colour = Colours::unpack(pixels);
                let colour = colour.minus(colour.times_four().mul_high(from_sun));
                colours
                    .set(block, colour.minus(colour.times_four().mul_high(contact)).pack().lanes());
            }
        }
    }

    /// Measures the `wanted` cells, and returns those that hold any ground.
    #[inline(always)]
    fn find_ground<S: Simd>(&mut self, wanted: u64, tile: &mut TilePlanes) -> u64 {
        let (depths, colours, mut ground) = (tile.depths.blocks(), tile.colours.blocks(), 0);
        for cell in set_bits(wanted) {
            let (mut least, mut most) = (Floats::<S>::splat(f32::MAX), Floats::<S>::splat(0.0));
            for offset in CELL_BLOCKS {
                let block = first_block_of(cell) + offset;
                let other = (Ints::<S>::load(&colours.get(block)) >> 24).equal(Ints::splat(0));
                let depth = Floats::<S>::load(&depths.get(block));
                least = least.min(Floats::splat(f32::MAX).where_or(other, depth));
                most = most.max(Floats::<S>(depth.bits().and_not(other).0));
            }
            let most = most.highest();
            self.range[0][cell / 8 % 8].0[cell % 8] = least.lowest().min(most);
            self.range[1][cell / 8 % 8].0[cell % 8] = most;
            ground |= u64::from(most > 0.0) << cell;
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
        let (depths, mut cover) = (tile.depths.blocks(), self.cover.blocks());
        let (origin, perspective) = (tile.origin, data.view.perspective);
        let planes = &data.hulls.planes[shadow.planes.clone()];
        let planes = &planes[..planes.len().min(MOST_PLANES)];
        let at_origin =
            |plane: &Vec4| plane.w + plane.x * origin[0] as f32 + plane.y * origin[1] as f32;
        let centres = (Ints::<S>::count() << 3).to_floats() + 3.5;
        'rows: for row in cells.trailing_zeros() as usize / 8..cells.ilog2() as usize / 8 + 1 {
            let mut inside = (cells >> (8 * row)) as u32 & 0xff;
            let (least, most) =
                (Floats::<S>::load(&self.range[0][row % 8]), Floats::load(&self.range[1][row % 8]));
            let (middle, spread) = ((least + most) * 0.5, (most - least) * 0.5);
            let full = if perspective { most } else { Floats::splat(1.0) };
            // For each cell, a bit for each plane that fades across it.
            let mut close = [Ints::<S>::splat(0); 2];
            for (number, plane) in planes.iter().enumerate() {
                let centre = centres * plane.x
                    + middle * plane.z
                    + (at_origin(plane) + plane.y * (8.0 * row as f32 + 3.5));
                let reach = spread * plane.z.abs() + 3.5 * (plane.x.abs() + plane.y.abs());
                inside &= Floats::splat(0.0).less(centre + reach).signs();
                if inside == 0 {
                    continue 'rows;
                }
                close[number / 32] =
                    close[number / 32] | ((centre - reach).less(full) & (1 << (number % 32)));
            }
            let close = [close[0].lanes(), close[1].lanes()];
            for column in set_bits(inside) {
                let (cell, column) = (8 * row + column, column % 8);
                let first = first_block_of(cell);
                let mut nearest = [Floats::<S>::splat(1e20); 8];
                let (low, high) = (close[0].0[column] as u32, close[1].0[column] as u64);
                for number in set_bits(u64::from(low) | high << 32) {
                    let (plane, [x, y]) = (&planes[number], coordinates::<S>(first));
                    let start = x * plane.x + y * plane.y + at_origin(plane);
                    for (index, nearest) in nearest.iter_mut().enumerate() {
                        let step =
                            plane.x * (index / 4 * 4) as f32 + plane.y * (index % 4 * 2) as f32;
                        let depth = Floats::load(&depths.get(first + CELL_BLOCKS[index]));
                        *nearest = nearest.min(depth * plane.z + (start + step));
                    }
                }
                let kept = Ints::splat(-((self.touched >> cell & 1) as i32));
                self.touched |= 1 << cell;
                for (offset, mut within) in CELL_BLOCKS.into_iter().zip(nearest) {
                    if perspective {
                        within = within / Floats::load(&depths.get(first + offset));
                    }
                    let amount = (within.clamp(0.0, 1.0) * (shadow.density * FULL)).round();
                    let amount = if shadow.contact { amount << 16 } else { amount };
                    let before: Pairs<S> = (Ints::load(&cover.get(first + offset)) & kept).pairs();
                    cover.set(first + offset, before.max(amount.pairs()).lanes());
                }
            }
        }
    }
}
