//! Normals from the faces that meet at a vertex.

use std::collections::HashMap;

use glam::Vec3;

use crate::model::{Mesh, Vertex};

/// Where more corners than this meet, each is smoothed with only so many of the others.
const MOST_NEIGHBOURS: usize = 64;

/// A key for a map. Adding zero makes the two zeros one.
pub(super) fn bits(vector: Vec3) -> [u32; 3] {
    (vector + 0.0).to_array().map(f32::to_bits)
}

/// As long as twice the triangle's area.
fn face_normal(points: &[Vec3], vertices: &[Vertex], triangle: [usize; 3]) -> Vec3 {
    let [a, b, c] = triangle.map(|index| points[vertices[index].point]);
    (b - a).cross(c - a)
}

/// For each vertex, the mean normal of the faces that touch any vertex of its group, or zero.
pub(super) fn smooth_groups(
    points: &[Vec3],
    vertices: &[Vertex],
    triangles: &[[usize; 3]],
    groups: &[usize],
) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; groups.iter().max().map_or(0, |last| last + 1)];
    for &triangle in triangles {
        let face = face_normal(points, vertices, triangle);
        triangle.iter().for_each(|&index| sums[groups[index]] += face);
    }
    groups.iter().map(|&group| sums[group].normalize_or_zero()).collect()
}

/// Sets a mesh's normals. Points at one place share theirs, unless their `marks` differ.
pub(crate) fn smooth_across_seams(mesh: &mut Mesh, marks: &[Vec3]) {
    let mut firsts = HashMap::new();
    let group = |&Vertex { point, .. }: &Vertex| {
        *firsts
            .entry((bits(mesh.points[point]), marks.get(point).copied().map(bits)))
            .or_insert(point)
    };
    let groups: Vec<_> = mesh.vertices.iter().map(group).collect();
    let normals = smooth_groups(&mesh.points, &mesh.vertices, &mesh.triangles, &groups);
    mesh.vertices.iter_mut().zip(normals).for_each(|(vertex, normal)| vertex.normal = normal);
}

/// Sets the normals of a mesh whose every corner has its own vertex. Two corners at one place are
/// smoothed together if `is_smooth` says so, from their numbers and the angle of their faces in degrees.
pub(crate) fn smooth_corners(mesh: &mut Mesh, is_smooth: impl Fn(usize, usize, f32) -> bool) {
    let face = |&triangle| face_normal(&mesh.points, &mesh.vertices, triangle).normalize_or_zero();
    let faces: Vec<_> = mesh.triangles.iter().map(face).collect();
    let mut meeting = HashMap::<_, Vec<usize>>::new();
    for (corner, vertex) in mesh.vertices.iter().enumerate() {
        meeting.entry(bits(mesh.points[vertex.point])).or_default().push(corner);
    }
    for corners in meeting.values() {
        for &corner in corners {
            let own = faces[corner / 3];
            let joins = |&&other: &&usize| {
                let angle = own.dot(faces[other / 3]).clamp(-1.0, 1.0).acos().to_degrees();
                // A right angle must pass a limit of 90°, whatever the rounding.
                other == corner || is_smooth(corner, other, angle - 0.05)
            };
            let sum: Vec3 = corners
                .iter()
                .take(MOST_NEIGHBOURS)
                .filter(joins)
                .map(|other| faces[other / 3])
                .sum();
            mesh.vertices[corner].normal = sum.normalize_or(own);
        }
    }
}
