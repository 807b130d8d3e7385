//! Buttons and text for the editor's panels.

use std::ops::Range;

use chicane_content::words::Words;
use chicane_engine::overlay::{Area, Canvas, Face, Rgba, TextStyle};
use glam::{Vec2, vec2};

use super::Action;

pub(super) const INK: Rgba = Rgba::rgb(0x1c2230);
pub(super) const PANEL: Rgba = Rgba::rgb(0x262e40);
pub(super) const RAISED: Rgba = Rgba::rgb(0x3d4964);
pub(super) const PALE: Rgba = Rgba::rgb(0xaab4c8);
pub(super) const ACCENT: Rgba = Rgba::rgb(0xffb81f);
pub(super) const ERROR: Rgba = Rgba::rgb(0xe0403a);
pub(super) const WARNING: Rgba = Rgba::rgb(0xd98410);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Look {
    Plain,
    Lit,
    Disabled,
}

impl Look {
    pub(super) fn lit(is_lit: bool) -> Self {
        if is_lit { Self::Lit } else { Self::Plain }
    }

    pub(super) fn enabled(is_enabled: bool) -> Self {
        if is_enabled { Self::Plain } else { Self::Disabled }
    }
}

/// Draws widgets, and notes where each can be clicked.
pub(super) struct Widgets<'c, 'f> {
    pub(super) canvas: &'c mut Canvas<'f>,
    /// The measure of all sizes, in pixels.
    pub(super) unit: f32,
    /// Multiplies the size of labels and paragraphs.
    pub(super) text_scale: f32,
    pub(super) pointer: Vec2,
    /// Later ones lie on top.
    pub(super) targets: Vec<(Area, Action)>,
    /// What the status line says of the widget under the pointer.
    pub(super) hint: Option<String>,
}

impl Widgets<'_, '_> {
    pub(super) fn style(&self, colour: Rgba) -> TextStyle {
        TextStyle::new(2.4 * self.unit, colour)
    }

    pub(super) fn button(&mut self, area: Area, label: &str, look: Look, action: Action) {
        let (ground, ink) = match look {
            Look::Lit => (ACCENT, INK),
            Look::Disabled => (Rgba::rgb(0x2c3548), PALE.faded(0.5)),
            Look::Plain if area.contains(self.pointer) => (Rgba::rgb(0x566488), Rgba::WHITE),
            Look::Plain => (RAISED, Rgba::WHITE),
        };
        self.canvas.panel(area, 0.6 * self.unit, ground);
        self.label(
            label,
            area.centre(),
            area.size().x - 0.6 * self.unit,
            self.style(ink).centred(),
        );
        self.targets.push((area, action));
    }

    pub(super) fn heading(&self) -> TextStyle {
        TextStyle::new(2.8 * self.unit, Rgba::WHITE).face(Face::Bold)
    }

    /// Has the status line say something while the pointer is in `area`.
    pub(super) fn explain(&mut self, area: Area, hint: &str) {
        if area.contains(self.pointer) {
            self.hint = Some(hint.replace('`', "").replace('\n', " ")).filter(|it| !it.is_empty());
        }
    }

    /// Down the right of `area`, if not all of `count` rows are among those that are `shown`.
    pub(super) fn scroll_bar(&mut self, area: Area, shown: Range<usize>, count: usize) {
        if shown.len() < count {
            let y = |row: usize| area.min.y + area.size().y * row as f32 / count as f32;
            let (left, right) = (area.max.x - 0.7 * self.unit, area.max.x - 0.2 * self.unit);
            let bar = Area { min: vec2(left, y(shown.start)), max: vec2(right, y(shown.end)) };
            self.canvas.panel(bar, self.unit, PALE.faded(0.6));
        }
    }

    /// A button as wide as the message on it, at `corner`, which then moves on past it.
    pub(super) fn next_button(
        &mut self,
        corner: &mut Vec2,
        message: &str,
        look: Look,
        action: Action,
    ) {
        let label = &Words::current().format(message, []);
        let width = self.canvas.text_width(label, self.style(INK)) + 3.0 * self.unit;
        self.button(Area::new(*corner, vec2(width, 4.0 * self.unit)), label, look, action);
        corner.x += width + 0.7 * self.unit;
    }

    /// One line, made to fit.
    pub(super) fn label(&mut self, text: &str, at: Vec2, width: f32, mut style: TextStyle) {
        style.size *= self.text_scale;
        self.canvas.text_within(text, at, width, style);
    }

    /// Lines round the middle of `area`, made to fit it. `style` is a centred one.
    pub(super) fn block(&mut self, text: &str, area: Area, mut style: TextStyle) {
        style.size *= self.text_scale;
        // No box holds more bytes than this, and wrapping takes time.
        let text = &text[..text.floor_char_boundary(1000)];
        let (size, lead) = (area.size(), |style: TextStyle| 1.1 * style.size);
        let room = |style| (size.y / lead(style)) as usize;
        let style = self
            .canvas
            .shrink(style, |it, style| it.wrap(text, size.x, style).len() <= room(style));
        let mut lines = self.canvas.wrap(text, size.x, style);
        // The last line takes all that is left, and is cut.
        let rest = lines.split_off(lines.len().min(room(style)).saturating_sub(1)).join(" ");
        let mut at = area.centre() - Vec2::Y * lead(style) * lines.len() as f32 / 2.0;
        for line in lines.into_iter().chain([rest.as_str()]) {
            let line = self.canvas.shorten(line, size.x, style);
            self.canvas.text(&line, at, style);
            at.y += lead(style);
        }
    }

    /// Wraps text from `at` downwards, and moves `at` to the line after it.
    pub(super) fn paragraph(
        &mut self,
        text: &str,
        at: &mut Vec2,
        corner: Vec2,
        mut style: TextStyle,
    ) {
        style.size *= self.text_scale;
        for line in self.canvas.wrap(text, corner.x - at.x, style) {
            if at.y + style.size / 2.0 < corner.y {
                self.canvas.text(line, *at, style);
                at.y += style.size * 1.1;
            }
        }
    }
}
