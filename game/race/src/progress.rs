//! A car's proven distance along the road.
//!
//! A car's distance only moves while it is on the course, and is looked for near where it last
//! was. A car that has left the course may rejoin before the next checkpoint; beyond it, it has
//! missed, and gains nothing until it comes back.

use chicane_physics::{CarState, TICK};
use chicane_tracks::{Road, RoadFrame, RoadPosition, Track};
use glam::Vec3;

use crate::course::{COURSE_MARGIN, span};

/// About how far apart checkpoints are, in metres.
const CHECKPOINT_SPACING: f32 = 50.0;
/// How high over the road a flying car is still on the course, in metres.
const CEILING: f32 = 40.0;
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
}

/// A car's place on the road, and the distance that it has raced.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    position: RoadPosition,
    /// The road at `position`.
    pub(crate) frame: RoadFrame,
    /// From the start line, over all laps: negative on the grid.
    pub(crate) proven: f64,
    /// Follows `proven`, but never leaps.
    ranked: f64,
    pub(crate) on_course: bool,
    /// Since it missed a checkpoint or fell off the course, in seconds.
    pub(crate) missed_for: f32,
    wrong_way_for: f32,
}

/// The distance between checkpoints, such that one falls on the line.
pub(crate) fn checkpoint_spacing(track: &Track) -> f64 {
    let length = track.lap_length();
    f64::from(length) / f64::from((length / CHECKPOINT_SPACING).round().max(4.0))
}

impl Progress {
    pub(crate) fn new(road: &Road, position: RoadPosition, proven: f64) -> Self {
        Self {
            position,
            frame: road.frame_at(position.distance),
            proven,
            ranked: proven,
            on_course: true,
            missed_for: 0.0,
            wrong_way_for: 0.0,
        }
    }

    /// Where the car is on the road, or where it last was.
    pub fn position(&self) -> RoadPosition {
        self.position
    }

    /// Metres raced from the start line, over all laps. It never leaps.
    pub fn distance(&self) -> f64 {
        self.ranked
    }

    /// What to warn the driver of, if anything.
    pub fn warning(&self) -> Option<Warning> {
        if self.missed_for > 0.0 {
            Some(Warning::MissedCheckpoint)
        } else {
            (self.wrong_way_for > WRONG_WAY_TIME).then_some(Warning::WrongWay)
        }
    }

    pub(crate) fn follow(&mut self, track: &Track, car: &CarState) {
        let (road, body) = (track.road(), &car.pose.body);
        let found = road.locate(body.position, self.position.distance);
        let frame = road.frame_at(found.distance);
        let outside = outside_by(&frame, &found, body.position);
        let step = span(road, self.position.distance, found.distance);
        let spacing = checkpoint_spacing(track);
        let checkpoint = ((self.proven / spacing).floor() + 1.0) * spacing;
        let short_of_checkpoint = self.proven + f64::from(step) < checkpoint;
        let unbroken = self.on_course && step < LONGEST_STEP;

        self.on_course = outside <= 0.0 && (unbroken || short_of_checkpoint);
        if self.on_course {
            self.move_to(road, found, frame);
        } else if !short_of_checkpoint || outside > LOST || found.height < -2.0 * COURSE_MARGIN {
            self.missed_for += TICK;
        } else {
            self.missed_for = 0.0;
        }
        self.ranked += (self.proven - self.ranked).clamp(-STANDINGS_STEP, STANDINGS_STEP);

        let forward = self.frame.forward;
        if body.forward().dot(forward) > 0.0 {
            self.wrong_way_for = 0.0;
        } else if car.velocity.dot(forward) < -WRONG_WAY_SPEED {
            self.wrong_way_for += TICK;
        }
    }

    /// Takes the car to be on the course at `position`, where the road is `frame`.
    pub(crate) fn move_to(&mut self, road: &Road, position: RoadPosition, frame: RoadFrame) {
        self.proven += f64::from(span(road, self.position.distance, position.distance));
        (self.position, self.frame) = (position, frame);
        (self.on_course, self.missed_for) = (true, 0.0);
    }
}

/// How far `point`, located at `found`, is outside the course, in metres; negative within it.
fn outside_by(frame: &RoadFrame, found: &RoadPosition, point: Vec3) -> f32 {
    let sideways = (found.lateral - frame.right_limit).max(-found.lateral - frame.left_limit);
    let upright = (-found.height).max(found.height - CEILING);
    // Only a point that the road's search could not reach is ahead of or behind its cross-section.
    let lengthways = (point - frame.centre).dot(frame.forward).abs();
    sideways.max(upright).max(lengthways) - COURSE_MARGIN
}
