//! The part of a road that a car may use: between its edges, and past whatever stands on it.

use chicane_tracks::{Collider, PropBody, Road, RoadFrame, Track};
use glam::vec3;

use crate::course::ground_of;

/// From the line to the road's edge, to a barrier and to an obstacle, beyond the car's half width.
/// All of these are in metres.
const EDGE_MARGIN: f32 = 0.1;
const WALL_MARGIN: f32 = 1.1;
const OBSTACLE_MARGIN: f32 = 0.9;
/// The way narrows fully this far before and after an obstacle, and by so much for each metre up to there.
const LEAD: [f32; 2] = [20.0, 4.0];
const TAPER: f32 = 0.1;
/// Where a branch joins, its barrier closes in sharply, so that is looked for this far ahead.
const NOSE: [f32; 3] = [5.0, 10.0, 15.0];
/// A car passes over what is lower than this, and under what is higher than this.
const HEIGHTS: [f32; 2] = [0.1, 2.0];
/// A climbing bend twists a car, most on its inside, and lifts a driven wheel. This is the most slope
/// times curvature that a line may have on ground with the grip of dry tarmac, in 1/m.
const MOST_TWIST: f32 = 0.025;

/// A fixed model that stands on the road.
#[derive(Clone, Copy)]
struct Obstacle {
    middle: f32,
    half_length: f32,
    /// The side on which it is passed, as −1 for the left or 1, and the lateral offset of that face.
    side: f32,
    face: f32,
}

pub(crate) struct Clearway {
    obstacles: Vec<Obstacle>,
    wetness: f32,
    /// Whether the road goes by a branch.
    has_junctions: bool,
}

impl Clearway {
    pub(crate) fn new(track: &Track, road: &Road) -> Self {
        let (wetness, has_junctions) = (track.wetness, !std::ptr::eq(road, track.road()));
        let is_block = |number: usize| {
            matches!(track.prop_models()[number].collider, Collider::Box | Collider::Hull)
        };
        if !(0..track.prop_models().len()).any(is_block) {
            return Self { obstacles: Vec::new(), wetness, has_junctions };
        }
        let blocks = track.geometry().props.iter().filter(|prop| {
            prop.model.is_some_and(is_block) && !matches!(prop.body, PropBody::Knockable { .. })
        });
        let obstacles = blocks.filter_map(|prop| {
            let half = prop.collider()?;
            let at = road.locate_anywhere(prop.position + prop.rotation * vec3(0.0, half.y, 0.0));
            let frame = road.frame_at(at.distance);
            let [along, across, up] = [frame.forward, frame.right, frame.up]
                .map(|axis| (prop.rotation.inverse() * axis).abs().dot(half));
            let side = if at.lateral > 0.0 { -1.0 } else { 1.0 };
            let is_in_the_way = at.lateral.abs() - across < frame.half_width + OBSTACLE_MARGIN
                && at.height + up > HEIGHTS[0]
                && at.height - up < HEIGHTS[1];
            let face = at.lateral + side * across;
            is_in_the_way.then_some(Obstacle {
                middle: at.distance,
                half_length: along,
                side,
                face,
            })
        });
        Self { obstacles: obstacles.collect(), wetness, has_junctions }
    }

    /// The least and the greatest offset for a car of this width, at the distance of `frame`.
    pub(crate) fn bounds(
        &self,
        road: &Road,
        (distance, frame): (f32, &RoadFrame),
        width: f32,
    ) -> [f32; 2] {
        let reach = |limit: f32| {
            let edge = (frame.half_width - EDGE_MARGIN).min(limit - WALL_MARGIN);
            (edge - width / 2.0).max(0.05)
        };
        let (mut left, mut right) = (frame.left_limit, frame.right_limit);
        for ahead in
            NOSE.iter().filter(|_| self.has_junctions).map(|on| road.frame_at(distance + on))
        {
            (left, right) = (left.min(ahead.left_limit), right.min(ahead.right_limit));
        }
        let mut bounds = [-reach(left), reach(right)];
        let (bend, grip) = (frame.curvature.abs(), ground_of(frame.surface, self.wetness).grip);
        let twist = frame.forward.y * bend / (MOST_TWIST * grip * grip);
        if twist > 0.1 && !frame.stunt {
            let inmost = (1.0 - twist.sqrt()) / bend;
            match frame.curvature > 0.0 {
                true => bounds[1] = inmost.clamp(bounds[0] + 0.1, bounds[1].max(bounds[0] + 0.1)),
                false => {
                    bounds[0] = (-inmost).clamp(bounds[0].min(bounds[1] - 0.1), bounds[1] - 0.1)
                }
            }
        }
        for Obstacle { middle, half_length, side, face } in self.obstacles.iter().copied() {
            let past = road.offset(middle, distance);
            let away = (past.abs() - half_length - LEAD[usize::from(past > 0.0)]).max(0.0);
            let nearest = face + side * (OBSTACLE_MARGIN + width / 2.0 - TAPER * away);
            // Where the road is too narrow, the way past is on the verge.
            let nearest = nearest.clamp(
                width / 2.0 - frame.left_limit.max(width),
                frame.right_limit.max(width) - width / 2.0,
            );
            bounds = match side > 0.0 {
                true => [bounds[0].max(nearest), bounds[1].max(nearest + 0.1)],
                false => [bounds[0].min(nearest - 0.1), bounds[1].min(nearest)],
            };
        }
        bounds
    }
}
