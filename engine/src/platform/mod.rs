//! The window, input devices and sound.

// This is the native shell.
#![allow(clippy::disallowed_methods)]

mod app;
mod audio;
mod deprecated;
mod event;
mod force;
mod gpu;
mod host;
mod idle;
mod keys;
mod layout;
mod limiter;
mod output;
mod pacing;
mod pads;
mod presenter;
#[cfg(all(test, target_os = "linux"))]
#[path = "../../tests/devices/mod.rs"]
mod stand_in;
mod stream;
mod translator;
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
pub use window::run;
