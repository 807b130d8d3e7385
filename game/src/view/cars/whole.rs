//! A car and its wheels as one model, for where nothing on it moves.

use chicane_engine::gfx::Model;
use chicane_physics::CarSpec;
use glam::Affine3A;

use super::bodywork::{self, Bodywork};
use super::livery::Livery;
use super::{detailed, fittings, wheel};

/// Pale, so that a ghost is never taken for a rival.
const PHANTOM_PAINT: [u8; 3] = [190, 225, 255];

pub(in crate::view) fn whole(car: &CarSpec, paint: [u8; 3]) -> Model {
    let bodywork = Bodywork::new(car, Livery::new(0, paint));
    detailed(|shape| {
        bodywork.build(shape);
        fittings::add(&bodywork, shape);
        shape.both_sides(|shape| {
            for place in [1, 3].map(|right| car.wheel(right)) {
                shape.within(Affine3A::from_translation(place.centre), |it| {
                    wheel::build(it, place, &bodywork, false)
                });
            }
        });
    })
}

/// The same, seen through.
pub(in crate::view) fn phantom(car: &CarSpec) -> Model {
    bodywork::see_through(&whole(car, PHANTOM_PAINT))
}
