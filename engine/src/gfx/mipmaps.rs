//! Textures as the pipeline reads them: every level of every texture in one array, so that the
//! pixels of a block can come from different textures.

use super::bitmap::Image;
use super::simd::TexelColumn;
use super::{Texture, Wrap};

/// Levels along one axis: enough for the longest side, mirrored.
pub(crate) const LEVELS: usize = 16;
/// Texel coordinates carry this many bits of fraction.
pub(crate) const FRACTION_BITS: i32 = 6;

/// The first columns are white, for surfaces with no texture.
pub(crate) struct Texels(pub(crate) Vec<TexelColumn>);

impl Default for Texels {
    fn default() -> Self {
        Self(vec![[255; 8]; 2])
    }
}

/// Where one level lies. Each row has a spare column, so a filter never wraps.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Level {
    pub(crate) start: i32,
    /// In halves: from a texel to the next across, and down.
    pub(crate) strides: i32,
    /// In halves: its size less one.
    pub(crate) masks: i32,
    /// Its share of the full size, across and down.
    pub(crate) scale: [f32; 2],
    padding: [i32; 3],
}

pub(crate) struct Mipmaps {
    /// By the halvings wanted down, then across.
    pub(crate) levels: Box<[[Level; LEVELS]; LEVELS]>,
    /// The most halvings across and down.
    pub(crate) deepest: [i32; 2],
    pub(crate) anisotropic: bool,
    /// Its coordinates can wrap at 16 bits.
    pub(crate) steps_fit: bool,
    /// From texture coordinates to fractional texels.
    pub(crate) scale: [f32; 2],
    pub(crate) wrap: [Wrap; 2],
}

impl Texels {
    pub(crate) fn add(&mut self, texture: &Texture) -> Mipmaps {
        let full = mirrored(&texture.image, texture.wrap);
        let deepest = [full.width.ilog2() as usize, full.height.ilog2() as usize];
        let mut levels = Box::new([[Level::default(); LEVELS]; LEVELS]);
        let mut row_start = full;
        for down in 0..LEVELS {
            if !texture.anisotropic {
                let shift = deepest.map(|deepest| down.min(deepest));
                if down <= deepest[0].max(deepest[1]) {
                    levels[shift[1]][shift[0]] = self.store(&row_start, shift);
                }
                row_start = row_start.halved(true, true);
            } else if down <= deepest[1] {
                let mut image = row_start.clone();
                for across in 0..=deepest[0] {
                    levels[down][across] = self.store(&image, [across, down]);
                    image = image.halved(true, false);
                }
                row_start = row_start.halved(false, true);
            }
        }
        let sides = [texture.image.width, texture.image.height];
        Mipmaps {
            levels,
            deepest: deepest.map(|halvings| halvings as i32),
            anisotropic: texture.anisotropic,
            steps_fit: !texture.wrap.contains(&Wrap::Clamp)
                && deepest.iter().all(|&halvings| halvings as i32 + FRACTION_BITS <= 16),
            scale: sides.map(|side| (side << FRACTION_BITS) as f32),
            wrap: texture.wrap,
        }
    }

    fn store(&mut self, image: &Image, shift: [usize; 2]) -> Level {
        let start = self.0.len() as i32;
        let (last_x, last_y) = (image.width - 1, image.height - 1);
        for y in 0..image.height {
            self.0.extend((0..=image.width).map(|x| {
                let (a, b) = (image.at(x & last_x, y), image.at(x & last_x, (y + 1) & last_y));
                [a[2], b[2], a[0], b[0], a[1], b[1], a[3], b[3]]
            }));
        }
        Level {
            start,
            strides: 1 | (image.width as i32 + 1) << 16,
            scale: shift.map(|shift| 1.0 / (1 << shift) as f32),
            masks: (last_x | last_y << 16) as i32,
            padding: [0; 3],
        }
    }
}

/// Mirroring is repeating a picture twice the size.
fn mirrored(image: &Image, wrap: [Wrap; 2]) -> Image {
    let [across, down] = wrap.map(|wrap| 1 + u32::from(wrap == Wrap::Mirror));
    let fold = |at: u32, side: u32| at.min(2 * side - 1 - at);
    Image::from_fn(image.width * across, image.height * down, |x, y| {
        image.at(fold(x, image.width), fold(y, image.height))
    })
}
