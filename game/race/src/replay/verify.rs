//! Proving a replay, by running its controls again.

use chicane_physics::Controls;
use chicane_tracks::printable;

use super::header::Header;
use super::sample::{SAMPLE_TICKS, Sample};
use super::{Replay, ReplayError, VERSION};
use crate::setup::SIMULATION;
use crate::{Drivers, Race};

impl Replay {
    /// Runs the controls again, and returns the race at its end if every pose and time came out the same.
    pub fn verify(&self) -> Result<Race, ReplayError> {
        self.verify_with_progress(|_| {})
    }

    /// Likewise, and calls `progress` after each tick with the share that is done, from 0 to 1.
    pub fn verify_with_progress(&self, mut progress: impl FnMut(f64)) -> Result<Race, ReplayError> {
        self.verify_each_tick(|race, _| progress(race.ticks as f64 / self.ticks() as f64))
    }

    /// Likewise, and calls `after_tick` with the race and the controls that every car was given.
    pub fn verify_each_tick(
        &self,
        mut after_tick: impl FnMut(&Race, &[Controls]),
    ) -> Result<Race, ReplayError> {
        if self.simulation() > SIMULATION {
            return Err(ReplayError::UnknownSimulation(self.simulation()));
        }
        let mut race = self.race()?;
        let (mut again, mut controls) = (Header::new(&race), Vec::new());
        // Only a format 1 race against rivals needs their code.
        let lacks_controls = (0..self.car_count()).any(|car| !self.header.has_inputs(car));
        let mut rivals = lacks_controls.then(|| Drivers::new(&race));
        self.compare_poses(&race)?;
        for tick in 0..self.ticks() {
            let made = rivals.as_mut().map_or(&[][..], |rivals| rivals.controls(&race, &[]));
            let given = |car| self.controls(car, tick).unwrap_or_else(|| made[car]);
            controls.clear();
            controls.extend((0..self.car_count()).map(given));
            race.step(&controls);
            after_tick(&race, &controls);
            again.note_tick(&race);
            if race.ticks.is_multiple_of(SAMPLE_TICKS) {
                self.compare_poses(&race)?;
            }
        }
        again.note_results(&race);
        let differences = [
            (again.cars != self.header.cars, "the times are not the recorded ones"),
            (again.slicks != self.header.slicks, "the slicks are not the recorded ones"),
            (again.penalties != self.header.penalties, "the penalties are not the recorded ones"),
            (again.drifts != self.header.drifts, "the points are not the recorded ones"),
            (again.track_name != self.header.track_name, "the track has another name"),
            (again.state_hash != self.header.state_hash, "the state hash is not the recorded one"),
        ];
        match differences.into_iter().find(|&(differs, _)| differs) {
            Some((_, difference)) => Err(self.unproven(difference.to_owned())),
            None => Ok(race),
        }
    }

    /// Holds each car of the race to the sample of this tick.
    fn compare_poses(&self, race: &Race) -> Result<(), ReplayError> {
        let index = (race.ticks / SAMPLE_TICKS) as usize;
        let parted = (0..self.car_count()).filter(|&car| {
            let (samples, now) = (&self.samples[car], &race.cars()[car]);
            samples.get(index) != Some(&Sample::of(now, samples.get(index.wrapping_sub(1))))
        });
        // A rival that drives otherwise also moves whoever touches or follows it, so it comes first.
        let Some(car) = parted.min_by_key(|&car| self.header.has_inputs(car)) else {
            return Ok(());
        };
        let difference =
            format!("{} parts from the recording at {:.2} s", self.driver(car), race.clock());
        Err(match self.header.has_inputs(car) || index == 0 {
            true => self.unproven(difference),
            false => ReplayError::RivalsDiffer(difference),
        })
    }

    fn unproven(&self, difference: String) -> ReplayError {
        let cause = match printable(&self.header.version) {
            same if same == VERSION => "It was edited, or recorded with other physics".to_owned(),
            other => format!("It was edited, or Chicane {other} recorded it with other physics"),
        };
        ReplayError::Unproven { difference, cause }
    }
}
