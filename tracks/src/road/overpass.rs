//! Where the road meets itself: over a bridge, above a tunnel, or on the level.

use glam::Vec3Swizzles;

use super::{Road, Station};
use crate::format::{Barrier, Structure};

/// The least height from one road to another above it, in metres.
pub(crate) const HEADROOM: f32 = 5.0;
/// The least gap between the edges of two stretches, for their barriers.
pub(crate) const BARRIER_ROOM: f32 = 1.3;
/// A bridge or crossing goes on until its edge is this far from the other road's.
const CLEAR: f32 = 14.0;
/// The greatest half width of a road.
const WIDEST: f32 = 30.0;

/// Whether two stretches can share a place on the map.
pub(super) fn may_overlap(a: &Station, b: &Station) -> bool {
    let (low, high) = if a.centre.y < b.centre.y { (a, b) } else { (b, a) };
    let stacked =
        high.structure == Structure::Bridge || low.structure == Structure::Tunnel || high.gap;
    stacked && high.centre.y - low.centre.y > HEADROOM / 2.0
        || a.structure == Structure::Crossing && b.structure == Structure::Crossing
}

impl Road {
    /// The stations of other stretches whose edge is within `gap` of this one's, on the map.
    pub(crate) fn neighbours(
        &self,
        index: usize,
        gap: f32,
    ) -> impl Iterator<Item = (usize, &Station)> {
        let here = &self.stations[index];
        self.near(here.plan(), here.half_width + WIDEST + gap).filter(move |&(other, there)| {
            let across = here.half_width + there.half_width + gap;
            there.plan().distance(here.plan()) < across
                && !(here.stunt && there.stunt && self.is_one_stunt(index, other))
                && self.are_separate(index, other)
                && self.ring.apart(index, other) as f32 * self.step > 1.6 * across
        })
    }

    /// A loop passes over itself by design.
    fn is_one_stunt(&self, a: usize, b: usize) -> bool {
        self.stunts.iter().any(|stunt| {
            let along = |index| self.ahead(stunt.from, self.distance_of(index));
            [a, b].into_iter().all(|index| along(index).is_some_and(|on| on <= stunt.length))
        })
    }
}

pub(super) fn find_bridges_and_crossings(road: &mut Road) {
    let is_beneath = |here: &Station, there: &Station| {
        here.centre.y - there.centre.y > HEADROOM / 2.0 && there.structure != Structure::Tunnel
    };
    let is_crossing = |here: &Station, there: &Station| {
        [here.structure, there.structure].contains(&Structure::Crossing)
            && (here.centre.y - there.centre.y).abs() < HEADROOM / 2.0
    };
    spread(road, Structure::Bridge, is_beneath);
    if road.stations.iter().any(|station| station.structure == Structure::Crossing) {
        spread(road, Structure::Crossing, is_crossing);
    }
}

/// Gives `structure` to each run of road that overlaps a stretch which `meets` picks out.
fn spread(road: &mut Road, structure: Structure, meets: impl Fn(&Station, &Station) -> bool) {
    let within = |i, gap| road.neighbours(i, gap).any(|(_, there)| meets(&road.stations[i], there));
    let mut runs = road.ring.runs(|i| within(i, CLEAR));
    runs.retain(|&(first, count)| {
        road.ring.around(first, 0, count).any(|i| within(i, BARRIER_ROOM))
    });
    for (first, count) in runs {
        for i in road.ring.around(first, 0, count) {
            if road.stations[i].structure == Structure::Ground {
                road.stations[i].structure = structure;
            }
        }
    }
}

/// Takes away the barriers that would stand on the other road at a level crossing.
pub(super) fn open_crossings(road: &mut Road) {
    for (index, side) in (0..road.ring.count).flat_map(|index| [(index, 0), (index, 1)]) {
        let here = &road.stations[index];
        if here.structure != Structure::Crossing {
            continue;
        }
        let foot = here.beside(side, here.sides[side].limit);
        let blocks = road.neighbours(index, CLEAR).any(|(other, there)| {
            let across = road.locate(foot, road.distance_of(other));
            let frame = road.frame_at(across.distance);
            there.structure == Structure::Crossing
                && (foot - frame.centre).xz().length() < frame.left_limit.max(frame.right_limit)
                && road.are_separate(index, road.index_at(across.distance))
        });
        if blocks {
            road.stations[index].sides[side].barrier = Barrier::None;
        }
    }
}
