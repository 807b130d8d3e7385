//! Chooses the few points through which a track's own curve follows a dense line.

use chicane_data::json::number;
use glam::DVec2;
use serde_json::{Map, Value};

use super::line::Line;
use crate::checks::INNER_RADIUS;
use crate::road::curve::{Curve, turn};
use crate::road::profile::Profile;

/// No span is split that is shorter than this, in metres.
const SHORTEST_SPAN: usize = 6;

pub(super) struct Road {
    pub(super) width: f64,
    pub(super) points: Vec<Value>,
    /// For each point, its sample of the line.
    pub(super) samples: Vec<usize>,
}

/// How far the road may be from the line: in metres, radians and rise over run.
struct Tolerance {
    aside: f64,
    heading: f64,
    slope: f64,
    width: f64,
}

fn rounded(value: f64, places: i32) -> f64 {
    number(value, places).as_f64().unwrap_or(0.0)
}

pub(super) fn road(line: &Line, keeps_edges: bool, attempt: u8) -> Road {
    let care = 1.0 / f64::from(1 + attempt);
    let [aside, heading] =
        if keeps_edges { [0.1, 0.03] } else { [0.35, 0.045] }.map(|it| it * care);
    let tolerance = Tolerance { aside, heading, slope: 0.007, width: 0.25 * care };
    let last = line.ring.count - usize::from(!line.ring.is_loop);
    // On a loop the last knot is the first, one lap on.
    let mut knots: Vec<_> = (0..=4).map(|quarter| last * quarter / 4).collect();
    refine(line, &mut knots, &tolerance);
    // Splitting leaves knots that later ones have made needless. Far-apart ones are tried together.
    for phase in 0..12 {
        let is_tried =
            |index: usize| index % 6 == phase % 6 && index > 2 && index + 3 < knots.len();
        let fewer: Vec<_> = (0..knots.len()).filter(|&i| !is_tried(i)).map(|i| knots[i]).collect();
        let faults = misfits(line, &fewer, &tolerance);
        let is_needed = |index: usize| {
            let span = fewer.partition_point(|&knot| knot < knots[index]) - 1;
            faults[span - 2..(span + 3).min(faults.len())].iter().any(Option::is_some)
        };
        knots =
            (0..knots.len()).filter(|&i| !is_tried(i) || is_needed(i)).map(|i| knots[i]).collect();
    }
    refine(line, &mut knots, &tolerance);

    let mut widths = line.widths.clone();
    let width = rounded(*widths.select_nth_unstable_by(last / 2, f64::total_cmp).1, 1);
    let widest = widest_at_knots(line, &knots);
    let has_heights = knots[..widest.len()].iter().any(|&it| rounded(line.heights[it], 2) != 0.0);
    let point = |(&knot, widest): (&usize, f64)| {
        let own_width = line.widths[knot].min(widest);
        let mut point = Map::new();
        point.insert("x".into(), number(line.places[knot].x, 2));
        point.insert("z".into(), number(line.places[knot].y, 2));
        if has_heights {
            point.insert("y".into(), number(line.heights[knot], 2));
        }
        if rounded(own_width, 1) != width {
            point.insert("width".into(), number(own_width, 1));
        }
        point.into()
    };
    Road { width, points: knots.iter().zip(widest).map(point).collect(), samples: knots }
}

/// The knots that become points, and the curve through them.
fn curve<'k>(line: &Line, knots: &'k [usize]) -> (&'k [usize], Curve) {
    let own = &knots[..knots.len() - usize::from(line.ring.is_loop)];
    let places: Vec<DVec2> = own.iter().map(|&n| line.places[n].map(|x| rounded(x, 2))).collect();
    (own, Curve::through(&places, line.ring.is_loop))
}

/// The widest road that each point allows. The curve can be a little tighter than the line.
fn widest_at_knots(line: &Line, knots: &[usize]) -> Vec<f64> {
    let (own, curve) = curve(line, knots);
    let mut widest = vec![f64::MAX; own.len()];
    for span in 0..curve.span_count() {
        let steps = (knots[span + 1] - knots[span]).max(2);
        let places: Vec<_> =
            (0..=steps).map(|n| curve.at(span as f64 + n as f64 / steps as f64)).collect();
        let radius =
            |at: &[DVec2]| at[0].distance(at[2]) / 2.0 / turn(at[1] - at[0], at[2] - at[1]).abs();
        let tightest = places.windows(3).map(radius).fold(1e3, f64::min);
        for end in [span, (span + 1) % own.len()] {
            widest[end] =
                widest[end].min(2.0 * (tightest - f64::from(INNER_RADIUS)) - 0.3).max(4.0);
        }
    }
    widest
}

fn refine(line: &Line, knots: &mut Vec<usize>, tolerance: &Tolerance) {
    loop {
        let splits: Vec<_> = misfits(line, knots, tolerance).into_iter().flatten().collect();
        if splits.is_empty() {
            return;
        }
        knots.extend(splits);
        knots.sort_unstable();
    }
}

/// For each span that strays from the line and can be split, the sample at which to split it.
fn misfits(line: &Line, knots: &[usize], tolerance: &Tolerance) -> Vec<Option<usize>> {
    let (own, curve) = curve(line, knots);
    let distances: Vec<_> = knots.iter().map(|&knot| knot as f64).collect();
    let heights = Profile::new(&distances, own.iter().map(|&n| rounded(line.heights[n], 2)));
    let widths = Profile::new(&distances, own.iter().map(|&knot| line.widths[knot]));
    let misfit = |(span, ends): (usize, &[usize])| {
        let (first, count) = (ends[0], ends[1] - ends[0]);
        let mut t = span as f64;
        let mut error = |index: usize| {
            // Newton's steps carry `t` along to the curve's nearest point.
            let velocity = |t: f64| (curve.at(t + 1e-4) - curve.at(t)) * 1e4;
            for _ in 0..2 {
                let step = (line.places[index] - curve.at(t)).dot(velocity(t))
                    / velocity(t).length_squared();
                t = (t + step).max(span as f64).min(span as f64 + 0.9998);
            }
            let forward = line.chord(index) + line.chord(line.ring.step(index, -1));
            let (here, next) = (index as f64, line.ring.step(index, 1));
            let climb = heights.at(here + 1.0) - heights.at(here);
            [
                curve.at(t).distance(line.places[index]) / tolerance.aside,
                turn(velocity(t), forward).abs() / tolerance.heading,
                (climb - (line.heights[next] - line.heights[index])).abs() / tolerance.slope,
                (heights.at(here) - line.heights[index]).abs() / 0.3,
                (widths.at(here) - line.widths[index]).abs() / tolerance.width,
            ]
            .into_iter()
            .fold(0.0, f64::max)
        };
        let errors = (first..first + count).map(|index| (error(index), index));
        let (worst, index) = errors.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let margin = (count / 3).max(SHORTEST_SPAN / 2);
        (worst > 1.0 && count >= SHORTEST_SPAN)
            .then(|| index.clamp(first + margin, first + count - margin))
    };
    knots.windows(2).enumerate().map(misfit).collect()
}
