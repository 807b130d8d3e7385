//! One tick of tyres, brakes, differentials and clutch, solved together as impulses.
//!
//! A wheel is light, and sits between a heavy engine and a heavy car, so solving each joint in turn
//! would barely converge. Each pass therefore folds the tyre into its wheel. A tyre that answers
//! slip with `K` N·s for each m/s makes the wheel act as if its inertia were `I + r²K`. The clutch,
//! differentials and brakes are solved against that, and the tyre's impulse follows from the spin.

use glam::Vec2;

use super::WheelState;
use super::chassis::Chassis;
use super::hub::{Braking, Friction, Hub};
use super::motor::Shaft;
use crate::{Assists, CarSpec, TICK};

const PASSES: usize = 3;
/// A limited-slip differential keeps this share of its lock off the throttle.
const COAST_LOCK: f32 = 0.4;

/// Each tyre's impulse in the last tick. The next starts from there, which lets a few passes do.
#[derive(Clone, Default)]
pub(super) struct Traction {
    impulses: [Vec2; 4],
}

impl Traction {
    pub(super) fn solve(
        &mut self,
        (spec, assists): (&CarSpec, &Assists),
        braking: [Braking; 4],
        shaft: &mut Shaft,
        wheels: &mut [WheelState; 4],
        chassis: &mut Chassis,
    ) {
        let mut hubs: [Hub; 4] =
            std::array::from_fn(|i| Hub::new(spec, i, &wheels[i], braking[i], chassis));
        for (hub, impulse) in hubs.iter_mut().zip(self.impulses) {
            hub.warm_start(chassis, impulse);
        }
        let clutch = Friction::up_to(shaft.clutch_torque * TICK);
        let mut driveline = Driveline { clutch, ..Driveline::default() };
        for pass in 0..PASSES {
            hubs.iter_mut().for_each(|hub| hub.fold_in_tyre(chassis));
            if pass == 0 && assists.abs {
                hubs.iter_mut().for_each(Hub::arm_abs);
            }
            if pass == 0 && assists.traction_control {
                let (way, speed) = (shaft.ratio.signum(), chassis.velocity.dot(chassis.forward));
                let caps = hubs.iter().map(|hub| hub.drive_share * hub.traction_cap(way, speed));
                driveline.spin_cap = Some(caps.sum());
            }
            for _ in 0..2 {
                driveline.solve_clutch(shaft, &mut hubs);
                driveline.solve_differentials(spec, shaft, &mut hubs);
                hubs.iter_mut().for_each(Hub::solve_brakes);
            }
            hubs.iter_mut().for_each(|hub| hub.apply_tyre(chassis));
        }

        shaft.input_speed = shaft.ratio * carrier_spin(&hubs);
        let axle_torque = driveline.clutch.impulse * shaft.gain / TICK;
        for ((hub, wheel), impulse) in hubs.iter_mut().zip(wheels).zip(&mut self.impulses) {
            *impulse = hub.finish(wheel);
            wheel.motor_torque = axle_torque * hub.drive_share;
        }
    }
}

/// The spin that the differentials hand to the gearbox, in rad/s.
fn carrier_spin(hubs: &[Hub; 4]) -> f32 {
    hubs.iter().map(|hub| hub.drive_share * hub.spin).sum()
}

/// The joints between the engine and the wheels.
#[derive(Default)]
struct Driveline {
    clutch: Friction,
    /// Front, rear and centre.
    differentials: [Friction; 3],
    /// The carrier's spin beyond which traction control passes on no drive, in rad/s.
    spin_cap: Option<f32>,
}

impl Driveline {
    fn solve_clutch(&mut self, shaft: &mut Shaft, hubs: &mut [Hub; 4]) {
        if shaft.clutch_torque == 0.0 {
            return;
        }
        let carrier = carrier_spin(hubs);
        let shares = hubs.iter().map(|hub| hub.drive_share * hub.drive_share * hub.mobility);
        let carrier_mobility = shaft.gain * shares.sum::<f32>();
        let slip = shaft.speed - shaft.ratio * carrier;
        let mut wanted = slip / (1.0 / shaft.inertia + shaft.ratio * carrier_mobility);
        if let Some(cap) = self.spin_cap {
            wanted = wanted.min(((cap - carrier) / carrier_mobility).max(-self.clutch.impulse));
        }
        let impulse = self.clutch.add(wanted);
        shaft.speed -= impulse / shaft.inertia;
        hubs.iter_mut().for_each(|hub| hub.turn(impulse * shaft.gain * hub.drive_share));
    }

    fn solve_differentials(&mut self, spec: &CarSpec, shaft: &Shaft, hubs: &mut [Hub; 4]) {
        let bias = if self.clutch.impulse > 0.0 { 0.5 } else { 0.5 * COAST_LOCK };
        let drive = (self.clutch.impulse * shaft.gain).abs() * bias;
        let front = spec.gearbox.front_drive;
        let centre_lock = if 0.0 < front && front < 1.0 { spec.gearbox.centre_lock } else { 0.0 };
        let joints = [
            (spec.front.lock * front, [1.0, -1.0, 0.0, 0.0]),
            (spec.rear.lock * (1.0 - front), [0.0, 0.0, 1.0, -1.0]),
            (centre_lock, [0.5, 0.5, -0.5, -0.5]),
        ];
        for (joint, (lock, sides)) in self.differentials.iter_mut().zip(joints) {
            if lock == 0.0 {
                continue;
            }
            joint.limit = lock * drive;
            let slip: f32 = (0..4).map(|i| sides[i] * hubs[i].spin).sum();
            let mobility: f32 = (0..4).map(|i| sides[i] * sides[i] * hubs[i].mobility).sum();
            let impulse = joint.add(-slip / mobility);
            hubs.iter_mut().zip(sides).for_each(|(hub, side)| hub.turn(impulse * side));
        }
    }
}
