//! The HUD's hand: leaning plates and figures, in the layout's units.

use chicane_engine::overlay::{Area, Canvas, Face, Rgba, TextStyle};
use glam::Vec2;

use super::layout::Palette;

/// How far a plate leans for each unit of its height.
const LEAN: f32 = 0.2;
/// How much of the picture a panel hides.
pub(crate) const PANEL_OPACITY: f32 = 0.74;

/// Draws in units of the layout, from an origin on the canvas.
pub(crate) struct Pen<'a, 'c> {
    pub(crate) canvas: &'a mut Canvas<'c>,
    pub(crate) palette: Palette,
    /// In pixels.
    pub(crate) origin: Vec2,
    /// Pixels to the unit.
    pub(crate) unit: f32,
}

impl Pen<'_, '_> {
    pub(crate) fn pixel(&self, at: Vec2) -> Vec2 {
        self.origin + at * self.unit
    }

    pub(crate) fn figures(&self, size: f32) -> TextStyle {
        TextStyle::new(size * self.unit, self.palette.text).face(Face::Display)
    }

    pub(crate) fn words(&self, size: f32) -> TextStyle {
        self.figures(size).face(Face::Bold)
    }

    /// For a word that only names the figure beside it.
    pub(crate) fn label(&self, size: f32) -> TextStyle {
        self.figures(size).coloured(self.palette.text.faded(0.7))
    }

    pub(crate) fn shade(&self) -> Rgba {
        self.palette.panel.faded(PANEL_OPACITY)
    }

    /// Returns the text's width.
    pub(crate) fn text(&mut self, text: &str, at: Vec2, style: TextStyle) -> f32 {
        self.canvas.text(text, self.pixel(at), style) / self.unit
    }

    /// Text that is cut short if it is wider than `width`.
    pub(crate) fn text_within(&mut self, text: &str, at: Vec2, width: f32, style: TextStyle) {
        let text = self.canvas.shorten(text, width * self.unit, style);
        self.text(&text, at, style);
    }

    /// A parallelogram. `corner` and `size` are those of the rectangle that it leans out of.
    pub(crate) fn plate(&mut self, corner: Vec2, size: Vec2, colour: Rgba) {
        self.canvas.plate(Area::new(self.pixel(corner), size * self.unit), LEAN, colour);
    }
}
