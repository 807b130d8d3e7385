//! Races for the tests of every module.

use chicane_race::{Difficulty, Driver, Entrant, Race, RaceSetup, shipped_cars, with_rivals};
use chicane_tracks::Track;

/// So many cars on a short loop. `first` drives the first, and hard rivals the others.
pub(crate) fn race_of(cars: usize, first: Driver) -> Race {
    let json = r#"{ "format": 1, "name": "Stadium", "laps": 1, "road": { "width": 16, "points": [
        { "x": 0, "z": 0 }, { "x": 100, "z": 0 }, { "x": 200, "z": 0 }, { "x": 240, "z": -40 },
        { "x": 200, "z": -80 }, { "x": 0, "z": -80 }, { "x": -60, "z": -80 },
        { "x": -100, "z": -40 }, { "x": -60, "z": 0 } ] } }"#;
    let track = Track::from_json("stadium", json.as_bytes()).unwrap();
    let first = Entrant::new("Player", shipped_cars()[0].spec.clone(), first);
    let entrants = with_rivals(vec![first], cars - 1, Difficulty::Hard, Vec::new());
    Race::new(track.into(), RaceSetup::new(entrants, 1))
}

/// The player alone, with 200 m of straight ahead.
pub(crate) fn solo_race() -> Race {
    race_of(1, Driver::Player)
}
