//! Draws the editor's plan: a grid, the road, all that is along it, and what the mouse is drawing.

use std::f32::consts::TAU;

use chicane_content::tr;
use chicane_engine::overlay::{Area, Canvas, Rgba, TextStyle};
use chicane_tracks::{Road, RoadFrame, Track};
use chicane_view::plan::{self, MapView};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::drag::Grip;
use super::item::{Item, Kind};
use super::sites::Run;
use super::tools::{Tool, colour};
use super::version::metres;
use super::widgets::{ACCENT, INK};
use super::{Editor, marks};

pub(super) const PAPER: Rgba = Rgba::rgb(0xd3e0c0);

pub(super) fn draw(editor: &Editor, canvas: &mut Canvas, map: &MapView, is_main: bool) {
    let (document, unit) = (&editor.document, editor.layout.unit);
    grid(canvas, map);
    if is_main {
        mounds(editor, canvas);
    }
    let places = document.places();
    match &document.track {
        Some(track) => {
            plan::draw_road(canvas, track, map, unit);
            props(editor, canvas, map, track);
        }
        None => {
            let pixels: Vec<_> = places.iter().take(2000).map(|&place| map.pixel(place)).collect();
            canvas.line(&pixels, 2.0, INK.faded(0.5));
        }
    }
    let project = |point: Vec3| Some(map.pixel(point.xz())).filter(|&it| map.area.contains(it));
    if !is_main {
        return marks::draw_projected(editor, canvas, &project, false);
    }
    if let Some(track) = &document.track {
        runs(editor, canvas, track);
        supplies(editor, canvas, track);
        stroke(editor, canvas, track.road());
    }
    if let Some([a, b, c, d]) =
        editor.tracing.corners().filter(|_| editor.selection.contains(Item::PICTURE))
    {
        canvas.line(&[a, b, c, d, a].map(|corner| map.pixel(corner)), 1.5, ACCENT);
    }
    marks::draw_faults(editor, canvas, &project);
    let handles = editor.handles();
    let hovered = editor.handle_under_pointer(&handles).filter(|_| editor.drag.is_none());
    let hovered = hovered.map(|it| (it.item, it.part));
    marks::draw_handles(editor, canvas, &handles, hovered, Some(&editor.road_pixels()));
    if let Some(band @ Area { min, max }) = editor.rubber_band() {
        canvas.fill(band, ACCENT.faded(0.18));
        canvas.line(&[min, vec2(max.x, min.y), max, vec2(min.x, max.y), min], 1.5, ACCENT);
    }
    let clear = MapView { area: editor.clear_of_palette(), ..*map };
    plan::draw_scale_bar(canvas, &clear, unit, INK);
    if let Some(text) = next_step(editor) {
        let at = vec2(clear.area.centre().x, map.area.min.y + 5.0 * unit);
        canvas.text(&text, at, TextStyle::new(2.8 * unit, INK).centred());
    }
}

/// What to do about a picture or a road that is not there yet.
pub(super) fn next_step(editor: &Editor) -> Option<String> {
    match editor.tool {
        Tool::Picture if !editor.tracing.has_picture() => Some(tr!("editor-hint-no-picture")),
        _ if editor.document.list(Kind::Point).len() >= 3 => None,
        Tool::Road => Some(tr!("editor-hint-empty")),
        _ => Some(tr!("editor-hint-take-road")),
    }
}

fn colour_of(editor: &Editor, item: Item) -> Rgba {
    if editor.selection.contains(item) { ACCENT } else { colour(item.kind) }
}

fn mounds(editor: &Editor, canvas: &mut Canvas) {
    for site in editor.document.sites.iter().filter(|site| site.item.kind == Kind::Mound) {
        let radius = metres(&editor.value_of(site.item)["radius"]).unwrap_or(0.0) * editor.map.zoom;
        let (at, colour) = (editor.map.pixel(site.position.xz()), colour_of(editor, site.item));
        canvas.arc(at, radius.max(0.0), 0.0..TAU, 1.5, colour.faded(0.7));
    }
}

fn props(editor: &Editor, canvas: &mut Canvas, map: &MapView, track: &Track) {
    let (unit, reach) = (editor.layout.unit, map.area.grown(200.0));
    for prop in track.authored_props().filter(|it| reach.contains(map.pixel(it.place))) {
        if prop.entry.is_some_and(|entry| editor.selection.contains(Kind::Prop.at(entry))) {
            canvas.disc(map.pixel(prop.place), 1.0 * unit, ACCENT);
        }
        plan::draw_prop(canvas, map, prop.kind, prop.place, prop.facing, prop.scale);
        canvas.disc(map.pixel(prop.place), 0.3 * unit, colour(Kind::Prop));
    }
}

/// The pixels of a line along a run, so many metres to the right of the road's centre.
fn line_along(
    map: &MapView,
    road: &Road,
    run: Run,
    lateral: impl Fn(&RoadFrame) -> f32,
) -> Vec<Vec2> {
    let steps = (run.length * map.zoom / 5.0).ceil().clamp(1.0, 400.0);
    let frames = (0..=steps as usize).map(|step| road.frame_at(run.at(step as f32 / steps)));
    let place =
        |it: RoadFrame| it.centre.xz() + it.forward.xz().perp().normalize_or_zero() * lateral(&it);
    frames.map(|frame| map.pixel(place(frame))).collect()
}

/// A line down each edge of the road.
fn outline(
    canvas: &mut Canvas,
    map: &MapView,
    road: &Road,
    run: Run,
    (width, colour): (f32, Rgba),
) {
    for side in [-1.0, 1.0] {
        let edge = |frame: &RoadFrame| side * (frame.half_width + 1.2 * width / map.zoom);
        canvas.line(&line_along(map, road, run, edge), width, colour);
    }
}

fn runs(editor: &Editor, canvas: &mut Canvas, track: &Track) {
    let (map, unit) = (&editor.map, editor.layout.unit);
    for site in &editor.document.sites {
        let Some(run) = site.run.filter(|run| run.length > 0.0) else { continue };
        let is_selected = editor.selection.contains(site.item);
        let pen = (if is_selected { 0.45 } else { 0.3 } * unit, colour_of(editor, site.item));
        match site.item.kind {
            Kind::Branch
                if is_selected && let Some(road) = editor.document.branch_road(site.item.index) =>
            {
                outline(canvas, map, road, Run { from: 0.0, length: road.length() }, pen)
            }
            // The road shows these for itself, and an outline of a loop is a tangle.
            Kind::Stunt => {}
            Kind::Stretch => outline(canvas, map, track.road(), run, pen),
            _ if is_selected => outline(canvas, map, track.road(), run, pen),
            _ => {}
        }
    }
}

/// Those that the file leaves to the game show only while their tool is in hand.
fn supplies(editor: &Editor, canvas: &mut Canvas, track: &Track) {
    let (map, road, unit) = (&editor.map, track.road(), editor.layout.unit);
    let is_shown =
        |kind: Kind| editor.tool.kind() == kind || !editor.document.list(kind).is_empty();
    let beside =
        |frame: &RoadFrame, metres: f32| map.pixel((frame.centre + frame.right * metres).xz());
    let orange = Rgba::rgb(0xff9a33);
    if let Some(pit) = track.supplies.pit.filter(|_| is_shown(Kind::PitZone)) {
        let run = Run { from: pit.from, length: pit.length };
        let line = line_along(map, road, run, |frame| pit.side * frame.half_width / 2.0);
        canvas.line(
            &line,
            (0.7 * road.frame_at(pit.from).half_width * map.zoom).max(2.0),
            orange.faded(0.7),
        );
    }
    for &distance in track.supplies.pickups.iter().filter(|_| is_shown(Kind::Pickups)) {
        let frame = road.frame_at(distance);
        for share in [-0.6, 0.0, 0.6] {
            canvas.disc(
                beside(&frame, share * frame.half_width),
                (0.7 * map.zoom).max(0.3 * unit),
                orange,
            );
        }
    }
    for &(distance, offset) in &track.supplies.boost_pads {
        let frame = road.frame_at(distance);
        let (at, way) =
            (beside(&frame, offset), frame.forward.xz() * (2.0 * map.zoom).max(0.7 * unit));
        canvas.line(&[at - way + way.perp(), at, at - way - way.perp()], 0.3 * unit, orange);
    }
}

/// What letting go of the button would add.
fn stroke(editor: &Editor, canvas: &mut Canvas, road: &Road) {
    let Some(Grip::Stroke(stroke)) = editor.grip() else { return };
    if stroke.is_click() {
        return;
    }
    let (map, unit, run) = (&editor.map, editor.layout.unit, stroke.run(editor.tool, road));
    outline(canvas, map, road, run, (0.45 * unit, ACCENT));
    if matches!(editor.tool, Tool::Shortcut | Tool::Joker) {
        let trail: Vec<_> = stroke.trail().iter().map(|&place| map.pixel(place)).collect();
        canvas.line(&trail, (8.0 * map.zoom).max(3.0), colour(Kind::Branch).faded(0.6));
    }
    let length = tr!("unit-metres", value = run.length.round());
    marks::tag(canvas, &length, editor.pointer, unit, |_| true);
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
