//! Serves the Chicane program, and is not offered to others.
//!
//! The command line, the loop, the screens and their services. `docs/architecture.md` gives the
//! order in which they may use each other.

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod app;
mod audio;
mod cli;
mod columns;
mod diagnostics;
mod editor;
#[cfg(test)]
mod fuzz;
mod input;
mod menu;
mod play;
mod store;
#[cfg(test)]
mod test_races;
mod web_client;

pub use cli::run;
