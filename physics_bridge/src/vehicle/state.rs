//! What can be seen of a car after a tick.

use glam::Vec3;

use crate::{CarPose, Ground};

/// A car, as drivers, rules, sound and pictures see it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CarState {
    /// Where its body and wheels are.
    pub pose: CarPose,
    /// Of the centre of mass, in m/s.
    pub velocity: Vec3,
    /// In rad/s.
    pub angular_velocity: Vec3,
    /// Along the way that the car faces, in m/s: negative in reverse.
    pub speed: f32,
    /// Of the engine.
    pub rpm: f32,
    /// 1 is first, 0 is neutral and −1 is reverse.
    pub gear: i8,
    /// How hard the engine is working, from 0 to 1, after assists, gear changes and the limiter.
    pub engine_load: f32,
    /// How hard the brakes are asked to work, from 0 to 1.
    pub brake: f32,
    /// The angle of the front wheels that full steering gives at this speed, in radians.
    pub steering_lock: f32,
    /// In litres.
    pub fuel: f32,
    /// In the order of [`CarPose::wheels`].
    pub wheels: [WheelState; 4],
}

/// One wheel, with its suspension and its tyre.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WheelState {
    /// None in the air.
    pub contact: Option<Contact>,
    /// From the resting height, in metres: positive into the body.
    pub compression: f32,
    /// Positive to the right, in radians.
    pub steer_angle: f32,
    /// Positive rolling forward, in rad/s.
    pub spin: f32,
    /// From the engine, in N·m.
    pub motor_torque: f32,
    /// In N·m.
    pub brake_torque: f32,
    /// From 0 (gripping) to 1 (a full skid).
    pub slide: f32,
    /// The moment with which the road turns the wheel about its steering axis, in N·m: positive to
    /// the right. It is for force feedback, and moves nothing.
    pub aligning_torque: f32,
}

/// Where a tyre meets the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// In the world.
    pub point: Vec3,
    /// The ground's unit normal.
    pub normal: Vec3,
    /// What the tyre stands on.
    pub ground: Ground,
    /// In N.
    pub load: f32,
}

impl CarState {
    /// The angle from where the car points to where it is going: positive when it moves to its
    /// right. In radians, and 0 at a crawl.
    pub fn drift_angle(&self) -> f32 {
        if self.velocity.length_squared() < 1.0 {
            return 0.0;
        }
        libm::atan2f(self.velocity.dot(self.pose.body.right()), self.speed)
    }

    /// How fast the car turns, in rad/s: positive to the right.
    pub fn yaw_rate(&self) -> f32 {
        -self.angular_velocity.dot(self.pose.body.up())
    }

    /// Whether no wheel touches the ground.
    pub fn is_airborne(&self) -> bool {
        self.wheels.iter().all(|wheel| wheel.contact.is_none())
    }
}
