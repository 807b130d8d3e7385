//! Tracks, themes, cars, and the zip files that carry them.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use chicane_content::{archive, car_library, install, track_library};
use chicane_data::json::Document;
use chicane_data::{Files, Folder};
use chicane_engine::Frame;
use chicane_physics::{CarSpec, Controls};
use chicane_race::{Difficulty, Driver, Entrant, Race, RaceSetup, shipped_cars};
use chicane_tracks::{ThemeSpec, Track};
use chicane_view::hud::Layout;
use chicane_view::{Quality, plan};
use serde_json::Value;

use super::mutate::{mutate_any, mutate_bytes, mutate_text};
use super::{Reader, accepted, no_files, on_a_disk};
use crate::play::RaceSession;
use crate::store::{self, Store};

const LOOP: &str = r#"{ "format": 1, "name": "Eight", "landscape": { "scenery": 0.2, "mounds": [{ "x": 0, "z": -200, "radius": 90, "height": 20 }] },
    "road": { "points": [{ "x": -100, "z": 60 }, { "x": 0, "z": 0, "name": "a" }, { "x": 100, "z": -60, "y": 2 }, { "x": 180, "z": 0, "y": 5, "bank": -8 },
        { "x": 100, "z": 60, "y": 7 }, { "x": 0, "z": 0, "y": 7, "name": "b" }, { "x": -100, "z": -60, "y": 3 }, { "x": -180, "z": 0, "width": 16 }] },
    "stretches": [{ "from": 200, "to": 300, "surface": "dirt", "left": { "barrier": "tyres" } }], "jumps": [{ "at": "a+60", "height": 0.8 }],
    "props": [{ "kind": "hut", "x": 110, "z": 0 }, { "kind": "cone", "at": 10, "to": 40, "side": "centre" }], "lamps": [{ "at": -80, "to": 80 }] }"#;
const STAGE: &str = r#"{ "format": 1, "name": "Dash", "landscape": { "scenery": 0.1 }, "sectors": [40], "stretches": [{ "from": 20, "to": 80, "structure": "tunnel" }],
    "surroundings": { "heights": [{ "x": -200, "z": -200, "step": 400, "rows": [[9, 4], [0, 2]] }], "coast": [{ "line": [[-99, 70], [300, 90]] }], "trees": [[9, -30]],
        "buildings": [{ "outline": [[30, -9], [90, -9], [90, 30]] }], "areas": [{ "kind": "water", "outline": [[0, -40], [60, -40], [0, -90]] }], "roads": [{ "line": [[110, -60], [110, 60]] }] },
    "road": { "loop": false, "points": [{ "x": 0, "z": 0, "name": "a" }, { "x": 70, "z": 0 }, { "x": 140, "z": 20, "name": "b" }] } }"#;

const OWN_THEME: &str = r##"{ "base": "city", "roadside": { "barrier": "none" }, "land": { "sea": true }, "trackside": { "stands": [1, 1] },
        "scenery": [{ "kinds": ["oak"], "density": 9, "distance": [1, 50], "scale": [1, 2], "cover": 1 }],
        "colours": { "rock": "#102030" }, "sky": { "haze": 500 }, "details": { "lanes": 2 }, "hoardings": [{ "text": "A" }] }"##;

static SCHEMAS: LazyLock<[Value; 3]> = LazyLock::new(|| {
    [chicane_tracks::schema(), ThemeSpec::schema(), schemars::schema_for!(CarSpec).to_value()]
});

pub(super) fn stage() -> Arc<Track> {
    static BUILT: LazyLock<Arc<Track>> =
        LazyLock::new(|| Arc::new(Track::from_json("", STAGE.as_bytes()).unwrap()));
    BUILT.clone()
}

pub(super) fn hatch() -> Arc<CarSpec> {
    shipped_cars()[0].spec.clone()
}

fn race(track: Arc<Track>, car: Arc<CarSpec>) {
    let drivers = [Driver::Player, Driver::Rival(Difficulty::Expert)];
    let mut setup = RaceSetup::new(drivers.map(|it| Entrant::new("", car.clone(), it)).to_vec(), 1);
    (setup.rules.fuel, setup.rules.items) = (true, true);
    let mut session = RaceSession::new(Race::new(track, setup), Quality::Low, Layout::shipped());
    for step in 0..40 {
        let mut controls = Controls::new(0.02, 1.0, 0.0);
        controls.reset = step == 33;
        session.advance(Duration::from_millis(200), |_| [controls; 4]);
    }
    session.draw(&mut Frame::new(96, 54));
    assert!(session.race().cars().iter().all(|car| car.state().pose.body.position.is_finite()));
}

pub(super) const TRACK: Reader = Reader {
    name: "track",
    seeds: || vec![LOOP.into(), STAGE.into()],
    damage: |file, rng| mutate_any(file, &SCHEMAS[0], rng),
    read: |file| {
        let track = Document::parse("", file)
            .and_then(|it| track_library::draft(&it, &no_files()).finish());
        let Some(track) = accepted(track) else { return false };
        plan::draw(&track, &[], None, &mut Frame::new(160, 90));
        race(Arc::new(track), hatch());
        true
    },
};

pub(super) const THEME: Reader = Reader {
    name: "theme",
    seeds: || vec![OWN_THEME.into()],
    damage: |file, rng| mutate_any(file, &SCHEMAS[1], rng),
    read: |file| {
        let stage = STAGE.replacen('{', r#"{ "theme": "own.json","#, 1);
        let stage = Document::parse("", stage.as_bytes()).unwrap();
        let folder = Folder::in_memory([("own.json".to_owned(), file.into())].into());
        let track = accepted(track_library::draft(&stage, &folder).finish());
        track.map(|track| race(Arc::new(track), hatch())).is_some()
    },
};

pub(super) const CAR: Reader = Reader {
    name: "car",
    seeds: || [0, 4, 7].map(|car| serde_json::to_vec(&*shipped_cars()[car].spec).unwrap()).into(),
    damage: |file, rng| mutate_any(file, &SCHEMAS[2], rng),
    read: |file| {
        let car = Document::parse("", file).and_then(|it| car_library::decode(&it, &no_files()));
        accepted(car).map(|car| race(stage(), car)).is_some()
    },
};

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let files = files.iter().map(|(name, text)| ((*name).to_owned(), text.as_bytes().into()));
    archive::write(&files.collect()).unwrap()
}

/// A pack, or exported saves.
pub(super) const PACK: Reader = Reader {
    name: "pack",
    seeds: || {
        let car = r#"{ "format": 1, "name": "Van", "base": "hatch" }"#;
        let empty = r#"{ "format": 1 }"#;
        let saves =
            ["saves.json", "settings.json", "career.json", "ghosts/a.replay", "tracks/a/b.json"];
        vec![
            zip(&[("track.json", STAGE)]),
            zip(&[("van/car.json", car)]),
            zip(&saves.map(|it| (it, empty))),
        ]
    },
    // Changed in place, an entry would only fail its checksum.
    damage: |file, rng| {
        let files = archive::read(on_a_disk("/a.zip", file), |_| true).unwrap_or_default();
        let changed = rng.usize(..=files.len());
        let change = |(number, (name, bytes)): (usize, (&String, &Arc<[u8]>))| match rng.bool() {
            _ if number != changed => (name.clone(), bytes.clone()),
            true => (name.clone(), mutate_any(bytes, &Value::Null, rng).into()),
            false => {
                (String::from_utf8_lossy(&mutate_text(name.as_bytes(), rng)).into(), bytes.clone())
            }
        };
        let repacked = archive::write(&Files::from_iter(files.iter().enumerate().map(change)));
        repacked.ok().filter(|_| changed < files.len()).unwrap_or_else(|| mutate_bytes(file, rng))
    },
    read: |file| match on_a_disk("/a.zip", file) {
        path if store::is_saves(path) => Store::in_user_folders().import(path).is_ok(),
        _ => accepted(install::pack(on_a_disk("/a.chicane", file))).is_some(),
    },
};
