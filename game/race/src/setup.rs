//! Who races, and how far.

use std::sync::Arc;

use chicane_physics::{Assists, CarSpec};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The physics and the rules that this version races with. Whatever would change how an older
/// replay drives or is judged takes a new number, and must leave that replay's race as it was.
///
/// From 2, a model's `mesh` is solid from below whichever way its faces wind.
pub(crate) const SIMULATION: u32 = 2;

/// How hard a rival tries. Its car and its physics are the player's at every level.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    /// Corners on about 60% of the car's grip.
    Easy,
    /// Corners on about 75% of it.
    #[default]
    Medium,
    /// Corners on about 85% of it.
    Hard,
    /// Corners on about 95% of it.
    Expert,
}

/// Where a car's controls come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Driver {
    /// The controls come from outside, until the car has finished.
    Player,
    /// The computer drives.
    Rival(Difficulty),
}

/// A driver and a car.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entrant {
    /// The driver's name.
    pub name: String,
    /// The car. It must have no [faults](CarSpec::faults).
    pub spec: Arc<CarSpec>,
    /// Where its controls come from.
    pub driver: Driver,
    /// The aids that are on.
    pub assists: Assists,
}

impl Entrant {
    /// An entrant with the default assists.
    pub fn new(name: impl Into<String>, spec: Arc<CarSpec>, driver: Driver) -> Self {
        Self { name: name.into(), spec, driver, assists: Assists::default() }
    }
}

/// All that decides a race, apart from its track and the controls.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RaceSetup {
    /// They line up from the back: the first starts last, and the last has pole.
    pub(crate) entrants: Vec<Entrant>,
    /// A stage is always one lap.
    pub(crate) laps: u32,
    /// Gives each rival its own pace and reactions, and decides what pickups hold.
    pub seed: u64,
    /// Whether there are fuel and items.
    pub rules: Rules,
    /// [`SIMULATION`], but for the race of an older replay.
    pub(crate) simulation: u32,
}

/// A race's options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    /// A tank does not last the race, and is refilled in the pit zone.
    pub fuel: bool,
    /// Pickups and boost pads lie on the road.
    pub items: bool,
}

impl RaceSetup {
    /// A race of so many laps, with seed 0 and neither fuel nor items. The first entrant starts last.
    pub fn new(entrants: Vec<Entrant>, laps: u32) -> Self {
        Self { entrants, laps, seed: 0, rules: Rules::default(), simulation: SIMULATION }
    }
}
