//! A branch's centre line. At each end it lies in the main road's own plane.

use std::ops::Range;

use chicane_data::Finding;
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::format::{
    Barrier, BranchKind, BranchSpec, Half, Place, PointSpec, RoadSpec, SideStyle, Structure,
    Surface, TrackFile,
};
use crate::road::centre_line::{CentreLine, Heights};
use crate::road::profile::{Profile, smoothstep};
use crate::road::sections::{Section, apply_points, bare_road};
use crate::road::{Road, RoadPosition, SIGNS, runoff, sides};

const USUAL_WIDTH: f32 = 8.0;
/// A branch follows the main road for so many metres, and curves away at this radius.
const LEAD: [f32; 4] = [0.0, 2.0, 10.0, 20.0];
const PARTING_RADIUS: f32 = 70.0;
/// A branch with no points keeps this far from the main road's edge, and moves out over this far.
const LANE_GAP: f32 = 6.0;
const LANE_TAPER: f32 = 80.0;
/// The least length of main road from a fork to its join, in metres.
const SHORTEST: f32 = 120.0;
/// A junction ends where the edges are this many metres apart, which is room for two barriers.
const APART: f32 = 2.6;
/// Past a junction, a branch stays in the main road's plane for this many samples. Its slope and
/// its banking then become its own over this many metres.
const DRAPED: usize = 10;
const EASING: f32 = 40.0;

pub(super) struct Course {
    pub(super) road: Road,
    /// The sides of the main road on which it forks and rejoins.
    pub(super) sides: [usize; 2],
    /// The stations between its junctions.
    pub(super) apart: Range<usize>,
    /// For each station that lies in the main road's plane, the metres of that since the fork.
    pub(super) beside: Vec<Option<f32>>,
}

/// `from` is the fork's distance along the main road, and `span` that from there to the join.
pub(super) fn lay(
    file: &TrackFile,
    spec: &BranchSpec,
    main: &Road,
    [from, span]: [f32; 2],
    path: &str,
) -> Result<Course, Finding> {
    if span < SHORTEST {
        let message =
            format!("this is {span:.0} m after the fork, and must be at least {SHORTEST} m");
        return Err(Finding::error(format!("{path}.to"), message).help("move it further on"));
    }
    if let Some(index) = spec.points.iter().position(|it| it.bank.is_some() || it.name.is_some()) {
        let message = "a branch's point takes no `bank` or `name`";
        return Err(Finding::error(format!("{path}.points[{index}]"), message).help("remove it"));
    }
    let ends = [from, from + span];
    let (points, sides) = points(spec, main, ends);
    // With both lines given, no road is added before or after.
    let line_at = || Some(Place::Distance(0.0));
    let road_spec = RoadSpec {
        width: Some(spec.width.unwrap_or(USUAL_WIDTH)),
        is_loop: Some(false),
        start: line_at(),
        finish: line_at(),
        style: spec.style,
        points: points.iter().map(|point| PointSpec { y: None, ..point.clone() }).collect(),
    };
    let mut line = CentreLine::new(&road_spec, Heights::ZeroUnlessGiven, &mut Vec::new()).map_err(
        |mut finding| {
            finding.path = path.to_owned();
            finding
        },
    )?;

    let count = line.ring.count;
    let fork = junction(&line, main, (ends[0], sides[0]), 0..count, path)?;
    let join = junction(&line, main, (ends[1], sides[1]), (0..count).rev(), path)?;
    if fork + join + 2 * DRAPED + 4 > count {
        return Err(never_leaves(path));
    }
    let (apart, mut beside) = (fork..count - 1 - join, vec![None; count]);
    let free = match spec.points.is_empty() {
        true => count..count,
        false => apart.start + DRAPED..apart.end - DRAPED,
    };
    drape(&mut line, main, (from, 0.0), 0..free.start, &mut beside);
    drape(&mut line, main, (from, span), (free.end..count).rev(), &mut beside);
    if !free.is_empty() {
        span_heights(&mut line, &points, free);
    }

    let mut sections = vec![Section::plain(&spec.style); count];
    apply_points(&mut sections, &points, &line);
    for (index, section) in sections.iter_mut().enumerate() {
        if !apart.contains(&index) {
            section.structure = Structure::Ground;
        }
        section.sides = section.sides.map(|side| side.over(usual_style(spec)));
    }
    let mut road = bare_road(&line, &sections);
    let styles: Vec<_> = sections.iter().map(|section| section.sides).collect();
    sides::choose(&mut road, &styles, &file.theme_spec);
    runoff::fit(&mut road);
    Ok(Course { road, sides, apart, beside })
}

fn usual_style(spec: &BranchSpec) -> SideStyle {
    let is_pit = spec.kind == Some(BranchKind::Pit);
    SideStyle {
        barrier: is_pit.then_some(Barrier::Concrete),
        kerbs: is_pit.then_some(false),
        runoff: Some(if is_pit { 1.0 } else { 2.5 }),
        verge: is_pit.then_some(Surface::Tarmac),
    }
}

fn never_leaves(path: &str) -> Finding {
    Finding::error(path, "this branch does not get clear of the main road")
        .help("move its points further to the side, or make it longer")
}

/// All of its points, with those that lead it off the main road and back on; and its sides.
fn points(spec: &BranchSpec, main: &Road, ends: [f32; 2]) -> (Vec<PointSpec>, [usize; 2]) {
    let width = spec.width.unwrap_or(USUAL_WIDTH);
    // Its outer edge is `out` metres beyond the main road's. Where it is inside, it is the narrower.
    let beside = |distance: f32, side: usize, out: f32| {
        let frame = main.frame_at(distance);
        let width = width.min(2.0 * frame.half_width - 0.5 + out);
        let place =
            frame.centre + frame.right * (SIGNS[side] * (frame.half_width + out - width / 2.0));
        PointSpec {
            x: place.x.into(),
            z: place.z.into(),
            width: Some(width),
            ..PointSpec::default()
        }
    };
    let (Some(first), Some(last)) = (spec.points.first(), spec.points.last()) else {
        let (side, span) = (usize::from(spec.side != Some(Half::Left)), ends[1] - ends[0]);
        let (steps, taper) = ((span / 4.0).round(), LANE_TAPER.min(0.4 * span));
        let point = |step: usize| {
            let along = span * step as f32 / steps;
            let out = (LANE_GAP + width) * smoothstep(0.0, taper, along.min(span - along));
            beside(ends[0] + along, side, out)
        };
        return ((0..=steps as usize).map(point).collect(), [side; 2]);
    };
    let lead = LEAD[LEAD.len() - 1];
    let side_of = |point: &PointSpec, distance: f32| {
        main.stations[main.index_at(distance)].side_of(Vec2::new(point.x as f32, point.z as f32))
    };
    let sides = [side_of(first, ends[0] + lead), side_of(last, ends[1] - lead)];
    let out = |along: f32| along * along / (2.0 * PARTING_RADIUS);
    let leaving = LEAD.map(|along| beside(ends[0] + along, sides[0], out(along)));
    let joining = LEAD.map(|along| beside(ends[1] - along, sides[1], out(along)));
    let points =
        leaving.into_iter().chain(spec.points.iter().cloned()).chain(joining.into_iter().rev());
    (points.collect(), sides)
}

/// Where a sample is on the main road, near a distance of that, whatever its height.
fn on_main(line: &CentreLine, main: &Road, index: usize, near: f32) -> (RoadPosition, Vec3) {
    let mut point = line.centres[index].as_vec3().with_y(main.frame_at(near).centre.y);
    let mut position = RoadPosition { distance: near, ..RoadPosition::default() };
    for _ in 0..3 {
        position = main.locate(point, position.distance);
        point.y -= position.height / main.frame_at(position.distance).up.y.max(0.5);
    }
    (position, point)
}

/// The number of samples, from one end, until the branch is clear of the main road.
fn junction(
    line: &CentreLine,
    main: &Road,
    (mut near, side): (f32, usize),
    samples: impl Iterator<Item = usize>,
    path: &str,
) -> Result<usize, Finding> {
    for (number, index) in samples.enumerate() {
        let (position, point) = on_main(line, main, index, near);
        let (frame, half_width) = (main.frame_at(position.distance), line.widths[index] / 2.0);
        near = position.distance;
        let beyond_edge = SIGNS[side] * position.lateral - frame.half_width;
        if frame.gap || frame.structure != Structure::Ground {
            return Err(Finding::error(path, "a junction must be on the ground, in the open")
                .help("move it clear of gaps, stunts, bridges and tunnels")
                .at(point));
        } else if beyond_edge + half_width < -0.3 {
            return Err(Finding::error(path, "this branch turns back across the main road")
                .help("keep its first and last points well to one side, 50 m or more from its ends")
                .at(point));
        } else if beyond_edge - half_width > APART {
            return Ok(number);
        }
    }
    Err(never_leaves(path))
}

/// Lays samples in the main road's plane. The first is `gain` metres of that after the fork.
fn drape(
    line: &mut CentreLine,
    main: &Road,
    (fork, mut gain): (f32, f32),
    samples: impl Iterator<Item = usize>,
    beside: &mut [Option<f32>],
) {
    for index in samples {
        let (position, point) = on_main(line, main, index, fork + gain);
        gain += main.offset(main.wrap(fork + gain), position.distance);
        let [before, after] = [-1, 1].map(|by| line.centres[line.ring.step(index, by)].xz());
        let (way, up) =
            ((after - before).as_vec2().normalize_or_zero(), main.frame_at(position.distance).up);
        let forward = Vec3::new(way.x, -way.dot(up.xz()) / up.y, way.y).normalize_or_zero();
        let level = forward.cross(Vec3::Y).normalize_or_zero();
        line.banks[index] = libm::atan2f(-level.dot(up), level.cross(forward).dot(up)).to_degrees();
        (line.centres[index].y, beside[index]) = (point.y.into(), Some(gain));
    }
}

/// Takes the `free` samples from one draped end to the other, through any heights that are given.
fn span_heights(line: &mut CentreLine, points: &[PointSpec], free: Range<usize>) {
    let ends = [free.start - 1, free.end];
    let given = points.iter().zip(&line.point_distances);
    let given =
        given.filter_map(|(point, &distance)| Some((f64::from(distance) / line.step, point.y?)));
    let [first, last] = ends.map(|index| (index as f64, line.centres[index].y));
    let mut knots = vec![first];
    knots.extend(given.filter(|(at, _)| (first.0 + 5.0..last.0 - 5.0).contains(at)));
    knots.push(last);
    knots.dedup_by(|a, b| a.0 - b.0 < 0.01);
    let (places, heights): (Vec<_>, Vec<_>) = knots.into_iter().unzip();
    let profile = Profile::new(&places, heights);
    // At each end: how much steeper the draped road is, going inwards, and its banking.
    let edges = [(ends[0], 1), (ends[1], -1)].map(|(end, inwards)| {
        let [outer, inner] = [-inwards, inwards].map(|by| line.ring.step(end, by));
        let draped = line.centres[end].y - line.centres[outer].y;
        (end, draped - (profile.at(inner as f64) - line.centres[end].y), line.banks[end])
    });
    let easing = EASING.min(free.len() as f32 / 2.0);
    for index in free {
        line.centres[index].y = profile.at(index as f64);
        for (end, slope, bank) in edges {
            let along = index.abs_diff(end) as f32;
            let left = (1.0 - along / easing).max(0.0);
            line.centres[index].y += slope * f64::from(along * left * left);
            line.banks[index] += bank * smoothstep(0.0, 1.0, left);
        }
    }
}
