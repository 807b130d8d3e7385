//! What the readers share in making a material.

use glam::Vec3;

use crate::gfx::Material;

/// How a file means its materials' colours. Ours are as a screen shows them.
#[derive(Clone, Copy, Default)]
pub(super) enum ColourSpace {
    #[default]
    Linear,
    Srgb,
}

impl ColourSpace {
    pub(super) fn for_display(self, colour: Vec3) -> Vec3 {
        let colour = colour.max(Vec3::ZERO).min(Vec3::splat(4.0));
        match self {
            Self::Linear => colour.map(|channel| channel.powf(1.0 / 2.2)),
            Self::Srgb => colour,
        }
    }
}

/// A physically based surface, as near as ours come. Both figures run from 0 to 1.
pub(super) fn from_pbr(roughness: f32, metal: f32) -> Material {
    let gloss = 1.0 - roughness.clamp(0.0, 1.0);
    Material {
        specular: 0.4 * gloss,
        shininess: 4.0 + 60.0 * gloss * gloss,
        reflection: gloss * (0.2 + 0.6 * metal.clamp(0.0, 1.0)),
        ..Material::default()
    }
}
