//! Drawings that are made once and blitted on to every frame.

use glam::Vec2;
use image::{RgbaImage, imageops};

use super::colour::over;
use super::{Area, Canvas};
use crate::Frame;

/// The longest side, in pixels.
const LARGEST: f32 = 8192.0;

/// A picture with transparency.
#[derive(Clone, Debug, Default)]
pub struct Sprite {
    size: [u32; 2],
    /// Premultiplied.
    pixels: Vec<u32>,
}

impl Sprite {
    /// An opaque copy of a frame, scaled to `size` pixels.
    pub fn of_frame(frame: &Frame, size: Vec2) -> Self {
        let (size, bytes) = (whole_pixels(size), bytemuck::cast_slice(frame.pixels()).to_vec());
        let source = RgbaImage::from_raw(frame.width(), frame.height(), bytes).unwrap_or_default();
        let scaled = imageops::resize(&source, size[0], size[1], imageops::FilterType::Triangle);
        let opaque = |pixel: &image::Rgba<u8>| u32::from_ne_bytes(pixel.0) | 0xff00_0000;
        Self { size, pixels: scaled.pixels().map(opaque).collect() }
    }
}

fn whole_pixels(size: Vec2) -> [u32; 2] {
    size.ceil().max(Vec2::ONE).min(Vec2::splat(LARGEST)).as_uvec2().to_array()
}

impl Canvas<'_> {
    /// Makes a sprite by drawing on a clear canvas of its own.
    pub fn sprite(&mut self, size: Vec2, draw: impl FnOnce(&mut Canvas)) -> Sprite {
        let size = whole_pixels(size);
        let mut pixels = vec![0; size[0] as usize * size[1] as usize];
        draw(&mut Canvas {
            pixels: &mut pixels,
            size,
            glyphs: self.glyphs,
            touched: &mut Vec::new(),
        });
        Sprite { size, pixels }
    }

    /// Lays a sprite down with its top left at the pixel nearest to `corner`.
    pub fn blit(&mut self, sprite: &Sprite, corner: Vec2) {
        let (corner, [width, height]) = (corner.round(), sprite.size);
        let Some(rect) = self.touch(Area::new(corner, Vec2::new(width as f32, height as f32)))
        else {
            return;
        };
        let skipped = (rect.x as f32 - corner.x) as usize;
        for (row, y) in rect.rows(self.size[0]).zip(rect.y..) {
            let source =
                &sprite.pixels[(y as f32 - corner.y) as usize * width as usize + skipped..];
            let row = &mut self.pixels[row];
            row.iter_mut().zip(source).for_each(|(pixel, &top)| *pixel = over(top, *pixel));
        }
    }
}
