//! What a learner senses, as numbers of about unit size.

use std::sync::LazyLock;

use chicane_physics::{CarState, Pose};
use chicane_tracks::Road;
use glam::Vec3;

use super::range_finder::{Edges, Ray};
use crate::course::ground_of;
use crate::{Car, Race};

/// Where the road is looked at, in metres ahead of the car.
const AHEAD: [f32; POINTS] =
    [5.0, 10.0, 16.0, 24.0, 34.0, 46.0, 60.0, 76.0, 95.0, 120.0, 150.0, 185.0, 225.0, 270.0];
const POINTS: usize = 14;
/// The range finders' angles, in degrees right of the car's nose.
const ANGLES: [f32; RAYS] = [-90.0, -50.0, -25.0, -12.0, -5.0, 0.0, 5.0, 12.0, 25.0, 50.0, 90.0];
const RAYS: usize = 11;
/// So many other cars are sensed, within so many metres along the road.
const RIVALS: usize = 4;
const RIVAL_REACH: f32 = 100.0;

/// A run of numbers in a state.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// As docs/bots.md has it.
    pub name: &'static str,
    /// How many numbers it has.
    pub size: usize,
    /// What 1 stands for, in metres, seconds and radians.
    pub scale: f32,
}

impl Field {
    /// No number of a state is further than this from 0.
    pub const LIMIT: f32 = 5.0;

    const fn new(name: &'static str, size: usize, scale: f32) -> Self {
        Self { name, size, scale }
    }
}

/// The parts of a state, in order.
pub const STATE_FIELDS: &[Field] = &[
    Field::new("velocity", 3, 30.0),
    Field::new("yaw_rate", 1, 1.0),
    Field::new("tilt", 3, 1.0),
    Field::new("steering", 1, 1.0),
    Field::new("pedals", 2, 1.0),
    Field::new("revs", 1, 1.0),
    Field::new("gear", 1, 5.0),
    Field::new("slide", 4, 1.0),
    Field::new("grip", 4, 1.0),
    Field::new("lateral", 1, 1.0),
    Field::new("heading", 1, 0.7),
    Field::new("road_bearing", POINTS, 0.7),
    Field::new("road_curvature", POINTS, 0.025),
    Field::new("road_slope", POINTS, 0.2),
    Field::new("road_width", POINTS, 15.0),
    Field::new("road_grip", POINTS, 1.0),
    Field::new("ranges", RAYS, 50.0),
    Field::new("rival_present", RIVALS, 1.0),
    Field::new("rival_position", 2 * RIVALS, 25.0),
    Field::new("rival_velocity", 2 * RIVALS, 15.0),
];

/// How many numbers a state has.
pub const STATE_SIZE: usize = {
    let (mut size, mut field) = (0, 0);
    while field < STATE_FIELDS.len() {
        (size, field) = (size + STATE_FIELDS[field].size, field + 1);
    }
    size
};

/// What each number is multiplied by.
static FACTORS: LazyLock<Vec<f32>> = LazyLock::new(|| {
    STATE_FIELDS.iter().flat_map(|it| std::iter::repeat_n(1.0 / it.scale, it.size)).collect()
});
/// The sine and the cosine of each of the angles.
static TURNS: LazyLock<[(f32, f32); RAYS]> =
    LazyLock::new(|| ANGLES.map(|degrees| libm::sincosf(degrees.to_radians())));

/// A car's place and its own axes.
struct Axes {
    origin: Vec3,
    forward: Vec3,
    right: Vec3,
    up: Vec3,
}

impl Axes {
    fn of(body: &Pose) -> Self {
        Self { origin: body.position, forward: body.forward(), right: body.right(), up: body.up() }
    }

    /// Forward and right.
    fn flat(&self, vector: Vec3) -> [f32; 2] {
        [vector.dot(self.forward), vector.dot(self.right)]
    }
}

/// Where the front wheels point, as a share of the lock.
pub(super) fn steering(car: &CarState) -> f32 {
    car.wheels[0].steer_angle.midpoint(car.wheels[1].steer_angle) / car.steering_lock.max(1e-3)
}

pub(super) fn observe(race: &Race, index: usize, edges: &[Edges], state: &mut Vec<f32>) {
    let car = &race.cars()[index];
    let axes = Axes::of(&car.state.pose.body);
    let (road, distance) = car.progress.along(race.track());
    state.clear();
    sense_car(car, &axes, state);
    sense_road(race, car, (road, distance), &axes, state);

    let (frame, edges) =
        (car.progress.frame(), &edges[car.progress.branch().map_or(0, |it| it + 1)]);
    let is_on_road =
        car.progress.on_course && car.progress.position().lateral.abs() < frame.half_width;
    state.extend(TURNS.map(|(sin, cos)| {
        let Axes { origin, forward, right, .. } = axes;
        let ray =
            Ray { origin, along: forward * cos + right * sin, across: right * cos - forward * sin };
        if is_on_road { edges.range(&ray, distance, frame.forward) } else { 0.0 }
    }));
    sense_rivals(race, index, &axes, state);
    for (number, factor) in state.iter_mut().zip(&*FACTORS) {
        *number = (*number * factor).clamp(-Field::LIMIT, Field::LIMIT);
    }
}

fn sense_car(car: &Car, axes: &Axes, state: &mut Vec<f32>) {
    let (own, frame) = (&car.state, car.progress.frame());
    state.extend(axes.flat(own.velocity));
    state.extend([own.velocity.dot(axes.up), own.yaw_rate()]);
    state.extend([axes.forward.y, axes.right.y, axes.up.y]);
    state.extend([steering(own), own.engine_load, own.brake]);
    state.extend([own.rpm / car.spec().engine.limit_rpm, own.gear.into()]);
    state.extend(own.wheels.iter().map(|wheel| wheel.slide));
    state.extend(own.wheels.iter().map(|wheel| wheel.contact.map_or(0.0, |it| it.ground.grip)));
    state.push(car.progress.position().lateral / frame.half_width);
    state.push(libm::atan2f(axes.forward.dot(frame.right), axes.forward.dot(frame.forward)));
}

fn sense_road(race: &Race, car: &Car, on: (&Road, f32), axes: &Axes, state: &mut Vec<f32>) {
    let ((road, distance), main) = (on, race.track().road());
    let branch = car.progress.branch().map(|number| &main.branches()[number]);
    let frames = AHEAD.map(|ahead| match (branch, distance + ahead - road.length()) {
        (Some(branch), beyond @ 0.0..) => main.frame_at(branch.from + branch.span() + beyond),
        _ => road.frame_at(distance + ahead),
    });
    state.extend(frames.iter().map(|frame| {
        let [forward, right] = axes.flat(frame.centre - axes.origin);
        libm::atan2f(right, forward)
    }));
    // The mean since the point before, so that no corner falls between two.
    let mut before = (car.progress.frame(), 0.0);
    state.extend(frames.iter().zip(AHEAD).map(|(frame, ahead)| {
        let (last, behind) = std::mem::replace(&mut before, (frame, ahead));
        let turn = libm::atan2f(frame.forward.dot(last.right), frame.forward.dot(last.forward));
        turn / (ahead - behind)
    }));
    state.extend(frames.iter().map(|frame| frame.forward.y));
    state.extend(frames.iter().map(|frame| if frame.gap { 0.0 } else { 2.0 * frame.half_width }));
    let (wetness, grip) = (race.track().wetness, race.grip_of(car));
    state.extend(frames.iter().map(|frame| grip * ground_of(frame.surface, wetness).grip));
}

/// Nearest first.
fn sense_rivals(race: &Race, index: usize, axes: &Axes, state: &mut Vec<f32>) {
    let near = race.around(index, [RIVAL_REACH; 2]).filter(|near| !near.car.is_ghost());
    let mut near: Vec<_> = near.map(|near| (near.ahead.abs(), near.index)).collect();
    near.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    near.dedup();
    let rivals: [_; RIVALS] = std::array::from_fn(|at| Some(&race.cars[near.get(at)?.1].state));
    let velocity = race.cars[index].state.velocity;
    state.extend(rivals.map(|rival| f32::from(rival.is_some())));
    let places = rivals.map(|rival| Some(rival?.pose.body.position - axes.origin));
    for vector in places.into_iter().chain(rivals.map(|rival| Some(rival?.velocity - velocity))) {
        state.extend(vector.map_or([0.0; 2], |vector| axes.flat(vector)));
    }
}
