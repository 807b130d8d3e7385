//! A track's own theme: its faults, its fingerprint, and its way into packs and replays.

use chicane_content::track_library;
use chicane_race::{Fingerprint, Replay};
use chicane_tracks::{Barrier, PieceKind, PropBody, ThemeSpec, Track};
use serde_json::{Value, json};

use crate::support::{Home, assert_has, sprint, words};
use crate::tracks_manual::examples;

const MANUAL: &str = include_str!("../../docs/themes.md");
const CRYSTAL: &str = "v -1 0 -1\nv 1 0 -1\nv 0 0 1\nv 0 5 0\nf 1 4 2\nf 2 4 3\nf 3 4 1";

fn write_track(home: &Home, theme: &Value) {
    home.write("mine.json", sprint(200).replacen('{', &format!("{{\"theme\": {theme},\n"), 1));
}

fn load(home: &Home, theme: Value) -> Track {
    write_track(home, &theme);
    track_library::load(home.path("mine.json").to_str()).unwrap()
}

/// A track in the manual's theme, which is in a folder of its own with its model.
fn on_mars() -> Home {
    let home = Home::new();
    home.write("looks/mars.json", &examples(MANUAL, "json")[0]);
    home.write("looks/art/crystal.obj", CRYSTAL);
    write_track(&home, &json!("looks/mars.json"));
    home
}

#[test]
fn the_manual_names_every_key_and_choice_and_its_example_has_no_fault() {
    let schema = ThemeSpec::schema();
    let types = schema["$defs"].as_object().unwrap().iter();
    let own = types.filter(|(name, _)| name.starts_with("Theme") && *name != "Theme");
    for kind in own.map(|(_, kind)| kind).chain([&schema]) {
        let keys = kind["properties"].as_object().into_iter().flat_map(|it| it.keys());
        let choices = kind["oneOf"].as_array().into_iter().flatten();
        for name in keys.map(String::as_str).chain(choices.filter_map(|it| it["const"].as_str())) {
            assert!(MANUAL.contains(&format!("`{name}`")), "`{name}` is not named");
        }
    }
    let (printed, _) = on_mars().expect(0, &words("check looks/mars.json mine.json"));
    assert_eq!(printed, "looks/mars.json: ok: a theme\nmine.json: ok: Sprint, a stage of 200 m\n");
}

#[test]
fn each_shipped_theme_is_a_file_that_a_track_could_bring() {
    let (home, folder) = (Home::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tracks/themes"));
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        home.write("own.json", std::fs::read(&path).unwrap());
        let named = load(&home, json!(path.file_stem().unwrap().to_str()));
        let mut own = ThemeSpec::clone(load(&home, json!("own.json")).theme_spec());
        own.base = named.theme;
        assert_eq!(own, **named.theme_spec());
    }
}

#[test]
fn a_theme_sets_the_barriers_and_scatters_its_own_models() {
    let home = on_mars();
    let track = load(&home, json!("looks/mars.json"));
    let geometry = track.geometry();
    assert!(geometry.pieces.iter().any(|piece| piece.kind == PieceKind::Barrier(Barrier::Fence)));
    let crystals: Vec<_> = geometry.props.iter().filter(|prop| prop.model.is_some()).collect();
    assert!(crystals.len() > 20 && crystals.iter().all(|it| (4.2..8.7).contains(&it.scale.y)));

    for solid in [true, false] {
        let layer = json!({ "models": ["looks/art/crystal.obj"], "density": 9, "solid": solid });
        let track = load(&home, json!({ "roadside": { "barrier": "none" }, "scenery": [layer] }));
        let mut crystals = track.geometry().props.iter().filter(|prop| prop.model.is_some());
        assert_eq!(crystals.any(|prop| prop.body == PropBody::Fixed), solid);
    }
}

#[test]
fn a_theme_travels_in_a_pack_and_in_a_replay() {
    let (home, other) = (on_mars(), Home::new());
    home.expect(0, &["pack", "mine", "-o", other.path("mine.chicane").to_str().unwrap()]);
    let pictures = [&home, &other].map(|home| {
        home.expect(0, &words("shot mine --size 160x90 -o a.png"));
        std::fs::read(home.path("a.png")).unwrap()
    });
    assert!(pictures[0] == pictures[1]);

    home.json(&["sim", "mine", "--record", other.path("lap.replay").to_str().unwrap()]);
    assert_eq!(other.json(&words("replay lap.replay --verify"))["verified"], true);
    let replay = Replay::from_bytes(&std::fs::read(other.path("lap.replay")).unwrap()).unwrap();
    let track = load(&home, json!("looks/mars.json"));
    assert_eq!(replay.race().unwrap().track().theme_spec(), track.theme_spec());
    assert_eq!(Fingerprint::of_replay(&replay), Fingerprint::of_track(&track));
}

#[test]
fn only_what_affects_driving_counts_in_the_fingerprint_wherever_it_is_written() {
    let home = Home::new();
    let print = |theme: Value| {
        let inline = Fingerprint::of_track(&load(&home, theme.clone()));
        home.write("own.json", theme.to_string());
        assert_eq!(Fingerprint::of_track(&load(&home, json!("own.json"))), inline);
        inline
    };
    let desert = Fingerprint::of_track(&load(&home, json!("desert")));
    let looks = json!({ "base": "desert", "colours": { "rock": "#000000" }, "sky": { "haze": 200 },
        "details": { "lanes": 3 }, "hoardings": [{ "text": "A" }] });
    assert_eq!(print(looks), desert);
    for (key, value) in [
        ("base", json!("snow")),
        ("roadside", json!({ "runoff": 9 })),
        ("land", json!({ "surface": "snow" })),
        ("scenery", json!([])),
        ("trackside", json!({ "stands": [5, 5] })),
    ] {
        let mut theme = json!({ "base": "desert" });
        theme[key] = value;
        assert_ne!(print(theme), desert, "{key}");
    }
}

#[test]
fn every_fault_of_a_theme_is_found_at_its_place() {
    let home = Home::new();
    let theme = json!({ "base": "alpine", "colours": { "rock": "red" }, "sky": { "hase": 1 },
        "hoardings": [{ "text": "A".repeat(33) }],
        "scenery": [{ "models": ["gone.obj"], "density": 1, "scale": [2, 1] }, { "density": 99 }] });
    let faults = [
        "try `mountain`",
        "`red` is not a colour",
        "did you mean `haze`",
        "limit of 32 characters",
        "`gone.obj` was not loaded",
        "write [1, 2]",
        "must be from 0 to 50",
        "nothing to scatter",
        "8 errors",
    ];
    home.write("own.json", format!("{theme:#}"));
    assert_has(&home.expect(1, &["check", "own.json"]).0, &faults);
    for theme in [theme, json!("own.json")] {
        write_track(&home, &theme);
        assert_has(&home.expect(1, &["check", "mine.json"]).0, &faults);
    }
    assert_has(
        &home.expect(1, &["sim", "mine.json"]).1,
        &["in `own.json`, at 2:11, unknown `base`"],
    );
    assert_has(&home.expect(1, &["sim", "own.json"]).1, &["this is a theme, and not a track"]);
    let dense = json!({ "scenery": vec![json!({ "kinds": ["oak"], "density": 41 }); 3] });
    for (theme, cause) in [
        (json!("gone.json"), "is not there"),
        (json!("../own.json"), "outside the folder"),
        (json!("mine.json"), "unknown key `road`"),
        (dense, "limit of 120"),
    ] {
        write_track(&home, &theme);
        assert_has(&home.expect(1, &["check", "mine.json"]).0, &[cause]);
    }
}

#[test]
fn a_theme_beside_the_players_tracks_is_not_listed_as_one() {
    let home = Home::new();
    home.write("tracks/hazy.json", r#"{ "sky": { "haze": 300 } }"#);
    let (printed, said) = home.expect(0, &["list"]);
    assert!(!printed.contains("hazy") && said.is_empty(), "{said}");
}
