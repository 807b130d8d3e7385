//! Takes one tile from empty to finished.
//!
//! Opaque triangles are rasterised first, each leaving its id in the pixels and a list of the places
//! where it was in front. What still has that id at the end is shaded, so each pixel is shaded
//! once, and a hidden triangle is never lit at all.

use super::antialias::Antialiaser;
use super::cull::Pass;
use super::edges::Shown;
use super::fragments::{Fragment, Fragments};
use super::frame_data::FrameData;
use super::geometry::TriangleId;
use super::mask::TileMask;
use super::msaa::{MsaaBuffer, TileBuffers};
use super::pixels::{BLOCKS, CELL_BLOCKS, Grid, Plane, TILE, pixel_index};
use super::raster::{DepthBuffer, FRAGMENTS, Listed};
use super::seams::Border;
use super::setup::SetupCache;
use super::shader::Shader;
use super::shadows::ShadowMask;
use super::sky;
use super::target::Target;
use super::texturing::Scratch;
use crate::gfx::simd::{Ints, Kernel, Lanes, Simd, set_bits, stage};

/// The cells' depths are measured again when small triangles have won so many blocks, if so many
/// packets are still to come.
const STALE_BLOCKS: usize = 96;
const WORTH_MEASURING: usize = 16;

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Tile {
    depth: DepthBuffer,
    /// The top byte is zero but on ground, where it says how much a shadow would darken.
    colours: Plane<i32>,
    runs: Runs,
    visible: Fragments,
    grid: Grid,
    pub(super) setups: SetupCache,
    scratch: Scratch,
    shadows: ShadowMask,
    antialiaser: Antialiaser,
    samples: MsaaBuffer,
    pub(super) mask: TileMask,
}

/// The opaque packets that were in front somewhere.
struct Runs {
    packets: Vec<TriangleId>,
    /// Where the fragments end of the last of those, which wait to be shaded.
    ends: Vec<Listed>,
}

impl Default for Runs {
    fn default() -> Self {
        Self { packets: Vec::with_capacity(4 * FRAGMENTS), ends: Vec::with_capacity(2 * FRAGMENTS) }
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
            self.depth.begin(origin, target.size(), far);
        });
        let later = data.batches.len() - 1;
        let mut rest = data.batches[later].bins.of(number);
        let [decals, cut_out, supersampled] = [Pass::Decal, Pass::CutOut, Pass::Msaa].map(|pass| {
            let count = rest.partition_point(|&item| data.draw_of(id_of(later, item)).pass <= pass);
            rest.split_off(..count).unwrap_or_default()
        });
        let any = stage!(self.rasterise_opaque::<S>(data, number));
        if any || !data.batches[later].bins.of(number).is_empty() {
            self.depth.cleared_to = None;
        }
        if !supersampled.is_empty() {
            let Self { depth, colours, grid, setups, scratch, samples, .. } = self;
            let packets = supersampled.iter().map(|&entry| (id_of(later, entry), entry & 0xff));
            let buffers = TileBuffers { depth, grid, setups, scratch };
            stage!(samples.draw::<S>(data, packets, (number, origin), buffers));
            stage!(samples.hide_covered::<S>(depth, colours));
        }
        self.shade_runs::<S>(data);
        if data.smooth_edges {
            border.prefetch::<S>();
        }
        let open = if any { stage!(sky::open_cells::<S>(&self.depth, far)) } else { [0, !0] };
        let tile = &mut target.with(&mut self.depth.depths, &mut self.colours);
        stage!(sky::paint::<S>(data, tile, open, far));
        self.draw_see_through::<S>(data, decals);
        let tile = &mut target.with(&mut self.depth.depths, &mut self.colours);
        if any && !data.hulls.bins.of(number).is_empty() {
            stage!(self.shadows.cast::<S>(data, tile));
        }
        if data.smooth_edges {
            let shown =
                Shown { triangles: self.depth.triangles.flat(), packets: &self.runs.packets };
            stage!(border.keep::<S>(shown, tile));
            if any {
                self.antialiaser.antialias_tile::<S>(data, shown, tile);
            }
        }
        if data.has_layers {
            self.draw_cut_out_with_mask::<S>(data, cut_out);
        } else {
            self.draw_see_through::<S>(data, cut_out);
        }
        if !supersampled.is_empty() {
            stage!(self.samples.resolve::<S>(&mut self.depth.depths, &mut self.colours));
        }
        self.draw_see_through::<S>(data, rest);
        let tile = &mut target.with(&mut self.depth.depths, &mut self.colours);
        stage!(data.sprites.paint::<S>(tile, &self.depth.farthest));
        stage!(self.write_out::<S>(&mut target));
    }

    /// Rasterises the opaque triangles, and returns whether any was in front.
    #[inline(always)]
    fn rasterise_opaque<S: Simd>(&mut self, data: &FrameData, number: usize) -> bool {
        let mut listed = Listed::default();
        self.runs.packets.clear();
        let opaque = &data.batches[..data.batches.len() - 1];
        let mut left: usize = opaque.iter().map(|batch| batch.bins.of(number).len()).sum();
        let mut measured = 0;
        for (batch_number, batch) in opaque.iter().enumerate() {
            let entries = batch.bins.of(number);
            for (index, &entry) in entries.iter().enumerate() {
                if let Some(&next) = entries.get(index + 2) {
                    batch.packets[next as usize >> 8].prefetch::<S>();
                }
                left -= 1;
                if listed.blocks >= measured + STALE_BLOCKS && left >= WORTH_MEASURING {
                    measured = listed.blocks;
                    self.depth.find_farthest::<S>();
                }
                let packet = &batch.packets[entry as usize >> 8];
                let Some(functions) = self.depth.edge_functions::<S, false>(packet, entry & 0xff)
                else {
                    continue;
                };
                if listed.blocks.max(listed.cells) + 2 * BLOCKS >= FRAGMENTS {
                    self.shade_runs::<S>(data);
                    (listed, measured) = (Listed::default(), 0);
                }
                let (start, id) = (listed, 8 * self.runs.packets.len() as i32);
                for lane in set_bits(functions.lanes) {
                    listed = self.depth.rasterise::<S, true>(&functions, id + lane as i32, listed);
                }
                if listed != start {
                    self.runs.packets.push(id_of(batch_number, entry));
                    self.runs.ends.push(listed);
                    let draw = &data.draws[packet.source.draw as usize];
                    draw.mesh.prefetch::<S>(packet.source.packet, draw.mipmaps.is_some());
                }
            }
        }
        !self.runs.packets.is_empty()
    }

    /// Shades what still shows of the opaque fragments.
    #[inline(never)]
    fn shade_runs<S: Simd>(&mut self, data: &FrameData) {
        let (mut start, first) =
            (Listed::default(), self.runs.packets.len() - self.runs.ends.len());
        stage!(for (run, end) in (first..).zip(self.runs.ends.drain(..)) {
            let mut triangles = self.depth.triangles.blocks();
            let ids = (Ints::<S>::count() + 8 * run as i32).lanes();
            self.visible.blocks.extend(self.depth.blocks[start.blocks..end.blocks].iter().map(
                #[inline(always)]
                |block| {
                    let found = Ints::<S>::load(&triangles.get(block.block()));
                    block.moved(0, found.equal(Ints::lane(&ids, block.lane())).signs())
                },
            ));
            self.visible.add_cells(
                &self.depth.cells[start.cells..end.cells],
                #[inline(always)]
                |cell: Fragment| {
                    let found = triangles.cell(cell.block());
                    let mut shown = [Ints::<S>::lane(&ids, cell.lane()); 8];
                    for (shown, offset) in shown.iter_mut().zip(CELL_BLOCKS) {
                        *shown = shown.equal(Ints::load(&Lanes(found[offset]))).pinned();
                    }
                    Ints::all_signs(shown).to_le_bytes()
                },
            );
            start = end;
            if !self.visible.is_empty() {
                let id = self.runs.packets[run];
                let shader = Shader::new::<S>(data, id, &mut self.setups, &self.grid);
                shader.opaque::<S>(&mut self.visible, &mut self.scratch, &mut self.colours);
            }
        });
    }

    #[inline(never)]
    fn draw_cut_out_with_mask<S: Simd>(&mut self, data: &FrameData, entries: &[u32]) {
        let shown = (self.depth.triangles.flat(), &self.runs.packets[..]);
        self.mask.begin(data, shown, self.depth.depths.flat());
        let label = |&entry: &u32| data.draw_of(id_of(data.batches.len() - 1, entry)).label;
        for alike in entries.chunk_by(|a, b| label(a) == label(b)) {
            self.draw_see_through::<S>(data, alike);
            self.mask.cover(label(&alike[0]), self.depth.depths.flat());
        }
    }

    /// Takes entries from the last batch's bin.
    #[inline(never)]
    fn draw_see_through<S: Simd>(&mut self, data: &FrameData, entries: &[u32]) {
        stage!(for &entry in entries {
            let id = id_of(data.batches.len() - 1, entry);
            let packet = data.packet(id);
            let Some(functions) = self.depth.edge_functions::<S, false>(packet, entry & 0xff)
            else {
                continue;
            };
            let mut left = functions.lanes;
            while left != 0 {
                // Cells are shaded before blocks, so to keep the order a large triangle starts a turn.
                let large = functions.large & left & (left - 1);
                let lanes = left & (large & large.wrapping_neg()).wrapping_sub(1);
                left &= !lanes;
                let mut listed = Listed::default();
                for lane in set_bits(lanes) {
                    listed = self.depth.rasterise::<S, false>(&functions, lane as i32, listed);
                }
                if listed == Listed::default() {
                    continue;
                }
                let DepthBuffer { depths, blocks, cells, masks, .. } = &mut self.depth;
                let mut masks = masks.iter().copied();
                self.visible
                    .add_cells(&cells[..listed.cells], |_| masks.next().unwrap_or_default());
                let fragments = (&mut self.visible, &blocks[..listed.blocks]);
                let shader = Shader::new::<S>(data, id, &mut self.setups, &self.grid);
                let planes = (&mut self.colours, depths);
                shader.see_through::<S>(fragments, &functions, &mut self.scratch, planes);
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
            for (strip, four) in row.chunks_mut(4).enumerate() {
                let source = &colours[pixel_index(4 * strip, y)..][..4];
                four.iter_mut().zip(source).for_each(|(pixel, colour)| *pixel = colour & 0xff_ffff);
            }
        }
    }
}
