//! Chicane's racing rules, rivals and replays. There is no window, sound, clock or file here: a race is a
//! function of its track, its set-up and each tick's controls.
//!
//! ```
//! use std::sync::Arc;
//!
//! use chicane_race::{Difficulty, Drivers, Race, RaceSetup, Recorder, with_rivals};
//!
//! let track = Arc::new(chicane_tracks::shipped()[0].load()?);
//! let rivals = with_rivals(Vec::new(), 2, Difficulty::Expert, Vec::new());
//! let mut race = Race::new(track, RaceSetup::new(rivals, 1));
//! let (mut drivers, mut recorder) = (Drivers::new(&race), Recorder::new(&race));
//! while !race.is_over() {
//!     let controls = drivers.controls(&race, &[]);
//!     race.step(controls);
//!     recorder.record(&race, controls);
//! }
//! let replay = recorder.replay(&race);
//! assert_eq!(replay.shipped_track(), Some("millbrook"));
//! assert_eq!(replay.verify()?.state_hash(), race.state_hash());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod car;
mod character;
mod comparison;
mod correction;
mod course;
mod damage;
mod deprecated;
mod drift;
mod drive_check;
pub mod env;
mod event;
mod fingerprint;
mod fuel;
mod ghost;
mod hash;
mod helper;
mod items;
mod joker;
mod kit;
mod lap_trace;
mod line_up;
mod medal;
mod medal_times;
mod pace_notes;
mod penalty;
mod pit;
mod prediction;
mod progress;
mod race;
mod racing_line;
mod replay;
mod reset;
mod rival;
mod setup;
mod showers;
mod standings;
mod timing;
mod traffic;
mod tyres;
mod whereabouts;

pub use car::Car;
pub use character::{Cast, Character};
pub use comparison::{Comparison, Section};
pub use course::surface_of;
pub use damage::Damage;
#[allow(deprecated)]
pub use deprecated::Forecast;
pub use drift::Drift;
pub use drive_check::{DriveCheck, drive_check};
pub use event::{Event, Offence};
pub use fingerprint::Fingerprint;
pub use ghost::Ghost;
pub use helper::{Helper, PedalHelp, SteeringHelp};
pub use items::{Items, Pickup, Slick};
pub use kit::{Item, Kit};
pub use lap_trace::{LapPoint, LapTrace};
pub use line_up::{RIVAL_NAMES, ShippedCar, classmates, shipped_cars, with_rivals};
pub use medal::Medal;
pub use medal_times::MedalTimes;
pub use pace_notes::{Call, PaceNote, pace_notes};
pub use prediction::Prediction;
pub use progress::{Progress, Warning};
pub use race::{COUNTDOWN, ENDLESS, Race};
pub use racing_line::{RacingLine, SpeedPlan};
pub use replay::{Recorder, Replay, ReplayError, ReplayLimits};
pub use rival::{Autopilot, Drivers, stunt_faults};
pub use setup::{Difficulty, Driver, Entrant, FlyingStart, RaceSetup, Rules};
pub use timing::Timing;
pub use tyres::{Compound, Tyres};
