//! Start lines, grid boxes and crossings. From afar they are under a pixel deep, and would break
//! into dashes, so there they are supersampled. Close by they are not, so that decals fall on them.

use chicane_engine::gfx::{Actor, Id, Mesh, Role, Scene};
use glam::Vec3;

/// Those of one grid box.
const TRIANGLES: usize = 6;
/// In metres from the eye. Farther still, they are too small to matter.
const FAR: std::ops::Range<f32> = 13.0..250.0;

pub(super) struct RoadPaint {
    /// Each with a place that it covers.
    marks: Vec<(Id<Actor>, Vec3)>,
}

impl RoadPaint {
    pub(super) fn new(scene: &mut Scene, meshes: impl Iterator<Item = Mesh>) -> Self {
        let (mut marks, group) = (Vec::new(), scene.add(scene.root(), Actor::default()));
        for mesh in meshes {
            for triangles in mesh.triangles.chunks(TRIANGLES) {
                let corners = triangles.iter().map(|it| it.map(|at| mesh.vertices[at as usize]));
                let material = mesh.material.as_deref().unwrap_or_default();
                let mark = super::surfaces::unshared(material, corners);
                let place = mark.vertices[0].position;
                let model = scene.registry.add(&format!("paint {}", marks.len()), mark.into());
                marks.push((
                    scene.add(group, Actor { role: Role::Model(model), ..Actor::default() }),
                    place,
                ));
            }
        }
        Self { marks }
    }

    pub(super) fn show(&self, scene: &mut Scene, eye: Vec3) {
        for &(actor, place) in &self.marks {
            let is_far = FAR.contains(&place.distance(eye));
            // Changing an actor has its bounds measured again.
            if scene[actor].supersampled != is_far {
                scene[actor].supersampled = is_far;
            }
        }
    }
}
