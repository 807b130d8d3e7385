//! Analytic edge anti-aliasing.
//!
//! Where neighbouring pixels differ in both triangle and colour, the edge that passes between them
//! is found exactly. The pixel that it cuts takes that share of the other's colour. Steep edges are
//! treated across and shallow ones down, so each is treated once.
//!
//! A surface often goes on a little way in slivers that cover no pixel's centre. Its packet holds
//! its neighbours, so the edge is followed through those.

use glam::Vec2;

use super::frame_data::FrameData;
use super::geometry::{NO_TRIANGLE, Packet, SUBPIXEL_BITS, SUBPIXELS, TriangleId};
use super::pixels::{Plane, TILE, TilePlanes};
use crate::gfx::simd::{Floats, Ints, Simd, set_bits};

/// Neighbours whose channels all differ by less than this are left alone.
const CONTRAST: i32 = 22;
/// Triangles that meet within this many subpixels are joined.
const JOINED: f32 = 2.0;
/// Planes whose depths slope alike to within this share are as good as one.
const ALIKE: f32 = 0.15;
/// The most slivers that an edge is followed through.
const SLIVERS: usize = 5;
/// A stripe thinner than this, in 256ths of a pixel, misses so many centres that it would show as
/// a row of dots. It is faded out instead.
const FAINT: u32 = 200;
/// A patch is 4 pixels across and 16 down, so that its pixels too are the bits of a `u64`.
const PATCHES: usize = TILE * TILE / 64;

/// Two neighbouring pixels. The edge is looked for in the first one's triangle.
#[derive(Clone, Copy)]
pub(super) struct EdgeCrossing {
    triangles: [TriangleId; 2],
    pixels: [u32; 2],
    /// Of the first, on the screen: along the line between them, then across it.
    place: [u16; 2],
    /// -1 if the second is to the left or above, and otherwise 0.
    backwards: i32,
}

impl EdgeCrossing {
    /// Takes the left or upper pixel first, and its place. The nearer comes first in the result.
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

pub(super) struct Antialiaser {
    pub(super) waiting: Vec<EdgeCrossing>,
    /// For each pixel of a tile, the share of a neighbour's colour that it has taken on this axis.
    taken: [u8; TILE * TILE],
    /// For each patch, the one triangle that it shows, unless it shows more.
    only: [Option<u32>; PATCHES + 4],
}

impl Default for Antialiaser {
    fn default() -> Self {
        let waiting = Vec::with_capacity(4 * TILE * TILE);
        Self { waiting, taken: [0; TILE * TILE], only: [None; PATCHES + 4] }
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

impl Antialiaser {
    #[inline(always)]
    pub(super) fn antialias_tile<S: Simd>(
        &mut self,
        data: &FrameData,
        triangles: &Plane<TriangleId>,
        tile: &mut TilePlanes,
    ) {
        for (patch, only) in triangles.flat::<u32>().as_chunks::<64>().0.iter().zip(&mut self.only)
        {
            let (first, mut same) = (Ints::<S>::splat(patch[0] as i32), Ints::splat(-1));
            for block in 0..8 {
                same = same & first.equal(Ints::read(patch, 8 * block));
            }
            *only = Some(patch[0]).filter(|_| same.signs() == 0xff);
        }
        self.find::<S, 0>(triangles, tile);
        self.blend::<S, 0, true>(data, tile.colours.flat_mut());
        self.find::<S, 1>(triangles, tile);
        self.blend::<S, 1, true>(data, tile.colours.flat_mut());
    }

    #[inline(always)]
    fn find<S: Simd, const AXIS: usize>(&mut self, ids: &Plane<TriangleId>, tile: &TilePlanes) {
        let (triangles, origin, size) = (ids.flat::<u32>(), tile.origin, tile.size);
        let (depths, colours) = (tile.depths.flat::<f32>(), tile.colours.flat::<u32>());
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
                let first = start + pixel % 64;
                let at = [origin[0] + left + pixel % 4, origin[1] + top + pixel / 4];
                let second =
                    first + if AXIS == 0 { 1 + (pixel % 4 + 1) / 4 * (4 * TILE - 4) } else { 4 };
                self.waiting.push(EdgeCrossing::new(
                    [triangles[first] as TriangleId, triangles[second] as TriangleId],
                    [first, second],
                    [depths[first], depths[second]],
                    [at[AXIS], at[1 - AXIS]],
                ));
            }
        }
    }

    /// If the nearer triangle has no edge there, the other may have: it may be a marking in the
    /// same plane. If neither has, one passes through the other.
    #[inline(always)]
    pub(super) fn blend<S: Simd, const AXIS: usize, const IN_TILE: bool>(
        &mut self,
        data: &FrameData,
        pixels: &mut [u32],
    ) {
        if IN_TILE {
            self.taken.fill(0);
        }
        for &crossing in &self.waiting {
            if crossing.is_within_one_texture(data) {
                continue;
            }
            let (mut tested, mut share) = (crossing, crossing.edge::<S, AXIS>(data));
            if share.is_none() && crossing.triangles[1] != NO_TRIANGLE {
                tested = crossing.turned();
                share = tested.edge::<S, AXIS>(data);
                if share.is_none() {
                    share = tested.intersection::<AXIS>(data);
                }
            }
            let share = share.unwrap_or(0);
            let [taker, giver] =
                [share > 0, share <= 0].map(|second| tested.pixels[usize::from(second)] as usize);
            let mut share = share.unsigned_abs();
            if IN_TILE && share > 0 {
                let taken = &mut self.taken[taker % (TILE * TILE)];
                let before = u32::from(std::mem::replace(taken, share as u8));
                if before > 0 {
                    let width = 256_u32.saturating_sub(before + share);
                    share = 256 - 256 * (width * width.min(FAINT) / FAINT) / (256 - before);
                }
            }
            pixels[taker] = mix(pixels[taker], pixels[giver], share);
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

/// Where the line from a crossing's first pixel to its second runs through each of a packet's
/// triangles, in subpixels from the first.
struct Spans<S: Simd> {
    enters: Floats<S>,
    leaves: Floats<S>,
    /// The lanes that it leaves by an edge which is treated on this axis.
    suits: u32,
}

impl EdgeCrossing {
    /// Whether one texture runs on from the first triangle to the second, in much the same plane.
    /// The contrast is then the texture's, which is filtered already, and blending would notch it.
    #[inline(always)]
    fn is_within_one_texture(&self, data: &FrameData) -> bool {
        let [first, second] = self.triangles;
        if second == NO_TRIANGLE || !data.packet(first).is_textured_ground {
            return false;
        }
        let slope = |id: TriangleId| {
            Vec2::from([0, 1].map(|axis| data.packet(id).depth[axis].0[id as usize & 7]))
        };
        let (own, other) = (slope(first), slope(second));
        std::ptr::eq(data.draw_of(first).material, data.draw_of(second).material)
            && own.distance_squared(other) < ALIKE * ALIKE * own.length_squared()
    }

    /// How far past halfway to the second pixel the first one's surface reaches, in 256ths of a
    /// pixel, if it ends between them. It is 0 for an edge that the other axis treats.
    #[inline(always)]
    fn edge<S: Simd, const AXIS: usize>(&self, data: &FrameData) -> Option<i32> {
        let spans = self.spans::<S, AXIS>(data.packet(self.triangles[0]));
        let (mut lane, leaves) = (self.triangles[0] as usize & 7, spans.leaves.lanes());
        if !(-1.0 < leaves.0[lane] && leaves.0[lane] < SUBPIXELS + 1.0) {
            return None;
        }
        let is_short = spans.leaves.less(Floats::splat(SUBPIXELS));
        for _ in 0..SLIVERS {
            let (reach, near) = (Floats::<S>::splat(leaves.0[lane]), Floats::splat(JOINED));
            let is_joined = (spans.enters - reach).abs().less(near);
            let going_on = (is_joined & (reach + near).less(spans.leaves) & is_short).signs();
            if going_on == 0 {
                break;
            }
            lane = going_on.trailing_zeros() as usize & 7;
        }
        Some((leaves.0[lane] as i32 - SUBPIXELS as i32 / 2) * (spans.suits >> lane & 1) as i32)
    }

    #[inline(always)]
    fn spans<S: Simd, const AXIS: usize>(&self, packet: &Packet) -> Spans<S> {
        let (zero, backwards) = (Floats::<S>::splat(0.0), Ints::<S>::splat(self.backwards));
        let (corners, place) =
            ([&packet.x, &packet.y], self.place.map(|it| i32::from(it) << SUBPIXEL_BITS));
        let (mut along, mut across) = ([zero; 3], [zero; 3]);
        for corner in 0..3 {
            let ahead = Ints::load(&corners[AXIS][corner]) - place[0];
            along[corner] = ahead.to_floats().negated_where(backwards);
            across[corner] = (Ints::load(&corners[1 - AXIS][corner]) - place[1]).to_floats();
        }
        // The line meets two edges or none, and leaves by the farther.
        let (mut enters, mut leaves, mut suits) =
            (Floats::splat(1e9), Floats::splat(-1e9), Ints::splat(0));
        for from in 0..3 {
            let to = (from + 1) % 3;
            let (run, rise) = (along[to] - along[from], across[to] - across[from]);
            let meets = zero.less(across[from]) ^ zero.less(across[to]);
            let distance = along[from] - across[from] * run / rise;
            let farther = meets & leaves.less(distance);
            let steep = if AXIS == 0 {
                run.abs().less_equal(rise.abs())
            } else {
                run.abs().less(rise.abs())
            };
            enters = distance.where_or(meets & distance.less(enters), enters);
            (leaves, suits) = (distance.where_or(farther, leaves), steep.where_or(farther, suits));
        }
        Spans { enters, leaves, suits: suits.signs() }
    }

    /// As [`Self::edge`], for the line along which two surfaces are equally deep.
    #[inline(always)]
    fn intersection<const AXIS: usize>(&self, data: &FrameData) -> Option<i32> {
        let [x, y] = [self.place[AXIS], self.place[1 - AXIS]].map(f32::from);
        let plane = |id: TriangleId| {
            let (packet, lane) = (data.packet(id), id as usize & 7);
            let [across, down, first] = packet.depth.each_ref().map(|term| term.0[lane]);
            let [left, top] =
                [&packet.x[0], &packet.y[0]].map(|axis| axis.0[lane] as f32 / SUBPIXELS);
            [across, down, first + across * (x - left) + down * (y - top)]
        };
        let (own, other) = (plane(self.triangles[0]), plane(self.triangles[1]));
        let [along, across, lead] = [AXIS, 1 - AXIS, 2].map(|n| own[n] - other[n]);
        let reach = -lead / (along * (self.backwards | 1) as f32);
        let is_edge = (0.0..=1.0).contains(&reach) && along.abs() > across.abs();
        is_edge.then_some(((reach - 0.5) * SUBPIXELS) as i32)
    }
}
