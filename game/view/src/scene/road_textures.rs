//! The surface of a road: grain, patches, seams, cracks and ruts. What lies across the road shows
//! its speed, since what runs along it seems to stand still.

use chicane_engine::gfx::{Texture, rgb};
use chicane_tracks::Surface;
use glam::{Vec2, Vec3};
use rayon::prelude::*;

use super::noise::{hash, mix, smooth_step, tiling};
use super::palette::Palette;

/// The brightness of the ground's texture, seen from afar.
pub(super) const GRAIN_MEAN: f32 = 0.93;
pub(super) const LINE: u32 = 0xf4f1e6;
/// The metres of road that one repeat covers, and the dashes between lanes in it.
pub(super) const REPEAT: f32 = 24.0;
pub(super) const DASHES: f32 = 2.0;
const TEXELS: Vec2 = Vec2::new(512.0, 256.0);
/// Repairs, which the more worn roads have more of: the middle, half of the size, and the shade.
const PATCHES: [([f32; 2], [f32; 2], f32); 5] = [
    ([0.3, 0.2], [0.075, 0.075], 0.92),
    ([0.66, 0.72], [0.05, 0.11], 1.09),
    ([0.86, 0.36], [0.06, 0.04], 0.89),
    ([0.23, 0.86], [0.23, 0.018], 1.08),
    ([0.57, 0.45], [0.035, 0.03], 0.87),
];

/// `u` runs from the left edge to the right, and `v` along the road.
pub(super) fn texture(surface: Surface, palette: &Palette) -> Texture {
    let [width, height] = TEXELS.as_uvec2().into();
    let paint = |texel: u32| {
        let at = (Vec2::new((texel % width) as f32, (texel / width) as f32) + 0.5) / TEXELS;
        match surface {
            Surface::Tarmac => tarmac(palette, at),
            _ => loose(surface, palette, at),
        }
    };
    let texels: Vec<_> = (0..width * height).into_par_iter().map(paint).collect();
    Texture::painted(width, height, |at| {
        let texel = (at * TEXELS).as_uvec2();
        texels[(texel.y * width + texel.x) as usize].extend(1.0)
    })
}

/// Each texel's own share of roughness, from -1 to 1.
fn speckle(at: Vec2) -> f32 {
    let texel = (at * TEXELS).as_ivec2();
    2.0 * hash(texel.x, texel.y) - 1.0
}

fn tarmac(palette: &Palette, at: Vec2) -> Vec3 {
    let (from_middle, lanes) = ((at.x - 0.5).abs(), f32::from(palette.lanes));
    let mottle = 0.03 * tiling(at, [70, 90]) + 0.03 * tiling(at, [16, 26]);
    let grit = 0.075 * speckle(at) + mottle;
    let is_between_lanes = from_middle < 0.45 && ((at.x * lanes + 0.5).fract() - 0.5).abs() < 0.012;
    let paint = match from_middle {
        0.468..0.484 => Some(LINE),
        _ if is_between_lanes && (at.y * DASHES).fract() < 0.35 => Some(palette.lane_lines),
        _ => None,
    };
    if let Some(paint) = paint {
        return rgb(paint) * (0.97 + grit);
    }
    // Tyres leave streaks, and dust gathers where none runs.
    let rubber = 0.04 * tiling(at, [90, 3]) + 0.025 * tiling(at, [14, 2]);
    let dust = smooth_step(0.4, 0.48, from_middle + 0.03 * tiling(at, [6, 20]));
    rgb(palette.tarmac) * (0.98 + grit + rubber + 0.11 * dust) * repairs(palette.road_wear, at)
}

/// What seams, patches and the tar in cracks multiply tarmac by.
fn repairs(wear: f32, at: Vec2) -> f32 {
    let patches = PATCHES.iter().take((wear * PATCHES.len() as f32).round() as usize);
    for &(middle, half, shade) in patches {
        let outside = (((at - Vec2::from(middle)).abs() - Vec2::from(half)) * TEXELS).max_element();
        if outside < 1.0 {
            return shade * mix(1.0, 0.87, smooth_step(-1.8, -0.3, outside));
        }
    }
    let line = |texels_away: f32| smooth_step(1.5, 0.3, texels_away.abs());
    // The paver lays a third of the width at a time, and stops at another place in each.
    let strip = (3.0 * at.x).floor();
    let along = (at.y + 0.37 * strip + 0.1).fract();
    let across = line((along - 0.5) * TEXELS.y);
    let between = line(((3.0 * at.x + 0.5).fract() - 0.5) / 3.0 * TEXELS.x);
    let seams = 0.24 * across + 0.1 * between;
    let contour = tiling(at, [5, 9]) + 0.2 * tiling(at, [19, 23]);
    let is_cracked =
        smooth_step(0.75 - 0.6 * wear, 0.95 - 0.6 * wear, tiling(at.with_y(at.y + 0.3), [4, 6]));
    let cracks = 0.2 * line(contour * 24.0) * is_cracked * f32::from(wear > 0.0);
    (1.0 - seams - cracks) * (0.975 + 0.05 * (along + 0.5).fract())
}

/// A road of dirt, gravel or snow: packed darker than its verges, rutted, and strewn with stones.
fn loose(surface: Surface, palette: &Palette, at: Vec2) -> Vec3 {
    let [packed, rutted] = match surface {
        Surface::Snow => [Vec3::new(0.86, 0.9, 0.95), Vec3::new(0.64, 0.71, 0.84)],
        _ => [Vec3::new(0.87, 0.78, 0.7), Vec3::new(0.7, 0.58, 0.52)],
    };
    let wander = at.with_x(at.x + 0.006 * tiling(at, [5, 4]));
    let hollows = 0.3 * tiling(at, [12, 20]) + 0.2 * tiling(at, [40, 70]);
    let ruts = 0.6 * tiling(wander, [34, 3]) + 0.3 * tiling(wander, [110, 8]);
    // Wheels beat a washboard into stretches of it.
    let washboard = tiling(at, [7, 64]) * smooth_step(0.0, 0.6, tiling(at, [6, 4]));
    let depth = smooth_step(-0.15, 0.7, ruts + hollows + 0.4 * washboard);
    let edge = smooth_step(0.44, 0.48, (at.x - 0.5).abs() + 0.02 * tiling(at, [10, 28]));
    let shade = packed.lerp(rutted, 0.8 * depth).lerp(Vec3::splat(GRAIN_MEAN), edge);
    // Each stone has its shadow behind it.
    let stone = |at: Vec2| smooth_step(0.72, 0.9, tiling(at, [170, 200]));
    let stones = 0.13 * stone(at) - 0.13 * stone(at + Vec2::Y / TEXELS.y);
    palette.surface(surface) * (shade + 0.035 * speckle(at) + stones)
}
