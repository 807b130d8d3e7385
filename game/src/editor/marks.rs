//! The handles and fault rings that are drawn over both views.

use std::f32::consts::TAU;

use chicane_content::tr;
use chicane_data::{Fault, Severity, printable};
use chicane_engine::overlay::{Area, Canvas, Rgba, TextStyle};
use glam::{Vec2, Vec3, vec2};

use super::handles::{Handle, Part, hides_nothing};
use super::item::{Item, Kind};
use super::pointer::is_marked_in_scene;
use super::widgets::{ACCENT, ERROR, INK, WARNING};
use super::{Editor, tools};

/// Gives the pixel of a point of the world, if it is in the view.
pub(super) type Projection<'p> = &'p dyn Fn(Vec3) -> Option<Vec2>;

/// Over the 3D view or the small plan. A small view has only the selection.
pub(super) fn draw_projected(
    editor: &Editor,
    canvas: &mut Canvas,
    project: Projection,
    is_main: bool,
) {
    let sites = editor.document.sites.iter().rev().filter(|site| is_marked_in_scene(site));
    let sites = sites.filter(|site| is_main || editor.selection.contains(site.item));
    let handles = sites.filter_map(|site| {
        Some(Handle { item: site.item, part: Part::Body, at: project(site.position)?, label: None })
    });
    let hovered = editor.hovered_in_scene().map(|(item, _)| (item, Part::Body)).filter(|_| is_main);
    draw_handles(editor, canvas, &handles.collect::<Vec<_>>(), hovered, is_main.then_some(&[][..]));
    draw_faults(editor, canvas, project);
}

/// Points are named if there is a `road`, whose pixels the names then keep off.
pub(super) fn draw_handles(
    editor: &Editor,
    canvas: &mut Canvas,
    handles: &[Handle],
    hovered: Option<(Item, Part)>,
    road: Option<&[Vec2]>,
) {
    let (unit, mut last) = (editor.layout.unit, Vec2::MAX);
    let has_own_start = !editor.document.list(Kind::Start).is_empty();
    let start = Some(tr!("plan-start")).filter(|_| !has_own_start);
    let labels: Vec<_> = handles.iter().filter_map(|it| Some(it.label.as_ref()?.0)).collect();
    for Handle { item, part, at, label } in handles {
        let (is_selected, is_hovered) =
            (editor.selection.contains(*item), hovered == Some((*item, *part)));
        let colour = if is_selected { ACCENT } else { tools::colour(item.kind) };
        if let Some((area, text)) = label {
            canvas.line(&[*at, area.centre()], 1.5, colour);
            canvas.disc(*at, 0.4 * unit, colour);
            canvas.panel(area.grown(if is_hovered { 2.5 } else { 1.0 }), 1.6 * unit, Rgba::WHITE);
            canvas.panel(*area, 1.4 * unit, colour);
            let style = TextStyle::new(2.1 * unit, if is_selected { INK } else { Rgba::WHITE });
            let text = canvas.shorten(text, area.size().x, style);
            canvas.text(&text, area.centre(), style.centred());
        } else if *part != Part::Body {
            let square = Area::around(*at, Vec2::splat(if is_hovered { 2.2 } else { 1.7 } * unit));
            canvas.panel(square.grown(1.5), 0.4 * unit, INK);
            canvas.panel(square, 0.3 * unit, ACCENT);
        } else {
            let own = item.point().and_then(|_| editor.document.value_of(*item)["name"].as_str());
            let name = own.or(start.as_deref().filter(|_| item.point() == Some(0)));
            let stands_out = is_hovered || editor.selection.primary() == *item;
            // From afar, handles that would hide the road are thinned out.
            if !stands_out && name.is_none() && at.distance(last) < 1.6 * unit {
                continue;
            }
            let usual = if item.kind.is_point() || is_selected { 0.65 } else { 0.45 };
            let radius = if stands_out { 1.0 } else { usual } * unit;
            canvas.disc(*at, radius + 1.5, Rgba::WHITE);
            canvas.disc(*at, radius, colour);
            if let Some((name, road)) = name.zip(road) {
                let is_free = |area| hides_nothing(area, &labels, road, 0.3 * unit);
                tag(canvas, &printable(name), *at, unit, is_free);
            }
            last = *at;
        }
    }
}

/// A few words, above a spot and to its right, unless only another corner is free.
pub(super) fn tag(
    canvas: &mut Canvas,
    text: &str,
    at: Vec2,
    unit: f32,
    is_free: impl Fn(Area) -> bool,
) {
    let style = TextStyle::new(2.1 * unit, INK).centred();
    let text = canvas.shorten(text, 24.0 * unit, style);
    let size = vec2(canvas.text_width(&text, style) + 1.2 * unit, 2.6 * unit);
    let corners = [vec2(1.0, -1.0), vec2(-1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)]
        .map(|way| Area::around(at + way * (vec2(1.2, 1.0) * unit + size / 2.0), size));
    let area = corners.into_iter().find(|&area| is_free(area)).unwrap_or(corners[0]);
    canvas.panel(area, 0.6 * unit, Rgba::WHITE.faded(0.85));
    canvas.text(&text, area.centre(), style);
}

pub(super) fn draw_faults(editor: &Editor, canvas: &mut Canvas, project: Projection) {
    let unit = editor.layout.unit;
    for (number, fault) in (1..).zip(&editor.document.report.faults) {
        let Some(at) = fault.position.and_then(project) else { continue };
        canvas.disc(at, 2.8 * unit, colour(fault).faded(0.3));
        canvas.arc(at, 2.8 * unit, 0.0..TAU, 2.0, colour(fault));
        badge(canvas, number, fault, at + vec2(2.6, -2.6) * unit, unit);
    }
}

/// A fault's number, which ties its ring to its entry in the list.
pub(super) fn badge(canvas: &mut Canvas, number: u32, fault: &Fault, at: Vec2, unit: f32) {
    // An error is square and a warning round, so that colour is not all that tells them apart.
    let radius = if fault.severity == Severity::Error { 0.2 } else { 1.4 };
    canvas.panel(Area::new(at - 1.4 * unit, Vec2::splat(2.8 * unit)), radius * unit, colour(fault));
    canvas.text(&number.to_string(), at, TextStyle::new(2.1 * unit, Rgba::WHITE).centred());
}

fn colour(fault: &Fault) -> Rgba {
    if fault.severity == Severity::Error { ERROR } else { WARNING }
}
