//! Wheel rays against the ground's mesh.
//!
//! Four rays a car a tick would each walk the mesh's tree. Instead each car keeps the triangles
//! round it, and walks the tree only when it leaves their box. The hits are the same.

use glam::Vec3;
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::query::{Ray, RayCast};
use rapier3d::parry::shape::{SharedShape, TriMesh, Triangle};

use crate::Ground;

/// How far the kept box reaches along the car's path, in seconds, and to every side, in metres.
const LOOK_AHEAD: f32 = 0.1;
const MARGIN: f32 = 0.4;
/// The cosine of the steepest ground, against the car's own up, that a wheel stands on.
const STEEPEST: f32 = 0.5;

/// The ground that wheels stand on. Walls, sensors and cars are no part of it.
#[derive(Clone, Default)]
pub(crate) struct GroundMesh {
    pub(crate) shape: Option<SharedShape>,
    /// One for each triangle.
    pub(crate) kinds: Vec<Ground>,
}

pub(crate) struct RayHit {
    pub(crate) distance: f32,
    pub(crate) normal: Vec3,
    pub(crate) ground: Ground,
}

struct Facet {
    bounds: Aabb,
    triangle: Triangle,
    normal: Vec3,
    index: u32,
}

/// The triangles round one car.
#[derive(Default)]
pub(crate) struct NearbyGround {
    bounds: Option<Aabb>,
    facets: Vec<Facet>,
}

impl NearbyGround {
    /// Casts four parallel rays, each of its own length, from a car that moves at `velocity`.
    pub(crate) fn cast(
        &mut self,
        ground: &GroundMesh,
        rays: [(Vec3, f32); 4],
        direction: Vec3,
        velocity: Vec3,
    ) -> [Option<RayHit>; 4] {
        let spans = rays.map(|(from, length)| {
            let to = from + direction * length;
            Aabb::new(from.min(to), from.max(to))
        });
        let needed = spans[0].merged(&spans[1]).merged(&spans[2].merged(&spans[3]));
        if !self.bounds.is_some_and(|bounds| bounds.contains(&needed))
            && let Some(mesh) = ground.shape.as_ref().and_then(|shape| shape.as_trimesh())
        {
            let ahead = velocity * LOOK_AHEAD;
            let swept = needed.merged(&Aabb::new(needed.mins + ahead, needed.maxs + ahead));
            self.gather(mesh, swept.loosened(MARGIN));
        }
        std::array::from_fn(|i| {
            let (distance, facet) = self.nearest(&Ray::new(rays[i].0, direction), &spans[i])?;
            let ground = ground.kinds[facet.index as usize];
            (distance <= rays[i].1).then_some(RayHit { distance, normal: facet.normal, ground })
        })
    }

    fn gather(&mut self, mesh: &TriMesh, bounds: Aabb) {
        self.bounds = Some(bounds);
        self.facets.clear();
        self.facets.extend(mesh.bvh().intersect_aabb(&bounds).filter_map(|index| {
            let triangle = mesh.triangle(index);
            let bounds = triangle.local_aabb().loosened(SEAM);
            Some(Facet { bounds, triangle, normal: triangle.normal()?, index })
        }));
    }

    fn nearest(&self, ray: &Ray, span: &Aabb) -> Option<(f32, &Facet)> {
        let candidates = || {
            self.facets
                .iter()
                .filter(|f| f.bounds.intersects(span) && -f.normal.dot(ray.dir) > STEEPEST)
        };
        let cast = |ray: Ray| {
            candidates()
                .filter_map(|f| Some((f.triangle.cast_local_ray(&ray, f32::MAX, false)?, f)))
                // The index breaks ties, so that the order of the kept triangles cannot matter.
                .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.index.cmp(&b.1.index)))
        };
        cast(*ray)
            .or_else(|| cast(Ray::new(ray.origin + Vec3::new(SEAM, 0.0, 0.6 * SEAM), ray.dir)))
    }
}

/// Rounding can let a ray slip between two triangles, so a miss is tried again this many metres aside.
const SEAM: f32 = 0.005;
