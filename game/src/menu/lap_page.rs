//! The page that compares two laps.

use chicane_engine::overlay::Sprite;
use chicane_view::LapChart;
use chicane_view::hud::{Pen, Units};
use glam::{Vec2, vec2};

/// From the middle of the picture.
const CORNER: Vec2 = vec2(-580.0, -350.0);
const SIZE: Vec2 = vec2(1160.0, 540.0);

/// A chart has thousands of strokes, so it is drawn once for each size of picture.
pub(super) struct LapPage {
    chart: LapChart,
    /// With the pen's unit that it is for.
    picture: Option<(f32, Sprite)>,
}

impl LapPage {
    pub(super) fn new(chart: LapChart) -> Self {
        Self { chart, picture: None }
    }

    pub(super) fn draw(&mut self, pen: &mut Pen, units: Units) {
        let (palette, unit, corner) = (pen.palette, pen.unit, pen.pixel(CORNER));
        self.picture.take_if(|(drawn_for, _)| *drawn_for != unit);
        let (_, picture) = self.picture.get_or_insert_with(|| {
            let picture = pen.canvas.sprite(SIZE * unit, |canvas| {
                let pen = &mut Pen { canvas, palette, origin: Vec2::ZERO, unit };
                pen.panel(Vec2::ZERO, SIZE, 8.0, palette.panel);
                self.chart.draw(pen, SIZE, units);
            });
            (unit, picture)
        });
        pen.canvas.blit(picture, corner);
    }
}
