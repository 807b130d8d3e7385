//! The window, input devices and sound.

// This is the native shell.
#![allow(clippy::disallowed_methods)]

mod audio;
mod deprecated;
mod event;
mod gpu;
mod host;
mod keys;
mod limiter;
mod pads;

mod presenter;
mod stream;
mod translator;
mod window;

pub use audio::{Audio, Bus, Capture, NoSound, Voice};
pub use chicane_system::{catch_panic, is_catching_panic};
pub use deprecated::*;
pub use event::{Event, Key, Modifiers, MouseButton, PadAxis, PadButton, PadEvent};
pub use host::Host;
pub use keys::{key_name, key_named};
pub use presenter::Presenter;
pub use stream::{Stream, StreamHandle, StreamWriter};
pub use window::{App, Drawn, WindowError, WindowOptions, run};
