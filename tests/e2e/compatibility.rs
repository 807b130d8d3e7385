//! Files as the first release stored them. Never change one: a new format gets a folder of its own.
//! The store's own tests open the settings, the records and the championship.

use std::path::Path;

use chicane_race::Replay;

use crate::support::Home;

fn first_format() -> Home {
    let home = Home::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1");
    for file in folder.read_dir().unwrap().map(Result::unwrap) {
        home.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    home
}

#[test]
fn files_that_people_wrote_open_with_the_same_meaning() {
    let home = first_format();
    let files = ["track.json", "car.json", "hud.json", "menus.json", "server.json"];
    let checked = home.json(&[&["check"], &files[..]].concat());
    assert!(
        checked["files"].as_array().unwrap().iter().all(|it| it["faults"] == serde_json::json!([])),
        "{checked}"
    );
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
