//! How the shipped cars behave, on a proving ground.

use chicane_physics::{Assists, CarState, Controls, Ground, Pose, Scenery, TICK, World};
use glam::{Quat, Vec3, vec3};

use crate::support::{CARS, car};

pub(crate) struct Proving(pub(crate) World);

impl Proving {
    /// At the origin, going north.
    pub(crate) fn new(name: &str, assists: Assists, speed: f32, scenery: Scenery) -> Self {
        let mut world = World::new(scenery);
        world.add_car(car(name), assists, Pose::default());
        world.place(0, Pose::default(), Vec3::NEG_Z * speed);
        Self(world)
    }

    pub(crate) fn level(name: &str, assists: Assists, speed: f32) -> Self {
        Self::new(name, assists, speed, Scenery::plain(Ground::TARMAC))
    }

    /// The car after each tick. With `TRACES` naming a folder, they are saved there for plotting.
    pub(crate) fn drive(
        &mut self,
        seconds: f32,
        mut driver: impl FnMut(&CarState) -> Controls,
    ) -> Vec<CarState> {
        let tick = |_| {
            let controls = driver(self.0.car(0));
            self.0.step(&[controls]);
            record(self.0.car(0), controls);
            self.0.car(0).clone()
        };
        (0..(seconds / TICK).round() as u32).map(tick).collect()
    }

    fn hold(&mut self, seconds: f32, controls: Controls) -> CarState {
        self.drive(seconds, |_| controls).pop().unwrap()
    }
}

fn record(car: &CarState, controls: Controls) {
    use std::io::Write;
    let Some(folder) = std::env::var_os("TRACES") else { return };
    let name = std::thread::current().name().unwrap_or("trace").replace("::", "-");
    let path = std::path::Path::new(&folder).join(name + ".csv");
    let file = std::fs::File::options().create(true).append(true).open(path);
    let (body, drift) = (car.pose.body, car.drift_angle().to_degrees());
    let ([x, y, z], speed) = (body.position.to_array(), car.velocity.length());
    let (yaw_rate, pitch, roll) = (car.yaw_rate(), body.forward().y, body.right().y);
    let (steer, throttle) = (controls.steer(), controls.throttle());
    let row = format!("{x},{y},{z},{speed},{drift},{yaw_rate},{pitch},{roll},{steer},{throttle}");
    writeln!(file.unwrap(), "{row}").unwrap();
}

pub(crate) fn most(states: &[CarState], of: impl Fn(&CarState) -> f32) -> f32 {
    states.iter().map(of).fold(f32::MIN, f32::max)
}

/// How far the car points from the way that it goes, in radians.
pub(crate) fn slide(car: &CarState) -> f32 {
    car.drift_angle().abs()
}

fn height(car: &CarState) -> f32 {
    car.pose.body.position.y
}

/// A strip of ground from `left` to `right`, whose height and Z run through `profile`, northwards.
fn strip(scenery: &mut Scenery, [left, right]: [f32; 2], profile: &[(f32, f32)]) {
    for pair in profile.windows(2) {
        let [(y0, z0), (y1, z1)] = [pair[0], pair[1]];
        let corners =
            [vec3(left, y0, z0), vec3(right, y0, z0), vec3(right, y1, z1), vec3(left, y1, z1)];
        scenery.add_ground(&corners, &[[0, 1, 2], [0, 2, 3]], Ground::TARMAC);
    }
}

#[test]
fn the_handbrake_holds_on_a_20_per_cent_slope() {
    for name in CARS {
        for turn in [0.0, 1.0, std::f32::consts::PI] {
            let mut scenery = Scenery::default();
            strip(&mut scenery, [-20.0, 20.0], &[(-4.0, 20.0), (4.0, -20.0)]);
            let mut test = Proving::new(name, Assists::default(), 0.0, scenery);
            let rotation = Quat::from_rotation_x(0.2_f32.atan()) * Quat::from_rotation_y(turn);
            test.0.place(0, Pose { position: Vec3::ZERO, rotation }, Vec3::ZERO);
            let parked = Controls::default().with_handbrake(1.0);
            let [before, after] =
                [2.0, 60.0].map(|seconds| test.hold(seconds, parked).pose.body.position);
            assert!(before.distance(after) < 0.01, "{name} crept {} m", before.distance(after));
            let released = test.hold(4.0, Controls::default()).pose.body.position;
            assert!(before.length() < 0.1 && released.y < -0.5);
        }
    }
}

#[test]
fn the_coupe_holds_a_drift_and_catches_it_with_countersteer() {
    let mut test = Proving::level("coupe", Assists::OFF, 15.0);
    // A right-hand turn, and a tug on the handbrake to break the tail loose.
    test.hold(0.5, Controls::new(0.25, 0.4, 0.0));
    test.hold(0.28, Controls::new(0.25, 1.0, 0.0).with_handbrake(1.0));
    assert!(test.0.car(0).wheels[2].spin.abs() < 1.0, "the engine overcame the handbrake");
    let mut last = test.0.car(0).drift_angle();
    let mut balance = |car: &CarState, wanted: f32, throttle: f32| {
        let angle = car.drift_angle();
        let rate = (angle - std::mem::replace(&mut last, angle)) / TICK;
        let wheels = 0.7 * angle + 1.2 * (angle - wanted) + 0.16 * rate;
        Controls::new(wheels / car.steering_lock, throttle + 1.5 * (angle - wanted).min(0.3), 0.0)
    };
    test.drive(1.0, |car| balance(car, -0.52, 0.8));
    let held = test.drive(3.5, |car| balance(car, -0.52, 0.8));
    for car in &held {
        let angle = -car.drift_angle().to_degrees();
        assert!((20.0..=40.0).contains(&angle) && car.speed > 8.0, "{angle}° at {} m/s", car.speed);
        assert!(car.wheels[0].steer_angle < 0.0 && car.yaw_rate() > 0.0, "no opposite lock");
    }
    let caught = test.drive(3.0, |car| balance(car, 0.0, 0.3));
    assert!(most(&caught, |car| car.drift_angle()) < 0.1, "it snapped the other way");
    assert!(most(&caught[240..], slide) < 0.03 && caught[359].speed > 8.0);
}

#[test]
fn the_hatch_tightens_its_line_on_a_lifted_throttle() {
    let mut test = Proving::level("hatch", Assists::OFF, 20.0);
    let cornering = test.drive(6.0, |car| Controls::new(0.14, 0.3 + 0.3 * (20.0 - car.speed), 0.0));
    let lifted = test.drive(1.0, |_| Controls::new(0.14, 0.0, 0.0));
    let (before, after) = (&cornering[719], &lifted[95]);
    // Slowing tightens any car's line. This one turns faster, with its tail further out.
    let gain = after.yaw_rate() / before.yaw_rate();
    assert!(before.yaw_rate() > 0.0 && gain > 1.1, "{gain}");
    assert!(after.drift_angle() < before.drift_angle() - 0.01);
    assert!(most(&test.drive(3.0, |_| Controls::new(0.14, 0.0, 0.0)), slide) < 0.3);
}

#[test]
fn every_car_takes_a_kerb_cleanly() {
    for name in CARS {
        let mut scenery = Scenery::plain(Ground::TARMAC);
        // 6 cm high with 2 cm ribs, under the right wheels: harsher than any that a track builds.
        // Half of that is still harsher, and is as much as a kart's small wheels can take.
        let scale = if name == "kart" { 0.5 } else { 1.0 };
        let rib = |i: u8| scale * (0.06 + 0.02 * f32::from(i % 2));
        let top = |i: u8| if i.is_multiple_of(40) { 0.0 } else { rib(i) };
        let ribs = (0..=40).map(|i| (top(i), -15.0 - 0.5 * f32::from(i)));
        strip(&mut scenery, [0.3, 3.0], &ribs.collect::<Vec<_>>());
        let run = Proving::new(name, Assists::OFF, 30.0, scenery)
            .drive(3.0, |_| Controls::new(0.0, 0.3, 0.0));
        assert!(
            most(&run, |car| car.wheels[1].compression) > 0.03 * scale,
            "{name} never felt the kerb"
        );
        assert!(most(&run, slide) < 0.04, "{name} was thrown sideways");
        assert!(most(&run, height) < 0.12, "{name} was launched");
        let last = &run[359];
        // A kart loses more to the air alone.
        let least = if name == "kart" { 27.5 } else { 28.5 };
        assert!(last.speed > least && last.pose.body.forward().x.abs() < 0.05, "{name}: {last:?}");
    }
}

#[test]
fn every_car_lands_a_2_m_jump_cleanly() {
    for (name, speed) in CARS.into_iter().flat_map(|name| [(name, 20.0), (name, 32.0)]) {
        let mut scenery = Scenery::plain(Ground::TARMAC);
        let ramp = [(0.0, -10.0), (0.15, -15.0), (0.5, -20.0), (2.0, -35.0)];
        strip(&mut scenery, [-5.0, 5.0], &ramp);
        let run = Proving::new(name, Assists::OFF, speed, scenery)
            .drive(5.5, |_| Controls::new(0.0, 0.25, 0.0));
        let take_off = run.iter().position(CarState::is_airborne).unwrap();
        let landing = take_off + run[take_off..].iter().position(|car| !car.is_airborne()).unwrap();
        let (after, case) = (&run[landing..], format!("{name} at {speed} m/s"));
        assert!(most(&run, height) > 2.0);
        assert!(most(&run, |car| car.pose.body.forward().y.abs()) < 0.35, "{case} tumbled");
        assert!(most(&after[12..], height) < 0.3, "{case} bounced");
        assert!(most(after, slide) < 0.05, "{case} slewed");
        assert!(after[60].speed > 0.88 * run[landing - 1].speed, "{case} dug in");
        assert!(most(&after[180..], |car| car.velocity.y.abs()) < 0.05, "{case} did not settle");
    }
}

#[test]
fn each_assist_does_its_job_and_can_be_turned_off() {
    let with = |change: fn(&mut Assists)| {
        let mut assists = Assists::OFF;
        change(&mut assists);
        [Assists::OFF, assists]
    };
    let stopping = with(|aids| aids.abs = true)
        .map(|aids| Proving::level("hatch", aids, 30.0).hold(1.0, Controls::new(0.0, 0.0, 1.0)));
    assert!(stopping[0].wheels[0].spin < 1.0 && stopping[1].wheels[0].spin > 40.0);
    assert!(stopping[1].speed < stopping[0].speed - 0.5);

    let snow = || Scenery::plain(Ground { grip: 0.45, ..Ground::TARMAC });
    let starting = with(|aids| aids.traction_control = true).map(|aids| {
        Proving::new("coupe", aids, 0.0, snow()).hold(2.0, Controls::new(0.0, 1.0, 0.0))
    });
    assert!(starting[0].wheels[2].slide > 0.9 && starting[1].wheels[2].slide < 0.2);

    let turn =
        |aids| Proving::level("coupe", aids, 12.0).drive(3.0, |_| Controls::new(0.25, 1.0, 0.0));
    let sliding = with(|aids| aids.stability = true).map(|aids| most(&turn(aids), slide));
    assert!(sliding[0] > 0.6 && sliding[1] < 0.25, "{sliding:?}");

    let lock = with(|aids| aids.speed_sensitive_steering = true).map(|aids| {
        Proving::level("hatch", aids, 30.0).hold(0.1, Controls::default()).steering_lock
    });
    assert!(lock[1] < lock[0] / 4.0);

    let mut key = Controls::new(1.0, 0.0, 0.0);
    key.keyed = true;
    let wound = with(|aids| aids.ramped_steering = true)
        .map(|aids| Proving::level("hatch", aids, 0.0).hold(0.1, key).wheels[0].steer_angle);
    assert!(wound[1] < 0.45 * wound[0]);
}

#[test]
fn manual_gears_change_once_a_press_and_refuse_to_over_rev() {
    let mut test =
        Proving::level("hatch", Assists { automatic_gears: false, ..Assists::default() }, 0.0);
    let [mut up, mut down] = [Controls::new(0.0, 1.0, 0.0); 2];
    let flat_out = test.hold(5.0, up);
    assert!(flat_out.gear == 1 && flat_out.rpm > 6700.0);
    (up.shift_up, down.shift_down) = (true, true);
    assert_eq!(test.hold(3.0, up).gear, 2);
    assert_eq!(test.hold(0.5, down).gear, 2);
}

#[test]
fn fuel_is_burnt_and_has_weight() {
    let mut test = Proving::level("racer", Assists::default(), 0.0);
    let weight = |test: &mut Proving| {
        test.0.place(0, Pose::default(), Vec3::ZERO);
        let car = test.hold(3.0, Controls::default());
        (car.fuel, car.wheels.iter().map(|wheel| wheel.contact.unwrap().load).sum::<f32>() / 9.81)
    };
    let full = weight(&mut test);
    test.hold(120.0, Controls::new(0.0, 1.0, 0.0));
    let later = weight(&mut test);
    let (litres, kilograms) = (full.0 - later.0, full.1 - later.1);
    assert!((2.0..8.0).contains(&litres), "{litres} l");
    assert!((kilograms - 0.74 * litres).abs() < 0.4, "{litres} l weighed {kilograms} kg");
}
