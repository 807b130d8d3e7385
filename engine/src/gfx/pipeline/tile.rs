//! Takes one tile from empty to finished.
//!
//! Opaque triangles are rasterised first, each leaving a list of the blocks where it was in front.
//! Going back through those lists, a pixel belongs to the first triangle that claims it, so each
//! is shaded once, and a hidden triangle is never lit at all.

use super::antialias::Antialiaser;
use super::cull::Pass;
use super::frame_data::FrameData;
use super::geometry::{NO_TRIANGLE, TriangleId};
use super::msaa::{MsaaBuffer, TileBuffers};
use super::pixels::{BLOCKS, Grid, Plane, STRIP, TILE, pixel_index};
use super::raster::{DepthBuffer, FRAGMENTS, Fragment};
use super::seams::Border;
use super::setup::SetupCache;
use super::shader::Shader;
use super::shadows::ShadowMask;
use super::target::Target;
use super::texturing::Scratch;
use super::{shade, sky};
use crate::gfx::simd::{Kernel, Simd, set_bits, stage};

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Tile {
    depth: DepthBuffer,
    /// The top byte is zero but on ground, where it says how much a shadow would darken.
    colours: Plane<i32>,
    /// Kept only to smooth edges.
    triangles: Plane<TriangleId>,
    queue: ShadeQueue,
    grid: Grid,
    pub(super) setups: SetupCache,
    scratch: Scratch,
    shadows: ShadowMask,
    antialiaser: Antialiaser,
    samples: MsaaBuffer,
}

/// The opaque fragments that wait to be shaded.
struct ShadeQueue {
    /// Each packet that was in front somewhere, and where its fragments start.
    runs: Vec<(TriangleId, u32)>,
    /// For each block, the lanes that have been shaded.
    claimed: [u8; BLOCKS],
    visible: [Fragment; 8 * BLOCKS],
}

impl Default for ShadeQueue {
    fn default() -> Self {
        let visible = [Fragment::default(); 8 * BLOCKS];
        Self { runs: Vec::with_capacity(FRAGMENTS), claimed: [0; BLOCKS], visible }
    }
}

pub(super) struct TileJob<'a> {
    pub(super) tile: &'a mut Tile,
    pub(super) data: &'a FrameData<'a>,
    pub(super) target: Target<'a>,
    pub(super) border: &'a mut Border,
}

impl Kernel for TileJob<'_> {
    fn run<S: Simd>(self) {
        self.tile.draw::<S>(self.data, self.target, self.border);
    }
}

/// That of the first triangle in the packet that a bin's entry names.
#[inline(always)]
fn id_of(batch: usize, entry: u32) -> TriangleId {
    (batch << 24) as TriangleId | (entry >> 8 << 3) as TriangleId
}

impl Tile {
    fn draw<S: Simd>(&mut self, data: &FrameData, mut target: Target, border: &mut Border) {
        let (number, origin) = (target.number, target.origin);
        let far = data.view.depth(data.view.far);
        stage!({
            let centre = data.view.centre;
            self.grid.move_to::<S>([origin[0] as f32 - centre.x, origin[1] as f32 - centre.y]);
            self.depth.clear(far);
            if data.smooth_edges {
                self.triangles.blocks().fill(NO_TRIANGLE);
            }
        });
        let any = stage!(self.draw_opaque::<S>(data, number, origin));
        let tile = &mut target.with(&mut self.depth.depths, &mut self.colours);
        let open = open_cells(&self.queue.claimed);
        if open != 0 {
            stage!(sky::paint::<S>(data, tile, open, far));
        }
        if any && !data.hulls.bins.of(number).is_empty() {
            stage!(self.shadows.cast::<S>(data, tile));
        }
        let later = data.batches.len() - 1;
        let mut rest = data.batches[later].bins.of(number);
        let mut take = |pass: Pass| {
            let count = rest.partition_point(|&item| data.draw_of(id_of(later, item)).pass <= pass);
            rest.split_off(..count).unwrap_or_default()
        };
        self.draw_see_through::<S>(data, take(Pass::Decal), origin);
        let tile = &mut target.with(&mut self.depth.depths, &mut self.colours);
        if data.smooth_edges {
            stage!(border.keep(&self.triangles, tile));
            if any {
                stage!(self.antialiaser.antialias_tile::<S>(data, &self.triangles, tile));
            }
        }
        self.draw_see_through::<S>(data, take(Pass::CutOut), origin);
        if let entries @ [_, ..] = take(Pass::Msaa) {
            let Self { depth, colours, grid, setups, scratch, samples, .. } = self;
            let packets = entries.iter().map(|&entry| (id_of(later, entry), entry & 0xff));
            let buffers = TileBuffers { depth, colours, grid, setups, scratch };
            stage!(samples.draw::<S>(data, packets, origin, buffers));
        }
        self.draw_see_through::<S>(data, take(Pass::Blended), origin);
        let tile = &mut target.with(&mut self.depth.depths, &mut self.colours);
        stage!(data.sprites.paint::<S>(tile));
        stage!(self.write_out::<S>(&mut target));
    }

    /// Returns whether any triangle was drawn.
    #[inline(always)]
    fn draw_opaque<S: Simd>(
        &mut self,
        data: &FrameData,
        number: usize,
        origin: [usize; 2],
    ) -> bool {
        let (mut count, mut any) = (0, false);
        for (batch_number, batch) in data.batches[..data.batches.len() - 1].iter().enumerate() {
            let entries = batch.bins.of(number);
            for (index, &entry) in entries.iter().enumerate() {
                if let Some(&next) = entries.get(index + 2) {
                    batch.packets[next as usize >> 8].prefetch::<S>();
                }
                let packet = &batch.packets[entry as usize >> 8];
                let Some(functions) =
                    self.depth.edge_functions::<S, false>(packet, entry & 0xff, origin)
                else {
                    continue;
                };
                if count + 8 * BLOCKS >= FRAGMENTS {
                    self.shade_runs::<S>(data, std::mem::take(&mut count));
                    any = true;
                }
                let start = count;
                for lane in set_bits(functions.lanes) {
                    count = self.depth.rasterise::<S, true>(&functions, lane, count);
                }
                if count > start {
                    self.queue.runs.push((id_of(batch_number, entry), start as u32));
                    let mesh = data.draws[packet.source.draw as usize].mesh;
                    mesh.prefetch::<S>(packet.source.packet);
                }
            }
        }
        self.shade_runs::<S>(data, count);
        any || count > 0
    }

    /// Shades what still shows of the first `end` fragments.
    #[inline(never)]
    fn shade_runs<S: Simd>(&mut self, data: &FrameData, mut end: usize) {
        self.queue.claimed = [0; BLOCKS];
        stage!(while let Some((id, start)) = self.queue.runs.pop() {
            let mut count = 0;
            for &fragment in self.depth.fragments[start as usize..end].iter().rev() {
                let claimed = &mut self.queue.claimed[fragment.block()];
                let left = fragment.without(*claimed);
                *claimed |= fragment.pixels();
                self.queue.visible[count % (8 * BLOCKS)] = left;
                count += usize::from(left.pixels() != 0);
            }
            end = start as usize;
            if count == 0 {
                continue;
            }
            let fragments = &self.queue.visible[..count];
            if data.smooth_edges {
                shade::mark::<S>(fragments, id, &mut self.triangles);
            }
            let shader = Shader::new::<S>(data, id, &mut self.setups, &self.grid);
            shader.opaque::<S>(fragments, &mut self.scratch, &mut self.colours);
        });
    }

    /// Takes entries from the last batch's bin.
    #[inline(never)]
    fn draw_see_through<S: Simd>(&mut self, data: &FrameData, entries: &[u32], origin: [usize; 2]) {
        stage!(for &entry in entries {
            let id = id_of(data.batches.len() - 1, entry);
            let packet = data.packet(id);
            let Some(functions) =
                self.depth.edge_functions::<S, false>(packet, entry & 0xff, origin)
            else {
                continue;
            };
            let mut count = 0;
            for lane in set_bits(functions.lanes) {
                count = self.depth.rasterise::<S, false>(&functions, lane, count);
            }
            if count > 0 {
                let shader = Shader::new::<S>(data, id, &mut self.setups, &self.grid);
                let DepthBuffer { depths, fragments, .. } = &mut self.depth;
                let planes = (&mut self.colours, depths);
                shader.see_through::<S>(&fragments[..count], &functions, &mut self.scratch, planes);
            }
        });
    }

    #[inline(always)]
    fn write_out<S: Simd>(&self, target: &mut Target) {
        let colours = self.colours.flat::<u32>();
        if target.size()[0] == TILE {
            let rows = target.rows().filter_map(<[u32]>::first_chunk_mut::<TILE>);
            let (fours, _) = colours.as_chunks::<4>();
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
