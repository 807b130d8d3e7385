//! The mesh builder behind every reader: it works out the normals and tangents that a file leaves
//! out, joins equal vertices, and turns frames into morph targets.

mod normals;
mod pointers;
mod tangents;

use std::collections::HashMap;

use glam::{Vec3, Vec4};
use normals::{bits, smooth_groups};
pub(crate) use normals::{smooth_across_seams, smooth_corners};
pub(crate) use pointers::add_pointers;

use crate::error::Result;
use crate::limits::{Budget, Limit};
use crate::model::{Level, Mesh, Vertex};

/// A mesh as glTF wants it.
#[derive(Default)]
pub(crate) struct Primitive {
    /// Each with a unit normal and tangent.
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) triangles: Vec<[usize; 3]>,
    pub(crate) levels: Vec<Level>,
    /// One for each of the mesh's shapes, or none if they are all alike.
    pub(crate) targets: Vec<MorphTarget>,
}

/// What is added to each vertex.
pub(crate) struct MorphTarget {
    pub(crate) positions: Vec<Vec3>,
    pub(crate) normals: Vec<Vec3>,
}

pub(crate) fn build(mesh: &Mesh, budget: &mut Budget) -> Result<Primitive> {
    let mut vertices = mesh.vertices.clone();
    let by_point: Vec<_> = vertices.iter().map(|vertex| vertex.point).collect();
    let smooth = smooth_groups(&mesh.points, &vertices, &mesh.triangles, &by_point);
    for (vertex, smooth) in vertices.iter_mut().zip(smooth) {
        vertex.normal = vertex.normal.try_normalize().or(smooth.try_normalize()).unwrap_or(Vec3::Y);
    }
    let tangents = tangents::at_corners(&mesh.points, &vertices, &mesh.triangles);

    let (mut primitive, mut known) = (Primitive::default(), HashMap::new());
    let mut add = |vertex: Vertex| {
        let looks =
            [vertex.tangent, vertex.uv.extend(0.0).extend(0.0), vertex.colour.unwrap_or(Vec4::ONE)];
        let key =
            (vertex.point, bits(vertex.normal), looks.map(|it| it.to_array().map(f32::to_bits)));
        *known.entry(key).or_insert_with(|| {
            primitive.vertices.push(vertex);
            primitive.vertices.len() - 1
        })
    };
    let mut renumbered = vec![None; vertices.len()];
    for (triangle, tangents) in mesh.triangles.iter().zip(tangents.chunks(3)) {
        primitive.triangles.push([0, 1, 2].map(|corner| {
            let number = add(Vertex { tangent: tangents[corner], ..vertices[triangle[corner]] });
            renumbered[triangle[corner]].get_or_insert(number);
            number
        }));
    }
    for Level { error, triangles } in &mesh.levels {
        let renumber =
            |&[a, b, c]: &[usize; 3]| Some([renumbered[a]?, renumbered[b]?, renumbered[c]?]);
        let triangles: Vec<_> = triangles.iter().filter_map(renumber).collect();
        primitive
            .levels
            .extend((!triangles.is_empty()).then_some(Level { error: *error, triangles }));
    }
    if mesh.shapes.iter().any(|shape| shape.points != mesh.points) {
        // Each frame's normals take a pass over the triangles.
        let size = primitive.vertices.len().max(primitive.triangles.len() / 8);
        budget.spend_frames(Limit::FrameVertices, mesh.shapes.len(), size)?;
        primitive.targets = morph_targets(mesh, &primitive);
    }
    Ok(primitive)
}

/// Where a frame has no normals, each turns as the faces round it have.
fn morph_targets(
    mesh: &Mesh,
    Primitive { vertices, triangles, .. }: &Primitive,
) -> Vec<MorphTarget> {
    let mut firsts = HashMap::new();
    let group = |(number, vertex): (usize, &Vertex)| {
        *firsts.entry((vertex.point, bits(vertex.normal))).or_insert(number)
    };
    let groups: Vec<_> = vertices.iter().enumerate().map(group).collect();
    let at_rest = smooth_groups(&mesh.points, vertices, triangles, &groups);
    let targets = mesh.shapes.iter().map(|shape| {
        let normals: Vec<_> = if shape.normals.is_empty() {
            let now = smooth_groups(&shape.points, vertices, triangles, &groups);
            vertices
                .iter()
                .zip(now)
                .zip(&at_rest)
                .map(|((vertex, now), rest)| vertex.normal + (now - *rest))
                .collect()
        } else {
            vertices.iter().map(|vertex| shape.normals[vertex.point]).collect()
        };
        let turn = |(vertex, now): (&Vertex, Vec3)| now.normalize_or(vertex.normal) - vertex.normal;
        let shift = |vertex: &Vertex| shape.points[vertex.point] - mesh.points[vertex.point];
        MorphTarget {
            positions: vertices.iter().map(shift).collect(),
            normals: vertices.iter().zip(normals).map(turn).collect(),
        }
    });
    targets.collect()
}
