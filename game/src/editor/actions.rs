//! What keys and buttons do, and the questions that guard unsaved work.

use chicane_engine::overlay::Area;
use chicane_engine::platform::{Host, Key};
use glam::{Vec2, vec2};

use super::fields::Field;
use super::panels::PALETTE_WIDTH;
use super::{Editor, Selection, Tool};
use crate::plan::MapView;
use crate::store::Store;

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

type Answer = (&'static str, char, Action);

impl Question {
    /// The question, and its answers with their keys. Escape is always the harmless one.
    pub(super) fn wording(&self, file: &str) -> (String, &'static [Answer]) {
        const CANCEL: Answer = ("Cancel (Esc)", 'c', Action::Cancel);
        match self {
            Self::Unsaved => (
                format!("Save your changes to {file} before closing?"),
                &[
                    ("Save (S)", 's', Action::SaveAndQuit),
                    ("Discard (D)", 'd', Action::Discard),
                    CANCEL,
                ],
            ),
            Self::Conflict(_) => (
                format!(
                    "Another program changed {file}, and you have unsaved edits here. If you load it, Undo brings yours back."
                ),
                &[
                    ("Load it (L)", 'l', Action::TakeTheirs),
                    ("Keep mine (Esc)", 'k', Action::Cancel),
                ],
            ),
            Self::Overwrite => (
                format!("{file} has changes from another program, which saving would replace."),
                &[CANCEL, ("Replace them (R)", 'r', Action::Overwrite)],
            ),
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
        let fields = Field::of(&self.sheet, self.selection);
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

    pub(super) fn act(&mut self, action: Action, host: &mut Host) {
        self.release();
        self.status.clear();
        let question = self.question.take();
        match action {
            Action::Save | Action::SaveAndQuit if self.disk.would_overwrite() => {
                self.question = Some(Question::Overwrite);
            }
            Action::Save | Action::SaveAndQuit | Action::Overwrite => match self
                .disk
                .save(self.sheet.text())
            {
                Ok(()) if action == Action::SaveAndQuit => host.quit(),
                Ok(()) => self.status = format!("Saved {}", self.disk.place()),
                Err(error) => self.status = format!("Not saved: {error} ({})", self.disk.place()),
            },
            Action::Quit if !self.disk.is_saved(self.sheet.text()) => {
                self.question = Some(Question::Unsaved)
            }
            Action::Quit | Action::Discard => host.quit(),
            Action::TakeTheirs => {
                if let Some(Question::Conflict(text)) = question {
                    self.load_outside_change(&text);
                }
            }
            Action::Cancel => {}
            Action::Undo => self.sheet.undo(),
            Action::Redo => self.sheet.redo(),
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
                self.sheet.apply(&[field.stepped(&self.sheet, self.selection, by)])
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
            Action::Drive => self.start_driving(Store::usual()),
        }
        self.sheet.settle();
    }

    fn walk(&mut self, by: isize) {
        let places = self.sheet.places();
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
        let road = self.sheet.track.iter().flat_map(|track| crate::plan::outline(track));
        let road: Vec<_> = road.map(|place| self.map.pixel(place)).collect();
        if road.iter().all(|&it| main.contains(it)) && road.iter().any(|&it| strip.contains(it)) {
            self.map.zoom *= (1.0 - width / main.size().x).max(0.5);
            self.map.centre.x -= width / 2.0 / self.map.zoom;
        }
    }

    pub(super) fn fit(&mut self) {
        let (mut area, places) = (self.layout.main, self.sheet.places());
        let covered = if self.tool == Tool::Props { PALETTE_WIDTH * self.layout.unit } else { 0.0 };
        area.min.x += covered;
        self.map = match &self.sheet.track {
            Some(track) => MapView::fitting(crate::plan::outline(track), area),
            None if places.len() > 1 => MapView::fitting(places, area),
            // Room for a lap of about two kilometres.
            None => MapView { centre: Vec2::ZERO, zoom: area.size().x.max(1.0) / 900.0, area },
        };
        self.map.centre.x -= covered / 2.0 / self.map.zoom;
        self.map.area = self.layout.main;
    }

    pub(super) fn hear_the_disk(&mut self) -> bool {
        // A question now would take the next letter of the name for its answer.
        if self.naming.is_some() {
            return false;
        }
        match self.disk.outside_change() {
            None => return self.sheet.take_saved_models(),
            Some(Ok(text))
                if self.disk.is_saved(self.sheet.text()) || text == self.sheet.text() =>
            {
                self.load_outside_change(&text);
            }
            Some(Ok(text)) => self.question = Some(Question::Conflict(text)),
            Some(Err(report)) => {
                let why = report.to_string().lines().next().unwrap_or_default().to_owned();
                self.status = format!("Changed outside, and not loaded: {why}");
            }
        }
        true
    }

    fn load_outside_change(&mut self, text: &str) {
        self.release();
        self.sheet.set_text(text);
        self.sheet.settle();
        self.disk.accept(text);
        self.status = format!("Loaded another program's changes to {}", self.disk.name());
    }
}
