//! The screens of a race that is driven or watched, and what runs under them.

mod cup_event;
mod dashboard;
mod frame_times;
mod helpers;
mod lap_comparison;
mod line_up;
mod online;
mod outcome;
mod photo;
mod race_presses;
mod race_screen;
#[cfg(test)]
mod reload_tests;
mod replay_viewer;
mod rewind;
mod scoring;
mod session;
mod simulation;
#[cfg(test)]
pub(crate) mod tests;
mod tick_clock;

pub(crate) use cup_event::CupEvent;
pub(crate) use dashboard::{Dashboard, parse_dashboard};
pub(crate) use frame_times::FrameReport;
pub(crate) use line_up::{
    Entry, Mode, chosen_race, event_race, ghost_race, rivals_race, title_race,
};
pub(crate) use online::{OnlineCommand, OnlineSession, RESULT_TIME};
pub(crate) use outcome::Outcome;
pub(crate) use photo::{PhotoCommand, PhotoMode};
pub(crate) use race_presses::{Cover, RaceCommand};
pub(crate) use race_screen::RaceScreen;
pub(crate) use replay_viewer::ReplayViewer;
pub(crate) use scoring::Stakes;
pub(crate) use session::RaceSession;
