//! The looks of a car that is made from a model file.

use chicane_content::models::CarModel;
use chicane_engine::gfx::{Asset, Id, Material, Model, Registry, ShadowHull};
use chicane_physics::CarSpec;
use glam::{Affine3A, Vec3};

use super::Paintwork;
use super::looks::{Looks, WheelLook, stock_wheels};
use super::wear::Wear;
use super::whole::see_through;
use crate::scene::shape::corners;

/// The nodes that are `wanted`, in the car's space and then `moved`. `name` is that of its materials.
fn piece(car: &CarModel, name: &str, wanted: impl Fn(usize) -> bool, moved: Vec3) -> Model {
    // The paint is left to each car's actor.
    let material = |number| (car.paint != Some(number)).then(|| Asset::material_name(name, number));
    car.model.asset.flattened(wanted, Affine3A::from_translation(moved) * car.to_car, material)
}

fn shadows(car: &CarModel) -> Vec<ShadowHull> {
    let cast = |points| ShadowHull { points, softness: 0.1, density: 0.9, contact: false };
    let (middle, size) = (car.bounds.centre(), car.bounds.size());
    let floor = corners([middle.x, 0.0, middle.z], [0.92 * size.x, 0.0, 0.9 * size.z]);
    let contact = ShadowHull { points: floor, softness: 0.5, density: 0.62, contact: true };
    car.model.asset.convex_parts(car.to_car).into_iter().map(cast).chain([contact]).collect()
}

/// All of it as one model, under the materials of `name`.
pub(super) fn whole(car: &CarModel, name: &str) -> Model {
    Model { shadows: shadows(car), ..piece(car, name, |_| true, Vec3::ZERO) }
}

/// Registers the material of its paint in a colour, if it has one that takes a colour.
pub(super) fn paint(
    car: &CarModel,
    registry: &mut Registry,
    name: &str,
    colour: Vec3,
) -> Option<Id<Material>> {
    let own = registry.material(registry.find(&Asset::material_name(name, car.paint?))?)?;
    let painted = Material { colour, ..own.clone() };
    Some(registry.add(&format!("{name} in {colour}"), painted))
}

/// These serve every car of one kind, whatever its paint.
pub(super) fn looks(car: &CarModel, spec: &CarSpec, registry: &mut Registry, name: &str) -> Looks {
    car.model.warn();
    car.model.asset.register_materials(registry, name);
    let body = piece(car, name, |node| car.wheel_of[node].is_none(), Vec3::ZERO);
    let ghost = registry.add(&format!("{name} ghost"), see_through(&body));
    let body = registry.add(&format!("{name} body"), Model { shadows: shadows(car), ..body });
    let wheels = if car.lacks_wheels {
        let paintwork = Paintwork::own(spec, Default::default());
        stock_wheels(spec, (&paintwork, &Wear::default()), registry, name)
    } else {
        let look = |(number, wheel): (usize, &chicane_content::models::Wheel)| {
            let hub = wheel.bounds.centre();
            let model = piece(car, name, |node| car.wheel_of[node] == Some(number), -hub);
            WheelLook {
                models: [registry.add(&format!("{name} wheel {number}"), model); 2],
                follows: wheel.follows,
                turns_with: if wheel.is_axle { 2 } else { wheel.follows },
                offset: hub - spec.wheel(wheel.follows).centre,
                scale: Vec3::ONE,
            }
        };
        car.wheels.iter().enumerate().map(look).collect()
    };
    let or_a_pair = |own: &[Vec3], z: f32| match own {
        [] => [-0.3, 0.3]
            .map(|side| Vec3::new(side * car.bounds.size().x, (0.5 * car.bounds.max.y).min(0.8), z))
            .into(),
        own => own.iter().map(|&lamp| lamp + Vec3::Z * 0.1_f32.copysign(z)).collect(),
    };
    Looks {
        bodies: [body, ghost],
        wheels,
        lamps: [
            or_a_pair(&car.headlamps, car.bounds.min.z),
            or_a_pair(&car.tail_lamps, car.bounds.max.z),
        ],
        exhausts: if car.exhausts.is_empty() {
            let body = &spec.body;
            [-0.28, 0.28].map(|side| Vec3::new(side * body.width, 0.33, body.length / 2.0)).into()
        } else {
            car.exhausts.clone()
        },
        paint: None,
        stock: None,
    }
}
