//! Cameras, their projections, and the basis that aims them.

use glam::{Affine3A, Vec3};

use crate::Rect;

/// The shape of a camera's view frustum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// Things shrink with distance.
    Perspective {
        /// The field of view from top to bottom, in radians.
        fov_y: f32,
    },
    /// Orthographic: things keep their size.
    Parallel {
        /// The height of what is seen, in metres.
        height: f32,
    },
}

/// A camera looks along its actor's -Z, with +Y up. Its width follows the viewport's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Perspective or parallel, and how much is seen.
    pub projection: Projection,
    /// Nothing nearer than this is drawn, in metres.
    pub near: f32,
    /// Nor anything farther than this.
    pub far: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { projection: Projection::Perspective { fov_y: 1.0 }, near: 0.2, far: 5000.0 }
    }
}

/// The transform of an actor at `eye` that faces `target`: U is right, V is up and N is backwards.
///
/// U is level with respect to `up`, so there is no roll. Looking along `up` picks any U.
pub fn uvn(eye: Vec3, target: Vec3, up: Vec3) -> Affine3A {
    let n = (eye - target).normalize_or(Vec3::Z);
    let u = up.cross(n).try_normalize().unwrap_or_else(|| n.any_orthonormal_vector());
    Affine3A::from_cols(u.into(), n.cross(u).into(), n.into(), eye.into())
}

/// A camera, where it stands, and the part of a frame that it fills.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Its projection, and its near and far planes.
    pub camera: Camera,
    /// From the camera's space to the world's. Any scale is ignored.
    pub placement: Affine3A,
    /// What lies outside the frame, or beyond 8192 pixels a side, is cut off.
    pub rect: Rect,
}

impl Viewport {
    /// Shows what `camera` sees from `placement` in `rect` of a frame.
    pub fn new(camera: Camera, placement: Affine3A, rect: Rect) -> Self {
        Self { camera, placement, rect }
    }
}
