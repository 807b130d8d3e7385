//! What happened in a tick, for sound, rumble, effects and the HUD.

use std::time::Duration;

use chicane_physics::Impact;

use crate::Item;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// So many seconds are left until the start.
    Countdown(u32),
    GreenLight,
    /// Sectors count from 0. A lap's last sector is reported too.
    Sector {
        car: usize,
        sector: usize,
        time: Duration,
    },
    /// Laps count from 1.
    Lap {
        car: usize,
        lap: u32,
        time: Duration,
    },
    Finish {
        car: usize,
    },
    /// The car was put back on the road, so anything that follows it must start afresh.
    Reset {
        car: usize,
    },
    Impact(Impact),
    ItemFound {
        car: usize,
        item: Item,
    },
    ItemUsed {
        car: usize,
        item: Item,
    },
}
