//! The nodes of a scene.

use glam::{Affine3A, Vec3};

use super::{BakedLight, Camera, Id, Light, Material, Model};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Role {
    /// Only carries its children.
    #[default]
    Group,
    Model(Id<Model>),
    Camera(Camera),
    Light(Light),
}

/// The heights between which a model's shadows can land, in metres from its actor's origin.
/// The narrower the band, the fewer pixels are examined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShadowBand {
    pub above: f32,
    pub below: f32,
}

/// A thing in a scene. All but its name, role and shadow band passes down to its children.
#[derive(Clone, Debug, PartialEq)]
pub struct Actor {
    pub name: String,
    pub role: Role,
    /// From its own space to its parent's.
    pub transform: Affine3A,
    pub visible: bool,
    /// For meshes that name no material.
    pub material: Option<Id<Material>>,
    /// Multiplies the colour of every surface.
    pub tint: Vec3,
    /// The baked light where it stands. Sky and sun multiply the vertices', and lamp light adds.
    pub light: BakedLight,
    /// Share of directional light that reaches it, from 0 to 1.
    pub sunlight: f32,
    /// Beyond this many metres it is not drawn. A model shrinks away over the last fifth.
    pub draw_distance: f32,
    pub shadow_band: ShadowBand,
}

impl Default for Actor {
    fn default() -> Self {
        Self {
            name: String::new(),
            role: Role::Group,
            transform: Affine3A::IDENTITY,
            visible: true,
            material: None,
            tint: Vec3::ONE,
            light: BakedLight::default(),
            sunlight: 1.0,
            draw_distance: f32::INFINITY,
            shadow_band: ShadowBand { above: 1.0, below: 1.0 },
        }
    }
}

impl Actor {
    pub fn new(role: Role, transform: Affine3A) -> Self {
        Self { role, transform, ..Self::default() }
    }

    /// Applies `first` before the actor's transform: a change in its own space.
    pub fn pre_transform(&mut self, first: Affine3A) {
        self.transform *= first;
    }

    /// Applies `last` after the actor's transform: a change in its parent's space.
    pub fn post_transform(&mut self, last: Affine3A) {
        self.transform = last * self.transform;
    }
}
