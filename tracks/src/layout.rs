//! A track's road and lines: what its props, land and checks are worked out from.

use glam::Vec3;

use crate::format::{Places, Structure, Surface, ThemeSpec, TrackFile};
use crate::road::Road;

/// The number of places on the starting grid.
pub const GRID_SLOTS: usize = 20;
/// The most cars in a race. Beyond [`GRID_SLOTS`], they close up to share the same road.
pub const LARGEST_FIELD: usize = 32;
/// From the start line back to the first car's middle, and from each car to the next, in metres.
const POLE: f32 = 6.0;
const STAGGER: f32 = 5.0;
/// The road that a full grid needs behind the line.
pub(crate) const GRID_LENGTH: f32 = POLE + STAGGER * GRID_SLOTS as f32;

/// One of the file's points, and the road that leaves it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ControlPoint {
    /// In metres, as the file gives it. A height that it leaves out is the road's.
    pub position: Vec3,
    /// Its distance along the road.
    pub distance: f32,

    /// Of the road just after it.
    pub surface: Surface,
    /// Of the road just after it.
    pub structure: Structure,
    /// That by which the file's places refer to it. It is safe to print.
    pub name: Option<String>,
}

/// Each field borrows or copies that of the same name in a [`Track`](crate::Track).
pub(crate) struct Layout<'t> {
    pub(crate) file: &'t TrackFile,
    pub(crate) road: &'t Road,
    pub(crate) places: &'t Places,
    pub(crate) points: &'t [ControlPoint],
    pub(crate) jumps: &'t [f32],
    pub(crate) start: f32,
    pub(crate) finish: f32,
    pub(crate) theme: &'t ThemeSpec,
    pub(crate) hour: f32,
}

impl Layout<'_> {
    /// The distances of the start line and, on a stage, of the finish line.
    pub(crate) fn lines(&self) -> impl Iterator<Item = f32> {
        [self.start, self.finish].into_iter().take(if self.road.is_loop() { 1 } else { 2 })
    }

    /// The number of the file's points that come no later than a distance.
    pub(crate) fn points_up_to(&self, distance: f32) -> usize {
        // A loop's start line may lie between any two of them.
        let wraps = |at: f32| self.road.is_loop() && at < self.points[0].distance;
        let unwrapped = |at: f32| at + if wraps(at) { self.road.length() } else { 0.0 };
        self.points.partition_point(|point| unwrapped(point.distance) <= unwrapped(distance))
    }

    pub(crate) fn hour_at(&self, seconds: f32) -> f32 {
        (self.hour + seconds.max(0.0) * self.file.time_rate.unwrap_or(0.0) / 3600.0) % 24.0
    }

    pub(crate) fn grid_slot(&self, slot: usize) -> (f32, f32) {
        self.grid_slot_among(slot, GRID_SLOTS)
    }

    pub(crate) fn grid_slot_among(&self, slot: usize, cars: usize) -> (f32, f32) {
        // A tiny loop closes the grid up, so that its tail does not reach round to the line.
        let stagger = STAGGER.min((self.road.length() - 3.0 * POLE) / GRID_SLOTS as f32);
        let stagger = stagger * ((GRID_SLOTS - 1) as f32 / (cars.max(GRID_SLOTS) - 1) as f32);
        let distance = self.road.wrap(self.start - POLE - stagger * slot as f32);
        let lateral = (self.road.frame_at(distance).half_width * 0.42).clamp(1.0, 3.2);
        (distance, if slot.is_multiple_of(2) { -lateral } else { lateral })
    }
}
