//! Help with the steering and the pedals, for a child or for one hand. It mixes a rival's controls
//! into the player's own, so a helped lap is recorded and proved as any other is.

use chicane_physics::{Controls, TICK};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Autopilot, Car, Difficulty, Race};

/// A car is in danger if it would be off the road in so many seconds.
const FORESIGHT: f32 = 0.7;
/// Help begins and is whole at these shares of the way from the road's middle to its edge.
const EDGE: [f32; 2] = [0.45, 0.95];
/// Of the steering, what help at the edges leaves to the player, who may want a pit lane.
const LEFT_AT_EDGES: f32 = 0.25;
/// With full help, the most of it that a player has.
const LEFT_IN_FULL: f32 = 0.5;
/// How fast keys wind the steering, in full locks a second. The car does that only for keys alone.
const WINDING: f32 = 4.0;
/// Slower than this, in m/s, the brake would select reverse.
const CRAWL: f32 = 3.0;

/// How much of the steering the game does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SteeringHelp {
    /// None.
    #[default]
    Off,
    /// It turns a car back that is about to leave the road.
    Edges,
    /// It follows the road, and the player moves the car across it.
    Full,
}

/// Which pedals the game works.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PedalHelp {
    /// Neither.
    #[default]
    Off,
    /// It lifts and brakes for bends and for traffic.
    Brakes,
    /// It accelerates too, unless the player brakes.
    Both,
}

/// Helps the player of one car.
#[derive(Clone)]
pub struct Helper {
    car: usize,
    pilot: Autopilot,
    /// The player's own steering, from −1 to 1.
    wound: f32,
}

impl Helper {
    /// Works out the lines for that car of the race.
    pub fn new(race: &Race, car: usize) -> Self {
        Self { car, pilot: Autopilot::new(race, car, Difficulty::Medium), wound: 0.0 }
    }

    /// The car's controls for the next tick, given the player's `own`. Call this before every one.
    pub fn help(
        &mut self,
        race: &Race,
        own: Controls,
        (steering, pedals): (SteeringHelp, PedalHelp),
    ) -> Controls {
        let (car, advice) =
            (&race.cars()[self.car], self.pilot.assist(race, steering == SteeringHelp::Full));
        let is_moving = car.state().speed > CRAWL;
        if race.clock_of(car) < 0.0 {
            return own;
        }
        let step = if own.keyed { WINDING * TICK } else { 2.0 };
        self.wound += (own.steer() - self.wound).clamp(-step, step);
        let safety = 1.0 - danger(car);
        let own_share = match steering {
            SteeringHelp::Off => 1.0,
            // One who is backing out of trouble, or has stopped, knows best.
            SteeringHelp::Edges if !is_moving => 1.0,
            SteeringHelp::Edges => safety + (1.0 - safety) * LEFT_AT_EDGES * self.wound.abs(),
            SteeringHelp::Full => LEFT_IN_FULL * self.wound.abs() * safety,
        };
        let steer = match steering {
            SteeringHelp::Off => own.steer(),
            _ => advice.steer() + own_share * (self.wound - advice.steer()),
        };
        // A rival backs out and resets by itself, which takes the steering too.
        let is_driving = steering == SteeringHelp::Full
            && own.brake() == 0.0
            && (pedals == PedalHelp::Both || pedals == PedalHelp::Brakes && own.throttle() > 0.0);
        let wanted = match pedals {
            PedalHelp::Both if own.brake() == 0.0 => 1.0,
            _ => own.throttle(),
        };
        let (throttle, brake) = match pedals {
            PedalHelp::Off => (wanted, own.brake()),
            _ if is_moving || is_driving => {
                (wanted.min(advice.throttle()), own.brake().max(advice.brake()))
            }
            _ => (wanted, own.brake()),
        };
        let mut controls = own.with_levers(steer, throttle, brake);
        controls.keyed &= steering == SteeringHelp::Off;
        if is_driving {
            controls = controls.with_handbrake(own.handbrake().max(advice.handbrake()));
            controls.reset |= advice.reset;
        }
        controls
    }
}

/// From 0 for a car that will stay in the middle of the road, to 1 for one that is about to leave it.
fn danger(car: &Car) -> f32 {
    let (frame, state) = (car.progress().frame(), car.state());
    if frame.stunt {
        return 1.0;
    }
    let drift = state.velocity.dot(frame.right) * FORESIGHT;
    // The road bends away from under a car that turns less than it does.
    let bend =
        (state.yaw_rate() - frame.curvature * state.speed) * state.speed * FORESIGHT.powi(2) / 2.0;
    let now = (state.pose.body.position - frame.centre).dot(frame.right);
    let share = (now + drift + bend).abs() / frame.half_width;
    ((share - EDGE[0]) / (EDGE[1] - EDGE[0])).clamp(0.0, 1.0)
}
