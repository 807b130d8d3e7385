//! What keys and buttons do, and the questions that guard unsaved work.

use chicane_content::tr;
use chicane_engine::overlay::Area;
use chicane_engine::platform::Key;
use chicane_view::plan::MapView;
use glam::{Vec2, vec2};

use super::fields::Field;
use super::panels::PALETTE_WIDTH;
use super::{Command, Editor, Selection, Tool};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Save,
    Undo,
    Redo,
    Use(Tool),
    /// Sets the kind of the next prop.
    Pick(&'static str),
    Step(Field, i32),
    Rename,
    Delete,
    Deselect,
    /// Selects the point so many further along.
    Walk(isize),
    /// Brings a place to the middle of the plan.
    Show(Vec2),
    SwapViews,
    Fit,
    Drive,
    Quit,
    SaveAndQuit,
    Discard,
    Overwrite,
    TakeTheirs,
    Cancel,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Question {
    Unsaved,
    /// Another program saved this text while there were unsaved edits.
    Conflict(String),
    Overwrite,
}

/// The message on its button, its key, and what it does.
type Answer = (&'static str, char, Action);

impl Question {
    /// The question, and its answers with their keys. Escape is always the harmless one.
    pub(super) fn wording(&self, file: &str) -> (String, &'static [Answer]) {
        const CANCEL: Answer = ("editor-cancel", 'c', Action::Cancel);
        const SAVE: Answer = ("editor-save-and-quit", 's', Action::SaveAndQuit);
        const DISCARD: Answer = ("editor-discard", 'd', Action::Discard);
        const LOAD: Answer = ("editor-load-theirs", 'l', Action::TakeTheirs);
        const KEEP: Answer = ("editor-keep-mine", 'k', Action::Cancel);
        const REPLACE: Answer = ("editor-replace", 'r', Action::Overwrite);
        match self {
            Self::Unsaved => (tr!("editor-ask-save", file = file), &[SAVE, DISCARD, CANCEL]),
            Self::Conflict(_) => (tr!("editor-ask-load", file = file), &[LOAD, KEEP]),
            Self::Overwrite => (tr!("editor-ask-replace", file = file), &[CANCEL, REPLACE]),
        }
    }
}

impl Editor {
    pub(super) fn action_for(&self, key: Key, letter: Option<char>) -> Option<Action> {
        if let Some(question) = &self.question {
            let answer = question.wording("").1.iter().find(|answer| Some(answer.1) == letter);
            return answer.map(|it| it.2).or((key == Key::Escape).then_some(Action::Cancel));
        }
        let (control, shift) = (self.modifiers.control, self.modifiers.shift);
        let fields = Field::of(&self.document, self.selection);
        Some(match (key, letter.unwrap_or(' ')) {
            (_, 's') if control => Action::Save,
            (_, 'z') if control && !shift => Action::Undo,
            (_, 'y' | 'z') if control => Action::Redo,
            (_, 'q' | 'w') if control => Action::Quit,
            _ if control => return None,
            (Key::Delete | Key::Backspace, _) => Action::Delete,
            (Key::Escape, _) => Action::Deselect,
            (Key::Tab, _) => Action::SwapViews,
            (Key::Space | Key::F5, _) => Action::Drive,
            (Key::ArrowLeft, _) => Action::Walk(-1),
            (Key::ArrowRight, _) => Action::Walk(1),
            (Key::ArrowUp, _) => Action::Step(fields[0], 1),
            (Key::ArrowDown, _) => Action::Step(fields[0], -1),
            (Key::F2, _) | (_, 'n') => Action::Rename,
            (_, 'f') => Action::Fit,
            (_, 'p') => {
                Action::Use(if self.tool == Tool::Props { Tool::Points } else { Tool::Props })
            }
            (_, letter) => {
                let field = fields.iter().find(|field| field.label().1 == letter)?;
                Action::Step(*field, if shift { -1 } else { 1 })
            }
        })
    }

    pub(super) fn act(&mut self, action: Action) -> Option<Command> {
        self.release();
        self.status.clear();
        let question = self.question.take();
        match action {
            Action::Save | Action::SaveAndQuit if self.disk.would_overwrite() => {
                self.question = Some(Question::Overwrite);
            }
            Action::Save | Action::SaveAndQuit | Action::Overwrite => match self
                .disk
                .save(self.document.text())
            {
                Ok(()) if action == Action::SaveAndQuit => return Some(Command::Quit),
                Ok(()) => self.status = tr!("editor-saved", file = self.disk.place()),
                Err(error) => {
                    self.status =
                        tr!("editor-not-saved", why = error.to_string(), file = self.disk.place())
                }
            },
            Action::Quit if !self.disk.is_saved(self.document.text()) => {
                self.question = Some(Question::Unsaved)
            }
            Action::Quit | Action::Discard => return Some(Command::Quit),
            Action::TakeTheirs => {
                if let Some(Question::Conflict(text)) = question {
                    self.load_outside_change(&text);
                }
            }
            Action::Cancel => {}
            Action::Undo => self.document.undo(),
            Action::Redo => self.document.redo(),
            Action::Use(tool) => {
                if (self.tool, tool) == (Tool::Points, Tool::Props) {
                    self.make_room_for_palette();
                }
                (self.tool, self.is_3d) = (tool, false);
            }
            Action::Pick(kind) => {
                (self.prop_kind, self.selection) = (kind.into(), Selection::Track)
            }
            Action::Step(field, by) => {
                self.document.apply(&[field.stepped(&self.document, self.selection, by)])
            }
            Action::Rename => {
                self.selection = Selection::Track;
                self.start_naming();
            }
            Action::Delete => self.delete(),
            Action::Deselect => self.selection = Selection::Track,
            Action::Walk(by) => self.walk(by),
            Action::Show(place) => (self.map.centre, self.is_3d) = (place, false),
            Action::SwapViews => self.is_3d = !self.is_3d,
            Action::Fit => self.fit(),
            Action::Drive => return self.test_drive(),
        }
        self.document.commit();
        None
    }

    /// Starts from the grid or, with Shift, from the selected point.
    fn test_drive(&mut self) -> Option<Command> {
        let Some(track) =
            self.document.track.clone().filter(|_| !self.document.report.has_errors())
        else {
            self.status = tr!("editor-cannot-drive");
            return None;
        };
        let selected = self.selection.point().filter(|_| self.modifiers.shift);
        let from = selected.and_then(|index| Some(track.points().get(index)?.distance));
        Some(Command::TestDrive { track, from })
    }

    fn walk(&mut self, by: isize) {
        let places = self.document.places();
        let next = self.selection.point().map_or(0, |index| index as isize + by);
        let Some(index) = next.checked_rem_euclid(places.len() as isize) else { return };
        self.selection = Selection::Point(index as usize);
        if !self.map.area.grown(-20.0).contains(self.map.pixel(places[index as usize])) {
            self.map.centre = places[index as usize];
        }
    }

    /// If all of the road is in view and the palette would hide some, shrinks it to fit beside.
    fn make_room_for_palette(&mut self) {
        let (main, width) = (self.layout.main, PALETTE_WIDTH * self.layout.unit);
        let strip = Area::new(main.min, vec2(width, main.size().y));
        let road = self.document.track.iter().flat_map(|track| chicane_view::plan::outline(track));
        let road: Vec<_> = road.map(|place| self.map.pixel(place)).collect();
        if road.iter().all(|&it| main.contains(it)) && road.iter().any(|&it| strip.contains(it)) {
            self.map.zoom *= (1.0 - width / main.size().x).max(0.5);
            self.map.centre.x -= width / 2.0 / self.map.zoom;
        }
    }

    pub(super) fn fit(&mut self) {
        let (mut area, places) = (self.layout.main, self.document.places());
        let covered = if self.tool == Tool::Props { PALETTE_WIDTH * self.layout.unit } else { 0.0 };
        area.min.x += covered;
        self.map = match &self.document.track {
            Some(track) => MapView::fitting(chicane_view::plan::outline(track), area),
            None if places.len() > 1 => MapView::fitting(places, area),
            // Room for a lap of about two kilometres.
            None => MapView { centre: Vec2::ZERO, zoom: area.size().x.max(1.0) / 900.0, area },
        };
        self.map.centre.x -= covered / 2.0 / self.map.zoom;
        self.map.area = self.layout.main;
    }

    pub(super) fn poll_disk(&mut self) -> bool {
        // A question now would take the next letter of the name for its answer.
        if self.naming.is_some() {
            return false;
        }
        match self.disk.outside_change() {
            None => return self.document.take_saved_models(),
            Some(Ok(text))
                if self.disk.is_saved(self.document.text()) || text == self.document.text() =>
            {
                self.load_outside_change(&text);
            }
            Some(Ok(text)) => self.question = Some(Question::Conflict(text)),
            Some(Err(report)) => {
                let why = report.to_string().lines().next().unwrap_or_default().to_owned();
                self.status = tr!("editor-not-loaded", why = why);
            }
        }
        true
    }

    fn load_outside_change(&mut self, text: &str) {
        self.release();
        self.document.set_text(text);
        self.document.commit();
        self.disk.accept(text);
        self.status = tr!("editor-loaded", file = self.disk.name());
    }
}
