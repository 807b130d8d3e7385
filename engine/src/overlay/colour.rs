//! Colours that let the picture show through.

/// Red, green, blue and opacity, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgba(pub [u8; 4]);

impl Rgba {
    /// Opaque `0xffffff`.
    pub const WHITE: Self = Self::rgb(0xffffff);
    /// Opaque `0x000000`.
    pub const BLACK: Self = Self::rgb(0);

    /// An opaque colour from `0xRRGGBB`.
    pub const fn rgb(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self([red, green, blue, 255])
    }

    /// With its opacity multiplied by `share`.
    #[must_use]
    pub const fn faded(self, share: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (alpha as f32 * share.clamp(0.0, 1.0) + 0.5) as u8])
    }

    /// As `0xAARRGGBB`, with the colour multiplied by the opacity.
    pub(super) fn premultiplied(self) -> u32 {
        let [red, green, blue, alpha] = self.0;
        scale(u32::from_be_bytes([255, red, green, blue]), alpha)
    }
}

/// Multiplies all four channels by `share` / 255.
pub(super) fn scale(pixel: u32, share: u8) -> u32 {
    let share = u32::from(share) + u32::from(share >> 7);
    let (even, odd) = (pixel & 0x00ff_00ff, (pixel >> 8) & 0x00ff_00ff);
    (((even * share) >> 8) & 0x00ff_00ff) | ((odd * share) & 0xff00_ff00)
}

/// A premultiplied pixel laid over another.
pub(super) fn over(top: u32, under: u32) -> u32 {
    top.wrapping_add(scale(under, 255 - (top >> 24) as u8))
}
