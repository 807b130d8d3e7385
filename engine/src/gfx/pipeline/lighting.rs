//! The colour of one corner of eight triangles.
//!
//! Light adds up as linear intensity. Its square root, which is close to sRGB's curve, then scales
//! the surface's own colour, so no pixel needs converting.

use glam::{Mat3, Vec3, Vec4};

use super::cull::Draw;
use super::frame_data::FrameData;
use super::lights::{Lights, at_most_full};
use crate::gfx::prepared::VertexAttributes;
use crate::gfx::simd::{Floats, Ints, Simd, Triples, set_bits};
use crate::gfx::{Fog, Shading, Transparency};

/// A pixel is its texel times `scaled`, plus `added`. All run from 0 to about 1.
pub(super) struct Lit<S: Simd> {
    pub(super) scaled: Triples<S>,
    pub(super) added: Triples<S>,
    /// What `scaled` would be under a light of 1.
    pub(super) albedo: Triples<S>,
    /// Opacity or, on an opaque surface, the share of its colour that a shadow takes.
    pub(super) alpha: Floats<S>,
}

/// How a corner lies to the eye. These take long to work out, so all three corners' are begun first.
#[derive(Clone, Copy)]
pub(super) struct Aspect<S: Simd> {
    distance: Floats<S>,
    /// Of unit length: the way from the eye, and the normal on the side that is seen.
    sight: Triples<S>,
    normal: Triples<S>,
}

/// What the three corners have in common.
pub(super) struct Surface<'a, S: Simd> {
    pub(super) data: &'a FrameData<'a>,
    pub(super) draw: &'a Draw<'a>,
    /// The unit normal on the side that is seen.
    pub(super) face: Triples<S>,
    /// The back is seen.
    reversed: Ints<S>,
    normal_rows: [Vec4; 3],
    pub(super) local_lights: u32,
}

/// Turns normals as `rows` turns points, but for their length.
#[inline(always)]
fn normal_rows(draw: &Draw) -> [Vec4; 3] {
    let [x, y, z] = draw.to_view.map(Vec4::truncate);
    let turn = Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
    let size = turn.x_axis.abs().element_sum() + turn.y_axis.abs().element_sum();
    let scale = if draw.mirrored { -1.0 } else { 1.0 } / size;
    // Normals are stored as bytes with 128 for zero.
    [turn.x_axis, turn.y_axis, turn.z_axis]
        .map(|row| (row * scale).extend(-128.0 * scale * row.element_sum()))
}

/// How much of a surface is hidden at a distance.
#[inline(always)]
fn fog_share<S: Simd>(fog: Fog, distance: Floats<S>) -> Floats<S> {
    let thickness =
        (distance - fog.start).positive_part() * ((std::f32::consts::SQRT_2 - 1.0) / fog.half);
    (thickness + 1.0).squared().recip().one_minus()
}

impl<'a, S: Simd> Surface<'a, S> {
    /// `clockwise` is how the triangles run on the screen.
    #[inline(always)]
    pub(super) fn new(
        data: &'a FrameData,
        draw: &'a Draw,
        local_lights: u32,
        corners: [Triples<S>; 3],
        clockwise: Ints<S>,
    ) -> Self {
        let shading = draw.material.shading;
        let mut surface = Self {
            data,
            draw,
            face: corners[0],
            reversed: clockwise ^ -i32::from(draw.mirrored),
            normal_rows: if shading == Shading::Unlit { draw.to_view } else { normal_rows(draw) },
            local_lights,
        };
        if surface.has_pixel_lights() || shading == Shading::Flat {
            let across = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
            surface.face = across.normalised() * Floats::splat(1.0).negated_where(clockwise);
        }
        surface
    }

    /// Point and spot lights may fall on its single pixels.
    #[inline(always)]
    pub(super) fn has_pixel_lights(&self) -> bool {
        self.draw.material.shading == Shading::Ground && self.local_lights != 0
    }

    /// Its corners' colours are all that there is to it.
    #[inline(always)]
    pub(super) fn is_plain(&self) -> bool {
        let is_opaque = self.draw.material.transparency == Transparency::Opaque;
        is_opaque
            && self.draw.mipmaps.is_none()
            && !self.draw.is_mapped()
            && !self.has_pixel_lights()
    }

    /// It has no highlight or local light to vary it from pixel to pixel.
    #[inline(always)]
    pub(super) fn is_matte(&self) -> bool {
        self.draw.material.specular + self.draw.material.reflection == 0.0 && self.local_lights == 0
    }

    #[inline(always)]
    pub(super) fn aspect(&self, point: Triples<S>, attributes: &VertexAttributes) -> Aspect<S> {
        let (material, has_fog) = (self.draw.material, self.data.lights.environment.fog.is_some());
        let mut aspect =
            Aspect { distance: point.z, sight: Triples::splat(Vec3::Z), normal: self.face };
        if material.shading != Shading::Unlit || has_fog {
            aspect.distance = (point.dot(point) + 1e-20).sqrt();
            if self.data.view.perspective {
                aspect.sight = point * aspect.distance.recip();
            }
        }
        if !matches!(material.shading, Shading::Unlit | Shading::Flat) {
            let normal =
                Triples::from_bytes(Ints::load(&attributes.normal)).transformed(&self.normal_rows);
            aspect.normal =
                normal * (normal.dot(normal) + 1e-30).sqrt().recip().negated_where(self.reversed);
        }
        aspect
    }

    #[inline(always)]
    pub(super) fn corner(&self, point: Triples<S>, attributes: &VertexAttributes) -> Lit<S> {
        self.corner_in(self.aspect(point, attributes), point, attributes)
    }

    #[inline(always)]
    pub(super) fn corner_in(
        &self,
        aspect: Aspect<S>,
        point: Triples<S>,
        attributes: &VertexAttributes,
    ) -> Lit<S> {
        let (material, lights) = (self.draw.material, self.data.lights);
        let bytes = Ints::<S>::load(&attributes.colour);
        let albedo =
            Triples::from_bytes(bytes) * Triples::splat(material.colour * self.draw.tint / 255.0);
        let (zero, none) = (Floats::splat(0.0), Triples::splat(Vec3::ZERO));
        let mut lit = Lit { scaled: albedo, added: none, albedo, alpha: zero };
        if material.shading != Shading::Unlit {
            self.light(&mut lit, point, aspect, attributes);
        }
        lit.scaled = lit.scaled + Triples::splat(material.emissive);
        if let Some(fog) = lights.environment.fog.filter(|_| material.fog > 0.0)
            && Floats::splat(fog.start).less(aspect.distance).signs() != 0
        {
            let hidden = fog_share(fog, aspect.distance) * material.fog;
            let clear = hidden.one_minus();
            lit.added = lit.added.towards(lights.sky(aspect.sight), hidden);
            (lit.scaled, lit.albedo, lit.alpha) =
                (lit.scaled * clear, albedo * clear, lit.alpha * clear);
        }
        if material.transparency != Transparency::Opaque {
            lit.alpha = (bytes >> 24 & 0xff).to_floats() * (material.opacity / 255.0);
        } else if material.shading == Shading::Ground {
            // An alpha of zero would mean that it is not ground.
            lit.alpha = lit.alpha.max(Floats::splat(2.0 / 255.0));
        }
        lit
    }

    #[inline(always)]
    fn light(
        &self,
        lit: &mut Lit<S>,
        point: Triples<S>,
        Aspect { sight, normal, .. }: Aspect<S>,
        attributes: &VertexAttributes,
    ) {
        let (draw, material, lights) = (self.draw, self.draw.material, self.data.lights);
        let baked = Triples::from_bytes(Ints::<S>::load(&attributes.light));
        let open = baked.x.squared() * (draw.light.sky / 65025.0);
        let lamp = baked.y.squared() * (1.0 / 65025.0) + draw.light.lamp;
        let upness = normal.dot(Triples::splat(lights.up)) * 0.5 + 0.5;
        let around = &lights.environment;
        let lamp = lamp
            * (open.one_minus().squared().squared() * (1.0 - around.outdoor_lamps)
                + around.outdoor_lamps);
        let from_sky = Triples::splat(around.ground_light * material.ambient)
            .towards(Triples::splat(around.sky_light * material.ambient), upness);
        let mut light =
            from_sky * open + Triples::splat(around.lamp_light * material.ambient) * lamp;

        let is_ground = material.shading == Shading::Ground;
        let shines = material.specular > 0.0 && !is_ground;
        let facing = sight.dot(normal);
        let mirrored = sight - normal * (facing + facing);
        let (mut highlight, mut from_sun) = (Triples::splat(Vec3::ZERO), Floats::splat(0.0));
        let own_sun = 1.0 - around.baked_shadows * (1.0 - draw.light.sun);
        let sunlit = open
            * (baked.z * (-own_sun * around.baked_shadows / 255.0) + own_sun)
            * point.row(draw.sunlight).clamp(0.0, 1.0);
        for (number, directional) in lights.directional.iter().enumerate() {
            let (towards, colour) =
                (Triples::splat(directional.towards), Triples::splat(directional.colour));
            let scattered = normal.dot(towards).positive_part() * sunlit * material.diffuse;
            light = light + colour * scattered;
            if number == 0 {
                from_sun = scattered * directional.colour.y;
            }
            if shines {
                highlight = highlight
                    + colour * (specular(mirrored.dot(towards), material.shininess) * sunlit);
            }
        }
        if !is_ground && self.local_lights != 0 {
            let (mut scattered, mut highlights) =
                (Triples::splat(Vec3::ZERO), Triples::splat(Vec3::ZERO));
            for number in set_bits(self.local_lights) {
                let local = &lights.local[number];
                let ((strength, towards), colour) =
                    (local.arriving(point), Triples::splat(local.colour));
                scattered = scattered + colour * (normal.dot(towards).positive_part() * strength);
                if shines {
                    highlights = highlights
                        + colour * (specular(mirrored.dot(towards), material.shininess) * strength);
                }
            }
            light = light + at_most_full(scattered) * Floats::splat(material.diffuse);
            highlight = highlight + at_most_full(highlights);
        }
        lit.scaled = lit.albedo * light.sqrt();
        if draw.receives_shadows() {
            lit.alpha =
                (from_sun / (light.y + 1e-9)).one_minus().positive_part().sqrt().one_minus();
        }
        if material.reflection > 0.0 {
            let glancing = facing.abs().one_minus();
            let share = (glancing.squared() * glancing * 0.75 + 0.25) * material.reflection;
            lit.scaled = lit.scaled * share.one_minus();
            lit.alpha = lit.alpha * share.one_minus();
            lit.added = reflection(lights, mirrored) * (share * open);
        }
        if shines {
            lit.added = lit.added + highlight * Floats::splat(material.specular);
        }
    }
}

/// Close to `cosine` to the power of `shininess`.
#[inline(always)]
fn specular<S: Simd>(cosine: Floats<S>, shininess: f32) -> Floats<S> {
    (cosine.one_minus() * (shininess / 4.0)).one_minus().positive_part().squared().squared()
}

/// What a mirror shows: the sky, and darker land below the horizon.
#[inline(always)]
fn reflection<S: Simd>(lights: &Lights, direction: Triples<S>) -> Triples<S> {
    lights.sky(direction) * (direction.dot(Triples::splat(lights.up)) * 4.0 + 1.0).clamp(0.3, 1.0)
}
