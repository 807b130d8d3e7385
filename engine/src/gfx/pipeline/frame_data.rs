//! What culling and the geometry stage hand on to the tiles.

use super::cull::Draw;
use super::geometry::{Batch, Packet, TriangleId};
use super::lights::Lights;
use super::shadow_volumes::ShadowVolumes;
use super::sprites::Sprites;
use super::view::View;
use crate::gfx::simd::{Simd, TexelColumn};

/// All that a tile is drawn from.
pub(super) struct FrameData<'a> {
    pub(super) view: &'a View,
    pub(super) lights: &'a Lights,
    pub(super) draws: &'a [Draw<'a>],
    pub(super) batches: &'a [Batch],
    pub(super) hulls: &'a ShadowVolumes,
    pub(super) sprites: &'a Sprites,
    pub(super) texels: &'a [TexelColumn],
    pub(super) smooth_edges: bool,
    pub(super) has_layers: bool,
}

impl FrameData<'_> {
    #[inline(always)]
    pub(super) fn packet(&self, id: TriangleId) -> &Packet {
        &self.batches[id as usize >> 24].packets[(id as usize & 0xff_ffff) >> 3]
    }

    /// Readies a packet to be shaded.
    #[inline(always)]
    pub(super) fn prefetch_mesh<S: Simd>(&self, id: TriangleId) {
        self.draw_of(id).prefetch::<S>(self.packet(id).source.packet);
    }

    #[inline(always)]
    pub(super) fn draw_of(&self, id: TriangleId) -> &Draw<'_> {
        &self.draws[self.packet(id).source.draw as usize]
    }
}
