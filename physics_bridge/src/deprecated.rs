//! Names from earlier releases.

use crate::{CarSnapshot, World};

/// The former name of [`CarSnapshot`].
#[deprecated(note = "renamed to `CarSnapshot`")]
pub type Glimpse = CarSnapshot;

impl World {
    /// The former name of [`Self::apply_snapshots`].
    #[deprecated(note = "renamed to `apply_snapshots`")]
    pub fn mimic(&mut self, tick: u64, glimpses: &[CarSnapshot]) {
        self.apply_snapshots(tick, glimpses);
    }
}
