//! The track editor: a plan to draw on, a 3D view, a height profile and a panel of values.

mod actions;
mod adding;
mod anchoring;
mod arranging;
mod clipboard;
mod disk;
mod document;
mod drag;
mod entry;
mod fault_list;
mod fields;
mod folder;
mod handles;
mod hills;
mod inspector;
mod item;
mod keys;
mod layout;
mod marks;
mod opening;
mod palette;
mod panels;
mod plan_pane;
mod pointer;
mod preview;
mod profile;
mod question;
mod saving;
mod schema;
mod scratch;
mod scrolling;
mod setting;
mod sharing;
mod sites;
mod stroke;
#[cfg(test)]
mod tests;
mod tools;
mod tracing;
mod values;
mod version;
mod widgets;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use actions::Action;
use chicane_content::tr;
use chicane_engine::Frame;
use chicane_engine::overlay::{Area, Overlay, TextStyle};
use chicane_engine::platform::{Event, Modifiers, PadButton, PadEvent};
use chicane_tracks::Track;
use chicane_view::plan::{self, MapView};
use disk::Disk;
use document::TrackDocument;
use drag::{Drag, Grip};
use entry::Entry;
use glam::{Vec2, vec2};
use inspector::Inspector;
use item::{Item, Kind, Selection};
use layout::Layout;
pub(crate) use opening::OpenTrack;
use palette::Palette;
use preview::Preview;
use question::Question;
use scratch::Scratch;
use serde_json::{Value, json};
use tools::Tool;
use tracing::Tracing;
use widgets::{INK, PALE, Widgets};

/// In the data folder, for what the editor keeps besides the track.
pub(crate) const SCRATCH_FOLDER: &str = "editor";

/// What the editor asks of the app.
pub(crate) enum Command {
    Leave(Exit),
    /// From the grid, or from so many metres along the road.
    TestDrive {
        track: Arc<Track>,
        from: Option<f32>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Exit {
    /// Ends the program.
    Quit,
    /// Goes back to the menus, if the editor came from there.
    Close,
}

pub(crate) struct Editor {
    pub(crate) large_text: bool,
    document: TrackDocument,
    disk: Disk,
    is_untitled: bool,
    scratch: Scratch,
    tracing: Tracing,
    selection: Selection,
    tool: Tool,
    /// The `kind` or the `model` of the next prop: that of the last one selected.
    next_prop: Value,
    question: Option<Question>,
    entry: Option<Entry>,
    status: String,
    /// Whether there is a menu to go back to.
    pub(crate) has_menu: bool,

    layout: Layout,
    map: MapView,
    preview: Preview,
    inspector: Inspector,
    palette: Palette,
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
    /// `scratch` is the folder for what it keeps besides the track.
    pub(crate) fn new(opened: OpenTrack, scratch: PathBuf) -> Self {
        let (OpenTrack { document, path, is_untitled }, layout) =
            (opened, Layout::new(vec2(1280.0, 720.0)));
        let mut scratch = Scratch::new(scratch, &path);
        let unsaved = scratch.left_unsaved().filter(|text| text != document.text());
        let mut editor = Self {
            large_text: false,
            disk: Disk::new(path.clone(), document.text()),
            document: TrackDocument::new(document, &path),
            is_untitled,
            scratch,
            tracing: Tracing::default(),
            selection: Selection::default(),
            tool: Tool::Road,
            next_prop: json!({ "kind": "oak" }),
            question: unsaved.map(Question::Recover),
            entry: None,
            status: String::new(),
            has_menu: false,

            layout,
            map: MapView::fitting([], layout.main),
            preview: Preview::new(),
            inspector: Inspector::default(),
            palette: Palette::default(),
            is_3d: false,
            pointer: Vec2::NEG_ONE,
            modifiers: Modifiers::default(),
            drag: None,
            targets: Vec::new(),
            overlay: Overlay::default(),
            is_stale: true,
        };
        editor.restore_tracing();
        editor.fit();
        editor
    }

    fn scene_area(&self) -> Area {
        if self.is_3d { self.layout.main } else { self.layout.inset }
    }

    fn inset_map(&self) -> MapView {
        let road = self.document.track.iter().flat_map(|track| plan::outline(track));
        MapView::fitting(road.chain(self.document.places()), self.layout.inset)
    }

    /// The track, if it has no errors.
    fn sound_track(&self) -> Option<Arc<Track>> {
        self.document.track.clone().filter(|_| !self.document.report.has_errors())
    }

    /// Ends a step of history.
    fn end_step(&mut self) {
        if self.document.has_changed() {
            self.sort_sectors();
        }
        self.document.commit();
        self.save_tracing();
    }

    /// Undo or another program may have taken some of the selection away.
    fn check_selection(&mut self) {
        let was_a_point = self.selection.len() == 1 && self.selection.primary().kind == Kind::Point;
        self.selection.retain(|item| item == Item::PICTURE || self.document.site(item).is_some());
        if was_a_point && self.selection.len() == 0 {
            let last = self.document.list(Kind::Point).len().checked_sub(1);
            self.selection = Selection::of(last.map(|index| Kind::Point.at(index)));
        }
        let item = self.selection.primary();
        for key in ["kind", "model"].into_iter().filter(|_| item.kind == Kind::Prop) {
            if let Some(name) = self.document.value_of(item)[key].as_str() {
                self.next_prop = json!({ key: name });
            }
        }
    }

    fn paint(&mut self, frame: &mut Frame) {
        self.settle_inspector();
        self.settle_palette();
        let (unit, mut overlay) = (self.layout.unit, std::mem::take(&mut self.overlay));
        // The plan spills over its edges, and whatever is drawn after it covers that.
        let map = if self.is_3d { self.inset_map() } else { self.map };
        match self.preview.land() {
            Some(land) => land.show(&map, frame),
            None => overlay.on(frame).fill(map.area, plan_pane::PAPER),
        }
        self.tracing.show(&map, frame);
        plan_pane::draw(self, &mut overlay.on(frame), &map, !self.is_3d);
        let (area, has_picture) = (self.scene_area(), self.preview.show(frame, self.scene_area()));
        let canvas = &mut overlay.on(frame);
        if has_picture {
            let project = |point| Some(self.preview.project(point, area)?.0);
            marks::draw_projected(self, canvas, &project, self.is_3d);
        } else {
            let note = if self.document.track.is_some() {
                tr!("editor-building")
            } else {
                tr!("editor-no-road")
            };
            canvas.fill(area, INK);
            canvas.text(&note, area.centre(), TextStyle::new(2.4 * unit, PALE).centred());
        }
        // A drag that strays over a button does not light it.
        let pointer = if self.drag.is_some() { Vec2::NEG_ONE } else { self.pointer };
        let text_scale = if self.large_text { 1.2 } else { 1.0 };
        let mut widgets =
            Widgets { canvas, unit, text_scale, pointer, targets: Vec::new(), hint: None };
        panels::draw(self, &mut widgets);
        self.targets = widgets.targets;
        self.overlay = overlay;
    }

    pub(crate) fn show_status(&mut self, status: String) {
        (self.status, self.is_stale) = (status, true);
    }

    /// The track's file, once it has one.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.disk.has_file().then(|| self.disk.path())
    }

    /// For the window.
    pub(crate) fn title(&self) -> String {
        let mark = if self.is_saved() { "" } else { "*" };
        tr!("editor-title", file = format!("{mark}{}", self.disk.name()))
    }

    pub(crate) fn handle_event(&mut self, event: Event) -> Option<Command> {
        self.is_stale |= !matches!(event, Event::Pad { event: PadEvent::Axis(..), .. });
        if let Event::Modifiers(modifiers) = event {
            self.modifiers = modifiers;
        }
        if self.handle_entry(event) {
            return None;
        }
        let mut command = None;
        match event {
            Event::KeyDown { key, character, repeats } => {
                let action = self.action_for(key, character).filter(|it| !repeats || it.repeats());
                command = action.and_then(|action| self.act(action));
            }
            Event::MouseMoved(to) => self.move_pointer(to),
            Event::MouseDown(button) => command = self.press(button),
            Event::MouseUp(_) | Event::Focus(false) => self.release(),
            Event::Wheel(notches) => self.turn_wheel(notches),
            // A pad cannot edit, but one that has opened the editor must be able to leave it.
            Event::Pad { event: PadEvent::Pressed(PadButton::East), .. } if self.has_menu => {
                command = self.act(Action::Leave(Exit::Close))
            }
            Event::CloseRequested => command = self.act(Action::Leave(Exit::Quit)),
            _ => {}
        }
        self.check_selection();
        command
    }

    /// Returns whether the picture has changed.
    pub(crate) fn draw(&mut self, frame: &mut Frame, elapsed: Duration) -> bool {
        let layout = Layout::new(vec2(frame.width() as f32, frame.height() as f32));
        self.is_stale |= self.poll_disk() | (layout != self.layout);
        // The plan shows as much in a window of any size.
        self.map.zoom *= layout.unit / self.layout.unit;
        let has_turned = layout.is_upright != self.layout.is_upright;
        (self.layout, self.map.area) = (layout, layout.main);
        if has_turned {
            self.fit();
        }
        if self.is_stale {
            self.follow_pointer();
            self.check_selection();
        }
        self.keep_for_recovery();
        self.preview.follow(self.document.track.as_ref());
        // The camera holds still under a point that is being lifted.
        if !matches!(self.grip(), Some(Grip::Height { .. })) {
            self.preview.aim(self.document.site(self.selection.primary()), elapsed);
        }
        self.is_stale |= self.preview.refresh(self.scene_area());
        let is_stale = std::mem::take(&mut self.is_stale);
        if is_stale {
            self.paint(frame);
        }
        is_stale
    }
}
