//! What a user says about an environment, in Python's keywords or in JSON.

use anyhow::{anyhow, ensure};
use chicane_data::json::Document;
use chicane_data::{Report, Severity};
use chicane_physics::Assists;
use chicane_race::env::{Actions, Settings, Start};
use chicane_race::{Difficulty, FlyingStart};
use chicane_tracks::{GRID_SLOTS, Weather};
use chicane_view::Mount;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The longest side of a picture, in pixels.
const LONGEST_SIDE: u32 = 4096;
/// Each track is built in each weather, and takes tens of megabytes.
const MOST_VENUES: usize = 128;

/// An environment for bots. docs/bots.md describes each option.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub(crate) track: Vec<String>,
    pub(crate) reverse: bool,
    /// With none, each track has its own.
    pub(crate) weather: Vec<Weather>,
    #[schemars(range(min = 0, max = 24))]
    pub(crate) hour: Option<f32>,
    grip: [f32; 2],
    pub(crate) car: Option<String>,
    pub(crate) assists: Assists,
    #[schemars(length(min = 1, max = 24))]
    pub(crate) name: String,
    #[schemars(range(min = 1, max = 20))]
    pub(crate) learners: usize,
    #[schemars(range(min = 0, max = 19))]
    pub(crate) rivals: usize,
    pub(crate) difficulty: Difficulty,
    #[schemars(range(min = 1, max = 999))]
    pub(crate) laps: u32,
    start: Value,
    seconds: Option<f32>,
    patience: Option<f32>,
    rate: u32,
    /// The kind of action.
    pub action: Actions,
    /// What a learner is given.
    pub observation: Vec<Sense>,
    pub(crate) camera: Mount,
    /// A picture's width and height.
    pub size: [u32; 2],
    reward: Weights,
}

/// A part of an observation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Sense {
    /// Numbers for the car, the road and the rivals.
    State,
    /// The camera's picture.
    Pixels,
    /// The distance at each of its pixels.
    Depth,
    /// What each of its pixels shows.
    Classes,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Weights {
    progress: Option<f64>,
    off_road: Option<f64>,
    contact: Option<f64>,
    penalty: Option<f64>,
    overtake: Option<f64>,
    failure: Option<f64>,
}

/// In metres, m/s and radians.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Place {
    distance: f32,
    speed: f32,
    lateral: f32,
    heading: f32,
}

impl Default for Options {
    fn default() -> Self {
        let Settings { rate, grip, seconds, patience, .. } = Settings::default();
        Self {
            track: vec![chicane_tracks::shipped()[0].name.to_owned()],
            reverse: false,
            weather: Vec::new(),
            hour: None,
            grip,
            car: None,
            assists: Assists::default(),
            name: "Bot".to_owned(),
            learners: 1,
            rivals: 0,
            difficulty: Difficulty::default(),
            laps: 1,
            start: json!("grid"),
            seconds,
            patience,
            rate,
            action: Actions::default(),
            observation: vec![Sense::State],
            camera: Mount::default(),
            size: [96; 2],
            reward: Weights::default(),
        }
    }
}

impl Sense {
    /// As the options have it.
    pub fn name(self) -> &'static str {
        ["state", "pixels", "depth", "classes"][self as usize]
    }
}

impl Options {
    /// Reads a JSON object, or says all that is wrong with it.
    pub fn parse(json: &str) -> anyhow::Result<Self> {
        Self::of(Document::parse("options", json.as_bytes()).map_err(in_brief)?.value().clone())
    }

    /// Likewise, for one that has been parsed.
    pub fn of(mut value: Value) -> anyhow::Result<Self> {
        for (key, option) in value.as_object_mut().into_iter().flatten() {
            spell_out(key, option);
        }
        let options: Self = decode(&value)?;
        options.settings()?.check()?;
        let Self { track, weather, observation, .. } = &options;
        ensure!(!track.is_empty(), "`track` must name at least one");
        ensure!(!observation.is_empty(), "`observation` must name at least one");
        ensure!(
            (1..observation.len()).all(|at| !observation[..at].contains(&observation[at])),
            "`observation` names a part twice"
        );
        ensure!(
            track.len() * weather.len().max(1) <= MOST_VENUES,
            "the number of tracks times that of weathers must be at most {MOST_VENUES}"
        );
        ensure!(
            options.learners + options.rivals <= GRID_SLOTS,
            "a race has at most {GRID_SLOTS} cars, its learners and its rivals together"
        );
        check_size(options.size)?;
        Ok(options)
    }

    /// As [`Self::parse`] reads it.
    pub fn to_json(&self) -> String {
        json!(self).to_string()
    }

    pub(crate) fn has(&self, sense: Sense) -> bool {
        self.observation.contains(&sense)
    }

    pub(crate) fn has_layers(&self) -> bool {
        self.has(Sense::Depth) || self.has(Sense::Classes)
    }

    pub(crate) fn has_camera(&self) -> bool {
        self.has(Sense::Pixels) || self.has_layers()
    }

    pub(crate) fn settings(&self) -> anyhow::Result<Settings> {
        let mut settings = Settings::default();
        (settings.rate, settings.grip, settings.start) =
            (self.rate, self.grip, start(&self.start)?);
        (settings.seconds, settings.patience) = (self.seconds, self.patience);
        let (own, usual) = (self.reward, &mut settings.weights);
        for (own, weight) in [
            (own.progress, &mut usual.progress),
            (own.off_road, &mut usual.off_road),
            (own.contact, &mut usual.contact),
            (own.penalty, &mut usual.penalty),
            (own.overtake, &mut usual.overtake),
            (own.failure, &mut usual.failure),
        ] {
            *weight = own.unwrap_or(*weight);
        }
        Ok(settings)
    }
}

pub(crate) fn check_size(size: [u32; 2]) -> anyhow::Result<()> {
    let is_sound = size.iter().all(|side| (1..=LONGEST_SIDE).contains(side));
    ensure!(is_sound, "`size` is a width and a height, each from 1 to {LONGEST_SIDE}");
    Ok(())
}

/// One value may stand for a list of one or for a pair, and a number for a generated circuit.
fn spell_out(key: &str, option: &mut Value) {
    match key {
        "weather" if option.is_null() => *option = json!([]),
        "track" | "weather" | "observation" if !option.is_array() => *option = json!([option]),
        "grip" | "size" if option.is_number() => *option = json!([option, option]),
        _ => {}
    }
    let tracks = option.as_array_mut().filter(|_| key == "track").into_iter().flatten();
    for seed in tracks.filter(|track| track.is_number()) {
        *seed = json!(format!("circuit:{seed}"));
    }
}

/// Reads the JSON of a `start`.
pub fn parse_start(json: &str) -> anyhow::Result<Start> {
    start(&serde_json::from_str(json)?)
}

pub(crate) fn start(value: &Value) -> anyhow::Result<Start> {
    let start = match value.as_str() {
        Some("grid") => Start::Grid,
        Some("random") => Start::Random,
        _ => {
            ensure!(
                value.is_object(),
                r#"`start` must be "grid", "random", or a place such as {{"distance": 500, "speed": 30}}"#
            );
            let Place { distance, speed, lateral, heading } = decode(value)?;
            let mut start = FlyingStart::new(distance, speed);
            (start.lateral, start.heading) = (lateral, heading);
            Start::At(start)
        }
    };
    start.check()?;
    Ok(start)
}

pub(crate) fn decode<T: DeserializeOwned + JsonSchema>(value: &Value) -> anyhow::Result<T> {
    Document::parse("", value.to_string().as_bytes()).and_then(|it| it.decode()).map_err(in_brief)
}

/// A report's errors with no lines or columns, which the user never saw.
pub(crate) fn in_brief(report: Report) -> anyhow::Error {
    let errors = report.faults.iter().filter(|fault| fault.severity == Severity::Error);
    let errors = errors.map(|fault| match fault.help.is_empty() {
        true => fault.message.clone(),
        false => format!("{}; {}", fault.message, fault.help),
    });
    anyhow!(errors.collect::<Vec<_>>().join("\n"))
}
