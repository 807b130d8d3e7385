//! The triangles of a mesh that are near one car.
//!
//! Four wheel rays and the body would each walk the mesh's tree in every tick. Instead a car keeps
//! the triangles round it, and walks the tree only when it leaves their box. The results are the same.

use std::sync::Arc;

use glam::{Mat3, Vec3};
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::shape::SharedShape;
use wide::i32x4;

use crate::lanes::{Mask, Vec3x4, f32x4, splat};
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
/// Bounds that meet nothing, to fill out the last four.
const NOWHERE: Aabb = Aabb { mins: Vec3::NAN, maxs: Vec3::NAN };

/// The scenery's two meshes. Wheels stand on the ground alone.
#[derive(Clone, Default)]
pub(crate) struct Meshes {
    pub(crate) ground: Option<SharedShape>,
    /// One for each of the ground's triangles.
    pub(crate) kinds: Arc<[Ground]>,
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

/// Four boxes that are square to the world.
#[derive(Clone, Copy)]
struct Aabbx4 {
    mins: Vec3x4,
    maxs: Vec3x4,
}

impl Aabbx4 {
    fn splat(bounds: &Aabb) -> Self {
        Self { mins: Vec3x4::splat(bounds.mins), maxs: Vec3x4::splat(bounds.maxs) }
    }

    fn intersects(&self, other: &Self) -> Mask {
        let below = |a: Vec3x4, b: Vec3x4| a.x.simd_le(b.x) & a.y.simd_le(b.y) & a.z.simd_le(b.z);
        below(self.mins, other.maxs) & below(other.mins, self.maxs)
    }
}

/// What four rays found. One that missed has its whole length, and a normal of zero.
pub(crate) struct RayHits {
    pub(crate) found: Mask,
    pub(crate) distance: f32x4,
    pub(crate) normal: Vec3x4,
    triangle: i32x4,
}

impl RayHits {
    pub(crate) fn triangle(&self, ray: usize) -> Option<usize> {
        (self.found.to_bitmask() >> ray & 1 == 1).then(|| self.triangle.to_array()[ray] as usize)
    }
}

#[derive(Clone)]
struct CachedTriangle {
    bounds: Aabb,
    corner: Vec3,
    /// From `corner` to the other two.
    edges: [Vec3; 2],
    /// The edges' cross product.
    area: Vec3,
    normal: Vec3,
    index: u32,
}

impl CachedTriangle {
    /// Which rays meet the front, and how far along. `direction` must be against the normal.
    /// Replays depend on this rounding, which is that of parry's `Triangle::cast_local_ray`.
    fn cast(&self, from: Vec3x4, direction: Vec3) -> (Mask, f32x4) {
        let approach = self.area.dot(direction).abs();
        let offset = from - Vec3x4::splat(self.corner);
        let height = offset.dot(Vec3x4::splat(self.area));
        let moment = -Vec3x4::splat(direction).cross(offset);
        // Barycentric coordinates, multiplied by `approach`.
        let v = Vec3x4::splat(self.edges[1]).dot(moment);
        let w = -Vec3x4::splat(self.edges[0]).dot(moment);
        let is_inside = v.simd_ge(0.0) & w.simd_ge(0.0) & (v + w).simd_le(approach);
        (height.simd_ge(0.0) & is_inside, height * (1.0 / approach))
    }
}

#[derive(Clone, Default)]
pub(crate) struct TriangleCache {
    bounds: Option<Aabb>,
    triangles: Vec<CachedTriangle>,
    /// The triangles' bounds again, to be tested four at a time.
    boxes: Vec<Aabbx4>,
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
            let (corner, normal) = (triangle.a, triangle.normal()?);
            let edges = [triangle.b - corner, triangle.c - corner];
            let area = edges[0].cross(edges[1]);
            Some(CachedTriangle { bounds, corner, edges, area, normal, index })
        }));
        self.boxes.clear();
        self.boxes.extend(self.triangles.chunks(4).map(|four| {
            let bounds = |i: usize| four.get(i).map_or(NOWHERE, |triangle| triangle.bounds);
            Aabbx4 {
                mins: Vec3x4::from_fn(|i| bounds(i).mins),
                maxs: Vec3x4::from_fn(|i| bounds(i).maxs),
            }
        }));
    }

    /// Visits the triangles whose bounds meet `area`.
    fn for_each_in(&self, area: &Aabb, mut visit: impl FnMut(&CachedTriangle)) {
        let area = Aabbx4::splat(area);
        // With a bit for each triangle, there is no branch for each to be mispredicted.
        for (boxes, triangles) in self.boxes.chunks(16).zip(self.triangles.chunks(64)) {
            let four_bits = boxes.iter().map(|four| u64::from(four.intersects(&area).to_bitmask()));
            let mut bits = four_bits.rfold(0, |bits, four| bits << 4 | four);
            while bits != 0 {
                visit(&triangles[bits.trailing_zeros() as usize]);
                bits &= bits - 1;
            }
        }
    }

    /// False if `body` is certainly clear of the mesh.
    pub(crate) fn may_touch(&self, body: &OrientedBox) -> bool {
        let mut is_close = false;
        self.for_each_in(&body.bounds, |&CachedTriangle { corner, normal, .. }| {
            let depth = body.arms.iter().map(|arm| arm.dot(normal).abs()).sum::<f32>();
            is_close |= normal.dot(body.middle - corner).abs() < depth + TOUCHING;
        });
        is_close
    }

    /// The nearest triangle along each wheel's ray that the wheel can stand on.
    pub(crate) fn cast(&self, from: Vec3x4, direction: Vec3, length: f32x4) -> RayHits {
        let to = from + Vec3x4::splat(direction) * length;
        let spans = Aabbx4 { mins: from.min(to), maxs: from.max(to) };
        let area = Aabb::new(spans.mins.least(), spans.maxs.most());
        let (normal, triangle) = (Vec3x4::default(), i32x4::splat(i32::MAX));
        let mut hits = RayHits { found: Mask::ZERO, distance: length, normal, triangle };
        for from in [from, from + Vec3x4::splat(Vec3::new(SEAM, 0.0, 0.6 * SEAM))] {
            let seeking = !hits.found;
            self.for_each_in(&area, |cached| {
                let is_level = splat(-cached.normal.dot(direction)).simd_gt(STEEPEST);
                let is_near = Aabbx4::splat(&cached.bounds).intersects(&spans);
                let (is_met, distance) = cached.cast(from, direction);
                // The index breaks ties, so that the order of the kept triangles cannot matter.
                let index = i32x4::splat(cached.index as i32);
                let is_first = index.simd_lt(hits.triangle);
                let is_nearest = is_first
                    .select(distance.simd_le(hits.distance), distance.simd_lt(hits.distance));
                let is_hit = seeking & is_level & is_near & is_met & is_nearest;
                hits = RayHits {
                    found: hits.found | is_hit,
                    distance: is_hit.select(distance, hits.distance),
                    normal: Vec3x4::select(is_hit, Vec3x4::splat(cached.normal), hits.normal),
                    triangle: is_hit.select(index, hits.triangle),
                };
            });
            if hits.found.all() {
                break;
            }
        }
        hits
    }
}
