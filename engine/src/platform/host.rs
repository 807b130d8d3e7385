//! An app's handle on its window.

use std::time::Duration;

use super::Presenter;

/// What an app can ask of its window.
#[derive(Debug)]
pub struct Host {
    pub(super) presenter: Presenter,
    pub(super) present_time: Duration,
    pub(super) present_cost: Duration,
    pub(super) playing: bool,
    pub(super) title: Option<String>,
    pub(super) quitting: bool,
    pub(super) fullscreen: bool,
    pub(super) frame_cap: Option<u32>,
    pub(super) rumble: Vec<(usize, f32)>,
    pub(super) wheel_force: Option<f32>,
}

impl Host {
    /// A host with no window, for driving an app from a test or a web page.
    pub fn detached() -> Self {
        Self {
            presenter: Presenter::Softbuffer,
            present_time: Duration::ZERO,
            present_cost: Duration::ZERO,
            playing: false,
            title: None,
            quitting: false,
            fullscreen: false,
            frame_cap: None,
            rumble: Vec::new(),
            wheel_force: None,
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

    /// While an app is playing, the pointer hides unless it moves, and the screen saver waits.
    pub fn set_playing(&mut self, playing: bool) {
        self.playing = playing;
    }

    /// As last set by [`Self::set_playing`].
    pub fn is_playing(&self) -> bool {
        self.playing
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

    /// Pulls a wheel that has force feedback for this frame, from −1 (to the left) to 1. The force
    /// fades in over a second, and ends when a frame does not ask for it or the window loses focus.
    pub fn set_wheel_force(&mut self, force: f32) {
        self.wheel_force = Some(force);
    }

    /// Takes the force that has been asked for in this frame, as the window does after each.
    pub fn take_wheel_force(&mut self) -> Option<f32> {
        self.wheel_force.take()
    }

    /// For a shell other than the window: ends a frame that took so long to show, and returns any
    /// new title.
    pub fn end_frame(&mut self, present_time: Duration) -> Option<String> {
        self.rumble.clear();
        self.present_time = present_time;
        // A mean, so that one slow frame does not lower the resolution.
        self.present_cost = (15 * self.present_cost + present_time) / 16;
        self.title.take()
    }

    /// The one in use now. It changes if the GPU fails.
    pub fn presenter(&self) -> Presenter {
        self.presenter
    }

    /// How long the last frame took to show.
    pub fn present_time(&self) -> Duration {
        self.present_time
    }

    /// How long a whole frame of this size takes to show, without any wait for the display. A
    /// frame's budget must leave room for it.
    pub fn present_cost(&self) -> Duration {
        self.present_cost
    }
}
