//! Pixels in memory, and their resampling.

use glam::Vec4;

use super::colour::to_bytes;

/// The longest side that is kept. Larger pictures are scaled down.
pub(super) const LONGEST_SIDE: u32 = 2048;

/// Red, green, blue and alpha.
type Texel = [u8; 4];

/// Rows of texels, top row first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Image {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) texels: Vec<Texel>,
}

impl Image {
    pub(crate) fn from_fn(width: u32, height: u32, mut at: impl FnMut(u32, u32) -> Texel) -> Self {
        let texels = (0..width * height).map(|index| at(index % width, index / width)).collect();
        Self { width, height, texels }
    }

    pub(crate) fn at(&self, x: u32, y: u32) -> Texel {
        self.texels[(y * self.width + x) as usize]
    }

    /// Averages neighbours across, down or both. A side of one stays one.
    pub(crate) fn halved(&self, across: bool, down: bool) -> Self {
        let dx = u32::from(across && self.width > 1);
        let dy = u32::from(down && self.height > 1);
        Self::from_fn(self.width >> dx, self.height >> dy, |x, y| {
            // Ties round up and down in turn, so that a chain of halvings keeps its brightness.
            let rounding = 1 + ((x ^ y) & 1) as u16;
            let (x, y) = (x << dx, y << dy);
            let four =
                [self.at(x, y), self.at(x + dx, y), self.at(x, y + dy), self.at(x + dx, y + dy)];
            let sum =
                |channel: usize| four.iter().map(|texel| u16::from(texel[channel])).sum::<u16>();
            std::array::from_fn(|channel| ((sum(channel) + rounding) / 4) as u8)
        })
    }

    /// Resamples so that each side is a power of two, and wrapping is a mask.
    pub(super) fn with_power_of_two_sides(mut self) -> Self {
        while self.width.max(self.height) >= 2 * LONGEST_SIDE {
            self = self.halved(self.width >= 2 * LONGEST_SIDE, self.height >= 2 * LONGEST_SIDE);
        }
        let old = [self.width, self.height];
        let new = old.map(|side| side.next_power_of_two().min(LONGEST_SIDE));
        if new == old {
            return self;
        }
        let source = |at: u32, axis: usize| {
            let exact = ((at as f32 + 0.5) * old[axis] as f32 / new[axis] as f32 - 0.5).max(0.0);
            let last = old[axis] - 1;
            ((exact as u32).min(last), (exact as u32 + 1).min(last), exact.fract())
        };
        Self::from_fn(new[0], new[1], |x, y| {
            let ((left, right, across), (top, bottom, down)) = (source(x, 0), source(y, 1));
            let texel = |x, y| Vec4::from(self.at(x, y).map(f32::from));
            let row = |y| texel(left, y).lerp(texel(right, y), across);
            to_bytes(row(top).lerp(row(bottom), down) / 255.0)
        })
    }
}
