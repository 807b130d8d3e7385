//! Lifts one stretch over another wherever the line crosses itself.

use chicane_data::Finding;

use super::line::Line;
use crate::format::Structure;
use crate::road::HEADROOM;
use crate::road::grid::Grid;
use crate::road::profile::smoothstep;

/// The longest ramp, in metres: gentle enough to keep a car at 300 km/h on the road.
const RAMP: usize = 220;
/// The shortest, which climbs at about 20%.
const SHORTEST_RAMP: usize = 50;
/// A line with more crossings than this is a tangle, as is one with more metres than this in a
/// cell of its grid: about eight passes.
const MOST_CROSSINGS: usize = 24;
const MOST_IN_A_CELL: usize = 150;

/// The part of one stretch that lies over or under the other.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Zone {
    first: usize,
    count: usize,
}

impl Zone {
    fn samples(self, line: &Line) -> impl Iterator<Item = usize> + use<> {
        line.ring.around(self.first, 0, self.count)
    }

    fn heights(self, line: &Line) -> impl Iterator<Item = f64> {
        self.samples(line).map(|index| line.heights[index])
    }
}

/// Each crossing's two zones, the earlier first.
pub(super) fn crossings(line: &Line, grid: &Grid) -> Vec<[Zone; 2]> {
    let cross = |a: usize, b: usize| {
        let (between, area) =
            (line.places[b] - line.places[a], line.chord(a).perp_dot(line.chord(b)));
        [a, b].iter().all(|&n| (0.0..1.0).contains(&(between.perp_dot(line.chord(n)) / area)))
    };
    let zone = |here: usize, there: usize| {
        let clear = (line.widths[here] + line.widths[there]) / 2.0 + 6.0;
        let most = line.ring.apart(here, there) / 3;
        let extent = |way: isize| {
            let overlaps = |&steps: &usize| {
                let place = line.places[line.ring.step(here, way * steps as isize)];
                grid.near(place.as_vec2(), clear as f32).any(|other| {
                    line.ring.apart(other, there) < most.min(steps + 40)
                        && place.distance(line.places[other]) < clear
                })
            };
            (1..most).take_while(overlaps).count()
        };
        let first = line.ring.step(here, -(extent(-1) as isize));
        Zone { first, count: line.ring.apart(first, here) + extent(1) }
    };
    let pairs = (0..line.ring.count).flat_map(|a| {
        let later = grid.near(line.places[a].as_vec2(), 2.0).filter(move |&b| b > a);
        // A tiny curl is no crossing: opening the corner undoes it.
        later.filter(move |&b| line.ring.apart(a, b) > 40 && cross(a, b)).map(move |b| (a, b))
    });
    pairs.take(MOST_CROSSINGS + 1).map(|(a, b)| [zone(a, b), zone(b, a)]).collect()
}

/// No road can be made of a tangle, and trying takes minutes.
pub(super) fn refuse_tangle(line: &Line) -> Result<(), Finding> {
    let grid = line.grid();
    let message = if grid.fullest().len() > MOST_IN_A_CELL {
        "the line passes the same place too many times".to_owned()
    } else if crossings(line, &grid).len() > MOST_CROSSINGS {
        format!("the line crosses itself more than the limit of {MOST_CROSSINGS} times")
    } else {
        return Ok(());
    };
    Err(Finding::error("", message).help("check that the points are in order, and are one lap"))
}

/// For each sample, whether it is at a crossing.
pub(super) fn stacked(line: &Line, crossings: &[[Zone; 2]]) -> Vec<bool> {
    let mut stacked = vec![false; line.ring.count];
    let zones = crossings.iter().flatten();
    zones.flat_map(|zone| zone.samples(line)).for_each(|index| stacked[index] = true);
    stacked
}

/// The first sample and the length of each loop that is too short to climb over its own tail.
pub(super) fn curls(line: &Line, crossings: &[[Zone; 2]]) -> Vec<(usize, usize)> {
    let ring = line.ring;
    let ways = crossings.iter().flat_map(|&[a, b]| [(a, b), (b, a)]);
    let curl = |(from, to): (Zone, Zone)| {
        let ahead = |from: usize, to: usize| (to + ring.count - from % ring.count) % ring.count;
        let is_short = ahead(from.first + from.count, to.first) < SHORTEST_RAMP;
        let first = ring.step(from.first, from.count as isize / 2);
        (is_short && (ring.is_loop || from.first < to.first))
            .then(|| (first, ahead(first, to.first + to.count / 2)))
    };
    ways.filter_map(curl).collect()
}

/// `structures` are what a map gives each sample. Returns [`stacked`].
pub(super) fn build(
    line: &mut Line,
    structures: &[Structure],
    margin: f64,
    notes: &mut Vec<String>,
) -> Vec<bool> {
    let clearance = f64::from(HEADROOM) + 1.5 + margin;
    let crossings = crossings(line, &line.grid());
    let mut bridged = vec![false; line.ring.count];
    // Lifting one bridge may lift the road under another, so go round until all are clear.
    for round in 0..8 {
        for &[earlier, later] in &crossings {
            let mean = |zone: Zone| zone.heights(line).sum::<f64>() / (zone.count + 1) as f64;
            let from_start = |zone: Zone| line.ring.apart(zone.first, 0).min(2 * RAMP);
            let level = |zone: Zone| {
                let has = |kind| i8::from(zone.samples(line).any(|it| structures[it] == kind));
                has(Structure::Bridge) - has(Structure::Tunnel)
            };
            let later_is_over = match mean(later) - mean(earlier) {
                _ if level(later) != level(earlier) => level(later) > level(earlier),
                rise if rise.abs() > 1.0 => rise > 0.0,
                _ => from_start(later) >= from_start(earlier),
            };
            let (over, under) = if later_is_over { (later, earlier) } else { (earlier, later) };
            let lowest = over.heights(line).fold(f64::MAX, f64::min);
            let short = under.heights(line).fold(f64::MIN, f64::max) + clearance - lowest;
            if short > 0.05 {
                lift(line, over, under, short);
            }
            if round == 0 && !over.samples(line).any(|index| bridged[index]) {
                let [over, under] =
                    [over, under].map(|zone| line.ring.step(zone.first, zone.count as isize / 2));
                notes.push(format!("built a bridge at {over} m, over the road at {under} m"));
            }
            over.samples(line).for_each(|index| bridged[index] = true);
        }
    }
    stacked(line, &crossings)
}

fn lift(line: &mut Line, over: Zone, under: Zone, height: f64) {
    let ring = line.ring;
    over.samples(line).for_each(|index| line.heights[index] += height);
    let [over_last, under_last] =
        [over, under].map(|zone| ring.step(zone.first, zone.count as isize));
    for (end, way, facing) in [(over.first, -1, under_last), (over_last, 1, under.first)] {
        let ramp = (1..RAMP).take_while(|&n| ring.step(end, way * n as isize) != facing).count();
        for steps in 1..ramp {
            let index = end as isize + way * steps as isize;
            if ring.is_loop || (0..ring.count as isize).contains(&index) {
                let share = smoothstep(ramp as f32, 0.0, steps as f32);
                line.heights[ring.step(0, index)] += height * f64::from(share);
            }
        }
    }
}
