//! Takes out what a receiver adds to a line: stray points and further laps.

use super::counted;
use super::trace::{Point, SAME_PLACE, Trace};
use crate::road::LONGEST;
use crate::road::curve::turn;
use crate::road::grid::Grid;

/// How near a recording comes to its earlier self on a second lap, in metres.
const SAME_ROAD: f64 = 9.0;

impl Trace {
    /// Drops points where the line darts off or doubles back, and then goes on as it was.
    pub(super) fn drop_strays(&mut self, notes: &mut Vec<String>) {
        let (points, mut kept) = (&self.points, Vec::<Point>::new());
        let mut steps: Vec<_> = self.steps().chain([0.0]).collect();
        let usual = *steps.select_nth_unstable_by(points.len() / 2, f64::total_cmp).1;
        for (index, &point) in points.iter().enumerate() {
            let is_stray = || {
                let &[.., earlier, before] = &kept[..] else { return None };
                let [after, later] = [points.get(index + 1)?.place, points.get(index + 2)?.place];
                let (arriving, leaving) = (point.place - before.place, after - point.place);
                let goes_on = (before.place - earlier.place).dot(later - after) > 0.0;
                // Among points that are all far apart, such a turn is a hairpin.
                let shorter = arriving.length().min(leaving.length());
                let is_odd = shorter < 25.0
                    || shorter > 4.0 * usual && before.place.distance(after) < 4.0 * usual;
                Some(goes_on && is_odd && turn(arriving, leaving).abs() > 2.4)
            };
            let is_repeat =
                kept.last().is_some_and(|it| it.place.distance(point.place) < SAME_PLACE);
            if is_stray() != Some(true) && !is_repeat {
                kept.push(point);
            }
        }
        if kept.len() < points.len() {
            notes.push(format!("dropped {}", counted(points.len() - kept.len(), "stray point")));
        }
        self.points = kept;
    }

    /// Cuts a line that goes on round its own road down to the first whole lap.
    pub(super) fn keep_one_lap(&mut self, notes: &mut Vec<String>) -> bool {
        const STRIDE: f64 = 4.0;
        // Marks along the line, each with the point before it. Laps repeat within two limits' length.
        let mut marks = vec![(0, self.points[0].place)];
        for (index, pair) in self.points.windows(2).enumerate() {
            let mut last = marks[marks.len() - 1].1;
            while last.distance(pair[1].place) >= STRIDE
                && (marks.len() as f64) < 2.0 * LONGEST / STRIDE
            {
                last = last.move_towards(pair[1].place, STRIDE);
                marks.push((index, last));
            }
        }
        let grid = Grid::new(16.0, marks.iter().map(|mark| mark.1.as_vec2()).enumerate());
        let retraces = |early: usize, late: usize| {
            let shared = (marks.len() - late).min(60);
            let heights =
                [early, late].map(|mark| self.points[marks[mark].0].height.unwrap_or(0.0));
            (shared == 60 || early < 3 && shared > 1)
                && (heights[0] - heights[1]).abs() < 25.0
                && (0..shared).all(|n| marks[early + n].1.distance(marks[late + n].1) < SAME_ROAD)
        };
        let lap = (0..marks.len()).find_map(|late| {
            let near = grid.near(marks[late].1.as_vec2(), SAME_ROAD as f32).take(200);
            let apart = |early: usize| marks[early].1.distance(marks[late].1);
            let earlier = near.filter(|&early| early + 25 < late && retraces(early, late));
            Some((earlier.min_by(|&a, &b| apart(a).total_cmp(&apart(b)))?, late))
        });
        let Some((early, late)) = lap else { return false };
        let spare = (marks.len() - (late - early)) as f64 * STRIDE;
        // A line that merely ends on its first point is whole already.
        if spare > 5.0 * STRIDE {
            self.points.truncate(marks[late].0 + 1);
            self.points.drain(..marks[early].0);
            notes.push(format!(
                "kept one lap, and left out {spare:.0} m that lead to it or repeat it"
            ));
        }
        true
    }
}
