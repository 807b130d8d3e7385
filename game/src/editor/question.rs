//! The questions that guard unsaved work.

use chicane_content::tr;
use chicane_engine::overlay::{Area, Rgba, TextStyle};
use chicane_engine::platform::Key;
use glam::{Vec2, vec2};

use super::layout::Layout;
use super::widgets::{Look, PANEL, Widgets};
use super::{Action, Editor, Exit};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Question {
    Unsaved(Exit),
    /// Another program saved this text while there were unsaved edits.
    Conflict(String),
    Overwrite,
    /// An editor that was cut off had not saved this text.
    Recover(String),
}

/// The message on its button, its key, and what it does.
type Answer = (&'static str, char, Action);

impl Question {
    fn answers(&self) -> Vec<Answer> {
        let cancel = ("editor-cancel", 'c', Action::Cancel);
        match *self {
            Self::Unsaved(exit) => vec![
                ("editor-save-and-quit", 's', Action::SaveAndLeave(exit)),
                ("editor-discard", 'd', Action::Discard(exit)),
                cancel,
            ],
            Self::Conflict(_) => vec![
                ("editor-load-theirs", 'l', Action::Load),
                ("editor-keep-mine", 'k', Action::Cancel),
            ],
            Self::Overwrite => vec![cancel, ("editor-replace", 'r', Action::Overwrite)],
            Self::Recover(_) => {
                vec![("editor-restore", 'r', Action::Load), ("editor-discard", 'd', Action::Cancel)]
            }
        }
    }

    /// Escape is always the answer that loses nothing.
    pub(super) fn answer_for(&self, key: Key, letter: Option<char>) -> Option<Action> {
        let harmless = if matches!(self, Self::Recover(_)) { Action::Load } else { Action::Cancel };
        let answer = self.answers().into_iter().find(|answer| Some(answer.1) == letter);
        answer.map(|it| it.2).or((key == Key::Escape).then_some(harmless))
    }

    pub(super) fn draw(&self, editor: &Editor, ui: &mut Widgets) {
        let (Layout { unit, size, .. }, file) = (editor.layout, editor.disk.name());
        let text = match self {
            Self::Unsaved(_) => tr!("editor-ask-save", file = file),
            Self::Conflict(_) => tr!("editor-ask-load", file = file),
            Self::Overwrite => tr!("editor-ask-replace", file = file),
            Self::Recover(_) => tr!("editor-ask-restore", file = file),
        };
        ui.targets.clear();
        ui.canvas.fill(Area::new(Vec2::ZERO, size), Rgba::BLACK.faded(0.55));
        let area = Area::around(size / 2.0, vec2(84.0, 22.0) * unit);
        ui.canvas.panel(area, 1.2 * unit, PANEL);
        let mut at = area.min + vec2(4.0, 5.0) * unit;
        ui.paragraph(
            &text,
            &mut at,
            area.max - 4.0 * unit,
            TextStyle::new(2.9 * unit, Rgba::WHITE),
        );
        let mut corner = vec2(at.x, area.max.y - 7.0 * unit);
        for (index, (label, _, action)) in self.answers().into_iter().enumerate() {
            ui.next_button(&mut corner, label, Look::lit(index == 0), action);
        }
    }
}
