//! The path-following controller: turns a line and a speed into steering and pedals.

use chicane_physics::{CarSpec, CarState, Controls, Envelope, GRAVITY, Ground};

use super::bearings::Bearings;
use super::rates::MOVE_TIME;
use crate::racing_line::line::LinePoint;

/// An error is steered out over about this many seconds of road, and at least this many metres.
const SETTLING_TIME: f32 = 0.5;
const SETTLING_LENGTH: f32 = 5.0;
/// Steering for each rad/s by which the car turns too slowly, in seconds.
const YAW_GAIN: f32 = 0.22;
/// The gain of the steering's integral term, and its decay, in 1/s.
const TRIM_RATE: f32 = 0.5;
const TRIM_FADE: f32 = 0.8;
/// Extra steering for each g of cornering, in radians.
const UNDERSTEER: f32 = 0.018;
/// How fast an error in speed is worked off, in 1/s.
pub(super) const SPEED_GAIN: f32 = 3.0;
/// Slower than this, in m/s, the brake pedal would select reverse, so the handbrake holds the car.
const STANDSTILL: f32 = 1.0;
/// A climb begins to be precarious, and is fully so, once it takes these shares of the tyres' drive.
const PRECARIOUS: [f32; 2] = [0.35, 0.55];

/// The line and the speed to follow in one tick.
pub(super) struct Target {
    pub(super) line: LinePoint,
    /// In m/s.
    pub(super) speed: f32,
    /// How fast `speed` is falling, in m/s².
    pub(super) slowing: f32,
    pub(super) most_throttle: f32,
}

#[derive(Clone)]
pub(super) struct PathFollower {
    pub(super) envelope: Envelope,
    wheelbase: f32,
    /// What the brakes do at full pedal if no tyre slips, in m/s².
    brakes: f32,
    /// The integral term of the steering, in radians.
    pub(super) trim: f32,
    /// Whether its steering is used. If not, being off its line is no reason to slow.
    pub(super) steers: bool,
}

impl PathFollower {
    pub(super) fn new(spec: &CarSpec) -> Self {
        let [front, rear] = [&spec.front, &spec.rear].map(|axle| 2.0 * axle.brake / axle.radius);
        let brakes = (front + rear) / spec.body.mass;
        Self {
            envelope: Envelope::new(spec),
            wheelbase: spec.body.wheelbase,
            brakes,
            trim: 0.0,
            steers: true,
        }
    }

    /// From 0 to 1 where a slope, given by its sine, takes most of the drive that the tyres can give.
    pub(super) fn precariousness(&self, car: &CarState, slope: f32) -> f32 {
        if slope < 0.04 {
            return 0.0;
        }
        let taken = GRAVITY * slope / self.envelope.driving_grip(0.0, &ground_under(car), 1.0);
        ((taken - PRECARIOUS[0]) / (PRECARIOUS[1] - PRECARIOUS[0])).clamp(0.0, 1.0)
    }

    pub(super) fn follow(&mut self, car: &CarState, at: &Bearings, target: &Target) -> Controls {
        let frame = &at.frame;
        let speed = car.speed.max(1.0);
        let ground = ground_under(car);
        let grip = self.envelope.cornering(speed, &ground, 1.0);
        // At a crawl the velocity says little of where the car will go.
        let way = car.velocity + car.pose.body.forward() * 2.0;
        let course = libm::atan2f(way.dot(frame.right), way.dot(frame.forward));
        let length = (speed * SETTLING_TIME / ground.grip.sqrt()).max(SETTLING_LENGTH);
        // The angle at which to close on the line is one that the tyres can straighten again.
        let error = target.line.offset - at.position.lateral;
        let steepest = ((0.6 * grip * error.abs()).sqrt() / speed).min(0.7);
        let closing = (0.55 * error / length).clamp(-steepest, steepest);
        let course_error = libm::atanf(target.line.slant) + closing - course;
        let wanted = target.line.curvature + 1.8 * course_error / length;
        let banking = (frame.right.y * wanted.signum()).min(0.0).abs();
        let tightest = (1.15 + 2.0 * banking) * grip / (speed * speed);
        let curvature = wanted.clamp(-tightest, tightest);

        let yaw_error = if car.is_airborne() { 0.0 } else { curvature * speed - car.yaw_rate() };
        self.trim += (TRIM_RATE * yaw_error - TRIM_FADE * self.trim) * MOVE_TIME;
        self.trim = self.trim.clamp(-0.06, 0.06);
        // On a wall the tyres hold the car up, and no longer hold it in the bend.
        let leaning = if frame.stunt { UNDERSTEER * frame.right.y } else { 0.0 };
        let angle = libm::atanf(self.wheelbase * curvature)
            + UNDERSTEER * curvature * speed * speed / GRAVITY
            + YAW_GAIN * yaw_error
            + self.trim
            + leaning;
        let steer = if car.is_airborne() { 0.0 } else { angle / car.steering_lock };

        // A car that is asked for more than its grip is running wide, and needs to lose speed.
        let overspeed = (wanted.abs() / tightest * 1.15 - 1.0).clamp(0.0, 1.0);
        let overspeed = if speed > 8.0 && !frame.stunt && self.steers { overspeed } else { 0.0 };
        self.pedals((car, frame.forward.y), target, overspeed, steer)
    }

    /// `slope` is the sine of the road's climb.
    fn pedals(
        &self,
        (car, slope): (&CarState, f32),
        target: &Target,
        overspeed: f32,
        steer: f32,
    ) -> Controls {
        let (speed, ground) = (car.speed.max(0.0), ground_under(car));
        if target.speed < STANDSTILL && speed < STANDSTILL {
            return Controls::new(steer, 0.0, 0.0).with_handbrake(1.0);
        }
        let coasting = self.envelope.resistance(speed, &ground) + GRAVITY * slope;
        let push = SPEED_GAIN * (target.speed - speed) - target.slowing + coasting;
        let pull = self.envelope.pull(speed).max(0.3);
        let throttle = (push / pull + 0.1).min(target.most_throttle) - 4.0 * overspeed;
        let brake = (-push - 0.4).max(6.0 * (overspeed - 0.3)) / self.brakes;
        Controls::new(steer, if brake > 0.0 { 0.0 } else { throttle }, brake)
    }
}

/// The mean of what the wheels stand on.
pub(super) fn ground_under(car: &CarState) -> Ground {
    let mut grounds = car.wheels.iter().filter_map(|wheel| Some(wheel.contact?.ground));
    let Some(first) = grounds.next() else { return Ground::TARMAC };
    let (grip, count) =
        grounds.fold((first.grip, 1.0), |(sum, count), ground| (sum + ground.grip, count + 1.0));
    Ground { grip: grip / count, ..first }
}
