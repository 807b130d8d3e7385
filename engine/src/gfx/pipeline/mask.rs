//! Reads a tile's labels and depths, for [`Layers`](crate::gfx::Layers).

use super::frame_data::FrameData;
use super::geometry::TriangleId;
use super::pixels::{TILE, pixel_index};
use super::view::View;

/// Each pixel's label, and its depth when it was given that. Both are indexed by [`pixel_index`].
#[derive(Default)]
pub(super) struct TileMask {
    labels: Vec<u8>,
    depths: Vec<f32>,
}

impl TileMask {
    /// Takes the opaque surfaces. Each of `triangles` is a place in `packets`, times eight.
    pub(super) fn begin(
        &mut self,
        data: &FrameData,
        (triangles, packets): (&[u32], &[TriangleId]),
        depths: &[f32],
    ) {
        let label =
            |&shown: &u32| packets.get(shown as usize >> 3).map(|&id| data.draw_of(id).label);
        self.labels.clear();
        self.labels.extend(triangles[..TILE * TILE].iter().map(|it| label(it).unwrap_or(0)));
        self.depths.clear();
        self.depths.extend(&depths[..TILE * TILE]);
    }

    /// Labels whatever has come nearer since the last call.
    pub(super) fn cover(&mut self, label: u8, depths: &[f32]) {
        for ((own, depth), &now) in self.labels.iter_mut().zip(&mut self.depths).zip(depths) {
            if now > *depth {
                (*own, *depth) = (label, now);
            }
        }
    }

    /// Copies the tile at `origin` into the whole picture's.
    pub(super) fn write(&self, view: &View, origin: [usize; 2], out: (&mut [u8], &mut [f32])) {
        let [width, height] = [0, 1].map(|axis| TILE.min(view.size[axis] - origin[axis]));
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let (from, to) = (pixel_index(x, y), (origin[1] + y) * view.size[0] + origin[0] + x);
            // The mapping between depth and distance is its own inverse.
            (out.0[to], out.1[to]) = (self.labels[from], view.depth(self.depths[from]));
        }
    }
}
