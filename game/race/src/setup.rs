//! Who races, and how far.

use std::sync::Arc;

use chicane_physics::{Assists, CarSpec};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
    Easy,
    #[default]
    Medium,
    Hard,
    Expert,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Driver {
    /// The controls come from outside, until the car has finished.
    Player,
    Rival(Difficulty),
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entrant {
    pub name: String,
    /// It must have no [faults](CarSpec::faults).
    pub spec: Arc<CarSpec>,
    pub driver: Driver,
    pub assists: Assists,
}

impl Entrant {
    /// An entrant with the default assists.
    pub fn new(name: impl Into<String>, spec: Arc<CarSpec>, driver: Driver) -> Self {
        Self { name: name.into(), spec, driver, assists: Assists::default() }
    }
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RaceSetup {
    /// They line up from the back: the first starts last, and the last has pole.
    pub(crate) entrants: Vec<Entrant>,
    /// A stage is always one lap.
    pub(crate) laps: u32,
    /// Gives each rival its own pace and reactions, and decides what pickups hold.
    pub seed: u64,
    pub rules: Rules,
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
    pub fn new(entrants: Vec<Entrant>, laps: u32) -> Self {
        Self { entrants, laps, seed: 0, rules: Rules::default() }
    }
}
