//! Which way a rival goes at a fork.

use std::sync::Arc;

use chicane_tracks::BranchKind;

use super::bearings::Bearings;
use super::route::{Route, Routes};
use crate::whereabouts::past_fork;
use crate::{Car, Race};

/// A rival makes up its mind between so many metres before a fork.
const DECIDING: [f32; 2] = [250.0, 50.0];
/// It keeps to a branch's line until so many metres after the join.
const SETTLED: f32 = 60.0;
/// Rivals differ in how many seconds a shortcut must save them, so that a field splits at a close one.
const SAVINGS: [f32; 4] = [0.0, -0.4, 0.4, 0.8];

#[derive(Clone)]
pub(super) struct Navigator {
    pub(super) routes: Arc<Routes>,
    /// The number of the branch that it is making for, or is on.
    pub(super) branch: Option<usize>,
}

impl Navigator {
    pub(super) fn new(routes: Arc<Routes>) -> Self {
        Self { routes, branch: None }
    }

    /// By the main road, in seconds.
    pub(super) fn lap_time(&self) -> f32 {
        self.routes.main.lap_time()
    }

    /// The route to follow in this tick, and where the car is on it.
    pub(super) fn steer(
        &mut self,
        race: &Race,
        index: usize,
        is_pitting: bool,
    ) -> (&Route, Bearings) {
        let (track, car) = (race.track(), &race.cars()[index]);
        let (main, at) = (track.road(), &car.progress.at);
        let past = |number: usize| past_fork(main, &main.branches()[number], at.position.distance);
        let is_ahead = |&number: &usize| (-DECIDING[0]..-DECIDING[1]).contains(&past(number));
        let is_current = |&number: &usize| {
            (-DECIDING[0]..main.branches()[number].span() + SETTLED).contains(&past(number))
        };
        let chosen = || {
            let wanted = (0..main.branches().len()).filter(is_ahead);
            let wanted =
                wanted.filter(|&number| self.wants(race, (index, car), number, is_pitting));
            wanted.max_by(|&a, &b| past(a).total_cmp(&past(b)))
        };
        let branch =
            at.branch.map(|on| on.number).or(self.branch.filter(is_current)).or_else(chosen);
        let routes = &self.routes;
        let by_branch = branch.and_then(|number| {
            let route = routes.by(number);
            Some((route, route.course().bearings(track, car)?))
        });
        self.branch = branch.filter(|_| by_branch.is_some());
        by_branch.unwrap_or((&routes.main, Bearings { position: at.position, frame: at.frame }))
    }

    fn wants(
        &self,
        race: &Race,
        (index, car): (usize, &Car),
        number: usize,
        is_pitting: bool,
    ) -> bool {
        match race.track().road().branches()[number].kind {
            BranchKind::Pit => is_pitting,
            BranchKind::Joker => {
                // Each leaves itself a second chance, but not all go on the same lap.
                let lap = index % (race.laps() as usize - 1).max(1);
                race.owes_joker(car) && car.timing.laps().len() >= lap
            }
            _ => {
                let saving = self.routes.main.lap_time() - self.routes.by(number).lap_time();
                saving > SAVINGS[index % SAVINGS.len()]
            }
        }
    }
}
