//! What every shading loop reads. The loops are in `shade`, `texturing` and `normal_mapping`.

use super::cull::Draw;
use super::frame_data::FrameData;
use super::geometry::TriangleId;
use super::pixels::TileCorner;
use super::setup::{SetupCache, TriangleSetup};
use crate::gfx::simd::Simd;

#[derive(Clone, Copy)]
pub(super) struct Shader<'a> {
    pub(super) data: &'a FrameData<'a>,
    pub(super) draw: &'a Draw<'a>,
    pub(super) setup: &'a TriangleSetup,
    pub(super) corner: TileCorner,
}

impl<'a> Shader<'a> {
    /// For the packet whose first triangle is `id`.
    #[inline(always)]
    pub(super) fn new<S: Simd>(
        data: &'a FrameData,
        id: TriangleId,
        cache: &'a mut SetupCache,
        corner: TileCorner,
    ) -> Self {
        Self { data, draw: data.draw_of(id), setup: cache.of::<S>(data, id), corner }
    }
}
