//! The pause menu, with the controls beside it.

use chicane_engine::overlay::Area;
use glam::{Vec2, vec2};

use crate::camera::FollowCamera;
use crate::hud::Pen;

const ROW: Vec2 = vec2(350.0, 46.0);
const CORNER: Vec2 = vec2(-410.0, -90.0);
const ITEMS: [Item; 5] = [Item::Resume, Item::Restart, Item::Camera, Item::Field, Item::Quit];
/// Each action, with its keys and its place on a pad.
const CONTROLS: [[&str; 3]; 8] = [
    ["", "KEYS", "PAD"],
    ["Steer", "← →  or  A D", "Left stick"],
    ["Accelerate", "↑  or  W", "Right trigger"],
    ["Brake, reverse", "↓  or  S", "Left trigger"],
    ["Handbrake", "Space", "B"],
    ["Manual gears", "Q  E", "Bumpers"],
    ["Back to the road", "R", "Y"],
    ["Camera", "C", "Select"],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Item {
    Resume,
    Restart,
    Camera,
    Field,
    Quit,
}

#[derive(Default)]
pub(super) struct Menu {
    chosen: usize,
    /// Where each item was last drawn, in pixels.
    areas: [Area; ITEMS.len()],
}

impl Menu {
    pub(super) fn chosen(&self) -> Item {
        ITEMS[self.chosen]
    }

    pub(super) fn move_by(&mut self, rows: isize) {
        self.chosen = (self.chosen as isize + rows).rem_euclid(ITEMS.len() as isize) as usize;
    }

    /// Chooses the item under the mouse, and says whether there is one.
    pub(super) fn point_at(&mut self, pixel: Vec2) -> bool {
        let under = self.areas.iter().position(|area| area.contains(pixel));
        self.chosen = under.unwrap_or(self.chosen);
        under.is_some()
    }

    /// The pen's origin is the middle of the picture.
    pub(super) fn draw(&mut self, pen: &mut Pen, camera: &FollowCamera) {
        pen.text("PAUSED", CORNER + vec2(4.0, -46.0), pen.figures(68.0).shadowed());
        let shade = pen.palette.panel.faded(0.88);
        for (index, item) in ITEMS.into_iter().enumerate() {
            let (name, value) = match item {
                Item::Resume => ("Resume", "Esc"),
                Item::Restart => ("Restart", ""),
                Item::Camera => ("Camera", camera.mode.name()),
                Item::Field => {
                    ("Field of view", if camera.widens_with_speed { "Widens" } else { "Fixed" })
                }
                Item::Quit => ("Quit", "Q"),
            };
            let (plate, ink) = match index == self.chosen {
                true => (pen.palette.accent, pen.palette.panel),
                false => (shade, pen.palette.text),
            };
            let corner = CORNER + vec2(0.0, index as f32 * (ROW.y + 5.0));
            self.areas[index] = Area::new(pen.pixel(corner), ROW * pen.unit);
            pen.plate(corner, ROW, plate);
            pen.text(name, corner + vec2(22.0, ROW.y / 2.0), pen.figures(28.0).coloured(ink));
            let aside = pen.figures(21.0).coloured(ink.faded(0.75)).right();
            pen.text(value, corner + vec2(ROW.x - 20.0, ROW.y / 2.0 + 2.0), aside);
        }

        let corner = CORNER + vec2(ROW.x + 30.0, 0.0);
        pen.canvas.panel(
            Area::new(pen.pixel(corner), vec2(440.0, 250.0) * pen.unit),
            6.0 * pen.unit,
            shade,
        );
        for (row, cells) in CONTROLS.iter().enumerate() {
            for (cell, x) in cells.iter().zip([20.0, 180.0, 312.0]) {
                let style = if row == 0 { pen.label(15.0) } else { pen.words(18.0) };
                pen.text(cell, corner + vec2(x, 23.0 + 29.0 * row as f32), style);
            }
        }
    }
}
