//! Roads are smooth, walls are solid, and surfaces differ.

use chicane_physics::{Controls, Pose, TICK};
use chicane_race::{Driver, surface_of};
use chicane_tracks::Surface;
use glam::{Quat, Vec3};

use crate::support::{CARS, EXPERT, Heat, on_road, stadium};

#[test]
fn seams_the_join_and_the_sensors_neither_launch_nor_slow_a_car() {
    let track = stadium(1600.0, "", "");
    for (name, kmh) in CARS.into_iter().flat_map(|name| [50.0, 150.0, 300.0].map(|kmh| (name, kmh)))
    {
        let (mut heat, speed) = (Heat::new(&track, &[(name, Driver::Player)], 1), kmh / 3.6);
        let pose = on_road(&track, -3.5 * speed, 1.7);
        heat.race.place_car(0, pose, pose.forward() * speed);
        // Downforce takes a moment to press the car on to its springs.
        heat.run(1.0, Controls::new(0.0, 0.3, 0.0));
        while heat.first().state().pose.body.position.x < 150.0 {
            let before = heat.first().state().speed;
            heat.tick(Controls::new(0.0, if before < speed { 1.0 } else { 0.1 }, 0.0));
            let car = heat.first().state();
            assert!(car.velocity.y.abs() < 0.1, "{name} at {kmh}: {} m/s upwards", car.velocity.y);
            assert!((before - car.speed) / TICK < 6.0, "{name} at {kmh} was checked");
        }
    }
}

#[test]
fn walls_do_not_leak_or_fling_and_a_glance_slides_along() {
    for barrier in ["armco", "concrete", "tyres"] {
        let track =
            stadium(1600.0, &format!(r#""barrier":"{barrier}","verge":"tarmac","runoff":3,"#), "");
        let limit = track.road().frame_at(100.0).right_limit;
        for (name, degrees, speed) in CARS.into_iter().flat_map(|name| {
            [5.0_f32, 45.0, 90.0]
                .into_iter()
                .flat_map(move |angle| [10.0, 40.0, 70.0, 100.0].map(|speed| (name, angle, speed)))
        }) {
            let case = format!("{name} into {barrier} at {degrees}° and {speed} m/s");
            let mut heat = Heat::new(&track, &[(name, Driver::Player)], 1);
            let start = on_road(&track, 10.0, limit - if degrees < 10.0 { 1.6 } else { 5.0 });
            let pose = Pose {
                rotation: start.rotation * Quat::from_rotation_y(-degrees.to_radians()),
                ..start
            };
            heat.race.place_car(0, pose, pose.forward() * speed);
            let (mut highest, mut slowest) = (0.0_f32, speed);
            for _ in 0..180 {
                heat.tick(Controls::default());
                let car = heat.first().state();
                let energy = car.velocity.length_squared() + 2.0 * 9.81 * car.pose.body.position.y;
                assert!(energy < speed * speed * 1.01, "{case} gained energy");
                assert!(car.pose.body.position.z < limit, "{case} went through");
                highest = highest.max(car.pose.body.position.y);
                slowest = slowest.min(car.velocity.x);
            }
            assert!(
                heat.first().wall_hits() > 0 && highest < 1.0,
                "{case} was flung {highest} m up"
            );
            assert!(degrees > 10.0 || slowest > 0.75 * speed, "{case} was slowed to {slowest}");
        }
    }
}

#[test]
fn riding_the_walls_with_no_steering_loses_to_every_medium_rival() {
    let home = crate::support::Home::new();
    home.write("flat-out.csv", "time,steer,throttle,brake\n0,0,1,0\n");
    for track in ["thunder-basin", "capo-sirena", "coyote-crossing"] {
        let flags = "--cars 4 --difficulty medium --laps 1 --inputs flat-out.csv --seconds 150";
        let race =
            home.json(&["sim", track].into_iter().chain(flags.split(' ')).collect::<Vec<_>>());
        let car = &race["cars"][0];
        assert!(car["place"] == 4 && car["wall_hits"].as_u64() > Some(0), "{track}: {car}");
    }
}

#[test]
fn each_wheel_feels_its_own_surface() {
    let track = stadium(600.0, r#""verge":"gravel","kerbs":false,"width":12,"#, "");
    let mut heat = Heat::new(&track, &[("hatch", Driver::Player)], 1);
    heat.race.place_car(0, on_road(&track, 20.0, 6.0), Vec3::ZERO);
    heat.run(0.2, Controls::default());
    let surfaces =
        heat.first().state().wheels.map(|wheel| surface_of(&wheel.contact.unwrap().ground));
    assert_eq!(surfaces, [Surface::Tarmac, Surface::Gravel, Surface::Tarmac, Surface::Gravel]);
}

#[test]
fn looser_and_wetter_roads_take_longer_to_stop_on() {
    let stop = |(surface, weather): (&str, &str)| {
        let track = stadium(
            600.0,
            &format!(r#""surface":"{surface}","#),
            &format!(r#""weather":"{weather}","#),
        );
        let (mut heat, pose) =
            (Heat::new(&track, &[("hatch", Driver::Player)], 1), on_road(&track, 0.0, 0.0));
        heat.race.place_car(0, pose, pose.forward() * 25.0);
        while heat.first().state().speed > 0.5 {
            heat.tick(Controls::new(0.0, 0.0, 1.0));
        }
        heat.first().state().pose.body.position.x
    };
    let roads = [("tarmac", "clear"), ("tarmac", "rain"), ("gravel", "clear"), ("snow", "clear")];
    let distances = roads.map(stop);
    assert!(distances.is_sorted_by(|a, b| a * 1.05 < *b), "{distances:?}");
}

#[test]
fn cars_push_each_other_and_a_slipstream_gives_a_tow() {
    let track = stadium(3000.0, "", "");
    let speeds_after = |lateral: f32, gap: f32, speeds: [f32; 2]| {
        let mut heat =
            Heat::new(&track, &[("hatch", Driver::Player), ("hatch", Driver::Player)], 1);
        for (car, pose) in [on_road(&track, -20.0, lateral), on_road(&track, gap - 20.0, 0.0)]
            .into_iter()
            .enumerate()
        {
            heat.race.place_car(car, pose, pose.forward() * speeds[car]);
        }
        heat.run(2.0, Controls::default());
        [0, 1].map(|car| heat.race.cars()[car].state().speed)
    };
    assert!(speeds_after(0.0, 12.0, [60.0; 2])[0] > speeds_after(4.0, 12.0, [60.0; 2])[0] + 0.4);
    let shunted = speeds_after(0.0, 8.0, [20.0, 0.0]);
    assert!(
        shunted[1] > 7.0 && shunted[0] < shunted[1] + 0.5 && shunted[0] + shunted[1] < 20.0,
        "{shunted:?}"
    );
}

#[test]
fn a_race_has_one_hash_in_every_build() {
    // No scenery stands within a car's reach here, so only the road and the race can change it.
    let track =
        stadium(300.0, r#""width":14,"barrier":"concrete","runoff":4,"verge":"grass","#, "");
    let mut heat = Heat::new(&track, &CARS.map(|name| (name, EXPERT)), 2);
    heat.run_until(120.0, chicane_race::Race::is_over);
    assert_eq!(format!("{:016x}", heat.race.state_hash()), "e240d6b0467927d3");
}
