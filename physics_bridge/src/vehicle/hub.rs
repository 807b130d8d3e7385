//! One wheel, its tyre and its brakes, during the [traction](super::traction) solve.

use glam::Vec2;

use super::WheelState;
use super::chassis::{Chassis, Jacobian};
use super::tyre::TyreGrip;
use crate::spec::wheel_share;
use crate::{CarSpec, GRAVITY, TICK};

/// All four tyres push the chassis at once, so each counts on a third of the mass.
const MASS_SPLITTING: f32 = 3.0;
/// The share of the peak slip ratio that each assist allows a tyre that is cornering at its limit.
/// These pairs are front, then rear.
const ABS_LEAST_SLIP: [f32; 2] = [0.7, 0.15];
const TRACTION_LEAST_SLIP: [f32; 2] = [0.6, 0.3];
/// ABS keeps the rear tyres short of their peak, so that the car stays straight.
const ABS_SHARE: [f32; 2] = [1.0, 0.7];
/// Below this speed, in m/s, ABS lets the wheels stop.
const ABS_CUT_OUT: f32 = 1.5;
/// A tyre starts to skid, and is in a full skid, this many peak slips along its curve.
const SKID: [f32; 2] = [0.9, 2.5];
/// How far behind the steering axis the side force acts, in metres. The tyre's own share shrinks as
/// the back of its patch begins to slide, and is gone this many peak slips along its curve.
const CASTER_TRAIL: f32 = 0.015;
const PNEUMATIC_TRAIL: f32 = 0.04;
const TRAIL_GONE: f32 = 1.4;

/// Torques asked of one wheel's brakes, in N·m.
#[derive(Clone, Copy, Default)]
pub(super) struct Braking {
    pub(super) foot: f32,
    pub(super) hand: f32,
}

/// A joint that resists slipping, up to a limit. Both figures are in N·m·s.
#[derive(Clone, Copy, Default)]
pub(super) struct Friction {
    pub(super) impulse: f32,
    pub(super) limit: f32,
}

impl Friction {
    pub(super) fn up_to(limit: f32) -> Self {
        Self { impulse: 0.0, limit }
    }

    /// Adds as much of `wanted` as the limit allows, and returns that.
    pub(super) fn add(&mut self, wanted: f32) -> f32 {
        let before = self.impulse;
        self.impulse = (before + wanted).max(-self.limit).min(self.limit);
        self.impulse - before
    }
}

/// A tyre's contact patch. In each pair, x is along the tyre and y across it.
#[derive(Clone, Default)]
struct Patch {
    grip: TyreGrip,
    along: Jacobian,
    across: Jacobian,
    /// Over the ground, in m/s.
    velocity: Vec2,
    /// On the car so far, in N·s.
    impulse: Vec2,
    compliance: Vec2,
    /// The impulse that answers each m/s of slip, with the chassis giving way too.
    stiffness: Vec2,
}

impl Patch {
    /// The tread's velocity against the ground's, in m/s.
    fn slip(&self, tread_speed: f32) -> Vec2 {
        Vec2::new(tread_speed, 0.0) - self.velocity
    }

    /// The impulse that the tyre has still to give at this tread speed.
    fn shortfall(&self, tread_speed: f32) -> Vec2 {
        self.stiffness * (self.slip(tread_speed) - self.compliance * self.impulse)
    }

    fn push(&mut self, chassis: &mut Chassis, impulse: Vec2) {
        let change = impulse - self.impulse;
        chassis.apply(&self.along, change.x);
        chassis.apply(&self.across, change.y);
        self.impulse = impulse;
    }
}

#[derive(Clone)]
pub(super) struct Hub {
    /// In rad/s.
    pub(super) spin: f32,
    /// The spin that a unit impulse gives, with the tyre folded in.
    pub(super) mobility: f32,
    pub(super) drive_share: f32,
    /// 0 at the front and 1 at the rear.
    axle: usize,
    patch: Option<Patch>,
    radius: f32,
    inertia: f32,
    /// The last spin at which everything was in balance. The tyre's curve is read there.
    settled_spin: f32,
    brake: Friction,
    /// The spin below which ABS takes the foot brake off.
    abs_spin: Option<f32>,
    /// The handbrake and rolling resistance, which ABS cannot release.
    drag: Friction,
}

impl Hub {
    pub(super) fn new(
        spec: &CarSpec,
        index: usize,
        wheel: &WheelState,
        braking: Braking,
        chassis: &Chassis,
    ) -> Self {
        let axle = spec.axle(index);
        let patch = wheel.contact.as_ref().map(|contact| {
            let (sin, cos) = libm::sincosf(wheel.steer_angle);
            let spindle = chassis.right * cos - chassis.forward * sin;
            let along = contact.normal.cross(spindle).normalize_or(chassis.forward);
            Patch {
                grip: TyreGrip::new(&axle.tyre, contact, spec.mass() * GRAVITY / 4.0),
                along: chassis.jacobian_at(contact.point, along),
                across: chassis.jacobian_at(contact.point, along.cross(contact.normal)),
                ..Patch::default()
            }
        });
        let rolling = wheel.contact.map_or(0.0, |c| c.ground.drag * c.load * axle.radius);
        Self {
            spin: wheel.spin,
            mobility: 1.0 / axle.inertia,
            drive_share: wheel_share(spec.gearbox.front_drive, index),
            axle: index / 2,
            patch,
            radius: axle.radius,
            inertia: axle.inertia,
            settled_spin: wheel.spin,
            brake: Friction::up_to(braking.foot * TICK),
            abs_spin: None,
            drag: Friction::up_to((braking.hand + rolling) * TICK),
        }
    }

    pub(super) fn warm_start(&mut self, chassis: &mut Chassis, last_impulse: Vec2) {
        let Some(patch) = &mut self.patch else { return };
        patch.push(chassis, patch.grip.clamp(last_impulse));
        self.spin -= patch.impulse.x * self.radius / self.inertia;
    }

    /// Straightens the tyre's curve about its present slip, and lets it act on the wheel.
    pub(super) fn fold_in_tyre(&mut self, chassis: &Chassis) {
        let Some(patch) = &mut self.patch else { return };
        patch.velocity =
            Vec2::new(chassis.speed_along(&patch.along), chassis.speed_along(&patch.across));
        let slip = patch.slip(self.settled_spin * self.radius);
        patch.compliance = patch.grip.compliance(slip, patch.velocity.x.abs());
        let give = Vec2::new(patch.along.mobility, patch.across.mobility) * MASS_SPLITTING;
        patch.stiffness = (patch.compliance + give).recip();
        self.mobility = 1.0 / (self.inertia + self.radius * self.radius * patch.stiffness.x);
        self.spin -= self.radius * patch.shortfall(self.spin * self.radius).x * self.mobility;
    }

    pub(super) fn arm_abs(&mut self) {
        let Some(Patch { grip, velocity, .. }) = &self.patch else { return };
        let speed = velocity.x.abs();
        if speed > ABS_CUT_OUT && self.brake.limit > 0.0 {
            let spare = grip.spare_slip(velocity.y, speed, ABS_LEAST_SLIP[self.axle]);
            let tread = (speed - spare * ABS_SHARE[self.axle]).copysign(velocity.x);
            self.abs_spin = Some(tread / self.radius);
        }
    }

    /// The spin that traction control allows when driving `way` (±1) at `car_speed`.
    pub(super) fn traction_cap(&self, way: f32, car_speed: f32) -> f32 {
        let tread = self.patch.as_ref().map_or(car_speed, |Patch { grip, velocity, .. }| {
            let least = TRACTION_LEAST_SLIP[self.axle];
            velocity.x + way * grip.spare_slip(velocity.y, velocity.x.abs(), least)
        });
        tread / self.radius
    }

    pub(super) fn turn(&mut self, impulse: f32) {
        self.spin += impulse * self.mobility;
    }

    pub(super) fn solve_brakes(&mut self) {
        if self.brake.limit > 0.0 {
            let mut wanted = (self.abs_spin.unwrap_or(0.0) - self.spin) / self.mobility;
            // ABS can only let go: a brake never drives its wheel.
            if self.abs_spin.is_some_and(|spin| (self.brake.impulse + wanted) * spin > 0.0) {
                wanted = -self.brake.impulse;
            }
            let impulse = self.brake.add(wanted);
            self.turn(impulse);
        }
        let impulse = self.drag.add(-self.spin / self.mobility);
        self.turn(impulse);
    }

    /// Hands the chassis the tyre's impulse for the spin that was found.
    pub(super) fn apply_tyre(&mut self, chassis: &mut Chassis) {
        let Some(patch) = &mut self.patch else { return };
        let wanted = patch.impulse + patch.shortfall(self.spin * self.radius);
        self.settled_spin = self.spin;
        patch.push(chassis, patch.grip.clamp(wanted));
        self.spin += (wanted.x - patch.impulse.x) * self.radius / self.inertia;
    }

    /// Writes the result, and returns the tyre's impulse.
    pub(super) fn finish(&mut self, wheel: &mut WheelState) -> Vec2 {
        self.mobility = 1.0 / self.inertia;
        self.solve_brakes();
        wheel.spin = self.spin;
        wheel.brake_torque = self.brake.impulse.abs() / TICK;
        let Some(patch) = &self.patch else {
            (wheel.slide, wheel.aligning_torque) = (0.0, 0.0);
            return Vec2::ZERO;
        };
        let slip = patch.slip(self.spin * self.radius);
        let normalised_slip = patch.grip.normalised_slip(slip, patch.velocity.x.abs());
        wheel.slide = ((normalised_slip - SKID[0]) / (SKID[1] - SKID[0])).clamp(0.0, 1.0)
            * (slip.length() / 2.0).min(1.0);
        let trail = CASTER_TRAIL + PNEUMATIC_TRAIL * (1.0 - normalised_slip / TRAIL_GONE).max(0.0);
        wheel.aligning_torque = -trail * patch.impulse.y / TICK;
        patch.impulse
    }
}
