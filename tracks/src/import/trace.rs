//! A file's points, and the tidying that they need before they can be smoothed.

use chicane_data::Finding;
use glam::DVec2;

use super::projection::Projection;
use super::{ImportOptions, usual_width};
use crate::road::ring::Ring;
use crate::road::{LONGEST, SHORTEST};

pub(super) const MOST_POINTS: usize = 500_000;
/// In characters. Any number of lines may share one name, and each keeps a copy.
const LONGEST_NAME: usize = 200;
/// A road that is narrower than this, in metres, is a model's.
const MODEL_WIDTH: f64 = 4.0;
/// Points closer than this, in metres, are one.
pub(super) const SAME_PLACE: f64 = 0.4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    /// East and south in metres, or longitude and latitude.
    pub(super) place: DVec2,
    pub(super) height: Option<f64>,
    /// From the point to the left edge and to the right.
    pub(super) sides: Option<[f64; 2]>,
}

#[derive(Clone, Debug)]
pub(super) struct Trace {
    pub(super) name: Option<String>,
    pub(super) points: Vec<Point>,
    /// Whether the file gives the road's edges, which are then kept closely.
    pub(super) has_widths: bool,
    /// The noise that is left in a mean of laps, in metres. It no longer shows as a zigzag.
    pub(super) scatter: f64,
    in_degrees: bool,
    /// Whether it was drawn on a map, so that it has no strays and no further laps.
    pub(super) is_mapped: bool,
}

impl Trace {
    pub(super) fn new(name: Option<&str>, points: Vec<Point>, in_degrees: bool) -> Self {
        let name = name.map(|name| name.chars().take(LONGEST_NAME).collect());
        let has_widths = points.iter().any(|point| point.sides.is_some());
        Self { name, points, has_widths, scatter: 0.0, in_degrees, is_mapped: false }
    }

    /// A map's widths are rough, and are not the road's edges.
    pub(super) fn mapped(name: Option<&str>, points: Vec<Point>) -> Self {
        Self { has_widths: false, is_mapped: true, ..Self::new(name, points, true) }
    }

    pub(super) fn length_in_metres(&self) -> f64 {
        let mut flat = self.clone();
        flat.project();
        flat.steps().sum()
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = f64> {
        self.points.windows(2).map(|pair| pair[0].place.distance(pair[1].place))
    }

    /// Leaves distinct points in metres, in racing order. Returns whether they make a loop.
    pub(super) fn tidy(
        &mut self,
        options: &ImportOptions,
        notes: &mut Vec<String>,
    ) -> Result<bool, Finding> {
        if self.points.len() > MOST_POINTS {
            return Err(too_many_points());
        }
        self.place(options.scale.unwrap_or(1.0), notes);
        let given = self.points.clone();
        self.points.dedup_by(|next, kept| next.place.distance(kept.place) < SAME_PLACE);
        if !self.is_mapped {
            self.drop_strays(notes);
        }
        let may_have_laps = !self.is_mapped && options.is_loop != Some(false);
        let has_laps = may_have_laps && (self.average_laps(notes) || self.keep_one_lap(notes));
        self.refuse_leap(&given)?;
        let (first, length) = (self.points[0].place, self.steps().sum::<f64>());
        let gap = first.distance(self.points[self.points.len() - 1].place);
        let usual_gap = (1.3 * self.steps().fold(0.0, f64::max)).min(0.75 * length);
        let closes = has_laps || gap <= usual_gap.max((0.06 * length).min(600.0));
        let is_loop = options.is_loop.unwrap_or(closes);
        while is_loop && self.points.pop_if(|it| it.place.distance(first) < SAME_PLACE).is_some() {}
        check_size(length + if is_loop { gap } else { 0.0 }, self.points.len(), is_loop)?;
        if !is_loop {
            notes
                .push(format!("made a stage, whose ends are {gap:.0} m apart (--loop joins them)"));
        } else if gap > 20.0 && !has_laps {
            notes.push(format!(
                "closed the loop across a gap of {gap:.0} m (--stage leaves it open)"
            ));
        }
        self.centre_between_edges(is_loop);
        if options.width.is_none() {
            self.widen_model(options.scale.unwrap_or(1.0), notes);
        }
        if options.width.is_some() || !(self.has_widths || self.is_mapped) {
            let width = options.width.unwrap_or_else(|| usual_width(length, is_loop));
            self.points.iter_mut().for_each(|point| point.sides = Some([width / 2.0; 2]));
            if options.width.is_none() {
                notes
                    .push(format!("the file gives no width, so it is {width} m (--width sets it)"));
            }
        }
        if options.reverse {
            // A loop keeps its start line.
            self.points[usize::from(is_loop)..].reverse();
        }
        Ok(is_loop)
    }

    /// The plane on to which its degrees are mapped, if it is in degrees.
    pub(super) fn plane(&self) -> Option<Projection> {
        self.in_degrees.then(|| Projection::at(self.points[0].place))
    }

    fn project(&mut self) {
        if let Some(plane) = self.plane() {
            self.points.iter_mut().for_each(|point| point.place = plane.place(point.place));
            self.in_degrees = false;
        }
    }

    /// Gives a model's road a width that full-sized cars can race on.
    fn widen_model(&mut self, scale: f64, notes: &mut Vec<String>) {
        let widths =
            self.points.iter().filter_map(|point| point.sides).map(|[left, right]| left + right);
        let mut widths: Vec<_> = widths.collect();
        widths.sort_by(f64::total_cmp);
        if let Some(own) = widths.get(widths.len() / 2).filter(|&&it| it < MODEL_WIDTH) {
            let width = (own * scale).clamp(8.0, 12.0);
            self.points.iter_mut().for_each(|point| point.sides = Some([width / 2.0; 2]));
            notes.push(format!("the file's road is {own:.1} m wide, so it is made {width:.1} m wide (--width sets it)"));
        }
    }

    /// Scales the line, and brings it to the origin if its coordinates are a map's.
    fn place(&mut self, scale: f64, notes: &mut Vec<String>) {
        let is_far = self.in_degrees || self.points[0].place.abs().max_element() * scale > 10_000.0;
        self.project();
        let origin = if is_far { self.points[0].place } else { DVec2::ZERO };
        let first_height = self.points.iter().find_map(|point| point.height).unwrap_or(0.0);
        let base = if is_far || first_height.abs() * scale > 3000.0 { first_height } else { 0.0 };
        for point in &mut self.points {
            point.place = (point.place - origin) * scale;
            point.height = point.height.map(|height| ((height - base) * scale).clamp(-9e3, 9e3));
        }
        if origin != DVec2::ZERO && !self.is_mapped {
            notes.push("moved the first point to x = 0, z = 0".to_owned());
        }
        if base != 0.0 {
            notes.push(format!("heights are from the first point's, {base:.0} m"));
        }
    }

    /// Moves each point midway between its edges, since a track's road is even about its line.
    fn centre_between_edges(&mut self, is_loop: bool) {
        let places: Vec<_> = self.points.iter().map(|point| point.place).collect();
        let ring = Ring { count: places.len(), is_loop };
        for (index, point) in self.points.iter_mut().enumerate() {
            let forward = places[ring.step(index, 1)] - places[ring.step(index, -1)];
            let [left, right] = point.sides.unwrap_or_default();
            point.place += forward.normalize_or_zero().perp() * ((right - left) / 2.0);
        }
    }
}

pub(super) fn too_many_points() -> Finding {
    let message = format!("the line has more than the limit of {MOST_POINTS} points");
    Finding::error("", message).help("thin it out, or keep one lap")
}

fn check_size(length: f64, points: usize, is_loop: bool) -> Result<(), Finding> {
    let refuse = |message: String, help| Err(Finding::error("", message).help(help));
    if length < SHORTEST {
        let help = "if the numbers are degrees, head the columns `lon` and `lat`; for other units \
                    use --scale";
        refuse(format!("the line is {length:.1} m long, and must be at least {SHORTEST} m"), help)
    } else if length > LONGEST {
        let (km, limit) = (length / 1e3, LONGEST / 1e3);
        let help = "look for a point far from the rest, or shrink it with --scale";
        refuse(format!("the line is {km:.1} km long, and the limit is {limit} km"), help)
    } else if is_loop && points < 3 {
        refuse("a loop needs three different points".to_owned(), "add points, or use --stage")
    } else {
        Ok(())
    }
}
