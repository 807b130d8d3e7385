//! The clutch and the differentials, during the [traction](super::traction) solve.

use super::hub::Hubs;
use super::motor::Shaft;
use crate::lanes::{Lanes, f32x4};
use crate::{CarSpec, TICK};

/// A limited-slip differential keeps this share of its lock off the throttle.
const COAST_LOCK: f32 = 0.4;
/// How each wheel counts in the slip of the front, the rear and the centre differential.
const SIDES: [f32x4; 3] = [
    f32x4::from_array([1.0, -1.0, 0.0, 0.0]),
    f32x4::from_array([0.0, 0.0, 1.0, -1.0]),
    f32x4::from_array([0.5, 0.5, -0.5, -0.5]),
];

/// A joint that resists slipping, up to a limit. Both figures are in N·m·s.
#[derive(Clone, Copy, Default)]
struct Friction {
    impulse: f32,
    limit: f32,
}

impl Friction {
    /// Adds as much of `wanted` as the limit allows, and returns that.
    fn add(&mut self, wanted: f32) -> f32 {
        let before = self.impulse;
        self.impulse = (before + wanted).max(-self.limit).min(self.limit);
        self.impulse - before
    }
}

/// The joints between the engine and the wheels.
#[derive(Clone, Default)]
pub(super) struct Driveline {
    pub(super) shaft: Shaft,
    /// The carrier's spin beyond which traction control passes on no drive, in rad/s.
    pub(super) spin_cap: Option<f32>,
    clutch: Friction,
    /// Front, rear and centre.
    differentials: [Friction; 3],
    /// The share of the drive that each can hold.
    locks: [f32; 3],
}

impl Driveline {
    pub(super) fn new(spec: &CarSpec, shaft: Shaft) -> Self {
        let front = spec.gearbox.front_drive;
        let centre_lock = if 0.0 < front && front < 1.0 { spec.gearbox.centre_lock } else { 0.0 };
        Self {
            clutch: Friction { impulse: 0.0, limit: shaft.clutch_torque * TICK },
            locks: [spec.front.lock * front, spec.rear.lock * (1.0 - front), centre_lock],
            shaft,
            ..Self::default()
        }
    }

    /// The engine's torque over all the wheels, in N·m.
    pub(super) fn axle_torque(&self) -> f32 {
        self.clutch.impulse * self.shaft.gain / TICK
    }

    pub(super) fn solve_clutch(&mut self, hubs: &mut Hubs) {
        let shaft = &mut self.shaft;
        if shaft.clutch_torque == 0.0 {
            return;
        }
        let carrier = hubs.carrier_spin();
        let shares = hubs.drive_share * hubs.drive_share * hubs.mobility;
        let carrier_mobility = shaft.gain * shares.total();
        let slip = shaft.speed - shaft.ratio * carrier;
        let mut wanted = slip / (1.0 / shaft.inertia + shaft.ratio * carrier_mobility);
        if let Some(cap) = self.spin_cap {
            wanted = wanted.min(((cap - carrier) / carrier_mobility).max(-self.clutch.impulse));
        }
        let impulse = self.clutch.add(wanted);
        shaft.speed -= impulse / shaft.inertia;
        hubs.turn(impulse * shaft.gain * hubs.drive_share);
    }

    pub(super) fn solve_differentials(&mut self, hubs: &mut Hubs) {
        let bias = if self.clutch.impulse > 0.0 { 0.5 } else { 0.5 * COAST_LOCK };
        let drive = (self.clutch.impulse * self.shaft.gain).abs() * bias;
        for (i, joint) in self.differentials.iter_mut().enumerate() {
            let (lock, sides) = (self.locks[i], SIDES[i]);
            if lock == 0.0 {
                continue;
            }
            joint.limit = lock * drive;
            let slip = (sides * hubs.spin).total();
            let mobility = (sides * sides * hubs.mobility).total();
            hubs.turn(joint.add(-slip / mobility) * sides);
        }
    }
}
