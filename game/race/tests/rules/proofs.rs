//! What a replay proves, what it cannot, and what it says was raced.

use std::sync::Arc;

use chicane_physics::{CarSpec, Controls, Paint};
use chicane_race::{Driver, Entrant, Race, RaceSetup, Recorder, Replay, ReplayError};
use chicane_tracks::shipped;
use serde_json::json;

use crate::forgery::{FORMAT_AT, edited, forged, read, scripted};
use crate::support::{EXPERT, car, stadium, track};

const RIVALS: &str = "format-1/laps/rivals.replay";

fn three_rivals() -> Replay {
    scripted(&stadium(300.0, "", ""), vec![Entrant::new("Rival", car("hatch"), EXPERT); 3])
}

/// Each car's finishing time as playback gives it, in milliseconds.
fn shown_times(replay: &Replay) -> Vec<Option<u128>> {
    let mut race = replay.race().unwrap();
    replay.show(&mut race, replay.ticks());
    race.cars().iter().map(|car| Some(car.timing().finish()?.as_millis())).collect()
}

#[test]
fn a_new_replay_is_proved_however_its_rivals_drove() {
    let (recorded, file) = (three_rivals(), three_rivals().to_bytes());
    let replay = Replay::from_bytes(&file).unwrap();
    assert!(replay == recorded);
    assert_eq!((file[FORMAT_AT], replay.simulation()), (2, 2));
    assert_eq!(replay.verify().unwrap().state_hash(), recorded.state_hash());
}

#[test]
fn every_control_is_stored_to_the_ends_of_its_travel() {
    let entrants = vec![Entrant::new("", car("coupe"), Driver::Player); 2];
    let mut race = Race::new(stadium(300.0, "", ""), RaceSetup::new(entrants, 1));
    let (mut recorder, mut rng) = (Recorder::new(&race), fastrand::Rng::with_seed(1));
    while race.clock() < 6.0 {
        let mut controls = [(); 2].map(|()| {
            let steps = [-2500..2500, 100..300, -200..300, -200..300, 0..64];
            Controls::from_steps(steps.map(|range| rng.i32(range)))
        });
        controls[0].reset = false;
        race.step(&controls);
        recorder.record(&race, &controls);
    }
    let replay = Replay::from_bytes(&recorder.replay(&race).to_bytes()).unwrap();
    assert_eq!(replay.verify().unwrap().state_hash(), race.state_hash());
}

#[test]
fn a_flipped_bit_anywhere_is_refused() {
    let file = three_rivals().to_bytes();
    for (at, bits) in (0..file.len()).map(|at| (at, 4)).chain([(FORMAT_AT, 2), (FORMAT_AT, 3)]) {
        let mut file = file.clone();
        file[at] ^= bits;
        assert!(Replay::from_bytes(&file).is_err(), "byte {at}");
    }
}

#[test]
fn a_later_simulation_plays_and_says_why_it_cannot_be_proved() {
    let original = three_rivals();
    let later = forged(&original.to_bytes(), |header| header["simulation"] = json!(7));
    let error = later.verify().err().unwrap();
    assert!(matches!(error, ReplayError::UnknownSimulation(7)) && error.is_inconclusive());
    assert!(error.to_string().contains("simulation 7, from a newer version"), "{error}");
    let mut race = later.race().unwrap();
    later.show(&mut race, later.ticks());
    assert!(race.cars()[2].progress().distance() > 10.0);
    assert_eq!(Replay::from_bytes(&later.to_bytes()).unwrap().simulation(), 7);
}

#[test]
fn a_simulation_that_does_not_go_with_the_format_is_refused() {
    let (new, old) = (three_rivals().to_bytes(), read(RIVALS));
    for (file, simulation) in [(&new, json!(null)), (&new, json!(0)), (&old, json!(1))] {
        let read = Replay::from_bytes(&edited(file, |header| header["simulation"] = simulation));
        assert!(matches!(read, Err(ReplayError::Malformed(_))));
    }
}

#[test]
fn an_old_race_whose_rivals_drive_otherwise_plays_and_is_not_called_a_forgery() {
    let file = read(RIVALS);
    // Another seed stands in for other code: either gives the rivals other controls.
    let replay = forged(&file, |header| header["seed"] = json!(99));
    let error = replay.verify().err().unwrap();
    assert!(matches!(error, ReplayError::RivalsDiffer(_)) && error.is_inconclusive(), "{error}");
    assert!(error.to_string().contains("does not hold its rivals' controls"), "{error}");
    assert_eq!(shown_times(&replay), shown_times(&Replay::from_bytes(&file).unwrap()));
    assert!(shown_times(&replay).iter().all(Option::is_some));
}

#[test]
fn an_old_solo_lap_owes_nothing_to_the_autopilot_that_drove_it() {
    let file = read("format-1/laps/surfaces.replay");
    let replay = forged(&file, |header| {
        assert_eq!(header["cars"][0]["level"], "expert");
        header["cars"][0]["level"] = json!("easy");
    });
    assert!(replay.verify().is_ok());
}

#[test]
fn an_edited_time_or_car_is_a_forgery_in_either_format() {
    let solo = read("format-1/laps/surfaces.replay");
    for file in [three_rivals().to_bytes(), solo] {
        let edits = [
            ("/cars/0/laps_ms", json!([1000])),
            ("/cars/0/assists/automatic_gears", json!(false)),
            ("/track_name", json!("Millbrook Park")),
            ("/state_hash", json!(1)),
        ];
        for (pointer, value) in edits {
            let replay = forged(&file, |header| *header.pointer_mut(pointer).unwrap() = value);
            let error = replay.verify().err().expect(pointer);
            assert!(matches!(error, ReplayError::Unproven { .. }), "{pointer}: {error}");
            assert!(!error.is_inconclusive());
        }
    }
}

#[test]
fn a_car_is_the_shipped_one_only_by_both_its_title_and_its_figures() {
    let changed = |name, change: fn(&mut CarSpec)| {
        let mut spec = car(name);
        change(Arc::make_mut(&mut spec));
        spec
    };
    let cases = [
        (car("hatch"), Some("hatch"), None),
        (changed("rally", |car| car.body.paint = Paint([1, 2, 3])), Some("rally"), None),
        (changed("racer", |car| car.name = "Wren GT".into()), None, Some("hatch")),
        (changed("racer", |car| car.name = " wren-gt".into()), None, Some("hatch")),
        (changed("hatch", |car| car.body.mass -= 1.0), None, Some("hatch")),
        (changed("hatch", |car| car.name = "Mine".into()), None, None),
    ];
    let entrants = cases.iter().map(|(spec, ..)| Entrant::new("", spec.clone(), Driver::Player));
    let file = scripted(&stadium(300.0, "", ""), entrants.collect()).to_bytes();
    let replay = Replay::from_bytes(&file).unwrap();
    for (car, &(_, shipped, namesake)) in cases.iter().enumerate() {
        assert_eq!((replay.shipped_car(car), replay.car_namesake(car)), (shipped, namesake));
    }
    let renamed = forged(&file, |header| header["specs"][1]["name"] = json!("Wren GT"));
    assert_eq!((renamed.shipped_car(1), renamed.car_namesake(1)), (None, Some("hatch")));
}

#[test]
fn a_track_is_the_shipped_one_only_by_both_its_title_and_its_content() {
    let said = |replay: &Replay| (replay.shipped_track(), replay.track_namesake());
    let millbrook = shipped()[0].json;
    let on = |json: &str| scripted(&track(json), vec![Entrant::new("", car("hatch"), EXPERT)]);
    let file = on(&format!("// A copy\n{millbrook}")).to_bytes();
    assert_eq!(said(&Replay::from_bytes(&file).unwrap()), (Some("millbrook"), None));

    let mut widened = crate::fingerprints::value_of(millbrook);
    widened["road"]["width"] = json!(16);
    assert_eq!(said(&on(&widened.to_string())), (None, Some("millbrook")));

    let retitled = |inside: &str, outside: &str| {
        said(&forged(&file, |header| {
            header["track"] = json!(millbrook.replace("Millbrook Park", inside));
            header["track_name"] = json!(outside);
        }))
    };
    let other = shipped()[1].load().unwrap().name;
    assert_eq!(retitled(&other, &other), (None, Some(shipped()[1].name)));
    assert_eq!(retitled("Millbrook Park", "Mine"), (None, Some("millbrook")));
    assert_eq!(retitled("Mine", "Millbrook Park"), (None, Some("millbrook")));
    assert_eq!(retitled("Mine", "Mine"), (None, None));
}
