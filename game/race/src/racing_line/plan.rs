//! How fast a car can go along a path.
//!
//! Each node has a limit from its bend. A pass backwards lowers that to what the brakes allow, and a
//! pass forwards to what the engine allows. Grip that cornering uses is not there for either.

use chicane_physics::{CarSpec, Envelope, GRAVITY, Ground};
use chicane_tracks::{Road, Track};
use glam::Vec3;

use super::line::shape_at;
use crate::course::ground_of;

/// In m/s.
const FASTEST: f32 = 140.0;
const SLOWEST: f32 = 3.0;
/// A flight may land this many metres beside the path, and this many m/s into the ground.
const LANDING_MISS: f32 = 1.2;
const LANDING_SPEED: f32 = 8.0;
/// A jump should land at least this many nodes past its gap.
const LANDING_SPARE: usize = 2;
/// The most weight that is counted on, as a multiple of level ground's: a dip is soon over.
const HEAVIEST: f32 = 1.6;
/// In a stunt: the least weight to keep on the wheels, the most that counts for grip, and the most
/// that springs and floor can bear.
const STUNT_WEIGHTS: [f32; 3] = [0.6, 2.5, 7.0];
/// A car that needs so many times its grip slides off a stunt.
const SLIDES_OFF: f32 = 1.5;
/// The share of the engine's pull that is counted on before a stunt, and in one, where the floor may scrape.
const SURE_PULL: [f32; 2] = [0.7, 0.15];
/// A rival aims for this many times the least speed that a stunt needs.
pub(crate) const STUNT_MARGIN: f32 = 1.1;

/// The shares of the car's grip that a driver uses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GripUsage {
    pub(crate) cornering: f32,
    pub(crate) braking: f32,
    /// What its tyres and the rain multiply the track's own grip by.
    pub(crate) tyres: f32,
}

impl GripUsage {
    /// The best rival's.
    pub(crate) const FULL: Self = Self { cornering: 0.95, braking: 0.9, tyres: 1.0 };
}

/// The speeds along a path for one car.
#[derive(Clone, Debug)]
pub struct SpeedPlan {
    /// At each node, the most from which every later bend can still be made, in m/s.
    limits: Vec<f32>,
    /// At each node, the least from which every later stunt can safely be made, in m/s.
    floors: Vec<f32>,
    /// The nodes at which the car would drop off a stunt, in a lap from a standing start.
    falls: Vec<usize>,
    speeds: Vec<f32>,
    lap_time: f32,
}

struct Node {
    point: Vec3,
    way: Vec3,
    /// To the next node, in metres.
    length: f32,
    /// The path's curvature and gravity's reaction, each to the right and out of the road's plane.
    bend: [f32; 2],
    support: [f32; 2],
    ground: Ground,
    gap: bool,
    stunt: bool,
}

impl Node {
    /// The sideways acceleration that the tyres must give, and the weight that is on them.
    fn demand(&self, speed: f32) -> (f32, f32) {
        let [sideways, upward] = [0, 1].map(|i| speed * speed * self.bend[i] + self.support[i]);
        (
            sideways.abs(),
            (upward / GRAVITY).min(if self.stunt { STUNT_WEIGHTS[1] } else { HEAVIEST }),
        )
    }
}

struct Planner {
    nodes: Vec<Node>,
    envelope: Envelope,
    usage: GripUsage,
    is_loop: bool,
}

impl SpeedPlan {
    /// The best rival's plan for a path of at least three points that follows the track's road.
    pub fn new(track: &Track, car: &CarSpec, path: &[Vec3]) -> Self {
        Self::best((track.road(), track.wetness), car, path)
    }

    /// The same, on a road of any wetness.
    pub(crate) fn best(road: (&Road, f32), car: &CarSpec, path: &[Vec3]) -> Self {
        Self::with_usage(road, car, path, GripUsage::FULL)
    }

    pub(crate) fn with_usage(
        (road, wetness): (&Road, f32),
        car: &CarSpec,
        path: &[Vec3],
        usage: GripUsage,
    ) -> Self {
        let (is_loop, mut nodes) = (road.is_loop(), path_nodes(road, wetness, path));
        nodes.iter_mut().for_each(|node| node.ground.grip *= usage.tyres);
        let planner = Planner { nodes, envelope: Envelope::new(car), usage, is_loop };
        let floors = planner.floors();
        let limits = planner.brake(&floors);
        let mut plan =
            Self { limits, floors, falls: Vec::new(), speeds: Vec::new(), lap_time: 0.0 };
        planner.drive(&mut plan);
        plan
    }

    pub(crate) fn floor(&self, node: usize) -> f32 {
        self.floors[node]
    }

    pub(crate) fn falls_at(&self, node: usize) -> bool {
        self.falls.contains(&node)
    }

    /// The most that the car may be doing at each of the path's points, in m/s.
    pub fn limits(&self) -> &[f32] {
        &self.limits
    }

    /// What the car is doing at each of the path's points, in m/s.
    pub fn speeds(&self) -> &[f32] {
        &self.speeds
    }

    /// For a flying lap, or for a whole stage from rest to rest, in seconds.
    pub fn lap_time(&self) -> f32 {
        self.lap_time
    }
}

fn path_nodes(road: &Road, wetness: f32, path: &[Vec3]) -> Vec<Node> {
    let mut distance = if road.is_loop() { road.locate(path[0], 0.0).distance } else { 0.0 };
    let node = |(index, &point): (usize, &Vec3)| {
        distance = road.locate(point, distance).distance;
        let frame = road.frame_at(distance);
        let (way, bend) = shape_at(path, index, road.is_loop());
        let axes = [way.cross(frame.up), frame.up];
        Node {
            point,
            way,
            length: point.distance(path[(index + 1) % path.len()]),
            bend: axes.map(|axis| bend.dot(axis)),
            support: axes.map(|axis| GRAVITY * axis.y),
            ground: ground_of(frame.surface, wetness),
            gap: frame.gap,
            stunt: frame.stunt,
        }
    };
    path.iter().enumerate().map(node).collect()
}

impl Planner {
    /// The share of the cornering grip that `node` takes at this speed.
    fn grip_used(&self, node: &Node, speed: f32) -> f32 {
        let (sideways, weight) = node.demand(speed);
        // A crest is over before the car has slid far, so some grip is always counted on.
        let grip = self.envelope.cornering(speed, &node.ground, weight.max(0.3));
        sideways / (grip * self.usage.cornering)
    }

    /// The least and the most speed at which a car holds on to a stunt's node, with some to spare.
    fn stunt_speeds(&self, node: &Node) -> [f32; 2] {
        let [lightest, _, heaviest] = STUNT_WEIGHTS;
        // Over 1 where the car would leave the road, slide or be crushed.
        let strain = |speed: f32| {
            let weight = (speed * speed * node.bend[1] + node.support[1]) / GRAVITY;
            let grip =
                self.grip_used(node, speed) * self.usage.cornering / GripUsage::FULL.cornering;
            (1.0 + lightest - weight).max(weight / heaviest).max(grip / 0.8)
        };
        let speeds = || (0..=2 * FASTEST as usize).map(|half| half as f32 / 2.0);
        let mut safe = speeds().filter(|&speed| strain(speed) <= 1.0);
        let least_bad = || speeds().take(130).min_by(|&a, &b| strain(a).total_cmp(&strain(b)));
        let least = safe.next().or_else(least_bad).unwrap_or(0.0);
        [least, safe.next_back().unwrap_or(least)]
    }

    fn floors(&self) -> Vec<f32> {
        let count = self.nodes.len();
        let own = |node: &Node| if node.stunt { self.stunt_speeds(node)[0] } else { 0.0 };
        let mut floors: Vec<f32> = self.nodes.iter().map(own).collect();
        for index in (0..if self.is_loop { 2 * count } else { count - 1 }).rev() {
            let (index, node) = (index % count, &self.nodes[index % count]);
            let after = floors[(index + 1) % count];
            if after > 0.0 {
                let gain = SURE_PULL[usize::from(node.stunt)] * self.pull(node, after)
                    - self.coasting(node, after);
                let before = (after * after - 2.0 * gain * node.length).max(0.0).sqrt();
                floors[index] = floors[index].max(before);
            }
        }
        floors
    }

    /// What the engine and the tyres between them can give, in m/s².
    fn pull(&self, node: &Node, speed: f32) -> f32 {
        let (spare, weight) = self.spare(node, speed);
        let grip = self.envelope.driving_grip(speed, &node.ground, weight) * spare;
        grip.min(self.envelope.pull(speed))
    }

    fn bend_limit(&self, node: &Node) -> f32 {
        if node.stunt {
            return self.stunt_speeds(node)[1].max(SLOWEST);
        }
        let mut range = [SLOWEST, FASTEST];
        if self.grip_used(node, FASTEST) <= 1.0 || node.gap {
            return FASTEST;
        }
        for _ in 0..11 {
            let middle = range[0].midpoint(range[1]);
            // Too slow for steep banking is no reason to go slower.
            let slides_in = (middle * middle * node.bend[0] + node.support[0]) * node.bend[0] < 0.0;
            range[usize::from(self.grip_used(node, middle) > 1.0 && !slides_in)] = middle;
        }
        range[0]
    }

    /// The share of the grip along the road that cornering leaves, and the weight.
    fn spare(&self, node: &Node, speed: f32) -> (f32, f32) {
        let grip_used = self.grip_used(node, speed);
        let weight = if node.gap { 0.0 } else { node.demand(speed).1.max(0.0) };
        ((1.0 - grip_used * grip_used).max(0.0).sqrt(), weight)
    }

    /// How fast a coasting car slows, in m/s².
    fn coasting(&self, node: &Node, speed: f32) -> f32 {
        self.envelope.resistance(speed, &node.ground) + GRAVITY * node.way.y
    }

    fn brake(&self, floors: &[f32]) -> Vec<f32> {
        let count = self.nodes.len();
        let mut limits: Vec<f32> = self.nodes.iter().map(|node| self.bend_limit(node)).collect();
        if !self.is_loop {
            limits[count.saturating_sub(4)..].fill(0.0);
        }
        // A loop is gone round twice, so that its end knows of its beginning.
        for index in (0..if self.is_loop { 2 * count } else { count - 1 }).rev() {
            let (index, node) = (index % count, &self.nodes[index % count]);
            let after = limits[(index + 1) % count];
            let (spare, weight) = self.spare(node, after);
            let brakes = self.envelope.braking(after, &node.ground, weight) * self.usage.braking;
            // Braking lightens the tail, so less of it is used in a bend than the tyres could give.
            let slowing = (brakes * spare * spare + self.coasting(node, after)).max(0.0);
            let limit = limits[index].min((after * after + 2.0 * slowing * node.length).sqrt());
            limits[index] = match node.stunt {
                true => limit.max(STUNT_MARGIN * floors[index]),
                false => self.take_off(index, limit, &limits),
            };
        }
        limits
    }

    /// The most speed, up to `speed`, with which any flight from this node ends well.
    fn take_off(&self, index: usize, mut speed: f32, limits: &[f32]) -> f32 {
        let node = &self.nodes[index];
        let mut cleared = speed;
        while !node.gap && node.demand(speed).1 < 0.0 && speed > SLOWEST {
            match self.fly(index, speed, limits) {
                Landing::Good => break,
                Landing::Short => return cleared,
                Landing::Hard => (cleared, speed) = (speed, speed * 0.96),
            }
        }
        speed
    }

    fn fly(&self, from: usize, speed: f32, limits: &[f32]) -> Landing {
        let count = self.nodes.len();
        let node_at = |step: usize| &self.nodes[(from + step) % count];
        let start = node_at(0).point;
        let velocity = (start - node_at(count - 1).point).normalize_or_zero() * speed;
        let level = velocity.with_y(0.0);
        for step in 1..if self.is_loop { count } else { count - from } {
            let node = node_at(step);
            let time = (node.point - start).dot(level) / level.length_squared().max(0.01);
            let place = start + velocity * time - Vec3::Y * (0.5 * GRAVITY * time * time);
            let miss = (place - node.point).with_y(0.0).length();
            if place.y > node.point.y && miss < 4.0 * LANDING_MISS {
                continue;
            }
            if (0..=LANDING_SPARE.min(step)).any(|back| node_at(step - back).gap) {
                return Landing::Short;
            }
            let sinking = speed * node.way.y - (velocity.y - GRAVITY * time);
            let too_fast = step > 1 && speed > limits[(from + step) % count];
            let is_hard = miss > LANDING_MISS || sinking > LANDING_SPEED || too_fast;
            return if is_hard { Landing::Hard } else { Landing::Good };
        }
        Landing::Hard
    }

    /// Fills in the speed at each node, the time that the path takes, and where the car would fall.
    fn drive(&self, plan: &mut SpeedPlan) {
        let (count, limits) = (self.nodes.len(), &plan.limits);
        let (mut speed, mut time, mut speeds) = (0.0_f32, 0.0, vec![0.0; count]);
        for index in 0..if self.is_loop { 2 * count } else { count - 1 } {
            let node = &self.nodes[index % count];
            let slides = || node.demand(speed).1 < 0.0 || self.grip_used(node, speed) > SLIDES_OFF;
            if node.stunt && index < count && speed < plan.floors[index] && slides() {
                plan.falls.push(index);
            }
            let gain = self.pull(node, speed) - self.coasting(node, speed);
            let free = (speed * speed + 2.0 * gain * node.length).max(1.0).sqrt();
            let next = free.min(limits[(index + 1) % count]);
            if (index >= count || !self.is_loop) && speed + next > 0.0 {
                time += node.length / speed.midpoint(next);
            }
            (speed, speeds[(index + 1) % count]) = (next, next);
        }
        (plan.speeds, plan.lap_time) = (speeds, time);
    }
}

enum Landing {
    Good,
    /// In a jump's gap.
    Short,
    /// Too heavy, too far aside, or too fast for what follows.
    Hard,
}
