//! Where and when the race is: theme, time of day, weather and landscape.

use chicane_data::Finding;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The look of a track: its land, scenery, barriers and colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    /// Rolling lawns, oaks and poplars.
    #[default]
    Parkland,
    /// A modern circuit: gravel traps, catch fences and full grandstands.
    GrandPrix,
    /// A stadium on a dry plain, with floodlights.
    Speedway,
    /// Palms, cypresses and villas, with the sea to the west.
    Coast,
    /// Pines, chalets and bare peaks.
    Mountain,
    /// Walled streets between towers.
    City,
    /// Sand, cactus and mesas.
    Desert,
    /// A forest deep in snow.
    Snow,
}

/// The weather, which lasts the whole race.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Weather {
    /// Sun or stars, and a few clouds.
    #[default]
    Clear,
    /// A grey sky and soft light.
    Overcast,
    /// A short view and a damp road.
    Fog,
    /// A wet road.
    Rain,
    /// Falling snow and a slippery road.
    Snow,
}

impl Weather {
    /// From 0 for a dry road to 1 for a soaked one.
    pub(crate) fn wetness(self) -> f32 {
        match self {
            Self::Clear | Self::Overcast => 0.0,
            Self::Fog => 0.2,
            Self::Snow => 0.7,
            Self::Rain => 1.0,
        }
    }
}

/// A time of day.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum TimeOfDay {
    /// Hours since midnight, from 0 to 24.
    Hours(f32),
    /// Hours and minutes on a 24-hour clock, such as "18:30".
    Clock(String),
}

impl TimeOfDay {
    pub(crate) fn fault(&self) -> Option<Finding> {
        let help = "write a time from \"00:00\" to \"24:00\", or hours from 0 to 24";
        let fault = || Finding::error("time", "this is not a time of day").help(help);
        self.hours().is_none().then(fault)
    }

    pub(crate) fn hours(&self) -> Option<f32> {
        let hours = match self {
            Self::Hours(hours) => *hours,
            Self::Clock(text) => {
                let (hours, minutes) = text.trim().split_once(':')?;
                let minutes = minutes.parse::<u8>().ok().filter(|&minutes| minutes < 60)?;
                f32::from(hours.parse::<u8>().ok()?) + f32::from(minutes) / 60.0
            }
        };
        (0.0..=24.0).contains(&hours).then_some(hours)
    }
}

/// The land around the road. It always meets the road's edge.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub(crate) struct Landscape {
    /// Another number gives other hills and another layout of scenery. Default 0.
    #[schemars(range(max = 1000000000))]
    pub(crate) seed: Option<u32>,
    /// Scales the theme's hills; 0 is a plain. Default 1.
    #[schemars(range(min = 0, max = 3))]
    pub(crate) hills: Option<f32>,
    /// Scales the number of trees, rocks and buildings; 0 leaves only your own props. Default 1.
    #[schemars(range(min = 0, max = 3))]
    pub(crate) scenery: Option<f32>,
    /// The height of lakes and the sea. Default: a few metres under the lowest road.
    #[schemars(range(min = -10000, max = 10000))]
    pub(crate) water: Option<f32>,
    /// Hills and hollows of your own. A hollow that goes below the water makes a lake.
    #[serde(default)]
    #[schemars(length(max = 200))]
    pub(crate) mounds: Vec<Mound>,
}

/// A round hill or hollow.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub(crate) struct Mound {
    /// Its middle, in metres east.
    #[schemars(range(min = -100000, max = 100000))]
    pub(crate) x: f32,
    /// Its middle, in metres south.
    #[schemars(range(min = -100000, max = 100000))]
    pub(crate) z: f32,
    /// The distance from its middle to its foot.
    #[schemars(range(min = 10, max = 5000))]
    pub(crate) radius: f32,
    /// How far it lifts the land; negative digs.
    #[schemars(range(min = -1000, max = 2000))]
    pub(crate) height: f32,
}
