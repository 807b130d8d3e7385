//! Finds the pixels of a tile where a triangle is nearer than all before it.
//!
//! A small triangle is tested patch by patch, and a large one cell by cell.

use super::depth::{DepthBuffer, FRAGMENTS, Listed, patch_rows};
use super::edge_functions::EdgeFunctions;
use super::fragments::Fragment;
use super::pixels::{TILE, columns_of, first_block_of, rows_from};
use crate::gfx::simd::{Floats, Ints, Lanes, Simd, Vector, each_vector, set_bits, unrolled};

impl DepthBuffer {
    /// Lists the fragments of some `lanes` of a packet from `listed` on, and returns where they end.
    /// `OPAQUE` triangles leave their depths in the pixels.
    #[inline(always)]
    pub(super) fn rasterise<S: Simd, const OPAQUE: bool>(
        &mut self,
        functions: &EdgeFunctions,
        lanes: u32,
        mut listed: Listed,
    ) -> Listed {
        // The cells are all found first, so that the loops over them need not wait to be guessed.
        let (mut cells, mut large) = ([[0; 2]; 8], 0_u32);
        for lane in set_bits(lanes & functions.large) {
            cells[lane % 8] = self.cells_under::<S>(functions, lane % 8);
            large |= u32::from(cells[lane % 8] != [0; 2]) << lane;
        }
        self.has_occluders |= OPAQUE && large != 0;
        for lane in set_bits(lanes & !functions.large) {
            listed.blocks = self.patches::<S::Native, OPAQUE>(functions, lane % 8, listed.blocks);
        }
        for lane in set_bits(large) {
            let (lane, cells) = (lane % 8, cells[lane % 8]);
            listed.cells = self.cells::<S::Native, OPAQUE>(functions, lane, cells, listed.cells);
        }
        listed
    }

    #[inline(always)]
    fn patches<V: Vector, const OPAQUE: bool>(
        &mut self,
        functions: &EdgeFunctions,
        lane: usize,
        mut count: usize,
    ) -> usize {
        let rows = patch_rows::<V>();
        let ([left, top], [right, bottom]) = functions.pixels(lane);
        let triangle = Triangle::<V>::of(functions, lane);
        let (depths, blocks) = (&mut self.depths.flat_mut()[..TILE * TILE], &mut *self.blocks);
        let (mut first, next_rows) = (triangle.start, triangle.down.doubled(V::ROWS.ilog2()));
        let mut strip = left / 4;
        loop {
            let (mut sums, depth, mut y) = (first, triangle.depth_in(strip), top & !(rows - 1));
            loop {
                // The mask changes nothing, but shows that the patch is in the tile.
                let (at, mut won) = ((strip * TILE + y) & (TILE * TILE / 4 - rows), 0);
                each_vector!(row in rows, V, {
                    let depth = depth + triangle.fall(at % TILE + row);
                    won |= test::<V, OPAQUE>(sums.outside(), depth, depths, 4 * (at + row)).0.signs() << (4 * row);
                    sums = sums.plus(next_rows);
                });
                for block in 0..rows / 2 {
                    let pixels = won >> (8 * block) & 0xff;
                    blocks[count % FRAGMENTS] = Fragment::new(lane, at / 2 + block, pixels);
                    count += (pixels as usize + 0xff) >> 8;
                }
                y += rows;
                if y > bottom {
                    break;
                }
            }
            (first, strip) = (first.plus(triangle.across.doubled(2)), strip + 1);
            if strip > right / 4 {
                return count;
            }
        }
    }

    /// The cells in which a large triangle may show: those that it covers, and the others.
    #[inline(always)]
    fn cells_under<S: Simd>(&self, functions: &EdgeFunctions, lane: usize) -> [u64; 2] {
        let ([left, top], [right, bottom]) = functions.pixels(lane);
        let (columns, zero) = (Ints::<S>::count() << 3, Ints::<S>::splat(0));
        // For a row of cells, the greatest and least that each sum is in each.
        let [mut best, mut range, mut next] = [Sums([zero; 3]); 3];
        for (edge, [across, down, start]) in functions.edges.iter().enumerate() {
            let (across, down) = (across.0[lane], down.0[lane]);
            let corner = 7 * (across.max(0) + down.max(0)) + down * (top as i32 & !7);
            best.0[edge] = columns * across + start.0[lane].wrapping_add(corner);
            range.0[edge] = Ints::splat(7 * (across.abs() + down.abs()));
            next.0[edge] = Ints::splat(8 * down);
        }
        let [across, down, start] = &functions.depth;
        let (across, down) = (Floats::<S>::lane(across, lane), Floats::<S>::lane(down, lane));
        let corner = (across.positive_part() + down.positive_part()) * 7.0;
        let nearest = Floats::lane(start, lane) + corner + across * columns.to_floats();
        let (mut cells, mut covered) = (0_u64, 0_u64);
        for row in top / 8..bottom / 8 + 1 {
            let nearest = nearest + down * Floats::lane(&CELL_STARTS, row);
            let nearer = Floats::load(&self.farthest[row % 8]).less(nearest);
            cells |= u64::from(nearer.and_not(best.outside()).signs()) << (8 * (row % 8));
            covered |= u64::from(best.minus(range).outside().signs() ^ 0xff) << (8 * (row % 8));
            best = best.plus(next);
        }
        cells &= ((2 << (right / 8)) - (1 << (left / 8))) * 0x0101_0101_0101_0101;
        [cells & covered, cells & !covered]
    }

    #[inline(always)]
    fn cells<V: Vector, const OPAQUE: bool>(
        &mut self,
        functions: &EdgeFunctions,
        lane: usize,
        [covered, crossed]: [u64; 2],
        mut count: usize,
    ) -> usize {
        let (triangle, mut depths) = (Triangle::<V>::of(functions, lane), self.depths.blocks());
        let (listed, masks, zero) = (&mut *self.cells, &mut *self.masks, Ints::<V>::splat(0));
        macro_rules! test_cell {
            ($cell:expr, |$strip:ident, $row:ident| $outside:expr) => {{
                let (column, row, first) = ($cell % 8, $cell / 8 % 8, first_block_of($cell % 64));
                let depths = depths.cell(first).as_flattened_mut();
                let starts = [triangle.depth_in(2 * column), triangle.depth_in(2 * column + 1)];
                let (mut won, mut farthest) = ([[zero; 8]; 2], starts);
                each_vector!($row in 8, V, {
                    let fall = triangle.fall(8 * row + $row);
                    unrolled!($strip in [0, 1] {
                        let (depth, at) = (starts[$strip] + fall, 4 * (TILE * $strip + $row));
                        let (mask, depth) = test::<V, OPAQUE>($outside, depth, depths, at);
                        farthest[$strip] = if $row == 0 { depth } else { farthest[$strip].min(depth) };
                        won[$strip][$row] = mask;
                    });
                });
                if OPAQUE {
                    self.farthest[row].0[column] = farthest[0].min(farthest[1]).lowest();
                }
                let mask = u64::from(Ints::row_signs(won[0])) | u64::from(Ints::row_signs(won[1])) << 32;
                listed[count % FRAGMENTS] = Fragment::new(lane, first, 0);
                masks[count % FRAGMENTS] = mask.to_le_bytes();
                count += usize::from(mask != 0);
            }};
        }
        for cell in set_bits(covered) {
            test_cell!(cell, |strip, row| zero);
        }
        let (next_rows, next_strip) =
            (triangle.down.doubled(V::ROWS.ilog2()), triangle.across.doubled(2));
        for cell in set_bits(crossed) {
            let [x, y] = [Ints::lane(&CELL_PIXELS, cell), Ints::lane(&CELL_PIXELS, cell / 8)];
            let mut sums =
                triangle.start.plus(triangle.across.times(x)).plus(triangle.down.times(y));
            test_cell!(cell, |strip, row| {
                if strip == 0 && row > 0 {
                    sums = sums.plus(next_rows);
                }
                if strip == 0 { sums } else { sums.plus(next_strip) }.outside()
            });
        }
        count
    }
}

/// Where each column of cells starts, or each row.
static CELL_PIXELS: Lanes<i32> = Lanes([0, 8, 16, 24, 32, 40, 48, 56]);
static CELL_STARTS: Lanes<f32> = Lanes([0.0, 8.0, 16.0, 24.0, 32.0, 40.0, 48.0, 56.0]);

/// One triangle, over the pixels of a vector.
#[derive(Clone, Copy)]
struct Triangle<V: Vector> {
    across: Sums<V>,
    down: Sums<V>,
    start: Sums<V>,
    /// Its change across and down, and its value at the tile's corner.
    depth: [Floats<V>; 3],
}

impl<V: Vector> Triangle<V> {
    #[inline(always)]
    fn of(functions: &EdgeFunctions, lane: usize) -> Self {
        let ([a, b, c], depth) = (&functions.edges, &functions.depth);
        let mut terms = [Sums([Ints::splat(0); 3]); 3];
        for (n, term) in terms.iter_mut().enumerate() {
            *term =
                Sums([Ints::lane(&a[n], lane), Ints::lane(&b[n], lane), Ints::lane(&c[n], lane)]);
        }
        let [across, down, first] = terms;
        let x = Ints::read([[0, 1, 2, 3]; 4].as_flattened(), 0);
        let y = Ints::read([[0; 4], [1; 4], [2; 4], [3; 4]].as_flattened(), 0);
        let start = first.plus(across.times(x)).plus(down.times(y));
        let depth = [
            Floats::lane(&depth[0], lane),
            Floats::lane(&depth[1], lane),
            Floats::lane(&depth[2], lane),
        ];
        Self { across, down, start, depth }
    }

    /// At the top of a strip. Depths are never stepped, so they are the same at any width.
    #[inline(always)]
    fn depth_in(&self, strip: usize) -> Floats<V> {
        self.depth[2] + columns_of(strip) * self.depth[0]
    }

    /// What the depth gains from there to the rows from one on.
    #[inline(always)]
    fn fall(&self, row: usize) -> Floats<V> {
        rows_from(row) * self.depth[1]
    }
}

/// Gives those of the pixels from `at` on that a triangle wins, and their depths after that.
#[inline(always)]
fn test<V: Vector, const OPAQUE: bool>(
    outside: Ints<V>,
    depth: Floats<V>,
    depths: &mut [f32],
    at: usize,
) -> (Ints<V>, Floats<V>) {
    let old = Floats::<V>::read(depths, at);
    let won = old.less(depth).and_not(outside).pinned();
    let new = Floats::<V>(V::blend(won.0, depth.0, old.0));
    if OPAQUE {
        new.write(depths, at);
    }
    (won, new)
}

/// A triangle's three edge sums, or their change over a step.
#[derive(Clone, Copy)]
struct Sums<V: Vector>([Ints<V>; 3]);

impl<V: Vector> Sums<V> {
    #[inline(always)]
    fn plus(self, Self([d, e, f]): Self) -> Self {
        let [a, b, c] = self.0;
        Self([(a + d).pinned(), (b + e).pinned(), (c + f).pinned()])
    }

    #[inline(always)]
    fn minus(self, Self([d, e, f]): Self) -> Self {
        let [a, b, c] = self.0;
        Self([a - d, b - e, c - f])
    }

    #[inline(always)]
    fn times(self, by: Ints<V>) -> Self {
        let [a, b, c] = self.0;
        Self([a * by, b * by, c * by])
    }

    /// So many times over.
    #[inline(always)]
    fn doubled(self, times: u32) -> Self {
        let ([a, b, c], times) = (self.0, times as i32);
        Self([a << times, b << times, c << times])
    }

    /// Negative outside the triangle.
    #[inline(always)]
    fn outside(self) -> Ints<V> {
        self.0[0] | self.0[1] | self.0[2]
    }
}
