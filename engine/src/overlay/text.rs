//! Lines of text.

use glam::{Vec2, vec2};

use super::colour::{over, scale};
use super::fonts::{CAP_HEIGHT, Fonts};
use super::{Area, Canvas, Face, Lettering, Rgba, transcript};
use crate::Rect;

/// Which part of the text lies at the point that it is drawn at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

/// How a line of text is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    /// The height of a line, in pixels.
    pub size: f32,
    colour: Rgba,
    face: Face,
    align: Align,
    /// Sets the text off from a busy picture.
    shadow: bool,
}

impl TextStyle {
    /// Regular and aligned left, with a line `size` pixels high.
    pub fn new(size: f32, colour: Rgba) -> Self {
        Self { size, colour, face: Face::Regular, align: Align::Left, shadow: false }
    }

    /// In another font.
    #[must_use]
    pub fn face(self, face: Face) -> Self {
        Self { face, ..self }
    }

    /// In another colour.
    #[must_use]
    pub fn coloured(self, colour: Rgba) -> Self {
        Self { colour, ..self }
    }

    /// With the line's middle at the point that it is drawn at.
    #[must_use]
    pub fn centred(self) -> Self {
        Self { align: Align::Centre, ..self }
    }

    /// With the line's end at the point that it is drawn at.
    #[must_use]
    pub fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    /// With a drop shadow, for a busy background.
    #[must_use]
    pub fn shadowed(self) -> Self {
        Self { shadow: true, ..self }
    }
}

impl Canvas<'_> {
    /// In pixels.
    pub fn text_width(&mut self, text: &str, style: TextStyle) -> f32 {
        let font = (style.face, style.size);
        self.glyphs.line(text, font).map(|line| line.advance).unwrap_or_else(|| {
            text.chars().map(|character| self.glyphs.glyph(character, font, false).advance).sum()
        })
    }

    /// Draws one line, with the middle of its capitals at the height of `at`. Returns its width.
    pub fn text(&mut self, text: &str, at: Vec2, style: TextStyle) -> f32 {
        let (width, height) = (self.text_width(text, style), CAP_HEIGHT * style.size);
        let lead = [0.0, 0.5, 1.0][style.align as usize] * width;
        let pen = vec2(at.x - lead, (at.y + height / 2.0).round());
        transcript::note(|kept| {
            let area = Area::new(pen - Vec2::Y * height, vec2(width, height));
            kept.lines.push((text.to_owned(), area, self.size));
        });
        if style.shadow {
            let shade = Rgba::BLACK.faded(0.55 * f32::from(style.colour.0[3]) / 255.0);
            self.write(text, pen + (style.size / 24.0).ceil(), width, style.coloured(shade));
        }
        self.write(text, pen, width, style);
        width
    }

    fn write(&mut self, text: &str, mut pen: Vec2, width: f32, style: TextStyle) {
        // Marks stack higher and lower in some scripts than any Latin letter reaches.
        let reach = if Fonts::can_set(text, style.face) { 0.0 } else { 0.2 * style.size };
        let size = vec2(width + 0.6 * style.size, 1.3 * style.size + 2.0 * reach);
        let line = Area::new(pen - vec2(0.25, 1.0) * style.size - Vec2::Y * reach, size);
        let Some(Rect { x, y, width, height }) = self.touch(line) else { return };
        let clip = Area::new(vec2(x as f32, y as f32), vec2(width as f32, height as f32));
        let (ink, font) = (style.colour.premultiplied(), (style.face, style.size));
        let mut stamp = |lettering: &Lettering, pen: Vec2| {
            let corner = pen + lettering.area.min;
            let (min, max) = (corner.max(clip.min), (corner + lettering.area.size()).min(clip.max));
            if !min.cmplt(max).all() {
                return;
            }
            let (first, size) = (min.as_uvec2(), (max - min).as_uvec2());
            let rect = Rect { x: first.x, y: first.y, width: size.x, height: size.y };
            let (skipped, stride) = ((min - corner).as_uvec2(), lettering.area.size().x as u32);
            for (pixels, row) in rect.rows(self.size[0]).zip(0..) {
                let start = ((skipped.y + row) * stride + skipped.x) as usize;
                for (pixel, &share) in
                    self.pixels[pixels].iter_mut().zip(&lettering.coverage[start..])
                {
                    *pixel = over(scale(ink, share), *pixel);
                }
            }
        };
        if let Some(line) = self.glyphs.line(text, font) {
            return stamp(line, pen.round());
        }
        for character in text.chars() {
            let nearest = (pen.x * 2.0).round() / 2.0;
            let glyph = self.glyphs.glyph(character, font, nearest.fract() != 0.0);
            stamp(glyph, vec2(nearest.floor(), pen.y));
            pen.x += glyph.advance;
        }
    }
}
