//! A track as the physics and the rules see it.

use chicane_physics::{Block, Gate, Ground, Hull, Pose, Scenery};
use chicane_tracks::{Collider, PropBody, PropModel, RoadFrame, Solid, Surface, Track};
use glam::Vec3;

/// A car is on the course this far beyond the verge, and this far under the road, in metres.
pub(crate) const COURSE_MARGIN: f32 = 2.0;
/// The share of its grip that a soaked surface loses.
const WET_LOSS: f32 = 0.25;

/// The box of a flat model is this thick, in metres.
const THINNEST: f32 = 0.02;
/// A model's underside is this far below what wheels stand on, in metres, so that a car which
/// bottoms out on top does not hit it.
const DECK_DEPTH: f32 = 0.1;

/// Each surface, with its grip, its rolling resistance and its looseness. The index is its tag.
const SURFACES: [(Surface, f32, f32, f32); 6] = [
    (Surface::Tarmac, 1.0, Ground::TARMAC.drag, 0.0),
    (Surface::Kerb, 0.95, 0.015, 0.0),
    (Surface::Grass, 0.6, 0.06, 1.0),
    (Surface::Gravel, 0.62, 0.05, 1.0),
    (Surface::Dirt, 0.7, 0.03, 0.8),
    (Surface::Snow, 0.46, 0.03, 1.0),
];

pub(crate) fn ground_of(surface: Surface, wetness: f32) -> Ground {
    let tag = SURFACES.iter().position(|(kind, ..)| *kind == surface).unwrap_or(0);
    let (_, grip, drag, looseness) = SURFACES[tag];
    Ground { grip: grip * wet_grip(surface, wetness), drag, looseness, tag: tag as u8 }
}

/// The share of its dry grip that a surface keeps. Snow is as wet as it gets already.
pub(crate) fn wet_grip(surface: Surface, wetness: f32) -> f32 {
    if surface == Surface::Snow { 1.0 } else { 1.0 - WET_LOSS * wetness }
}

/// The surface that a wheel's contact in a race is on.
pub fn surface_of(ground: &Ground) -> Surface {
    SURFACES.get(usize::from(ground.tag)).map_or(Surface::Tarmac, |&(surface, ..)| surface)
}

/// The colliders, from the same geometry as the meshes.
pub(crate) fn scenery(track: &Track, simulation: u32) -> Scenery {
    let (mut scenery, geometry) = (Scenery::default(), track.geometry());
    for piece in &geometry.pieces {
        let (positions, triangles) = (&piece.positions, &piece.indices);
        match piece.solid {
            Some(Solid::Ground(surface)) => {
                scenery.add_ground(positions, triangles, ground_of(surface, track.wetness));
            }
            Some(Solid::Wall) => scenery.add_wall(positions, triangles),
            None => {}
        }
    }
    for building in geometry.buildings.iter().filter(|building| building.is_solid) {
        let (positions, triangles) = building.walls();
        scenery.add_wall(&positions, &triangles);
    }
    let hull = |model: &PropModel| {
        (model.collider == Collider::Hull).then(|| Hull::around(&model.hull()))?
    };
    let hulls: Vec<_> = track.prop_models().iter().map(hull).collect();
    for prop in &geometry.props {
        let Some(half_extents) = prop.collider() else { continue };
        let model = prop.model.map(|number| &track.prop_models()[number]);
        if let Some(model) = model.filter(|model| model.collider == Collider::Mesh) {
            let mesh = model.mesh(prop);
            scenery.add_ground(
                &mesh.positions,
                &mesh.ground,
                ground_of(model.surface, track.wetness),
            );
            scenery.add_wall(&mesh.positions, &mesh.walls);
            if simulation >= 2 {
                let sunk = mesh.positions.iter().map(|&point| point - Vec3::Y * DECK_DEPTH);
                scenery.add_wall(&sunk.collect::<Vec<_>>(), &mesh.undersides);
            }
            continue;
        }
        let up = if model.is_some() { prop.rotation * Vec3::Y } else { Vec3::Y };
        let pose = Pose { position: prop.position + up * half_extents.y, rotation: prop.rotation };
        let mass = if let PropBody::Knockable { mass } = prop.body { Some(mass) } else { None };
        let block =
            Block { pose, half_extents: half_extents.max(Vec3::splat(THINNEST / 2.0)), mass };
        scenery.add_block(block, prop.model.and_then(|number| hulls[number].clone()));
    }
    scenery.set_gate(gate(track));
    scenery
}

/// The gate at the finish, from barrier to barrier, across any branch too.
pub(crate) fn gate(track: &Track) -> Gate {
    let frame = track.road().frame_at(track.finish);
    let (mut left, mut right) = (frame.left_limit, frame.right_limit);
    for lane in track.road().branches().iter().filter_map(|it| Some(it.road().frame_at(it.line?))) {
        let lateral = (lane.centre - frame.centre).dot(frame.right);
        (left, right) =
            (left.max(lane.left_limit - lateral), right.max(lateral + lane.right_limit));
    }
    let line = pose_on(&frame, (right - left) / 2.0);
    Gate { line, half_width: (left + right) / 2.0 + COURSE_MARGIN }
}

/// Standing on the road, `lateral` metres right of its centre, facing the way of the race.
pub(crate) fn pose_on(frame: &RoadFrame, lateral: f32) -> Pose {
    Pose::facing(frame.centre + frame.right * lateral, frame.forward, frame.up)
}
