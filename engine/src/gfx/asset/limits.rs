//! How much a model may hold. Each amount is counted before its memory is taken.

use super::fault;
use crate::gfx::LoadError;

/// Of nodes within nodes.
pub(super) const DEEPEST: usize = 200;

#[derive(Clone, Copy)]
pub(super) enum Limit {
    Triangles,
    /// With every use of each mesh.
    DrawnTriangles,
    Vertices,
    /// Vertices times their morph targets.
    MorphedVertices,
    Nodes,
    Meshes,
    Materials,
    Textures,
    /// Of pictures, as their files have them.
    Pixels,
    Joints,
    /// Times and values of animations.
    Keys,
    /// In a glTF file's JSON.
    Values,
}

const LIMITS: [(usize, &str); 12] = [
    (1_000_000, "triangles"),
    (10_000_000, "triangles with every copy of each mesh"),
    (3_000_000, "vertices"),
    (8_000_000, "vertices times morph targets"),
    (50_000, "nodes"),
    (50_000, "meshes"),
    (4096, "materials"),
    (512, "textures"),
    (512 << 20, "pixels in all its textures"),
    (50_000, "joints"),
    (16_000_000, "numbers in its animations"),
    (2_000_000, "values in its JSON"),
];

#[derive(Default)]
pub(super) struct Budget([usize; LIMITS.len()]);

impl Budget {
    pub(super) fn spend(&mut self, limit: Limit, amount: usize) -> Result<(), LoadError> {
        let (spent, (most, what)) = (&mut self.0[limit as usize], LIMITS[limit as usize]);
        *spent = spent.saturating_add(amount);
        match *spent <= most {
            true => Ok(()),
            false => Err(fault(format!("it has more than the limit of {most} {what}"))),
        }
    }
}
