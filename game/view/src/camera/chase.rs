//! The chase camera: a boom along the line from the car's old position to the car.

use std::f32::consts::{PI, TAU};

use chicane_physics::{CarSpec, Pose, TICK};
use glam::{Quat, Vec3};

use super::{Look, Sight, clear_share, short_of_walls};

/// The old position has no say within the first distance, and all of it beyond the second. Both
/// are in metres along the old heading.
const TRUSTED: [f32; 2] = [0.5, 4.0];
/// The fastest that the boom swings and tilts, in rad/s. Only a spin or a crash reaches these.
const SWING: f32 = 2.5;
const TILT: f32 = 0.7;
/// The furthest that the boom tilts, in radians, so that a fall is not watched from overhead.
const STEEPEST: f32 = 0.3;
/// Feelers this many radians to each side find a wall before the boom does.
const FEELER: f32 = 0.22;
/// A wall that is only alongside leaves at least this share of the boom.
const LEAST_FOR_FEELERS: f32 = 0.8;
/// How fast the boom shortens for a feeler and grows again, as shares of its length each second.
const SHORTEN: f32 = 2.0;
const LENGTHEN: f32 = 0.7;
/// How closely the boom's foot follows the car up and down, in rad/s. Bumps are left to the car.
const HEAVE: f32 = 14.0;
const MOST_HEAVE: f32 = 0.5;

pub(super) struct Chase {
    /// Behind and above the car's middle, in metres.
    length: f32,
    height: f32,
    /// Of the point on the car that the boom turns about, in metres.
    pivot_height: f32,
    /// Clockwise from north, and upwards, in radians.
    yaw: f32,
    pitch: f32,
    /// The share of the boom that walls leave room for.
    reach: f32,
    /// The height of the boom's foot, and its rate of climb.
    level: [f32; 2],
}

impl Chase {
    pub(super) fn new(spec: &CarSpec, body: Pose) -> Self {
        Self {
            length: 3.5 + 0.85 * spec.body.length,
            // High enough to see the car ahead over the roof.
            height: 1.15 + 1.2 * spec.body.height,
            pivot_height: 0.9 * spec.body.height,
            yaw: yaw_of(body.forward()),
            pitch: body.forward().y.clamp(-STEEPEST, STEEPEST),
            reach: 1.0,
            level: [body.position.y, 0.0],
        }
    }

    /// Puts the boom straight behind the car, while another view has the picture.
    pub(super) fn line_up(&mut self, body: Pose) {
        (self.yaw, self.reach) = (yaw_of(body.forward()), 1.0);
    }

    /// The level direction in which the camera looks.
    pub(super) fn heading(&self) -> Vec3 {
        Quat::from_rotation_y(-self.yaw) * Vec3::NEG_Z
    }

    /// Moves on by a tick. `stretch` multiplies the boom.
    pub(super) fn aim(&mut self, body: Pose, old: Pose, stretch: f32, sight: Sight) -> Look {
        self.turn(body, old);
        let [level, climb] = &mut self.level;
        *climb += (HEAVE * HEAVE * (body.position.y - *level) - 2.0 * HEAVE * *climb) * TICK;
        *level += *climb * TICK;
        // The filter trails a steady climb by this much, which is given back.
        let foot = *level + *climb * 2.0 / HEAVE;
        let foot = foot.clamp(body.position.y - MOST_HEAVE, body.position.y + MOST_HEAVE);
        let pivot = body.position.with_y(foot + self.pivot_height);

        let way = self.heading() * self.pitch.cos() + Vec3::Y * self.pitch.sin();
        let boom = (Vec3::Y * (self.height - self.pivot_height) - way * self.length) * stretch;
        let [left, middle, right] = [-FEELER, 0.0, FEELER]
            .map(|by| clear_share(pivot, pivot + Quat::from_rotation_y(by) * boom, sight));
        let wary = left.min(right).max(LEAST_FOR_FEELERS);
        self.reach += (wary - self.reach).clamp(-SHORTEN * TICK, LENGTHEN * TICK);
        self.reach = self.reach.min(middle);

        // A short boom rises, so that it looks down on the car and not out of it.
        let end = pivot + boom * self.reach;
        let rise = 2.2 * (1.0 - self.reach);
        let eye = if rise > 0.01 { short_of_walls(end, end + Vec3::Y * rise, sight) } else { end };
        [eye, pivot + way * (0.3 + 3.2 * self.reach * self.reach * stretch) - Vec3::Y * 0.15]
    }

    fn turn(&mut self, body: Pose, old: Pose) {
        let travel = body.position - old.position;
        let trust =
            ((travel.dot(old.forward()) - TRUSTED[0]) / (TRUSTED[1] - TRUSTED[0])).clamp(0.0, 1.0);
        let trust = trust * trust * (3.0 - 2.0 * trust);
        let is_on_end = old.forward().y.abs() > 0.95;
        let heading = if is_on_end { self.yaw } else { yaw_of(old.forward()) };
        let yaw = heading + trust * short_way(yaw_of(travel) - heading);
        self.yaw =
            short_way(self.yaw + short_way(yaw - self.yaw).clamp(-SWING * TICK, SWING * TICK));

        let slope = travel.y.atan2(travel.with_y(0.0).length());
        let pitch =
            (old.forward().y + trust * (slope - old.forward().y)).clamp(-STEEPEST, STEEPEST);
        self.pitch += (pitch - self.pitch).clamp(-TILT * TICK, TILT * TICK);
    }
}

fn yaw_of(way: Vec3) -> f32 {
    way.x.atan2(-way.z)
}

fn short_way(angle: f32) -> f32 {
    (angle + PI).rem_euclid(TAU) - PI
}
