//! Which contacts between cars and the scenery's meshes rapier looks for, and which it keeps;
//! and what a scrape costs.

use glam::Vec3;
use rapier3d::prelude::{
    ContactModificationContext, ModifiableManifold, PairFilterContext, PhysicsHooks, RigidBody,
    SolverFlags,
};

use crate::Obstacle::{self, Car, Ground, Wall};

/// The cosine of the most by which a wall's push may differ from its face's normal: just over 45°,
/// so that a square corner still pushes every way.
const SQUARE_ENOUGH: f32 = 0.7;

/// The sine of the most by which a car may lean on a wall and still meet it with its side.
const SIDE_ON: f32 = 0.5;

/// The speed that a scrape takes, for each m/s by which the wall turns the car.
const SCRAPE: f32 = 1.0;
/// Of a harder blow, only so many m/s count: that has cost the car its speed already.
const HARDEST_SCRAPE: f32 = 3.0;
/// A scrape begins and is in full at these speeds, in m/s, so that a slow car is never held fast.
const SCRAPING: [f32; 2] = [8.0, 20.0];

/// Whether a car's body is near enough to each mesh to touch it in this tick.
#[derive(Clone, Copy, Default)]
pub(crate) struct MeshProximity {
    pub(crate) ground: bool,
    pub(crate) walls: bool,
}

/// One entry for each car.
pub(crate) struct ContactRules<'a>(pub(crate) &'a [MeshProximity]);

impl PhysicsHooks for ContactRules<'_> {
    /// A floor rides a hand's breadth over the road, where rapier would test it against each triangle.
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        let kinds = [pair.collider1, pair.collider2]
            .map(|collider| Obstacle::from_bits(pair.colliders[collider].user_data));
        let is_close = match kinds {
            [Car(car), Ground] | [Ground, Car(car)] => self.0[car].ground,
            [Car(car), Wall] | [Wall, Car(car)] => self.0[car].walls,
            _ => true,
        };
        is_close.then(SolverFlags::default)
    }

    /// A box that slides along a wall meets the edge of each next triangle end on. Those contacts
    /// would stop it dead, so a wall only pushes out of its faces.
    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext) {
        let meshes = [pair.collider1, pair.collider2]
            .map(|collider| pair.colliders[collider].shape().as_trimesh());
        let bodies = pair.bodies;
        let body = pair.rigid_body1.or(pair.rigid_body2).map(|body| &bodies[body]);
        let Some(contact) = pair.rigid_mut() else { return };
        let triangle = match meshes {
            [Some(mesh), _] => mesh.triangle(contact.manifold.subshape1),
            [_, Some(mesh)] => mesh.triangle(contact.manifold.subshape2),
            _ => return,
        };
        if triangle.normal().is_none_or(|face| face.dot(*contact.normal).abs() < SQUARE_ENOUGH) {
            contact.solver_contacts.clear();
        }
        if let Some(body) = body {
            level_contacts(contact, body);
        }
    }
}

/// Bodywork crumples, and takes a blow over its whole height. A rigid box would take it on one
/// corner and be levered over, so the contacts move to the level of the centre of mass.
fn level_contacts(contact: &mut ModifiableManifold, body: &RigidBody) {
    let up = *body.rotation() * Vec3::Y;
    if up.dot(*contact.normal).abs() < SIDE_ON {
        for point in contact.solver_contacts.iter_mut() {
            let shift = up * up.dot(body.center_of_mass() - point.anchor1);
            point.anchor1 += shift;
            point.anchor2 += shift;
        }
    }
}

/// Makes a wall a slower way round a corner than the brakes. As friction, this would act on a corner
/// of the body and spin the car, so it acts on the whole. `severity` is the wall's push, in m/s.
pub(crate) fn scrape(body: &mut RigidBody, severity: f32) {
    let (way, speed) = body.linvel().normalize_and_length();
    let share = ((speed - SCRAPING[0]) / (SCRAPING[1] - SCRAPING[0])).clamp(0.0, 1.0);
    if share > 0.0 {
        body.set_linvel(way * (speed - SCRAPE * share * severity.min(HARDEST_SCRAPE)), true);
    }
}
