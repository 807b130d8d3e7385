//! A working copy of the chassis, on which a tick's forces are tried before rapier gets their sum.

use glam::{Mat3, Vec3};
use rapier3d::prelude::{MassProperties, RigidBody};

use crate::lanes::{Lanes, Mask, Vec3x4, f32x4};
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

/// A row of a constraint's Jacobian for each wheel: the line along which it pushes the chassis.
#[derive(Clone, Default)]
pub(super) struct Jacobians {
    direction: Vec3x4,
    lever: Vec3x4,
    /// The inverse effective mass: the speed that a unit impulse gives the pushed point, in 1/kg.
    pub(super) mobility: f32x4,
    /// The same lines wheel by wheel, as their impulses are summed.
    rows: [Row; 4],
}

/// Each vector fills one register.
#[derive(Clone, Copy, Default)]
struct Row {
    direction: f32x4,
    lever: f32x4,
    /// The spin that a unit impulse gives, in rad/s.
    turn: f32x4,
}

#[derive(Clone, Default)]
pub(super) struct Chassis {
    pub(super) pose: Pose,
    pub(super) right: Vec3,
    pub(super) up: Vec3,
    pub(super) forward: Vec3,
    centre: Vec3,
    inverse_mass: f32,
    inertia: Vec3,
    inverse_inertia: Mat3,
    /// What these will be at the end of the tick, given the impulses so far.
    velocity: f32x4,
    spin: f32x4,
    impulse: f32x4,
    angular_impulse: f32x4,
}

fn pack(vector: Vec3) -> f32x4 {
    f32x4::from_array(vector.extend(0.0).to_array())
}

fn unpack(register: f32x4) -> Vec3 {
    Vec3::from_slice(register.as_array())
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
            velocity: pack(body.linvel()),
            spin: pack(body.angvel()),
            centre: pose.position + axes * layout.centre,
            inverse_mass: 1.0 / layout.mass,
            inertia: layout.inertia,
            inverse_inertia: axes * Mat3::from_diagonal(layout.inertia.recip()) * axes.transpose(),
            impulse: f32x4::ZERO,
            angular_impulse: f32x4::ZERO,
        }
    }

    /// A point of the car, in the world.
    pub(super) fn point(&self, local: Vec3) -> Vec3 {
        self.pose.position + self.right * local.x + self.up * local.y - self.forward * local.z
    }

    /// [`Self::point`] for each wheel.
    pub(super) fn points(&self, local: Vec3x4) -> Vec3x4 {
        Vec3x4::splat(self.pose.position)
            + Vec3x4::splat(self.right) * local.x
            + Vec3x4::splat(self.up) * local.y
            - Vec3x4::splat(self.forward) * local.z
    }

    /// In m/s.
    pub(super) fn forward_speed(&self) -> f32 {
        unpack(self.velocity).dot(self.forward)
    }

    /// A wheel that is not `touching` has no lever.
    pub(super) fn jacobians_at(
        &self,
        point: Vec3x4,
        direction: Vec3x4,
        touching: Mask,
    ) -> Jacobians {
        let lever = (point - Vec3x4::splat(self.centre)).cross(direction) & touching;
        let Mat3 { x_axis, y_axis, z_axis } = self.inverse_inertia;
        let turn = Vec3x4::splat(x_axis) * lever.x
            + Vec3x4::splat(y_axis) * lever.y
            + Vec3x4::splat(z_axis) * lever.z;
        let (directions, levers, turns) = (direction.rows(), lever.rows(), turn.rows());
        let row = |i: usize| Row { direction: directions[i], lever: levers[i], turn: turns[i] };
        let mobility = self.inverse_mass + lever.dot(turn);
        Jacobians { direction, lever, mobility, rows: [row(0), row(1), row(2), row(3)] }
    }

    /// How fast each pushed point moves along its push, in m/s.
    pub(super) fn speed_along(&self, jacobians: &Jacobians) -> f32x4 {
        Vec3x4::splat(unpack(self.velocity)).dot(jacobians.direction)
            + Vec3x4::splat(unpack(self.spin)).dot(jacobians.lever)
    }

    /// Applies one wheel's lane of `impulses`, which are in N·s.
    pub(super) fn apply(&mut self, jacobians: &Jacobians, impulses: f32x4, wheel: usize) {
        self.apply_row(&jacobians.rows[wheel], impulses.lane(wheel));
    }

    pub(super) fn apply_at(&mut self, point: Vec3, direction: Vec3, impulse: f32) {
        let lever = (point - self.centre).cross(direction);
        let turn = pack(self.inverse_inertia * lever);
        self.apply_row(&Row { direction: pack(direction), lever: pack(lever), turn }, impulse);
    }

    fn apply_row(&mut self, row: &Row, impulse: f32) {
        self.velocity += row.direction * (impulse * self.inverse_mass);
        self.spin += row.turn * impulse;
        self.impulse += row.direction * impulse;
        self.angular_impulse += row.lever * impulse;
    }

    pub(super) fn apply_at_centre(&mut self, impulse: Vec3) {
        self.velocity += pack(impulse) * self.inverse_mass;
        self.impulse += pack(impulse);
    }

    /// `rate` is in 1/s.
    pub(super) fn damp_spin(&mut self, rate: f32) {
        let (change, rotation) = (self.spin * (-rate * TICK), self.pose.rotation);
        self.spin += change;
        self.angular_impulse +=
            pack(rotation * (self.inertia * (rotation.inverse() * unpack(change))));
    }

    /// Lets the tyres see this tick's gravity, so that they hold a parked car on a slope.
    /// rapier applies the real thing.
    pub(super) fn expect_gravity(&mut self) {
        self.velocity -= pack(Vec3::Y * (GRAVITY * TICK));
    }

    /// Hands over the sum as a force, which rapier spreads over the tick just as it does gravity.
    pub(super) fn write(&self, body: &mut RigidBody) {
        body.reset_forces(false);
        body.reset_torques(false);
        body.add_force(unpack(self.impulse / TICK), false);
        body.add_torque(unpack(self.angular_impulse / TICK), false);
    }
}
