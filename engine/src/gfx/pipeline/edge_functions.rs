//! Readies a packet's triangles to be rasterised in one tile.
//!
//! An edge's sum is exact, in integers, and not negative inside the triangle. A centre exactly on
//! an edge belongs to the triangle on its right or, if the edge is level, below it.

use super::depth::{DepthBuffer, patch_rows};
use super::fragments::Fragment;
use super::geometry::{Packet, box_round};
use super::pixels::{cells_between, coordinates};
use super::projection::{MSAA_REACH, SUBPIXEL_BITS, SUBPIXELS, span};
use crate::gfx::simd::{Floats, Ints, Lanes, Simd, Vector, each_vector};

/// A triangle whose box has more blocks than this is tested cell by cell first.
const SMALL: i32 = 30;
/// A sum beyond this keeps its sign all over a tile, and is held here so that it cannot wrap.
const FAR_FROM_EDGE: f32 = (1 << 30) as f32;

/// A packet's triangles, as one tile sees them.
pub(super) struct EdgeFunctions {
    /// For each edge: its sum's change across and down, and its value at the first pixel of
    /// the box's first patch or, for a large triangle, of the tile.
    pub(super) edges: [[Lanes<i32>; 3]; 3],
    /// What rounding each of those sums down has dropped, in eighths.
    pub(super) eighths: [Lanes<i32>; 3],
    /// As for an edge, but from the tile's corner unless they are for MSAA.
    pub(super) depth: [Lanes<f32>; 3],
    /// Of the box, in pixels.
    first: [Lanes<i32>; 2],
    last: [Lanes<i32>; 2],
    pub(super) large: u32,
    /// The triangles that may show.
    pub(super) lanes: u32,
}

impl EdgeFunctions {
    /// The first and last pixel of a triangle's box.
    #[inline(always)]
    pub(super) fn pixels(&self, lane: usize) -> ([usize; 2], [usize; 2]) {
        let pixel = |[x, y]: &[Lanes<i32>; 2]| [x.0[lane] as usize, y.0[lane] as usize];
        (pixel(&self.first), pixel(&self.last))
    }

    /// The column and row of the first block of a triangle's box, and of its last.
    #[inline(always)]
    pub(super) fn blocks(&self, lane: usize) -> ([usize; 2], [usize; 2]) {
        let ([left, top], [right, bottom]) = self.pixels(lane);
        ([left / 4, top / 2], [right / 4, bottom / 2])
    }

    /// The same for all eight.
    #[inline(always)]
    pub(super) fn all_blocks<S: Simd>(&self) -> ([Ints<S>; 2], [Ints<S>; 2]) {
        let ([left, top], [right, bottom]) = (&self.first, &self.last);
        (
            [Ints::load(left) >> 2, Ints::load(top) >> 1],
            [Ints::load(right) >> 2, Ints::load(bottom) >> 1],
        )
    }

    /// Those under the box round all the triangles that may show.
    #[inline(always)]
    pub(super) fn cells<S: Simd>(&self) -> u64 {
        let ([left, top], [right, bottom]) = (&self.first, &self.last);
        let (first, last) =
            ([Ints::<S>::load(left), Ints::load(top)], [Ints::load(right), Ints::load(bottom)]);
        let (_, [low, high]) = box_round(first, last, Ints::mask(self.lanes as u8));
        cells_between(low, high)
    }

    #[inline(always)]
    pub(super) fn depth_of<S: Simd>(&self, fragment: Fragment) -> Floats<S> {
        let ([x, y], lane) = (coordinates::<S>(fragment.block()), fragment.lane());
        let [across, down, start] = &self.depth;
        Floats::lane(start, lane) + x * Floats::lane(across, lane) + y * Floats::lane(down, lane)
    }
}

impl DepthBuffer {
    /// Prepares those of a packet's `lanes` that are not hidden already. If they are to be
    /// `MSAA`, their boxes are a little wider, and none counts as large.
    #[inline(always)]
    pub(super) fn edge_functions<S: Simd, const MSAA: bool>(
        &self,
        packet: &Packet,
        lanes: u32,
    ) -> Option<EdgeFunctions> {
        let x = from_corner::<S>(&packet.x, self.origin[0]);
        let y = from_corner::<S>(&packet.y, self.origin[1]);
        let (zero, end) =
            (Ints::<S>::splat(0), [Ints::splat(self.last[0]), Ints::splat(self.last[1])]);
        let reach = if MSAA { MSAA_REACH } else { 0 };
        let ([left, right], [top, bottom]) = (span(x, reach), span(y, reach));
        let (left, right, top, bottom) =
            (left.max(zero), right.min(end[0]), top.max(zero), bottom.min(end[1]));
        let nearest =
            Floats::<S>((Floats::<S>::load(&packet.nearest).bits() & Ints::mask(lanes as u8)).0);
        let hidden = match self.has_occluders {
            true => self.hidden([left, right], [top, bottom], nearest.highest()),
            false => 0,
        };
        let lanes = lanes & !hidden;
        if lanes == 0 {
            return None;
        }
        let blocks = ((right >> 2) - (left >> 2) + 1).to_floats()
            * ((bottom >> 1) - (top >> 1) + 1).to_floats();
        let large = if MSAA { zero } else { Floats::splat(SMALL as f32).less(blocks) };
        let rows = if MSAA { 2 } else { patch_rows::<S::Native>() as i32 };
        let origin = [(left & !3).and_not(large), (top & -rows).and_not(large)];
        let [a, b, c] = [(x[0], y[0]), (x[1], y[1]), (x[2], y[2])];
        let ([first, second, third], is_vast) = ([[a, b], [b, c], [c, a]], packet.is_vast);
        let (first, second, third) = (
            edge(first, origin, is_vast),
            edge(second, origin, is_vast),
            edge(third, origin, is_vast),
        );
        let mut lanes = lanes;
        if !MSAA {
            // Many are wholly beside the few pixel centres in their boxes.
            let corners =
                [[left - origin[0], right - origin[0]], [top - origin[1], bottom - origin[1]]];
            let best = greatest(&first.0, corners)
                | greatest(&second.0, corners)
                | greatest(&third.0, corners);
            lanes &= !best.signs();
        }
        let [across, down, at_corner] = &packet.depth;
        let origin = if MSAA { origin } else { [zero; 2] };
        let dx = origin[0].to_floats() - x[0].to_floats() * (1.0 / SUBPIXELS);
        let dy = origin[1].to_floats() - y[0].to_floats() * (1.0 / SUBPIXELS);
        let depth = Floats::load(at_corner) + (Floats::load(across) * dx + Floats::load(down) * dy);
        Some(EdgeFunctions {
            edges: [first.0, second.0, third.0],
            eighths: [first.1, second.1, third.1],
            depth: [*across, *down, depth.lanes()],
            first: [left.lanes(), top.lanes()],
            last: [right.lanes(), bottom.lanes()],
            large: large.signs(),
            lanes,
        })
    }

    /// The boxes that lie wholly behind what is drawn, if none comes nearer than a depth.
    #[inline(always)]
    fn hidden<S: Simd>(
        &self,
        [left, right]: [Ints<S>; 2],
        [top, bottom]: [Ints<S>; 2],
        nearest: f32,
    ) -> u32 {
        let (farthest, one): (&[f32], _) =
            (bytemuck::cast_slice(&self.farthest), Ints::<S>::splat(1));
        let columns =
            ((one + one).shifted_by(right >> 3) - one.shifted_by(left >> 3)) * 0x0101_0101;
        let (first, end, zero) = (top & !7, (bottom & !7) + 8, Ints::splat(0));
        let mut shows = zero;
        // Four rows of cells are the bits of a lane.
        for half in [0, 32] {
            let mut open = [Ints::<S::Native>::splat(0); 8];
            each_vector!(row in 8, S::Native, {
                open[row] = Floats::read(farthest, half as usize + 4 * row).less(Floats::splat(nearest));
            });
            let rows =
                one.shifted_by((end - half).max(zero)) - one.shifted_by((first - half).max(zero));
            shows = shows | (rows & Ints::row_signs(open) as i32);
        }
        (shows & columns).equal(zero).signs()
    }
}

/// One of [`EdgeFunctions::edges`] between two corners, and its `eighths`.
#[inline(always)]
fn edge<S: Simd>(
    [(x, y), (to_x, to_y)]: [(Ints<S>, Ints<S>); 2],
    origin: [Ints<S>; 2],
    is_vast: bool,
) -> ([Lanes<i32>; 3], Lanes<i32>) {
    let (across, down, zero) = (y - to_y, to_x - x, Ints::splat(0));
    let owns_ties = zero.less(across) | (across.equal(zero) & zero.less(down));
    let fraction = (1 << SUBPIXEL_BITS) - 1;
    let fine = Ints::splat(-1) - owns_ties - (across * (x & fraction) + down * (y & fraction));
    let (dx, dy) = (origin[0] - (x >> SUBPIXEL_BITS), origin[1] - (y >> SUBPIXEL_BITS));
    let mut sum = across * dx + down * dy + (fine >> SUBPIXEL_BITS);
    if is_vast {
        let rough = across.to_floats() * dx.to_floats() + down.to_floats() * dy.to_floats();
        let held = rough.clamp(-FAR_FROM_EDGE, FAR_FROM_EDGE).round();
        sum = sum.where_or(rough.abs().less(Floats::splat(FAR_FROM_EDGE)), held);
    }
    ([across.lanes(), down.lanes(), sum.lanes()], (fine >> (SUBPIXEL_BITS - 3) & 7).lanes())
}

/// The greatest that an edge's sum is between two columns and two rows.
#[inline(always)]
fn greatest<S: Simd>(
    [across, down, start]: &[Lanes<i32>; 3],
    [[left, right], [top, bottom]]: [[Ints<S>; 2]; 2],
) -> Ints<S> {
    let (across, down) = (Ints::load(across), Ints::load(down));
    Ints::load(start) + across * left.where_or(across, right) + down * top.where_or(down, bottom)
}

#[inline(always)]
fn from_corner<S: Simd>([a, b, c]: &[Lanes<i32>; 3], corner: usize) -> [Ints<S>; 3] {
    let corner = (corner as i32) << SUBPIXEL_BITS;
    [Ints::load(a) - corner, Ints::load(b) - corner, Ints::load(c) - corner]
}
