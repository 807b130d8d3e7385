//! The ring buffer of a car's poses, one for each frame of race time.

use chicane_physics::{Pose, TICK_RATE};

/// How many frames old the camera's knowledge is, unless the player says otherwise.
pub(super) const LAG: usize = 30;
/// One more than the longest lag.
const KEPT: usize = 61;
/// A frame is 1/60 s, whatever the display's rate.
pub(super) const TICKS_A_FRAME: usize = TICK_RATE as usize / 60;

pub(super) struct History {
    frames: [Pose; KEPT],
    ticks: usize,
}

impl History {
    /// As if the car had always stood at `pose`.
    pub(super) fn filled(pose: Pose) -> Self {
        Self { frames: [pose; KEPT], ticks: 0 }
    }

    /// Takes the pose after a tick.
    pub(super) fn record(&mut self, pose: Pose) {
        self.ticks += 1;
        if self.ticks.is_multiple_of(TICKS_A_FRAME) {
            self.frames[self.ticks / TICKS_A_FRAME % KEPT] = pose;
        }
    }

    /// The pose so many frames before the last tick.
    pub(super) fn delayed(&self, lag: usize) -> Pose {
        let frame = self.ticks / TICKS_A_FRAME + KEPT - lag.clamp(1, KEPT - 1);
        let [oldest, next] = [frame, frame + 1].map(|frame| self.frames[frame % KEPT]);
        oldest.lerp(&next, (self.ticks % TICKS_A_FRAME) as f32 / TICKS_A_FRAME as f32)
    }
}
