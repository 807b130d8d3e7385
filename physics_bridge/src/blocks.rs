//! The scenery's blocks in rapier: fixed ones, and loose props that cars knock about.

use glam::Vec3;
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};

use crate::{Block, Hull, Obstacle, Pose};

/// Friction coefficients.
pub(crate) const WALL_FRICTION: f32 = 0.1;
const PROP_FRICTION: f32 = 0.8;
/// A prop that is further than this from where it began, in metres, has been knocked.
const KNOCKED: f32 = 0.1;

#[derive(Clone)]
pub(crate) struct LooseProp {
    body: RigidBodyHandle,
    home: Pose,
    /// The last tick of a recording at which it was seen there.
    home_until: u64,
}

impl LooseProp {
    pub(crate) fn pose(&self, rapier: &PhysicsWorld) -> Pose {
        Pose::from_rapier(rapier.bodies[self.body].position())
    }

    /// Stands it up again if a recording has gone back to before it was knocked.
    pub(crate) fn seek(&mut self, tick: u64, rapier: &mut PhysicsWorld) {
        if self.pose(rapier).position.distance(self.home.position) < KNOCKED {
            self.home_until = tick;
        } else if tick < self.home_until {
            self.home.teleport(&mut rapier.bodies[self.body], Vec3::ZERO);
        }
    }
}

pub(crate) fn cuboid(half: Vec3) -> ColliderBuilder {
    ColliderBuilder::cuboid(half.x, half.y, half.z)
}

/// Returns the block as a prop, if it can move.
pub(crate) fn add(
    rapier: &mut PhysicsWorld,
    (block, hull): &(Block, Option<Hull>),
) -> Option<LooseProp> {
    let convex = hull.clone().map(|Hull(shape)| ColliderBuilder::new(shape));
    let shape = convex.unwrap_or_else(|| cuboid(block.half_extents));
    let pose = block.pose.to_rapier();
    let Some(mass) = block.mass else {
        let shape = shape.position(pose).friction(WALL_FRICTION);
        rapier.insert_collider(shape.user_data(Obstacle::Wall.to_bits()), None);
        return None;
    };
    let body = RigidBodyBuilder::dynamic().pose(pose).linear_damping(0.3).angular_damping(0.6);
    let shape = shape.mass(mass).friction(PROP_FRICTION).user_data(Obstacle::Prop.to_bits());
    let (body, _) = rapier.insert(body.sleeping(true), shape);
    Some(LooseProp { body, home: block.pose, home_until: 0 })
}
