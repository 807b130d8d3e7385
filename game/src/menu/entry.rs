//! The two times that a menu listens to raw input: for a binding, and for a name.

use std::time::Duration;

use chicane_engine::platform::Key;

use super::dials::step;
use crate::input::{Action, KEY_SLOTS, Learner, Nav, Source, Touch};
use crate::store::{LONGEST_NAME, Settings};

/// A wait for a binding ends by itself, since on a pad every button would be taken for the answer.
const PATIENCE: Duration = Duration::from_secs(8);
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789- ";

pub(super) enum Entry {
    Binding { action: Action, slot: usize, learner: Learner, waited: Duration },
    Name,
}

impl Entry {
    pub(super) fn binding(action: Action, slot: usize) -> Self {
        Self::Binding { action, slot, learner: Learner::default(), waited: Duration::ZERO }
    }

    /// Returns whether it has ended.
    pub(super) fn wait(&mut self, elapsed: Duration) -> bool {
        let Self::Binding { waited, .. } = self else { return false };
        *waited += elapsed;
        *waited > PATIENCE
    }

    /// Returns whether it has ended.
    pub(super) fn hear(&mut self, touch: Touch, shift: bool, settings: &mut Settings) -> bool {
        let Self::Binding { action, slot, learner, .. } = self else {
            return edit_name(&mut settings.name, touch, shift);
        };
        match learner.hear(touch) {
            Some(Source::Key(Key::Escape)) => true,
            Some(source) if matches!(source, Source::Key(_)) == (*slot < KEY_SLOTS) => {
                settings.bindings.bind(*action, *slot, source);
                true
            }
            _ => *slot < KEY_SLOTS && touch.nav() == Some(Nav::Back),
        }
    }
}

fn edit_name(name: &mut String, touch: Touch, shift: bool) -> bool {
    let has_room = name.chars().count() < LONGEST_NAME;
    match (touch, touch.nav()) {
        (Touch::Key { key: Key::Backspace, .. }, _) => _ = name.pop(),
        (Touch::Key { character: Some(letter), .. }, _) if !letter.is_control() => {
            let letter = letter.to_uppercase().next().filter(|_| shift).unwrap_or(letter);
            name.extend(has_room.then_some(letter));
        }
        (_, Some(Nav::Choose | Nav::Back)) => return true,
        (_, Some(Nav::Left)) => _ = name.pop(),
        (_, Some(Nav::Right)) => {
            name.extend(has_room.then_some(if name.is_empty() { 'A' } else { 'a' }))
        }
        (_, Some(way)) => {
            let index = name.pop().and_then(|last| LETTERS.find(last));
            let next =
                index.map_or(0, |it| step(it, if way == Nav::Up { -1 } else { 1 }, LETTERS.len()));
            name.push_str(&LETTERS[next..=next]);
        }
        _ => {}
    }
    false
}
