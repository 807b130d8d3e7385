//! What the user does, in terms that tests can make up.

use glam::Vec2;
pub use winit::event::MouseButton;
/// A key by its physical place, named for what a US keyboard has there.
pub use winit::keyboard::KeyCode as Key;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down, or is being held and `repeats`. `character` is its label in the user's
    /// layout, in lower case, for shortcuts that go by letter.
    KeyDown {
        key: Key,
        character: Option<char>,
        repeats: bool,
    },
    KeyUp(Key),
    /// A character of text, with Shift, Caps Lock and accents applied. It comes before its key's
    /// `KeyDown`, so a key that opens a text field is not typed into it.
    Typed(char),
    /// The modifiers that are now held.
    Modifiers(Modifiers),
    /// In pixels from the top left.
    MouseMoved(Vec2),
    MouseDown(MouseButton),
    MouseUp(MouseButton),
    /// In notches: positive away from the user.
    Wheel(f32),
    /// Whether the window now has the keyboard. Without it, no release of a key will be heard.
    Focus(bool),
    /// A pad keeps its number when it is unplugged and plugged in again.
    Pad {
        pad: usize,
        event: PadEvent,
    },
    /// The user asked to close the window. It stays open until the app [quits](super::Host::quit).
    CloseRequested,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub shift: bool,
    /// Control, or Command on a Mac.
    pub control: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PadEvent {
    Connected,
    Disconnected,
    /// Sticks run from −1 (left or down) to 1, and triggers from 0 to 1.
    Axis(PadAxis, f32),
    Pressed(PadButton),
    Released(PadButton),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PadAxis {
    LeftStickX,
    LeftStickY,
    RightStickX,
    RightStickY,
    LeftTrigger,
    RightTrigger,
    /// By the system's code: a pedal, for instance. It may rest anywhere from −1 to 1.
    Other(u32),
}

/// The face buttons are named by compass point: `South` is A on one maker's pad and ✕ on another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PadButton {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    Select,
    Start,
    Up,
    Down,
    Left,
    Right,
    LeftStick,
    RightStick,
    /// By the system's code.
    Other(u32),
}
