//! Builds the road from a file: its line, then its stretches and jumps, then its sides.

use std::collections::BTreeMap;

use chicane_data::{Finding, quoted};
use glam::{DVec3, Vec3, Vec3Swizzles};

use super::centre_line::CentreLine;
use super::curve::turn;
use super::grid::Grid;
use super::profile::smoothstep;
use super::ring::Ring;
use super::{Road, Roadside, Station, overpass, runoff, sides};
use crate::format::{Barrier, JumpSpec, Places, SideStyle, Structure, Surface, TrackFile};

/// The side of a cell of the road's grid, and the most road that may lie in one, in metres.
/// The work of keeping stretches apart grows with the square of that.
const CELL: f32 = 32.0;
const MOST_IN_A_CELL: usize = 800;

pub(crate) struct Built {
    pub(crate) road: Road,
    pub(crate) places: Places,
    /// The distance of each of the file's points.
    pub(crate) point_distances: Vec<f32>,
    /// The distance of each jump's lip.
    pub(crate) lips: Vec<f32>,
}

/// What the file says of one station.
#[derive(Clone, Copy)]
struct Plan {
    surface: Surface,
    structure: Structure,
    gap: bool,
    sides: [SideStyle; 2],
}

/// Fails only where there is no road to show; lesser faults are added to `findings`.
pub(crate) fn build(file: &TrackFile, findings: &mut Vec<Finding>) -> Result<Built, Finding> {
    let mut line = CentreLine::new(&file.road, findings)?;
    let ring = line.ring;
    let places = name_places(file, &line, findings);
    let mut plans = plan_stretches(file, &mut line, &places, findings);
    let mut lips = Vec::new();
    for (index, jump) in file.jumps.iter().enumerate() {
        match places.distance(&jump.at, &format!("jumps[{index}].at")) {
            Ok(lip) => {
                raise_jump(jump, lip, &mut line, &mut plans);
                lips.push(lip);
            }
            Err(finding) => findings.push(finding),
        }
    }
    let stations: Vec<_> = (0..ring.count).map(|i| station(&line, i, plans[i])).collect();
    let filed = stations.iter().map(Station::plan).enumerate().step_by(Road::GRID_STRIDE);
    let grid = Grid::new(CELL, filed);
    if grid.fullest().len() * Road::GRID_STRIDE > MOST_IN_A_CELL {
        let distance = grid.fullest()[0] as f32 * line.step as f32;
        let point = line.point_distances.partition_point(|&it| it <= distance).saturating_sub(1);
        let message = format!(
            "over {MOST_IN_A_CELL} m of road lie in one square of {CELL} m after this point"
        );
        let help = "keep one lap, and check that `x` and `z` are in metres";
        return Err(Finding::error(format!("road.points[{point}]"), message).help(help));
    }
    let mut road =
        Road { stations, step: line.step as f32, ring, grid, length: line.length as f32 };
    let curvatures: Vec<_> = road.stations.iter().map(|station| station.curvature).collect();
    for (station, curvature) in road.stations.iter_mut().zip(ring.blur(&curvatures, 1)) {
        station.curvature = curvature;
    }
    overpass::find_bridges_and_crossings(&mut road);
    let styles: Vec<_> = plans.iter().map(|plan| plan.sides).collect();
    sides::choose(&mut road, &styles, file.theme.unwrap_or_default());
    runoff::fit(&mut road);
    overpass::open_crossings(&mut road);
    Ok(Built { road, places, point_distances: line.point_distances, lips })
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
    Places { named, origin, length, is_loop: line.ring.is_loop }
}

fn plan_stretches(
    file: &TrackFile,
    line: &mut CentreLine,
    places: &Places,
    findings: &mut Vec<Finding>,
) -> Vec<Plan> {
    let (style, ring) = (file.road.style, line.ring);
    let surface = style.surface.unwrap_or(Surface::Tarmac);
    let plain = Plan { surface, structure: Structure::Ground, gap: false, sides: style.sides() };
    let mut plans = vec![plain; ring.count];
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
            let plan = &mut plans[i];
            plan.surface = stretch.style.surface.unwrap_or(plan.surface);
            plan.structure = stretch.structure.unwrap_or(plan.structure);
            plan.sides = [left.over(plan.sides[0]), right.over(plan.sides[1])];
        }
        if let Some(width) = stretch.width {
            blend_in(&mut line.widths, ring, [first, count], width, 30.0);
        }
        if let Some(bank) = stretch.bank {
            blend_in(&mut line.banks, ring, [first, count], bank, 30.0 + 4.0 * bank.abs());
        }
    }
    for (index, point) in file.road.points.iter().enumerate() {
        let from = if index == 0 { 0 } else { steps(line.point_distances[index]) };
        let to = line.point_distances.get(index + 1).map_or(ring.count, |&next| steps(next));
        for plan in plans.iter_mut().take(to).skip(from) {
            plan.surface = point.surface.unwrap_or(plan.surface);
            plan.structure = point.structure.unwrap_or(plan.structure);
        }
    }
    plans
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
fn raise_jump(jump: &JumpSpec, lip: f32, line: &mut CentreLine, plans: &mut [Plan]) {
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
        plans[i].gap |= (0.0..gap).contains(&past);
    }
}

fn station(line: &CentreLine, index: usize, plan: Plan) -> Station {
    let [before, here, after] = [-1, 0, 1].map(|by| line.centres[line.ring.step(index, by)]);
    let forward = (after - before).normalize_or(DVec3::X).as_vec3();
    let level_right = forward.cross(Vec3::Y).normalize_or(Vec3::Z);
    let (sin, cos) = libm::sincosf(line.banks[index].to_radians());
    let right = level_right * cos + level_right.cross(forward) * sin;
    let (arriving, leaving) = ((here - before).xz(), (after - here).xz());
    let is_end = arriving.length().min(leaving.length()) == 0.0;
    let half_width = line.widths[index] / 2.0;
    let bare =
        Roadside { limit: half_width, kerb: 0.0, verge: Surface::Grass, barrier: Barrier::None };
    Station {
        centre: here.as_vec3(),
        forward,
        right,
        up: right.cross(forward),
        half_width,
        curvature: if is_end { 0.0 } else { (turn(arriving, leaving) / line.step) as f32 },
        surface: plan.surface,
        structure: plan.structure,
        gap: plan.gap,
        sides: [bare; 2],
    }
}
