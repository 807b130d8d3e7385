//! What has been won in the career's cups, and on each day's track.

use std::collections::BTreeMap;

use chicane_content::cups::{Cup, Event, Reward};
use chicane_race::Medal;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::championship::{self, Places, Table};
use super::file::Format;

pub(crate) const MOST_STARS: u8 = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Career {
    format: Format,
    /// The best of each event, as `CUP/EVENT`.
    results: BTreeMap<String, EventResult>,
    /// The medal of each day whose track has been lapped, as `YYYY-MM-DD`.
    days: BTreeMap<String, Option<Medal>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct EventResult {
    #[schemars(range(max = MOST_STARS))]
    pub(crate) stars: u8,
    /// Where there were rivals: each driver's place, the player's first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) places: Option<Places>,
}

impl Career {
    /// Keeps the better of this and what it has.
    pub(crate) fn offer(&mut self, key: &str, new: EventResult) {
        let worth = |it: &EventResult| (it.stars, it.places.map(|places| u8::MAX - places[0]));
        let kept = self.results.entry(key.to_owned()).or_insert(new);
        if worth(&new) > worth(kept) {
            *kept = new;
        }
    }

    pub(crate) fn offer_day(&mut self, day: Date, medal: Option<Medal>) {
        let kept = self.days.entry(day.to_string()).or_default();
        *kept = medal.max(*kept);
    }

    /// Keeps the better of each.
    pub(super) fn merge(&mut self, other: Self) {
        other.results.into_iter().for_each(|(key, result)| self.offer(&key, result));
        for (day, medal) in other.days {
            let kept = self.days.entry(day).or_default();
            *kept = medal.max(*kept);
        }
    }

    /// None if its track was not lapped.
    pub(crate) fn day(&self, day: Date) -> Option<Option<Medal>> {
        self.days.get(&day.to_string()).copied()
    }

    pub(crate) fn result(&self, cup: &Cup, event: &Event) -> Option<EventResult> {
        self.results.get(&cup.key(event)).copied()
    }

    pub(crate) fn stars_in(&self, cup: &Cup) -> u32 {
        let results = cup.events.iter().filter_map(|event| self.result(cup, event));
        results.map(|result| u32::from(result.stars)).sum()
    }

    /// Those that count towards opening a cup.
    pub(crate) fn stars(&self, cups: &[Cup]) -> u32 {
        cups.iter().filter(|cup| cup.is_shipped).map(|cup| self.stars_in(cup)).sum()
    }

    pub(crate) fn is_open(&self, cup: &Cup, cups: &[Cup]) -> bool {
        self.stars(cups) >= cup.stars
    }

    pub(crate) fn rewards<'c>(&self, cups: &'c [Cup]) -> Vec<&'c Reward> {
        let won = |cup: &'c Cup| cup.reward.as_ref().filter(|it| self.stars_in(cup) >= it.stars);
        cups.iter().filter_map(won).collect()
    }

    /// The points from the best go at each of its races, if any has been run.
    pub(crate) fn table(&self, cup: &Cup) -> Option<Table> {
        let rounds: Vec<_> =
            cup.events.iter().filter_map(|it| self.result(cup, it)?.places).collect();
        (!rounds.is_empty()).then(|| championship::table(&rounds))
    }

    /// Whether every event has a star, and the player leads the table.
    pub(crate) fn has_won(&self, cup: &Cup) -> bool {
        cup.events.iter().all(|event| self.result(cup, event).is_some_and(|it| it.stars > 0))
            && self.table(cup).is_none_or(|table| table[0].0 == 0)
    }

    /// The cup and the event to go on with: the first that has no star, or else fewer than all.
    pub(crate) fn next(&self, cups: &[Cup]) -> (usize, usize) {
        let open = cups.iter().enumerate().filter(|(_, cup)| self.is_open(cup, cups));
        let events = open.flat_map(|(number, cup)| {
            let stars = move |event| self.result(cup, event).map_or(0, |it| it.stars);
            cup.events.iter().enumerate().map(move |(index, event)| (stars(event), (number, index)))
        });
        events.min().map(|it| it.1).unwrap_or_default()
    }
}
