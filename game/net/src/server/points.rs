//! The players' points across a server's races.

use std::cmp::Reverse;

use chicane_race::{Driver, Race};

/// For each place among all the cars, from the winner's.
const POINTS: [u32; 10] = [25, 18, 15, 12, 10, 8, 6, 4, 2, 1];
/// Beyond so many names, those with the fewest points are forgotten.
const MOST_NAMES: usize = 256;

/// By name, so that a player who comes back has them still. The leader is first.
#[derive(Default)]
pub(super) struct Points(Vec<(String, u32)>);

impl Points {
    pub(super) fn of(&self, name: &str) -> u32 {
        self.0.iter().find(|row| row.0 == name).map_or(0, |row| row.1)
    }

    pub(super) fn leader(&self) -> Option<&(String, u32)> {
        self.0.first()
    }

    /// Only those who finished score.
    pub(super) fn award(&mut self, race: &Race) {
        let players = race.cars().iter().filter(|car| car.entrant().driver == Driver::Player);
        for car in players.filter(|car| car.has_finished()) {
            let (name, Some(&won)) = (&car.entrant().name, POINTS.get(car.place() - 1)) else {
                continue;
            };
            match self.0.iter_mut().find(|row| row.0 == *name) {
                Some(row) => row.1 += won,
                None => self.0.push((name.clone(), won)),
            }
        }
        self.0.sort_by_key(|row| Reverse(row.1));
        self.0.truncate(MOST_NAMES);
    }
}
