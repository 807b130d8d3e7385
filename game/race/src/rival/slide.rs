//! Sliding the car into a corner on loose ground, with a tug on the handbrake.

use chicane_physics::Controls;

use super::bearings::Bearings;
use super::mistakes::Scene;
use super::rates::MOVE_TIME;

/// A corner is slid if it is tighter than this many metres, and turns more than this many radians.
const TIGHT: f32 = 70.0;
const LONG: f32 = 0.7;
/// The road must be this wide between its barriers, in metres, and no steeper than this.
const ROOM: f32 = 11.0;
const STEEPEST: f32 = 0.1;
/// The tug ends at this drift angle, in radians, for the boldest driver; or after this many seconds.
const ANGLE: f32 = 0.2;
const TUG: f32 = 0.5;
/// A touch of handbrake, which keeps the stability assist from ending the slide, up to this angle.
const TOUCH: f32 = 0.01;
const TOO_FAR: f32 = 0.45;

#[derive(Clone, Default)]
pub(super) struct Slide {
    /// The corner that has been slid into, and the seconds of tug that are left.
    corner: Option<usize>,
    tug: f32,
}

impl Slide {
    /// `flair` runs from 0, as on a sealed road, to 1.
    pub(super) fn provoke(
        &mut self,
        controls: Controls,
        scene: &Scene,
        at: &Bearings,
        flair: f32,
    ) -> Controls {
        let (car, frame) = (scene.car, &at.frame);
        let is_safe = scene.has_room
            && frame.left_limit + frame.right_limit > ROOM
            && frame.forward.y.abs() < STEEPEST;
        let suits = |corner: &super::racecraft::Approach| {
            corner.radius < TIGHT && corner.turn > LONG && corner.to_entry < 0.0
        };
        let Some(corner) =
            scene.corner.filter(suits).filter(|_| flair > 0.0 && is_safe && car.speed > 11.0)
        else {
            return controls;
        };
        let is_turning = corner.inside * car.yaw_rate() * car.speed > 3.0;
        if is_turning && self.corner != Some(corner.number) {
            (self.corner, self.tug) = (Some(corner.number), TUG);
        }
        let drift = -corner.inside * car.drift_angle();
        self.tug = if drift < ANGLE * (0.5 + 0.5 * flair) { self.tug - MOVE_TIME } else { 0.0 };
        match self.corner == Some(corner.number) && drift < TOO_FAR {
            true => controls.with_handbrake(if self.tug > 0.0 { 1.0 } else { TOUCH }),
            false => controls,
        }
    }
}
