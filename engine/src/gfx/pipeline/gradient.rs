//! Blends the colours at a cell's corners across its blocks.

use super::pixels::{Colours, STRIP};
use crate::gfx::simd::{Ints, Lanes, Pairs, Simd};

/// The colours have this many bits below those of a pixel's byte.
pub(super) const FINE_BITS: i32 = 4;
/// Each lane's place in a cell's first block, in 32768ths of the cell, in both halves.
const ACROSS: Lanes<i32> = eighths([0, 1, 2, 3, 0, 1, 2, 3]);
const DOWN: Lanes<i32> = eighths([0, 0, 0, 0, 1, 1, 1, 1]);

/// So many eighths as 32768ths, in both halves of each lane.
pub(super) const fn eighths(mut lanes: [i32; 8]) -> Lanes<i32> {
    let mut lane = 0;
    while lane < 8 {
        lanes[lane] *= 0x1000_1000;
        lane += 1;
    }
    Lanes(lanes)
}

/// `corners` are at the cell's first pixel and those of the cells beside it and below. `put` takes
/// a block's number in the cell, its offset from the first, and its pixels.
#[inline(always)]
pub(super) fn fill<S: Simd>(
    [top_left, top_right, bottom_left, bottom_right]: [Colours<S>; 4],
    dither: Colours<S>,
    mut put: impl FnMut(usize, usize, Ints<S>),
) {
    for strip in 0..2 {
        let across = Pairs::load(&ACROSS) + 16384 * strip as i16;
        let top = top_left.towards(top_right, across);
        let change = bottom_left.towards(bottom_right, across).minus(top);
        let mut colour = top.plus(dither).plus(change.share(Pairs::load(&DOWN)));
        let step = change.share(Pairs::splat(8192));
        for row in 0..4 {
            let [blue_red, green_alpha] = colour.0;
            let pixels = (blue_red >> FINE_BITS).to_bytes(green_alpha >> FINE_BITS);
            put(4 * strip + row, STRIP * strip + row, pixels);
            colour = colour.plus(step);
        }
    }
}
