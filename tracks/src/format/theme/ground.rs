//! The parts of a theme that a car can hit or drive on.

use schemars::JsonSchema;
use serde::Deserialize;

use super::all_optional;
use crate::format::{Barrier, PropKind, Surface};

/// What lines the road.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[schemars(rename = "ThemeRoadside", deny_unknown_fields, transform = all_optional)]
pub(crate) struct Roadside {
    /// The barrier at the end of the run-off.
    pub(crate) barrier: Barrier,
    /// Metres between the road's edge and the barrier.
    #[schemars(range(min = 0, max = 40))]
    pub(crate) runoff: f32,
    /// What the run-off is made of.
    pub(crate) verge: Surface,
    /// Whether tarmac corners have kerbs.
    pub(crate) kerbs: bool,
    /// Metres of gravel, with tyres behind it, outside slow corners; null for none.
    #[schemars(range(min = 0, max = 40))]
    pub(crate) gravel_traps: Option<f32>,
}

/// The shape of the land.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields, transform = all_optional)]
pub(crate) struct ThemeLand {
    /// What the land is under wheels.
    pub(crate) surface: Surface,
    /// The height of the hills among the road, in metres.
    #[schemars(range(min = 0, max = 150))]
    pub(crate) hill_height: f32,
    /// The distance from one to the next, in metres.
    #[schemars(range(min = 50, max = 2000))]
    pub(crate) hill_breadth: f32,
    /// The height of the hills on the horizon, in metres.
    #[schemars(range(min = 0, max = 1500))]
    pub(crate) skyline: f32,
    /// Whether those have sharp ridges.
    pub(crate) craggy: bool,
    /// Whether hollows fill with water.
    pub(crate) lakes: bool,
    /// Whether there is a sea to the west.
    pub(crate) sea: bool,
    /// Whether buildings line the road, with streets and blocks behind them.
    pub(crate) streets: bool,
}

/// Things that are scattered in a band beside the road. Give `kinds`, `models` or both.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[schemars(rename = "ThemeLayer", deny_unknown_fields)]
pub(crate) struct Layer {
    /// Built-in objects. Neighbours tend to be alike, and repeats make one more common.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub(crate) kinds: Vec<PropKind>,
    /// glTF, GLB or OBJ files, named from the folder of the file that this is in.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub(crate) models: Vec<String>,
    /// Sizes each model from bottom to top, in metres. Default: its own size.
    #[schemars(range(min = 0.05, max = 200))]
    pub(crate) height: Option<f32>,
    /// Whether cars hit the box round a model where there is no barrier. Default true.
    #[serde(default = "yes")]
    pub(crate) solid: bool,
    /// Tries on each side of each 100 m of road. Those that find no room are left out.
    #[schemars(range(min = 0, max = 50))]
    pub(crate) density: f32,
    /// The nearest and the furthest from the barrier, in metres. Default [2, 100].
    #[serde(default = "usual_distance")]
    #[schemars(inner(range(min = 0, max = 1000)))]
    pub(crate) distance: [f32; 2],
    /// The least and the greatest scale. Default [0.8, 1.25].
    #[serde(default = "usual_scale")]
    #[schemars(inner(range(min = 0.1, max = 6)))]
    pub(crate) scale: [f32; 2],
    /// About the share of the land that it covers, in patches. Default 0.7.
    #[serde(default = "usual_cover")]
    #[schemars(range(min = 0, max = 1))]
    pub(crate) cover: f32,
}

fn yes() -> bool {
    true
}

fn usual_distance() -> [f32; 2] {
    [2.0, 100.0]
}

fn usual_scale() -> [f32; 2] {
    [0.8, 1.25]
}

fn usual_cover() -> f32 {
    0.7
}

/// What a race brings with it.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[schemars(rename = "ThemeTrackside", deny_unknown_fields, transform = all_optional)]
pub(crate) struct Trackside {
    /// What lights the road.
    pub(crate) lights: Lights,
    /// Metres from each light to the next.
    #[schemars(range(min = 15, max = 500))]
    pub(crate) light_spacing: f32,
    /// Whether they stand there even if the race never gets dark.
    pub(crate) lights_by_day: bool,
    /// Whether long straights have a footbridge.
    pub(crate) footbridges: bool,
    /// Rows of garages before the line, and after it.
    #[schemars(inner(range(min = 0, max = 10)))]
    pub(crate) garages: [u8; 2],
    /// Grandstands before the line, and after it.
    #[schemars(inner(range(min = 0, max = 10)))]
    pub(crate) stands: [u8; 2],
    /// The share of sharp corners that have grandstands.
    #[schemars(range(min = 0, max = 1))]
    pub(crate) corner_stands: f32,
    /// The share of corners after a straight that have billboards.
    #[schemars(range(min = 0, max = 1))]
    pub(crate) corner_billboards: f32,
    /// The share of corners that have tents and flags.
    #[schemars(range(min = 0, max = 1))]
    pub(crate) corner_tents: f32,
}

/// What lights the road.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ThemeLights")]
pub(crate) enum Lights {
    /// Nothing.
    None,
    /// Street lamps.
    LampPost,
    /// Stadium lights on masts.
    Floodlight,
}
