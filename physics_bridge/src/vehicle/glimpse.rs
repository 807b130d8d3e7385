//! A car that is posed from a recording, and not driven.

use glam::Vec3;

use super::{CarState, Contact, Vehicle, suspension};
use crate::nearby::Meshes;
use crate::{Pose, RPM};

/// As much of a car as a replay keeps. The wheels find the ground for themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Glimpse {
    pub body: Pose,
    pub velocity: Vec3,
    /// Of the front wheels, in radians.
    pub steer_angle: f32,
    pub rpm: f32,
    pub gear: i8,
    pub engine_load: f32,
    pub brake: f32,
    pub fuel: f32,
    /// Of the front and of the rear tyres.
    pub slide: [f32; 2],
}

impl From<&CarState> for Glimpse {
    fn from(state: &CarState) -> Self {
        let &CarState { velocity, rpm, gear, engine_load, brake, fuel, wheels, .. } = state;
        let steer_angle = wheels[0].steer_angle.midpoint(wheels[1].steer_angle);
        let slide = [0, 2].map(|left| wheels[left].slide.max(wheels[left + 1].slide));
        let body = state.pose.body;
        Self { body, velocity, steer_angle, rpm, gear, engine_load, brake, fuel, slide }
    }
}

impl Vehicle {
    pub(crate) fn mimic(&mut self, glimpse: &Glimpse, meshes: &Meshes) {
        let Glimpse { body, velocity, .. } = *glimpse;
        (self.state.pose.body, self.state.velocity) = (body, velocity);
        (self.state.speed, self.state.brake) = (velocity.dot(body.forward()), glimpse.brake);
        (self.motor.speed, self.motor.load) = (glimpse.rpm * RPM, glimpse.engine_load);
        (self.motor.fuel, self.gears.gear) = (glimpse.fuel, glimpse.gear);
        self.report_engine();
        self.look_round(meshes);
        for (index, wheel) in self.state.wheels.iter_mut().enumerate() {
            let (axle, (top, length)) = (self.spec.axle(index), suspension::ray(&self.spec, index));
            let (from, down) = (body.point(top), -body.up());
            let hit = self.ground.cast(from, down, length);
            wheel.compression =
                hit.as_ref().map_or(0.0, |hit| length - hit.distance) - axle.travel / 2.0;
            wheel.contact = hit.map(|hit| Contact {
                point: from + down * hit.distance,
                normal: hit.normal,
                ground: meshes.kinds[hit.triangle],
                load: self.spec.resting_load(index),
            });
            wheel.steer_angle = if index < 2 { glimpse.steer_angle } else { 0.0 };
            (wheel.spin, wheel.slide) = (self.state.speed / axle.radius, glimpse.slide[index / 2]);
        }
        self.roll_wheels();
        self.pose_wheels(body);
    }
}
