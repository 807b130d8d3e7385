//! Rivals finish, race fairly, and take no notice of the player's fortunes.

use std::sync::Arc;

use chicane_physics::{Controls, Obstacle, Pose};
use chicane_race::{Difficulty, Driver, Entrant, Event, Race, RaceSetup};
use chicane_tracks::{Track, shipped};
use glam::Vec3;
use rayon::prelude::*;

use crate::support::{CARS, EXPERT, Heat, car, on_road, stadium};

const LEVELS: [Difficulty; 4] =
    [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Expert];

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
    let mut setup = RaceSetup::new(
        field.map(|spec| Entrant::new("Rival", spec, Driver::Rival(level))).collect(),
        laps,
    );
    setup.seed = seed;
    Heat::of(track, setup)
}

pub(crate) fn resets(race: &Race) -> u32 {
    race.cars().iter().map(|car| car.resets()).sum()
}

#[test]
fn a_full_grid_finishes_every_track_though_some_start_nose_to_the_wall() {
    let races: Vec<_> =
        shipped().iter().flat_map(|track| (0..4).map(move |seed| (track, seed))).collect();
    let race = |&(source, seed): &(&chicane_tracks::Shipped, usize)| {
        let track = Arc::new(source.load().unwrap());
        let mut heat = full_grid(&track, CARS[seed], LEVELS[seed], 1, seed as u64);
        for car in [1 + seed, 8 + seed, 15 + seed] {
            let distance = heat.race.cars()[car].progress().position().distance;
            let (frame, side) =
                (track.road().frame_at(distance), if car % 2 == 0 { 1.0 } else { -1.0 });
            let limit = if side > 0.0 { frame.right_limit } else { frame.left_limit };
            let position = frame.centre + frame.right * side * (limit - 2.5) + frame.up * 0.1;
            heat.race.place_car(
                car,
                Pose::facing(position, frame.right * side, frame.up),
                Vec3::ZERO,
            );
        }
        heat.run_until(300.0, Race::is_over);
        resets(&heat.race)
    };
    let resets: u32 = races.par_iter().map(race).sum();
    assert!((resets as f32) < 0.02 * 20.0 * races.len() as f32, "{resets} resets");
}

#[test]
fn a_rival_backs_out_of_a_wall_and_turns_round_with_no_reset() {
    let track = stadium(400.0, r#""runoff":2,"#, "");
    for name in CARS {
        for (lateral, degrees) in
            [(5.5, 90.0_f32), (-5.5, -90.0), (5.5, 140.0), (0.0, 180.0), (-5.8, -40.0)]
        {
            let (mut heat, pose) =
                (Heat::new(&track, &[(name, EXPERT)], 1), on_road(&track, -10.0, lateral));
            let rotation = pose.rotation * glam::Quat::from_rotation_y(-degrees.to_radians());
            heat.race.place_car(0, Pose { rotation, ..pose }, Vec3::ZERO);
            heat.run_until(25.0, |race| race.cars()[0].progress().distance() > 80.0);
            assert_eq!(heat.first().resets(), 0, "{name} at {degrees}°");
        }
    }
}

#[test]
fn each_level_is_faster_than_the_one_below() {
    let track = Arc::new(shipped()[0].load().unwrap());
    let times = LEVELS.map(|level| {
        let mut heat = Heat::new(&track, &[("hatch", Driver::Rival(level))], 1);
        heat.run_until(200.0, Race::is_over);
        heat.first().timing().laps()[0].as_secs_f32()
    });
    assert!(times.is_sorted_by(|slower, faster| *slower > faster * 1.02), "{times:?}");
}

#[test]
fn rivals_lap_times_hold_while_the_player_is_parked() {
    let track = stadium(900.0, "", "");
    let laps_with = |player: Driver| {
        let mut heat = Heat::new(&track, &[("hatch", player), ("coupe", EXPERT)], 1);
        heat.run_until(90.0, |race| race.cars()[1].has_finished());
        assert!(heat.race.clock() > 30.0);
        heat.race.cars()[1].timing().laps()[0].as_secs_f32()
    };
    // The parked car is beside the line's end, which costs the rival a swerve at most.
    let (parked, chasing) = (laps_with(Driver::Player), laps_with(Driver::Rival(Difficulty::Easy)));
    assert!((parked - chasing).abs() < 0.1, "{parked} against {chasing}");
}

/// Potters along at `speed`, weaving from side to side. `phase` is in radians.
fn weave(race: &Race, speed: f32, phase: f64) -> Controls {
    let (car, road) = (&race.cars()[0], race.track().road());
    let (body, distance) = (car.state().pose.body, car.progress().position().distance + 10.0);
    let lateral = (road.frame_at(distance).half_width - 2.5).min(3.0)
        * (race.clock() * 0.9 + phase).sin() as f32;
    let goal = on_road(race.track(), distance, lateral).position - body.position;
    let angle = 2.0 * car.spec().body.wheelbase * goal.dot(body.right()) / goal.length_squared();
    Controls::new(angle / car.state().steering_lock, speed - car.state().speed, 0.0)
}

#[test]
fn rivals_pass_a_slow_weaving_player_without_ramming_it() {
    let races = shipped().iter().zip(LEVELS.into_iter().rev().cycle());
    for ((source, level), phase) in races.flat_map(|race| (3..9).map(move |phase| (race, phase))) {
        let track = Arc::new(source.load().unwrap());
        let mut field = vec![("hatch", Driver::Player)];
        field.extend(
            ["coupe", "hatch", "rally", "hatch", "coupe"].map(|name| (name, Driver::Rival(level))),
        );
        let mut heat = Heat::new(&track, &field, 3);
        // The player is carried over the grid and up the road, so that it starts well ahead.
        let grid = heat.first().progress().position().distance;
        for metres in 0..300_u16 {
            let pose = on_road(&track, grid + f32::from(metres), 0.0);
            let position = pose.point(Vec3::Y * if metres < 299 { 3.0 } else { 0.0 });
            heat.race.place_car(0, Pose { position, ..pose }, Vec3::ZERO);
            heat.tick(Controls::default());
        }
        assert_eq!(heat.first().place(), 1);
        let mut hardest = 0.0_f32;
        while heat.first().place() < 6 {
            heat.tick(weave(&heat.race, 11.0, phase.into()));
            for event in heat.race.events() {
                if let Event::Impact(impact) = event
                    && impact.car == 0
                    && matches!(impact.obstacle, Obstacle::Car(_))
                {
                    hardest = hardest.max(impact.severity);
                }
            }
            assert!(
                heat.race.clock() < 90.0,
                "on {} the player is still {}",
                track.name,
                heat.first().place()
            );
        }
        assert!(
            hardest < 1.0 && resets(&heat.race) == 0,
            "on {} a blow of {hardest} m/s",
            track.name
        );
    }
}

#[test]
fn rivals_avoid_a_wreck_across_the_road() {
    let track = stadium(900.0, "", "");
    for lateral in [-3.0, 0.0, 3.0] {
        let mut heat = Heat::new(
            &track,
            &[("hatch", Driver::Player), ("racer", EXPERT), ("coupe", EXPERT), ("hatch", EXPERT)],
            2,
        );
        let pose = on_road(&track, -20.0, lateral);
        let wreck = Pose::facing(pose.position, pose.right(), Vec3::Y);
        heat.run(3.0, Controls::default());
        heat.race.place_car(0, wreck, Vec3::ZERO);
        while heat.race.cars()[1..].iter().any(|car| car.timing().laps().is_empty()) {
            heat.tick(Controls::default().with_handbrake(1.0));
            assert!(heat.race.clock() < 90.0);
        }
        assert!(
            heat.first().state().pose.body.position.distance(wreck.position) < 0.05,
            "it was hit at {lateral} m"
        );
    }
}
