//! From a file's points to evenly spaced samples of the centre line.

use chicane_data::Finding;
use glam::{DVec2, DVec3};

use super::curve::Curve;
use super::elevation::Elevation;
use super::profile::{Profile, span_of};
use super::ring::Ring;
use crate::format::{PointSpec, RoadSpec};

/// Road added before a stage's first point for the grid, and after its last to stop in.
const RUN_UP: f64 = 120.0;
const RUN_OUT: f64 = 150.0;
/// The limits of a road's length, in metres.
pub(crate) const SHORTEST: f64 = 100.0;
pub(crate) const LONGEST: f64 = 100_000.0;
/// Points nearer to each other than this give the road no direction.
const SAME_PLACE: f64 = 0.05;
pub(crate) const DEFAULT_WIDTH: f32 = 12.0;

/// What a file's format makes of its points' heights.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Heights {
    /// Format 1. A stage levels out before its first point and after its last.
    ZeroUnlessGiven,
    /// A stage keeps its slope to its lines, and levels out beyond them.
    Blended,
}

pub(super) struct CentreLine {
    pub(super) centres: Vec<DVec3>,
    pub(super) widths: Vec<f32>,
    /// In degrees.
    pub(super) banks: Vec<f32>,
    pub(super) ring: Ring,
    pub(super) length: f64,
    pub(super) step: f64,
    /// The distance of each of the file's points.
    pub(super) point_distances: Vec<f32>,
}

fn plan(point: &PointSpec) -> DVec2 {
    DVec2::new(point.x, point.z)
}

impl CentreLine {
    pub(super) fn new(
        spec: &RoadSpec,
        heights: Heights,
        findings: &mut Vec<Finding>,
    ) -> Result<Self, Finding> {
        let is_loop = spec.is_loop.unwrap_or(true);
        let (mut points, kept_as) = distinct_points(spec, is_loop, findings)?;
        let has_run_up = !is_loop && spec.start.is_none();
        let beyond = |end: &PointSpec, inner: &PointSpec, length: f64| {
            let place = plan(end) + (plan(end) - plan(inner)).normalize() * length;
            PointSpec { x: place.x, z: place.y, bank: None, ..end.clone() }
        };
        if has_run_up {
            points.insert(0, beyond(&points[0], &points[1], RUN_UP));
        }
        if let (false, None, [.., inner, end]) = (is_loop, &spec.finish, &points[..]) {
            points.push(beyond(end, inner, RUN_OUT));
        }
        let curve = Curve::through(&points.iter().map(plan).collect::<Vec<_>>(), is_loop);
        let chords: f64 = (0..curve.span_count()).map(|span| curve.chord(span)).sum();
        check_length(chords.max(SHORTEST))?;

        // Measure the line in short steps: first on the map, and then with its climbs.
        let (mut parameters, mut level, mut knots) = (vec![0.0], vec![0.0], vec![0]);
        for span in 0..curve.span_count() {
            let steps = (curve.chord(span) * 2.0).ceil().max(2.0) as usize;
            for step in 1..=steps {
                let (last, t) = (level.len() - 1, span as f64 + step as f64 / steps as f64);
                level.push(level[last] + curve.at(t).distance(curve.at(parameters[last])));
                parameters.push(t);
            }
            knots.push(level.len() - 1);
        }
        let knot_levels: Vec<_> = knots.iter().map(|&knot| level[knot]).collect();
        let profile = |value: &dyn Fn(&PointSpec) -> f64| {
            Profile::new(&knot_levels, points.iter().map(value))
        };
        let road_width = spec.width.unwrap_or(DEFAULT_WIDTH);
        let added = [has_run_up, !is_loop && spec.finish.is_none()];
        let height = match heights {
            Heights::ZeroUnlessGiven => Elevation::plain(profile(&|point| point.y.unwrap_or(0.0))),
            Heights::Blended => Elevation::blended(&points, &knot_levels, added),
        };
        let width = profile(&|point| point.width.unwrap_or(road_width).into());
        let bank = profile(&|point| point.bank.unwrap_or(0.0).into());
        let mut along = vec![0.0];
        for pair in level.windows(2) {
            let rise = DVec2::new(pair[1] - pair[0], height.at(pair[1]) - height.at(pair[0]));
            along.push(along[along.len() - 1] + rise.length());
        }
        let length = along[along.len() - 1];
        check_length(length)?;

        let steps = length.round() as usize;
        let step = length / steps as f64;
        let (mut centres, mut widths, mut banks) = (Vec::new(), Vec::new(), Vec::new());
        for distance in (0..steps + usize::from(!is_loop)).map(|index| index as f64 * step) {
            let i = span_of(&along, distance);
            let t = (distance - along[i]) / (along[i + 1] - along[i]).max(1e-12);
            let between = |values: &[f64]| values[i] + (values[i + 1] - values[i]) * t;
            let (place, level) = (curve.at(between(&parameters)), between(&level));
            centres.push(DVec3::new(place.x, height.at(level), place.y));
            widths.push(width.at(level) as f32);
            banks.push(bank.at(level) as f32);
        }
        let distance_of = |kept: &usize| along[knots[kept + usize::from(has_run_up)]] as f32;
        let point_distances = kept_as.iter().map(distance_of).collect();
        let ring = Ring { count: centres.len(), is_loop };
        Ok(Self { centres, widths, banks, ring, length, step, point_distances })
    }

    /// Makes a loop's sample its first. The points' distances stay as they were.
    pub(super) fn start_at(&mut self, sample: usize) {
        self.centres.rotate_left(sample);
        self.widths.rotate_left(sample);
        self.banks.rotate_left(sample);
    }
}

/// The points without repeats, and for each of the file's points its index among them.
fn distinct_points(
    spec: &RoadSpec,
    is_loop: bool,
    findings: &mut Vec<Finding>,
) -> Result<(Vec<PointSpec>, Vec<usize>), Finding> {
    let same = |a: &PointSpec, b: &PointSpec| plan(a).distance(plan(b)) < SAME_PLACE;
    let (mut points, mut kept_as) = (Vec::<PointSpec>::new(), Vec::new());
    for (index, point) in spec.points.iter().enumerate() {
        if points.last().is_some_and(|last| same(last, point)) {
            let message = "this point is in the same place as the one before, and is ignored";
            let path = format!("road.points[{index}]");
            findings.push(Finding::warning(path, message).help("remove it, or move it"));
        } else {
            points.push(point.clone());
        }
        kept_as.push(points.len() - 1);
    }
    // Many people close a loop by repeating its first point.
    while is_loop && points.len() > 1 && same(&points[0], &points[points.len() - 1]) {
        points.pop();
    }
    kept_as.iter_mut().for_each(|kept| *kept = points.len().min(*kept));
    let (least, kind) = if is_loop { (3, "loop") } else { (2, "stage") };
    if points.len() < least {
        let message = format!("a {kind} needs {least} different points, but has {}", points.len());
        return Err(Finding::error("road.points", message).help("add points"));
    }
    Ok((points, kept_as))
}

fn check_length(length: f64) -> Result<(), Finding> {
    let message = if length < SHORTEST {
        format!("the road is {length:.0} m long, and must be at least {SHORTEST} m")
    } else if length > LONGEST {
        format!("the road is {:.1} km long, and the limit is {} km", length / 1e3, LONGEST / 1e3)
    } else {
        return Ok(());
    };
    Err(Finding::error("road.points", message).help("check that `x` and `z` are in metres"))
}
