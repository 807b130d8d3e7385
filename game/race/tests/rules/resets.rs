//! A reset is safe, gains nothing and never loops.

use chicane_physics::{Controls, Pose};
use chicane_race::{Driver, Event, Race};
use glam::{Quat, Vec3};

use crate::support::{EXPERT, Heat, on_road, resets, stadium};

const JUMP: &str = r#""jumps":[{"at":180,"height":1.5,"gap":10}],"#;

#[test]
fn a_reset_anywhere_leaves_the_car_upright_clear_no_further_on_and_able_to_finish() {
    let track = stadium(500.0, "", JUMP);
    let field = [("hatch", EXPERT), ("coupe", EXPERT), ("hatch", EXPERT)];
    let mut undisturbed = Heat::new(&track, &field, 1);
    let is_tried = |metres: &u32| metres.is_multiple_of(45) || (130..215).contains(metres);
    for distance in (0..track.lap_length() as u32 - 5).step_by(5).filter(is_tried).map(f64::from) {
        undisturbed.run_until(90.0, |race| race.cars()[0].progress().distance() > distance);
        let mut heat = undisturbed.clone();
        let before = heat.distance();
        heat.tick_with_reset();
        assert!(heat.race.events().contains(&Event::Reset { car: 0 }));
        heat.run(0.3, Controls::default());
        let body = heat.body();
        assert!(body.up().y > 0.97 && !heat.state().is_airborne(), "at {distance} m");
        assert!(heat.distance() < before + 0.5, "at {distance} m");
        heat.run_until(150.0, Race::is_over);
        assert_eq!(resets(&heat.race), 1, "at {distance} m");
    }
}

#[test]
fn a_car_is_never_put_down_in_traffic_and_is_a_ghost_until_it_is_clear() {
    let track = stadium(500.0, "", "");
    let mut heat = Heat::new(&track, &[("hatch", Driver::Player); 6], 1);
    for car in 0..6 {
        let pose =
            on_road(&track, 20.0 - 6.0 * (car / 2) as f32, if car % 2 == 0 { 3.0 } else { -1.0 });
        heat.race.place_car(car, pose, Vec3::ZERO);
    }
    heat.run(0.5, Controls::default());
    heat.tick_with_reset();
    let place = heat.position();
    let others = &heat.race.cars()[1..];
    assert!(others.iter().all(|car| car.state().pose.body.position.distance(place) > 6.0));

    heat.race.place_car(1, heat.body(), Vec3::ZERO);
    heat.run(5.0, Controls::default());
    assert!(heat.first().is_ghost() && heat.position().distance(place) < 0.1);
    heat.race.place_car(1, on_road(&track, 30.0, 0.0), Vec3::ZERO);
    heat.run(0.1, Controls::default());
    assert!(!heat.first().is_ghost());
}

#[test]
fn a_car_on_its_roof_is_put_back_unasked() {
    let track = stadium(500.0, "", "");
    let mut heat = Heat::solo(&track, "hatch");
    let body = heat.body();
    let rotation = body.rotation * Quat::from_rotation_z(std::f32::consts::PI);
    heat.race.place_car(0, Pose { position: body.point(Vec3::Y * 1.6), rotation }, Vec3::ZERO);
    heat.run(4.0, Controls::default());
    assert!(heat.first().resets() == 1 && heat.body().up().y > 0.99);
}

#[test]
fn a_car_too_slow_for_a_jump_drives_out_of_its_pit() {
    let mut heat = Heat::solo(&stadium(500.0, "", JUMP), "hatch");
    let mut lowest = 0.0_f32;
    while heat.distance() < 230.0 {
        lowest = lowest.min(heat.first().progress().position().height);
        let is_slow = heat.state().speed < 8.0;
        heat.tick(Controls::new(0.0, if is_slow { 0.6 } else { 0.0 }, 0.0));
        assert!(heat.race.clock() < 60.0, "the car was left at {:?}", heat.first().progress());
    }
    assert!(lowest < -0.5 && heat.first().resets() == 0, "it sank {lowest} m");
}

#[test]
fn a_changed_track_leaves_the_car_where_it_was_with_its_laps() {
    let mut heat = Heat::new(&stadium(300.0, "", ""), &[("hatch", EXPERT), ("coupe", EXPERT)], 3);
    heat.run_until(60.0, |race| race.cars()[0].timing().laps().len() == 1);
    let before = heat.state().clone();
    heat.race.change_track(stadium(500.0, r#""width":16,"#, ""));
    heat.tick(Controls::default());
    let after = heat.state();
    assert!(after.pose.body.position.distance(before.pose.body.position) < 0.5);
    assert!(after.velocity.distance(before.velocity) < 0.2);
    heat.run_until(150.0, Race::is_over);
    let laps = heat.first().timing().laps();
    assert!(laps.len() == 3 && laps[1].abs_diff(laps[2]).as_secs() < 2, "{laps:?}");
    assert_eq!(heat.first().resets(), 0);
}
