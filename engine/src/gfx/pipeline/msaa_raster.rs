//! Tests a packet's coverage and depth at four samples a pixel.
//!
//! Blocks that lie outside an edge, or behind all that is drawn there, are ruled out eight at a
//! time. Most triangles are small, and all those of a packet go through that step together.

use bytemuck::cast_slice;

use super::edge_functions::EdgeFunctions;
use super::fragments::{Fragment, PACKET_BLOCKS};
use super::pixels::{BLOCKS, LANE_X, LANE_Y, STRIP, coordinates, first_block_of};
use crate::gfx::simd::{Floats, Ints, Lanes, Simd, Triples, set_bits};

/// In eighths of a pixel: a rotated grid, so that a level or upright edge passes through four shades.
const OFFSETS: [[i32; 2]; 4] = [[-1, -3], [3, -1], [1, 3], [-3, 1]];
/// A small triangle's box is at most so many blocks across, and four down.
const SMALL: usize = 4;

pub(super) struct SampleDepths {
    /// For each sample of each block.
    pub(super) depths: Box<[[Lanes<f32>; 4]; BLOCKS]>,
    /// No sample of a block is farther than this. There are spare ones, to be read eight at a time.
    farthest: Box<[f32; BLOCKS + 8]>,
    /// Of one packet, each with a byte of pixels for each sample.
    pub(super) fragments: Box<[Fragment; PACKET_BLOCKS]>,
    pub(super) masks: Box<[[u8; 4]; PACKET_BLOCKS]>,
}

impl Default for SampleDepths {
    fn default() -> Self {
        Self {
            depths: Box::new([Default::default(); BLOCKS]),
            farthest: Box::new([0.0; BLOCKS + 8]),
            fragments: Box::new([Fragment::default(); PACKET_BLOCKS]),
            masks: Box::new([[0; 4]; PACKET_BLOCKS]),
        }
    }
}

/// The buffers, borrowed for a hot loop, and how many fragments are listed.
struct Tester<'a> {
    depths: &'a mut [[Lanes<f32>; 4]; BLOCKS],
    farthest: &'a mut [f32; BLOCKS + 8],
    fragments: &'a mut [Fragment; PACKET_BLOCKS],
    masks: &'a mut [[u8; 4]; PACKET_BLOCKS],
    count: usize,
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

impl SampleDepths {
    /// Gives all of a block's samples the depths of its pixels.
    #[inline(always)]
    pub(super) fn open<S: Simd>(&mut self, block: usize, depth: Floats<S>) {
        self.farthest[block] = depth.lowest();
        self.depths[block].iter_mut().for_each(|sample| *sample = depth.lanes());
    }

    /// No sample of an open cell is farther than this.
    #[inline(always)]
    pub(super) fn farthest_in<S: Simd>(&self, cell: usize) -> f32 {
        let (blocks, first) = (&*self.farthest, first_block_of(cell % 64));
        let (left, right) = (Ints::<S>::read(blocks, first), Ints::read(blocks, first + STRIP - 4));
        Floats::<S>(right.where_or(Ints::mask(0xf0), left).0).lowest()
    }

    /// Lists a packet's fragments, and returns how many there are.
    #[inline(always)]
    pub(super) fn rasterise<S: Simd>(&mut self, functions: &EdgeFunctions) -> usize {
        let Self { depths, farthest, fragments, masks } = self;
        let (mut tester, shifts) =
            (Tester { depths, farthest, fragments, masks, count: 0 }, shifts::<S>(functions));
        for lane in set_bits(tester.small::<S>(functions, &shifts)) {
            tester.large::<S>(functions, &shifts, lane & 7);
        }
        tester.count
    }
}

impl Tester<'_> {
    /// Takes, for each sample, its depths and what is negative outside the triangle.
    #[inline(always)]
    fn test<S: Simd>(&mut self, lane: usize, block: usize, samples: [(Floats<S>, Ints<S>); 4]) {
        let (block, mut won, mut least) = (block % BLOCKS, [samples[0].1; 4], samples[0].0);
        for (sample, (new, outside)) in samples.into_iter().enumerate() {
            let old = Floats::load(&self.depths[block][sample]);
            won[sample] = old.less(new).and_not(outside).pinned();
            let kept = Floats::<S>(S::blend(won[sample].0, new.0, old.0));
            self.depths[block][sample] = kept.lanes();
            least = if sample == 0 { kept } else { least.min(kept) };
        }
        self.farthest[block] = least.lowest();
        let won = Ints::sign_bytes(won);
        let any = won | won >> 16;
        self.fragments[self.count % PACKET_BLOCKS] =
            Fragment::new(lane, block, (any | any >> 8) & 0xff);
        self.masks[self.count % PACKET_BLOCKS] = won.to_le_bytes();
        self.count += usize::from(won != 0);
    }

    /// Draws the small triangles, and returns the others.
    #[inline(always)]
    fn small<S: Simd>(&mut self, functions: &EdgeFunctions, shifts: &Shifts) -> u32 {
        let ([left, top], [right, bottom]) = functions.all_blocks::<S>();
        let (columns, rows, first) =
            (right - left, bottom - top, (left << STRIP.ilog2() as i32) + top);
        let small = (columns.less(Ints::splat(SMALL as i32)) & rows.less(Ints::splat(4))).signs()
            & functions.lanes;
        let (edges, slopes) = (&functions.edges, Triples::<S>::load(&functions.depth));
        // For each block of the boxes, a byte of the triangles that may win some of it.
        let mut found = [0_u64; SMALL / 2];
        for column in 0..SMALL {
            let wanted = small & !columns.less(Ints::splat(column as i32)).signs();
            if wanted == 0 {
                break;
            }
            let drawn =
                S::gather_fours(cast_slice(self.farthest), (first + (column * STRIP) as i32).0);
            let mut missed = [rows; 4];
            let mut nearest = Floats::load(&shifts.nearest) + slopes.x * (4 * column) as f32;
            let mut sums = [rows; 3];
            for ((sum, [across, ..]), greatest) in sums.iter_mut().zip(edges).zip(&shifts.greatest)
            {
                *sum = Ints::load(greatest) + Ints::load(across) * (4 * column) as i32;
            }
            for (row, (missed, drawn)) in missed.iter_mut().zip(drawn).enumerate() {
                *missed =
                    sums[0] | sums[1] | sums[2] | nearest.less(Floats(drawn)) | (rows - row as i32);
                for (sum, [_, down, _]) in sums.iter_mut().zip(edges) {
                    *sum = *sum + (Ints::load(down) << 1);
                }
                nearest = nearest + (slopes.y + slopes.y);
            }
            found[column / 2] |=
                u64::from(!Ints::sign_bytes(missed) & (wanted * 0x0101_0101)) << (column % 2 * 32);
        }
        let first = first.lanes();
        for (pair, found) in found.into_iter().enumerate() {
            for place in set_bits(found) {
                let (lane, row, column) = (place % 8, place / 8 % 4, 2 * pair + place / 32);
                let [x, y] = coordinates::<S>(column * STRIP + row);
                let [across, down, start] = &functions.depth;
                let depth = Floats::lane(start, lane)
                    + x * Floats::lane(across, lane)
                    + y * Floats::lane(down, lane);
                let (x, y, mut sums) = (x.round(), y.round(), [rows; 3]);
                for (sum, [across, down, start]) in sums.iter_mut().zip(edges) {
                    *sum = (Ints::lane(start, lane)
                        + x * Ints::lane(across, lane)
                        + y * Ints::lane(down, lane))
                    .pinned();
                }
                let mut samples = [(depth, rows); 4];
                for (sample, ([a, b, c], deeper)) in samples.iter_mut().zip(&shifts.samples) {
                    let outside = (sums[0] + Ints::lane(a, lane))
                        | (sums[1] + Ints::lane(b, lane))
                        | (sums[2] + Ints::lane(c, lane));
                    *sample = (depth + Floats::lane(deeper, lane), outside);
                }
                self.test(lane, first.0[lane] as usize + column * STRIP + row, samples);
            }
        }
        functions.lanes & !small
    }

    #[inline(always)]
    fn large<S: Simd>(&mut self, functions: &EdgeFunctions, shifts: &Shifts, lane: usize) {
        let (x, y) = (Floats::<S>::load(&LANE_X), Floats::<S>::load(&LANE_Y));
        let ([left, top], [right, bottom]) = functions.blocks(lane);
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
        // The box is taken in parts of 8 blocks by 8.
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
                    let drawn = Ints::<S>::read(self.farthest, (first + column * STRIP) % BLOCKS);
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
                    let mut moved = [zero; 3];
                    for (edge, moved) in moved.iter_mut().enumerate() {
                        *moved = (Ints::lane(&run[edge], column) + Ints::lane(&fall[edge], row))
                            .pinned();
                    }
                    let deeper = Floats::lane(&depth_run, column) + Floats::lane(&depth_fall, row);
                    let mut samples = [(deeper, zero); 4];
                    for ((sample, sums), depth) in samples.iter_mut().zip(&sums).zip(first_depths) {
                        let outside =
                            (sums[0] + moved[0]) | (sums[1] + moved[1]) | (sums[2] + moved[2]);
                        *sample = (depth + deeper, outside);
                    }
                    self.test(lane, first + column * STRIP + row, samples);
                }
            }
        }
    }
}
