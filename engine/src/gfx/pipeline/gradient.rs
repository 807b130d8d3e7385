//! Blends the colours at a cell's corners across its pixels.

use super::pixels::{CellPixels, Colours};
use crate::gfx::simd::{Pairs, Vector, each_vector, unrolled};

/// The colours have this many bits below those of a pixel's byte.
pub(super) const FINE_BITS: i32 = 4;
/// Each lane's place in the first four rows of a cell's first strip.
static ACROSS: [i32; 16] = eighths([0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3]);
static DOWN: [i32; 16] = eighths([0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3]);
/// An ordered dither over the bits that packing drops, which hides a gradient's bands.
static DITHER: [i32; 16] = in_halves([0, 8, 4, 12, 12, 4, 8, 0, 0, 8, 4, 12, 12, 4, 8, 0], 1);

/// So many eighths as 32768ths, in both halves of each lane.
pub(super) const fn eighths<const N: usize>(lanes: [i32; N]) -> [i32; N] {
    in_halves(lanes, 4096)
}

/// Multiplies each, holds it to 32767, and puts it in both halves of its lane.
pub(super) const fn in_halves<const N: usize>(mut lanes: [i32; N], scale: i32) -> [i32; N] {
    let mut lane = 0;
    while lane < N {
        let value = lanes[lane] * scale;
        lanes[lane] = if value < 0x7fff { value } else { 0x7fff } * 0x1_0001;
        lane += 1;
    }
    lanes
}

/// `corners` are at the cell's first pixel and those of the cells beside it and below.
#[inline(always)]
pub(super) fn fill<V: Vector, const DITHERED: bool>(
    [top_left, top_right, bottom_left, bottom_right]: [Colours<V>; 4],
) -> CellPixels {
    let mut pixels = CellPixels::BLACK;
    unrolled!(strip in [0, 1] {
        let across = Pairs::read(&ACROSS, 0) + 16384 * strip as i16;
        let top = top_left.towards(top_right, across);
        let change = bottom_left.towards(bottom_right, across).minus(top);
        let half = change.share(Pairs::splat(16384));
        each_vector!(row in 4, V, {
            let mut colour = top.plus(change.share(Pairs::read(&DOWN, 4 * row)));
            if DITHERED {
                colour = colour.plus(Colours::grey(Pairs::read(&DITHER, 4 * row)));
            }
            unrolled!(lower in [0, 4] {
                let [blue_red, green_alpha] = if lower == 0 { colour } else { colour.plus(half) }.0;
                let packed = (blue_red >> FINE_BITS).to_bytes(green_alpha >> FINE_BITS);
                packed.write(&mut pixels.0[strip], 4 * (row + lower));
            });
        });
    });
    pixels
}
