//! The side panel's rows: the selection's fields, and the list that one of them drops down.

use std::collections::BTreeSet;

use chicane_content::tr;
use chicane_content::words::Words;
use chicane_data::printable;
use chicane_engine::overlay::{Area, Rgba};
use glam::{Vec2, vec2};

use super::entry::Entry;
use super::item::{Item, Kind};
use super::schema::{Field, Form};
use super::version::value_at;
use super::widgets::{ACCENT, INK, Look, PALE, PANEL, RAISED, Widgets};
use super::{Action, Editor, fault_list, fields, values};

/// In units.
pub(super) const ROW: f32 = 3.8;
const HEAD: f32 = 5.4;
/// The most choices that show at once.
const CHOICES: usize = 12;
/// A text's box takes another row for each so many characters, up to so many more rows.
const ROW_OF_TEXT: usize = 32;
const MORE_ROWS: usize = 5;

#[derive(Default)]
pub(super) struct Inspector {
    /// In rows.
    pub(super) scroll: usize,
    /// The headings that are unfolded.
    pub(super) open: BTreeSet<&'static str>,
    /// What it last showed.
    kind: Option<Kind>,
}

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Field(&'static Field),
    /// More room for the field above.
    More,
    Heading(&'static str),
    /// The messages of its label and its hint.
    Button([&'static str; 2], Action),
}

impl Editor {
    fn rows(&self) -> Vec<Row> {
        let (item, mut rows) = (self.selection.primary(), Vec::new());
        if item.kind.is_point() && self.selection.alike().len() > 2 {
            rows.push(Row::Button(
                ["editor-straighten", "editor-hint-straighten"],
                Action::Straighten,
            ));
        }
        if item.kind == Kind::Branch && self.document.list(Kind::BranchPoint(item.index)).is_empty()
        {
            rows.push(Row::Button(
                ["editor-give-points", "editor-hint-give-points"],
                Action::GivePoints,
            ));
        }
        'fields: for field in self.fields() {
            let group = fields::group(item.kind, field).unwrap_or_default();
            let ends = group.match_indices('.').map(|(end, _)| end).chain([group.len()]);
            // The headings that it is under, from the outermost.
            for heading in ends.filter(|&end| end > 0).map(|end| &group[..end]) {
                if !rows.contains(&Row::Heading(heading)) {
                    rows.push(Row::Heading(heading));
                }
                if !self.inspector.open.contains(heading) {
                    continue 'fields;
                }
            }
            rows.push(Row::Field(field));
            if field.form == Form::Text {
                let text = value_at(self.value_of(item), &field.key).as_str().unwrap_or_default();
                let more = (text.chars().count() / ROW_OF_TEXT).min(MORE_ROWS);
                rows.extend(std::iter::repeat_n(Row::More, more));
            }
        }
        rows
    }

    pub(super) fn visible_fields(&self) -> Vec<&'static Field> {
        let field = |row| if let Row::Field(field) = row { Some(field) } else { None };
        self.rows().into_iter().filter_map(field).collect()
    }

    /// How many rows fit above the list of faults.
    fn room_for_rows(&self) -> usize {
        let units =
            self.layout.side.size().y / self.layout.unit - HEAD - fault_list::least_height(self);
        ((units / ROW) as usize).max(1)
    }

    /// Scrolls to a field's row.
    pub(super) fn reveal(&mut self, field: &'static Field) {
        self.settle_inspector();
        if let Some(row) = self.rows().iter().position(|&row| row == Row::Field(field)) {
            let least = (row + 1).saturating_sub(self.room_for_rows());
            self.inspector.scroll = self.inspector.scroll.clamp(least, row);
        }
    }

    /// Folds a heading, or unfolds it and brings it to the top.
    pub(super) fn fold(&mut self, group: &'static str) {
        if !self.inspector.open.remove(group) {
            self.inspector.open.insert(group);
            let row = self.rows().iter().position(|&row| row == Row::Heading(group));
            self.inspector.scroll = row.unwrap_or(0);
        }
    }

    pub(super) fn settle_inspector(&mut self) {
        let kind = Some(self.selection.primary().kind);
        let is_same = std::mem::replace(&mut self.inspector.kind, kind) == kind;
        let most = self.rows().len().saturating_sub(self.room_for_rows());
        self.inspector.scroll = if is_same { self.inspector.scroll.min(most) } else { 0 };
    }

    fn selection_title(&self) -> String {
        let (item, count) = (self.selection.primary(), self.selection.len());
        match item.kind {
            _ if count > 1 => tr!("editor-selected", count = count),
            Kind::Track => tr!("editor-whole-track"),
            Kind::Point => tr!("editor-point", number = item.index + 1),
            Kind::BranchPoint(branch) => {
                let branch = self.name_of(Kind::Branch.at(branch));
                tr!("editor-branch-point", branch = branch, number = item.index + 1)
            }
            _ => self.name_of(item),
        }
    }
}

pub(super) fn draw(editor: &Editor, ui: &mut Widgets) {
    let (side, unit) = (editor.layout.side, ui.unit);
    ui.canvas.fill(side, PANEL);
    ui.label(
        &editor.selection_title(),
        side.min + vec2(2.0, 2.9) * unit,
        28.0 * unit,
        ui.heading(),
    );
    if editor.selection.primary() != Item::TRACK {
        let area = Area::new(side.min + vec2(31.5, 1.1) * unit, vec2(15.0, 3.6) * unit);
        ui.button(area, &tr!("editor-deselect"), Look::Plain, Action::Deselect);
    }
    let (rows, first) = (editor.rows(), editor.inspector.scroll);
    let shown = first..rows.len().min(first + editor.room_for_rows());
    let top = side.min + vec2(0.0, HEAD * unit);
    let (mut corner, mut open_box) = (top, None);
    let in_sight = rows.get(shown.clone()).unwrap_or_default();
    for (index, &row) in in_sight.iter().enumerate() {
        // A part of the row, between two distances from the left in units.
        let part = |left: f32, right: f32| {
            Area::new(corner + vec2(left, 0.2) * unit, vec2(right - left, ROW - 0.4) * unit)
        };
        match row {
            Row::Field(field) => {
                let more = in_sight[index + 1..].iter().take_while(|&&row| row == Row::More);
                open_box = field_row(editor, ui, field, &part, more.count()).or(open_box);
            }
            Row::More => {}
            Row::Heading(group) => heading_row(editor, ui, group, part(1.0, 46.5)),
            Row::Button([label, hint], action) => {
                let [label, hint] = [label, hint].map(|id| Words::current().format(id, []));
                ui.button(part(2.0, 46.5), &label, Look::Plain, action);
                ui.explain(part(2.0, 46.5), &hint);
            }
        }
        corner.y += ROW * unit;
    }
    ui.scroll_bar(Area { min: top, max: vec2(side.max.x, corner.y) }, shown, rows.len());
    fault_list::draw(editor, ui, Area { min: corner, max: side.max });
    editor.entry.iter().zip(open_box).for_each(|(entry, area)| choices(editor, ui, entry, area));
}

fn left_of(area: Area, margin: f32) -> Vec2 {
    vec2(area.min.x + margin, area.centre().y)
}

fn heading_row(editor: &Editor, ui: &mut Widgets, group: &'static str, area: Area) {
    let ground = RAISED.faded(if area.contains(ui.pointer) { 1.0 } else { 0.45 });
    ui.canvas.panel(area, 0.6 * ui.unit, ground);
    let arrow = if editor.inspector.open.contains(group) { '▾' } else { '▸' };
    let indent = (1.0 + 2.0 * group.matches('.').count() as f32) * ui.unit;
    let text = format!("{arrow}  {}", fields::heading(group));
    ui.canvas.text(&text, left_of(area, indent), ui.style(Rgba::WHITE));
    ui.targets.push((area, Action::Fold(group)));
}

/// Returns its box, if that is being typed in.
fn field_row(
    editor: &Editor,
    ui: &mut Widgets,
    field: &'static Field,
    part: &dyn Fn(f32, f32) -> Area,
    more_rows: usize,
) -> Option<Area> {
    let (item, unit) = (editor.selection.primary(), ui.unit);
    let letter = fields::letter(item.kind, field);
    let room = if letter.is_some() { 13.5 } else { 16.2 } * unit;
    ui.label(
        &fields::label(&field.key),
        left_of(part(2.0, 16.0), 0.0),
        room,
        ui.style(Rgba::WHITE),
    );
    if let Some(letter) = letter.map(|it| it.to_uppercase().to_string()) {
        ui.canvas.text(&letter, part(16.0, 18.0).centre(), ui.style(PALE.faded(0.8)).centred());
    }
    ui.explain(part(0.0, 48.0), field.about);
    let steps = field.steps();
    let mut area = if steps { part(22.6, 39.4) } else { part(18.6, 43.4) };
    area.max.y += more_rows as f32 * ROW * unit;
    if steps {
        ui.button(part(18.6, 22.2), "−", Look::Plain, Action::Step(field, -1));
        ui.button(part(39.8, 43.4), "+", Look::Plain, Action::Step(field, 1));
    }
    let own = |item| value_at(editor.value_of(item), &field.key);
    let alike = editor.selection.alike();
    let is_given = alike.iter().any(|&item| !own(item).is_null());
    if is_given && editor.can_reset(field) {
        let cross = part(43.6, 47.0);
        let ink = if cross.contains(ui.pointer) { Rgba::WHITE } else { PALE.faded(0.7) };
        ui.canvas.text("×", cross.centre(), ui.style(ink).centred());
        ui.targets.push((cross, Action::Reset(field)));
        ui.explain(cross, &tr!("editor-hint-reset"));
    }
    let is_flag = field.form == Form::Flag;
    ui.targets.push((area, if is_flag { Action::Step(field, 1) } else { Action::Type(field) }));
    if let Some(entry) = editor.entry.as_ref().filter(|entry| entry.field == field) {
        text_box(ui, entry, area);
        return Some(area);
    }
    ui.canvas.panel(area, 0.6 * unit, if area.contains(ui.pointer) { Rgba::BLACK } else { INK });
    let text = match alike.iter().all(|&other| own(other) == own(item)) {
        true => values::shown(field, &editor.field_value(item, field)),
        false => tr!("editor-mixed"),
    };
    let style = ui.style(if is_given { ACCENT } else { PALE }).centred();
    let texts = text.split("; ").filter(|_| field.form != Form::Text && text.starts_with('#'));
    let colours: Vec<_> = texts.filter_map(values::colour_in).take(7).collect();
    for (index, &colour) in colours.iter().enumerate() {
        let corner = area.min + vec2(0.5 + 3.4 * index as f32, 0.5) * unit;
        ui.canvas.panel(Area::new(corner, vec2(3.0, 2.4) * unit), 0.4 * unit, colour);
    }
    if more_rows > 0 {
        ui.block(&text, area.grown(-0.5 * unit), style);
    } else if colours.len() < 2 {
        ui.label(&text, area.centre(), area.size().x - unit, style);
    }
    None
}

fn text_box(ui: &mut Widgets, entry: &Entry, area: Area) {
    let (unit, style) = (ui.unit, ui.style(Rgba::WHITE));
    let (room, start) = (area.size().x - 2.0 * unit, left_of(area, unit));
    ui.canvas.panel(area.grown(1.5), 0.7 * unit, ACCENT);
    if entry.is_selected && !entry.text.is_empty() {
        return ui.label(&printable(&entry.text), start, room, style.coloured(INK));
    }
    ui.canvas.panel(area, 0.6 * unit, INK);
    // The caret stays in sight.
    let (before, after) = entry.text.split_at(entry.caret);
    let before = printable(before);
    let ends = before.char_indices().rev().map(|(index, _)| &before[index..]);
    let end = ends.take_while(|end| ui.canvas.text_width(end, style) <= room).last();
    let caret = start + Vec2::X * ui.canvas.text(end.unwrap_or_default(), start, style);
    ui.label(&printable(after), caret, start.x + room - caret.x, style);
    ui.canvas.fill(Area::around(caret, vec2(0.2 * unit, 2.4 * unit).max(Vec2::ONE)), ACCENT);
}

/// Under the box or, with no room there, over it.
fn choices(editor: &Editor, ui: &mut Widgets, entry: &Entry, under: Area) {
    let (matches, unit, side) = (entry.matches(), ui.unit, editor.layout.side);
    let (count, row) = (matches.len().min(CHOICES), 3.3 * unit);
    let first = entry.highlighted.saturating_sub(count / 2).min(matches.len() - count);
    let size = vec2(side.max.x - unit - under.min.x, row * count as f32);
    let fits = under.max.y + size.y + unit < side.max.y;
    let top = if fits { under.max.y + 0.8 * unit } else { under.min.y - 0.8 * unit - size.y };
    let area = Area::new(vec2(under.min.x, top), size);
    if count > 0 {
        ui.canvas.panel(area.grown(0.3 * unit + 1.0), 0.9 * unit, PALE);
        ui.canvas.panel(area.grown(0.3 * unit), 0.8 * unit, INK);
    }
    for (index, choice) in matches.iter().enumerate().skip(first).take(count) {
        let line = Area::new(area.min + Vec2::Y * row * (index - first) as f32, vec2(size.x, row));
        let is_lit = index == entry.highlighted;
        if is_lit || line.contains(ui.pointer) {
            ui.canvas.panel(line, 0.5 * unit, if is_lit { ACCENT } else { RAISED });
        }
        let text = values::shown(entry.field, &choice.value.as_str().into());
        ui.label(
            &text,
            left_of(line, unit),
            size.x - 2.0 * unit,
            ui.style(if is_lit { INK } else { Rgba::WHITE }),
        );
        ui.explain(line, choice.about);
        ui.targets.push((line, Action::Choose(index)));
    }
    ui.scroll_bar(area, first..first + count, matches.len());
}
