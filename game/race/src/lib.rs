//! Chicane's racing rules, rivals and replays. There is no window, sound, clock or file here: a race is a
//! function of its track, its set-up and each tick's controls.
//!
//! ```no_run
//! # use std::sync::Arc;
//! # use chicane_race::{Difficulty, Driver, Drivers, Entrant, Race, RaceSetup};
//! # fn example(track: Arc<chicane_tracks::Track>, car: Arc<chicane_physics::CarSpec>) {
//! let rival = Entrant::new("Solo", car, Driver::Rival(Difficulty::Expert));
//! let mut race = Race::new(track, RaceSetup::new(vec![rival], 2));
//! let mut drivers = Drivers::new(&race);
//! while !race.is_over() {
//!     race.step(drivers.controls(&race, &[]));
//! }
//! println!("{:?}", race.cars()[0].timing().laps());
//! # }
//! ```

mod car;
mod course;
mod drive_check;
mod event;
mod forecast;
mod fuel;
mod hash;
mod items;
mod progress;
mod race;
mod replay;
mod reset;
mod rival;
mod setup;
mod slack;
mod standings;
mod timing;
mod traffic;

pub use car::Car;
pub use course::surface_of;
pub use drive_check::{DriveCheck, drive_check};
pub use event::Event;
pub use forecast::Forecast;
pub use items::{Item, Items, Kit, Pickup, Slick};
pub use progress::{Progress, Warning};
pub use race::{COUNTDOWN, Race};
pub use replay::{Recorder, Replay, ReplayError};
pub use rival::{Autopilot, Drivers, RacingLine, SpeedPlan};
pub use setup::{Difficulty, Driver, Entrant, RaceSetup, Rules};
pub use timing::Timing;
