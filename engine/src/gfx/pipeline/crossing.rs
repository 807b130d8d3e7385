//! Finds exactly where a triangle's edge passes between two neighbouring pixels.
//!
//! A surface often goes on a little way in slivers that cover no pixel's centre. Its packet holds
//! its neighbours, so the edge is followed through those.

use std::hint::select_unpredictable;

use glam::Vec2;

use super::frame_data::FrameData;
use super::geometry::{NO_TRIANGLE, Packet, TriangleId};
use super::projection::{SUBPIXEL_BITS, SUBPIXELS};
use crate::gfx::simd::{Floats, Ints, Simd};

/// Triangles that meet within this many subpixels are joined.
const JOINED: f32 = 2.0;
/// Planes whose depths slope alike to within this share are as good as one.
const ALIKE: f32 = 0.15;
/// The most slivers that an edge is followed through.
pub(super) const SLIVERS: usize = 5;

/// One pixel takes so many 256ths of another's colour.
#[derive(Clone, Copy, Default)]
pub(super) struct Blend {
    pub(super) taker: u32,
    pub(super) giver: u32,
    pub(super) share: u32,
}

/// Two neighbouring pixels. The edge is looked for in the first one's triangle.
#[derive(Clone, Copy, Default)]
pub(super) struct EdgeCrossing {
    triangles: [TriangleId; 2],
    pixels: [u32; 2],
    /// Of the first, in subpixels: along the line between them, then across it.
    place: [i32; 2],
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
        let choose = select_unpredictable;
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
            place: [along + usize::from(is_turned), across].map(|at| (at as i32) << SUBPIXEL_BITS),
            backwards: -i32::from(is_turned),
        }
    }

    #[inline(always)]
    fn turned(self) -> Self {
        let Self { triangles, pixels, place: [along, across], backwards } = self;
        Self {
            triangles: [triangles[1], triangles[0]],
            pixels: [pixels[1], pixels[0]],
            place: [along + ((backwards | 1) << SUBPIXEL_BITS), across],
            backwards: !backwards,
        }
    }
}

/// Where the line from a crossing's first pixel to its second runs through eight triangles, in
/// subpixels from the first.
pub(super) struct Spans<S: Simd> {
    enters: Floats<S>,
    /// Its lowest bit is set where that is by an edge which is treated on this axis.
    pub(super) leaves: Floats<S>,
    /// The number of that edge, which is that of its first corner.
    pub(super) edge: Ints<S>,
}

impl<S: Simd> Spans<S> {
    /// Takes how far the corners are along the axis from the first pixel, and how far back across it.
    #[inline(always)]
    pub(super) fn new<const AXIS: usize>(
        along: [Floats<S>; 3],
        across: [Floats<S>; 3],
        backwards: Ints<S>,
    ) -> Self {
        // The line meets no edge, or the two from the corner that is alone on its side.
        let differ = [across[0].bits() ^ across[1].bits(), across[2].bits() ^ across[1].bits()];
        let mut distances = [along[0]; 2];
        for (side, distance) in distances.iter_mut().enumerate() {
            // The edge from this end to the middle corner, or else that to the other end.
            let (end, differs) = (2 * side, differ[side]);
            let run = along[1].where_or(differs, along[2 - end]) - along[end];
            let slope = run / (across[1].where_or(differs, across[2 - end]) - across[end]);
            let exact = (along[end] - across[end] * slope).negated_where(backwards);
            let limit = Floats::splat(if AXIS == 0 { 1.0 + f32::EPSILON } else { 1.0 });
            *distance = Floats(((exact.bits() & !1) - slope.abs().less(limit)).0);
        }
        let ([a, b], two) = (distances, Ints::splat(2));
        let edges =
            [Ints::splat(0).where_or(differ[0], two), Ints::splat(1).where_or(differ[1], two)];
        Self {
            enters: a.min(b),
            leaves: a.max(b).where_or(differ[0] | differ[1], Floats::splat(-1e9)),
            edge: edges[1].where_or(a.less(b), edges[0]),
        }
    }

    /// The triangles that go on from `reach` by more than `least`, and end before the second pixel.
    #[inline(always)]
    pub(super) fn goes_on_from(&self, reach: Floats<S>, least: f32) -> Ints<S> {
        let is_joined = (self.enters - reach).abs().less(Floats::splat(JOINED));
        is_joined & (reach + least).less(self.leaves) & self.leaves.less(Floats::splat(SUBPIXELS))
    }
}

/// How far past halfway one of [`Spans::leaves`] is, or 0 if the other axis treats its edge.
#[inline(always)]
fn past_halfway(reach: f32) -> i32 {
    // Adding this leaves a whole number in the low bits.
    let rounded = (reach + (12_582_912.0 - SUBPIXELS / 2.0)).to_bits() as i16;
    i32::from(rounded) & -((reach.to_bits() & 1) as i32)
}

#[inline(always)]
fn is_between(reach: f32) -> bool {
    (reach - SUBPIXELS / 2.0).abs() < SUBPIXELS / 2.0 + 1.0
}

impl EdgeCrossing {
    /// If the nearer triangle has no edge there, the other may have: it may be a marking in the
    /// same plane. If neither has, one passes through the other.
    #[inline(always)]
    pub(super) fn blend<S: Simd, const AXIS: usize>(&self, data: &FrameData) -> Blend {
        if self.is_within_one_texture(data) {
            return self.blend_by(0);
        }
        match self.edge::<S, AXIS>(data) {
            None if self.triangles[1] != NO_TRIANGLE => {
                let turned = self.turned();
                let share = match turned.edge::<S, AXIS>(data) {
                    None => turned.intersection::<AXIS>(data),
                    share => share,
                };
                turned.blend_by(share.unwrap_or(0))
            }
            share => self.blend_by(share.unwrap_or(0)),
        }
    }

    #[inline(always)]
    fn blend_by(&self, past_halfway: i32) -> Blend {
        let ([first, second], is_past) = (self.pixels, past_halfway > 0);
        Blend {
            taker: select_unpredictable(is_past, second, first),
            giver: select_unpredictable(is_past, first, second),
            share: past_halfway.unsigned_abs(),
        }
    }

    /// Whether one texture runs on from the first triangle to the second, in much the same plane.
    /// The contrast is then the texture's, which is filtered already, and blending would notch it.
    #[inline(always)]
    pub(super) fn is_within_one_texture(&self, data: &FrameData) -> bool {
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
        if !is_between(leaves.0[lane]) {
            return None;
        }
        for _ in 0..SLIVERS {
            match spans.goes_on_from(Floats::splat(leaves.0[lane]), JOINED).signs() {
                0 => break,
                lanes => lane = lanes.trailing_zeros() as usize & 7,
            }
        }
        Some(past_halfway(leaves.0[lane]))
    }

    #[inline(always)]
    fn spans<S: Simd, const AXIS: usize>(&self, packet: &Packet) -> Spans<S> {
        let corners = [&packet.x, &packet.y];
        let [mut along, mut across] = [[Floats::<S>::splat(0.0); 3]; 2];
        for corner in 0..3 {
            along[corner] = (Ints::load(&corners[AXIS][corner]) - self.place[0]).to_floats();
            across[corner] =
                (Ints::splat(self.place[1]) - Ints::load(&corners[1 - AXIS][corner])).to_floats();
        }
        Spans::new::<AXIS>(along, across, Ints::splat(self.backwards))
    }

    /// As [`Self::edge`], for the line along which two surfaces are equally deep.
    #[inline(always)]
    fn intersection<const AXIS: usize>(&self, data: &FrameData) -> Option<i32> {
        let [x, y] = [self.place[AXIS], self.place[1 - AXIS]].map(|at| at as f32 / SUBPIXELS);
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
