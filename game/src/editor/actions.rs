//! What keys and buttons do.

use chicane_content::tr;
use chicane_engine::overlay::Area;
use chicane_view::plan::{self, MapView};
use glam::{Vec2, Vec3Swizzles, vec2};
use serde_json::Value;

use super::folder::FileType;
use super::item::{Item, Kind, Selection};
use super::question::Question;
use super::schema::{self, Field};
use super::tools::Tool;
use super::{Command, Editor, Exit, palette};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Save,
    Undo,
    Redo,
    Use(Tool),
    /// Makes the next prop from this entry of the palette.
    Pick(usize),
    Step(&'static Field, i32),
    Type(&'static Field),
    /// Takes this one of the choices that are listed.
    Choose(usize),
    Reset(&'static Field),
    Fold(&'static str),
    Rename,
    Delete,
    Straighten,
    GivePoints,
    Copy,
    Cut,
    Paste,
    SelectAll,
    Deselect,
    /// Selects the point so many further along.
    Walk(isize),
    /// Brings a place to the middle of the plan.
    Show(Vec2),
    SwapViews,
    Fit,
    Drive,
    Pack,
    Leave(Exit),
    SaveAndLeave(Exit),
    Discard(Exit),
    Overwrite,
    /// Takes the text that the question is about.
    Load,
    Cancel,
}

impl Action {
    /// Whether a key that is held does it again.
    pub(super) fn repeats(self) -> bool {
        matches!(self, Self::Step(..) | Self::Walk(_) | Self::Undo | Self::Redo)
    }

    /// Whether its shortcut works in a text box too.
    pub(super) fn is_about_the_file(self) -> bool {
        matches!(self, Self::Save | Self::Pack | Self::Undo | Self::Redo | Self::Leave(_))
    }
}

impl Editor {
    pub(super) fn act(&mut self, action: Action) -> Option<Command> {
        if action == Action::Deselect && self.cancel_drag() {
            return None;
        }
        self.release();
        self.status.clear();
        if let Some(Question::Recover(text)) =
            self.question.as_ref().filter(|_| action != Action::Cancel)
        {
            // Whatever cuts the question short keeps the work.
            self.document.set_text(&text.clone());
            self.fit();
        }
        let question = self.question.take();
        match action {
            Action::Save => _ = self.save_unless_changed(),
            Action::Overwrite => _ = self.save(),
            Action::SaveAndLeave(exit) => {
                return self.save_unless_changed().then(|| self.leave(exit));
            }
            Action::Leave(exit) if !self.is_saved() => {
                self.question = Some(Question::Unsaved(exit))
            }
            Action::Leave(exit) | Action::Discard(exit) => return Some(self.leave(exit)),
            Action::Load => {
                if let Some(Question::Conflict(text)) = question {
                    self.load_outside_change(&text);
                }
            }
            Action::Cancel => {}
            Action::Undo => self.document.undo(),
            Action::Redo => self.document.redo(),
            Action::Use(tool) => self.take_tool(tool),
            Action::Pick(index) => {
                self.next_prop = self.palette.prop(index)?;
                self.selection = Selection::default();
            }
            Action::Step(field, by) => self.step(field, by),
            Action::Type(field) => self.open_entry(field),
            Action::Choose(index) => self.choose(index),
            Action::Reset(field) => {
                self.set(field, Value::Null).unwrap_or_else(|why| self.status = why)
            }
            Action::Fold(group) => self.fold(group),
            Action::Rename => {
                if !self.fields().iter().any(|field| field.key == "name") {
                    self.selection = Selection::default();
                }
                self.open_entry(schema::field(self.selection.primary().kind, "name")?);
            }
            Action::Delete => self.delete(),
            Action::Straighten => self.straighten(),
            Action::GivePoints => self.give_points(),
            Action::Copy => _ = self.copy(),
            Action::Cut => _ = self.copy().then(|| self.delete()),
            Action::Paste => self.paste(),
            Action::SelectAll => {
                self.selection = Selection::of(self.document.sites.iter().map(|it| it.item))
            }
            Action::Deselect => self.selection = Selection::default(),
            Action::Walk(by) => self.walk(by),
            Action::Show(place) => (self.map.centre, self.is_3d) = (place, false),
            Action::SwapViews => self.is_3d = !self.is_3d,
            Action::Pack => self.pack(),
            Action::Fit => self.fit(),
            Action::Drive => return self.test_drive(),
        }
        self.end_step();
        None
    }

    fn take_tool(&mut self, tool: Tool) {
        if tool.has_palette() {
            self.palette.models = FileType::Model.beside(self.disk.path());
            if !self.tool.has_palette() {
                self.make_room_for_palette();
            }
        }
        (self.tool, self.is_3d) = (tool, false);
        self.selection.retain(|item| item != Item::PICTURE);
        if tool == Tool::Picture {
            self.selection = Selection::of([Item::PICTURE]);
            let file = schema::field(Kind::Picture, "file").filter(|_| !self.tracing.has_picture());
            file.into_iter().for_each(|field| self.open_entry(field));
        }
    }

    /// Starts from the grid or, with Shift, from the selection.
    fn test_drive(&mut self) -> Option<Command> {
        /// Before whatever is along the road, in metres.
        const RUN_UP: f32 = 250.0;
        let Some(track) = self.sound_track() else {
            self.status = tr!("editor-cannot-drive");
            return None;
        };
        self.keep_for_recovery();
        let item = self.selection.primary();
        let point = item.point().and_then(|index| Some(track.points().get(index)?.distance));
        let before = || Some(track.road().wrap(self.document.site(item)?.run?.from - RUN_UP));
        let from = point.or_else(before).filter(|_| self.modifiers.shift);
        Some(Command::TestDrive { track, from })
    }

    /// Along the road of the selected point. With Shift, the selection grows.
    fn walk(&mut self, by: isize) {
        let from = Some(self.selection.primary()).filter(|item| item.kind.is_point());
        let kind = from.map_or(Kind::Point, |item| item.kind);
        let next = from.map_or(0, |item| item.index as isize + by);
        let Some(index) = next.checked_rem_euclid(self.document.list(kind).len() as isize) else {
            return;
        };
        let item = kind.at(index as usize);
        self.selection.retain(|_| self.modifiers.shift);
        self.selection.add(item);
        let place = self.document.site(item).map_or(self.map.centre, |site| site.position.xz());
        if !self.map.area.grown(-20.0).contains(self.map.pixel(place)) {
            self.map.centre = place;
        }
    }

    /// If all of the road is in view and the palette would hide some, shrinks it to fit beside.
    fn make_room_for_palette(&mut self) {
        let (main, width) = (self.layout.main, palette::WIDTH * self.layout.unit);
        let strip = Area::new(main.min, vec2(width, main.size().y));
        let road = self.document.track.iter().flat_map(|track| plan::outline(track));
        let road: Vec<_> = road.map(|place| self.map.pixel(place)).collect();
        if road.iter().all(|&it| main.contains(it)) && road.iter().any(|&it| strip.contains(it)) {
            self.map.zoom *= (1.0 - width / main.size().x).max(0.5);
            self.map.centre.x -= width / 2.0 / self.map.zoom;
        }
    }

    pub(super) fn fit(&mut self) {
        let mut area = self.layout.main;
        let covered = if self.tool.has_palette() { palette::WIDTH * self.layout.unit } else { 0.0 };
        area.min.x += covered;
        let points = self.document.sites.iter().filter(|site| site.item.kind.is_point());
        let road = self.document.track.iter().flat_map(|track| plan::outline(track));
        let mut places: Vec<_> = points.map(|site| site.position.xz()).chain(road).collect();
        if self.document.track.is_none() {
            places.extend(self.tracing.corners().into_iter().flatten());
        }
        self.map = match places.len() {
            // Room for a lap of about three kilometres.
            0 | 1 => MapView { centre: Vec2::ZERO, zoom: area.size().x.max(1.0) / 1100.0, area },
            _ => MapView::fitting(places, area),
        };
        self.map.centre.x -= covered / 2.0 / self.map.zoom;
        self.map.area = self.layout.main;
    }
}
