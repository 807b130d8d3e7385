//! Chooses mip levels, and filters texels.

use super::pixels::Colours;
use crate::gfx::Wrap;
use crate::gfx::mipmaps::{FRACTION_BITS, LEVELS, Mipmaps};
use crate::gfx::simd::{Floats, Ints, Pairs, Simd, TexelColumn, Triples};

/// A white texel, as [`bilinear`] gives it.
pub(super) const WHITE_TEXEL: i16 = 255 * 64;

/// The level whose texels are nearest in size to a pixel, as an index to [`bilinear`].
///
/// `planes` and `changes` are as in `Facets`. `weights` and `divisor` say where on the triangle.
#[inline(always)]
pub(super) fn levels<S: Simd>(
    mipmaps: &Mipmaps,
    planes: [Triples<S>; 3],
    changes: [[Floats<S>; 2]; 2],
    weights: [Floats<S>; 2],
    divisor: Floats<S>,
) -> Ints<S> {
    let across = [planes[1].x - weights[0] * planes[0].x, planes[2].x - weights[1] * planes[0].x];
    let down = [planes[1].y - weights[0] * planes[0].y, planes[2].y - weights[1] * planes[0].y];
    let [u, v] = changes;
    let u_across = (u[0] * across[0] + u[1] * across[1]).squared();
    let v_across = (v[0] * across[0] + v[1] * across[1]).squared();
    let u_down = (u[0] * down[0] + u[1] * down[1]).squared();
    let v_down = (v[0] * down[0] + v[1] * down[1]).squared();
    let scale = divisor.squared();
    let row = LEVELS.ilog2() as i32;
    if mipmaps.anisotropic {
        halvings((v_across + v_down) * scale) << row | halvings((u_across + u_down) * scale)
    } else {
        halvings((u_across + v_across).max(u_down + v_down) * scale) << row
    }
}

/// The logarithm of a step, to the nearest whole number, read from the exponent of its square.
#[inline(always)]
fn halvings<S: Simd>(squared: Floats<S>) -> Ints<S> {
    let level = ((squared.bits() >> 23 & 0xff) - (126 + 2 * FRACTION_BITS)) >> 1;
    level.max(Ints::splat(0)).min(Ints::splat(LEVELS as i32 - 1))
}

/// `uv` is in fractional texels of the full size.
#[inline(always)]
pub(super) fn bilinear<S: Simd>(
    texels: &[TexelColumn],
    mipmaps: &Mipmaps,
    level: i32,
    uv: [Floats<S>; 2],
) -> Colours<S> {
    let level = &mipmaps.levels.as_flattened()[level as usize % (LEVELS * LEVELS)];
    let half_texel = (1 << (FRACTION_BITS - 1)) as f32;
    let mut fixed = [Ints::splat(0); 2];
    for (axis, fixed) in fixed.iter_mut().enumerate() {
        *fixed = (uv[axis] * level.scale[axis] - half_texel).round();
    }
    if mipmaps.clamped {
        for (axis, fixed) in fixed.iter_mut().enumerate() {
            if mipmaps.wrap[axis] == Wrap::Clamp {
                *fixed =
                    fixed.max(Ints::splat(0)).min(Ints::splat(level.mask[axis] << FRACTION_BITS));
            }
        }
    }
    let [u, v] = fixed;
    let row = (v >> FRACTION_BITS & level.mask[1]) * level.stride;
    let index = row + (u >> FRACTION_BITS & level.mask[0]) + level.start;
    let [a, b, c, d] = S::blend_columns(texels, index.0, (v >> (FRACTION_BITS - 6) & 63).0);
    let rightwards = (u << (15 - FRACTION_BITS) & 0x7fff).spread();
    Colours([Pairs(a), Pairs(b)]).towards(Colours([Pairs(c), Pairs(d)]), rightwards)
}
