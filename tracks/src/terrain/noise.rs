//! Smooth noise from integer hashes, the same on every machine.

use glam::Vec2;

/// A number from 0 to 1 for each cell of a lattice.
pub(crate) fn hash(x: i32, z: i32, seed: u32) -> f32 {
    let mut bits = (x as u32).wrapping_mul(0x9e37_79b1)
        ^ (z as u32).wrapping_mul(0x85eb_ca77).rotate_left(15)
        ^ seed.wrapping_mul(0xc2b2_ae3d);
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// From -1 to 1, with about one rise or dip to a unit.
fn smooth(place: Vec2, seed: u32) -> f32 {
    let (cell, t) = (place.floor().as_ivec2(), place - place.floor());
    let t = t * t * (3.0 - 2.0 * t);
    let row = |z| hash(cell.x, z, seed) * (1.0 - t.x) + hash(cell.x + 1, z, seed) * t.x;
    2.0 * (row(cell.y) * (1.0 - t.y) + row(cell.y + 1) * t.y) - 1.0
}

/// Three octaves, each turned so that the lattice does not show, and shaped by `shape`.
fn fbm(mut place: Vec2, seed: u32, shape: impl Fn(f32) -> f32) -> f32 {
    let mut sum = 0.0;
    for (octave, weight) in (0..).zip([0.62, 0.26, 0.12]) {
        sum += weight * shape(smooth(place, seed.wrapping_add(octave)));
        place = Vec2::new(1.7, 1.25).rotate(place) + 17.3;
    }
    sum
}

/// Rounded hills, from -1 to 1.
pub(crate) fn rolling(place: Vec2, seed: u32) -> f32 {
    fbm(place, seed, |value| value)
}

/// Sharp crests, from 0 to 1.
pub(crate) fn ridged(place: Vec2, seed: u32) -> f32 {
    fbm(place, seed, |value| (1.0 - value.abs()) * (1.0 - value.abs()))
}
