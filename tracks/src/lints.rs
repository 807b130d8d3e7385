//! Faults of design in a track that can be built: a jump on the grid, a run that goes the long way
//! round, banking that leans outwards, and a name that is too long.
//!
//! The first release took all of these, so their errors do not stop a track in format 1 from loading.

use chicane_data::Finding;

use crate::format::{Place, Structure};
use crate::layout::{GRID_LENGTH, Layout};

/// In characters.
const LONGEST_NAME: usize = 80;
/// A run over more than this share of the lap may have been meant for the rest of it.
const MOST_OF_A_LAP: f32 = 0.8;
/// Less banking than this, in degrees, is an off-camber corner of the ordinary kind.
const STEEP_BANK: f32 = 12.0;
/// The least turn under banking that counts as a corner, in radians.
const CORNER: f32 = 0.3;
/// A point's banking is judged over so many metres on each side of it.
const POINT_REACH: f32 = 30.0;

pub(crate) fn run(layout: &Layout) -> Vec<Finding> {
    let mut findings = Vec::new();
    long_names(layout, &mut findings);
    jumps_on_grid(layout, &mut findings);
    swapped_ends(layout, &mut findings);
    adverse_banks(layout, &mut findings);
    findings
}

fn long_names(layout: &Layout, findings: &mut Vec<Finding>) {
    let is_long = |name: &str| name.chars().nth(LONGEST_NAME).is_some();
    let points = layout.file.road.points.iter().enumerate();
    let points = points.filter(|(_, point)| point.name.as_deref().is_some_and(is_long));
    let title = is_long(&layout.file.name).then(|| "name".to_owned());
    for path in
        title.into_iter().chain(points.map(|(index, _)| format!("road.points[{index}].name")))
    {
        let message = format!("this name is over the limit of {LONGEST_NAME} characters");
        findings.push(Finding::error(path, message).help("shorten it"));
    }
}

fn jumps_on_grid(layout: &Layout, findings: &mut Vec<Finding>) {
    let road = layout.road;
    let is_on_grid = |from: f32, length: f32| {
        let past_back = from + length - (layout.start - GRID_LENGTH);
        let past_back =
            if road.is_loop() { past_back.rem_euclid(road.length()) } else { past_back };
        length > 0.0 && past_back > 0.0 && past_back < GRID_LENGTH + length
    };
    for (index, jump) in layout.file.jumps.iter().enumerate() {
        let path = format!("jumps[{index}].at");
        let Ok(lip) = layout.places.distance(&jump.at, &path) else { continue };
        let ramp = jump.ramp.unwrap_or(20.0 * jump.height.unwrap_or(1.2));
        let finding = if is_on_grid(lip, jump.gap.unwrap_or(0.0).round()) {
            Finding::error(path, "this jump is on the grid: cars would start in its gap")
        } else if is_on_grid(lip - ramp, ramp) {
            Finding::warning(path, "this jump is on the grid: cars would start on its ramp")
        } else {
            continue;
        };
        let help = format!("keep it clear of the {GRID_LENGTH} m before the start line");
        findings.push(finding.help(help).at(road.frame_at(lip).centre));
    }
}

fn swapped_ends(layout: &Layout, findings: &mut Vec<Finding>) {
    let (file, lap) = (layout.file, layout.road.length());
    // `covers` is what the lap has become, if that is unlikely even of a run in racing order.
    let mut check = |path: String, key: &str, [from, to]: [&Place; 2], covers: Option<&str>| {
        let Ok((start, length)) = layout.places.run((from, ""), (to, "")) else { return };
        let is_backwards = start + length > lap + 1.0;
        // From a place to itself is the whole lap, and is meant.
        if layout.road.is_loop()
            && (MOST_OF_A_LAP * lap..lap - 1.0).contains(&length)
            && (is_backwards || covers.is_some())
        {
            let (share, covers) = (100.0 * length / lap, covers.unwrap_or("between them"));
            let message =
                format!("`{key}` and `to` look swapped: {share:.0}% of the lap is {covers}");
            let help = format!(
                "a run goes in racing order; swap them for the other {:.0} m",
                lap - length
            );
            let place = layout.road.frame_at(start).centre;
            findings.push(Finding::warning(format!("{path}.{key}"), message).help(help).at(place));
        }
    };
    for (index, stretch) in file.stretches.iter().enumerate() {
        let covers = match stretch.structure {
            Some(Structure::Tunnel) => Some("a tunnel"),
            Some(Structure::Bridge) => Some("a bridge"),
            _ => None,
        };
        check(format!("stretches[{index}]"), "from", [&stretch.from, &stretch.to], covers);
    }
    if let Some(pit) = &file.pit {
        check("pit".to_owned(), "from", [&pit.from, &pit.to], Some("the pit zone"));
    }
    let props = file.props.iter().enumerate().map(|(index, prop)| ("props", index, &prop.site));
    let lamps = file.lamps.iter().enumerate().map(|(index, lamp)| ("lamps", index, &lamp.site));
    for (list, index, site) in props.chain(lamps) {
        if let (Some(at), Some(to)) = (&site.at, &site.to) {
            check(format!("{list}[{index}]"), "at", [at, to], None);
        }
    }
}

fn adverse_banks(layout: &Layout, findings: &mut Vec<Finding>) {
    let (file, road) = (layout.file, layout.road);
    let mut check = |path: String, bank: f32, from: f32, length: f32| {
        let stations = road.ring.around(road.index_at(from), 0, (length / road.step) as usize);
        let turn: f32 = stations.map(|index| road.stations[index].curvature * road.step).sum();
        // A turn to the right is positive, and so is a raised right edge.
        if turn * bank.signum() > CORNER {
            let message = format!("{}° of banking leans the wrong way", bank.abs());
            let way = if turn > 0.0 { "right" } else { "left" };
            let help =
                format!("the road turns {way} here, so {} would raise its outer edge", -bank);
            let place = road.frame_at(from + length / 2.0).centre;
            findings.push(Finding::warning(path, message).help(help).at(place));
        }
    };
    let steep = |bank: Option<f32>| bank.filter(|bank| bank.abs() >= STEEP_BANK);
    for (index, stretch) in file.stretches.iter().enumerate() {
        if let Some(bank) = steep(stretch.bank)
            && let Ok((from, length)) = layout.places.run((&stretch.from, ""), (&stretch.to, ""))
        {
            check(format!("stretches[{index}].bank"), bank, from, length);
        }
    }
    for (index, (point, built)) in file.road.points.iter().zip(layout.points).enumerate() {
        if let Some(bank) = steep(point.bank) {
            let path = format!("road.points[{index}].bank");
            check(path, bank, built.distance - POINT_REACH, 2.0 * POINT_REACH);
        }
    }
}
