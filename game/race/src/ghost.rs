//! A lap to chase, lap after lap.

use std::sync::Arc;
use std::time::Duration;

use chicane_physics::{CarSpec, Pose, TICK_RATE};
use chicane_tracks::Track;

use crate::{COUNTDOWN, Car, LapTrace, Medal, Race, Replay};

/// The quickest laps of a replay: one from the grid, for a car's first lap, and one for the others.
#[derive(Clone, Debug)]
pub struct Ghost {
    replay: Arc<Replay>,
    laps: [Lap; 2],
    medal: Option<Medal>,
}

#[derive(Clone, Copy, Debug)]
struct Lap {
    /// In the replay, from 0.
    number: usize,
    /// The replay's clock and distance where it began.
    clock: f64,
    distance: f64,
    time: Duration,
    /// It is played so many times as slowly as it was driven.
    stretch: f64,
}

impl Ghost {
    /// That of the replay's own car, on the track that it was raced on. None if it has no fair lap.
    pub fn of(replay: Arc<Replay>, track: &Track) -> Option<Self> {
        let car = replay.own_car();
        let lap = |(number, time): (usize, Duration)| {
            let distance = number as f64 * f64::from(track.lap_length());
            // A lap begins as the nose crosses the line.
            let at_line = distance - f64::from(replay.spec(car).body.length / 2.0);
            let clock = if number == 0 {
                replay.start_of(car)
            } else {
                replay.clock_at_distance(car, at_line)?
            };
            Some(Lap { number, clock, distance, time, stretch: 1.0 })
        };
        let best = lap(replay.fair_laps(car).min_by_key(|it| it.1)?)?;
        let first = replay.fair_laps(car).find(|it| it.0 == 0).and_then(lap).unwrap_or(best);
        Some(Self { replay, laps: [first, best], medal: None })
    }

    /// The same drive, played so as to take a medal's times.
    pub(crate) fn stretched(&self, medal: Medal, times: [Duration; 2]) -> Self {
        let lap = |at: usize| {
            let stretch =
                times[at].div_duration_f64(self.laps[at].time.max(Duration::from_millis(1)));
            Lap { time: times[at], stretch, ..self.laps[at] }
        };
        Self { replay: self.replay.clone(), laps: [lap(0), lap(1)], medal: Some(medal) }
    }

    /// The medal whose pace it sets, if it is not somebody's own lap.
    pub fn medal(&self) -> Option<Medal> {
        self.medal
    }

    /// Its car.
    pub fn spec(&self) -> &CarSpec {
        self.replay.spec(self.replay.own_car())
    }

    /// Its quickest lap.
    pub fn time(&self) -> Duration {
        self.laps[1].time
    }

    /// The lap that it sets against a chaser's lap of that number, from 0.
    pub fn trace(&self, track: &Track, chasers: usize) -> Option<LapTrace> {
        let lap = self.laps[chasers.min(1)];
        let trace = self.replay.lap_trace(track, self.replay.own_car(), lap.number)?;
        Some(trace.stretched_to(lap.time))
    }

    fn lap_for(&self, chaser: &Car) -> Lap {
        self.laps[usize::from(!chaser.timing.laps().is_empty())]
    }

    fn into_lap(race: &Race, chaser: &Car) -> f64 {
        race.clock_of(chaser) - chaser.timing.lap_began().as_secs_f64()
    }

    /// Where it is, `early` seconds before the last tick, until it has finished the chaser's lap.
    pub fn pose(&self, race: &Race, chaser: &Car, early: f64) -> Option<Pose> {
        let (lap, seconds) = (self.lap_for(chaser), Self::into_lap(race, chaser) - early);
        let ticks =
            (lap.clock + seconds / lap.stretch + f64::from(COUNTDOWN)) * f64::from(TICK_RATE);
        let is_running = race.clock_of(chaser) > 0.0 && seconds < lap.time.as_secs_f64();
        (is_running && !chaser.has_finished())
            .then(|| self.replay.snapshot(self.replay.own_car(), ticks).body)
    }

    /// The seconds by which the chaser is behind it, at the chaser's place on the lap.
    pub fn lead_over(&self, race: &Race, chaser: &Car) -> Option<f64> {
        let done = chaser.timing.laps().len() as f64 * f64::from(race.track().lap_length());
        let (lap, distance) = (self.lap_for(chaser), chaser.progress.distance() - done);
        let passed =
            self.replay.clock_at_distance(self.replay.own_car(), lap.distance + distance)?;
        (distance > 0.0 && !chaser.has_finished())
            .then(|| Self::into_lap(race, chaser) - (passed - lap.clock) * lap.stretch)
    }

    /// Its best time in a sector.
    pub fn sector(&self, sector: usize) -> Option<Duration> {
        let time = self.replay.best_sectors(self.replay.own_car()).nth(sector)?;
        Some(time.mul_f64(self.laps[1].stretch))
    }
}
