//! The rows of pictures that tracks and cars are chosen from.

use std::collections::HashMap;

use chicane_engine::Frame;
use chicane_engine::overlay::{Area, Sprite};
use chicane_view::hud::Pen;
use glam::{Vec2, vec2};

/// Between two pictures, and round the chosen one.
const GAP: f32 = 6.0;
const BORDER: f32 = 3.0;

/// A row of pictures, in the pen's units.
pub(super) struct Strip {
    pub(super) corner: Vec2,
    /// Of each.
    pub(super) size: Vec2,
    pub(super) room: usize,
}

impl Strip {
    /// The places in a list of `count` that it shows: the chosen one and those round it.
    pub(super) fn shown(&self, chosen: usize, count: usize) -> std::ops::Range<usize> {
        let first = chosen.saturating_sub(self.room / 2).min(count.saturating_sub(self.room));
        first..(first + self.room).min(count)
    }
}

/// The pictures of one page, by their place in its list and their width in pixels.
#[derive(Default)]
pub(super) struct Gallery(HashMap<(usize, u32), Sprite>);

impl Gallery {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Draws one, or a blank until there is one. Returns what it covers, in pixels.
    pub(super) fn draw(
        &mut self,
        pen: &mut Pen,
        (index, picture): (usize, Option<&Frame>),
        corner: Vec2,
        size: Vec2,
    ) -> Area {
        let area = Area::new(pen.pixel(corner).round(), (size * pen.unit).round());
        match picture {
            Some(picture) => {
                let sprite = self.0.entry((index, area.size().x as u32));
                let sprite = sprite.or_insert_with(|| Sprite::of_frame(picture, area.size()));
                pen.canvas.blit(sprite, area.min);
            }
            None => pen.canvas.fill(area, pen.palette.text.faded(0.1)),
        }
        area
    }

    /// Returns what each covers, and how many places on from the chosen one it is.
    pub(super) fn draw_strip<'a>(
        &mut self,
        pen: &mut Pen,
        strip: &Strip,
        (chosen, count): (usize, usize),
        picture_of: impl Fn(usize) -> Option<&'a Frame>,
    ) -> Vec<(Area, i32)> {
        let draw = |(slot, index): (usize, usize)| {
            let corner = strip.corner + vec2(slot as f32 * (strip.size.x + GAP), 0.0);
            if index == chosen {
                pen.panel(corner - BORDER, strip.size + 2.0 * BORDER, BORDER, pen.palette.accent);
                pen.panel(corner, strip.size, 0.0, pen.palette.panel);
            }
            let area = self.draw(pen, (index, picture_of(index)), corner, strip.size);
            (area, index as i32 - chosen as i32)
        };
        strip.shown(chosen, count).enumerate().map(draw).collect()
    }
}
