//! Builds the road from a file: its line; its stretches, jumps and stunts; its sides; its branches.

use std::collections::BTreeMap;

use chicane_data::{Finding, quoted};

use super::centre_line::{CentreLine, Heights};
use super::profile::smoothstep;
use super::ring::Ring;
use super::sections::{CELL, Section, apply_points, bare_road};
use super::{Road, branches, overpass, runoff, sides, stunts};
use crate::format::{JumpSpec, Places, TrackFile};
use crate::remap::Remap;

/// The most road that may lie in one cell of its grid, in metres. The work of keeping stretches
/// apart grows with the square of that.
const MOST_IN_A_CELL: usize = 800;

pub(crate) struct Built {
    pub(crate) road: Road,
    pub(crate) places: Places,
    /// The distance of each of the file's points.
    pub(crate) point_distances: Vec<f32>,
    /// The distance of each jump's lip.
    pub(crate) lips: Vec<f32>,
}

/// Fails only where there is no road to show; lesser faults are added to `findings`.
pub(crate) fn build(file: &TrackFile, findings: &mut Vec<Finding>) -> Result<Built, Finding> {
    let heights = if file.format == 1 { Heights::ZeroUnlessGiven } else { Heights::Blended };
    let mut line = CentreLine::new(&file.road, heights, findings)?;
    let mut places = name_places(file, &line, findings);
    let mut sections = plan_stretches(file, &mut line, &places, findings);
    let mut lips = Vec::new();
    for (index, jump) in file.jumps.iter().enumerate() {
        match places.distance(&jump.at, &format!("jumps[{index}].at")) {
            Ok(lip) => {
                raise_jump(jump, lip, &mut line, &mut sections);
                lips.push(lip);
            }
            Err(finding) => findings.push(finding),
        }
    }
    if let Some(start) = file.road.start.as_ref().filter(|_| line.ring.is_loop) {
        let start = places.distance(start, "road.start").map_err(|finding| findings.push(finding));
        let sample =
            line.ring.step(0, (f64::from(start.unwrap_or(0.0)) / line.step).round() as isize);
        line.start_at(sample);
        sections.rotate_left(sample);
        places.remap.start = (sample as f64 * line.step) as f32;
    }
    let stunts = stunts::build(&file.stunts, (&mut line, &mut sections), &mut places, findings);
    let mut road = bare_road(&line, &sections);
    if road.grid.fullest().len() * Road::GRID_STRIDE > MOST_IN_A_CELL {
        let distance =
            places.written(road.distance_of(road.grid.fullest()[0] as usize)) + places.origin;
        let point = line.point_distances.partition_point(|&it| it <= distance).saturating_sub(1);
        let message = format!(
            "over {MOST_IN_A_CELL} m of road lie in one square of {CELL} m after this point"
        );
        let help = "keep one lap, and check that `x` and `z` are in metres";
        return Err(Finding::error(format!("road.points[{point}]"), message).help(help));
    }
    road.stunts = stunts::list(&road, &stunts, &places);
    overpass::find_bridges_and_crossings(&mut road);
    let styles: Vec<_> = sections.iter().map(|section| section.sides).collect();
    sides::choose(&mut road, &styles, &file.theme_spec);
    runoff::fit(&mut road);
    overpass::open_crossings(&mut road);
    branches::build(file, &mut road, &places, findings);
    let [point_distances, lips] = [line.point_distances, lips]
        .map(|all| all.into_iter().map(|it| places.built(it)).collect());
    Ok(Built { road, places, point_distances, lips })
}

fn name_places(file: &TrackFile, line: &CentreLine, findings: &mut Vec<Finding>) -> Places {
    let mut named = BTreeMap::new();
    for (index, point) in file.road.points.iter().enumerate() {
        if let Some(name) = &point.name
            && named.insert(name.trim().to_owned(), line.point_distances[index]).is_some()
        {
            let message = format!("two points are named {}", quoted(name));
            let path = format!("road.points[{index}].name");
            findings.push(Finding::error(path, message).help("rename one of them"));
        }
    }
    let (origin, length) = (line.point_distances[0], line.length as f32);
    Places { named, origin, length, is_loop: line.ring.is_loop, remap: Remap::default() }
}

fn plan_stretches(
    file: &TrackFile,
    line: &mut CentreLine,
    places: &Places,
    findings: &mut Vec<Finding>,
) -> Vec<Section> {
    let ring = line.ring;
    let mut sections = vec![Section::plain(&file.road.style); ring.count];
    let step = line.step as f32;
    let steps = |metres: f32| (metres / step).round() as usize;
    for (index, stretch) in file.stretches.iter().enumerate() {
        let paths = ["from", "to"].map(|key| format!("stretches[{index}].{key}"));
        let (first, count) = match places.run((&stretch.from, &paths[0]), (&stretch.to, &paths[1]))
        {
            Ok((start, length)) => (steps(start), steps(length)),
            Err(finding) => {
                findings.push(finding);
                continue;
            }
        };
        let [left, right] = stretch.style.sides();
        for i in ring.around(first, 0, count.saturating_sub(1)) {
            let section = &mut sections[i];
            section.surface = stretch.style.surface.unwrap_or(section.surface);
            section.structure = stretch.structure.unwrap_or(section.structure);
            section.sides = [left.over(section.sides[0]), right.over(section.sides[1])];
        }
        if let Some(width) = stretch.width {
            blend_in(&mut line.widths, ring, [first, count], width, 30.0);
        }
        if let Some(bank) = stretch.bank {
            // No car could stay on a wall that went on far beyond its bend.
            let margin = if bank.abs() > 45.0 { 60.0 } else { 30.0 + 4.0 * bank.abs() };
            blend_in(&mut line.banks, ring, [first, count], bank, margin);
        }
    }
    apply_points(&mut sections, &file.road.points, line);
    sections
}

/// Sets a run of samples to `value`, and eases `margin` samples on each side towards it.
fn blend_in(values: &mut [f32], ring: Ring, run: [usize; 2], value: f32, margin: f32) {
    let [first, count] = run;
    let (first, last) = (ring.step(first, 0), ring.step(first, count as isize));
    for (i, old) in values.iter_mut().enumerate() {
        let inside = (ring.is_loop || i >= first) && (i + ring.count - first) % ring.count <= count;
        let outside = if inside { 0 } else { ring.apart(i, first).min(ring.apart(i, last)) };
        *old += (value - *old) * smoothstep(margin, 0.0, outside as f32);
    }
}

/// The ramp is a parabola, so that its foot is smooth. The landing starts lower than the lip,
/// so that a car which only just clears the gap still comes down on top of it.
fn raise_jump(jump: &JumpSpec, lip: f32, line: &mut CentreLine, sections: &mut [Section]) {
    let (height, ring) = (jump.height.unwrap_or(1.2), line.ring);
    let ramp = jump.ramp.unwrap_or(20.0 * height).round();
    let gap = jump.gap.unwrap_or(0.0).round();
    let (landing, top) = (30.0 * height, if gap > 0.0 { 0.4 * height } else { height });
    let lip = (f64::from(lip) / line.step).round() as isize;
    for offset in -(ramp as isize)..(gap + landing) as isize {
        if !ring.is_loop && !(0..ring.count as isize).contains(&(lip + offset)) {
            continue;
        }
        let (i, past) = (ring.step(0, lip + offset), offset as f32);
        line.centres[i].y += f64::from(if past <= 0.0 {
            height * (1.0 + past / ramp) * (1.0 + past / ramp)
        } else if past < gap {
            height + (top - height) * past / gap
        } else {
            top * smoothstep(gap + landing, gap, past)
        });
        sections[i].gap |= (0.0..gap).contains(&past);
    }
}
