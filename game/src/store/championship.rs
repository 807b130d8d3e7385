//! A round on each shipped track, for points.

use chicane_race::Difficulty;
use chicane_tracks::{Shipped, shipped};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::file::Format;

/// From first place to last.
pub(crate) const POINTS: [u32; 8] = [10, 8, 6, 5, 4, 3, 2, 1];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Championship {
    format: Format,
    /// Its name in `chicane list`. With none, no championship has begun.
    pub(crate) car: Option<String>,
    pub(crate) difficulty: Difficulty,
    /// For each round that has been raced, each driver's place, the player's first.
    pub(crate) rounds: Vec<[u8; POINTS.len()]>,
}

impl Championship {
    pub(crate) fn begin(car: String, difficulty: Difficulty) -> Self {
        Self { car: Some(car), difficulty, ..Self::default() }
    }

    pub(crate) fn next_track(&self) -> Option<&'static Shipped> {
        shipped().get(self.rounds.len()).filter(|_| self.car.is_some())
    }

    pub(crate) fn has_points_at_stake(&self) -> bool {
        !self.rounds.is_empty() && self.next_track().is_some()
    }

    /// Each driver's number and points, leader first. The better place in the last round breaks a tie.
    pub(crate) fn table(&self) -> [(usize, u32); POINTS.len()] {
        let worth =
            |place: u8| POINTS.get(usize::from(place).wrapping_sub(1)).copied().unwrap_or(0);
        let mut table =
            std::array::from_fn(|it| (it, self.rounds.iter().map(|round| worth(round[it])).sum()));
        table.sort_by_key(|&(it, points)| {
            (std::cmp::Reverse(points), self.rounds.last().map(|round| round[it]))
        });
        table
    }
}
