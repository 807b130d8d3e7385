//! One lap, at even steps of distance.

use std::time::Duration;

use glam::Vec2;

/// About how far apart a trace's points are, in metres, and the most that it has.
const SPACING: f32 = 2.0;
const MOST_POINTS: usize = 5000;
/// A log that begins or ends more than this many metres inside a lap does not have all of it.
const SLACK: f64 = 30.0;

/// A car at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LapPoint {
    /// By the car's own clock, with its penalties, in seconds.
    pub time: f64,
    /// In metres from the start line.
    pub distance: f64,
    /// In metres east and south.
    pub place: Vec2,
    /// In m/s.
    pub speed: f32,
    /// From 0 to 1.
    pub throttle: f32,
    /// From 0 to 1.
    pub brake: f32,
}

/// A lap. Its times and distances count from its own beginning.
#[derive(Clone, Debug, PartialEq)]
pub struct LapTrace {
    points: Vec<LapPoint>,
    time: Duration,
}

impl LapPoint {
    fn mix(&self, other: &Self, share: f64) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * share as f32;
        Self {
            time: self.time + (other.time - self.time) * share,
            distance: self.distance + (other.distance - self.distance) * share,
            place: self.place.lerp(other.place, share as f32),
            speed: mix(self.speed, other.speed),
            throttle: mix(self.throttle, other.throttle),
            brake: mix(self.brake, other.brake),
        }
    }
}

impl LapTrace {
    /// Cuts a lap out of a whole race's `log`, if that covers it. `lap` is its number from 0, when
    /// it began and how long it took. `length` is in metres.
    pub fn cut(log: &[LapPoint], lap: (usize, Duration, Duration), length: f32) -> Option<Self> {
        let (number, began, time) = (lap.0 as f64, lap.1.as_secs_f64(), lap.2);
        let steps = ((length / SPACING) as usize).clamp(2, MOST_POINTS);
        let (length, ended) = (f64::from(length), began + time.as_secs_f64());
        let first = log.partition_point(|point| point.time <= began).saturating_sub(1);
        let last = log.partition_point(|point| point.time < ended).min(log.len().checked_sub(1)?);
        let log = log.get(first..=last)?;
        let [.., before, after] = log else { return None };
        // A lap is timed by the car's nose, which is ahead of the point that is logged.
        let finish = after.distance - f64::from(after.speed) * (after.time - ended);
        let origin = finish - length;
        let is_whole = (origin - number * length).abs() < SLACK && log[0].distance < origin + SLACK;
        let (mut next, mut points) = (1, Vec::with_capacity(steps + 1));
        for step in 0..=steps {
            let distance = length * step as f64 / steps as f64;
            while log.get(next).is_some_and(|point| point.distance < origin + distance) {
                next += 1;
            }
            let (from, to) = log.get(next).map_or((before, after), |to| (&log[next - 1], to));
            let share =
                (origin + distance - from.distance) / (to.distance - from.distance).max(1e-6);
            let point = from.mix(to, share.clamp(0.0, 1.0));
            let at = if step == steps { ended } else { point.time.clamp(began, ended) };
            points.push(LapPoint { time: at - began, distance, ..point });
        }
        is_whole.then_some(Self { points, time })
    }

    /// The same drive, played so as to take another time.
    pub(crate) fn stretched_to(mut self, time: Duration) -> Self {
        let stretch = time.div_duration_f64(self.time.max(Duration::from_millis(1))).max(1e-3);
        for point in &mut self.points {
            (point.time, point.speed) = (point.time * stretch, point.speed / stretch as f32);
        }
        Self { time, ..self }
    }

    /// From line to line. There are at least three.
    pub fn points(&self) -> &[LapPoint] {
        &self.points
    }

    /// The lap's time, with its penalties.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// In metres.
    pub fn length(&self) -> f64 {
        self.points[self.points.len() - 1].distance
    }

    /// At a share of the lap, from 0 to 1.
    pub(crate) fn at(&self, share: f64) -> LapPoint {
        let steps = share * (self.points.len() - 1) as f64;
        let index = (steps as usize).min(self.points.len() - 2);
        self.points[index].mix(&self.points[index + 1], steps - index as f64)
    }
}
