//! The window, input devices and sound.

mod audio;
mod containment;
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
pub use containment::{contained, is_contained};
pub use event::{Event, Key, Modifiers, MouseButton, PadAxis, PadButton, PadEvent};
pub use host::Host;
pub use keys::{key_name, key_named};
pub use presenter::Presenter;
pub use stream::{Feed, Stream, StreamHandle};
pub use window::{App, Drawn, WindowError, WindowOptions, run};
