//! A densely sampled line, and the filters that work on it.

use std::ops::{Add, Mul, Sub};

use glam::{DVec2, DVec4, Vec4Swizzles};

use crate::road::curve::turn;
use crate::road::grid::Grid;
use crate::road::ring::Ring;

/// Samples about a metre apart, so that a count of them is a length.
#[derive(Clone, Debug)]
pub(super) struct Line {
    /// East and south.
    pub(super) places: Vec<DVec2>,
    pub(super) heights: Vec<f64>,
    pub(super) widths: Vec<f64>,
    pub(super) ring: Ring,
}

pub(super) trait Blend:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<f64, Output = Self>
{
}
impl Blend for f64 {}
impl Blend for DVec2 {}

impl Line {
    /// Spaces samples evenly along corners that hold east, south, height and width.
    pub(super) fn along(corners: &[DVec4], is_loop: bool) -> Self {
        let closed: Vec<_> = corners.iter().chain(corners.first().filter(|_| is_loop)).collect();
        let span = |index: usize| closed[index].xy().distance(closed[index + 1].xy());
        let length: f64 = (0..closed.len() - 1).map(span).sum();
        let steps = (length.round() as usize).max(8);
        let ring = Ring { count: steps + usize::from(!is_loop), is_loop };
        let mut line = Self { places: Vec::new(), heights: Vec::new(), widths: Vec::new(), ring };
        let (mut index, mut start) = (0, 0.0);
        for distance in (0..ring.count).map(|step| length * step as f64 / steps as f64) {
            while index + 2 < closed.len() && start + span(index) < distance {
                (index, start) = (index + 1, start + span(index));
            }
            let sample =
                closed[index].lerp(*closed[index + 1], (distance - start) / span(index).max(1e-9));
            line.places.push(sample.xy());
            line.heights.push(sample.z);
            line.widths.push(sample.w);
        }
        line
    }

    /// Evens out the spacing after samples have moved.
    pub(super) fn respace(&mut self) {
        let corner = |i: usize| self.places[i].extend(self.heights[i]).extend(self.widths[i]);
        *self =
            Self::along(&(0..self.ring.count).map(corner).collect::<Vec<_>>(), self.ring.is_loop);
    }

    pub(super) fn length(&self) -> f64 {
        (0..self.ring.count).map(|i| self.chord(i).length()).sum()
    }

    /// How far along the road a sample is, in metres. Like a track's places, that counts the climb.
    pub(super) fn distance_to(&self, sample: usize) -> f64 {
        let rise = |index: usize| self.heights[self.ring.step(index, 1)] - self.heights[index];
        (0..sample).map(|index| self.chord(index).extend(rise(index)).length()).sum()
    }

    /// From a sample to the next.
    pub(super) fn chord(&self, index: usize) -> DVec2 {
        self.places[self.ring.step(index, 1)] - self.places[index]
    }

    /// One over the radius, without its sign.
    pub(super) fn bend(&self, index: usize) -> f64 {
        let (arriving, leaving) = (self.chord(self.ring.step(index, -1)), self.chord(index));
        if leaving == DVec2::ZERO {
            return 0.0;
        }
        2.0 * turn(arriving, leaving).abs() / (arriving.length() + leaving.length())
    }

    /// The sample that is nearest to a place, of those that run along a unit heading or against it.
    pub(super) fn nearest(&self, place: DVec2, heading: DVec2) -> usize {
        // What running across the heading counts for, in metres.
        const ACROSS: f64 = 12.0;
        let misfits = (0..self.ring.count).map(|index| {
            self.places[index].distance(place) + ACROSS * self.chord(index).perp_dot(heading).abs()
        });
        misfits.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
    }

    pub(super) fn grid(&self) -> Grid {
        Grid::new(16.0, self.places.iter().map(|place| place.as_vec2()).enumerate())
    }

    /// Blurs with a bell of about `radius` samples' deviation. A stage's ends stay where they are.
    pub(super) fn blur<T: Blend>(&self, values: &[T], radius: usize) -> Vec<T> {
        (0..3).fold(values.to_vec(), |values, _| self.mean(&values, radius))
    }

    /// Blurs, and then gives back what that took from broad shapes, so that bends do not shrink.
    pub(super) fn twice_blur<T: Blend>(&self, values: &[T], radius: usize) -> Vec<T> {
        let once = self.blur(values, radius);
        let twice = self.blur(&once, radius);
        once.iter().zip(twice).map(|(&once, twice)| once * 2.0 - twice).collect()
    }

    /// From 1 within `radius` of the samples that pass `test`, smoothly down to 0.
    pub(super) fn mask(&self, radius: usize, test: impl Fn(usize) -> bool) -> Vec<f64> {
        let mut mask = vec![0.0; self.ring.count];
        for (first, count) in self.ring.runs(test) {
            self.ring.around(first, 2 * radius, count + 2 * radius).for_each(|i| mask[i] = 1.0);
        }
        self.blur(&mask, radius.div_ceil(2))
    }

    fn mean<T: Blend>(&self, values: &[T], radius: usize) -> Vec<T> {
        let (last, radius) = (self.ring.count as isize - 1, radius as isize);
        let at = |index: isize| match index {
            _ if self.ring.is_loop || (0..=last).contains(&index) => {
                values[self.ring.step(0, index)]
            }
            // Beyond an end, the line goes on as its own reflection through that end.
            ..0 => values[0] * 2.0 - values[(-index).min(last) as usize],
            _ => values[last as usize] * 2.0 - values[(2 * last - index).max(0) as usize],
        };
        let mut sum = (1 - radius..=radius).fold(at(-radius), |sum, index| sum + at(index));
        let slide = |index: isize| {
            let mean = sum * (1.0 / (2 * radius + 1) as f64);
            sum = sum + at(index + radius + 1) - at(index - radius);
            mean
        };
        (0..=last).map(slide).collect()
    }
}

/// Moves each value towards its target by its share of the way.
pub(super) fn blend<T: Blend>(values: &mut [T], targets: &[T], shares: &[f64]) {
    for ((value, &target), &share) in values.iter_mut().zip(targets).zip(shares) {
        *value = *value + (target - *value) * share;
    }
}
