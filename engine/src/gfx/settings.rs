//! What a renderer is asked for, and what it reports.

use std::time::Duration;

use super::Instructions;

/// How much work goes into a frame. It can change between frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The SIMD backend, which changes only the speed.
    pub instructions: Instructions,
    /// Anti-aliasing: blends the pixels on either side of a triangle's edge by how much of them it
    /// covers, and gives [supersampled](super::Actor::supersampled) actors 4× MSAA.
    pub smooth_edges: bool,
    /// How far a level of detail (LOD) may stray from the finest, in pixels.
    pub detail_error: f32,
    /// Multiplies every actor's draw distance.
    pub draw_distance: f32,
    /// Shadows have faded away at this distance from the camera, in metres. 0 turns them off.
    pub shadow_distance: f32,
    /// The share of the viewport's width and height that is drawn and then enlarged, from 0.1 to 1.
    pub scale: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            instructions: Instructions::Fastest,
            smooth_edges: true,
            detail_error: 1.0,
            draw_distance: 1.0,
            shadow_distance: 150.0,
            scale: 1.0,
        }
    }
}

/// The work in one call to [`Renderer::draw`](super::Renderer::draw). Times are by the wall clock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// In the clusters that were in view.
    pub triangles: usize,
    /// Walking the tree, culling and sorting.
    pub(crate) cull: Duration,
    /// Projecting triangles, shadows and particles, and sorting them into tiles.
    pub geometry: Duration,
    /// Finding what each pixel shows, and colouring it.
    pub tiles: Duration,
    /// Smoothing the seams between tiles, and enlarging the picture.
    pub finish: Duration,
}

impl Stats {
    /// Each stage's name and time, in order.
    pub fn stages(&self) -> [(&'static str, Duration); 4] {
        let Self { cull, geometry, tiles, finish, .. } = *self;
        [("cull", cull), ("geometry", geometry), ("tiles", tiles), ("finish", finish)]
    }

    /// The time of all the stages together.
    pub fn total(&self) -> Duration {
        self.stages().iter().map(|&(_, time)| time).sum()
    }
}
