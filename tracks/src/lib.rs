//! Chicane's tracks: the JSON format, its checks, the importers, and the road, terrain and
//! scenery that are built from it.
//!
//! ```
//! let json = r#"{ "format": 1, "name": "Ring", "road": { "points": [
//!     { "x": 0, "z": 100 }, { "x": 100, "z": 0 }, { "x": 0, "z": -100 }, { "x": -100, "z": 0 }
//! ] } }"#;
//! let track = chicane_tracks::Track::from_json("ring.json", json.as_bytes()).unwrap();
//! assert!((track.road().length() - 628.3).abs() < 1.0);
//! ```

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod checks;
mod conditions;
mod deprecated;
mod format;
mod generate;
mod geometry;
mod import;
mod lap;
mod layout;
mod lints;
mod mesh;
mod models;
mod own_theme;
mod prop;
mod references;
mod remap;
mod reversal;
mod road;
mod scenery;
mod shipped;
mod site;
mod supplies;
mod terrain;
mod track;

pub use conditions::Conditions;
pub use deprecated::*;
pub use format::{
    Barrier, BranchKind, Collider, Medals, PropKind, Structure, StuntKind, Surface, Theme, Weather,
    schema,
};
pub use format::{BuildingKind, Cover};
pub use format::{
    Colour, Hoarding, HouseStyle, ThemeClouds, ThemeColours, ThemeDetails, ThemeSky, ThemeSpec,
};
pub use generate::{Recipe, TrackKind};
pub use geometry::{Building, Geometry};
pub use import::{Elevation, ImportOptions, ImportRequest, Imported, import, import_with};
pub use layout::{ControlPoint, GRID_SLOTS, LARGEST_FIELD};
pub use mesh::{Piece, PieceKind, Solid};
pub use models::{ModelInfo, ModelReader, ModelShape, PropMesh, PropModel};
pub use own_theme::FileReader;
pub use prop::{Lamp, Prop, PropBody};
pub use road::{Branch, Corner, Detour, Road, RoadFrame, RoadPosition, Stunt};
pub use scenery::{AuthoredProp, blocks};
pub use shipped::{Shipped, shipped};
pub use supplies::{PitZone, Supplies};
pub use track::{Draft, Track};
