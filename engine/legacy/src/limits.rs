//! How much a model may hold. Each amount is counted before its memory is taken.

use crate::error::{Result, ensure};

/// Of joints within joints.
pub(crate) const DEEPEST: usize = 190;
/// On one vertex.
pub(crate) const MOST_WEIGHTS: usize = 16;

#[derive(Clone, Copy)]
pub(crate) enum Limit {
    Triangles,
    Vertices,
    Meshes,
    Materials,
    Nodes,
    Weights,
    Clips,
    Poses,
    /// As the file has them.
    FramePoints,
    /// As they are written, split at seams.
    FrameVertices,
    MorphKeys,
    Accessors,
    Bytes,
}

impl Limit {
    const COUNT: usize = Self::Bytes as usize + 1;

    /// The most, and its words in a message.
    fn bound(self) -> (usize, &'static str) {
        match self {
            Self::Triangles => (1_000_000, "triangles"),
            Self::Vertices => (3_000_000, "vertices"),
            Self::Meshes => (4096, "meshes"),
            Self::Materials => (256, "materials"),
            Self::Nodes => (4096, "joints and tags"),
            Self::Weights => (2_000_000, "weights"),
            Self::Clips => (4096, "animations"),
            Self::Poses => (1_000_000, "frames times joints and tags"),
            Self::FramePoints | Self::FrameVertices => (4_000_000, "frames times vertices"),
            Self::MorphKeys => (8_000_000, "frames times frames times moving meshes"),
            Self::Accessors => (80_000, "arrays in its GLB"),
            Self::Bytes => (250 << 20, "bytes in its GLB"),
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Budget([usize; Limit::COUNT]);

impl Budget {
    pub(crate) fn spend(&mut self, limit: Limit, amount: usize) -> Result<()> {
        let (spent, (most, what)) = (&mut self.0[limit as usize], limit.bound());
        *spent = spent.saturating_add(amount);
        ensure!(*spent <= most, "it has more than the limit of {most} {what}");
        Ok(())
    }

    /// For frames that each hold `each` things. An empty frame still takes room.
    pub(crate) fn spend_frames(&mut self, limit: Limit, frames: usize, each: usize) -> Result<()> {
        self.spend(limit, frames.saturating_mul(each.max(1)))
    }
}

pub(crate) fn check_weights(count: usize) -> Result<()> {
    ensure!(
        count <= MOST_WEIGHTS,
        "{count} weights on one vertex are over the limit of {MOST_WEIGHTS}"
    );
    Ok(())
}
