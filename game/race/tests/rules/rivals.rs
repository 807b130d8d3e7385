//! Rivals recover, avoid what is in the way, and take no notice of the player's fortunes.

use std::sync::Arc;

use chicane_physics::{Controls, Pose};
use chicane_race::{Difficulty, Driver};
use chicane_tracks::shipped;
use glam::Vec3;

use crate::support::{CARS, EXPERT, Heat, LEVELS, lap_time, on_road, stadium};

#[test]
fn a_rival_backs_out_of_a_wall_and_turns_round_with_no_reset() {
    let track = stadium(400.0, r#""runoff":2,"#, "");
    let plights = [(5.5, 90.0_f32), (-5.5, -90.0), (5.5, 140.0), (0.0, 180.0), (-5.8, -40.0)];
    for name in CARS {
        let grid = Heat::new(&track, &[(name, EXPERT)], 1);
        for (lateral, degrees) in plights {
            let (mut heat, pose) = (grid.clone(), on_road(&track, -10.0, lateral));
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
    let times = LEVELS.map(|level| lap_time(&track, "hatch", level));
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

#[test]
fn rivals_avoid_a_wreck_across_the_road() {
    let track = stadium(900.0, "", "");
    let field =
        [("hatch", Driver::Player), ("racer", EXPERT), ("coupe", EXPERT), ("hatch", EXPERT)];
    for lateral in [-3.0, 0.0, 3.0] {
        let mut heat = Heat::new(&track, &field, 2);
        let pose = on_road(&track, -20.0, lateral);
        let wreck = Pose::facing(pose.position, pose.right(), Vec3::Y);
        heat.run(3.0, Controls::default());
        heat.race.place_car(0, wreck, Vec3::ZERO);
        while heat.race.cars()[1..].iter().any(|car| car.timing().laps().is_empty()) {
            heat.tick(Controls::default().with_handbrake(1.0));
            assert!(heat.race.clock() < 90.0);
        }
        assert!(heat.position().distance(wreck.position) < 0.05, "it was hit at {lateral} m");
    }
}
