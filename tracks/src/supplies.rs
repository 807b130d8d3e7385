//! What fuel and items need of a track: a pit zone, rows of pickups and boost pads.

use chicane_data::Finding;

use crate::format::{BranchKind, Half, PitSpec, Place};
use crate::layout::Layout;
use crate::road::{Road, SIGNS};

/// Where the pit zone is unless the file says: so far before the line, and so long. In metres.
const USUAL_PIT: [f32; 2] = [100.0, 80.0];
const SHORTEST_PIT: f32 = 20.0;
/// About how far apart the usual rows of pickups are, and how far one may move to find a straight.
const PICKUP_SPACING: f32 = 700.0;
const PICKUP_SEARCH: f32 = 0.3;

/// The half of a stretch of road on which a slow car is refuelled.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PitZone {
    /// The distance along the road at which it begins.
    pub from: f32,
    /// In metres.
    pub length: f32,
    /// −1 for the left half of the road, and 1 for the right.
    pub side: f32,
    /// The number of the branch that it is on, if it is in a pit lane. There, the whole width serves.
    pub branch: Option<usize>,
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
    pub(crate) fn of(layout: &Layout, findings: &mut Vec<Finding>) -> Self {
        let (file, road) = (layout.file, layout.road);
        let lane = pit_lane(road);
        if lane.is_some() && file.pit.is_some() {
            let finding = Finding::warning("pit", "the track has a pit lane, so this is not used");
            findings.push(finding.help("remove it"));
        }
        let pit = match &file.pit {
            _ if lane.is_some() => lane,
            Some(pit) => own_pit(layout, pit).map_err(|fault| findings.push(fault)).ok(),
            None => road.is_loop().then(|| {
                let [before, length] = USUAL_PIT.map(|it| it * (road.length() / 400.0).min(1.0));
                PitZone { from: road.wrap(-before), length, side: 1.0, branch: None }
            }),
        };
        let row = |(index, at)| on_road(layout, (at, 0.0), &format!("pickups[{index}]"));
        let rows = file.pickups.iter().flatten().enumerate().map(row);
        let own = rows.filter_map(|row| Some(row.map_err(|fault| findings.push(fault)).ok()?.0));
        let pickups = if file.pickups.is_some() { own.collect() } else { usual_pickups(layout) };
        let pads = file.boost_pads.iter().enumerate().map(|(index, pad)| {
            on_road(
                layout,
                (&pad.at, pad.offset.unwrap_or(0.0)),
                &format!("boost_pads[{index}].at"),
            )
        });
        let boost_pads =
            pads.filter_map(|pad| pad.map_err(|fault| findings.push(fault)).ok()).collect();
        Self { pit, pickups, boost_pads }
    }
}

fn own_pit(layout: &Layout, pit: &PitSpec) -> Result<PitZone, Finding> {
    let (from, length) = layout.places.run((&pit.from, "pit.from"), (&pit.to, "pit.to"))?;
    if length < SHORTEST_PIT {
        return Err(Finding::error("pit.to", format!("the pit zone is only {length:.0} m long"))
            .help(format!("make it at least {SHORTEST_PIT} m")));
    }
    let side = if pit.side == Some(Half::Left) { -1.0 } else { 1.0 };
    Ok(PitZone { from, length, side, branch: None })
}

fn pit_lane(road: &Road) -> Option<PitZone> {
    let number = road.branches().iter().position(|branch| branch.kind == BranchKind::Pit)?;
    let lane = &road.branches()[number];
    let [first, last] = [lane.boxes().start, lane.boxes().end].map(|own| lane.gain_at(own));
    let (from, side) = (road.wrap(lane.from + first), SIGNS[lane.sides[0]]);
    Some(PitZone { from, length: last - first, side, branch: Some(number) })
}

fn on_road(
    layout: &Layout,
    (at, offset): (&Place, f32),
    path: &str,
) -> Result<(f32, f32), Finding> {
    let distance = layout.places.distance(at, path)?;
    let frame = layout.road.frame_at(distance);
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
fn usual_pickups(layout: &Layout) -> Vec<f32> {
    let length = layout.finish - layout.start;
    let rows = (length / PICKUP_SPACING).round().clamp(1.0, 200.0);
    let spacing = length / rows;
    let row = |row: u32| {
        let shares = (-10..=10).map(|step| row as f32 + 0.5 + PICKUP_SEARCH * step as f32 / 10.0);
        let places = shares.map(|share| layout.start + share * spacing);
        let bend = |distance| curvature_near(layout.road, distance);
        places.min_by(|&a, &b| bend(a).total_cmp(&bend(b)))
    };
    (0..rows as u32).filter_map(row).collect()
}

/// The curvature summed over 40 m each way. A jump's gap or a stunt counts as a very tight bend.
fn curvature_near(road: &Road, distance: f32) -> f32 {
    let frames = (-8..=8).map(|step| road.frame_at(distance + 5.0 * step as f32));
    frames.map(|frame| frame.curvature.abs() + f32::from(frame.gap || frame.stunt)).sum()
}
