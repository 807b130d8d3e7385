//! The surface that is drawn on, and the record of where.

use glam::Vec2;

use super::Rgba;
use super::colour::over;
use super::glyphs::Glyphs;
use crate::Rect;

/// A rectangle in pixels from the top left, which need not be whole.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Area {
    /// From its top left corner.
    pub fn new(corner: Vec2, size: Vec2) -> Self {
        Self { min: corner, max: corner + size }
    }

    /// From its centre.
    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self::new(centre - size / 2.0, size)
    }

    /// Its width and height, in pixels.
    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    /// Midway between its corners.
    pub fn centre(&self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// The top and left edges count as inside, and the other two do not.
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
    pub(super) touched: &'a mut Vec<Rect>,
}

impl Canvas<'_> {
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
        for row in rect.rows(self.size[0]) {
            self.pixels[row].iter_mut().for_each(|pixel| *pixel = over(ink, *pixel));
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
        if !self.touched.iter().rev().take(8).any(|earlier| holds(earlier, &rect)) {
            self.touched.push(rect);
        }
        Some(rect)
    }
}

pub(super) fn holds(outer: &Rect, inner: &Rect) -> bool {
    outer.x <= inner.x
        && outer.y <= inner.y
        && outer.x + outer.width >= inner.x + inner.width
        && outer.y + outer.height >= inner.y + inner.height
}
