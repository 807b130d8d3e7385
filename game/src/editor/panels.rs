//! The editor's layout, and all that surrounds the two views.

use chicane_content::tr;
use chicane_content::words::Words;
use chicane_data::printable;
use chicane_engine::overlay::{Area, Face, Rgba, TextStyle};
use chicane_view::plan;
use glam::{Vec2, Vec3Swizzles, vec2};

use super::fields::{self, Field};
use super::naming::Naming;
use super::widgets::{ACCENT, INK, Look, PALE, PANEL, Widgets};
use super::{Action, Editor, Question, Selection, Tool, marks};

/// In units.
pub(super) const PALETTE_WIDTH: f32 = 31.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Layout {
    /// The measure of all sizes, in pixels.
    pub(super) unit: f32,
    /// The large view, and the small one over the side panel.
    pub(super) main: Area,
    pub(super) inset: Area,
    size: Vec2,
}

impl Layout {
    pub(super) fn new(size: Vec2) -> Self {
        let unit = (size.y / 100.0).min(size.x / 160.0);
        let (top, side) = ((5.6 * unit).round(), (size.x - 48.0 * unit).round());
        let main = Area { min: vec2(0.0, top), max: vec2(side, (size.y - 14.0 * unit).round()) };
        let inset = Area { min: vec2(side, top), max: vec2(size.x, (top + 29.0 * unit).round()) };
        Self { unit, main, inset, size }
    }
}

pub(super) fn draw(editor: &Editor, ui: &mut Widgets) {
    let Layout { unit, main, inset, size } = editor.layout;
    toolbar(editor, ui);
    if editor.tool == Tool::Props && !editor.is_3d {
        palette(editor, ui);
    }
    let side = Area { min: vec2(inset.min.x, inset.max.y), max: size };
    ui.canvas.fill(side, PANEL);
    let mut at = side.min + vec2(2.0, 3.2) * unit;
    inspector(editor, ui, &mut at);
    faults(editor, ui, at, side.max - vec2(2.0, 1.0) * unit);

    let footer = Area { min: vec2(0.0, main.max.y), max: vec2(main.max.x, size.y) };
    ui.canvas.fill(footer, INK);
    if let Some(track) = &editor.document.track {
        let mark = editor.selection.point().and_then(|index| track.points().get(index));
        let area = Area { max: footer.max - vec2(0.0, 3.4 * unit), ..footer };
        plan::draw_profile(ui.canvas, track, area, unit, mark.map(|point| point.distance));
    }
    let hint = match (editor.is_3d, editor.tool) {
        _ if editor.naming.is_some() => tr!("editor-hint-naming"),
        (true, _) => {
            tr!("editor-hint-3d")
        }
        (_, Tool::Points) => {
            tr!("editor-hint-points")
        }
        (_, Tool::Props) => {
            tr!("editor-hint-props")
        }
    };
    let (text, ink) =
        if editor.status.is_empty() { (&hint, PALE) } else { (&editor.status, ACCENT) };
    ui.label(text, vec2(2.0 * unit, size.y - 2.0 * unit), main.max.x - 4.0 * unit, ui.style(ink));
    editor.question.iter().for_each(|question| ask(editor, ui, question));
}

fn toolbar(editor: &Editor, ui: &mut Widgets) {
    let (Layout { unit, main, size, .. }, document) = (editor.layout, &editor.document);
    ui.canvas.fill(Area::new(Vec2::ZERO, vec2(size.x, main.min.y)), INK);
    let other_view = if editor.is_3d { "editor-plan" } else { "editor-3d" };
    let groups: [&[_]; 4] = [
        &[
            ("editor-save", Look::lit(!editor.disk.is_saved(document.text())), Action::Save),
            ("editor-undo", Look::enabled(document.can_undo()), Action::Undo),
            ("editor-redo", Look::enabled(document.can_redo()), Action::Redo),
        ],
        &[
            ("editor-points", Look::lit(editor.tool == Tool::Points), Action::Use(Tool::Points)),
            ("editor-props", Look::lit(editor.tool == Tool::Props), Action::Use(Tool::Props)),
        ],
        &[(other_view, Look::Plain, Action::SwapViews), ("editor-fit", Look::Plain, Action::Fit)],
        &[("editor-drive", Look::enabled(!document.report.has_errors()), Action::Drive)],
    ];
    let mut corner = vec2(unit, 0.8 * unit);
    for group in groups {
        group
            .iter()
            .for_each(|&(label, look, action)| ui.next_button(&mut corner, label, look, action));
        corner.x += 1.8 * unit;
    }
    let length = document
        .track
        .as_ref()
        .map(|it| format!("  ·  {}", tr!("unit-metres", value = it.lap_length().round())));
    let title = editor.disk.name() + &length.unwrap_or_default();
    let at = vec2(size.x - 2.0 * unit, main.min.y / 2.0);
    ui.label(&title, at, at.x - corner.x, ui.style(PALE).right());
}

/// Every kind of prop, down the left of the plan.
fn palette(editor: &Editor, ui: &mut Widgets) {
    let (Layout { unit, main, .. }, kinds) = (editor.layout, fields::names("PropKind"));
    let rows = kinds.len().div_ceil(2);
    let cell = vec2((PALETTE_WIDTH - 1.0) / 2.0, 3.5) * unit;
    let area = Area::new(main.min, cell * vec2(2.0, rows as f32) + unit);
    ui.canvas.fill(area, PANEL);
    for (index, kind) in kinds.into_iter().enumerate() {
        let corner =
            main.min + unit / 2.0 + cell * vec2((index / rows) as f32, (index % rows) as f32);
        let (area, look) = (Area::new(corner, cell), Look::lit(editor.prop_kind == kind));
        ui.button(area.grown(-0.15 * unit), &kind.replace('_', " "), look, Action::Pick(kind));
    }
    // A click between two buttons must not reach the plan beneath.
    ui.targets.push((area, Action::Use(Tool::Props)));
}

fn inspector(editor: &Editor, ui: &mut Widgets, at: &mut Vec2) {
    let (unit, selection) = (ui.unit, editor.selection);
    let title = match selection {
        Selection::Point(0) => tr!("editor-first-point"),
        Selection::Point(index) => tr!("editor-point", number = index + 1),
        Selection::Prop(index) => tr!("editor-prop", number = index + 1),
        Selection::Track => tr!("editor-whole-track"),
    };
    ui.canvas.text(&title, *at, TextStyle::new(2.8 * unit, Rgba::WHITE).face(Face::Bold));
    if selection == Selection::Track {
        next_row(ui, at, ("editor-name", 'n'));
        name(editor, ui, Area::new(*at + vec2(16.5, -1.8) * unit, vec2(27.5, 3.6) * unit));
    } else {
        let area = Area::new(*at + vec2(29.0, -1.8) * unit, vec2(15.0, 3.6) * unit);
        ui.button(area, &tr!("editor-deselect"), Look::Plain, Action::Deselect);
    }
    for &field in Field::of(&editor.document, selection) {
        next_row(ui, at, field.label());
        for (x, sign, by) in [(18.5, "−", -1), (42.0, "+", 1)] {
            let area = Area::around(*at + vec2(x * unit, 0.0), vec2(4.0, 3.6) * unit);
            ui.button(area, sign, Look::Plain, Action::Step(field, by));
        }
        let value = field.shown(&editor.document, selection);
        ui.label(&value, *at + vec2(30.25 * unit, 0.0), 19.0 * unit, ui.style(ACCENT).centred());
    }
    at.y += 6.0 * unit;
}

/// Moves `at` down to a new row, and writes its label and its key.
fn next_row(ui: &mut Widgets, at: &mut Vec2, (label, key): (&str, char)) {
    at.y += 4.4 * ui.unit;
    ui.canvas.text(&Words::shipped().format(label, []), *at, ui.style(Rgba::WHITE));
    let key = key.to_uppercase().to_string();
    ui.canvas.text(&key, *at + vec2(13.5 * ui.unit, 0.0), ui.style(PALE).centred());
}

fn name(editor: &Editor, ui: &mut Widgets, area: Area) {
    let (room, start) =
        (area.size().x - 2.0 * ui.unit, vec2(area.min.x + ui.unit, area.centre().y));
    ui.canvas.panel(area, 0.6 * ui.unit, INK);
    ui.targets.push((area, Action::Rename));
    match &editor.naming {
        None => ui.label(&printable(editor.name()), start, room, ui.style(ACCENT)),
        Some(Naming { text, is_selected: true }) => {
            ui.canvas.panel(area, 0.6 * ui.unit, ACCENT);
            ui.label(&printable(text), start, room, ui.style(INK));
        }
        Some(Naming { text, .. }) => {
            // The end, where the typing is, stays in sight.
            let (text, style) = (printable(text) + "|", ui.style(Rgba::WHITE));
            let ends = text.char_indices().rev().map(|(index, _)| &text[index..]);
            let end = ends.take_while(|end| ui.canvas.text_width(end, style) <= room).last();
            ui.canvas.text(end.unwrap_or_default(), start, style);
        }
    }
}

fn faults(editor: &Editor, ui: &mut Widgets, mut at: Vec2, corner: Vec2) {
    let (unit, faults) = (ui.unit, &editor.document.report.faults);
    let title = match faults.len() {
        _ if editor.document.places().len() < 3 && editor.document.track.is_none() => return,
        count => tr!("editor-faults", count = count),
    };
    ui.canvas.text(&title, at, TextStyle::new(2.8 * unit, Rgba::WHITE).face(Face::Bold));
    at += vec2(4.0, 4.0) * unit;
    for (number, fault) in (1..).zip(faults) {
        if at.y + 3.0 * unit > corner.y {
            break;
        }
        let (top, badge) = (at - vec2(4.0, 1.5) * unit, at - vec2(2.6 * unit, 0.0));
        marks::badge(ui.canvas, number, fault, badge, unit);
        let style = TextStyle::new(2.1 * unit, Rgba::WHITE);
        let text = tr!("editor-fault", line = fault.line, message = &fault.message);
        ui.paragraph(&text, &mut at, corner, style);
        ui.paragraph(&fault.help, &mut at, corner, style.coloured(PALE));
        let area = Area { min: top, max: vec2(corner.x, at.y - unit) };
        ui.targets.extend(fault.position.map(|it| (area, Action::Show(it.xz()))));
        at.y += 1.2 * unit;
    }
}

fn ask(editor: &Editor, ui: &mut Widgets, question: &Question) {
    let Layout { unit, size, .. } = editor.layout;
    ui.targets.clear();
    ui.canvas.fill(Area::new(Vec2::ZERO, size), Rgba::BLACK.faded(0.55));
    let area = Area::around(size / 2.0, vec2(84.0, 22.0) * unit);
    ui.canvas.panel(area, 1.2 * unit, PANEL);
    let (text, answers) = question.wording(&editor.disk.name());
    let mut at = area.min + vec2(4.0, 5.0) * unit;
    ui.paragraph(&text, &mut at, area.max - 4.0 * unit, TextStyle::new(2.9 * unit, Rgba::WHITE));
    let mut corner = vec2(at.x, area.max.y - 7.0 * unit);
    for (index, &(label, _, action)) in answers.iter().enumerate() {
        ui.next_button(&mut corner, label, Look::lit(index == 0), action);
    }
}
