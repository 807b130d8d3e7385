//! Serves the Chicane program, and is not offered to others.
//!
//! Finds tracks and cars by name, loads them with the models and sounds that they name, watches
//! their files, packs and installs them, and holds the words that a player reads.

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

pub mod archive;
pub mod car_library;
pub mod challenge;
pub mod cups;
pub mod daily;
mod file_kind;
pub mod install;
pub mod link;
mod lookup;
pub mod medals;
pub mod models;
mod opened;
pub mod pack;
pub mod paths;
mod set_ups;
pub mod sounds;
pub mod track_library;
pub mod watch;
pub mod words;

pub use archive::is_pack;
pub use file_kind::FileKind;
pub use opened::Opened;
pub use set_ups::set_up_of;

/// To so many decimals, for the figures in results.
pub fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals)
}
