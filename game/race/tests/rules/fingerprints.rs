//! A fingerprint covers what affects driving and nothing else, and never changes.

use std::collections::BTreeSet;

use chicane_physics::CarSpec;
use chicane_race::{Fingerprint, Replay};
use chicane_tracks::json::Document;
use serde_json::{Value, json};

use crate::forgery::{forged, read, replays_in};
use crate::support::{CARS, car, stadium};

/// The fields of a car that cannot change how it drives. Every other must change its fingerprint.
const CAR_LOOKS: &str = "format name description base model turn tags livery body.shape body.paint \
    engine.cylinders engine.samples front.width rear.width";
/// Likewise of a track.
const TRACK_LOOKS: &str = "$schema name description author credits medals laps time time_rate music theme.format theme.credits \
    theme.colours theme.sky theme.details theme.hoardings";
/// All other keys of a track, each with every key below it. Those are hashed as the file has them.
const TRACK_DRIVING: [(&str, &str); 16] = [
    ("format", ""),
    (
        "theme",
        "base roadside barrier runoff verge kerbs gravel_traps land surface hill_height \
         hill_breadth skyline craggy lakes sea streets scenery kinds models height solid density \
         distance scale cover trackside lights light_spacing lights_by_day footbridges garages \
         stands corner_stands corner_billboards corner_tents",
    ),
    ("weather", ""),
    ("landscape", "height hills mounds radius scenery seed water x z"),
    (
        "road",
        "bank barrier finish kerbs left loop name points right runoff start structure surface \
         verge width x y z",
    ),
    ("stretches", "bank barrier from kerbs left right runoff structure surface to verge width"),
    ("jumps", "at gap height ramp"),
    ("stunts", "at bank height kind length side"),
    (
        "branches",
        "bank barrier from kerbs kind left name points right runoff side structure surface to \
         verge width x y z",
    ),
    (
        "surroundings",
        "areas buildings coast height heights kind line outline roads rows step trees width x z",
    ),
    ("sectors", ""),
    (
        "props",
        "anchor animation at collider depth every height kind knockable lift model offset scale \
         side surface to turn width x y z",
    ),
    ("lamps", "at every offset range side to x z"),
    ("pit", "from side to"),
    ("pickups", ""),
    ("boost_pads", "at offset"),
];

pub(crate) fn value_of(json: &str) -> Value {
    Document::parse("", json.as_bytes()).unwrap().value().clone()
}

/// The path of every field that has no fields of its own, in and below a part of a schema.
fn leaves(root: &Value, part: &Value, path: &str, found: &mut BTreeSet<String>) {
    let target = part["$ref"].as_str().and_then(|target| root.pointer(&target[1..]));
    let choices = ["anyOf", "oneOf", "allOf"].into_iter().filter_map(|key| part[key].as_array());
    for inner in choices.flatten().chain(target).chain(part.get("items")) {
        leaves(root, inner, path, found);
    }
    for (key, field) in part["properties"].as_object().into_iter().flatten() {
        let below = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
        found.remove(path);
        found.insert(below.clone());
        leaves(root, field, &below, found);
    }
}

fn fields_of(schema: &Value) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    leaves(schema, schema, "", &mut found);
    found
}

fn is_in(list: &str, path: &str) -> bool {
    list.split_whitespace().any(|field| path == field || path.starts_with(&format!("{field}.")))
}

#[test]
fn every_field_of_a_car_changes_its_fingerprint_unless_it_is_listed_as_a_look() {
    let hatch = serde_json::to_value(&*car("hatch")).unwrap();
    let print = |car: Value| Fingerprint::of_car(&serde_json::from_value(car).unwrap());
    let fields = fields_of(schemars::schema_for!(CarSpec).as_value());
    assert!(fields.contains("rear.tyre.lateral.peak_slip"));
    for field in fields.iter().filter(|field| !is_in(CAR_LOOKS, field)) {
        let undecided = format!("`{field}` must be in the fingerprint's lists, or in CAR_LOOKS");
        let mut car = hatch.clone();
        let pointer = format!("/{}", field.replace('.', "/"));
        let mut figure = car.pointer_mut(&pointer).expect(&undecided);
        while figure.is_array() {
            figure = &mut figure[0];
        }
        *figure = json!(figure.as_f64().expect(&undecided) + 0.01);
        assert_ne!(print(car), print(hatch.clone()), "{undecided}");
    }

    let mut car = hatch.clone();
    (car["name"], car["description"], car["base"]) = (json!("A"), json!("B"), json!("rally"));
    (car["model"], car["turn"], car["tags"]) = (json!("a.glb"), json!(90), json!({ "paint": "a" }));
    (car["body"]["shape"], car["body"]["paint"]) = (json!("racer"), json!("#010203"));
    car["engine"]["samples"] = json!([{ "file": "a.wav", "rpm": 3000 }]);
    car["engine"]["cylinders"] = json!(12);
    (car["front"]["width"], car["rear"]["width"]) = (json!(0.5), json!(0.5));
    assert_eq!(print(car), print(hatch));
}

#[test]
fn every_field_of_a_track_is_listed_as_driving_or_as_a_look() {
    for field in fields_of(&chicane_tracks::schema()) {
        let is_driving = TRACK_DRIVING.iter().any(|(top, below)| {
            is_in(top, &field) && field.split('.').skip(1).all(|key| is_in(below, key))
        });
        assert!(
            is_driving || is_in(TRACK_LOOKS, &field),
            "does `{field}` affect driving? Settle it in the fingerprint, here and in the manual"
        );
    }
}

#[test]
fn a_tracks_fingerprint_follows_the_driving_keys_alone() {
    let file = read("format-1/laps/surfaces.replay");
    let with = |key: &str| {
        Fingerprint::of_replay(&forged(&file, |header| {
            let mut track = value_of(header["track"].as_str().unwrap());
            track[key] = json!("changed");
            header["track"] = json!(format!("{track:#}"));
        }))
    };
    let usual = Fingerprint::of_replay(&Replay::from_bytes(&file).unwrap());
    TRACK_LOOKS.split(' ').for_each(|key| assert_eq!(with(key), usual, "{key}"));
    TRACK_DRIVING.iter().for_each(|(key, _)| assert_ne!(with(key), usual, "{key}"));

    let file = read("format-1/laps/models.replay");
    let moved = forged(&file, |header| header["shapes"]["ramp.obj"]["positions"][0][0] = json!(9));
    let usual = Replay::from_bytes(&file).unwrap();
    assert_ne!(Fingerprint::of_replay(&moved), Fingerprint::of_replay(&usual));
}

#[test]
fn fingerprints_are_pinned_and_are_stored_as_strings() {
    let cars = CARS.map(|name| Fingerprint::of_car(&car(name)).to_string());
    assert_eq!(
        cars,
        ["fe35d46a60e7b5d0", "a997826a48dbeffa", "ffeffef97e15bcf6", "94281e0be6d73d2b"]
    );
    let track = Fingerprint::of_track(&stadium(300.0, "", ""));
    assert_eq!(json!(track), "845c73bd88744a08");
    assert_eq!(serde_json::from_value::<Fingerprint>(json!(track)).unwrap(), track);
    assert_eq!(schemars::schema_for!(Fingerprint).as_value()["type"], "string");
}

#[test]
fn format_1_fingerprints_are_those_in_the_first_releases_records() {
    let replays = replays_in("format-1/home/replays");
    let records: Value = serde_json::from_slice(&read("format-1/home/records.json")).unwrap();
    assert!(records["laps"].as_array().unwrap().len() == 5);
    for record in records["laps"].as_array().unwrap() {
        let is_its_race = |replay: &&Replay| {
            record["track"] == replay.track_name() && record["car"] == replay.spec(0).name
        };
        let replay = replays.iter().map(|(_, replay)| replay).find(is_its_race).unwrap();
        let race = replay.race().unwrap();
        for print in [
            Fingerprint::format_1_of_replay(replay),
            Fingerprint::format_1_of_track(race.track()),
            Fingerprint::of_replay(replay),
            Fingerprint::of_track(race.track()),
        ] {
            assert_eq!(record["track_print"], json!(print));
        }
        assert_eq!(record["car_print"], json!(Fingerprint::format_1_of_car(replay.spec(0))));
    }
}

#[test]
fn the_manual_lists_each_field_on_its_side() {
    let manual = include_str!("../../../../docs/replays.md");
    let rows = manual.split("### Fingerprints").nth(1).unwrap().split("\n#").next().unwrap();
    let is_listed = |key: &str, is_look: bool| {
        let mut cells = rows.lines().filter_map(|row| row.split('|').nth(2 + usize::from(is_look)));
        cells.any(|cell| cell.contains(&format!("`{key}`")))
    };
    for field in fields_of(&chicane_tracks::schema()) {
        let key = field.strip_prefix("theme.").unwrap_or(&field).split('.').next().unwrap();
        let is_look = is_in(TRACK_LOOKS, &field);
        assert!(field == "theme" || is_listed(key, is_look), "{field}");
    }
    for field in fields_of(schemars::schema_for!(CarSpec).as_value()) {
        let look = CAR_LOOKS.split_whitespace().find(|look| is_in(look, &field));
        let key = look.unwrap_or(&field).rsplit('.').next().unwrap();
        assert!(is_listed(key, look.is_some()), "{field}");
    }
}
