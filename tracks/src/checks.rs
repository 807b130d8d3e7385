//! The faults that a schema cannot see: those in the shape of the road.

use chicane_data::Finding;
use glam::Vec3Swizzles;

use crate::format::{Structure, TimeOfDay};
use crate::layout::{GRID_SLOTS, Layout};
use crate::road::{BARRIER_ROOM, HEADROOM, Road, Station};

/// The least radius of a corner's inner edge, in metres.
pub(crate) const INNER_RADIUS: f32 = 0.8;
/// Slopes, as rise over run, that no car can race on and that few can.
const IMPOSSIBLE_SLOPE: f32 = 0.45;
const STEEP_SLOPE: f32 = 0.28;
/// The fastest that banking may change without a warning, in radians a metre.
const SHARP_TWIST: f32 = 0.02;
/// In stations.
const STUNT_LEAD: usize = 20;
/// Points within this many metres of one line are in line: no corner could turn in so little.
const IN_LINE: f32 = 2.5;

pub(crate) fn run(layout: &Layout, findings: &mut Vec<Finding>) {
    settings(layout, findings);
    layout.file.surroundings.iter().for_each(|spec| crate::site::check(spec, findings));
    corners(layout, findings);
    slopes(layout, findings);
    overlaps(layout, findings);
    branches(layout, findings);
    stunts(layout, findings);
}

/// A loop whose points are in line has to come back along itself. It is only unfinished, and
/// makes no road.
pub(crate) fn flat_loop(layout: &Layout) -> Option<Finding> {
    let places = || layout.points.iter().map(|point| point.position.xz());
    let first = places().next()?;
    let farthest = places().max_by(|a, b| a.distance(first).total_cmp(&b.distance(first)))?;
    let way = (farthest - first).try_normalize()?;
    let is_in_line = places().all(|place| way.perp_dot(place - first).abs() < IN_LINE);
    (layout.road.is_loop() && is_in_line).then(|| {
        Finding::error("road.points", "the points are all in line, so the loop has no way back")
            .help("add points to one side, or set \"loop\": false for a stage")
    })
}

fn settings(layout: &Layout, findings: &mut Vec<Finding>) {
    let file = layout.file;
    if file.name.trim().is_empty() {
        findings.push(Finding::error("name", "the name is empty").help("give the track a name"));
    }
    findings.extend(file.time.as_ref().and_then(TimeOfDay::fault));
    if file.medals.is_some_and(|times| times.gold > times.silver || times.silver > times.bronze) {
        let help = "gold is the shortest time and bronze the longest";
        findings.push(Finding::error("medals", "the medal times are out of order").help(help));
    }
    if !layout.road.is_loop() && file.laps.is_some_and(|laps| laps != 1) {
        findings.push(Finding::warning("laps", "a stage is driven once").help("remove `laps`"));
    }
    let open = layout.road.stations.iter().filter(|station| station.structure != Structure::Tunnel);
    let lowest = open.map(|station| station.centre.y).fold(f32::MAX, f32::min);
    if file.landscape.water.is_some_and(|water| water > lowest) {
        let help = format!("the lowest road is at {lowest:.1} m; put the water below that");
        findings.push(Finding::warning("landscape.water", "the road runs under water").help(help));
    }
}

/// The worst station of each run where `badness` is over 0.
fn worst(road: &Road, badness: impl Fn(usize) -> f32) -> Vec<usize> {
    let worst_of = |(first, count): (usize, usize)| {
        road.ring.around(first, 0, count - 1).max_by(|&a, &b| badness(a).total_cmp(&badness(b)))
    };
    road.ring.runs(|i| badness(i) > 0.0).into_iter().filter_map(worst_of).collect()
}

/// The path of the file's point that is nearest to a station.
fn path_near(layout: &Layout, station: usize) -> String {
    let (points, distance) = (layout.points, layout.road.distance_of(station));
    let next = layout.points_up_to(distance.next_down());
    let apart = |&point: &usize| {
        layout.road.ring.apart(layout.road.index_at(points[point].distance), station)
    };
    let nearest = [next.saturating_sub(1), next % points.len()].into_iter().min_by_key(apart);
    format!("road.points[{}]", nearest.unwrap_or(0))
}

/// Reports a fault once for each point, however many stations have it.
fn add_once(finding: Finding, findings: &mut Vec<Finding>) {
    if findings.last().is_none_or(|last| last.path != finding.path) {
        findings.push(finding);
    }
}

/// Over 0 where a corner is too tight for its width.
fn tightness(station: &Station) -> f32 {
    station.curvature.abs() * (station.half_width + INNER_RADIUS) - 1.0
}

/// As rise over run, wherever a car must be able to stand.
fn slope_at(station: &Station) -> f32 {
    let rise = station.forward.y.abs();
    if station.gap || station.stunt { 0.0 } else { rise / (1.0 - rise * rise).max(1e-6).sqrt() }
}

/// Format 1 levels a stage out within its first and last spans, which steepens their middles. That
/// is none of the designer's doing, so there the slope from point to point is what is judged.
fn slope_as_drawn(layout: &Layout, station: usize) -> Option<f32> {
    let next = layout.points_up_to(layout.road.distance_of(station));
    let is_end_span = next == 1 || next + 1 == layout.points.len();
    let ends = layout.points.get(next.checked_sub(1)?..=next)?;
    let (rise, along) =
        (ends[1].position.y - ends[0].position.y, ends[1].distance - ends[0].distance);
    (layout.file.format == 1 && !layout.road.is_loop() && is_end_span && rise != 0.0)
        .then(|| rise.abs() / (along * along - rise * rise).max(1e-6).sqrt())
}

fn corners(layout: &Layout, findings: &mut Vec<Finding>) {
    let stations = &layout.road.stations;
    for index in worst(layout.road, |i| tightness(&stations[i])) {
        let (radius, width) =
            (1.0 / stations[index].curvature.abs(), 2.0 * stations[index].half_width);
        let message = format!(
            "this corner is too tight: its radius is {radius:.1} m, and a road {width:.1} m wide \
             needs {:.1} m",
            width / 2.0 + INNER_RADIUS
        );
        let help = match (2.0 * (radius - INNER_RADIUS)).floor() {
            fits if fits >= 4.0 => format!("spread the points out, or narrow the road to {fits} m"),
            _ => "spread the points out, or check that they are in order".to_owned(),
        };
        let finding = Finding::error(path_near(layout, index), message).help(help);
        add_once(finding.at(stations[index].centre), findings);
    }
}

/// Of the points before and after a station, that whose height is further from its neighbours'.
fn odder_end(layout: &Layout, station: usize) -> usize {
    let (points, distance) = (layout.points, layout.road.distance_of(station));
    let (next, count) = (layout.points_up_to(distance.next_down()), points.len());
    let height = |point: usize| points[point % count].position.y;
    let oddness = |&point: &usize| {
        let before = if point > 0 || layout.road.is_loop() { point + count - 1 } else { point };
        let after = if point + 1 < count || layout.road.is_loop() { point + 1 } else { point };
        (2.0 * height(point) - height(before) - height(after)).abs()
    };
    let ends = [next.saturating_sub(1), next % count].into_iter();
    ends.max_by(|a, b| oddness(a).total_cmp(&oddness(b))).unwrap_or(0)
}

fn slopes(layout: &Layout, findings: &mut Vec<Finding>) {
    let (road, stations) = (layout.road, &layout.road.stations);
    let slope = |i: usize| slope_at(&stations[i]);
    for index in worst(road, |i| slope(i) - STEEP_SLOPE) {
        let is_gentle = slope_as_drawn(layout, index).is_some_and(|drawn| drawn <= STEEP_SLOPE);
        if is_gentle && slope(index) <= IMPOSSIBLE_SLOPE {
            continue;
        }
        let percent = (slope(index) * 100.0).ceil();
        let path = format!("road.points[{}].y", odder_end(layout, index));
        let finding = match slope(index) > IMPOSSIBLE_SLOPE {
            true => Finding::error(path, format!("a slope of {percent:.0}% cannot be driven")),
            false => Finding::warning(path, format!("a slope of {percent:.0}% is very steep")),
        };
        let note = match layout.file.format {
            1 => ". A point without `y` is at 0; with \"format\": 2, its height is blended",
            _ => "",
        };
        let help = format!(
            "keep it under {:.0}%: bring the heights closer or move the points apart{note}",
            STEEP_SLOPE * 100.0
        );
        add_once(finding.help(help).at(stations[index].centre), findings);
    }
    let twist = |i: usize| (stations[road.ring.step(i, 1)].right.y - stations[i].right.y).abs();
    for index in worst(road, |i| twist(i) - SHARP_TWIST) {
        // A stunt, and the road that leads on to it, twist by design.
        if road.ring.around(index, STUNT_LEAD, STUNT_LEAD).any(|i| stations[i].stunt) {
            continue;
        }
        let path = path_near(layout, index) + ".bank";
        let finding = Finding::warning(path, "the banking changes sharply enough to lift a wheel");
        let help = "spread the change over more road. A point without `bank` is level";
        add_once(finding.help(help).at(stations[index].centre), findings);
    }
}

fn overlaps(layout: &Layout, findings: &mut Vec<Finding>) {
    let road = layout.road;
    // For each station, the deepest clash with an earlier one: how deep, and with which.
    let clash = |index: usize| {
        let here = &road.stations[index];
        let earlier = road.neighbours(index, BARRIER_ROOM).filter(|&(other, _)| other < index);
        let clashes = earlier.filter(|(_, there)| {
            let rise = (here.centre.y - there.centre.y).abs();
            let level =
                [here, there].iter().all(|station| station.structure == Structure::Crossing);
            rise < HEADROOM && !(level && rise < 0.15)
        });
        let depth = |there: &Station| 1.0 / (1.0 + here.plan().distance(there.plan()));
        clashes.map(|(other, there)| (depth(there), other)).max_by(|a, b| a.0.total_cmp(&b.0))
    };
    let clashes: Vec<_> = (0..road.ring.count).map(clash).collect();
    for index in worst(road, |i| clashes[i].map_or(0.0, |(depth, _)| depth)) {
        let Some((_, other)) = clashes[index] else { continue };
        let (here, there) = (&road.stations[index], &road.stations[other]);
        let place = format!("{:.0} m", layout.places.written(road.distance_of(other)));
        let rise = (here.centre.y - there.centre.y).abs();
        let (message, help) = if here.plan().distance(there.plan()) < 2.5 {
            let message = format!(
                "the road crosses itself (at {place}) with {rise:.1} m of headroom, and needs \
                 {HEADROOM} m"
            );
            let help = "raise one part with `y` to get a bridge, or keep both level and add a stretch \
                 with \"structure\": \"crossing\"";
            (message, help.to_owned())
        } else {
            let help = format!("leave {BARRIER_ROOM} m between the edges: move or narrow the road");
            (format!("the road runs into itself (at {place})"), help)
        };
        add_once(
            Finding::error(path_near(layout, index), message).help(help).at(here.centre),
            findings,
        );
    }
}

fn branches(layout: &Layout, findings: &mut Vec<Finding>) {
    for branch in layout.road.branches() {
        let (stations, path) = (&branch.road().stations, format!("branches[{}]", branch.entry));
        if let Some(station) = stations.iter().find(|station| tightness(station) > 0.0) {
            let help = "spread its points out, and keep them 50 m or more from its ends";
            let finding = Finding::error(&path, "this branch has a corner that is too tight");
            findings.push(finding.help(help).at(station.centre));
        }
        let steepest = stations.iter().max_by(|a, b| slope_at(a).total_cmp(&slope_at(b)));
        if let Some(station) = steepest.filter(|station| slope_at(station) > STEEP_SLOPE) {
            let message = format!("this branch has a slope of {:.0}%", 100.0 * slope_at(station));
            let finding = match slope_at(station) > IMPOSSIBLE_SLOPE {
                true => Finding::error(&path, message),
                false => Finding::warning(&path, message),
            };
            findings.push(
                finding.help("make it longer, or bring its heights closer").at(station.centre),
            );
        }
        if !layout.road.is_loop()
            && (branch.from < layout.start || branch.to > layout.finish - 10.0)
        {
            let message = "this branch goes round the start or the finish";
            findings.push(Finding::error(path, message).help("keep it between the lines"));
        }
    }
}

fn stunts(layout: &Layout, findings: &mut Vec<Finding>) {
    let grid = (0..GRID_SLOTS).map(|slot| layout.grid_slot(slot).0);
    let mut taken = grid.chain(layout.lines()).map(|distance| layout.road.index_at(distance));
    if let Some(index) = taken.find(|&index| layout.road.stations[index].stunt) {
        let help = "move the stunt or the steep banking, or move `road.start`";
        let finding = Finding::error(path_near(layout, index), "the grid or a line is in a stunt");
        findings.push(finding.help(help).at(layout.road.stations[index].centre));
    }
}
