//! A car and its wheels as one model, for where nothing on it moves.

use chicane_content::models::CarModel;
use chicane_engine::gfx::{Actor, Mesh, Model, Registry, Role};
use chicane_physics::{CarSpec, Livery, Paint, Pattern};
use glam::{Affine3A, Vec3};

use super::bodywork::Bodywork;
use super::design::Design;
use super::wear::Wear;
use super::{Paintwork, coats, driver, imported, wheel};
use crate::scene::finishes::Finish;

/// Registers the car under `name`, and returns an actor that shows it.
pub(in crate::scene) fn whole(
    car: &CarSpec,
    paintwork: &Paintwork,
    registry: &mut Registry,
    name: &str,
) -> Actor {
    coats::register(registry);
    coats::register_lamps(registry, name);
    let imported = CarModel::of(car);
    let material = imported.as_ref().and_then(|it| {
        it.model.asset.register_materials(registry, name);
        imported::paint(it, registry, name, paintwork.paint)
    });
    let role = Role::Model(registry.add(name, model(car, imported, name, paintwork)));
    Actor { role, material, supersampled: true, ..Actor::default() }
}

fn model(car: &CarSpec, imported: Option<CarModel>, name: &str, paintwork: &Paintwork) -> Model {
    let (Design { seat, wheels, .. }, clean) = (Design::of(car.body.style()), &Wear::default());
    let mut model = match &imported {
        Some(imported) => imported::whole(imported, name),
        None => {
            let bodywork = Bodywork::new(car);
            let mut model = bodywork.model(paintwork, clean, name);
            let eye = Affine3A::from_translation(bodywork.fit.point(seat.eye));
            attach(&mut model, &driver::figure(seat, paintwork, wheels.open), eye);
            attach(
                &mut model,
                &driver::steering_wheel(seat, paintwork),
                eye * driver::column(seat),
            );
            model
        }
    };
    for place in (0..4).filter(|_| imported.as_ref().is_none_or(|it| it.lacks_wheels)) {
        let place = car.wheel(place);
        let side = Affine3A::from_scale(Vec3::ONE.with_x(place.centre.x.signum()));
        let wheel = wheel::model(place, wheels, (paintwork, clean), false);
        attach(&mut model, &wheel, Affine3A::from_translation(place.centre) * side);
    }
    model
}

fn attach(model: &mut Model, part: &Model, place: Affine3A) {
    let placed = |mesh: &Mesh| {
        let mut mesh = mesh.clone();
        for vertex in &mut mesh.vertices {
            vertex.position = place.transform_point3(vertex.position);
            vertex.normal = place.transform_vector3(vertex.normal);
        }
        if place.matrix3.determinant() < 0.0 {
            mesh.triangles.iter_mut().for_each(|triangle| triangle.reverse());
        }
        mesh
    };
    for detail in &mut model.details {
        let fitting = part.details.iter().rfind(|it| it.error <= detail.error);
        detail.meshes.extend(fitting.into_iter().flat_map(|it| &it.meshes).map(placed));
    }
}

/// Pale, so that a ghost is never taken for a rival.
pub(super) fn phantom(car: &CarSpec) -> Paintwork {
    let mut livery = Livery::default();
    (livery.paint, livery.pattern) = (Some(Paint([190, 225, 255])), Some(Pattern::Plain));
    Paintwork::own(car, livery)
}

/// A coarse copy of a model, which the scene shows through.
pub(super) fn see_through(solid: &Model) -> Model {
    let coarse = solid.details.iter().take(coats::SHUTTERED + 1).next_back();
    let faint = |mesh: &Mesh| Mesh { material: Some(Finish::Ghost.name().into()), ..mesh.clone() };
    coarse.into_iter().flat_map(|it| &it.meshes).map(faint).collect::<Vec<_>>().into()
}

/// The car seen through.
pub(in crate::scene) fn ghost_model(car: &CarSpec) -> Model {
    see_through(&model(car, CarModel::of(car), "", &phantom(car)))
}
