//! Textures as the pipeline reads them: every level of every texture in one array, so that the
//! pixels of a block can come from different textures.

use super::simd::TexelColumn;
use super::texture::{Image, Texture, Wrap};

/// Levels along one axis: enough for the longest side, mirrored.
pub(crate) const LEVELS: usize = 16;
/// Texel coordinates carry this many bits of fraction.
pub(crate) const FRACTION_BITS: i32 = 8;

/// The first columns are white, for surfaces with no texture.
pub(crate) struct Texels(pub(crate) Vec<TexelColumn>);

impl Default for Texels {
    fn default() -> Self {
        Self(vec![[255; 8]; 2])
    }
}

/// Where one level lies. Each row has a spare column, so a filter never wraps.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Level {
    pub(crate) start: i32,
    pub(crate) stride: i32,
    /// Its share of the full size, across and down.
    pub(crate) scale: [f32; 2],
    /// Size less one.
    pub(crate) mask: [i32; 2],
}

pub(crate) struct Mipmaps {
    /// By the halvings wanted down, then across.
    pub(crate) levels: Box<[[Level; LEVELS]; LEVELS]>,
    pub(crate) anisotropic: bool,
    /// From texture coordinates to fractional texels.
    pub(crate) scale: [f32; 2],
    pub(crate) wrap: [Wrap; 2],
    pub(crate) clamped: bool,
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
                levels[down] = [self.store(&row_start, shift); LEVELS];
                row_start = row_start.halved(true, true);
            } else if down > deepest[1] {
                levels[down] = levels[down - 1];
            } else {
                let mut image = row_start.clone();
                for across in 0..=deepest[0] {
                    levels[down][across..].fill(self.store(&image, [across, down]));
                    image = image.halved(true, false);
                }
                row_start = row_start.halved(false, true);
            }
        }
        let sides = [texture.image.width, texture.image.height];
        Mipmaps {
            levels,
            anisotropic: texture.anisotropic,
            scale: sides.map(|side| (side << FRACTION_BITS) as f32),
            wrap: texture.wrap,
            clamped: texture.wrap.contains(&Wrap::Clamp),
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
            stride: image.width as i32 + 1,
            scale: shift.map(|shift| 1.0 / (1 << shift) as f32),
            mask: [last_x as i32, last_y as i32],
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
