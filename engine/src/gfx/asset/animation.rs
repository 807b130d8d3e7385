//! Key frames, and the values between them.

use glam::{Quat, Vec4};

/// One of a model's animations. It loops.
pub struct Clip {
    /// Its author's name for it, or else `animation N`.
    pub name: String,
    /// In seconds.
    pub length: f32,
    pub(super) channels: Vec<Channel>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Property {
    Translation,
    Rotation,
    Scale,
    Weights,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blend {
    Step,
    Linear,
    /// Each key is three values: the slope before it, itself, and the slope after it.
    Cubic,
}

/// How one property of one node changes.
pub(super) struct Channel {
    pub(super) node: usize,
    pub(super) property: Property,
    pub(super) blend: Blend,
    /// In seconds. There is at least one.
    pub(super) times: Vec<f32>,
    /// The numbers in a value.
    pub(super) width: usize,
    pub(super) values: Vec<f32>,
}

impl Channel {
    /// Fills `out` with the value at a time. Before the first key and after the last, it holds.
    pub(super) fn sample(&self, time: f32, out: &mut [f32]) {
        let reached = self.times.partition_point(|&key| key <= time);
        let (before, after) = (reached.saturating_sub(1), reached.min(self.times.len() - 1));
        let span = self.times[after] - self.times[before];
        let t = if span > 0.0 { ((time - self.times[before]) / span).clamp(0.0, 1.0) } else { 0.0 };
        let value = |number: usize| &self.values[number * self.width..][..self.width];
        let terms: &[(f32, usize)] = match self.blend {
            Blend::Step => &[(1.0, before)],
            Blend::Linear if self.property == Property::Rotation => {
                let [from, to] = [before, after].map(|key| rotation(value(key)));
                return from.slerp(to, t).write_to_slice(out);
            }
            Blend::Linear => &[(1.0 - t, before), (t, after)],
            // Hermite's basis. Slopes are a second, and so scale with the span.
            Blend::Cubic => &[
                ((1.0 + 2.0 * t) * (1.0 - t) * (1.0 - t), 3 * before + 1),
                (span * t * (1.0 - t) * (1.0 - t), 3 * before + 2),
                (span * t * t * (t - 1.0), 3 * after),
                (t * t * (3.0 - 2.0 * t), 3 * after + 1),
            ],
        };
        for (part, out) in out.iter_mut().enumerate().take(self.width) {
            *out = terms.iter().map(|&(share, number)| share * value(number)[part]).sum();
        }
    }
}

/// Four numbers as a unit quaternion.
pub(super) fn rotation(numbers: &[f32]) -> Quat {
    Vec4::from_slice(numbers).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4)
}
