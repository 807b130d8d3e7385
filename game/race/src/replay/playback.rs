//! A replay's poses at any moment. Nothing is simulated, so a seek costs what a tick does.

use chicane_physics::{Glimpse, Pose, TICK};
use chicane_tracks::GRID_SLOTS;

use super::sample::{SAMPLE_TICKS, Sample};
use super::{Replay, clock_at};
use crate::items::SLICK_TIME;
use crate::{Event, Progress, Race, Slick, Timing};

impl Replay {
    /// The samples before and after a moment, and the share of the way between them.
    fn round(&self, car: usize, ticks: f64) -> (usize, [&Sample; 2], f32) {
        let samples = &self.samples[car];
        let steps = (ticks / SAMPLE_TICKS as f64).clamp(0.0, samples.len() as f64 - 1.0);
        let index = steps as usize;
        let next = samples.get(index + 1).filter(|it| it.moves() == samples[index].moves());
        (index, [&samples[index], next.unwrap_or(&samples[index])], steps.fract() as f32)
    }

    /// A car, so many ticks after the start of the countdown.
    pub fn glimpse(&self, car: usize, ticks: f64) -> Glimpse {
        let (index, [before, after], t) = self.round(car, ticks);
        let [from, to] = [before, after].map(Sample::body);
        // A Catmull-Rom curve, whose slope is the velocity. It never reaches across a reset.
        let beyond = |index: usize| {
            let sample = self.samples[car].get(index).filter(|it| it.moves() == before.moves());
            sample.map(|it| it.body().position)
        };
        let chord = to.position - from.position;
        let entry = beyond(index.wrapping_sub(1)).map_or(chord, |it| (to.position - it) / 2.0);
        let exit = beyond(index + 2).map_or(chord, |it| (it - from.position) / 2.0);
        let (square, cube) = (3.0 * chord - 2.0 * entry - exit, entry + exit - 2.0 * chord);
        let mut seen = before.works(after, t);
        let position = from.position + (entry + (square + cube * t) * t) * t;
        seen.body = Pose { position, ..from.lerp(&to, t) };
        let slope = entry + (2.0 * square + 3.0 * cube * t) * t;
        seen.velocity = (slope / (SAMPLE_TICKS as f32 * TICK)).clamp_length_max(200.0);
        seen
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
        let glimpses: [_; GRID_SLOTS] =
            std::array::from_fn(|car| self.glimpse(car.min(count - 1), ticks as f64));
        race.mimic(ticks, &glimpses[..count]);

        let (track, laps) = (race.track().clone(), race.laps() as usize);
        for (index, car) in race.cars.iter_mut().enumerate().take(count) {
            let (_, [before, after], share) = self.round(index, ticks as f64);
            let proven =
                before.distance() + (after.distance() - before.distance()) * f64::from(share);
            let near = track.road().wrap(track.start + proven as f32);
            let position = track.road().locate(car.state.pose.body.position, near);
            car.progress = Progress::new(track.road(), position, proven);
            let is_ghost;
            (is_ghost, car.kit) = before.kit();
            car.ghost = is_ghost.then_some(0.0);
            race.items.mime(car);
            let moves = before.moves() as u32;
            if std::mem::replace(&mut car.moves, moves) != moves || !is_next {
                car.pose_was = car.state.pose;
                race.events.push(Event::Reset { car: index });
            }

            let mut total = 0.0;
            let is_done = |lap: &std::time::Duration| {
                total += lap.as_secs_f64();
                total <= clock
            };
            let done = self.laps(index).take_while(is_done).count();
            if done != car.timing.laps().len() {
                car.timing =
                    Timing::recalled(self.laps(index).take(done), self.best_sectors(index), laps);
                let lap = car.timing.laps().last().filter(|_| is_next);
                race.events.extend(lap.map(|&time| Event::Lap {
                    car: index,
                    lap: done as u32,
                    time,
                }));
            }
            let entry = &self.header.cars[index];
            (car.resets, car.wall_hits) = (entry.resets, entry.wall_hits);
        }
        let slicks =
            self.header.slicks.iter().map(|&(tick, at, aside)| (clock_at(tick as f64), at, aside));
        let lying = slicks.filter(|slick| (0.0..SLICK_TIME).contains(&(clock - slick.0)));
        race.items.age(clock);
        race.items.slicks.clear();
        race.items
            .slicks
            .extend(lying.map(|(laid_at, at, aside)| Slick::new(&track, at, aside, laid_at)));
        race.rank();
    }
}
