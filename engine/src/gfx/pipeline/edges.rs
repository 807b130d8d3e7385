//! Measures a tile's crossings eight at a time, one to a lane.
//!
//! That serves the usual case: the nearer triangle's own edge passes between the two pixels, and any
//! sliver that goes on from it shares that edge. The rest are handed to [`EdgeCrossing`] one by one.

use super::crossing::{Blend, EdgeCrossing, SLIVERS, Spans};
use super::frame_data::FrameData;
use super::geometry::{NO_TRIANGLE, Packet, TriangleId};
use super::pixels::{TILE, TilePlanes};
use super::projection::{SUBPIXEL_BITS, SUBPIXELS};
use crate::gfx::simd::{Floats, Ints, Lanes, Simd, set_bits, unrolled};

/// A triangle's flags have four bits for each edge: 8 if it has a neighbour there in its packet, plus
/// that one's lane. This is their sign.
const TEXTURED_GROUND: i32 = i32::MIN;
/// Neighbours on one stretch of ground differ in depth by less than this share.
const SAME_GROUND: f32 = 0.1;
/// Crossings that go through each step together: the bits of a `u64`.
pub(super) const BATCH: usize = 64;

/// The opaque triangles of a tile.
#[derive(Clone, Copy)]
pub(super) struct Shown<'a> {
    /// For each pixel, a place in `packets` times eight plus a lane, or [`NO_TRIANGLE`].
    pub(super) triangles: &'a [u32],
    pub(super) packets: &'a [TriangleId],
}

impl Shown<'_> {
    #[inline(always)]
    fn id(&self, pixel: usize) -> TriangleId {
        let local = self.triangles[pixel];
        self.packets.get(local as usize >> 3).map_or(NO_TRIANGLE, |id| id | (local & 7) as i32)
    }
}

/// Eight [`Blend`]s.
#[derive(Clone, Copy, Default)]
pub(super) struct Blends {
    pub(super) takers: Lanes<i32>,
    pub(super) givers: Lanes<i32>,
    pub(super) shares: Lanes<i32>,
}

pub(super) struct Edges {
    /// By axis, four values for each triangle: its corners from the tile's, and its flags. Those of a
    /// packet are in the order that transposing leaves them.
    rows: [Vec<u32>; 2],
    blends: [Blends; BATCH / 8],
}

impl Default for Edges {
    fn default() -> Self {
        Self { rows: [(); 2].map(|_| Vec::with_capacity(1 << 18)), blends: Default::default() }
    }
}

/// Finds shared edges by hashes of their ends. A neighbour that goes on runs along it the other way.
#[inline(always)]
fn flags<S: Simd>(packet: &Packet) -> Ints<S> {
    let [mut corners, mut shared] = [[Ints::<S>::splat(0); 3]; 2];
    for (n, corner) in corners.iter_mut().enumerate() {
        *corner = Ints::load(&packet.x[n]) + (Ints::load(&packet.y[n]) << 13);
    }
    let [a, b, c] = corners;
    let (forth, back) =
        ([a + (b << 5), b + (c << 5), c + (a << 5)], [b + (a << 5), c + (b << 5), a + (c << 5)]);
    for turn in 1..8 {
        let from = (Ints::count() + turn) | 8;
        let [a, b, c] = [back[0].permuted(from), back[1].permuted(from), back[2].permuted(from)];
        for (shared, edge) in shared.iter_mut().zip(forth) {
            *shared = from.where_or(edge.equal(a) | edge.equal(b) | edge.equal(c), *shared);
        }
    }
    let ground = TEXTURED_GROUND * i32::from(packet.is_textured_ground);
    shared[0] | shared[1] << 4 | shared[2] << 8 | ground
}

/// The pixels after these along an axis.
#[inline(always)]
fn next<S: Simd, const AXIS: usize>(pixels: Ints<S>) -> Ints<S> {
    match AXIS {
        0 => pixels + 1 + ((pixels & 3).equal(Ints::splat(3)) & (4 * TILE as i32 - 4)),
        _ => pixels + 4,
    }
}

impl Edges {
    #[inline(always)]
    pub(super) fn prepare<S: Simd>(&mut self, data: &FrameData, shown: Shown, origin: [usize; 2]) {
        self.rows.iter_mut().for_each(Vec::clear);
        for &id in shown.packets {
            let packet = data.packet(id);
            let mut row = [flags::<S>(packet); 4];
            unrolled!(axis in [0, 1] {
                for (value, corner) in row.iter_mut().zip([&packet.x, &packet.y][axis]) {
                    let from_tile = Ints::load(corner) - ((origin[axis] as i32) << SUBPIXEL_BITS);
                    *value = from_tile.to_floats().bits();
                }
                let [a, b, c, d] = Ints::transpose(row);
                self.rows[axis].extend_from_slice(bytemuck::cast_slice(&[a.0, b.0, c.0, d.0]));
            });
        }
    }

    /// Where the lines from pixels of the tile run through triangles, and those triangles' flags.
    #[inline(always)]
    fn spans<S: Simd, const AXIS: usize>(
        &self,
        ids: Ints<S>,
        place: [Floats<S>; 2],
        backwards: Ints<S>,
    ) -> (Spans<S>, Ints<S>) {
        let row = (ids & !7) << 2 | (ids & 3) << 3 | (ids & 4);
        let ([a, b, c, flags], at) = (S::gather_fours(&self.rows[AXIS], row.0), place[AXIS]);
        let along = [Floats(a) - at, Floats(b) - at, Floats(c) - at];
        let ([a, b, c, _], at) = (S::gather_fours(&self.rows[1 - AXIS], row.0), place[1 - AXIS]);
        let across = [at - Floats(a), at - Floats(b), at - Floats(c)];
        (Spans::new::<AXIS>(along, across, backwards), Ints(flags))
    }

    /// Takes up to a [`BATCH`] of pixels that contrast with the next along an axis, in whole eights
    /// of which only `count` matter.
    #[inline(always)]
    pub(super) fn measure<S: Simd, const AXIS: usize>(
        &mut self,
        data: &FrameData,
        (shown, tile): (Shown, &TilePlanes),
        (pixels, count): (&[u32], usize),
    ) -> &[Blends] {
        let (depths, groups) = (tile.depths.flat::<u32>(), count.div_ceil(8));
        let (mut unusual, mut ground) = (0_u64, 0_u64);
        let mut nearer = [[Ints::<S>::splat(0); 4]; BATCH / 8];
        for (group, nearer) in nearer[..groups].iter_mut().enumerate() {
            let first = Ints::<S>::read(pixels, 8 * group);
            let second = next::<S, AXIS>(first);
            let (a, b) = (Floats::<S>(first.gather(depths).0), Floats(second.gather(depths).0));
            let ids = [first.gather(shown.triangles), second.gather(shown.triangles)];
            let (backwards, is_close) = (a.less(b), (a - b).abs().less(a * SAME_GROUND));
            let [near, far] =
                [ids[1].where_or(backwards, ids[0]), ids[0].where_or(backwards, ids[1])];
            *nearer = [near, far, backwards, is_close];
        }
        for (group, nearer) in nearer[..groups].iter().enumerate() {
            let ([id, far_id, backwards, is_close], first) =
                (*nearer, Ints::read(pixels, 8 * group));
            let second = next::<S, AXIS>(first);
            let (near, far) =
                (second.where_or(backwards, first), first.where_or(backwards, second));
            let x = (near >> TILE.ilog2() as i32 & !3) | (near & 3);
            let place = [x << SUBPIXEL_BITS, (near >> 2 & (TILE as i32 - 1)) << SUBPIXEL_BITS];
            let place = [place[0].to_floats(), place[1].to_floats()];
            let (mut spans, mut flags) = self.spans::<S, AXIS>(id, place, backwards);
            let is_between =
                (spans.leaves - SUBPIXELS / 2.0).abs().less(Floats::splat(SUBPIXELS / 2.0 + 1.0));
            unusual |= u64::from(is_between.signs() ^ 0xff) << (8 * group);
            ground |= u64::from((flags & is_close).signs()) << (8 * group);
            let (mut reach, mut goes_on) = (spans.leaves, is_between);
            for _ in 0..SLIVERS {
                let neighbour = flags.shifted_by(Ints::splat(28) - (spans.edge << 2));
                let sliver = (id & !7) | (neighbour >> 28 & 7);
                goes_on = (goes_on & neighbour).and_not(sliver.equal(far_id));
                if goes_on.signs() == 0 {
                    break;
                }
                (spans, flags) = self.spans::<S, AXIS>(sliver, place, backwards);
                goes_on = goes_on & spans.goes_on_from(reach, 0.0);
                reach = spans.leaves.where_or(goes_on, reach);
            }
            let past = reach - SUBPIXELS / 2.0;
            let is_wanted = reach.bits() << 31 >> 31
                & is_between
                & Ints::count().less(Ints::splat((count - 8 * group) as i32));
            self.blends[group] = Blends {
                takers: near.where_or(past.bits(), far).lanes(),
                givers: far.where_or(past.bits(), near).lanes(),
                shares: (past.abs().round() & is_wanted).lanes(),
            };
        }
        let all = u64::MAX >> (BATCH - count);
        for index in set_bits(unusual & all) {
            let Blend { taker, giver, share } =
                crossing::<AXIS>(pixels[index], shown, tile).blend::<S, AXIS>(data);
            let (out, lane) = (&mut self.blends[index / 8 % 8], index % 8);
            (out.takers.0[lane], out.givers.0[lane]) = (taker as i32, giver as i32);
            out.shares.0[lane] = share as i32;
        }
        for index in set_bits(ground & !unusual & all) {
            if crossing::<AXIS>(pixels[index], shown, tile).is_within_one_texture(data) {
                self.blends[index / 8 % 8].shares.0[index % 8] = 0;
            }
        }
        &self.blends[..groups]
    }
}

/// That between a pixel and the next along an axis.
#[inline(always)]
fn crossing<const AXIS: usize>(pixel: u32, shown: Shown, tile: &TilePlanes) -> EdgeCrossing {
    let (first, depths, [left, top]) =
        (pixel as usize % (TILE * TILE), tile.depths.flat::<f32>(), tile.origin);
    let at = [left + first / (4 * TILE) * 4 + first % 4, top + first / 4 % TILE];
    let second = first + if AXIS == 0 { 1 + (first % 4 + 1) / 4 * (4 * TILE - 4) } else { 4 };
    EdgeCrossing::new(
        [shown.id(first), shown.id(second)],
        [first, second],
        [depths[first], depths[second]],
        [at[AXIS], at[1 - AXIS]],
    )
}
