//! Names from earlier releases.

use chicane_physics::CarSnapshot;

use crate::{Prediction, Race, Replay, ReplayError};

/// The former name of [`Prediction`].
#[deprecated(note = "renamed to `Prediction`")]
pub type Forecast = Prediction;

impl Prediction {
    /// The former name of [`Self::confirmed`].
    #[deprecated(note = "renamed to `confirmed`")]
    pub fn known(&self) -> &Race {
        self.confirmed()
    }

    /// The former name of [`Self::stop_predicting`].
    #[deprecated(note = "renamed to `stop_predicting`")]
    pub fn settle(&mut self, shown: &mut Race) {
        self.stop_predicting(shown);
    }
}

impl Replay {
    /// The former name of [`Self::snapshot`].
    #[deprecated(note = "renamed to `snapshot`")]
    pub fn glimpse(&self, car: usize, ticks: f64) -> CarSnapshot {
        self.snapshot(car, ticks)
    }

    /// The former name of [`Self::verify_with_progress`].
    #[deprecated(note = "renamed to `verify_with_progress`")]
    pub fn verify_telling(&self, tell: impl FnMut(f64)) -> Result<Race, ReplayError> {
        self.verify_with_progress(tell)
    }
}
