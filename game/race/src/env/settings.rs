//! What is the same in all of an environment's episodes.

use chicane_physics::TICK_RATE;
use serde::{Deserialize, Serialize};

use super::EnvError;
use crate::FlyingStart;
use crate::setup::GRIP_RANGE;

/// How episodes begin, run and end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Steps in a second of racing. It must divide 120.
    pub rate: u32,
    /// Where the cars begin.
    pub start: Start,
    /// The least and the most that an episode multiplies every tyre's grip by, within 0.4 to 1.35.
    pub grip: [f32; 2],
    /// The longest episode, up to an hour. With none, it suits the race's length.
    pub seconds: Option<f32>,
    /// A learner fails after so many seconds with no headway, or once its car is put back on the
    /// road. With none, it never does.
    pub patience: Option<f32>,
    /// The reward for one unit of each part.
    pub weights: Rewards,
}

/// Where an episode begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Start {
    /// At rest, as in any race.
    #[default]
    Grid,
    /// Anywhere on the road, at a speed that the next corner allows.
    Random,
    /// The first learner is there, and the other cars are round it in the grid's order. On a loop,
    /// it drives to the line and then does its laps.
    At(FlyingStart),
}

/// The parts of a reward, or their weights.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rewards {
    /// By the metre along the road.
    pub progress: f64,
    /// By the second with the car's middle off the road.
    pub off_road: f64,
    /// By the m/s that walls and cars knock out of the car.
    pub contact: f64,
    /// By the second that the stewards add.
    pub penalty: f64,
    /// By the place gained.
    pub overtake: f64,
    /// Once, for being stuck or lost.
    pub failure: f64,
}

impl Rewards {
    /// All the parts together.
    pub fn total(&self) -> f64 {
        self.progress + self.off_road + self.contact + self.penalty + self.overtake + self.failure
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rate: 30,
            start: Start::Grid,
            grip: [1.0; 2],
            seconds: None,
            patience: Some(5.0),
            weights: Rewards {
                progress: 0.1,
                off_road: -2.0,
                contact: -0.5,
                penalty: -3.0,
                overtake: 1.0,
                failure: -10.0,
            },
        }
    }
}

impl Settings {
    /// Whether an environment can have them.
    pub fn check(&self) -> Result<(), EnvError> {
        let [least, most] = self.grip;
        let is_time = |seconds: f32| seconds > 0.0 && seconds <= 3600.0;
        let rules = [
            (TICK_RATE.is_multiple_of(self.rate), "`rate` must divide 120, as 10, 30 and 60 do"),
            (
                least <= most && self.grip.iter().all(|grip| GRIP_RANGE.contains(grip)),
                "`grip` must be from 0.4 to 1.35, with the lesser first",
            ),
            (self.seconds.is_none_or(is_time), "`seconds` must be over 0, and at most 3600"),
            (self.patience.is_none_or(is_time), "`patience` must be over 0, and at most 3600"),
            (self.weights.total().is_finite(), "every weight of the reward must be finite"),
        ];
        match rules.into_iter().find(|(holds, _)| !holds) {
            Some((_, rule)) => Err(EnvError::Setting(rule)),
            None => self.start.check(),
        }
    }
}

impl Start {
    /// Whether an episode can have it.
    pub fn check(&self) -> Result<(), EnvError> {
        match self {
            Self::At(start) if !start.is_sound() => Err(EnvError::Setting(
                "a start must be within 100 m of the centre line, at 0 to 150 m/s, and head \
                 within a turn of the road's direction",
            )),
            _ => Ok(()),
        }
    }
}
