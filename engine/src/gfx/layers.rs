//! What each pixel shows and how far away that is: a segmentation mask and a depth map.

use slotmap::{DefaultKey, SecondaryMap};

use super::{Actor, Id, Material};

/// The number that each surface leaves in a mask. It is that of its actor or the nearest actor
/// above that has one, or else that of its material.
#[derive(Clone, Debug, Default)]
pub struct Labels {
    pub(super) actors: SecondaryMap<DefaultKey, u8>,
    pub(super) materials: SecondaryMap<DefaultKey, u8>,
    pub(super) other: u8,
}

impl Labels {
    /// Every surface has `other` until it is given a label. The sky has 0.
    pub fn new(other: u8) -> Self {
        Self { other, ..Self::default() }
    }

    /// Labels an actor and its descendants.
    pub fn set_actor(&mut self, actor: Id<Actor>, label: u8) {
        self.actors.insert(actor.key, label);
    }

    /// Labels whatever is made of a material.
    pub fn set_material(&mut self, material: Id<Material>, label: u8) {
        self.materials.insert(material.key, label);
    }
}

/// A mask and a depth map of the last picture, at the size that it was drawn at, top row first.
/// Blended surfaces and particles are in neither.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Layers {
    /// What the mask is drawn with.
    pub labels: Labels,
    /// Each pixel's label.
    pub mask: Vec<u8>,
    /// Each pixel's distance along the camera's axis, in metres. The sky is at the far plane.
    pub depths: Vec<f32>,
}

impl Layers {
    /// Empty until a picture is drawn.
    pub fn new(labels: Labels) -> Self {
        Self { labels, ..Self::default() }
    }
}
