//! Serves the Chicane program, and is not offered to others.
//!
//! All that `chicane serve --http` adds: proved leaderboards in SQLite, their web pages, WebSocket
//! players, and the routes for monitoring. It uses the system directly, and only the command line
//! uses it, so a build for browsers leaves it out. `docs/leaderboards.md` tells how it works.

mod catalogue;
mod database;
mod http;
mod judge;
mod rejection;
mod shingles;

pub use catalogue::Catalogue;
pub use database::{Database, StoredLap};
pub use http::{WebOptions, WebServer};
