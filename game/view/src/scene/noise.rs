//! Repeatable randomness for textures, shapes and colours.

use glam::{IVec2, Vec2};

/// From 0 to 1.
pub(super) fn hash(x: i32, y: i32) -> f32 {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b1)
        ^ (y as u32).wrapping_add(0x7f4a).wrapping_mul(0x85eb_ca6b);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    ((mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39) >> 8) as f32 / (1 << 24) as f32
}

/// Hills and hollows from -1 to 1, so many across and down a square that tiles.
pub(super) fn tiling(at: Vec2, cells: [i32; 2]) -> f32 {
    let period = IVec2::from(cells);
    blend(at * period.as_vec2(), |cell| {
        // A division would be most of the work, and few places lie outside the square.
        let is_inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(period).all();
        let first = if is_inside { cell } else { cell.rem_euclid(period) };
        [first, IVec2::select((first + 1).cmpeq(period), IVec2::ZERO, first + 1)]
    })
}

/// Hills and hollows from -1 to 1, about `size` across.
pub(super) fn rolling(at: Vec2, size: f32) -> f32 {
    blend(at / size, |cell| [cell, cell.wrapping_add(IVec2::ONE)])
}

/// `corners` gives the lowest and the highest corner of a cell.
fn blend(at: Vec2, corners: impl Fn(IVec2) -> [IVec2; 2]) -> f32 {
    // `floor` would be a call to libm, and most of the work.
    let cell = at.as_ivec2().wrapping_sub(IVec2::from(at.cmplt(at.as_ivec2().as_vec2())));
    let within = (at - cell.as_vec2()).map(|share| smooth_step(0.0, 1.0, share));
    let [low, high] = corners(cell);
    let row = |y| mix(hash(low.x, y), hash(high.x, y), within.x);
    2.0 * mix(row(low.y), row(high.y), within.y) - 1.0
}

pub(super) fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Eases from 0 at `from` to 1 at `to`, which may be the lower.
pub(super) fn smooth_step(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
