//! Loops, corkscrews and wall rides.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Half, Place};

/// A piece of road that only speed holds a car on.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(rename = "Stunt", deny_unknown_fields)]
pub(crate) struct StuntSpec {
    /// What it is.
    pub(crate) kind: StuntKind,
    /// Its middle.
    pub(crate) at: Place,
    /// Of a loop (24 to 80, default 40) or a corkscrew (12 to 40, default 20).
    #[schemars(range(min = 12, max = 80))]
    pub(crate) height: Option<f32>,
    /// Of a corkscrew (140 to 400, default 11 times its height) or a wall ride (default: its bend's).
    #[schemars(range(min = 30, max = 1000))]
    pub(crate) length: Option<f32>,
    /// How steep a wall ride is. Default 70.
    #[schemars(range(min = 46, max = 90))]
    pub(crate) bank: Option<f32>,
    /// Where a loop comes down, or which way a corkscrew climbs. Default `right`.
    pub(crate) side: Option<Half>,
}

/// A kind of stunt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StuntKind {
    /// Up, over and down again. It takes about 280 m of nearly straight road.
    Loop,
    /// One whole roll, on nearly straight road.
    Corkscrew,
    /// A bend that is banked past 45°.
    WallRide,
}
