//! The surface that is drawn on, and the record of where.

use std::ops::Range;

use glam::Vec2;

use super::Rgba;
use super::colour::over;
use super::text::Glyphs;
use crate::Rect;

/// A rectangle in pixels from the top left, which need not be whole.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub min: Vec2,
    pub max: Vec2,
}

impl Area {
    pub fn new(corner: Vec2, size: Vec2) -> Self {
        Self { min: corner, max: corner + size }
    }

    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self::new(centre - size / 2.0, size)
    }

    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(&self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub fn contains(&self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// Larger by `margin` on every side.
    #[must_use]
    pub fn grown(&self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }
}

/// Draws on a frame or a sprite. Whatever falls outside is clipped.
pub struct Canvas<'a> {
    pub(super) pixels: &'a mut [u32],
    pub(super) size: [u32; 2],
    pub(super) glyphs: &'a mut Glyphs,
    touched: &'a mut Vec<Rect>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(
        pixels: &'a mut [u32],
        size: [u32; 2],
        glyphs: &'a mut Glyphs,
        touched: &'a mut Vec<Rect>,
    ) -> Self {
        Self { pixels, size, glyphs, touched }
    }

    /// In pixels.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.size[0] as f32, self.size[1] as f32)
    }

    /// A rectangle with square corners, rounded to whole pixels.
    pub fn fill(&mut self, area: Area, colour: Rgba) {
        let Some(rect) = self.touch(Area { min: area.min.round(), max: area.max.round() }) else {
            return;
        };
        let ink = colour.premultiplied();
        for y in rect.y..rect.y + rect.height {
            let row = &mut self.pixels[span(self.size[0], &rect, y)];
            row.iter_mut().for_each(|pixel| *pixel = over(ink, *pixel));
        }
    }

    /// Marks an area as drawn on, and returns the pixels of it that are on the canvas.
    pub(super) fn touch(&mut self, area: Area) -> Option<Rect> {
        if !(area.min.is_finite() && area.max.is_finite()) {
            return None;
        }
        let [min, max] = [area.min.floor(), area.max.ceil()]
            .map(|it| it.clamp(Vec2::ZERO, self.size()).as_uvec2());
        let size = max.saturating_sub(min);
        let rect = Rect { x: min.x, y: min.y, width: size.x, height: size.y };
        if size.min_element() == 0 {
            return None;
        }
        if !self.touched.iter().rev().take(8).any(|it| holds(it, &rect)) {
            self.touched.push(rect);
        }
        Some(rect)
    }
}

/// The pixels of `rect` in row `y` of a picture `width` wide.
pub(super) fn span(width: u32, rect: &Rect, y: u32) -> Range<usize> {
    let first = y as usize * width as usize + rect.x as usize;
    first..first + rect.width as usize
}

pub(super) fn holds(outer: &Rect, inner: &Rect) -> bool {
    outer.x <= inner.x
        && outer.y <= inner.y
        && outer.x + outer.width >= inner.x + inner.width
        && outer.y + outer.height >= inner.y + inner.height
}
