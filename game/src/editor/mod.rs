//! The track editor: a plan to draw on, and a 3D view.

mod actions;
mod disk;
mod document;
mod fields;
mod marks;
mod naming;
mod panels;
mod plan_pane;
mod pointer;
mod preview;

#[cfg(test)]
mod tests;
mod widgets;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use actions::{Action, Question};
use chicane_content::tr;
use chicane_data::json::Document;
use chicane_engine::Frame;
use chicane_engine::overlay::{Area, Overlay, TextStyle};
use chicane_engine::platform::{Event, Modifiers, MouseButton};
use chicane_tracks::Track;
use chicane_view::plan::{self, MapView};
use disk::Disk;
use document::TrackDocument;
use glam::{Vec2, vec2};
use naming::Naming;
use panels::Layout;
use pointer::{Drag, Grip};
use preview::Preview;
use widgets::{INK, PALE, Widgets};

/// What the editor asks of the app.
pub(crate) enum Command {
    Quit,
    /// From the grid, or from so many metres along the road.
    TestDrive {
        track: Arc<Track>,
        from: Option<f32>,
    },
}

/// What the side panel and the keys act on.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Selection {
    Track,
    /// An index into `road.points`.
    Point(usize),
    /// An index into `props`.
    Prop(usize),
}

impl Selection {
    /// The path to one of its keys, or with none to the thing itself.
    fn path(self, key: &str) -> String {
        match self {
            Self::Track => key.to_owned(),
            Self::Point(index) => format!("road.points[{index}].{key}"),
            Self::Prop(index) => format!("props[{index}].{key}"),
        }
    }

    fn point(self) -> Option<usize> {
        if let Self::Point(index) = self { Some(index) } else { None }
    }
}

/// What a click on empty ground adds.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Tool {
    Points,
    Props,
}

pub(crate) struct Editor {
    document: TrackDocument,
    disk: Disk,
    selection: Selection,
    tool: Tool,
    /// The kind of the next prop: that of the last one selected.
    prop_kind: String,
    question: Option<Question>,
    naming: Option<Naming>,
    status: String,

    layout: Layout,
    map: MapView,
    preview: Preview,
    /// Whether the 3D view is the large one.
    is_3d: bool,
    pointer: Vec2,
    pub(crate) modifiers: Modifiers,
    drag: Option<Drag>,
    /// What can be clicked in the last picture.
    targets: Vec<(Area, Action)>,
    overlay: Overlay,
    is_stale: bool,
}

impl Editor {
    /// Edits `document`, and saves it as `path`. `size` is the window's, in pixels.
    pub(crate) fn new(document: Document, path: PathBuf, size: Vec2) -> Self {
        let layout = Layout::new(size);
        let mut editor = Self {
            disk: Disk::new(path.clone(), document.text()),
            document: TrackDocument::new(document, &path),
            selection: Selection::Track,
            tool: Tool::Points,
            prop_kind: "oak".to_owned(),
            question: None,
            naming: None,
            status: String::new(),

            layout,
            map: MapView::fitting([], layout.main),
            preview: Preview::new(),
            is_3d: false,
            pointer: Vec2::NEG_ONE,
            modifiers: Modifiers::default(),
            drag: None,
            targets: Vec::new(),
            overlay: Overlay::default(),
            is_stale: true,
        };
        editor.fit();
        editor
    }

    fn scene_area(&self) -> Area {
        if self.is_3d { self.layout.main } else { self.layout.inset }
    }

    fn press(&mut self, button: MouseButton) -> Option<Command> {
        self.release();
        let target = self.targets.iter().find(|target| target.0.contains(self.pointer));
        let grip = match target {
            Some(&(_, action)) if button == MouseButton::Left => return self.act(action),
            _ if self.question.is_some() => return None,
            _ if self.scene_area().contains(self.pointer) => self.press_on_scene(button),
            _ if self.layout.main.contains(self.pointer) => self.press_on_plan(button),
            _ if self.layout.inset.contains(self.pointer) => {
                // A click on the small plan takes the 3D view there.
                let (map, places) = (self.inset_map(), self.document.places());
                let apart = |index: &usize| map.pixel(places[*index]).distance(self.pointer);
                let nearest = (0..places.len()).min_by(|a, b| apart(a).total_cmp(&apart(b)));
                self.selection = nearest.map_or(Selection::Track, Selection::Point);
                return None;
            }
            _ => return None,
        };
        self.status.clear();
        self.drag = Some(Drag { grip, button, from: self.pointer, has_moved: false });
        None
    }

    fn inset_map(&self) -> MapView {
        let road = self.document.track.iter().flat_map(|track| plan::outline(track));
        MapView::fitting(road.chain(self.document.places()), self.layout.inset)
    }

    /// Undo or another program may have taken the selection away.
    fn check_selection(&mut self) {
        let count = self.document.get("road.points").as_array().map_or(0, Vec::len);
        if !self.document.get(&self.selection.path("")).is_object() {
            let last = self.selection.point().and(count.checked_sub(1));
            self.selection = last.map_or(Selection::Track, Selection::Point);
        }
        if let Some(kind) = self.document.get(&self.selection.path("kind")).as_str() {
            kind.clone_into(&mut self.prop_kind);
        }
    }

    fn paint(&mut self, frame: &mut Frame) {
        let (unit, mut overlay) = (self.layout.unit, std::mem::take(&mut self.overlay));
        // The plan spills over its edges, and whatever is drawn after it covers that.
        let map = if self.is_3d { self.inset_map() } else { self.map };
        self.preview.land().inspect(|land| land.show(&map, frame));
        plan_pane::draw(self, &mut overlay.on(frame), &map, unit, !self.is_3d);
        let (area, has_picture) = (self.scene_area(), self.preview.show(frame, self.scene_area()));
        let canvas = &mut overlay.on(frame);
        if has_picture {
            let project = |point| Some(self.preview.project(point, area)?.0);
            marks::draw(self, canvas, &project, self.is_3d);
        } else {
            let note = if self.document.track.is_some() {
                tr!("editor-building")
            } else {
                tr!("editor-no-road")
            };
            canvas.fill(area, INK);
            canvas.text(&note, area.centre(), TextStyle::new(2.4 * unit, PALE).centred());
        }
        let mut widgets = Widgets { canvas, unit, pointer: self.pointer, targets: Vec::new() };
        panels::draw(self, &mut widgets);
        self.targets = widgets.targets;
        self.overlay = overlay;
    }

    pub(crate) fn show_status(&mut self, status: String) {
        (self.status, self.is_stale) = (status, true);
    }

    /// For the window.
    pub(crate) fn title(&self) -> String {
        let mark = if self.disk.is_saved(self.document.text()) { "" } else { "*" };
        tr!("editor-title", file = format!("{mark}{}", self.disk.name()))
    }

    pub(crate) fn handle_event(&mut self, event: Event) -> Option<Command> {
        self.is_stale = true;
        if let Event::Modifiers(modifiers) = event {
            self.modifiers = modifiers;
        }
        if self.handle_naming(event) {
            return None;
        }
        let mut command = None;
        match event {
            Event::KeyDown { key, character, repeats } => {
                let may_repeat = |action: &Action| {
                    use Action::*;
                    matches!(action, Step(..) | Walk(_) | Undo | Redo)
                };
                let action =
                    self.action_for(key, character).filter(|it| !repeats || may_repeat(it));
                command = action.and_then(|action| self.act(action));
            }
            Event::MouseMoved(to) => self.move_pointer(to),
            Event::MouseDown(button) => command = self.press(button),
            Event::MouseUp(_) | Event::Focus(false) => self.release(),
            Event::Wheel(notches) if self.scene_area().contains(self.pointer) => {
                self.preview.zoom(notches)
            }
            Event::Wheel(notches) if self.layout.main.contains(self.pointer) => self.zoom(notches),
            Event::CloseRequested => command = self.act(Action::Quit),
            _ => {}
        }
        self.check_selection();
        command
    }

    /// Returns whether the picture has changed.
    pub(crate) fn draw(&mut self, frame: &mut Frame, elapsed: Duration) -> bool {
        let layout = Layout::new(vec2(frame.width() as f32, frame.height() as f32));
        self.is_stale |= self.poll_disk() | (layout != self.layout);
        (self.layout, self.map.area) = (layout, layout.main);
        if self.is_stale {
            self.follow_pointer();
            self.check_selection();
        }
        self.preview.follow(self.document.track.as_ref());
        // The camera holds still under a point that is being lifted.
        if !matches!(self.drag, Some(Drag { grip: Grip::Height { .. }, .. })) {
            self.preview.aim(self.selection, elapsed);
        }
        self.is_stale |= self.preview.refresh(self.scene_area());
        let is_stale = std::mem::take(&mut self.is_stale);
        if is_stale {
            self.paint(frame);
        }
        is_stale
    }
}
