//! Smooths edges.
//!
//! Where neighbouring pixels differ in both triangle and colour, the edge that passes between them
//! is found exactly. The pixel that it cuts takes that share of the other's colour. Steep edges are
//! treated across and shallow ones down, so each is treated once.

use super::Staged;
use super::geometry::{SUBPIXEL_BITS, SUBPIXELS};
use super::pixels::{Plane, TILE};
use super::tile::{NO_TRIANGLE, TriangleId};
use crate::gfx::simd::{Floats, Ints, Lanes, Simd, set_bits};

/// Neighbours whose channels all differ by less than this are left alone.
const CONTRAST: i32 = 22;
/// Crossings that go through each step together: the bits of a `u64`.
const BATCH: usize = 64;
/// A patch is 4 pixels across and 16 down, so that its pixels too are the bits of a `u64`.
const PATCHES: usize = TILE * TILE / 64;

/// Two neighbours. The first shows the triangle that is to be asked for the edge.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    triangles: [TriangleId; 2],
    pixels: [u32; 2],
    /// Of the first, on the screen: along the line between them, then across it.
    place: [u16; 2],
    /// -1 if the second is to the left or above, and otherwise 0.
    backwards: i32,
}

impl Crossing {
    /// Takes the left or upper pixel first, and its place. The nearer is asked first.
    #[inline(always)]
    pub(super) fn new(
        triangles: [TriangleId; 2],
        pixels: [usize; 2],
        depths: [f32; 2],
        [along, across]: [usize; 2],
    ) -> Self {
        let is_turned = depths[1] > depths[0];
        let choose = std::hint::select_unpredictable;
        let triangles = triangles.map(|id| id as usize);
        let [first, second] = [
            choose(is_turned, triangles[1], triangles[0]),
            choose(is_turned, triangles[0], triangles[1]),
        ];
        Self {
            triangles: [first as TriangleId, second as TriangleId],
            pixels: [
                choose(is_turned, pixels[1], pixels[0]) as u32,
                choose(is_turned, pixels[0], pixels[1]) as u32,
            ],
            place: [along as u16 + u16::from(is_turned), across as u16],
            backwards: -i32::from(is_turned),
        }
    }

    #[inline(always)]
    fn turned(self) -> Self {
        let Self { triangles, pixels, place: [along, across], backwards } = self;
        Self {
            triangles: [triangles[1], triangles[0]],
            pixels: [pixels[1], pixels[0]],
            place: [(i32::from(along) + (backwards | 1)) as u16, across],
            backwards: !backwards,
        }
    }
}

/// What is known of eight crossings. Places are along the line between the pixels, then across it.
#[derive(Clone, Copy, Default)]
struct Gathered {
    corners: [[Lanes<i32>; 3]; 2],
    /// Two halves a lane.
    place: Lanes<i32>,
    backwards: Lanes<i32>,
}

pub(super) struct Crossings {
    pub(super) waiting: Vec<Crossing>,
    gathered: [Gathered; BATCH / 8],
    /// For each patch, the one triangle that it shows, unless it shows more.
    only: [Option<u32>; PATCHES + 4],
}

impl Default for Crossings {
    fn default() -> Self {
        Self {
            waiting: Vec::with_capacity(4 * TILE * TILE),
            gathered: Default::default(),
            only: [None; PATCHES + 4],
        }
    }
}

/// The lanes where neighbours show different triangles, in colours that differ enough to matter.
#[inline(always)]
pub(super) fn contrasts<S: Simd>(triangles: [Ints<S>; 2], colours: [Ints<S>; 2]) -> u32 {
    let difference = colours[0].bytes_above(colours[1]) | colours[1].bytes_above(colours[0]);
    let excess = difference.bytes_above(Ints::splat(((CONTRAST - 1) * 0x01_0101) | (0xff << 24)));
    (excess.equal(Ints::splat(0)) | triangles[0].equal(triangles[1])).signs() ^ 0xff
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

impl Crossings {
    #[inline(always)]
    pub(super) fn smooth_tile<S: Simd>(
        &mut self,
        staged: &Staged,
        origin: [usize; 2],
        size: [usize; 2],
        triangles: &Plane<TriangleId>,
        depths: &Plane<f32>,
        colours: &mut Plane<i32>,
    ) {
        for (patch, only) in triangles.flat::<u32>().as_chunks::<64>().0.iter().zip(&mut self.only)
        {
            let (first, mut same) = (Ints::<S>::splat(patch[0] as i32), Ints::splat(-1));
            for block in 0..8 {
                same = same & first.equal(Ints::read(patch, 8 * block));
            }
            *only = Some(patch[0]).filter(|_| same.signs() == 0xff);
        }
        self.find::<S, 0>(origin, size, triangles, depths, colours);
        self.blend::<S, 0>(staged, colours.flat_mut());
        self.find::<S, 1>(origin, size, triangles, depths, colours);
        self.blend::<S, 1>(staged, colours.flat_mut());
    }

    #[inline(always)]
    fn find<S: Simd, const AXIS: usize>(
        &mut self,
        origin: [usize; 2],
        size: [usize; 2],
        triangles: &Plane<TriangleId>,
        depths: &Plane<f32>,
        colours: &Plane<i32>,
    ) {
        let (triangles, depths, colours) =
            (triangles.flat::<u32>(), depths.flat::<f32>(), colours.flat::<u32>());
        let (width, height) = (size[0] + AXIS - 1, size[1] - AXIS);
        for patch in 0..PATCHES {
            let (left, top, start) = (patch / 4 * 4, patch % 4 * 16, 64 * patch);
            let is_last = [left + 4, top + 16][AXIS] == TILE;
            let is_one = self.only[patch].is_some()
                && (is_last || self.only[patch] == self.only[patch + [4, 1][AXIS]]);
            if is_one || left >= width || top >= height {
                continue;
            }
            let mut found = 0_u64;
            for block in (0..8).rev() {
                let first = start + 8 * block;
                let lanes = contrasts::<S>(
                    neighbours::<S, AXIS>(triangles, first),
                    neighbours::<S, AXIS>(colours, first),
                );
                found = (found << 8) + u64::from(lanes);
            }
            let columns = 0x1111_1111_1111_1111 * ((1 << (width - left).min(4)) - 1);
            for pixel in set_bits(found & columns & u64::MAX >> (64 - 4 * (height - top).min(16))) {
                let (first, at) = (
                    start + pixel % 64,
                    [origin[0] + left + pixel % 4, origin[1] + top + pixel / 4],
                );
                let second =
                    first + if AXIS == 0 { 1 + (pixel % 4 + 1) / 4 * (4 * TILE - 4) } else { 4 };
                self.waiting.push(Crossing::new(
                    [triangles[first] as TriangleId, triangles[second] as TriangleId],
                    [first, second],
                    [depths[first], depths[second]],
                    [at[AXIS], at[1 - AXIS]],
                ));
            }
        }
    }

    /// If the nearer triangle has no edge there, the other may have: it may be a marking in the
    /// same plane, or stand in the first.
    #[inline(always)]
    pub(super) fn blend<S: Simd, const AXIS: usize>(
        &mut self,
        staged: &Staged,
        pixels: &mut [u32],
    ) {
        let (mut done, first_asked) = (0, self.waiting.len());
        while done < self.waiting.len() {
            let count = (self.waiting.len() - done).min(BATCH);
            let batch = &self.waiting[done..done + count];
            for (index, crossing) in batch.iter().enumerate() {
                let (gathered, lane) = (&mut self.gathered[index / 8 % 8], index % 8);
                let (packet, triangle) =
                    (staged.packet(crossing.triangles[0]), crossing.triangles[0] as usize & 7);
                for corner in 0..3 {
                    gathered.corners[AXIS][corner].0[lane] = packet.x[corner].0[triangle];
                    gathered.corners[1 - AXIS][corner].0[lane] = packet.y[corner].0[triangle];
                }
                gathered.place.0[lane] =
                    i32::from(crossing.place[0]) | i32::from(crossing.place[1]) << 16;
                gathered.backwards.0[lane] = crossing.backwards;
            }
            let (mut shares, mut cut, mut missed) = ([Lanes([0; 8]); BATCH / 8], 0_u64, 0_u64);
            for (eight, shares) in shares.iter_mut().enumerate().take(count.div_ceil(8)) {
                let (share, between) = self.gathered[eight].edge::<S, AXIS>();
                cut |= u64::from(share.equal(Ints::splat(0)).signs() ^ 0xff) << (8 * eight);
                missed |= u64::from(between.signs() ^ 0xff) << (8 * eight);
                *shares = share.lanes();
            }
            let first_so_many = |count: usize| u64::MAX.unbounded_shr((BATCH - count) as u32);
            for index in set_bits(cut & first_so_many(count)) {
                let (share, pair) = (shares[index / 8 % 8].0[index % 8], &batch[index].pixels);
                let (taker, giver) =
                    (pair[usize::from(share > 0)] as usize, pair[usize::from(share < 0)] as usize);
                pixels[taker] = mix(pixels[taker], pixels[giver], share.unsigned_abs());
            }
            for index in
                set_bits(missed & first_so_many(first_asked.saturating_sub(done).min(count)))
            {
                let crossing = self.waiting[done + index].turned();
                if crossing.triangles[0] != NO_TRIANGLE {
                    self.waiting.push(crossing);
                }
            }
            done += count;
        }
        self.waiting.clear();
    }
}

/// Goes `share` 256ths of the way from one pixel to another.
#[inline(always)]
fn mix(from: u32, to: u32, share: u32) -> u32 {
    let spread = |pixel: u32| (u64::from(pixel) | u64::from(pixel) << 24) & 0xff_00ff_00ff;
    let sum =
        spread(from) * u64::from(256 - share) + spread(to) * u64::from(share) + 0x80_0080_0080;
    (sum >> 8 & 0xff_00ff | sum >> 32 & 0xff00) as u32
}

impl Gathered {
    /// How far past halfway to its neighbour each pixel's triangle reaches, in 256ths of a pixel,
    /// and a mask of the lanes where it ends between them.
    #[inline(always)]
    fn edge<S: Simd, const AXIS: usize>(&self) -> (Ints<S>, Ints<S>) {
        let (zero, backwards) = (Floats::<S>::splat(0.0), Ints::<S>::load(&self.backwards));
        let place = Ints::<S>::load(&self.place);
        let place = [(place & 0xffff) << SUBPIXEL_BITS, place >> 16 << SUBPIXEL_BITS];
        let (mut along, mut across) = ([zero; 3], [zero; 3]);
        for corner in 0..3 {
            along[corner] = (Ints::load(&self.corners[0][corner]) - place[0])
                .to_floats()
                .negated_where(backwards);
            across[corner] = (Ints::load(&self.corners[1][corner]) - place[1]).to_floats();
        }
        // The line meets two edges, and leaves by the farther.
        let (mut reach, mut suits) = (Floats::splat(-1e9), Ints::splat(0));
        for from in 0..3 {
            let to = (from + 1) % 3;
            let (run, rise) = (along[to] - along[from], across[to] - across[from]);
            let meets = zero.less(across[from]) ^ zero.less(across[to]);
            let distance = along[from] - across[from] * run / rise;
            let farther = meets & reach.less(distance);
            let steep = if AXIS == 0 {
                run.abs().less_equal(rise.abs())
            } else {
                run.abs().less(rise.abs())
            };
            (reach, suits) = (distance.where_or(farther, reach), steep.where_or(farther, suits));
        }
        let between = Floats::splat(-1.0).less(reach) & reach.less(Floats::splat(SUBPIXELS + 1.0));
        ((reach - SUBPIXELS / 2.0).round() & between & suits, between)
    }
}
