//! Takes one tile from empty to finished.
//!
//! Opaque triangles are rasterised first, each leaving a list of the blocks where it was in front.
//! Going back through those lists, a pixel belongs to the first triangle that claims it, so each
//! is shaded once, and a hidden triangle is never lit at all.

use super::Staged;
use super::facets::Facets;
use super::pixels::{BLOCKS, Plane, STRIP, TILE, pixel_index};
use super::raster::{DepthBuffer, FRAGMENTS, Fragment};
use super::shade::{self, Canvas};
use super::shadows::Shade;
use super::smooth::{Border, Crossings};
use super::target::Target;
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
    /// Each triangle that was in front somewhere, and where its fragments start.
    runs: Vec<(TriangleId, u32)>,
    /// For each block, the lanes that have been shaded.
    claimed: [u8; BLOCKS],
    visible: [Fragment; 2 * BLOCKS],
    facets: Facets,
    shade: Shade,
    crossings: Crossings,
}

impl Default for Tile {
    fn default() -> Self {
        let (depth, colours, triangles, facets, shade, crossings) = Default::default();
        let (runs, claimed, visible) =
            (Vec::with_capacity(FRAGMENTS), [0; BLOCKS], [0; 2 * BLOCKS]);
        Self { depth, colours, triangles, runs, claimed, visible, facets, shade, crossings }
    }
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
        if staged.smooth_edges {
            border.keep(&self.triangles, depths);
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
        stage!(self.draw_see_through::<S>(staged, number, origin));
        stage!(sprites::paint::<S>(
            staged,
            number,
            origin,
            &mut self.depth.depths,
            &mut self.colours
        ));
        stage!(self.write_out(&mut target));
    }

    /// Returns whether any triangle was drawn.
    #[inline(always)]
    fn draw_opaque<S: Simd>(&mut self, staged: &Staged, number: usize, origin: [usize; 2]) -> bool {
        let (mut count, mut any) = (0, false);
        for (batch_number, batch) in staged.batches[..staged.batches.len() - 1].iter().enumerate() {
            for &entry in batch.bins.of(number) {
                let packet = &batch.packets[entry as usize >> 8];
                let Some(outlines) = self.depth.outlines::<S>(packet, entry & 0xff, origin) else {
                    continue;
                };
                if count + 8 * BLOCKS >= FRAGMENTS {
                    self.shade_runs::<S>(staged, origin, std::mem::take(&mut count));
                    any = true;
                }
                let id = (batch_number << 24) as TriangleId | (entry >> 8 << 3) as TriangleId;
                for lane in set_bits(outlines.lanes) {
                    let start = count;
                    count = self.depth.rasterise::<S, true>(&outlines, lane, count);
                    if count > start {
                        self.runs.push((id | lane as TriangleId, start as u32));
                    }
                }
            }
        }
        self.shade_runs::<S>(staged, origin, count);
        any || count > 0
    }

    /// Shades what still shows of the first `end` fragments.
    #[inline(never)]
    fn shade_runs<S: Simd>(&mut self, staged: &Staged, origin: [usize; 2], mut end: usize) {
        self.claimed = [0; BLOCKS];
        let mut prepared = NO_TRIANGLE;
        stage!(while let Some((id, start)) = self.runs.pop() {
            let mut count = 0;
            for &fragment in &self.depth.fragments[start as usize..end] {
                let claimed = &mut self.claimed[(fragment as usize >> 8) % BLOCKS];
                let left = fragment & !u32::from(*claimed);
                *claimed |= fragment as u8;
                self.visible[count % (2 * BLOCKS)] = left;
                count += usize::from(left as u8 != 0);
            }
            end = start as usize;
            if count == 0 {
                continue;
            }
            let source = staged.packet(id).source;
            if std::mem::replace(&mut prepared, id >> 3) != id >> 3 {
                self.facets.prepare::<S>(staged, source, origin);
            }
            let fragments = &self.visible[..count];
            let canvas = Canvas { colours: &mut self.colours, triangles: &mut self.triangles, id };
            shade::opaque::<S>(
                staged,
                &staged.draws[source.draw as usize],
                &self.facets,
                fragments,
                canvas,
            );
        });
    }

    #[inline(always)]
    fn draw_see_through<S: Simd>(&mut self, staged: &Staged, number: usize, origin: [usize; 2]) {
        let Some(batch) = staged.batches.last() else { return };
        for &entry in batch.bins.of(number) {
            let packet = &batch.packets[entry as usize >> 8];
            let Some(outlines) = self.depth.outlines::<S>(packet, entry & 0xff, origin) else {
                continue;
            };
            let (draw, mut prepared) = (&staged.draws[packet.source.draw as usize], false);
            for lane in set_bits(outlines.lanes) {
                let count = self.depth.rasterise::<S, false>(&outlines, lane, 0);
                if count > 0 {
                    if !std::mem::replace(&mut prepared, true) {
                        self.facets.prepare::<S>(staged, packet.source, origin);
                    }
                    let DepthBuffer { depths, fragments, .. } = &mut self.depth;
                    let layer = shade::Layer {
                        colours: &mut self.colours,
                        depths,
                        outlines: &outlines,
                        lane,
                    };
                    shade::see_through::<S>(staged, draw, &self.facets, &fragments[..count], layer);
                }
            }
        }
    }

    #[inline(always)]
    fn write_out(&self, target: &mut Target) {
        let colours = self.colours.flat::<u32>();
        let fours = colours.as_chunks::<4>().0;
        for y in 0..target.size()[1].min(TILE) {
            match target.row(y).first_chunk_mut::<TILE>() {
                Some(row) => {
                    for (strip, four) in row.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                        *four = fours[strip * TILE + y].map(|pixel| pixel & 0xff_ffff);
                    }
                }
                None => {
                    for (x, pixel) in target.row(y).iter_mut().enumerate() {
                        *pixel = colours[pixel_index(x, y)] & 0xff_ffff;
                    }
                }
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
