//! The handles and fault rings that are drawn over both views.

use std::f32::consts::TAU;

use chicane_content::tr;
use chicane_data::{Fault, Severity, printable};
use chicane_engine::overlay::{Area, Canvas, Rgba, TextStyle};
use glam::{Vec2, Vec3, vec2};

use super::widgets::{ACCENT, ERROR, INK, WARNING};
use super::{Editor, Selection};

const HANDLE: Rgba = Rgba::rgb(0x2a7de1);

/// Gives the pixel of a point of the world, if it is in the view.
pub(super) type Projection<'p> = &'p dyn Fn(Vec3) -> Option<Vec2>;

/// The large view has every handle, with its name. The small one has only the selected.
pub(super) fn draw(editor: &Editor, canvas: &mut Canvas, project: Projection, is_main: bool) {
    let (document, unit) = (&editor.document, editor.layout.unit);
    let hovered = is_main.then(|| editor.under_pointer()).flatten();
    let (mut last, start) = (Vec2::MAX, tr!("plan-start"));
    for (index, position) in document.positions().into_iter().enumerate() {
        let (Some(at), thing) = (project(position), Selection::Point(index)) else { continue };
        let stands_out = thing == editor.selection || Some(thing) == hovered;
        let name = document.get(&thing.path("name")).as_str().or((index == 0).then_some(&*start));
        // From afar, handles that would hide the road are thinned out.
        if !stands_out && (!is_main || name.is_none() && at.distance(last) < 1.6 * unit) {
            continue;
        }
        last = at;
        let radius = if stands_out { 1.0 } else { 0.6 } * unit;
        canvas.disc(at, radius + 1.5, Rgba::WHITE);
        canvas.disc(at, radius, if thing == editor.selection { ACCENT } else { HANDLE });
        if let Some(name) = name.filter(|_| is_main).map(printable) {
            let style = TextStyle::new(2.1 * unit, INK).centred();
            let size = vec2(canvas.text_width(&name, style) + 1.2 * unit, 2.6 * unit);
            let area = Area::new(at + vec2(1.2, -3.6) * unit, size);
            canvas.panel(area, 0.6 * unit, Rgba::WHITE.faded(0.85));
            canvas.text(&name, area.centre(), style);
        }
    }
    for (number, fault) in (1..).zip(&document.report.faults) {
        let Some(at) = fault.position.and_then(project) else { continue };
        canvas.disc(at, 2.8 * unit, colour(fault).faded(0.3));
        canvas.arc(at, 2.8 * unit, 0.0..TAU, 2.0, colour(fault));
        badge(canvas, number, fault, at + vec2(2.6, -2.6) * unit, unit);
    }
}

/// A fault's number, which ties its ring to its entry in the list.
pub(super) fn badge(canvas: &mut Canvas, number: u32, fault: &Fault, at: Vec2, unit: f32) {
    canvas.disc(at, 1.4 * unit, colour(fault));
    canvas.text(&number.to_string(), at, TextStyle::new(2.1 * unit, Rgba::WHITE).centred());
}

fn colour(fault: &Fault) -> Rgba {
    if fault.severity == Severity::Error { ERROR } else { WARNING }
}
