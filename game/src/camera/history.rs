//! The ring buffer of a car's poses, one for each frame of race time.

use chicane_physics::{Pose, TICK_RATE};

/// How many frames old the camera's knowledge is.
pub(super) const LAG: usize = 30;
/// A frame is 1/60 s, whatever the display's rate.
pub(super) const TICKS_A_FRAME: usize = TICK_RATE as usize / 60;

pub(super) struct History {
    frames: [Pose; LAG + 1],
    ticks: usize,
}

impl History {
    /// As if the car had always stood at `pose`.
    pub(super) fn filled(pose: Pose) -> Self {
        Self { frames: [pose; LAG + 1], ticks: 0 }
    }

    /// Takes the pose after a tick.
    pub(super) fn record(&mut self, pose: Pose) {
        self.ticks += 1;
        if self.ticks.is_multiple_of(TICKS_A_FRAME) {
            self.frames[self.ticks / TICKS_A_FRAME % (LAG + 1)] = pose;
        }
    }

    /// The pose [`LAG`] frames before the last tick.
    pub(super) fn delayed(&self) -> Pose {
        // The oldest frame is the one after the newest.
        let [oldest, next] =
            [1, 2].map(|on| self.frames[(self.ticks / TICKS_A_FRAME + on) % (LAG + 1)]);
        oldest.lerp(&next, (self.ticks % TICKS_A_FRAME) as f32 / TICKS_A_FRAME as f32)
    }
}
