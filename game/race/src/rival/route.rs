//! The three lines that a rival chooses among, with its speeds on each.

use std::sync::Arc;

use chicane_physics::CarSpec;
use chicane_tracks::Track;

use super::line::{Lane, LinePoint, RacingLine};
use super::plan::{GripUsage, SpeedPlan};
use crate::{Difficulty, RaceSetup};

/// The racing line, and the best lines in the left and the right half of the road.
pub(super) type Lines = [RacingLine; 3];

/// The lines for the widest car of a race.
pub(super) fn lines(track: &Track, setup: &RaceSetup) -> Arc<Lines> {
    let width = setup.entrants.iter().map(|entrant| entrant.spec.body.width).fold(0.0, f32::max);
    let lanes = [Lane::Whole, Lane::Left, Lane::Right];
    Arc::new(lanes.map(|lane| RacingLine::within(track.road(), width, lane)))
}

/// Wherever a `side` is taken, −1 is the left lane, 0 is the racing line and 1 is the right lane.
pub(super) struct Route {
    lines: Arc<Lines>,
    plans: [SpeedPlan; 3],
}

impl Route {
    pub(super) fn new(track: &Track, lines: Arc<Lines>, car: &CarSpec, level: Difficulty) -> Self {
        let usage = grip_usage(level);
        let plan = |line: &RacingLine| SpeedPlan::with_usage(track, car, line.points(), usage);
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

fn grip_usage(level: Difficulty) -> GripUsage {
    match level {
        Difficulty::Easy => GripUsage { cornering: 0.62, braking: 0.5 },
        Difficulty::Medium => GripUsage { cornering: 0.74, braking: 0.64 },
        Difficulty::Hard => GripUsage { cornering: 0.85, braking: 0.76 },
        Difficulty::Expert => GripUsage::FULL,
    }
}

fn lane(side: f32) -> usize {
    if side < 0.0 { 1 } else { 2 }
}
