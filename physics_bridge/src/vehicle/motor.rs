//! The engine, its automatic clutch and its fuel.

use super::gears::Gears;
use crate::spec::FUEL_DENSITY;
use crate::{CarSpec, RPM, TICK};

/// What the clutch can hold, as a multiple of the engine's best torque.
const CLUTCH_MARGIN: f32 = 1.4;
/// As multiples of idle: where the clutch starts to bite, and where it is home in a gentle start.
const BITE: [f32; 2] = [1.15, 1.7];
/// Where the clutch is home in a full-throttle start, as a share of the limiter's speed.
const LAUNCH: f32 = 0.68;
/// The share of the full engine braking that is left at idle.
const IDLE_DRAG: f32 = 0.3;
/// 300 g of fuel for each kWh, in kg/J.
const CONSUMPTION: f32 = 0.3 / 3.6e6;
/// The share of its torque that a dry engine keeps, so that no race ends with a stranded car.
const DRY_TORQUE: f32 = 0.15;

/// The engine's side of the [traction](super::traction) solve.
#[derive(Clone, Default)]
pub(super) struct Shaft {
    /// Of the engine, in rad/s.
    pub(super) speed: f32,
    /// Of the gearbox's side of the clutch, in rad/s.
    pub(super) input_speed: f32,
    pub(super) inertia: f32,
    /// Engine turns for each turn of the wheels: negative in reverse.
    pub(super) ratio: f32,
    /// Torque at the wheels for each N·m through the clutch.
    pub(super) gain: f32,
    /// The most that the clutch passes on, in N·m.
    pub(super) clutch_torque: f32,
    /// The part of `speed` that this tick's combustion added, in rad/s.
    burst: f32,
    /// The speed at which the clutch is home, in rad/s.
    home_speed: f32,
}

#[derive(Clone)]
pub(super) struct Motor {
    /// In rad/s.
    pub(super) speed: f32,
    /// In litres.
    pub(super) fuel: f32,
    /// The share of full torque in the last tick.
    pub(super) load: f32,
    /// Multiplies the torque.
    pub(super) boost: f32,
    best_torque: f32,
}

impl Motor {
    pub(super) fn new(CarSpec { engine, .. }: &CarSpec) -> Self {
        let best_torque = engine.torque.iter().map(|point| point[1]).fold(0.0, f32::max);
        Self { speed: engine.idle_rpm * RPM, fuel: engine.tank, load: 0.0, boost: 1.0, best_torque }
    }

    /// Burns a tick's fuel, and offers the result to the clutch.
    pub(super) fn burn(&self, spec: &CarSpec, gears: &Gears, throttle: f32, held: bool) -> Shaft {
        let engine = &spec.engine;
        let (idle, limit) = (engine.idle_rpm * RPM, engine.limit_rpm * RPM);
        let open = if gears.is_changing() { 0.0 } else { throttle };
        let strength = if self.fuel > 0.0 { self.boost } else { DRY_TORQUE };
        let drag = engine.braking * (IDLE_DRAG + (1.0 - IDLE_DRAG) * self.speed / limit);
        // The curve is net of the engine's own drag, which combustion first has to make up.
        let combustion = open * (strength * engine.torque_at(self.speed / RPM) + drag);
        let burst = combustion * TICK / engine.inertia;

        let gentle = idle * BITE[1];
        let launch = if gears.gear == 1 { (limit * LAUNCH).max(gentle) } else { gentle };
        let home_speed = gentle + (launch - gentle) * throttle;
        let bite = ((self.speed - idle * BITE[0]) / (home_speed - idle * BITE[0])).clamp(0.0, 1.0);
        let ratio = gears.ratio(spec);
        let is_out = held || gears.is_changing() || ratio == 0.0;
        let capacity = CLUTCH_MARGIN * self.boost * self.best_torque * bite * bite;
        Shaft {
            speed: self.speed + burst - drag * TICK / engine.inertia,
            input_speed: 0.0,
            inertia: engine.inertia,
            ratio,
            gain: ratio * spec.gearbox.efficiency,
            clutch_torque: if is_out { 0.0 } else { capacity },
            burst,
            home_speed,
        }
    }

    /// Takes the shaft back. The limiter and traction control act here, by cutting this tick's torque.
    pub(super) fn govern(&mut self, spec: &CarSpec, gears: &Gears, shaft: &Shaft, governed: bool) {
        let engine = &spec.engine;
        let (idle, limit) = (engine.idle_rpm * RPM, engine.limit_rpm * RPM);
        let mut ceiling = limit;
        if governed && shaft.clutch_torque > 0.0 {
            ceiling = ceiling.min(shaft.input_speed.max(shaft.home_speed));
        }
        let cut = (shaft.speed - ceiling).max(0.0).min(shaft.burst);
        let mut speed = shaft.speed - cut;
        if gears.is_changing() {
            // The revs are matched by the end of the change, so that the clutch comes in with no jolt.
            speed += (shaft.input_speed.min(limit) - speed) * (TICK / gears.change_left).min(1.0);
        }
        let torque = (shaft.burst - cut) * engine.inertia / TICK;
        self.load = (torque / engine.torque_at(self.speed / RPM)).min(1.0);
        self.fuel = (self.fuel - torque * self.speed * TICK * CONSUMPTION / FUEL_DENSITY).max(0.0);
        self.speed = speed.max(idle);
    }
}
