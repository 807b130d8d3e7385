//! A page's rows on the screen, and which of them the mouse is on.

use std::ops::Range;

use chicane_engine::overlay::Area;
use chicane_view::hud::Pen;
use glam::{Vec2, vec2};

use super::layout::PageLayout;
use crate::store::KEY_SLOTS;

/// The tallest that a row is, the gap under it, and the lowest that rows reach.
const ROW: f32 = 48.0;
const GAP: f32 = 4.0;
const BOTTOM: f32 = 290.0;
/// The share of a row that a value takes, and that four bindings do.
const VALUE: f32 = 0.62;
const CELLS: f32 = 0.72;
const ARROW: f32 = 46.0;
/// The widest that a heading is.
const HEADING: f32 = 410.0;

/// What a row shows beside its label.
pub(super) enum Shown {
    Nothing,
    Text(String),
    /// Between two arrows.
    Value(String),
    Cells([String; 2 * KEY_SLOTS]),
}

/// A part of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part {
    Label,
    Arrow(i32),
    Cell(usize),
    /// The picture of what is so many places on in the row's list.
    Picture(i32),
}

/// Where each part of each row was last drawn, in pixels. Later ones lie on top.
#[derive(Default)]
pub(super) struct Column(Vec<(Area, usize, Part)>);

impl Column {
    pub(super) fn under(&self, pixel: Vec2) -> Option<(usize, Part)> {
        self.0.iter().rfind(|it| it.0.contains(pixel)).map(|it| (it.1, it.2))
    }

    /// Call this after [`Self::draw`].
    pub(super) fn add_picture(&mut self, area: Area, row: usize, by: i32) {
        self.0.push((area, row, Part::Picture(by)));
    }

    /// `cursor` is a row and a cell. Returns the left end of the line below the last row.
    pub(super) fn draw(
        &mut self,
        pen: &mut Pen,
        page: &PageLayout,
        rows: &[(String, Shown)],
        cursor: (usize, usize),
    ) -> Vec2 {
        let Range { start, end } = page.across();
        let (mut corner, width) = (vec2(start, page.y.unwrap_or(-200.0)), end - start);
        let lettering = pen.figures(64.0).shadowed();
        let heading = page.heading.as_deref().unwrap_or("");
        // It ends before the career's stars, and before the headings of the bindings.
        pen.text_within(heading, corner + vec2(4.0, -50.0), width.min(HEADING), lettering);
        let height = (BOTTOM - corner.y) / rows.len().max(1) as f32 - GAP;
        let size = vec2(width, height.clamp(8.0, ROW).floor());
        self.0.clear();
        for (index, (label, shown)) in rows.iter().enumerate() {
            let (is_chosen, palette) = (index == cursor.0, pen.palette);
            let (plate, ink) = if is_chosen {
                (palette.accent, palette.panel)
            } else {
                (palette.panel.faded(0.93), palette.text)
            };
            pen.plate(corner, size, plate);
            let style = pen.figures(12.0 + size.y / 3.0).coloured(ink);
            let (middle, right) = (corner.y + size.y / 2.0, corner.x + width);
            let mut mark = |pen: &Pen, left: f32, width: f32, part| {
                let (corner, size) = (pen.pixel(vec2(left, corner.y)), vec2(width, size.y + GAP));
                self.0.push((Area::new(corner, size * pen.unit), index, part));
            };
            mark(pen, corner.x, width, Part::Label);
            let (label_width, value_style) = (pen.text_width(label, style), pen.figures(25.0));
            // What the label leaves, unless that is less than a fair share of what both want.
            let mut room_for = |text: &str, style, margins: f32| {
                let (wanted, all) = (pen.text_width(text, style), width - 34.0 - margins);
                let fair = wanted * (all / (wanted + label_width)).min(1.0);
                margins + fair.max(all - label_width).min(VALUE * width - margins)
            };
            let room = match shown {
                Shown::Nothing => 0.0,
                Shown::Text(text) => room_for(text, style, 26.0),
                Shown::Value(value) => room_for(value, value_style, 2.0 * ARROW - 14.0).min(330.0),
                Shown::Cells(_) => CELLS * width,
            };
            pen.text_within(label, vec2(corner.x + 22.0, middle), width - room - 33.0, style);
            match shown {
                Shown::Nothing => {}
                Shown::Text(text) => {
                    pen.text_within(text, vec2(right - 22.0, middle), room - 25.0, style.right());
                }
                Shown::Value(value) => {
                    let faint = ink.faded(if is_chosen { 1.0 } else { 0.45 });
                    let arrows = pen.words(19.0).coloured(faint).centred();
                    for (left, arrow, by) in [(right - room, "◀", -1), (right - ARROW, "▶", 1)]
                    {
                        pen.text(arrow, vec2(left + ARROW / 2.0, middle), arrows);
                        mark(pen, left, ARROW, Part::Arrow(by));
                    }
                    let place = vec2(right - room / 2.0, middle);
                    let lettering = value_style.coloured(ink).centred();
                    pen.text_within(value, place, room - 2.0 * ARROW + 15.0, lettering);
                }
                Shown::Cells(cells) => {
                    let each = CELLS * width / cells.len() as f32;
                    for (cell, text) in cells.iter().enumerate() {
                        let left = right - each * (cells.len() - cell) as f32;
                        let is_on = is_chosen && cell == cursor.1;
                        if is_on {
                            let inset = vec2(8.0, 2.0);
                            let (at, size) = (vec2(left, corner.y), vec2(each, size.y));
                            pen.plate(at + inset, size - 2.0 * inset, palette.panel);
                        }
                        let style = pen
                            .words(21.0)
                            .coloured(if is_on { palette.text } else { ink })
                            .centred();
                        pen.text_within(text, vec2(left + each / 2.0, middle), each - 20.0, style);
                        mark(pen, left, each, Part::Cell(cell));
                    }
                }
            }
            corner.y += size.y + GAP;
        }
        corner
    }
}
