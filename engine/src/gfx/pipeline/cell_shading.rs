//! Colours the fragments of large triangles a cell at a time.
//!
//! Light and texture coordinates are worked out at the corners of eight cells at once, and blended
//! across each. `columns` filters the texture.

use super::columns::{Corners, Four};
use super::fragments::{BlockList, CellMask, Fragment, Fragments};
use super::gradient;
use super::interpolate::{Pick, height};
use super::pixels::{CellPixels, Colours, STRIP};
use super::sample::{self, HALF_TEXEL, paired};
use super::setup::{UNIT, WHOLE};
use super::shader::Shader;
use super::texturing::Scratch;
use crate::gfx::Wrap;
use crate::gfx::mipmaps::{FRACTION_BITS, Mipmaps};
use crate::gfx::simd::{Floats, Ints, Pairs, Simd, Vector, set_bits, stage};

/// The most that distance may change over a cell, across and down. Perspective is followed only down it.
const BEND: [f32; 2] = [0.07, 0.2];
/// The most that blending may miss the light in a cell's middle by: 2 levels of 255.
const LIGHT_ERROR: i32 = 2 * UNIT as i32 / 255;
/// Filtered columns are at most this many texels apart, so no detail can lie between them.
const SPACING: f32 = 0.75;

impl Shader<'_> {
    /// Hands `put` each cell, with its mask and its pixels.
    /// Cells that cannot be shaded from their corners join the fragments of blocks.
    #[inline(always)]
    pub(super) fn cells<S: Simd>(
        self,
        fragments: &mut Fragments,
        scratch: &mut Scratch,
        put: impl FnMut(Fragment, CellMask, &CellPixels),
    ) {
        let (cells, masks, blocks) = fragments.take_cells();
        if cells.is_empty() {
            return;
        }
        if self.setup.flat.is_some() || self.draw.is_mapped() {
            return cells.iter().zip(masks).for_each(|(&cell, &mask)| blocks.add_cell(cell, mask));
        }
        stage!(self.shade_cells::<S>(cells, masks, blocks, scratch, put));
    }

    #[inline(always)]
    fn shade_cells<S: Simd>(
        self,
        cells: &[Fragment],
        masks: &[CellMask],
        blocks: &mut BlockList,
        Scratch { corners, queue }: &mut Scratch,
        mut put: impl FnMut(Fragment, CellMask, &CellPixels),
    ) {
        for (cells, masks) in cells.chunks(8).zip(masks.chunks(8)) {
            let all = 0xff >> (8 - cells.len());
            let suited = self.corners::<S>(cells, corners) & all;
            for index in set_bits(all & !suited) {
                blocks.add_cell(cells[index], masks[index]);
            }
            let Some(mipmaps) = self.draw.mipmaps else {
                for index in set_bits(suited) {
                    put(cells[index], masks[index], &plain_cell::<S::Native>(corners, index));
                }
                continue;
            };
            corners.filter::<S>(
                suited,
                (mipmaps, self.data.texels, self.setup.has_added),
                queue,
                #[inline(always)]
                |index, pixels| put(cells[index], masks[index], pixels),
            );
        }
    }

    /// Works out the corners of up to eight cells. Returns those that can be shaded from them.
    #[inline(always)]
    fn corners<S: Simd>(self, cells: &[Fragment], out: &mut Corners) -> u32 {
        let (setup, [left, top]) = (self.setup, self.corner.0);
        let (pick, blocks) = Fragment::lanes_and_blocks::<S>(cells);
        let x = (blocks >> STRIP.ilog2() as i32).to_floats() * 4.0 + left;
        let y = (blocks & (STRIP as i32 - 1)).to_floats() * 2.0 + top;
        let [first, second, third] = &setup.planes;
        let (first, second, third) =
            (pick.triples(first), pick.triples(second), pick.triples(third));
        let nearness = height(first, [x + 4.0, y + 4.0]);
        let mut suits = first.x.abs().less(nearness * (BEND[0] / 8.0))
            & first.y.abs().less(nearness * (BEND[1] / 8.0));
        let mut weights = [[x; 2]; 4];
        for (corner, weights) in weights.iter_mut().enumerate() {
            let at = [x + (corner % 2 * 8) as f32, y + (corner / 2 * 8) as f32];
            let divisor = height(first, at).recip();
            let [b, c] = [height(second, at) * divisor, height(third, at) * divisor];
            // Colours fit in 16 bits so far outside the triangle.
            let limit = Floats::splat(2.0 * WHOLE - 1.0);
            suits = suits & Floats::splat(-WHOLE).less(b.min(c)) & b.max(c).max(b + c).less(limit);
            *weights = [b, c];
        }
        if suits.signs() == 0 {
            return 0;
        }
        for (corner, [b, c]) in weights.into_iter().enumerate() {
            let rounded = [b.round(), c.round()];
            let [scaled, added] = setup.terms::<S, true, true>(self.data.lights, pick, rounded);
            (out.scaled[corner], out.added[corner]) = (scaled.lanes(), added.lanes());
        }
        if setup.pixel_lights != 0 {
            suits = suits & self.is_evenly_lit(pick, weights, out);
        }
        if let Some(mipmaps) = self.draw.mipmaps {
            out.bend = (first.y / nearness * (8.0 * 32768.0)).round().spread().lanes();
            suits = suits & self.map_corners(mipmaps, pick, weights, out);
        }
        suits.signs()
    }

    /// The cells in whose middle point and spot lights give much the mean of the corners.
    #[inline(always)]
    fn is_evenly_lit<S: Simd>(
        self,
        pick: Ints<S>,
        [a, b, c, d]: Four<[Floats<S>; 2]>,
        corners: &Corners,
    ) -> Ints<S> {
        let middle = [
            ((a[0] + b[0] + c[0] + d[0]) * 0.25).round(),
            ((a[1] + b[1] + c[1] + d[1]) * 0.25).round(),
        ];
        let [mut error, _] = self.setup.terms::<S, false, true>(self.data.lights, pick, middle);
        for corner in &corners.scaled {
            error = error.minus(Colours::load(corner).quarter());
        }
        let ([first, second], zero) = (error.0, Pairs::splat(0));
        let worst = first.max(zero - first).max(second.max(zero - second)).bits();
        (worst & 0xffff).max(worst >> 16).less(Ints::splat(LIGHT_ERROR))
    }

    /// Places the corners on their mip levels. Returns the cells whose coordinates can wrap at 16 bits.
    #[inline(always)]
    fn map_corners<S: Simd>(
        self,
        mipmaps: &Mipmaps,
        pick: Ints<S>,
        weights: Four<[Floats<S>; 2]>,
        out: &mut Corners,
    ) -> Ints<S> {
        let zero = Floats::<S>::splat(0.0);
        let (mut uv, mut across, mut down) = ([[zero; 4]; 2], [zero; 2], [zero; 2]);
        for (axis, uv) in uv.iter_mut().enumerate() {
            for (uv, weights) in uv.iter_mut().zip(weights) {
                *uv = self.setup.texture_coordinate(pick, axis, weights);
            }
            let (falling, rising) = (uv[3] - uv[0], uv[1] - uv[2]);
            across[axis] = (falling + rising) * (1.0 / 16.0);
            down[axis] = (falling - rising) * (1.0 / 16.0);
        }
        let halvings = sample::halvings(mipmaps, across, down);
        out.levels = sample::level_of(halvings).lanes();
        let (mut fits, mut step) = (Ints::splat(-1), zero);
        for (axis, uv) in uv.iter_mut().enumerate() {
            let scale = Floats::<S>(((Ints::splat(127) - halvings[axis]) << 23).0);
            for uv in &mut *uv {
                *uv = *uv * scale - HALF_TEXEL;
            }
            step = step.max(across[axis].abs() * scale);
            let bits = mipmaps.deepest[axis] + FRACTION_BITS;
            fits = fits & Ints::splat(bits - 17).less(halvings[axis]);
            if mipmaps.wrap[axis] == Wrap::Clamp {
                let last = scale * (1 << bits) as f32 - 2.0 * HALF_TEXEL;
                let [a, b, c, d] = *uv;
                fits = fits & zero.less(a.min(b).min(c.min(d))) & a.max(b).max(c.max(d)).less(last);
            }
        }
        for (corner, out) in out.uv.iter_mut().enumerate() {
            *out = paired(uv[0][corner], uv[1][corner]).lanes();
        }
        let spacing = SPACING * 2.0 * HALF_TEXEL;
        for (within, wider) in out.within.iter_mut().zip([2.0, 4.0, 8.0]) {
            *within = Floats::splat(spacing / wider).less(step).signs();
        }
        fits
    }
}

#[inline(always)]
fn plain_cell<V: Vector>(corners: &Corners, lane: usize) -> CellPixels {
    let mut colours = [Colours::<V>::grey(Pairs::splat(0)); 4];
    for (corner, colour) in colours.iter_mut().enumerate() {
        let scaled = Colours::lane(&corners.scaled[corner], lane).share(Pairs::splat(255 * 128));
        let added = Colours::lane(&corners.added[corner], lane);
        *colour = scaled.plus(scaled).plus(added.times_four());
    }
    gradient::fill::<V, false>(colours)
}
