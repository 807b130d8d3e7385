//! Anti-aliases the edges that run between tiles, once all are drawn.

use bytemuck::cast;

use super::antialias::{contrasts, mix};
use super::crossing::{Blend, EdgeCrossing};
use super::edges::Shown;
use super::frame_data::FrameData;
use super::geometry::TriangleId;
use super::pixels::{TILE, TilePlanes, pixel_index};
use crate::gfx::simd::{Ints, Kernel, Lanes, Simd, prefetch, set_bits, stage};

/// A tile's first or last row or column: its triangles, its depths and its colours.
type Line = [[u32; TILE]; 3];

/// What a tile keeps of its outer pixels: by axis, then its first or last line of them.
#[derive(Clone, bytemuck::Zeroable)]
pub(super) struct Border([[Line; 2]; 2]);

impl Border {
    #[inline(always)]
    pub(super) fn prefetch<S: Simd>(&self) {
        prefetch::<S, _>(self.0.as_flattened().as_flattened().as_flattened());
    }

    #[inline(always)]
    pub(super) fn keep<S: Simd>(&mut self, shown: Shown, tile: &TilePlanes) {
        let planes = [shown.triangles, tile.depths.flat(), tile.colours.flat()];
        for (number, plane) in planes.into_iter().enumerate() {
            let plane = &plane[..TILE * TILE];
            for (end, line) in [0, TILE - 1].into_iter().enumerate() {
                for (cell, out) in
                    self.0[0][end][number].as_chunks_mut::<8>().0.iter_mut().enumerate()
                {
                    let first = pixel_index(line & !3, 8 * cell);
                    let (a, b) = (Ints::<S>::read(plane, first), Ints::read(plane, first + 8));
                    let (c, d) = (Ints::read(plane, first + 16), Ints::read(plane, first + 24));
                    let column = Ints::transpose([a, b, c, d])[line % 4];
                    *out = cast(column.permuted(Ints::load(&Lanes([0, 4, 1, 5, 2, 6, 3, 7]))).0);
                }
                for (strip, four) in
                    self.0[1][end][number].as_chunks_mut::<4>().0.iter_mut().enumerate()
                {
                    four.copy_from_slice(&plane[pixel_index(4 * strip, line)..][..4]);
                }
            }
        }
        if shown.packets.is_empty() {
            return;
        }
        for [triangles, ..] in self.0.as_flattened_mut() {
            for eight in triangles.as_chunks_mut::<8>().0 {
                let local = Ints::<S>(cast(*eight));
                let ids = (local >> 3).gather(bytemuck::cast_slice(shown.packets)) | (local & 7);
                *eight = cast(local.where_or(local, ids).0);
            }
        }
    }
}

/// The seams on one axis that a row of tiles has: those within it, or those below it.
pub(super) struct Band<'a> {
    axis: usize,
    row: usize,
    borders: &'a [Border],
    data: &'a FrameData<'a>,
    /// From the first row of pixels that the seams touch.
    pixels: &'a mut [u32],
    stride: usize,
}

pub(super) fn bands<'a>(
    axis: usize,
    borders: &'a [Border],
    data: &'a FrameData,
    pixels: &'a mut [u32],
    stride: usize,
) -> impl Iterator<Item = Band<'a>> {
    let pixels = pixels.get_mut(axis * (TILE - 1) * stride..).unwrap_or_default();
    let rows = (0..data.view.tiles[1] - axis).zip(pixels.chunks_mut(TILE * stride));
    rows.map(move |(row, pixels)| Band { axis, row, borders, data, pixels, stride })
}

impl Kernel for Band<'_> {
    fn run<S: Simd>(mut self) {
        match self.axis {
            0 => stage!(self.antialias::<S, 0>()),
            _ => stage!(self.antialias::<S, 1>()),
        }
    }
}

impl Band<'_> {
    #[inline(always)]
    fn antialias<S: Simd, const AXIS: usize>(&mut self) {
        let view = self.data.view;
        let (next_tile, next_pixel) = ([1, view.tiles[0]][AXIS], [1, self.stride][AXIS]);
        for column in 0..view.tiles[0] + AXIS - 1 {
            let (tile, number) = ([column, self.row], self.row * view.tiles[0] + column);
            let (line, start) = (tile[AXIS] * TILE + TILE - 1, tile[1 - AXIS] * TILE);
            let (a, b) =
                (&self.borders[number].0[AXIS][1], &self.borders[number + next_tile].0[AXIS][0]);
            let mut found = 0_u64;
            for at in (0..TILE).step_by(8) {
                let triangles = [Ints::<S>::read(&a[0], at), Ints::read(&b[0], at)];
                found |= u64::from(
                    contrasts(triangles, [Ints::read(&a[2], at), Ints::read(&b[2], at)]).signs(),
                ) << at;
            }
            for at in set_bits(found & u64::MAX >> (TILE - (view.size[1 - AXIS] - start).min(TILE)))
            {
                let first = [at * self.stride + line, start + at][AXIS];
                let crossing = EdgeCrossing::new(
                    [a[0][at] as TriangleId, b[0][at] as TriangleId],
                    [first, first + next_pixel],
                    [f32::from_bits(a[1][at]), f32::from_bits(b[1][at])],
                    [line, start + at],
                );
                let Blend { taker, giver, share } = crossing.blend::<S, AXIS>(self.data);
                let (taker, giver) = (taker as usize, giver as usize);
                self.pixels[taker] = mix(self.pixels[taker], self.pixels[giver], share);
            }
        }
    }
}
