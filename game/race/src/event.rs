//! What happened in a tick, for sound, rumble, effects and the HUD.

use std::time::Duration;

use chicane_physics::Impact;

use crate::Item;

/// Something that happened in a tick. Cars are numbered as the entrants are.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// So many seconds are left until the start.
    Countdown(u32),
    /// The race has begun.
    GreenLight,
    /// A car ended a sector. A lap's last sector is reported too.
    Sector {
        /// The number of the car.
        car: usize,
        /// Counted from 0.
        sector: usize,
        /// How long it took.
        time: Duration,
    },
    /// A car completed a lap.
    Lap {
        /// The number of the car.
        car: usize,
        /// Counted from 1.
        lap: u32,
        /// How long it took.
        time: Duration,
    },
    /// A car completed its last lap, or its knockout ended.
    Finish {
        /// The number of the car.
        car: usize,
    },
    /// The car was put back on the road, so anything that follows it must start afresh.
    Reset {
        /// The number of the car.
        car: usize,
    },
    /// A car gained time unfairly, and this is added to its own.
    Penalty {
        /// The number of the car.
        car: usize,
        /// How it gained.
        offence: Offence,
        /// What is added.
        time: Duration,
    },
    /// A car banked the points of a slide.
    Drift {
        /// The number of the car.
        car: usize,
        /// How many.
        points: u32,
    },
    /// A car's body pressed on something.
    Impact(Impact),
    /// A car took a pickup.
    ItemFound {
        /// The number of the car.
        car: usize,
        /// Which item.
        item: Item,
    },
    /// A car used its item.
    ItemUsed {
        /// The number of the car.
        car: usize,
        /// Which item.
        item: Item,
    },
}

/// How a car gained time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Offence {
    /// It was off the road.
    Cut,
    /// It leant on a wall.
    Wall,
    /// It came into the pit lane too fast.
    Speeding,
}
