//! A line that is drawn with the mouse, and the part of the road that it stands for.

use std::f32::consts::FRAC_PI_2;

use chicane_tracks::Road;
use glam::{Vec2, Vec3Swizzles};

use super::item::Kind;
use super::sites::{Run, shortest_way};
use super::tools::Tool;

/// A stroke that covers fewer metres of road than this is a click.
const SHORTEST: f32 = 8.0;
/// A branch's points keep so many metres from the main road's edge, to leave room for its junctions.
const JUNCTION_ROOM: f32 = 22.0;
/// About how tightly a branch turns off the road, in metres.
const JUNCTION_RADIUS: f32 = 70.0;
/// A hand's wobble, in pixels.
const WOBBLE: f32 = 9.0;

#[derive(Clone, Debug)]
pub(super) struct Stroke {
    /// Places on the map. There is at least one.
    trail: Vec<Vec2>,
    /// The distance along the road at which it began, and the metres that it has gone since.
    from: f32,
    travel: f32,
}

/// How a stroke's beginning lies to the road, in metres.
pub(super) struct Aside {
    /// To the right of the centre line.
    pub(super) lateral: f32,
    pub(super) beyond_barrier: f32,
    pub(super) is_on_road: bool,
}

impl Stroke {
    pub(super) fn new(road: &Road, place: Vec2) -> Self {
        Self { trail: vec![place], from: road.locate_on_map(place).distance, travel: 0.0 }
    }

    pub(super) fn extend(&mut self, road: &Road, place: Vec2) {
        let distance = road.locate_on_map(place).distance;
        self.travel += shortest_way(road, self.from + self.travel, distance);
        self.trail.push(place);
    }

    pub(super) fn trail(&self) -> &[Vec2] {
        &self.trail
    }

    pub(super) fn start(&self) -> Vec2 {
        self.trail[0]
    }

    pub(super) fn is_click(&self) -> bool {
        self.travel.abs() < SHORTEST
    }

    pub(super) fn aside(&self, road: &Road) -> Aside {
        let (lateral, frame) = (road.locate_on_map(self.start()).lateral, road.frame_at(self.from));
        let limit = if lateral < 0.0 { frame.left_limit } else { frame.right_limit };
        let is_on_road = lateral.abs() < frame.half_width;
        Aside { lateral, beyond_barrier: lateral.abs() - limit, is_on_road }
    }

    /// The metres that it covers, which are negative against the racing direction.
    fn way(&self, tool: Tool, road: &Road) -> f32 {
        // Across the land, the nearest road leaps about.
        let cuts_across = matches!(tool, Tool::Shortcut | Tool::Joker);
        if cuts_across { shortest_way(road, 0.0, self.travel) } else { self.travel }
    }

    /// A click stands for a usual length, with its middle there.
    pub(super) fn run(&self, tool: Tool, road: &Road) -> Run {
        if self.is_click() {
            let usual: f32 = if tool.kind() == Kind::Branch { 320.0 } else { 100.0 };
            let length = usual.min(road.length() / 3.0);
            return Run { from: self.from - length / 2.0, length };
        }
        let way = self.way(tool, road);
        Run { from: self.from + way.min(0.0), length: way.abs().min(road.length()) }
    }

    /// The few places that give a branch this line, in racing order. With none, it follows the road.
    pub(super) fn branch_points(&self, tool: Tool, road: &Road, zoom: f32) -> Vec<Vec2> {
        if !matches!(tool, Tool::Shortcut | Tool::Joker) || self.is_click() {
            return Vec::new();
        }
        let mut line = simplified(&self.trail, WOBBLE / zoom);
        if self.way(tool, road) < 0.0 {
            line.reverse();
        }
        let is_clear = |place: &Vec2| {
            let frame = road.frame_at(road.locate_on_map(*place).distance);
            place.distance(frame.centre.xz()) > frame.half_width + JUNCTION_ROOM
        };
        let bends: Vec<_> = line[1..line.len() - 1].iter().copied().filter(is_clear).collect();
        let middle = line[0].midpoint(line[line.len() - 1]);
        if bends.is_empty() { [middle].into_iter().filter(is_clear).collect() } else { bends }
    }
}

/// A branch turns off the road in a curve. So that the curve ends on the line that was drawn, it
/// forks earlier and joins later the more squarely that line meets the road.
pub(super) fn with_junctions(run: Run, road: &Road, points: &[Vec2]) -> Run {
    let lead = |distance: f32, point: &Vec2, way: f32| {
        let frame = road.frame_at(distance);
        let angle = (frame.forward.xz() * way).angle_to(*point - frame.centre.xz());
        JUNCTION_RADIUS * (angle.abs().min(FRAC_PI_2) / 2.0).tan()
    };
    let before = points.first().map_or(0.0, |point| lead(run.from, point, 1.0));
    let after = points.last().map_or(0.0, |point| lead(run.at(1.0), point, -1.0));
    Run { from: run.from - before, length: run.length + before + after }
}

/// The Ramer–Douglas–Peucker simplification of a line of two places or more.
fn simplified(line: &[Vec2], tolerance: f32) -> Vec<Vec2> {
    let (first, last) = (line[0], line[line.len() - 1]);
    let off = |index: &usize| {
        let (way, place) = (last - first, line[*index] - first);
        place.distance(way * (place.dot(way) / way.length_squared().max(1e-6)).clamp(0.0, 1.0))
    };
    match (1..line.len() - 1).max_by(|a, b| off(a).total_cmp(&off(b))) {
        Some(furthest) if off(&furthest) > tolerance => {
            let mut kept = simplified(&line[..=furthest], tolerance);
            kept.pop();
            [kept, simplified(&line[furthest..], tolerance)].concat()
        }
        _ => vec![first, last],
    }
}
