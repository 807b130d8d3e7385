//! One chassis on four raycast wheels. Only the wheels and the air push it.

mod chassis;
mod driveline;
mod gears;
mod hub;
mod motor;
mod snapshot;
mod state;
mod steering;
mod suspension;
mod traction;
mod tyre;

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec3;
use rapier3d::prelude::{MassProperties, RigidBody};

use crate::contacts::MeshProximity;
use crate::lanes::{Quatx4, Vec3x4, f32x4, per_lane};
use crate::spec::FUEL_DENSITY;
use crate::triangle_cache::{Meshes, OrientedBox, TOUCHING, TriangleCache};
use crate::{AIR_DENSITY, Assists, CarSpec, Controls, Envelope, Ground, Pose, RPM, TICK};
use chassis::{Chassis, MassLayout};
use driveline::Driveline;
use gears::{Gears, Pedals};
use hub::Braking;
use motor::Motor;
pub use snapshot::CarSnapshot;
pub use state::{CarState, Contact, WheelState};
use steering::Steering;
use traction::Traction;
pub(crate) use traction::solve as solve_traction;

/// The shares of drag and of downforce that are lost right behind another car.
const WAKE_DRAG: f32 = 0.35;
const WAKE_DOWNFORCE: f32 = 0.1;
/// The share of a front brake, and of the throttle, that the stability assist can take over.
const STABILITY_BRAKE: f32 = 0.35;
const STABILITY_LIFT: f32 = 0.85;
/// The body's mass is brought up to date each time that this much fuel has gone, in kg.
const MASS_STEP: f32 = 0.25;
/// How fast a flying car's tumble dies away, in 1/s.
const TUMBLE_DAMPING: f32 = 1.5;
/// In m/s.
const PULLING_AWAY: f32 = 3.0;

#[derive(Clone)]
pub(crate) struct Vehicle {
    pub(crate) held: bool,
    pub(crate) slipstream: f32,
    /// The share of its downforce that the bodywork still makes.
    pub(crate) downforce: f32,
    /// Multiplies the grip of whatever the tyres stand on.
    grip: f32,
    pub(crate) spec: Arc<CarSpec>,
    assists: Assists,
    envelope: Envelope,
    pub(crate) state: CarState,
    layout: MassLayout,
    steering: Steering,
    gears: Gears,
    motor: Motor,
    traction: Traction,
    ground: TriangleCache,
    walls: TriangleCache,
    /// The middle and the half extents of all that the body and the wheels' rays can touch.
    reach: (Vec3, Vec3),
    /// How far round each wheel has rolled, in radians.
    rolled: f32x4,
}

impl Vehicle {
    pub(crate) fn new(spec: Arc<CarSpec>, assists: Assists, pose: Pose) -> Self {
        let mut vehicle = Self {
            held: false,
            slipstream: 0.0,
            downforce: 1.0,
            grip: 1.0,
            assists,
            envelope: Envelope::new(&spec),
            state: CarState::default(),
            layout: MassLayout::new(&spec, spec.mass()),
            steering: Steering::default(),
            gears: Gears::new(&spec),
            motor: Motor::new(&spec),
            traction: Traction::default(),
            ground: TriangleCache::default(),
            walls: TriangleCache::default(),
            reach: reach_of(&spec),
            rolled: f32x4::ZERO,
            spec,
        };
        vehicle.restart(pose, Vec3::ZERO);
        vehicle
    }

    pub(crate) fn mass_properties(&self) -> MassProperties {
        self.layout.to_rapier()
    }

    pub(crate) fn set_factors(&mut self, torque: f32, grip: f32) {
        (self.motor.boost, self.grip) = (torque, grip);
    }

    pub(crate) fn set_fuel(&mut self, litres: f32) {
        self.motor.fuel = litres.max(0.0).min(self.spec.engine.tank);
        self.report_engine();
    }

    pub(crate) fn clear_triangle_caches(&mut self) {
        (self.ground, self.walls) = Default::default();
    }

    /// Finds the triangles that this tick needs.
    pub(crate) fn gather_triangles(&mut self, meshes: &Meshes) -> MeshProximity {
        let CarState { pose, velocity, .. } = &self.state;
        let reach = OrientedBox::new(&pose.body, self.reach);
        let hull = OrientedBox::new(&pose.body, self.spec.hull());
        self.ground.cover(&meshes.ground, &reach, *velocity);
        self.walls.cover(&meshes.walls, &reach, *velocity);
        MeshProximity { ground: self.ground.may_touch(&hull), walls: self.walls.may_touch(&hull) }
    }

    /// Starts afresh at `pose`, with the fuel that is left.
    pub(crate) fn restart(&mut self, pose: Pose, velocity: Vec3) {
        let (spec, speed) = (&self.spec, velocity.dot(pose.forward()));
        let spin = speed / spec.driven_radius();
        self.gears.match_speed(spin);
        self.motor.speed = (spin * self.gears.ratio(spec)).max(spec.engine.idle_rpm * RPM);
        (self.steering, self.traction) = Default::default();
        self.state = CarState { velocity, speed, ..CarState::default() };
        self.state.steering_lock = spec.front.steer.to_radians();
        for (i, wheel) in self.state.wheels.iter_mut().enumerate() {
            wheel.spin = speed / spec.axle(i).radius;
        }
        self.report_engine();
        self.pose_wheels(pose);
    }

    /// Works out one tick's forces, up to the point of [`solve_traction`].
    pub(crate) fn drive(&mut self, controls: Controls, body: &mut RigidBody, kinds: &[Ground]) {
        self.update_mass(body);
        let (spec, state) = (&*self.spec, &mut self.state);
        let car = (spec, &self.assists);
        let slide = self.steering.steer(car, &self.envelope, controls, state);
        let pedals = if self.held {
            Pedals { throttle: controls.throttle(), brake: 1.0 }
        } else {
            self.gears.select(spec, self.assists.automatic_gears, controls, state)
        };
        state.brake = pedals.brake;
        let braking = braking(spec, pedals.brake, controls.handbrake(), slide);

        let Traction { chassis, hubs, driveline } = &mut self.traction;
        *chassis = Chassis::read(body, &self.layout);
        let contacts =
            suspension::support(spec, &mut state.wheels, chassis, (&self.ground, kinds), self.grip);
        chassis.expect_gravity();
        apply_aero(spec, self.slipstream, self.downforce, state, chassis);
        hubs.begin(spec, &state.wheels, &contacts, braking, chassis);

        let throttle = pedals.throttle * (1.0 - STABILITY_LIFT * slide.abs());
        // The clutch goes out with the handbrake, so that the rear wheels lock, unless the driver
        // is pulling away against it or only the front wheels are driven.
        let may_pull = spec.gearbox.front_drive == 1.0 || state.speed.abs() < PULLING_AWAY;
        let declutched = self.held || (controls.handbrake() > 0.5 && !(may_pull && throttle > 0.0));
        *driveline = Driveline::new(spec, self.motor.burn(spec, &self.gears, throttle, declutched));
    }

    /// Takes up the result of [`solve_traction`], and leaves the tick's forces on `body`.
    pub(crate) fn write_forces(&mut self, body: &mut RigidBody) {
        self.traction.finish(&mut self.state.wheels);
        let Traction { chassis, driveline: Driveline { shaft, .. }, .. } = &self.traction;
        self.motor.govern(&self.spec, &self.gears, shaft, self.assists.traction_control);
        chassis.write(body);
        self.report_engine();
    }

    /// Takes up where rapier has moved the body to.
    pub(crate) fn read_body(&mut self, body: &RigidBody) {
        let pose = Pose::from_rapier(body.position());
        self.state.velocity = body.linvel();
        self.state.angular_velocity = body.angvel();
        self.state.speed = body.linvel().dot(pose.forward());
        self.roll_wheels();
        self.pose_wheels(pose);
    }

    fn roll_wheels(&mut self) {
        let angle = self.rolled + per_lane(|i| self.state.wheels[i].spin) * TICK;
        self.rolled = angle - TAU * (angle / TAU).trunc();
    }

    fn pose_wheels(&mut self, body: Pose) {
        let wheels = &self.state.wheels;
        let turn = Quatx4::from_rotation_y(-per_lane(|i| wheels[i].steer_angle))
            * Quatx4::from_rotation_x(-self.rolled);
        let hub = Vec3x4::from_fn(|i| self.spec.wheel(i).centre)
            + Vec3x4::splat(Vec3::Y) * per_lane(|i| wheels[i].compression);
        let position = Vec3x4::splat(body.position) + Quatx4::splat(body.rotation) * hub;
        let rotation = Quatx4::splat(body.rotation) * turn;
        self.state.pose.body = body;
        for (i, wheel) in self.state.pose.wheels.iter_mut().enumerate() {
            *wheel = Pose { position: position.lane(i), rotation: rotation.lane(i) };
        }
    }

    fn report_engine(&mut self) {
        self.state.rpm = self.motor.speed / RPM;
        self.state.gear = self.gears.gear;
        self.state.engine_load = self.motor.load;
        self.state.fuel = self.motor.fuel;
    }

    fn update_mass(&mut self, body: &mut RigidBody) {
        let mass = self.spec.body.mass + self.motor.fuel * FUEL_DENSITY;
        if (self.layout.mass - mass).abs() > MASS_STEP {
            self.layout = MassLayout::new(&self.spec, mass);
            body.set_additional_mass_properties(self.layout.to_rapier(), false);
        }
    }
}

fn reach_of(spec: &CarSpec) -> (Vec3, Vec3) {
    let (middle, half) = spec.hull();
    let (mut low, mut high) = (middle - half, middle + half);
    for (top, length) in (0..4).map(|wheel| suspension::ray(spec, wheel)) {
        (low, high) = (low.min(top - Vec3::Y * length), high.max(top));
    }
    (low.midpoint(high), (high - low) / 2.0 + 2.0 * TOUCHING)
}

/// `slide` is the stability assist's share: positive when the tail is out to the right, which the
/// right front brake pulls back in.
fn braking(spec: &CarSpec, pedal: f32, handbrake: f32, slide: f32) -> Braking {
    let steadying = [-slide, slide, 0.0, 0.0].map(|share| STABILITY_BRAKE * share.max(0.0));
    Braking {
        foot: per_lane(|i| spec.axle(i).brake * (pedal + steadying[i]).min(1.0)),
        hand: per_lane(|i| spec.axle(i).handbrake) * handbrake,
    }
}

/// Applies drag and downforce.
fn apply_aero(
    spec: &CarSpec,
    slipstream: f32,
    intact: f32,
    state: &CarState,
    chassis: &mut Chassis,
) {
    let aero = &spec.aero;
    let drag = 0.5 * AIR_DENSITY * aero.drag_area * (1.0 - WAKE_DRAG * slipstream);
    chassis.apply_at_centre(state.velocity * (-drag * state.velocity.length() * TICK));
    if state.is_airborne() {
        chassis.damp_spin(TUMBLE_DAMPING);
        // Downforce comes mostly from the floor, which makes none away from the ground.
        return;
    }
    let pressure = 0.5 * AIR_DENSITY * state.speed * state.speed.max(0.0);
    let downforce = pressure * aero.downforce_area * (1.0 - WAKE_DOWNFORCE * slipstream) * intact;
    let place =
        Vec3::new(0.0, spec.body.centre_height, (0.5 - aero.front_share) * spec.body.wheelbase);
    chassis.apply_at(chassis.point(place), -chassis.up, downforce * TICK);
}
