//! The picture in memory that the renderer and the overlay draw into.

use std::io::Write;
use std::ops::Range;

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The leftmost column.
    pub x: u32,
    /// The top row.
    pub y: u32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Rect {
    /// The pixels of each of its rows, in a picture that is `stride` pixels wide.
    pub(crate) fn rows(self, stride: u32) -> impl Iterator<Item = Range<usize>> {
        let start = move |y: u32| y as usize * stride as usize + self.x as usize;
        (self.y..self.y + self.height).map(move |y| start(y)..start(y) + self.width as usize)
    }
}

/// Rows of `0x00RRGGBB` pixels, top row first. The top byte is ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    width: u32,
    height: u32,
    lines: Vec<CacheLine>,
}

/// Tiles then begin and end on cache lines, which threads need not share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u32; 16]);

impl Frame {
    /// A black frame, at least one pixel a side.
    pub fn new(width: u32, height: u32) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        let lines = vec![CacheLine([0; 16]); (width as usize * height as usize).div_ceil(16)];
        Self { width, height, lines }
    }

    /// In pixels; at least 1.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// In pixels; at least 1.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The whole frame.
    pub fn rect(&self) -> Rect {
        Rect { x: 0, y: 0, width: self.width, height: self.height }
    }

    /// Every pixel, row after row, with no padding.
    pub fn pixels(&self) -> &[u32] {
        &bytemuck::cast_slice(&self.lines)[..self.width as usize * self.height as usize]
    }

    /// The same as [`Self::pixels`], to draw into.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        &mut bytemuck::cast_slice_mut(&mut self.lines)[..self.width as usize * self.height as usize]
    }

    /// Red, green and blue at a pixel.
    ///
    /// # Panics
    /// If the pixel is outside the frame.
    pub fn rgb(&self, x: u32, y: u32) -> [u8; 3] {
        assert!(x < self.width && y < self.height, "pixel ({x}, {y}) is outside the frame");
        channels(self.pixels()[y as usize * self.width as usize + x as usize])
    }

    /// Encodes it as an 8-bit RGB PNG.
    pub fn write_png(&self, out: impl Write) -> std::io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        let bytes: Vec<u8> = self.pixels().iter().flat_map(|&pixel| channels(pixel)).collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&bytes)?;
        Ok(writer.finish()?)
    }
}

fn channels(pixel: u32) -> [u8; 3] {
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}
