//! Roads are smooth, walls are solid, and surfaces differ.

use chicane_physics::{Controls, Pose, TICK};
use chicane_race::{Driver, surface_of};
use chicane_tracks::Surface;
use glam::{Quat, Vec3};

use crate::support::{CARS, EXPERT, Heat, on_road, stadium};

#[test]
fn seams_the_join_and_the_sensors_neither_launch_nor_slow_a_car() {
    let track = stadium(1600.0, "", "");
    let grids = CARS.map(|name| (name, Heat::solo(&track, name)));
    for ((name, grid), kmh) in
        grids.iter().flat_map(|grid| [50.0, 150.0, 300.0].map(|kmh| (grid, kmh)))
    {
        let (mut heat, speed) = (grid.clone(), kmh / 3.6);
        let pose = on_road(&track, -3.5 * speed, 1.7);
        heat.launch(0, pose, speed);
        // Downforce takes a moment to press the car on to its springs.
        heat.run(1.0, Controls::new(0.0, 0.3, 0.0));
        while heat.position().x < 150.0 {
            let before = heat.state().speed;
            heat.tick(Controls::new(0.0, if before < speed { 1.0 } else { 0.1 }, 0.0));
            let car = heat.state();
            assert!(car.velocity.y.abs() < 0.1, "{name} at {kmh}: {} m/s upwards", car.velocity.y);
            assert!((before - car.speed) / TICK < 6.0, "{name} at {kmh} was checked");
        }
    }
}

#[test]
fn walls_do_not_leak_or_fling_and_a_glance_slides_along() {
    let blows =
        [5.0_f32, 45.0, 90.0].map(|angle| [10.0, 40.0, 70.0, 100.0].map(|speed| (angle, speed)));
    for barrier in ["armco", "concrete", "tyres"] {
        let track =
            stadium(1600.0, &format!(r#""barrier":"{barrier}","verge":"tarmac","runoff":3,"#), "");
        let limit = track.road().frame_at(100.0).right_limit;
        let grids = CARS.map(|name| (name, Heat::solo(&track, name)));
        for ((name, grid), (degrees, speed)) in
            grids.iter().flat_map(|grid| blows.as_flattened().iter().map(move |&blow| (grid, blow)))
        {
            let case = format!("{name} into {barrier} at {degrees}° and {speed} m/s");
            let mut heat = grid.clone();
            let start = on_road(&track, 10.0, limit - if degrees < 10.0 { 1.6 } else { 5.0 });
            let rotation = start.rotation * Quat::from_rotation_y(-degrees.to_radians());
            heat.launch(0, Pose { rotation, ..start }, speed);
            let (mut highest, mut slowest) = (0.0_f32, speed);
            for _ in 0..180 {
                heat.tick(Controls::default());
                let car = heat.state();
                let energy = car.velocity.length_squared() + 2.0 * 9.81 * car.pose.body.position.y;
                assert!(energy < speed * speed * 1.01, "{case} gained energy");
                assert!(car.pose.body.position.z < limit, "{case} went through");
                highest = highest.max(car.pose.body.position.y);
                slowest = slowest.min(car.velocity.x);
            }
            assert!(heat.first().wall_hits() > 0 && highest < 1.0, "{case} rose {highest} m");
            assert!(degrees > 10.0 || slowest > 0.75 * speed, "{case} was slowed to {slowest}");
        }
    }
}

#[test]
fn each_wheel_feels_its_own_surface() {
    let track = stadium(600.0, r#""verge":"gravel","kerbs":false,"width":12,"#, "");
    let mut heat = Heat::solo(&track, "hatch");
    heat.race.place_car(0, on_road(&track, 20.0, 6.0), Vec3::ZERO);
    heat.run(0.2, Controls::default());
    let surfaces = heat.state().wheels.map(|wheel| surface_of(&wheel.contact.unwrap().ground));
    assert_eq!(surfaces, [Surface::Tarmac, Surface::Gravel, Surface::Tarmac, Surface::Gravel]);
}

#[test]
fn looser_and_wetter_roads_take_longer_to_stop_on() {
    let stop = |(surface, weather): (&str, &str)| {
        let road = format!(r#""surface":"{surface}","#);
        let track = stadium(600.0, &road, &format!(r#""weather":"{weather}","#));
        let (mut heat, pose) = (Heat::solo(&track, "hatch"), on_road(&track, 0.0, 0.0));
        heat.launch(0, pose, 25.0);
        while heat.state().speed > 0.5 {
            heat.tick(Controls::new(0.0, 0.0, 1.0));
        }
        heat.position().x
    };
    let roads = [("tarmac", "clear"), ("tarmac", "rain"), ("gravel", "clear"), ("snow", "clear")];
    let distances = roads.map(stop);
    assert!(distances.is_sorted_by(|a, b| a * 1.05 < *b), "{distances:?}");
}

#[test]
fn cars_push_each_other_and_a_slipstream_gives_a_tow() {
    let track = stadium(3000.0, "", "");
    let speeds_after = |lateral: f32, gap: f32, speeds: [f32; 2]| {
        let mut heat = Heat::new(&track, &[("hatch", Driver::Player); 2], 1);
        heat.launch(0, on_road(&track, -20.0, lateral), speeds[0]);
        heat.launch(1, on_road(&track, gap - 20.0, 0.0), speeds[1]);
        heat.run(2.0, Controls::default());
        [0, 1].map(|car| heat.race.cars()[car].state().speed)
    };
    assert!(speeds_after(0.0, 12.0, [60.0; 2])[0] > speeds_after(4.0, 12.0, [60.0; 2])[0] + 0.4);
    let [behind, ahead] = speeds_after(0.0, 8.0, [20.0, 0.0]);
    assert!(ahead > 7.0 && behind < ahead + 0.5 && behind + ahead < 20.0, "{behind}, {ahead}");
}

#[test]
fn a_race_has_one_hash_in_every_build() {
    // No scenery stands within a car's reach here, so only the road and the race can change it.
    let track =
        stadium(300.0, r#""width":14,"barrier":"concrete","runoff":4,"verge":"grass","#, "");
    let mut heat = Heat::new(&track, &CARS.map(|name| (name, EXPERT)), 2);
    heat.run_until(120.0, chicane_race::Race::is_over);
    assert_eq!(format!("{:016x}", heat.race.state_hash()), "24f3b651e8d4a100");
}
