//! Who races, and how far.

use std::ops::RangeInclusive;
use std::sync::Arc;

use chicane_physics::{Assists, CarSpec, Livery, SetUp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Character;

/// The physics and the rules that this version races with. Whatever would change how an older
/// replay drives or is judged takes a new number, and must leave that replay's race as it was.
///
/// From 2, a model's `mesh` is solid from below whichever way its faces wind, water stops a car,
/// a reset ends a boost, time gained off the road is given back, and the flag ends every car's race.
pub(crate) const SIMULATION: u32 = 2;

/// What a race may multiply every tyre's grip by: as far as rivals have plans for.
pub(crate) const GRIP_RANGE: RangeInclusive<f32> = 0.4..=1.35;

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
    /// A rival's colours and strengths. With none, it drives by its level alone.
    pub character: Option<Arc<Character>>,
    /// The driver's own choice, which comes before their character's and their car's.
    pub livery: Livery,
    /// Whether a script or a program makes a player's controls. It changes nothing in the race.
    pub is_bot: bool,
}

impl Entrant {
    /// An entrant with the default assists.
    pub fn new(name: impl Into<String>, spec: Arc<CarSpec>, driver: Driver) -> Self {
        let (assists, character, livery) = Default::default();
        Self { name: name.into(), spec, driver, assists, character, livery, is_bot: false }
    }
}

/// Where a car is put at the green light, in place of its slot on the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FlyingStart {
    /// In metres past the start line; negative before it.
    pub distance: f32,
    /// In metres right of the road's centre.
    pub lateral: f32,
    /// In radians right of the road's direction.
    pub heading: f32,
    /// The way that the car faces, in m/s.
    pub speed: f32,
}

impl FlyingStart {
    /// In the middle of the road, and facing along it.
    pub fn new(distance: f32, speed: f32) -> Self {
        Self { distance, speed, ..Self::default() }
    }

    /// Whether a race can have it. One with a NaN cannot.
    pub(crate) fn is_sound(&self) -> bool {
        self.distance.abs() <= 1e6
            && self.lateral.abs() <= 100.0
            && self.heading.abs() <= 7.0
            && (0.0..=150.0).contains(&self.speed)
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
    /// The options.
    pub rules: Rules,
    /// The entrants' numbers, from pole. Any that it leaves out follow, the first entrant last.
    pub grid: Vec<usize>,
    /// [`SIMULATION`], but for the race of an older replay.
    pub(crate) simulation: u32,
    /// One for each entrant, or none for a start from the grid.
    pub(crate) starts: Vec<FlyingStart>,
    /// Multiplies every tyre's grip from the green light on.
    pub(crate) grip: f32,
}

/// A race's options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    /// A tank does not last the race, and is refilled in the pit zone.
    pub fuel: bool,
    /// Pickups and boost pads lie on the road.
    pub items: bool,
    /// Tyres are soft, hard or wet, wear out, and are changed in the pits.
    #[serde(default)]
    pub wear: bool,
    /// Hits cost steering, power and downforce, until they are repaired in the pits.
    #[serde(default)]
    pub damage: bool,
    /// Rain begins or ends during the race, when the seed says.
    #[serde(default)]
    pub showers: bool,
    /// Cars start one by one, and each is timed from its own start.
    #[serde(default)]
    pub rally: bool,
    /// This is the lap that sets the grid. The other rules wait for [the race](crate::Race::start_race).
    #[serde(default)]
    pub qualifying: bool,
    /// On a loop, the last car is put out again and again, until one is left. Nothing is used up.
    #[serde(default)]
    pub knockout: bool,
    /// Every car is set up to drift, and the most [points](crate::Drift) win.
    #[serde(default)]
    pub drift: bool,
}

impl Rules {
    /// Whether a car may have anything to stop in the pits for.
    pub fn has_stops(self) -> bool {
        self.fuel || self.wear || self.damage
    }

    /// Whether cars start one by one.
    pub fn is_staggered(self) -> bool {
        self.rally || self.qualifying
    }

    /// Whether no lap can be quicker than with no options, so that one may be a record.
    pub fn allows_records(self) -> bool {
        !self.items && !self.showers && !self.drift
    }

    /// Those that apply to this session.
    pub(crate) fn in_force(self) -> Self {
        let Self { items, damage, .. } = self;
        match self {
            Self { qualifying: true, .. } => Self { qualifying: true, ..Self::default() },
            Self { knockout: true, .. } => {
                Self { knockout: true, items, damage, ..Self::default() }
            }
            _ => self,
        }
    }
}

impl RaceSetup {
    /// A race of so many laps, with seed 0 and no options. The first entrant starts last.
    pub fn new(entrants: Vec<Entrant>, laps: u32) -> Self {
        let (rules, grid, starts) = Default::default();
        Self { entrants, laps, seed: 0, rules, grid, simulation: SIMULATION, starts, grip: 1.0 }
    }

    /// The same race with the physics and the rules of an earlier
    /// [simulation](crate::Replay::simulation). None if this version does not have it.
    pub fn in_simulation(self, simulation: u32) -> Option<Self> {
        (1..=SIMULATION).contains(&simulation).then_some(Self { simulation, ..self })
    }

    /// Starts the first so many entrants together, from a place where 1 is pole. With none, they start
    /// last, or first if the rules send cars off one by one.
    pub fn start_at(&mut self, count: usize, place: Option<usize>) {
        let Some(place) = place.or(self.rules.is_staggered().then_some(1)) else {
            return self.grid.clear();
        };
        let count = count.min(self.entrants.len());
        self.grid = (count..self.entrants.len()).rev().collect();
        let slot = place.saturating_sub(1).min(self.grid.len());
        self.grid.splice(slot..slot, 0..count);
    }

    /// Drops a rule that the race cannot have, and gives the cars what the others need.
    pub(crate) fn settle(&mut self, is_loop: bool) {
        self.rules.knockout &= is_loop && self.entrants.len() > 1;
        self.rules.drift &= !self.rules.knockout;
        let mut set_up = SetUp::default();
        set_up.drift = true;
        for entrant in self.entrants.iter_mut().filter(|_| self.rules.drift) {
            entrant.spec = Arc::new(entrant.spec.set_up(set_up));
        }
    }

    /// Each entrant's slot on the grid, from 0 for pole.
    pub(crate) fn slots(&self) -> Vec<usize> {
        let mut slots = vec![None; self.entrants.len()];
        let mut next = 0..;
        for car in self.grid.iter().copied().chain((0..slots.len()).rev()) {
            if let Some(slot @ None) = slots.get_mut(car) {
                *slot = next.next();
            }
        }
        slots.into_iter().flatten().collect()
    }
}
