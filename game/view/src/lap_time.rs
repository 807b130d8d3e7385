//! A time as a timing screen shows it.

use std::fmt;
use std::time::Duration;

use chicane_content::words::decimal_mark;
use chicane_physics::TICK_RATE;
use chicane_race::COUNTDOWN;

/// Prints as `1:23.456`, with the language's decimal mark. With `{:#}` that is always a point.
pub struct LapTime(pub Duration);

impl LapTime {
    /// From the green light to a tick of a race, or nothing if that is in the countdown.
    pub fn at_tick(tick: u64) -> Self {
        let since_countdown = Duration::from_secs(tick) / TICK_RATE;
        Self(since_countdown.saturating_sub(Duration::from_secs(COUNTDOWN.into())))
    }
}

impl fmt::Display for LapTime {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (seconds, mark) =
            (self.0.as_secs(), if out.alternate() { "." } else { decimal_mark() });
        write!(out, "{}:{:02}{mark}{:03}", seconds / 60, seconds % 60, self.0.subsec_millis())
    }
}
