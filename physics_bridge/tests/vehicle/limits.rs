//! The range of every figure in a car, and any car that passes.

use std::f64::consts::TAU;
use std::sync::Arc;

use chicane_physics::{Assists, CarSpec, Controls, Ground, Pose, Scenery, World};
use glam::{Quat, Vec3, vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::support::CARS;

/// Of a value below a range, one at each of its ends, and one above.
const OUTSIDE: [bool; 4] = [true, false, false, true];

#[test]
fn each_figure_is_taken_at_the_ends_of_its_range_and_refused_beyond() {
    let hatch = serde_json::to_value(&*crate::support::car("hatch")).unwrap();
    let is_refused = |field: &str, value: Value| {
        let (mut car, pointer) = (hatch.clone(), format!("/{field}").replace(['.', '['], "/"));
        *car.pointer_mut(&pointer.replace(']', "")).unwrap() = value;
        let faults = serde_json::from_value::<CarSpec>(car).unwrap().faults();
        faults.iter().any(|fault| fault.field == field)
    };
    // The ranges that follow from other figures are the hatch's.
    let corner_mass: f64 = 1340.0 * 0.61 / 2.0;
    let [soft, stiff] = [0.6, 5.0].map(|hertz: f64| (corner_mass * (hertz * TAU).powi(2)).round());
    let [weak, firm] =
        [0.05, 1.5].map(|share| (2.0 * share * (44_000.0 * corner_mass).sqrt()).round());
    for (field, least, most) in [
        ("body.length", 1.6, 6.0),
        ("body.width", 1.0, 2.6),
        ("body.height", 0.7, 3.0),
        ("body.clearance", 0.04, 0.5),
        ("body.wheelbase", 1.0, 4.1),
        ("body.mass", 100.0, 10_000.0),
        ("body.front_weight", 0.25, 0.75),
        ("body.centre_height", 0.15, 1.42),
        ("aero.drag_area", 0.1, 5.0),
        ("aero.downforce_area", 0.0, 6.0),
        ("aero.front_share", 0.0, 1.0),
        ("engine.torque[0][0]", 0.0, 25_000.0),
        ("engine.torque[0][1]", 1.0, 5000.0),
        ("engine.idle_rpm", 400.0, 5000.0),
        ("engine.limit_rpm", 2550.0, 20_000.0),
        ("engine.inertia", 0.004, 3.0),
        ("engine.braking", 0.0, 500.0),
        ("engine.tank", 1.0, 200.0),
        ("gearbox.ratios[0]", 0.3, 8.0),
        ("gearbox.reverse", 0.3, 8.0),
        ("gearbox.final_drive", 1.0, 10.0),
        ("gearbox.shift_time", 0.01, 1.5),
        ("gearbox.efficiency", 0.5, 1.0),
        ("gearbox.front_drive", 0.0, 1.0),
        ("gearbox.centre_lock", 0.0, 1.0),
        ("front.track", 0.8, 1.8),
        ("front.radius", 0.12, 0.8),
        ("front.width", 0.08, 0.6),
        ("front.inertia", 0.05, 30.0),
        ("front.travel", 0.03, 0.6),
        ("front.spring", soft, stiff),
        ("front.anti_roll", 0.0, stiff),
        ("front.damper", weak, firm),
        ("front.lock", 0.0, 1.0),
        ("front.brake", 10.0, 30_000.0),
        ("rear.handbrake", 0.0, 30_000.0),
        ("front.steer", 5.0, 60.0),
        ("rear.steer", 0.0, 4.0),
        ("front.tyre.lateral.peak_slip", 2.0, 25.0),
        ("front.tyre.lateral.peak_grip", 0.3, 2.5),
        ("front.tyre.longitudinal.sliding_grip", 0.2, 1.17),
        ("front.tyre.load_sensitivity", 0.0, 0.4),
        ("front.tyre.loose_grip", 0.4, 1.5),
    ] {
        let figures = [least * 0.999 - 1e-4, least, most, most * 1.001];
        assert_eq!(figures.map(|figure| is_refused(field, figure.into())), OUTSIDE, "{field}");
    }
    type Counted = fn(usize) -> Value;
    let counts: [(_, _, _, Counted); 4] = [
        ("name", 1, 40, |count| "é".repeat(count).into()),
        ("engine.cylinders", 1, 16, |count| count.into()),
        ("engine.torque", 2, 200, |count| (0..count).map(|n| json!([100 * n, 200])).collect()),
        ("gearbox.ratios", 1, 12, |count| (0..count).map(|n| 7.0 - n as f64 / 2.0).collect()),
    ];
    for (field, least, most, value) in counts {
        let counts = [least - 1, least, most, most + 1];
        assert_eq!(counts.map(|count| is_refused(field, value(count))), OUTSIDE, "{field}");
    }
}

/// The JSON pointer of every fractional figure in a car.
fn figures(value: &Value, path: String, found: &mut Vec<String>) {
    match value {
        Value::Object(members) => {
            members.iter().for_each(|(key, it)| figures(it, format!("{path}/{key}"), found))
        }
        Value::Array(items) => {
            items.iter().zip(0..).for_each(|(it, i)| figures(it, format!("{path}/{i}"), found))
        }
        Value::Number(number) if number.is_f64() => found.push(path),
        _ => {}
    }
}

/// A shipped car, with each change that leaves it passing. Each is tried at full strength and then
/// weaker, which drives many figures to the ends of their ranges.
fn mutant(base: &str, changes: &[(prop::sample::Index, f64)]) -> CarSpec {
    let mut car = serde_json::to_value(&*crate::support::car(base)).unwrap();
    let mut pointers = Vec::new();
    figures(&car, String::new(), &mut pointers);
    for (which, power) in changes {
        let changed = |weakening: i32| {
            let mut changed = car.clone();
            let figure = changed.pointer_mut(which.get::<String>(&pointers)).unwrap();
            *figure =
                json!(figure.as_f64().unwrap().max(0.05) * (power * 0.6_f64.powi(weakening)).exp());
            changed
        };
        let passes =
            |it: &Value| serde_json::from_value::<CarSpec>(it.clone()).unwrap().faults().is_empty();
        car = (0..6).map(changed).find(passes).unwrap_or(car);
    }
    serde_json::from_value(car).unwrap()
}

/// Rough ground in a pen.
fn arena() -> Scenery {
    let mut scenery = Scenery::plain(Ground::TARMAC);
    let ramp = [vec3(-40.0, 0.0, -20.0), vec3(10.0, 0.0, -20.0), vec3(0.0, 3.0, -35.0)];
    let loose = Ground { grip: 0.5, drag: 0.05, looseness: 1.0, tag: 1 };
    scenery.add_ground(&ramp, &[[0, 1, 2]], loose);
    for turn in 0..4_u8 {
        let turn = Quat::from_rotation_y(f32::from(turn) * std::f32::consts::FRAC_PI_2);
        let corners = [(-60.0, -1.0), (60.0, -1.0), (60.0, 9.0), (-60.0, 9.0)];
        let corners = corners.map(|(x, y)| turn * vec3(x, y, 60.0));
        scenery.add_wall(&corners, &[[0, 1, 2], [0, 2, 3]]);
    }
    scenery
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Default::default()
    })]

    #[test]
    fn any_car_that_passes_stays_finite_under_any_controls(
        base in prop::sample::select(&CARS[..]),
        changes in prop::collection::vec((any::<prop::sample::Index>(), -4.0..4.0), 0..150),
        aids in any::<[bool; 6]>(),
        speed in 0.0f32..90.0,
        moves in prop::collection::vec((prop::array::uniform4(-1.5f32..1.5), any::<[bool; 3]>(), 1..150), 25),
    ) {
        let [abs, traction_control, stability, speed_sensitive_steering, ramped_steering, automatic_gears] = aids;
        let assists = Assists { abs, traction_control, stability, speed_sensitive_steering, ramped_steering, automatic_gears };
        let mut world = World::new(arena());
        world.add_car(Arc::new(mutant(base, &changes)), assists, Pose::default());
        world.place(0, Pose::default(), Vec3::NEG_Z * speed);
        for ([steer, throttle, brake, handbrake], buttons, ticks) in moves {
            let mut controls = Controls::new(steer, throttle + 0.5, brake).with_handbrake(handbrake - 0.5);
            [controls.keyed, controls.shift_up, controls.shift_down] = buttons;
            for _ in 0..ticks {
                world.step(&[controls]);
                let car = world.car(0);
                prop_assert!(car.velocity.length() < 300.0 && car.angular_velocity.length() < 300.0, "{car:?}");
                prop_assert!(car.pose.wheels.iter().all(|it| it.position.is_finite() && it.rotation.is_finite()));
                prop_assert!(car.rpm.is_finite() && car.fuel.is_finite());
            }
        }
    }
}
