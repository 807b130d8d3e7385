//! One thing that a player has just done, and what it means to a menu.

use chicane_engine::platform::{Key, PadAxis, PadButton, key_name};

use crate::store::Source;

/// An axis counts as a press once it passes this share of its travel.
const PRESSED: f32 = 0.6;
/// An axis that is first reported beyond this rests at its end, as a pedal does.
const AT_ITS_END: f32 = 0.85;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Press {
    /// `character` is the key's label in the user's layout.
    Key {
        key: Key,
        character: Option<char>,
        repeats: bool,
    },
    Button {
        pad: usize,
        button: PadButton,
    },
    /// `from` is none if the axis has not moved before.
    Axis {
        pad: usize,
        axis: PadAxis,
        from: Option<f32>,
        to: f32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nav {
    Up,
    Down,
    Left,
    Right,
    Choose,
    Back,
}

const NAVS: [(Nav, [Key; 2], PadButton, Option<Source>); 6] = [
    (Nav::Up, [Key::ArrowUp, Key::KeyW], PadButton::Up, Some(Source::half(PadAxis::LeftStickY, 1))),
    (
        Nav::Down,
        [Key::ArrowDown, Key::KeyS],
        PadButton::Down,
        Some(Source::half(PadAxis::LeftStickY, -1)),
    ),
    (
        Nav::Left,
        [Key::ArrowLeft, Key::KeyA],
        PadButton::Left,
        Some(Source::half(PadAxis::LeftStickX, -1)),
    ),
    (
        Nav::Right,
        [Key::ArrowRight, Key::KeyD],
        PadButton::Right,
        Some(Source::half(PadAxis::LeftStickX, 1)),
    ),
    (Nav::Choose, [Key::Enter, Key::NumpadEnter], PadButton::South, Some(Source::Key(Key::Space))),
    (Nav::Back, [Key::Escape, Key::Backspace], PadButton::East, None),
];

impl Nav {
    pub(super) fn sources(self) -> impl Iterator<Item = Source> {
        let (_, keys, button, other) = NAVS[self as usize];
        keys.map(Source::Key).into_iter().chain([Source::Button(button)]).chain(other)
    }
}

impl Press {
    pub(crate) fn is_repeat(self) -> bool {
        matches!(self, Self::Key { repeats: true, .. })
    }

    pub(crate) fn presses(self, source: Source) -> bool {
        match self {
            Self::Key { key, .. } => source == Source::Key(key),
            Self::Button { button, .. } => source == Source::Button(button),
            Self::Axis { axis, from, to, .. } => {
                from.is_none_or(|from| source.travel(axis, from) < PRESSED)
                    && source.travel(axis, to) >= PRESSED
            }
        }
    }

    /// Only the four directions repeat.
    pub(crate) fn nav(self) -> Option<Nav> {
        let navs = NAVS.iter().take(if self.is_repeat() { 4 } else { NAVS.len() }).map(|it| it.0);
        navs.into_iter().find(|nav| nav.sources().any(|source| self.presses(source)))
    }
}

/// Finds out what a player means to bind.
#[derive(Default)]
pub(crate) struct BindingDetector {
    /// Where each axis that has moved was resting.
    rests: Vec<(usize, PadAxis, i8)>,
}

impl BindingDetector {
    pub(crate) fn detect(&mut self, press: Press) -> Option<Source> {
        let (pad, axis, first, to) = match press {
            Press::Key { key, repeats, .. } => {
                return key_name(key).filter(|_| !repeats).map(|_| Source::Key(key));
            }
            Press::Button { button, .. } => return Some(Source::Button(button)),
            Press::Axis { pad, axis, from, to } => (pad, axis, from.unwrap_or(to), to),
        };
        let known = self.rests.iter().find(|it| (it.0, it.1) == (pad, axis)).map(|it| it.2);
        let rest = known.unwrap_or_else(|| {
            let is_trigger = matches!(axis, PadAxis::LeftTrigger | PadAxis::RightTrigger);
            let rest =
                if first.abs() > AT_ITS_END && !is_trigger { first.signum() as i8 } else { 0 };
            self.rests.push((pad, axis, rest));
            rest
        });
        let moved = to - f32::from(rest);
        (moved.abs() > PRESSED).then_some(Source::Axis { axis, rest, full: moved.signum() as i8 })
    }
}
