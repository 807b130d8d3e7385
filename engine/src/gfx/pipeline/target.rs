//! Lends each tile its own rectangle of the frame.
#![allow(unsafe_code)]

use std::marker::PhantomData;

use super::pixels::{Plane, TILE, TilePlanes, pixel_index};
use crate::gfx::simd::Simd;

/// The pixels of one tile. No two overlap.
pub(super) struct Target<'a> {
    /// Counted across, then down.
    pub(super) number: usize,
    pub(super) origin: [usize; 2],
    size: [usize; 2],
    first: *mut u32,
    stride: usize,
    borrowed: PhantomData<&'a mut [u32]>,
}

// SAFETY: a target is the only way to its pixels, like a mutable slice.
unsafe impl Send for Target<'_> {}

/// The tiles of a picture that have not been handed out yet.
pub(super) struct Targets<'a>(Target<'a>);

impl<'a> Target<'a> {
    pub(super) fn split(pixels: &'a mut [u32], stride: usize, size: [usize; 2]) -> Targets<'a> {
        assert!(
            size[0] > 0 && size[0] <= stride && (size[1] - 1) * stride + size[0] <= pixels.len()
        );
        let first = pixels.as_mut_ptr();
        Targets(Self { number: 0, origin: [0; 2], size, first, stride, borrowed: PhantomData })
    }

    /// The tile's place, together with the planes that it is being drawn in.
    #[inline(always)]
    pub(super) fn with<'p>(
        &self,
        depths: &'p mut Plane<f32>,
        colours: &'p mut Plane<i32>,
    ) -> TilePlanes<'p> {
        TilePlanes { number: self.number, origin: self.origin, size: self.size, depths, colours }
    }

    pub(super) fn size(&self) -> [usize; 2] {
        self.size
    }

    /// The thread must [end its streams](Simd::end_streams) before it leaves the picture to others.
    #[inline(always)]
    pub(super) fn fill<S: Simd>(mut self, colours: &Plane<i32>) {
        let colours = colours.flat::<u32>();
        if self.size[0] == TILE {
            let rows = self.rows().filter_map(<[u32]>::first_chunk_mut::<TILE>);
            let (fours, _) = colours.as_chunks::<4>();
            // SAFETY: this uses up the only way to those pixels, and `TileJob` ends its streams
            // while the picture is still borrowed.
            return unsafe {
                S::stream(
                    rows,
                    #[inline(always)]
                    |y, strip| fours[strip * TILE + y % TILE].map(|pixel| pixel & 0xff_ffff),
                )
            };
        }
        for (y, row) in self.rows().enumerate() {
            for (strip, four) in row.chunks_mut(4).enumerate() {
                let source = &colours[pixel_index(4 * strip, y)..][..4];
                four.iter_mut().zip(source).for_each(|(pixel, colour)| *pixel = colour & 0xff_ffff);
            }
        }
    }

    #[inline(always)]
    fn rows(&mut self) -> impl Iterator<Item = &mut [u32]> {
        let Self { first, stride, size: [width, height], .. } = *self;
        // SAFETY: each row lies in the slice that `split` checked and borrowed, and in no other row
        // of this tile or any other.
        (0..height)
            .map(move |y| unsafe { std::slice::from_raw_parts_mut(first.add(y * stride), width) })
    }
}

impl<'a> Iterator for Targets<'a> {
    type Item = Target<'a>;

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left =
            self.0.size.map(|side| side.div_ceil(TILE)).iter().product::<usize>() - self.0.number;
        (left, Some(left))
    }

    fn next(&mut self) -> Option<Target<'a>> {
        let whole = &mut self.0;
        let across = whole.size[0].div_ceil(TILE);
        let (x, y) = (whole.number % across * TILE, whole.number / across * TILE);
        if y >= whole.size[1] {
            return None;
        }
        whole.number += 1;
        Some(Target {
            number: whole.number - 1,
            origin: [x, y],
            size: [TILE.min(whole.size[0] - x), TILE.min(whole.size[1] - y)],
            first: whole.first.wrapping_add(y * whole.stride + x),
            ..*whole
        })
    }
}
