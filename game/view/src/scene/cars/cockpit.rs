//! The actors inside a car: its driver, its steering wheel and, for whoever rides in it, its dials.

use chicane_content::models::CarModel;
use chicane_engine::gfx::{Actor, Id, Role, Scene};
use chicane_physics::{CarSpec, CarState};
use glam::{Affine3A, Vec3};

use super::design::{Design, Fit};
use super::dials::Dials;
use super::driver;
use super::looks::Stock;
use crate::hud::Units;

/// The steering wheel turns so many times as far as the road wheels, and at most so many radians.
const RATIO: f32 = 5.0;
const MOST_TURN: f32 = 2.4;

pub(super) struct Cockpit {
    /// Its origin is the driver's eye.
    seat: Id<Actor>,
    driver: Id<Actor>,
    wheel: Id<Actor>,
    /// Built when they are first seen.
    dials: Option<Dials>,
}

/// The eyes of the cockpit camera and the bonnet camera, in the car's space.
pub(crate) fn eyes(car: &CarSpec) -> [Vec3; 2] {
    let design = Design::of(car.body.style());
    let stock = || [design.seat.eye, design.bonnet].map(|eye| Fit::new(design, car).point(eye));
    CarModel::of(car).map_or_else(stock, |model| [model.eye; 2])
}

impl Cockpit {
    pub(super) fn new(scene: &mut Scene, body: Id<Actor>, stock: &Stock) -> Self {
        let eye =
            Affine3A::from_translation(stock.bodywork.fit.point(stock.bodywork.design.seat.eye));
        let seat = scene.add(body, Actor::new(Role::Group, eye));
        let [driver, wheel] = [stock.driver, stock.steering_wheel]
            .map(|model| scene.add(seat, Actor::new(Role::Model(model), Affine3A::IDENTITY)));
        Self { seat, driver, wheel, dials: None }
    }

    /// With `units`, the camera has the driver's place, and the dials read in those.
    pub(super) fn show(
        &mut self,
        scene: &mut Scene,
        stock: &Stock,
        state: &CarState,
        units: Option<Units>,
    ) {
        let seat = &stock.bodywork.design.seat;
        let steer = state.wheels[0].steer_angle.midpoint(state.wheels[1].steer_angle);
        let turn = MOST_TURN * (RATIO * steer / MOST_TURN).tanh();
        scene[self.wheel].transform = driver::column(seat) * Affine3A::from_rotation_z(-turn);
        scene[self.driver].visible = units.is_none();
        if let Some(units) = units {
            self.dials
                .take_if(|it| it.units != units)
                .into_iter()
                .for_each(|it| scene.remove(it.panel));
            let car = &stock.bodywork.spec;
            self.dials
                .get_or_insert_with(|| {
                    Dials::new(scene, (self.seat, seat), car, units, &stock.name)
                })
                .show(scene, state);
        }
        self.dials.iter().for_each(|dials| scene[dials.panel].visible = units.is_some());
    }
}
