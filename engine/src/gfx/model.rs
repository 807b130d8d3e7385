//! Shapes, as their authors give them.

use glam::{Vec2, Vec3, Vec4};

/// Light worked out ahead of time. The [`Environment`](super::Environment) gives it its colours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BakedLight {
    /// How much of the sky, and so of the sun, the point sees, from 0 to 1.
    pub sky: f32,
    /// How much lamp light reaches it, from 0 to 1.
    pub lamp: f32,
    /// How much directional light gets past what stands in its way, from 0 to 1.
    pub sun: f32,
}

impl Default for BakedLight {
    fn default() -> Self {
        Self { sky: 1.0, lamp: 0.0, sun: 1.0 }
    }
}

/// A corner that triangles share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// In the model's space.
    pub position: Vec3,
    /// Zero stands for the normal of each triangle that uses the vertex.
    pub normal: Vec3,
    /// For a normal map: the way that its red points, and 1 or -1 for the side on which its green
    /// does. Zero stands for none.
    pub tangent: Vec4,
    /// Texture coordinates: (0, 0) is a picture's top left, and (1, 1) its bottom right.
    pub uv: Vec2,
    /// Colour and alpha.
    pub colour: Vec4,
    /// The light that reaches it, apart from the scene's lights.
    pub light: BakedLight,
}

impl Vertex {
    /// A white vertex under open sky.
    pub fn at(position: Vec3) -> Self {
        let (light, tangent) = (BakedLight::default(), Vec4::ZERO);
        Self { position, normal: Vec3::ZERO, tangent, uv: Vec2::ZERO, colour: Vec4::ONE, light }
    }
}

/// Triangles of one material, counter-clockwise from the front.
///
/// One with an index out of range or a position that is not finite is left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The name of a registered material. While there is none of that name, the mesh takes its
    /// actor's material, or the nearest ancestor's.
    pub material: Option<String>,
    /// Those that no triangle uses are dropped.
    pub vertices: Vec<Vertex>,
    /// Indices into `vertices`.
    pub triangles: Vec<[u32; 3]>,
}

/// One level of detail (LOD).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lod {
    /// How far this level strays from the finest, in the model's units. It is used once that is
    /// about a pixel on screen, so the change does not show.
    pub error: f32,
    /// Usually one for each material.
    pub meshes: Vec<Mesh>,
}

/// A convex part of a model that casts a shadow on [`Ground`](super::Shading::Ground), on decals and,
/// if it is [supersampled](super::Actor::supersampled), on other actors that are.
#[derive(Clone, Debug, PartialEq)]
pub struct ShadowHull {
    /// The hull is whatever these enclose. At most 32 are used.
    pub points: Vec<Vec3>,
    /// Width of the shadow's blurred edge, in metres.
    pub softness: f32,
    /// How much of the light is stopped, from 0 to 1.
    pub density: f32,
    /// Falls straight down in any light, like the darkness under a car, instead of from the sun.
    pub contact: bool,
}

/// A shape that actors can draw, once it is in the [`Registry`](super::Registry).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    /// Finest first.
    pub details: Vec<Lod>,
    /// With none, it casts no shadow.
    pub shadows: Vec<ShadowHull>,
}

impl From<Vec<Mesh>> for Model {
    fn from(meshes: Vec<Mesh>) -> Self {
        Self { details: vec![Lod { error: 0.0, meshes }], shadows: Vec::new() }
    }
}

impl From<Mesh> for Model {
    fn from(mesh: Mesh) -> Self {
        vec![mesh].into()
    }
}
