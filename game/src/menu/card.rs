//! A plate of headings, figures and paragraphs.

use chicane_engine::overlay::Rgba;
use chicane_view::hud::Pen;
use glam::{Vec2, vec2};

/// Of the card that stands to the right of a page's rows.
pub(super) const CORNER: Vec2 = vec2(20.0, -200.0);
pub(super) const WIDTH: f32 = 540.0;
pub(super) const LINE: f32 = 31.0;
const MARGIN: f32 = 24.0;
/// Between a label and its figure.
const GAP: f32 = 14.0;

/// A plate that is filled from the top down.
pub(super) struct Card<'a, 'p, 'c> {
    pub(super) pen: &'a mut Pen<'p, 'c>,
    /// The left end of the middle of the next line.
    pub(super) at: Vec2,
    pub(super) width: f32,
}

impl<'a, 'p, 'c> Card<'a, 'p, 'c> {
    pub(super) fn new(pen: &'a mut Pen<'p, 'c>, corner: Vec2, size: Vec2) -> Self {
        pen.panel(corner, size, 8.0, pen.palette.panel.faded(0.93));
        Self { pen, at: corner + vec2(MARGIN, 30.0), width: size.x - 2.0 * MARGIN }
    }

    pub(super) fn heading(&mut self, text: &str) {
        let style = self.pen.figures(32.0).coloured(self.pen.palette.accent);
        self.pen.text_within(text, self.at, self.width, style);
        self.at.y += 40.0;
    }

    pub(super) fn figure(&mut self, label: &str, value: &str) {
        let styles = [self.pen.label(22.0), self.pen.figures(23.0).right()];
        let wanted = [self.pen.text_width(label, styles[0]), self.pen.text_width(value, styles[1])];
        // Where both do not fit, each gives up the same share.
        let share = ((self.width - GAP) / (wanted[0] + wanted[1])).min(1.0);
        self.pen.text_within(label, self.at, share * wanted[0] + 1.0, styles[0]);
        let right = self.at + Vec2::X * self.width;
        self.pen.text_within(value, right, share * wanted[1] + 1.0, styles[1]);
        self.at.y += LINE;
    }

    /// Points at the next line if it is the player's own, which colour alone must not say.
    pub(super) fn mark_own(&mut self, is_own: bool) {
        if is_own {
            self.pen.pointer(self.at - Vec2::X * 13.0);
        }
    }

    /// Takes the room of so many lines. Longer text is set smaller, on more of them.
    pub(super) fn paragraph(&mut self, text: &str, lines: usize) {
        let height = 25.0 * lines as f32;
        let style = self.pen.words(20.0).face(Default::default());
        self.pen.paragraph(text, self.at - Vec2::Y * 12.5, vec2(self.width, height), style);
        self.at.y += height;
        self.at.y += 8.0;
    }
}

pub(super) fn error_card(pen: &mut Pen, heading: &str, text: &str) {
    let mut card = Card::new(pen, CORNER, vec2(WIDTH, 170.0));
    card.heading(heading);
    card.paragraph(text, 4);
}

/// The plate and the ink of a row on a card.
pub(super) fn row_colours(pen: &Pen, is_chosen: bool) -> (Rgba, Rgba) {
    let palette = pen.palette;
    if is_chosen { (palette.text, palette.panel) } else { (palette.text.faded(0.06), palette.text) }
}
