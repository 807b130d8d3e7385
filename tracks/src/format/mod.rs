//! The track file, as people write it. The doc comments here are the schema's descriptions.

mod branches;
mod place;
mod props;
mod road;
mod setting;
mod stunts;
mod supplies;
mod surroundings;
mod theme;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use branches::BranchKind;
pub(crate) use branches::BranchSpec;
pub(crate) use place::{Place, Places};
pub(crate) use props::{Anchor, LampSpec, PropSpec, Side, Site};
pub use props::{Collider, PropKind};
pub use road::{Barrier, Structure, Surface};
pub(crate) use road::{JumpSpec, PointSpec, RoadSpec, SideStyle, Style};
pub(crate) use setting::{Landscape, TimeOfDay};
pub use setting::{Theme, Weather};
pub use stunts::StuntKind;
pub(crate) use stunts::StuntSpec;
pub(crate) use supplies::{BoostPadSpec, Half, PitSpec};
pub use surroundings::{BuildingKind, Cover};
pub(crate) use surroundings::{HeightGrid, MapPoint, Surroundings};
pub use theme::{
    Colour, Hoarding, HouseStyle, ThemeClouds, ThemeColours, ThemeDetails, ThemeSky, ThemeSpec,
};
pub(crate) use theme::{Layer, Lights, ThemeChoice, ThemeLand};

/// The JSON Schema of a track file.
pub fn schema() -> serde_json::Value {
    schemars::schema_for!(TrackFile).to_value()
}

/// A race track for Chicane. Lengths are in metres and angles in degrees.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Chicane track", deny_unknown_fields)]
pub(crate) struct TrackFile {
    /// The schema's address, for text editors. The game ignores it.
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    /// The version of the file format: 2. In format 1, a point with no `y` is at 0.
    #[schemars(range(min = 1, max = 2))]
    pub(crate) format: u32,
    /// The name that players see.
    pub(crate) name: String,
    /// A line about the track.
    pub(crate) description: Option<String>,
    /// Who made the track.
    #[serde(rename = "author")]
    _author: Option<String>,
    /// Sources, licences and thanks. They are shown before the start.
    pub(crate) credits: Option<String>,
    /// Laps in a race. Default 3; a stage is always driven once.
    #[schemars(range(min = 1, max = 999))]
    pub(crate) laps: Option<u32>,
    /// Lap times to beat.
    pub(crate) medals: Option<Medals>,
    /// The landscape, scenery and colours: a name, a file or an object. Default `parkland`.
    pub(crate) theme: Option<ThemeChoice>,
    /// All of that theme, once it has been read.
    #[serde(skip)]
    pub(crate) theme_spec: Arc<ThemeSpec>,
    /// The time of day at the green light, as "18:30" or 18.5. The sun rises at 6 and sets at 19.
    pub(crate) time: Option<TimeOfDay>,
    /// How fast the day passes: 60 is an hour for each minute raced. Default 0.
    #[schemars(range(min = 0, max = 3600))]
    pub(crate) time_rate: Option<f32>,
    /// The weather. Default `clear`.
    pub(crate) weather: Option<Weather>,
    /// Songs to race to, as files in the track's folder or below it. They are shuffled.
    #[serde(default)]
    #[schemars(length(max = 200))]
    pub(crate) music: Vec<String>,
    /// The shape of the land and the amount of scenery.
    #[serde(default)]
    pub(crate) landscape: Landscape,
    /// A real place round the road, as `chicane import` takes it from a map.
    pub(crate) surroundings: Option<Surroundings>,
    /// The road's course, and its style wherever no stretch says otherwise.
    pub(crate) road: RoadSpec,
    /// Parts of the road that differ from the rest. A later stretch wins over an earlier one.
    #[serde(default)]
    #[schemars(length(max = 2000))]
    pub(crate) stretches: Vec<road::Stretch>,
    /// Ramps, with or without a gap to clear.
    #[serde(default)]
    #[schemars(length(max = 2000))]
    pub(crate) jumps: Vec<JumpSpec>,
    /// Loops, corkscrews and wall rides.
    #[serde(default)]
    #[schemars(length(max = 100))]
    pub(crate) stunts: Vec<StuntSpec>,
    /// Shortcuts, a joker lap and a pit lane.
    #[serde(default)]
    #[schemars(length(max = 8))]
    pub(crate) branches: Vec<BranchSpec>,
    /// Where each timed sector but the last ends, in racing order. Default: three equal sectors.
    #[schemars(length(max = 100))]
    pub(crate) sectors: Option<Vec<Place>>,
    /// Objects, singly or in rows. The theme adds its own around them.
    #[serde(default)]
    #[schemars(length(max = 20000))]
    pub(crate) props: Vec<PropSpec>,
    /// Street lamps, singly or in rows.
    #[serde(default)]
    #[schemars(length(max = 5000))]
    pub(crate) lamps: Vec<LampSpec>,
    /// Where cars refuel, in a race with fuel. Default on a loop: the right half, before the line.
    pub(crate) pit: Option<PitSpec>,
    /// Where rows of pickups cross the road, in a race with items. Default: one in about 700 m.
    #[schemars(length(max = 200))]
    pub(crate) pickups: Option<Vec<Place>>,
    /// Patches that give a short boost, in a race with items.
    #[serde(default)]
    #[schemars(length(max = 200))]
    pub(crate) boost_pads: Vec<BoostPadSpec>,
}

/// Lap times that earn a medal, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Medals {
    /// The quickest time.
    #[schemars(range(min = 1, max = 100000))]
    pub gold: f32,
    /// Slower than gold.
    #[schemars(range(min = 1, max = 100000))]
    pub silver: f32,
    /// Slower than silver.
    #[schemars(range(min = 1, max = 100000))]
    pub bronze: f32,
}
