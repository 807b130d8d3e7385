//! What a driver can ask of a car.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One tick's input, whoever made it. It is quantised so that it can be stored and sent exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Controls {
    steer: i16,
    throttle: u8,
    brake: u8,
    handbrake: u8,
    /// The steering comes from on/off keys, so [`Assists::ramped_steering`] applies to it.
    pub keyed: bool,
    /// Changes up a gear, once for each press.
    pub shift_up: bool,
    /// Changes down a gear, once for each press.
    pub shift_down: bool,
    /// Puts the car back on the road, once for each press.
    pub reset: bool,
    /// Uses the item that the car carries, once for each press.
    pub use_item: bool,
    /// The driver has dropped out of an online race, so other cars pass through this one.
    pub absent: bool,
    /// Chooses the next kind of tyres, once for each press.
    pub next_tyres: bool,
    /// A rival is making a mistake. It moves nothing, and lets a race and its replay count them.
    pub erring: bool,
}

const STEER_STEPS: f32 = 2047.0;
const PEDAL_STEPS: f32 = 255.0;

impl Controls {
    /// Steering runs from −1 (left) to 1 and the pedals from 0 to 1. Values beyond are clamped.
    pub fn new(steer: f32, throttle: f32, brake: f32) -> Self {
        let steer = (steer.clamp(-1.0, 1.0) * STEER_STEPS).round() as i16;
        Self { steer, throttle: pedal(throttle), brake: pedal(brake), ..Self::default() }
    }

    /// The same controls with the handbrake at a share of its travel, from 0 to 1.
    #[must_use]
    pub fn with_handbrake(self, handbrake: f32) -> Self {
        Self { handbrake: pedal(handbrake), ..self }
    }

    /// The same handbrake and buttons, with other steering and pedals.
    #[must_use]
    pub fn with_levers(self, steer: f32, throttle: f32, brake: f32) -> Self {
        let Self { steer, throttle, brake, .. } = Self::new(steer, throttle, brake);
        Self { steer, throttle, brake, ..self }
    }

    /// Steering, throttle, brake, handbrake and the buttons, as whole numbers that lose nothing.
    pub fn to_steps(self) -> [i32; 5] {
        let buttons = [
            self.erring,
            self.next_tyres,
            self.absent,
            self.use_item,
            self.reset,
            self.shift_down,
            self.shift_up,
            self.keyed,
        ];
        let buttons = buttons.into_iter().fold(0, |bits, held| 2 * bits + i32::from(held));
        [self.steer.into(), self.throttle.into(), self.brake.into(), self.handbrake.into(), buttons]
    }

    /// The reverse of [`Self::to_steps`]. Values beyond a control's travel are clamped.
    pub fn from_steps([steer, throttle, brake, handbrake, buttons]: [i32; 5]) -> Self {
        let steer = steer.clamp(-STEER_STEPS as i32, STEER_STEPS as i32) as i16;
        let [throttle, brake, handbrake] =
            [throttle, brake, handbrake].map(|pedal| pedal.clamp(0, 255) as u8);
        let mut new = Self { steer, throttle, brake, handbrake, ..Self::default() };
        [new.keyed, new.shift_up, new.shift_down, new.reset, new.use_item, new.absent] =
            [1, 2, 4, 8, 16, 32].map(|bit| buttons & bit != 0);
        [new.next_tyres, new.erring] = [64, 128].map(|bit| buttons & bit != 0);
        new
    }

    /// From −1 (left) to 1.
    pub fn steer(self) -> f32 {
        f32::from(self.steer) / STEER_STEPS
    }

    /// From 0 to 1.
    pub fn throttle(self) -> f32 {
        f32::from(self.throttle) / PEDAL_STEPS
    }

    /// From 0 to 1.
    pub fn brake(self) -> f32 {
        f32::from(self.brake) / PEDAL_STEPS
    }

    /// From 0 to 1.
    pub fn handbrake(self) -> f32 {
        f32::from(self.handbrake) / PEDAL_STEPS
    }
}

fn pedal(travel: f32) -> u8 {
    (travel.clamp(0.0, 1.0) * PEDAL_STEPS).round() as u8
}

/// Driver aids. Each works through the pedals, the brakes or the steering; none adds grip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Assists {
    /// Eases each brake before its wheel locks.
    pub abs: bool,
    /// Eases the engine before the driven wheels spin.
    pub traction_control: bool,
    /// Catches a slide with opposite lock, one front brake and less throttle.
    pub stability: bool,
    /// Shrinks the lock with speed, to what the front tyres can use.
    pub speed_sensitive_steering: bool,
    /// Winds on/off keys in and out, so that a tap is a small correction.
    pub ramped_steering: bool,
    /// Changes gear, and reverses when the brake is held at a standstill.
    pub automatic_gears: bool,
}

impl Assists {
    /// No aid but the automatic gearbox.
    pub const OFF: Self = Self {
        abs: false,
        traction_control: false,
        stability: false,
        speed_sensitive_steering: false,
        ramped_steering: false,
        automatic_gears: true,
    };
}

impl Default for Assists {
    fn default() -> Self {
        Self {
            abs: true,
            traction_control: true,
            stability: true,
            speed_sensitive_steering: true,
            ramped_steering: true,
            automatic_gears: true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wild_values_are_clamped_and_nan_is_nothing() {
        let wild = Controls::new(-7.0, f32::INFINITY, -1.0);
        assert_eq!((wild.steer(), wild.throttle(), wild.brake()), (-1.0, 1.0, 0.0));
        assert_eq!(Controls::new(f32::NAN, f32::NAN, f32::NAN), Controls::default());
    }
}
