//! Interpolates a packet's triangle setup at eight places: a block's pixels, or the middles of eight blocks.

use super::lights::{Lights, at_most_full};
use super::pixels::Colours;
use super::setup::{ColourRamp, TriangleSetup, UNIT, WHOLE};
use crate::gfx::simd::{Floats, Ints, Lanes, Pairs, Simd, Triples, set_bits};

/// Says which of the packet's triangles each of the eight places is on.
pub(super) trait Pick<S: Simd>: Copy {
    fn floats(self, values: &Lanes<f32>) -> Floats<S>;
    fn ints(self, values: &Lanes<i32>) -> Ints<S>;

    #[inline(always)]
    fn triples(self, [x, y, z]: &[Lanes<f32>; 3]) -> Triples<S> {
        Triples { x: self.floats(x), y: self.floats(y), z: self.floats(z) }
    }
}

/// All are on one triangle.
impl<S: Simd> Pick<S> for usize {
    #[inline(always)]
    fn floats(self, values: &Lanes<f32>) -> Floats<S> {
        Floats::lane(values, self)
    }

    #[inline(always)]
    fn ints(self, values: &Lanes<i32>) -> Ints<S> {
        Ints::lane(values, self)
    }
}

/// Each is on its own.
impl<S: Simd> Pick<S> for Ints<S> {
    #[inline(always)]
    fn floats(self, values: &Lanes<f32>) -> Floats<S> {
        Floats::load(values).permuted(self)
    }

    #[inline(always)]
    fn ints(self, values: &Lanes<i32>) -> Ints<S> {
        Ints::load(values).permuted(self)
    }
}

/// The value of one of [`TriangleSetup::planes`] at places on the screen.
#[inline(always)]
pub(super) fn height<S: Simd>(plane: Triples<S>, [x, y]: [Floats<S>; 2]) -> Floats<S> {
    (plane.x * x + plane.z) + plane.y * y
}

/// Snapping lets a sliver cover a pixel that is many of its own widths away.
#[inline(always)]
pub(super) fn within_triangle<S: Simd>([second, third]: [Floats<S>; 2]) -> [Floats<S>; 2] {
    [second.clamp(0.0, WHOLE), third.clamp(0.0, WHOLE)]
}

impl TriangleSetup {
    /// Those of the second and third corners.
    #[inline(always)]
    pub(super) fn weights<S: Simd>(
        &self,
        pick: impl Pick<S>,
        at: [Floats<S>; 2],
    ) -> [Floats<S>; 2] {
        let [first, second, third] = &self.planes;
        let divisor = height(pick.triples(first), at).recip();
        within_triangle([
            height(pick.triples(second), at) * divisor,
            height(pick.triples(third), at) * divisor,
        ])
    }

    /// In fractional texels of the full size.
    #[inline(always)]
    pub(super) fn texture_coordinate<S: Simd>(
        &self,
        pick: impl Pick<S>,
        axis: usize,
        weights: [Floats<S>; 2],
    ) -> Floats<S> {
        let ramp = pick.triples(&self.uv[axis]);
        (ramp.y * weights[0] + ramp.x) + ramp.z * weights[1]
    }

    /// What scales a texel, and what is then added. The second includes half a step, so that
    /// packing rounds.
    #[inline(always)]
    pub(super) fn terms<S: Simd, const ADDED: bool, const PER_PIXEL: bool>(
        &self,
        lights: &Lights,
        pick: impl Pick<S>,
        weights: [Ints<S>; 2],
    ) -> [Colours<S>; 2] {
        let whole = [weights[0].spread(), weights[1].spread()];
        let mut scaled = colour_ramp(&self.scaled, pick, whole);
        if PER_PIXEL && self.pixel_lights != 0 {
            scaled = self.lit_per_pixel(lights, scaled, pick, weights);
        }
        match ADDED && (!PER_PIXEL || self.has_added) {
            true => [scaled, colour_ramp(&self.added, pick, whole).quarter()],
            false => [scaled, Colours::grey(Pairs::splat(2))],
        }
    }

    #[inline(always)]
    fn lit_per_pixel<S: Simd>(
        &self,
        lights: &Lights,
        scaled: Colours<S>,
        pick: impl Pick<S>,
        weights: [Ints<S>; 2],
    ) -> Colours<S> {
        let ([first, second, third], normal) = (&self.position, pick.triples(&self.normal));
        let point = pick.triples(first)
            + pick.triples(second) * weights[0].to_floats()
            + pick.triples(third) * weights[1].to_floats();
        let (mut light, mut is_lit) = (Triples::splat(glam::Vec3::ZERO), false);
        for number in set_bits(self.pixel_lights) {
            let local = &lights.local[number];
            if let Some(strength) = local.falling_on(point, normal) {
                (light, is_lit) = (light + Triples::splat(local.colour) * strength, true);
            }
        }
        if !is_lit {
            return scaled;
        }
        let albedo =
            colour_ramp(&self.albedo, pick, [weights[0].spread(), weights[1].spread()]).rgb();
        let before = scaled.rgb();
        let after = (before * before + albedo * albedo * at_most_full(light)).sqrt();
        Colours::new(after, scaled.alpha().to_floats(), 4.0 * UNIT)
    }
}

#[inline(always)]
fn colour_ramp<S: Simd>(
    ramp: &ColourRamp,
    pick: impl Pick<S>,
    weights: [Pairs<S>; 2],
) -> Colours<S> {
    let mut halves = weights;
    for (half, [first, second, third]) in halves.iter_mut().zip(ramp) {
        *half = pick.ints(first).pairs()
            + pick.ints(second).pairs().mul_round(weights[0])
            + pick.ints(third).pairs().mul_round(weights[1]);
    }
    Colours(halves)
}
