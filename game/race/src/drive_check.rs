//! Proof that a track can be lapped.

use std::sync::Arc;
use std::time::Duration;

use chicane_physics::{CarSpec, Obstacle};
use chicane_tracks::Track;
use glam::Vec3;

use crate::{Difficulty, Driver, Drivers, Entrant, Event, Race, RaceSetup};

/// The check gives up on a car that averages less than this, in m/s, or needs this many resets.
const SLOWEST: f64 = 4.0;
const MOST_RESETS: usize = 5;

/// How the best rival fared in one lap from a standing start.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DriveCheck {
    /// None if it never finished.
    pub lap: Option<Duration>,
    /// Where it needed each reset, and where it stood when the check gave up.
    pub resets: Vec<Vec3>,
    /// Where it hit each wall.
    pub wall_hits: Vec<Vec3>,
}

/// Has the best rival drive one lap of `track` in `car`.
pub fn drive_check(track: Arc<Track>, car: Arc<CarSpec>) -> DriveCheck {
    let timeout = 30.0 + f64::from(track.lap_length()) / SLOWEST;
    let rival = Entrant::new("Check", car, Driver::Rival(Difficulty::Expert));
    let mut race = Race::new(track, RaceSetup::new(vec![rival], 1));
    let (mut drivers, mut check) = (Drivers::new(&race), DriveCheck::default());
    while !race.is_over() && check.resets.len() < MOST_RESETS {
        let place = race.cars()[0].state().pose.body.position;
        if race.clock() > timeout {
            check.resets.push(place);
            break;
        }
        race.step(drivers.controls(&race, &[]));
        for event in race.events() {
            let new_hit = race.cars()[0].wall_hits() as usize > check.wall_hits.len();
            match event {
                Event::Reset { .. } => check.resets.push(place),
                Event::Impact(impact) if new_hit && impact.obstacle == Obstacle::Wall => {
                    check.wall_hits.push(impact.point);
                }
                _ => {}
            }
        }
    }
    check.lap = race.cars()[0].timing().finish();
    check
}
