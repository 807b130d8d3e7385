//! A race as a player has it: on a stage, in a window, with a menu.

mod frame_times;
mod menu;
mod screen;
mod stage;
#[cfg(test)]
pub(crate) mod tests;
mod tick_clock;

pub(crate) use frame_times::FrameReport;
pub(crate) use screen::{RaceScreen, ScreenOptions};
pub(crate) use stage::Stage;
