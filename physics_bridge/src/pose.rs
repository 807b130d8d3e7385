//! Where things are: the values that cross from the physics to the actors.

use glam::{Quat, Vec3};
use rapier3d::prelude::RigidBody;

/// A position and a rotation in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// In metres.
    pub position: Vec3,
    /// From the body's own axes to the world's.
    pub rotation: Quat,
}

impl Pose {
    /// A pose at `position` whose −Z is `forward` and whose Y is as near `up` as it can be.
    pub fn facing(position: Vec3, forward: Vec3, up: Vec3) -> Self {
        let forward = forward.normalize_or(Vec3::NEG_Z);
        let right = forward.cross(up).normalize_or(forward.any_orthonormal_vector());
        let axes = glam::Mat3::from_cols(right, right.cross(forward), -forward);
        Self { position, rotation: Quat::from_mat3(&axes).normalize() }
    }

    /// The body's −Z, in the world.
    #[inline]
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// The body's +X, in the world.
    #[inline]
    pub fn right(&self) -> Vec3 {
        self.rotation * Vec3::X
    }

    /// The body's +Y, in the world.
    #[inline]
    pub fn up(&self) -> Vec3 {
        self.rotation * Vec3::Y
    }

    /// A point of this body, in the world.
    #[inline]
    pub fn point(&self, local: Vec3) -> Vec3 {
        self.position + self.rotation * local
    }

    /// The pose `share` of the way to `to`.
    #[must_use]
    pub fn lerp(&self, to: &Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(to.position, share),
            rotation: self.rotation.lerp(to.rotation, share),
        }
    }

    pub(crate) fn to_rapier(self) -> rapier3d::math::Pose {
        rapier3d::math::Pose::from_parts(self.position, self.rotation)
    }

    /// Puts `body` at this pose, moving at `velocity` with no spin.
    pub(crate) fn teleport(self, body: &mut RigidBody, velocity: Vec3) {
        body.set_position(self.to_rapier(), true);
        body.set_linvel(velocity, true);
        body.set_angvel(Vec3::ZERO, true);
    }

    pub(crate) fn from_rapier(pose: &rapier3d::math::Pose) -> Self {
        Self { position: pose.translation, rotation: pose.rotation }
    }
}

/// A car's body and wheels in the world. The wheels are front left, front right, rear left and
/// rear right, each centred on its hub with its axle along X.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CarPose {
    /// Its origin is on the ground, midway between the axles.
    pub body: Pose,
    /// With their steering, spin and suspension travel.
    pub wheels: [Pose; 4],
}

impl CarPose {
    /// The pose `share` of the way to `to`.
    #[must_use]
    pub fn lerp(&self, to: &Self, share: f32) -> Self {
        Self {
            body: self.body.lerp(&to.body, share),
            wheels: std::array::from_fn(|i| self.wheels[i].lerp(&to.wheels[i], share)),
        }
    }
}
