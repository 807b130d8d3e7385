//! Analytic edge anti-aliasing.
//!
//! Where neighbouring pixels differ in both triangle and colour, the edge that passes between them
//! is found exactly. The pixel that it cuts takes that share of the other's colour. Steep edges are
//! treated across and shallow ones down, so each is treated once.

use super::edges::{BATCH, Blends, Edges, Shown};
use super::frame_data::FrameData;
use super::geometry::HIDDEN;
use super::pixels::{Colours, STRIP, TILE, TilePlanes, cells_between, first_block_of};
use crate::gfx::simd::{Ints, Simd, set_bits, stage, unrolled};

/// Neighbours whose channels all differ by less than this are left alone.
const CONTRAST: i32 = 22;
/// A stripe thinner than this, in 256ths of a pixel, misses so many centres that it would show as
/// a row of dots. It is faded out instead.
const FAINT: u32 = 200;
const PIXELS: usize = TILE * TILE;
/// A cell's pixels and their neighbours are within so many of its first.
const REACH: usize = 8 * (2 * STRIP + 4);

pub(super) struct Antialiaser {
    /// For each axis, the pixels that contrast with the next one along it.
    found: Box<[[u32; PIXELS]; 2]>,
    edges: Edges,
    /// For each pixel, the share of a neighbour's colour that it has taken on this axis.
    taken: Box<[u8; PIXELS + 1]>,
}

impl Default for Antialiaser {
    fn default() -> Self {
        Self {
            found: Box::new([[0; PIXELS]; 2]),
            edges: Edges::default(),
            taken: Box::new([0; PIXELS + 1]),
        }
    }
}

/// The lanes where neighbours show different triangles, in colours that differ enough to matter.
#[inline(always)]
pub(super) fn contrasts<S: Simd>(triangles: [Ints<S>; 2], colours: [Ints<S>; 2]) -> Ints<S> {
    let difference = colours[0].bytes_apart(colours[1]);
    let excess = difference.bytes_above(Ints::splat(((CONTRAST - 1) * 0x01_0101) | (0xff << 24)));
    let shows = Ints::splat(HIDDEN).less(triangles[0].min(triangles[1]));
    shows.and_not(excess.equal(Ints::splat(0)) | triangles[0].equal(triangles[1]))
}

/// A block's values, and those to their right or, on axis 1, below them.
#[inline(always)]
fn neighbours<S: Simd, const AXIS: usize>(values: &[u32], first: usize) -> [Ints<S>; 2] {
    let next = match AXIS {
        0 => Ints::read(values, first + 4 * TILE - 3)
            .where_or(Ints::mask(0x88), Ints::read(values, first + 1)),
        _ => Ints::read(values, first + 4),
    };
    [Ints::read(values, first), next]
}

/// Those of the `cells` in which, with the blocks to their right and below, some byte ranges over
/// more than that of `allowed`.
#[inline(always)]
fn varied<S: Simd>(cells: u64, values: &[u32], allowed: i32) -> u64 {
    let (values, mut varied) = (&values[..PIXELS + 8 * STRIP], 0);
    for cell in set_bits(cells) {
        let first = 8 * first_block_of(cell % 64);
        let right = first + if cell % 8 < 7 { 16 * STRIP } else { 0 };
        let below = first + if cell < 56 { 32 } else { 0 };
        let corner = Ints::<S>::splat(values[first] as i32);
        let (mut least, mut most) = (corner, corner);
        macro_rules! include {
            ($at:expr) => {
                let block = Ints::read(values, $at);
                (least, most) = (least.least_bytes(block), most.greatest_bytes(block));
            };
        }
        unrolled!(row in [0, 8, 16, 24] {
            include!(first + row);
            include!(first + 8 * STRIP + row);
            include!(right + row);
        });
        include!(below);
        include!(below + 8 * STRIP);
        let apart = most.bytes_above(corner) | corner.bytes_above(least);
        let excess = apart.bytes_above(Ints::splat(allowed));
        varied |= u64::from(excess.equal(Ints::splat(0)).signs() != 0xff) << cell;
    }
    varied
}

/// A cell's pixels in so many columns and rows from its corner, as a byte for each block.
#[inline(always)]
fn within(columns: usize, rows: usize) -> u64 {
    let strip = |columns: usize| 0x1111_1111 * ((1_u64 << columns.min(4)) - 1);
    let rows = (1_u64 << (4 * rows.min(8))) - 1;
    strip(columns) & rows | (strip(columns.saturating_sub(4)) & rows) << 32
}

impl Antialiaser {
    #[inline(always)]
    pub(super) fn antialias_tile<S: Simd>(
        &mut self,
        data: &FrameData,
        shown: Shown,
        tile: &mut TilePlanes,
    ) {
        let counts = stage!(self.find::<S>(shown.triangles, tile));
        if counts != [0; 2] {
            stage!(self.edges.prepare::<S>(data, shown, tile.origin));
            stage!(self.blend::<S, 0>(data, shown, tile, counts[0]));
            stage!(self.blend::<S, 1>(data, shown, tile, counts[1]));
        }
    }

    /// Returns how many pixels it has found on each axis.
    #[inline(always)]
    fn find<S: Simd>(&mut self, triangles: &[u32], tile: &TilePlanes) -> [usize; 2] {
        let (colours, [width, height]) = (tile.colours.flat::<u32>(), tile.size);
        let cells = cells_between([0, 0], [width - 1, height - 1]);
        let cells = varied::<S>(cells, colours, ((CONTRAST / 2 - 1) * 0x01_0101) | (0xff << 24));
        let (lists, mut counts) = (&mut *self.found, [0; 2]);
        for cell in set_bits(varied::<S>(cells, triangles, 0)) {
            let (start, mut found) = (8 * first_block_of(cell % 64), [0_u64; 2]);
            let (triangles, colours) = (&triangles[start..][..REACH], &colours[start..][..REACH]);
            for strip in 0..2 {
                let [mut across, mut down] = [[Ints::<S>::splat(0); 4]; 2];
                unrolled!(row in [0, 1, 2, 3] {
                    let first = 8 * (STRIP * strip + row);
                    across[row] = contrasts(neighbours::<S, 0>(triangles, first), neighbours::<S, 0>(colours, first));
                    down[row] = contrasts(neighbours::<S, 1>(triangles, first), neighbours::<S, 1>(colours, first));
                });
                found[0] |= u64::from(Ints::sign_bytes(across)) << (32 * strip);
                found[1] |= u64::from(Ints::sign_bytes(down)) << (32 * strip);
            }
            let (columns, rows) = (width - cell % 8 * 8, height - cell / 8 * 8);
            if columns.min(rows) <= 8 {
                found =
                    [found[0] & within(columns - 1, rows), found[1] & within(columns, rows - 1)];
            }
            unrolled!(axis in [0, 1] {
                for pixel in set_bits(found[axis]) {
                    lists[axis][counts[axis] % PIXELS] = (start + pixel % 32 + pixel / 32 * 8 * STRIP) as u32;
                    counts[axis] += 1;
                }
            });
        }
        counts
    }

    #[inline(always)]
    fn blend<S: Simd, const AXIS: usize>(
        &mut self,
        data: &FrameData,
        shown: Shown,
        tile: &mut TilePlanes,
        count: usize,
    ) {
        for start in (0..count).step_by(BATCH) {
            let found = (&self.found[AXIS][start..], BATCH.min(count - start));
            for blends in self.edges.measure::<S, AXIS>(data, (shown, tile), found) {
                apply::<S>(blends, tile.colours.flat_mut(), &mut self.taken);
            }
        }
        self.taken.fill(0);
    }
}

#[inline(always)]
fn apply<S: Simd>(blends: &Blends, pixels: &mut [u32], taken: &mut [u8; PIXELS + 1]) {
    let (shares, pixels) = (Ints::<S>::load(&blends.shares), &mut pixels[..PIXELS + 1]);
    // What takes nothing goes to a spare pixel.
    let takers = Ints::splat(PIXELS as i32).where_or(shares - 1, Ints::load(&blends.takers));
    let given = Ints::<S>::load(&blends.givers).gather(pixels);
    let mixed = Colours::unpack(takers.gather(pixels))
        .towards(Colours::unpack(given), (shares << 7).spread());
    let (takers, given, mixed) = (takers.lanes(), given.lanes(), mixed.pack().lanes());
    let (takers, given, mixed) = std::hint::black_box((&takers, &given, &mixed));
    for lane in 0..8 {
        let (taker, share) = ((takers.0[lane] as usize).min(PIXELS), blends.shares.0[lane] as u32);
        pixels[taker] = match u32::from(std::mem::replace(&mut taken[taker], share as u8)) {
            0 => mixed.0[lane] as u32,
            before => {
                let width = 256_u32.saturating_sub(before + share);
                let share = 256 - 256 * (width * width.min(FAINT) / FAINT) / (256 - before);
                mix(pixels[taker], given.0[lane] as u32, share)
            }
        };
    }
}

/// Goes `share` 256ths of the way from one pixel to another.
#[inline(always)]
pub(super) fn mix(from: u32, to: u32, share: u32) -> u32 {
    let spread = |pixel: u32| (u64::from(pixel) | u64::from(pixel) << 24) & 0xff_00ff_00ff;
    let sum =
        spread(from) * u64::from(256 - share) + spread(to) * u64::from(share) + 0x80_0080_0080;
    (sum >> 8 & 0xff_00ff | sum >> 32 & 0xff00) as u32
}
