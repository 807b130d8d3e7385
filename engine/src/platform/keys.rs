//! The names under which keys are stored and shown.

use super::Key;

macro_rules! keys {
    ($($key:ident)*) => { &[$((Key::$key, stringify!($key))),*] };
}

pub(super) const KEYS: &[(Key, &str)] = keys![
    KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR KeyS
    KeyT KeyU KeyV KeyW KeyX KeyY KeyZ Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8
    Digit9 ArrowUp ArrowDown ArrowLeft ArrowRight Space Enter Escape Tab Backspace CapsLock ShiftLeft
    ShiftRight ControlLeft ControlRight AltLeft AltRight Insert Delete Home End PageUp PageDown
    Backquote Minus Equal BracketLeft BracketRight Backslash IntlBackslash IntlRo IntlYen Semicolon
    Quote Comma Period Slash Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8
    Numpad9 NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter F1 F2 F3
    F4 F5 F6 F7 F8 F9 F10 F12 Pause ContextMenu
];

/// A key's W3C code, such as `KeyW`. System and media keys, and F11, have none here.
pub fn key_name(key: Key) -> Option<&'static str> {
    KEYS.iter().find(|&&(known, _)| known == key).map(|&(_, name)| name)
}

/// The reverse of [`key_name`], in any case.
pub fn key_named(name: &str) -> Option<Key> {
    KEYS.iter().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|&(key, _)| key)
}
