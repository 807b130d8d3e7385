//! Colours are `Vec3`s of red, green and blue.
//!
//! Those of surfaces, the sky and particles are sRGB, from 0 to 1, as a paint program shows them.
//! Those of lights are linear intensities: 1 shows a surface that faces the light in its own colour.

use glam::{Vec3, Vec4};

/// The colour written as `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Vec3::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}

/// Four fractions as bytes, the first lowest.
#[inline]
pub(crate) fn to_bytes(fractions: Vec4) -> [u8; 4] {
    let scaled =
        wide::f32x4::from(fractions.to_array()).fast_max(0.0.into()).fast_min(1.0.into()) * 255.0;
    scaled.fast_round_int().to_array().map(|byte| byte as u8)
}
