//! Actions as numbers, and the controls that they stand for.

use chicane_physics::{CarState, Controls};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::EnvError;

/// The key and the pedal of each discrete action. The first coasts.
const KEYS: [f32; 3] = [0.0, -1.0, 1.0];
const PEDALS: [f32; 3] = [0.0, 1.0, -1.0];
/// Less steering than this is no reason to hold a key. Likewise for the throttle and the brake.
const DEAD_ZONES: [f32; 3] = [0.03, 0.4, 0.25];

/// A kind of action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Actions {
    /// Steering from −1 (left) to 1, and a pedal from −1 (brake) to 1 (throttle).
    #[default]
    Continuous,
    /// Steering, and then the throttle, the brake and the handbrake, each from 0 to 1.
    Pedals,
    /// A whole number, as of keys: 0, 1 or 2 for straight, left or right, plus 3 for the throttle or 6 for the brake.
    Discrete,
}

impl Actions {
    /// How many numbers an action has.
    pub fn size(self) -> usize {
        match self {
            Self::Continuous => 2,
            Self::Pedals => 4,
            Self::Discrete => 1,
        }
    }

    /// What an action is, in words.
    pub fn form(self) -> &'static str {
        match self {
            Self::Continuous => "2 finite numbers, [steer, pedal], each from -1 to 1",
            Self::Pedals => "4 finite numbers, [steer, throttle, brake, handbrake]",
            Self::Discrete => "a whole number from 0 to 8",
        }
    }

    /// The controls that an action stands for. Values beyond a control's travel are clamped.
    pub fn controls(self, action: &[f64]) -> Result<Controls, EnvError> {
        let refuse = |found| EnvError::Action(format!("an action is {}, not {found}", self.form()));
        let with_pedal = |steer: f32, pedal: f32| Controls::new(steer, pedal, -pedal);
        match (self, action) {
            _ if action.len() != self.size() => Err(refuse(format!("{} of them", action.len()))),
            _ if !action.iter().all(|it| it.is_finite()) => Err(refuse(format!("{action:?}"))),
            (Self::Continuous, &[steer, pedal]) => Ok(with_pedal(steer as f32, pedal as f32)),
            (Self::Pedals, &[steer, throttle, brake, handbrake]) => {
                let controls = Controls::new(steer as f32, throttle as f32, brake as f32);
                Ok(controls.with_handbrake(handbrake as f32))
            }
            (_, &[number]) if number.fract() == 0.0 && (0.0..9.0).contains(&number) => {
                let mut controls =
                    with_pedal(KEYS[number as usize % 3], PEDALS[number as usize / 3]);
                controls.keyed = true;
                Ok(controls)
            }
            _ => Err(refuse(action[0].to_string())),
        }
    }

    /// The action that comes nearest to `controls`, for a car in that state.
    pub fn nearest(self, controls: Controls, car: &CarState) -> Vec<f32> {
        let (steer, throttle, brake) = (controls.steer(), controls.throttle(), controls.brake());
        match self {
            Self::Continuous => vec![steer, throttle - brake],
            Self::Pedals => vec![steer, throttle, brake, controls.handbrake()],
            Self::Discrete => {
                // A key winds the wheel on, so it is held until the wheel is there.
                let wants_more = (steer - super::state::steering(car)) * steer > 0.0;
                let is_held = wants_more && steer.abs() > DEAD_ZONES[0];
                let key = u8::from(is_held) * if steer < 0.0 { 1 } else { 2 };
                let pedal =
                    if brake > DEAD_ZONES[2] { 2 } else { u8::from(throttle > DEAD_ZONES[1]) };
                vec![f32::from(key + 3 * pedal)]
            }
        }
    }
}
