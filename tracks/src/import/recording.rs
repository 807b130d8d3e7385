//! Takes out what a receiver adds to a line: stray points and further laps.

use chicane_data::Finding;

use super::counted;
use super::laps::{SAME_ROAD, STRIDE};
use super::trace::{Point, SAME_PLACE, Trace};
use crate::road::curve::turn;
use crate::road::grid::Grid;

/// The most points in a row that are taken for strays.
const LONGEST_STRAY: usize = 3;
/// In metres: more than any circuit's straight.
const LONGEST_LEAP: f64 = 10_000.0;

impl Trace {
    /// The median step, in metres.
    fn usual_step(&self) -> f64 {
        let mut steps: Vec<_> = self.steps().chain([0.0]).collect();
        *steps.select_nth_unstable_by(self.points.len() / 2, f64::total_cmp).1
    }

    /// Drops points where the line darts off or doubles back, and then goes on as it was.
    pub(super) fn drop_strays(&mut self, notes: &mut Vec<String>) {
        let (usual, mut kept, mut rest) = (self.usual_step(), Vec::new(), &self.points[..]);
        while let [point, ..] = *rest {
            let strays = (1..=LONGEST_STRAY).find(|&count| are_strays(&kept, rest, count, usual));
            let is_repeat =
                kept.last().is_some_and(|last| last.place.distance(point.place) < SAME_PLACE);
            if strays.is_none() && !is_repeat {
                kept.push(point);
            }
            rest = &rest[strays.unwrap_or(1)..];
        }
        if kept.len() < self.points.len() {
            let dropped = self.points.len() - kept.len();
            notes.push(format!("dropped {}", counted(dropped, "stray point")));
        }
        self.points = kept;
    }

    /// A leap that is left may be to a stray point or along a straight, so it is not guessed at.
    /// Points are numbered as in `given`.
    pub(super) fn refuse_leap(&self, given: &[Point]) -> Result<(), Finding> {
        let usual = self.usual_step();
        let longest = LONGEST_LEAP.max(100.0 * usual);
        let Some((index, leap)) = self.steps().enumerate().find(|&(_, step)| step > longest) else {
            return Ok(());
        };
        let [from, to] = [index, index + 1].map(|index| {
            1 + given.iter().take_while(|point| point.place != self.points[index].place).count()
        });
        let message = format!(
            "the line leaps {:.1} km from its point {from} to point {to}, and most are {usual:.0} m apart",
            leap / 1e3
        );
        Err(Finding::error("", message)
            .help("remove what is astray or, if this is a straight, add points along it"))
    }

    /// Cuts a line that goes on round its own road down to the first whole lap.
    pub(super) fn keep_one_lap(&mut self, notes: &mut Vec<String>) -> bool {
        let marks = self.marks();
        let grid = Grid::new(16.0, marks.iter().map(|mark| mark.place.as_vec2()).enumerate());
        let retraces = |early: usize, late: usize| {
            let shared = (marks.len() - late).min(60);
            let heights =
                [early, late].map(|mark| self.points[marks[mark].after].height.unwrap_or(0.0));
            (shared == 60 || early < 3 && shared > 1)
                && (heights[0] - heights[1]).abs() < 25.0
                && (0..shared)
                    .all(|n| marks[early + n].place.distance(marks[late + n].place) < SAME_ROAD)
        };
        let lap = (0..marks.len()).find_map(|late| {
            let near = grid.near(marks[late].place.as_vec2(), SAME_ROAD as f32).take(200);
            let apart = |early: usize| marks[early].place.distance(marks[late].place);
            let earlier = near.filter(|&early| early + 25 < late && retraces(early, late));
            Some((earlier.min_by(|&a, &b| apart(a).total_cmp(&apart(b)))?, late))
        });
        let Some((early, late)) = lap else { return false };
        let spare = (marks.len() - (late - early)) as f64 * STRIDE;
        // A line that merely ends on its first point is whole already.
        if spare > 5.0 * STRIDE {
            self.points.truncate(marks[late].after + 1);
            self.points.drain(..marks[early].after);
            notes.push(format!(
                "kept one lap, and left out {spare:.0} m that lead to it or repeat it"
            ));
        }
        true
    }
}

/// Whether the first `count` points of `rest` are astray, in a line whose steps are `usual` metres.
fn are_strays(kept: &[Point], rest: &[Point], count: usize, usual: f64) -> bool {
    let ([.., earlier, before], Some([after, later, ..])) = (kept, rest.get(count..)) else {
        return false;
    };
    let (arriving, leaving) = (rest[0].place - before.place, after.place - rest[count - 1].place);
    let (shorter, skipped) =
        (arriving.length().min(leaving.length()), before.place.distance(after.place));
    let goes_on = (before.place - earlier.place).dot(later.place - after.place) > 0.0;
    // Among points that are all far apart, such a turn is a hairpin.
    let is_odd = match count {
        1 => shorter < 25.0 || shorter > 4.0 * usual && skipped < 4.0 * usual,
        _ => shorter > 20.0 * usual && skipped < (count + 3) as f64 * usual,
    };
    goes_on && is_odd && turn(arriving, leaving).abs() > 2.4
}
