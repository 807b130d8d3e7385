//! The whole way round by one branch, as a single road to plan a drive along.

use super::Branch;
use crate::road::profile::smoothstep;
use crate::road::{Road, Station};

/// Over this many stations the main road narrows to where a branch begins, or widens from its end.
const FUNNEL: usize = 60;
/// What counts as run-off on a side that is open to the other road, in metres.
const OPEN_SIDE: f32 = 1.5;

/// The main road, with one branch in place of the part that it passes.
#[derive(Clone, Debug)]
pub struct Detour {
    road: Road,
    /// Its own distances at the fork and at the join, in metres.
    fork: f32,
    join: f32,
}

impl Detour {
    /// `branch` is one of `main`'s.
    pub fn new(main: &Road, branch: &Branch) -> Self {
        let (fork, join, count) =
            (main.index_at(branch.from), main.index_at(branch.to), main.ring.count);
        // A lap starts at the join, so that a branch across the line is in one piece.
        let (before, after) = match main.is_loop() {
            true => (join + 1..fork + if fork > join { 0 } else { count }, 0..0),
            false => (0..fork, join + 1..count),
        };
        let (first, own) = (before.len(), &branch.road.stations);
        let of_main = |row| *main.row(row);
        let mut stations: Vec<_> =
            before.map(of_main).chain(own.iter().copied()).chain(after.map(of_main)).collect();
        for station in &mut stations {
            for side in station.sides.iter_mut().filter(|side| side.shoulder == 0.0) {
                side.limit = station.half_width + OPEN_SIDE;
            }
        }
        let length = main.distance_of(stations.len() - usize::from(!main.is_loop()));
        let mut road = Road::of(stations, main.is_loop(), main.step, length);
        let last = first + own.len() - 1;
        funnel(&mut road, first, -1, &main.stations[fork]);
        funnel(&mut road, last, 1, &main.stations[join]);
        Self { fork: road.distance_of(first), join: road.distance_of(last), road }
    }

    /// Its distances are its own.
    pub fn road(&self) -> &Road {
        &self.road
    }

    /// About its own distance, so many metres of main road after the fork; negative before it.
    pub fn distance_for(&self, branch: &Branch, gain: f32) -> f32 {
        self.road.wrap(match gain {
            ..0.0 => self.fork + gain,
            _ if gain > branch.span() => self.join + gain - branch.span(),
            _ => {
                self.fork
                    + branch.distance_for(gain) / branch.road.length() * (self.join - self.fork)
            }
        })
    }
}

/// Leads the stations on one side of a branch's `end` to it. `main` is the main road's station there.
fn funnel(road: &mut Road, end: usize, way: isize, main: &Station) {
    let target = road.stations[end];
    let shift = (target.centre - main.centre).dot(main.right);
    let mut indices: Vec<_> = (1..FUNNEL as isize).map(|n| road.ring.step(end, n * way)).collect();
    indices.dedup();
    for (n, &index) in indices.iter().enumerate() {
        let (station, share) =
            (&mut road.stations[index], smoothstep(FUNNEL as f32, 0.0, n as f32 + 1.0));
        station.centre += station.right * (shift * share);
        station.half_width += (target.half_width - main.half_width) * share;
        station.sides[0].limit += shift * share;
        station.sides[1].limit -= shift * share;
    }
    for index in indices {
        let [before, after] = [-1, 1].map(|by| road.stations[road.ring.step(index, by)].centre);
        let station = &mut road.stations[index];
        station.forward = (after - before).normalize_or(station.forward);
        station.right = station.forward.cross(station.up).normalize_or(station.right);
    }
}
