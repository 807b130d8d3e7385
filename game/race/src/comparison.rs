//! Two laps side by side, and where the time went.

use crate::{LapPoint, LapTrace};

/// Laps of one road differ in length by less than this share, and in place by less than so many
/// metres for most of the way.
const SAME_LENGTH: f64 = 0.02;
const SAME_PLACE: f32 = 40.0;
/// A rise and a fall of this many m/s make a peak of speed.
const PEAK: f32 = 2.5;
/// A lap with few corners to brake for is still cut into about so many sections.
const FEWEST_SECTIONS: usize = 5;

/// Two laps of one road, at the same distances.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    points: Vec<[LapPoint; 2]>,
}

/// A stretch of a lap: as a rule, a corner and the straight after it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Section {
    /// In metres from the line.
    pub from: f64,
    /// In metres from the line.
    pub to: f64,
    /// The seconds that the first lap lost here; negative if it gained.
    pub lost: f64,
}

impl Comparison {
    /// None if they are of different roads.
    pub fn new(first: &LapTrace, second: &LapTrace) -> Option<Self> {
        let beside = |point: &LapPoint| [*point, second.at(point.distance / first.length())];
        let points: Vec<_> = first.points().iter().map(beside).collect();
        let apart = points.iter().filter(|[a, b]| a.place.distance(b.place) > SAME_PLACE).count();
        let is_same = (first.length() / second.length() - 1.0).abs() < SAME_LENGTH;
        (is_same && 2 * apart < points.len()).then_some(Self { points })
    }

    /// Both laps' points, from line to line. There are at least three pairs.
    pub fn points(&self) -> &[[LapPoint; 2]] {
        &self.points
    }

    /// The seconds by which the first lap is behind at one of the [points](Self::points). The gap
    /// begins at 0, so whatever was lost on the way from the grid comes just after the line.
    pub fn gap(&self, point: usize) -> f64 {
        let [first, second] = &self.points[point];
        if point == 0 { 0.0 } else { first.time - second.time }
    }

    /// The lap, cut wherever the cars begin to brake. What they lose adds up to the gap at the line.
    pub fn sections(&self) -> Vec<Section> {
        let last = self.points.len() - 1;
        let mut cuts = vec![0];
        for peak in self.peaks().into_iter().chain([last]) {
            let from = cuts[cuts.len() - 1];
            let parts = ((peak - from) * FEWEST_SECTIONS / last).max(1);
            cuts.extend((1..=parts).map(|part| from + (peak - from) * part / parts));
        }
        cuts.dedup();
        let section = |&[from, to]: &[usize; 2]| Section {
            from: self.points[from][0].distance,
            to: self.points[to][0].distance,
            lost: self.gap(to) - self.gap(from),
        };
        cuts.array_windows().map(section).collect()
    }

    /// The points where the mean of the two speeds is at a peak.
    fn peaks(&self) -> Vec<usize> {
        let speed =
            |point: usize| self.points[point][0].speed.midpoint(self.points[point][1].speed);
        let (mut peaks, mut extreme, mut is_rising) = (Vec::new(), 0, true);
        for point in 0..self.points.len() {
            let change = (speed(point) - speed(extreme)) * if is_rising { 1.0 } else { -1.0 };
            if change < -PEAK {
                peaks.extend(is_rising.then_some(extreme));
                (extreme, is_rising) = (point, !is_rising);
            } else if change > 0.0 {
                extreme = point;
            }
        }
        peaks
    }
}
