//! Takes one tile from empty to finished.
//!
//! Opaque triangles are rasterised first, each leaving a list of the pixels where it was in front.
//! Those that no later one took are shaded, so each pixel is shaded once, and a hidden triangle is
//! never lit at all.

use std::sync::Mutex;

use super::antialias::Antialiaser;
use super::cull::Pass;
use super::depth::{DepthBuffer, FRAGMENTS, Listed};
use super::edges::Shown;
use super::fragments::Fragments;
use super::frame_data::FrameData;
use super::geometry::TriangleId;
use super::mask::TileMask;
use super::msaa::{MsaaBuffer, TileBuffers};
use super::pixels::{BLOCKS, Plane, TileCorner};
use super::seams::Border;
use super::setup::SetupCache;
use super::shader::Shader;
use super::shadows::ShadowMask;
use super::sky;
use super::target::Target;
use super::texturing::Scratch;
use super::visibility::Visibility;
use crate::gfx::Layers;
use crate::gfx::simd::{BURST, Kernel, Simd, ahead, stage};
use crate::gfx::workers::lock;

/// The cells' depths are measured again when small triangles have won so many blocks, if so many
/// packets are still to come.
const STALE_BLOCKS: usize = 96;
const WORTH_MEASURING: usize = 16;
/// How many packets ahead of their use they are fetched.
const AHEAD: usize = 3;

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Tile {
    depth: DepthBuffer,
    /// The top byte is zero but on ground, where it says how much a shadow would darken.
    colours: Plane<i32>,
    runs: Runs,
    visibility: Visibility,
    visible: Fragments,
    corner: TileCorner,
    setups: SetupCache,
    scratch: Scratch,
    shadows: ShadowMask,
    antialiaser: Antialiaser,
    samples: MsaaBuffer,
    mask: TileMask,
}

/// A tile's opaque packets.
struct Runs {
    /// Those that touch it, and their lanes that do.
    waiting: Vec<(TriangleId, u32)>,
    /// Those that were in front somewhere.
    packets: Vec<TriangleId>,
    /// Where the fragments start of the last of those, which wait to be shaded.
    starts: Vec<Listed>,
}

impl Default for Runs {
    fn default() -> Self {
        Self {
            waiting: Vec::with_capacity(4 * FRAGMENTS),
            packets: Vec::with_capacity(4 * FRAGMENTS),
            starts: Vec::with_capacity(2 * FRAGMENTS),
        }
    }
}

/// All the tiles that one thread draws.
pub(super) struct TileJob<'a, 'l, Tiles> {
    pub(super) tile: &'a mut Tile,
    pub(super) data: &'a FrameData<'a>,
    pub(super) layers: Option<&'a Mutex<&'l mut Layers>>,
    pub(super) tiles: Tiles,
}

impl<'t, Tiles: Iterator<Item = (Target<'t>, &'t mut Border)>> Kernel for TileJob<'_, '_, Tiles> {
    fn run<S: Simd>(self) {
        let Self { tile, data, layers, tiles } = self;
        tile.setups.clear();
        for (target, border) in tiles {
            let origin = target.origin;
            tile.draw::<S>(data, target, border);
            if let Some(layers) = layers {
                let Layers { mask, depths, .. } = &mut **lock(layers);
                tile.mask.write(data.view, origin, (mask, depths));
            }
        }
        S::end_streams();
    }
}

/// That of the first triangle in the packet that a bin's entry names.
#[inline(always)]
fn id_of(batch: usize, entry: u32) -> TriangleId {
    (batch << 24) as TriangleId | (entry >> 8 << 3) as TriangleId
}

impl Tile {
    fn draw<S: Simd>(&mut self, data: &FrameData, target: Target, border: &mut Border) {
        let (number, origin) = (target.number, target.origin);
        let far = data.view.depth(data.view.far);
        let centre = data.view.centre;
        self.corner = TileCorner([origin[0] as f32 - centre.x, origin[1] as f32 - centre.y]);
        stage!({
            self.depth.begin::<S::Native>(origin, target.size(), far);
            self.visibility.begin::<S::Native>(data.smooth_edges || data.has_layers);
        });
        let later = data.batches.len() - 1;
        let mut rest = data.batches[later].bins.of(number);
        let [decals, cut_out, supersampled] = [Pass::Decal, Pass::CutOut, Pass::Msaa].map(|pass| {
            let count = rest.partition_point(|&item| data.draw_of(id_of(later, item)).pass <= pass);
            rest.split_off(..count).unwrap_or_default()
        });
        let listed = stage!(self.rasterise_opaque::<S>(data, number));
        let any = !self.runs.packets.is_empty();
        if any || !data.batches[later].bins.of(number).is_empty() {
            self.depth.cleared_to = None;
        }
        if !supersampled.is_empty() {
            let Self { depth, colours, corner, setups, scratch, samples, visibility, .. } = self;
            let packets = supersampled.iter().map(|&entry| (id_of(later, entry), entry & 0xff));
            let buffers = TileBuffers { depth, corner: *corner, setups, scratch };
            stage!(samples.draw::<S>(data, packets, (number, origin), buffers));
            stage!(samples.hide_covered::<S>(depth, visibility, colours));
        }
        self.shade_runs::<S>(data, listed);
        if data.smooth_edges {
            border.prefetch::<S>();
        }
        let open = if any {
            stage!(sky::open_cells::<S>(&self.depth, &mut self.visibility, far))
        } else {
            [0, !0]
        };
        let tile = &mut target.with(&mut self.depth.depths, &mut self.colours);
        stage!(sky::paint::<S>(data, tile, open, far));
        self.draw_see_through::<S>(data, decals);
        let tile = &mut target.with(&mut self.depth.depths, &mut self.colours);
        if any && !data.hulls.bins.of(number).is_empty() {
            stage!(self.shadows.cast::<S>(data, tile));
        }
        if data.smooth_edges {
            let shown =
                Shown { triangles: self.visibility.triangles.flat(), packets: &self.runs.packets };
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
        stage!(target.fill::<S>(&self.colours));
    }

    /// Rasterises the opaque triangles, and returns where their fragments end.
    #[inline(always)]
    fn rasterise_opaque<S: Simd>(&mut self, data: &FrameData, number: usize) -> Listed {
        let mut listed = Listed::default();
        self.runs.packets.clear();
        let mut waiting = std::mem::take(&mut self.runs.waiting);
        for (batch_number, batch) in data.batches[..data.batches.len() - 1].iter().enumerate() {
            let entries = batch.bins.of(number).iter();
            waiting.extend(entries.map(|&entry| (id_of(batch_number, entry), entry & 0xff)));
        }
        let mut measured = 0;
        for (index, &(id, lanes)) in waiting.iter().enumerate() {
            for &(later, _) in ahead::<S, _>(&waiting, index, AHEAD) {
                data.packet(later).prefetch::<S>();
            }
            if listed.blocks >= measured + STALE_BLOCKS && index + WORTH_MEASURING < waiting.len() {
                measured = listed.blocks;
                self.depth.find_farthest::<S>();
            }
            let packet = data.packet(id);
            let Some(functions) = self.depth.edge_functions::<S, false>(packet, lanes) else {
                continue;
            };
            if listed.blocks.max(listed.cells) + 2 * BLOCKS >= FRAGMENTS {
                self.shade_runs::<S>(data, listed);
                self.visibility.begin_round();
                (listed, measured) = (Listed::default(), 0);
            }
            let start = listed;
            listed = self.depth.rasterise::<S, true>(&functions, functions.lanes, listed);
            if listed != start {
                self.runs.packets.push(id);
                self.runs.starts.push(start);
                if !S::PREFETCH_WAITS {
                    data.prefetch_mesh::<S>(id);
                }
            }
        }
        waiting.clear();
        self.runs.waiting = waiting;
        listed
    }

    /// Shades what still shows of the opaque fragments, up to `end`.
    #[inline(never)]
    fn shade_runs<S: Simd>(&mut self, data: &FrameData, mut end: Listed) {
        let count = self.runs.packets.len();
        stage!(for run in (count - self.runs.starts.len()..count).rev() {
            if S::PREFETCH_WAITS && (count - run) % BURST == 1 {
                let burst = self.runs.packets[..=run].iter().rev().take(BURST);
                burst.for_each(|&id| data.prefetch_mesh::<S>(id));
            }
            let start = self.runs.starts.pop().unwrap_or_default();
            let (DepthBuffer { blocks, cells, masks, .. }, these) =
                (&self.depth, start.cells..end.cells);
            let fragments =
                (&blocks[start.blocks..end.blocks], &cells[these.clone()], &masks[these]);
            self.visibility.take::<S>(fragments, 8 * run as i32, &mut self.visible);
            end = start;
            if !self.visible.is_empty() {
                let id = self.runs.packets[run];
                let shader = Shader::new::<S>(data, id, &mut self.setups, self.corner);
                shader.opaque::<S>(&mut self.visible, &mut self.scratch, &mut self.colours);
            }
        });
    }

    #[inline(never)]
    fn draw_cut_out_with_mask<S: Simd>(&mut self, data: &FrameData, entries: &[u32]) {
        let shown = (self.visibility.triangles.flat(), &self.runs.packets[..]);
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
                let listed = self.depth.rasterise::<S, false>(&functions, lanes, Listed::default());
                if listed == Listed::default() {
                    continue;
                }
                let DepthBuffer { depths, blocks, cells, masks, .. } = &mut self.depth;
                self.visible
                    .add_cells(cells[..listed.cells].iter().copied().zip(masks.iter().copied()));
                let fragments = (&mut self.visible, &blocks[..listed.blocks]);
                let shader = Shader::new::<S>(data, id, &mut self.setups, self.corner);
                let planes = (&mut self.colours, depths);
                shader.see_through::<S>(fragments, &functions, &mut self.scratch, planes);
            }
        });
    }
}
