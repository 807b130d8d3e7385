//! A race that can be watched, raced against and proved.
//!
//! A replay has the controls of every tick, from which the race can be run again, and the cars'
//! poses, which still play back after the physics has changed.

mod file;
mod folders;
mod header;
mod playback;
mod sample;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use chicane_physics::{CarSpec, Controls, TICK_RATE};
use chicane_tracks::json::Document;
use chicane_tracks::{Draft, ModelFacts, ModelShape, Report, Track, printable};

use crate::race::COUNTDOWN_TICKS;
use crate::{Drivers, Race};
use header::Header;
use sample::{SAMPLE_TICKS, Sample};

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    header: Header,
    /// For each car, its controls in each tick. A rival's are left out, since the race decides them.
    inputs: Vec<Vec<Controls>>,
    /// For each car, from before the first tick.
    samples: Vec<Vec<Sample>>,
}

/// Why a replay cannot be read, or does not prove its race.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    #[error("it is not a Chicane replay")]
    NotAReplay,
    #[error("it is in format {0}, from a newer version of Chicane")]
    Newer(u32),
    #[error("it is cut short: it has {found} of its {expected} bytes")]
    Truncated { found: usize, expected: usize },
    #[error("it has been altered or damaged: its checksum does not match")]
    Altered,
    #[error("it is damaged: {0}")]
    Malformed(String),
    #[error("its track does not load:\n{0}")]
    Track(Report),
    #[error("its inputs give another race: {difference}. {cause}")]
    Unproven { difference: String, cause: String },
}

/// Takes a race down, tick by tick.
pub struct Recorder(Replay);

impl Recorder {
    /// The race must not have been stepped yet.
    pub fn new(race: &Race) -> Self {
        let samples = race.cars().iter().map(|car| vec![Sample::of(car, None)]).collect();
        let inputs = vec![Vec::new(); race.cars().len()];
        Self(Replay { header: Header::new(race), inputs, samples })
    }

    /// Call this after each step, with that step's controls.
    pub fn record(&mut self, race: &Race, controls: &[Controls]) {
        let Replay { header, inputs, samples } = &mut self.0;
        if race.ticks > Replay::MOST_TICKS {
            return;
        }
        for (index, car) in race.cars().iter().enumerate() {
            if header.has_inputs(index) {
                inputs[index].push(controls.get(index).copied().unwrap_or_default());
            }
            if race.ticks.is_multiple_of(SAMPLE_TICKS) {
                let sample = Sample::of(car, samples[index].last());
                samples[index].push(sample);
            }
        }
        header.note_slicks(race);
        if race.ticks == Replay::MOST_TICKS {
            header.note_results(race);
        }
    }

    /// The race so far.
    pub fn replay(&self, race: &Race) -> Replay {
        let mut replay = self.0.clone();
        if race.ticks <= Replay::MOST_TICKS {
            replay.header.note_results(race);
        }
        replay
    }
}

impl Replay {
    /// A recording ends after an hour, which bounds its memory.
    pub const MOST_TICKS: u64 = 3600 * TICK_RATE as u64;

    pub fn track_name(&self) -> String {
        printable(&self.header.track_name)
    }

    /// The track's file, as it was raced.
    pub fn track_json(&self) -> &str {
        &self.header.track
    }

    /// What the track's physics needs of its models, by file.
    pub fn model_shapes(&self) -> &BTreeMap<String, ModelShape> {
        &self.header.shapes
    }

    pub fn car_count(&self) -> usize {
        self.samples.len()
    }

    /// The car of the player who kept it. Offline, and on a server, that is the first.
    pub fn own_car(&self) -> usize {
        self.header.own_car.unwrap_or(0)
    }

    pub(crate) fn kept_by(mut self, car: Option<usize>) -> Self {
        self.header.own_car = car;
        self
    }

    pub fn driver(&self, car: usize) -> String {
        printable(&self.header.cars[car].name)
    }

    pub fn spec(&self, car: usize) -> &CarSpec {
        &self.header.specs[self.header.cars[car].spec]
    }

    /// The laps that a car completed.
    pub fn laps(&self, car: usize) -> impl Iterator<Item = Duration> {
        self.header.cars[car].laps_ms.iter().map(|&time| Duration::from_millis(time.into()))
    }

    pub fn best_sectors(&self, car: usize) -> impl Iterator<Item = Duration> {
        self.header.cars[car].sectors_ms.iter().map(|&time| Duration::from_millis(time.into()))
    }

    /// From the start of the countdown to the end.
    pub fn ticks(&self) -> u64 {
        self.header.ticks
    }

    /// That of the recorded race at its end.
    pub fn state_hash(&self) -> u64 {
        self.header.state_hash
    }

    /// The race on its grid, to be [shown](Self::show) or run.
    pub fn race(&self) -> Result<Race, ReplayError> {
        Ok(Race::new(Arc::new(self.track().map_err(ReplayError::Track)?), self.header.setup()))
    }

    fn track(&self) -> Result<Track, Report> {
        let mut read_model = |file: &str| {
            let shape = self.header.shapes.get(file).ok_or("the replay does not have its shape")?;
            Ok(ModelFacts { shape: Arc::new(shape.clone()), ..ModelFacts::default() })
        };
        let document = Document::parse(&self.track_name(), self.header.track.as_bytes())?;
        let mut track = Draft::with_models(&document, &mut read_model).finish()?;
        track.files.clone_from(&self.header.files);
        Ok(track)
    }

    /// Runs the inputs again, and returns the race at its end if every pose and time came out the same.
    pub fn verify(&self) -> Result<Race, ReplayError> {
        self.verify_telling(|_| {})
    }

    /// Likewise, and tells the share that is done at each tick.
    pub fn verify_telling(&self, mut tell: impl FnMut(f64)) -> Result<Race, ReplayError> {
        let mut race = self.race()?;
        let (mut drivers, mut recorder) = (Drivers::new(&race), Recorder::new(&race));
        let mut controls = Vec::new();
        loop {
            let differs = |&car: &usize| {
                let again = &recorder.0.samples[car];
                again.last() != self.samples[car].get(again.len() - 1)
            };
            if let Some(car) = (0..self.car_count()).find(differs) {
                let (name, clock) = (&race.cars()[car].entrant.name, race.clock());
                return Err(
                    self.unproven(format!("{name} parts from the recording at {clock:.2} s"))
                );
            }
            if race.ticks == self.ticks() {
                break;
            }
            drivers.controls(&race, &[]).clone_into(&mut controls);
            for (controls, inputs) in controls.iter_mut().zip(&self.inputs) {
                *controls = inputs.get(race.ticks as usize).copied().unwrap_or(*controls);
            }
            race.step(&controls);
            tell(race.ticks as f64 / self.ticks() as f64);
            recorder.record(&race, &controls);
        }
        let again = recorder.replay(&race).header;
        let differences = [
            (again.cars != self.header.cars, "the times are not the recorded ones"),
            (again.slicks != self.header.slicks, "the slicks are not the recorded ones"),
            (again.track_name != self.header.track_name, "the track has another name"),
            (again.state_hash != self.header.state_hash, "the state hash is not the recorded one"),
        ];
        differences
            .iter()
            .find(|it| it.0)
            .map_or(Ok(race), |it| Err(self.unproven(it.1.to_owned())))
    }

    fn unproven(&self, difference: String) -> ReplayError {
        let cause = match printable(&self.header.version) {
            same if same == VERSION => "It was edited, or recorded with other physics".to_owned(),
            other => {
                format!("It is from Chicane {other}, whose physics may differ from {VERSION}'s")
            }
        };
        ReplayError::Unproven { difference, cause }
    }
}

fn clock_at(ticks: f64) -> f64 {
    (ticks - COUNTDOWN_TICKS as f64) / f64::from(TICK_RATE)
}
