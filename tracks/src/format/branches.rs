//! Roads that fork from the main one, and rejoin it.

use schemars::JsonSchema;
use serde::Deserialize;

use super::road::Style;
use super::{Half, Place, PointSpec};

/// A road that forks from the main one, and rejoins it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(rename = "Branch", deny_unknown_fields)]
pub(crate) struct BranchSpec {
    /// What it is for. Default `shortcut`.
    pub(crate) kind: Option<BranchKind>,
    /// It is shown on the plan.
    pub(crate) name: Option<String>,
    /// Where it forks.
    pub(crate) from: Place,
    /// Where it rejoins, less than half a lap on.
    pub(crate) to: Place,
    /// The points that it passes through between those. With none, it runs beside the main road.
    #[serde(default)]
    #[schemars(length(max = 2000))]
    pub(crate) points: Vec<PointSpec>,
    /// The side on which a branch with no points runs. Default `right`.
    pub(crate) side: Option<Half>,
    /// The width, wherever a point gives none. Default 8.
    #[schemars(range(min = 4, max = 30))]
    pub(crate) width: Option<f32>,
    #[serde(flatten)]
    pub(crate) style: Style,
}

/// What a branch is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BranchKind {
    /// Another way round, which any car may take on any lap.
    #[default]
    Shortcut,
    /// Each car must take it once in a race of several cars and laps.
    Joker,
    /// A pit lane, with boxes and garages. Cars refuel in it.
    Pit,
}
