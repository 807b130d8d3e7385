//! The stages of a frame: cull, project and sort into tiles, then finish each tile in cache.

mod antialias;
mod bins;
mod cell_shading;
mod clip;
mod columns;
mod crossing;
mod cull;
mod depth;
mod edge_functions;
mod edges;
mod fragments;
mod frame_data;
mod geometry;
mod gradient;
mod interpolate;
mod lighting;
mod lights;
mod mask;
mod msaa;
mod msaa_raster;
mod msaa_shadows;
mod normal_mapping;
mod pixels;
mod projection;
mod raster;
mod sample;
mod sample_queue;
mod seams;
mod setup;
mod shade;
mod shader;
mod shadow_volumes;
mod shadows;
mod sky;
mod sprites;
mod target;
mod texturing;
mod tile;
mod upscale;
mod view;
mod visibility;

use std::sync::Mutex;

use chicane_system::Stopwatch;
use cull::DrawList;
use frame_data::FrameData;
use geometry::Batch;
use seams::Border;
use shadow_volumes::ShadowVolumes;
use sprites::Sprites;
use target::Target;
use tile::{Tile, TileJob};
use view::View;

use super::workers::{Workers, lock};
use super::{Layers, Scene, Settings, Stats, Viewport};
use crate::{Frame, Rect};

const LONGEST_SIDE: u32 = 8192;
const MOST_THREADS: usize = 30;
/// Batches of opaque geometry for each thread: enough to even out their load.
const BATCHES_PER_THREAD: usize = 4;
/// A thread takes up to this many tiles side by side, which share triangles and texels.
const LONGEST_RUN: usize = 5;

/// Draws scenes. It keeps its threads and its memory from one frame to the next.
pub struct Renderer {
    /// Read afresh at each call to [`Self::draw`].
    pub settings: Settings,
    /// If there are any, each picture fills them too. Supersampled actors then go without MSAA.
    pub layers: Option<Layers>,
    workers: Workers,
    list: DrawList<'static>,
    /// The last holds all that is drawn in a later [`cull::Pass`].
    batches: Vec<Batch>,
    hulls: ShadowVolumes,
    sprites: Sprites,
    /// One for each thread.
    tiles: Vec<Mutex<Tile>>,
    borders: Vec<Border>,
    /// The picture before it is enlarged.
    reduced: Vec<u32>,
    scratch_rows: Vec<Mutex<upscale::Rows>>,
}

enum CullJob<'a, 'scene> {
    Actors(&'a mut DrawList<'scene>),
    Sprites(&'a mut Sprites),
}

enum GeometryJob<'a> {
    ShadowVolumes(&'a mut ShadowVolumes),
    Batch(usize, &'a mut Batch),
}

impl Renderer {
    /// A renderer that uses every core.
    pub fn new(settings: Settings) -> Self {
        Self::with_threads(settings, chicane_system::cores())
    }

    /// The picture is the same with any number of threads.
    pub fn with_threads(settings: Settings, threads: usize) -> Self {
        let workers = Workers::new(threads.min(MOST_THREADS));
        let threads = workers.threads();
        let rows = || Mutex::new(upscale::Rows::new(LONGEST_SIDE as usize));
        Self {
            settings,
            layers: None,
            workers,
            list: DrawList::reserved(),
            batches: (0..=threads * BATCHES_PER_THREAD).map(|_| Batch::default()).collect(),
            hulls: ShadowVolumes::default(),
            sprites: Sprites::default(),
            tiles: (0..threads).map(|_| Mutex::default()).collect(),
            borders: Vec::new(),
            reduced: Vec::new(),
            scratch_rows: (0..threads).map(|_| rows()).collect(),
        }
    }

    /// Fills the viewport's part of the frame, and leaves the rest.
    pub fn draw(&mut self, scene: &mut Scene, viewport: &Viewport, frame: &mut Frame) -> Stats {
        let Rect { x, y, width, height } = viewport.rect;
        let width = width.min(frame.width().saturating_sub(x)).min(LONGEST_SIDE);
        let height = height.min(frame.height().saturating_sub(y)).min(LONGEST_SIDE);
        if width == 0 || height == 0 {
            return Stats::default();
        }
        let size = [width as usize, height as usize];
        let stride = frame.width() as usize;
        let pixels = &mut frame.pixels_mut()[y as usize * stride + x as usize..];
        let scale = if self.settings.scale < 1.0 { self.settings.scale.max(0.1) } else { 1.0 };
        let small = size.map(|side| (side as f32 * scale).ceil() as usize);
        if small == size {
            return self.draw_into(scene, &View::new(viewport, size, size), pixels, stride);
        }
        let mut reduced = std::mem::take(&mut self.reduced);
        // Room for the full size, so that no change of scale allocates.
        reduced.resize(size[0] * size[1] + upscale::OVERREAD, 0);
        let view = View::new(viewport, small, size);
        let mut stats = self.draw_into(scene, &view, &mut reduced, small[0]);
        let started = Stopwatch::start();
        let bands = upscale::bands(&reduced, small, pixels, stride, size);
        let (rows, instructions) = (&self.scratch_rows, self.settings.instructions);
        self.workers
            .share(bands, |thread, band| instructions.run((band, &mut *lock(&rows[thread]))));
        stats.finish += started.elapsed();
        self.reduced = reduced;
        stats
    }

    fn draw_into(
        &mut self,
        scene: &mut Scene,
        view: &View,
        pixels: &mut [u32],
        stride: usize,
    ) -> Stats {
        let mut last = Stopwatch::start();
        let mut lap = || std::mem::replace(&mut last, Stopwatch::start()).elapsed();
        let Settings { instructions, smooth_edges, .. } = self.settings;
        scene.refresh();
        let mut list = std::mem::take(&mut self.list).recycled();
        let (scene, settings) = (&*scene, &self.settings);
        let labels = self.layers.as_ref().map(|layers| &layers.labels);
        let jobs = [CullJob::Actors(&mut list), CullJob::Sprites(&mut self.sprites)];
        self.workers.share(jobs.into_iter(), |_, job| match job {
            CullJob::Actors(list) => list.fill(scene, view, settings, labels),
            CullJob::Sprites(sprites) => sprites.fill(scene, view),
        });
        let mut stats = Stats { triangles: list.triangles, cull: lap(), ..Stats::default() };

        let opaque_batches = self.batches.len() - 1;
        let batches =
            self.batches.iter_mut().enumerate().map(|(n, batch)| GeometryJob::Batch(n, batch));
        let jobs =
            std::iter::once(GeometryJob::ShadowVolumes(&mut self.hulls)).chain(batches.rev());
        self.workers.share(jobs, |_, job| match job {
            GeometryJob::ShadowVolumes(hulls) => hulls.fill(&list, view),
            GeometryJob::Batch(number, batch) => {
                let share = (number, opaque_batches);
                instructions.run(geometry::Job { batch, list: &list, share, view });
            }
        });
        stats.geometry = lap();

        let data = FrameData {
            view,
            lights: &list.lights,
            draws: &list.draws,
            batches: &self.batches,
            hulls: &self.hulls,
            sprites: &self.sprites,
            texels: &scene.registry.texels.0,
            smooth_edges,
            has_layers: self.layers.is_some(),
        };
        let layers = self.layers.as_mut().map(|layers| {
            layers.mask.resize(view.size[0] * view.size[1], 0);
            layers.depths.resize(layers.mask.len(), 0.0);
            Mutex::new(layers)
        });
        if self.borders.len() < view.tile_count() {
            self.borders.resize(view.tile_count(), bytemuck::Zeroable::zeroed());
        }
        let jobs = Mutex::new(Target::split(pixels, stride, view.size).zip(&mut self.borders));
        self.workers.run(&|thread| {
            let runs = std::iter::from_fn(|| {
                let mut jobs = lock(&jobs);
                // Runs shorten towards the end, so that the threads finish together.
                let length = (jobs.size_hint().0 / (8 * self.tiles.len())).max(1);
                let run: [_; LONGEST_RUN] =
                    std::array::from_fn(|n| if n < length { jobs.next() } else { None });
                run[0].is_some().then_some(run)
            });
            let (tile, tiles) = (&mut *lock(&self.tiles[thread]), runs.flatten().flatten());
            instructions.run(TileJob { tile, data: &data, layers: layers.as_ref(), tiles });
        });
        stats.tiles = lap();

        if smooth_edges {
            for axis in 0..2 {
                let bands = seams::bands(axis, &self.borders, &data, pixels, stride);
                self.workers.share(bands, |_, band| instructions.run(band));
            }
        }
        stats.finish = lap();
        self.list = list.recycled();
        stats
    }
}
