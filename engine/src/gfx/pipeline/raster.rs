//! Finds the pixels of a tile where a triangle is nearer than all before it.
//!
//! An edge's sum is exact, in integers, and not negative inside the triangle. A centre exactly on
//! an edge belongs to the triangle on its right or, if the edge is level, below it.

use super::fragments::{CellMask, Fragment};
use super::geometry::{NO_TRIANGLE, Packet, box_round};
use super::pixels::{
    BLOCKS, LANE_X, LANE_Y, Plane, STRIP, cells_between, coordinates, first_block_of,
};
use super::projection::{MSAA_REACH, SUBPIXEL_BITS, SUBPIXELS, span};
use crate::gfx::simd::{Floats, Ints, Lanes, Simd, set_bits, unrolled};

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
    /// The tile's first pixel in the picture, and the last of its own that the picture has.
    origin: [usize; 2],
    last: [i32; 2],
    pub(super) depths: Plane<f32>,
    /// The opaque triangle that each pixel shows: its packet's place among those that the tile has
    /// drawn, times eight, plus its lane.
    pub(super) triangles: Plane<i32>,
    /// No pixel of a cell is farther than this.
    pub(super) farthest: [Lanes<f32>; 8],
    /// A large triangle has been drawn, so some cells may hide what is behind them.
    pub(super) has_occluders: bool,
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
        let (origin, last, depths, triangles, farthest) = Default::default();
        let list = || Box::new([Fragment::default(); FRAGMENTS]);
        Self {
            origin,
            last,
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
        let across = (x - Ints::lane(&self.origin[0], lane).to_floats())
            * Floats::lane(&self.depth[0], lane);
        let down = (y - Ints::lane(&self.origin[1], lane).to_floats())
            * Floats::lane(&self.depth[1], lane);
        Floats::lane(&self.depth[2], lane) + across + down
    }
}

impl DepthBuffer {
    #[inline(always)]
    pub(super) fn begin(&mut self, origin: [usize; 2], size: [usize; 2], depth: f32) {
        (self.origin, self.last) = (origin, size.map(|side| side as i32 - 1));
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

    /// The boxes that lie wholly behind what is drawn, if none comes nearer than a depth.
    #[inline(always)]
    fn hidden<S: Simd>(
        &self,
        [left, right]: [Ints<S>; 2],
        [top, bottom]: [Ints<S>; 2],
        nearest: f32,
    ) -> u32 {
        let mut open = [left; 8];
        for (open, farthest) in open.iter_mut().zip(&self.farthest) {
            *open = Floats::load(farthest).less(Floats::splat(nearest));
        }
        // Four rows of cells are the bits of a lane.
        let (open, one) = (Ints::all_signs(open), Ints::<S>::splat(1));
        let columns =
            ((one + one).shifted_by(right >> 3) - one.shifted_by(left >> 3)) * 0x0101_0101;
        let (first, end, zero) = (top & !7, (bottom & !7) + 8, Ints::splat(0));
        let mut shows = zero;
        for half in [0, 32] {
            let rows =
                one.shifted_by((end - half).max(zero)) - one.shifted_by((first - half).max(zero));
            shows = shows | (rows & (open >> half) as i32);
        }
        (shows & columns).equal(zero).signs()
    }

    /// Measures the cells again, for the sake of small triangles, which leave them as they were.
    #[inline(always)]
    pub(super) fn find_farthest<S: Simd>(&mut self) {
        let mut depths = self.depths.blocks();
        for (row, farthest) in self.farthest.iter_mut().enumerate() {
            for (column, farthest) in farthest.0.iter_mut().enumerate() {
                let cell = depths.cell(first_block_of(8 * row + column));
                let mut depth = Floats::<S>::load(&Lanes(cell[0]));
                unrolled!(block in [1, 2, 3, STRIP, STRIP + 1, STRIP + 2, STRIP + 3] {
                    depth = depth.min(Floats::load(&Lanes(cell[block])));
                });
                *farthest = depth.lowest();
            }
        }
        self.has_occluders = true;
    }

    /// Lists one triangle's fragments from `listed` on, and returns where they end. One that is
    /// `OPAQUE` leaves its depth and `id` in the pixels, and its fragments hold none.
    #[inline(always)]
    pub(super) fn rasterise<S: Simd, const OPAQUE: bool>(
        &mut self,
        functions: &EdgeFunctions,
        id: i32,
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
        // Takes what the triangle has won of a block, and gives those lanes and the block's depths.
        macro_rules! test_block {
            ($outside:expr, $depth:expr, $old:expr, $shown:expr) => {{
                let (depth, old) = ($depth, Floats::<S>::load(&Lanes($old)));
                let won = old.less(depth).and_not($outside).pinned();
                let new = Floats::<S>(S::blend(won.0, depth.0, old.0));
                if OPAQUE {
                    $old = new.lanes().0;
                    $shown = Ints::<S>(S::blend(won.0, id.0, Ints::<S>::load(&Lanes($shown)).0))
                        .lanes()
                        .0;
                }
                (won, new)
            }};
        }

        if functions.large >> lane & 1 == 0 {
            let (top, bottom) = (first[1] / 2, last[1] / 2);
            let (mut block, end) = (first[0] / 4 * STRIP + top, last[0] / 4 * STRIP + bottom);
            let mut strip = start;
            while block <= end {
                let (mut sums, mut fragment) = (strip, Fragment::new(lane, block, 0));
                let rows = block..block + bottom - top + 1;
                for (old, shown) in depths.run(rows.clone()).iter_mut().zip(triangles.run(rows)) {
                    let pixels = test_block!(sums.outside(), sums.depth, *old, *shown).0.signs();
                    blocks[listed.blocks % FRAGMENTS] =
                        fragment.moved(0, if OPAQUE { 0 } else { pixels });
                    listed.blocks += (pixels as usize + 0xff) >> 8;
                    (sums, fragment) = (sums.plus(next_row), fragment.moved(1, 0));
                }
                (strip, block) = (strip.plus(next_strip), block + STRIP);
            }
            return listed;
        }

        // The corner of each cell in a row where each sum is greatest.
        let columns = Ints::<S>::count() << 3;
        let best = across.positive_part().plus(down.positive_part()).scaled(7);
        let run = across.times(columns, columns.to_floats());
        let mut corners = origin.plus(best).plus(run);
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
            ($cell:expr, $depth:expr, $outside:expr) => {{
                let (first, mut won) = (first_block_of($cell % 64), $outside);
                let (depths, triangles) = (depths.cell(first), triangles.cell(first));
                let (mut depth, mut farthest) = ($depth, [next_row.depth; 2]);
                let mut any = Ints::<S>::splat(0);
                unrolled!(row in [0, 1, 2, 3] {
                    if row > 0 {
                        depth = depth + next_row.depth;
                    }
                    unrolled!(strip in [0, 1] {
                        let (number, block) = (4 * strip + row, STRIP * strip + row);
                        let depth = if strip == 0 { depth } else { depth + next_strip.depth };
                        let new;
                        (won[number], new) = test_block!(won[number], depth, depths[block], triangles[block]);
                        farthest[strip] = if row == 0 { new } else { farthest[strip].min(new) };
                        any = (any | won[number]).pinned();
                    });
                });
                match OPAQUE {
                    true => self.farthest[$cell / 8 % 8].0[$cell % 8] = farthest[0].min(farthest[1]).lowest(),
                    false => self.masks[listed.cells % 64] = Ints::all_signs(won).to_le_bytes(),
                }
                listed_cells[listed.cells % FRAGMENTS] = Fragment::new(lane, first, 0);
                listed.cells += (any.signs() as usize + 0xff) >> 8;
            }};
        }
        // The changes from the tile's corner to each column of cells, and to each row.
        let (run, fall) = (run.lanes(), down.times(columns, columns.to_floats()).lanes());
        for cell in set_bits(cells & covered) {
            let moved = Floats::lane(&run.1, cell) + Floats::lane(&fall.1, cell / 8);
            test_cell!(cell, start.depth + moved, [Ints::<S>::splat(0); 8]);
        }
        for cell in set_bits(cells & !covered) {
            let moved = sums!(
                |n| Ints::lane(&run.0[n], cell) + Ints::lane(&fall.0[n], cell / 8),
                Floats::lane(&run.1, cell) + Floats::lane(&fall.1, cell / 8)
            );
            let (first, mut outside) = (start.plus(moved), [id; 8]);
            let mut sums = first;
            unrolled!(row in [0, 1, 2, 3] {
                if row > 0 {
                    sums = sums.plus(next_row);
                }
                (outside[row], outside[4 + row]) = (sums.outside(), sums.plus(next_strip).outside());
            });
            test_cell!(cell, first.depth, outside);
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
            sums!(|n| Ints::lane(&edges[n][0], lane), Floats::lane(&depth[0], lane)),
            sums!(|n| Ints::lane(&edges[n][1], lane), Floats::lane(&depth[1], lane)),
            sums!(|n| Ints::lane(&edges[n][2], lane), Floats::lane(&depth[2], lane)),
        ]
    }

    #[inline(always)]
    fn lanes(self) -> ([Lanes<i32>; 3], Lanes<f32>) {
        let [a, b, c] = self.edges;
        ([a.lanes(), b.lanes(), c.lanes()], self.depth.lanes())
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
