//! The window, input devices and sound.

// This is the native shell.
#![allow(clippy::disallowed_methods)]

mod app;
mod audio;
mod deprecated;
mod event;
#[cfg(not(target_family = "wasm"))]
mod force;
#[cfg(not(target_family = "wasm"))]
mod gpu;
mod host;
#[cfg(not(target_family = "wasm"))]
mod idle;
mod keys;
mod layout;
mod limiter;
#[cfg(not(target_family = "wasm"))]
mod output;
#[cfg(not(target_family = "wasm"))]
mod pacing;
#[cfg(not(target_family = "wasm"))]
mod pads;
mod presenter;
#[cfg(not(target_family = "wasm"))]
mod screen;
#[cfg(all(test, target_os = "linux"))]
#[path = "../../tests/devices/mod.rs"]
mod stand_in;
mod stream;
#[cfg(not(target_family = "wasm"))]
mod translator;
#[cfg(not(target_family = "wasm"))]
mod window;
#[cfg(windows)]
mod windows;

pub use app::{App, Drawn, WindowError, WindowOptions};
pub use audio::{Audio, Bus, Capture, NoSound, Voice};
pub use chicane_system::{catch_panic, is_catching_panic};
pub use deprecated::*;
pub use event::{Event, Key, Modifiers, MouseButton, PadAxis, PadButton, PadEvent};
pub use host::Host;
pub use keys::{key_name, key_named};
pub use layout::key_label;
pub use presenter::Presenter;
pub use stream::{Stream, StreamHandle, StreamWriter};
#[cfg(not(target_family = "wasm"))]
pub use window::run;
