//! The two times that a menu listens to raw input: for a binding, and for text.

use std::time::Duration;

use chicane_engine::platform::Key;

use super::dials::step;
use super::wording::Field;
use crate::input::{Action, KEY_SLOTS, Learner, Nav, Source, Touch};
use crate::store::{LONGEST_NAME, Settings};

/// A wait for a binding ends by itself, since on a pad every button would be taken for the answer.
const PATIENCE: Duration = Duration::from_secs(8);
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-.: ";
/// Of an address or a password, in characters.
const LONGEST_TEXT: usize = 100;

pub(super) enum Entry {
    Binding { action: Action, slot: usize, learner: Learner, waited: Duration },
    Text(Field),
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
    pub(super) fn hear(
        &mut self,
        (touch, shift): (Touch, bool),
        settings: &mut Settings,
        password: &mut String,
    ) -> bool {
        let (action, slot, learner) = match self {
            Self::Binding { action, slot, learner, .. } => (action, slot, learner),
            Self::Text(field) => {
                let (text, longest) = match field {
                    Field::Name => (&mut settings.name, LONGEST_NAME),
                    Field::Address => (&mut settings.online.address, LONGEST_TEXT),
                    Field::Port => (&mut settings.online.port, LONGEST_TEXT),
                    Field::Password => (password, LONGEST_TEXT),
                };
                return edit(text, longest, touch, shift);
            }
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

fn edit(text: &mut String, longest: usize, touch: Touch, shift: bool) -> bool {
    let has_room = text.chars().count() < longest;
    match (touch, touch.nav()) {
        (Touch::Key { key: Key::Backspace, .. }, _) => _ = text.pop(),
        (Touch::Key { character: Some(letter), .. }, _) if !letter.is_control() => {
            let letter = letter.to_uppercase().next().filter(|_| shift).unwrap_or(letter);
            text.extend(has_room.then_some(letter));
        }
        (_, Some(Nav::Choose | Nav::Back)) => return true,
        (_, Some(Nav::Left)) => _ = text.pop(),
        (_, Some(Nav::Right)) => {
            // An address goes on in digits, and a name in small letters.
            let next = match text.chars().last() {
                None => 'A',
                Some('0'..='9' | '.' | ':') => '1',
                Some(_) => 'a',
            };
            text.extend(has_room.then_some(next))
        }
        (_, Some(way)) => {
            let index = text.pop().and_then(|last| LETTERS.find(last));
            let next =
                index.map_or(0, |it| step(it, if way == Nav::Up { -1 } else { 1 }, LETTERS.len()));
            text.push_str(&LETTERS[next..=next]);
        }
        _ => {}
    }
    false
}
