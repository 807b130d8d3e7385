//! Released names of the renderer that have changed.

use glam::{Affine3A, Vec3};

use super::{Asset, AssetInstance, Lod, Pose, Scene};

/// The old name of [`Pose`].
#[deprecated(note = "renamed to `Pose`")]
pub type Posture = Pose;

/// The old name of [`AssetInstance`].
#[deprecated(note = "renamed to `AssetInstance`")]
pub type Figure = AssetInstance;

/// The old name of [`Lod`].
#[deprecated(note = "renamed to `Lod`")]
pub type Detail = Lod;

impl Asset {
    /// The old name of [`Self::default_clips`].
    #[deprecated(note = "renamed to `default_clips`")]
    pub fn usual_clips(&self) -> Vec<usize> {
        self.default_clips()
    }

    /// The old name of [`Self::rest_pose`].
    #[deprecated(note = "renamed to `rest_pose`")]
    pub fn rest(&self) -> Pose {
        self.rest_pose()
    }

    /// The old name of [`Self::pose`].
    #[deprecated(note = "renamed to `pose`")]
    pub fn posture(&self, clips: &[usize], seconds: f32) -> Pose {
        self.pose(clips, seconds)
    }

    /// The old name of [`Self::convex_parts`].
    #[deprecated(note = "renamed to `convex_parts`")]
    pub fn lumps(&self, transform: Affine3A) -> Vec<Vec<Vec3>> {
        self.convex_parts(transform)
    }
}

impl AssetInstance {
    /// The old name of [`Self::duplicate`].
    #[deprecated(note = "renamed to `duplicate`")]
    pub fn twin(&self, scene: &mut Scene, name: &str) -> Self {
        self.duplicate(scene, name)
    }

    /// The old name of [`Self::current_pose`].
    #[deprecated(note = "renamed to `current_pose`")]
    pub fn posture(&self) -> &Pose {
        self.current_pose()
    }
}
