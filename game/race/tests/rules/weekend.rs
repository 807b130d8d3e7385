//! Tyres, showers, damage and stops in the pit lane.

use std::sync::Arc;

use chicane_physics::{Controls, Pose};
use chicane_race::Compound::{self, Hard, Soft, Wet};
use chicane_race::{Cast, Difficulty, Drivers, RIVAL_NAMES, Race};
use chicane_tracks::json::Document;
use chicane_tracks::{Track, shipped};
use glam::Vec3;
use rayon::prelude::*;

use crate::support::{
    CARS, Heat, equal_cars, on_road, resets, run_and_prove, shipped_track, stadium, track,
};

const LANE: &str = r#""landscape":{"scenery":0},"branches":[{"kind":"pit","from":-180,"to":60}],"#;

/// An expert alone, on these tyres.
fn race_time(track: &Arc<Track>, laps: u32, stints: &[Compound]) -> f32 {
    let mut setup = equal_cars("hatch", 1, Difficulty::Expert, laps, 0);
    setup.rules.wear = true;
    let mut race = Race::new(track.clone(), setup);
    let mut drivers = Drivers::new(&race);
    drivers.set_stints(0, stints);
    while !race.is_over() && race.clock() < 2000.0 {
        race.step(drivers.controls(&race, &[]));
    }
    let car = &race.cars()[0];
    assert_eq!(
        (car.pit_stops() as usize + 1, Some(&car.tyres().compound)),
        (stints.len(), stints.last())
    );
    car.timing().finish().unwrap().as_secs_f32()
}

#[test]
fn over_fifteen_laps_one_stop_and_two_are_close_and_none_is_slower() {
    let track = shipped_track("millbrook");
    let plans: [&[Compound]; 3] = [&[Hard], &[Hard, Hard], &[Soft, Soft, Soft]];
    let times: Vec<_> = plans.par_iter().map(|stints| race_time(&track, 15, stints)).collect();
    println!("none, one and two stops: {times:?}");
    assert!((times[1] / times[2] - 1.0).abs() < 0.02 && times[0] > times[1].max(times[2]));
}

#[test]
fn slicks_are_a_mistake_in_the_rain_and_wets_in_the_dry() {
    let dry = shipped_track("millbrook");
    let wet = track(&dry.json().replacen('{', r#"{ "weather": "rain","#, 1));
    let [slicks, wets] = [Soft, Wet].map(|kind| race_time(&wet, 1, &[kind]));
    assert!(slicks > 1.1 * wets, "{slicks} against {wets}");
    assert!(race_time(&dry, 1, &[Wet]) > 1.02 * race_time(&dry, 1, &[Soft]));
}

#[test]
fn on_every_circuit_rivals_use_the_pit_lane_cleanly() {
    shipped().par_iter().zip(CARS.repeat(4)).for_each(|(source, name)| {
        let track = Arc::new(source.load().unwrap());
        let Some(pit) = track.supplies.pit else { return assert!(!track.road().is_loop()) };
        assert!(pit.branch.is_some(), "{}", track.name);
        let mut setup = equal_cars(name, 4, Difficulty::Hard, 2, 1);
        (setup.rules.fuel, setup.rules.wear) = (true, true);
        let (mut heat, mut hits) = (Heat::of(&track, setup), [0; 4]);
        heat.run_until(400.0, |race| {
            for (car, hits) in race.cars().iter().zip(&mut hits) {
                assert!(!race.is_in_pit_lane(car) || car.state().speed < 19.0, "{}", track.name);
                // Only a mistake out on the circuit may end in a wall.
                let has_hit = std::mem::replace(hits, car.wall_hits()) < *hits;
                let has_excuse = car.mistakes() > 0 && car.progress().branch().is_none();
                let place = car.progress().position().distance;
                assert!(!has_hit || has_excuse, "{name} at {place:.0} m of {}", track.name);
            }
            race.is_over()
        });
        let results: Vec<_> =
            heat.race.cars().iter().map(|car| (car.pit_stops(), car.resets())).collect();
        assert_eq!(results, [(1, 0); 4], "{}", track.name);
    });
}

#[test]
fn a_shower_brings_rivals_in_for_wets_and_the_whole_weekend_replays_exactly() {
    let mut setup = equal_cars("hatch", 4, Difficulty::Hard, 12, 3);
    (setup.rules.wear, setup.rules.showers, setup.rules.damage, setup.rules.fuel) =
        (true, true, true, true);
    let (mut wettest, mut has_had_wets) = (0.0_f32, [false; 4]);
    let race = Race::new(stadium(500.0, "", LANE), setup);
    assert!(race.wetness() == 0.0 && race.rain_due_in() > Some(30.0));
    let race = run_and_prove(race, |race| {
        wettest = wettest.max(race.wetness());
        has_had_wets
            .iter_mut()
            .zip(race.cars())
            .for_each(|(has, car)| *has |= car.tyres().compound == Wet);
        Controls::default()
    });
    assert_eq!((wettest, has_had_wets, resets(&race)), (1.0, [true; 4], 0));
}

#[test]
#[ignore = "takes half a minute or more"]
fn rivals_have_strategies_of_their_own() {
    let mut setup = equal_cars("hatch", 8, Difficulty::Hard, 15, 0);
    setup.rules.wear = true;
    let mut heat = Heat::of(&shipped_track("millbrook"), setup);
    heat.run_until(1500.0, Race::is_over);
    let stops: Vec<_> = heat.race.cars().iter().map(|car| car.pit_stops()).collect();
    assert!(
        stops.contains(&1) && stops.contains(&2) && stops.iter().all(|&it| it < 4),
        "{stops:?}"
    );
}

/// An expert's car, thrown at the right-hand barrier while it faces so many degrees from that way.
fn thrown(degrees: f32, speed: f32, damage: bool) -> Heat {
    let track = stadium(500.0, r#""runoff":3,"barrier":"concrete","#, LANE);
    let mut setup = equal_cars("racer", 1, Difficulty::Expert, 8, 0);
    setup.rules.damage = damage;
    let (mut heat, pose) = (Heat::of(&track, setup), on_road(&track, 90.0, 5.0));
    (0..9).for_each(|step| {
        heat.launch(0, on_road(&track, 10.0 * step as f32, 0.0), 0.0);
        heat.tick(Controls::default());
    });
    let facing = glam::Quat::from_rotation_y(degrees.to_radians()) * pose.right();
    heat.race.place_car(0, Pose::facing(pose.position, facing, Vec3::Y), pose.right() * speed);
    (0..90).for_each(|_| heat.race.step(&[]));
    heat
}

#[test]
fn a_hit_breaks_what_it_lands_on_and_only_with_the_rule() {
    let parts = |degrees, rule| {
        let damage = *thrown(degrees, 15.0, rule).first().damage();
        [damage.engine, damage.bodywork, damage.steering[0], damage.steering[1]]
            .map(|part| part > 0.15)
    };
    assert_eq!(parts(0.0, true), [true, true, false, false]);
    assert_eq!(parts(180.0, true), [false, true, false, false]);
    assert_eq!(parts(90.0, true), [false, false, false, true]);
    assert_eq!(parts(-90.0, true), [false, false, true, false]);
    assert_eq!(parts(0.0, false), [false; 4]);
}

#[test]
fn a_wrecked_car_is_slower_but_gets_to_the_pits_and_is_repaired() {
    let [mut sound, mut wrecked] = [false, true].map(|rule| thrown(20.0, 35.0, rule));
    assert_eq!(wrecked.first().damage().engine, 1.0);
    let top_speeds = [&mut sound, &mut wrecked].map(|heat| {
        let mut top = 0.0_f32;
        heat.run_until(90.0, |race| {
            top = top.max(race.cars()[0].state().speed);
            race.cars()[0].progress().distance() > 900.0
        });
        top
    });
    assert!(top_speeds[1] < 0.95 * top_speeds[0], "{top_speeds:?}");
    wrecked.run_until(150.0, |race| race.cars()[0].timing().laps().len() == 2);
    assert_eq!((wrecked.first().pit_stops(), wrecked.first().damage().worst()), (1, 0.0));
}

#[test]
fn a_file_of_rivals_comes_before_the_shipped_ones() {
    let names = |cast: &Cast| cast.rivals().iter().map(|it| it.name.clone()).collect::<Vec<_>>();
    assert_eq!(names(&Cast::shipped()), RIVAL_NAMES);
    let read = |names: [&str; 2], nerve: u8| {
        let rivals = names.map(|name| serde_json::json!({ "name": name, "paint": "#102030", "markings": "#ffffff", "nerve": nerve }));
        let file = serde_json::json!({ "format": 1, "rivals": rivals }).to_string();
        Cast::decode(&Document::parse("rivals.json", file.as_bytes())?)
    };
    let own = names(&read(["Moss", "ember"], 3).unwrap());
    assert!(own.len() == 19 && own[..3] == ["Moss", "ember", "Comet"]);
    assert!(read(["Moss", " moss"], 3).unwrap_err().to_string().contains("a name of its own"));
    assert!(read(["Moss", "Fern"], 11).unwrap_err().to_string().contains("nerve"));
}
