//! An app's handle on its window.

use std::time::Duration;

use super::Presenter;

/// What an app can ask of its window.
#[derive(Debug)]
pub struct Host {
    pub(super) presenter: Presenter,
    pub(super) present_time: Duration,
    pub(super) title: Option<String>,
    pub(super) quitting: bool,
    pub(super) fullscreen: bool,
    pub(super) frame_cap: Option<u32>,
    pub(super) rumble: Vec<(usize, f32)>,
}

impl Host {
    /// A host with no window, for driving an app from a test.
    pub fn detached() -> Self {
        Self {
            presenter: Presenter::Softbuffer,
            present_time: Duration::ZERO,
            title: None,
            quitting: false,
            fullscreen: false,
            frame_cap: None,
            rumble: Vec::new(),
        }
    }

    /// Closes the window before the next frame, so that [`run`](super::run) returns.
    pub fn quit(&mut self) {
        self.quitting = true;
    }

    /// Whether [`Self::quit`] has been called.
    pub fn is_quitting(&self) -> bool {
        self.quitting
    }

    /// Takes effect after this frame. Control characters become spaces.
    pub fn set_title(&mut self, title: &str) {
        self.title = Some(title.replace(char::is_control, " "));
    }

    /// As last asked for, by the app or by F11.
    pub fn is_fullscreen(&self) -> bool {
        self.fullscreen
    }

    /// Fills the screen with a borderless window, or stops, after this frame.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.fullscreen = fullscreen;
    }

    /// The most frames a second, from 10 to 1000. With none, it is the display's rate.
    pub fn set_frame_cap(&mut self, cap: Option<u32>) {
        self.frame_cap = cap.map(|cap| cap.clamp(10, 1000));
    }

    /// Shakes a pad for this frame, at a strength from 0 to 1.
    pub fn rumble(&mut self, pad: usize, strength: f32) {
        self.rumble.retain(|&(other, _)| other != pad);
        self.rumble.push((pad, strength.clamp(0.0, 1.0)));
    }

    /// The pads that have been asked to shake in this frame.
    pub fn rumbling(&self) -> &[(usize, f32)] {
        &self.rumble
    }

    /// The one in use now. It changes if the GPU fails.
    pub fn presenter(&self) -> Presenter {
        self.presenter
    }

    /// How long the last frame took to show.
    pub fn present_time(&self) -> Duration {
        self.present_time
    }
}
