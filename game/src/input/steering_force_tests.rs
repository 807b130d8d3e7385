//! The force through each manoeuvre. With `TRACES=folder`, each is saved as CSV.

use std::fmt::Write;

use chicane_physics::{Assists, CarState, Controls, Pose};
use chicane_race::{Driver, Entrant, RaceSetup};
use chicane_tracks::Track;
use glam::{Vec3, vec3};

use super::*;

struct Sample {
    time: f32,
    force: f32,
    /// To the right, in g.
    cornering: f32,
    /// In degrees, as [`CarState::drift_angle`].
    drift: f32,
}

/// A coupé with no assists, on a straight northwards, `x` metres right of its middle. It is put
/// there unfairly, so the rules reset it after four seconds.
fn drive(
    name: &str,
    road: &str,
    (x, speed): (f32, f32),
    seconds: f32,
    driver: impl Fn(f32, &CarState) -> Controls,
) -> Vec<Sample> {
    let json = format!(
        r#"{{ "format": 1, "name": "Pad", "landscape": {{ "scenery": 0, "hills": 0 }}, "road": {{ {road},
        "loop": false, "points": [{{ "x": 0, "z": 0 }}, {{ "x": 0, "z": -600 }}] }} }}"#
    );
    let track = Track::from_json(name, json.as_bytes()).unwrap_or_else(|report| panic!("{report}"));
    let mut entrant =
        Entrant::new("", chicane_race::shipped_cars()[1].spec.clone(), Driver::Player);
    entrant.assists = Assists::OFF;
    let mut race = Race::new(track.into(), RaceSetup::new(vec![entrant], 1));
    while race.clock() < 0.0 {
        race.step(&[Controls::default()]);
    }
    race.place_car(0, Pose::facing(vec3(x, 0.0, -40.0), Vec3::NEG_Z, Vec3::Y), Vec3::NEG_Z * speed);
    let (mut force, mut samples) = (SteeringForce::default(), Vec::new());
    let mut csv = "time,steer,force,cornering_g,drift_deg\n".to_owned();
    for time in (0..(seconds / TICK) as u32).map(|tick| tick as f32 * TICK) {
        let before = race.cars()[0].state().clone();
        let controls = driver(time, &before);
        race.step(&[controls]);
        force.after_tick(&race, 0);
        let (state, force) = (race.cars()[0].state(), force.level());
        let cornering =
            (state.velocity - before.velocity).dot(state.pose.body.right()) / TICK / GRAVITY;
        let drift = state.drift_angle().to_degrees();
        writeln!(csv, "{time},{},{force},{cornering},{drift}", controls.steer()).unwrap();
        samples.push(Sample { time, force, cornering, drift });
    }
    if let Some(folder) = std::env::var_os("TRACES") {
        std::fs::write(std::path::Path::new(&folder).join(format!("force-{name}.csv")), csv)
            .unwrap();
    }
    samples
}

const WIDE: &str = r#""width": 60"#;

fn at(samples: &[Sample], time: f32) -> &Sample {
    samples.iter().find(|sample| sample.time >= time).unwrap()
}

#[test]
fn in_a_corner_it_builds_against_the_steering_and_dies_on_the_straight() {
    let steer = |time: f32| 0.1 * (time - 0.5).min(3.5 - time).clamp(0.0, 1.0);
    let run =
        drive("corner", WIDE, (-28.0, 20.0), 3.95, |time, _| Controls::new(steer(time), 0.2, 0.0));
    let [straight, turning_in, apex, out] = [0.45, 1.0, 2.2, 3.9].map(|time| at(&run, time).force);
    assert!(straight.abs() < 0.02 && out.abs() < 0.05, "{straight} {out}");
    assert!(apex < turning_in && turning_in < -0.1 && apex > -0.8, "{turning_in} {apex}");
}

#[test]
fn it_goes_light_in_understeer() {
    let run = drive("understeer", WIDE, (-28.0, 22.0), 3.0, |time, _| {
        Controls::new(0.3 * (time - 0.3).max(0.0), 0.15, 0.0)
    });
    let (heaviest, end) = (run.iter().map(|it| -it.force).fold(0.0, f32::max), at(&run, 2.8));
    assert!(
        end.cornering > 0.5 && (0.1..0.65).contains(&(-end.force / heaviest)),
        "{} of {heaviest}",
        end.force
    );
}

#[test]
fn it_pulls_towards_opposite_lock_in_a_slide() {
    let run = drive("slide", WIDE, (-20.0, 22.0), 3.95, |time, car| match time {
        ..0.4 => Controls::new(0.0, 0.2, 0.0),
        ..0.9 => Controls::new(0.15, 0.0, 0.0).with_handbrake(f32::from(time > 0.6)),
        ..1.05 => Controls::new(0.0, 0.0, 0.0),
        _ => Controls::new(0.9 * car.drift_angle() / car.steering_lock, 0.15, 0.0),
    });
    // The tail is out to the left and the wheels are straight, so the car wants them to the left.
    let (sliding, caught) = (at(&run, 1.04), at(&run, 3.9));
    assert!(
        sliding.drift < -6.0 && sliding.force < -0.15,
        "{} at {}°",
        sliding.force,
        sliding.drift
    );
    assert!(
        caught.drift.abs() < 2.0 && caught.force.abs() < 0.15,
        "{} at {}°",
        caught.force,
        caught.drift
    );
}

#[test]
fn a_kerb_shakes_it_and_a_wall_kicks_it_away() {
    let road = r#""width": 12, "right": { "kerbs": true, "runoff": 1, "barrier": "concrete" }"#;
    let run = drive("kerb", road, (4.0, 20.0), 3.95, |time, _| {
        Controls::new(if time < 1.0 { 0.012 } else { 0.0 }, 0.2, 0.0)
    });
    let swings = run.windows(2).filter(|pair| pair[0].force < 0.15 && pair[1].force >= 0.15);
    assert!(swings.count() >= 5);
    let run = drive("wall", road, (0.0, 20.0), 2.0, |_, _| Controls::new(0.1, 0.2, 0.0));
    let kick = run.windows(2).map(|pair| pair[1].force - pair[0].force).fold(0.0, f32::min);
    assert!(kick < -0.2, "{kick}");
}
