//! Replays that releases recorded. A lap that was proved once stays proved.
//!
//! Each folder's `results.json` is what the version that recorded its replays gave.

use std::collections::BTreeSet;

use chicane_physics::Obstacle;
use chicane_race::{Event, Race, Replay, ReplayError, surface_of};
use chicane_tracks::{Collider, shipped};
use serde_json::{Value, json};

use crate::forgery::{FORMAT_AT, read, replays_in};

#[test]
fn every_lap_verifies_with_its_time_and_hash() {
    for (folder, simulation) in [("format-1/laps", 1), ("format-2", 1), ("simulation-2", 2)] {
        let results: Value =
            serde_json::from_slice(&read(&format!("{folder}/results.json"))).unwrap();
        let replays = replays_in(folder);
        assert_eq!(replays.len(), results.as_object().unwrap().len());
        for (name, replay) in replays {
            let race = match replay.verify() {
                // Format 1 lacks the controls of its rivals, who have since learnt to race.
                Err(ReplayError::RivalsDiffer(_))
                    if replay.controls(1, 0).is_none() && replay.car_count() > 1 =>
                {
                    continue;
                }
                verified => verified.unwrap_or_else(|error| panic!("{name}: {error}")),
            };
            let times = race.cars().iter().map(|car| car.timing().finish().unwrap().as_millis());
            let found = json!({
                "times_ms": times.collect::<Vec<_>>(),
                "state_hash": format!("{:016x}", race.state_hash()),
            });
            assert_eq!(found, results[&name], "{name}");
            assert_eq!(replay.simulation(), simulation);
        }
    }
}

#[test]
fn every_ghost_from_the_window_verifies() {
    let ghosts = replays_in("format-1/home/ghosts");
    assert_eq!(ghosts.len(), 3);
    for (name, ghost) in ghosts {
        assert!(ghost.verify().unwrap().is_over(), "{name}");
    }
}

#[test]
fn a_format_1_replay_that_is_written_again_stays_whole() {
    for (name, replay) in ["format-1", "format-1/laps"].map(replays_in).concat() {
        let file = replay.to_bytes();
        assert!(file[FORMAT_AT] == 1 && Replay::from_bytes(&file).unwrap() == replay, "{name}");
    }
}

#[test]
fn the_first_releases_laps_are_on_the_tracks_and_in_the_cars_that_still_ship() {
    for (track, car) in shipped()[..8].iter().zip(crate::support::CARS.into_iter().cycle()) {
        let file = read(&format!("format-1/laps/{}.replay", track.name));
        let replay = Replay::from_bytes(&file).unwrap();
        assert_eq!((replay.shipped_track(), replay.shipped_car(0)), (Some(track.name), Some(car)));
    }
}

/// Adds a word for each thing that the only car met in the last tick.
fn note(race: &Race, seen: &mut BTreeSet<String>) {
    let (car, track) = (&race.cars()[0], race.track());
    let (state, place) = (car.state(), car.state().pose.body.position);
    let contacts = || state.wheels.iter().filter_map(|wheel| wheel.contact);
    seen.extend(contacts().map(|contact| format!("{:?}", surface_of(&contact.ground))));
    for event in race.events() {
        seen.extend(match event {
            Event::Reset { .. } => Some("reset".to_owned()),
            Event::ItemUsed { item, .. } => Some(format!("{item:?}")),
            _ => None,
        });
    }
    let hits = |obstacle| {
        let is_hit =
            |event: &Event| matches!(event, Event::Impact(hit) if hit.obstacle == obstacle);
        race.events().iter().any(is_hit)
    };
    let is_at_model = |collider| {
        track.geometry().props.iter().any(|prop| {
            prop.model.is_some_and(|model| track.prop_models()[model].collider == collider)
                && prop.position.distance(place) < 4.0
        })
    };
    let road = track.road().frame_at(car.progress().position().distance);
    let is_raised = contacts().any(|contact| contact.point.y > road.centre.y + 0.2);
    let items = race.items();
    let things = [
        ("jump", state.is_airborne() && road.gap),
        ("wall", car.wall_hits() > 0),
        ("loose-prop", hits(Obstacle::Prop)),
        ("refuelling", car.kit().is_refuelling && car.progress().distance() > 100.0),
        ("pad", items.boost_pads.iter().any(|pad| pad.position.distance(place) < 2.0)),
        ("slick", items.slicks.iter().any(|slick| slick.pose.position.distance(place) < 2.0)),
        ("mesh-model", is_raised && is_at_model(Collider::Mesh)),
        ("hull-model", hits(Obstacle::Prop) && is_at_model(Collider::Hull)),
        ("box-model", hits(Obstacle::Wall) && is_at_model(Collider::Box)),
        ("rain", track.wetness == 1.0),
        ("reverse", state.gear < 0 && state.speed < -1.0),
    ];
    seen.extend(things.into_iter().filter(|&(_, met)| met).map(|(word, _)| word.to_owned()));
}

#[test]
fn the_solo_laps_between_them_meet_every_part_of_the_simulation() {
    let mut seen = BTreeSet::new();
    for (_, replay) in replays_in("format-1/laps") {
        if replay.car_count() == 1 && replay.shipped_track().is_none() {
            let mut race = replay.race().unwrap();
            for tick in 0..replay.ticks() {
                race.step(&[replay.controls(0, tick).unwrap()]);
                note(&race, &mut seen);
            }
            assert_eq!(race.state_hash(), replay.state_hash());
        }
    }
    let wanted = "Tarmac Kerb Grass Gravel Dirt Snow rain jump wall reset reverse loose-prop \
        refuelling Boost Oil Shield Fuel pad slick mesh-model hull-model box-model";
    let missing: Vec<_> = wanted.split_whitespace().filter(|word| !seen.contains(*word)).collect();
    assert!(missing.is_empty(), "no lap has {missing:?}");
}
