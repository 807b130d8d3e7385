//! A challenge's track and car: by name or seed where the other machine has them too, and else whole.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chicane_data::json::Document;
use chicane_data::{Files, Folder, printable};
use chicane_physics::{CarSpec, SetUp};
use chicane_race::{Fingerprint, shipped_cars};
use chicane_tracks::{Conditions, Recipe, Theme, Track, TrackKind, shipped};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::is_default;
use crate::{set_up_of, tr, track_library};

#[derive(Serialize, Deserialize)]
pub(super) struct TrackRef {
    #[serde(flatten)]
    base: Base,
    #[serde(default, skip_serializing_if = "is_default")]
    conditions: Conditions,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Base {
    Name(String),
    Seed(u64, TrackKind, Theme),
    /// Its JSON, and its models and theme in base 64.
    Whole(Value, BTreeMap<String, String>),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum CarRef {
    Shipped(String),
    SetUp(String, SetUp),
    Whole(Box<CarSpec>),
}

impl TrackRef {
    pub(super) fn of(track: &Track) -> Result<Self, String> {
        let mut json = parse(track.json())?;
        if let Some(short) =
            guesses(track, &json).find_map(|base| Self::by_way_of(base, track, &json))
        {
            return Ok(short);
        }
        // Songs do not travel.
        json.as_object_mut().map(|keys| keys.shift_remove("music"));
        let files = track.files.iter().map(|(name, it)| (name.clone(), BASE64_STANDARD.encode(it)));
        Ok(Self { base: Base::Whole(json, files.collect()), conditions: Conditions::default() })
    }

    /// The conditions that make `base` into the track, if any do.
    fn by_way_of(base: Base, track: &Track, json: &Value) -> Option<Self> {
        let (usual, mut conditions) = (base.load().ok()?, Conditions::default());
        let is_own_hour = parse(usual.json()).ok()?["time"] != json["time"];
        conditions.hour = json["time"].as_f64().filter(|_| is_own_hour).map(|hour| hour as f32);
        conditions.weather = Some(track.weather).filter(|it| *it != usual.weather);
        [false, true].into_iter().find_map(|reversed| {
            conditions.reversed = reversed;
            let varied = track_library::varied(&usual, conditions).ok()?;
            let made = varied.as_ref().unwrap_or(&usual);
            (made.name == track.name && Fingerprint::of_track(made) == Fingerprint::of_track(track))
                .then(|| Self { base: base.clone(), conditions })
        })
    }

    pub(super) fn load(&self) -> Result<Track, String> {
        let track = self.base.load()?;
        Ok(track_library::varied(&track, self.conditions)
            .map_err(|it| it.summary())?
            .unwrap_or(track))
    }
}

fn parse(json: &str) -> Result<Value, String> {
    Ok(Document::parse("", json.as_bytes()).map_err(|it| it.summary())?.value().clone())
}

/// What a track may have been made from, going by its title and its description.
fn guesses<'t>(track: &'t Track, json: &Value) -> impl Iterator<Item = Base> + use<'t> {
    let is_namesake =
        |own: Value| own["name"].as_str().is_some_and(|it| track.name.starts_with(it));
    let namesakes = shipped().iter().filter(move |it| parse(it.json).is_ok_and(is_namesake));
    let seed = track.description.rsplit_once("from seed ").and_then(|it| it.1.parse().ok());
    let kinds = match track.road().is_loop() {
        true => &[TrackKind::Circuit, TrackKind::Stunt][..],
        false => &[TrackKind::Stage],
    };
    let seeded = seed.zip(Theme::deserialize(&json["theme"]).ok()).into_iter();
    let seeded = seeded
        .flat_map(move |(seed, theme)| kinds.iter().map(move |&it| Base::Seed(seed, it, theme)));
    namesakes.map(|it| Base::Name(it.name.to_owned())).chain(seeded)
}

impl Base {
    fn load(&self) -> Result<Track, String> {
        match self {
            Self::Name(name) => {
                let found =
                    shipped().iter().find(|it| it.name == name).ok_or_else(|| lacking(name))?;
                track_library::TrackSource::Shipped(found).load().map_err(|it| it.summary())
            }
            &Self::Seed(seed, kind, theme) => {
                let mut recipe = Recipe::new(seed, kind);
                recipe.theme = Some(theme);
                Ok(recipe.generate())
            }
            Self::Whole(json, files) => {
                let decode = |(name, text): (&String, &String)| {
                    Some((name.clone(), BASE64_STANDARD.decode(text).ok()?.into()))
                };
                let files: Option<Files> = files.iter().map(decode).collect();
                let folder = Folder::in_memory(files.ok_or_else(|| tr!("link-cut"))?);
                let document = Document::parse("track", json.to_string().as_bytes());
                let track = document.and_then(|it| track_library::draft(&it, &folder).finish());
                track.map_err(|report| report.summary())
            }
        }
    }
}

fn lacking(name: &str) -> String {
    tr!("link-lacking", name = printable(name).chars().take(40).collect::<String>())
}

impl CarRef {
    pub(super) fn of(car: &CarSpec) -> Self {
        let namesake = shipped_cars().iter().find(|it| it.spec.name == car.name);
        let found = namesake.and_then(|own| Some((own.name, set_up_of(car, &own.spec)?)));
        match found {
            Some((name, set_up)) if set_up.is_standard() => Self::Shipped(name.to_owned()),
            Some((name, set_up)) => Self::SetUp(name.to_owned(), set_up),
            None => Self::Whole(Box::new(car.clone())),
        }
    }

    pub(super) fn load(&self) -> Result<CarSpec, String> {
        let shipped = |name: &str| {
            shipped_cars().iter().find(|it| it.name == name).ok_or_else(|| lacking(name))
        };
        match self {
            Self::Shipped(name) => Ok(CarSpec::clone(&shipped(name)?.spec)),
            Self::SetUp(name, set_up) => Ok(shipped(name)?.spec.set_up(*set_up)),
            Self::Whole(car) => match car.faults().first() {
                Some(fault) => Err(printable(&fault.to_string())),
                None => Ok(CarSpec::clone(car)),
            },
        }
    }
}
