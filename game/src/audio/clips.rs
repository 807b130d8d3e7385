//! Sounds that play once. Each is made when the game starts, and shared from then on.

use std::f32::consts::TAU;
use std::sync::Arc;

use chicane_engine::platform::Voice;

use super::synth::{Filter, white};

const RATE: f32 = 32_000.0;
/// Every clip swells and fades over this many seconds, so that neither end clicks.
const EDGE: f32 = 0.003;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clip {
    Countdown,
    Go,
    Lap,
    Finish,
    Move,
    Choose,
    Back,
    Pickup,
    Boost,
    Splat,
    Shift,
    Bump,
    Crash,
}

/// In the order of [`Clip`].
pub(super) struct Clips([Arc<[f32]>; 13]);

impl Clips {
    pub(super) fn new() -> Self {
        Self([
            chime(&[523.0], 0.18, 0.2),
            chime(&[1047.0], 0.5, 0.2),
            chime(&[988.0, 1319.0], 0.11, 0.18),
            chime(&[523.0, 659.0, 784.0, 1047.0, 784.0, 1047.0], 0.13, 0.18),
            chime(&[740.0], 0.045, 0.09),
            chime(&[659.0, 988.0], 0.06, 0.12),
            chime(&[587.0, 440.0], 0.06, 0.1),
            chime(&[880.0, 1109.0, 1319.0], 0.055, 0.14),
            rush(0.9, |time| 500.0 + 3000.0 * time, 0.5),
            rush(0.3, |time| 900.0 - 2400.0 * time, 0.6),
            blow(0.12, 110.0, 900.0, 45.0),
            blow(0.4, 75.0, 1000.0, 24.0),
            blow(0.7, 62.0, 3200.0, 11.0),
        ])
    }

    /// `gains` are left and right, and `pitch` multiplies the speed.
    pub(super) fn play(&self, clip: Clip, gains: [f32; 2], pitch: f32) -> impl Voice + use<> {
        Playing { samples: self.0[clip as usize].clone(), place: 0.0, gains, pitch }
    }
}

fn render(seconds: f32, mut sample: impl FnMut(f32) -> f32) -> Arc<[f32]> {
    let times = (0..(seconds * RATE) as u32).map(|index| index as f32 / RATE);
    times.map(|time| sample(time) * (time.min(seconds - time) / EDGE).min(1.0)).collect()
}

/// Notes in a row, each `length` seconds long.
fn chime(notes: &[f32], length: f32, gain: f32) -> Arc<[f32]> {
    render(length * notes.len() as f32, |time| {
        let (note, time) = (notes[((time / length) as usize).min(notes.len() - 1)], time % length);
        let swell = (time / EDGE).min(3.0 * (1.0 - time / length)).min(1.0);
        gain * swell * ((TAU * note * time).sin() + 0.25 * (2.0 * TAU * note * time).sin())
    })
}

/// Air or liquid, whose pitch in hertz follows the time.
fn rush(seconds: f32, pitch: impl Fn(f32) -> f32, gain: f32) -> Arc<[f32]> {
    let (mut filter, mut rng) = (Filter::default(), fastrand::Rng::with_seed(2));
    render(seconds, |time| {
        let swell = (time / 0.05).min(1.0) * (1.0 - time / seconds);
        gain * swell * filter.feed(white(&mut rng), pitch(time), 0.5, 1.0 / RATE).band
    })
}

/// A thump at one pitch, and the crunch of panels up to another, which fades at `fade` per second.
fn blow(seconds: f32, thump: f32, brightness: f32, fade: f32) -> Arc<[f32]> {
    let (mut panels, mut rng) = (Filter::default(), fastrand::Rng::with_seed(3));
    render(seconds, |time| {
        let body = (TAU * thump * time * (1.0 - time)).sin() * (-time * 22.0).exp();
        let hertz = brightness * (-time * 5.0).exp();
        let crunch = panels.feed(white(&mut rng).powi(3), hertz, 0.5, 1.0 / RATE).low;
        0.7 * body + 1.3 * crunch * (-time * fade).exp()
    })
}

struct Playing {
    samples: Arc<[f32]>,
    place: f32,
    gains: [f32; 2],
    pitch: f32,
}

impl Voice for Playing {
    fn sample(&mut self, step: f32) -> [f32; 2] {
        let [before, after] =
            [0, 1].map(|on| self.samples.get(self.place as usize + on).copied().unwrap_or(0.0));
        let sample = before + (after - before) * self.place.fract();
        self.place += RATE * self.pitch * step;
        self.gains.map(|gain| gain * sample)
    }

    fn is_finished(&self) -> bool {
        self.place as usize >= self.samples.len()
    }
}
