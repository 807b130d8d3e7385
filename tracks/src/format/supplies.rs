//! The pit zone and the boost pads.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Place;

/// Half of the road, on which a slow car is refuelled.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(rename = "Pit", deny_unknown_fields)]
pub(crate) struct PitSpec {
    /// Where the zone begins.
    pub(crate) from: Place,
    /// Where it ends, at least 20 m on.
    pub(crate) to: Place,
    /// The half of the road that it takes. Default `right`.
    pub(crate) side: Option<Half>,
}

/// A half of the road, as the driver sees it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Half {
    Left,
    Right,
}

/// A patch of road that gives a car a short boost.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(rename = "BoostPad", deny_unknown_fields)]
pub(crate) struct BoostPadSpec {
    /// Where it lies.
    pub(crate) at: Place,
    /// How far right of the road's centre; negative is left. Default 0.
    #[schemars(range(min = -30, max = 30))]
    pub(crate) offset: Option<f32>,
}
