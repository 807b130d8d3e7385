//! An engine's note. One four-stroke cycle is tabled on and off the throttle, and played at the
//! speed of the crankshaft.

use std::f32::consts::TAU;

use chicane_engine::platform::Voice;

use super::synth::{Filter, Knobs, glide, white};

const TABLE: usize = 1024;
/// The table holds harmonics up to this many times the firing rate.
const ORDERS: usize = 7;

/// Revolutions a minute, load from 0 to 1, and the left and right gains.
pub(super) type MotorKnobs = Knobs<4>;

pub(super) struct Motor {
    knobs: MotorKnobs,
    goals: [f32; 4],
    now: [f32; 4],
    /// Coasting, and under load.
    tables: [Vec<f32>; 2],
    /// Through the cycle, from 0 to 1.
    phase: f32,
    /// How strong this cycle's combustion is: no two are quite alike.
    strength: f32,
    muffler: Filter,
    intake: Filter,
    dice: fastrand::Rng,
}

impl Motor {
    pub(super) fn new(knobs: MotorKnobs, cylinders: usize, seed: u64) -> Self {
        Self {
            knobs,
            goals: [0.0; 4],
            now: [0.0; 4],
            tables: [1.7, 0.95].map(|fall| cycle(cylinders, fall)),
            phase: 0.0,
            strength: 1.0,
            muffler: Filter::default(),
            intake: Filter::default(),
            dice: fastrand::Rng::with_seed(seed),
        }
    }
}

/// Harmonics of the firing rate that die away as a power `fall`, with weaker ones between them,
/// which are the growl of cylinders that differ.
fn cycle(cylinders: usize, fall: f32) -> Vec<f32> {
    let mut dice = fastrand::Rng::with_seed(cylinders as u64);
    let mut table = vec![0.0; TABLE + 1];
    for harmonic in 1..=ORDERS * cylinders {
        let order = harmonic as f32 / cylinders as f32;
        let weight = if harmonic % cylinders == 0 { 1.0 } else { 0.1 + 0.3 * dice.f32() };
        let (size, shift) = (0.45 * weight * order.max(1.0).powf(-fall), TAU * dice.f32());
        for (index, sample) in table.iter_mut().enumerate() {
            *sample +=
                size * (TAU * (harmonic * index % TABLE) as f32 / TABLE as f32 + shift).sin();
        }
    }
    table
}

impl Voice for Motor {
    fn refresh(&mut self) {
        self.goals = self.knobs.get();
    }

    fn sample(&mut self, step: f32) -> [f32; 2] {
        glide(&mut self.now, &self.goals, 0.02, step);
        let [rpm, load, left, right] = self.now;
        if left + right == 0.0 {
            return [0.0; 2];
        }
        self.phase += rpm / 120.0 * step;
        if self.phase >= 1.0 {
            (self.phase, self.strength) = (self.phase.fract(), 1.0 + 0.12 * white(&mut self.dice));
        }
        let place = self.phase * TABLE as f32;
        let (index, share) = ((place as usize).min(TABLE - 1), place.fract());
        let [coasting, pulling] =
            self.tables.each_ref().map(|it| it[index] + (it[index + 1] - it[index]) * share);
        let pulse = (coasting + (pulling - coasting) * load) * self.strength;
        // Air rushes in with each pulse, and an open throttle lets more of the top through.
        let rush = self.intake.feed(white(&mut self.dice), 500.0 + 0.2 * rpm, 1.0, step).band;
        let raw = pulse * (1.0 + rush * (0.5 + load));
        let heard = self.muffler.feed(raw, 500.0 + rpm * (0.12 + 0.3 * load), 1.1, step).low;
        [left, right].map(|gain| heard * gain * (0.5 + 0.5 * load))
    }

    fn is_finished(&self) -> bool {
        self.knobs.is_abandoned()
    }
}
