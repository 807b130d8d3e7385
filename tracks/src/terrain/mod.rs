//! The land, as one triangulation that has the road's rims among its edges.
//!
//! The triangles between the rims are left out. Land and verge then share their vertices, so
//! there is no crack between them, and the land cannot poke through the road.

pub(crate) mod noise;
mod pieces;
mod relief;

use glam::{Vec2, Vec3, Vec3Swizzles};
use spade::handles::FixedVertexHandle;
use spade::{
    ConstrainedDelaunayTriangulation, FloatTriangulation, HasPosition, Point2, Triangulation,
};

use crate::format::{Structure, Surface, Theme};
use crate::geometry::TUNNEL_HEIGHT;
use crate::road::Road;
use crate::track::Track;
use relief::{Relief, TUNNEL_COVER, is_open};

/// How far the land goes beyond the road, in metres.
const HORIZON: f32 = 2400.0;
/// The size of a triangle beside the road, and its growth with each metre from there.
const FINEST: f32 = 15.0;
const COARSENING: f32 = 0.22;
const COARSEST: f32 = 260.0;

#[derive(Clone, Copy, Debug)]
struct Vertex {
    position: Vec3,
    /// For a vertex on a rim, the index of its row.
    row: Option<usize>,
    from_road: f32,
}

impl HasPosition for Vertex {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        point(self.position.xz())
    }
}

/// Snaps away the tiny numbers that the triangulation refuses.
fn point(place: Vec2) -> Point2<f64> {
    spade::mitigate_underflow(Point2::new(place.x.into(), place.y.into()))
}

#[derive(Debug)]
pub(crate) struct Ground {
    mesh: ConstrainedDelaunayTriangulation<Vertex>,
    /// For each row, whether the road takes the land's place from there to the next.
    is_cut: Vec<bool>,
    surface: Surface,
    pub(crate) water: Option<f32>,
}

impl Ground {
    pub(crate) fn new(track: &Track, rows: &[usize]) -> Self {
        let (road, relief) = (track.road(), Relief::new(track));
        let surface = match track.theme {
            Theme::Desert => Surface::Dirt,
            Theme::Snow => Surface::Snow,
            Theme::City => Surface::Tarmac,
            _ => Surface::Grass,
        };
        let rows = &rows[..rows.len() - usize::from(road.is_loop())];
        let is_cut = rows.iter().map(|&row| takes_the_lands_place(road, row)).collect();
        let mut ground = Self { mesh: Default::default(), is_cut, surface, water: None };
        let rims = ground.add_rims(road, rows, &relief);
        let corners = road.stations.iter().map(|station| (station.plan(), station.plan()));
        let (low, high) = corners.fold((Vec2::MAX, Vec2::MIN), |a, b| (a.0.min(b.0), a.1.max(b.1)));
        ground.scatter(&relief, (low + high) / 2.0, (high - low).max_element() + 2.0 * HORIZON);
        ground.join_rims(&rims, road.is_loop());
        let is_wet = |level: &f32| ground.mesh.vertices().any(|it| it.data().position.y < *level);
        ground.water = relief.water.filter(is_wet);
        ground
    }

    pub(crate) fn height(&self, place: Vec2) -> f32 {
        let height = |vertex: spade::handles::VertexHandle<'_, Vertex, _, _, _>| {
            f64::from(vertex.data().position.y)
        };
        let place = place.clamp(Vec2::splat(-1e6), Vec2::splat(1e6));
        self.mesh.barycentric().interpolate(height, point(place)).unwrap_or(0.0) as f32
    }

    fn add(
        &mut self,
        position: Vec3,
        row: Option<usize>,
        from_road: f32,
    ) -> Option<FixedVertexHandle> {
        self.mesh.insert(Vertex { position, row, from_road }).ok()
    }

    fn add_rims(
        &mut self,
        road: &Road,
        rows: &[usize],
        relief: &Relief,
    ) -> Vec<[Option<FixedVertexHandle>; 2]> {
        let mut rims = Vec::new();
        for (index, &row) in rows.iter().enumerate() {
            let [before, here] = [-1, 0].map(|by| &road.stations[road.ring.step(row, by)]);
            let borders_a_cut =
                self.is_cut[index] || self.is_cut[(index + rows.len() - 1) % rows.len()];
            rims.push([0, 1].map(|side| {
                let rim = here.rim(side);
                let height = if [before, here].iter().any(|it| it.structure == Structure::Ground) {
                    rim.y
                } else if is_open(before) || is_open(here) {
                    // Under a level crossing the land goes on, just out of sight.
                    rim.y - 0.12
                } else if borders_a_cut {
                    rim.y + TUNNEL_HEIGHT + TUNNEL_COVER
                } else if relief.clearance(rim.xz()) > 1.0 {
                    relief.height(rim.xz())
                } else {
                    return None;
                };
                self.add(rim.with_y(height), borders_a_cut.then_some(index), 0.0)
            }));
        }
        rims
    }

    /// Fills a square with vertices, more densely near the road.
    fn scatter(&mut self, relief: &Relief, middle: Vec2, size: f32) {
        let distance = relief.distance_to_road(middle);
        if distance - size > HORIZON {
            return;
        }
        if size > (FINEST + COARSENING * (distance - size / 2.0).max(0.0)).min(COARSEST) {
            for corner in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
                self.scatter(relief, middle + Vec2::from(corner) * (size / 4.0), size / 2.0);
            }
            return;
        }
        let cell = middle.as_ivec2();
        let jitter = Vec2::from([1, 2].map(|seed| noise::hash(cell.x, cell.y, seed) - 0.5));
        let place = middle + jitter * (size * 0.6);
        if relief.clearance(place) > 2.5 {
            self.add(Vec3::new(place.x, relief.height(place), place.y), None, distance);
        }
    }

    fn join_rims(&mut self, rims: &[[Option<FixedVertexHandle>; 2]], is_loop: bool) {
        for index in (0..rims.len() - usize::from(!is_loop)).filter(|&index| self.is_cut[index]) {
            let ([a, b], [c, d]) = (rims[index], rims[(index + 1) % rims.len()]);
            for edge in [(a, c), (b, d), (a, b), (c, d)] {
                if let (Some(from), Some(to)) = edge {
                    // This declines where edges cross, as they do in a track with faults.
                    self.mesh.try_add_constraint(from, to);
                }
            }
        }
    }
}

/// Whether the span from a row has no land: it is road on the ground, or a tunnel's mouth.
fn takes_the_lands_place(road: &Road, row: usize) -> bool {
    let [before, here, after] =
        [-1, 0, 1].map(|by| road.stations[road.ring.step(row, by)].structure);
    here == Structure::Ground || here == Structure::Tunnel && (before != here || after != here)
}
