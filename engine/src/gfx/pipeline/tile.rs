//! Takes one tile from empty to finished.
//!
//! Opaque triangles are rasterised first, each leaving a list of the blocks where it was in front.
//! Going back through those lists, a pixel belongs to the first triangle that claims it, so each
//! is shaded once, and a hidden triangle is never lit at all.

use super::Staged;
use super::cull::Pass;
use super::facets::FacetCache;
use super::pixels::{BLOCKS, Grid, Plane, STRIP, TILE, pixel_index};
use super::raster::{DepthBuffer, FRAGMENTS, Fragment};
use super::seams::Border;
use super::shade::{self, Shader};
use super::shadows::Shade;
use super::smooth::Crossings;
use super::supersample::{Lent, Samples};
use super::target::Target;
use super::texturing::Scratch;
use super::{sky, sprites};
use crate::gfx::simd::{Simd, set_bits};

/// A triangle's batch, its packet and its lane, in 8, 21 and 3 bits.
pub(super) type TriangleId = i32;
pub(super) const NO_TRIANGLE: TriangleId = -1;

/// One thread's working memory.
pub(super) struct Tile {
    depth: DepthBuffer,
    /// The top byte is zero but on ground, where it says how much a shadow would darken.
    colours: Plane<i32>,
    /// Kept only to smooth edges.
    triangles: Plane<TriangleId>,
    /// Each packet that was in front somewhere, and where its fragments start.
    runs: Vec<(TriangleId, u32)>,
    /// For each block, the lanes that have been shaded.
    claimed: [u8; BLOCKS],
    visible: [Fragment; 8 * BLOCKS],
    grid: Grid,
    pub(super) facets: FacetCache,
    scratch: Scratch,
    shade: Shade,
    crossings: Crossings,
    samples: Samples,
}

impl Default for Tile {
    fn default() -> Self {
        let (depth, colours, triangles, grid, facets, scratch, shade, crossings, samples) =
            Default::default();
        let (runs, claimed) = (Vec::with_capacity(FRAGMENTS), [0; BLOCKS]);
        let visible = [Fragment::default(); 8 * BLOCKS];
        Self {
            depth,
            colours,
            triangles,
            runs,
            claimed,
            visible,
            grid,
            facets,
            scratch,
            shade,
            crossings,
            samples,
        }
    }
}

/// That of the first triangle in the packet that a bin's entry names.
#[inline(always)]
fn id_of(batch: usize, entry: u32) -> TriangleId {
    (batch << 24) as TriangleId | (entry >> 8 << 3) as TriangleId
}

/// Runs a stage as a function of its own, with the backend's instructions.
macro_rules! stage {
    ($work:expr) => {
        S::enter(
            #[inline(always)]
            || $work,
        )
    };
}

pub(super) use stage;

impl Tile {
    pub(super) fn draw<S: Simd>(
        &mut self,
        staged: &Staged,
        mut target: Target,
        border: &mut Border,
    ) {
        let (number, origin, size) = (target.number, target.origin, target.size());
        let far = staged.lens.depth(staged.lens.far);
        stage!({
            let centre = staged.lens.centre;
            self.grid.move_to::<S>([origin[0] as f32 - centre.x, origin[1] as f32 - centre.y]);
            self.depth.clear(far);
            if staged.smooth_edges {
                self.triangles.blocks().fill(NO_TRIANGLE);
            }
        });
        let any = stage!(self.draw_opaque::<S>(staged, number, origin));
        let (depths, colours) = (&mut self.depth.depths, &mut self.colours);
        let open = open_cells(&self.claimed);
        if open != 0 {
            stage!(sky::paint::<S>(staged, origin, open, far, depths, colours));
        }
        if any && !staged.hulls.bins.of(number).is_empty() {
            stage!(self.shade.cast::<S>(staged, number, origin, depths, colours));
        }
        let later = staged.batches.len() - 1;
        let mut rest = staged.batches[later].bins.of(number);
        let mut take = |pass: Pass| {
            let draw_of = |entry| staged.packet(id_of(later, entry)).source.draw as usize;
            let count = rest.partition_point(|&entry| staged.draws[draw_of(entry)].pass <= pass);
            rest.split_off(..count).unwrap_or_default()
        };
        self.draw_see_through::<S>(staged, take(Pass::Decal), origin);
        let (depths, colours) = (&mut self.depth.depths, &mut self.colours);
        if staged.smooth_edges {
            stage!(border.keep(&self.triangles, depths, colours));
            if any {
                stage!(self.crossings.smooth_tile::<S>(
                    staged,
                    origin,
                    size,
                    &self.triangles,
                    depths,
                    colours
                ));
            }
        }
        self.draw_see_through::<S>(staged, take(Pass::CutOut), origin);
        if let entries @ [_, ..] = take(Pass::Supersampled) {
            let Self { depth, colours, grid, facets, scratch, samples, .. } = self;
            let packets = entries.iter().map(|&entry| (id_of(later, entry), entry & 0xff));
            let lent = Lent { depth, colours, grid, facets, scratch };
            stage!(samples.draw::<S>(staged, packets, origin, lent));
        }
        self.draw_see_through::<S>(staged, take(Pass::Blended), origin);
        stage!(sprites::paint::<S>(
            staged,
            number,
            origin,
            &mut self.depth.depths,
            &mut self.colours
        ));
        stage!(self.write_out::<S>(&mut target));
    }

    /// Returns whether any triangle was drawn.
    #[inline(always)]
    fn draw_opaque<S: Simd>(&mut self, staged: &Staged, number: usize, origin: [usize; 2]) -> bool {
        let (mut count, mut any) = (0, false);
        for (batch_number, batch) in staged.batches[..staged.batches.len() - 1].iter().enumerate() {
            let entries = batch.bins.of(number);
            for (index, &entry) in entries.iter().enumerate() {
                if let Some(&next) = entries.get(index + 2) {
                    batch.packets[next as usize >> 8].prefetch::<S>();
                }
                let packet = &batch.packets[entry as usize >> 8];
                let Some(outlines) = self.depth.outlines::<S, false>(packet, entry & 0xff, origin)
                else {
                    continue;
                };
                if count + 8 * BLOCKS >= FRAGMENTS {
                    self.shade_runs::<S>(staged, std::mem::take(&mut count));
                    any = true;
                }
                let start = count;
                for lane in set_bits(outlines.lanes) {
                    count = self.depth.rasterise::<S, true>(&outlines, lane, count);
                }
                if count > start {
                    self.runs.push((id_of(batch_number, entry), start as u32));
                    staged.draws[packet.source.draw as usize]
                        .mesh
                        .prefetch::<S>(packet.source.packet);
                }
            }
        }
        self.shade_runs::<S>(staged, count);
        any || count > 0
    }

    /// Shades what still shows of the first `end` fragments.
    #[inline(never)]
    fn shade_runs<S: Simd>(&mut self, staged: &Staged, mut end: usize) {
        self.claimed = [0; BLOCKS];
        stage!(while let Some((id, start)) = self.runs.pop() {
            let mut count = 0;
            for &fragment in self.depth.fragments[start as usize..end].iter().rev() {
                let claimed = &mut self.claimed[fragment.block()];
                let left = fragment.without(*claimed);
                *claimed |= fragment.pixels();
                self.visible[count % (8 * BLOCKS)] = left;
                count += usize::from(left.pixels() != 0);
            }
            end = start as usize;
            if count == 0 {
                continue;
            }
            let fragments = &self.visible[..count];
            if staged.smooth_edges {
                shade::mark::<S>(fragments, id, &mut self.triangles);
            }
            let draw = &staged.draws[staged.packet(id).source.draw as usize];
            let shader =
                Shader { staged, draw, facets: self.facets.of::<S>(staged, id), grid: &self.grid };
            shader.opaque::<S>(fragments, &mut self.scratch, &mut self.colours);
        });
    }

    /// Takes entries from the last batch's bin.
    #[inline(never)]
    fn draw_see_through<S: Simd>(&mut self, staged: &Staged, entries: &[u32], origin: [usize; 2]) {
        stage!(for &entry in entries {
            let id = id_of(staged.batches.len() - 1, entry);
            let packet = staged.packet(id);
            let Some(outlines) = self.depth.outlines::<S, false>(packet, entry & 0xff, origin)
            else {
                continue;
            };
            let mut count = 0;
            for lane in set_bits(outlines.lanes) {
                count = self.depth.rasterise::<S, false>(&outlines, lane, count);
            }
            if count > 0 {
                let draw = &staged.draws[packet.source.draw as usize];
                let shader = Shader {
                    staged,
                    draw,
                    facets: self.facets.of::<S>(staged, id),
                    grid: &self.grid,
                };
                let DepthBuffer { depths, fragments, .. } = &mut self.depth;
                shader.see_through::<S>(
                    &fragments[..count],
                    &outlines,
                    &mut self.scratch,
                    (&mut self.colours, depths),
                );
            }
        });
    }

    #[inline(always)]
    fn write_out<S: Simd>(&self, target: &mut Target) {
        let colours = self.colours.flat::<u32>();
        if target.size()[0] == TILE {
            let (rows, fours) = (
                target.rows().filter_map(<[u32]>::first_chunk_mut::<TILE>),
                colours.as_chunks::<4>().0,
            );
            return S::stream(
                rows,
                #[inline(always)]
                |y, strip| fours[strip * TILE + y % TILE].map(|pixel| pixel & 0xff_ffff),
            );
        }
        for (y, row) in target.rows().enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                *pixel = colours[pixel_index(x, y)] & 0xff_ffff;
            }
        }
    }
}

/// The cells with a pixel that may show the sky.
fn open_cells(claimed: &[u8; BLOCKS]) -> u64 {
    let fours = claimed.as_chunks::<4>().0;
    (0..64).fold(0, |open, cell| {
        let left = cell % 8 * 2 * STRIP / 4 + cell / 8;
        let both = u32::from_ne_bytes(fours[left]) & u32::from_ne_bytes(fours[left + STRIP / 4]);
        open | u64::from(both != u32::MAX) << cell
    })
}
