//! Tells the sea from the land.

use glam::Vec2;
use spade::{DelaunayTriangulation, HasPosition, Point2};

use super::outline::{distance_to_segment, subdivided};

/// Between the points by which the nearest coast is found, in metres.
const SPACING: f32 = 4.0;
const MOST_POINTS: usize = 100_000;

/// A point of the coast, with its neighbours. At an end of a line, one of those is itself.
#[derive(Clone, Copy, Debug)]
struct Sample([Vec2; 3]);

impl HasPosition for Sample {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        point(self.0[1])
    }
}

/// Snaps away the tiny numbers that a triangulation refuses.
pub(crate) fn point(place: Vec2) -> Point2<f64> {
    spade::mitigate_underflow(Point2::new(place.x.into(), place.y.into()))
}

#[derive(Debug)]
pub(crate) struct Coast {
    pub(crate) lines: Vec<Vec<Vec2>>,
    samples: DelaunayTriangulation<Sample>,
}

/// The nearest coast to a place.
#[derive(Clone, Copy)]
pub(crate) struct Shore {
    /// In metres; negative at sea.
    pub(crate) inland: f32,
    /// Whether the place lies beyond where the map's coast stops, so that the sign is a guess.
    pub(crate) is_past_end: bool,
}

impl Coast {
    pub(super) fn new(lines: Vec<Vec<Vec2>>) -> Self {
        let mut samples = Vec::new();
        for line in &lines {
            let points: Vec<_> =
                subdivided(line, SPACING).take(MOST_POINTS - samples.len()).collect();
            let is_island = points.len() > 3 && points.first() == points.last();
            let count = points.len() - usize::from(is_island);
            samples.extend((0..count).map(|at| match is_island {
                true => Sample([at + count - 1, at, at + 1].map(|it| points[it % count])),
                false => {
                    Sample([at.saturating_sub(1), at, at + 1].map(|it| points[it.min(count - 1)]))
                }
            }));
        }
        Self {
            lines,
            samples: DelaunayTriangulation::bulk_load_stable(samples).unwrap_or_default(),
        }
    }

    pub(crate) fn nearest(&self, place: Vec2) -> Option<Shore> {
        let Sample([before, here, after]) = *self.samples.nearest_neighbor(point(place))?.data();
        let (arriving, leaving) = (here - before, after - here);
        let is_right = [arriving, leaving].map(|way| way.perp_dot(place - here) > 0.0);
        // Inside a turn to the right, the sea is only what lies to the right of both its arms.
        let is_sea = match arriving.perp_dot(leaving) > 0.0 {
            true => is_right[0] && is_right[1],
            false => is_right[0] || is_right[1],
        };
        let distance =
            distance_to_segment(place, before, here).min(distance_to_segment(place, here, after));
        let inland = if is_sea { -distance } else { distance };
        Some(Shore { inland, is_past_end: before == here || after == here })
    }
}
