//! Overtaking: when to pull out, on which side, and when a corner is lost.

use super::nearby::{Body, FOLLOWING_ROOM, HEADWAY, NearbyCar};
use super::racecraft::Approach;
use super::situation::Situation;

/// A rival stays in the slipstream until this many seconds before it would reach the car ahead, or
/// until it is within this many metres of its following distance.
const PASS_LEAD: f32 = 2.0;
const ON_ITS_TAIL: f32 = 2.5;
/// It goes for the inside within so many seconds of a corner, from so many seconds behind.
const DIVE: [f32; 2] = [3.5, 0.17];
/// In a bend it only goes round a car that is this many m/s slower, and otherwise waits for the exit.
const HELD_UP: f32 = 3.0;
/// How far ahead the other car's sideways motion is foreseen, in seconds.
const LOOK_AHEAD: f32 = 0.5;
/// A lane is worth taking if it allows this share of the racing line's speed, so many seconds on.
const GOOD_LANE: f32 = 0.94;
const LANE_SIGHT: [f32; 3] = [0.7, 1.6, 2.6];
/// From this many seconds before a slow corner, the car on the inside has lost it if it is this many
/// metres behind, and the one on the outside if it is this many.
const TURN_IN: f32 = 0.5;
const OVERLAP: [f32; 2] = [3.2, 0.3];

/// A rival, and the car ahead that it might pass.
pub(super) struct Chance<'a> {
    pub(super) own: &'a Body,
    pub(super) near: &'a NearbyCar,
    pub(super) situation: &'a Situation<'a>,
    /// The side on which it is passing that car already.
    pub(super) begun: Option<f32>,
}

impl Chance<'_> {
    /// `lane` is where the rival is, as a [`Route`](super::route::Route) takes it. One that is `beaten`
    /// only passes a car that holds it up.
    pub(super) fn is_ripe(&self, lane: f32, is_beaten: bool) -> bool {
        let (Self { own, near, situation, .. }, is_begun) = (self, self.begun.is_some());
        let closing = own.speed - near.other.speed;
        let reach =
            FOLLOWING_ROOM + ON_ITS_TAIL + HEADWAY * own.speed + PASS_LEAD * closing.max(0.0);
        let corner = situation.corner.filter(Approach::needs_braking);
        let dives = corner.is_some_and(|it| (0.0..DIVE[0] * own.speed).contains(&it.to_entry))
            && near.gap < DIVE[1] * own.speed * if is_begun { 1.3 } else { 1.0 };
        let is_in_bend = corner.is_some_and(|it| it.to_entry < 0.0);
        let is_in_the_way = || {
            let line =
                situation.route.line(situation.at.position.distance + near.gap.max(0.0), lane);
            [own.lateral, line.offset]
                .iter()
                .any(|at| (at - near.other.lateral).abs() < near.clearance)
        };
        (near.gap < reach * if is_begun { 1.6 } else { 1.0 } || dives)
            && (self.is_held_up() || !is_beaten && (!is_in_bend || is_begun && near.gap < 2.0))
            && (is_begun || is_in_the_way())
    }

    /// −1 to pass on the left, 1 on the right, and 0 if there is no room. A rival makes for the inside
    /// of the next corner. If that is covered it takes the wide line, and switches back on the way out.
    pub(super) fn side(&self, edges: [f32; 2]) -> f32 {
        let Self { own, near, situation, begun } = *self;
        let [left, right] = near.other.sweep(LOOK_AHEAD);
        let room = [left - near.clearance - edges[0], edges[1] - right - near.clearance];
        let corner =
            situation.corner.filter(|it| it.to_entry < 6.0 * own.speed && near.caution < 0.5);
        let bias = 2.0 * begun.or(corner.map(|it| it.inside)).unwrap_or(0.0);
        let leaning = (own.lateral - near.other.lateral) + 0.3 * (room[1] - room[0]) + bias;
        match room.map(|room| room > -0.4) {
            [true, true] => leaning.signum(),
            [true, false] => -1.0,
            [false, true] => 1.0,
            [false, false] => 0.0,
        }
    }

    /// Whether a pass on this side would cost less than it gains. A lane is slower through a bend.
    pub(super) fn is_worth_a_lane(&self, side: f32) -> bool {
        let (Self { own, near, .. }, &Situation { route, at, effort, corner, .. }) =
            (self, self.situation);
        let is_quick = |time: &f32| {
            let [lane, line] = [side, 0.0]
                .map(|side| route.limit(at.position.distance + time * own.speed, side, effort));
            lane > (GOOD_LANE * line).min(own.speed + 2.0 * time)
        };
        let is_outbraking = corner
            .is_some_and(|it| it.needs_braking() && it.to_entry < DIVE[0] * own.speed)
            && near.gap < DIVE[1] * own.speed + PASS_LEAD * (own.speed - near.other.speed);
        is_outbraking || self.is_held_up() || LANE_SIGHT.iter().all(is_quick)
    }

    fn is_held_up(&self) -> bool {
        self.own.speed - self.near.other.speed > HELD_UP || self.near.other.speed < HELD_UP
    }
}

/// Two cars abreast are both slow, so the one that is behind at a corner tucks in.
pub(super) fn has_lost_corner(own: &Body, near: &NearbyCar, corner: Approach) -> bool {
    let is_outside = (own.lateral - near.other.lateral) * corner.inside < 0.0;
    corner.needs_braking()
        && corner.to_entry < TURN_IN * own.speed
        && near.ahead > OVERLAP[usize::from(is_outside)]
}
