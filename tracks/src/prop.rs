//! Objects and lights, where they finally stand.

use glam::{Quat, Vec3};

use crate::format::PropKind;

/// What a prop is to the physics.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PropBody {
    /// Out of reach of cars, or astride the road: it has no collider.
    Scenery,
    /// It has a collider, and never moves.
    Fixed,
    /// A rigid body that cars push aside.
    Knockable {
        /// In kilograms.
        mass: f32,
    },
}

/// An object that stands in the world, from the file or from the theme.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prop {
    /// Its shape, and its size at scale 1.
    pub kind: PropKind,
    /// The middle of its base.
    pub position: Vec3,
    /// About Y, but for a model that leans with the road that it stands on.
    pub rotation: Quat,
    /// Multiplies [`PropKind::size`].
    pub scale: Vec3,
    /// A number to choose its colour or shape by.
    pub variant: u8,
    /// Whether cars hit it, and whether it then moves.
    pub body: PropBody,
    /// For a [`PropKind::Model`], its place in [`Track::prop_models`](crate::Track::prop_models).
    pub model: Option<usize>,
}

impl Prop {
    /// The half extents of its box collider, whose centre is `half.y` above `position`.
    pub fn collider(&self) -> Option<Vec3> {
        (self.body != PropBody::Scenery).then(|| self.kind.solid_size() * self.scale / 2.0)
    }
}

/// A fixed light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// In world space, in metres.
    pub position: Vec3,
    /// The distance at which it has faded to nothing.
    pub range: f32,
    /// Whether it is on a tunnel's roof, and burns by day too.
    pub in_tunnel: bool,
}
