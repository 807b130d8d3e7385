//! A replay's poses at any moment. Nothing is simulated, so a seek costs what a tick does.

use std::time::Duration;

use chicane_physics::{CarSnapshot, Pose, TICK};
use chicane_tracks::LARGEST_FIELD;

use super::Replay;
use super::sample::{SAMPLE_TICKS, Sample};
use crate::items::SLICK_TIME;
use crate::race::{clock_at, own_clock};
use crate::whereabouts::Whereabouts;
use crate::{Event, Progress, Race, Slick};

impl Replay {
    /// The samples before and after a moment, and the share of the way between them.
    fn samples_around(&self, car: usize, ticks: f64) -> (usize, [&Sample; 2], f32) {
        let samples = &self.samples[car];
        let steps = (ticks / SAMPLE_TICKS as f64).clamp(0.0, samples.len() as f64 - 1.0);
        let index = steps as usize;
        let next = samples.get(index + 1).filter(|next| next.joins(&samples[index]));
        (index, [&samples[index], next.unwrap_or(&samples[index])], steps.fract() as f32)
    }

    /// A car, so many ticks after the start of the countdown.
    pub fn snapshot(&self, car: usize, ticks: f64) -> CarSnapshot {
        let (index, [before, after], t) = self.samples_around(car, ticks);
        let [from, to] = [before, after].map(Sample::body);
        // A Catmull-Rom curve, whose slope is the velocity. It never reaches across a reset.
        let beyond = |index: usize| {
            let sample = self.samples[car].get(index).filter(|sample| sample.joins(before));
            sample.map(|sample| sample.body().position)
        };
        let chord = to.position - from.position;
        let entry = beyond(index.wrapping_sub(1)).map_or(chord, |at| (to.position - at) / 2.0);
        let exit = beyond(index + 2).map_or(chord, |at| (at - from.position) / 2.0);
        let (square, cube) = (3.0 * chord - 2.0 * entry - exit, entry + exit - 2.0 * chord);
        let mut snapshot = before.instruments(after, t);
        let position = from.position + (entry + (square + cube * t) * t) * t;
        snapshot.body = Pose { position, ..from.lerp(&to, t) };
        let slope = entry + (2.0 * square + 3.0 * cube * t) * t;
        snapshot.velocity = (slope / (SAMPLE_TICKS as f32 * TICK)).clamp_length_max(200.0);
        snapshot
    }

    /// The race's clock when a car first reached a distance, if it ever did.
    pub fn clock_at_distance(&self, car: usize, distance: f64) -> Option<f64> {
        let samples = &self.samples[car];
        let after = samples.iter().position(|sample| sample.distance() >= distance)?;
        let [from, to] = [after.checked_sub(1)?, after].map(|index| samples[index].distance());
        Some(clock_at((after as f64 - (to - distance) / (to - from)) * SAMPLE_TICKS as f64))
    }

    /// Makes this replay's own [race](Self::race) look as it did after so many ticks.
    pub fn show(&self, race: &mut Race, ticks: u64) {
        let ticks = ticks.min(self.ticks());
        let (is_next, clock) = (ticks == race.ticks + 1, clock_at(ticks as f64));
        let count = self.car_count().min(race.cars.len());
        let snapshots: [_; LARGEST_FIELD] =
            std::array::from_fn(|car| self.snapshot(car.min(count - 1), ticks as f64));
        race.apply_snapshots(ticks, &snapshots[..count]);

        let (track, laps) = (race.track().clone(), race.laps() as usize);
        for (index, car) in race.cars.iter_mut().enumerate().take(count) {
            let (sample, [before, after], share) = self.samples_around(index, ticks as f64);
            let proven =
                before.distance() + (after.distance() - before.distance()) * f64::from(share);
            let near = track.road().wrap(track.start + proven as f32);
            let (at, _) = Whereabouts::find(track.road(), car.state.pose.body.position, near, None);
            car.progress = Progress::new(at, proven);
            let is_ghost;
            (is_ghost, car.kit) = before.kit();
            car.ghost = is_ghost.then_some(0.0);
            let is_served;
            (car.tyres, car.damage, is_served) = before.condition();
            car.pits.held_for = is_served.into();
            race.items.take_pickup(car);
            let teleports = before.teleports() as u32;
            if std::mem::replace(&mut car.teleports, teleports) != teleports || !is_next {
                car.pose_was = car.state.pose;
                race.events.push(Event::Reset { car: index });
            }

            car.penalty = Duration::ZERO;
            for penalty in
                self.header.penalties.iter().filter(|it| it.car == index && it.tick <= ticks)
            {
                let time = Duration::from_millis(penalty.ms.into());
                car.penalty += time;
                if is_next && penalty.tick == ticks {
                    race.events.push(Event::Penalty { car: index, offence: penalty.offence, time });
                }
            }
            let (entry, clock, mut total) = (&self.header.cars[index], own_clock(clock, car), 0.0);
            let laps = laps.saturating_sub(entry.laps_down as usize);
            let is_done = |lap: &Duration| {
                total += lap.as_secs_f64();
                total <= clock
            };
            let count = self.laps(index).take_while(is_done).count();
            let has_lapped = count != car.timing.laps().len();
            if has_lapped || !is_next {
                let done = self.laps(index).take(count).collect();
                car.timing.set_recorded(done, self.best_sectors(index).collect(), laps);
                if is_next && let Some(&time) = car.timing.laps().last() {
                    race.events.push(Event::Lap { car: index, lap: count as u32, time });
                }
            }
            let out = entry.out_ms.map(|time| Duration::from_millis(time.into()));
            let now = clock_at(ticks as f64);
            // The winner's time is a moment after the last tick that counts.
            out.filter(|out| out.as_secs_f64() <= now + 0.005)
                .into_iter()
                .for_each(|it| car.timing.stop(it));
            let run = self.samples[index][..=sample].iter().enumerate().filter(|_| !is_next);
            let run = run.map(|(at, it)| {
                (it.distance(), clock - now + clock_at((at as u64 * SAMPLE_TICKS) as f64))
            });
            car.timing.pass_checkpoints(&track, is_next, run.chain([(proven, clock)]));
            let banked = self.header.drifts.iter().filter(|it| it.1 == index && it.0 <= ticks);
            car.drift.banked = banked.fold(0, |sum, it| sum.saturating_add(it.2));
            (car.mistakes, car.pits.stops) = (entry.mistakes, entry.pit_stops);
            (car.resets, car.wall_hits) = (entry.resets, entry.wall_hits);
        }
        race.items.expire(clock);
        race.items.slicks.clear();
        for &(tick, distance, lateral) in &self.header.slicks {
            let laid_at = clock_at(tick as f64);
            if (0.0..SLICK_TIME).contains(&(clock - laid_at)) {
                race.items.slicks.push(Slick::new(&track, distance, lateral, laid_at));
            }
        }
        race.rank();
    }
}
