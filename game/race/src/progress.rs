//! A car's proven distance along the road.
//!
//! A car's distance only moves while it is on the course, and is looked for near where it last
//! was. A car that has left the course may rejoin before the next checkpoint; beyond it, it has
//! missed, and gains nothing until it comes back. A branch gains what the main road would.

use chicane_physics::{CarState, TICK};
use chicane_tracks::{Branch, BranchKind, Road, RoadFrame, RoadPosition, Track};

use crate::course::COURSE_MARGIN;
use crate::whereabouts::{Whereabouts, is_alongside, past_fork};

/// About how far apart checkpoints are, in metres.
const CHECKPOINT_SPACING: f32 = 50.0;
/// A driver who must take the joker lap is told so this many metres before its fork.
const JOKER_CALL: f32 = 200.0;
/// Further than this from the course, in metres, a car has missed whatever lies ahead.
const LOST: f32 = 20.0;
/// The most that a tick can move a car along the road, in metres. Inside a tight hairpin
/// that is many times what the car itself moves.
const LONGEST_STEP: f32 = 15.0;
/// The most that the distance in the standings moves in a tick, in metres.
const STANDINGS_STEP: f64 = 1.25;
/// A car must face and move the wrong way at this many m/s, for this many seconds, to be warned.
const WRONG_WAY_SPEED: f32 = 2.0;
const WRONG_WAY_TIME: f32 = 0.6;

/// What a driver is doing wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// The car faces and moves against the race.
    WrongWay,
    /// The car has cut or left the course.
    MissedCheckpoint,
    /// The car is coming to its last chance of taking the joker lap.
    JokerDue,
}

/// A car's place on the road, and the distance that it has raced.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    pub(crate) at: Whereabouts,
    /// From the start line, over all laps: negative on the grid.
    pub(crate) proven: f64,
    /// Follows `proven`, but never leaps.
    ranked: f64,
    pub(crate) on_course: bool,
    /// Since it missed a checkpoint or fell off the course, in seconds.
    pub(crate) missed_for: f32,
    wrong_way_for: f32,
    pub(crate) has_taken_joker: bool,
    is_joker_due: bool,
}

/// The distance between checkpoints, such that one falls on the line.
pub(crate) fn checkpoint_spacing(track: &Track) -> f64 {
    let length = track.lap_length();
    f64::from(length) / f64::from((length / CHECKPOINT_SPACING).round().max(4.0))
}

impl Progress {
    pub(crate) fn new(at: Whereabouts, proven: f64) -> Self {
        Self {
            at,
            proven,
            ranked: proven,
            on_course: true,
            missed_for: 0.0,
            wrong_way_for: 0.0,
            has_taken_joker: false,
            is_joker_due: false,
        }
    }

    /// Where the car is on the road, or where it last was. On a branch, the distance is that of the
    /// main road which its place stands for.
    pub fn position(&self) -> RoadPosition {
        self.at.position
    }

    /// The cross-section of whichever road the car is on.
    pub fn frame(&self) -> &RoadFrame {
        &self.at.frame
    }

    /// The number of the branch that the car is on, once it is through the junction.
    pub fn branch(&self) -> Option<usize> {
        self.at.branch.map(|on| on.number)
    }

    /// The road that the car is on, and its distance along that one.
    pub fn along<'t>(&self, track: &'t Track) -> (&'t Road, f32) {
        let distance = self.at.branch.map_or(self.at.position.distance, |on| on.distance);
        (track.road().or_branch(self.branch()), distance)
    }

    /// Metres raced from the start line, over all laps. It never leaps.
    pub fn distance(&self) -> f64 {
        self.ranked
    }

    /// What to warn the driver of, if anything.
    pub fn warning(&self) -> Option<Warning> {
        if self.missed_for > 0.0 {
            Some(Warning::MissedCheckpoint)
        } else if self.wrong_way_for > WRONG_WAY_TIME {
            Some(Warning::WrongWay)
        } else {
            self.is_joker_due.then_some(Warning::JokerDue)
        }
    }

    /// The main road is closed to the car beside any branch that it `must_take`.
    pub(crate) fn follow(&mut self, track: &Track, car: &CarState, must_take: Option<&Branch>) {
        let (road, body, was) = (track.road(), &car.pose.body, self.at.position.distance);
        let (at, mut outside) = Whereabouts::find(road, body.position, was, self.at.branch);
        let found = at.position;
        let joker = at.branch.filter(|on| road.branches()[on.number].kind == BranchKind::Joker);
        if joker.is_none() && must_take.is_some_and(|it| is_alongside(road, it, found.distance)) {
            outside = outside.max(2.0 * LOST);
        }
        self.is_joker_due = must_take.is_some_and(|branch| {
            let call = -JOKER_CALL..branch.gain_at(branch.apart.start);
            call.contains(&past_fork(road, branch, found.distance))
        });
        let step = road.offset(was, found.distance);
        let spacing = checkpoint_spacing(track);
        let checkpoint = ((self.proven / spacing).floor() + 1.0) * spacing;
        let short_of_checkpoint = self.proven + f64::from(step) < checkpoint;
        let unbroken = self.on_course && step < LONGEST_STEP;

        self.on_course = outside <= 0.0 && (unbroken || short_of_checkpoint);
        if self.on_course {
            self.move_to(road, at);
            self.has_taken_joker |= joker.is_some_and(|on| {
                let apart = &road.branches()[on.number].apart;
                (on.distance - apart.start.midpoint(apart.end)).abs() < LONGEST_STEP
            });
        } else if !short_of_checkpoint || outside > LOST || found.height < -2.0 * COURSE_MARGIN {
            self.missed_for += TICK;
        } else {
            self.missed_for = 0.0;
        }
        self.ranked += (self.proven - self.ranked).clamp(-STANDINGS_STEP, STANDINGS_STEP);

        let forward = self.at.frame.forward;
        if body.forward().dot(forward) > 0.0 {
            self.wrong_way_for = 0.0;
        } else if car.velocity.dot(forward) < -WRONG_WAY_SPEED {
            self.wrong_way_for += TICK;
        }
    }

    /// Takes the car to be on the course there.
    pub(crate) fn move_to(&mut self, road: &Road, at: Whereabouts) {
        self.proven += f64::from(road.offset(self.at.position.distance, at.position.distance));
        self.at = at;
        (self.on_course, self.missed_for) = (true, 0.0);
    }
}
