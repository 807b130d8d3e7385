//! Finds what shows of a tile's opaque fragments.
//!
//! Each was in front when it was listed. So, taken from the last to the first, each shows where none
//! has before.

use super::fragments::{CellMask, Fragment, Fragments};
use super::geometry::{HIDDEN, NO_TRIANGLE};
use super::pixels::{BLOCKS, CELL_BLOCKS, CellPixels, Plane, STRIP, first_block_of};
use crate::gfx::simd::{Ints, Lanes, Simd, Vector};

pub(super) struct Visibility {
    /// For each block, a bit for each pixel that has been given to a fragment.
    taken: [u8; BLOCKS],
    /// Fragments have been taken in more than one round, and `taken` is that of the last.
    is_partial: bool,
    /// The triangle that each pixel shows: its packet's place among those that the tile has drawn,
    /// times eight, plus its lane. It is filled only if it `keeps_triangles`.
    pub(super) triangles: Plane<i32>,
    keeps_triangles: bool,
}

impl Default for Visibility {
    fn default() -> Self {
        Self {
            taken: [0; BLOCKS],
            is_partial: false,
            triangles: Plane::default(),
            keeps_triangles: false,
        }
    }
}

/// Of the cell with this first block.
#[inline(always)]
fn strips(taken: &mut [u8; BLOCKS], first: usize) -> [&mut [u8; 4]; 2] {
    let (left, right) =
        taken[first & (BLOCKS - STRIP - 4)..].as_chunks_mut().0.split_at_mut(STRIP / 4);
    [&mut left[0], &mut right[0]]
}

impl Visibility {
    #[inline(always)]
    pub(super) fn begin<V: Vector>(&mut self, keeps_triangles: bool) {
        (self.taken, self.is_partial, self.keeps_triangles) = ([0; BLOCKS], false, keeps_triangles);
        if keeps_triangles {
            self.triangles.blocks().fill(Ints::<V>::splat(NO_TRIANGLE));
        }
    }

    /// For fragments that were listed after those that have been taken.
    pub(super) fn begin_round(&mut self) {
        (self.taken, self.is_partial) = ([0; BLOCKS], true);
    }

    /// Keeps a cell from all fragments.
    #[inline(always)]
    pub(super) fn hide(&mut self, cell: usize) {
        for block in CELL_BLOCKS.map(|offset| (first_block_of(cell % 64) + offset) % BLOCKS) {
            self.taken[block] = 0xff;
            self.triangles.blocks().set(block, Lanes([HIDDEN; 8]));
        }
    }

    /// Whether any of a cell's pixels may show no triangle, and whether all surely do.
    #[inline(always)]
    pub(super) fn is_open(&mut self, cell: usize) -> [bool; 2] {
        let [left, right] = strips(&mut self.taken, first_block_of(cell));
        let taken: u64 = bytemuck::cast([*left, *right]);
        [taken != u64::MAX, (taken == 0) & !self.is_partial]
    }

    /// Adds what shows of one packet's fragments to `visible`. Its cells were listed after its blocks.
    #[inline(always)]
    pub(super) fn take<S: Simd>(
        &mut self,
        (blocks, cells, masks): (&[Fragment], &[Fragment], &[CellMask]),
        first_id: i32,
        visible: &mut Fragments,
    ) {
        let taken = &mut self.taken;
        visible.add_cells(cells.iter().zip(masks).rev().map(
            #[inline(always)]
            |(&cell, &mask)| {
                let ([left, right], mask) =
                    (strips(taken, cell.block()), bytemuck::cast::<_, u64>(mask));
                let before: u64 = bytemuck::cast([*left, *right]);
                [*left, *right] = bytemuck::cast(before | mask);
                (cell, bytemuck::cast(mask & !before))
            },
        ));
        visible.blocks.extend(blocks.iter().rev().map(
            #[inline(always)]
            |block| {
                let before = taken[block.block()];
                taken[block.block()] = before | block.pixels();
                block.without(before)
            },
        ));
        if self.keeps_triangles {
            let mut triangles = self.triangles.blocks();
            let ids = (Ints::<S>::count() + first_id).lanes();
            for (cell, mask) in visible.cells() {
                let pixels = CellPixels([[ids.0[cell.lane()]; 32]; 2]);
                triangles.set_cell::<S::Native>(cell, mask, &pixels);
            }
            for &block in visible.blocks.all() {
                triangles.set_fragment::<S>(block, Ints::lane(&ids, block.lane()));
            }
        }
    }
}
