//! Getting going again after a spin or a crash.

use chicane_physics::{Controls, TICK};

use super::bearings::Bearings;
use crate::Car;

/// A car slower than this, in m/s, for this many seconds while it tries to move is stuck.
const STUCK_SPEED: f32 = 0.8;
const STUCK_TIME: f32 = 0.9;
/// The shortest and the longest time for which a car backs up, in seconds.
const BACKING_TIME: [f32; 2] = [1.6, 3.5];
/// Backing ends once the car points within this many radians of where it should.
const LINED_UP: f32 = 0.35;
/// A car that gains under this many metres in this many seconds asks for a reset.
const HEADWAY: f64 = 12.0;
const TIMEOUT: f32 = 20.0;

#[derive(Clone, Default)]
pub(super) struct Recovery {
    stuck_for: f32,
    backing_for: Option<f32>,
    /// The distance at which the car last made headway, and the seconds since.
    mark: f64,
    stalled_for: f32,
}

impl Recovery {
    /// The controls that get the car out, if it needs any.
    pub(super) fn take_over(
        &mut self,
        car: &Car,
        at: &Bearings,
        wants_to_move: bool,
    ) -> Option<Controls> {
        self.stalled_for += TICK;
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
        self.stuck_for = if crawling && wants_to_move { self.stuck_for + TICK } else { 0.0 };
        if self.backing_for.is_none() && self.stuck_for > STUCK_TIME {
            (self.backing_for, self.stuck_for) = (Some(0.0), 0.0);
        }
        if let Some(time) = &mut self.backing_for {
            *time += TICK;
            let done = *time > BACKING_TIME[0] && (turn.abs() < LINED_UP || crawling);
            if !done && *time < BACKING_TIME[1] {
                let reverse = if state.speed > -4.0 { 0.7 } else { 0.1 };
                return Some(Controls::new(-3.0 * turn, 0.0, reverse));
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
