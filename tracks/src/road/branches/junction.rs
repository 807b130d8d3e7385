//! Shares out the ground between roads that meet or run close, so that no two surfaces overlap.
//!
//! Where two roads touch, the branch's paving is cut back to the main road's edge. Where they have
//! just parted, each verge reaches half way across. Once there is room, each has its barrier again.

use chicane_data::Finding;
use glam::{Vec3, Vec3Swizzles};

use super::Branch;
use crate::format::Barrier;
use crate::road::overpass::{BARRIER_ROOM, HEADROOM, may_overlap};
use crate::road::profile::smoothstep;
use crate::road::{Road, SHOULDER, SIGNS, Station};

/// Edges within this many metres of each other touch.
const TOUCHING: f32 = 0.05;
/// Surfaces that meet overlap by this much, so that no wheel's ray slips between. In metres.
const OVERLAP: f32 = 0.03;
/// With less room than this on its own side of the middle, a road has no barrier. In metres.
const LEAST_ROOM: f32 = 1.1;
/// Each rim stops this many metres short of the middle, to leave a strip of land between.
const STRIP: f32 = 0.15;
/// The main road's barrier goes on this many metres into a branch, to leave no hole between them.
const HANDOVER: f32 = 1.2;
/// A branch's outer run-off goes from the main road's to its own over this many metres.
const BLEND: f32 = 30.0;
/// The land goes on under so many stations before and after a junction.
const MARGIN: usize = 6;

pub(super) fn fit(main: &mut Road, branches: &mut [Branch], findings: &mut Vec<Finding>) {
    if branches.is_empty() {
        return;
    }
    branches.iter_mut().for_each(|branch| continue_sides(main, branch));
    let roads: Vec<_> = [&*main].into_iter().chain(branches.iter().map(Branch::road)).collect();
    let rooms: Vec<_> = (0..roads.len()).map(|own| rooms(&roads, own)).collect();
    for (number, branch) in branches.iter().enumerate() {
        findings.extend(clash(branch, &roads, number + 1));
    }
    for (branch, rooms) in branches.iter_mut().zip(&rooms[1..]) {
        share(&mut branch.road, rooms);
        cut_back(main, branch);
    }
    share(main, &rooms[0]);
}

/// Starts a branch's outer barrier where the main road's leaves off.
fn continue_sides(main: &Road, branch: &mut Branch) {
    let count = branch.road.ring.count;
    for (end, distance) in [branch.from, branch.to].into_iter().enumerate() {
        let (side, there) = (branch.sides[end], &main.stations[main.index_at(distance)]);
        let theirs = there.sides[side];
        for along in 0..BLEND as usize {
            let station =
                &mut branch.road.stations[if end == 0 { along } else { count - 1 - along }];
            let (own, share) = (&mut station.sides[side], smoothstep(BLEND, 0.0, along as f32));
            own.limit += (station.half_width + theirs.limit - there.half_width - own.limit) * share;
            (own.kerb, own.verge, own.barrier) = (0.0, theirs.verge, theirs.barrier);
        }
    }
}

/// For each station of one road and each of its sides, how far it is from its edge to half way to
/// another road's, in metres.
fn rooms(roads: &[&Road], own: usize) -> Vec<[f32; 2]> {
    let room = |station: &Station| {
        let others = roads.iter().enumerate().filter(|&(number, _)| number != own);
        others.fold([f32::MAX; 2], |least, (number, other)| {
            let Some(near) = nearest(other, station) else { return least };
            [0, 1]
                .map(|side| least[side].min(room_beside(station, side, (other, near), number > 0)))
        })
    };
    roads[own].stations.iter().map(room).collect()
}

/// The distance of the nearest part of a road that is not above or below a station.
fn nearest(road: &Road, station: &Station) -> Option<f32> {
    let reach = station.sides[0].limit.max(station.sides[1].limit) * 2.0 + 35.0;
    let beside = road.near(station.plan(), reach).filter(|(_, there)| !may_overlap(station, there));
    let apart = |there: &Station| there.plan().distance(station.plan());
    let (index, _) = beside.min_by(|a, b| apart(a.1).total_cmp(&apart(b.1)))?;
    Some(road.distance_of(index))
}

fn room_beside(
    station: &Station,
    side: usize,
    (other, near): (&Road, f32),
    is_branch: bool,
) -> f32 {
    // From a point so far beyond the edge to the other road's edge; none if that ends before it.
    let gap = |out: f32| {
        let point = station.beside(side, station.half_width + out);
        let found = other.locate(point.with_y(other.frame_at(near).centre.y), near);
        let there = &other.stations[other.index_at(found.distance)];
        let is_within =
            !is_branch || (HANDOVER..other.length() - HANDOVER).contains(&found.distance);
        let across = (point - other.frame_at(found.distance).centre).xz().length();
        (is_within && !may_overlap(station, there))
            .then(|| across / there.right.xz().length().max(0.1) - there.half_width)
    };
    let (Some(at_edge), Some(further)) = (gap(0.0), gap(0.5)) else { return f32::MAX };
    // A branch's outer edge begins on the main road's, with nothing beyond it.
    let faces_away = further > at_edge;
    if at_edge < TOUCHING && (is_branch || !faces_away) {
        return 0.0;
    }
    let mut range = [0.0, station.sides[side].limit - station.half_width + SHOULDER + 1.0];
    let is_own = |out: f32| gap(out).is_none_or(|gap| gap > out);
    if faces_away || is_own(range[1]) {
        return f32::MAX;
    }
    for _ in 0..12 {
        let middle = range[0].midpoint(range[1]);
        range[usize::from(!is_own(middle))] = middle;
    }
    range[0]
}

fn share(road: &mut Road, rooms: &[[f32; 2]]) {
    for (index, side) in (0..road.ring.count).flat_map(|index| [(index, 0), (index, 1)]) {
        let (room, station) = (rooms[index][side], &mut road.stations[index]);
        let (half_width, roadside) = (station.half_width, &mut station.sides[side]);
        if room >= LEAST_ROOM {
            roadside.limit = roadside.limit.min(half_width + room - SHOULDER - STRIP);
            roadside.kerb = roadside.kerb.min((roadside.limit - half_width - 0.05).max(0.0));
        } else {
            let verge = if room > 0.0 { room + OVERLAP } else { 0.0 };
            (roadside.limit, roadside.shoulder, roadside.kerb) = (half_width + verge, 0.0, 0.0);
            open(road, index, side);
        }
    }
}

/// Takes the barrier from the spans before and after a station, and paves its verge.
fn open(road: &mut Road, index: usize, side: usize) {
    for i in road.ring.around(index, 1, 0) {
        road.stations[i].sides[side].barrier = Barrier::None;
    }
    let station = &mut road.stations[index];
    station.sides[side].verge = crate::format::Surface::Tarmac;
    road.ring.around(index, MARGIN, MARGIN).for_each(|i| road.stations[i].in_junction = true);
}

/// Leaves out as much of a branch's width as lies on the main road.
fn cut_back(main: &Road, branch: &mut Branch) {
    for index in 0..branch.road.ring.count {
        let distance = branch.road.distance_of(index);
        if branch.apart.contains(&distance) {
            continue;
        }
        let outer = branch.sides[usize::from(distance >= branch.apart.end)];
        let (near, station) =
            (branch.from + branch.gain_at(distance), &mut branch.road.stations[index]);
        let is_on_main = |point: Vec3| {
            let found = main.locate(point, near);
            SIGNS[outer] * found.lateral < main.frame_at(found.distance).half_width - OVERLAP
        };
        if !is_on_main(station.edge(1 - outer)) {
            continue;
        }
        let mut range = [0.0, 2.0 * station.half_width];
        for _ in 0..14 {
            let middle = range[0].midpoint(range[1]);
            range[usize::from(!is_on_main(
                station.beside(1 - outer, station.half_width - middle),
            ))] = middle;
        }
        let (half_width, inner) = (station.half_width, &mut station.sides[1 - outer]);
        (inner.inset, inner.limit, inner.shoulder, inner.kerb) =
            (range[0], half_width - range[0], 0.0, 0.0);
        open(&mut branch.road, index, 1 - outer);
    }
}

/// The first place at which a branch meets a road that it has no junction with.
fn clash(branch: &Branch, roads: &[&Road], own: usize) -> Option<Finding> {
    branch.road.stations.iter().enumerate().find_map(|(index, here)| {
        let first = usize::from(!branch.apart.contains(&branch.road.distance_of(index)));
        let others = (first..roads.len()).filter(|&number| number != own);
        let near =
            others.flat_map(|number| roads[number].near(here.plan(), here.half_width + 35.0));
        let touches = |there: &&Station| {
            here.plan().distance(there.plan()) < here.half_width + there.half_width + BARRIER_ROOM
        };
        let rise = |there: &Station| (here.centre.y - there.centre.y).abs();
        let there = near
            .map(|(_, there)| there)
            .filter(touches)
            .find(|there| rise(there) < HEADROOM || !may_overlap(here, there))?;
        let help = match rise(there) < HEADROOM {
            true => format!(
                "move it aside, or cross with {HEADROOM} m of headroom by giving its points a `y`"
            ),
            false => {
                "give the upper road \"structure\": \"bridge\" there, or the lower one \"tunnel\""
                    .to_owned()
            }
        };
        let path = format!("branches[{}]", branch.entry);
        Some(Finding::error(path, "this branch runs into another road").help(help).at(here.centre))
    })
}
