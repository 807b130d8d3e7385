//! Knockouts, drift events, set-ups, gaps, and cups that users write.

use std::sync::Arc;

use chicane_physics::{Controls, Dyno, SetUp};
use chicane_race::{
    Difficulty, Driver, Entrant, Race, RaceSetup, Replay, shipped_cars, with_rivals,
};
use serde_json::json;

use crate::key_driver::KeyDriver;
use crate::support::{
    EXPERT, Heat, Home, assert_has, car, on_road, shipped_track, stadium, stadium_json, words,
};

fn recorded(home: &Home, line: &str) -> (serde_json::Value, Replay) {
    let result = home.json(&words(&format!("sim {line} --record r.replay")));
    let replay = Replay::from_bytes(&std::fs::read(home.path("r.replay")).unwrap()).unwrap();
    replay.verify().unwrap();
    (result, replay)
}

fn shown(replay: &Replay, ticks: u64) -> Race {
    let mut race = replay.race().unwrap();
    replay.show(&mut race, ticks);
    race
}

#[test]
fn a_knockout_puts_out_the_last_car_every_fifteen_seconds_and_its_replay_agrees() {
    let home = Home::new();
    let (result, replay) = recorded(&home, "pinwheel --knockout --cars 4");
    let (cars, end) = (result["cars"].as_array().unwrap(), shown(&replay, replay.ticks()));
    for (car, watched) in cars.iter().zip(end.cars()) {
        let place = car["place"].as_u64().unwrap() as usize;
        assert_eq!(
            (&car["time_s"], watched.place()),
            (&json!([65.001, 65.0, 50.0, 35.0][place - 1]), place)
        );
    }
    let midway = shown(&replay, 120 * 43);
    assert_eq!(midway.cars().iter().filter(|car| car.has_finished()).count(), 1);
    assert_eq!(midway.next_out().map(|it| it.1), Some(10.0));
    assert_has(&home.expect(1, &words("sim vinterskog --knockout")).1, &["needs a loop"]);
}

#[test]
fn a_drift_event_goes_to_the_most_points_and_its_replay_agrees() {
    let (result, replay) =
        recorded(&Home::new(), "millbrook --drift --car coupe --cars 3 --laps 1");
    let end = shown(&replay, replay.ticks());
    let points = |&car: &usize| result["cars"][car]["drift_points"].as_u64().unwrap() as u32;
    let points: Vec<_> = end.standings().iter().map(points).collect();
    assert!(points.is_sorted_by(|a, b| a > b) && points[2] > 0, "{points:?}");
    assert!(end.standings().iter().map(|&car| end.cars()[car].drift().points()).eq(points));
}

#[test]
fn one_setting_has_any_car_corner_sideways_on_keys_without_spinning() {
    let track = shipped_track("millbrook");
    for shipped in shipped_cars() {
        let sliding = [false, true].map(|drift| {
            let mut set_up = SetUp::default();
            set_up.drift = drift;
            let spec = Arc::new(shipped.spec.set_up(set_up));
            let mut driver = KeyDriver::new(&track, &spec);
            let mut heat =
                Heat::of(&track, RaceSetup::new(vec![Entrant::new("", spec, Driver::Player)], 1));
            let mut seconds = 0.0;
            while !heat.race.is_over() {
                heat.tick(driver.drive(&heat.race));
                let angle = heat.state().drift_angle().abs() * f32::from(heat.state().speed > 8.0);
                assert!(angle < 1.2 && heat.race.clock() < 200.0, "{} spun", shipped.name);
                seconds += f32::from(angle > 0.16) / 120.0;
            }
            seconds
        });
        println!("{}: {sliding:?}", shipped.name);
        assert!(sliding[1] > sliding[0] + 4.0, "{}: {sliding:?} s", shipped.name);
    }
}

#[test]
fn each_choice_of_set_up_can_be_felt() {
    let with = |change: fn(&mut SetUp)| {
        let mut set_up = SetUp::default();
        change(&mut set_up);
        Arc::new(car("racer").set_up(set_up))
    };
    let [short, long] =
        [with(|it| it.gearing = -1), with(|it| it.gearing = 1)].map(|it| Dyno::measure(&it));
    assert!(
        long.top_speed > short.top_speed + 10.0 / 3.6 && short.zero_to_100 < long.zero_to_100,
        "{short:?} {long:?}"
    );
    let track = stadium(900.0, r#""width":60,"runoff":40,"#, "");
    let turn = |spec| {
        let mut heat =
            Heat::of(&track, RaceSetup::new(vec![Entrant::new("", spec, Driver::Player)], 1));
        heat.launch(0, on_road(&track, 50.0, -25.0), 25.0);
        heat.run(1.5, Controls::new(1.0, 0.2, 0.0));
        (heat.state().drift_angle().abs(), heat.body().right().y.abs())
    };
    let [safe, sharp, soft, stiff] = [
        with(|it| it.balance = -1),
        with(|it| it.balance = 1),
        with(|it| it.springs = -1),
        with(|it| it.springs = 1),
    ]
    .map(turn);
    assert!(
        sharp.0 > 1.3 * safe.0 && soft.1 > 1.6 * stiff.1,
        "{safe:?} {sharp:?} {soft:?} {stiff:?}"
    );
}

#[test]
fn a_gap_grows_for_a_car_that_drives_backwards_and_a_replay_has_gaps() {
    let track = stadium(600.0, "", "");
    let mut heat = Heat::new(&track, &[("hatch", Driver::Player), ("hatch", EXPERT)], 3);
    heat.run_to(60.0, Controls::new(0.0, 0.4, 0.0));
    let gap = |race: &Race| race.gap(&race.cars()[0], &race.cars()[1]).unwrap().as_secs_f32();
    let (before, mut pose) = (gap(&heat.race), heat.body());
    pose.rotation *= glam::Quat::from_rotation_y(std::f32::consts::PI);
    heat.launch(0, pose, 10.0);
    heat.run(3.0, Controls::new(0.0, 0.3, 0.0));
    assert!(gap(&heat.race) > before + 3.5, "{before} s, and then {}", gap(&heat.race));

    let mut race =
        Race::new(track, RaceSetup::new(with_rivals(vec![], 2, Difficulty::Medium, vec![]), 1));
    let (mut drivers, mut recorder) =
        (chicane_race::Drivers::new(&race), chicane_race::Recorder::new(&race));
    while race.clock() < 25.0 {
        let controls = drivers.controls(&race, &[]);
        race.step(controls);
        recorder.record(&race, controls);
    }
    let [live, watched] = [&race, &shown(&recorder.replay(&race), race.ticks())].map(|it| {
        it.gap(&it.cars()[it.standings()[1]], &it.cars()[it.standings()[0]]).unwrap().as_secs_f32()
    });
    assert!(live > 0.1 && (live - watched).abs() < 0.07, "{live} s and {watched} s");
}

#[test]
fn the_shipped_cups_and_the_manuals_are_sound_and_a_fault_in_one_is_named() {
    let home = Home::new();
    home.write("ring.json", stadium_json(300.0, "", ""));
    let manual =
        crate::tracks_manual::examples(include_str!("../../docs/career.md"), "json").remove(0);
    let mut files = vec!["check".to_owned()];
    for (name, json) in chicane_assets::CUPS.iter().copied().chain([("mine", manual.as_str())]) {
        files.push(format!("{name}.json"));
        home.write(&format!("{name}.json"), json);
    }
    let said = home.expect(0, &files.iter().map(String::as_str).collect::<Vec<_>>()).0;
    assert_eq!(said.matches("ok: a cup").count(), files.len() - 1, "{said}");
    for (from, to, complaint) in [
        ("ring.json", "millbrok", "millbrook"),
        ("Pepper", "Peper", "no rival has this name"),
        (r#""knockout""#, r#""stop""#, "needs a `box`"),
    ] {
        home.write("mine.json", manual.replace(from, to));
        assert_has(&home.expect(1, &["check", "mine.json"]).0, &["mine.json:", complaint]);
    }
}
