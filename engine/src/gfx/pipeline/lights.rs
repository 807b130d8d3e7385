//! A frame's lights, in view space.

use glam::{Affine3A, Vec3};

use super::view::View;
use crate::gfx::bounds::length;
use crate::gfx::simd::{Floats, Simd, Triples};
use crate::gfx::{Beam, Environment, Light};

/// The nearest so many point and spot lights shine: one to a bit of a mask.
const MOST_LOCAL: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Directional {
    pub(super) colour: Vec3,
    pub(super) towards: Vec3,
}

#[derive(Clone, Copy)]
pub(super) struct Local {
    pub(super) colour: Vec3,
    position: Vec3,
    axis: Vec3,
    inverse_range_squared: f32,
    /// Scale and offset, from the cosine of the angle off the axis to the beam's strength.
    cone: [f32; 2],
    /// A sphere round all that it lights.
    pub(super) centre: Vec3,
    pub(super) radius: f32,
}

#[derive(Default)]
pub(super) struct Lights {
    pub(super) directional: Vec<Directional>,
    pub(super) local: Vec<Local>,
    /// With `glow_direction` in view space.
    pub(super) environment: Environment,
    pub(super) up: Vec3,
}

impl Lights {
    pub(super) fn begin(&mut self, environment: &Environment, view: &View) {
        self.directional.clear();
        self.local.clear();
        self.local.reserve(4 * MOST_LOCAL);
        self.environment = *environment;
        let glow = view.to_view.transform_vector3(environment.sky.glow_direction);
        self.environment.sky.glow_direction = glow.normalize_or_zero();
        self.up = view.to_view.transform_vector3(Vec3::Y);
    }

    pub(super) fn add(&mut self, light: Light, to_view: &Affine3A) {
        let position = Vec3::from(to_view.translation);
        let axis = to_view.transform_vector3(Vec3::NEG_Z).normalize_or_zero();
        let (range, cone, ahead, radius) = match light.beam {
            Beam::Directional => {
                return self.directional.push(Directional { colour: light.colour, towards: -axis });
            }
            Beam::Point { range } => (range, [0.0, 1.0], 0.0, range),
            Beam::Spot { range, inner, outer } => {
                let scale = 1.0 / (inner.cos() - outer.cos()).max(1e-4);
                // The sphere through the lamp and the beam's rim is the smaller up to 60°.
                let through = range / (2.0 * outer.cos());
                let (ahead, radius) = if outer < 1.0 { (through, through) } else { (0.0, range) };
                (range, [scale, -outer.cos() * scale], ahead, radius)
            }
        };
        if light.colour.max_element() > 0.0 && range > 0.0 {
            let (inverse_range_squared, centre) = (range.powi(-2), position + axis * ahead);
            let colour = light.colour;
            let local =
                Local { colour, position, axis, inverse_range_squared, cone, centre, radius };
            self.local.push(local);
        }
    }

    pub(super) fn finish(&mut self) {
        let distance = |light: &Local| length(light.centre) - light.radius;
        self.local.sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.local.truncate(MOST_LOCAL);
    }

    /// A bit for each local light that may reach a sphere.
    #[inline]
    pub(super) fn reaching(&self, centre: Vec3, radius: f32) -> u32 {
        self.local.iter().rev().fold(0, |mask, light| {
            mask << 1
                | u32::from(light.centre.distance_squared(centre) < (light.radius + radius).powi(2))
        })
    }

    /// The colour of the sky in unit directions.
    #[inline(always)]
    pub(super) fn sky<S: Simd>(&self, direction: Triples<S>) -> Triples<S> {
        let sky = &self.environment.sky;
        let low = direction.dot(Triples::splat(self.up)).positive_part().one_minus();
        let low = low.squared().squared();
        let facing =
            (direction.dot(Triples::splat(sky.glow_direction)) * 0.5 + 0.5).squared().squared();
        // A wide glow along the horizon, and a tight one round the sun itself.
        let glow = facing * low * 0.6 + facing.squared().squared().squared() * 0.4;
        Triples::splat(sky.zenith).towards(Triples::splat(sky.horizon), low)
            + Triples::splat(sky.glow) * glow
    }
}

/// Dims light, in its own hue, until no channel is over 1. More would bleach a surface.
#[inline(always)]
pub(super) fn at_most_full<S: Simd>(light: Triples<S>) -> Triples<S> {
    light * light.x.max(light.y).max(light.z).max(Floats::splat(1.0)).recip()
}

impl Local {
    /// The share of its light that falls on points of a surface, unless none does.
    #[inline(always)]
    pub(super) fn falling_on<S: Simd>(
        &self,
        points: Triples<S>,
        normal: Triples<S>,
    ) -> Option<Floats<S>> {
        let offset = Triples::splat(self.position) - points;
        let squared = offset.dot(offset) + 1e-12;
        let falloff = (squared * self.inverse_range_squared).one_minus();
        let nearness = squared.sqrt().recip();
        let beam = offset.dot(Triples::splat(self.axis * -self.cone[0])) * nearness + self.cone[1];
        if Floats::splat(0.0).less(falloff.min(beam)).signs() == 0 {
            return None;
        }
        let strength = (falloff.positive_part() * beam.clamp(0.0, 1.0)).squared();
        Some(strength * (offset.dot(normal) * nearness).positive_part())
    }

    /// The share of its light that arrives at points, and the unit directions back to it.
    #[inline(always)]
    pub(super) fn arriving<S: Simd>(&self, points: Triples<S>) -> (Floats<S>, Triples<S>) {
        let offset = Triples::splat(self.position) - points;
        let squared = offset.dot(offset) + 1e-12;
        let towards = offset * squared.sqrt().recip();
        let falloff = (squared * self.inverse_range_squared).one_minus().positive_part();
        let beam = towards.dot(Triples::splat(self.axis * -self.cone[0])) + self.cone[1];
        ((falloff * beam.clamp(0.0, 1.0)).squared(), towards)
    }
}
