//! Serves the Chicane program and its Python package, and is not offered to others.
//!
//! Turns options into [environments](chicane_race::env), steps many at once, takes their pictures,
//! and speaks the lines of `chicane env`. Rust programs use `chicane_race::env` itself.

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod batch;
mod info;
mod lines;
mod options;
mod site;
mod threads;

pub use batch::{Agent, Batch, BatchError};
pub use chicane_view::{CLASSES, Picture};
pub use info::{INFO, InfoKind};
pub use lines::Conversation;
pub use options::{Options, Sense, parse_start};
