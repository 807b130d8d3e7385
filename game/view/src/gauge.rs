//! The scales of the rev counter and the speedometer, on the HUD and in the cockpit.

use chicane_physics::{CarSpec, Envelope, Ground};

use crate::hud::Units;

/// A needle's travel each way from straight up, in radians.
pub(crate) const SWEEP: f32 = 2.2;
/// The share of the limiter's revs at which the red begins.
const RED_LINE: f32 = 0.92;
const MOST_NUMBERS: f32 = 9.0;

#[derive(Clone, Copy)]
pub(crate) struct Gauge {
    /// From what is measured, in rpm or m/s, to what the dial says.
    factor: f32,
    /// Between its numbers, and how many there are after 0.
    step: u32,
    steps: u32,
    /// In what is measured.
    pub(crate) red: f32,
}

pub(crate) struct Mark {
    /// Clockwise from straight up, in radians.
    pub(crate) angle: f32,
    pub(crate) number: Option<u32>,
    pub(crate) is_red: bool,
}

impl Gauge {
    /// In thousands.
    pub(crate) fn of_revs(car: &CarSpec) -> Self {
        let limit = car.engine.limit_rpm;
        Self { red: RED_LINE * limit, ..Self::reaching(1.02 * limit, 0.001, 1.0) }
    }

    pub(crate) fn of_speed(car: &CarSpec, units: Units) -> Self {
        let ((factor, _, step), envelope) = (units.scale(), Envelope::new(car));
        let gains =
            |&speed: &f32| envelope.pull(speed) > envelope.resistance(speed, &Ground::TARMAC);
        Self::reaching((1..160_u8).map(f32::from).rfind(gains).unwrap_or(20.0), factor, step)
    }

    fn reaching(most: f32, factor: f32, least_step: f32) -> Self {
        let step = least_step * (most * factor / least_step / MOST_NUMBERS).ceil().max(1.0);
        let steps = (most * factor / step).ceil().max(3.0) as u32;
        Self { factor, step: step as u32, steps, red: f32::MAX }
    }

    /// Its last number.
    pub(crate) fn top(&self) -> f32 {
        (self.step * self.steps) as f32
    }

    /// The needle's, clockwise from straight up.
    pub(crate) fn angle(&self, reading: f32) -> f32 {
        SWEEP * (2.0 * (reading * self.factor / self.top()).clamp(0.0, 1.02) - 1.0)
    }

    /// Four to each number.
    pub(crate) fn marks(self) -> impl Iterator<Item = Mark> {
        (0..=4 * self.steps).map(move |mark| {
            let reading = (mark * self.step) as f32 / 4.0 / self.factor;
            let number = mark.is_multiple_of(4).then_some(mark / 4 * self.step);
            Mark { angle: self.angle(reading), number, is_red: reading >= self.red }
        })
    }
}
