//! Who races, and how far.

use std::sync::Arc;

use chicane_physics::{Assists, CarSpec};

/// How hard a rival tries. Its car and its physics are the player's at every level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    pub entrants: Vec<Entrant>,
    /// A stage is always one lap.
    pub laps: u32,
    /// Gives each rival its own pace and reactions.
    pub seed: u64,
}

impl RaceSetup {
    pub fn new(entrants: Vec<Entrant>, laps: u32) -> Self {
        Self { entrants, laps, seed: 0 }
    }
}
