//! Best laps.

use std::time::Duration;

use chicane_race::Fingerprint;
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
}

impl Record {
    pub(crate) fn lap(&self) -> Duration {
        Duration::from_millis(self.lap_ms.into())
    }
}

impl Records {
    /// In any car.
    pub(crate) fn best_on(&self, track: &Fingerprint) -> Option<&Record> {
        self.laps.iter().filter(|it| it.track_print == *track).min_by_key(|it| it.lap_ms)
    }

    /// Returns whether it was a new best. Records that the first release filed under `former`, its
    /// fingerprint of the same car, move to today's.
    pub(super) fn offer(&mut self, new: Record, former: &Fingerprint) -> bool {
        for record in self.laps.iter_mut().filter(|record| record.car_print == *former) {
            record.car_print = new.car_print.clone();
        }
        let is_rival =
            |it: &Record| it.track_print == new.track_print && it.car_print == new.car_print;
        let is_best = !self.laps.iter().any(|it| is_rival(it) && it.lap_ms <= new.lap_ms);
        if is_best {
            self.laps.retain(|it| !is_rival(it));
            self.laps.push(new);
        }
        is_best
    }
}
