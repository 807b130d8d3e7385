//! Chooses mip levels (texture LOD), and filters texels.

use super::gradient::in_halves;
use super::pixels::Colours;
use crate::gfx::Wrap;
use crate::gfx::mipmaps::{FRACTION_BITS, LEVELS, Level, Mipmaps};
use crate::gfx::simd::{Floats, Ints, Lanes, Pairs, Simd, TexelColumn, Vector};

/// A white texel, as [`Footprint::filter`] gives it.
pub(super) const WHITE_TEXEL: i16 = 255 * 64;
pub(super) const HALF_TEXEL: f32 = (1 << (FRACTION_BITS - 1)) as f32;
/// An anisotropic texture is halved while a step is still under the square root of 2 texels, by the
/// root of this, or its fine lines would twist like rope.
const EARLY: f32 = 1.5;

/// How often to halve the texture, across it and down it, for its texels to be nearest in size to
/// a pixel. It takes the change in its coordinates over a pixel across the screen, and down.
#[inline(always)]
pub(super) fn halvings<S: Simd>(
    mipmaps: &Mipmaps,
    across: [Floats<S>; 2],
    down: [Floats<S>; 2],
) -> [Ints<S>; 2] {
    let (across, down) =
        ([across[0].squared(), across[1].squared()], [down[0].squared(), down[1].squared()]);
    let halvings = match mipmaps.anisotropic {
        true => {
            [logarithm((across[0] + down[0]) * EARLY), logarithm((across[1] + down[1]) * EARLY)]
        }
        false => [logarithm((across[0] + across[1]).max(down[0] + down[1])); 2],
    };
    [
        halvings[0].min(Ints::splat(mipmaps.deepest[0])),
        halvings[1].min(Ints::splat(mipmaps.deepest[1])),
    ]
}

/// That of a step in texels, to the nearest whole number, read from the exponent of its square.
#[inline(always)]
fn logarithm<S: Simd>(squared: Floats<S>) -> Ints<S> {
    (((squared.bits() >> 23).pinned() - (126 + 2 * FRACTION_BITS)) >> 1).max(Ints::splat(0))
}

/// An index to [`Mipmaps::levels`].
#[inline(always)]
pub(super) fn level_of<S: Simd>([across, down]: [Ints<S>; 2]) -> Ints<S> {
    down << LEVELS.ilog2() as i32 | across
}

#[inline(always)]
pub(super) fn level(mipmaps: &Mipmaps, level: i32) -> &Level {
    &mipmaps.levels.as_flattened()[level as usize % (LEVELS * LEVELS)]
}

/// Two coordinates in the halves of a lane. Each wraps at 16 bits, as the texture does.
#[inline(always)]
pub(super) fn paired<S: Simd>(u: Floats<S>, v: Floats<S>) -> Ints<S> {
    u.round() & 0xffff | v.round() << 16
}

/// How eight blocks lie on their levels.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    /// Each one's first pixel, and its steps across and down.
    uv: [Lanes<i32>; 3],
    /// The `start`, `strides` and `masks` of each one's [`Level`].
    level: [Lanes<i32>; 3],
}

impl Steps {
    /// `uv` is at the blocks' middles. All are in fractional texels of the full size.
    #[inline(always)]
    pub(super) fn new<S: Simd>(
        mipmaps: &Mipmaps,
        halvings: [Ints<S>; 2],
        uv: [Floats<S>; 2],
        across: [Floats<S>; 2],
        down: [Floats<S>; 2],
    ) -> Self {
        let (mut first, mut across, mut down) = (uv, across, down);
        for axis in 0..2 {
            let scale = Floats::<S>(((Ints::splat(127) - halvings[axis]) << 23).0);
            (across[axis], down[axis]) = (across[axis] * scale, down[axis] * scale);
            first[axis] = uv[axis] * scale - (across[axis] * 1.5 + down[axis] * 0.5 + HALF_TEXEL);
        }
        let places = level_of(halvings) << (size_of::<Level>() / 4).ilog2() as i32;
        let [start, strides, masks, _] =
            S::gather_fours(bytemuck::cast_slice(mipmaps.levels.as_flattened()), places.0);
        Self {
            uv: [
                paired(first[0], first[1]).lanes(),
                paired(across[0], across[1]).lanes(),
                paired(down[0], down[1]).lanes(),
            ],
            level: [Ints::<S>(start).lanes(), Ints::<S>(strides).lanes(), Ints::<S>(masks).lanes()],
        }
    }

    /// That of the pixels from a row of a block on.
    #[inline(always)]
    pub(super) fn footprint<V: Vector>(&self, block: usize, row: usize) -> Footprint<V> {
        static COLUMNS: [i32; 16] = in_halves([0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3], 1);
        let ([first, across, down], [start, strides, masks]) = (&self.uv, &self.level);
        let lower_row = Ints::<V>::each_eight(down, block) & Ints::from_signs(0xf0f0 >> (4 * row));
        let across = Ints::each_eight(across, block).pairs().mul_low(Pairs::read(&COLUMNS, 0));
        let level = [
            Ints::each_eight(start, block),
            Ints::each_eight(strides, block),
            Ints::each_eight(masks, block),
        ];
        Footprint::wrapped(
            level,
            Ints::each_eight(first, block).pairs() + lower_row.pairs() + across,
        )
    }
}

/// Where pixels lie among the texels.
#[derive(Clone, Copy)]
pub(super) struct Footprint<V: Vector> {
    pub(super) index: Ints<V>,
    /// As [`paired`] gives them. Only the fractions count.
    pub(super) uv: Ints<V>,
}

impl<V: Vector> Footprint<V> {
    /// `uv` is in fractional texels of the [`Level`], as [`paired`] gives them.
    #[inline(always)]
    pub(super) fn wrapped([start, strides, masks]: [Ints<V>; 3], uv: Pairs<V>) -> Self {
        let texel = uv.bits() >> FRACTION_BITS & masks;
        Self { index: texel.pairs().dot(strides.pairs()) + start, uv: uv.bits() }
    }
}

impl<S: Simd> Footprint<S> {
    /// `uv` is in fractional texels of the full size.
    #[inline(always)]
    pub(super) fn new(mipmaps: &Mipmaps, number: i32, uv: [Floats<S>; 2]) -> Self {
        let level = level(mipmaps, number);
        let mut fixed = [Ints::splat(0); 2];
        for (axis, fixed) in fixed.iter_mut().enumerate() {
            *fixed = (uv[axis] * level.scale[axis] - HALF_TEXEL).round();
            if mipmaps.wrap[axis] == Wrap::Clamp {
                let last = Ints::splat(level.masks).pinned() >> (16 * axis as i32) & 0xffff;
                *fixed = fixed.max(Ints::splat(0)).min(last << FRACTION_BITS);
            }
        }
        let [u, v] = fixed;
        let texel =
            (u >> FRACTION_BITS & 0xffff | v << (16 - FRACTION_BITS) & !0xffff) & level.masks;
        let index = texel.pairs().dot(Ints::splat(level.strides).pairs()) + level.start;
        Self { index, uv: u & 0xffff | v << 16 }
    }

    #[inline(always)]
    pub(super) fn filter(self, texels: &[TexelColumn]) -> Colours<S> {
        filter(texels, &self.index.lanes().0, self.uv)
    }
}

/// Takes the parts of a [`Footprint`].
#[inline(always)]
pub(super) fn filter<V: Vector>(texels: &[TexelColumn], index: &[i32], uv: Ints<V>) -> Colours<V> {
    let fractions = uv & 0x3f_003f;
    let [a, b, c, d] = V::blend_columns(texels, index, fractions.0);
    let rightwards = (fractions << (15 - FRACTION_BITS)).spread();
    Colours([Pairs(a), Pairs(b)]).towards(Colours([Pairs(c), Pairs(d)]), rightwards)
}
