//! A polygon with rounded corners, and the points of a track file that give it.

use chicane_data::json::number;
use glam::DVec2;
use serde_json::{Map, Value, json};

use crate::road::curve::turn;

/// A bend takes at most this share of a leg that it has to itself.
const MOST_OF_A_LEG: f64 = 0.9;
/// The points of a bend are at most this many radians apart.
const ARC_STEP: f64 = 0.6;
/// A straight that is shorter than this, in metres, gets no point in its middle.
const SHORTEST_STRAIGHT: f64 = 24.0;

/// A corner of the polygon, and the radius that is wanted for it, in metres.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub(super) place: DVec2,
    pub(super) radius: f64,
}

/// An arc, and the straight that follows it. Lengths are in metres.
#[derive(Clone, Copy)]
pub(super) struct Bend {
    pub(super) entry: DVec2,
    pub(super) exit: DVec2,
    /// The direction at its entry.
    way: DVec2,
    /// In radians; positive is to the right.
    pub(super) angle: f64,
    pub(super) radius: f64,
    pub(super) straight: f64,
}

impl Bend {
    pub(super) fn arc(&self) -> f64 {
        self.radius * self.angle.abs()
    }

    /// So far round the arc, from 0 to 1.
    pub(super) fn at(&self, share: f64) -> DVec2 {
        let (sin, cos) = libm::sincos(self.angle.abs() * share);
        let inwards = self.way.perp() * self.angle.signum();
        self.entry + (self.way * sin + inwards * (1.0 - cos)) * self.radius
    }

    /// So many metres along the straight.
    pub(super) fn after(&self, metres: f64) -> DVec2 {
        self.exit + heading(self.angle).rotate(self.way) * metres
    }
}

pub(super) fn heading(angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    DVec2::new(cos, sin)
}

/// A stage's first and last bends have no angle: they are its ends.
#[derive(Clone)]
pub(super) struct Course {
    pub(super) bends: Vec<Bend>,
    pub(super) is_loop: bool,
}

impl Course {
    /// Bends that would overlap are tightened, in proportion.
    pub(super) fn round(vertices: &[Vertex], is_loop: bool) -> Self {
        let count = vertices.len();
        let leg = |i: usize| vertices[(i + 1) % count].place - vertices[i % count].place;
        let is_end = |i: usize| !is_loop && (i == 0 || i + 1 == count);
        let angle =
            |i: usize| if is_end(i % count) { 0.0 } else { turn(leg(i + count - 1), leg(i)) };
        let wanted = |i: usize| vertices[i % count].radius * libm::tan(angle(i).abs() / 2.0);
        let fit =
            |i: usize| (MOST_OF_A_LEG * leg(i).length() / (wanted(i) + wanted(i + 1))).min(1.0);
        let share = |i: usize| fit(i + count - 1).min(fit(i));
        let bend = |i: usize| {
            let (tangent, place) = (wanted(i) * share(i), vertices[i].place);
            let way = leg(if is_end(i) && i == 0 { 0 } else { i + count - 1 }).normalize();
            let straight = leg(i).length() - tangent - wanted(i + 1) * share(i + 1);
            Bend {
                entry: place - way * tangent,
                exit: place + leg(i).normalize() * tangent,
                way,
                angle: angle(i),
                radius: vertices[i].radius * share(i),
                straight: if is_end(i) && i > 0 { 0.0 } else { straight },
            }
        };
        Self { bends: (0..count).map(bend).collect(), is_loop }
    }

    pub(super) fn length(&self) -> f64 {
        self.bends.iter().map(|bend| bend.arc() + bend.straight).sum()
    }

    /// Whether all parts that are far apart along the road are at least `gap` metres apart on the map.
    pub(super) fn keeps_apart(&self, gap: f64) -> bool {
        let (mut marks, mut distance) = (Vec::new(), 0.0);
        for bend in &self.bends {
            let length = bend.arc() + bend.straight;
            let steps = (length / (0.4 * gap)).ceil().max(1.0);
            for along in (0..steps as usize).map(|step| length * step as f64 / steps) {
                let place = match along < bend.arc() {
                    true => bend.at(along / bend.arc()),
                    false => bend.after(along - bend.arc()),
                };
                marks.push((distance + along, place));
            }
            distance += length;
        }
        let lap = if self.is_loop { distance } else { f64::MAX };
        marks.iter().enumerate().all(|(index, (here, place))| {
            marks[..index].iter().all(|(there, other)| {
                place.distance_squared(*other) > gap * gap
                    || (here - there).min(lap - here + there) < 2.5 * gap
            })
        })
    }

    /// The name of the point in the middle of a bend.
    pub(super) fn bend_name(&self, index: usize) -> String {
        format!("turn {}", if self.is_loop && index == 0 { self.bends.len() } else { index })
    }

    /// The name of the point in the middle of the straight after a bend.
    pub(super) fn straight_name(index: usize) -> String {
        format!("straight {}", index + 1)
    }

    /// A loop begins `start` metres along the straight after its first bend. Each bend's middle has
    /// one of the `heights`, and the file's `named` points are given their names.
    pub(super) fn points(&self, start: f64, heights: &[f64], named: &[String]) -> Vec<Value> {
        let mut points = Vec::new();
        let mut add = |place: DVec2, height: Option<f64>, name: Option<String>| {
            let mut point = Map::new();
            point.extend(
                [("x", place.x), ("z", place.y)].map(|(key, it)| (key.into(), number(it, 2))),
            );
            point.extend(height.map(|height| ("y".into(), number(height, 1))));
            point.extend(
                name.filter(|name| named.contains(name)).map(|name| ("name".into(), json!(name))),
            );
            points.push(Value::Object(point));
        };
        let mut first = 0;
        for (index, bend) in self.bends.iter().enumerate() {
            let halves = (bend.angle.abs() / ARC_STEP / 2.0).ceil() as usize;
            for step in 0..=2 * halves {
                let is_middle = step == halves;
                let place = bend.at(step as f64 / (2 * halves).max(1) as f64);
                add(
                    place,
                    is_middle.then(|| heights[index]),
                    is_middle.then(|| self.bend_name(index)),
                );
            }
            if self.is_loop && index == 0 {
                first = 2 * halves + 1;
                add(bend.after(start), None, None);
            } else if bend.straight > SHORTEST_STRAIGHT {
                add(bend.after(bend.straight / 2.0), None, Some(Self::straight_name(index)));
            }
        }
        points.rotate_left(first);
        points
    }

    /// Heights for the bends' middles, as near to `land` as a steepest `grade` between them allows.
    pub(super) fn heights(&self, land: impl Fn(DVec2) -> f64, grade: f64) -> Vec<f64> {
        let count = self.bends.len();
        let mut heights: Vec<_> = self.bends.iter().map(|bend| land(bend.at(0.5))).collect();
        for _ in 0..200 {
            for here in 0..count - usize::from(!self.is_loop) {
                let next = (here + 1) % count;
                let (a, b) = (&self.bends[here], &self.bends[next]);
                // A steep step between close bends would make a sharp crest.
                let run = (a.arc() + b.arc()) / 2.0 + a.straight;
                let most = grade * run * (run / 120.0).min(1.0);
                let rise = heights[next] - heights[here];
                let excess = (rise - rise.clamp(-most, most)) / 2.0;
                heights[here] += excess;
                heights[next] -= excess;
            }
        }
        heights
    }
}

/// A track without its name, its hour and its scenery.
pub(super) struct Sketch {
    pub(super) course: Course,
    pub(super) road: Value,
    /// Further fields of the file.
    pub(super) more: Vec<(&'static str, Value)>,
    pub(super) mounds: Vec<Value>,
}
