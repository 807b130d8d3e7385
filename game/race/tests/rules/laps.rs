//! A real chassis through the real sensors: honest laps count, and no others do.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use chicane_physics::{Controls, Pose, TICK};
use chicane_race::{Driver, Event, Race, Warning};
use glam::{Quat, Vec3, vec3};

use crate::support::{EXPERT, Heat, on_road, stadium, track};

const OPEN: &str = r#""barrier":"none","runoff":8,"#;

fn solo(road: &str) -> Heat {
    Heat::new(&stadium(300.0, road, ""), &[("hatch", Driver::Player)], 5)
}

fn laps(heat: &Heat) -> usize {
    heat.first().timing().laps().len()
}

/// Carries the car along a path, a step each tick, as if it had been thrown just so.
fn carry(heat: &mut Heat, steps: usize, path: impl Fn(f32) -> Pose) {
    for step in 0..steps {
        let [here, next] = [step, step + 1].map(|step| path(step as f32 / steps as f32));
        heat.race.place_car(0, here, (next.position - here.position) / TICK);
        heat.tick(Controls::default());
    }
}

/// Carries the car along the road between two distances at `speed`, posed by `manner`.
fn carry_along(
    heat: &mut Heat,
    [from, to]: [f32; 2],
    speed: f32,
    manner: impl Fn(Pose, f32) -> Pose,
) {
    let track = heat.race.track().clone();
    carry(heat, ((to - from).abs() / speed / TICK) as usize, |share| {
        let distance = from + (to - from) * share;
        manner(on_road(&track, distance, 0.0), distance)
    });
}

fn carry_straight(heat: &mut Heat, to: Vec3) {
    let from = heat.position();
    let steps = (from.distance(to) / 60.0 / TICK) as usize + 1;
    carry(heat, steps, |share| Pose::facing(from.lerp(to, share), to - from, Vec3::Y));
}

#[test]
fn a_lap_counts_on_the_verge_in_the_air_in_a_spin_and_at_100_metres_a_second() {
    type Manner = fn(Pose, f32) -> Pose;
    let manners: [(&str, f32, Manner); 5] = [
        ("on the verge", 40.0, |pose, _| Pose { position: pose.point(Vec3::X * 11.0), ..pose }),
        ("in the air", 40.0, |pose, _| Pose { position: pose.point(Vec3::Y * 10.0), ..pose }),
        ("backwards", 40.0, |pose, _| Pose {
            rotation: pose.rotation * Quat::from_rotation_y(PI),
            ..pose
        }),
        ("spinning", 25.0, |pose, at| Pose { rotation: Quat::from_rotation_y(at * 0.6), ..pose }),
        ("at 100 m/s", 100.0, |pose, _| pose),
    ];
    for (manner, speed, pose) in manners {
        let mut heat = solo(r#""runoff":8,"#);
        let length = heat.race.track().lap_length();
        carry_along(&mut heat, [-6.0, 2.0 * length + 12.0], speed, pose);
        assert_eq!((laps(&heat), heat.first().resets()), (2, 0), "{manner}");
        let time = heat.first().timing().laps()[1].as_secs_f32();
        assert!((time - length / speed).abs() < 0.06, "{manner}: {time} s");
    }
}

#[test]
fn a_thrown_car_is_timed_at_its_nose_to_the_millisecond() {
    for (speed, turn, lead) in [(100.0, 0.0, 20.0), (30.0, 0.0, 12.17), (60.0, FRAC_PI_2, 9.4)] {
        let mut heat = solo("");
        let length = heat.race.track().lap_length();
        carry_along(&mut heat, [-6.0, length - lead], 60.0, |pose, _| pose);
        let pose = on_road(heat.race.track(), -lead, 0.0);
        let thrown = Pose {
            position: pose.point(Vec3::Y * 2.0),
            rotation: pose.rotation * Quat::from_rotation_y(turn),
        };
        heat.race.place_car(0, thrown, pose.forward() * speed);
        let mut track = vec![(heat.race.clock(), thrown.position.x)];
        while laps(&heat) == 0 {
            heat.tick(Controls::default());
            track.push((heat.race.clock(), heat.position().x));
            assert!(track.len() < 240, "the lap was lost at {speed} m/s");
        }
        let size = &heat.first().spec().body;
        let reach = if turn == 0.0 { size.length } else { size.width } / 2.0;
        let (time, x) = *track.iter().find(|(_, x)| x + reach >= 0.0).unwrap();
        let crossed = time - f64::from((x + reach) / speed);
        let lap = heat.first().timing().laps()[0].as_secs_f64();
        assert!((lap - crossed).abs() < 0.001, "{lap} is not {crossed}");
    }
}

#[test]
fn rocking_and_reversing_over_the_line_gain_nothing() {
    let mut heat = solo("");
    let length = heat.race.track().lap_length();
    for laps_driven in 0..2 {
        for seconds in [0.8, 1.6, 2.2, 3.0] {
            heat.run(seconds, Controls::new(0.0, 1.0, 0.0));
            while heat.position().x > -7.0 || heat.state().speed > 0.0 {
                heat.tick(Controls::new(0.0, 0.0, 0.6));
            }
            heat.run(2.5, Controls::default().with_handbrake(1.0));
        }
        assert_eq!(laps(&heat), laps_driven);
        let from = heat.position().x;
        carry_along(&mut heat, [from, length + 10.0], 60.0, |pose, _| pose);
        heat.race.place_car(0, heat.body(), Vec3::ZERO);
        assert_eq!(laps(&heat), laps_driven + 1);
    }
}

#[test]
fn a_lap_backwards_must_be_driven_again_before_any_counts() {
    let mut heat = solo("");
    let length = heat.race.track().lap_length();
    carry_along(&mut heat, [-6.0, -length - 20.0], 50.0, |pose, _| {
        Pose::facing(pose.position, -pose.forward(), Vec3::Y)
    });
    assert_eq!(heat.first().progress().warning(), Some(Warning::WrongWay));
    carry_along(&mut heat, [-length - 20.0, 20.0], 50.0, |pose, _| pose);
    assert_eq!((laps(&heat), heat.first().progress().warning()), (0, None));
    carry_along(&mut heat, [20.0, length + 20.0], 50.0, |pose, _| pose);
    assert_eq!(laps(&heat), 1);
}

#[test]
fn circling_the_gate_gains_nothing() {
    let mut heat = solo(OPEN);
    carry(&mut heat, 1200, |share| {
        let (sin, cos) = (5.0 * TAU * share - 0.4).sin_cos();
        Pose::facing(vec3(16.0 * sin, 1.0, 16.0 - 16.0 * cos), vec3(cos, 0.0, sin), Vec3::Y)
    });
    assert_eq!(laps(&heat), 0);
    assert!(heat.distance() < 30.0);
}

#[test]
fn cutting_the_infield_is_shown_within_a_second_and_gains_nothing() {
    let mut heat = solo(OPEN);
    let length = heat.race.track().lap_length();
    carry_along(&mut heat, [-6.0, 60.0], 60.0, |pose, _| pose);
    // The verge ends 14 m from the centre line, and this takes under half a second more.
    carry_straight(&mut heat, vec3(60.0, 3.0, -40.0));
    assert_eq!(heat.first().progress().warning(), Some(Warning::MissedCheckpoint));
    carry_straight(&mut heat, vec3(60.0, 0.0, -100.0));
    let rejoined = heat.race.track().road().locate_anywhere(vec3(60.0, 0.0, -100.0)).distance;
    carry_along(&mut heat, [rejoined, length + 20.0], 100.0, |pose, _| pose);
    assert_eq!(laps(&heat), 0);
    assert!(heat.distance() < 70.0);
}

#[test]
fn a_checkpoint_passed_outside_the_course_is_a_miss_that_a_reset_does_not_forgive() {
    let mut heat = solo(OPEN);
    carry_along(&mut heat, [-6.0, 20.0], 30.0, |pose, _| pose);
    carry_straight(&mut heat, vec3(20.0, 1.0, 19.0));
    assert_eq!(heat.first().progress().warning(), None);
    carry_straight(&mut heat, vec3(70.0, 1.0, 19.0));
    assert_eq!(heat.first().progress().warning(), Some(Warning::MissedCheckpoint));
    carry_straight(&mut heat, vec3(80.0, 0.0, 0.0));
    assert_eq!(heat.first().progress().warning(), Some(Warning::MissedCheckpoint));
    heat.tick_with_reset();
    assert!(heat.position().x <= 20.5);
    assert_eq!(heat.first().progress().warning(), None);
}

#[test]
fn a_reset_inside_the_gate_neither_loses_nor_doubles_the_lap() {
    for short_of_line in [3.5, 1.0, -1.0, -3.5] {
        let mut heat = Heat::new(&stadium(300.0, "", ""), &[("hatch", EXPERT)], 2);
        let length = f64::from(heat.race.track().lap_length());
        heat.run_until(60.0, |race| race.cars()[0].progress().distance() > length - short_of_line);
        heat.tick_with_reset();
        heat.run(6.0, Controls::default());
        assert_eq!((laps(&heat), heat.first().resets()), (1, 1), "{short_of_line} m short");
    }
}

#[test]
fn sectors_add_up_to_the_lap_and_gaps_follow_the_standings() {
    let mut heat = Heat::new(&stadium(300.0, "", ""), &[("hatch", EXPERT), ("racer", EXPERT)], 2);
    let mut sectors = Vec::new();
    heat.run_until(120.0, |race| {
        for event in race.events() {
            match *event {
                Event::Sector { car: 0, time, .. } => sectors.push(time),
                Event::Lap { car: 0, time, .. } => {
                    assert_eq!(sectors.len(), race.track().sectors.len());
                    assert_eq!(sectors.drain(..).sum::<std::time::Duration>(), time);
                }
                _ => {}
            }
        }
        if race.cars()[0].timing().laps().len() == 1 {
            let gap = race.cars()[0].timing().gap_to(race.cars()[1].timing());
            assert!(gap.unwrap().as_secs() >= 2);
        }
        race.is_over()
    });
    assert_eq!((heat.race.standings(), heat.first().place()), (&[1, 0][..], 2));
}

#[test]
fn progress_never_leaps_when_a_car_falls_off_a_bridge() {
    let eight = track(
        r#"{"format":1,"name":"Eight","road":{"points":[{"x":-90,"z":90},{"x":0,"z":0},{"x":90,"z":-90,"y":2},
        {"x":190,"z":0,"y":5},{"x":90,"z":90,"y":8},{"x":0,"z":0,"y":9},{"x":-90,"z":-90,"y":7},{"x":-190,"z":0,"y":3}]}}"#,
    );
    let mut heat = Heat::new(&eight, &[("hatch", EXPERT), ("coupe", EXPERT)], 2);
    let (mut was, mut has_fallen) =
        ([0, 1].map(|car| heat.race.cars()[car].progress().distance()), false);
    while !Race::is_over(&heat.race) {
        if !has_fallen && heat.position().distance(vec3(0.0, 9.0, 0.0)) < 4.0 {
            let below = on_road(&eight, eight.points()[1].distance + 14.0, 0.0);
            heat.launch(0, Pose { position: below.point(Vec3::Y * 6.0), ..below }, 10.0);
            has_fallen = true;
        }
        heat.tick(Controls::default());
        for (was, car) in was.iter_mut().zip(heat.race.cars()) {
            let now = car.progress().distance();
            assert!((now - std::mem::replace(was, now)).abs() < 1.5, "a leap to {now}");
        }
        assert!(heat.race.clock() < 200.0);
    }
    assert_eq!((has_fallen, heat.first().resets(), heat.first().place()), (true, 1, 2));
}
