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

pub(super) enum Ending {
    Plain,
    /// The binding was another action's, which now lacks it.
    Took(Source, Action),
    /// Some text has been typed, and confirmed.
    Confirmed,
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

    pub(super) fn take_typed(
        &self,
        character: char,
        settings: &mut Settings,
        password: &mut String,
    ) {
        if let Self::Text(field) = self {
            Text::of(*field, settings, password).push(character);
        }
    }

    pub(super) fn hear(
        &mut self,
        touch: Touch,
        settings: &mut Settings,
        password: &mut String,
    ) -> Option<Ending> {
        let (action, slot, learner) = match self {
            Self::Binding { action, slot, learner, .. } => (action, slot, learner),
            Self::Text(field) => {
                let mut text = Text::of(*field, settings, password);
                let has_ended = text.edit(touch);
                let is_confirmed = touch.nav() == Some(Nav::Choose) && !text.0.trim().is_empty();
                let ending = if is_confirmed { Ending::Confirmed } else { Ending::Plain };
                return has_ended.then_some(ending);
            }
        };
        match learner.hear(touch) {
            Some(Source::Key(Key::Escape)) => Some(Ending::Plain),
            Some(source) if matches!(source, Source::Key(_)) == (*slot < KEY_SLOTS) => {
                let loser = settings.bindings.action_of(source).filter(|it| it != action);
                settings.bindings.bind(*action, *slot, source);
                Some(loser.map_or(Ending::Plain, |loser| Ending::Took(source, loser)))
            }
            _ => (*slot < KEY_SLOTS && touch.nav() == Some(Nav::Back)).then_some(Ending::Plain),
        }
    }
}

/// A field's text, and the most characters that it may have.
struct Text<'a>(&'a mut String, usize);

impl<'a> Text<'a> {
    fn of(field: Field, settings: &'a mut Settings, password: &'a mut String) -> Self {
        match field {
            Field::Name => Self(&mut settings.name, LONGEST_NAME),
            Field::Address => Self(&mut settings.online.address, LONGEST_TEXT),
            Field::Port => Self(&mut settings.online.port, LONGEST_TEXT),
            Field::Password => Self(password, LONGEST_TEXT),
        }
    }

    fn push(&mut self, character: char) {
        if self.0.chars().count() < self.1 {
            self.0.push(character);
        }
    }

    /// Deletes, or spells with the arrows or a pad. Returns whether the text is finished.
    fn edit(&mut self, touch: Touch) -> bool {
        match (touch, touch.nav()) {
            (Touch::Key { key: Key::Backspace, .. }, _) => _ = self.0.pop(),
            // W, A, S, D and Space steer a menu, but here they are being typed.
            (
                Touch::Key {
                    key: Key::KeyW | Key::KeyA | Key::KeyS | Key::KeyD | Key::Space, ..
                },
                _,
            ) => {}
            (_, Some(Nav::Choose | Nav::Back)) => return true,
            (_, Some(Nav::Left)) => _ = self.0.pop(),
            // An address goes on in digits, and a name in small letters.
            (_, Some(Nav::Right)) => self.push(match self.0.chars().last() {
                None => 'A',
                Some('0'..='9' | '.' | ':') => '1',
                Some(_) => 'a',
            }),
            (_, Some(way)) => {
                let index = self.0.pop().and_then(|last| LETTERS.find(last));
                let by = if way == Nav::Up { -1 } else { 1 };
                let next = index.map_or(0, |it| step(it, by, LETTERS.len()));
                self.0.push_str(&LETTERS[next..=next]);
            }
            _ => {}
        }
        false
    }
}
