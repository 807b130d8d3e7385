//! Getting going again after a spin or a crash.

use chicane_physics::Controls;

use super::bearings::Bearings;
use super::racecraft::Approach;
use super::rates::MOVE_TIME;
use crate::Car;

/// A car slower than this, in m/s, for this many seconds while it tries to move is stuck.
const STUCK_SPEED: f32 = 0.8;
const STUCK_TIME: f32 = 0.9;
/// One that gains this many m/s in that time is not.
const GATHERING: f32 = 0.1;
/// The shortest and the longest time for which a car backs up, in seconds.
const BACKING_TIME: [f32; 2] = [1.6, 3.5];
/// It backs at this many m/s with a car just behind, one more for each metre of room, and at most this many.
const BACKING_SPEED: [f32; 2] = [1.0, 4.0];
/// On a slope of this sine, in a bend of this curvature, it backs to this many metres before the
/// bend, for up to this many seconds.
const STEEP: f32 = 0.08;
const BEND: f32 = 0.015;
const RUN_UP: f32 = 20.0;
const RUN_UP_TIME: f32 = 18.0;
/// Backing ends once the car points within this many radians of where it should.
const LINED_UP: f32 = 0.35;
/// A car that gains under this many metres in this many seconds asks for a reset.
const HEADWAY: f64 = 12.0;
const TIMEOUT: f32 = 20.0;
/// It waits to turn round for a car that is faster than this many m/s, and this many seconds away.
const TRAFFIC: [f32; 2] = [8.0, 2.5];
/// Time spent waiting in a queue counts for this share.
const QUEUEING: f32 = 0.3;

#[derive(Clone, Default)]
pub(super) struct Recovery {
    stuck_for: f32,
    /// In m/s, when that began.
    stuck_speed: f32,
    backing_for: Option<f32>,
    /// The distance at which the car last made headway, and the seconds since.
    mark: f64,
    stalled_for: f32,
}

impl Recovery {
    /// The controls that get the car out, if it needs any.
    pub(super) fn take_over(
        &mut self,
        (car, field): (&Car, &[Car]),
        (at, corner): (&Bearings, Option<Approach>),
        wants_to_move: bool,
    ) -> Option<Controls> {
        self.stalled_for += if wants_to_move { MOVE_TIME } else { QUEUEING * MOVE_TIME };
        let distance = car.progress.distance();
        if (distance - self.mark).abs() > HEADWAY {
            (self.mark, self.stalled_for) = (distance, 0.0);
        }
        // With no speed left in a stunt, only a new run-up will do.
        if self.stalled_for > TIMEOUT || at.frame.stunt && car.state.speed < 0.0 {
            *self = Self { mark: distance, ..Self::default() };
            let mut reset = Controls::default();
            reset.reset = true;
            return Some(reset);
        }

        let (state, frame) = (&car.state, &at.frame);
        let lateral = at.position.lateral;
        // The way to face is down the road, and towards its middle.
        let goal = frame.forward - frame.right * (lateral / 12.0).clamp(-0.5, 0.5);
        let body = state.pose.body;
        let turn = libm::atan2f(goal.dot(body.right()), goal.dot(body.forward()));
        let crawling = state.velocity.length() < STUCK_SPEED;
        // On a slippery hill a car gathers speed very slowly, and backing would only lose it.
        if !(crawling && wants_to_move) || state.speed > self.stuck_speed + GATHERING {
            (self.stuck_for, self.stuck_speed) = (self.stuck_for.min(0.0), state.speed);
        }
        self.stuck_for += MOVE_TIME;
        if self.backing_for.is_none() && self.stuck_for > STUCK_TIME {
            (self.backing_for, self.stuck_for) = (Some(0.0), 0.0);
        }
        // A car that stands still can be steered round, and one that is turning cannot.
        let is_turning = self.backing_for.is_some() || turn.abs() > 1.2;
        if is_turning && state.speed.abs() < BACKING_SPEED[1] && is_traffic_coming(car, field) {
            self.stalled_for -= (1.0 - QUEUEING) * MOVE_TIME * f32::from(wants_to_move);
            return Some(Controls::default().with_handbrake(1.0));
        }
        if let Some(time) = &mut self.backing_for {
            *time += MOVE_TIME;
            // A car that has stalled in a climbing bend rolls back to the straight, for a run at it.
            let needs_run_up = frame.forward.y > STEEP
                && (frame.curvature.abs() > BEND
                    || corner.is_some_and(|it| it.needs_braking() && it.to_entry < RUN_UP))
                && turn.abs() < 2.0 * LINED_UP;
            let done =
                *time > BACKING_TIME[0] && (turn.abs() < LINED_UP && !needs_run_up || crawling);
            if !done && *time < if needs_run_up { RUN_UP_TIME } else { BACKING_TIME[1] } {
                let room = room_behind(car, field);
                let fastest = (BACKING_SPEED[0] + room).min(BACKING_SPEED[1]);
                let reverse = if state.speed > -fastest { 0.7 } else { 0.1 };
                let steer = match needs_run_up {
                    true => {
                        6.0 * frame.curvature
                            - 2.5 * libm::asinf(frame.forward.dot(body.right()).clamp(-1.0, 1.0))
                            - 0.2 * lateral
                    }
                    false => -3.0 * turn,
                };
                if state.speed < -fastest - 0.3 && fastest < BACKING_SPEED[1] {
                    return Some(Controls::new(steer, 0.0, 0.0).with_handbrake(1.0));
                }
                return Some(Controls::new(steer, 0.0, reverse));
            }
            (self.backing_for, self.stuck_for) = (None, -STUCK_TIME);
        }
        // Facing the wrong way, stop first, and then turn round as tightly as the car can.
        (turn.abs() > 1.2).then(|| match state.speed {
            speed if speed > 6.0 => Controls::new(turn, 0.0, 1.0),
            speed if speed > 4.0 => Controls::new(turn, 0.0, 0.0),
            _ => Controls::new(turn, 0.5, 0.0),
        })
    }
}

/// About how far a car can back before it meets another, in metres.
fn room_behind(car: &Car, field: &[Car]) -> f32 {
    let body = car.state.pose.body;
    let others = field.iter().map(|other| other.state.pose.body.position - body.position);
    let behind = others.filter(|to| to.dot(body.forward()) < 0.0);
    behind.map(|to| (to.length() - car.spec().body.length).max(0.0)).fold(f32::MAX, f32::min)
}

fn is_traffic_coming(car: &Car, field: &[Car]) -> bool {
    field.iter().any(|other| {
        let to = car.state.pose.body.position - other.state.pose.body.position;
        let closing = other.state.velocity.dot(to.normalize_or_zero());
        closing > TRAFFIC[0] && to.length() < TRAFFIC[1] * closing
    })
}
