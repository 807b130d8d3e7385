//! A replay's laps by distance, from its poses.

use std::time::Duration;

use chicane_tracks::Track;
use glam::Vec3Swizzles;

use super::Replay;
use super::sample::SAMPLE_TICKS;
use crate::race::clock_at;
use crate::{LapPoint, LapTrace};

impl Replay {
    /// The number, from 0, of a car's quickest fair lap or, with none, of its quickest.
    pub fn best_lap(&self, car: usize) -> Option<usize> {
        let fair = self.fair_laps(car).min_by_key(|lap| lap.1);
        fair.or_else(|| self.laps(car).enumerate().min_by_key(|lap| lap.1)).map(|lap| lap.0)
    }

    /// A car's lap, counted from 0, on the track that it was raced on, if it drove the whole of it.
    pub fn lap_trace(&self, track: &Track, car: usize, lap: usize) -> Option<LapTrace> {
        let (time, start) = (self.laps(car).nth(lap)?, self.start_of(car));
        let points = self.samples[car].iter().enumerate().map(|(index, sample)| {
            let tick = index as u64 * SAMPLE_TICKS;
            let penalties = self.header.penalties.iter();
            let penalties = penalties.filter(|it| it.car == car && it.tick <= tick);
            let penalty: f64 = penalties.map(|it| f64::from(it.ms) / 1000.0).sum();
            let shown = self.snapshot(car, tick as f64);
            // Format 1 lacks a rival's controls, and its gauges stand in for them.
            let given = self.controls(car, tick).map(|it| (it.throttle(), it.brake()));
            let (throttle, brake) = given.unwrap_or((shown.engine_load, shown.brake));
            LapPoint {
                time: clock_at(tick as f64) - start + penalty,
                distance: sample.distance(),
                place: shown.body.position.xz(),
                speed: shown.velocity.length(),
                throttle,
                brake,
            }
        });
        let began: Duration = self.laps(car).take(lap).sum();
        LapTrace::cut(&points.collect::<Vec<_>>(), (lap, began, time), track.lap_length())
    }
}
