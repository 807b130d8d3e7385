//! Cuts the land and its water into pieces that can be culled.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use spade::Triangulation;

use super::{Terrain, Vertex};
use crate::mesh::{Mesher, PieceKind, Solid};

/// Land within this distance of the centre line is solid, in metres.
const SOLID_WITHIN: f32 = 70.0;
/// The side of a piece near the road, and far from it.
const NEAR_TILE: f32 = 200.0;
const FAR_TILE: f32 = 700.0;

impl Terrain {
    pub(crate) fn build_pieces(&self, mesher: &mut Mesher) {
        let vertices: Vec<Vertex> = self.mesh.vertices().map(|vertex| *vertex.data()).collect();
        let mut normals = vec![Vec3::ZERO; vertices.len()];
        let mut tiles = BTreeMap::<_, Vec<[usize; 3]>>::new();
        for face in self.mesh.inner_faces() {
            // Counter-clockwise in X and Z is clockwise seen from above.
            let [a, c, b] = face.vertices().map(|vertex| vertex.index());
            let corners = [a, b, c].map(|index| vertices[index]);
            if self.is_under_road(corners.map(|corner| corner.row)) {
                continue;
            }
            let [p, q, r] = corners.map(|corner| corner.position);
            let normal = (q - p).cross(r - p);
            [a, b, c].into_iter().for_each(|index| normals[index] += normal);
            let from_road = corners.iter().map(|corner| corner.from_road).fold(f32::MAX, f32::min);
            let is_far = from_road > NEAR_TILE;
            let tile = ((p + q + r).xz() / 3.0 / if is_far { FAR_TILE } else { NEAR_TILE }).floor();
            let key = (is_far, tile.as_ivec2().to_array(), from_road < SOLID_WITHIN);
            tiles.entry(key).or_default().push([a, b, c]);
        }
        for ((_, _, is_solid), faces) in tiles {
            let land = (PieceKind::Terrain, is_solid.then_some(Solid::Ground(self.surface)));
            let heights = |face: &[usize; 3]| face.map(|index| vertices[index].position.y);
            // Land that is deep under water is never seen, but a car may still sink on to it.
            let shows = |face: &&[usize; 3]| {
                is_solid
                    || self.water.is_none_or(|level| heights(face).iter().any(|&y| y > level - 1.0))
            };
            add_faces(mesher, land, faces.iter().filter(shows), |index| {
                (vertices[index].position, normals[index].normalize_or(Vec3::Y))
            });
            if let Some(level) = self.water {
                let wet = faces.iter().filter(|face| heights(face).iter().any(|&y| y < level));
                add_faces(mesher, (PieceKind::Water, None), wet, |index| {
                    (vertices[index].position.with_y(level), Vec3::Y)
                });
            }
            let lake = |index: usize| self.lakes.get(index).copied().flatten();
            for face in &faces {
                let Some(level) = face.iter().find_map(|&index| lake(index)) else { continue };
                // Water with no bank to hold it would hang in the air.
                if face
                    .iter()
                    .all(|&it| lake(it).is_some() || vertices[it].position.y > level - 0.5)
                {
                    add_faces(mesher, (PieceKind::Water, None), [face].into_iter(), |index| {
                        (vertices[index].position.with_y(lake(index).unwrap_or(level)), Vec3::Y)
                    });
                }
            }
            mesher.end_chunk();
        }
    }

    /// Whether a triangle's corners all lie on two successive rows with road between them.
    fn is_under_road(&self, rows: [Option<usize>; 3]) -> bool {
        let [Some(a), Some(b), Some(c)] = rows else { return false };
        [a, b, c].into_iter().any(|first| {
            let next = self.next[first];
            self.is_cut[first] && [a, b, c].iter().all(|&row| row == first || row == next)
        })
    }
}

fn add_faces<'f>(
    mesher: &mut Mesher,
    material: (PieceKind, Option<Solid>),
    faces: impl Iterator<Item = &'f [usize; 3]>,
    position_and_normal: impl Fn(usize) -> (Vec3, Vec3),
) {
    let (piece, mut added) = (mesher.piece(material), FxHashMap::default());
    for face in faces {
        let corners = face.map(|index| {
            *added.entry(index).or_insert_with(|| {
                let (position, normal) = position_and_normal(index);
                piece.vertex(position, normal, position.xz())
            })
        });
        piece.triangle(corners);
    }
}
