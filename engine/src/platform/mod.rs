//! The window, input devices and sound.

mod audio;
mod event;
mod pads;
mod presenter;
mod window;

pub use audio::{Audio, Capture, NoSound, Voice};
pub use event::{Event, Key, Modifiers, MouseButton, PadAxis, PadButton, PadEvent};
pub use presenter::Presenter;
pub use window::{App, Drawn, Host, WindowError, WindowOptions, run};
