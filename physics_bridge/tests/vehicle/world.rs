//! Controls, contacts and snapshots.

use chicane_physics::{
    Assists, Block, CarSnapshot, Controls, Ground, Obstacle, Pose, Scenery, World,
};
use glam::Vec3;

use crate::handling::Proving;
use crate::support::car;

fn ahead(metres: f32, height: f32) -> Pose {
    Pose { position: Vec3::new(0.0, height, -metres), ..Pose::default() }
}

/// Coasts for two seconds, and returns each thing that the first car touched.
fn touched(world: &mut World) -> Vec<Obstacle> {
    let mut obstacles = Vec::new();
    for _ in 0..240 {
        world.step(&[]);
        let own = world.impacts().iter().filter(|impact| impact.car == 0);
        obstacles.extend(own.map(|impact| impact.obstacle));
    }
    obstacles.dedup();
    obstacles
}

#[test]
fn controls_survive_being_stored_as_steps() {
    for buttons in 0..64 {
        let steps = [-2047 + 64 * buttons, 255 - buttons, 2 * buttons, 3 * buttons, buttons];
        assert_eq!(Controls::from_steps(steps).to_steps(), steps);
    }
    assert_eq!(Controls::from_steps([i32::MIN, 999, -1, 0, 0]), Controls::new(-1.0, 1.0, 0.0));
}

#[test]
fn a_fixed_block_stops_a_car_and_a_loose_one_is_knocked_away() {
    for (mass, obstacle) in [(None, Obstacle::Wall), (Some(20.0), Obstacle::Prop)] {
        let mut scenery = Scenery::plain(Ground::TARMAC);
        let block = Block { pose: ahead(10.0, 0.5), half_extents: Vec3::splat(0.5), mass };
        scenery.add_block(block, None);
        let Proving(mut world) = Proving::new("hatch", Assists::default(), 10.0, scenery);
        assert_eq!(touched(&mut world), [obstacle]);
        assert_eq!(world.car(0).speed > 5.0, mass.is_some());
        assert!(world.prop_poses().all(|pose| pose.position.z < -15.0));
    }
}

#[test]
fn a_ghost_passes_through_the_car_that_a_solid_one_hits() {
    for (is_ghost, obstacles) in [(false, vec![Obstacle::Car(1)]), (true, vec![])] {
        let Proving(mut world) = Proving::level("hatch", Assists::default(), 10.0);
        world.add_car(car("coupe"), Assists::default(), ahead(10.0, 0.0));
        world.set_ghost(0, is_ghost);
        assert_eq!(touched(&mut world), obstacles);
    }
}

#[test]
fn a_snapshot_poses_a_car_and_its_wheels_find_the_ground() {
    let mut driven = Proving::level("rally", Assists::default(), 15.0);
    let state = driven.drive(2.0, |_| Controls::new(0.3, 0.5, 0.0)).pop().unwrap();
    let Proving(mut world) = Proving::level("rally", Assists::default(), 0.0);
    world.apply_snapshots(1, &[CarSnapshot::from(&state)]);
    let shown = world.car(0);
    assert_eq!((shown.pose.body, shown.gear), (state.pose.body, state.gear));
    for (shown, driven) in shown.pose.wheels.iter().zip(state.pose.wheels) {
        assert!(shown.position.distance(driven.position) < 0.005, "{shown:?} is not {driven:?}");
    }
}
