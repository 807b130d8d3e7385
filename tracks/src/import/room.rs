//! Makes room for a road: opens corners that no car could take, parts stretches that touch, and
//! narrows the road where it still does not fit.

use glam::DVec2;

use super::line::{Line, blend};
use super::{bridges, counted};
use crate::checks::INNER_RADIUS;
use crate::road::BARRIER_ROOM;

/// The tightest centre line that is kept, in metres: a little over a car's turning circle.
const TIGHTEST: f64 = 8.0;
/// The same where the file gives the real edges, which are worth more than comfort.
const TIGHTEST_SURVEYED: f64 = 6.8;
/// The road is moved, and not narrowed, to keep this width.
const NARROWEST: f64 = 8.0;
/// Along the road, samples this far apart are on different stretches.
const SEPARATE: usize = 26;

pub(super) fn ease(line: &mut Line, keeps_edges: bool, margin: f64, notes: &mut Vec<String>) {
    let tightest = if keeps_edges { TIGHTEST_SURVEYED } else { TIGHTEST } + margin;
    let apart = NARROWEST + f64::from(BARRIER_ROOM) + 0.6 + margin;
    let length = line.length();
    for round in 0..240 {
        // A corner that resists gets a looser limit, since more smoothing would cut it short.
        let least = tightest - (round as f64 / 30.0).min(1.5);
        let is_tight = |i: usize| line.bend(i) * least > 1.0;
        // The legs of a hairpin are spread, or rounding its tip would only wear it away.
        let hairpins = line.mask(SEPARATE / 2 + 4, is_tight);
        let pushes = pushes(line, |i| apart + (2.6 * tightest - apart) * hairpins[i]);
        let tight = line.ring.runs(is_tight).len();
        let close = line.ring.runs(|i| pushes[i] != DVec2::ZERO).len();
        if round == 0 && tight > 0 {
            let corners = counted(tight, "corner");
            notes.push(format!("opened {corners} to a radius of about {tightest:.0} m"));
        }
        let touching = line.ring.runs(|i| pushes[i] != DVec2::ZERO && hairpins[i] == 0.0).len();
        if round == 0 && touching > 0 {
            let places = counted(touching, "place");
            notes.push(format!("moved the road aside in {places} where it touched itself"));
        }
        if tight + close == 0 {
            break;
        }
        let radius = 2 + round / 60;
        let (smoother, shares) =
            (line.twice_blur(&line.places, radius), line.mask(2 * radius + 2, is_tight));
        let pushes = line.blur(&pushes, 10);
        if close == 0 || round >= 60 || round % 10 == 9 {
            blend(&mut line.places, &smoother, &shares);
        }
        line.places.iter_mut().zip(pushes).for_each(|(place, push)| *place += push);
        line.respace();
    }
    let lost = 1.0 - line.length() / length;
    if lost > 0.02 {
        notes.push(format!(
            "that shortened the road by {:.0}%; --scale would give it more room",
            lost * 100.0
        ));
    }
}

/// For each sample, the step that takes it out of the way of the nearest other stretch.
fn pushes(line: &Line, apart: impl Fn(usize) -> f64) -> Vec<DVec2> {
    let grid = line.grid();
    let crossings = bridges::crossings(line, &grid);
    let stacked = bridges::stacked(line, &crossings);
    let push = |index: usize| {
        let (here, apart) = (line.places[index], apart(index));
        let is_in_the_way = |&other: &usize| {
            line.ring.apart(index, other) > SEPARATE && !(stacked[index] && stacked[other])
        };
        let others = grid.near(here.as_vec2(), apart as f32).filter(is_in_the_way);
        let away = others.map(|other| here - line.places[other]);
        let away = away.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
        let short = apart - away.length();
        (short > 0.0).then(|| away.normalize_or(line.chord(index).perp()) * (0.4 * short + 0.3))
    };
    let mut pushes: Vec<_> = (0..line.ring.count).map(|i| push(i).unwrap_or_default()).collect();
    for (first, count) in bridges::curls(line, &crossings) {
        // A curl swells away from its crossing.
        for index in line.ring.around(first, 0, count) {
            pushes[index] +=
                (line.places[index] - line.places[first]).clamp_length_max(20.0) * 0.03;
        }
    }
    pushes
}

pub(super) fn narrow(line: &mut Line, stacked: &[bool], margin: f64, notes: &mut Vec<String>) {
    let (grid, widest) = (line.grid(), line.widths.iter().copied().fold(0.0, f64::max));
    let gap = f64::from(BARRIER_ROOM) + 0.5 + margin;
    let fitting = |index: usize| {
        let (here, width) = (line.places[index], line.widths[index]);
        let radius = 1.0 / line.bend(index).max(1e-3);
        let mut fits = 2.0 * (radius * 0.94 - f64::from(INNER_RADIUS) - margin);
        for other in grid.near(here.as_vec2(), (widest + gap) as f32) {
            let (distance, across) =
                (here.distance(line.places[other]), (width + line.widths[other]) / 2.0);
            let is_another_stretch = line.ring.apart(index, other) as f64 > 1.5 * distance + 3.0;
            if is_another_stretch && !(stacked[index] && stacked[other]) {
                fits = fits.min(width * (distance - gap) / across);
            }
        }
        (fits.max(4.0) - width).min(0.0) as f32
    };
    let changes: Vec<_> = (0..line.ring.count).map(fitting).collect();
    let changes = line.ring.taper(&changes, 0.12, 4);
    line.widths.iter_mut().zip(&changes).for_each(|(it, &by)| *it = (*it + f64::from(by)).max(4.0));
    let narrowed = line.ring.runs(|i| changes[i] < -0.05);
    let within = (0..line.ring.count).filter(|&i| changes[i] < -0.05);
    if let Some(least) = within.map(|i| line.widths[i]).min_by(f64::total_cmp) {
        let places = counted(narrowed.len(), "place");
        notes.push(format!(
            "narrowed the road in {places} where it is tight, to {least:.1} m at least"
        ));
    }
}
