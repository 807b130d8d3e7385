//! What fuel and items need of a track: a pit zone, rows of pickups and boost pads.

use crate::fault::Finding;
use crate::format::{Half, PitSpec, Place};
use crate::{Road, Track};

/// Where the pit zone is unless the file says: so far before the line, and so long. In metres.
const USUAL_PIT: [f32; 2] = [100.0, 80.0];
const SHORTEST_PIT: f32 = 20.0;
/// About how far apart the usual rows of pickups are, and how far one may move to find a straight.
const PICKUP_SPACING: f32 = 700.0;
const PICKUP_SEARCH: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PitZone {
    /// The distance along the road at which it begins.
    pub from: f32,
    pub length: f32,
    /// −1 for the left half of the road, and 1 for the right.
    pub side: f32,
}

/// These only count in a race that has fuel or items.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Supplies {
    /// A stage has none unless its file gives one.
    pub pit: Option<PitZone>,
    /// The distance along the road of each row.
    pub pickups: Vec<f32>,
    /// The distance along the road and the lateral offset of each.
    pub boost_pads: Vec<(f32, f32)>,
}

impl Supplies {
    pub(crate) fn of(track: &Track, findings: &mut Vec<Finding>) -> Self {
        let (file, road) = (&track.file, track.road());
        let pit = match &file.pit {
            Some(pit) => own_pit(track, pit).map_err(|it| findings.push(it)).ok(),
            None => road.is_loop().then(|| {
                let [before, length] = USUAL_PIT.map(|it| it * (road.length() / 400.0).min(1.0));
                PitZone { from: road.wrap(-before), length, side: 1.0 }
            }),
        };
        let pickups = file.pickups.as_ref().map_or_else(
            || usual_pickups(track),
            |rows| {
                let row = |(index, at)| on_road(track, (at, 0.0), &format!("pickups[{index}]"));
                let rows = rows.iter().enumerate().map(row);
                rows.filter_map(|it| Some(it.map_err(|it| findings.push(it)).ok()?.0)).collect()
            },
        );
        let pads = file.boost_pads.iter().enumerate().map(|(index, pad)| {
            on_road(track, (&pad.at, pad.offset.unwrap_or(0.0)), &format!("boost_pads[{index}].at"))
        });
        let boost_pads = pads.filter_map(|it| it.map_err(|it| findings.push(it)).ok()).collect();
        Self { pit, pickups, boost_pads }
    }
}

fn own_pit(track: &Track, pit: &PitSpec) -> Result<PitZone, Finding> {
    let (from, length) = track.places.run((&pit.from, "pit.from"), (&pit.to, "pit.to"))?;
    if length < SHORTEST_PIT {
        return Err(Finding::error("pit.to", format!("the pit zone is only {length:.0} m long"))
            .help(format!("make it at least {SHORTEST_PIT} m")));
    }
    Ok(PitZone { from, length, side: if pit.side == Some(Half::Left) { -1.0 } else { 1.0 } })
}

fn on_road(track: &Track, (at, offset): (&Place, f32), path: &str) -> Result<(f32, f32), Finding> {
    let distance = track.places.distance(at, path)?;
    let frame = track.road().frame_at(distance);
    if frame.gap {
        Err(Finding::error(path, "this is in a jump's gap").help("move it along the road"))
    } else if offset.abs() > frame.half_width {
        Err(Finding::error(path, "this is beside the road")
            .help(format!("keep `offset` within {:.1} m here", frame.half_width)))
    } else {
        Ok((distance, offset))
    }
}

/// Rows at even steps, each moved to the straightest road near by.
fn usual_pickups(track: &Track) -> Vec<f32> {
    let rows = (track.lap_length() / PICKUP_SPACING).round().clamp(1.0, 200.0);
    let spacing = track.lap_length() / rows;
    let row = |row: u32| {
        let shares = (-10..=10).map(|step| row as f32 + 0.5 + PICKUP_SEARCH * step as f32 / 10.0);
        let places = shares.map(|share| track.start + share * spacing);
        places
            .min_by(|&a, &b| awkwardness(track.road(), a).total_cmp(&awkwardness(track.road(), b)))
    };
    (0..rows as u32).filter_map(row).collect()
}

fn awkwardness(road: &Road, distance: f32) -> f32 {
    let frames = (-8..=8).map(|step| road.frame_at(distance + 5.0 * step as f32));
    frames.map(|frame| frame.curvature.abs() + f32::from(frame.gap)).sum()
}
