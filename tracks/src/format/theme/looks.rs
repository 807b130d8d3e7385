//! The parts of a theme that are only seen.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use super::all_optional;

/// A colour, which a file writes as `"#e8412c"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(u32);

impl Colour {
    /// As `0xRRGGBB`.
    pub fn hex(self) -> u32 {
        self.0
    }
}

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text.trim().trim_start_matches('#');
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let value = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex);
        value.map(Self).ok_or("a colour is six hex digits, such as \"#e8412c\"")
    }
}

impl JsonSchema for Colour {
    fn schema_name() -> Cow<'static, str> {
        "ThemeColour".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let description = "A colour such as \"#e8412c\".";
        json_schema!({ "description": description, "type": "string", "format": "color" })
    }
}

/// The colours of the land, the road, the plants and the buildings.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields, transform = all_optional)]
#[non_exhaustive]
pub struct ThemeColours {
    /// The land drifts between the first two, with patches of the third.
    pub ground: [Colour; 3],
    /// Cliffs, boulders and stone walls.
    pub rock: Colour,
    /// Grass verges.
    pub lawn: Colour,
    /// Tufts of grass.
    pub tufts: Colour,
    /// Flowers among the tufts. With null, the tufts are few and have stones among them.
    pub flowers: Option<[Colour; 3]>,
    /// Dirt roads and verges, and their dust.
    pub dirt: Colour,
    /// Paved roads.
    pub tarmac: Colour,
    /// The stripes of kerbs, tyre walls and concrete walls.
    pub kerb: [Colour; 2],
    /// The dashes between lanes.
    pub lane_lines: Colour,
    /// Lakes and the sea.
    pub water: Colour,
    /// Broad leaves. The last is an accent, and the rarest.
    pub leaves: [Colour; 4],
    /// Pines, and far woods.
    pub needles: [Colour; 2],
    /// The walls of buildings.
    pub walls: [Colour; 4],
    /// Their roofs.
    pub roofs: [Colour; 2],
    /// The land on the track's plan.
    pub map: Colour,
}

/// The sky and the light.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields, transform = all_optional)]
#[non_exhaustive]
pub struct ThemeSky {
    /// Overhead, by day.
    pub zenith: Colour,
    /// At the horizon by day, and of the haze.
    pub horizon: Colour,
    /// At the horizon by night.
    pub night_horizon: Colour,
    /// The light that the ground throws back.
    pub bounce: Colour,
    /// The share of the sun that ground and haze scatter into the shade, which keeps it warm.
    #[schemars(range(min = 0, max = 1))]
    pub scatter: f32,
    /// Scales daylight.
    #[schemars(range(min = 0.3, max = 2))]
    pub exposure: f32,
    /// The distance at which haze half hides the land, in metres.
    #[schemars(range(min = 100, max = 10000))]
    pub haze: f32,
    /// Hot-air balloons, on a clear day.
    #[schemars(range(min = 0, max = 30))]
    pub balloons: u8,
    /// Overhead and at the horizon, as the sun rises and sets.
    pub dusk: [Colour; 2],
    /// How much there is of each kind of cloud, in clear weather.
    pub clouds: ThemeClouds,
    /// The width of the sun's disc, in degrees.
    #[schemars(range(min = 0, max = 20))]
    pub sun_size: f32,
    /// The width of the moon's disc, in degrees.
    #[schemars(range(min = 0, max = 20))]
    pub moon_size: f32,
    /// The share of the stars that show on a clear night.
    #[schemars(range(min = 0, max = 1))]
    pub stars: f32,
    /// The foot and the top of the northern lights, on a clear night; null for none.
    pub aurora: Option<[Colour; 2]>,
    /// The light of street lamps and floodlights.
    pub lamplight: Colour,
}

/// The cover of each kind of cloud, from 0 for none to 1 for a sky full.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields, transform = all_optional)]
#[non_exhaustive]
pub struct ThemeClouds {
    /// Heaps with flat bases.
    #[schemars(range(min = 0, max = 1))]
    pub cumulus: f32,
    /// Thunderheads, which tower over the horizon.
    #[schemars(range(min = 0, max = 1))]
    pub cumulonimbus: f32,
    /// Long, level bars.
    #[schemars(range(min = 0, max = 1))]
    pub stratus: f32,
    /// Shoals of small flecks: a mackerel sky.
    #[schemars(range(min = 0, max = 1))]
    pub altocumulus: f32,
    /// High wisps.
    #[schemars(range(min = 0, max = 1))]
    pub cirrus: f32,
}

/// Finishing touches.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields, transform = all_optional)]
#[non_exhaustive]
pub struct ThemeDetails {
    /// The lanes that are painted on tarmac.
    #[schemars(range(min = 1, max = 8))]
    pub lanes: u8,
    /// The style of houses.
    pub houses: HouseStyle,
    /// The share of the far hills that is wooded.
    #[schemars(range(min = 0, max = 1))]
    pub woods: f32,
    /// Whether those woods are all of pines.
    pub conifers: bool,
    /// The height above the start line at which snow lies, in metres; null for none.
    #[schemars(range(min = -1000, max = 5000))]
    pub snow_line: Option<f32>,
    /// Whether snow lies on trees, rocks and shores, and birches are bare.
    pub snowy: bool,
    /// Whether tufts grow along barriers.
    pub weeds: bool,
    /// How patched and cracked tarmac is, from 0 for newly laid.
    #[schemars(range(min = 0, max = 1))]
    pub road_wear: f32,
    /// The colours of the marker posts along barriers, and of their bands; null for none.
    pub marker_posts: Option<[Colour; 2]>,
    /// Whether a telegraph line follows the road, behind its barrier.
    pub telegraph_poles: bool,
}

/// A style of house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ThemeHouses")]
#[non_exhaustive]
pub enum HouseStyle {
    /// Gabled, with a timber balcony.
    Cottage,
    /// The same, over a white ground floor.
    Chalet,
    /// A low hipped roof and an iron balcony.
    Villa,
    /// A flat roof and an awning.
    Adobe,
}

/// An advertisement.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[schemars(rename = "ThemeHoarding", deny_unknown_fields)]
#[non_exhaustive]
pub struct Hoarding {
    /// Its words, which shrink to fit.
    #[schemars(length(max = 32))]
    pub text: String,
    /// Of the letters. Default white.
    #[serde(default = "white")]
    pub colour: Colour,
    /// Behind them. Default near black.
    #[serde(default = "near_black")]
    pub background: Colour,
}

fn white() -> Colour {
    Colour(0xffffff)
}

fn near_black() -> Colour {
    Colour(0x20232e)
}
