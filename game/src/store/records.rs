//! Best laps.

use std::time::Duration;

use chicane_physics::{CarSpec, SetUp};
use chicane_race::{Fingerprint, Medal, MedalTimes};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::file::Format;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Records {
    format: Format,
    laps: Vec<Record>,
}

/// The best lap of one track in one car. An edit to either begins a new record, and the old stays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Record {
    pub(crate) track: String,
    pub(crate) track_print: Fingerprint,
    pub(crate) car: String,
    pub(crate) car_print: Fingerprint,
    pub(crate) driver: String,
    pub(crate) lap_ms: u32,
    /// That of the lap. `car_print` is the standard car's.
    #[serde(default, skip_serializing_if = "SetUp::is_standard")]
    pub(crate) set_up: SetUp,
    /// The best time in each sector, of any lap.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) sectors_ms: Vec<u32>,
    /// The best that any lap has won.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) medal: Option<Medal>,
}

impl Record {
    pub(crate) fn lap(&self) -> Duration {
        Duration::from_millis(self.lap_ms.into())
    }

    /// Its own medal or, with none, what its time earns as a flying lap.
    pub(crate) fn medal_by(&self, times: &MedalTimes) -> Option<Medal> {
        self.medal.or_else(|| times.won_by([(1, self.lap())]))
    }
}

impl Records {
    /// In any car.
    #[cfg(test)]
    pub(crate) fn best_on(&self, track: &Fingerprint) -> Option<&Record> {
        self.laps.iter().filter(|it| it.track_print == *track).min_by_key(|it| it.lap_ms)
    }

    /// In one car, under today's fingerprint of it or the first release's.
    pub(crate) fn of(&self, track: &Fingerprint, car: &CarSpec) -> Option<&Record> {
        let mut on_track = self.laps.iter().filter(|it| it.track_print == *track).peekable();
        on_track.peek()?;
        let prints = [Fingerprint::of_car(car), Fingerprint::format_1_of_car(car)];
        on_track.filter(|it| prints.contains(&it.car_print)).min_by_key(|it| it.lap_ms)
    }

    /// Keeps the better of each.
    pub(super) fn merge(&mut self, other: Self) {
        for record in other.laps {
            let print = record.car_print.clone();
            self.offer(record, &print);
        }
    }

    /// Returns whether it was a new best. Records that the first release filed under `former`, its
    /// fingerprint of the same car, move to today's.
    pub(super) fn offer(&mut self, new: Record, former: &Fingerprint) -> bool {
        for record in self.laps.iter_mut().filter(|record| record.car_print == *former) {
            record.car_print = new.car_print.clone();
        }
        let is_rival =
            |it: &Record| it.track_print == new.track_print && it.car_print == new.car_print;
        let old = self.laps.iter().filter(|it| is_rival(it)).min_by_key(|it| it.lap_ms).cloned();
        let is_best = old.as_ref().is_none_or(|old| new.lap_ms < old.lap_ms);
        let (mut kept, other) = match old {
            Some(old) if !is_best => (old, new.clone()),
            old => (new.clone(), old.unwrap_or_else(|| new.clone())),
        };
        // A slower lap may still have a better sector or, from the grid, a better medal.
        kept.medal = kept.medal.max(other.medal);
        kept.sectors_ms.resize(kept.sectors_ms.len().max(other.sectors_ms.len()), u32::MAX);
        kept.sectors_ms.iter_mut().zip(other.sectors_ms).for_each(|(own, it)| *own = it.min(*own));
        let place = self.laps.iter().position(is_rival).unwrap_or(self.laps.len());
        self.laps.retain(|it| !is_rival(it));
        self.laps.insert(place, kept);
        is_best
    }
}
