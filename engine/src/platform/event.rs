//! What the user does, in terms that tests can make up.

use glam::Vec2;
pub use winit::event::MouseButton;
/// A key by its physical place, named for what a US keyboard has there.
pub use winit::keyboard::KeyCode as Key;

/// One piece of input from the keyboard, the mouse, a pad or the window.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down, or is being held and `repeats`. `character` is its label in the user's
    /// layout, in lower case, for shortcuts that go by letter. In any script but Latin, it is the
    /// letter that a US keyboard has there.
    KeyDown {
        /// Its physical place.
        key: Key,
        /// None for a key with no label, such as an arrow.
        character: Option<char>,
        /// Whether it was already down.
        repeats: bool,
    },
    /// A key was released.
    KeyUp(Key),
    /// A character of text, with Shift, Caps Lock and accents applied. It comes before its key's
    /// `KeyDown`, so a key that opens a text field is not typed into it.
    Typed(char),
    /// The modifiers that are now held.
    Modifiers(Modifiers),
    /// In pixels from the top left.
    MouseMoved(Vec2),
    /// A button was pressed, at the last [`Event::MouseMoved`].
    MouseDown(MouseButton),
    /// A button was released.
    MouseUp(MouseButton),
    /// In notches: positive away from the user.
    Wheel(f32),
    /// Whether the window now has the keyboard. Without it, no release of a key will arrive.
    Focus(bool),
    /// A pad keeps its number when it is unplugged and plugged in again.
    Pad {
        /// Which pad, from 0.
        pad: usize,
        /// What happened to it.
        event: PadEvent,
    },
    /// The user asked to close the window. It stays open until the app [quits](super::Host::quit).
    CloseRequested,
}

impl Event {
    /// An [`Event::KeyDown`] from a shell other than the window, such as a web page. The key types
    /// `typed`, which becomes its [label](super::key_label) unless it `is_modified`.
    pub fn key_down(key: Key, typed: Option<char>, is_modified: bool, repeats: bool) -> Self {
        let typed = typed.and_then(|it| it.to_lowercase().next());
        if !is_modified {
            super::layout::learn(key, typed);
        }
        let character = typed.map(|it| super::layout::shortcut_letter(key, it));
        Self::KeyDown { key, character, repeats }
    }
}

/// The modifier keys that are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Either Shift key.
    pub shift: bool,
    /// Control, or Command on a Mac.
    pub control: bool,
}

/// Input from a gamepad, a wheel or pedals.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PadEvent {
    /// It was plugged in, or was there at the start.
    Connected,
    /// Comes before [`Self::Connected`] if it is no gamepad: a wheel, pedals, a flight stick, or
    /// something that only claims to be a joystick. All of these share one pad's number.
    IsJoystick,
    /// It was unplugged, and none of its controls is held any more.
    Disconnected,
    /// Sticks run from −1 (left or down) to 1, and triggers from 0 to 1.
    Axis(PadAxis, f32),
    /// A button went down.
    Pressed(PadButton),
    /// A button came up.
    Released(PadButton),
}

/// An analogue control of a pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PadAxis {
    /// From −1 (left) to 1.
    LeftStickX,
    /// From −1 (down) to 1.
    LeftStickY,
    /// From −1 (left) to 1.
    RightStickX,
    /// From −1 (down) to 1.
    RightStickY,
    /// From 0 (released) to 1.
    LeftTrigger,
    /// From 0 (released) to 1.
    RightTrigger,
    /// By the system's code: a pedal, for instance. It may rest anywhere from −1 to 1.
    Other(u32),
}

/// The face buttons are named by compass point: `South` is A on one maker's pad and ✕ on another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PadButton {
    /// A, or ✕.
    South,
    /// B, or ○.
    East,
    /// X, or □.
    West,
    /// Y, or △.
    North,
    /// LB, or L1.
    LeftBumper,
    /// RB, or R1.
    RightBumper,
    /// Back, View or Share.
    Select,
    /// Menu or Options.
    Start,
    /// On the D-pad.
    Up,
    /// On the D-pad.
    Down,
    /// On the D-pad.
    Left,
    /// On the D-pad.
    Right,
    /// The left stick, pressed in.
    LeftStick,
    /// The right stick, pressed in.
    RightStick,
    /// By the system's code.
    Other(u32),
}
