//! 4× MSAA for supersampled actors: tests coverage and depth at four samples a pixel, and resolves
//! them by their mean.
//!
//! Analytic anti-aliasing treats one edge between two pixels. Dozens of slivers side by side need
//! more samples. A triangle is coloured once for all four. The samples are drawn before the rest of
//! the tile is shaded, so what they cover wholly never is.

use super::fragments::{Fragment, PACKET_BLOCKS};
use super::frame_data::FrameData;
use super::geometry::{HIDDEN, TriangleId};
use super::msaa_shadows::{FragmentShadows, Receiver};
use super::pixels::{BLOCKS, CELL_BLOCKS, Grid, LANE_X, LANE_Y, Plane, STRIP, first_block_of};
use super::raster::{DepthBuffer, EdgeFunctions};
use super::setup::SetupCache;
use super::shader::Shader;
use super::texturing::Scratch;
use crate::gfx::simd::{Floats, Ints, Lanes, Simd, Triples, set_bits, stage};

/// In eighths of a pixel: a rotated grid, so that a level or upright edge passes through four shades.
const OFFSETS: [[i32; 2]; 4] = [[-1, -3], [3, -1], [1, 3], [-3, 1]];
/// The colour of a sample that shows the rest of the tile. No other is negative.
const EMPTY: i32 = -1;

/// One for each sample of each block.
type Planes<T> = Box<[[Lanes<T>; 4]; BLOCKS]>;

pub(super) struct MsaaBuffer {
    depths: Planes<f32>,
    colours: Planes<i32>,
    /// No sample of a block is farther than this. There are spare ones, to be read eight at a time.
    farthest: Box<[f32; BLOCKS + 8]>,
    /// The cells whose samples are in use.
    open: u64,
    /// Of one packet, each with a byte of pixels for each sample.
    fragments: Box<[Fragment; PACKET_BLOCKS]>,
    masks: Box<[[u8; 4]; PACKET_BLOCKS]>,
    pixels: Box<[Lanes<i32>]>,
    shadows: FragmentShadows,
}

impl Default for MsaaBuffer {
    fn default() -> Self {
        Self {
            depths: Box::new([Default::default(); BLOCKS]),
            colours: Box::new([Default::default(); BLOCKS]),
            farthest: Box::new([0.0; BLOCKS + 8]),
            open: 0,
            fragments: Box::new([Fragment::default(); PACKET_BLOCKS]),
            masks: Box::new([[0; 4]; PACKET_BLOCKS]),
            pixels: vec![Lanes::default(); PACKET_BLOCKS].into(),
            shadows: FragmentShadows::default(),
        }
    }
}

/// The tile's own buffers, which this pass borrows.
pub(super) struct TileBuffers<'a> {
    pub(super) depth: &'a mut DepthBuffer,
    pub(super) grid: &'a Grid,
    pub(super) setups: &'a mut SetupCache,
    pub(super) scratch: &'a mut Scratch,
}

#[derive(Default)]
struct Shifts {
    /// For each sample, how far each edge's sum and the depth are from those at the pixel's centre.
    samples: [([Lanes<i32>; 3], Lanes<f32>); 4],
    /// The greatest that each edge's sum is at any sample of the box's first block.
    greatest: [Lanes<i32>; 3],
    /// A little more than the same for the depth.
    nearest: Lanes<f32>,
}

#[inline(always)]
fn shifts<S: Simd>(functions: &EdgeFunctions) -> Shifts {
    let mut shifts = Shifts::default();
    for ((edges, depth), [x, y]) in shifts.samples.iter_mut().zip(OFFSETS) {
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
    for (number, [across, down, start]) in functions.edges.iter().enumerate() {
        let mut most = Ints::<S>::splat(i32::MIN);
        for (edges, _) in &shifts.samples {
            most = most.max(Ints::load(&edges[number]));
        }
        let zero = Ints::splat(0);
        let corner = Ints::load(across).max(zero) * 3 + Ints::load(down).max(zero);
        shifts.greatest[number] = (Ints::load(start) + corner + most).lanes();
    }
    let slopes = Triples::<S>::load(&functions.depth);
    let corner = slopes.x.positive_part() * 3.0 + slopes.y.positive_part();
    shifts.nearest = (slopes.z + corner + (slopes.x.abs() + slopes.y.abs()) * 0.5).lanes();
    shifts
}

impl MsaaBuffer {
    /// Each of the `packets` comes with the lanes that touch the tile.
    #[inline(always)]
    pub(super) fn draw<S: Simd>(
        &mut self,
        data: &FrameData,
        packets: impl Iterator<Item = (TriangleId, u32)>,
        (tile, origin): (usize, [usize; 2]),
        TileBuffers { depth, grid, setups, scratch }: TileBuffers,
    ) {
        self.open = 0;
        for (id, lanes) in packets {
            let packet = data.packet(id);
            let Some(functions) = depth.edge_functions::<S, true>(packet, lanes) else {
                continue;
            };
            self.open::<S>(functions.cells::<S>(), &mut depth.depths);
            let (shifts, mut count) = (shifts::<S>(&functions), 0);
            for lane in set_bits(functions.lanes) {
                count = self.rasterise::<S>(&functions, &shifts, lane & 7, count);
            }
            if count == 0 {
                continue;
            }
            let shader = Shader::new::<S>(data, id, setups, grid);
            let (fragments, pixels) = (&self.fragments[..count], &mut self.pixels[..count]);
            let mut slots = pixels.iter_mut();
            shader.solid::<S, true>(
                fragments,
                scratch,
                #[inline(always)]
                move |_, shaded| slots.next().into_iter().for_each(|slot| *slot = shaded.lanes()),
            );
            let receiver = Receiver { packet, functions: &functions, tile, origin };
            self.shadows.cast::<S>(data, receiver, fragments, pixels);
            for ((fragment, masks), pixels) in fragments.iter().zip(&*self.masks).zip(&*pixels) {
                let pixels = Ints::<S>::load(pixels) & 0xff_ffff;
                for (sample, &mask) in self.colours[fragment.block()].iter_mut().zip(masks) {
                    *sample = pixels.where_or(Ints::mask(mask), Ints::load(sample)).lanes();
                }
            }
        }
    }

    #[inline(always)]
    fn open<S: Simd>(&mut self, cells: u64, depths: &mut Plane<f32>) {
        let (depths, empty) = (depths.blocks(), Ints::<S>::splat(EMPTY).pinned());
        for cell in set_bits(cells & !self.open) {
            for offset in CELL_BLOCKS {
                let block = (first_block_of(cell % 64) + offset) % BLOCKS;
                let depth = Floats::<S>::load(&depths.get(block)).pinned();
                self.farthest[block] = depth.lowest();
                for sample in 0..4 {
                    self.depths[block][sample] = depth.lanes();
                    self.colours[block][sample] = empty.lanes();
                }
            }
        }
        self.open |= cells;
    }

    /// Takes out of the tile the cells in which no sample is empty.
    #[inline(always)]
    pub(super) fn hide_covered<S: Simd>(&self, depth: &mut DepthBuffer, colours: &mut Plane<i32>) {
        let (mut depths, mut triangles) = (depth.depths.blocks(), depth.triangles.blocks());
        let mut colours = colours.blocks();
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
            let mut farthest = Floats::<S>::splat(f32::MAX);
            for block in blocks {
                let [a, b, c, d] = &self.depths[block];
                let least =
                    Floats::load(a).min(Floats::load(b)).min(Floats::load(c).min(Floats::load(d)));
                farthest = farthest.min(least);
                depths.set(block, least.lanes());
                triangles.set(block, Lanes([HIDDEN; 8]));
                colours.set(block, Lanes([0; 8]));
            }
            depth.farthest[cell / 8 % 8].0[cell % 8] = farthest.lowest();
        }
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
        let (([left, top], [right, bottom]), farthest) =
            (functions.blocks(lane), &mut *self.farthest);
        // Each sample's sums in the first block, and their steps to the next blocks across and down.
        let (zero, numbers) = (Ints::<S>::splat(0), Ints::<S>::count());
        let (mut sums, mut across, mut down, mut best) =
            ([[zero; 3]; 4], [zero; 3], [zero; 3], [zero; 3]);
        for (number, [by_x, by_y, start]) in functions.edges.iter().enumerate() {
            let (by_x, by_y) = (Ints::<S>::lane(by_x, lane), Ints::lane(by_y, lane));
            let centres = Ints::lane(start, lane) + by_x * x.round() + (by_y & Ints::mask(0xf0));
            for (sums, (edges, _)) in sums.iter_mut().zip(&shifts.samples) {
                sums[number] = centres + Ints::lane(&edges[number], lane);
            }
            (across[number], down[number]) = (by_x << 2, by_y << 1);
            best[number] = Ints::lane(&shifts.greatest[number], lane);
        }
        let [by_x, by_y, start] = &functions.depth;
        let (by_x, by_y) = (Floats::<S>::lane(by_x, lane), Floats::<S>::lane(by_y, lane));
        let centres = Floats::lane(start, lane) + by_x * x + by_y * y;
        let mut first_depths = [centres; 4];
        for (depth, (_, shift)) in first_depths.iter_mut().zip(&shifts.samples) {
            *depth = centres + Floats::lane(shift, lane);
        }
        // The box is taken in parts of 8 blocks by 8, and only blocks inside all three edges are tested.
        for first_row in (0..bottom - top + 1).step_by(8) {
            let rows = numbers + first_row as i32;
            let fall = [down[0] * rows, down[1] * rows, down[2] * rows];
            let past_end = Ints::splat((bottom - top) as i32).less(rows);
            let mut strip = [best[0] + fall[0], best[1] + fall[1], best[2] + fall[2]];
            let (fall, depth_fall) = (
                [fall[0].lanes(), fall[1].lanes(), fall[2].lanes()],
                (rows.to_floats() * (by_y + by_y)).lanes(),
            );
            let mut nearest = Floats::lane(&shifts.nearest, lane) + Floats::load(&depth_fall);
            for first_column in (0..right - left + 1).step_by(8) {
                let (mut inside, first) = (0_u64, (left + first_column) * STRIP + top + first_row);
                for column in 0..(right - left + 1 - first_column).min(8) {
                    let drawn = Ints::<S>::read(
                        bytemuck::cast_slice(farthest),
                        (first + column * STRIP) % BLOCKS,
                    );
                    let is_hidden = nearest.less(Floats(drawn.0));
                    let outside = (strip[0] | strip[1] | strip[2] | past_end | is_hidden).signs();
                    nearest = nearest + by_x * 4.0;
                    inside |= u64::from(outside ^ 0xff) << (8 * column);
                    strip = [strip[0] + across[0], strip[1] + across[1], strip[2] + across[2]];
                }
                let columns = numbers + first_column as i32;
                let run = [across[0] * columns, across[1] * columns, across[2] * columns];
                let run = [run[0].lanes(), run[1].lanes(), run[2].lanes()];
                let depth_run = (columns.to_floats() * (by_x * 4.0)).lanes();
                for place in set_bits(inside) {
                    let (column, row) = (place / 8, place % 8);
                    let (block, mut won) = ((first + column * STRIP + row) % BLOCKS, [zero; 4]);
                    let mut moved = [zero; 3];
                    for (edge, moved) in moved.iter_mut().enumerate() {
                        *moved = (Ints::lane(&run[edge], column) + Ints::lane(&fall[edge], row))
                            .pinned();
                    }
                    let deeper = Floats::lane(&depth_run, column) + Floats::lane(&depth_fall, row);
                    let mut least = deeper;
                    for (sample, (sums, depth)) in sums.iter().zip(first_depths).enumerate() {
                        let outside =
                            (sums[0] + moved[0]) | (sums[1] + moved[1]) | (sums[2] + moved[2]);
                        let (new, old) = (depth + deeper, Floats::load(&depths[block][sample]));
                        won[sample] = old.less(new).and_not(outside).pinned();
                        let kept = Floats::<S>(S::blend(won[sample].0, new.0, old.0));
                        depths[block][sample] = kept.lanes();
                        least = if sample == 0 { kept } else { least.min(kept) };
                    }
                    farthest[block] = least.lowest();
                    let won = Ints::sign_bytes(won);
                    let any = won | won >> 16;
                    fragments[count % PACKET_BLOCKS] =
                        Fragment::new(lane, block, (any | any >> 8) & 0xff);
                    masks[count % PACKET_BLOCKS] = won.to_le_bytes();
                    count += usize::from(won != 0);
                }
            }
        }
        count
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
                for (sample, own_depth) in self.colours[block].iter().zip(&self.depths[block]) {
                    // A cut-out surface may have come in front of it.
                    let (sample, is_behind) =
                        (Ints::load(sample), Floats::load(own_depth).less(depth));
                    let pixels = behind.where_or(sample | is_behind, sample);
                    (red_blue, green) =
                        (red_blue + (pixels & 0xff_00ff), green + (pixels & 0xff00));
                }
                colours.set(block, ((red_blue >> 2 & 0xff_00ff) | (green >> 2 & 0xff00)).lanes());
                depths.set(block, depth.max(Floats::load(&self.depths[block][0])).lanes());
            }
        }
    }
}
