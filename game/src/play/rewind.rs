//! The last ten seconds of a race, so that it can be wound back.

use std::collections::VecDeque;

use chicane_physics::{Controls, TICK_RATE};
use chicane_race::{COUNTDOWN, Drivers, Race};

/// In ticks: how far back it reaches, and from one copy of the race to the next.
const REACH: u64 = 10 * TICK_RATE as u64;
const EVERY: u64 = TICK_RATE as u64 / 2;
const GREEN_LIGHT: u64 = (COUNTDOWN * TICK_RATE) as u64;

/// A copy of the race, and the player's controls from then on.
struct Checkpoint {
    race: Race,
    drivers: Drivers,
    controls: Vec<Controls>,
}

#[derive(Default)]
pub(super) struct Rewind {
    /// Oldest first.
    checkpoints: VecDeque<Checkpoint>,
    /// The farthest tick that the race has come to.
    latest: u64,
    /// The player's laps, from 0, in which it was used.
    pub(super) laps: Vec<usize>,
}

impl Rewind {
    /// Call this before each tick, with the player's controls for it.
    pub(super) fn note(&mut self, race: &Race, drivers: &Drivers, controls: Controls) {
        self.latest = self.latest.max(race.ticks() + 1);
        let last = self.checkpoints.back().map(|last| last.race.ticks());
        if race.ticks() >= last.map_or(GREEN_LIGHT, |last| last + EVERY) {
            let controls = Vec::with_capacity(EVERY as usize);
            self.checkpoints.push_back(Checkpoint {
                race: race.clone(),
                drivers: drivers.clone(),
                controls,
            });
        }
        self.checkpoints.back_mut().into_iter().for_each(|last| last.controls.push(controls));
        if self.checkpoints.get(1).is_some_and(|second| second.race.ticks() + REACH <= self.latest)
        {
            self.checkpoints.pop_front();
        }
    }

    /// The race and its drivers as they were so many ticks ago, or as near to that as it reaches.
    pub(super) fn back(&mut self, now: u64, ticks: u64) -> Option<(Race, Drivers)> {
        let earliest =
            self.checkpoints.front()?.race.ticks().max(self.latest.saturating_sub(REACH));
        let goal = Some(now.saturating_sub(ticks).max(earliest)).filter(|&goal| goal < now)?;
        self.checkpoints.retain(|checkpoint| checkpoint.race.ticks() <= goal);
        let last = self.checkpoints.back_mut()?;
        last.controls.truncate((goal - last.race.ticks()) as usize);
        let (mut race, mut drivers) = (last.race.clone(), last.drivers.clone());
        for &given in &last.controls {
            race.step(drivers.controls(&race, &[given]));
        }
        let lap = race.cars()[0].timing().laps().len();
        self.laps.retain(|&earlier| earlier < lap);
        self.laps.push(lap);
        Some((race, drivers))
    }
}
