//! A plate of headings, figures and paragraphs.

use chicane_engine::overlay::Rgba;
use chicane_view::hud::Pen;
use glam::{Vec2, vec2};

/// Of the card that stands to the right of a page's rows.
pub(super) const CORNER: Vec2 = vec2(20.0, -200.0);
pub(super) const WIDTH: f32 = 540.0;
pub(super) const LINE: f32 = 31.0;
const MARGIN: f32 = 24.0;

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
        self.pen.text_within(label, self.at, 0.6 * self.width, self.pen.label(22.0));
        let (right, style) = (self.at + Vec2::X * self.width, self.pen.figures(23.0).right());
        self.pen.text_within(value, right, 0.7 * self.width, style);
        self.at.y += LINE;
    }

    /// Takes exactly so many lines.
    pub(super) fn paragraph(&mut self, text: &str, lines: usize) {
        let (style, mut rest) = (self.pen.words(20.0).face(Default::default()), text.trim());
        for line in 1..=lines {
            let room = self.width * self.pen.unit;
            let mut fits = |end: &usize| self.pen.canvas.text_width(&rest[..*end], style) <= room;
            let ends = rest.match_indices(' ').map(|it| it.0).chain([rest.len()]);
            let end = ends
                .take_while(|end| fits(end))
                .last()
                .filter(|_| line < lines)
                .unwrap_or(rest.len());
            self.pen.text_within(&rest[..end], self.at, self.width, style);
            (rest, self.at.y) = (rest[end..].trim_start(), self.at.y + 25.0);
        }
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
