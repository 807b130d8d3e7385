//! Turns the time between frames into whole ticks.

use std::time::Duration;

use chicane_physics::TICK_RATE;

/// A frame that took longer than this drops the rest, so that a stall never spirals.
const LONGEST_FRAME: Duration = Duration::from_millis(200);
const SECOND: u64 = 1_000_000_000;

#[derive(Default)]
pub(super) struct TickClock {
    /// In billionths of a tick, so that no time is lost to rounding.
    owed: u64,
}

impl TickClock {
    /// The number of ticks that are now due.
    pub(super) fn advance(&mut self, elapsed: Duration) -> u64 {
        let owed = self.owed + elapsed.min(LONGEST_FRAME).as_nanos() as u64 * u64::from(TICK_RATE);
        self.owed = owed % SECOND;
        owed / SECOND
    }

    /// How far it is from the tick before the last to the last, for the picture.
    pub(super) fn alpha(&self) -> f32 {
        self.owed as f32 / SECOND as f32
    }
}
