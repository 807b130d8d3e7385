//! Levels of detail from a collapse map, in which the last vertex is the first to go.

use crate::model::{Level, Mesh};

/// The share of its vertices that each level keeps.
const KEPT: [f32; 4] = [0.75, 0.5, 0.25, 0.0];
/// A vertex that slides along the surface shows only in the texture, so that counts for this much.
const SLIDING: f32 = 0.25;

pub(super) struct CollapseMap {
    /// For each vertex, the earlier one that takes its place. It may be empty.
    pub(super) targets: Vec<usize>,
    /// The fewest vertices that its author allows.
    pub(super) fewest: usize,
}

impl CollapseMap {
    pub(super) fn levels(&self, mesh: &Mesh) -> Vec<Level> {
        let (mut levels, count) = (Vec::<Level>::new(), self.targets.len());
        for share in KEPT.into_iter().filter(|_| count > 0) {
            let kept = ((count as f32 * share) as usize).max(self.fewest);
            let mut ends = Vec::new();
            for (vertex, &target) in self.targets.iter().enumerate() {
                // A target that is not earlier could lead round in a circle.
                ends.push(if vertex >= kept && target < vertex { ends[target] } else { vertex });
            }
            let moved = mesh.triangles.iter().map(|triangle| triangle.map(|vertex| ends[vertex]));
            let triangles: Vec<_> = moved.filter(|[a, b, c]| a != b && b != c && c != a).collect();
            let (finer_error, finer) =
                levels.last().map_or((0.0, &mesh.triangles), |it| (it.error, &it.triangles));
            if (1..finer.len()).contains(&triangles.len()) {
                let strays = mesh.vertices.iter().zip(ends).map(|(vertex, end)| {
                    let step = mesh.points[end] - mesh.points[vertex.point];
                    step.dot(vertex.normal).abs().max(SLIDING * step.length())
                });
                let error = strays.fold(f32::max(1.1 * finer_error, 1e-6), f32::max);
                levels.push(Level { error, triangles });
            }
        }
        levels
    }
}
