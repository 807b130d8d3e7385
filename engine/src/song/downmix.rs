//! From any number of channels to two.

use std::f32::consts::FRAC_1_SQRT_2;

use symphonia::core::audio::{Channels, Position};

type Gains = [f32; 2];

const LEFT: Gains = [1.0, 0.0];
const RIGHT: Gains = [0.0, 1.0];
const MIDDLE: Gains = [FRAC_1_SQRT_2; 2];
const BACK_LEFT: Gains = [FRAC_1_SQRT_2, 0.0];
const BACK_RIGHT: Gains = [0.0, FRAC_1_SQRT_2];
/// The other channels have the bass as well.
const SUBWOOFER: Gains = [0.0; 2];

/// Each channel's share of the left and of the right.
pub(super) struct Downmix(Vec<Gains>);

impl Downmix {
    pub(super) fn of(channels: &Channels) -> Self {
        let gains = |place| match place {
            Position::FRONT_LEFT | Position::FRONT_LEFT_CENTER => LEFT,
            Position::FRONT_RIGHT | Position::FRONT_RIGHT_CENTER => RIGHT,
            Position::REAR_LEFT | Position::SIDE_LEFT => BACK_LEFT,
            Position::REAR_RIGHT | Position::SIDE_RIGHT => BACK_RIGHT,
            Position::LFE1 | Position::LFE2 => SUBWOOFER,
            _ => MIDDLE,
        };
        match channels {
            Channels::Positioned(places) if channels.count() > 2 => {
                Self::new(places.iter().map(gains).collect())
            }
            _ => Self::in_pairs(channels.count()),
        }
    }

    pub(super) fn in_vorbis_order(count: usize) -> Self {
        let front = [LEFT, MIDDLE, RIGHT];
        let back = [BACK_LEFT, BACK_RIGHT];
        Self::new(match count {
            3 => front.to_vec(),
            4 => [[LEFT, RIGHT], back].concat(),
            5 => [&front[..], &back].concat(),
            6 => [&front[..], &back, &[SUBWOOFER]].concat(),
            7 => [&front[..], &back, &[MIDDLE, SUBWOOFER]].concat(),
            8 => [&front[..], &back, &back, &[SUBWOOFER]].concat(),
            _ => return Self::in_pairs(count),
        })
    }

    fn in_pairs(count: usize) -> Self {
        let alternating = [LEFT, RIGHT].into_iter().cycle().take(count);
        Self::new(if count == 1 { vec![MIDDLE] } else { alternating.collect() })
    }

    /// Scales the gains so that channels which differ add up to the power of one.
    fn new(gains: Vec<Gains>) -> Self {
        let power = |ear: usize| gains.iter().map(|pair| pair[ear] * pair[ear]).sum::<f32>();
        let scale = power(0).max(power(1)).max(0.5).sqrt().recip();
        Self(gains.iter().map(|pair| pair.map(|gain| gain * scale)).collect())
    }

    /// A file of floats can hold anything, and one that is no number would silence the mixer for good.
    pub(super) fn frames(&self, interleaved: &[f32]) -> impl Iterator<Item = [f32; 2]> {
        interleaved.chunks_exact(self.0.len()).map(|samples| {
            [0, 1].map(|ear| {
                let sum: f32 =
                    samples.iter().zip(&self.0).map(|(sample, gains)| sample * gains[ear]).sum();
                if sum.is_finite() { sum.clamp(-2.0, 2.0) } else { 0.0 }
            })
        })
    }
}
