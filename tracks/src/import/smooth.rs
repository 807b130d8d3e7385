//! Takes the corners and the noise out of a trace, and leaves its straights straight.

use glam::{DVec4, Vec4Swizzles};

use super::line::{Line, blend};
use super::trace::Trace;
use crate::road::curve::turn;
use crate::road::ring::Ring;

/// The most of a chord that a rounded corner takes, in metres, and of the length that it saves.
const LONGEST_FILLET: f64 = 60.0;
const MOST_SAVED: f64 = 0.009;
/// A rounded corner may always pass this far inside its point, in metres.
const CUT: f64 = 2.5;
/// The steepest slope that is kept, and the sharpest crest or dip as one over its radius.
const STEEPEST: f64 = 0.22;
const SHARPEST_CREST: f64 = 1.0 / 800.0;

pub(super) fn follow(trace: &Trace, is_loop: bool, notes: &mut Vec<String>) -> Line {
    let corners = corners(trace);
    let ring = Ring { count: corners.len(), is_loop };
    let noise = noise(&corners, ring).max(trace.scatter);
    let mut line = Line::along(&rounded(&corners, ring), is_loop);
    let rough = line.places.clone();
    let tolerance = if trace.has_widths { 0.06 } else { 0.5 } + 1.2 * noise;
    let finest = if trace.has_widths { 2.0 } else { 4.0 } + 4.0 * noise.min(3.0);
    // From broad to fine, detail is put back only where the line would stray without it.
    let mut radius = (finest as usize * 4).min(line.ring.count / 20);
    line.places = line.twice_blur(&rough, radius);
    while radius > finest as usize {
        let finer = line.twice_blur(&rough, radius / 2);
        let strays = line.mask(radius, |i| finer[i].distance(line.places[i]) > tolerance);
        blend(&mut line.places, &finer, &strays);
        radius /= 2;
    }
    line.widths = line.blur(&line.widths, 2);
    line.respace();
    if is_loop {
        // Rounding the first corner moved the start line back.
        let from_start = |&index: &usize| line.places[index].distance(corners[0].xy());
        let nearby = line.ring.around(0, 0, (LONGEST_FILLET as usize + 5).min(line.ring.count / 4));
        let start = nearby.min_by(|a, b| from_start(a).total_cmp(&from_start(b))).unwrap_or(0);
        line.places.rotate_left(start);
        line.heights.rotate_left(start);
        line.widths.rotate_left(start);
    }
    if noise > 0.2 {
        notes.push(format!("smoothed away about {noise:.1} m of noise"));
    }
    line
}

/// East, south, height and width, with what is missing filled in from the points on either side.
fn corners(trace: &Trace) -> Vec<DVec4> {
    let points = &trace.points;
    let mut heights: Vec<_> = points.iter().map(|point| point.height).collect();
    for (index, three) in points.windows(3).enumerate() {
        let cliff = |other: usize| {
            let rise = three[1].height? - three[other].height?;
            (rise.abs() > 10.0 + three[1].place.distance(three[other].place)).then_some(rise > 0.0)
        };
        // A receiver that loses its fix reports one wild height.
        if cliff(0).is_some() && cliff(0) == cliff(2) {
            heights[index + 1] = None;
        }
    }
    let widths = points.iter().map(|point| point.sides.map(|[left, right]| left + right));
    let values = filled(&heights).into_iter().zip(filled(&widths.collect::<Vec<_>>()));
    let corner = |(point, (height, width)): (&super::trace::Point, (f64, f64))| {
        point.place.extend(height).extend(width.clamp(4.0, 60.0))
    };
    points.iter().zip(values).map(corner).collect()
}

/// Fills each gap evenly from the values on either side.
pub(super) fn filled(values: &[Option<f64>]) -> Vec<f64> {
    let known: Vec<_> = values.iter().enumerate().filter_map(|(i, it)| Some((i, (*it)?))).collect();
    let fill = |index: usize| {
        let next = known.partition_point(|&(at, _)| at < index);
        let &(from, before) = known.get(next.saturating_sub(1))?;
        let &(to, after) = known.get(next).unwrap_or(&(from, before));
        let share = index.saturating_sub(from) as f64 / (to - from).max(1) as f64;
        Some(before + (after - before) * share)
    };
    (0..values.len()).map(|index| fill(index).unwrap_or(0.0)).collect()
}

/// The scatter of close points, in metres. A road keeps bending one way, but noise zigzags.
pub(super) fn noise(corners: &[DVec4], ring: Ring) -> f64 {
    let offset = |index: usize| {
        let [before, here, after] = [-1, 0, 1].map(|by| corners[ring.step(index, by)].xy());
        (before.distance(after) < 120.0)
            .then(|| (after - before).normalize_or_zero().perp_dot(here - before))
    };
    let offsets: Vec<_> = (0..ring.count).filter_map(offset).collect();
    let zigzags = offsets.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count();
    if offsets.len() < 40 || (zigzags as f64) < 0.42 * offsets.len() as f64 {
        return 0.0;
    }
    let mut changes: Vec<_> = offsets.windows(2).map(|pair| (pair[1] - pair[0]).abs()).collect();
    let middle = changes.len() / 2;
    // For white noise the median change is 1.5 times its deviation.
    *changes.select_nth_unstable_by(middle, f64::total_cmp).1 / 1.5
}

/// Replaces each corner with a parabola that meets both of its chords.
fn rounded(corners: &[DVec4], ring: Ring) -> Vec<DVec4> {
    let mut points = Vec::new();
    for (index, &here) in corners.iter().enumerate() {
        let [back, ahead] = [-1, 1].map(|by| corners[ring.step(index, by)] - here);
        let (a, b) = (back.xy().length(), ahead.xy().length());
        if a.min(b) < 2.0 {
            points.push(here);
            continue;
        }
        // A parabola that takes `t` of each chord is about `t θ² / 12` shorter than they are.
        let angle = turn(-back.xy(), ahead.xy());
        let affordable = MOST_SAVED * (a + b) / 2.0 * 12.0 / (angle * angle).max(1e-9);
        let close_by = 2.0 * CUT / libm::sin(angle.abs() / 2.0).max(1e-9);
        let reach = affordable.max(close_by).min(LONGEST_FILLET).min(0.8 * a.min(b));
        let (from, to) = (back * (reach / a).min(0.5), ahead * (reach / b).min(0.5));
        // The points lie on the road, so the parabola is moved back out towards its own.
        let cut = (from + to).xy() / 4.0;
        let outwards = -(cut * 0.6).clamp_length_max(1.0).extend(0.0).extend(0.0);
        let (here, from, to) = (here + outwards, from * 0.9, to * 0.9);
        let steps = reach.ceil().max(2.0);
        let shares = (0..=steps as usize).map(|step| step as f64 / steps);
        points.extend(shares.map(|t| here + from * ((1.0 - t) * (1.0 - t)) + to * (t * t)));
    }
    points
}

/// Smooths the heights, and more so where they would stop a car or throw it.
pub(super) fn level_out(line: &mut Line, notes: &mut Vec<String>) {
    let rough = line.heights.clone();
    line.heights = line.twice_blur(&rough, 25);
    for round in 0..200 {
        let height = |index: usize, by: isize| line.heights[line.ring.step(index, by)];
        let is_inside = |i: usize| line.ring.is_loop || i > 0 && i + 1 < line.ring.count;
        let is_harsh = |i: usize| {
            let (up, on) = (height(i, 0) - height(i, -1), height(i, 1) - height(i, 0));
            is_inside(i) && (on.abs() > STEEPEST || (on - up).abs() > SHARPEST_CREST)
        };
        let radius = 16 + round / 2;
        let harsh = line.mask(2 * radius, is_harsh);
        if harsh.iter().all(|&share| share == 0.0) {
            break;
        }
        let softer = line.blur(&line.heights, radius);
        blend(&mut line.heights, &softer, &harsh);
    }
    let moved = rough.iter().zip(&line.heights).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
    if moved > 0.3 {
        notes.push(format!("smoothed the heights, by {moved:.1} m at most"));
    }
}
