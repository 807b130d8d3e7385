//! Where a lap begins and ends, and where its sectors do.

use std::ops::Range;

use chicane_data::Finding;

use crate::format::{Place, Places, TrackFile};
use crate::layout::{ControlPoint, GRID_LENGTH};
use crate::road::Road;

/// The distances of the start and finish lines.
pub(crate) fn lines(
    file: &TrackFile,
    (road, places): (&Road, &Places),
    points: &[ControlPoint],
    findings: &mut Vec<Finding>,
) -> (f32, f32) {
    let ends = (points[0].distance, points[points.len() - 1].distance);
    let length = road.length();
    if places.is_loop {
        if file.road.finish.is_some() {
            let help = "remove it, or add \"loop\": false. A loop finishes at its `start`";
            findings.push(Finding::error("road.finish", "only a stage has this line").help(help));
        }
        return (0.0, length);
    }
    let mut resolve = |place: &Option<Place>, path: &str| {
        places.distance(place.as_ref()?, path).map_err(|finding| findings.push(finding)).ok()
    };
    let start = resolve(&file.road.start, "road.start");
    let finish = resolve(&file.road.finish, "road.finish");
    if start.is_some_and(|start| start < GRID_LENGTH) {
        let help = format!("put it at least {GRID_LENGTH} m after the first point");
        findings.push(Finding::error("road.start", "there is no room for the grid").help(help));
    }
    if finish.is_some_and(|finish| finish > length - 20.0) {
        let help = "put it at least 20 m before the last point";
        findings.push(Finding::error("road.finish", "there is no room to stop").help(help));
    }
    let (start, finish) = (start.unwrap_or(ends.0), finish.unwrap_or(ends.1));
    if finish < start + 20.0 {
        let message = "the finish must be at least 20 m after the start";
        findings.push(Finding::error("road.finish", message).help("move it further on"));
        return ends;
    }
    (start, finish)
}

/// The distances at which sectors end.
pub(crate) fn sectors(
    file: &TrackFile,
    places: &Places,
    lap: Range<f32>,
    findings: &mut Vec<Finding>,
) -> Vec<f32> {
    let Some(splits) = &file.sectors else {
        let third = (lap.end - lap.start) / 3.0;
        return vec![lap.start + third, lap.start + 2.0 * third, lap.end];
    };
    let mut ends = Vec::new();
    for (index, split) in splits.iter().enumerate() {
        let path = format!("sectors[{index}]");
        match places.distance(split, &path) {
            Ok(end) if end > ends.last().unwrap_or(&lap.start) + 1.0 && end < lap.end - 1.0 => {
                ends.push(end);
            }
            Ok(_) => findings.push(
                Finding::error(path, "this sector does not end after the one before it")
                    .help("list the places in racing order, and leave out the start and finish"),
            ),
            Err(finding) => findings.push(finding),
        }
    }
    ends.push(lap.end);
    ends
}
