//! A race that can be watched, raced against and proved.
//!
//! A replay has every car's controls in every tick, from which the race can be run again, and the cars'
//! poses, which still play back after the physics has changed.

mod attachments;
mod file;
mod header;
mod laps;
mod packed;
mod playback;
mod provenance;
mod sample;
mod verify;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use chicane_physics::{Assists, CarSpec, Controls, TICK_RATE};
use chicane_tracks::json::Document;
use chicane_tracks::{Draft, ModelInfo, ModelShape, Report, Track, printable};

use crate::race::{clock_at, start_tick};
use crate::{Race, Rules};
pub use file::ReplayLimits;
use header::Header;
use packed::PackedControls;
use sample::{SAMPLE_TICKS, Sample};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A recorded race: its track, its set-up, its controls, and the poses and times that they gave.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    header: Header,
    /// For each car, its controls in each tick, or none if [the file lacks them](Header::has_inputs).
    inputs: Vec<Vec<PackedControls>>,
    /// For each car, from before the first tick.
    samples: Vec<Vec<Sample>>,
}

/// Why a replay cannot be read, or does not prove its race.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The file does not begin as a replay does.
    #[error("it is not a Chicane replay")]
    NotAReplay,
    /// The file is in this later format.
    #[error("it is in format {0}, from a newer version of Chicane")]
    Newer(u32),
    /// The file is shorter than it says.
    #[error("it is cut short: it has {found} of its {expected} bytes")]
    Truncated {
        /// Its length, in bytes.
        found: usize,
        /// The length that it should have, in bytes.
        expected: usize,
    },
    /// The checksum or the length is wrong.
    #[error("it has been altered or damaged: its checksum does not match")]
    Altered,
    /// The content is impossible, for this reason.
    #[error("it is damaged: {0}")]
    Malformed(String),
    /// It passes one of the reader's [limits](ReplayLimits), as this says.
    #[error("it is too large: {0}")]
    TooLarge(String),
    /// The track in it has these faults.
    #[error("its track does not load:\n{0}")]
    Track(Report),
    /// The controls do not give the recorded race: it is forged or damaged.
    #[error("its inputs give another race: {difference}. {cause}")]
    Unproven {
        /// The first thing that differs.
        difference: String,
        /// A sentence on why that may be.
        cause: String,
    },
    /// It was raced in this simulation, from a later version. It plays, but cannot be proved here.
    #[error("it was raced in simulation {0}, from a newer version of Chicane")]
    UnknownSimulation(u32),
    /// It is in format 1, and this version's rivals drive otherwise than the recorded ones, first
    /// as this says. It plays, but can be neither proved nor disproved.
    #[error(
        "it does not hold its rivals' controls, and this version's rivals drive otherwise: {0}"
    )]
    RivalsDiffer(String),
}

impl ReplayError {
    /// Whether this version lacks the means to judge the replay, which may well be honest. It still
    /// plays, and its recorded result can be shown as unproved.
    pub fn is_inconclusive(&self) -> bool {
        matches!(self, Self::UnknownSimulation(_) | Self::RivalsDiffer(_))
    }
}

/// Records a race, tick by tick.
pub struct Recorder(Replay);

impl Recorder {
    /// Begins a recording. The race must not have been stepped yet.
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
            inputs[index]
                .push(PackedControls::new(controls.get(index).copied().unwrap_or_default()));
            if race.ticks.is_multiple_of(SAMPLE_TICKS) {
                let sample = Sample::of(car, samples[index].last());
                samples[index].push(sample);
            }
        }
        header.note_tick(race);
        if race.ticks == Replay::MOST_TICKS {
            header.note_results(race);
        }
    }

    /// Notes that a program has had a hand in a car's controls, as a [`Helper`](crate::Helper) does.
    pub fn mark_bot(&mut self, car: usize) {
        self.0.header.cars[car].bot = true;
    }

    /// Forgets all that came after `race`, which has been wound back, and marks the first car's lap.
    pub fn rewind_to(&mut self, race: &Race) {
        let (Replay { header, inputs, samples }, ticks) = (&mut self.0, race.ticks);
        inputs.iter_mut().for_each(|inputs| inputs.truncate(ticks as usize));
        samples.iter_mut().for_each(|it| it.truncate((ticks / SAMPLE_TICKS) as usize + 1));
        header.slicks.retain(|slick| slick.0 <= ticks);
        header.penalties.retain(|penalty| penalty.tick <= ticks);
        header.drifts.retain(|drift| drift.0 <= ticks);
        let lap = race.cars[0].timing.laps().len();
        header.rewound.retain(|&earlier| earlier < lap);
        header.rewound.push(lap);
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

    /// The number of the physics and the rules that it was raced in. Format 1 files are simulation 1.
    pub fn simulation(&self) -> u32 {
        self.header.simulation.unwrap_or(1)
    }

    /// The track's title, safe to print.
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

    /// How many cars raced. Methods that take a car panic on a number beyond these.
    pub fn car_count(&self) -> usize {
        self.samples.len()
    }

    /// The car of the player who kept it. Offline, and on a server, that is the first.
    pub fn own_car(&self) -> usize {
        self.header.own_car.unwrap_or(0)
    }

    pub(crate) fn with_own_car(mut self, car: Option<usize>) -> Self {
        self.header.own_car = car;
        self
    }

    /// A driver's name, safe to print.
    pub fn driver(&self, car: usize) -> String {
        printable(&self.header.cars[car].name)
    }

    /// A car, as it was raced.
    pub fn spec(&self, car: usize) -> &CarSpec {
        &self.header.specs[self.header.cars[car].spec]
    }

    /// The aids that a car's driver had.
    pub fn assists(&self, car: usize) -> Assists {
        self.header.cars[car].assists
    }

    /// Whether the file says that a rival, a script or a program drove a car. No proof covers this.
    pub fn is_bot(&self, car: usize) -> bool {
        self.header.cars[car].bot || self.header.cars[car].level.is_some()
    }

    /// The race's options.
    pub fn rules(&self) -> Rules {
        self.header.rules
    }

    /// Gives a car's driver another name. No proof covers names.
    pub fn set_driver(&mut self, car: usize, name: &str) {
        self.header.cars[car].name = printable(name);
    }

    /// Drops the models, textures and sounds that are in it only for show.
    pub fn drop_files(&mut self) {
        self.header.files.clear();
        self.header.specs.iter_mut().for_each(|spec| spec.files.clear());
    }

    /// A car's controls in a tick, counted from 0. There are none past the end, nor for the rivals
    /// of a format 1 file.
    pub fn controls(&self, car: usize, tick: u64) -> Option<Controls> {
        self.inputs.get(car)?.get(usize::try_from(tick).ok()?).map(|packed| packed.unpack())
    }

    /// The laps that a car completed.
    pub fn laps(&self, car: usize) -> impl Iterator<Item = Duration> {
        self.header.cars[car].laps_ms.iter().map(|&time| Duration::from_millis(time.into()))
    }

    /// Those that may count, each with its number from 0. That leaves out any in which time was wound
    /// back, the first after a flying start, and all after a start past the line or with more grip than usual.
    pub fn fair_laps(&self, car: usize) -> impl Iterator<Item = (usize, Duration)> {
        // A start past the line could cut the second lap short too, or give it its speed.
        let is_helped =
            self.grip() > 1.0 || self.header.starts.get(car).is_some_and(|it| it.distance > 0.0);
        let is_fair = move |number: &usize| !is_helped && !self.header.rewound.contains(number);
        let laps = self.laps(car).enumerate().skip(self.has_flying_start().into());
        laps.filter(move |(number, _)| is_fair(number))
    }

    /// Whether the cars were put somewhere other than the grid at the green light.
    pub fn has_flying_start(&self) -> bool {
        !self.header.starts.is_empty()
    }

    /// What every tyre's grip was multiplied by.
    pub fn grip(&self) -> f32 {
        self.header.grip.unwrap_or(1.0)
    }

    /// When a car started, by the race's clock.
    pub(crate) fn start_of(&self, car: usize) -> f64 {
        let setup = self.header.setup();
        clock_at(start_tick(setup.rules, setup.slots()[car]) as f64)
    }

    /// A car's best time in each sector.
    pub fn best_sectors(&self, car: usize) -> impl Iterator<Item = Duration> {
        self.header.cars[car].sectors_ms.iter().map(|&time| Duration::from_millis(time.into()))
    }

    /// The length of the recording, from the start of the countdown.
    pub fn ticks(&self) -> u64 {
        self.header.ticks
    }

    /// The [state hash](Race::state_hash) of the recorded race at its end.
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
            Ok(ModelInfo { shape: Arc::new(shape.clone()), ..ModelInfo::default() })
        };
        let document = Document::parse(&self.track_name(), self.header.track.as_bytes())?;
        let mut read_theme = |_: &str| {
            Ok(self.header.theme.as_deref().ok_or("is not in the replay")?.as_bytes().into())
        };
        let mut track = Draft::with_files(&document, &mut read_model, &mut read_theme).finish()?;
        track.files.clone_from(&self.header.files);
        Ok(track)
    }
}
