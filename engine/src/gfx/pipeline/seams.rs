//! Smooths the edges that run between tiles, once all are drawn.

use super::Staged;
use super::pixels::{Plane, TILE, pixel_index};
use super::smooth::{Crossing, Crossings, contrasts};
use super::tile::{TriangleId, stage};
use crate::gfx::simd::{Ints, Kernel, Simd, set_bits};

/// A tile's first or last row or column: its triangles, its depths and its colours.
type Line = [[u32; TILE]; 3];

/// What a tile keeps of its outer pixels: by axis, then its first or last line of them.
#[derive(Clone)]
pub(super) struct Border([[Line; 2]; 2]);

impl Default for Border {
    fn default() -> Self {
        Self([[[[0; TILE]; 3]; 2]; 2])
    }
}

impl Border {
    #[inline(always)]
    pub(super) fn keep(
        &mut self,
        triangles: &Plane<TriangleId>,
        depths: &Plane<f32>,
        colours: &Plane<i32>,
    ) {
        let planes = [triangles.flat::<u32>(), depths.flat(), colours.flat()];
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
    pub(super) crossings: &'a mut Crossings,
    pub(super) borders: &'a [Border],
    pub(super) staged: &'a Staged<'a>,
    pub(super) pixels: &'a mut [u32],
    pub(super) stride: usize,
}

impl Kernel for Seams<'_> {
    fn run<S: Simd>(mut self) {
        stage!({
            self.smooth::<S, 0>();
            self.smooth::<S, 1>();
        });
    }
}

impl Seams<'_> {
    #[inline(always)]
    fn smooth<S: Simd, const AXIS: usize>(&mut self) {
        let lens = self.staged.lens;
        let (next_tile, next_pixel) = ([1, lens.tiles[0]][AXIS], [1, self.stride][AXIS]);
        for number in 0..lens.tile_count() {
            let tile = [number % lens.tiles[0], number / lens.tiles[0]];
            if tile[AXIS] + 1 == lens.tiles[AXIS] {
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
            for at in set_bits(found & u64::MAX >> (TILE - (lens.size[1 - AXIS] - start).min(TILE)))
            {
                let first = line * next_pixel + (start + at) * [self.stride, 1][AXIS];
                self.crossings.waiting.push(Crossing::new(
                    [a[0][at] as TriangleId, b[0][at] as TriangleId],
                    [first, first + next_pixel],
                    [f32::from_bits(a[1][at]), f32::from_bits(b[1][at])],
                    [line, start + at],
                ));
            }
            if self.crossings.waiting.len() > TILE * TILE {
                self.crossings.blend::<S, AXIS, false>(self.staged, self.pixels);
            }
        }
        self.crossings.blend::<S, AXIS, false>(self.staged, self.pixels);
    }
}
