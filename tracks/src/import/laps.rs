//! Makes one good lap out of a recording of several, and leaves out the paddock and the pits.

use std::ops::Range;

use glam::DVec2;

use super::smooth::noise;
use super::trace::{Point, Trace};
use crate::road::LONGEST;
use crate::road::grid::Grid;
use crate::road::ring::Ring;

/// Between marks, and how near two laps keep to each other, in metres.
pub(super) const STRIDE: f64 = 4.0;
pub(super) const SAME_ROAD: f64 = 9.0;
/// So many places are tried as the line that parts the laps.
const GATES: usize = 48;
/// Laps of one circuit differ in length by less than this share.
const ALIKE: f64 = 0.04;
const MOST_LAPS: usize = 30;

/// One of a row of evenly spaced places along a line.
pub(super) struct Mark {
    /// The index of the point before it.
    pub(super) after: usize,
    pub(super) place: DVec2,
}

impl Trace {
    pub(super) fn marks(&self) -> Vec<Mark> {
        let mut marks = vec![Mark { after: 0, place: self.points[0].place }];
        for (index, pair) in self.points.windows(2).enumerate() {
            let mut last = marks[marks.len() - 1].place;
            // Laps repeat within two limits' length.
            while last.distance(pair[1].place) >= STRIDE
                && (marks.len() as f64) < 2.0 * LONGEST / STRIDE
            {
                last = last.move_towards(pair[1].place, STRIDE);
                marks.push(Mark { after: index, place: last });
            }
        }
        marks
    }

    /// Replaces two or more whole laps with their mean. Returns whether there were as many.
    pub(super) fn average_laps(&mut self, notes: &mut Vec<String>) -> bool {
        let marks = self.marks();
        let gates = (0..marks.len()).step_by(marks.len() / GATES + 1);
        let choices = gates.map(|gate| self.laps_through(&marks, gate)).filter(|it| it.len() > 1);
        let covered = |laps: &Vec<Range<usize>>| laps.iter().map(Range::len).sum::<usize>();
        let Some(mut laps) = choices.max_by_key(covered) else { return false };
        let spare = (marks.len() - covered(&laps)) as f64 * STRIDE;
        laps.truncate(MOST_LAPS);
        let model = &laps[laps.len() / 2];
        let mut points =
            self.points[marks[model.start].after + 1..=marks[model.end].after].to_vec();
        let others: Vec<_> =
            laps.iter().map(|lap| self.beside(&points, &marks[lap.clone()])).collect();
        // Laps of one length that go different ways are no circuit.
        let follows = |lap: &&Vec<Option<Point>>| 5 * lap.iter().flatten().count() > 4 * lap.len();
        let others: Vec<_> = others.iter().filter(follows).collect();
        if others.len() < 2 || points.len() < 8 {
            return false;
        }
        let corners: Vec<_> = points.iter().map(|it| it.place.extend(0.0).extend(0.0)).collect();
        let ring = Ring { count: corners.len(), is_loop: true };
        self.scatter = noise(&corners, ring) / (others.len() as f64).sqrt();
        for (index, point) in points.iter_mut().enumerate() {
            let passes = || others.iter().filter_map(|lap| lap[index]);
            let count = passes().count() as f64;
            if count > 0.0 {
                point.place = passes().map(|it| it.place).sum::<DVec2>() / count;
                point.height =
                    passes().map(|it| it.height).sum::<Option<f64>>().map(|it| it / count);
            }
        }
        // A recording begins on the line, or in the pits beside it.
        let from_first = |&index: &usize| points[index].place.distance(self.points[0].place);
        let start = (0..points.len()).min_by(|a, b| from_first(a).total_cmp(&from_first(b)));
        points.rotate_left(start.unwrap_or(0));
        self.points = points;
        let count = others.len();
        notes.push(format!(
            "made one lap from the mean of {count}, and left out {spare:.0} m that are no whole lap"
        ));
        true
    }

    /// The laps of the commonest length that begin and end at one of the marks.
    fn laps_through(&self, marks: &[Mark], gate: usize) -> Vec<Range<usize>> {
        let heading = |at: usize| {
            marks[(at + 3).min(marks.len() - 1)].place - marks[at.saturating_sub(3)].place
        };
        let height = |at: usize| self.points[marks[at].after].height.unwrap_or(0.0);
        let (place, forward) = (marks[gate].place, heading(gate).normalize_or_zero());
        let is_past = |at: usize| (marks[at].place - place).dot(forward) >= 0.0;
        let mut passes: Vec<_> = (1..marks.len())
            .filter(|&at| {
                marks[at].place.distance(place) < SAME_ROAD && is_past(at) && !is_past(at - 1)
            })
            .filter(|&at| heading(at).normalize_or_zero().dot(forward) > 0.8)
            .filter(|&at| (height(at) - height(gate)).abs() < 25.0)
            .collect();
        passes.dedup_by(|next, kept| *next - *kept < 25);
        let mut laps: Vec<_> = passes.array_windows().map(|&[from, to]| from..to).collect();
        laps.sort_by_key(Range::len);
        let usual = laps.get(laps.len().saturating_sub(1) / 2).map_or(0.0, |lap| lap.len() as f64);
        laps.retain(|lap| (lap.len() as f64 - usual).abs() <= ALIKE * usual + 1.0);
        laps
    }

    /// Where a lap passes each of the points of another, if it does.
    fn beside(&self, points: &[Point], lap: &[Mark]) -> Vec<Option<Point>> {
        let grid = Grid::new(16.0, lap.iter().map(|mark| mark.place.as_vec2()).enumerate());
        let pass = |(index, point): (usize, &Point)| {
            let forward = points[(index + 2) % points.len()].place
                - points[(index + 2 * points.len() - 2) % points.len()].place;
            let near = grid.near(point.place.as_vec2(), SAME_ROAD as f32).take(200);
            let feet = near.filter_map(|at| {
                let (from, chord) =
                    (lap[at].place, lap[(at + 1) % lap.len()].place - lap[at].place);
                let along = (point.place - from).dot(chord) / chord.length_squared().max(1e-9);
                let place = from + chord * along.clamp(0.0, 1.0);
                (chord.dot(forward) > 0.0).then(|| Point { place, ..self.points[lap[at].after] })
            });
            let apart = |foot: &Point| foot.place.distance(point.place);
            feet.filter(|foot| apart(foot) < SAME_ROAD).min_by(|a, b| apart(a).total_cmp(&apart(b)))
        };
        points.iter().enumerate().map(pass).collect()
    }
}
