//! The times that a menu takes raw input: for a binding, for a wheel, and for text.

use std::time::Duration;

use chicane_engine::platform::Key;
use chicane_net::{LONGEST_CHAT, LONGEST_NAME};

use super::layout::Field;
use super::settings::step;
use super::wheel_setup::WheelSetup;
use crate::input::{BindingDetector, Nav, Press};
use crate::store::{Action, KEY_SLOTS, Settings, Source};

/// A wait for a binding ends by itself, since on a pad every button would be taken for the answer.
const TIMEOUT: Duration = Duration::from_secs(8);
const WHEEL_TIMEOUT: Duration = Duration::from_secs(30);
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-.: ";
/// Of an address or a password, in characters.
const LONGEST_TEXT: usize = 100;

pub(super) enum Capture {
    Binding { action: Action, slot: usize, detector: BindingDetector, waited: Duration },
    Wheel { setup: WheelSetup, waited: Duration },
    Text(Field),
}

/// Text that is typed, and never stored.
#[derive(Default)]
pub(crate) struct Unsaved {
    /// For hosting or joining.
    pub(crate) password: String,
    /// A line of chat.
    pub(super) message: String,
}

pub(super) enum Ending {
    Plain,
    /// The binding was another action's, which now lacks it.
    Took(Source, Action),
    /// Some text has been typed, and confirmed.
    Confirmed,
    WheelSetUp,
}

impl Capture {
    pub(super) fn binding(action: Action, slot: usize) -> Self {
        Self::Binding { action, slot, detector: BindingDetector::default(), waited: Duration::ZERO }
    }

    /// Returns whether it has ended.
    pub(super) fn wait(&mut self, elapsed: Duration) -> bool {
        let (waited, limit) = match self {
            Self::Binding { waited, .. } => (waited, TIMEOUT),
            Self::Wheel { waited, .. } => (waited, WHEEL_TIMEOUT),
            Self::Text(_) => return false,
        };
        *waited += elapsed;
        *waited > limit
    }

    pub(super) fn handle_typed(
        &self,
        character: char,
        settings: &mut Settings,
        unsaved: &mut Unsaved,
    ) {
        if let Self::Text(field) = self {
            Text::of(*field, settings, unsaved).push(character);
        }
    }

    pub(super) fn handle_press(
        &mut self,
        press: Press,
        settings: &mut Settings,
        unsaved: &mut Unsaved,
    ) -> Option<Ending> {
        let (action, slot, detector) = match self {
            Self::Binding { action, slot, detector, .. } => (action, slot, detector),
            Self::Wheel { .. } if press.presses(Source::Key(Key::Escape)) => {
                return Some(Ending::Plain);
            }
            Self::Wheel { setup, waited } => {
                if setup.handle_press(press) {
                    *waited = Duration::ZERO;
                }
                return setup.is_done().then(|| {
                    setup.apply(settings);
                    Ending::WheelSetUp
                });
            }
            Self::Text(field) => {
                let mut field = Text::of(*field, settings, unsaved);
                let has_ended = field.edit(press);
                let is_confirmed =
                    press.nav() == Some(Nav::Choose) && !field.text.trim().is_empty();
                let ending = if is_confirmed { Ending::Confirmed } else { Ending::Plain };
                return has_ended.then_some(ending);
            }
        };
        match detector.detect(press) {
            Some(Source::Key(Key::Escape)) => Some(Ending::Plain),
            Some(source) if matches!(source, Source::Key(_)) == (*slot < KEY_SLOTS) => {
                let loser = settings.bindings.action_of(source).filter(|it| it != action);
                settings.bindings.bind(*action, *slot, source);
                Some(loser.map_or(Ending::Plain, |loser| Ending::Took(source, loser)))
            }
            _ => (*slot < KEY_SLOTS && press.nav() == Some(Nav::Back)).then_some(Ending::Plain),
        }
    }
}

impl super::Menu {
    /// The text that is being typed, if any is.
    pub(crate) fn text_being_typed(&mut self, settings: &mut Settings) -> Option<String> {
        let Some(Capture::Text(field)) = self.capture else { return None };
        Some(Text::of(field, settings, &mut self.unsaved).text.clone())
    }
}

struct Text<'a> {
    text: &'a mut String,
    /// In characters.
    longest: usize,
}

impl<'a> Text<'a> {
    fn of(field: Field, settings: &'a mut Settings, unsaved: &'a mut Unsaved) -> Self {
        let (text, longest) = match field {
            Field::Name => (&mut settings.name, LONGEST_NAME),
            Field::Address => (&mut settings.online.address, LONGEST_TEXT),
            Field::Port => (&mut settings.online.port, LONGEST_TEXT),
            Field::Dashboard => (&mut settings.dashboard, LONGEST_TEXT),
            Field::BoardServer => (&mut settings.online.boards, LONGEST_TEXT),
            Field::Password => (&mut unsaved.password, LONGEST_TEXT),
            Field::Message => (&mut unsaved.message, LONGEST_CHAT),
        };
        Self { text, longest }
    }

    fn push(&mut self, character: char) {
        if self.text.chars().count() < self.longest {
            self.text.push(character);
        }
    }

    /// Deletes, or spells with the arrows or a pad. Returns whether the text is finished.
    fn edit(&mut self, press: Press) -> bool {
        use Key::{KeyA, KeyD, KeyS, KeyW, Space};
        match (press, press.nav()) {
            (Press::Key { key: Key::Backspace, .. }, _) => _ = self.text.pop(),
            // W, A, S, D and Space steer a menu, but here they are being typed.
            (Press::Key { key: KeyW | KeyA | KeyS | KeyD | Space, .. }, _) => {}
            (_, Some(Nav::Choose | Nav::Back)) => return true,
            (_, Some(Nav::Left)) => _ = self.text.pop(),
            // An address goes on in digits, and a name in small letters.
            (_, Some(Nav::Right)) => self.push(match self.text.chars().last() {
                None => 'A',
                Some('0'..='9' | '.' | ':') => '1',
                Some(_) => 'a',
            }),
            (_, Some(way)) => {
                let index = self.text.pop().and_then(|last| LETTERS.find(last));
                let by = if way == Nav::Up { -1 } else { 1 };
                let next = index.map_or(0, |it| step(it, by, LETTERS.len()));
                self.text.push_str(&LETTERS[next..=next]);
            }
            _ => {}
        }
        false
    }
}
