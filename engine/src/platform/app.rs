//! What a window asks of the program that runs in it, and how it is opened.

use std::path::Path;
use std::time::Duration;

use super::{Event, Host, Presenter};
use crate::{Frame, Rect};

/// How a window opens.
pub struct WindowOptions {
    /// Control characters become spaces.
    pub title: String,
    /// In logical pixels, which a HiDPI screen multiplies by its scale.
    pub width: u32,
    /// In logical pixels, which a HiDPI screen multiplies by its scale.
    pub height: u32,
    /// None picks the faster.
    pub presenter: Option<Presenter>,
}

/// Why a window could not be opened, or kept open.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// No window system answered.
    #[error("there is no display to open a window on")]
    NoDisplay,
    /// The window system or the presenter failed, for this reason.
    #[error("cannot show the window: {0}")]
    Failed(String),
}

/// What a window runs.
pub trait App {
    /// Takes one piece of input. All that are waiting come before the next frame is drawn.
    fn event(&mut self, event: Event, host: &mut Host);

    /// Takes a file that was dropped on the window, which Wayland never reports.
    fn file_dropped(&mut self, _path: &Path, _host: &mut Host) {}

    /// Moves on by `elapsed` and draws. `frame` is the window's size, and still holds the last
    /// picture unless that size has changed.
    fn draw(&mut self, frame: &mut Frame, elapsed: Duration, host: &mut Host) -> Drawn<'_>;
}

/// What [`App::draw`] changed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Drawn<'a> {
    /// The whole frame is shown again.
    Everything,
    /// Only these rectangles differ from the last frame.
    Only(&'a [Rect]),
    /// The last frame still stands.
    Nothing,
}
