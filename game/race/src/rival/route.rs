//! The three lines that a rival chooses among, with its speeds on each.

use std::sync::Arc;

use chicane_physics::CarSpec;
use chicane_tracks::Track;

use super::line::{Lane, LinePoint, RacingLine};
use super::plan::{Nerve, SpeedPlan};

/// The racing line, and the best lines in the left and the right half of the road.
pub(super) type Lines = [RacingLine; 3];

pub(super) fn lines(track: &Track, width: f32) -> Lines {
    [Lane::Whole, Lane::Left, Lane::Right].map(|lane| RacingLine::within(track.road(), width, lane))
}

/// Wherever a `side` is taken, −1 is the left lane, 0 is the racing line and 1 is the right lane.
pub(super) struct Route {
    lines: Arc<Lines>,
    plans: [SpeedPlan; 3],
}

impl Route {
    pub(super) fn new(track: &Track, lines: Arc<Lines>, car: &CarSpec, nerve: Nerve) -> Self {
        let plan = |line: &RacingLine| SpeedPlan::with_nerve(track, car, line.points(), nerve);
        Self { plans: lines.each_ref().map(plan), lines }
    }

    pub(super) fn line(&self, distance: f32, side: f32) -> LinePoint {
        let free = self.lines[0].at(distance);
        if side == 0.0 { free } else { free.mix(self.lines[lane(side)].at(distance), side.abs()) }
    }

    /// In m/s.
    pub(super) fn limit(&self, distance: f32, side: f32) -> f32 {
        let (before, after, share) = self.lines[0].between(distance);
        let [free, aside] = [0, lane(side)].map(|lane| {
            let limits = self.plans[lane].limits();
            limits[before] + (limits[after] - limits[before]) * share
        });
        // A car that is changing lanes must be fit for the slower of the two.
        let share = if aside < free { (2.0 * side.abs()).min(1.0) } else { side * side };
        free + (aside - free) * share
    }
}

fn lane(side: f32) -> usize {
    if side < 0.0 { 1 } else { 2 }
}
