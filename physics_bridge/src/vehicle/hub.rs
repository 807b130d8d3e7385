//! A car's wheels, tyres and brakes, during the [traction](super::traction) solve. Each wheel has a
//! lane.

use super::WheelState;
use super::chassis::{Chassis, Jacobians};
use super::suspension::Contacts;
use super::tyre::TyreGrip;
use crate::lanes::{Lanes, Mask, Vec2x4, Vec3x4, f32x4, per_lane, sin_cos, splat};
use crate::spec::wheel_share;
use crate::{CarSpec, GRAVITY, TICK};

/// All four tyres push the chassis at once, so each counts on a third of the mass.
const MASS_SPLITTING: f32 = 3.0;
/// The share of the peak slip ratio that each assist allows a tyre that is cornering at its limit.
const ABS_LEAST_SLIP: f32x4 = front_and_rear(0.7, 0.15);
const TRACTION_LEAST_SLIP: f32x4 = front_and_rear(0.6, 0.3);
/// ABS keeps the rear tyres short of their peak, so that the car stays straight.
const ABS_SHARE: f32x4 = front_and_rear(1.0, 0.7);
/// Below this speed, in m/s, ABS lets the wheels stop.
const ABS_CUT_OUT: f32 = 1.5;
/// A tyre starts to skid, and is in a full skid, this many peak slips along its curve.
const SKID: [f32; 2] = [0.9, 2.5];
/// How far behind the steering axis the side force acts, in metres. The tyre's own share shrinks as
/// the back of its patch begins to slide, and is gone this many peak slips along its curve.
const CASTER_TRAIL: f32 = 0.015;
const PNEUMATIC_TRAIL: f32 = 0.04;
const TRAIL_GONE: f32 = 1.4;

const fn front_and_rear(front: f32, rear: f32) -> f32x4 {
    f32x4::from_array([front, front, rear, rear])
}

/// Torques asked of the brakes, in N·m.
#[derive(Clone, Copy)]
pub(super) struct Braking {
    pub(super) foot: f32x4,
    pub(super) hand: f32x4,
}

/// Resists each wheel's spin, up to a limit. Both figures are in N·m·s.
#[derive(Clone, Copy, Default)]
struct Brakes {
    impulse: f32x4,
    limit: f32x4,
}

impl Brakes {
    fn up_to(limit: f32x4) -> Self {
        Self { impulse: f32x4::ZERO, limit }
    }

    /// Adds as much of `wanted` as the limit allows, and returns that.
    fn add(&mut self, wanted: f32x4) -> f32x4 {
        let before = self.impulse;
        self.impulse = (before + wanted).at_least(-self.limit).at_most(self.limit);
        self.impulse - before
    }
}

/// The tyres' contact patches. In each pair, x is along the tyre and y across it.
#[derive(Clone, Default)]
struct Patches {
    /// Other lanes have no impulse, and the rest of their figures mean nothing.
    touching: Mask,
    grip: TyreGrip,
    along: Jacobians,
    across: Jacobians,
    /// Over the ground, in m/s.
    velocity: Vec2x4,
    /// On the car so far, in N·s.
    impulse: Vec2x4,
    compliance: Vec2x4,
    /// The impulse that answers each m/s of slip, with the chassis giving way too.
    stiffness: Vec2x4,
}

impl Patches {
    /// The tread's velocity against the ground's, in m/s.
    fn slip(&self, tread_speed: f32x4) -> Vec2x4 {
        Vec2x4 { x: tread_speed, y: f32x4::ZERO } - self.velocity
    }

    /// The impulse that each tyre has still to give at this tread speed.
    fn shortfall(&self, tread_speed: f32x4) -> Vec2x4 {
        self.stiffness * (self.slip(tread_speed) - self.compliance * self.impulse)
    }

    /// Brings each tyre's impulse as near to `wanted` as its grip allows.
    fn push(&mut self, chassis: &mut Chassis, wanted: Vec2x4) {
        let impulse = self.grip.clamp(wanted) & self.touching;
        let change = impulse - self.impulse;
        for wheel in 0..4 {
            chassis.apply(&self.along, change.x, wheel);
            chassis.apply(&self.across, change.y, wheel);
        }
        self.impulse = impulse;
    }
}

#[derive(Clone, Default)]
pub(super) struct Hubs {
    /// In rad/s.
    pub(super) spin: f32x4,
    /// The spin that a unit impulse gives, with the tyre folded in.
    pub(super) mobility: f32x4,
    pub(super) drive_share: f32x4,
    patches: Patches,
    radius: f32x4,
    inertia: f32x4,
    /// The last spin at which everything was in balance. The tyre's curve is read there.
    settled_spin: f32x4,
    brake: Brakes,
    /// The spin below which ABS takes the foot brake off, or 0 where it is not armed.
    abs_spin: f32x4,
    /// The handbrake and rolling resistance, which ABS cannot release.
    drag: Brakes,
}

impl Hubs {
    /// Sets up a tick. Only the tyres' impulses are kept from the last.
    pub(super) fn begin(
        &mut self,
        spec: &CarSpec,
        wheels: &[WheelState; 4],
        &Contacts { touching, point, normal, ref ground, load }: &Contacts,
        braking: Braking,
        chassis: &Chassis,
    ) {
        let (sin, cos) = sin_cos(per_lane(|i| wheels[i].steer_angle));
        let forward = Vec3x4::splat(chassis.forward);
        let spindle = Vec3x4::splat(chassis.right) * cos - forward * sin;
        let along = normal.cross(spindle).normalize_or(forward);
        let tyres = [0, 1, 2, 3].map(|i| &spec.axle(i).tyre);
        self.patches.touching = touching;
        self.patches.grip = TyreGrip::new(tyres, ground, load, spec.mass() * GRAVITY / 4.0);
        self.patches.along = chassis.jacobians_at(point, along, touching);
        self.patches.across = chassis.jacobians_at(point, along.cross(normal), touching);

        self.radius = per_lane(|i| spec.axle(i).radius);
        self.inertia = per_lane(|i| spec.axle(i).inertia);
        self.drive_share = per_lane(|i| wheel_share(spec.gearbox.front_drive, i));
        self.spin = per_lane(|i| wheels[i].spin);
        self.settled_spin = self.spin;
        let rolling = per_lane(|i| ground[i].drag) * load * self.radius;
        self.brake = Brakes::up_to(braking.foot * TICK);
        self.abs_spin = f32x4::ZERO;
        self.drag = Brakes::up_to((braking.hand + rolling) * TICK);
    }

    /// Starts from each tyre's impulse in the last tick, which lets a few passes do.
    pub(super) fn warm_start(&mut self, chassis: &mut Chassis) {
        let patches = &mut self.patches;
        let last_impulse = std::mem::take(&mut patches.impulse);
        patches.push(chassis, last_impulse);
        self.spin -= patches.impulse.x * self.radius / self.inertia;
    }

    /// Straightens each tyre's curve about its present slip, and lets it act on the wheel.
    pub(super) fn fold_in_tyres(&mut self, chassis: &Chassis) {
        let Self { patches, radius, .. } = self;
        let Patches { along, across, .. } = &*patches;
        let give = Vec2x4 { x: along.mobility, y: across.mobility } * splat(MASS_SPLITTING);
        patches.velocity = Vec2x4 { x: chassis.speed_along(along), y: chassis.speed_along(across) };
        let slip = patches.slip(self.settled_spin * *radius);
        patches.compliance = patches.grip.compliance(slip, patches.velocity.x.abs());
        patches.stiffness = Vec2x4::ONE / (patches.compliance + give);
        let tyre_inertia = *radius * *radius * patches.stiffness.x;
        self.mobility = 1.0 / (self.inertia + (tyre_inertia & patches.touching));
        let change = *radius * patches.shortfall(self.spin * *radius).x * self.mobility;
        self.spin -= change & patches.touching;
    }

    pub(super) fn arm_abs(&mut self) {
        let Patches { touching, grip, velocity, .. } = &self.patches;
        let speed = velocity.x.abs();
        let is_armed = *touching & speed.simd_gt(ABS_CUT_OUT) & self.brake.limit.simd_gt(0.0);
        if is_armed.any() {
            let spare = grip.spare_slip(velocity.y, speed, ABS_LEAST_SLIP);
            let tread = (speed - spare * ABS_SHARE).copysign(velocity.x);
            self.abs_spin = (tread / self.radius) & is_armed;
        }
    }

    /// The spin that traction control allows when driving `way` (±1) at `car_speed`.
    pub(super) fn traction_cap(&self, way: f32, car_speed: f32) -> f32x4 {
        let Patches { touching, grip, velocity, .. } = &self.patches;
        let spare = grip.spare_slip(velocity.y, velocity.x.abs(), TRACTION_LEAST_SLIP);
        touching.select(velocity.x + way * spare, splat(car_speed)) / self.radius
    }

    /// The spin that the differentials hand to the gearbox, in rad/s.
    pub(super) fn carrier_spin(&self) -> f32 {
        (self.drive_share * self.spin).total()
    }

    pub(super) fn turn(&mut self, impulse: f32x4) {
        self.spin += impulse * self.mobility;
    }

    pub(super) fn solve_brakes(&mut self) {
        let is_braked = self.brake.limit.simd_gt(0.0);
        if is_braked.any() {
            let wanted = (self.abs_spin - self.spin) / self.mobility;
            // ABS can only let go: a brake never drives its wheel.
            let would_drive = ((self.brake.impulse + wanted) * self.abs_spin).simd_gt(0.0);
            let impulse = self.brake.add(would_drive.select(-self.brake.impulse, wanted));
            self.spin = is_braked.select(self.spin + impulse * self.mobility, self.spin);
        }
        let impulse = self.drag.add(-self.spin / self.mobility);
        self.turn(impulse);
    }

    /// Hands the chassis the tyres' impulses for the spins that were found.
    pub(super) fn apply_tyres(&mut self, chassis: &mut Chassis) {
        let patches = &mut self.patches;
        let wanted = patches.impulse + patches.shortfall(self.spin * self.radius);
        self.settled_spin = self.spin;
        patches.push(chassis, wanted);
        let change = (wanted.x - patches.impulse.x) * self.radius / self.inertia;
        self.spin = patches.touching.select(self.spin + change, self.spin);
    }

    /// Writes the result. `axle_torque` is the engine's, over all the wheels, in N·m.
    pub(super) fn finish(&mut self, wheels: &mut [WheelState; 4], axle_torque: f32) {
        self.mobility = 1.0 / self.inertia;
        self.solve_brakes();
        let patches = &self.patches;
        let slip = patches.slip(self.spin * self.radius);
        let normalised_slip = patches.grip.normalised_slip(slip, patches.velocity.x.abs());
        let skid = ((normalised_slip - SKID[0]) / (SKID[1] - SKID[0])).at_least(0.0).at_most(1.0);
        let slide = (skid * (slip.length() / 2.0).at_most(1.0)) & patches.touching;
        let trail =
            CASTER_TRAIL + PNEUMATIC_TRAIL * (1.0 - normalised_slip / TRAIL_GONE).at_least(0.0);
        let aligning_torque = (-trail * patches.impulse.y / TICK) & patches.touching;
        let brake_torque = self.brake.impulse.abs() / TICK;
        for (i, wheel) in wheels.iter_mut().enumerate() {
            wheel.spin = self.spin.lane(i);
            wheel.motor_torque = axle_torque * self.drive_share.lane(i);
            wheel.brake_torque = brake_torque.lane(i);
            wheel.slide = slide.lane(i);
            wheel.aligning_torque = aligning_torque.lane(i);
        }
    }
}
