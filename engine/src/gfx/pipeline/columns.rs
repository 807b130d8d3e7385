//! Filters the texture over cells, in columns of eight pixels.
//!
//! Ground is mostly magnified across the screen. Only every second, fourth or eighth column is then
//! filtered, and one between two others is their mean, unless they differ much.

use super::gradient::{eighths, in_halves};
use super::pixels::{CellPixels, Colours};
use super::sample::{self, Footprint};
use super::sample_queue::{QUEUED, SampleQueue};
use crate::gfx::mipmaps::Mipmaps;
use crate::gfx::simd::{
    Ints, Lanes, Pairs, Simd, TexelColumn, Vector, each_vector, set_bits, stage, unrolled,
};

/// Columns that differ by more than this in a channel have the one between them filtered too.
const CONTRAST: i32 = 12;
/// By more than this, and all are.
const EDGE: i32 = 3 * CONTRAST;
/// The rows of two columns' lanes: in this order, transposing four columns gives four blocks.
static ROWS: [i32; 16] = eighths([0, 2, 4, 6, 1, 3, 5, 7, 0, 2, 4, 6, 1, 3, 5, 7]);
/// For those rows, `t (1 - t)`.
static BULGE: [i32; 16] =
    in_halves([0, 12, 16, 12, 7, 15, 15, 7, 0, 12, 16, 12, 7, 15, 15, 7], 512);

/// How many columns are filtered if they are `gap` apart. The ninth is the next cell's first.
const fn count_of(gap: usize) -> usize {
    if gap == 1 { 8 } else { 8 / gap + 1 }
}

/// How far across its cell each of them is, eight lanes to a column.
const fn across(gap: usize) -> [i32; 64] {
    let (mut columns, mut lane) = ([0; 64], 0);
    while lane < 64 {
        columns[lane] = (lane / 8 * gap) as i32;
        lane += 1;
    }
    eighths(columns)
}

/// Top left, top right, bottom left and bottom right.
pub(super) type Four<T> = [T; 4];

/// Eight cells, one to a lane.
#[derive(Default)]
pub(super) struct Corners {
    /// As [`TriangleSetup::terms`](super::setup::TriangleSetup::terms) gives them.
    pub(super) scaled: Four<[Lanes<i32>; 2]>,
    pub(super) added: Four<[Lanes<i32>; 2]>,
    pub(super) uv: Four<Lanes<i32>>,
    /// The share by which nearness grows down the cell, in 32768ths.
    pub(super) bend: Lanes<i32>,
    pub(super) levels: Lanes<i32>,
    /// The cells whose filtered columns must be at most 1, 2 and 4 pixels apart.
    pub(super) within: [u32; 3],
}

/// The colours down a cell's left side, and their changes from there to its right.
#[inline(always)]
fn sides<V: Vector>(
    [a, b, c, d]: &Four<[Lanes<i32>; 2]>,
    cell: usize,
    rows: Pairs<V>,
) -> [Colours<V>; 2] {
    let left = Colours::lane(a, cell).towards(Colours::lane(c, cell), rows);
    let right = Colours::lane(b, cell).towards(Colours::lane(d, cell), rows);
    [left, right.minus(left)]
}

impl Corners {
    /// Hands `put` the pixels of each of the `cells`, with its lane.
    #[inline(always)]
    pub(super) fn filter<S: Simd>(
        &self,
        cells: u32,
        (mipmaps, texels, has_added): (&Mipmaps, &[TexelColumn], bool),
        queue: &mut SampleQueue,
        mut put: impl FnMut(usize, &CellPixels),
    ) {
        let [one, two, four] = self.within.map(|within| cells & within);
        let mut by_gap = [one, two & !one, four & !two, cells & !four];
        while by_gap != [0; 4] {
            self.colour_columns::<S>(by_gap, (mipmaps, texels, has_added), queue);
            let (mut rough, mut first) = ([0; 4], 0);
            unrolled!(level in [0, 1, 2, 3] {
                for cell in set_bits(by_gap[level]) {
                    match fill_in::<S>(queue, first % QUEUED, 1 << level) {
                        Ok(pixels) => put(cell % 8, &pixels),
                        Err(has_edge) => {
                            rough[(level + 3) % 4] |= u32::from(!has_edge) << cell;
                            rough[0] |= u32::from(has_edge) << cell;
                        }
                    }
                    first += count_of(1 << level);
                }
            });
            by_gap = rough;
        }
    }

    /// Leaves them in the queue, for cells whose columns are 1, 2, 4 and 8 apart in turn.
    #[inline(always)]
    fn colour_columns<S: Simd>(
        &self,
        by_gap: [u32; 4],
        (mipmaps, texels, has_added): (&Mipmaps, &[TexelColumn], bool),
        queue: &mut SampleQueue,
    ) {
        macro_rules! colour {
            ($added:literal) => {
                stage!({
                    let count = self.queue::<S::Native, $added, 1>(by_gap[0], mipmaps, queue, 0);
                    let count =
                        self.queue::<S::Native, $added, 2>(by_gap[1], mipmaps, queue, count);
                    let count =
                        self.queue::<S::Native, $added, 4>(by_gap[2], mipmaps, queue, count);
                    let count =
                        self.queue::<S::Native, $added, 8>(by_gap[3], mipmaps, queue, count);
                    queue.filter::<S, $added>(count, texels);
                })
            };
        }
        if has_added { colour!(true) } else { colour!(false) }
    }

    /// Queues the cells' columns from number `first` on, and returns where they end.
    #[inline(always)]
    fn queue<V: Vector, const ADDED: bool, const GAP: usize>(
        &self,
        cells: u32,
        mipmaps: &Mipmaps,
        queue: &mut SampleQueue,
        mut first: usize,
    ) -> usize {
        for cell in set_bits(cells) {
            let level = sample::level(mipmaps, self.levels.0[cell % 8]);
            let level =
                [Ints::splat(level.start), Ints::splat(level.strides), Ints::splat(level.masks)];
            each_vector!(half in 2, V, {
                let (rows, [a, b, c, d]) = (Pairs::<V>::read(&ROWS, 4 * half), &self.uv);
                let bent = rows + Pairs::lane(&self.bend, cell).mul_round(Pairs::read(&BULGE, 4 * half));
                let left = Pairs::lane(a, cell).towards(Pairs::lane(c, cell), bent);
                let change = Pairs::lane(b, cell).towards(Pairs::lane(d, cell), bent) - left;
                let (scaled, added) = (sides(&self.scaled, cell, rows), sides(&self.added, cell, rows));
                unrolled!(column in [0, 1, 2, 3, 4, 5, 6, 7] {
                    if column < count_of(GAP) && column % V::EIGHTS == 0 {
                        let across = Pairs::read(&const { across(GAP) }, 8 * column);
                        let footprint = Footprint::wrapped(level, left + change.mul_round(across));
                        let terms = [scaled[0].plus(scaled[1].share(across)), added[0].plus(added[1].share(across))];
                        queue.set::<V, ADDED>(8 * (first % QUEUED + column) + 4 * half, footprint, terms);
                    }
                });
            });
            first += count_of(GAP);
        }
        first
    }
}

/// Makes a cell from its filtered columns, unless two of them differ too much. It then says whether
/// they differ as across an edge.
#[inline(always)]
fn fill_in<S: Simd>(queue: &SampleQueue, first: usize, gap: usize) -> Result<CellPixels, bool> {
    let (mut columns, mut apart) = ([Ints::<S>::splat(0); 9], Ints::<S>::splat(0));
    unrolled!(number in [0, 1, 2, 3, 4, 5, 6, 7] {
        if number < count_of(gap) {
            let column = queue.pixels(8 * (first + number));
            columns[number * gap] = column;
            if number > 0 && gap > 1 {
                apart = apart.greatest_bytes(column.bytes_apart(columns[number * gap - gap]));
            }
        }
    });
    if gap > 1 && exceeds(apart, CONTRAST) {
        return Err(exceeds(apart, EDGE));
    }
    unrolled!(column in [4, 2, 6, 1, 3, 5, 7] {
        let reach = 1 << usize::trailing_zeros(column);
        if reach < gap {
            columns[column] = columns[column - reach].mean_bytes(columns[column + reach]);
        }
    });
    let ([a, b, c, d, e, f, g, h, _], mut pixels) = (columns, CellPixels::BLACK);
    let blocks = [Ints::transpose([a, b, c, d]), Ints::transpose([e, f, g, h])];
    unrolled!(block in [0, 1, 2, 3, 4, 5, 6, 7] {
        blocks[block / 4][block % 4].write(&mut pixels.0[block / 4], block % 4 * 8);
    });
    Ok(pixels)
}

#[inline(always)]
fn exceeds<S: Simd>(bytes: Ints<S>, limit: i32) -> bool {
    bytes.bytes_above(Ints::splat(limit * 0x0101_0101)).equal(Ints::splat(0)).signs() != 0xff
}
