//! A replay's set-up and results, which its file has as JSON.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use chicane_physics::{Assists, CarSpec, Livery};
use chicane_tracks::{LARGEST_FIELD, ModelShape, printable};
use serde::{Deserialize, Serialize};

use super::{Replay, VERSION};
use crate::setup::GRIP_RANGE;
use crate::{
    Character, Difficulty, Driver, Entrant, Event, FlyingStart, Offence, Race, RaceSetup, Rules,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Header {
    /// Of the game that recorded it.
    pub(super) version: String,
    /// None in format 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) simulation: Option<u32>,
    pub(super) track_name: String,
    /// The whole file.
    pub(super) track: String,
    /// The whole file of its theme, if it names one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) theme: Option<String>,
    /// What the track's physics needs of its models, by file.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) shapes: BTreeMap<String, ModelShape>,
    /// Those of the track. They and the cars' follow the tables, and are only for show.
    #[serde(skip)]
    pub(super) files: BTreeMap<String, Arc<[u8]>>,
    pub(super) laps: u32,
    seed: u64,
    pub(super) rules: Rules,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) grid: Vec<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) starts: Vec<FlyingStart>,
    /// None for the usual.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) grip: Option<f32>,
    pub(super) specs: Vec<CarSpec>,
    pub(super) cars: Vec<CarEntry>,
    /// In `cars`: that of the online player who kept the replay.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) own_car: Option<usize>,
    /// The tick in which each was laid, its distance along the road and its lateral offset.
    pub(super) slicks: Vec<(u64, f32, f32)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) penalties: Vec<Penalty>,
    /// The tick, the car and the points of each slide that was banked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) drifts: Vec<(u64, usize, u32)>,
    /// The first car's laps, from 0, in which time was wound back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) rewound: Vec<usize>,
    pub(super) ticks: u64,
    pub(super) state_hash: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct CarEntry {
    pub(super) name: String,
    /// In `specs`.
    pub(super) spec: usize,
    /// None for a player.
    pub(super) level: Option<Difficulty>,
    pub(super) assists: Assists,
    pub(super) laps_ms: Vec<u32>,
    pub(super) sectors_ms: Vec<u32>,
    pub(super) resets: u32,
    pub(super) wall_hits: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) character: Option<Character>,
    #[serde(default, skip_serializing_if = "Livery::is_empty")]
    livery: Livery,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) bot: bool,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(super) laps_down: u32,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(super) mistakes: u32,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(super) pit_stops: u32,
    /// When its knockout ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) out_ms: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Penalty {
    pub(super) tick: u64,
    pub(super) car: usize,
    pub(super) offence: Offence,
    pub(super) ms: u32,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

impl Header {
    pub(super) fn new(race: &Race) -> Self {
        let (setup, mut specs) = (race.setup(), Vec::new());
        let entry = |entrant: &Entrant| CarEntry {
            name: printable(&entrant.name),
            spec: specs.iter().position(|spec| *spec == *entrant.spec).unwrap_or_else(|| {
                specs.push(CarSpec::clone(&entrant.spec));
                specs.len() - 1
            }),
            level: if let Driver::Rival(level) = entrant.driver { Some(level) } else { None },
            assists: entrant.assists,
            laps_ms: Vec::new(),
            sectors_ms: Vec::new(),
            resets: 0,
            wall_hits: 0,
            character: entrant.character.as_deref().cloned(),
            livery: entrant.livery,
            bot: entrant.is_bot,
            laps_down: 0,
            mistakes: 0,
            pit_stops: 0,
            out_ms: None,
        };
        Self {
            cars: setup.entrants.iter().map(entry).collect(),
            version: VERSION.to_owned(),
            simulation: Some(setup.simulation),
            track_name: race.track().name.clone(),
            track: race.track().json().to_owned(),
            theme: race.track().theme_json().map(str::to_owned),
            shapes: race.track().model_shapes(),
            files: race.track().files.clone(),
            laps: race.laps(),
            seed: setup.seed,
            rules: setup.rules,
            grid: setup.grid.clone(),
            starts: setup.starts.clone(),
            grip: Some(setup.grip).filter(|&grip| grip != 1.0),
            penalties: Vec::new(),
            drifts: Vec::new(),
            rewound: Vec::new(),
            specs,
            own_car: None,
            slicks: Vec::new(),
            ticks: 0,
            state_hash: 0,
        }
    }

    /// Format 1 has the controls of the players, also after their finish, and of the first car
    /// whoever drove it. Later formats have every car's.
    pub(super) fn has_inputs(&self, car: usize) -> bool {
        self.simulation.is_some() || car == 0 || self.cars[car].level.is_none()
    }

    /// Notes the last tick's slicks, penalties and drifts.
    pub(super) fn note_tick(&mut self, race: &Race) {
        for event in race.events() {
            if let Event::Penalty { car, offence, time } = *event {
                self.penalties.push(Penalty {
                    tick: race.ticks,
                    car,
                    offence,
                    ms: time.as_millis() as u32,
                });
            } else if let Event::Drift { car, points } = *event {
                self.drifts.push((race.ticks, car, points));
            }
        }
        let new = race.items().slicks.iter().filter(|slick| slick.laid_at == race.clock());
        self.slicks.extend(new.map(|slick| (race.ticks, slick.distance, slick.lateral)));
    }

    pub(super) fn note_results(&mut self, race: &Race) {
        let millis =
            |times: &[Duration]| times.iter().map(|time| time.as_millis() as u32).collect();
        for (entry, car) in self.cars.iter_mut().zip(race.cars()) {
            entry.laps_ms = millis(car.timing.laps());
            entry.sectors_ms = millis(car.timing.best_sectors());
            (entry.resets, entry.wall_hits) = (car.resets, car.wall_hits);
            (entry.laps_down, entry.mistakes) = (race.laps_down(car), car.mistakes);
            entry.pit_stops = car.pit_stops();
            let out = car.timing.finish().filter(|_| race.rules().knockout);
            entry.out_ms = out.map(|time| time.as_millis() as u32);
        }
        (self.ticks, self.state_hash) = (race.ticks, race.state_hash());
    }

    pub(super) fn setup(&self) -> RaceSetup {
        let specs: Vec<_> = self.specs.iter().cloned().map(Arc::new).collect();
        let entrant = |entry: &CarEntry| Entrant {
            name: printable(&entry.name),
            spec: specs[entry.spec].clone(),
            driver: entry.level.map_or(Driver::Player, Driver::Rival),
            assists: entry.assists,
            character: entry.character.clone().map(Arc::new),
            livery: entry.livery,
            is_bot: entry.bot,
        };
        let entrants = self.cars.iter().map(entrant).collect();
        let simulation = self.simulation.unwrap_or(1);
        RaceSetup {
            entrants,
            laps: self.laps,
            seed: self.seed,
            rules: self.rules,
            grid: self.grid.clone(),
            simulation,
            starts: self.starts.clone(),
            grip: self.grip.unwrap_or(1.0),
        }
    }

    /// 1 or 2.
    pub(super) fn format(&self) -> u32 {
        if self.simulation.is_some() { 2 } else { 1 }
    }

    /// What a file in this `format` has that no race could.
    pub(super) fn fault(&self, format: u32) -> Option<String> {
        if format != self.format() || self.simulation == Some(0) {
            Some(format!("its simulation does not go with format {format}"))
        } else if !(1..=LARGEST_FIELD).contains(&self.cars.len()) {
            Some(format!("it has {} cars", self.cars.len()))
        } else if self.ticks > Replay::MOST_TICKS {
            Some("it is over an hour long".to_owned())
        } else if self.cars.iter().any(|car| car.spec >= self.specs.len())
            || self.own_car >= Some(self.cars.len())
        {
            Some("one of its cars is missing".to_owned())
        } else if ![0, self.cars.len()].contains(&self.starts.len())
            || !self.starts.iter().all(FlyingStart::is_sound)
            || self.grip.is_some_and(|grip| !GRIP_RANGE.contains(&grip))
        {
            Some("its start or its grip is impossible".to_owned())
        } else if self.slicks.iter().any(|(_, at, aside)| !(at.abs() < 1e6 && aside.abs() < 1e3)) {
            Some("a slick lies off the track".to_owned())
        } else {
            let fault = self.specs.iter().flat_map(CarSpec::faults).next()?;
            Some(format!("in one of its cars, {fault}"))
        }
    }
}
