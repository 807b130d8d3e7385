//! Smooth-edged shapes, filled by tiny-skia.

use std::ops::Range;

use glam::{Vec2, vec2};
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, PixmapMut, Stroke, Transform,
};

use super::{Area, Canvas, Rgba};

/// Shapes that reach further than this many pixels from the corner are not drawn: the filler's
/// fixed-point arithmetic would overflow.
const FURTHEST: f32 = 1e6;

impl Canvas<'_> {
    /// A rectangle with round corners.
    pub fn panel(&mut self, area: Area, radius: f32, colour: Rgba) {
        let radius = radius.min(area.size().min_element() / 2.0).max(0.0);
        let (Area { min, max }, mut path) = (area, PathBuilder::new());
        path.move_to(min.x + radius, min.y);
        let corners = [vec2(max.x, min.y), max, vec2(min.x, max.y), min];
        for (corner, way) in corners.into_iter().zip([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]) {
            // The control points of the cubic that is nearest to a quarter circle.
            let [from, pull] = [1.0, 0.448].map(|share| corner - way * (radius * share));
            let [push, to] = [0.448, 1.0].map(|share| corner + way.perp() * (radius * share));
            path.line_to(from.x, from.y);
            path.cubic_to(pull.x, pull.y, push.x, push.y, to.x, to.y);
        }
        self.fill_path(path.finish(), colour);
    }

    /// Fills the outline through the corners, by the non-zero winding rule.
    pub fn polygon(&mut self, corners: &[Vec2], colour: Rgba) {
        self.fill_path(through(corners.iter().copied()), colour);
    }

    /// A line through the points, with round ends and joins.
    pub fn line(&mut self, points: &[Vec2], width: f32, colour: Rgba) {
        self.stroke(through(points.iter().copied()), width, LineCap::Round, colour);
    }

    /// Part of a ring, with square ends. Angles are in radians, clockwise from straight up.
    pub fn arc(&mut self, centre: Vec2, radius: f32, angles: Range<f32>, width: f32, colour: Rgba) {
        let sweep = angles.end - angles.start;
        let steps = (sweep.abs() * radius.max(1.0).sqrt() * 1.5).clamp(1.0, 256.0).ceil();
        let point = |step: u32| {
            let (sin, cos) = (angles.start + sweep * step as f32 / steps).sin_cos();
            centre + vec2(sin, -cos) * radius
        };
        self.stroke(through((0..=steps as u32).map(point)), width, LineCap::Butt, colour);
    }

    fn stroke(&mut self, path: Option<Path>, width: f32, line_cap: LineCap, colour: Rgba) {
        let pen = Stroke { width, line_cap, line_join: LineJoin::Round, ..Stroke::default() };
        self.fill_path(path.filter(is_near).and_then(|path| path.stroke(&pen, 1.0)), colour);
    }

    fn fill_path(&mut self, path: Option<Path>, Rgba([red, green, blue, alpha]): Rgba) {
        let Some(path) = path.filter(is_near) else { return };
        if self.touch(bounds(&path).grown(1.0)).is_none() {
            return;
        }
        let mut paint = Paint::default();
        // A pixel's bytes lie blue first, where tiny-skia expects red.
        paint.set_color_rgba8(blue, green, red, alpha);
        let bytes = bytemuck::cast_slice_mut(self.pixels);
        if let Some(mut pixmap) = PixmapMut::from_bytes(bytes, self.size[0], self.size[1]) {
            pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
        }
    }
}

fn bounds(path: &Path) -> Area {
    let rect = path.bounds();
    Area { min: vec2(rect.left(), rect.top()), max: vec2(rect.right(), rect.bottom()) }
}

fn is_near(path: &Path) -> bool {
    let Area { min, max } = bounds(path);
    min.abs().max(max.abs()).max_element() < FURTHEST
}

fn through(mut points: impl Iterator<Item = Vec2>) -> Option<Path> {
    let (mut path, first) = (PathBuilder::new(), points.next()?);
    path.move_to(first.x, first.y);
    points.for_each(|point| path.line_to(point.x, point.y));
    path.finish()
}
