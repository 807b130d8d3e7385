//! A knockout: the last car is put out at fixed times, until one is left.

use std::time::Duration;

use chicane_physics::TICK_RATE;

use super::{COUNTDOWN_TICKS, Race};
use crate::Event;

/// From the green light to the first car out, and from each to the next, in seconds.
const FIRST: u64 = 35;
const EVERY: u64 = 15;

impl Race {
    /// In a knockout that is not over: the car that is last, and the seconds until it is put out.
    pub fn next_out(&self) -> Option<(usize, f64)> {
        let (car, due) = self.due_out()?;
        Some((car, due.saturating_sub(self.ticks) as f64 / f64::from(TICK_RATE)))
    }

    /// With the tick.
    fn due_out(&self) -> Option<(usize, u64)> {
        let mut running = self.standings.iter().filter(|&&car| !self.cars[car].has_finished());
        let last = *running.next_back().filter(|_| self.rules().knockout)?;
        let gone = (self.cars.len() - 1 - running.count()) as u64;
        Some((last, COUNTDOWN_TICKS + (FIRST + EVERY * gone) * u64::from(TICK_RATE)))
    }

    pub(super) fn knock_out(&mut self) {
        let Some((last, _)) = self.due_out().filter(|&(_, due)| self.ticks >= due) else { return };
        let now = Duration::from_millis((self.clock() * 1000.0).round() as u64);
        // The winner outlasts the second by a moment.
        let winner = (self.cars[last].place == 2)
            .then(|| (self.standings[0], now + Duration::from_millis(1)));
        for (car, time) in [(last, now)].into_iter().chain(winner) {
            self.cars[car].timing.stop(time);
            self.events.push(Event::Finish { car });
        }
        self.rank();
    }
}
