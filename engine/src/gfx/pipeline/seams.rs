//! Anti-aliases the edges that run between tiles, once all are drawn.

use super::antialias::{Antialiaser, EdgeCrossing, contrasts};
use super::frame_data::FrameData;
use super::geometry::TriangleId;
use super::pixels::{Plane, TILE, TilePlanes, pixel_index};
use crate::gfx::simd::{Ints, Kernel, Simd, set_bits, stage};

/// A tile's first or last row or column: its triangles, its depths and its colours.
type Line = [[u32; TILE]; 3];

/// What a tile keeps of its outer pixels: by axis, then its first or last line of them.
#[derive(Clone, bytemuck::Zeroable)]
pub(super) struct Border([[Line; 2]; 2]);

impl Border {
    #[inline(always)]
    pub(super) fn keep(&mut self, triangles: &Plane<TriangleId>, tile: &TilePlanes) {
        let planes = [triangles.flat::<u32>(), tile.depths.flat(), tile.colours.flat()];
        for (number, plane) in planes.into_iter().enumerate() {
            for (end, line) in [0, TILE - 1].into_iter().enumerate() {
                for along in 0..TILE {
                    self.0[0][end][number][along] = plane[pixel_index(line, along)];
                }
                for (strip, four) in
                    self.0[1][end][number].as_chunks_mut::<4>().0.iter_mut().enumerate()
                {
                    four.copy_from_slice(&plane[pixel_index(4 * strip, line)..][..4]);
                }
            }
        }
    }
}

pub(super) struct Seams<'a> {
    pub(super) antialiaser: &'a mut Antialiaser,
    pub(super) borders: &'a [Border],
    pub(super) data: &'a FrameData<'a>,
    pub(super) pixels: &'a mut [u32],
    pub(super) stride: usize,
}

impl Kernel for Seams<'_> {
    fn run<S: Simd>(mut self) {
        stage!({
            self.antialias::<S, 0>();
            self.antialias::<S, 1>();
        });
    }
}

impl Seams<'_> {
    #[inline(always)]
    fn antialias<S: Simd, const AXIS: usize>(&mut self) {
        let view = self.data.view;
        let (next_tile, next_pixel) = ([1, view.tiles[0]][AXIS], [1, self.stride][AXIS]);
        for number in 0..view.tile_count() {
            let tile = [number % view.tiles[0], number / view.tiles[0]];
            if tile[AXIS] + 1 == view.tiles[AXIS] {
                continue;
            }
            let (line, start) = (tile[AXIS] * TILE + TILE - 1, tile[1 - AXIS] * TILE);
            let (a, b) =
                (&self.borders[number].0[AXIS][1], &self.borders[number + next_tile].0[AXIS][0]);
            let mut found = 0_u64;
            for at in (0..TILE).step_by(8) {
                let triangles = [Ints::<S>::read(&a[0], at), Ints::read(&b[0], at)];
                found |=
                    u64::from(contrasts(triangles, [Ints::read(&a[2], at), Ints::read(&b[2], at)]))
                        << at;
            }
            for at in set_bits(found & u64::MAX >> (TILE - (view.size[1 - AXIS] - start).min(TILE)))
            {
                let first = line * next_pixel + (start + at) * [self.stride, 1][AXIS];
                self.antialiaser.waiting.push(EdgeCrossing::new(
                    [a[0][at] as TriangleId, b[0][at] as TriangleId],
                    [first, first + next_pixel],
                    [f32::from_bits(a[1][at]), f32::from_bits(b[1][at])],
                    [line, start + at],
                ));
            }
            if self.antialiaser.waiting.len() > TILE * TILE {
                self.antialiaser.blend::<S, AXIS, false>(self.data, self.pixels);
            }
        }
        self.antialiaser.blend::<S, AXIS, false>(self.data, self.pixels);
    }
}
