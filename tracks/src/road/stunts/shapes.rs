//! The paths of a loop and of a corkscrew.

use std::f64::consts::{PI, TAU};
use std::ops::RangeInclusive;

use glam::{DVec2, DVec3};

use crate::road::centre_line::CentreLine;
use crate::road::profile::span_of;

/// In m/s².
const GRAVITY: f64 = 9.81;
/// The most that the road is wide, and the room across that a loop needs besides, in metres.
const WIDEST: f32 = 9.0;
const MARGINS: f64 = 3.4;
/// The road swings to a loop's foot over so many metres, of which the last are straight.
const APPROACH: [f64; 2] = [115.0, 10.0];
/// The road narrows for a corkscrew over so many metres.
const NARROWING: f64 = 30.0;
/// The points in a loop's outline.
const STEPS: usize = 800;
/// The load at the top of a corkscrew, at the speed that it is banked for, in g.
const TOP_LOAD: f64 = 1.0;
/// The share of a corkscrew's length over which its banking comes in. Any quicker would throw a car.
const LEAN_IN: f64 = 0.3;

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) centre: DVec3,
    /// The road's normal, where it is off the ground.
    pub(super) up: Option<DVec3>,
    /// From 0 for the road as it was to 1 for the stunt's own width and banking.
    pub(super) share: f64,
    /// The number of the line's sample that it stands for.
    source: f64,
}

impl Sample {
    pub(super) fn source(&self) -> usize {
        self.source.round() as usize
    }

    pub(super) fn narrowed(&self, width: f32) -> f32 {
        width + (width.min(WIDEST) - width) * self.share as f32
    }
}

/// A path, unevenly sampled, that begins and ends on the line.
pub(super) struct Piece {
    pub(super) replaces: RangeInclusive<usize>,
    /// The share of that road, round its middle, which the path makes longer.
    pub(super) lengthened: f64,
    samples: Vec<Sample>,
}

impl Piece {
    pub(super) fn resampled(&self, step: f64) -> Vec<Sample> {
        let mut along = vec![0.0];
        for pair in self.samples.windows(2) {
            along.push(along[along.len() - 1] + pair[0].centre.distance(pair[1].centre));
        }
        let length = along[along.len() - 1];
        let spans = (length / step).round();
        let sample = |n: usize| {
            let distance = length * n as f64 / spans;
            let i = span_of(&along, distance);
            let t = (distance - along[i]) / (along[i + 1] - along[i]).max(1e-12);
            let (a, b) = (self.samples[i], self.samples[i + 1]);
            Sample {
                centre: a.centre.lerp(b.centre, t),
                up: a.up.zip(b.up).map(|(a, b)| a.lerp(b, t)),
                share: a.share + (b.share - a.share) * t,
                source: a.source + (b.source - a.source) * t,
            }
        };
        (0..=spans as usize).map(sample).collect()
    }
}

/// From 0 to 1, with no slope and no curvature at either end.
fn smootherstep(t: f64) -> f64 {
    let t = t.clamp(0.0, 1.0);
    t * t * t * (10.0 + t * (6.0 * t - 15.0))
}

/// The samples within `reach` metres of one. Fails with that reach if the line ends within it.
fn span(line: &CentreLine, middle: usize, reach: f64) -> Result<RangeInclusive<usize>, f64> {
    let steps = (reach / line.step).ceil() as usize;
    let fits = middle > steps && middle + steps + 1 < line.ring.count;
    if fits { Ok(middle - steps..=middle + steps) } else { Err(reach) }
}

/// The level direction of the road at a sample.
fn heading(line: &CentreLine, index: usize) -> DVec3 {
    let [before, after] = [-1, 1].map(|by| line.centres[line.ring.step(index, by)]);
    (after - before).with_y(0.0).normalize_or(DVec3::X)
}

/// A teardrop of length 1, seen from the side: each point, and the angle of the road there. It
/// curves least at the bottom, where a car is fastest.
fn teardrop() -> Vec<(DVec2, f64)> {
    let curvature = |step: usize| {
        let u = (step as f64 + 0.5) / STEPS as f64;
        smootherstep(u.min(1.0 - u) / 0.16) * (0.55 + 0.45 * libm::sin(PI * u))
    };
    let total: f64 = (0..STEPS).map(curvature).sum();
    let mut points = vec![(DVec2::ZERO, 0.0)];
    for step in 0..STEPS {
        let ((point, angle), turn) = (points[step], TAU * curvature(step) / total);
        let (sin, cos) = libm::sincos(angle + turn / 2.0);
        points.push((point + DVec2::new(cos, sin) / STEPS as f64, angle + turn));
    }
    points
}

/// The road is wrapped round a drum of the teardrop's shape, whose axis is turned a little from
/// square. Unrolled, it is straight. So it comes down beside its own foot with no twist in it,
/// and a car goes round with no steering.
pub(super) fn vertical_loop(
    line: &CentreLine,
    middle: usize,
    height: f64,
    side: f64,
) -> Result<Piece, f64> {
    let outline = teardrop();
    let (size, advance) = (height / outline[STEPS / 2].0.y, outline[STEPS].0.x);
    let width = f64::from(line.widths[middle].min(WIDEST));
    // Along the axis, the ways up and down are a road apart where they pass each other.
    let slant = (width + MARGINS) / (size * (0.97 - advance));
    let forward = heading(line, middle);
    let right = forward.cross(DVec3::Y) * side;
    let [ahead, axis] = [forward - right * slant, right + forward * slant].map(DVec3::normalize);
    let offset = |step: usize| {
        let (point, share) = (outline[step].0, step as f64 / STEPS as f64);
        (ahead * point.x + DVec3::Y * point.y + axis * (slant * share)) * size
    };
    let (foot, half) =
        (line.centres[middle] - offset(STEPS) / 2.0, offset(STEPS).dot(forward) / 2.0);
    let replaces = span(line, middle, half + APPROACH[0])?;

    let metres = |index: usize| (index as f64 - middle as f64) * line.step;
    let approach = |index: usize| {
        let (way, beyond) = (metres(index).signum(), metres(index).abs() - half);
        let end = if way < 0.0 { foot } else { foot + offset(STEPS) };
        let share = smootherstep((APPROACH[0] - beyond) / (APPROACH[0] - APPROACH[1]));
        let centre = line.centres[index].lerp(end + forward * (way * beyond), share);
        Sample { centre, up: None, share, source: index as f64 }
    };
    let aloft = |step: usize| {
        let (sin, cos) = libm::sincos(outline[step].1);
        let source = middle as f64 + half / line.step * (2.0 * step as f64 / STEPS as f64 - 1.0);
        let up = Some(DVec3::Y * cos - ahead * sin);
        Sample { centre: foot + offset(step), up, share: 1.0, source }
    };
    let before = replaces.clone().filter(|&index| metres(index) < -half).map(approach);
    let after = replaces.clone().filter(|&index| metres(index) > half).map(approach);
    let samples = before.chain((0..=STEPS).map(aloft)).chain(after).collect();
    Ok(Piece { lengthened: half / (half + APPROACH[0]), replaces, samples })
}

/// From 0 to 1, at a rate that is even in the middle. Its greatest rate sets how much the road twists.
fn roll(t: f64) -> f64 {
    const RAMP: f64 = 0.34;
    let half = |t: f64| {
        let u = (t / RAMP).min(1.0);
        (RAMP * u * u * u * (1.0 - u / 2.0) + (t - RAMP).max(0.0)) / (1.0 - RAMP)
    };
    if t < 0.5 { half(t.max(0.0)) } else { 1.0 - half((1.0 - t).max(0.0)) }
}

/// One turn of a helix round a line above the road. As on a roller coaster, the road is banked so
/// that at one speed a car feels no force to either side.
pub(super) fn corkscrew(
    line: &CentreLine,
    middle: usize,
    [height, length]: [f64; 2],
    side: f64,
) -> Result<Piece, f64> {
    let replaces = span(line, middle, length / 2.0 + NARROWING)?;
    let progress = |index: usize| 0.5 + (index as f64 - middle as f64) * line.step / length;
    let centre = |index: usize| {
        let (sin, cos) = libm::sincos(TAU * roll(progress(index)));
        let right = heading(line, index).cross(DVec3::Y) * side;
        line.centres[index] + (right * sin + DVec3::Y * (1.0 - cos)) * (height / 2.0)
    };
    // Towards the middle of the bend, in 1/m. It is measured over some metres, to keep it smooth.
    let curvature = |index: usize| {
        let [a, b, c] = [-6, 0, 6].map(|by| centre(line.ring.step(index, by)));
        ((c - b).normalize() - (b - a).normalize()) * 2.0 / (a.distance(b) + b.distance(c))
    };
    let at_top = (1.0 + TOP_LOAD) * GRAVITY / curvature(middle).length();
    let sample = |index: usize| {
        let outside = ((progress(index) - 0.5).abs() - 0.5) * length;
        // The engine makes up for some of the climb.
        let speed_squared = at_top + 1.4 * GRAVITY * (centre(middle).y - centre(index).y);
        let pull = curvature(index) * speed_squared * smootherstep(-outside / (LEAN_IN * length));
        let up = (outside <= 0.0).then(|| (pull + DVec3::Y * GRAVITY).normalize());
        let share = smootherstep(1.0 - outside / NARROWING);
        Sample { centre: centre(index), up, share, source: index as f64 }
    };
    let samples = replaces.clone().map(sample).collect();
    Ok(Piece { lengthened: length / (length + 2.0 * NARROWING), replaces, samples })
}
