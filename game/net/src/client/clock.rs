//! The race's time at a client: far enough ahead of the server's for its controls to arrive in time.
//!
//! Controls are stamped with the client's own clock, and the server says how far its race's clock
//! was beyond that stamp as they arrived. The own clock plus that lag is the time to be at. The lag
//! does not depend on where the race's time is here, so there is no loop to settle or to swing.

use std::time::Duration;

use chicane_physics::TICK_RATE;

/// Beyond the lag, in seconds: room for one more lost packet.
const MARGIN: f64 = 0.025;
/// An error is taken up over about this many seconds, by running at most so much slow or fast.
const SETTLING: f64 = 0.5;
const DRIFT: [f64; 2] = [-0.03, 0.08];
/// Further behind than this it jumps, and further ahead it waits, in seconds.
const LARGEST_ERROR: f64 = 0.25;

#[derive(Default)]
pub(crate) struct RaceClock {
    /// Since the countdown began.
    seconds: f64,
}

impl RaceClock {
    /// `now` is the own clock, which has moved on by `elapsed`. `lag` is in ms.
    pub(crate) fn advance(&mut self, now: Duration, elapsed: Duration, lag: i32) {
        let (target, elapsed) =
            (now.as_secs_f64() + f64::from(lag) / 1000.0 + MARGIN, elapsed.as_secs_f64());
        let behind = target - (self.seconds + elapsed);
        if behind > LARGEST_ERROR {
            self.seconds = target;
        } else if behind > -LARGEST_ERROR {
            self.seconds += elapsed * (1.0 + (behind / SETTLING).clamp(DRIFT[0], DRIFT[1]));
        }
    }

    pub(crate) fn ticks(&self) -> f64 {
        self.seconds * f64::from(TICK_RATE)
    }

    pub(super) fn keep_within(&mut self, first_tick: u64, last_tick: u64) {
        let [earliest, latest] =
            [first_tick, last_tick].map(|it| (it as f64 + 1e-3) / f64::from(TICK_RATE));
        self.seconds = self.seconds.clamp(earliest, latest);
    }
}
