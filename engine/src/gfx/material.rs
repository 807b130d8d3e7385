//! How a surface is shaded.

use glam::{Affine2, Vec3};

/// How light is spread over a triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shading {
    /// The surface's own colour, whatever the lights.
    Unlit,
    /// Lit at the corners, by the triangle's own normal.
    Flat,
    /// Lit at the corners, by the vertices' normals.
    #[default]
    Gouraud,
    /// For ground and walls, whose triangles are large. Sun and sky are as for `Gouraud`, but
    /// shadows and point and spot lights fall on each pixel. It has no highlights.
    Ground,
}

/// What a surface's alpha does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Transparency {
    /// Alpha is ignored.
    #[default]
    Opaque,
    /// Pixels whose alpha is below this, from 0 to 1, are holes.
    CutOut(f32),
    /// Mixed with what is behind. Models are drawn from far to near.
    Blended,
}

/// A further texture of a [`Shading::Gouraud`] surface. With one, each pixel is lit on its own,
/// which is several times slower.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// The name of a registered texture. While there is none of that name, the map does nothing.
    pub texture: String,
    /// Multiplies the colour or the normal that the texture gives.
    pub strength: Vec3,
    /// From the vertices' coordinates to the texture's.
    pub transform: Affine2,
}

/// The look of a surface. Its colour, the vertex colours and the texture multiply together.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// How it is lit.
    pub shading: Shading,
    /// The base colour, in sRGB from 0 to 1.
    pub colour: Vec3,
    /// Multiplies the alpha of vertices and texture, from 0 to 1.
    pub opacity: f32,
    /// Whether it is opaque, alpha-tested or blended.
    pub transparency: Transparency,
    /// The name of a registered texture. While there is none of that name, the surface is plain.
    pub texture: Option<String>,
    /// Normals along the vertices' tangents, as glTF has them: green is up the picture.
    pub normal_map: Option<Map>,
    /// Light that the surface gives off.
    pub glow_map: Option<Map>,
    /// Share of sky light and baked lamp light that is returned, usually 1.
    pub ambient: f32,
    /// Share of direct light that is scattered, usually 1.
    pub diffuse: f32,
    /// Strength of highlights, from 0 to 1.
    pub specular: f32,
    /// Tightness of highlights, from about 4 (rubber) to 100 (glass).
    pub shininess: f32,
    /// Added to the lit colour, before the texture tints it.
    pub emissive: Vec3,
    /// How much of the sky is mirrored at a grazing angle, from 0 to 1. Head on, it is a quarter.
    pub reflection: f32,
    /// True turns off back-face culling.
    pub two_sided: bool,
    /// How much fog acts on the surface, from 0 to 1.
    pub fog: f32,
    /// Among surfaces in one plane, the higher layer shows, at any distance.
    pub layer: u8,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            shading: Shading::Gouraud,
            colour: Vec3::ONE,
            opacity: 1.0,
            transparency: Transparency::Opaque,
            texture: None,
            normal_map: None,
            glow_map: None,
            ambient: 1.0,
            diffuse: 1.0,
            specular: 0.0,
            shininess: 24.0,
            emissive: Vec3::ZERO,
            reflection: 0.0,
            two_sided: false,
            fog: 1.0,
            layer: 0,
        }
    }
}
