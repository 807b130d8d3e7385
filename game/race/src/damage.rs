//! A race with damage: what a hit breaks, and what that costs.

use chicane_physics::{Controls, Impact, Obstacle, Pose};
use glam::Vec3;

/// In m/s: a blow that does no harm, one on the floor that does none, and the most that a part takes.
const HARMLESS: f32 = 2.0;
const HARMLESS_LANDING: f32 = 6.0;
const WRECKING: f32 = 16.0;
/// The shares that a wrecked part costs.
const POWER_LOSS: f32 = 0.35;
const DOWNFORCE_LOSS: f32 = 0.7;
const LOCK_LOSS: f32 = 0.15;
/// The share of full steering by which wrecked steering pulls.
const PULL: f32 = 0.1;
/// Lost power comes back between these speeds, in m/s, so that no hill strands a car.
const CRAWLING: [f32; 2] = [15.0, 8.0];

/// What is broken on a car. Each part runs from 0 for sound to 1 for wrecked.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Damage {
    /// From blows on the nose. It costs power.
    pub engine: f32,
    /// From blows on the tail, the nose and the floor. It costs downforce.
    pub bodywork: f32,
    /// From blows on the left and on the right side. It costs lock, and the car pulls to the worse.
    pub steering: [f32; 2],
}

impl Damage {
    /// That of the worst part.
    pub fn worst(&self) -> f32 {
        self.engine.max(self.bodywork).max(self.steering[0]).max(self.steering[1])
    }

    /// `push` is the way in which the blow moved the car.
    pub(crate) fn take(&mut self, impact: &Impact, body: &Pose, push: Vec3) {
        let add = |part: &mut f32, harm: f32| *part = (*part + harm.max(0.0) / WRECKING).min(1.0);
        if impact.obstacle == Obstacle::Ground {
            return add(&mut self.bodywork, impact.severity - HARMLESS_LANDING);
        }
        let harm = (impact.severity - HARMLESS).max(0.0);
        let from = -push.reject_from_normalized(body.up()).normalize_or_zero();
        let [ahead, right] = [body.forward(), body.right()].map(|axis| from.dot(axis));
        let (nose, tail) = if ahead > 0.0 { (ahead * ahead, 0.0) } else { (0.0, ahead * ahead) };
        let is_by_front_wheel = (impact.point - body.position).dot(body.forward()) > 0.0;
        let side = right * right * if is_by_front_wheel { 1.5 } else { 0.6 };
        add(&mut self.engine, harm * nose);
        add(&mut self.bodywork, harm * (tail + 0.5 * nose));
        add(&mut self.steering[usize::from(right > 0.0)], harm * side);
    }

    /// The share of its torque that the engine gives at a speed in m/s.
    pub(crate) fn power(&self, speed: f32) -> f32 {
        let felt = ((speed - CRAWLING[1]) / (CRAWLING[0] - CRAWLING[1])).clamp(0.0, 1.0);
        1.0 - POWER_LOSS * self.engine * felt
    }

    pub(crate) fn downforce(&self) -> f32 {
        1.0 - DOWNFORCE_LOSS * self.bodywork
    }

    /// The controls as they reach the wheels.
    pub(crate) fn bend(&self, controls: Controls) -> Controls {
        let [left, right] = self.steering;
        let steer = controls.steer() * (1.0 - LOCK_LOSS * left.max(right)) + PULL * (right - left);
        controls.with_levers(steer, controls.throttle(), controls.brake())
    }
}
