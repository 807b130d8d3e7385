//! The stretch across the road that other cars and oil leave to a rival.

use chicane_tracks::RoadFrame;

use super::nearby::{Body, NearbyCar};
use crate::racing_line::line::LinePoint;
use crate::{Race, Slick};

/// How far ahead a neighbour's sideways motion is foreseen, in seconds.
const LOOK_AHEAD: f32 = 0.25;
/// A far slower car is foreseen for this many seconds more, and passed by this many metres more.
const WIDE_BERTH: [f32; 2] = [0.6, 0.5];
/// A move of more than this many metres is a swerve.
const SWERVE: f32 = 0.5;
/// A slick is seen this many seconds ahead, and passed this many metres from its middle.
const OIL_SIGHT: f32 = 2.0;
const OIL_ROOM: f32 = 2.7;

/// The least and the greatest offset of the car's middle, in metres.
#[derive(Clone, Copy)]
pub(super) struct Corridor {
    left: f32,
    right: f32,
    /// The same for the road itself.
    pub(super) edges: [f32; 2],
}

impl Corridor {
    pub(super) fn between(edges: [f32; 2]) -> Self {
        Self { left: f32::MIN, right: f32::MAX, edges }
    }

    /// Narrows it to one `side` of a neighbour.
    pub(super) fn keep_clear(&mut self, near: &NearbyCar, side: f32) {
        let [left, right] = near.other.sweep(LOOK_AHEAD + WIDE_BERTH[0] * near.caution);
        let clearance = near.clearance + WIDE_BERTH[1] * near.caution;
        if side > 0.0 {
            self.left = self.left.max(right + clearance);
        } else {
            self.right = self.right.min(left - clearance);
        }
    }

    /// Whether a car would have to swerve, or leave the road, to stay in it.
    pub(super) fn is_closing(&self, own: &Body) -> bool {
        let [left, right] = own.sweep(LOOK_AHEAD + WIDE_BERTH[0]);
        self.left > self.edges[1].min(left + SWERVE)
            || self.right < self.edges[0].max(right - SWERVE)
    }

    /// Narrows it to the nearer side of the next slick that there is room to pass.
    pub(super) fn avoid_oil(&mut self, race: &Race, own: &Body, distance: f32) {
        let ahead = |slick: &&Slick| race.track().road().offset(distance, slick.distance);
        let in_sight = -2.0..OIL_SIGHT * own.speed;
        let seen = race.items().slicks.iter().filter(|slick| in_sight.contains(&ahead(slick)));
        let Some(slick) = seen.min_by(|a, b| ahead(a).total_cmp(&ahead(b))) else { return };
        let [left, right] = [slick.lateral - OIL_ROOM, slick.lateral + OIL_ROOM];
        if left < self.edges[0] || (own.lateral > slick.lateral && right < self.edges[1]) {
            self.left = self.left.max(right);
        } else {
            self.right = self.right.min(left);
        }
    }

    /// The line, held inside the corridor and on the road, for a car that is now at `lateral`.
    pub(super) fn confine(&self, line: LinePoint, lateral: f32, frame: &RoadFrame) -> LinePoint {
        let offset = match self.left <= self.right {
            true => line.offset.clamp(self.left, self.right),
            false => self.left.midpoint(self.right).clamp(lateral - 0.5, lateral + 0.5),
        };
        let offset = offset.clamp(self.edges[0].min(line.offset), self.edges[1].max(line.offset));
        // Held well off its line, a car runs parallel with the road.
        let curvature = frame.curvature / (1.0 - frame.curvature * offset).max(0.3);
        let parallel = LinePoint { offset, slant: 0.0, curvature };
        LinePoint { offset, ..line.mix(parallel, ((offset - line.offset).abs() / 2.0).min(1.0)) }
    }
}
