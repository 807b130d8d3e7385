//! Typing the track's name.

use chicane_data::json::Edit;
use chicane_engine::platform::{Event, Key};

use super::{Action, Editor};

/// In characters: about what a menu has room for. A name from the file may be longer.
const LONGEST: usize = 40;

pub(super) struct Naming {
    pub(super) text: String,
    /// Typing replaces text that is selected, as the old name is at first.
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
        self.document.get("name").as_str().unwrap_or_default()
    }

    pub(super) fn start_naming(&mut self) {
        self.naming = Some(Naming { text: self.name().to_owned(), is_selected: true });
    }

    /// Returns whether the name took the event. A click or a shortcut keeps what has been typed.
    pub(super) fn handle_naming(&mut self, event: Event) -> bool {
        let is_a_command = match event {
            Event::KeyDown { key, character, .. } => {
                self.modifiers.control && self.action_for(key, character).is_some()
            }
            Event::MouseDown(_) => self
                .targets
                .iter()
                .any(|(area, action)| area.contains(self.pointer) && *action != Action::Rename),
            event => event == Event::CloseRequested,
        };
        let Some(naming) = &mut self.naming else { return false };
        match event {
            _ if is_a_command => {
                self.finish_naming();
                return false;
            }
            // A click that leaves the name is not meant to add a point as well.
            Event::MouseDown(_) => self.finish_naming(),
            Event::KeyDown { character: Some('a'), .. } if self.modifiers.control => {
                naming.is_selected = true;
            }
            Event::Typed(character) => {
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
        let Some(Naming { text, .. }) = self.naming.take() else { return };
        if !text.trim().is_empty() && text != self.name() {
            self.document.apply(&[Edit::Set("name".to_owned(), text.trim().into())]);
            self.document.commit();
        }
    }
}
