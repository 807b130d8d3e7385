//! Draws the HUD's leaning plates and figures, in the layout's units.

use chicane_engine::overlay::{Area, Canvas, Face, Rgba, TextStyle};
use glam::Vec2;

use super::layout::Palette;

/// How far a plate leans for each unit of its height.
const LEAN: f32 = 0.2;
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

    /// Text that is cut short if it is wider than `width`.
    pub fn text_within(&mut self, text: &str, at: Vec2, width: f32, style: TextStyle) {
        let text = self.canvas.shorten(text, width * self.unit, style);
        self.text(&text, at, style);
    }

    /// A parallelogram. `corner` and `size` are those of the rectangle that it leans out of.
    pub fn plate(&mut self, corner: Vec2, size: Vec2, colour: Rgba) {
        self.canvas.parallelogram(Area::new(self.pixel(corner), size * self.unit), LEAN, colour);
    }
}
