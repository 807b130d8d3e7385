//! The land, as one triangulation that has the road's rims among its edges.
//!
//! The triangles between the rims are left out. Land and verge then share their vertices, so
//! there is no crack between them, and the land cannot poke through the road.

mod height_field;
mod mapped;
pub(crate) mod noise;
mod pieces;
mod waters;

use glam::{Vec2, Vec3, Vec3Swizzles};
use spade::handles::FixedVertexHandle;
use spade::{
    ConstrainedDelaunayTriangulation, FloatTriangulation, HasPosition, Point2, Triangulation,
};

use crate::format::{Structure, Surface};
use crate::layout::Layout;
use crate::road::{Road, Station, TUNNEL_HEIGHT};
use crate::site::{Site, coast::point};
use height_field::{HeightField, TUNNEL_COVER, is_open};

/// How far the land goes beyond the road, in metres.
const HORIZON: f32 = 2400.0;
/// The size of a triangle beside the road, and its growth with each metre from there.
const FINEST: f32 = 15.0;
const COARSENING: f32 = 0.22;
const COARSEST: f32 = 260.0;

/// None for a vertex that was left out of the triangulation.
type Handle = Option<FixedVertexHandle>;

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

#[derive(Debug)]
pub(crate) struct Terrain {
    mesh: ConstrainedDelaunayTriangulation<Vertex>,
    /// For each row, whether the road takes the land's place from there to the next.
    is_cut: Vec<bool>,
    /// For each row, that next one. The main road's rows come first, and then each branch's.
    next: Vec<usize>,
    surface: Surface,
    pub(crate) water: Option<f32>,
    pub(crate) site: Option<Site>,
    /// For each vertex, if the track has surroundings, the level of the lake that covers it.
    lakes: Vec<Option<f32>>,
}

impl Terrain {
    pub(crate) fn new(layout: &Layout, rows: &[Vec<usize>]) -> Self {
        let site = layout.file.surroundings.as_ref().map(Site::new);
        let (road, field) = (layout.road, HeightField::new(layout, site.as_ref()));
        let surface = layout.theme.land.surface;
        let (mesh, is_cut, next, lakes) = Default::default();
        let (mut ground, mut rims) =
            (Self { mesh, is_cut, next, surface, water: None, site: None, lakes }, Vec::new());
        for (part, rows) in road.network().zip(rows) {
            let rows = &rows[..rows.len() - usize::from(part.is_loop())];
            let first = rims.len();
            ground.is_cut.extend(rows.iter().map(|&row| cuts_terrain(part, row)));
            ground.next.extend((1..=rows.len()).map(|next| first + next % rows.len()));
            rims.extend(ground.add_rims(part, (first, rows), &field));
        }
        let places = || road.network().flat_map(|part| &part.stations).map(Station::plan);
        let (low, high) =
            (places().fold(Vec2::MAX, Vec2::min), places().fold(Vec2::MIN, Vec2::max));
        ground.scatter(&field, (low + high) / 2.0, (high - low).max_element() + 2.0 * HORIZON);
        ground.join_rims(&rims, road.is_loop());
        if let Some(site) = &site {
            ground.trace_map(site, &field);
            let vertices = ground.mesh.vertices().map(|vertex| *vertex.data());
            ground.lakes = vertices.map(|it| field.lake_over(it.position)).collect();
        }
        let is_wet =
            |level: &f32| ground.mesh.vertices().any(|vertex| vertex.data().position.y < *level);
        ground.water = field.water.filter(is_wet);
        Self { site, ..ground }
    }

    pub(crate) fn height(&self, place: Vec2) -> f32 {
        let height = |vertex: spade::handles::VertexHandle<'_, Vertex, _, _, _>| {
            f64::from(vertex.data().position.y)
        };
        let place = place.clamp(Vec2::splat(-1e6), Vec2::splat(1e6));
        self.mesh.barycentric().interpolate(height, point(place)).unwrap_or(0.0) as f32
    }

    fn add(&mut self, position: Vec3, row: Option<usize>, from_road: f32) -> Handle {
        self.mesh.insert(Vertex { position, row, from_road }).ok()
    }

    /// `first` is the number of rows that other roads have before these.
    fn add_rims(
        &mut self,
        road: &Road,
        (first, rows): (usize, &[usize]),
        field: &HeightField,
    ) -> Vec<[Handle; 2]> {
        let mut rims = Vec::new();
        for (index, &row) in rows.iter().enumerate() {
            let [before, here] = [-1, 0].map(|by| &road.stations[road.ring.step(row, by)]);
            let borders_a_cut = [index, index + rows.len() - 1]
                .iter()
                .any(|at| self.is_cut[first + at % rows.len()]);
            rims.push([0, 1].map(|side| {
                let rim = here.rim(side);
                let height = if is_on_ground(before) || is_on_ground(here) {
                    rim.y
                } else if is_open(before) || is_open(here) {
                    // Under a level crossing or a junction the land goes on, just out of sight.
                    rim.y - 0.12
                } else if borders_a_cut {
                    rim.y + TUNNEL_HEIGHT + TUNNEL_COVER
                } else if field.clearance(rim.xz()) > 1.0 {
                    field.height(rim.xz())
                } else {
                    return None;
                };
                self.add(rim.with_y(height), borders_a_cut.then_some(first + index), 0.0)
            }));
        }
        rims
    }

    /// Fills a square with vertices, more densely near the road.
    fn scatter(&mut self, field: &HeightField, middle: Vec2, size: f32) {
        let distance = field.distance_to_road(middle);
        if distance - size > HORIZON {
            return;
        }
        if size > (FINEST + COARSENING * (distance - size / 2.0).max(0.0)).min(COARSEST) {
            for corner in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
                self.scatter(field, middle + Vec2::from(corner) * (size / 4.0), size / 2.0);
            }
            return;
        }
        let cell = middle.as_ivec2();
        let jitter = Vec2::from([1, 2].map(|seed| noise::hash(cell.x, cell.y, seed) - 0.5));
        let place = middle + jitter * (size * 0.6);
        if field.clearance(place) > 2.5 {
            self.add(Vec3::new(place.x, field.height(place), place.y), None, distance);
        }
    }

    fn join_rims(&mut self, rims: &[[Handle; 2]], is_loop: bool) {
        for (index, &next) in self.next.iter().enumerate() {
            if !self.is_cut[index] || next < index && !is_loop {
                continue;
            }
            let ([a, b], [c, d]) = (rims[index], rims[next]);
            for edge in [(a, c), (b, d), (a, b), (c, d)] {
                if let (Some(from), Some(to)) = edge {
                    // This declines where edges cross, as they do in a track with faults.
                    self.mesh.try_add_constraint(from, to);
                }
            }
        }
    }
}

fn is_on_ground(station: &Station) -> bool {
    station.structure == Structure::Ground && !station.in_junction
}

/// Whether the span from a row has no land: it is road on the ground, or a tunnel's mouth.
fn cuts_terrain(road: &Road, row: usize) -> bool {
    let [before, here, after] =
        [-1, 0, 1].map(|by| road.stations[road.ring.step(row, by)].structure);
    is_on_ground(road.row(row)) || here == Structure::Tunnel && (before != here || after != here)
}
