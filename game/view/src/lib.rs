//! Serves the Chicane program, and is not offered to others.
//!
//! How a race looks: its scenery, its cameras and its HUD, drawn into memory. There is no window
//! or file here, and nothing flows back to the race.

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

pub mod camera;
mod camera_pose;
mod gauge;
pub mod hud;
mod lap_chart;
mod lap_time;
mod mirror;
mod model_view;
mod pane;
pub mod plan;
mod presentation;
mod quality;
mod scene;

pub use lap_chart::LapChart;
pub use lap_time::LapTime;
pub use model_view::{Aid, ModelView, Orbit};
pub use pane::Pane;
pub use presentation::Presentation;
pub use quality::Quality;
pub use scene::{CLASSES, Mount, Paintwork, Picture, RaceView, Sensor, Showroom, TrackView};
