//! Proving a replay, by running its controls again.

use std::sync::Arc;

use chicane_physics::{CarSpec, Controls};
use chicane_tracks::{Track, printable};

use super::header::Header;
use super::sample::{SAMPLE_TICKS, Sample};
use super::{Replay, ReplayError, VERSION};
use crate::setup::SIMULATION;
use crate::{Drivers, ENDLESS, Race};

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
        after_tick: impl FnMut(&Race, &[Controls]),
    ) -> Result<Race, ReplayError> {
        self.check_simulation()?;
        self.run_again(self.race()?, after_tick)
    }

    /// Proves it against the caller's own track and car, which every driver is given, and by this
    /// version's rules, whichever it was raced by. Returns the replay with those in place of its
    /// own, and with none of the files and characters that are only for show.
    pub fn prove_on(mut self, track: &Arc<Track>, car: &CarSpec) -> Result<Self, ReplayError> {
        self.check_simulation()?;
        if let Some(rival) = (0..self.car_count()).find(|&car| !self.header.has_inputs(car)) {
            return Err(ReplayError::RivalsDiffer(format!("{} has none", self.driver(rival))));
        }
        let header = &mut self.header;
        (header.simulation, header.specs) = (Some(SIMULATION), vec![car.clone()]);
        (header.track_name, header.track) = (track.name.clone(), track.json().to_owned());
        (header.theme, header.shapes) = (track.theme_json().map(Into::into), track.model_shapes());
        header.cars.iter_mut().for_each(|entry| (entry.spec, entry.character) = (0, None));
        header.grid.truncate(header.cars.len());
        let laps = 0..header.cars[0].laps_ms.len().min(ENDLESS as usize);
        header.rewound.sort_unstable();
        header.rewound = laps.filter(|lap| header.rewound.binary_search(lap).is_ok()).collect();
        header.version = printable(&header.version.chars().take(24).collect::<String>());
        self.drop_files();
        self.run_again(Race::new(track.clone(), self.header.setup()), |_, _| {}).map(|_| self)
    }

    fn check_simulation(&self) -> Result<(), ReplayError> {
        match self.simulation() {
            ..=SIMULATION => Ok(()),
            later => Err(ReplayError::UnknownSimulation(later)),
        }
    }

    fn run_again(
        &self,
        mut race: Race,
        mut after_tick: impl FnMut(&Race, &[Controls]),
    ) -> Result<Race, ReplayError> {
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
