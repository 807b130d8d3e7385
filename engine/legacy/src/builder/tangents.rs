//! Tangents: the file's own, or else MikkTSpace's, which normal maps are baked for.

use std::collections::HashMap;

use bevy_mikktspace::{Geometry, TangentSpace, generate_tangents};
use glam::{Vec3, Vec4};

use super::normals::bits;
use crate::model::Vertex;

/// MikkTSpace takes time as the square of the corners that meet. Past this many, each face has its own tangent.
const MOST_NEIGHBOURS: usize = 128;

/// For each corner of each triangle, a unit vector across its normal, with the bitangent's side as W.
pub(super) fn at_corners(
    points: &[Vec3],
    vertices: &[Vertex],
    triangles: &[[usize; 3]],
) -> Vec<Vec4> {
    let corners: Vec<_> = triangles.as_flattened().iter().map(|&index| &vertices[index]).collect();
    let mut tangents: Vec<_> = corners.iter().map(|vertex| vertex.tangent).collect();
    let is_mapped = vertices.iter().any(|vertex| vertex.uv != vertices[0].uv);
    if is_mapped && tangents.contains(&Vec4::ZERO) {
        let mut meeting = HashMap::<_, usize>::new();
        corners.iter().for_each(|it| *meeting.entry(bits(points[it.point])).or_default() += 1);
        let is_crowded = |it: &&Vertex| meeting[&bits(points[it.point])] > MOST_NEIGHBOURS;
        let (crowded, faces): (Vec<_>, _) =
            (0..triangles.len()).partition(|face| corners[3 * face..][..3].iter().any(is_crowded));
        for face in crowded {
            let own = of_face(points, &corners[3 * face..]);
            tangents[3 * face..][..3]
                .iter_mut()
                .filter(|it| **it == Vec4::ZERO)
                .for_each(|it| *it = own);
        }
        // It cannot fail.
        let _ = generate_tangents(&mut Faces {
            points,
            corners: &corners,
            faces,
            tangents: &mut tangents,
        });
    }
    let mend = |(tangent, vertex): (&Vec4, &&Vertex)| {
        let across = tangent.truncate().normalize_or_zero().reject_from_normalized(vertex.normal);
        let across =
            if across.length() > 0.01 { across } else { vertex.normal.any_orthonormal_vector() };
        across.normalize().extend(if tangent.w < 0.0 { -1.0 } else { 1.0 })
    };
    tangents.iter().zip(&corners).map(mend).collect()
}

/// The way in which U grows across the triangle of the first three corners.
fn of_face(points: &[Vec3], corners: &[&Vertex]) -> Vec4 {
    let [a, b] = [1, 2].map(|it| points[corners[it].point] - points[corners[0].point]);
    let [a_uv, b_uv] = [1, 2].map(|it| corners[it].uv - corners[0].uv);
    let side = a_uv.perp_dot(b_uv).signum();
    ((a * b_uv.y - b * a_uv.y) * side).extend(-side)
}

/// Some of a mesh's triangles, as MikkTSpace sees them.
struct Faces<'a> {
    points: &'a [Vec3],
    corners: &'a [&'a Vertex],
    faces: Vec<usize>,
    /// For each of the `corners`.
    tangents: &'a mut [Vec4],
}

impl Geometry for Faces<'_> {
    fn num_faces(&self) -> usize {
        self.faces.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.points[self.corners[3 * self.faces[face] + corner].point].into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.corners[3 * self.faces[face] + corner].normal.into()
    }

    /// glTF's bitangent points up the picture, against V.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let uv = self.corners[3 * self.faces[face] + corner].uv;
        [uv.x, -uv.y]
    }

    fn set_tangent(&mut self, made: Option<TangentSpace>, face: usize, corner: usize) {
        let tangent = &mut self.tangents[3 * self.faces[face] + corner];
        if let Some(made) = made.filter(|_| *tangent == Vec4::ZERO) {
            *tangent = made.tangent_encoded().into();
        }
    }
}
