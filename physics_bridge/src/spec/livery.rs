//! How a car is painted.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Paint;

/// A car's colours, pattern and number. What is left out is chosen for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Livery {
    /// Of the bodywork.
    pub paint: Option<Paint>,
    /// Of the pattern.
    pub markings: Option<Paint>,
    /// Of the wheels.
    pub rims: Option<Paint>,
    /// Where the markings go.
    pub pattern: Option<Pattern>,
    /// The race number.
    #[schemars(range(max = 99))]
    pub number: Option<u8>,
}

/// Where a livery's markings go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Pattern {
    /// Two stripes from nose to tail.
    Stripes,
    /// The roof, and a line along each flank.
    Roof,
    /// One broad stripe, and the sills.
    Band,
    /// The nose and the tail.
    Ends,
    /// Three slanting bars over the back.
    Slashes,
    /// A wedge that rises along each flank.
    Wedge,
    /// A chequered band over the middle.
    Chequers,
    /// None.
    Plain,
}

impl Livery {
    /// This one, with what it leaves out taken from `other`.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self {
            paint: self.paint.or(other.paint),
            markings: self.markings.or(other.markings),
            rims: self.rims.or(other.rims),
            pattern: self.pattern.or(other.pattern),
            number: self.number.or(other.number),
        }
    }

    /// Whether it leaves everything out.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
