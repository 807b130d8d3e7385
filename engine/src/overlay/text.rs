//! Lines of text, each glyph filled once for each size.

use std::borrow::Cow;
use std::collections::HashMap;

use ab_glyph::{Font, ScaleFont};
use glam::{Vec2, vec2};

use super::colour::{over, scale};
use super::fonts::{CAP_HEIGHT, Fonts};
use super::{Area, Canvas, Face, Rgba};
use crate::Rect;

/// In pixels.
const LARGEST: f32 = 1200.0;
/// The cache starts afresh beyond this many bytes, which only resizing a window reaches.
const CACHE_LIMIT: usize = 16 << 20;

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

#[derive(Default)]
struct Glyph {
    advance: f32,
    /// From the pen on the baseline.
    area: Area,
    coverage: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Glyphs {
    /// By face, character, size in half pixels, and whether it starts half way across a pixel.
    cache: HashMap<(Face, char, u16, bool), Glyph>,
    bytes: usize,
}

impl Glyphs {
    fn get(&mut self, character: char, style: &TextStyle, halfway: bool) -> &Glyph {
        if self.bytes > CACHE_LIMIT {
            (self.cache, self.bytes) = Default::default();
        }
        let halves = (style.size.min(LARGEST) * 2.0).round() as u16;
        self.cache.entry((style.face, character, halves, halfway)).or_insert_with(|| {
            let shown = if character.is_control() { ' ' } else { character };
            let (font, id) = Fonts::get().glyph(style.face, shown, f32::from(halves) / 2.0);
            let mut shape = id.with_scale(font.scale());
            shape.position.x = if halfway { 0.5 } else { 0.0 };
            let mut glyph = Glyph { advance: font.h_advance(shape.id), ..Glyph::default() };
            if let Some(outline) = font.font.outline_glyph(shape) {
                let bounds = outline.px_bounds();
                let width = bounds.width() as usize;
                let [min, max] = [bounds.min, bounds.max].map(|corner| vec2(corner.x, corner.y));
                glyph.area = Area { min, max };
                glyph.coverage = vec![0; width * bounds.height() as usize];
                outline.draw(|x, y, share| {
                    glyph.coverage[y as usize * width + x as usize] = (share * 255.0 + 0.5) as u8
                });
            }
            self.bytes += glyph.coverage.len() + size_of::<Glyph>();
            glyph
        })
    }
}

impl Canvas<'_> {
    /// In pixels.
    pub fn text_width(&mut self, text: &str, style: TextStyle) -> f32 {
        text.chars().map(|character| self.glyphs.get(character, &style, false).advance).sum()
    }

    /// Draws one line, with the middle of its capitals at the height of `at`. Returns its width.
    pub fn text(&mut self, text: &str, at: Vec2, style: TextStyle) -> f32 {
        let width = self.text_width(text, style);
        let lead = [0.0, 0.5, 1.0][style.align as usize] * width;
        let pen = vec2(at.x - lead, (at.y + CAP_HEIGHT * style.size / 2.0).round());
        if style.shadow {
            let shade = Rgba::BLACK.faded(0.55 * f32::from(style.colour.0[3]) / 255.0);
            self.write(text, pen + (style.size / 24.0).ceil(), width, style.coloured(shade));
        }
        self.write(text, pen, width, style);
        width
    }

    /// The start of `text` that fits in `width` pixels, ending in an ellipsis if it was cut.
    pub fn shorten<'t>(&mut self, text: &'t str, width: f32, style: TextStyle) -> Cow<'t, str> {
        if self.text_width(text, style) <= width {
            return text.into();
        }
        let mut left = width - self.text_width("…", style);
        let fits = |&character: &char| {
            left -= self.glyphs.get(character, &style, false).advance;
            left >= 0.0
        };
        text.chars().take_while(fits).chain(['…']).collect::<String>().into()
    }

    fn write(&mut self, text: &str, mut pen: Vec2, width: f32, style: TextStyle) {
        let size = vec2(width + 0.6 * style.size, 1.3 * style.size);
        let line = Area::new(pen - vec2(0.25, 1.0) * style.size, size);
        let Some(Rect { x, y, width, height }) = self.touch(line) else { return };
        let clip = Area::new(vec2(x as f32, y as f32), vec2(width as f32, height as f32));
        let ink = style.colour.premultiplied();
        for character in text.chars() {
            let nearest = (pen.x * 2.0).round() / 2.0;
            let glyph = self.glyphs.get(character, &style, nearest.fract() != 0.0);
            let corner = vec2(nearest.floor(), pen.y) + glyph.area.min;
            pen.x += glyph.advance;
            let (min, max) = (corner.max(clip.min), (corner + glyph.area.size()).min(clip.max));
            if !min.cmplt(max).all() {
                continue;
            }
            let (first, size) = (min.as_uvec2(), (max - min).as_uvec2());
            let rect = Rect { x: first.x, y: first.y, width: size.x, height: size.y };
            let (skipped, stride) = ((min - corner).as_uvec2(), glyph.area.size().x as u32);
            for (pixels, row) in rect.rows(self.size[0]).zip(0..) {
                let coverage = &glyph.coverage[((skipped.y + row) * stride + skipped.x) as usize..];
                for (pixel, &share) in self.pixels[pixels].iter_mut().zip(coverage) {
                    *pixel = over(scale(ink, share), *pixel);
                }
            }
        }
    }
}
