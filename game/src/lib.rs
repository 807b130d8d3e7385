//! Serves the Chicane program, and is not offered to others.
//!
//! The command line, the loop, the screens and their services. `docs/architecture.md` gives the
//! order in which they may use each other.

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports, reason = "`cli` uses them"))]

mod app;
mod audio;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod columns;
#[cfg(not(target_family = "wasm"))]
mod diagnostics;
mod editor;
#[cfg(any(test, feature = "fuzz"))]
#[allow(clippy::disallowed_methods)]
pub mod fuzz;
mod input;
mod menu;
mod page;
mod play;
mod store;
#[cfg(test)]
mod test_races;
#[cfg(not(target_family = "wasm"))]
mod web_client;

#[cfg(not(target_family = "wasm"))]
pub use cli::run;
pub use page::Page;
