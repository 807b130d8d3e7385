//! Lights that are worked out each frame.

use glam::Vec3;

/// A light at its actor's origin, which shines along the actor's -Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Linear intensity.
    pub colour: Vec3,
    /// Whether it is a directional, point or spot light.
    pub beam: Beam,
}

/// Point and spot lights fall off smoothly, to nothing at `range` metres. However bright,
/// together they show a surface at most in its own colour, so strong beams can skim a road and not
/// bleach the wall at its end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Beam {
    /// From infinitely far away. The first in the tree is the sun, which casts the shadows.
    Directional,
    /// Shines equally in every direction.
    Point {
        /// In metres.
        range: f32,
    },
    /// Full within `inner` radians of its axis, and dark beyond `outer`.
    Spot {
        /// In metres.
        range: f32,
        /// In radians.
        inner: f32,
        /// In radians; more than `inner`.
        outer: f32,
    },
}
