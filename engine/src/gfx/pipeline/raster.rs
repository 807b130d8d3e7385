//! Finds the pixels of a tile where a triangle is nearer than all before it.
//!
//! An edge's sum is exact, in integers, and not negative inside the triangle. A centre exactly on
//! an edge belongs to the triangle on its right or, if the edge is level, below it.

use super::fragments::{CellMask, Fragment};
use super::geometry::{
    MSAA_REACH, NO_TRIANGLE, Packet, SUBPIXEL_BITS, SUBPIXELS, TriangleId, span,
};
use super::pixels::{
    BLOCKS, LANE_X, LANE_Y, Plane, STRIP, TILE, cells_between, coordinates, first_block_of,
};
use crate::gfx::simd::{Floats, Ints, Lanes, Simd, set_bits};

/// Room for each kind of fragment: a power of two, and many times a tile.
pub(super) const FRAGMENTS: usize = 16 * BLOCKS;
/// A triangle whose box has more blocks than this is tested cell by cell first.
const SMALL: i32 = 30;
/// A sum beyond this keeps its sign all over a tile, and is held here so that it cannot wrap.
const FAR_FROM_EDGE: f32 = (1 << 30) as f32;

macro_rules! sums {
    (|$n:ident| $edge:expr, $depth:expr) => {
        EdgeSums {
            edges: [
                {
                    let $n = 0;
                    $edge
                },
                {
                    let $n = 1;
                    $edge
                },
                {
                    let $n = 2;
                    $edge
                },
            ],
            depth: $depth,
        }
    };
}

pub(super) struct DepthBuffer {
    pub(super) depths: Plane<f32>,
    /// The opaque triangle that each pixel shows.
    pub(super) triangles: Plane<TriangleId>,
    /// No pixel of a cell is farther than this.
    pub(super) farthest: [Lanes<f32>; 8],
    /// A large triangle has been drawn, so some cells may hide what is behind them.
    has_occluders: bool,
    /// The depth that it was cleared to, if nothing has been drawn since.
    pub(super) cleared_to: Option<f32>,
    /// The blocks where small triangles were in front.
    pub(super) blocks: Box<[Fragment; FRAGMENTS]>,
    /// The cells where large ones were, each as its first block.
    pub(super) cells: Box<[Fragment; FRAGMENTS]>,
    /// Of the cells of one see-through triangle.
    pub(super) masks: [CellMask; 64],
}

/// Places in [`DepthBuffer::blocks`] and [`DepthBuffer::cells`].
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Listed {
    pub(super) blocks: usize,
    pub(super) cells: usize,
}

impl Default for DepthBuffer {
    fn default() -> Self {
        let (depths, triangles, farthest) = Default::default();
        let list = || Box::new([Fragment::default(); FRAGMENTS]);
        Self {
            depths,
            triangles,
            farthest,
            has_occluders: false,
            cleared_to: None,
            blocks: list(),
            cells: list(),
            masks: [[0; 8]; 64],
        }
    }
}

/// A packet's triangles, as one tile sees them.
pub(super) struct EdgeFunctions {
    /// For each edge: its sum's change across and down, and its value at the box's origin.
    pub(super) edges: [[Lanes<i32>; 3]; 3],
    /// What rounding each of those sums down has dropped, in eighths.
    pub(super) eighths: [Lanes<i32>; 3],
    /// As for an edge.
    pub(super) depth: [Lanes<f32>; 3],
    /// Of the box, in pixels. That of a large triangle is the tile's.
    origin: [Lanes<i32>; 2],
    first: [Lanes<i32>; 2],
    last: [Lanes<i32>; 2],
    pub(super) large: u32,
    /// The triangles that may show.
    pub(super) lanes: u32,
}

impl EdgeFunctions {
    /// The column and row of the first block of a triangle's box, and of its last.
    #[inline(always)]
    pub(super) fn blocks(&self, lane: usize) -> ([usize; 2], [usize; 2]) {
        let block = |[x, y]: &[Lanes<i32>; 2]| [x.0[lane] as usize / 4, y.0[lane] as usize / 2];
        (block(&self.first), block(&self.last))
    }

    /// Those under the box round all the triangles that may show.
    #[inline(always)]
    pub(super) fn cells<S: Simd>(&self) -> u64 {
        let (shown, mut low, mut high) = (Ints::<S>::mask(self.lanes as u8), [0; 2], [0; 2]);
        for axis in 0..2 {
            let first = Ints::load(&self.first[axis]).where_or(shown, Ints::splat(TILE as i32));
            low[axis] = first.to_floats().lowest() as usize;
            high[axis] = (Ints::load(&self.last[axis]) & shown).to_floats().highest() as usize;
        }
        cells_between(low, high)
    }

    #[inline(always)]
    pub(super) fn depth_of<S: Simd>(&self, fragment: Fragment) -> Floats<S> {
        let ([x, y], lane) = (coordinates::<S>(fragment.block()), fragment.lane());
        let across = (x - Ints::lane(&self.origin[0], lane).to_floats())
            * Floats::lane(&self.depth[0], lane);
        let down = (y - Ints::lane(&self.origin[1], lane).to_floats())
            * Floats::lane(&self.depth[1], lane);
        Floats::lane(&self.depth[2], lane) + across + down
    }
}

impl DepthBuffer {
    #[inline(always)]
    pub(super) fn clear(&mut self, depth: f32) {
        if self.cleared_to.replace(depth) == Some(depth) {
            return;
        }
        self.depths.blocks().fill(depth);
        self.triangles.blocks().fill(NO_TRIANGLE);
        (self.farthest, self.has_occluders) = ([Lanes([depth; 8]); 8], false);
    }

    /// Prepares those of a packet's `lanes` that are not hidden already. If they are to be
    /// `MSAA`, their boxes are a little wider, and none counts as large.
    #[inline(always)]
    pub(super) fn edge_functions<S: Simd, const MSAA: bool>(
        &self,
        packet: &Packet,
        lanes: u32,
        tile: [usize; 2],
    ) -> Option<EdgeFunctions> {
        let x = from_corner::<S>(&packet.x, tile[0]);
        let y = from_corner::<S>(&packet.y, tile[1]);
        let (zero, end) = (Ints::<S>::splat(0), Ints::splat(TILE as i32 - 1));
        let reach = if MSAA { MSAA_REACH } else { 0 };
        let ([left, right], [top, bottom]) = (span(x, reach), span(y, reach));
        let (left, right, top, bottom) =
            (left.max(zero), right.min(end), top.max(zero), bottom.min(end));
        let hidden = match self.has_occluders {
            true => self.hidden([left, right], [top, bottom], Floats::load(&packet.nearest)),
            false => 0,
        };
        let lanes = lanes & !hidden;
        if lanes == 0 {
            return None;
        }
        let blocks = ((right >> 2) - (left >> 2) + 1).to_floats()
            * ((bottom >> 1) - (top >> 1) + 1).to_floats();
        let large = if MSAA { zero } else { Floats::splat(SMALL as f32).less(blocks) };
        let origin = [(left & !3).and_not(large), (top & !1).and_not(large)];
        let (mut edges, mut eighths) = ([[Lanes::default(); 3]; 3], [Lanes::default(); 3]);
        for (from, edge) in edges.iter_mut().enumerate() {
            let to = (from + 1) % 3;
            let (across, down) = (y[from] - y[to], x[to] - x[from]);
            let owns_ties = zero.less(across) | (across.equal(zero) & zero.less(down));
            let fraction = (1 << SUBPIXEL_BITS) - 1;
            let within = across * (x[from] & fraction) + down * (y[from] & fraction);
            let (dx, dy) =
                (origin[0] - (x[from] >> SUBPIXEL_BITS), origin[1] - (y[from] >> SUBPIXEL_BITS));
            let fine = Ints::splat(-1) - owns_ties - within;
            let exact = across * dx + down * dy + (fine >> SUBPIXEL_BITS);
            if MSAA {
                eighths[from] = (fine >> (SUBPIXEL_BITS - 3) & 7).lanes();
            }
            let rough = across.to_floats() * dx.to_floats() + down.to_floats() * dy.to_floats();
            let held = rough.clamp(-FAR_FROM_EDGE, FAR_FROM_EDGE).round();
            let sum = exact.where_or(rough.abs().less(Floats::splat(FAR_FROM_EDGE)), held);
            *edge = [across.lanes(), down.lanes(), sum.lanes()];
        }
        let [across, down, at_corner] = &packet.depth;
        let dx = origin[0].to_floats() - x[0].to_floats() * (1.0 / SUBPIXELS);
        let dy = origin[1].to_floats() - y[0].to_floats() * (1.0 / SUBPIXELS);
        let depth = Floats::load(at_corner) + (Floats::load(across) * dx + Floats::load(down) * dy);
        Some(EdgeFunctions {
            edges,
            eighths,
            depth: [*across, *down, depth.lanes()],
            origin: [origin[0].lanes(), origin[1].lanes()],
            first: [left.lanes(), top.lanes()],
            last: [right.lanes(), bottom.lanes()],
            large: large.signs(),
            lanes,
        })
    }

    /// The boxes up to three cells wide that lie wholly behind what is drawn.
    #[inline(always)]
    fn hidden<S: Simd>(
        &self,
        [left, right]: [Ints<S>; 2],
        [top, bottom]: [Ints<S>; 2],
        nearest: Floats<S>,
    ) -> u32 {
        let (left, right, top, bottom) = (left >> 3, right >> 3, top >> 3, bottom >> 3);
        let middle = (left + right) >> 1;
        let mut shows = Ints::splat(2).less(right - left);
        for (row, cells) in self.farthest.iter().enumerate() {
            let (cells, row) = (Floats::<S>::load(cells), Ints::splat(row as i32));
            let farthest =
                cells.permuted(left).min(cells.permuted(middle)).min(cells.permuted(right));
            shows = shows | farthest.less(nearest).and_not(row.less(top) | bottom.less(row));
        }
        !shows.signs()
    }

    /// Lists one triangle's fragments from `listed` on, and returns where they end. One that is
    /// `OPAQUE` leaves its depth and `id` in the pixels, and its fragments hold none.
    #[inline(always)]
    pub(super) fn rasterise<S: Simd, const OPAQUE: bool>(
        &mut self,
        functions: &EdgeFunctions,
        id: TriangleId,
        mut listed: Listed,
    ) -> Listed {
        let (lane, id) = (id as usize & 7, Ints::<S>::splat(id));
        let (mut depths, mut triangles) = (self.depths.blocks(), self.triangles.blocks());
        let (blocks, listed_cells) = (&mut *self.blocks, &mut *self.cells);
        let first = [functions.first[0].0[lane] as usize, functions.first[1].0[lane] as usize];
        let last = [functions.last[0].0[lane] as usize, functions.last[1].0[lane] as usize];
        let triangle = EdgeSums::<S>::of(functions, lane);
        let [across, down, origin] = triangle;
        let (lane_x, lane_y) = (Floats::<S>::load(&LANE_X), Floats::<S>::load(&LANE_Y));
        let start = origin
            .plus(across.times(lane_x.round(), lane_x))
            .plus(down.masked(Ints::mask(0xf0), lane_y));
        let (next_row, next_strip) =
            (down.plus(down), across.plus(across).plus(across.plus(across)));
        macro_rules! test_block {
            ($sums:expr, $block:expr) => {{
                let sums: EdgeSums<S> = $sums;
                test_block!(sums.depth.or_sign_of(sums.outside()), $block, inside)
            }};
            ($depth:expr, $block:expr, inside) => {{
                let (depth, block): (Floats<S>, usize) = ($depth, $block);
                let old = Floats::load(&depths.get(block));
                let (won, new) = (old.less(depth), depth.max(old));
                if OPAQUE {
                    depths.set(block, new.lanes());
                    let before = Ints::load(&triangles.get(block));
                    triangles.set(block, id.where_or(won, before).lanes());
                }
                (won, new)
            }};
        }

        if functions.large >> lane & 1 == 0 {
            let (top, bottom) = (first[1] / 2, last[1] / 2);
            let (mut block, end) = (first[0] / 4 * STRIP + top, last[0] / 4 * STRIP + bottom);
            let mut strip = start;
            while block <= end {
                let mut sums = strip;
                for row in 0..bottom - top + 1 {
                    let pixels = test_block!(sums, block + row).0.signs();
                    blocks[listed.blocks % FRAGMENTS] =
                        Fragment::new(lane, block + row, if OPAQUE { 0 } else { pixels });
                    listed.blocks += usize::from(pixels != 0);
                    sums = sums.plus(next_row);
                }
                (strip, block) = (strip.plus(next_strip), block + STRIP);
            }
            return listed;
        }

        // The corner of each cell in a row where each sum is greatest.
        let columns = Ints::<S>::count() << 3;
        let best = across.positive_part().plus(down.positive_part()).scaled(7);
        let mut corners = origin.plus(best).plus(across.times(columns, columns.to_floats()));
        let (next_cells, in_box) = (down.scaled(8), (2 << (last[0] / 8)) - (1 << (first[0] / 8)));
        corners = corners.plus(down.scaled(first[1] as i32 & !7));
        let range = across.magnitude().plus(down.magnitude()).scaled(7);
        let (mut cells, mut covered) = (0_u64, 0_u64);
        for row in first[1] / 8..last[1] / 8 + 1 {
            let nearer = Floats::load(&self.farthest[row % 8]).less(corners.depth);
            let worst = sums!(|n| corners.edges[n] - range.edges[n], corners.depth);
            cells |=
                u64::from(nearer.and_not(corners.outside()).signs() & in_box) << (8 * (row % 8));
            covered |= u64::from(worst.outside().signs() ^ 0xff) << (8 * (row % 8));
            corners = corners.plus(next_cells);
        }
        self.has_occluders |= OPAQUE && cells != 0;
        macro_rules! test_cell {
            ($cell:expr, |$row:ident, $block:ident| $two_blocks:expr) => {{
                let (first, mut mask) = (first_block_of($cell % 64), [0; 8]);
                let (mut any, mut farthest) = (Ints::<S>::splat(0), Floats::splat(f32::MAX));
                for $row in 0..4 {
                    let $block = first + $row;
                    let [left, right] = $two_blocks;
                    (any, farthest) = (any | left.0 | right.0, farthest.min(left.1.min(right.1)));
                    (mask[$row], mask[4 + $row]) = (left.0.signs() as u8, right.0.signs() as u8);
                }
                match OPAQUE {
                    true => self.farthest[$cell / 8 % 8].0[$cell % 8] = farthest.lowest(),
                    false => self.masks[listed.cells % 64] = mask,
                }
                listed_cells[listed.cells % FRAGMENTS] = Fragment::new(lane, first, 0);
                listed.cells += usize::from(any.signs() != 0);
            }};
        }
        for cell in set_bits(cells & covered) {
            let mut next = start.depth + EdgeSums::moved(functions, lane, cell).depth;
            test_cell!(cell, |row, block| {
                let depth = next;
                next = next + next_row.depth;
                let beside = depth + next_strip.depth;
                [test_block!(depth, block, inside), test_block!(beside, block + STRIP, inside)]
            });
        }
        for cell in set_bits(cells & !covered) {
            let mut next = start.plus(EdgeSums::moved(functions, lane, cell));
            test_cell!(cell, |row, block| {
                let sums = next;
                next = next.plus(next_row);
                [test_block!(sums, block), test_block!(sums.plus(next_strip), block + STRIP)]
            });
        }
        listed
    }
}

#[inline(always)]
fn from_corner<S: Simd>([a, b, c]: &[Lanes<i32>; 3], corner: usize) -> [Ints<S>; 3] {
    let corner = (corner as i32) << SUBPIXEL_BITS;
    [Ints::load(a) - corner, Ints::load(b) - corner, Ints::load(c) - corner]
}

/// A triangle's three edge sums and its depth at eight places, or their change over a step.
#[derive(Clone, Copy)]
struct EdgeSums<S: Simd> {
    edges: [Ints<S>; 3],
    depth: Floats<S>,
}

impl<S: Simd> EdgeSums<S> {
    /// The change across, the change down, and the value at the origin.
    #[inline(always)]
    fn of(functions: &EdgeFunctions, lane: usize) -> [Self; 3] {
        let (edges, depth) = (&functions.edges, &functions.depth);
        [
            sums!(
                |n| Ints::lane(&edges[n][0], lane).pinned(),
                Floats::lane(&depth[0], lane).pinned()
            ),
            sums!(
                |n| Ints::lane(&edges[n][1], lane).pinned(),
                Floats::lane(&depth[1], lane).pinned()
            ),
            sums!(|n| Ints::lane(&edges[n][2], lane), Floats::lane(&depth[2], lane)),
        ]
    }

    /// The change from the tile's corner to a cell's.
    #[inline(always)]
    fn moved(functions: &EdgeFunctions, lane: usize, cell: usize) -> Self {
        let (x, y) = (cell as i32 % 8 * 8, cell as i32 / 8 * 8);
        let (edges, depth) = (&functions.edges, &functions.depth);
        sums!(
            |n| Ints::splat(edges[n][0].0[lane] * x + edges[n][1].0[lane] * y),
            Floats::splat(depth[0].0[lane] * x as f32 + depth[1].0[lane] * y as f32)
        )
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        sums!(|n| (self.edges[n] + other.edges[n]).pinned(), self.depth + other.depth)
    }

    #[inline(always)]
    fn times(self, whole: Ints<S>, same: Floats<S>) -> Self {
        sums!(|n| self.edges[n] * whole, self.depth * same)
    }

    #[inline(always)]
    fn scaled(self, by: i32) -> Self {
        self.times(Ints::splat(by), Floats::splat(by as f32))
    }

    /// Times one or zero.
    #[inline(always)]
    fn masked(self, mask: Ints<S>, same: Floats<S>) -> Self {
        sums!(|n| self.edges[n] & mask, self.depth * same)
    }

    #[inline(always)]
    fn positive_part(self) -> Self {
        sums!(|n| self.edges[n].max(Ints::splat(0)), self.depth.positive_part())
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        sums!(|n| self.edges[n].max(Ints::splat(0) - self.edges[n]), self.depth.abs())
    }

    /// Negative outside the triangle.
    #[inline(always)]
    fn outside(self) -> Ints<S> {
        self.edges[0] | self.edges[1] | self.edges[2]
    }
}
