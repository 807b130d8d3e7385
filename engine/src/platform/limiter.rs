//! The last stage of the mix, which keeps it inside full scale. kira itself clips hard.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

/// Peaks are turned down towards this level, and nothing passes the second.
const TARGET: f32 = 0.7;
const CEILING: f32 = 0.98;
/// In seconds.
const ATTACK: f32 = 0.002;
const RELEASE: f32 = 0.25;

#[derive(Default)]
pub(super) struct Limiter {
    peak: f32,
    /// The share of the signal that is being taken off.
    cut: f32,
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], step: f64, _: &Info) {
        let [attack, release] = [ATTACK, RELEASE].map(|time| (step as f32 / time).min(1.0));
        for frame in frames {
            let fallen = (self.peak * (1.0 - release)).max(TARGET);
            self.peak = fallen.max(frame.left.abs()).max(frame.right.abs());
            // The tiny constant keeps the cut from dying away into slow subnormal numbers.
            self.cut += (1.0 - TARGET / self.peak - self.cut) * attack + 1e-12;
            [frame.left, frame.right] =
                [frame.left, frame.right].map(|sample| round_off(sample * (1.0 - self.cut)));
        }
    }
}

/// What gets through before the attack is over bends smoothly under the ceiling.
fn round_off(sample: f32) -> f32 {
    let (over, room) = (sample.abs() - TARGET, CEILING - TARGET);
    if over > 0.0 { (TARGET + room * over / (over + room)).copysign(sample) } else { sample }
}
