//! Chicane's engine: an actor tree drawn by a CPU renderer, a 2D overlay, and the window, input
//! and sound around them. It knows nothing of cars.

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod deprecated;
mod frame;
pub mod gfx;
pub mod overlay;
#[cfg(feature = "platform")]
pub mod platform;
pub mod song;

pub use deprecated::{Files, Folder, FolderError};
pub use frame::{Frame, Rect};
