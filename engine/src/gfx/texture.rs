//! Pictures for surfaces, as their authors give them.

use glam::{Vec2, Vec4};

use super::LoadError;
use super::bitmap::{Image, LONGEST_SIDE};
use super::colour::to_bytes;
use super::picture::Picture;

/// What lies past a texture's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Wrap {
    /// The picture again.
    #[default]
    Repeat,
    /// The picture again, flipped each time.
    Mirror,
    /// The texel at the edge.
    Clamp,
}

/// A picture with mipmaps, filtered bilinearly. Coordinate (0, 0) is its top left corner.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    pub(crate) image: Image,
    /// Across, then down.
    pub wrap: [Wrap; 2],
    /// Shrinks each axis on its own, at three times the memory. A surface that runs away along
    /// one axis, as a road does, then stays sharp across the other.
    pub anisotropic: bool,
}

impl Texture {
    /// Asks `paint` for the colour and alpha at the centre of each texel, both from 0 to 1.
    pub fn painted(width: u32, height: u32, mut paint: impl FnMut(Vec2) -> Vec4) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(1, LONGEST_SIDE));
        let size = Vec2::new(width as f32, height as f32);
        let centre = |x, y| (Vec2::new(x as f32, y as f32) + 0.5) / size;
        Self::from(Image::from_fn(width, height, |x, y| to_bytes(paint(centre(x, y)))))
    }

    /// Reads a PNG, JPEG, WebP, BMP, TGA or PCX file.
    pub fn decode(bytes: &[u8]) -> Result<Self, LoadError> {
        Picture::open(bytes)?.decode().map(Self::from)
    }

    pub(super) fn from(image: Image) -> Self {
        Self { image: image.with_power_of_two_sides(), wrap: [Wrap::Repeat; 2], anisotropic: false }
    }

    /// Those that it takes up at full size. A mirrored side is stored twice.
    pub(super) fn texels(&self) -> usize {
        self.image.texels.len() << self.wrap.iter().filter(|&&it| it == Wrap::Mirror).count()
    }
}
