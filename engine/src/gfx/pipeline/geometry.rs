//! Projects packets of triangles, drops those that cannot show, and sorts the rest into tiles.

use super::bins::Bins;
use super::clip;
use super::cull::{Draw, DrawList};
use super::pixels::TILE;
use super::projection::{OnScreen, Outlines, SUBPIXELS, corners_in_view, may_reach_view};
use super::view::View;
use crate::gfx::Shading;
use crate::gfx::simd::{
    Floats, Ints, Kernel, Lanes, Simd, Triples, ahead, prefetch, set_bits, stage,
};

/// Each layer is brought forward by its depth's change over this many pixels, which outweighs the
/// snapping, and by this share of the depth, which outweighs rounding.
const LAYER_PIXELS: f32 = 1.0 / 24.0;
const LAYER_SHARE: f32 = 3e-5;

/// The most that a tiny triangle's width and height add up to, in pixels.
const TINY: i32 = 18;
/// The same for a speck.
const SPECK: i32 = 5;
/// The same for one whose edge sums stay under 2³⁰ in every tile that it touches.
const MODEST: i32 = 2500;

/// Packets that go through each step together, so that one wrong guess does not hold up the rest.
const GROUP: usize = 16;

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
    /// Some of them are not [`MODEST`].
    pub(super) is_vast: bool,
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
    sources: Vec<Source>,
    pub(super) packets: Vec<Packet>,
    /// A packet's number, above a byte of the lanes that touch the tile.
    pub(super) bins: Bins<u32>,
}

impl Default for Batch {
    fn default() -> Self {
        let (sources, packets) = (Vec::with_capacity(1 << 16), Vec::with_capacity(1 << 13));
        Self { sources, packets, bins: Bins::default() }
    }
}

pub(super) struct Job<'a> {
    pub(super) batch: &'a mut Batch,
    pub(super) list: &'a DrawList<'a>,
    /// As [`DrawList::share`] takes them.
    pub(super) share: (usize, usize),
    pub(super) view: &'a View,
}

impl Kernel for Job<'_> {
    fn run<S: Simd>(self) {
        let Self { batch, list, share: (number, shares), view } = self;
        batch.packets.clear();
        batch.sources.clear();
        for listed in list.share(number, shares) {
            let source = |packet| Source { draw: listed.draw, packet, lights: listed.lights };
            batch.sources.extend(listed.packets().map(source));
        }
        let sources = std::mem::take(&mut batch.sources);
        stage!(batch.add::<S>(view, &list.draws, &sources));
        batch.sources = sources;
        batch.bins.sort(view.tile_count());
    }
}

impl Batch {
    #[inline(always)]
    fn add<S: Simd>(&mut self, view: &View, draws: &[Draw], sources: &[Source]) {
        let (zero, none) = (Ints::<S>::splat(0), Floats::<S>::splat(0.0));
        let mut on_screen =
            [OnScreen { x: [zero; 3], y: [zero; 3], depth: [none; 3], whole: zero }; GROUP];
        let mut outlines =
            [Outlines { first: [zero; 2], last: [zero; 2], size: zero, area: none, shown: zero };
                GROUP];
        for (first, group) in (0..).step_by(GROUP).zip(sources.chunks(GROUP)) {
            for (index, (source, out)) in (first..).zip(group.iter().zip(&mut on_screen)) {
                for later in ahead::<S, _>(sources, index, GROUP / 2) {
                    draws[later.draw as usize].mesh.prefetch_corners::<S>(later.packet);
                }
                let corners = corners_in_view::<S>(&draws[source.draw as usize], source.packet);
                *out = OnScreen::new::<false>(view, corners);
            }
            let (mut shown, mut cut) = (0_u32, 0_u32);
            for (index, source) in group.iter().enumerate() {
                let (on_screen, out) = (&on_screen[index % GROUP], &mut outlines[index % GROUP]);
                *out = on_screen.outlines(view, &draws[source.draw as usize]);
                shown |= u32::from(out.shown.signs() != 0) << index;
                cut |= u32::from(on_screen.whole.signs() != 0xff) << index;
            }
            for index in set_bits(shown | cut) {
                let (source, on_screen) = (group[index], &on_screen[index % GROUP]);
                let draw = &draws[source.draw as usize];
                if shown >> index & 1 != 0 {
                    self.keep::<S, false>(view, draw, source, on_screen, &outlines[index % GROUP]);
                }
                if cut >> index & 1 != 0 {
                    self.clip::<S>(view, draw, source, on_screen.whole.signs() ^ 0xff);
                }
            }
        }
    }

    #[inline(never)]
    fn clip<S: Simd>(&mut self, view: &View, draw: &Draw, source: Source, lanes: u32) {
        stage!({
            let [a, b, c] = corners_in_view::<S>(draw, source.packet);
            let lanes = lanes & may_reach_view(view, [a, b, c]).signs();
            if lanes == 0 {
                return;
            }
            let pieces = clip::pieces(view, &[a.lanes(), b.lanes(), c.lanes()], lanes);
            for (lanes, [a, b, c]) in pieces.iter().filter(|(lanes, _)| *lanes != 0) {
                let corners = [Triples::<S>::load(a), Triples::load(b), Triples::load(c)];
                let mut on_screen = OnScreen::new::<true>(view, corners);
                on_screen.whole = on_screen.whole & Ints::mask(*lanes);
                let outlines = on_screen.outlines(view, draw);
                if outlines.shown.signs() != 0 {
                    self.keep::<S, true>(view, draw, source, &on_screen, &outlines);
                }
            }
        });
    }

    #[inline(always)]
    fn keep<S: Simd, const CLIPPED: bool>(
        &mut self,
        view: &View,
        draw: &Draw,
        source: Source,
        &OnScreen { x, y, depth, .. }: &OnScreen<S>,
        &Outlines { first: [left, top], last: [right, bottom], size, area, shown }: &Outlines<S>,
    ) {
        let (zero, anticlockwise) = (Ints::<S>::splat(0), area.bits());
        let fx = [(x[1] - x[0]).to_floats(), (x[2] - x[0]).to_floats()];
        let fy = [(y[1] - y[0]).to_floats(), (y[2] - y[0]).to_floats()];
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
            is_vast: (Ints::splat(MODEST).less(size) & shown).signs() != 0,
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
