//! The user's keyboard layout: what is printed on each key, and which letter a shortcut means.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Key, key_name};

/// One for the process, as the system's layout is.
static LABELS: Mutex<Vec<(Key, char)>> = Mutex::new(Vec::new());

fn labels() -> MutexGuard<'static, Vec<(Key, char)>> {
    LABELS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What a letter or punctuation key types in the user's layout, in lower case: `z` for
/// [`Key::KeyW`] on AZERTY. None for other keys, for scripts other than Latin, whose keyboards
/// also carry the US letters, and until a window is open.
pub fn key_label(key: Key) -> Option<char> {
    labels().iter().find(|&&(known, _)| known == key).map(|&(_, label)| label)
}

/// Notes what a key types with no modifier.
pub(super) fn learn(key: Key, typed: Option<char>) {
    use Key::*;
    let is_punctuation = matches!(
        key,
        Backquote | Minus | Equal | BracketLeft | BracketRight | Backslash | IntlBackslash
    ) || matches!(key, Semicolon | Quote | Comma | Period | Slash);
    let label = typed.and_then(|typed| typed.to_lowercase().next()).filter(|&label| {
        (is_punctuation || us_letter(key).is_some()) && is_latin(label) && !label.is_control()
    });
    let mut labels = labels();
    labels.retain(|&(known, _)| known != key);
    labels.extend(label.map(|label| (key, label)));
}

/// The letter that shortcuts go by: the layout's own, or the US one in any script but Latin.
pub(super) fn shortcut_letter(key: Key, typed: char) -> char {
    us_letter(key).filter(|_| !is_latin(typed)).unwrap_or(typed)
}

/// Up to the end of Latin Extended-B, which takes in digits and punctuation.
fn is_latin(character: char) -> bool {
    character <= '\u{24f}'
}

fn us_letter(key: Key) -> Option<char> {
    key_name(key)?.strip_prefix("Key")?.chars().next().map(|letter| letter.to_ascii_lowercase())
}

/// Asks the system for the whole layout. winit tells of a key only when it is pressed.
#[cfg(not(target_family = "wasm"))]
pub(super) fn read_system_layout() {
    use winit::platform::scancode::PhysicalKeyExtScancode;
    let Some(character_of) = system_layout() else { return };
    for &(key, _) in super::keys::KEYS {
        learn(key, key.to_scancode().and_then(&character_of));
    }
}

/// Under Wayland, the X server is Xwayland, which has the compositor's layout.
#[cfg(target_os = "linux")]
fn system_layout() -> Option<impl Fn(u32) -> Option<char>> {
    x11_layout(None)
}

#[cfg(target_os = "linux")]
fn x11_layout(display: Option<&str>) -> Option<impl Fn(u32) -> Option<char> + use<>> {
    use x11rb::protocol::xproto::ConnectionExt;
    let (server, _) = x11rb::rust_connection::RustConnection::connect(display).ok()?;
    // X's key codes are the scancodes plus 8.
    let map = server.get_keyboard_mapping(8, 128).ok()?.reply().ok()?;
    Some(move |scancode| {
        let symbol = *map.keysyms.get(scancode as usize * usize::from(map.keysyms_per_keycode))?;
        // The symbols below 256 are Latin-1.
        u8::try_from(symbol).ok().map(char::from)
    })
}

#[cfg(windows)]
fn system_layout() -> Option<impl Fn(u32) -> Option<char>> {
    Some(super::windows::character_of)
}

#[cfg(not(any(target_os = "linux", windows, target_family = "wasm")))]
fn system_layout() -> Option<fn(u32) -> Option<char>> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortcuts_follow_a_latin_layout_and_the_key_s_place_in_any_other() {
        let keys = [(Key::KeyS, 'ы'), (Key::KeyZ, 'ζ'), (Key::KeyW, 'z'), (Key::KeyQ, '\'')];
        assert_eq!(keys.map(|(key, typed)| shortcut_letter(key, typed)), ['s', 'z', 'z', '\'']);
    }

    #[test]
    fn letters_and_punctuation_take_the_layout_s_labels_and_digits_keep_their_own() {
        let azerty = [(Key::KeyW, 'Z'), (Key::Comma, ';'), (Key::Digit1, '&'), (Key::Space, ' ')];
        azerty.iter().for_each(|&(key, typed)| learn(key, Some(typed)));
        assert_eq!(azerty.map(|(key, _)| key_label(key)), [Some('z'), Some(';'), None, None]);
        learn(Key::KeyW, Some('ц'));
        assert_eq!(key_label(Key::KeyW), None);
    }

    #[cfg(target_os = "linux")]
    #[test]
    #[ignore = "needs Xvfb"]
    fn an_azerty_layout_is_read_before_any_key_is_pressed() {
        use std::io::{BufRead, BufReader};
        use std::process::{Command, Stdio};
        use winit::platform::scancode::PhysicalKeyExtScancode;

        let flags = ["-noreset", "-nolisten", "tcp", "-displayfd", "1"];
        let mut server = Command::new("Xvfb").args(flags).stdout(Stdio::piped()).spawn().unwrap();
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next();
        let display = format!(":{}", number.unwrap().unwrap());
        let is_set = Command::new("setxkbmap").args(["-display", &display, "fr"]).status();
        let layout = x11_layout(Some(&display));
        server.kill().and_then(|()| server.wait()).unwrap();

        assert!(is_set.unwrap().success());
        let keys = [Key::KeyW, Key::KeyA, Key::KeyM, Key::Quote];
        let labels = keys.map(|key| key.to_scancode().and_then(layout.as_ref().unwrap()));
        assert_eq!(labels, ['z', 'q', ',', 'ù'].map(Some));
    }
}
