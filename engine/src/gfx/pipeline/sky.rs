//! Fills the pixels that no triangle covers.

use glam::Vec3;

use super::frame_data::FrameData;
use super::pixels::{
    CELL_BLOCKS, Colours, LANE_X, LANE_Y, STRIP, TilePlanes, WHITE, first_block_of,
};
use crate::gfx::simd::{Floats, Ints, Lanes, Simd, Triples, set_bits};

/// Extra bits of fraction while blending.
const FINE_BITS: i32 = 3;
/// An ordered dither over the two bits that packing drops, which hides the gradient's bands.
const DITHER: Lanes<i32> = Lanes([0, 2, 1, 3, 3, 1, 2, 0]);

/// The sky is worked out at the corners of the `open` cells, and blended across them.
#[inline(always)]
pub(super) fn paint<S: Simd>(data: &FrameData, tile: &mut TilePlanes, open: u64, far: f32) {
    let (depths, mut colours) = (tile.depths.blocks(), tile.colours.blocks());
    let (view, origin) = (data.view, tile.origin);
    let (first, last) = (open.trailing_zeros() as usize / 8, open.ilog2() as usize / 8);
    // By row of corners, then the cells' left or right, then half of the colour.
    let mut corners = [[[Lanes::default(); 2]; 2]; 9];
    for (row, sides) in corners.iter_mut().enumerate().take(last + 2).skip(first) {
        for (side, halves) in sides.iter_mut().enumerate() {
            let x = (Ints::<S>::count() << 3).to_floats()
                + ((origin[0] + 8 * side) as f32 - view.centre.x);
            let y = Floats::splat(((origin[1] + 8 * row) as f32 - view.centre.y) / view.focal.y);
            let sight = match view.perspective {
                true => {
                    Triples { x: x * view.focal.x.recip(), y, z: Floats::splat(1.0) }.normalised()
                }
                false => Triples::splat(Vec3::Z),
            };
            let white = WHITE * (1 << FINE_BITS) as f32;
            let sky = Colours::from_rgb(data.lights.sky(sight) * Floats::splat(white), white);
            *halves = [sky.0[0].lanes(), sky.0[1].lanes()];
        }
    }
    let across = (Floats::<S>::load(&LANE_X) * 4096.0).round().spread();
    let down = (Floats::<S>::load(&LANE_Y) * 4096.0).round().spread();
    let dither = Colours::grey(Ints::load(&DITHER).spread());
    for cell in set_bits(open) {
        let (row, column) = (cell / 8 % 8, cell % 8);
        let mut ends = [dither; 2];
        for (index, offset) in CELL_BLOCKS.into_iter().enumerate() {
            if index % 4 == 0 {
                for (end, [left, right]) in ends.iter_mut().zip(&corners[row..]) {
                    let left = Colours::lane(left, column);
                    let right = Colours::lane(right, column);
                    *end = left.towards(right, across + (offset / STRIP * 16384) as i16);
                }
            }
            let [blue_red, green] = ends[0].towards(ends[1], down + (index % 4 * 8192) as i16).0;
            let sky = Colours([blue_red >> FINE_BITS, green >> FINE_BITS]).plus(dither).pack();
            let block = first_block_of(cell) + offset;
            let is_open = Floats::load(&depths.get(block)).less_equal(Floats::splat(far));
            colours.set(block, sky.where_or(is_open, Ints::load(&colours.get(block))).lanes());
        }
    }
}
