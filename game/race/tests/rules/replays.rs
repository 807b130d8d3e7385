//! Replays play back without the physics.

use chicane_physics::Controls;
use chicane_race::{Autopilot, Difficulty, Driver, Entrant, Race, RaceSetup, Recorder, Replay};

use crate::support::{car, stadium};

/// A lap by a player whose controls are an expert's. What is written down may differ from them.
fn lap(written: impl Fn(&Race, Controls) -> Controls) -> (Race, Vec<glam::Vec3>, Replay) {
    let setup = RaceSetup::new(vec![Entrant::new("", car("coupe"), Driver::Player)], 1);
    let mut race = Race::new(stadium(300.0, "", ""), setup);
    let mut expert = Autopilot::new(&race, 0, Difficulty::Expert);
    let (mut recorder, mut path) = (Recorder::new(&race), Vec::new());
    while !race.is_over() {
        let controls = expert.controls(&race);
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
    assert!(failure.contains("parts from the recording at 8."), "{failure}");
    assert!(failure.contains("other physics"), "{failure}");

    let mut shown = replay.race().unwrap();
    for (tick, place) in (1..).zip(&path[..path.len() - 16]) {
        replay.show(&mut shown, tick);
        let state = shown.cars()[0].state();
        let error = state.pose.body.position.distance(*place);
        assert!(error < 0.01 && !state.is_airborne(), "at tick {tick}");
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
