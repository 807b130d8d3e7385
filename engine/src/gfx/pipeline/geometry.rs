//! Puts triangles on the screen eight at a time, drops those that cannot show, and sorts the rest
//! into tiles.

use super::bins::Bins;
use super::clip;
use super::cull::{ClusterInView, Draw, DrawList, Pass};
use super::pixels::TILE;
use super::view::{GUARD_BAND, View};
use crate::gfx::Shading;
use crate::gfx::simd::{Floats, Ints, Kernel, Lanes, Simd, Triples, prefetch};

/// Corners snap to a grid with this many bits of fraction.
pub(super) const SUBPIXEL_BITS: i32 = 8;
pub(super) const SUBPIXELS: f32 = (1 << SUBPIXEL_BITS) as f32;

/// Each layer is brought forward by its depth's change over this many pixels, which outweighs the
/// snapping, and by this share of the depth, which outweighs rounding.
const LAYER_PIXELS: f32 = 1.0 / 24.0;
const LAYER_SHARE: f32 = 3e-5;

/// The most that a tiny triangle's width and height add up to, in pixels.
const TINY: i32 = 18;
/// The same for a speck.
const SPECK: i32 = 3;

/// The farthest that an MSAA sample lies from its pixel's centre on either axis, in subpixels.
pub(super) const MSAA_REACH: i32 = 96;

/// A triangle's batch, its packet and its lane, in 8, 21 and 3 bits.
pub(super) type TriangleId = i32;
pub(super) const NO_TRIANGLE: TriangleId = -1;
/// Supersampled surfaces cover the pixel, so it has not been shaded.
pub(super) const HIDDEN: TriangleId = -2;

/// Up to eight triangles on the screen, all clockwise, in the lanes that they have in their mesh.
#[derive(Clone, Copy)]
pub(super) struct Packet {
    pub(super) x: [Lanes<i32>; 3],
    pub(super) y: [Lanes<i32>; 3],
    /// Its change with each pixel across and down, and its value at the first corner.
    pub(super) depth: [Lanes<f32>; 3],
    pub(super) nearest: Lanes<f32>,
    pub(super) source: Source,
    /// Its triangles are too small on the screen to show more than one colour each.
    pub(super) is_tiny: bool,
    /// They are so much smaller still that this holds however they are lit.
    pub(super) is_speck: bool,
    pub(super) is_textured_ground: bool,
}

impl Packet {
    #[inline(always)]
    pub(super) fn prefetch<S: Simd>(&self) {
        prefetch::<S, _>(&self.x);
        prefetch::<S, _>(&self.y);
        prefetch::<S, _>(&self.depth);
        S::prefetch(&self.source);
    }
}

/// Where a packet came from.
#[derive(Clone, Copy, Default)]
pub(super) struct Source {
    pub(super) draw: u32,
    pub(super) packet: u32,
    pub(super) lights: u32,
}

/// The output of one job.
pub(super) struct Batch {
    pub(super) packets: Vec<Packet>,
    /// A packet's number, above a byte of the lanes that touch the tile.
    pub(super) bins: Bins<u32>,
}

impl Default for Batch {
    fn default() -> Self {
        Self { packets: Vec::with_capacity(1 << 13), bins: Bins::default() }
    }
}

pub(super) struct Job<'a> {
    pub(super) batch: &'a mut Batch,
    pub(super) list: &'a DrawList<'a>,
    pub(super) clusters: &'a [ClusterInView],
    pub(super) view: &'a View,
}

impl Kernel for Job<'_> {
    fn run<S: Simd>(self) {
        let Self { batch, list, clusters, view } = self;
        batch.packets.clear();
        S::enter(
            #[inline(always)]
            || {
                for (index, listed) in clusters.iter().enumerate() {
                    if let Some(next) = clusters.get(index + 1) {
                        list.draws[next.draw as usize].mesh.prefetch_cluster::<S>(next.cluster);
                    }
                    let draw = &list.draws[listed.draw as usize];
                    for packet in draw.mesh.clusters[listed.cluster as usize].packets.clone() {
                        let source = Source { draw: listed.draw, packet, lights: listed.lights };
                        batch.add::<S>(view, draw, source);
                    }
                }
            },
        );
        batch.bins.sort(view.tile_count());
    }
}

#[inline(always)]
pub(super) fn corners_in_view<S: Simd>(draw: &Draw, packet: u32) -> [Triples<S>; 3] {
    let [a, b, c] = &draw.mesh.corners[packet as usize];
    let rows = &draw.to_view;
    let [a, b, c] = [Triples::load(a), Triples::load(b), Triples::load(c)];
    [a.transformed(rows), b.transformed(rows), c.transformed(rows)]
}

/// [`View::divisor`], eight at once.
#[inline(always)]
pub(super) fn divisors<S: Simd>(view: &View, z: Floats<S>) -> Floats<S> {
    if view.perspective { z } else { Floats::splat(1.0) }
}

/// The first and last pixel centres between three coordinates, or within `reach` subpixels of them.
#[inline(always)]
pub(super) fn span<S: Simd>([a, b, c]: [Ints<S>; 3], reach: i32) -> [Ints<S>; 2] {
    [
        (a.min(b).min(c) + ((1 << SUBPIXEL_BITS) - 1 - reach)) >> SUBPIXEL_BITS,
        (a.max(b).max(c) + reach) >> SUBPIXEL_BITS,
    ]
}

/// The corners of eight triangles, in subpixels.
struct OnScreen<S: Simd> {
    x: [Ints<S>; 3],
    y: [Ints<S>; 3],
    depth: [Floats<S>; 3],
}

/// Also returns the lanes that stay within so many pixels of the middle.
#[inline(always)]
fn projected<S: Simd>(view: &View, corners: [Triples<S>; 3], limit: f32) -> (OnScreen<S>, Ints<S>) {
    let (zero, focal, centre) =
        (Ints::<S>::splat(0), view.focal * SUBPIXELS, view.centre * SUBPIXELS);
    let (mut out, mut widest) =
        (OnScreen { x: [zero; 3], y: [zero; 3], depth: [corners[0].z; 3] }, zero);
    for (n, corner) in corners.into_iter().enumerate() {
        let inverse = divisors(view, corner.z).recip();
        let (across, down) = (corner.x * focal.x * inverse, corner.y * focal.y * inverse);
        // As bits, what is not a number is greater than all that are.
        widest = widest.max(across.abs().bits().max(down.abs().bits()));
        (out.x[n], out.y[n]) = ((across + centre.x).round(), (down + centre.y).round());
        out.depth[n] = if view.perspective { inverse } else { Floats::splat(view.far) - corner.z };
    }
    (out, widest.less(Floats::<S>::splat(limit * SUBPIXELS).bits()))
}

/// The lanes whose corners all lie beyond one side of the picture.
#[inline(always)]
fn beside_view<S: Simd>(view: &View, corners: [Triples<S>; 3]) -> Ints<S> {
    let (half, mut beyond) = ((view.centre + 1.0) / view.focal, [Ints::<S>::splat(-1); 4]);
    for corner in corners {
        let (across, down) = (divisors(view, corner.z) * half.x, divisors(view, corner.z) * half.y);
        let gaps = [across - corner.x, across + corner.x, down - corner.y, down + corner.y];
        for (beyond, gap) in beyond.iter_mut().zip(gaps) {
            *beyond = *beyond & gap.bits();
        }
    }
    beyond[0] | beyond[1] | beyond[2] | beyond[3]
}

impl Batch {
    #[inline(always)]
    fn add<S: Simd>(&mut self, view: &View, draw: &Draw, source: Source) {
        let corners = corners_in_view::<S>(draw, source.packet);
        let (near, [a, b, c]) = (Floats::splat(view.near), corners);
        let (on_screen, fits) = projected(view, corners, GUARD_BAND);
        let whole = fits & near.less_equal(a.z.min(b.z).min(c.z));
        self.keep::<S, false>(view, draw, source, on_screen, whole);
        let mut cut = near.less_equal(a.z.max(b.z).max(c.z)).and_not(whole).signs();
        if cut != 0 {
            cut &= !beside_view(view, corners).signs();
        }
        if cut != 0 {
            let corners = [corners[0].lanes(), corners[1].lanes(), corners[2].lanes()];
            S::enter(
                #[inline(always)]
                || {
                    for (lanes, [a, b, c]) in &clip::pieces(view, &corners, cut) {
                        let corners = [Triples::<S>::load(a), Triples::load(b), Triples::load(c)];
                        if *lanes != 0 {
                            // Only a corner whose arithmetic has overflowed is still outside the guard band.
                            let (on_screen, fits) = projected(view, corners, GUARD_BAND + 8.0);
                            self.keep::<S, true>(
                                view,
                                draw,
                                source,
                                on_screen,
                                fits & Ints::mask(*lanes),
                            );
                        }
                    }
                },
            );
        }
    }

    #[inline(always)]
    fn keep<S: Simd, const CLIPPED: bool>(
        &mut self,
        view: &View,
        draw: &Draw,
        source: Source,
        OnScreen { x, y, depth }: OnScreen<S>,
        lanes: Ints<S>,
    ) {
        let zero = Ints::<S>::splat(0);
        let reach = if draw.pass == Pass::Msaa { MSAA_REACH } else { 0 };
        let ([left, right], [top, bottom]) = (span(x, reach), span(y, reach));
        let size = right - left + bottom - top;
        let (left, right) = (left.max(zero), right.min(Ints::splat(view.size[0] as i32 - 1)));
        let (top, bottom) = (top.max(zero), bottom.min(Ints::splat(view.size[1] as i32 - 1)));
        let (dx, dy) = ([x[1] - x[0], x[2] - x[0]], [y[1] - y[0], y[2] - y[0]]);
        let fx = [dx[0].to_floats(), dx[1].to_floats()];
        let fy = [dy[0].to_floats(), dy[1].to_floats()];
        // Floats can lose a sliver's sign, but then the wrapped integers hold its exact area.
        let rough = fx[0] * fy[1] - fx[1] * fy[0];
        let exact = (dx[0] * dy[1] - dx[1] * dy[0]).to_floats();
        let area = exact.where_or(rough.abs().less(Floats::splat(1e9)), rough);
        let (anticlockwise, clockwise) =
            (area.less(Floats::splat(0.0)), Floats::splat(0.0).less(area));
        let facing = match (draw.material.two_sided, draw.mirrored) {
            (true, _) => anticlockwise | clockwise,
            (false, false) => anticlockwise,
            (false, true) => clockwise,
        };
        let shown = (lanes & facing).and_not(right.less(left) | bottom.less(top));
        if shown.signs() == 0 {
            return;
        }

        let (rise, per_area) =
            ([depth[1] - depth[0], depth[2] - depth[0]], Floats::splat(SUBPIXELS) / area);
        let across = (rise[0] * fy[1] - rise[1] * fy[0]) * per_area;
        let down = (rise[1] * fx[0] - rise[0] * fx[1]) * per_area;
        let (mut first, mut nearest) = (depth[0], depth[0].max(depth[1]).max(depth[2]));
        if draw.material.layer > 0 {
            let farthest = depth[0].min(depth[1]).min(depth[2]);
            let step = (across.abs() + down.abs()) * LAYER_PIXELS + farthest.abs() * LAYER_SHARE;
            let lift = step * f32::from(draw.material.layer);
            (first, nearest) = (first + lift, nearest + lift);
        }
        let number = self.packets.len() as u32;
        self.packets.push(Packet {
            x: clockwise_order(x, anticlockwise),
            y: clockwise_order(y, anticlockwise),
            depth: [across.lanes(), down.lanes(), first.lanes()],
            nearest: nearest.lanes(),
            source,
            is_tiny: !CLIPPED && (Ints::splat(TINY).less(size) & shown).signs() == 0,
            is_speck: !CLIPPED && (Ints::splat(SPECK).less(size) & shown).signs() == 0,
            is_textured_ground: draw.material.shading == Shading::Ground && draw.mipmaps.is_some(),
        });

        let shift = TILE.ilog2() as i32;
        let (first, last) = ([left >> shift, top >> shift], [right >> shift, bottom >> shift]);
        let (spans, [low, high]) = box_round(first, last, shown);
        let lanes = shown.signs();
        if low == high {
            return self.bins.push(low[1] * view.tiles[0] + low[0], number << 8 | lanes);
        }
        for row in low[1]..high[1] + 1 {
            for column in low[0]..high[0] + 1 {
                let here = (row << 8 | column) as i32;
                let outside = spans.bytes_above(Ints::splat(here | !here << 16));
                let lanes = outside.equal(zero).signs() & lanes;
                if lanes != 0 {
                    self.bins.push(row * view.tiles[0] + column, number << 8 | lanes);
                }
            }
        }
    }
}

#[inline(always)]
fn clockwise_order<S: Simd>([a, b, c]: [Ints<S>; 3], swap: Ints<S>) -> [Lanes<i32>; 3] {
    [a.lanes(), c.where_or(swap, b).lanes(), b.where_or(swap, c).lanes()]
}

/// Takes boxes whose corners are from 0 to 255. Returns each as bytes: its first corner, and 255 less
/// its last. With them come the first and last corner of the box round those that are `shown`.
#[inline(always)]
pub(super) fn box_round<S: Simd>(
    first: [Ints<S>; 2],
    last: [Ints<S>; 2],
    shown: Ints<S>,
) -> (Ints<S>, [[usize; 2]; 2]) {
    let bytes = (first[0] | first[1] << 8 | last[0] << 16 | last[1] << 24) ^ !0xffff;
    let [left, top, right, bottom] = S::b_lowest((bytes | (shown ^ -1)).0);
    (bytes, [[left, top].map(usize::from), [!right, !bottom].map(usize::from)])
}
