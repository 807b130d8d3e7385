//! Best laps.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::time::Duration;

use chicane_physics::CarSpec;
use chicane_race::Replay;
use chicane_tracks::json::Document;
use chicane_tracks::{ModelShape, Track};
use fnv::FnvHasher;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::file::Format;

/// The keys of a track and of a car that cannot change a lap's time.
const WORDS_AND_LOOKS: [&str; 10] = [
    "$schema",
    "name",
    "description",
    "author",
    "credits",
    "medals",
    "laps",
    "time",
    "time_rate",
    "music",
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Records {
    format: Format,
    laps: Vec<Record>,
}

/// The best lap of one track in one car. An edit to either begins a new record, and the old stays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Record {
    pub(crate) track: String,
    pub(crate) track_print: Fingerprint,
    pub(crate) car: String,
    pub(crate) car_print: Fingerprint,
    pub(crate) driver: String,
    pub(crate) lap_ms: u32,
}

/// Stands for all in a track or a car that matters to a lap, however its file is laid out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Fingerprint(String);

impl Fingerprint {
    pub(crate) fn of_track(track: &Track) -> Self {
        Self::of_course(track.json(), &track.model_shapes())
    }

    /// That of the track that it was raced on.
    pub(crate) fn of_replay(replay: &Replay) -> Self {
        Self::of_course(replay.track_json(), replay.model_shapes())
    }

    pub(super) fn of_course(json: &str, shapes: &BTreeMap<String, ModelShape>) -> Self {
        let document = Document::parse("", json.as_bytes());
        let value = document.map(|it| it.value().clone()).unwrap_or_default();
        let Self(print) = Self::of(value);
        match shapes.is_empty() {
            true => Self(print),
            false => Self::of(serde_json::to_string(&(print, shapes)).unwrap_or_default().into()),
        }
    }

    pub(crate) fn of_car(car: &CarSpec) -> Self {
        let mut value = serde_json::to_value(car).unwrap_or_default();
        value.get_mut("engine").and_then(|engine| engine.as_object_mut()?.remove("samples"));
        Self::of(value)
    }

    /// FNV-1a, which unlike the standard hasher is the same in every release.
    fn of(mut value: serde_json::Value) -> Self {
        if let Some(object) = value.as_object_mut() {
            object.retain(|key, _| !WORDS_AND_LOOKS.contains(&key.as_str()));
        }
        value.sort_all_objects();
        let mut hasher = FnvHasher::default();
        hasher.write(value.to_string().as_bytes());
        Self(format!("{:016x}", hasher.finish()))
    }
}

impl Record {
    pub(crate) fn lap(&self) -> Duration {
        Duration::from_millis(self.lap_ms.into())
    }
}

impl Records {
    /// In any car.
    pub(crate) fn best_on(&self, track: &Fingerprint) -> Option<&Record> {
        self.laps.iter().filter(|it| it.track_print == *track).min_by_key(|it| it.lap_ms)
    }

    /// Returns whether it was a new best.
    pub(super) fn offer(&mut self, new: Record) -> bool {
        let is_rival =
            |it: &Record| it.track_print == new.track_print && it.car_print == new.car_print;
        let is_best = !self.laps.iter().any(|it| is_rival(it) && it.lap_ms <= new.lap_ms);
        if is_best {
            self.laps.retain(|it| !is_rival(it));
            self.laps.push(new);
        }
        is_best
    }
}
