//! Fills the pixels that no triangle covers.

use glam::Vec3;

use super::frame_data::FrameData;
use super::gradient::{self, FINE_BITS};
use super::pixels::{CELL_BLOCKS, Colours, TilePlanes, cells_between, first_block_of};
use super::raster::DepthBuffer;
use crate::gfx::simd::{Floats, Ints, Lanes, Simd, Triples, set_bits};

/// An ordered dither over the bits that packing drops, which hides the gradient's bands.
const DITHER: Lanes<i32> = Lanes([0, 8, 4, 12, 12, 4, 8, 0]);

/// The cells of which some pixels show the sky, and those of which all do.
#[inline(always)]
pub(super) fn open_cells<S: Simd>(depth: &DepthBuffer, far: f32) -> [u64; 2] {
    let (triangles, mut unsure) = (depth.triangles.flat::<u32>(), 0);
    for (row, farthest) in depth.farthest.iter().enumerate() {
        let open = Floats::<S>::load(farthest).less_equal(Floats::splat(far));
        unsure |= u64::from(open.signs()) << (8 * row);
    }
    let (mut some, mut whole) = (0, 0);
    for cell in set_bits(unsure) {
        let (mut any, mut all) = (Ints::<S>::splat(0), Ints::<S>::splat(-1));
        for offset in CELL_BLOCKS {
            let ids = Ints::read(triangles, 8 * (first_block_of(cell % 64) + offset));
            (any, all) = (any | ids, all & ids);
        }
        some |= u64::from(any.signs() != 0) << cell;
        whole |= u64::from(all.signs() == 0xff) << cell;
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
            let white = (255 << FINE_BITS) as f32;
            let sky = Colours::from_rgb(data.lights.sky(sight) * Floats::splat(white), white);
            *halves = [sky.0[0].lanes(), sky.0[1].lanes()];
        }
    }
    let dither = Colours::grey(Ints::<S>::load(&DITHER).spread());
    macro_rules! fill {
        ($cells:expr, |$block:ident, $sky:ident| $pixels:expr) => {
            for cell in set_bits($cells) {
                let (row, column) = (cell / 8 % 8, cell % 8);
                let (above, below) = (&corners[row], &corners[row + 1]);
                gradient::fill(
                    [
                        Colours::lane(&above[0], column),
                        Colours::lane(&above[1], column),
                        Colours::lane(&below[0], column),
                        Colours::lane(&below[1], column),
                    ],
                    dither,
                    #[inline(always)]
                    |_, offset, $sky| {
                        let $block = first_block_of(cell % 64) + offset;
                        colours.set($block, $pixels.lanes());
                    },
                );
            }
        };
    }
    fill!(cells[0], |block, sky| {
        let is_open = Floats::load(&depths.get(block)).less_equal(Floats::splat(far));
        sky.where_or(is_open, Ints::load(&colours.get(block)))
    });
    fill!(cells[1], |block, sky| sky);
}
