//! A time as a timing screen shows it.

use std::fmt;
use std::time::Duration;

use chicane_physics::TICK_RATE;
use chicane_race::COUNTDOWN;

/// Prints as `1:23.456`.
pub struct LapTime(pub Duration);

impl LapTime {
    /// A track gives these in seconds, and the nearest `f32` may be just short of what it wrote.
    pub fn of_medal(seconds: f32) -> Self {
        Self(Duration::from_millis((f64::from(seconds) * 1000.0).round() as u64))
    }

    /// From the green light to a tick of a race, or nothing if that is in the countdown.
    pub fn at_tick(tick: u64) -> Self {
        let since_countdown = Duration::from_secs(tick) / TICK_RATE;
        Self(since_countdown.saturating_sub(Duration::from_secs(COUNTDOWN.into())))
    }
}

impl fmt::Display for LapTime {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.0.as_secs();
        write!(out, "{}:{:02}.{:03}", seconds / 60, seconds % 60, self.0.subsec_millis())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_medals_time_is_shown_as_its_track_writes_it() {
        assert_eq!(LapTime::of_medal(61.3).to_string(), "1:01.300");
    }
}
