//! Measures a car by driving it on a level proving ground, with the default assists.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{Quat, Vec3};

use crate::{
    Assists, CarSpec, CarState, Controls, GRAVITY, Ground, Pose, Scenery, TICK, TICK_RATE, World,
};

/// 100 km/h, in m/s.
const HUNDRED: f32 = 100.0 / 3.6;
/// The skidpad's radius, as road testers use it, and how far from it a car may stray. In metres.
const PAD_RADIUS: f32 = 45.0;
const PAD_WIDTH: f32 = 1.5;
/// How fast the speed on the skidpad is raised, in m/s².
const PAD_GAIN: f32 = 0.1;
/// No test runs longer than this, in ticks.
const TIMEOUT: u32 = 200 * TICK_RATE;

/// A car's measured performance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dyno {
    /// From rest to 100 km/h, in seconds; none if the car never gets there.
    pub zero_to_100: Option<f32>,
    /// From 100 km/h to rest, in metres.
    pub brake_100_to_0: f32,
    /// The most sideways acceleration that is held for two seconds, in g.
    pub skidpad: f32,
    /// In m/s.
    pub top_speed: f32,
}

impl Dyno {
    /// Drives the tests. `spec` must have no [faults](CarSpec::faults).
    pub fn measure(spec: &Arc<CarSpec>) -> Self {
        let (zero_to_100, top_speed) = accelerate(Run::new(spec, Vec3::Z * 9900.0, 0.0));
        Self {
            zero_to_100,
            brake_100_to_0: brake(Run::new(spec, Vec3::ZERO, HUNDRED + 3.0)),
            skidpad: circle(Run::new(spec, Vec3::NEG_X * PAD_RADIUS, 8.0), spec.body.wheelbase),
            top_speed,
        }
    }
}

struct Run(World);

impl Run {
    /// A car that faces north and has settled on its springs.
    fn new(spec: &Arc<CarSpec>, position: Vec3, speed: f32) -> Self {
        let mut world = World::new(Scenery::plain(Ground::TARMAC));
        let pose = Pose { position, rotation: Quat::IDENTITY };
        world.add_car(spec.clone(), Assists::default(), pose);
        world.place(0, pose, Vec3::NEG_Z * speed);
        (0..TICK_RATE / 2).for_each(|_| world.step(&[]));
        Self(world)
    }

    fn car(&self) -> &CarState {
        self.0.car(0)
    }

    /// A tick on the pedals, steering to keep the car facing north.
    fn straight(&mut self, throttle: f32, brake: f32) -> &CarState {
        let steer = -4.0 * self.car().pose.body.forward().x - 0.5 * self.car().yaw_rate();
        self.0.step(&[Controls::new(steer, throttle, brake)]);
        self.car()
    }
}

fn accelerate(mut run: Run) -> (Option<f32>, f32) {
    let (mut zero_to_100, mut top, mut gained_at) = (None, 0.0, 0);
    for tick in 1..TIMEOUT {
        let car = run.straight(1.0, 0.0);
        if car.speed >= HUNDRED {
            zero_to_100.get_or_insert(tick as f32 * TICK);
        }
        if car.speed > top + 0.02 {
            (top, gained_at) = (car.speed, tick);
        }
        if tick > gained_at + 4 * TICK_RATE || car.pose.body.position.z < -9900.0 {
            break;
        }
    }
    (zero_to_100, top)
}

fn brake(mut run: Run) -> f32 {
    let mut from = run.car().pose.body.position;
    for _ in 0..TIMEOUT {
        let is_braking = run.car().speed <= HUNDRED;
        let car = run.straight(0.0, f32::from(is_braking));
        if !is_braking {
            from = car.pose.body.position;
        } else if car.speed < 0.05 {
            break;
        }
    }
    from.distance(run.car().pose.body.position)
}

/// Circles the origin to the right, ever faster, until the car cannot hold the line.
fn circle(mut run: Run, wheelbase: f32) -> f32 {
    const HELD: usize = 2 * TICK_RATE as usize;
    let (mut recent, mut best, mut trim) = (VecDeque::new(), 0.0_f32, 0.0_f32);
    for tick in 0..TIMEOUT {
        let car = run.car();
        let (outward, radius) = car.pose.body.position.with_y(0.0).normalize_and_length();
        let (wide, widening) = (radius - PAD_RADIUS, car.velocity.dot(outward));
        if wide.abs() > PAD_WIDTH && tick > 5 * TICK_RATE {
            break;
        }
        trim += 0.02 * wide * TICK;
        let angle = wheelbase / PAD_RADIUS + 0.04 * wide + 0.04 * widening + trim;
        let shortfall = 10.0 + PAD_GAIN * tick as f32 * TICK - car.speed;
        let (controls, before) =
            (Controls::new(angle / car.steering_lock, 0.5 * shortfall.min(1.2), 0.0), car.velocity);
        run.0.step(&[controls]);
        recent.push_back((before - run.car().velocity).dot(outward) / TICK);
        if recent.len() > HELD {
            recent.pop_front();
            best = best.max(recent.iter().sum::<f32>() / HELD as f32);
        }
    }
    best / GRAVITY
}
