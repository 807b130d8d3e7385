use chicane_content::car_library;
use glam::{Quat, vec3};

use super::history::{LAG, TICKS_A_FRAME};
use super::*;

const OPEN: Sight = &|_, _| None;

/// The camera after each tick of a car that is at `path(seconds)`.
fn film(seconds: f32, sight: Sight, path: impl Fn(f32) -> Pose) -> Vec<(Pose, CameraPose)> {
    let car = car_library::load(None).unwrap();
    let mut camera = FollowCamera::behind(&car, path(0.0), Tuning::default(), sight);
    let after = |tick: u32| {
        let body = path(tick as f32 * TICK);
        camera.follow(body, 0.0, sight);
        (body, camera.pose_at(1.0))
    };
    (1..=(seconds / TICK) as u32).map(after).collect()
}

fn slalom(time: f32) -> Pose {
    let velocity = vec3(12.0 * (1.5 * time).cos(), 0.0, -30.0);
    Pose::facing(vec3(8.0 * (1.5 * time).sin(), 0.0, -30.0 * time), velocity, Vec3::Y)
}

/// Slides to a stop while it spins one and a half times, and then reverses.
fn spin(time: f32) -> Pose {
    let sliding = (time - 1.0).clamp(0.0, 3.0);
    let distance = 30.0 * time.min(1.0) + 30.0 * sliding - 5.0 * sliding * sliding
        + 6.0 * (time - 5.0).max(0.0);
    Pose {
        position: Vec3::NEG_Z * distance,
        rotation: Quat::from_rotation_y(sliding * std::f32::consts::PI),
    }
}

fn shows(camera: &CameraPose, body: &Pose) -> bool {
    let to_car = body.position + Vec3::Y * 0.7 - camera.eye;
    to_car.length() > 1.5 && to_car.angle_between(camera.target - camera.eye) < camera.fov_y / 2.0
}

#[test]
fn the_view_lies_along_the_line_from_exactly_30_frames_ago() {
    assert_eq!((LAG, TICKS_A_FRAME), (30, 2));
    let film = film(6.0, OPEN, slalom);
    let worst_error = |frames: usize| {
        let errors = (240..film.len()).map(|tick| {
            let (body, camera) = film[tick];
            let line = body.position - film[tick - frames * TICKS_A_FRAME].0.position;
            (camera.target - camera.eye).with_y(0.0).normalize().cross(line.normalize()).length()
        });
        errors.fold(0.0, f32::max)
    };
    assert!(worst_error(30) < 2e-4, "{}", worst_error(30));
    assert!(worst_error(29) > 3e-3 && worst_error(31) > 3e-3);
}

#[test]
fn the_trail_camera_rides_the_old_position() {
    let path = |time: f32| Pose { position: Vec3::NEG_Z * 40.0 * time, ..Pose::default() };
    let car = car_library::load(None).unwrap();
    let mut camera = FollowCamera::behind(&car, path(0.0), Tuning::default(), OPEN);
    camera.mode = CameraMode::Trail;
    (1..=240).for_each(|tick| camera.follow(path(tick as f32 * TICK), 40.0, OPEN));
    let wanted = path(1.5).position + vec3(0.0, TRAIL[1], TRAIL[0]);
    assert!(camera.pose_at(1.0).eye.distance(wanted) < 1e-3);
}

#[test]
fn a_rolling_car_does_not_roll_the_view() {
    let rolling = |time: f32| Pose {
        rotation: slalom(time).rotation * Quat::from_rotation_z(3.0 * time),
        ..slalom(time)
    };
    for ((_, level), (_, rolled)) in film(4.0, OPEN, slalom).iter().zip(film(4.0, OPEN, rolling)) {
        assert!(
            level.eye.distance(rolled.eye) < 1e-2 && level.target.distance(rolled.target) < 1e-2
        );
    }
}

#[test]
fn a_spin_and_reversing_keep_the_car_in_view_with_no_snap() {
    let film = film(9.0, OPEN, spin);
    assert!(film.iter().all(|(body, camera)| shows(camera, body)));
    for pair in film.windows(2) {
        let [before, after] = [0, 1].map(|i| pair[i].1.eye - pair[i].0.position);
        assert!(before.distance(after) < 0.15, "the boom's end leapt {}", before.distance(after));
    }
    let (body, camera) = film[film.len() - 1];
    assert!((camera.target - camera.eye).normalize().dot(body.forward()) > 0.9);
}

#[test]
fn a_fall_is_not_watched_from_overhead() {
    let falling = |time: f32| Pose {
        position: vec3(0.0, -4.9 * time * time, -15.0 * time),
        ..Pose::default()
    };
    for (body, camera) in film(5.0, OPEN, falling) {
        assert!((camera.target - camera.eye).normalize().y > -0.5 && shows(&camera, &body));
    }
}

#[test]
fn the_boom_stays_out_of_a_wall_and_a_roof() {
    const WALL: f32 = 2.2;
    const ROOF: f32 = 4.0;
    let sight = |from: Vec3, to: Vec3| {
        let shares = [(WALL - from.z) / (to.z - from.z), (ROOF - from.y) / (to.y - from.y)];
        let first = shares.into_iter().filter(|it| (0.0..=1.0).contains(it)).reduce(f32::min);
        first.map(|share| share * from.distance(to))
    };
    let backing_in =
        |time: f32| Pose { position: Vec3::Z * (4.0 * time - 10.0).min(0.0), ..Pose::default() };
    for (body, camera) in film(4.0, &sight, backing_in) {
        assert!(camera.eye.z < WALL - 0.3 && camera.eye.y < ROOF - 0.3, "{camera:?}");
        assert!(shows(&camera, &body), "{camera:?}");
    }
}

#[test]
fn the_field_of_view_widens_with_speed_unless_that_is_off() {
    let car = car_library::load(None).unwrap();
    let mut camera = FollowCamera::behind(&car, Pose::default(), Tuning::default(), OPEN);
    let mut field_at = |speed: f32, widens: bool| {
        camera.tuning.widens_with_speed = widens;
        (0..360).for_each(|_| camera.follow(Pose::default(), speed, OPEN));
        camera.pose_at(1.0).fov_y
    };
    assert!(field_at(60.0, true) > field_at(5.0, true) + 0.1);
    assert_eq!(field_at(60.0, false), field_at(5.0, false));
}

#[test]
fn the_lag_and_the_distance_can_be_set_and_the_player_can_look_back() {
    let path = |time: f32| Pose { position: Vec3::NEG_Z * 30.0 * time, ..Pose::default() };
    let behind = |tuning, mode, looks_back| {
        let car = car_library::load(None).unwrap();
        let mut camera = FollowCamera::behind(&car, path(0.0), tuning, OPEN);
        (camera.mode, camera.looks_back) = (mode, looks_back);
        (1..=240_u8).for_each(|tick| camera.follow(path(f32::from(tick) * TICK), 30.0, OPEN));
        camera.pose_at(1.0).eye.z - path(2.0).position.z
    };
    let (usual, own) = (Tuning::default(), Tuning { lag: 60, distance: 1.5, ..Tuning::default() });
    let [chase, trail] = [CameraMode::Chase, CameraMode::Trail]
        .map(|mode| [usual, own].map(|it| behind(it, mode, false)));
    assert!((chase[1] / chase[0] - 1.5).abs() < 0.01 && (trail[1] - trail[0] - 15.0).abs() < 0.01);
    assert!(behind(usual, CameraMode::Chase, true) < -4.0);
}

#[test]
fn scraping_along_a_tall_wall_leaves_the_camera_behind_the_car() {
    let wall = |from: Vec3, to: Vec3| {
        (to.x > 0.9).then(|| from.distance(to) * (0.9 - from.x) / (to.x - from.x))
    };
    let film =
        film(3.0, &wall, |time| Pose { position: Vec3::NEG_Z * 30.0 * time, ..Pose::default() });
    assert!(film.iter().all(|(body, camera)| camera.eye.z - body.position.z > 5.0));
}

#[test]
fn through_every_stunt_the_car_stays_in_view_and_up_eases_over_and_back() {
    use chicane_race::{Difficulty, Drivers, RaceSetup, with_rivals};

    let json = r#"{ "format": 2, "name": "Stunts", "landscape": { "scenery": 0 }, "road": { "start": 200, "points": [
        { "x": -400, "z": 0 }, { "x": 0, "z": 0 }, { "x": 400, "z": 0 }, { "x": 480, "z": 80 },
        { "x": 400, "z": 160 }, { "x": 0, "z": 160 }, { "x": -400, "z": 160 }, { "x": -480, "z": 80 }] },
        "stunts": [{ "kind": "corkscrew", "at": 610 }, { "kind": "wall_ride", "at": 925 }, { "kind": "loop", "at": 1550 }] }"#;
    let track = chicane_tracks::Track::from_json("", json.as_bytes()).unwrap();
    let rivals = with_rivals(Vec::new(), 1, Difficulty::Expert, Vec::new());
    let mut race = Race::new(track.into(), RaceSetup::new(rivals, 1));
    let (mut drivers, mut camera) =
        (Drivers::new(&race), FollowCamera::new(&race, 0, Tuning::default()));
    let attitude = |pose: &CameraPose| {
        Quat::from_affine3a(&chicane_engine::gfx::uvn(pose.eye, pose.target, pose.up)).normalize()
    };
    let (mut before, mut least_up) = (camera.pose_at(1.0), 1.0_f32);
    while race.cars()[0].progress().distance() < 1750.0 {
        race.step(drivers.controls(&race, &[]));
        camera.after_tick(&race);
        let (car, pose) = (&race.cars()[0], camera.pose_at(1.0));
        let (body, at) = (car.state().pose.body, car.progress().distance());
        let to_car = body.point(Vec3::Y * 0.7) - pose.eye;
        assert!(to_car.angle_between(pose.target - pose.eye) < 0.35 * pose.fov_y, "at {at}");
        let rate = attitude(&before).angle_between(attitude(&pose)) / TICK;
        assert!(rate < 6.0, "{rate} rad/s at {at}");
        assert!(car.progress().frame().up.y < 0.71 || pose.up.y > 0.9999, "at {at}");
        (before, least_up) = (pose, least_up.min(pose.up.y));
    }
    assert!(least_up < -0.95 && race.cars()[0].resets() == 0);
}
