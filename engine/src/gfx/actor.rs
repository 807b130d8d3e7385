//! The nodes of a scene.

use glam::{Affine3A, Vec3, Vec4};

use super::{BakedLight, Camera, Id, Light, Material, Model};

/// What an actor adds to its scene.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Role {
    /// Only carries its children.
    #[default]
    Group,
    /// Draws a registered model.
    Model(Id<Model>),
    /// A point of view, which [`Scene::viewport`](super::Scene::viewport) turns into a viewport.
    Camera(Camera),
    /// Lights the whole scene, and not only its children.
    Light(Light),
}

/// The heights between which a model's shadows can land, in metres from its actor's origin.
/// The narrower the band, the fewer pixels are examined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShadowBand {
    /// Upwards, in metres.
    pub above: f32,
    /// Downwards, in metres; positive.
    pub below: f32,
}

/// The share of directional light that gets past what moves or has moved, from 0 to 1. It can
/// change along one direction, so that a shadow's edge sweeps over an actor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sunlight {
    /// From 0 in full shadow to 1 in full sun.
    pub share: f32,
    /// Where it has that share, in the actor's own space.
    pub at: Vec3,
    /// Its change with each metre from there.
    pub slope: Vec3,
}

impl Sunlight {
    /// Gives the share at a point of another space, which `transform` turns and moves its own to.
    pub(super) fn plane(&self, transform: &Affine3A) -> Vec4 {
        let slope = transform.transform_vector3(self.slope);
        slope.extend(self.share - slope.dot(transform.transform_point3(self.at)))
    }
}

/// A thing in a scene. All but its name, role and shadow band passes down to its children.
#[derive(Clone, Debug, PartialEq)]
pub struct Actor {
    /// For [`Scene::find`](super::Scene::find). It may be empty, and need not be unique.
    pub name: String,
    /// Whether it is a group, a model, a camera or a light.
    pub role: Role,
    /// From its own space to its parent's.
    pub transform: Affine3A,
    /// False hides it and its descendants, and turns off their lights.
    pub visible: bool,
    /// For meshes that name no material.
    pub material: Option<Id<Material>>,
    /// Multiplies the colour of every surface.
    pub tint: Vec3,
    /// The baked light where it stands. Sky and sun multiply the vertices', and lamp light adds.
    pub light: BakedLight,
    /// With none, it takes its parent's.
    pub sunlight: Option<Sunlight>,
    /// Where anti-aliasing is on, its opaque surfaces are drawn with 4× MSAA. That keeps
    /// fine detail steady, so it suits the few things that the eye follows. The sun's shadows of other
    /// supersampled actors fall on it too.
    pub supersampled: bool,
    /// Beyond this many metres it is not drawn. A model shrinks away over the last fifth. With
    /// any such limit, it also ends where it is too small to see, by [`Settings::detail_error`](super::Settings::detail_error).
    pub draw_distance: f32,
    /// Where its model's shadows can land.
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
            sunlight: None,
            supersampled: false,
            draw_distance: f32::INFINITY,
            shadow_band: ShadowBand { above: 1.0, below: 1.0 },
        }
    }
}

impl Actor {
    /// A visible, unnamed and untinted actor.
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
