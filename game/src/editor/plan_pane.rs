//! Draws the editor's plan: a grid, the road, handles, and faults in their places.

use chicane_content::tr;
use chicane_engine::overlay::{Area, Canvas, Rgba, TextStyle};
use chicane_view::plan::{self, MapView};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::widgets::{ACCENT, INK};
use super::{Editor, Selection, marks};

const PAPER: Rgba = Rgba::rgb(0xd3e0c0);

pub(super) fn draw(editor: &Editor, canvas: &mut Canvas, map: &MapView, unit: f32, is_main: bool) {
    let document = &editor.document;
    if editor.preview.land().is_none() {
        canvas.fill(map.area, PAPER);
    }
    grid(canvas, map);
    let places = document.places();
    match &document.track {
        Some(track) => {
            plan::draw_road(canvas, track, map, unit);
            for prop in track
                .authored_props()
                .filter(|it| map.area.grown(200.0).contains(map.pixel(it.place)))
            {
                if prop.entry.map(Selection::Prop) == Some(editor.selection) {
                    canvas.disc(map.pixel(prop.place), 1.2 * unit, ACCENT);
                }
                plan::draw_prop(canvas, map, prop.kind, prop.place, prop.facing, prop.scale);
                canvas.disc(map.pixel(prop.place), 0.35 * unit, Rgba::rgb(0x6a3f8f));
            }
        }
        None => {
            let pixels: Vec<_> = places.iter().take(2000).map(|&place| map.pixel(place)).collect();
            canvas.line(&pixels, 2.0, INK.faded(0.5));
        }
    }
    let project = |point: Vec3| Some(map.pixel(point.xz())).filter(|&it| map.area.contains(it));
    marks::draw(editor, canvas, &project, is_main);
    plan::draw_scale_bar(canvas, map, unit, INK);
    if places.len() < 3 && is_main {
        let hint = &tr!("editor-hint-empty");
        let at = vec2(map.area.centre().x, map.area.min.y + 5.0 * unit);
        canvas.text(hint, at, TextStyle::new(2.8 * unit, INK).centred());
    }
}

fn grid(canvas: &mut Canvas, map: &MapView) {
    let spacing = 10_f32.powf((18.0 / map.zoom).log10().ceil());
    let first = (map.place(map.area.min) / spacing).ceil() * spacing;
    for (axis, along) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
        let lines = map.area.size().dot(axis) / (spacing * map.zoom);
        for n in 0..=lines as usize {
            let corner = map.pixel(first + n as f32 * spacing) * axis + map.area.min * along;
            canvas.fill(Area::new(corner, axis + map.area.size() * along), INK.faded(0.08));
        }
    }
}
