//! The help with driving that each player has asked for.

use std::ops::Range;

use chicane_physics::Controls;
use chicane_race::{Helper, Race};

use crate::input::MOST_SEATS;
use crate::store::Help;

#[derive(Default)]
pub(super) struct Helpers {
    pub(super) wanted: Help,
    /// For each seat, once it is first needed.
    seats: [Option<Helper>; MOST_SEATS],
}

impl Helpers {
    /// Call this when the race restarts, or its track changes.
    pub(super) fn forget(&mut self) {
        self.seats = Default::default();
    }

    /// Of the players' `cars`, those that are helped, each after its seat.
    pub(super) fn helped(
        &self,
        cars: Range<usize>,
    ) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (wanted, players) = (self.wanted, cars.len());
        cars.enumerate().filter(move |&(seat, _)| wanted.is_for(seat, players))
    }

    pub(super) fn help(&mut self, race: &Race, cars: Range<usize>, controls: &mut [Controls]) {
        for (seat, car) in self.helped(cars) {
            let helper = self.seats[seat].get_or_insert_with(|| Helper::new(race, car));
            let kinds = (self.wanted.steering, self.wanted.pedals);
            controls[seat] = helper.help(race, controls[seat], kinds);
        }
    }
}
