//! A real place round the road: its heights, buildings, land, coast and other roads.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a map says of the land round the road. Whatever would stand on the road gives way to it.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub(crate) struct Surroundings {
    /// The land's heights, in place of the theme's hills. The first grid that has a place counts.
    #[serde(default)]
    #[schemars(length(max = 8))]
    pub(crate) heights: Vec<HeightGrid>,
    /// Buildings, by their footprints.
    #[serde(default)]
    #[schemars(length(max = 20000))]
    pub(crate) buildings: Vec<BuildingSpec>,
    /// Woods, lakes and other ground. Where they overlap, the smallest counts.
    #[serde(default)]
    #[schemars(length(max = 2000))]
    pub(crate) areas: Vec<AreaSpec>,
    /// The edge of the sea, which is on the right of each line.
    #[serde(default)]
    #[schemars(length(max = 500))]
    pub(crate) coast: Vec<CoastSpec>,
    /// Roads that are not raced on.
    #[serde(default)]
    #[schemars(length(max = 10000))]
    pub(crate) roads: Vec<OtherRoad>,
    /// Single trees.
    #[serde(default)]
    #[schemars(length(max = 10000))]
    pub(crate) trees: Vec<MapPoint>,
}

/// Metres east and south.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct MapPoint(#[schemars(inner(range(min = -200000, max = 200000)))] [f32; 2]);

impl MapPoint {
    pub(crate) fn place(&self) -> Vec2 {
        Vec2::from(self.0).clamp(Vec2::splat(-2e5), Vec2::splat(2e5))
    }
}

/// Heights at the corners of squares.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub(crate) struct HeightGrid {
    /// Its north-west corner, in metres east.
    #[schemars(range(min = -200000, max = 200000))]
    pub(crate) x: f32,
    /// Its north-west corner, in metres south.
    #[schemars(range(min = -200000, max = 200000))]
    pub(crate) z: f32,
    /// From each height to the next, in metres.
    #[schemars(range(min = 1, max = 10000))]
    pub(crate) step: f32,
    /// From north to south, each from west to east, and all of one length.
    #[schemars(length(min = 2, max = 1000))]
    pub(crate) rows: Vec<HeightRow>,
}

/// Heights from west to east.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct HeightRow(
    #[schemars(length(min = 2, max = 1000), inner(range(min = -10000, max = 10000)))]
    pub(crate)  Vec<f32>,
);

/// A building.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(rename = "Building", deny_unknown_fields)]
pub(crate) struct BuildingSpec {
    /// What it is. Default `block`.
    #[serde(default)]
    pub(crate) kind: BuildingKind,
    /// From the ground to its eaves. Default: to suit its size and its neighbourhood.
    #[schemars(range(min = 1, max = 900))]
    pub(crate) height: Option<f32>,
    /// The corners of its footprint, either way round.
    #[schemars(length(min = 3, max = 200))]
    pub(crate) outline: Vec<MapPoint>,
}

/// What a building is, which decides how it looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BuildingKind {
    /// Flats, offices or a hotel.
    #[default]
    Block,
    /// A home of a storey or two.
    House,
    /// A garage, a barn or a works, with no windows.
    Shed,
    /// A church, a palace or a casino, with towers.
    Monument,
    /// Seats that face the road.
    Grandstand,
    /// A jetty, which stands in the water.
    Pier,
}

/// A piece of ground.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(rename = "Area", deny_unknown_fields)]
pub(crate) struct AreaSpec {
    /// What covers it.
    pub(crate) kind: Cover,
    /// Its corners, either way round.
    #[schemars(length(min = 3, max = 2000))]
    pub(crate) outline: Vec<MapPoint>,
}

/// What covers a piece of ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cover {
    /// Trees, close together.
    Wood,
    /// A park or a field.
    Grass,
    /// A square or a pavement.
    Paving,
    /// A road or a car park.
    Tarmac,
    /// A beach, a dune or a gravel trap.
    Sand,
    /// A lake or a river, level with its lowest bank.
    Water,
    /// A part of the sea where boats are moored.
    Marina,
}

/// A piece of coast.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(rename = "Coast", deny_unknown_fields)]
pub(crate) struct CoastSpec {
    /// Its points, with the land on the left. An island's last is its first.
    #[schemars(length(min = 2, max = 20000))]
    pub(crate) line: Vec<MapPoint>,
}

/// A road that is not raced on.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub(crate) struct OtherRoad {
    /// Its width. Default 6.
    #[schemars(range(min = 2, max = 30))]
    pub(crate) width: Option<f32>,
    /// The points of its middle.
    #[schemars(length(min = 2, max = 2000))]
    pub(crate) line: Vec<MapPoint>,
}
