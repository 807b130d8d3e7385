//! A round on each of the first eight tracks, for points.

use chicane_content::track_library::FIRST_TRACKS;
use chicane_race::Difficulty;
use chicane_tracks::{Shipped, shipped};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::file::Format;

/// From first place to last.
pub(crate) const POINTS: [u32; 8] = [10, 8, 6, 5, 4, 3, 2, 1];

/// Each driver's place in one race, the player's first.
pub(crate) type Places = [u8; POINTS.len()];
/// Each driver's number and points, leader first.
pub(crate) type Table = [(usize, u32); POINTS.len()];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Championship {
    format: Format,
    /// Its name in `chicane list`. With none, no championship has begun.
    pub(crate) car: Option<String>,
    pub(crate) difficulty: Difficulty,
    /// For each round that has been raced, each driver's place, the player's first.
    pub(crate) rounds: Vec<Places>,
}

impl Championship {
    pub(crate) fn begin(car: String, difficulty: Difficulty) -> Self {
        Self { car: Some(car), difficulty, ..Self::default() }
    }

    pub(crate) fn next_track(&self) -> Option<&'static Shipped> {
        shipped()[..FIRST_TRACKS].get(self.rounds.len()).filter(|_| self.car.is_some())
    }

    pub(crate) fn has_points_at_stake(&self) -> bool {
        !self.rounds.is_empty() && self.next_track().is_some()
    }

    pub(crate) fn table(&self) -> Table {
        table(&self.rounds)
    }
}

/// The better place in the last round breaks a tie.
pub(crate) fn table(rounds: &[Places]) -> Table {
    let worth = |place: u8| POINTS.get(usize::from(place).wrapping_sub(1)).copied().unwrap_or(0);
    let mut table =
        std::array::from_fn(|it| (it, rounds.iter().map(|round| worth(round[it])).sum()));
    table.sort_by_key(|&(it, points)| {
        (std::cmp::Reverse(points), rounds.last().map(|round| round[it]))
    });
    table
}
