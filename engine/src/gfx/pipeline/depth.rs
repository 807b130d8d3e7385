//! A tile's depths, and the lists of where triangles were in front.

use super::fragments::{CellMask, Fragment};
use super::pixels::{BLOCKS, Plane, TILE, first_block_of};
use crate::gfx::simd::{Floats, Lanes, Simd, Vector, each_vector};

/// Room for each kind of fragment: a power of two, and many times a tile.
pub(super) const FRAGMENTS: usize = 16 * BLOCKS;

/// A patch is a block or, where a vector is wider, as many of a strip's blocks as fill one.
#[inline(always)]
pub(super) fn patch_rows<V: Vector>() -> usize {
    V::ROWS.max(2)
}

pub(super) struct DepthBuffer {
    /// The tile's first pixel in the picture, and the last of its own that is drawn.
    pub(super) origin: [usize; 2],
    pub(super) last: [i32; 2],
    pub(super) depths: Plane<f32>,
    /// No pixel of a cell is farther than this.
    pub(super) farthest: [Lanes<f32>; 8],
    /// A large triangle has been drawn, so some cells may hide what is behind them.
    pub(super) has_occluders: bool,
    /// The depth that it was cleared to, if nothing has been drawn since.
    pub(super) cleared_to: Option<f32>,
    /// The blocks where small triangles were in front.
    pub(super) blocks: Box<[Fragment; FRAGMENTS]>,
    /// The cells where large ones were, each as its first block, and their pixels that were.
    pub(super) cells: Box<[Fragment; FRAGMENTS]>,
    pub(super) masks: Box<[CellMask; FRAGMENTS]>,
}

/// Places in [`DepthBuffer::blocks`] and [`DepthBuffer::cells`].
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Listed {
    pub(super) blocks: usize,
    pub(super) cells: usize,
}

impl Default for DepthBuffer {
    fn default() -> Self {
        let (origin, last, depths, farthest) = Default::default();
        let list = || Box::new([Fragment::default(); FRAGMENTS]);
        Self {
            origin,
            last,
            depths,
            farthest,
            has_occluders: false,
            cleared_to: None,
            blocks: list(),
            cells: list(),
            masks: Box::new([[0; 8]; FRAGMENTS]),
        }
    }
}

impl DepthBuffer {
    #[inline(always)]
    pub(super) fn begin<V: Vector>(&mut self, origin: [usize; 2], size: [usize; 2], depth: f32) {
        // The rows are whole patches on every backend, so that all draw the same.
        (self.origin, self.last) = (origin, [size[0] as i32 - 1, (size[1] as i32 - 1) | 3]);
        if self.cleared_to.replace(depth) == Some(depth) {
            return;
        }
        self.depths.blocks().fill(Floats::<V>::splat(depth).bits());
        (self.farthest, self.has_occluders) = ([Lanes([depth; 8]); 8], false);
    }

    /// Measures the cells again, for the sake of small triangles, which leave them as they were.
    #[inline(always)]
    pub(super) fn find_farthest<S: Simd>(&mut self) {
        let mut depths = self.depths.blocks();
        for (row, farthest) in self.farthest.iter_mut().enumerate() {
            for (column, farthest) in farthest.0.iter_mut().enumerate() {
                let cell = depths.cell(first_block_of(8 * row + column)).as_flattened();
                let mut depth = Floats::<S::Native>::read(cell, 0);
                each_vector!(row in 8, S::Native, {
                    let right = Floats::read(cell, 4 * (TILE + row));
                    depth = if row == 0 { depth } else { depth.min(Floats::read(cell, 4 * row)) };
                    depth = depth.min(right);
                });
                *farthest = depth.lowest();
            }
        }
        self.has_occluders = true;
    }
}
