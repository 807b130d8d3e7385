//! The triangles of a mesh that are near one car.
//!
//! Four wheel rays and the body would each walk the mesh's tree in every tick. Instead a car keeps
//! the triangles round it, and walks the tree only when it leaves their box. The results are the same.

use glam::{Mat3, Vec3};
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::query::{Ray, RayCast};
use rapier3d::parry::shape::{SharedShape, Triangle};

use crate::{Ground, Pose};

/// How far the kept box reaches along the car's path, in seconds, and to every side, in metres.
const LOOK_AHEAD: f32 = 0.12;
const MARGIN: f32 = 0.3;
/// The cosine of the steepest ground, against the car's own up, that a wheel stands on.
const STEEPEST: f32 = 0.5;
/// Rounding can let a ray slip between two triangles, so a miss is tried again this many metres aside.
const SEAM: f32 = 0.005;
/// A little more than the distance at which rapier begins a contact, in metres.
pub(crate) const TOUCHING: f32 = 0.025;

/// The scenery's two meshes. Wheels stand on the ground alone.
#[derive(Clone, Default)]
pub(crate) struct Meshes {
    pub(crate) ground: Option<SharedShape>,
    /// One for each of the ground's triangles.
    pub(crate) kinds: Vec<Ground>,
    pub(crate) walls: Option<SharedShape>,
}

/// A box that is turned with a car.
#[derive(Clone)]
pub(crate) struct OrientedBox {
    middle: Vec3,
    /// From the middle to three of its faces.
    arms: [Vec3; 3],
    bounds: Aabb,
}

impl OrientedBox {
    /// The middle and the half extents are in the car's own space.
    pub(crate) fn new(pose: &Pose, (middle, half): (Vec3, Vec3)) -> Self {
        let axes = Mat3::from_quat(pose.rotation);
        let arms = [axes.x_axis * half.x, axes.y_axis * half.y, axes.z_axis * half.z];
        let middle = pose.position + axes * middle;
        let extent = arms[0].abs() + arms[1].abs() + arms[2].abs();
        Self { middle, arms, bounds: Aabb::from_half_extents(middle, extent) }
    }
}

pub(crate) struct RayHit {
    pub(crate) distance: f32,
    pub(crate) normal: Vec3,
    pub(crate) triangle: usize,
}

#[derive(Clone)]
struct CachedTriangle {
    bounds: Aabb,
    triangle: Triangle,
    normal: Vec3,
    index: u32,
}

#[derive(Clone, Default)]
pub(crate) struct TriangleCache {
    bounds: Option<Aabb>,
    triangles: Vec<CachedTriangle>,
}

impl TriangleCache {
    /// Makes sure of having every triangle in `area`, for a car that moves at `velocity`.
    pub(crate) fn cover(&mut self, mesh: &Option<SharedShape>, area: &OrientedBox, velocity: Vec3) {
        let needed = &area.bounds;
        if self.bounds.is_some_and(|bounds| bounds.contains(needed)) {
            return;
        }
        let Some(mesh) = mesh.as_ref().and_then(|shape| shape.as_trimesh()) else { return };
        let ahead = velocity * LOOK_AHEAD;
        let swept = needed.merged(&Aabb::new(needed.mins + ahead, needed.maxs + ahead));
        let bounds = *self.bounds.insert(swept.loosened(MARGIN));
        self.triangles.clear();
        self.triangles.extend(mesh.bvh().intersect_aabb(&bounds).filter_map(|index| {
            let triangle = mesh.triangle(index);
            let bounds = triangle.local_aabb().loosened(TOUCHING);
            Some(CachedTriangle { bounds, triangle, normal: triangle.normal()?, index })
        }));
    }

    /// False if `body` is certainly clear of the mesh.
    pub(crate) fn may_touch(&self, body: &OrientedBox) -> bool {
        self.triangles.iter().any(|CachedTriangle { bounds, triangle, normal, .. }| {
            let depth = || body.arms.iter().map(|arm| arm.dot(*normal).abs()).sum::<f32>();
            bounds.intersects(&body.bounds)
                && normal.dot(body.middle - triangle.a).abs() < depth() + TOUCHING
        })
    }

    /// The nearest triangle along a wheel's ray that the wheel can stand on.
    pub(crate) fn cast(&self, from: Vec3, direction: Vec3, length: f32) -> Option<RayHit> {
        let to = from + direction * length;
        let span = Aabb::new(from.min(to), from.max(to));
        let cast = |from: Vec3| {
            let (ray, mut nearest) = (Ray::new(from, direction), None::<(f32, &CachedTriangle)>);
            for cached in &self.triangles {
                if cached.bounds.intersects(&span)
                    && -cached.normal.dot(direction) > STEEPEST
                    && let Some(distance) = cached.triangle.cast_local_ray(&ray, length, false)
                    // The index breaks ties, so that the order of the kept triangles cannot matter.
                    && nearest.is_none_or(|best| (distance, cached.index) < (best.0, best.1.index))
                {
                    nearest = Some((distance, cached));
                }
            }
            nearest
        };
        let aside = Vec3::new(SEAM, 0.0, 0.6 * SEAM);
        let (distance, cached) = cast(from).or_else(|| cast(from + aside))?;
        Some(RayHit { distance, normal: cached.normal, triangle: cached.index as usize })
    }
}
