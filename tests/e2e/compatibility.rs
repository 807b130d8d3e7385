//! Files as the first release stored them. Never change one: a new format gets a folder of its own.
//! The store's own tests open the settings, the records and the championship.

use chicane_race::Replay;

use crate::support::{Home, fixture};

fn first_format() -> Home {
    let home = Home::new();
    let folder = fixture("format-1");
    for file in folder.read_dir().unwrap().map(Result::unwrap).filter(|it| it.path().is_file()) {
        home.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    home
}

#[test]
fn files_that_people_wrote_open_with_the_same_meaning() {
    let home = first_format();
    let files = ["track.json", "car.json", "hud.json", "menus.json", "server.json"];
    let checked = home.json(&[&["check"], &files[..]].concat());
    for file in checked["files"].as_array().unwrap() {
        assert_eq!(file["faults"], serde_json::json!([]), "{file}");
    }
    assert_eq!(checked["files"][0]["length_m"].as_f64().unwrap().round(), 1107.0);
    let wedge = home.json(&["sim", "track.json", "--car", "model-car.json", "--seconds", "1"]);
    assert_eq!(wedge["cars"][0]["car"], "Wedge");
    let sprint = home.json(&["dyno", "car.json"])["zero_to_100_s"].as_f64().unwrap();
    assert!((3.5..4.0).contains(&sprint), "{sprint}");
}

#[test]
fn a_replay_plays_to_its_recorded_times() {
    let replay = Replay::from_bytes(include_bytes!("../fixtures/format-1/online.replay")).unwrap();
    let mut race = replay.race().unwrap();
    replay.show(&mut race, replay.ticks());
    let times: Vec<_> =
        race.cars().iter().map(|car| car.timing().finish().unwrap().as_millis()).collect();
    assert_eq!((times, race.standings()), (vec![40_145, 39_283], &[1, 0][..]));
}

#[test]
fn the_binary_proves_the_first_releases_solo_laps() {
    let laps = fixture("format-1/laps");
    let results = std::fs::read(laps.join("results.json")).unwrap();
    let results: serde_json::Value = serde_json::from_slice(&results).unwrap();
    for (name, result) in results.as_object().unwrap().iter().filter(|it| it.0 != "rivals.replay") {
        let proved = Home::new().json(&["replay", laps.join(name).to_str().unwrap(), "--verify"]);
        assert_eq!(proved["verified"], true, "{name}");
        assert_eq!(proved["state_hash"], result["state_hash"], "{name}");
    }
}

#[test]
fn the_binary_proves_the_solo_replays_in_the_first_releases_home() {
    let files = fixture("format-1/home/replays").read_dir().unwrap().map(|it| it.unwrap().path());
    let files: Vec<_> = files.filter(|file| file.extension().is_some()).collect();
    assert_eq!(files.len(), 5);
    let is_solo = |file: &&std::path::PathBuf| {
        Replay::from_bytes(&std::fs::read(file).unwrap()).unwrap().car_count() == 1
    };
    assert!(files.iter().filter(is_solo).count() >= 3);
    for file in files.iter().filter(is_solo) {
        let proved = Home::new().json(&["replay", file.to_str().unwrap(), "--verify"]);
        assert!(proved["verified"] == true && proved["cars"][0]["finished"] == true, "{proved}");
    }
}

/// Systems differ in the last bit of `acosf` and the like, so a race must use none of theirs.
#[test]
#[cfg(target_os = "linux")]
fn no_proof_depends_on_the_systems_mathematics() {
    let home = Home::new();
    home.compile("math.so", include_str!("wrong_math.c"));
    for name in ["format-1/laps/models", "format-1/laps/knocks", "simulation-2/weekend"] {
        let mut command = home.command(&["replay", "--verify"]);
        command.arg(fixture(name).with_extension("replay")).env("LD_PRELOAD", home.path("math.so"));
        let output = command.output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{name}: {output:?}");
    }
}
