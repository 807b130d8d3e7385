//! The changes that a driver can make to a car in the garage.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::CarSpec;

/// What one step of each choice multiplies by: the final drive, the front tyres' grip over the
/// rear's, and the springs.
const GEARING: f32 = 1.14;
const BALANCE: f32 = 1.07;
const SPRINGS: f32 = 1.45;
/// A drift car's tyres peak at this slip angle, in degrees, so it corners sideways. The rear ones grip
/// at least so many times as well as the front, or it would weave on a straight.
const DRIFT_SLIP: f32 = 21.0;
const DRIFT_BALANCE: f32 = 1.08;
const DRIFT_LOCK: f32 = 48.0;

/// A car's set-up. Each choice is −1, 0 or 1, and the default is the standard one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SetUp {
    /// From short, for acceleration, to long, for top speed.
    #[schemars(range(min = -1, max = 1))]
    pub gearing: i8,
    /// From safe, which runs wide, to sharp, which turns in and lets the tail go.
    #[schemars(range(min = -1, max = 1))]
    pub balance: i8,
    /// From soft, for bumps and jumps, to stiff.
    #[schemars(range(min = -1, max = 1))]
    pub springs: i8,
    /// Rear drive, a locked differential, more lock, and tyres that hold a slide.
    pub drift: bool,
}

impl SetUp {
    /// Whether it changes nothing.
    pub fn is_standard(&self) -> bool {
        *self == Self::default()
    }
}

impl CarSpec {
    /// This car with a set-up. A change that would take a figure out of its range is left out.
    #[must_use]
    pub fn set_up(&self, set_up: SetUp) -> Self {
        let factor =
            |choice: i8, step: f32| [1.0 / step, 1.0, step][(choice.signum() + 1) as usize];
        let gearing = |car: &mut Self| car.gearbox.final_drive /= factor(set_up.gearing, GEARING);
        // Grip is only ever taken away, so that no set-up is simply the best.
        let balance = |car: &mut Self| {
            let axle = if set_up.balance > 0 { &mut car.rear } else { &mut car.front };
            let (curve, share) =
                (&mut axle.tyre.lateral, factor(-set_up.balance.signum().abs(), BALANCE));
            (curve.peak_grip, curve.sliding_grip) =
                (curve.peak_grip * share, curve.sliding_grip * share);
        };
        let springs = |car: &mut Self| {
            let stiffer = factor(set_up.springs, SPRINGS);
            for axle in [&mut car.front, &mut car.rear] {
                (axle.spring, axle.anti_roll) = (axle.spring * stiffer, axle.anti_roll * stiffer);
                axle.damper *= stiffer.sqrt();
            }
        };
        let drift = |car: &mut Self| {
            if set_up.drift {
                (car.gearbox.front_drive, car.rear.lock, car.front.steer) = (0.0, 0.9, DRIFT_LOCK);
                let [front, rear] = [&mut car.front, &mut car.rear].map(|it| &mut it.tyre.lateral);
                front.peak_grip = front.peak_grip.min(rear.peak_grip / DRIFT_BALANCE);
                for curve in [front, rear] {
                    (curve.peak_slip, curve.sliding_grip) = (DRIFT_SLIP, curve.peak_grip);
                }
            }
        };
        let changes: [&dyn Fn(&mut Self); 4] = [&gearing, &balance, &springs, &drift];
        changes.into_iter().fold(self.clone(), |car, change| {
            let mut changed = car.clone();
            change(&mut changed);
            if changed.faults().is_empty() { changed } else { car }
        })
    }
}
