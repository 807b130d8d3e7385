//! Released names that have moved or changed.

/// These now live in `chicane-data`.
pub use chicane_data::{Fault, Finding, Report, Severity, json, nearest_name, printable, table};

use crate::{AuthoredProp, ModelInfo, PropModel, Track};

/// The old name of [`ModelInfo`].
#[deprecated(note = "renamed to `ModelInfo`")]
pub type ModelFacts = ModelInfo;

/// The old name of [`AuthoredProp`].
#[deprecated(note = "renamed to `AuthoredProp`")]
pub type OwnProp = AuthoredProp;

impl Track {
    /// The old name of [`Self::authored_props`].
    #[deprecated(note = "renamed to `authored_props`")]
    pub fn own_props(&self) -> impl Iterator<Item = AuthoredProp> {
        self.authored_props()
    }
}

impl PropModel {
    /// The old name of [`Self::is_roughly_convex`].
    #[deprecated(note = "renamed to `is_roughly_convex`")]
    pub fn is_a_lump(&self) -> bool {
        self.is_roughly_convex()
    }
}
