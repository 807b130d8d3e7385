//! Something to see in a file that has only tags or joints.

use glam::{Vec3, vec3};

use super::smooth_corners;
use crate::error::{Result, ensure};
use crate::model::{Mesh, Model, Vertex};
use crate::skeleton::{parents_first, placements};

/// A pointer's length, as a share of the distance across all the nodes.
const LENGTH: f32 = 0.15;
/// A dart that points ahead, with a ridge on top.
const POINTS: [Vec3; 4] = [Vec3::Z, vec3(0.3, 0.0, 0.0), vec3(0.0, 0.4, 0.0), vec3(-0.3, 0.0, 0.0)];
const TRIANGLES: [[usize; 3]; 4] = [[0, 1, 2], [0, 2, 3], [0, 3, 1], [1, 3, 2]];

pub(crate) fn add_pointers(model: &mut Model) -> Result<()> {
    let nodes = &model.nodes;
    ensure!(!nodes.is_empty(), "it has no triangles, tags or joints");
    let placed = placements(nodes, &parents_first(nodes)?, |node| nodes[node].rest);
    let places = || placed.iter().map(|placement| Vec3::from(placement.translation));
    let across = places().fold(Vec3::MIN, Vec3::max).distance(places().fold(Vec3::MAX, Vec3::min));
    let length = if across > 0.0 { LENGTH * across } else { 1.0 };
    let pointer = |node| {
        let mut mesh = Mesh {
            parent: Some(node),
            points: POINTS.map(|point| point * length).into(),
            vertices: (0..POINTS.len())
                .map(|point| Vertex { point, ..Vertex::default() })
                .collect(),
            triangles: TRIANGLES.into(),
            ..Mesh::default()
        };
        mesh.split_corners();
        smooth_corners(&mut mesh, |_, _, _| false);
        mesh
    };
    model.meshes = (0..nodes.len()).map(pointer).collect();
    Ok(())
}
