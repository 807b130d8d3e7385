//! Typing the track's name.

use chicane_engine::platform::{Event, Key};
use chicane_tracks::json::Edit;

use super::Editor;

/// In characters: about what a menu has room for. A name from the file may be longer.
const LONGEST: usize = 40;

pub(super) struct Naming {
    pub(super) text: String,
    /// Until the first key, the old name is selected, and typing replaces it.
    pub(super) is_selected: bool,
}

impl Naming {
    /// The text, without any that is selected.
    fn for_editing(&mut self) -> &mut String {
        if std::mem::take(&mut self.is_selected) {
            self.text.clear();
        }
        &mut self.text
    }
}

impl Editor {
    pub(super) fn name(&self) -> &str {
        self.sheet.get("name").as_str().unwrap_or_default()
    }

    pub(super) fn start_naming(&mut self) {
        self.naming = Some(Naming { text: self.name().to_owned(), is_selected: true });
    }

    /// Returns whether the name took the event. A click or a shortcut keeps what has been typed.
    pub(super) fn name_hears(&mut self, event: Event) -> bool {
        let Some(naming) = self.naming.as_mut().filter(|_| self.question.is_none()) else {
            return false;
        };
        match event {
            Event::KeyDown { character: Some(_), .. } if self.modifiers.control => {
                self.finish_naming();
                return false;
            }
            Event::MouseDown(_) | Event::CloseRequested => {
                self.finish_naming();
                return false;
            }
            Event::Typed(character) if !self.modifiers.control => {
                let text = naming.for_editing();
                text.extend((text.chars().count() < LONGEST).then_some(character));
            }
            Event::KeyDown { key, .. } => match key {
                Key::Backspace | Key::Delete => _ = naming.for_editing().pop(),
                Key::ArrowRight | Key::End => naming.is_selected = false,
                Key::Enter | Key::NumpadEnter | Key::Tab => self.finish_naming(),
                Key::Escape => self.naming = None,
                _ => {}
            },
            _ => return false,
        }
        true
    }

    fn finish_naming(&mut self) {
        let Some(Naming { text, is_selected: false }) = self.naming.take() else { return };
        if !text.trim().is_empty() {
            self.sheet.apply(&[Edit::Set("name".to_owned(), text.trim().into())]);
            self.sheet.settle();
        }
    }
}
