//! Whole fields on every shipped track: rivals finish, and race fairly.

use std::sync::Arc;

use chicane_physics::Pose;
use chicane_race::{Difficulty, Driver, Entrant, Event, Race, RaceSetup};
use chicane_tracks::{Track, shipped};
use glam::Vec3;
use rayon::prelude::*;

use crate::support::{CARS, EXPERT, Heat, Home, LEVELS, car, resets, with_supplies, words};

/// A full grid of hatches and coupés, behind which `last` starts.
pub(crate) fn full_grid(
    track: &Arc<Track>,
    last: &str,
    level: Difficulty,
    laps: u32,
    seed: u64,
) -> Heat {
    let cars = [car("hatch"), car("coupe")];
    let field = [car(last)].into_iter().chain(cars.into_iter().cycle()).take(20);
    let entrants = field.map(|spec| Entrant::new("Rival", spec, Driver::Rival(level)));
    let mut setup = RaceSetup::new(entrants.collect(), laps);
    setup.seed = seed;
    Heat::of(track, setup)
}

#[test]
#[ignore = "races on every track"]
fn a_full_grid_finishes_every_track_though_some_start_nose_to_the_wall() {
    let tracks: Vec<_> = shipped().par_iter().map(|it| Arc::new(it.load().unwrap())).collect();
    // Each track has two of the four levels.
    let races: Vec<_> = tracks.iter().flat_map(|it| [it, it]).zip((0..4).cycle()).collect();
    let race = |&(track, seed): &(&Arc<Track>, usize)| {
        let mut heat = full_grid(track, CARS[seed], LEVELS[seed], 1, seed as u64);
        for car in [1 + seed, 8 + seed, 15 + seed] {
            let distance = heat.race.cars()[car].progress().position().distance;
            let (frame, side) =
                (track.road().frame_at(distance), if car % 2 == 0 { 1.0 } else { -1.0 });
            let limit = if side > 0.0 { frame.right_limit } else { frame.left_limit };
            let position = frame.centre + frame.right * side * (limit - 2.5) + frame.up * 0.1;
            let pose = Pose::facing(position, frame.right * side, frame.up);
            heat.race.place_car(car, pose, Vec3::ZERO);
        }
        heat.run_until(300.0, Race::is_over);
        resets(&heat.race)
    };
    let resets: u32 = races.par_iter().map(race).sum();
    assert!((resets as f32) < 0.02 * 20.0 * races.len() as f32, "{resets} resets");
}

#[test]
#[ignore = "races on every track"]
fn rivals_stop_for_fuel_use_their_items_and_finish_every_track() {
    shipped().par_iter().for_each(|source| {
        let (track, name) = (Arc::new(source.load().unwrap()), source.name);
        for items in [false, true] {
            let mut heat = with_supplies(&track, &[EXPERT; 4], 3, [true, items], 1);
            let (mut has_stopped, mut used) = ([false; 4], 0);
            heat.run_until(600.0, |race| {
                for (stopped, car) in has_stopped.iter_mut().zip(race.cars()) {
                    *stopped |= car.kit().is_refuelling
                        && car.progress().distance() > 100.0
                        && !car.has_finished();
                    let left = f64::from(race.laps() as f32 * track.lap_length())
                        - car.progress().distance();
                    assert!(
                        car.state().fuel > 0.0 || left < 200.0,
                        "dry on {name}, {left} m short"
                    );
                }
                used +=
                    race.events().iter().filter(|it| matches!(it, Event::ItemUsed { .. })).count();
                race.is_over()
            });
            assert!(items || has_stopped == [track.road().is_loop(); 4], "{name}: {has_stopped:?}");
            assert_eq!(used >= 2, items, "{name}: {used} items were used");
            assert!(resets(&heat.race) <= 1, "on {}", track.name);
        }
    });
}

#[test]
fn riding_the_walls_with_no_steering_loses_to_every_medium_rival() {
    let home = Home::new();
    home.write("flat-out.csv", "time,steer,throttle,brake\n0,0,1,0\n");
    for track in ["thunder-basin", "capo-sirena", "coyote-crossing"] {
        let flags = "--cars 4 --difficulty medium --laps 1 --inputs flat-out.csv --seconds 150";
        let race = home.json(&words(&format!("sim {track} {flags}")));
        let car = &race["cars"][0];
        assert!(car["place"] == 4 && car["wall_hits"].as_u64() > Some(0), "{track}: {car}");
    }
}
