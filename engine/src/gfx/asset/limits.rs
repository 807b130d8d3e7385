//! How much a model may hold. Each amount is counted before its memory is taken.

use super::{Loaded, fault};

/// Of nodes within nodes.
pub(super) const DEEPEST: usize = 200;

/// Declares `Limit`, and `LIMITS` in the same order: the most of each, and its words in a message.
macro_rules! limits {
    ($($name:ident $most:expr, $what:literal;)*) => {
        #[derive(Clone, Copy)]
        pub(super) enum Limit { $($name),* }
        const LIMITS: &[(usize, &str)] = &[$(($most, $what)),*];
    };
}

limits! {
    Triangles 1_000_000, "triangles";
    DrawnTriangles 10_000_000, "triangles with every copy of each mesh";
    Vertices 3_000_000, "vertices";
    MorphedVertices 8_000_000, "vertices times morph targets";
    FurtherWeights 16_000_000, "weights after each vertex's fourth";
    LevelTriangles 4_000_000, "triangles in its own levels of detail";
    Nodes 50_000, "nodes";
    Meshes 50_000, "meshes";
    Materials 4096, "materials";
    Textures 512, "textures";
    Pixels 512 << 20, "pixels in all its textures";
    Joints 50_000, "joints";
    Keys 16_000_000, "numbers in its animations";
    Values 2_000_000, "values in its JSON";
}

#[derive(Default)]
pub(super) struct Budget([usize; LIMITS.len()]);

impl Budget {
    pub(super) fn spend(&mut self, limit: Limit, amount: usize) -> Loaded<()> {
        let (spent, (most, what)) = (&mut self.0[limit as usize], LIMITS[limit as usize]);
        *spent = spent.saturating_add(amount);
        match *spent <= most {
            true => Ok(()),
            false => Err(fault(format!("it has more than the limit of {most} {what}"))),
        }
    }
}
