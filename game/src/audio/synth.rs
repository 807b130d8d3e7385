//! The small parts that the voices are made of.

use std::f32::consts::PI;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

/// Settings that the game writes and a voice reads, with no lock between the two threads.
#[derive(Clone)]
pub(super) struct Parameters<const N: usize>(Arc<[AtomicU32; N]>);

impl<const N: usize> Parameters<N> {
    pub(super) fn new() -> Self {
        Self(Arc::new(std::array::from_fn(|_| AtomicU32::new(0))))
    }

    pub(super) fn set(&self, values: [f32; N]) {
        self.0
            .iter()
            .zip(values)
            .for_each(|(knob, value)| knob.store(value.to_bits(), Ordering::Relaxed));
    }

    pub(super) fn get(&self) -> [f32; N] {
        self.0.each_ref().map(|knob| f32::from_bits(knob.load(Ordering::Relaxed)))
    }

    /// Whether the game has let go of its end.
    pub(super) fn is_abandoned(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }
}

/// Moves each value towards its goal, most of the way in `time` seconds, so that nothing clicks.
pub(super) fn glide<const N: usize>(values: &mut [f32; N], goals: &[f32; N], time: f32, step: f32) {
    for (value, goal) in values.iter_mut().zip(goals) {
        // Snapping at the end keeps subnormal numbers, which are slow, out of the mix.
        let gap = goal - *value;
        *value = if gap.abs() < 1e-4 { *goal } else { *value + gap * (step / time).min(1.0) };
    }
}

/// From −1 to 1.
pub(super) fn white(rng: &mut fastrand::Rng) -> f32 {
    2.0 * rng.f32() - 1.0
}

/// A two-pole state-variable filter.
#[derive(Clone, Copy, Default)]
pub(super) struct Filter {
    pub(super) low: f32,
    pub(super) band: f32,
}

impl Filter {
    /// `hertz` is where it turns over; the less `damping`, the more it rings there.
    pub(super) fn feed(&mut self, input: f32, hertz: f32, damping: f32, step: f32) -> &Self {
        self.run(input, Self::rate(hertz, step), damping)
    }

    pub(super) fn rate(hertz: f32, step: f32) -> f32 {
        (2.0 * PI * hertz * step).min(0.9)
    }

    pub(super) fn run(&mut self, input: f32, rate: f32, damping: f32) -> &Self {
        self.low += rate * self.band;
        self.band += rate * (input - self.low - damping * self.band);
        self
    }
}

/// Left and right gains for a place from −1 (left) to 1, equally loud anywhere.
pub(super) fn panned(gain: f32, pan: f32) -> [f32; 2] {
    [1.0 - pan, 1.0 + pan].map(|share| gain * share.max(0.0).sqrt())
}
