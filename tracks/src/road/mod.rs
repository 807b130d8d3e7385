//! The road as a smooth ribbon, sampled about every metre of its true length.

mod branches;
mod build;
mod centre_line;
mod corners;
pub(crate) mod curve;
mod elevation;
pub(crate) mod grid;
mod overpass;
pub(crate) mod profile;
pub(crate) mod ring;
mod runoff;
mod sections;
mod sides;
mod stunts;

use glam::{Vec2, Vec3, Vec3Swizzles};

pub use branches::{Branch, Detour};
pub(crate) use build::build;
pub(crate) use centre_line::{DEFAULT_WIDTH, LONGEST, SHORTEST};
pub use corners::Corner;
pub(crate) use overpass::{BARRIER_ROOM, HEADROOM};
pub use stunts::Stunt;

use crate::format::{Barrier, Structure, Surface};
use grid::Grid;
use ring::Ring;

/// The sign of lateral offsets on the left and on the right: the order of [`Station::sides`].
pub(crate) const SIGNS: [f32; 2] = [-1.0, 1.0];
/// Ground beyond the limit, on which the barrier stands, in metres.
pub(crate) const SHOULDER: f32 = 0.5;

/// From the road to the crown of a tunnel, in metres.
pub(crate) const TUNNEL_HEIGHT: f32 = 6.5;

/// The road's cross-section at one distance. Road, kerbs and verges lie in one plane.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoadFrame {
    /// On the centre line, in world space.
    pub centre: Vec3,
    /// A unit vector in the racing direction.
    pub forward: Vec3,
    /// A unit vector to the driver's right, which tilts with the banking.
    pub right: Vec3,
    /// The road's unit normal.
    pub up: Vec3,
    /// From the centre to either edge of the road itself, in metres.
    pub half_width: f32,
    /// From the centre to the left barrier, or to the end of the verge; positive.
    pub left_limit: f32,
    /// The same as `left_limit`, on the right.
    pub right_limit: f32,
    /// One over the radius seen from above, or in a stunt in the road's plane; positive turns right.
    pub curvature: f32,
    /// Of the road itself, between its edges.
    pub surface: Surface,
    /// What carries or covers the road here.
    pub structure: Structure,
    /// Whether this is a jump's gap, with no road.
    pub gap: bool,
    /// Whether this is part of a loop, a corkscrew or a wall ride.
    pub stunt: bool,
}

/// A point in the road's own coordinates, in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RoadPosition {
    /// Along the centre line, from the road's beginning.
    pub distance: f32,
    /// To the right of the centre line.
    pub lateral: f32,
    /// Above the road's plane.
    pub height: f32,
}

/// One sample. What cannot be blended holds from here to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Station {
    pub(crate) centre: Vec3,
    pub(crate) forward: Vec3,
    pub(crate) right: Vec3,
    pub(crate) up: Vec3,
    pub(crate) half_width: f32,
    pub(crate) curvature: f32,
    pub(crate) surface: Surface,
    pub(crate) structure: Structure,
    pub(crate) gap: bool,
    pub(crate) stunt: bool,
    /// Whether another road shares the ground here.
    pub(crate) in_junction: bool,
    pub(crate) sides: [Roadside; 2],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Roadside {
    /// From the centre to the barrier.
    pub(crate) limit: f32,
    /// The kerb's width, outside the road's edge.
    pub(crate) kerb: f32,
    pub(crate) verge: Surface,
    pub(crate) barrier: Barrier,
    /// Ground beyond the limit. There is none where the side is open to another road.
    pub(crate) shoulder: f32,
    /// How much of the road's width on this side is left to another road.
    pub(crate) inset: f32,
}

impl Roadside {
    fn bare(limit: f32) -> Self {
        let (verge, barrier) = (Surface::Grass, Barrier::None);
        Self { limit, kerb: 0.0, verge, barrier, shoulder: SHOULDER, inset: 0.0 }
    }
}

impl Station {
    pub(crate) fn plan(&self) -> Vec2 {
        self.centre.xz()
    }

    /// The point `out` metres from the centre on one side, in the road's plane.
    pub(crate) fn beside(&self, side: usize, out: f32) -> Vec3 {
        self.centre + self.right * (SIGNS[side] * out)
    }

    /// Where the road itself ends.
    pub(crate) fn edge(&self, side: usize) -> Vec3 {
        self.beside(side, self.half_width - self.sides[side].inset)
    }

    /// Where the verge ends and the land begins.
    pub(crate) fn rim(&self, side: usize) -> Vec3 {
        self.beside(side, self.sides[side].limit + self.sides[side].shoulder)
    }

    /// The level direction away from the road on one side.
    pub(crate) fn outward(&self, side: usize) -> Vec2 {
        self.forward.xz().perp().normalize_or_zero() * SIGNS[side]
    }

    pub(crate) fn side_of(&self, place: Vec2) -> usize {
        usize::from(self.forward.xz().perp_dot(place - self.plan()) > 0.0)
    }

    /// Whether a car can leave the road here.
    pub(crate) fn is_unfenced(&self) -> bool {
        !self.in_junction && self.sides.iter().any(|side| side.barrier == Barrier::None)
    }

    /// How far a place on the map is beyond the rim; negative within it.
    pub(crate) fn clearance(&self, place: Vec2) -> f32 {
        place.distance(self.plan()) - self.sides[self.side_of(place)].limit - SHOULDER
    }
}

/// A road, addressed by distance along its centre line.
#[derive(Clone, Debug)]
pub struct Road {
    pub(crate) stations: Vec<Station>,
    /// The distance between stations.
    pub(crate) step: f32,
    pub(crate) ring: Ring,
    /// Every [`Self::GRID_STRIDE`]th station.
    pub(crate) grid: Grid,
    length: f32,
    stunts: Vec<Stunt>,
    branches: Vec<Branch>,
}

impl Road {
    pub(crate) const GRID_STRIDE: usize = 3;

    /// The whole road's length, with a stage's run-up and run-out.
    pub fn length(&self) -> f32 {
        self.length
    }

    /// False for a stage, which has two ends.
    pub fn is_loop(&self) -> bool {
        self.ring.is_loop
    }

    /// Its loops, corkscrews and wall rides.
    pub fn stunts(&self) -> &[Stunt] {
        &self.stunts
    }

    /// The roads that fork from it and rejoin it.
    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    /// Itself, and then the road of each branch.
    pub fn network(&self) -> impl Iterator<Item = &Self> + Clone {
        [self].into_iter().chain(self.branches.iter().map(Branch::road))
    }

    /// The road of a branch, by its number, or else itself.
    pub fn or_branch(&self, branch: Option<usize>) -> &Self {
        branch.map_or(self, |number| self.branches[number].road())
    }

    /// How far it is from one distance to another, the short way round; negative backwards.
    pub fn offset(&self, from: f32, to: f32) -> f32 {
        let gap = to - from;
        let goes_round = self.is_loop() && gap.abs() > self.length / 2.0;
        if goes_round { gap - self.length * (gap / self.length).round() } else { gap }
    }

    /// How far it is from one distance on to another. On a stage, none if that is behind.
    pub fn ahead(&self, from: f32, to: f32) -> Option<f32> {
        (self.is_loop() || to >= from).then(|| self.wrap(to - from))
    }

    /// Brings a distance on to the road: round a loop, or to the nearer end of a stage.
    pub fn wrap(&self, distance: f32) -> f32 {
        if (0.0..self.length).contains(&distance) {
            distance
        } else if self.is_loop() {
            // A tiny negative distance rounds up to the length itself.
            Some(distance.rem_euclid(self.length)).filter(|&it| it < self.length).unwrap_or(0.0)
        } else {
            distance.clamp(0.0, self.length)
        }
    }

    /// The cross-section at a distance in metres, which is first [wrapped](Self::wrap).
    pub fn frame_at(&self, distance: f32) -> RoadFrame {
        let steps = self.wrap(distance) / self.step;
        let index = (steps as usize).min(self.ring.count - 1);
        let (a, b) = (&self.stations[index], &self.stations[self.ring.step(index, 1)]);
        let t = steps - index as f32;
        let mix = |a: f32, b: f32| a + (b - a) * t;
        let (forward, right) = (a.forward.lerp(b.forward, t), a.right.lerp(b.right, t));
        let (forward, right) = (forward.normalize_or(a.forward), right.normalize_or(a.right));
        RoadFrame {
            centre: a.centre + (b.centre - a.centre) * t,
            forward,
            right,
            up: right.cross(forward),
            half_width: mix(a.half_width, b.half_width),
            left_limit: mix(a.sides[0].limit, b.sides[0].limit),
            right_limit: mix(a.sides[1].limit, b.sides[1].limit),
            curvature: mix(a.curvature, b.curvature),
            surface: a.surface,
            structure: a.structure,
            gap: a.gap,
            stunt: a.stunt,
        }
    }

    /// Where a point is, found by walking from `near_distance` for at most about 100 m, so that
    /// a bridge or a neighbouring straight never captures it.
    pub fn locate(&self, point: Vec3, near_distance: f32) -> RoadPosition {
        let ahead = |i: usize| (point - self.stations[i].centre).dot(self.stations[i].forward);
        let mut index = self.index_at(near_distance);
        for _ in 0..10 {
            let station = &self.stations[index];
            // Outside a bend, a metre travelled is less than a metre of centre line.
            let stretch = 1.0 - station.curvature * (point - station.centre).dot(station.right);
            let stride = (ahead(index) / stretch.max(1.0)).clamp(-8.0, 8.0) as isize;
            if stride == 0 {
                break;
            }
            index = self.ring.step(index, stride);
        }
        let (mut here, mut there) = (ahead(index), ahead(self.ring.step(index, 1)));
        for _ in 0..24 {
            if here < 0.0 {
                index = self.ring.step(index, -1);
            } else if there >= 0.0 {
                index = self.ring.step(index, 1);
            } else {
                break;
            }
            (here, there) = (ahead(index), ahead(self.ring.step(index, 1)));
        }
        let t = if here > there { (here / (here - there)).clamp(0.0, 1.0) } else { 0.0 };
        let (a, b) = (&self.stations[index], &self.stations[self.ring.step(index, 1)]);
        let offset = point - a.centre - (b.centre - a.centre) * t;
        RoadPosition {
            distance: self.wrap((index as f32 + t) * self.step),
            lateral: offset.dot(a.right.lerp(b.right, t)),
            height: offset.dot(a.up.lerp(b.up, t)),
        }
    }

    /// Where a point is, by the nearest part of the whole road.
    pub fn locate_anywhere(&self, point: Vec3) -> RoadPosition {
        let nearest = self.nearest(point.xz(), |station| station.centre.distance(point));
        self.locate(point, self.distance_of(nearest))
    }

    /// Where a place on the map (X and Z) is, whatever the height of the nearest road.
    pub fn locate_on_map(&self, place: Vec2) -> RoadPosition {
        let nearest = self.nearest(place, |station| station.plan().distance(place));
        let Station { centre, up, .. } = self.stations[nearest];
        let height = centre.y - (place - centre.xz()).dot(up.xz()) / up.y.max(0.1);
        self.locate(Vec3::new(place.x, height, place.y), self.distance_of(nearest))
    }

    fn nearest(&self, place: Vec2, measure: impl Fn(&Station) -> f32) -> usize {
        const NEARBY: f32 = 40.0;
        let measured = |index: usize| (measure(&self.stations[index]), index);
        let closer = |a: &(f32, usize), b: &(f32, usize)| a.0.total_cmp(&b.0);
        let nearby = self.grid.near(place, NEARBY).map(measured).min_by(closer);
        let anywhere = || (0..self.ring.count).step_by(8).map(measured).min_by(closer);
        nearby.filter(|&(gap, _)| gap <= NEARBY).or_else(anywhere).map_or(0, |(_, index)| index)
    }

    pub(crate) fn index_at(&self, distance: f32) -> usize {
        self.ring.step(0, (self.wrap(distance) / self.step + 0.5) as isize)
    }

    /// The station of a row, which on a loop may be numbered one lap on.
    pub(crate) fn row(&self, row: usize) -> &Station {
        &self.stations[row % self.ring.count]
    }

    pub(crate) fn distance_of(&self, index: usize) -> f32 {
        index as f32 * self.step
    }

    /// The stations in the grid within `radius` of a place on the map.
    pub(crate) fn near(&self, place: Vec2, radius: f32) -> impl Iterator<Item = (usize, &Station)> {
        let stations = self.grid.near(place, radius).map(|index| (index, &self.stations[index]));
        stations.filter(move |(_, near)| near.plan().distance_squared(place) <= radius * radius)
    }

    /// The same, with those of its branches.
    pub(crate) fn all_near(&self, place: Vec2, radius: f32) -> impl Iterator<Item = &Station> {
        self.network().flat_map(move |road| road.near(place, radius)).map(|(_, station)| station)
    }

    /// Whether two stations are far enough along the road to be different stretches: further
    /// than half way round the tightest hairpin that their widths allow.
    pub(crate) fn are_separate(&self, a: usize, b: usize) -> bool {
        let across = self.stations[a].half_width + self.stations[b].half_width + BARRIER_ROOM;
        self.ring.apart(a, b) as f32 * self.step > 1.6 * across + 2.0
    }

    /// The furthest that any rim is from the centre line.
    pub(crate) fn reach(&self) -> f32 {
        let stations = self.network().flat_map(|road| &road.stations);
        let limits = stations.flat_map(|station| station.sides.map(|side| side.limit));
        limits.fold(0.0, f32::max) + SHOULDER
    }
}
