//! What a quick lap wins.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// From the least to the best.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Medal {
    /// About the easy rival's pace.
    Bronze,
    /// Between the two.
    Silver,
    /// The expert's pace.
    Gold,
}

impl Medal {
    /// From the least to the best.
    pub const ALL: &[Self] = &[Self::Bronze, Self::Silver, Self::Gold];

    /// The one to aim for after `won`. After gold, that is gold still.
    pub fn after(won: Option<Self>) -> Self {
        Self::ALL.iter().copied().find(|&medal| Some(medal) > won).unwrap_or(Self::Gold)
    }
}
