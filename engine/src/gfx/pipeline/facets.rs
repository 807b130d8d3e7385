//! What shading needs of eight triangles, worked out when one of them proves to be visible.
//!
//! A point of a triangle is `p + b·e + c·f`, from its first corner along two sides. With `p`, `e`
//! and `f` in homogeneous screen coordinates, a pixel `s = (x, y, 1)` has `s·(e×f)`, `s·(f×p)` and
//! `s·(p×e)` in the ratio 1 : b : c. That is correct in perspective, even for a corner behind the eye.

use super::Staged;
use super::cull::Draw;
use super::geometry::{Source, corners_in_view, divisors};
use super::lighting::{Surface, normal_rows};
use super::pixels::{Colours, WHITE};
use super::sample;
use super::tile::stage;
use crate::gfx::simd::{Floats, Ints, Lanes, Pairs, Simd, Triples, set_bits};
use crate::gfx::{Shading, Transparency, Wrap};

/// The weight of a corner at that corner.
pub(super) const WHOLE: f32 = 16384.0;
/// A scale of 1 in [`Facets::scaled`]. Up to twice as much fits.
pub(super) const UNIT: f32 = 4096.0;
/// One mip level serves a triangle whose far corner is at most this many times as far as its near.
const ONE_LEVEL_WITHIN: f32 = 1.12;
pub(super) const LEVEL_VARIES: i32 = -1;

/// A value at the first corner, and its changes to the second and third.
pub(super) type Ramp<T> = [Lanes<T>; 3];
/// A ramp for each half of a [`Colours`].
pub(super) type ColourRamp = [Ramp<i32>; 2];

#[derive(Default)]
pub(super) struct Facets {
    /// One over the divisor, and the second and third corners' weights over it. Each is a change
    /// across, a change down, and a value at the tile's origin.
    pub(super) planes: [[Lanes<f32>; 3]; 3],
    /// In fractional texels of the full size.
    pub(super) uv: [Ramp<f32>; 2],
    pub(super) level: Lanes<i32>,
    /// The least and greatest of the first plane within the triangle.
    pub(super) nearness: [Lanes<f32>; 2],
    pub(super) scaled: ColourRamp,
    pub(super) added: ColourRamp,
    pub(super) has_added: bool,
    /// A bit for each light that falls on single pixels. The fields below serve those.
    pub(super) pools: Lanes<i32>,
    pub(super) albedo: ColourRamp,
    pub(super) position: [[Lanes<f32>; 3]; 3],
    pub(super) normal: [Lanes<f32>; 3],
}

impl Facets {
    #[inline(never)]
    pub(super) fn prepare<S: Simd>(&mut self, staged: &Staged, source: Source, tile: [usize; 2]) {
        stage!({
            let (draw, lens) = (&staged.draws[source.draw as usize], staged.lens);
            let corners = corners_in_view::<S>(draw, source.packet);
            let centre = [lens.centre.x - tile[0] as f32, lens.centre.y - tile[1] as f32];
            let mut on_screen = corners;
            for point in &mut on_screen {
                let z = divisors(lens, point.z);
                let (x, y) = (
                    point.x * lens.focal.x + z * centre[0],
                    point.y * lens.focal.y + z * centre[1],
                );
                *point = Triples { x, y, z };
            }
            let (p, e, f) =
                (on_screen[0], on_screen[1] - on_screen[0], on_screen[2] - on_screen[0]);
            let normal = e.cross(f);
            let volume = normal.dot(p);
            let inverse = volume.recip();
            let planes =
                [normal * inverse, f.cross(p) * (inverse * WHOLE), p.cross(e) * (inverse * WHOLE)];
            self.planes = [planes[0].lanes(), planes[1].lanes(), planes[2].lanes()];
            if draw.mipmaps.is_some() {
                self.map_texture(draw, source, planes, [p.z, on_screen[1].z, on_screen[2].z]);
            }
            self.light(staged, draw, source, corners, Floats::splat(0.0).less(volume));
        });
    }

    #[inline(always)]
    fn map_texture<S: Simd>(
        &mut self,
        draw: &Draw,
        source: Source,
        planes: [Triples<S>; 3],
        [a, b, c]: [Floats<S>; 3],
    ) {
        let Some(mipmaps) = draw.mipmaps else { return };
        let looks = &draw.mesh.looks[source.packet as usize];
        let mut changes = [[a; 2]; 2];
        for (axis, change) in changes.iter_mut().enumerate() {
            let (mut first, scale) = (Floats::<S>::load(&looks[0].uv[axis]), mipmaps.scale[axis]);
            change[0] = (Floats::load(&looks[1].uv[axis]) - first) * (scale / WHOLE);
            change[1] = (Floats::load(&looks[2].uv[axis]) - first) * (scale / WHOLE);
            if mipmaps.wrap[axis] != Wrap::Clamp {
                // Whole repeats only cost precision. A mirrored texture repeats every two.
                first = first - (first.round() & !1).to_floats();
            }
            self.uv[axis] = [(first * scale).lanes(), change[0].lanes(), change[1].lanes()];
        }
        let (near, far) = (a.min(b).min(c), a.max(b).max(c));
        self.nearness = [far.recip().lanes(), near.max(Floats::splat(1e-9)).recip().lanes()];
        let middle = [Floats::splat(WHOLE / 3.0); 2];
        let level = sample::levels(mipmaps, planes, changes, middle, (a + b + c) * (1.0 / 3.0));
        self.level =
            level.where_or(far.less(near * ONE_LEVEL_WITHIN), Ints::splat(LEVEL_VARIES)).lanes();
    }

    /// `clockwise` is how the triangles run on the screen.
    #[inline(always)]
    fn light<S: Simd>(
        &mut self,
        staged: &Staged,
        draw: &Draw,
        source: Source,
        corners: [Triples<S>; 3],
        clockwise: Ints<S>,
    ) {
        let material = draw.material;
        let pooled = material.shading == Shading::Ground && source.lights != 0;
        let sides = [corners[1] - corners[0], corners[2] - corners[0]];
        let mut face = sides[0];
        if pooled || material.shading == Shading::Flat {
            face =
                sides[0].cross(sides[1]).normalised() * Floats::splat(1.0).negated_where(clockwise);
        }
        let is_lit = material.shading != Shading::Unlit;
        let surface = Surface {
            staged,
            draw,
            face,
            reversed: clockwise ^ -i32::from(draw.mirrored),
            normal_rows: if is_lit { normal_rows(draw) } else { draw.to_view },
            local_lights: source.lights,
        };
        let is_plain =
            material.transparency == Transparency::Opaque && draw.mipmaps.is_none() && !pooled;
        let may_add = (is_lit && material.specular + material.reflection > 0.0)
            || (staged.lights.environment.fog.is_some() && material.fog > 0.0);
        self.has_added = may_add && !is_plain;
        let (unit, zero) = (Floats::splat(UNIT), Floats::splat(0.0));
        for (corner, looks) in draw.mesh.looks[source.packet as usize].iter().enumerate() {
            let lit = surface.corner(corners[corner], looks);
            // With no texture to come between them, the two terms are one.
            let scaled = if is_plain { lit.scaled + lit.added } else { lit.scaled };
            let has_alpha = material.transparency != Transparency::Opaque;
            // A shadow's share is added, so that the texture's alpha does not scale it.
            let alpha = if has_alpha || draw.mipmaps.is_none() {
                [lit.alpha, zero]
            } else {
                [zero, lit.alpha]
            };
            set_corner(
                &mut self.scaled,
                corner,
                Colours::new(scaled * unit, alpha[0] * unit, 2.0 * UNIT - 1.0),
            );
            let white = Floats::splat(4.0 * WHITE);
            set_corner(
                &mut self.added,
                corner,
                Colours::new(lit.added * white, alpha[1] * white, 2.0 * UNIT - 1.0),
            );
            if pooled {
                set_corner(
                    &mut self.albedo,
                    corner,
                    Colours::new(lit.albedo * unit, zero, 2.0 * UNIT - 1.0),
                );
            }
        }
        self.has_added |= material.shading == Shading::Ground && draw.mipmaps.is_some();
        self.pools = Lanes::default();
        if pooled {
            let per_weight = Floats::splat(1.0 / WHOLE);
            self.position = [
                corners[0].lanes(),
                (sides[0] * per_weight).lanes(),
                (sides[1] * per_weight).lanes(),
            ];
            self.normal = face.lanes();
            self.pools = pools(staged, source.lights, corners).lanes();
        }
    }
}

/// For each triangle, those of the `candidates` whose balls touch its own.
#[inline(always)]
fn pools<S: Simd>(staged: &Staged, candidates: u32, corners: [Triples<S>; 3]) -> Ints<S> {
    let centre = (corners[0] + corners[1] + corners[2]) * Floats::splat(1.0 / 3.0);
    let mut squared = Floats::splat(0.0);
    for corner in corners {
        squared = squared.max((corner - centre).dot(corner - centre));
    }
    let (radius, mut pools) = (squared.sqrt(), Ints::splat(0));
    for number in set_bits(candidates) {
        let light = &staged.lights.local[number];
        let offset = centre - Triples::splat(light.centre);
        pools =
            pools | (offset.dot(offset).less((radius + light.radius).squared()) & (1 << number));
    }
    pools
}

/// Corners must be set in order.
#[inline(always)]
fn set_corner<S: Simd>(ramp: &mut ColourRamp, corner: usize, colours: Colours<S>) {
    for (ramp, half) in ramp.iter_mut().zip(colours.0) {
        // A weight is a quarter of what `mul_high` takes for 1.
        ramp[corner] =
            if corner == 0 { half } else { (half - Pairs::load(&ramp[0])).times_four() }.lanes();
    }
}
