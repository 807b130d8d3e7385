//! 4× MSAA for supersampled actors: tests coverage and depth at four samples a pixel, and resolves
//! them by their mean.
//!
//! Analytic anti-aliasing treats one edge between two pixels. Dozens of slivers side by side need
//! more samples. Each sample starts as its pixel of the tile as drawn so far, and
//! a triangle is coloured once for all four.

use super::fragments::Fragment;
use super::frame_data::FrameData;
use super::geometry::TriangleId;
use super::pixels::{BLOCKS, CELL_BLOCKS, Grid, LANE_X, LANE_Y, Plane, STRIP, first_block_of};
use super::raster::{DepthBuffer, EdgeFunctions};
use super::setup::SetupCache;
use super::shader::Shader;
use super::texturing::Scratch;
use crate::gfx::simd::{Floats, Ints, Lanes, Simd, set_bits, stage};

/// In eighths of a pixel: a rotated grid, so that a level or upright edge passes through four shades.
const OFFSETS: [[i32; 2]; 4] = [[-1, -3], [3, -1], [1, 3], [-3, 1]];
/// A packet can have no more.
const MOST_FRAGMENTS: usize = 8 * BLOCKS;

/// One for each sample of each block.
type Planes<T> = Box<[[Lanes<T>; 4]; BLOCKS]>;

pub(super) struct MsaaBuffer {
    depths: Planes<f32>,
    colours: Planes<i32>,
    /// The cells whose samples are in use.
    open: u64,
    /// Of one packet, each with a byte of pixels for each sample.
    fragments: Box<[Fragment; MOST_FRAGMENTS]>,
    masks: Box<[[u8; 4]; MOST_FRAGMENTS]>,
}

impl Default for MsaaBuffer {
    fn default() -> Self {
        Self {
            depths: Box::new([Default::default(); BLOCKS]),
            colours: Box::new([Default::default(); BLOCKS]),
            open: 0,
            fragments: Box::new([Fragment::default(); MOST_FRAGMENTS]),
            masks: Box::new([[0; 4]; MOST_FRAGMENTS]),
        }
    }
}

/// The tile's own buffers, which this pass borrows.
pub(super) struct TileBuffers<'a> {
    pub(super) depth: &'a mut DepthBuffer,
    pub(super) colours: &'a mut Plane<i32>,
    pub(super) grid: &'a Grid,
    pub(super) setups: &'a mut SetupCache,
    pub(super) scratch: &'a mut Scratch,
}

/// For each sample, how far each edge's sum and the depth are from those at the pixel's centre.
type Shifts = [([Lanes<i32>; 3], Lanes<f32>); 4];

#[inline(always)]
fn shifts<S: Simd>(functions: &EdgeFunctions) -> Shifts {
    let mut shifts = Shifts::default();
    for ((edges, depth), [x, y]) in shifts.iter_mut().zip(OFFSETS) {
        for (number, shift) in edges.iter_mut().enumerate() {
            let [across, down, _] = &functions.edges[number];
            let eighths =
                Ints::<S>::load(across) * Ints::splat(x) + Ints::load(down) * Ints::splat(y);
            *shift = ((eighths + Ints::load(&functions.eighths[number])) >> 3).lanes();
        }
        let [across, down, _] = &functions.depth;
        *depth = (Floats::<S>::load(across) * (x as f32 / 8.0)
            + Floats::load(down) * (y as f32 / 8.0))
            .lanes();
    }
    shifts
}

impl MsaaBuffer {
    /// Each of the `packets` comes with the lanes that touch the tile.
    #[inline(always)]
    pub(super) fn draw<S: Simd>(
        &mut self,
        data: &FrameData,
        packets: impl Iterator<Item = (TriangleId, u32)>,
        origin: [usize; 2],
        TileBuffers { depth, colours, grid, setups, scratch }: TileBuffers,
    ) {
        self.open = 0;
        for (id, lanes) in packets {
            let packet = data.packet(id);
            let Some(functions) = depth.edge_functions::<S, true>(packet, lanes, origin) else {
                continue;
            };
            self.open(functions.cells::<S>(), &mut depth.depths, colours);
            let (shifts, mut count) = (shifts::<S>(&functions), 0);
            for lane in set_bits(functions.lanes) {
                count = self.rasterise::<S>(&functions, &shifts, lane & 7, count);
            }
            if count == 0 {
                continue;
            }
            let shader = Shader::new::<S>(data, id, setups, grid);
            let (samples, masks, mut next) = (&mut *self.colours, &*self.masks, 0);
            shader.solid::<S, true>(
                &self.fragments[..count],
                scratch,
                #[inline(always)]
                move |fragment, pixels| {
                    let masks = masks[next % MOST_FRAGMENTS];
                    for (sample, mask) in samples[fragment.block()].iter_mut().zip(masks) {
                        *sample = pixels.where_or(Ints::mask(mask), Ints::load(sample)).lanes();
                    }
                    next += 1;
                },
            );
        }
        stage!(self.resolve::<S>(&mut depth.depths, colours));
    }

    #[inline(always)]
    fn open(&mut self, cells: u64, depths: &mut Plane<f32>, colours: &mut Plane<i32>) {
        let (depths, colours) = (depths.blocks(), colours.blocks());
        for cell in set_bits(cells & !self.open) {
            for offset in CELL_BLOCKS {
                let block = (first_block_of(cell) + offset) % BLOCKS;
                self.depths[block] = [depths.get(block); 4];
                self.colours[block] = [colours.get(block); 4];
            }
        }
        self.open |= cells;
    }

    /// Lists one triangle's fragments from `count` on, and returns where they end.
    #[inline(always)]
    fn rasterise<S: Simd>(
        &mut self,
        functions: &EdgeFunctions,
        shifts: &Shifts,
        lane: usize,
        mut count: usize,
    ) -> usize {
        let (depths, fragments, masks) =
            (&mut *self.depths, &mut *self.fragments, &mut *self.masks);
        let (x, y) = (Floats::<S>::load(&LANE_X), Floats::<S>::load(&LANE_Y));
        let [mut strip, mut across, mut down] = [[Ints::<S>::splat(0); 3]; 3];
        for (number, [by_x, by_y, start]) in functions.edges.iter().enumerate() {
            let (by_x, by_y) = (Ints::<S>::lane(by_x, lane), Ints::lane(by_y, lane));
            strip[number] = Ints::lane(start, lane) + by_x * x.round() + (by_y & Ints::mask(0xf0));
            (across[number], down[number]) = (by_x << 2, by_y << 1);
        }
        let [by_x, by_y, start] = &functions.depth;
        let (by_x, by_y) = (Floats::<S>::lane(by_x, lane), Floats::<S>::lane(by_y, lane));
        let mut strip_depth = Floats::lane(start, lane) + by_x * x + by_y * y;
        let ([left, top], [right, bottom]) = functions.blocks(lane);
        for column in left..right + 1 {
            let (mut sums, mut centre) = (strip, strip_depth);
            for row in top..bottom + 1 {
                let (block, mut won) = ((column * STRIP + row) % BLOCKS, 0);
                for (sample, (edges, depth)) in shifts.iter().enumerate() {
                    let outside = (sums[0] + Ints::lane(&edges[0], lane))
                        | (sums[1] + Ints::lane(&edges[1], lane))
                        | (sums[2] + Ints::lane(&edges[2], lane));
                    let new = (centre + Floats::lane(depth, lane)).or_sign_of(outside);
                    let old = Floats::load(&depths[block][sample]);
                    won |= old.less(new).signs() << (8 * sample);
                    depths[block][sample] = new.max(old).lanes();
                }
                let any = won | won >> 16;
                fragments[count % MOST_FRAGMENTS] =
                    Fragment::new(lane, block, (any | any >> 8) & 0xff);
                masks[count % MOST_FRAGMENTS] = won.to_le_bytes();
                count += usize::from(won != 0);
                sums = [sums[0] + down[0], sums[1] + down[1], sums[2] + down[2]];
                centre = centre + by_y * 2.0;
            }
            strip = [strip[0] + across[0], strip[1] + across[1], strip[2] + across[2]];
            strip_depth = strip_depth + by_x * 4.0;
        }
        count
    }

    /// Hands the samples back. What is blended later is tried against the depth of the first.
    #[inline(always)]
    fn resolve<S: Simd>(&self, depths: &mut Plane<f32>, colours: &mut Plane<i32>) {
        let (mut depths, mut colours) = (depths.blocks(), colours.blocks());
        for cell in set_bits(self.open) {
            for offset in CELL_BLOCKS {
                let block = (first_block_of(cell) + offset) % BLOCKS;
                let (mut red_blue, mut green) = (Ints::<S>::splat(0x2_0002), Ints::splat(0x200));
                for sample in &self.colours[block] {
                    let pixels = Ints::<S>::load(sample);
                    (red_blue, green) =
                        (red_blue + (pixels & 0xff_00ff), green + (pixels & 0xff00));
                }
                colours.set(block, ((red_blue >> 2 & 0xff_00ff) | (green >> 2 & 0xff00)).lanes());
                depths.set(block, self.depths[block][0]);
            }
        }
    }
}
