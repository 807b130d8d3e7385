//! What surrounds a scene: sky, fog and the colours of baked light.

use glam::Vec3;

/// A gradient from the horizon up, with a glow round the sun. Paint mirrors it and fog fades to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    /// The colour straight up.
    pub zenith: Vec3,
    /// Also the colour of everything below the horizon.
    pub horizon: Vec3,
    /// Added towards `glow_direction`.
    pub glow: Vec3,
    /// Towards the sun, in world space. Its length does not matter.
    pub glow_direction: Vec3,
}

impl Sky {
    /// One colour in every direction, with no glow.
    pub fn plain(colour: Vec3) -> Self {
        Self { zenith: colour, horizon: colour, glow: Vec3::ZERO, glow_direction: Vec3::Y }
    }
}

/// Haze that thickens with distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// The air is clear up to here, in metres.
    pub start: f32,
    /// How far beyond `start` a surface is half hidden, in metres.
    pub half: f32,
}

/// A scene's sky, fog and ambient light. Lights are linear intensities.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Environment {
    /// Shown wherever no triangle is.
    pub sky: Sky,
    /// None for clear air.
    pub fog: Option<Fog>,
    /// Light on a surface that faces up under open sky.
    pub sky_light: Vec3,
    /// Light on one that faces down, thrown back by the ground.
    pub ground_light: Vec3,
    /// Light on a surface whose baked lamp light is 1.
    pub lamp_light: Vec3,
    /// How far lamps under open sky are turned up, from 0 to 1. Those under cover always burn.
    pub outdoor_lamps: f32,
    /// How far [`BakedLight::sun`](super::BakedLight::sun) holds, from 0 to 1. Lower it as the sun moves.
    pub baked_shadows: f32,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            sky: Sky::plain(Vec3::ZERO),
            fog: None,
            sky_light: Vec3::splat(0.3),
            ground_light: Vec3::splat(0.15),
            lamp_light: Vec3::ONE,
            outdoor_lamps: 1.0,
            baked_shadows: 1.0,
        }
    }
}
