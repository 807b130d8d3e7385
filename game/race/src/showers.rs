//! Rain that begins or ends during a race. It is a function of the seed and the clock.

use chicane_tracks::{Track, Weather};

/// A race is expected to be run at this speed, in m/s.
const USUAL_SPEED: f32 = 32.0;
/// In seconds: for rain to set in or to stop, and at most for the road to be soaked and to dry.
const ONSET: f32 = 12.0;
const SOAKING: f32 = 45.0;
const DRYING: f32 = 100.0;

/// Times are in seconds from the green light.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shower {
    begins: f32,
    ends: f32,
    soaking: f32,
    drying: f32,
    /// How wet the road is without it.
    damp: f32,
}

impl Shower {
    /// A rainy track clears up, and any other has rain, but for one where it snows.
    pub(crate) fn forecast(track: &Track, laps: u32, seed: u64) -> Option<Self> {
        let length = track.lap_length() * laps as f32 / USUAL_SPEED;
        let mut rng = fastrand::Rng::with_seed(!seed);
        let change = length * (0.15 + 0.3 * rng.f32());
        let (begins, ends, damp) = match track.weather {
            Weather::Snow => return None,
            Weather::Rain => (f32::MIN, change, 0.0),
            _ => (change, change + length * (0.35 + 0.5 * rng.f32()), track.wetness),
        };
        let (soaking, drying) = (SOAKING.min(0.2 * length), DRYING.min(0.3 * length));
        Some(Self { begins, ends, soaking, drying, damp })
    }

    /// How hard it rains, from 0 to 1.
    pub(crate) fn rain(&self, clock: f32) -> f32 {
        self.envelope(clock, [ONSET; 2])
    }

    pub(crate) fn wetness(&self, clock: f32) -> f32 {
        self.damp + (1.0 - self.damp) * self.envelope(clock, [self.soaking, self.drying])
    }

    /// The seconds until it begins, if it has yet to.
    pub(crate) fn due_in(&self, clock: f32) -> Option<f32> {
        (clock < self.begins).then_some(self.begins - clock)
    }

    fn envelope(&self, clock: f32, [rise, fall]: [f32; 2]) -> f32 {
        ((clock - self.begins) / rise).min(1.0 - (clock - self.ends) / fall).clamp(0.0, 1.0)
    }
}
