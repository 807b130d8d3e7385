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
/// A car whose wheels touch this far below a gap's missing road, in metres, is in its pit.
const PIT_DEPTH: f32 = 0.3;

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
    /// Each jump whose gap it landed in, as an index into [`Track::jumps`].
    pub short_jumps: Vec<usize>,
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
        let short = jump_fallen_into(&race).filter(|jump| !check.short_jumps.contains(jump));
        check.short_jumps.extend(short);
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

/// The jump in whose gap the first car is on the ground.
fn jump_fallen_into(race: &Race) -> Option<usize> {
    let (car, track) = (&race.cars()[0], race.track());
    let (position, road) = (car.progress().position(), track.road());
    let is_down = car.state().wheels.iter().any(|wheel| wheel.contact.is_some());
    if !(is_down && position.height < -PIT_DEPTH && road.frame_at(position.distance).gap) {
        return None;
    }
    // A gap begins at the station that is nearest to its lip, which may be just before it.
    let behind =
        |jump: usize| (position.distance + 1.0 - track.jumps[jump]).rem_euclid(road.length());
    (0..track.jumps.len()).min_by(|&a, &b| behind(a).total_cmp(&behind(b)))
}
