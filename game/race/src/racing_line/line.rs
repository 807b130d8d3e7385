//! Lines to drive along, worked out from the road alone.

use chicane_tracks::{Road, Track};
use glam::{Vec3, Vec3Swizzles};

use super::clearway::Clearway;
use super::min_curvature::{self, Section};

/// About how far apart a line's nodes are, in metres.
const SPACING: f32 = 3.0;
/// Between the sides of two cars that keep to their lanes, in metres.
const LANE_GAP: f32 = 1.0;
/// What a node counts as its surroundings, in metres each way.
const SURROUNDINGS: f32 = 30.0;
/// Round a jump's gap, and round a stunt, curvature costs this many times more.
const JUMP_STIFFNESS: f64 = 40.0;
const STUNT_STIFFNESS: f64 = 4.0;
/// The least upward part of a normal of road whose curvature can be seen from above.
const UPRIGHT: f32 = 0.7;
/// The play that a line has in a stunt, in metres.
const PINNED: f32 = 0.001;
/// The cost of length on a straight, in 1/m², and the share of the road's squared curvature that a
/// bend adds to it: a metre takes longer there, so a hairpin is not taken round the outside.
const LENGTH_COST: f32 = 1.0 / (170.0 * 170.0);
const BEND_LENGTH_COST: f32 = 0.8;

/// The part of the road that a line may use.
#[derive(Clone, Copy)]
pub(crate) enum Lane {
    Whole,
    Left,
    Right,
}

/// A fast way round, as an offset from the centre at every few metres of road.
#[derive(Clone, Debug)]
pub struct RacingLine {
    /// Along the centre line between nodes, in metres.
    step: f32,
    is_loop: bool,
    points: Vec<Vec3>,
    nodes: Vec<LinePoint>,
}

/// A line at one distance along the road.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LinePoint {
    /// Right of the centre, in metres.
    pub(crate) offset: f32,
    /// The tangent of the angle from the road's direction: positive to the right.
    pub(crate) slant: f32,
    /// In the road's plane, in 1/m: positive to the right.
    pub(crate) curvature: f32,
}

impl LinePoint {
    pub(crate) fn mix(self, other: Self, share: f32) -> Self {
        let mix = |a: f32, b: f32| a + (b - a) * share;
        Self {
            offset: mix(self.offset, other.offset),
            slant: mix(self.slant, other.slant),
            curvature: mix(self.curvature, other.curvature),
        }
    }
}

impl RacingLine {
    /// The line for a car `width` metres wide.
    pub fn new(track: &Track, width: f32) -> Self {
        Self::within((track.road(), &Clearway::new(track, track.road())), width, Lane::Whole)
    }

    pub(crate) fn within((road, clearway): (&Road, &Clearway), width: f32, lane: Lane) -> Self {
        let spans = (road.length() / SPACING).ceil().max(12.0) as usize;
        let (step, is_loop) = (road.length() / spans as f32, road.is_loop());
        let count = spans + usize::from(!is_loop);
        let sections: Vec<_> =
            (0..count).map(|i| section((road, clearway), i as f32 * step, width, lane)).collect();
        let offsets = min_curvature::offsets(&sections, is_loop);
        let frames: Vec<_> = (0..count).map(|i| road.frame_at(i as f32 * step)).collect();
        let point = |i: usize| frames[i].centre + frames[i].right * offsets[i] as f32;
        let points: Vec<_> = (0..count).map(point).collect();
        let node = |i: usize| {
            let (way, bend) = shape_at(&points, i, is_loop);
            let frame = &frames[i];
            LinePoint {
                offset: offsets[i] as f32,
                slant: way.dot(frame.right) / way.dot(frame.forward).max(0.2),
                curvature: bend.dot(way.cross(frame.up)),
            }
        };
        Self { step, is_loop, nodes: (0..count).map(node).collect(), points }
    }

    /// The nodes in the world, in racing order.
    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// The two nodes round a distance along the road, and the share of the way between them.
    pub(crate) fn between(&self, distance: f32) -> (usize, usize, f32) {
        let (count, steps) = (self.nodes.len(), distance / self.step);
        let steps = match self.is_loop {
            _ if (0.0..count as f32 - 1.001).contains(&steps) => {
                let before = steps as usize;
                return (before, before + 1, steps - before as f32);
            }
            true => steps.rem_euclid(count as f32),
            false => steps.clamp(0.0, count as f32 - 1.001),
        };
        (steps as usize % count, (steps as usize + 1) % count, steps.fract())
    }

    pub(crate) fn at(&self, distance: f32) -> LinePoint {
        let (before, after, share) = self.between(distance);
        self.nodes[before].mix(self.nodes[after], share)
    }
}

fn section((road, clearway): (&Road, &Clearway), distance: f32, width: f32, lane: Lane) -> Section {
    let frame = road.frame_at(distance);
    let [left, right] = clearway.bounds(road, (distance, &frame), width);
    let (inner, middle) = ((width + LANE_GAP) / 2.0, left.midpoint(right));
    let bounds = match lane {
        // Seen from above, a stunt's shape says nothing, and it is safest taken straight.
        Lane::Whole if frame.stunt => [-PINNED, PINNED],
        Lane::Left if frame.stunt => [-inner - PINNED, -inner],
        Lane::Right if frame.stunt => [inner, inner + PINNED],
        Lane::Whole => [left, right],
        Lane::Left => [left, (middle - inner).max(left + 0.1)],
        Lane::Right => [(middle + inner).min(right - 0.1), right],
    };
    let nearby: [_; 21] =
        std::array::from_fn(|i| road.frame_at(distance + SURROUNDINGS * (i as f32 / 10.0 - 1.0)));
    let bend = nearby.iter().map(|frame| frame.curvature).sum::<f32>() / nearby.len() as f32;
    Section {
        centre: frame.centre.xz().as_dvec2(),
        right: frame.right.xz().as_dvec2(),
        bounds: bounds.map(f64::from),
        stiffness: match () {
            _ if frame.stunt && frame.up.y < UPRIGHT => 0.0,
            _ if nearby.iter().any(|frame| frame.gap) => JUMP_STIFFNESS,
            _ if nearby.iter().any(|frame| frame.stunt) => STUNT_STIFFNESS,
            _ => 1.0,
        },
        length_cost: (LENGTH_COST + BEND_LENGTH_COST * bend * bend).into(),
    }
}

/// A path's direction at a node, and its curvature as a vector towards the middle of the bend.
pub(crate) fn shape_at(points: &[Vec3], node: usize, is_loop: bool) -> (Vec3, Vec3) {
    let count = points.len();
    let node = if is_loop { node } else { node.clamp(1, count - 2) };
    let [a, b, c] = [count - 1, 0, 1].map(|step| points[(node + step) % count]);
    let ((before, first), (after, second)) =
        ((b - a).normalize_and_length(), (c - b).normalize_and_length());
    ((before + after).normalize_or(after), (after - before) / first.midpoint(second).max(0.01))
}
