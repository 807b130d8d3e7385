//! A car and its wheels as one model, for where nothing on it moves.

use chicane_content::models::CarModel;
use chicane_engine::gfx::{Actor, Model, Registry, Role};
use chicane_physics::CarSpec;
use glam::Affine3A;

use super::bodywork::{self, Bodywork};
use super::livery::Livery;
use super::{detailed, fittings, imported, wheel};
use crate::scene::shape::Shape;

/// Pale, so that a ghost is never taken for a rival.
const PHANTOM_PAINT: [u8; 3] = [190, 225, 255];

/// Registers the car under `name`, and returns an actor that shows it.
pub(in crate::scene) fn whole(
    car: &CarSpec,
    livery: Livery,
    registry: &mut Registry,
    name: &str,
) -> Actor {
    let imported = CarModel::of(car);
    let material = imported.as_ref().and_then(|it| {
        it.model.asset.register_materials(registry, name);
        imported::paint(it, registry, name, livery.paint)
    });
    let model = model(car, imported, name, livery);
    let role = Role::Model(registry.add(name, model));
    Actor { role, material, supersampled: true, ..Actor::default() }
}

fn model(car: &CarSpec, imported: Option<CarModel>, name: &str, livery: Livery) -> Model {
    let bodywork = Bodywork::new(car, livery);
    let wheels = |shape: &mut Shape| {
        shape.both_sides(|shape| {
            for place in [1, 3].map(|right| car.wheel(right)) {
                shape.within(Affine3A::from_translation(place.centre), |it| {
                    wheel::build(it, place, &bodywork, false)
                });
            }
        });
    };
    let Some(imported) = imported else {
        return detailed(|shape| {
            bodywork.build(shape);
            fittings::add(&bodywork, shape);
            wheels(shape);
        });
    };
    let mut model = imported::whole(&imported, name);
    if imported.lacks_wheels {
        let wheels = detailed(wheels).details.swap_remove(0).meshes;
        model.details.iter_mut().for_each(|detail| detail.meshes.extend_from_slice(&wheels));
    }
    model
}

/// The car seen through.
pub(in crate::scene) fn ghost_model(car: &CarSpec) -> Model {
    bodywork::see_through(&model(car, CarModel::of(car), "", Livery::new(0, PHANTOM_PAINT)))
}
