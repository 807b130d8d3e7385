//! The points of a drift event.

use chicane_physics::{CarState, TICK};

use crate::progress::Progress;

/// A slide counts between these angles, in radians, above this speed, in m/s. Beyond the second it is a spin.
const ANGLES: [f32; 2] = [0.14, 1.3];
const SLOWEST: f32 = 7.0;
/// For each metre slid at an angle of one radian, and the angle past which there are no more.
const POINTS: f32 = 12.0;
const BEST_ANGLE: f32 = 0.7;
/// The multiplier rises by one for each so many seconds of a chain, up to so much.
const STEP: f32 = 2.0;
const MOST: u32 = 4;
/// A chain is banked after so many seconds of running straight.
const GRACE: f32 = 1.0;

/// A car's points for sliding. They gather in a chain, which a wall, a spin or a reset wipes out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drift {
    pub(crate) banked: u32,
    chain: f32,
    /// In seconds.
    slid_for: f32,
    straight_for: f32,
    /// Only new road counts, so that circling gains nothing.
    farthest: f64,
    /// The car's wall hits and resets, as of the last tick.
    mishaps: u32,
}

impl Drift {
    /// The points that are safe.
    pub fn points(&self) -> u32 {
        self.banked
    }

    /// Those of the slide that is under way.
    pub fn chain(&self) -> u32 {
        self.chain as u32
    }

    /// What the chain's points are being multiplied by.
    pub fn multiplier(&self) -> u32 {
        (1 + (self.slid_for / STEP) as u32).min(MOST)
    }

    /// Call this after every tick, with the car's wall hits and resets so far.
    /// Returns the points that it banks, if any.
    pub(crate) fn update(
        &mut self,
        state: &CarState,
        progress: &Progress,
        mishaps: u32,
        is_over: bool,
    ) -> Option<u32> {
        let (angle, speed) = (state.drift_angle().abs(), state.velocity.length());
        let distance = progress.distance();
        let is_on_road = progress.on_course
            && progress.position().lateral.abs() < progress.frame().half_width + 1.0;
        let gained = (distance - self.farthest).max(0.0) as f32;
        self.farthest = self.farthest.max(distance);
        let has_spun = angle > ANGLES[1] && speed > SLOWEST / 2.0;
        if std::mem::replace(&mut self.mishaps, mishaps) != mishaps || has_spun {
            (self.chain, self.slid_for) = (0.0, 0.0);
        } else if angle > ANGLES[0] && speed > SLOWEST && gained > 0.0 && is_on_road && !is_over {
            self.chain += POINTS * gained * angle.min(BEST_ANGLE) * self.multiplier() as f32;
            (self.slid_for, self.straight_for) = (self.slid_for + TICK, 0.0);
        } else {
            self.straight_for += TICK;
        }
        if self.chain == 0.0 || self.straight_for < GRACE && !is_over {
            return None;
        }
        let points = self.chain();
        (self.banked, self.chain, self.slid_for) = (self.banked + points, 0.0, 0.0);
        Some(points)
    }
}
