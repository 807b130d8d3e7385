//! The track's faults, at the foot of the side panel.

use chicane_content::tr;
use chicane_data::Fault;
use chicane_engine::overlay::{Area, Rgba, TextStyle};
use glam::{Vec3Swizzles, vec2};

use super::item::Kind;
use super::widgets::{PALE, Widgets};
use super::{Action, Editor, marks};

/// A road that has only just been begun is not at fault.
fn faults(editor: &Editor) -> Option<&[Fault]> {
    let document = &editor.document;
    let is_begun = document.track.is_some() || document.list(Kind::Point).len() > 2;
    is_begun.then_some(&document.report.faults)
}

/// In units.
pub(super) fn least_height(editor: &Editor) -> f32 {
    match faults(editor).map_or(0, <[_]>::len) {
        0 => 4.0,
        1 => 17.0,
        _ => 24.0,
    }
}

pub(super) fn draw(editor: &Editor, ui: &mut Widgets, area: Area) {
    let (unit, Some(faults)) = (ui.unit, faults(editor)) else { return };
    let (title, corner) =
        (tr!("editor-faults", count = faults.len()), area.max - vec2(1.5, 0.3) * unit);
    if faults.is_empty() {
        ui.canvas.text(
            &format!("✓  {title}"),
            vec2(area.min.x + 2.0 * unit, area.max.y - 2.0 * unit),
            ui.style(Rgba::rgb(0x7fd08a)),
        );
        return;
    }
    ui.canvas.text(&title, area.min + vec2(2.0, 2.6) * unit, ui.heading());
    let mut at = area.min + vec2(6.0, 6.2) * unit;
    for (number, fault) in (1..).zip(faults) {
        if at.y + 1.5 * unit > corner.y {
            break;
        }
        let (top, badge) = (at - vec2(4.0, 1.5) * unit, at - vec2(2.6 * unit, 0.0));
        marks::badge(ui.canvas, number, fault, badge, unit);
        let style = TextStyle::new(2.1 * unit, Rgba::WHITE);
        let text = tr!("editor-fault", line = fault.line, message = &fault.message);
        ui.paragraph(&text, &mut at, corner, style);
        ui.paragraph(&fault.help, &mut at, corner, style.coloured(PALE));
        let area = Area { min: top, max: vec2(corner.x, at.y - unit) };
        ui.explain(area, &fault.help);
        ui.targets.extend(fault.position.map(|it| (area, Action::Show(it.xz()))));
        at.y += 1.2 * unit;
    }
}
