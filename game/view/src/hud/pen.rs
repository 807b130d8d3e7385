//! Draws the HUD's leaning plates and figures, in the layout's units.

use chicane_engine::overlay::{Area, Canvas, Face, Rgba, TextStyle};
use glam::Vec2;

use super::layout::Palette;

/// How far a plate leans for each unit of its height.
const LEAN: f32 = 0.2;
/// From one line of a paragraph to the next, as a share of the letters' size.
const LEADING: f32 = 1.25;
/// Large text is so much larger, up to the size beyond which headings are large enough.
const ENLARGEMENT: f32 = 1.25;
const LARGE_ENOUGH: f32 = 35.0;
/// How much of the picture a panel hides.
pub(super) const PANEL_OPACITY: f32 = 0.74;

/// Draws in units of the layout, from an origin on the canvas.
pub struct Pen<'a, 'c> {
    /// What it draws on.
    pub canvas: &'a mut Canvas<'c>,
    /// The layout's colours.
    pub palette: Palette,
    /// In pixels.
    pub origin: Vec2,
    /// Pixels to the unit.
    pub unit: f32,
}

impl Pen<'_, '_> {
    /// The pixel at a place in the layout.
    pub fn pixel(&self, at: Vec2) -> Vec2 {
        self.origin + at * self.unit
    }

    /// An upright box with corners of that radius.
    pub fn panel(&mut self, corner: Vec2, size: Vec2, radius: f32, colour: Rgba) {
        let area = Area::new(self.pixel(corner), size * self.unit);
        self.canvas.panel(area, radius * self.unit, colour);
    }

    /// The style of numbers and headings.
    pub fn figures(&self, size: f32) -> TextStyle {
        let large = (ENLARGEMENT * size).min(LARGE_ENOUGH).max(size);
        let size = if self.palette.comfort.large_text { large } else { size };
        TextStyle::new(size * self.unit, self.palette.text).face(Face::Display)
    }

    /// The style of sentences.
    pub fn words(&self, size: f32) -> TextStyle {
        self.figures(size).face(Face::Bold)
    }

    /// For a word that only names the figure beside it.
    pub fn label(&self, size: f32) -> TextStyle {
        self.figures(size).coloured(self.palette.text.faded(0.7))
    }

    /// The colour of a plate that the picture shows through.
    pub fn shade(&self) -> Rgba {
        self.palette.panel.faded(PANEL_OPACITY)
    }

    /// Returns the text's width.
    pub fn text(&mut self, text: &str, at: Vec2, style: TextStyle) -> f32 {
        self.canvas.text(text, self.pixel(at), style) / self.unit
    }

    /// In units.
    pub fn text_width(&mut self, text: &str, style: TextStyle) -> f32 {
        self.canvas.text_width(text, style) / self.unit
    }

    /// Text that is set smaller if it is wider than `width`, and then cut short. Returns its width.
    pub fn text_within(&mut self, text: &str, at: Vec2, width: f32, style: TextStyle) -> f32 {
        self.canvas.text_within(text, self.pixel(at), width * self.unit, style) / self.unit
    }

    /// Wraps text into a box, in smaller letters if it must.
    pub fn paragraph(&mut self, text: &str, corner: Vec2, size: Vec2, style: TextStyle) {
        let room = size * self.unit;
        let fitting = |style: TextStyle| ((room.y + 1.0) / style.size).max(1.0) as usize;
        let style = self.canvas.shrink(style, |canvas, style| {
            canvas.wrap(text, room.x, style).len() <= fitting(style)
        });
        let lines = self.canvas.wrap(text, room.x, style);
        let count = lines.len().min(fitting(style));
        let pitch = (size.y / count as f32).min(LEADING * style.size / self.unit);
        for row in 0..count {
            let line = if row + 1 == count { &lines[row..].join(" ") } else { lines[row] };
            self.text_within(line, corner + Vec2::Y * pitch * (row as f32 + 0.5), size.x, style);
        }
    }

    /// A parallelogram. `corner` and `size` are those of the rectangle that it leans out of.
    pub fn plate(&mut self, corner: Vec2, size: Vec2, colour: Rgba) {
        self.canvas.parallelogram(Area::new(self.pixel(corner), size * self.unit), LEAN, colour);
    }
}
