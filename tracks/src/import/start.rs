//! Where the start line goes, and a stage's finish.

use chicane_data::{Finding, json::number};
use serde_json::Value;

use super::line::Line;
use crate::layout::GRID_LENGTH;

/// The road past the line that should be straight too, and that after a finish, in metres.
const LAUNCH: usize = 20;
const RUN_OUT: f64 = 80.0;
/// A grid that turns by more than this, in radians, is in a corner.
const CORNER: f64 = 1.0;

/// Sets `start` and `finish` in a file's `road`. From `attempt` 2 a stage keeps within its own ends.
pub(super) fn place(
    road: &mut Value,
    line: &Line,
    (wanted, attempt): (Option<f64>, u8),
    notes: &mut Vec<String>,
) -> Result<(), Finding> {
    let (length, grid) = (line.distance_to(line.ring.count), f64::from(GRID_LENGTH) + 4.0);
    if line.ring.is_loop {
        if let Some(start) = wanted.filter(|start| start.is_nan() || start.abs() > length) {
            return Err(beyond(start, -length, length));
        }
        let moved = || {
            let start = line.distance_to(on_a_straight(line)?).round();
            notes.push(format!(
                "moved the grid out of a corner, to a straight at {start} m (--start sets it)"
            ));
            Some(start)
        };
        wanted.or_else(moved).into_iter().for_each(|start| road["start"] = number(start, 1));
        return Ok(());
    }
    // The straight run-up and run-out that a stage is given may be what was in the way.
    let moves_start = attempt >= 2 && length > 400.0 || attempt >= 3 && length > 250.0;
    let finish = length - if attempt >= 2 { RUN_OUT.min(0.2 * length) } else { 0.0 };
    match wanted.filter(|&start| start != 0.0) {
        Some(start) if !(grid..finish - 100.0).contains(&start) => {
            return Err(beyond(start, grid, finish - 100.0));
        }
        Some(start) => road["start"] = number(start, 1),
        None if moves_start => road["start"] = number(grid, 0),
        None => {}
    }
    if attempt >= 2 {
        road["finish"] = number(finish, 0);
        let lines = if moves_start && wanted.is_none() { "start and finish" } else { "finish" };
        notes.push(format!("moved the {lines} in, for want of room beyond the ends"));
    }
    Ok(())
}

fn beyond(start: f64, least: f64, most: f64) -> Finding {
    Finding::error("", format!("the road has no room for a start at {start} m"))
        .help(format!("keep --start between {least:.0} and {most:.0}"))
}

/// The nearest place with a far straighter grid, if the first point's is in a corner.
fn on_a_straight(line: &Line) -> Option<usize> {
    let bends: Vec<_> = (0..line.ring.count).map(|index| line.bend(index)).collect();
    let turn = |start| {
        line.ring.around(start, GRID_LENGTH as usize, LAUNCH).map(|it| bends[it]).sum::<f64>()
    };
    let turns: Vec<_> = (0..line.ring.count).step_by(5).map(|start| (start, turn(start))).collect();
    let (own, least) = (turns[0].1, turns.iter().map(|it| it.1).fold(f64::MAX, f64::min));
    let straight = turns.iter().filter(|it| it.1 < least + 0.03).map(|it| it.0);
    straight
        .min_by_key(|&start| line.ring.apart(start, 0))
        .filter(|_| own > CORNER && least < own / 2.0)
}
