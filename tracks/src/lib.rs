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

mod checks;
mod fault;
mod format;
mod geometry;
mod import;
pub mod json;
mod lap;
mod models;
mod road;
mod scenery;
mod shipped;
mod supplies;
pub mod table;
mod terrain;
mod text;
mod track;

pub use fault::{Fault, Finding, Report, Severity};
pub use format::{Barrier, Collider, Medals, PropKind, Structure, Surface, Theme, Weather, schema};
pub use geometry::{Geometry, Lamp, Piece, PieceKind, Prop, PropBody, Solid};
pub use import::{ImportOptions, Imported, import};
pub use models::{ModelFacts, ModelReader, ModelShape, PropMesh, PropModel};
pub use road::{Corner, Road, RoadFrame, RoadPosition};
pub use scenery::{OwnProp, blocks};
pub use shipped::{Shipped, shipped};
pub use supplies::{PitZone, Supplies};
pub use text::{nearest_name, printable};
pub use track::{ControlPoint, Draft, GRID_SLOTS, Track};
