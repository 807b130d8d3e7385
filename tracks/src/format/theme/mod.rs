//! A theme's file. The doc comments here are the schema's descriptions.

mod choice;
mod ground;
mod looks;
mod shipped;

use schemars::{JsonSchema, Schema};
use serde::Deserialize;

pub(crate) use choice::ThemeChoice;
pub(crate) use ground::{Layer, Lights, ThemeLand};
use ground::{Roadside, Trackside};
pub use looks::{Colour, Hoarding, HouseStyle, ThemeClouds, ThemeColours, ThemeDetails, ThemeSky};

use super::Theme;

/// A theme for Chicane's tracks. Whatever it leaves out is as its base has it.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[schemars(title = "Chicane theme", deny_unknown_fields, transform = all_optional)]
#[non_exhaustive]
pub struct ThemeSpec {
    /// The version of the theme format: 1.
    #[schemars(range(min = 1, max = 1))]
    format: u32,
    /// The shipped theme that gives whatever is left out. Default `parkland`.
    pub base: Theme,
    /// Who made it, its sources and its licences.
    credits: Option<String>,
    /// What lines the road, wherever the track does not say.
    pub(crate) roadside: Roadside,
    /// The shape of the land.
    pub(crate) land: ThemeLand,
    /// What is scattered over the land, in place of the base's. Large things come first.
    #[schemars(length(max = 8))]
    pub(crate) scenery: Vec<Layer>,
    /// What a race brings with it.
    pub(crate) trackside: Trackside,
    /// The colours of the land, the road, the plants and the buildings.
    pub colours: ThemeColours,
    /// The sky and the light.
    pub sky: ThemeSky,
    /// Finishing touches, which change nothing that a car can hit.
    pub details: ThemeDetails,
    /// The advertisements on walls, boards and gantries, in place of the base's.
    #[schemars(length(min = 1, max = 8))]
    pub hoardings: Vec<Hoarding>,
}

impl ThemeSpec {
    /// The keys of its file that can change what a car hits or drives on.
    pub const DRIVING_KEYS: [&str; 4] = ["roadside", "land", "scenery", "trackside"];

    /// The JSON Schema of a theme's file.
    pub fn schema() -> serde_json::Value {
        schemars::schema_for!(Self).to_value()
    }

    /// Whether the land is laid out in streets and blocks.
    pub fn has_streets(&self) -> bool {
        self.land.streets
    }
}

/// A file gives only what differs from its base.
fn all_optional(schema: &mut Schema) {
    schema.remove("required");
}
