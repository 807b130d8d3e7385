//! The models of each car in a race, and where its parts are.

use std::sync::Arc;

use chicane_content::models::CarModel;
use chicane_engine::gfx::{Id, Material, Model, Registry};
use chicane_physics::CarSpec;
use chicane_race::Race;
use glam::Vec3;
use rayon::prelude::*;

use super::bodywork::Bodywork;
use super::design::Design;
use super::wear::Wear;
use super::{Paintwork, coats, driver, imported, wheel, whole};

#[derive(Clone)]
pub(super) struct Looks {
    /// The body, and the same seen through.
    pub(super) bodies: [Id<Model>; 2],
    pub(super) wheels: Vec<WheelLook>,
    /// Where the headlamps and the tail lamps glow.
    pub(super) lamps: [Vec<Vec3>; 2],
    pub(super) exhausts: Vec<Vec3>,
    /// For the meshes that name no material.
    pub(super) paint: Option<Id<Material>>,
    /// None for a car that is made from a model file.
    pub(super) stock: Option<Stock>,
}

/// What only a car of a built-in style has.
#[derive(Clone)]
pub(super) struct Stock {
    pub(super) bodywork: Arc<Bodywork>,
    pub(super) name: String,
    paintwork: Paintwork,
    /// Of the headlamps and the tail lamps.
    pub(super) lenses: [Id<Material>; 2],
    pub(super) driver: Id<Model>,
    pub(super) steering_wheel: Id<Model>,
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

enum Kind {
    Imported(Box<(CarModel, Looks)>),
    /// With its ghost.
    Stock(Arc<Bodywork>, Id<Model>),
}

impl Looks {
    pub(super) fn for_race(
        race: &Race,
        saved: Option<&CarSpec>,
        registry: &mut Registry,
    ) -> Vec<Self> {
        coats::register(registry);
        let mut kinds: Vec<(&CarSpec, Kind)> = Vec::new();
        let mut all = Vec::new();
        for (number, spec) in race.cars().iter().map(|car| &**car.spec()).enumerate() {
            let spec = saved.filter(|saved| saved.path == spec.path).unwrap_or(spec);
            let kind = kinds.iter().position(|kind| kind.0 == spec).unwrap_or(kinds.len());
            let (name, paintwork) = (format!("car model {kind}"), Paintwork::of(race, number));
            if kind == kinds.len() {
                kinds.push((spec, Kind::new(spec, registry, &name)));
            }
            all.push(match &kinds[kind].1 {
                Kind::Imported(kind) => Self {
                    paint: imported::paint(&kind.0, registry, &name, paintwork.paint),
                    ..kind.1.clone()
                },
                Kind::Stock(bodywork, ghost) => {
                    let stock = Stock::new(bodywork.clone(), paintwork, number, registry);
                    Self::stock(stock, *ghost, registry)
                }
            });
        }
        all
    }

    fn stock(stock: Stock, ghost: Id<Model>, registry: &mut Registry) -> Self {
        let Bodywork { design, fit, .. } = &*stock.bodywork;
        let ((body, wheels), exhaust) =
            (stock.register(&Wear::default(), registry), fit.point(design.exhaust));
        Self {
            bodies: [body, ghost],
            wheels,
            lamps: stock.bodywork.lamps(),
            exhausts: vec![exhaust.with_x(-exhaust.x), exhaust],
            paint: None,
            stock: Some(stock),
        }
    }

    /// Builds the body and the wheels again.
    pub(super) fn show_wear(&mut self, wear: &Wear, registry: &mut Registry) {
        if let Some(stock) = &self.stock {
            (self.bodies[0], self.wheels) = stock.register(wear, registry);
        }
    }
}

impl Kind {
    fn new(spec: &CarSpec, registry: &mut Registry, name: &str) -> Self {
        if let Some(model) = CarModel::of(spec) {
            let looks = imported::looks(&model, spec, registry, name);
            return Self::Imported(Box::new((model, looks)));
        }
        let bodywork = Bodywork::new(spec);
        let solid = bodywork.model(&whole::phantom(spec), &Wear::default(), name);
        let ghost = registry.add(&format!("{name} ghost"), whole::see_through(&solid));
        Self::Stock(bodywork.into(), ghost)
    }
}

impl Stock {
    fn new(
        bodywork: Arc<Bodywork>,
        paintwork: Paintwork,
        number: usize,
        registry: &mut Registry,
    ) -> Self {
        let (name, Design { seat, wheels, .. }) = (format!("car {number}"), bodywork.design);
        let mut add = |part: &str, model| registry.add(&format!("{name} {part}"), model);
        Self {
            driver: add("driver", driver::figure(seat, &paintwork, wheels.open)),
            steering_wheel: add("steering wheel", driver::steering_wheel(seat, &paintwork)),
            lenses: coats::register_lamps(registry, &name),
            bodywork,
            name,
            paintwork,
        }
    }

    fn register(&self, wear: &Wear, registry: &mut Registry) -> (Id<Model>, Vec<WheelLook>) {
        let Self { bodywork, name, paintwork, .. } = self;
        let body = registry.add(&format!("{name} body"), bodywork.model(paintwork, wear, name));
        (body, stock_wheels(&bodywork.spec, (paintwork, wear), registry, name))
    }
}

pub(super) fn stock_wheels(
    car: &CarSpec,
    finish: (&Paintwork, &Wear),
    registry: &mut Registry,
    name: &str,
) -> Vec<WheelLook> {
    let design = &Design::of(car.body.style()).wheels;
    // Sharp and blurred for the front, and then for the rear.
    let models = registry.add_models((0..4).into_par_iter().map(|number| {
        let model = wheel::model(car.wheel(number), design, finish, number % 2 == 1);
        (format!("{name} wheel {number}"), model)
    }));
    let look = |wheel: usize| WheelLook {
        models: [models[wheel & 2], models[wheel | 1]],
        follows: wheel,
        turns_with: wheel,
        offset: Vec3::ZERO,
        // The model is a right wheel.
        scale: Vec3::new(if wheel.is_multiple_of(2) { -1.0 } else { 1.0 }, 1.0, 1.0),
    };
    (0..4).map(look).collect()
}
