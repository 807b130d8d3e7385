//! All that surrounds the two views: the toolbar, the tools and the status line.

use chicane_content::tr;
use chicane_content::words::Words;
use chicane_engine::overlay::{Area, Rgba, TextStyle};
use glam::{Vec2, vec2};

use super::layout::{BAR, Layout};
use super::tools::{Tool, colour};
use super::widgets::{ACCENT, INK, Look, PALE, RAISED, Widgets};
use super::{Action, Editor, Exit, inspector, palette, profile};

pub(super) fn draw(editor: &Editor, ui: &mut Widgets) {
    profile::draw(editor, ui.canvas);
    ui.explain(editor.layout.profile, &tr!("editor-hint-profile"));
    toolbar(editor, ui);
    tools(editor, ui);
    palette::draw(editor, ui);
    inspector::draw(editor, ui);
    status(editor, ui);
    editor.question.iter().for_each(|question| question.draw(editor, ui));
}

fn toolbar(editor: &Editor, ui: &mut Widgets) {
    let (Layout { unit, toolbar, .. }, document) = (editor.layout, &editor.document);
    ui.canvas.fill(toolbar, INK);
    let other_view = if editor.is_3d { "editor-plan" } else { "editor-3d" };
    let menu = [("editor-menu", Look::Plain, Action::Leave(Exit::Close))];
    let is_sound = Look::enabled(!document.report.has_errors());
    let groups: [&[_]; 4] = [
        if editor.has_menu { &menu } else { &[] },
        &[
            ("editor-save", Look::lit(!editor.is_saved()), Action::Save),
            ("editor-undo", Look::enabled(document.can_undo()), Action::Undo),
            ("editor-redo", Look::enabled(document.can_redo()), Action::Redo),
        ],
        &[(other_view, Look::Plain, Action::SwapViews), ("editor-fit", Look::Plain, Action::Fit)],
        &[("editor-drive", is_sound, Action::Drive), ("editor-pack", is_sound, Action::Pack)],
    ];
    let mut corner = vec2(unit, 0.8 * unit);
    for (index, group) in groups.into_iter().enumerate().filter(|it| !it.1.is_empty()) {
        // Upright, the last group has a row of its own.
        if index == groups.len() - 1 && editor.layout.is_upright {
            corner = vec2(unit, corner.y + BAR * unit);
        }
        for &(label, look, action) in group {
            ui.next_button(&mut corner, label, look, action);
        }
        corner.x += 1.8 * unit;
    }
    let length = document
        .track
        .as_ref()
        .map(|it| format!("  ·  {}", tr!("unit-metres", value = it.lap_length().round())));
    let title = editor.disk.name() + &length.unwrap_or_default();
    let at = vec2(toolbar.max.x - 2.0 * unit, corner.y + 2.0 * unit);
    ui.label(&title, at, at.x - corner.x, ui.style(PALE).right());
}

fn tools(editor: &Editor, ui: &mut Widgets) {
    let Layout { unit, tools, .. } = editor.layout;
    ui.canvas.fill(tools, INK);
    let (mut corner, size) = (tools.min + vec2(0.6, 0.4) * unit, vec2(15.8, 3.6) * unit);
    for group in Tool::GROUPS {
        for &tool in group {
            let (area, is_lit) = (Area::new(corner, size), editor.tool == tool);
            if is_lit || area.contains(ui.pointer) {
                ui.canvas.panel(area, 0.6 * unit, if is_lit { ACCENT } else { RAISED });
            }
            let [name, hint] = tool.words().map(|id| Words::current().format(id, []));
            let dot = corner + size.y / 2.0;
            ui.canvas.disc(dot, 0.75 * unit, colour(tool.kind()));
            let style = ui.style(if is_lit { INK } else { Rgba::WHITE });
            ui.label(&name, dot + Vec2::X * 1.7 * unit, size.x - 3.7 * unit, style);
            ui.explain(area, &hint);
            ui.targets.push((area, Action::Use(tool)));
            corner.y += size.y + 0.1 * unit;
        }
        if corner.y + size.y < tools.max.y && group != Tool::GROUPS[Tool::GROUPS.len() - 1] {
            ui.canvas.fill(
                Area::new(corner + vec2(1.0, 0.6) * unit, vec2(size.x - 2.0 * unit, 1.0)),
                RAISED,
            );
        }
        corner.y += 1.4 * unit;
    }
}

/// What has just happened, or else what the mouse would do.
fn status(editor: &Editor, ui: &mut Widgets) {
    let Layout { unit, status, .. } = editor.layout;
    ui.canvas.fill(status, INK);
    let (text, ink) = match ui.hint.take() {
        _ if !editor.status.is_empty() => (editor.status.clone(), ACCENT),
        Some(hint) => (hint, PALE),
        None if editor.entry.is_some() => (tr!("editor-hint-typing"), PALE),
        None if editor.is_3d => (tr!("editor-hint-3d"), PALE),
        None => (Words::current().format(editor.tool.words()[1], []), PALE),
    };
    let at = vec2(status.min.x + 1.5 * unit, status.centre().y);
    ui.label(&text, at, status.size().x - 3.0 * unit, TextStyle::new(2.3 * unit, ink));
}
