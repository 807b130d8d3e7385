//! A car's laps and sectors, to the millisecond.

use std::time::Duration;

use chicane_physics::{Crossing, Gate, GateState, Pose, TICK, Touch};
use chicane_tracks::Track;
use glam::Vec3;

use crate::progress::checkpoint_spacing;
use crate::{Event, Progress};

/// The gate only counts a car this near the line along the road, in metres, and not one
/// on a bridge over it or on the next straight.
const NEAR_LINE: f64 = 25.0;

/// A car's times, to the millisecond. They are by [its own clock](crate::Race::clock_of), and so
/// include its penalties.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timing {
    gate: GateState,
    /// How far the car's foremost point was beyond the line a tick ago, if it was near it.
    nose: Option<f32>,
    /// When that point last crossed the line forwards.
    nose_crossed: Duration,
    laps: Vec<Duration>,
    lap_began: Duration,
    /// When each sector of the race ended.
    splits: Vec<Duration>,
    /// Those of the present lap that are complete.
    sectors: Vec<Duration>,
    best_sectors: Vec<Duration>,
    sector_began: Duration,
    /// When the car first reached each checkpoint of the race, in seconds.
    checkpoints: Vec<f32>,
    proven_was: f64,
    finished: bool,
}

/// What the timing needs to know of one car after a tick.
pub(crate) struct TimingInput<'a> {
    pub(crate) car: usize,
    pub(crate) progress: &'a Progress,
    pub(crate) body: Pose,
    /// The middle and the half extents of the body's box.
    pub(crate) hull: (Vec3, Vec3),
    pub(crate) touch: Touch,
    /// The car's own, in seconds.
    pub(crate) clock: f64,
}

impl Timing {
    /// As a replay has it after `laps`, in a race of `total`.
    pub(crate) fn set_recorded(
        &mut self,
        laps: Vec<Duration>,
        best_sectors: Vec<Duration>,
        total: usize,
    ) {
        let (lap_began, finished) = (laps.iter().sum(), laps.len() >= total);
        let checkpoints = std::mem::take(&mut self.checkpoints);
        *self = Self { laps, best_sectors, lap_began, finished, checkpoints, ..Self::default() };
    }

    /// Takes a replay's checkpoints from its distances and clocks, afresh unless they `follow` on.
    pub(crate) fn pass_checkpoints(
        &mut self,
        track: &Track,
        follow: bool,
        run: impl Iterator<Item = (f64, f64)>,
    ) {
        if !follow {
            self.checkpoints.clear();
        }
        let spacing = checkpoint_spacing(track);
        for (distance, clock) in run {
            if distance >= self.checkpoints.len() as f64 * spacing {
                self.checkpoints.push(clock as f32);
            }
        }
    }

    /// Ends the car's race wherever it is.
    pub(crate) fn stop(&mut self, now: Duration) {
        (self.finished, self.lap_began) = (true, now);
    }

    /// The car's clock when it first reached a distance. `now` is its present distance and clock.
    pub(crate) fn clock_at(&self, track: &Track, distance: f64, now: (f64, f64)) -> Option<f64> {
        let (spacing, last) = (checkpoint_spacing(track), self.checkpoints.len().checked_sub(1)?);
        let passed =
            |index: usize| Some((index as f64 * spacing, f64::from(*self.checkpoints.get(index)?)));
        let index = ((distance / spacing) as usize).min(last);
        let (from, to) = (passed(index)?, passed(index + 1).unwrap_or(now));
        let share = ((distance - from.0) / (to.0 - from.0).max(1e-3)).clamp(0.0, 1.0);
        Some(from.1 + (to.1 - from.1) * share)
    }

    /// The laps that are complete.
    pub fn laps(&self) -> &[Duration] {
        &self.laps
    }

    /// The quickest complete lap.
    pub fn best_lap(&self) -> Option<Duration> {
        self.laps.iter().min().copied()
    }

    /// When the present lap began, from the green light.
    pub fn lap_began(&self) -> Duration {
        self.lap_began
    }

    /// The best time in each sector, over the laps that are complete.
    pub fn best_sectors(&self) -> &[Duration] {
        &self.best_sectors
    }

    /// The race's time at the end of each sector so far, over all laps. A replay's poses have none.
    pub fn splits(&self) -> &[Duration] {
        &self.splits
    }

    /// The race's time, once the car has finished.
    pub fn finish(&self) -> Option<Duration> {
        self.finished.then_some(self.lap_began)
    }

    /// How long after `leader` this car reached its latest checkpoint, or the finish.
    pub fn gap_to(&self, leader: &Self) -> Option<Duration> {
        if let Some((own, theirs)) = self.finish().zip(leader.finish()) {
            return own.checked_sub(theirs);
        }
        let shared = self.checkpoints.len().min(leader.checkpoints.len()).checked_sub(1)?;
        Some(millis(f64::from(self.checkpoints[shared] - leader.checkpoints[shared])))
    }

    /// The seconds by which this car was later than another at its own latest checkpoint or the
    /// finish, if both have got there.
    pub(crate) fn behind(&self, other: &Self) -> Option<f32> {
        match self.finish() {
            Some(time) => Some(time.as_secs_f32() - other.finish()?.as_secs_f32()),
            None => {
                let last = self.checkpoints.len().checked_sub(1)?;
                Some(self.checkpoints[last] - other.checkpoints.get(last)?)
            }
        }
    }

    /// Forgets any crossing that is under way.
    pub(crate) fn clear_gate(&mut self) {
        (self.gate, self.nose) = (GateState::Clear, None);
    }

    /// A car that has been teleported has not crossed the line on its way.
    pub(crate) fn forget_position(&mut self) {
        self.nose = None;
    }

    pub(crate) fn update(
        &mut self,
        (track, gate, laps): (&Track, &Gate, u32),
        input: &TimingInput,
        events: &mut Vec<Event>,
    ) {
        if self.finished {
            return;
        }
        let (proven, length) = (input.progress.proven, f64::from(track.lap_length()));
        let lap_start = self.laps.len() as f64 * length;
        let proven_was = std::mem::replace(&mut self.proven_was, proven);
        let time_at = |distance: f64| {
            let share = ((proven - distance) / (proven - proven_was).max(1e-6)).min(1.0);
            input.clock - share * f64::from(TICK)
        };
        let checkpoint = self.checkpoints.len() as f64 * checkpoint_spacing(track);
        if proven >= checkpoint {
            self.checkpoints.push(time_at(checkpoint) as f32);
        }
        if let Some([end, _, ..]) = track.sectors.get(self.sectors.len()..) {
            let end = lap_start + f64::from(end - track.start);
            if proven >= end {
                self.end_sector(millis(time_at(end)), input.car, events);
            }
        }

        let past_line = proven - (proven / length).round() * length;
        if past_line.abs() > NEAR_LINE || !input.progress.on_course {
            return self.clear_gate();
        }
        self.time_nose(gate, input);
        let crossing;
        (self.gate, crossing) = self.gate.next(input.touch);
        // The gate proves a crossing, and the distance proves the lap before it.
        if crossing == Some(Crossing::Forward) && proven > lap_start + length - NEAR_LINE {
            self.end_lap(input.car, laps, events);
        }
    }

    fn time_nose(&mut self, gate: &Gate, input: &TimingInput) {
        let (middle, half) = input.hull;
        let reach = (input.body.rotation.inverse() * gate.line.forward()).abs().dot(half);
        let nose = gate.beyond(input.body.point(middle)) + reach;
        match self.nose.replace(nose) {
            Some(before) if before < 0.0 && nose >= 0.0 => {
                self.nose_crossed = millis(input.clock - f64::from(TICK * nose / (nose - before)));
            }
            None if nose >= 0.0 && self.nose_crossed <= self.sector_began => {
                self.nose_crossed = millis(input.clock);
            }
            _ => {}
        }
    }

    fn end_sector(&mut self, now: Duration, car: usize, events: &mut Vec<Event>) {
        let time = now.saturating_sub(self.sector_began);
        events.push(Event::Sector { car, sector: self.sectors.len(), time });
        self.sectors.push(time);
        self.splits.push(now);
        self.sector_began = now;
    }

    fn end_lap(&mut self, car: usize, laps: u32, events: &mut Vec<Event>) {
        self.end_sector(self.nose_crossed, car, events);
        self.best_sectors.resize(self.sectors.len(), Duration::MAX);
        for (best, time) in self.best_sectors.iter_mut().zip(self.sectors.drain(..)) {
            *best = time.min(*best);
        }
        let time = self.nose_crossed.saturating_sub(self.lap_began);
        self.lap_began = self.nose_crossed;
        self.laps.push(time);
        events.push(Event::Lap { car, lap: self.laps.len() as u32, time });
        self.finished = self.laps.len() as u32 >= laps;
        if self.finished {
            events.push(Event::Finish { car });
        }
    }
}

fn millis(seconds: f64) -> Duration {
    Duration::from_millis((seconds * 1000.0).round() as u64)
}
