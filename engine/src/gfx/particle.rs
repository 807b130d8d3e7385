//! Soft spots and streaks that face the camera.

use glam::Vec3;

/// One puff, spark, drop or glow, in world space. Particles are unlit, and drawn from far to near
/// after everything else. They fade where they meet a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    /// Of its centre, in metres.
    pub position: Vec3,
    /// Draws it out into a streak that reaches this far either way.
    pub stretch: Vec3,
    /// In metres. One that would be smaller than a pixel grows fainter instead.
    pub radius: f32,
    /// In sRGB, from 0 to 1.
    pub colour: Vec3,
    /// At its centre, from 0 to 1.
    pub opacity: f32,
    /// From 0, which fades all the way from the centre, to 1, a disc with a crisp edge.
    pub hardness: f32,
    /// Adds light instead of hiding what is behind.
    pub glowing: bool,
}

impl Particle {
    /// A soft, round, opaque spot.
    pub fn at(position: Vec3, radius: f32, colour: Vec3) -> Self {
        let stretch = Vec3::ZERO;
        Self { position, stretch, radius, colour, opacity: 1.0, hardness: 0.0, glowing: false }
    }
}
