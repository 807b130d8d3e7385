//! Spares parry the contacts between a mesh and a box that is clear of it.
//!
//! parry keeps a manifold for each triangle near the box, and makes the list anew whenever the box
//! leaves the bounds that the list was made for: at speed, in every tick. When it does so decides
//! which contacts are warm started, so a pair that is merely filtered out would later bounce
//! differently. Here the bounds are followed through the ticks that are skipped.

use glam::{Mat3, Vec3};
use rapier3d::geometry::{ContactData, ContactManifold, ContactManifoldData};
use rapier3d::math::Pose;
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::query::details::NormalConstraints;
use rapier3d::parry::query::{
    ClosestPoints, Contact, ContactManifoldsWorkspace, DefaultQueryDispatcher,
    NonlinearRigidMotion, PersistentQueryDispatcher, QueryDispatcher, ShapeCastHit,
    ShapeCastOptions, ShapeDistance, ShapeIntersection, TypedWorkspaceData, Unsupported,
    WorkspaceData,
};
use rapier3d::parry::shape::{Cuboid, Shape, TriMesh};

/// Allows for parry rounding differently: metres, and metres for each metre from the origin.
const SLACK: [f32; 2] = [0.002, 2e-6];

/// Gives the same contacts as parry's own, bit for bit.
pub(crate) struct Dispatcher;

/// What is kept between ticks for one mesh and one box.
#[derive(Clone, Default)]
struct MeshPair {
    /// Those that parry's list of triangles is for, or would be.
    bounds: Option<Aabb>,
    /// Where the box was when the making of that list was skipped.
    skipped_at: Option<Pose>,
    workspace: Option<ContactManifoldsWorkspace>,
}

impl MeshPair {
    fn update(
        &mut self,
        pose: &Pose,
        (mesh, cuboid): (&TriMesh, &Cuboid),
        prediction: f32,
        manifolds: &mut Vec<ContactManifold>,
    ) -> Result<(), Unsupported> {
        let needed = cuboid.aabb(pose).loosened(prediction);
        if !self.bounds.is_some_and(|bounds| bounds.contains(&needed)) {
            // This must be the margin of parry's `contact_manifolds_trimesh_shape`.
            let margin = (needed.maxs - needed.mins).map(|side| (side / 10.0).min(0.1));
            let bounds = *self.bounds.insert(Aabb::new(needed.mins - margin, needed.maxs + margin));
            self.skipped_at = None;
            if manifolds.iter().all(|manifold| manifold.points.is_empty())
                && is_clear(mesh, &bounds, (pose, cuboid), prediction)
            {
                manifolds.clear();
                (self.skipped_at, self.workspace) = (Some(*pose), None);
                return Ok(());
            }
        }
        self.skipped_at.take().iter().chain([pose]).try_for_each(|pose| {
            let workspace = &mut self.workspace;
            DefaultQueryDispatcher
                .contact_manifolds(pose, mesh, cuboid, prediction, manifolds, workspace)
        })
    }
}

/// Whether a face, of one or the other, parts the box from each triangle in `bounds` by over `gap`.
fn is_clear(mesh: &TriMesh, bounds: &Aabb, (pose, cuboid): (&Pose, &Cuboid), gap: f32) -> bool {
    let gap = gap + SLACK[0] + SLACK[1] * pose.translation.abs().max_element();
    let to_box = Mat3::from_quat(pose.rotation).transpose();
    let reach = cuboid.half_extents + gap;
    mesh.bvh().intersect_aabb(bounds).all(|index| {
        let triangle = mesh.triangle(index);
        let local = |corner: Vec3| to_box * (corner - pose.translation);
        let (a, b, c) = (local(triangle.a), local(triangle.b), local(triangle.c));
        (a.min(b).min(c).cmpgt(reach) | a.max(b).max(c).cmplt(-reach)).any()
            || triangle.normal().is_some_and(|normal| {
                let normal = to_box * normal;
                normal.dot(a).abs() > normal.abs().dot(cuboid.half_extents) + gap
            })
    })
}

impl WorkspaceData for MeshPair {
    fn as_typed_workspace_data(&self) -> TypedWorkspaceData<'_> {
        TypedWorkspaceData::Custom
    }

    fn clone_dyn(&self) -> Box<dyn WorkspaceData> {
        Box::new(self.clone())
    }
}

/// Defines queries that parry answers as it always does.
macro_rules! forward {
    ($($query:ident($($name:ident: $kind:ty),+) -> $answer:ty;)+) => {
        $(fn $query(&self, $($name: $kind),+) -> Result<$answer, Unsupported> {
            DefaultQueryDispatcher.$query($($name),+)
        })+
    };
}

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for Dispatcher {
    fn contact_manifolds(
        &self,
        pose: &Pose,
        a: &dyn Shape,
        b: &dyn Shape,
        prediction: f32,
        manifolds: &mut Vec<ContactManifold>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        // The meshes are the world's first colliders, so they come first in a pair.
        let Some(shapes) = a.as_trimesh().zip(b.as_cuboid()) else {
            return DefaultQueryDispatcher
                .contact_manifolds(pose, a, b, prediction, manifolds, workspace);
        };
        let new = || ContactManifoldsWorkspace(Box::new(MeshPair::default()));
        let pair = workspace.get_or_insert_with(new).0.downcast_mut::<MeshPair>();
        pair.ok_or(Unsupported)?.update(pose, shapes, prediction, manifolds)
    }

    forward! {
        contact_manifold_convex_convex(
            pose: &Pose, a: &dyn Shape, b: &dyn Shape,
            normals_a: Option<&dyn NormalConstraints>, normals_b: Option<&dyn NormalConstraints>,
            prediction: f32, manifold: &mut ContactManifold
        ) -> ();
    }
}

impl QueryDispatcher for Dispatcher {
    forward! {
        intersection_test(pose: &Pose, a: &dyn Shape, b: &dyn Shape) -> ShapeIntersection;
        distance(pose: &Pose, a: &dyn Shape, b: &dyn Shape) -> ShapeDistance;
        contact(pose: &Pose, a: &dyn Shape, b: &dyn Shape, prediction: f32) -> Option<Contact>;
        closest_points(pose: &Pose, a: &dyn Shape, b: &dyn Shape, most: f32) -> ClosestPoints;
        cast_shapes(
            pose: &Pose, velocity: Vec3, a: &dyn Shape, b: &dyn Shape, options: ShapeCastOptions
        ) -> Option<ShapeCastHit>;
        cast_shapes_nonlinear(
            motion_a: &NonlinearRigidMotion, a: &dyn Shape,
            motion_b: &NonlinearRigidMotion, b: &dyn Shape,
            start: f32, end: f32, stop_at_penetration: bool
        ) -> Option<ShapeCastHit>;
    }
}

#[cfg(test)]
mod tests {
    use glam::Quat;

    use super::*;

    /// Skims a ridged floor at a changing speed, and dips into it now and then.
    #[test]
    fn skipped_ticks_leave_the_manifolds_as_parry_would() {
        let corner =
            |i: u32| Vec3::new((i / 2) as f32, 0.03 * (i % 3) as f32, (i % 2) as f32 * 4.0 - 2.0);
        let triangles = (0..400).map(|i| [i, i + 1, i + 2]).collect();
        let mesh = TriMesh::new((0..402).map(corner).collect(), triangles).unwrap();
        let cuboid = Cuboid::new(Vec3::new(2.0, 0.5, 1.0));
        let (mut ours, mut theirs) = ((Vec::new(), None), (Vec::new(), None));
        let (mut along, mut skipped, mut touching) = (3.0, 0, 0);
        for tick in 0..1500 {
            let wave = |rate: f32| libm::sinf(tick as f32 * rate);
            along += 0.1 + 0.1 * wave(0.013);
            let place = Vec3::new(along, 0.6 + 0.05 * wave(0.17), 0.0);
            let pose = Pose::from_parts(place, Quat::from_rotation_y(wave(0.01)));
            Dispatcher
                .contact_manifolds(&pose, &mesh, &cuboid, 0.02, &mut ours.0, &mut ours.1)
                .unwrap();
            DefaultQueryDispatcher
                .contact_manifolds(&pose, &mesh, &cuboid, 0.02, &mut theirs.0, &mut theirs.1)
                .unwrap();
            let gaps = |manifolds: &[ContactManifold]| -> Vec<(u32, Vec<f32>)> {
                let gaps =
                    |it: &ContactManifold| it.points.iter().map(|point| point.dist).collect();
                manifolds.iter().map(|it| (it.subshape1, gaps(it))).collect()
            };
            let is_touching = theirs.0.iter().any(|it: &ContactManifold| !it.points.is_empty());
            if is_touching || !ours.0.is_empty() {
                assert_eq!(gaps(&ours.0), gaps(&theirs.0), "tick {tick}");
            }
            skipped += u32::from(ours.0.is_empty());
            touching += u32::from(is_touching);
        }
        assert!(skipped > 100 && touching > 100, "{skipped} skipped, {touching} touching");
    }
}
