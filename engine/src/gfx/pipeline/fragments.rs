//! Fragments: the pixels that one triangle covers of a block, or of a whole cell.

use super::pixels::{BLOCKS, Blocks, CELL_BLOCKS, CellPixels, TILE};
use crate::gfx::simd::{Ints, Lanes, Simd, Vector, each_vector, unrolled};

/// Some pixels of one block, and the triangle of a packet that covers them.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Fragment(u32);

impl Fragment {
    #[inline(always)]
    pub(super) fn new(lane: usize, block: usize, pixels: u32) -> Self {
        Self(((lane << 17) + (block << 8)) as u32 | pixels)
    }

    /// The triangle's, in its packet.
    #[inline(always)]
    pub(super) fn lane(self) -> usize {
        self.0 as usize >> 17 & 7
    }

    #[inline(always)]
    pub(super) fn block(self) -> usize {
        (self.0 as usize >> 8) % BLOCKS
    }

    /// A bit for each.
    #[inline(always)]
    pub(super) fn pixels(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub(super) fn mask<S: Simd>(self) -> Ints<S> {
        Ints::mask(self.pixels())
    }

    /// The same triangle's, some blocks on. It must have no pixels of its own.
    #[inline(always)]
    pub(super) fn moved(self, blocks: usize, pixels: u32) -> Self {
        Self((self.0 + ((blocks as u32) << 8)) | pixels)
    }

    #[inline(always)]
    pub(super) fn without(self, pixels: u8) -> Self {
        Self(self.0 & !u32::from(pixels))
    }

    /// Of up to eight fragments. The last fills any lanes that are left.
    #[inline(always)]
    pub(super) fn lanes_and_blocks<S: Simd>(fragments: &[Self]) -> (Ints<S>, Ints<S>) {
        let bits: &[u32] = bytemuck::cast_slice(fragments);
        let eight = match bits.len() - 1 {
            7 => Ints::<S>::read(bits, 0),
            last => Ints::load(&Lanes(std::array::from_fn(|n| bits[n.min(last)] as i32))),
        };
        (eight >> 17, eight >> 8 & (BLOCKS as i32 - 1))
    }
}

/// A packet has no more fragments of blocks than this in a tile.
pub(super) const PACKET_BLOCKS: usize = 8 * BLOCKS;
/// Nor more of cells.
const PACKET_CELLS: usize = 8 * 64;
/// A cell with fewer blocks than this is quicker to shade block by block.
const FEWEST_BLOCKS: u32 = 3;

/// A byte of pixels for each of a cell's blocks, in the order of [`CELL_BLOCKS`].
pub(super) type CellMask = [u8; 8];

impl Blocks<'_, i32> {
    /// Sets a fragment's pixels, and leaves the rest of its block.
    #[inline(always)]
    pub(super) fn set_fragment<S: Simd>(&mut self, fragment: Fragment, pixels: Ints<S>) {
        let before = Ints::<S>::load(&self.get(fragment.block()));
        self.set(fragment.block(), pixels.where_or(fragment.mask(), before).lanes());
    }

    /// The same for a cell.
    #[inline(always)]
    pub(super) fn set_cell<V: Vector>(
        &mut self,
        cell: Fragment,
        mask: CellMask,
        pixels: &CellPixels,
    ) {
        let (values, mask) = (self.cell(cell.block()).as_flattened_mut(), u64::from_le_bytes(mask));
        unrolled!(strip in [0, 1] {
            each_vector!(row in 8, V, {
                let (at, shown) = (4 * (TILE * strip + row), mask >> (32 * strip + 4 * row));
                let new = Ints::<V>::read(&pixels.0[strip], 4 * row);
                new.where_or(Ints::from_signs(shown as u32), Ints::read(values, at)).write(values, at);
            });
        });
    }
}

/// The top bit of each byte that has any pixels.
#[inline(always)]
fn used_blocks(mask: CellMask) -> u64 {
    let (bits, low) = (u64::from_le_bytes(mask), 0x7f7f_7f7f_7f7f_7f7f);
    (((bits & low) + low) | bits) & !low
}

/// The fragments of one packet that are about to be shaded.
pub(super) struct Fragments {
    pub(super) blocks: BlockList,
    /// Each names its cell's first block, and has no pixels.
    cells: Box<[Fragment; PACKET_CELLS]>,
    masks: Box<[CellMask; PACKET_CELLS]>,
    cell_count: usize,
    /// Cells on their way to the list of blocks.
    sparse: Box<[(Fragment, CellMask); PACKET_CELLS]>,
}

pub(super) struct BlockList {
    /// A slot is written before it is known to be wanted, so there are spare ones.
    list: Box<[Fragment; 2 * PACKET_BLOCKS]>,
    count: usize,
}

impl Default for Fragments {
    fn default() -> Self {
        Self {
            blocks: BlockList { list: Box::new([Fragment(0); 2 * PACKET_BLOCKS]), count: 0 },
            cells: Box::new([Fragment(0); PACKET_CELLS]),
            masks: Box::new([[0; 8]; PACKET_CELLS]),
            cell_count: 0,
            sparse: Box::new([(Fragment(0), [0; 8]); PACKET_CELLS]),
        }
    }
}

impl BlockList {
    /// Leaves out those with no pixels.
    #[inline(always)]
    pub(super) fn extend(&mut self, fragments: impl Iterator<Item = Fragment>) {
        let (list, mut count) = (&mut *self.list, self.count);
        for fragment in fragments {
            list[count % (2 * PACKET_BLOCKS)] = fragment;
            count += usize::from(fragment.pixels() != 0);
        }
        self.count = count;
    }

    #[inline(always)]
    pub(super) fn add_cell(&mut self, cell: Fragment, mask: CellMask) {
        self.extend((0..8).map(|n| cell.moved(CELL_BLOCKS[n], mask[n].into())));
    }

    #[inline(always)]
    pub(super) fn all(&self) -> &[Fragment] {
        &self.list[..self.count]
    }

    /// Empties the list, and gives what it held.
    #[inline(always)]
    pub(super) fn take(&mut self) -> &[Fragment] {
        &self.list[..std::mem::take(&mut self.count)]
    }
}

impl Fragments {
    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.blocks.count + self.cell_count == 0
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> impl Iterator<Item = (Fragment, CellMask)> {
        self.cells[..self.cell_count].iter().copied().zip(self.masks.iter().copied())
    }

    /// Cells with few pixels become fragments of blocks.
    #[inline(always)]
    pub(super) fn add_cells(&mut self, cells: impl Iterator<Item = (Fragment, CellMask)>) {
        let (mut count, mut sparse_count) = (self.cell_count, 0);
        let (whole, masks, sparse) = (&mut *self.cells, &mut *self.masks, &mut *self.sparse);
        for (cell, mask) in cells {
            let blocks = used_blocks(mask).count_ones();
            (whole[count % PACKET_CELLS], masks[count % PACKET_CELLS]) = (cell, mask);
            sparse[sparse_count % PACKET_CELLS] = (cell, mask);
            count += usize::from(blocks >= FEWEST_BLOCKS);
            sparse_count += usize::from((1..FEWEST_BLOCKS).contains(&blocks));
        }
        self.cell_count = count;
        for (cell, mask) in &sparse[..sparse_count] {
            let used = used_blocks(*mask);
            let [first, last] =
                [used.trailing_zeros(), (used | 1).ilog2()].map(|bit| bit as usize / 8 % 8);
            let second = if first == last { 0 } else { mask[last] };
            let both = [(first, mask[first]), (last, second)];
            self.blocks.extend(
                both.into_iter().map(|(n, pixels)| cell.moved(CELL_BLOCKS[n], pixels.into())),
            );
        }
    }

    /// Empties the list of cells, and gives what it held, with the list of blocks.
    #[inline(always)]
    pub(super) fn take_cells(&mut self) -> (&[Fragment], &[CellMask], &mut BlockList) {
        let count = std::mem::take(&mut self.cell_count);
        (&self.cells[..count], &self.masks[..count], &mut self.blocks)
    }
}
