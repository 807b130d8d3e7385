//! The joker lap: a longer way round, which each car must take once in a race.

use chicane_tracks::{Branch, BranchKind, Track};

use crate::{Car, RaceSetup};

/// The track's joker lap, if it has one and this is a race of several cars and laps.
pub(crate) fn required<'t>(track: &'t Track, setup: &RaceSetup) -> Option<&'t Branch> {
    let is_a_race = track.road().is_loop() && setup.laps > 1 && setup.entrants.len() > 1;
    let is_a_race = is_a_race && !setup.rules.qualifying;
    track.road().branches().iter().find(|branch| is_a_race && branch.kind == BranchKind::Joker)
}

pub(crate) fn is_owed(car: &Car) -> bool {
    !car.progress.has_taken_joker && !car.has_finished()
}

pub(crate) fn is_last_chance(car: &Car, laps: u32) -> bool {
    is_owed(car) && car.timing.laps().len() as u32 + 1 >= laps
}
