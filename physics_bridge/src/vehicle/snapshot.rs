//! A car that is posed from a recording, and not driven.

use glam::Vec3;

use super::{CarState, Contact, Vehicle, suspension};
use crate::lanes::{Lanes, Vec3x4, per_lane};
use crate::triangle_cache::Meshes;
use crate::{Pose, RPM};

/// As much of a car as a replay keeps. The wheels find the ground for themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CarSnapshot {
    /// Where the body is.
    pub body: Pose,
    /// In m/s.
    pub velocity: Vec3,
    /// Of the front wheels, in radians.
    pub steer_angle: f32,
    /// Of the engine.
    pub rpm: f32,
    /// 1 is first, 0 is neutral and −1 is reverse.
    pub gear: i8,
    /// From 0 to 1.
    pub engine_load: f32,
    /// From 0 to 1.
    pub brake: f32,
    /// In litres.
    pub fuel: f32,
    /// Of the front and of the rear tyres, from 0 (gripping) to 1 (a full skid).
    pub slide: [f32; 2],
}

impl From<&CarState> for CarSnapshot {
    fn from(state: &CarState) -> Self {
        let &CarState { velocity, rpm, gear, engine_load, brake, fuel, wheels, .. } = state;
        let steer_angle = wheels[0].steer_angle.midpoint(wheels[1].steer_angle);
        let slide = [0, 2].map(|left| wheels[left].slide.max(wheels[left + 1].slide));
        let body = state.pose.body;
        Self { body, velocity, steer_angle, rpm, gear, engine_load, brake, fuel, slide }
    }
}

impl Vehicle {
    pub(crate) fn apply_snapshot(&mut self, snapshot: &CarSnapshot, meshes: &Meshes) {
        let CarSnapshot { body, velocity, .. } = *snapshot;
        (self.state.pose.body, self.state.velocity) = (body, velocity);
        (self.state.speed, self.state.brake) = (velocity.dot(body.forward()), snapshot.brake);
        (self.motor.speed, self.motor.load) = (snapshot.rpm * RPM, snapshot.engine_load);
        (self.motor.fuel, self.gears.gear) = (snapshot.fuel, snapshot.gear);
        self.report_engine();
        self.gather_triangles(meshes);
        let rays = [0, 1, 2, 3].map(|wheel| suspension::ray(&self.spec, wheel));
        let (from, down) = (Vec3x4::from_fn(|wheel| body.point(rays[wheel].0)), -body.up());
        let length = per_lane(|wheel| rays[wheel].1);
        let hits = self.ground.cast(from, down, length);
        for (index, wheel) in self.state.wheels.iter_mut().enumerate() {
            let (axle, distance) = (self.spec.axle(index), hits.distance.lane(index));
            wheel.compression = length.lane(index) - distance - axle.travel / 2.0;
            wheel.contact = hits.triangle(index).map(|triangle| Contact {
                point: from.lane(index) + down * distance,
                normal: hits.normal.lane(index),
                ground: meshes.kinds[triangle],
                load: self.spec.resting_load(index),
            });
            wheel.steer_angle = if index < 2 { snapshot.steer_angle } else { 0.0 };
            (wheel.spin, wheel.slide) = (self.state.speed / axle.radius, snapshot.slide[index / 2]);
        }
        self.roll_wheels();
        self.pose_wheels(body);
    }
}
