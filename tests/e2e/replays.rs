//! Replays prove their races, play back without the physics, and are refused when they are not whole.

use chicane_physics::Controls;
use chicane_race::{Driver, Drivers, Entrant, Race, RaceSetup, Recorder, Replay};

use crate::support::{EXPERT, Home, car, stadium, stadium_json};

fn recorded(flags: &[&str]) -> (Home, serde_json::Value, Vec<u8>) {
    let home = Home::new();
    home.write("oval.json", stadium_json(300.0, "", ""));
    let result = home.json(&[&["sim", "oval.json", "--record", "race.replay"], flags].concat());
    std::fs::remove_file(home.path("oval.json")).unwrap();
    let bytes = std::fs::read(home.path("race.replay")).unwrap();
    (home, result, bytes)
}

#[test]
fn a_new_process_proves_the_race_from_the_file_alone() {
    let (home, raced, _) =
        recorded(&["--cars", "6", "--laps", "3", "--fuel", "--items", "--seed", "7"]);
    let proved = home.json(&["replay", "race.replay", "--verify"]);
    assert_eq!(proved["verified"], true);
    assert!(
        ["track", "length_m", "simulated_s", "state_hash", "cars"]
            .iter()
            .all(|it| proved[it] == raced[it])
    );
}

#[test]
fn three_minutes_alone_take_under_100_kb() {
    let home = Home::new();
    home.json(&["sim", "adler-pass", "--laps", "9", "--seconds", "180", "--record", "solo.replay"]);
    let size = home.path("solo.replay").metadata().unwrap().len();
    assert!(size < 100_000, "{size} bytes");
}

#[test]
fn a_truncated_altered_newer_or_foreign_file_is_refused_with_the_cause() {
    let (home, _, bytes) = recorded(&["--seconds", "5"]);
    let flipped = |at: usize, bits: u8| {
        let mut bytes = bytes.clone();
        bytes[at] ^= bits;
        bytes
    };
    for (file, cause) in [
        (bytes[..bytes.len() - 1].to_vec(), "cut short"),
        (bytes[..20].to_vec(), "cut short"),
        (flipped(bytes.len() / 2, 1), "altered or damaged"),
        ([&bytes[..], b"\n"].concat(), "altered or damaged"),
        (flipped(16, 2), "newer version"),
        (Vec::new(), "not a Chicane replay"),
        (b"{}".to_vec(), "not a Chicane replay"),
    ] {
        home.write("bad.replay", file);
        let said = home.expect(1, &["replay", "bad.replay", "--verify"]).1;
        assert!(said.contains("bad.replay") && said.contains(cause), "{said}");
    }
    assert!((0..bytes.len()).all(|at| Replay::from_bytes(&flipped(at, 4)).is_err()));
}

/// A lap by a player whose controls are an expert's. What is written down may differ from them.
fn lap(written: impl Fn(&Race, Controls) -> Controls) -> (Race, Vec<glam::Vec3>, Replay) {
    let track = stadium(300.0, "", "");
    let race = |driver| {
        Race::new(track.clone(), RaceSetup::new(vec![Entrant::new("", car("coupe"), driver)], 1))
    };
    let (mut drivers, mut race, mut path) =
        (Drivers::new(&race(EXPERT)), race(Driver::Player), Vec::new());
    let (mut expert, mut recorder) = (
        Race::new(track.clone(), RaceSetup::new(vec![Entrant::new("", car("coupe"), EXPERT)], 1)),
        Recorder::new(&race),
    );
    while !race.is_over() {
        let controls = drivers.controls(&expert, &[])[0];
        expert.step(&[controls]);
        race.step(&[controls]);
        recorder.record(&race, &[written(&race, controls)]);
        path.push(race.cars()[0].state().pose.body.position);
    }
    let replay = Replay::from_bytes(&recorder.replay(&race).to_bytes()).unwrap();
    (race, path, replay)
}

#[test]
fn inputs_that_no_longer_give_the_race_say_where_and_its_poses_still_play() {
    assert!(lap(|_, controls| controls).2.verify().is_ok());
    let (raced, path, replay) =
        lap(|race, controls| if race.clock() > 8.0 { Controls::default() } else { controls });
    let failure = replay.verify().err().unwrap().to_string();
    assert!(
        failure.contains("parts from the recording at 8.") && failure.contains("other physics"),
        "{failure}"
    );

    let mut shown = replay.race().unwrap();
    for (tick, place) in (1..).zip(&path[..path.len() - 16]) {
        replay.show(&mut shown, tick);
        let state = shown.cars()[0].state();
        assert!(
            state.pose.body.position.distance(*place) < 0.01 && !state.is_airborne(),
            "at tick {tick}"
        );
    }
    replay.show(&mut shown, u64::MAX);
    assert_eq!(shown.cars()[0].timing().finish(), raced.cars()[0].timing().finish());
    let half = f64::from(raced.track().lap_length()) / 2.0;
    let halfway = replay.clock_at_distance(0, half).unwrap();
    replay.show(&mut shown, ((halfway + 3.0) * 120.0).round() as u64);
    assert!((shown.cars()[0].progress().distance() - half).abs() < 0.3 && !shown.is_over());
}

#[test]
fn a_seek_back_stands_up_the_props_that_are_yet_to_be_knocked() {
    let cones =
        [20, 120].map(|at| format!(r#"{{"kind":"cone","at":{at},"side":"centre","offset":-2.5}}"#));
    let track = stadium(300.0, "", &format!(r#""props":[{}],"#, cones.join(",")));
    let player = Entrant::new("", car("hatch"), Driver::Player);
    let mut race = Race::new(track, RaceSetup::new(vec![player], 1));
    let (mut recorder, flat_out) = (Recorder::new(&race), [Controls::new(0.0, 1.0, 0.0)]);
    while race.cars()[0].progress().distance() < 140.0 {
        race.step(&flat_out);
        recorder.record(&race, &flat_out);
    }
    let replay = recorder.replay(&race);
    let mut shown = replay.race().unwrap();
    let homes: Vec<_> = shown.prop_poses().collect();
    let mut knocked_after = |ticks: std::ops::RangeInclusive<u64>| -> Vec<bool> {
        ticks.for_each(|tick| replay.show(&mut shown, tick));
        let poses = shown.prop_poses().zip(&homes);
        poses.map(|(pose, home)| pose.position.distance(home.position) > 0.05).collect()
    };
    let between = ((replay.clock_at_distance(0, 70.0).unwrap() + 3.0) * 120.0) as u64;
    assert_eq!(knocked_after(0..=replay.ticks()), [true, true]);
    assert_eq!(knocked_after(between..=between + 60), [true, false]);
    assert_eq!(knocked_after(0..=60), [false, false]);
    assert_eq!(knocked_after(61..=replay.ticks()), [true, true]);
}
