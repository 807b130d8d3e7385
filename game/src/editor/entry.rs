//! Typing a field's value, or picking it from a list.

use chicane_engine::platform::{Event, Key};
use serde_json::Value;

use super::folder::FileType;
use super::item::Kind;
use super::schema::{Field, Form};
use super::version::value_at;
use super::{Action, Editor, values};

/// In characters. A name's is about what a menu has room for; one from the file may be longer.
const LONGEST_NAME: usize = 40;
const LONGEST_TEXT: usize = 1000;

pub(super) struct Choice {
    pub(super) value: String,
    pub(super) about: &'static str,
}

pub(super) struct Entry {
    pub(super) field: &'static Field,
    pub(super) text: String,
    /// In bytes.
    pub(super) caret: usize,
    /// Typing replaces text that is selected, as the old value is at first.
    pub(super) is_selected: bool,
    choices: Vec<Choice>,
    /// Among those that match the text.
    pub(super) highlighted: usize,
    /// Until then, leaving it changes nothing.
    is_touched: bool,
}

impl Entry {
    /// The choices that have the typed text in them, with those that begin with it first.
    pub(super) fn matches(&self) -> Vec<&Choice> {
        let plain = |text: &str| text.trim().to_lowercase().replace('_', " ");
        let typed = if self.is_touched { plain(&self.text) } else { String::new() };
        let found =
            self.choices.iter().filter_map(|it| Some((plain(&it.value).find(&typed)? > 0, it)));
        let mut matches: Vec<_> = found.collect();
        matches.sort_by_key(|&(is_within, _)| is_within);
        matches.into_iter().map(|(_, choice)| choice).collect()
    }

    pub(super) fn move_highlight(&mut self, by: isize) {
        let last = self.matches().len().saturating_sub(1);
        self.highlighted = self.highlighted.saturating_add_signed(by).min(last);
    }

    /// Takes away any text that is selected, and returns whether there was some.
    fn begin_change(&mut self) -> bool {
        (self.is_touched, self.highlighted) = (true, 0);
        let was_selected = std::mem::take(&mut self.is_selected);
        if was_selected {
            (self.text, self.caret) = (String::new(), 0);
        }
        was_selected
    }

    fn insert(&mut self, character: char) {
        self.begin_change();
        let longest = if self.field.key == "name" { LONGEST_NAME } else { LONGEST_TEXT };
        if self.text.chars().count() < longest {
            self.text.insert(self.caret, character);
            self.caret += character.len_utf8();
        }
    }

    fn handle_key(&mut self, key: Key) {
        let before = self.text.floor_char_boundary(self.caret.saturating_sub(1));
        let after = self.text.ceil_char_boundary((self.caret + 1).min(self.text.len()));
        let caret = match key {
            Key::ArrowUp => return self.move_highlight(-1),
            Key::ArrowDown => return self.move_highlight(1),
            Key::Backspace | Key::Delete => {
                if !self.begin_change() {
                    let cut =
                        if key == Key::Delete { self.caret..after } else { before..self.caret };
                    self.caret = cut.start;
                    self.text.replace_range(cut, "");
                }
                return;
            }
            Key::ArrowLeft if !self.is_selected => before,
            Key::ArrowLeft | Key::Home => 0,
            Key::ArrowRight if !self.is_selected => after,
            Key::ArrowRight | Key::End => self.text.len(),
            _ => return,
        };
        (self.caret, self.is_selected) = (caret, false);
    }
}

impl Editor {
    pub(super) fn open_entry(&mut self, field: &'static Field) {
        let item = self.selection.primary();
        let value = self.field_value(item, field);
        let text = values::as_text(&value);
        let files = match (item.kind, field.name()) {
            (_, "model") => Some(FileType::Model),
            (Kind::Track, "music") => Some(FileType::Song),
            (Kind::Picture, "file") => Some(FileType::Picture),
            _ => None,
        };
        let files = files.into_iter().flat_map(|kind| kind.beside(self.disk.path()));
        let names =
            field.names().iter().map(|it| Choice { value: it.name.into(), about: it.about });
        let choices: Vec<_> = names.chain(files.map(|value| Choice { value, about: "" })).collect();
        let highlighted = choices.iter().position(|choice| choice.value == text).unwrap_or(0);
        let (caret, is_selected, is_touched) = (text.len(), true, false);
        self.entry =
            Some(Entry { field, text, caret, is_selected, choices, highlighted, is_touched });
        self.reveal(field);
    }

    /// Returns whether the entry took the event. A click or a shortcut keeps what has been typed.
    pub(super) fn handle_entry(&mut self, event: Event) -> bool {
        let Some(field) = self.entry.as_ref().map(|entry| entry.field) else { return false };
        match event {
            Event::MouseDown(_) => match self.target() {
                Some(Action::Choose(index)) => self.choose(index),
                Some(Action::Type(own)) if own == field => {}
                // A click that leaves the text is not meant to add a point as well.
                target => return !self.leave_entry() || target.is_none(),
            },
            Event::CloseRequested => {
                self.leave_entry();
                return false;
            }
            Event::KeyDown { character: Some(letter), key, .. } if self.modifiers.control => {
                if letter == 'a' {
                    self.entry.iter_mut().for_each(|entry| entry.is_selected = true);
                } else if self.action_for(key, Some(letter)).is_some_and(Action::is_about_the_file)
                {
                    return !self.leave_entry();
                }
            }
            Event::KeyDown { key: Key::Escape, .. } => self.entry = None,
            Event::KeyDown { key: Key::Enter | Key::NumpadEnter, .. } => self.confirm_entry(),
            Event::KeyDown { key: Key::Tab, .. } => self.type_next(field),
            Event::KeyDown { key, .. } => self.entry.iter_mut().for_each(|it| it.handle_key(key)),
            Event::Typed(character) => self.entry.iter_mut().for_each(|it| it.insert(character)),
            Event::Wheel(notches) => {
                self.entry.iter_mut().for_each(|it| it.move_highlight(-notches.round() as isize))
            }
            _ => return false,
        }
        true
    }

    /// A text that will not do stays to be mended, and the status line says why.
    fn confirm_entry(&mut self) {
        let Some(entry) = &self.entry else { return };
        let is_cleared = entry.is_touched && entry.text.trim().is_empty();
        if !entry.matches().is_empty() && !is_cleared {
            return self.choose(entry.highlighted);
        }
        let (field, item) = (entry.field, self.selection.primary());
        if entry.is_touched {
            let value = values::parsed((item.kind, self.value_of(item)), field, &entry.text);
            self.status.clear();
            if let Err(why) = value.and_then(|value| self.set(field, value)) {
                self.status = why;
                self.entry.iter_mut().for_each(|entry| entry.is_selected = true);
                return;
            }
        }
        self.entry = None;
        self.end_step();
    }

    /// Keeps what has been typed, and returns whether it would do.
    fn leave_entry(&mut self) -> bool {
        if self.entry.take_if(|entry| !entry.is_touched).is_none() {
            self.confirm_entry();
        }
        self.entry.take().is_none()
    }

    fn type_next(&mut self, field: &'static Field) {
        let mut fields = self.visible_fields();
        fields.retain(|field| field.form != Form::Flag);
        let index = fields.iter().position(|it| *it == field).unwrap_or(0);
        let next = index + if self.modifiers.shift { fields.len().saturating_sub(1) } else { 1 };
        if self.leave_entry() && !fields.is_empty() {
            self.open_entry(fields[next % fields.len()]);
        }
    }

    /// In a list of texts, a choice that is there already is taken out.
    pub(super) fn choose(&mut self, index: usize) {
        let Some(entry) = self.entry.take() else { return };
        let Some(choice) = entry.matches().get(index).map(|it| Value::from(&*it.value)) else {
            return;
        };
        let old = value_at(self.value_of(self.selection.primary()), &entry.field.key);
        let value = match (&entry.field.form, old.as_array().cloned().unwrap_or_default()) {
            (Form::Texts, list) if list == [choice.clone()] => Value::Null,
            (Form::Texts, list) if list.contains(&choice) => {
                list.into_iter().filter(|it| *it != choice).collect()
            }
            (Form::Texts, list) => list.into_iter().chain([choice]).collect(),
            _ => choice,
        };
        self.status.clear();
        self.set(entry.field, value).unwrap_or_else(|why| self.status = why);
        self.end_step();
    }
}
