//! The ways round a track, the three lines of each that a rival chooses among, and its speeds on them.

use std::sync::{Arc, OnceLock};

use chicane_physics::CarSpec;
use chicane_tracks::{BranchKind, Corner, Detour, Track};

use super::bearings::Course;
use crate::racing_line::clearway::Clearway;
use crate::racing_line::line::{Lane, LinePoint, RacingLine};
use crate::racing_line::plan::{GripUsage, SpeedPlan};
use crate::{Difficulty, RaceSetup, Rules, joker};

/// Where tyres or the weather can change the grip, there are plans for these multiples of it.
const GRIPS: [f32; 5] = [0.4, 0.6, 0.8, 1.0, 1.35];

/// The least room between two cars abreast, in metres, and what each 1/m of a bend adds to it.
const ABREAST: f32 = 0.6;
const SWEPT: f32 = 90.0;

/// How a rival is driving just now.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// What its tyres and the rain multiply the track's own grip by.
    pub(super) grip: f32,
    /// From 0 for its level's usual margins to 1 for those of an attack.
    pub(super) push: f32,
}

/// A way round: its racing line, and the best lines in the left and the right half of its road.
struct Lines {
    course: Course,
    clearway: Clearway,
    corners: Vec<Corner>,
    /// For each node of the lines, the metres until there is no room for two cars abreast.
    to_narrows: Vec<f32>,
    lanes: [RacingLine; 3],
}

/// The lines of every way round a track, for the widest car of a race.
pub(super) struct Map {
    track: Arc<Track>,
    width: f32,
    /// The multiples of the track's grip to plan for.
    grips: &'static [f32],
    /// Whether there is anyone to attack.
    has_company: bool,
    main: Arc<Lines>,
    /// For each branch: whether rivals may choose it in this race, and its lines once they are needed.
    branches: Vec<(bool, OnceLock<Arc<Lines>>)>,
}

impl Map {
    pub(super) fn new(track: &Arc<Track>, setup: &RaceSetup) -> Arc<Self> {
        let width =
            setup.entrants.iter().map(|entrant| entrant.spec.body.width).fold(0.0, f32::max);
        let is_open = |kind| match kind {
            BranchKind::Pit => setup.rules.has_stops(),
            BranchKind::Joker => joker::required(track, setup).is_some(),
            _ => true,
        };
        let branches = track.road().branches().iter().map(|it| (is_open(it.kind), OnceLock::new()));
        let main = lines(track, Course::Main, width);
        let Rules { wear, showers, damage, .. } = setup.rules;
        let is_steady = !(wear || showers || damage) && setup.grip == 1.0;
        let grips: &[f32] = if is_steady { &[1.0] } else { &GRIPS };
        let has_company = setup.entrants.len() > 1;
        Arc::new(Self {
            track: track.clone(),
            width,
            grips,
            has_company,
            main,
            branches: branches.collect(),
        })
    }

    fn by(&self, number: usize) -> Arc<Lines> {
        let road = self.track.road();
        let course = || Course::By(number, Detour::new(road, &road.branches()[number]));
        self.branches[number].1.get_or_init(|| lines(&self.track, course(), self.width)).clone()
    }
}

fn lines(track: &Track, course: Course, width: f32) -> Arc<Lines> {
    let lanes = [Lane::Whole, Lane::Left, Lane::Right];
    let (road, clearway) = (course.road(track), Clearway::new(track, course.road(track)));
    let lanes = lanes.map(|lane| RacingLine::within((road, &clearway), width, lane));
    let count = lanes[0].points().len();
    let (mut to_narrows, step) =
        (vec![f32::MAX; count], road.length() / (count - usize::from(!road.is_loop())) as f32);
    for node in
        (0..if road.is_loop() { 2 * count } else { count - 1 }).rev().map(|node| node % count)
    {
        let distance = node as f32 * step;
        let frame = road.frame_at(distance);
        let [left, right] = clearway.bounds(road, (distance, &frame), width);
        let needed = width + ABREAST + SWEPT * frame.curvature.abs().min(0.04);
        to_narrows[node] =
            if right - left < needed { 0.0 } else { to_narrows[(node + 1) % count] + step };
    }
    let mut corners = road.corners();
    corners.sort_by(|a, b| a.apex.total_cmp(&b.apex));
    Arc::new(Lines { corners, to_narrows, course, clearway, lanes })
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
        let main = Route::new(&map, map.main.clone(), car, level);
        let branches = map.branches.iter().map(|_| OnceLock::new()).collect();
        let routes = Self { main, branches, map, car: car.clone(), level };
        // Planning in the middle of a race would drop a frame.
        let open = routes.map.branches.iter().enumerate().filter(|(_, (is_open, _))| *is_open);
        open.for_each(|(number, _)| _ = routes.by(number));
        routes
    }

    /// By the branch of this number.
    pub(super) fn by(&self, number: usize) -> &Route {
        let plan = || Route::new(&self.map, self.map.by(number), &self.car, self.level);
        self.branches[number].get_or_init(plan)
    }
}

/// Wherever a `side` is taken, −1 is the left lane, 0 is the racing line and 1 is the right lane.
/// Distances are along the road of its own course.
pub(super) struct Route {
    lines: Arc<Lines>,
    grips: &'static [f32],
    /// For each of `grips`: the usual plans of the three lines, and any for an attack.
    plans: Vec<Vec<[SpeedPlan; 3]>>,
}

impl Route {
    fn new(map: &Map, lines: Arc<Lines>, car: &CarSpec, level: Difficulty) -> Self {
        let ground = (lines.course.road(&map.track), map.track.wetness);
        let plans = map.grips.iter().map(|&tyres| {
            let usages = grip_usages(level).into_iter().take(1 + usize::from(map.has_company));
            let plans = usages.map(|[cornering, braking]| {
                let usage = GripUsage { cornering, braking, tyres };
                lines
                    .lanes
                    .each_ref()
                    .map(|line| SpeedPlan::with_usage(ground, car, line.points(), usage))
            });
            plans.collect()
        });
        Self { plans: plans.collect(), grips: map.grips, lines }
    }

    /// For the racing line, with the track's own grip.
    fn usual_plan(&self) -> &SpeedPlan {
        &self.plans[self.grips.partition_point(|&grip| grip < 1.0)][0][0]
    }

    pub(super) fn clearway(&self) -> &Clearway {
        &self.lines.clearway
    }

    /// Whether cars must be in single file within so many metres.
    pub(super) fn narrows_within(&self, distance: f32, metres: f32) -> bool {
        self.lines.to_narrows[self.lines.lanes[0].between(distance).0] < metres
    }

    /// The first corner whose apex is ahead, with its number.
    pub(super) fn next_corner(&self, distance: f32) -> Option<(usize, &Corner)> {
        let corners = &self.lines.corners;
        let number =
            corners.partition_point(|corner| corner.apex <= distance) % corners.len().max(1);
        Some((number, corners.get(number)?))
    }

    pub(super) fn course(&self) -> &Course {
        &self.lines.course
    }

    /// In seconds.
    pub(super) fn lap_time(&self) -> f32 {
        self.usual_plan().lap_time()
    }

    /// The least speed that carries a car through any stunt ahead, in m/s.
    pub(super) fn floor(&self, distance: f32) -> f32 {
        self.usual_plan().floor(self.lines.lanes[0].between(distance).0)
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
    pub(super) fn limit(&self, distance: f32, side: f32, effort: Effort) -> f32 {
        let (before, after, share) = self.lines.lanes[0].between(distance);
        let in_lane = |plans: &[SpeedPlan; 3]| {
            let on = |lane: usize| {
                let limits = plans[lane].limits();
                limits[before] + (limits[after] - limits[before]) * share
            };
            let (free, aside) = (on(0), on(lane(side)));
            // A car that is changing lanes must be fit for the slower of the two.
            let share = if aside < free { (2.0 * side.abs()).min(1.0) } else { side * side };
            free + (aside - free) * share
        };
        let at_grip = |index: usize| match &self.plans[index][..] {
            [usual, attack] if effort.push > 0.0 => {
                let usual = in_lane(usual);
                usual + (in_lane(attack) - usual) * effort.push
            }
            plans => in_lane(&plans[0]),
        };
        if self.grips.len() == 1 {
            return at_grip(0);
        }
        // In a bend, one over the square of the speed is linear in one over the grip.
        let high =
            self.grips.partition_point(|&grip| grip < effort.grip).clamp(1, self.grips.len() - 1);
        let [from, to] = [high - 1, high]
            .map(|index| at_grip(index).max(0.01))
            .map(|speed| (speed * speed).recip());
        let share = (self.grips[high - 1].recip() - effort.grip.recip())
            / (self.grips[high - 1].recip() - self.grips[high].recip());
        (from + (to - from) * share.clamp(0.0, 1.0)).sqrt().recip()
    }
}

/// The shares of the grip for cornering and for braking: as a rule, and in an attack.
fn grip_usages(level: Difficulty) -> [[f32; 2]; 2] {
    match level {
        Difficulty::Easy => [[0.62, 0.5], [0.67, 0.62]],
        Difficulty::Medium => [[0.74, 0.64], [0.8, 0.78]],
        Difficulty::Hard => [[0.85, 0.76], [0.92, 0.92]],
        Difficulty::Expert => [[GripUsage::FULL.cornering, GripUsage::FULL.braking], [0.97, 0.97]],
    }
}

fn lane(side: f32) -> usize {
    if side < 0.0 { 1 } else { 2 }
}
