//! 4× MSAA for supersampled actors: tests coverage and depth at four samples a pixel, and resolves
//! them by their mean.
//!
//! Analytic anti-aliasing treats one edge between two pixels. Dozens of slivers side by side need
//! more samples. A triangle is coloured once for all four. The samples are drawn before the rest of
//! the tile is shaded, so what they cover wholly never is.

use super::depth::DepthBuffer;
use super::fragments::PACKET_BLOCKS;
use super::frame_data::FrameData;
use super::geometry::TriangleId;
use super::msaa_raster::SampleDepths;
use super::msaa_shadows::{FragmentShadows, Receiver};
use super::pixels::{BLOCKS, CELL_BLOCKS, Plane, TileCorner, first_block_of};
use super::setup::SetupCache;
use super::shader::Shader;
use super::texturing::Scratch;
use super::visibility::Visibility;
use crate::gfx::simd::{Floats, Ints, Lanes, Simd, set_bits, stage};

/// The colour of a sample that shows the rest of the tile. No other is negative.
const EMPTY: i32 = -1;

pub(super) struct MsaaBuffer {
    samples: SampleDepths,
    /// For each sample of each block.
    colours: Box<[[Lanes<i32>; 4]; BLOCKS]>,
    /// The cells whose samples are in use.
    open: u64,
    /// Of one packet's fragments.
    pixels: Box<[Lanes<i32>]>,
    shadows: FragmentShadows,
}

impl Default for MsaaBuffer {
    fn default() -> Self {
        Self {
            samples: SampleDepths::default(),
            colours: Box::new([Default::default(); BLOCKS]),
            open: 0,
            pixels: vec![Lanes::default(); PACKET_BLOCKS].into(),
            shadows: FragmentShadows::default(),
        }
    }
}

/// The tile's own buffers, which this pass borrows.
pub(super) struct TileBuffers<'a> {
    pub(super) depth: &'a mut DepthBuffer,
    pub(super) corner: TileCorner,
    pub(super) setups: &'a mut SetupCache,
    pub(super) scratch: &'a mut Scratch,
}

impl MsaaBuffer {
    /// Each of the `packets` comes with the lanes that touch the tile.
    #[inline(always)]
    pub(super) fn draw<S: Simd>(
        &mut self,
        data: &FrameData,
        packets: impl Iterator<Item = (TriangleId, u32)> + Clone,
        (tile, origin): (usize, [usize; 2]),
        TileBuffers { depth, corner, setups, scratch }: TileBuffers,
    ) {
        // The samples hide later packets, but not yet anything else.
        let farthest = depth.farthest;
        (self.open, depth.has_occluders) = (0, true);
        let mut later = packets.clone().skip(2);
        for (id, lanes) in packets {
            if let Some((later, _)) = later.next() {
                data.packet(later).prefetch::<S>();
            }
            let packet = data.packet(id);
            let Some(functions) = depth.edge_functions::<S, true>(packet, lanes) else {
                continue;
            };
            let draw = data.draw_of(id);
            draw.prefetch::<S>(packet.source.packet);
            let cells = functions.cells::<S>();
            self.open::<S>(cells, &mut depth.depths);
            let count = stage!(self.samples.rasterise::<S>(&functions));
            if count == 0 {
                continue;
            }
            for cell in set_bits(cells) {
                depth.farthest[cell / 8 % 8].0[cell % 8] = self.samples.farthest_in::<S>(cell);
            }
            let shader = Shader::new::<S>(data, id, setups, corner);
            let (fragments, pixels) = (&self.samples.fragments[..count], &mut self.pixels[..count]);
            let mut slots = pixels.iter_mut();
            shader.solid::<S>(
                fragments,
                scratch,
                #[inline(always)]
                move |_, shaded| slots.next().into_iter().for_each(|slot| *slot = shaded.lanes()),
            );
            let receiver = Receiver { packet, functions: &functions, tile, origin };
            self.shadows.cast::<S>(data, receiver, fragments, pixels);
            for ((fragment, masks), pixels) in
                fragments.iter().zip(&*self.samples.masks).zip(&*pixels)
            {
                let pixels = Ints::<S>::load(pixels) & 0xff_ffff;
                for (sample, &mask) in self.colours[fragment.block()].iter_mut().zip(masks) {
                    *sample = pixels.where_or(Ints::mask(mask), Ints::load(sample)).lanes();
                }
            }
        }
        depth.farthest = farthest;
    }

    #[inline(always)]
    fn open<S: Simd>(&mut self, cells: u64, depths: &mut Plane<f32>) {
        let (depths, empty) = (depths.blocks(), Ints::<S>::splat(EMPTY).pinned());
        for cell in set_bits(cells & !self.open) {
            for offset in CELL_BLOCKS {
                let block = (first_block_of(cell % 64) + offset) % BLOCKS;
                self.samples.open(block, Floats::<S>::load(&depths.get(block)).pinned());
                self.colours[block].iter_mut().for_each(|sample| *sample = empty.lanes());
            }
        }
        self.open |= cells;
    }

    /// Takes out of the tile the cells in which no sample is empty.
    #[inline(always)]
    pub(super) fn hide_covered<S: Simd>(
        &self,
        depth: &mut DepthBuffer,
        visibility: &mut Visibility,
        colours: &mut Plane<i32>,
    ) {
        let (mut depths, mut colours) = (depth.depths.blocks(), colours.blocks());
        for cell in set_bits(self.open) {
            let blocks = CELL_BLOCKS.map(|offset| (first_block_of(cell % 64) + offset) % BLOCKS);
            let mut any_empty = Ints::<S>::splat(0);
            for block in blocks {
                let [a, b, c, d] = &self.colours[block];
                any_empty =
                    any_empty | Ints::load(a) | Ints::load(b) | Ints::load(c) | Ints::load(d);
            }
            if any_empty.signs() != 0 {
                continue;
            }
            visibility.hide(cell);
            let mut farthest = Floats::<S>::splat(f32::MAX);
            for block in blocks {
                let [a, b, c, d] = &self.samples.depths[block];
                let least =
                    Floats::load(a).min(Floats::load(b)).min(Floats::load(c).min(Floats::load(d)));
                farthest = farthest.min(least);
                depths.set(block, least.lanes());
                colours.set(block, Lanes([0; 8]));
            }
            depth.farthest[cell / 8 % 8].0[cell % 8] = farthest.lowest();
        }
    }

    /// Puts the samples over the tile. What is blended later is tried against the depth of the first.
    #[inline(always)]
    pub(super) fn resolve<S: Simd>(&self, depths: &mut Plane<f32>, colours: &mut Plane<i32>) {
        let (mut depths, mut colours) = (depths.blocks(), colours.blocks());
        for cell in set_bits(self.open) {
            for offset in CELL_BLOCKS {
                let block = (first_block_of(cell % 64) + offset) % BLOCKS;
                let (depth, behind) =
                    (Floats::<S>::load(&depths.get(block)), Ints::<S>::load(&colours.get(block)));
                let (mut red_blue, mut green) = (Ints::<S>::splat(0x2_0002), Ints::splat(0x200));
                for (sample, own_depth) in
                    self.colours[block].iter().zip(&self.samples.depths[block])
                {
                    // A cut-out surface may have come in front of it.
                    let (sample, is_behind) =
                        (Ints::load(sample), Floats::load(own_depth).less(depth));
                    let pixels = behind.where_or(sample | is_behind, sample);
                    (red_blue, green) =
                        (red_blue + (pixels & 0xff_00ff), green + (pixels & 0xff00));
                }
                colours.set(block, ((red_blue >> 2 & 0xff_00ff) | (green >> 2 & 0xff00)).lanes());
                depths.set(block, depth.max(Floats::load(&self.samples.depths[block][0])).lanes());
            }
        }
    }
}
