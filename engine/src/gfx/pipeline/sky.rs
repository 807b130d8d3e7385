//! Fills the pixels that no triangle covers.

use glam::Vec3;

use super::depth::DepthBuffer;
use super::frame_data::FrameData;
use super::gradient::{self, FINE_BITS};
use super::pixels::{Colours, TILE, TilePlanes, cells_between, first_block_of};
use super::visibility::Visibility;
use crate::gfx::simd::{
    Floats, Ints, Lanes, Simd, Triples, Vector, each_vector, set_bits, unrolled,
};

/// The cells of which some pixels show the sky, and those of which all do.
#[inline(always)]
pub(super) fn open_cells<S: Simd>(
    depth: &DepthBuffer,
    visibility: &mut Visibility,
    far: f32,
) -> [u64; 2] {
    let (mut unsure, mut some, mut whole) = (0, 0, 0);
    for (row, farthest) in depth.farthest.iter().enumerate() {
        let open = Floats::<S>::load(farthest).less_equal(Floats::splat(far));
        unsure |= u64::from(open.signs()) << (8 * row);
    }
    for cell in set_bits(unsure) {
        let [any, all] = visibility.is_open(cell % 64);
        (some, whole) = (some | u64::from(any) << cell, whole | u64::from(all) << cell);
    }
    [some & !whole, whole]
}

/// The sky is worked out at the corners of the [`open_cells`], and blended across them.
#[inline(always)]
pub(super) fn paint<S: Simd>(data: &FrameData, tile: &mut TilePlanes, cells: [u64; 2], far: f32) {
    let in_picture = cells_between([0; 2], tile.size.map(|side| side - 1));
    let cells = cells.map(|cells| cells & in_picture);
    let open = cells[0] | cells[1];
    if open == 0 {
        return;
    }
    let (mut depths, mut colours) = (tile.depths.blocks(), tile.colours.blocks());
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
            let white = (255 << FINE_BITS) as f32;
            let sky = Colours::from_rgb(data.lights.sky(sight) * Floats::splat(white), white);
            *halves = [sky.0[0].lanes(), sky.0[1].lanes()];
        }
    }
    macro_rules! fill {
        ($cells:expr, |$sky:ident, $depths:ident, $before:ident| $pixels:expr) => {
            for cell in set_bits($cells) {
                let (row, column, first) = (cell / 8 % 8, cell % 8, first_block_of(cell % 64));
                let (above, below) = (&corners[row], &corners[row + 1]);
                let sky = gradient::fill::<S::Native, true>([
                    Colours::lane(&above[0], column),
                    Colours::lane(&above[1], column),
                    Colours::lane(&below[0], column),
                    Colours::lane(&below[1], column),
                ]);
                let (depths, colours) = (depths.cell(first).as_flattened(), colours.cell(first).as_flattened_mut());
                unrolled!(strip in [0, 1] {
                    each_vector!(row in 8, S::Native, {
                        let at = 4 * (TILE * strip + row);
                        let $sky = Ints::<S::Native>::read(&sky.0[strip], 4 * row);
                        let $depths = Floats::<S::Native>::read(depths, at);
                        let $before = Ints::<S::Native>::read(colours, at);
                        $pixels.write(colours, at);
                    });
                });
            }
        };
    }
    fill!(cells[0], |sky, depths, before| sky
        .where_or(depths.less_equal(Floats::splat(far)), before));
    fill!(cells[1], |sky, _depths, _before| sky);
}
