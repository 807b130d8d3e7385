//! The two shapes that a HUD draws by the dozen. Filled row by row, they cost a tenth of a path.

use glam::{Vec2, vec2};

use super::colour::{over, scale};
use super::{Area, Canvas, Rgba};

impl Canvas<'_> {
    /// A filled, anti-aliased circle. Lengths are in pixels.
    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Rgba) {
        let Some(rect) = self.touch(Area::around(centre, Vec2::splat(2.0 * radius + 1.0))) else {
            return;
        };
        let ink = colour.premultiplied();
        for (row, y) in rect.rows(self.size[0]).zip(rect.y..) {
            for (pixel, x) in self.pixels[row].iter_mut().zip(rect.x..) {
                let distance = (vec2(x as f32, y as f32) + 0.5).distance(centre);
                *pixel = over(covering(ink, radius + 0.5 - distance), *pixel);
            }
        }
    }

    /// A rectangle of whole rows that leans right by `lean` pixels for each pixel up from its middle.
    pub fn parallelogram(&mut self, area: Area, lean: f32, colour: Rgba) {
        let reach = lean.abs() * area.size().y / 2.0 + 1.0;
        let bounds = Area {
            min: vec2(area.min.x - reach, area.min.y.round()),
            max: vec2(area.max.x + reach, area.max.y.round()),
        };
        let Some(rect) = self.touch(bounds) else { return };
        let ink = colour.premultiplied();
        for (row, y) in rect.rows(self.size[0]).zip(rect.y..) {
            let row = &mut self.pixels[row];
            let shift = lean * (area.centre().y - y as f32 - 0.5) - rect.x as f32;
            let (left, right) = (area.min.x + shift, area.max.x + shift);
            let end = (right as usize).min(row.len());
            let first = (left.ceil() as usize).min(end);
            row[first..end].iter_mut().for_each(|pixel| *pixel = over(ink, *pixel));
            for x in first.checked_sub(1).into_iter().chain((end < row.len()).then_some(end)) {
                let share = right.min(x as f32 + 1.0) - left.max(x as f32);
                row[x] = over(covering(ink, share), row[x]);
            }
        }
    }
}

/// The ink on a pixel of which `share` is inside a shape.
fn covering(ink: u32, share: f32) -> u32 {
    scale(ink, (share * 255.0 + 0.5) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Frame;
    use crate::overlay::Overlay;

    fn inked(draw: impl FnOnce(&mut Canvas)) -> f32 {
        let mut frame = Frame::new(60, 40);
        draw(&mut Overlay::default().on(&mut frame));
        frame.pixels().iter().map(|pixel| (pixel & 255) as f32 / 255.0).sum()
    }

    #[test]
    fn each_shape_lays_down_its_own_area_of_ink() {
        let disc = inked(|canvas| canvas.disc(vec2(30.3, 20.6), 10.0, Rgba::WHITE));
        assert!((disc - 314.2).abs() < 1.5, "{disc}");
        let parallelogram = |x| {
            inked(|it| {
                it.parallelogram(Area::new(vec2(x, 5.0), vec2(20.4, 30.0)), 0.2, Rgba::WHITE)
            })
        };
        assert!((parallelogram(12.3) - 612.0).abs() < 1.0, "{}", parallelogram(12.3));
        for (x, share) in [(-10.2, 0.5), (49.8, 0.5), (-500.0, 0.0), (f32::NAN, 0.0)] {
            assert!((parallelogram(x) - 612.0 * share).abs() < 1.0, "{} at {x}", parallelogram(x));
        }
    }
}
