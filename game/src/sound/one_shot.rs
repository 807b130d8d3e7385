//! Sounds that play once.

use std::f32::consts::TAU;

use chicane_engine::platform::Voice;

use super::synth::{Filter, white};

/// A body hitting something: a thump, and the crunch of panels.
pub(super) struct Crash {
    /// From 0 to 1.
    force: f32,
    time: f32,
    panels: Filter,
    dice: fastrand::Rng,
}

impl Crash {
    pub(super) fn new(force: f32, seed: u64) -> Self {
        Self { force, time: 0.0, panels: Filter::default(), dice: fastrand::Rng::with_seed(seed) }
    }
}

impl Voice for Crash {
    fn sample(&mut self, step: f32) -> [f32; 2] {
        self.time += step;
        let thump = (TAU * 75.0 * self.time * (1.0 - self.time)).sin() * (-self.time * 22.0).exp();
        let brightness = (700.0 + 2600.0 * self.force) * (-self.time * 5.0).exp();
        let crunch = self.panels.feed(white(&mut self.dice).powi(3), brightness, 0.5, step).low;
        let fade = (-self.time * (26.0 - 14.0 * self.force)).exp();
        [(0.25 + 0.55 * self.force) * (0.7 * thump + 1.3 * crunch * fade); 2]
    }

    fn is_finished(&self) -> bool {
        self.time > 0.6
    }
}

/// The tone of the starting lights and of a lap.
pub(super) struct Beep {
    hertz: f32,
    /// In seconds.
    length: f32,
    time: f32,
}

impl Beep {
    pub(super) fn new(hertz: f32, length: f32) -> Self {
        Self { hertz, length, time: 0.0 }
    }
}

impl Voice for Beep {
    fn sample(&mut self, step: f32) -> [f32; 2] {
        self.time += step;
        let swell = (self.time / 0.005).min((self.length - self.time) / 0.06).clamp(0.0, 1.0);
        let angle = TAU * self.hertz * self.time;
        [0.2 * swell * (angle.sin() + 0.25 * (2.0 * angle).sin()); 2]
    }

    fn is_finished(&self) -> bool {
        self.time > self.length
    }
}
