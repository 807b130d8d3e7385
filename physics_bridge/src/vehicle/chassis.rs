//! A working copy of the chassis, on which a tick's forces are tried before rapier gets their sum.

use glam::{Mat3, Vec3};
use rapier3d::prelude::{MassProperties, RigidBody};

use crate::{CarSpec, GRAVITY, Pose, TICK};

/// A car's mass gathers towards its middle, so it turns more easily than a solid box of its size.
const INERTIA_OF_BOX: f32 = 0.85;

/// How a car's mass is laid out.
#[derive(Clone, Copy)]
pub(super) struct MassLayout {
    pub(super) mass: f32,
    centre: Vec3,
    inertia: Vec3,
}

impl MassLayout {
    pub(super) fn new(CarSpec { body, .. }: &CarSpec, mass: f32) -> Self {
        let centre = Vec3::new(0.0, body.centre_height, (0.5 - body.front_weight) * body.wheelbase);
        let [x, y, z] = [body.width, body.height, body.length].map(|side| side * side);
        let inertia = Vec3::new(y + z, x + z, x + y) * (INERTIA_OF_BOX * mass / 12.0);
        Self { mass, centre, inertia }
    }

    pub(super) fn to_rapier(self) -> MassProperties {
        MassProperties::new(self.centre, self.mass, self.inertia)
    }
}

/// One row of a constraint's Jacobian: a line along which the chassis is pushed.
#[derive(Clone, Copy, Default)]
pub(super) struct Jacobian {
    direction: Vec3,
    lever: Vec3,
    /// The spin that a unit impulse gives, in rad/s.
    turn: Vec3,
    /// The inverse effective mass: the speed that a unit impulse gives the pushed point, in 1/kg.
    pub(super) mobility: f32,
}

#[derive(Clone)]
pub(super) struct Chassis {
    pub(super) pose: Pose,
    pub(super) right: Vec3,
    pub(super) up: Vec3,
    pub(super) forward: Vec3,
    /// What these will be at the end of the tick, given the impulses so far.
    pub(super) velocity: Vec3,
    spin: Vec3,
    centre: Vec3,
    inverse_mass: f32,
    inertia: Vec3,
    inverse_inertia: Mat3,
    impulse: Vec3,
    angular_impulse: Vec3,
}

impl Chassis {
    pub(super) fn read(body: &RigidBody, layout: &MassLayout) -> Self {
        let pose = Pose::from_rapier(body.position());
        let axes = Mat3::from_quat(pose.rotation);
        Self {
            pose,
            right: axes.x_axis,
            up: axes.y_axis,
            forward: -axes.z_axis,
            velocity: body.linvel(),
            spin: body.angvel(),
            centre: pose.position + axes * layout.centre,
            inverse_mass: 1.0 / layout.mass,
            inertia: layout.inertia,
            inverse_inertia: axes * Mat3::from_diagonal(layout.inertia.recip()) * axes.transpose(),
            impulse: Vec3::ZERO,
            angular_impulse: Vec3::ZERO,
        }
    }

    /// A point of the car, in the world.
    pub(super) fn point(&self, local: Vec3) -> Vec3 {
        self.pose.position + self.right * local.x + self.up * local.y - self.forward * local.z
    }

    pub(super) fn jacobian_at(&self, point: Vec3, direction: Vec3) -> Jacobian {
        let lever = (point - self.centre).cross(direction);
        let turn = self.inverse_inertia * lever;
        Jacobian { direction, lever, turn, mobility: self.inverse_mass + lever.dot(turn) }
    }

    /// How fast the pushed point moves along the push, in m/s.
    pub(super) fn speed_along(&self, jacobian: &Jacobian) -> f32 {
        self.velocity.dot(jacobian.direction) + self.spin.dot(jacobian.lever)
    }

    /// `impulse` is in N·s.
    pub(super) fn apply(&mut self, jacobian: &Jacobian, impulse: f32) {
        self.velocity += jacobian.direction * (impulse * self.inverse_mass);
        self.spin += jacobian.turn * impulse;
        self.impulse += jacobian.direction * impulse;
        self.angular_impulse += jacobian.lever * impulse;
    }

    pub(super) fn apply_at_centre(&mut self, impulse: Vec3) {
        self.velocity += impulse * self.inverse_mass;
        self.impulse += impulse;
    }

    /// `rate` is in 1/s.
    pub(super) fn damp_spin(&mut self, rate: f32) {
        let change = self.spin * (-rate * TICK);
        self.spin += change;
        self.angular_impulse +=
            self.pose.rotation * (self.inertia * (self.pose.rotation.inverse() * change));
    }

    /// Lets the tyres see this tick's gravity, so that they hold a parked car on a slope.
    /// rapier applies the real thing.
    pub(super) fn expect_gravity(&mut self) {
        self.velocity.y -= GRAVITY * TICK;
    }

    /// Hands over the sum as a force, which rapier spreads over the tick just as it does gravity.
    pub(super) fn write(&self, body: &mut RigidBody) {
        body.reset_forces(false);
        body.reset_torques(false);
        body.add_force(self.impulse / TICK, false);
        body.add_torque(self.angular_impulse / TICK, false);
    }
}
