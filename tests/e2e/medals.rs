//! Medals by car and track, and every track the other way round.

use std::sync::Arc;

use chicane_content::track_library;
use chicane_physics::Controls;
use chicane_race::{
    Difficulty, Driver, Entrant, Medal, MedalTimes, RaceSetup, drive_check, shipped_cars,
};
use chicane_tracks::{Conditions, shipped};
use rayon::prelude::*;
use serde_json::json;

use crate::support::{Heat, Home, car, stadium_json, words};

#[test]
#[ignore = "it takes minutes"]
fn on_every_track_in_every_car_the_expert_gets_gold_the_easy_rival_no_silver_and_no_steering_nothing()
 {
    let tracks: Vec<_> = shipped().iter().map(|it| Arc::new(it.load().unwrap())).collect();
    let pairs: Vec<_> =
        tracks.iter().flat_map(|it| shipped_cars().iter().map(move |car| (it, car))).collect();
    let faults = pairs.par_iter().enumerate().filter_map(|(seed, &(track, car))| {
        let Some(times) = MedalTimes::measure(track, &car.spec) else {
            return Some(format!("{} on {}: no medals", car.name, track.name));
        };
        let medal = |driver, laps: u32| {
            let mut setup = RaceSetup::new(vec![Entrant::new("", car.spec.clone(), driver)], laps);
            setup.seed = seed as u64;
            let mut heat = Heat::of(track, setup);
            let limit = 1.3 * f64::from(laps) * times.time(Medal::Bronze, 0).as_secs_f64();
            while !heat.race.is_over() && heat.race.clock() < limit {
                heat.tick(Controls::new(0.0, 1.0, 0.0));
            }
            times.won_by(heat.first().timing().laps().iter().copied().enumerate())
        };
        let won = [
            (Driver::Rival(Difficulty::Expert), 1),
            (Driver::Rival(Difficulty::Easy), 2),
            (Driver::Player, 2),
        ];
        let won = won.map(|(driver, laps)| medal(driver, laps));
        let is_right =
            won[0] == Some(Medal::Gold) && won[1] < Some(Medal::Silver) && won[2].is_none();
        (!is_right).then(|| format!("{} on {}: {won:?}", car.name, track.name))
    });
    assert_eq!(faults.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_track_with_no_medals_of_its_own_gets_them_for_each_car() {
    let home = Home::new();
    home.write("own.json", stadium_json(300.0, "", ""));
    home.write(
        "hard.json",
        stadium_json(300.0, "", r#""medals":{"gold":5,"silver":6,"bronze":90},"#),
    );
    let medal = |line| home.json(&words(line))["cars"][0]["medal"].clone();
    assert_eq!(medal("sim own.json --car kart --laps 1"), "gold");
    assert_eq!(medal("sim own.json --car formula --difficulty easy --seconds 3"), json!(null));
    assert_eq!(medal("sim own.json --laps 1 --items"), json!(null));
    assert_eq!(
        ["sim hard.json --laps 1", "sim hard.json --laps 1 --car truck"].map(medal),
        ["bronze", "gold"]
    );
}

#[test]
#[ignore = "races on every track"]
fn every_shipped_track_is_the_same_road_the_other_way_round_and_can_be_lapped() {
    let mut conditions = Conditions::default();
    conditions.reversed = true;
    shipped().par_iter().for_each(|source| {
        let track = source.load().unwrap();
        let back =
            track_library::varied(&track, conditions).unwrap_or_else(|it| panic!("{it}")).unwrap();
        assert!((back.lap_length() - track.lap_length()).abs() < 8.0, "{}", source.name);
        // A stunt comes down on another side, and a jump's ramp changes ends.
        for point in track.points().iter().filter(|_| track.road().stunts().is_empty()) {
            let there = back.road().frame_at(back.road().locate_anywhere(point.position).distance);
            let here = track.road().frame_at(point.distance);
            let is_same = here.forward.dot(there.forward) < -0.97
                && (here.half_width - there.half_width).abs() < 0.3;
            assert!(
                is_same && here.right.y * there.right.y <= 1e-4,
                "{} at {}",
                source.name,
                point.distance
            );
        }
        let check = drive_check(back.into(), car("rally"));
        assert!(check.lap.is_some() && check.resets.is_empty(), "{}: {check:?}", source.name);
    });
}

#[test]
fn a_race_in_other_conditions_is_recorded_and_proved_as_another_track() {
    let home = Home::new();
    let [dry, wet] = [
        "sim pinwheel --laps 1",
        "sim pinwheel --laps 1 --weather Rain --hour 22:30 --reverse --record r.replay",
    ]
    .map(|line| home.json(&words(line)));
    assert!(wet["cars"][0]["time_s"].as_f64() > dry["cars"][0]["time_s"].as_f64());
    let proved = home.json(&words("replay r.replay --verify"));
    assert_eq!(
        (&proved["track"], &proved["shipped_track"]),
        (&json!("Pinwheel Kartway (reversed, rain)"), &json!(null))
    );
    assert!(home.expect(2, &words("sim --hour 25")).1.contains("such as 18:30"));
}
