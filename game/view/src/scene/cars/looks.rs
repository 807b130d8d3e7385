//! The models of each car in a race, and where its parts are.

use chicane_content::models::CarModel;
use chicane_engine::gfx::{Id, Material, Model, Registry};
use chicane_physics::CarSpec;
use chicane_race::Race;
use glam::Vec3;

use super::bodywork::{self, Bodywork};
use super::{Livery, detailed, fittings, imported, livery_of, wheel};

#[derive(Clone)]
pub(super) struct Looks {
    /// The body, and the same seen through.
    pub(super) bodies: [Id<Model>; 2],
    /// What brightens under braking.
    pub(super) tail_lamps: Option<Id<Model>>,
    pub(super) wheels: Vec<WheelLook>,
    /// Where the headlamps and the tail lamps glow.
    pub(super) lamps: [Vec<Vec3>; 2],
    pub(super) exhausts: Vec<Vec3>,
    /// For the meshes that name no material.
    pub(super) paint: Option<Id<Material>>,
}

#[derive(Clone, Copy)]
pub(super) struct WheelLook {
    /// Sharp, and then blurred.
    pub(super) models: [Id<Model>; 2],
    /// The physical wheels whose place and whose rotation it takes.
    pub(super) follows: usize,
    pub(super) turns_with: usize,
    /// From that wheel's hub to its own, in the car's space.
    pub(super) offset: Vec3,
    pub(super) scale: Vec3,
}

impl Looks {
    pub(super) fn for_race(
        race: &Race,
        saved: Option<&CarSpec>,
        registry: &mut Registry,
    ) -> Vec<Self> {
        let mut kinds: Vec<(&CarSpec, Option<(CarModel, Self)>)> = Vec::new();
        let mut all = Vec::new();
        for (number, spec) in race.cars().iter().map(|car| &**car.spec()).enumerate() {
            let spec = saved.filter(|saved| saved.path == spec.path).unwrap_or(spec);
            let kind = kinds.iter().position(|kind| kind.0 == spec).unwrap_or(kinds.len());
            let (name, livery) = (format!("car model {kind}"), livery_of(race, number));
            if kind == kinds.len() {
                let with_looks = |model| {
                    let looks = imported::looks(&model, spec, registry, &name);
                    (model, looks)
                };
                kinds.push((spec, CarModel::of(spec).map(with_looks)));
            }
            all.push(match &kinds[kind].1 {
                Some((model, looks)) => Self {
                    paint: imported::paint(model, registry, &name, livery.paint),
                    ..looks.clone()
                },
                None => Self::stock(spec, livery, registry),
            });
        }
        all
    }

    fn stock(spec: &CarSpec, livery: Livery, registry: &mut Registry) -> Self {
        let (bodywork, name) = (Bodywork::new(spec, livery), format!("car {}", livery.number));
        let mut register = |part: &str, model| registry.add(&format!("{name} {part}"), model);
        let solid = detailed(|shape| {
            bodywork.build(shape);
            fittings::add(&bodywork, shape);
        });
        let ghost = register("ghost", bodywork::see_through(&solid));
        let pair = |lamp: Vec3| [-1.0, 1.0].map(|side| lamp * Vec3::new(side, 1.0, 1.06)).into();
        Self {
            bodies: [register("body", solid), ghost],
            tail_lamps: Some(register(
                "tail lamps",
                detailed(|shape| fittings::tail_lamps(&bodywork, shape)),
            )),
            wheels: stock_wheels(&bodywork, registry, &name),
            lamps: fittings::lamps(&bodywork).map(pair),
            exhausts: Self::usual_exhausts(spec),
            paint: None,
        }
    }

    pub(super) fn usual_exhausts(CarSpec { body, .. }: &CarSpec) -> Vec<Vec3> {
        [-0.28, 0.28].map(|side| Vec3::new(side * body.width, 0.33, body.length / 2.0)).into()
    }
}

pub(super) fn stock_wheels(
    bodywork: &Bodywork,
    registry: &mut Registry,
    name: &str,
) -> Vec<WheelLook> {
    let axles = [0, 2].map(|first| {
        [false, true].map(|is_blurred| {
            let place = bodywork.spec.wheel(first);
            let model = detailed(|shape| wheel::build(shape, place, bodywork, is_blurred));
            registry.add(&format!("{name} wheel {first} {is_blurred}"), model)
        })
    });
    let look = |wheel: usize| WheelLook {
        models: axles[wheel / 2],
        follows: wheel,
        turns_with: wheel,
        offset: Vec3::ZERO,
        // The model is a right wheel.
        scale: Vec3::new(if wheel.is_multiple_of(2) { -1.0 } else { 1.0 }, 1.0, 1.0),
    };
    (0..4).map(look).collect()
}
