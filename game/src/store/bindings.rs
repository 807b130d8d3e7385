//! What each key, button and axis does in a race.

use std::collections::BTreeMap;

use chicane_engine::platform::{Key, PadAxis, PadButton};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Source;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    SteerLeft,
    SteerRight,
    Throttle,
    Brake,
    Handbrake,
    ShiftUp,
    ShiftDown,
    UseItem,
    NextTyres,
    Reset,
    Rewind,
    LookBack,
    NextCamera,
    QuickRestart,
    NextSong,
    Pause,
}

/// Two keys and then two of a pad's. Two players who share the keyboard get one key each.
pub(crate) type Slots = [Option<Source>; 4];
pub(crate) const KEY_SLOTS: usize = 2;

/// The actions that differ from the shipped ones.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Bindings(BTreeMap<Action, Slots>);

const fn usual(keys: [Key; 2], pad: Source, spare: Option<Source>) -> Slots {
    [Some(Source::Key(keys[0])), Some(Source::Key(keys[1])), Some(pad), spare]
}

/// In the order of [`Action`].
const USUAL: [(Action, Slots); 16] = {
    use Key::*;
    use PadAxis::*;
    use Source::Button;
    [
        (
            Action::SteerLeft,
            usual([ArrowLeft, KeyA], Source::half(LeftStickX, -1), Some(Button(PadButton::Left))),
        ),
        (
            Action::SteerRight,
            usual([ArrowRight, KeyD], Source::half(LeftStickX, 1), Some(Button(PadButton::Right))),
        ),
        (
            Action::Throttle,
            usual([ArrowUp, KeyW], Source::half(RightTrigger, 1), Some(Button(PadButton::South))),
        ),
        (Action::Brake, usual([ArrowDown, KeyS], Source::half(LeftTrigger, 1), None)),
        (Action::Handbrake, usual([ShiftRight, Space], Button(PadButton::East), None)),
        (Action::ShiftUp, usual([Period, KeyE], Button(PadButton::RightBumper), None)),
        (Action::ShiftDown, usual([Comma, KeyQ], Button(PadButton::LeftBumper), None)),
        (Action::UseItem, usual([Slash, KeyF], Button(PadButton::West), None)),
        (Action::NextTyres, usual([Semicolon, KeyV], Button(PadButton::Up), None)),
        (Action::Reset, usual([Backspace, KeyR], Button(PadButton::North), None)),
        (Action::Rewind, usual([KeyB, KeyZ], Button(PadButton::Down), None)),
        (Action::LookBack, usual([KeyM, KeyX], Source::half(RightStickY, -1), None)),
        (Action::NextCamera, usual([KeyN, KeyC], Button(PadButton::Select), None)),
        (Action::QuickRestart, usual([Delete, KeyT], Button(PadButton::RightStick), None)),
        (Action::NextSong, usual([BracketRight, Tab], Button(PadButton::LeftStick), None)),
        (Action::Pause, usual([KeyP, Escape], Button(PadButton::Start), None)),
    ]
};

impl Bindings {
    pub(crate) fn of(&self, action: Action) -> Slots {
        // A newer action gives way to what the player has already bound to its keys.
        let is_free =
            |source: &Source| self.0.values().all(|slots| !slots.contains(&Some(*source)));
        let usual = || USUAL[action as usize].1.map(|slot| slot.filter(is_free));
        self.0.get(&action).copied().unwrap_or_else(usual)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (Action, Slots)> {
        USUAL.iter().map(|&(action, _)| (action, self.of(action)))
    }

    pub(crate) fn action_of(&self, source: Source) -> Option<Action> {
        self.all().find(|(_, slots)| slots.contains(&Some(source))).map(|it| it.0)
    }

    /// Takes `source` from wherever it was. Binding a slot to what it has already empties it.
    pub(crate) fn bind(&mut self, action: Action, slot: usize, source: Source) {
        for (other, usual, before) in USUAL.map(|(other, usual)| (other, usual, self.of(other))) {
            let mut slots = before.map(|it| it.filter(|&it| it != source));
            if other == action && before[slot] != Some(source) {
                slots[slot] = Some(source);
            }
            _ = if slots == usual { self.0.remove(&other) } else { self.0.insert(other, slots) };
        }
    }
}
