//! A file's points, and the tidying that they need before they can be smoothed.

use chicane_data::Finding;
use glam::DVec2;

use super::{ImportOptions, usual_width};
use crate::road::ring::Ring;
use crate::road::{LONGEST, SHORTEST};

pub(super) const MOST_POINTS: usize = 500_000;
/// In characters. Any number of lines may share one name, and each keeps a copy.
const LONGEST_NAME: usize = 200;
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
    in_degrees: bool,
}

impl Trace {
    pub(super) fn new(name: Option<&str>, points: Vec<Point>, in_degrees: bool) -> Self {
        let name = name.map(|name| name.chars().take(LONGEST_NAME).collect());
        let has_widths = points.iter().any(|point| point.sides.is_some());
        Self { name, points, has_widths, in_degrees }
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
        self.drop_strays(notes);
        let has_laps = options.is_loop != Some(false) && self.keep_one_lap(notes);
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
        } else if gap > 20.0 {
            notes.push(format!(
                "closed the loop across a gap of {gap:.0} m (--stage leaves it open)"
            ));
        }
        self.centre_between_edges(is_loop);
        if options.width.is_some() || !self.has_widths {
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

    /// Maps degrees on to the plane that touches the WGS 84 ellipsoid at the first point.
    fn project(&mut self) {
        const RADIUS: f64 = 6_378_137.0;
        const ECCENTRICITY_SQUARED: f64 = 0.006_694_38;
        if !std::mem::take(&mut self.in_degrees) {
            return;
        }
        let origin = self.points[0].place;
        let (sin_0, cos_0) = libm::sincos(origin.y.to_radians());
        let squash = 1.0 - ECCENTRICITY_SQUARED * sin_0 * sin_0;
        let across = RADIUS / squash.sqrt();
        let along = across * (1.0 - ECCENTRICITY_SQUARED) / squash;
        for point in &mut self.points {
            let (sin_east, cos_east) = libm::sincos((point.place.x - origin.x).to_radians());
            let (sin, cos) = libm::sincos(point.place.y.to_radians());
            let north = cos_0 * sin - sin_0 * cos * cos_east;
            // Dividing by the depth keeps the far side of the world far away.
            let depth = (sin_0 * sin + cos_0 * cos * cos_east).max(1e-3);
            point.place = DVec2::new(across * cos * sin_east, -along * north) / depth;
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
        if origin != DVec2::ZERO {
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
