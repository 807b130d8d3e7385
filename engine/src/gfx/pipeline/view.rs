//! View space, its frustum, and its projection on to the screen.
//!
//! In view space X is right, Y is down and Z is the distance ahead. Pixel centres have whole
//! coordinates. Depth is linear across the screen and greater when nearer: one over Z in
//! perspective, which floats hold to the same relative precision at any distance.

use glam::{Affine3A, Mat3A, Vec2, Vec3, Vec4};

use super::pixels::TILE;
use crate::gfx::{Projection, Viewport};

/// Pixels from the centre within which nothing is clipped: as far as edge sums fit in 32 bits.
pub(super) const GUARD_BAND: f32 = 8000.0;

pub(super) struct View {
    pub(super) to_view: Affine3A,
    pub(super) size: [usize; 2],
    pub(super) tiles: [usize; 2],
    pub(super) centre: Vec2,
    /// Pixels to a metre, at a distance of one metre in perspective.
    pub(super) focal: Vec2,
    pub(super) perspective: bool,
    pub(super) near: f32,
    pub(super) far: f32,
    /// The frustum's planes, for the sides and then the top and bottom: the weights of |X| or |Y|,
    /// of Z and of 1 that give the distance outside them.
    frustum: [Vec3; 2],
}

/// The first and last pixel, across and down.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub(super) first: [usize; 2],
    pub(super) last: [usize; 2],
}

impl Extent {
    /// The part of it in the tile at `origin`, which it must touch, from that tile's corner.
    #[inline(always)]
    pub(super) fn in_tile(self, origin: [usize; 2]) -> Self {
        let first = [0, 1].map(|axis| self.first[axis].saturating_sub(origin[axis]));
        Self { first, last: [0, 1].map(|axis| (self.last[axis] - origin[axis]).min(TILE - 1)) }
    }
}

impl View {
    /// `size` pixels are drawn, to be shown as `shown`.
    pub(super) fn new(viewport: &Viewport, size: [usize; 2], shown: [usize; 2]) -> Self {
        let (camera, axes) = (viewport.camera, viewport.placement.matrix3);
        let axes = [axes.x_axis, -axes.y_axis, -axes.z_axis].map(|axis| axis.normalize_or_zero());
        let turn = Mat3A::from_cols(axes[0], axes[1], axes[2]).transpose();
        let eye = viewport.placement.translation;
        let (perspective, half_height) = match camera.projection {
            Projection::Perspective { fov_y } => (true, (fov_y.clamp(1e-3, 3.1) / 2.0).tan()),
            Projection::Parallel { height } => (false, height.max(1e-6) / 2.0),
        };
        let half = half_height * Vec2::new(shown[0] as f32 / shown[1] as f32, 1.0);
        let pixels = Vec2::new(size[0] as f32, size[1] as f32);
        let side_plane = |half: f32| match perspective {
            true => Vec3::new(1.0, -half, 0.0).normalize(),
            false => Vec3::new(1.0, 0.0, -half),
        };
        let near = camera.near.max(if perspective { 1e-6 } else { f32::MIN });
        Self {
            to_view: Affine3A { matrix3: turn, translation: -(turn * eye) },
            size,
            tiles: size.map(|side| side.div_ceil(TILE)),
            centre: (pixels - 1.0) / 2.0,
            focal: pixels / 2.0 / half,
            perspective,
            near,
            far: camera.far.max(near).min(1e12),
            frustum: half.to_array().map(side_plane),
        }
    }

    pub(super) fn tile_count(&self) -> usize {
        self.tiles[0] * self.tiles[1]
    }

    /// What X and Y are divided by at a distance.
    pub(super) fn divisor(&self, z: f32) -> f32 {
        if self.perspective { z } else { 1.0 }
    }

    pub(super) fn depth(&self, z: f32) -> f32 {
        if self.perspective { 1.0 / z } else { self.far - z }
    }

    pub(super) fn project(&self, point: Vec3) -> Vec2 {
        self.centre + point.truncate() * self.focal / self.divisor(point.z)
    }

    /// Frustum culling: whether any of a sphere in view space may be seen.
    #[inline]
    pub(super) fn in_frustum(&self, centre: Vec3, radius: f32) -> bool {
        let outside = |side_plane: Vec3, along: f32| {
            side_plane.x * along.abs() + side_plane.y * centre.z + side_plane.z
        };
        (outside(self.frustum[0], centre.x) <= radius)
            & (outside(self.frustum[1], centre.y) <= radius)
            & (centre.z + radius >= self.near)
            & (centre.z - radius <= self.far)
    }

    /// Whether a box passes between two rows of pixel centres, as far ground does in a small picture.
    /// It has a sphere round it in view space, a transform to that, and half of its size.
    #[inline]
    pub(super) fn is_between_rows(
        &self,
        centre: Vec3,
        radius: f32,
        (to_view, half): (&[Vec4; 3], Vec3),
    ) -> bool {
        // One that spans many rows with its sphere is seldom so thin.
        if !self.perspective || centre.z < radius * (self.focal.y / 8.0).max(2.0) {
            return false;
        }
        let slope = centre.y / centre.z;
        let reach =
            (to_view[1] - to_view[2] * slope).truncate().abs().dot(half) / (centre.z - radius);
        let row = self.centre.y + slope * self.focal.y;
        let from_middle = (row - (row as i32 as f32 + 0.5)).abs();
        // The margin is for snapping and rounding.
        from_middle + reach * self.focal.y < 0.49
    }

    /// The pixels between two corners, if any.
    pub(super) fn extent(&self, low: Vec2, high: Vec2) -> Option<Extent> {
        let limit = Vec2::new(self.size[0] as f32, self.size[1] as f32) - 1.0;
        let pixel = |at: Vec2| at.min(limit).to_array().map(|coordinate| coordinate as usize);
        let shows = low.cmple(limit).all() && high.cmpge(low.max(Vec2::ZERO)).all();
        shows.then(|| Extent { first: pixel(low), last: pixel(high) })
    }

    /// The number of each tile that an extent touches.
    pub(super) fn tiles_under(&self, extent: Extent) -> impl Iterator<Item = usize> {
        let (Extent { first, last }, across) = (extent, self.tiles[0]);
        (first[1] / TILE..=last[1] / TILE)
            .flat_map(move |row| row * across + first[0] / TILE..row * across + last[0] / TILE + 1)
    }

    /// A plane of view space as weights of a pixel's X, Y, depth and 1. Their sum is the distance
    /// from the plane, over [`Self::divisor`].
    pub(super) fn plane_on_screen(&self, plane: Vec4) -> Vec4 {
        let slope = Vec2::new(plane.x, plane.y) / self.focal;
        let (depth, constant) = match self.perspective {
            true => (plane.w, plane.z),
            false => (-plane.z, plane.w + plane.z * self.far),
        };
        Vec4::new(slope.x, slope.y, depth, constant - slope.dot(self.centre))
    }
}

/// A transform as three rows.
pub(super) fn rows(transform: &Affine3A) -> [Vec4; 3] {
    [0, 1, 2].map(|row| Vec3::from(transform.matrix3.row(row)).extend(transform.translation[row]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rect;
    use crate::gfx::Camera;

    #[test]
    fn a_box_is_between_rows_only_if_all_its_corners_are() {
        let viewport = Viewport::new(Camera::default(), Affine3A::IDENTITY, Rect::default());
        let (view, mut random) =
            (View::new(&viewport, [96; 2], [96; 2]), fastrand::Rng::with_seed(1));
        let mut between = 0;
        for _ in 0..2000 {
            let mut up_to = |most: Vec3| most * Vec3::from([(); 3].map(|()| random.f32()));
            let centre = up_to(Vec3::new(20.0, 10.0, 300.0)) + Vec3::Z * 20.0;
            let half = up_to(Vec3::new(8.0, 1.0, 8.0));
            let turn = Affine3A::from_rotation_y(random.f32() * 6.0);
            if view.is_between_rows(centre, half.length(), (&rows(&turn), half)) {
                between += 1;
                let row_above = |point| view.project(point).y.floor();
                for corner in 0..8 {
                    let side =
                        Vec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
                    let corner = centre + turn.transform_point3(side * half);
                    assert_eq!(row_above(corner), row_above(centre));
                }
            }
        }
        assert!(between > 200, "{between}");
    }
}
