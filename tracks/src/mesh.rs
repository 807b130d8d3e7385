//! Pieces of triangles, and the builder that gathers them.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::format::{Barrier, Surface};
use crate::road::{Road, Station};

/// What a piece is, which says how to paint it. `v` is metres along the road, unless stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PieceKind {
    /// `u` runs from 0 at the left edge to 1 at the right.
    Road(Surface),
    /// `u` runs from 0 at the road to 1 at the verge.
    Kerb,
    /// Run-off and other unmarked ground. `u` and `v` are X and Z.
    Verge(Surface),
    /// `u` runs from 0 at the ground to 1 at the top.
    Barrier(Barrier),
    /// See-through mesh above a wall, with a face each way. `u` runs from 0 up to 1.
    CatchFence,
    /// The inside of a tunnel. `u` runs from 0 at the left foot, over the roof, to 1.
    Tunnel,
    /// Bare concrete: decks, piers and portals. `u` and `v` are metres.
    Structure,
    /// The land. `u` and `v` are X and Z.
    Terrain,
    /// Lakes and sea. `u` and `v` are X and Z.
    Water,
    /// A chequered line just above the road. `u` and `v` count squares.
    StartLine,
    /// White paint just above the road.
    Paint,
}

/// How a piece behaves when it is touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Solid {
    /// Wheels roll on it, with this surface's grip.
    Ground(Surface),
    /// It stops a car, and wheels do not stand on it.
    Wall,
}

/// A chunk of triangles in world space, counter-clockwise seen from outside.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// How to paint it.
    pub kind: PieceKind,
    /// None for what cars pass through.
    pub solid: Option<Solid>,
    /// In metres.
    pub positions: Vec<Vec3>,
    /// A unit vector for each position.
    pub normals: Vec<Vec3>,
    /// One for each position. [`PieceKind`] says what they measure.
    pub uvs: Vec<Vec2>,
    /// Triangles, as indices into `positions`.
    pub indices: Vec<[u32; 3]>,
    /// The number of the branch that it is built along, if it is not the main road.
    pub branch: Option<usize>,
}

pub(crate) type Material = (PieceKind, Option<Solid>);

/// Keeps one open piece for each material until the chunk ends.
#[derive(Default)]
pub(crate) struct Mesher {
    pieces: Vec<Piece>,
    first_open: usize,
    /// That of each new piece.
    pub(crate) branch: Option<usize>,
}

impl Mesher {
    pub(crate) fn end_chunk(&mut self) {
        self.first_open = self.pieces.len();
    }

    pub(crate) fn into_pieces(mut self) -> Vec<Piece> {
        self.pieces.retain(|piece| !piece.indices.is_empty());
        self.pieces
    }

    pub(crate) fn piece(&mut self, (kind, solid): Material) -> &mut Piece {
        let is_it = |&i: &usize| (self.pieces[i].kind, self.pieces[i].solid) == (kind, solid);
        let index = (self.first_open..self.pieces.len()).find(is_it).unwrap_or_else(|| {
            let (positions, normals, uvs, indices) = Default::default();
            let branch = self.branch;
            self.pieces.push(Piece { kind, solid, positions, normals, uvs, indices, branch });
            self.pieces.len() - 1
        });
        &mut self.pieces[index]
    }

    /// Draws a cross-section along rows of the road. `section` gives its points, each with its
    /// `u`, so that the face is up when they run from left to right.
    pub(crate) fn sweep<const N: usize>(
        &mut self,
        material: Material,
        road: &Road,
        rows: &[usize],
        section: impl Fn(usize, &Station) -> [(Vec3, f32); N],
    ) {
        let piece = self.piece(material);
        let first = piece.positions.len();
        for &row in rows {
            let station = road.row(row);
            let points = section(row, station);
            for (i, &(position, u)) in points.iter().enumerate() {
                let across = points[(i + 1).min(N - 1)].0 - points[i.saturating_sub(1)].0;
                let uv = match piece.kind {
                    PieceKind::Verge(_) => position.xz(),
                    _ => Vec2::new(u, road.distance_of(row)),
                };
                piece.vertex(position, across.cross(station.forward).normalize_or(station.up), uv);
            }
        }
        for span in 0..rows.len() - 1 {
            for corner in (0..N - 1).map(|i| (first + span * N + i) as u32) {
                let ahead = corner + N as u32;
                piece.triangle([corner, corner + 1, ahead + 1]);
                piece.triangle([corner, ahead + 1, ahead]);
            }
        }
    }

    /// A flat face whose corners run counter-clockwise, with UVs in metres.
    pub(crate) fn face(&mut self, material: Material, corners: [Vec3; 4]) {
        let across = (corners[1] - corners[0]).normalize_or_zero();
        let along = (corners[3] - corners[0]).reject_from_normalized(across).normalize_or_zero();
        let offsets = corners.map(|corner| corner - corners[0]);
        let uvs = offsets.map(|offset| Vec2::new(offset.dot(across), offset.dot(along)));
        self.quad(material, corners, uvs);
    }

    pub(crate) fn quad(&mut self, material: Material, corners: [Vec3; 4], uvs: [Vec2; 4]) {
        let normal = (corners[2] - corners[0]).cross(corners[3] - corners[1]).normalize_or(Vec3::Y);
        let piece = self.piece(material);
        let [a, b, c, d] = [0, 1, 2, 3].map(|i| piece.vertex(corners[i], normal, uvs[i]));
        piece.triangle([a, b, c]);
        piece.triangle([a, c, d]);
    }
}

impl Piece {
    pub(crate) fn vertex(&mut self, position: Vec3, normal: Vec3, uv: Vec2) -> u32 {
        self.positions.push(position);
        self.normals.push(normal);
        self.uvs.push(uv);
        self.positions.len() as u32 - 1
    }

    /// Leaves out a triangle with no area, which has no normal for a collider to use.
    pub(crate) fn triangle(&mut self, corners: [u32; 3]) {
        let [a, b, c] = corners.map(|corner| self.positions[corner as usize]);
        if (b - a).cross(c - a).length_squared() > 1e-9 {
            self.indices.push(corners);
        }
    }
}

/// Puts points that are listed outwards from the road into left-to-right order.
pub(crate) fn outwards<T, const N: usize>(side: usize, mut points: [T; N]) -> [T; N] {
    if side == 0 {
        points.reverse();
    }
    points
}
