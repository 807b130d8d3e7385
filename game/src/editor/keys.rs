//! What each key does.

use chicane_engine::platform::Key;

use super::tools::Tool;
use super::{Action, Editor, Exit, fields};

impl Editor {
    pub(super) fn action_for(&self, key: Key, letter: Option<char>) -> Option<Action> {
        if let Some(question) = &self.question {
            return question.answer_for(key, letter);
        }
        let (control, shift) = (self.modifiers.control, self.modifiers.shift);
        let (kind, fields) = (self.selection.primary().kind, self.fields());
        let first_to_step = || fields.iter().copied().find(|field| field.steps());
        Some(match (key, letter.unwrap_or(' ')) {
            (_, 's') if control => Action::Save,
            (_, 'z') if control && !shift => Action::Undo,
            (_, 'y' | 'z') if control => Action::Redo,
            (_, 'q') if control => Action::Leave(Exit::Quit),
            (_, 'w') if control => Action::Leave(Exit::Close),
            (_, 'e') if control => Action::Pack,
            (_, 'a') if control => Action::SelectAll,
            (_, 'c') if control => Action::Copy,
            (_, 'x') if control => Action::Cut,
            (_, 'v') if control => Action::Paste,
            _ if control => return None,
            (Key::Delete | Key::Backspace, _) => Action::Delete,
            (Key::Escape, _) => Action::Deselect,
            (Key::Tab, _) => Action::SwapViews,
            (Key::Space | Key::F5, _) => Action::Drive,
            (Key::Enter | Key::NumpadEnter, _) => Action::Type(fields.first()?),
            (Key::ArrowLeft, _) => Action::Walk(-1),
            (Key::ArrowRight, _) => Action::Walk(1),
            (Key::ArrowUp, _) => Action::Step(first_to_step()?, 1),
            (Key::ArrowDown, _) => Action::Step(first_to_step()?, -1),
            (Key::F2, _) | (_, 'n') => Action::Rename,
            (_, 'f') => Action::Fit,
            (_, 'v') => Action::Use(Tool::Select),
            (_, 'p') if self.tool == Tool::Road => Action::Use(Tool::Prop),
            (_, 'p') => Action::Use(Tool::Road),
            (_, letter) => {
                let is_its = |field| fields::letter(kind, field) == Some(letter);
                let field = fields.iter().copied().find(|&field| is_its(field))?;
                Action::Step(field, if shift { -1 } else { 1 })
            }
        })
    }
}
