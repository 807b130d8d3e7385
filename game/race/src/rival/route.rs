//! The ways round a track, the three lines of each that a rival chooses among, and its speeds on them.

use std::sync::{Arc, OnceLock};

use chicane_physics::CarSpec;
use chicane_tracks::{BranchKind, Detour, Track};

use super::bearings::Course;
use super::line::{Lane, LinePoint, RacingLine};
use super::plan::{GripUsage, SpeedPlan};
use crate::{Difficulty, RaceSetup, joker};

/// A way round: its racing line, and the best lines in the left and the right half of its road.
struct Lines {
    course: Course,
    lanes: [RacingLine; 3],
}

/// The lines of every way round a track, for the widest car of a race.
pub(super) struct Map {
    track: Arc<Track>,
    width: f32,
    main: Arc<Lines>,
    /// For each branch: whether rivals may choose it in this race, and its lines once they are needed.
    branches: Vec<(bool, OnceLock<Arc<Lines>>)>,
}

impl Map {
    pub(super) fn new(track: &Arc<Track>, setup: &RaceSetup) -> Arc<Self> {
        let width =
            setup.entrants.iter().map(|entrant| entrant.spec.body.width).fold(0.0, f32::max);
        let is_open = |kind| match kind {
            BranchKind::Pit => setup.rules.fuel,
            BranchKind::Joker => joker::required(track, setup).is_some(),
            _ => true,
        };
        let branches = track.road().branches().iter().map(|it| (is_open(it.kind), OnceLock::new()));
        let main = lines(track, Course::Main, width);
        Arc::new(Self { track: track.clone(), width, main, branches: branches.collect() })
    }

    fn by(&self, number: usize) -> Arc<Lines> {
        let road = self.track.road();
        let course = || Course::By(number, Detour::new(road, &road.branches()[number]));
        self.branches[number].1.get_or_init(|| lines(&self.track, course(), self.width)).clone()
    }
}

fn lines(track: &Track, course: Course, width: f32) -> Arc<Lines> {
    let lanes = [Lane::Whole, Lane::Left, Lane::Right];
    let lanes = lanes.map(|lane| RacingLine::within(course.road(track), width, lane));
    Arc::new(Lines { course, lanes })
}

/// Every way round, for one car at one level.
pub(super) struct Routes {
    pub(super) main: Route,
    branches: Vec<OnceLock<Route>>,
    map: Arc<Map>,
    car: Arc<CarSpec>,
    level: Difficulty,
}

impl Routes {
    pub(super) fn new(map: Arc<Map>, car: &Arc<CarSpec>, level: Difficulty) -> Self {
        let main = Route::new(&map.track, map.main.clone(), car, level);
        let branches = map.branches.iter().map(|_| OnceLock::new()).collect();
        let routes = Self { main, branches, map, car: car.clone(), level };
        // Planning in the middle of a race would drop a frame.
        let open = routes.map.branches.iter().enumerate().filter(|(_, (is_open, _))| *is_open);
        open.for_each(|(number, _)| _ = routes.by(number));
        routes
    }

    /// By the branch of this number.
    pub(super) fn by(&self, number: usize) -> &Route {
        let plan = || Route::new(&self.map.track, self.map.by(number), &self.car, self.level);
        self.branches[number].get_or_init(plan)
    }
}

/// Wherever a `side` is taken, −1 is the left lane, 0 is the racing line and 1 is the right lane.
/// Distances are along the road of its own course.
pub(super) struct Route {
    lines: Arc<Lines>,
    plans: [SpeedPlan; 3],
}

impl Route {
    fn new(track: &Track, lines: Arc<Lines>, car: &CarSpec, level: Difficulty) -> Self {
        let ground = (lines.course.road(track), track.wetness);
        let plan = |line: &RacingLine| {
            SpeedPlan::with_usage(ground, car, line.points(), grip_usage(level))
        };
        Self { plans: lines.lanes.each_ref().map(plan), lines }
    }

    pub(super) fn course(&self) -> &Course {
        &self.lines.course
    }

    /// In seconds.
    pub(super) fn lap_time(&self) -> f32 {
        self.plans[0].lap_time()
    }

    /// The least speed that carries a car through any stunt ahead, in m/s.
    pub(super) fn floor(&self, distance: f32) -> f32 {
        self.plans[0].floor(self.lines.lanes[0].between(distance).0)
    }

    pub(super) fn line(&self, distance: f32, side: f32) -> LinePoint {
        let free = self.lines.lanes[0].at(distance);
        if side == 0.0 {
            free
        } else {
            free.mix(self.lines.lanes[lane(side)].at(distance), side.abs())
        }
    }

    /// In m/s.
    pub(super) fn limit(&self, distance: f32, side: f32) -> f32 {
        let (before, after, share) = self.lines.lanes[0].between(distance);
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
