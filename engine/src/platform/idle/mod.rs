//! The pointer and the screen saver, while the user's hands are off the mouse.

mod inhibitor;
#[cfg(target_os = "linux")]
mod wayland;

use std::time::{Duration, Instant};

pub(super) use inhibitor::Inhibitor;

use super::{Event, PadEvent};

/// During play, the pointer shows for this long after the mouse moves.
const POINTER_TIME: Duration = Duration::from_secs(2);
/// The screen stays awake for this long after play or a pad's button. The system takes neither for
/// activity, so its own time may have run out already.
const AWAKE_TIME: Duration = Duration::from_secs(180);

/// When the user last did something.
#[derive(Default)]
pub(super) struct Activity {
    mouse: Option<Instant>,
    play: Option<Instant>,
}

impl Activity {
    pub(super) fn on_event(&mut self, event: Event, now: Instant) {
        match event {
            Event::MouseMoved(_) | Event::MouseDown(_) => self.mouse = Some(now),
            // An axis may jitter for ever with nobody there.
            Event::Pad { event: PadEvent::Pressed(_), .. } => self.on_play(now),
            _ => {}
        }
    }

    pub(super) fn on_play(&mut self, now: Instant) {
        self.play = Some(now);
    }

    pub(super) fn shows_pointer(&self, is_playing: bool, now: Instant) -> bool {
        !is_playing || self.mouse.is_some_and(|moved| now < moved + POINTER_TIME)
    }

    pub(super) fn keeps_awake(&self, now: Instant) -> bool {
        self.play.is_some_and(|played| now < played + AWAKE_TIME)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::{PadAxis, PadButton};

    #[test]
    fn the_pointer_hides_during_play_unless_the_mouse_has_just_moved() {
        let (mut activity, now) = (Activity::default(), Instant::now());
        assert!(activity.shows_pointer(false, now) && !activity.shows_pointer(true, now));
        activity.on_event(Event::MouseMoved(glam::Vec2::ONE), now);
        assert!(activity.shows_pointer(true, now + POINTER_TIME / 2));
        assert!(!activity.shows_pointer(true, now + POINTER_TIME));
    }

    #[test]
    fn a_pad_s_button_keeps_the_screen_awake_for_a_while_and_a_jittering_axis_does_not() {
        let (mut activity, now) = (Activity::default(), Instant::now());
        let pad = |event| Event::Pad { pad: 0, event };
        activity.on_event(pad(PadEvent::Axis(PadAxis::Other(1), 0.9)), now);
        assert!(!activity.keeps_awake(now));
        activity.on_event(pad(PadEvent::Pressed(PadButton::South)), now);
        assert!(activity.keeps_awake(now + AWAKE_TIME / 2));
        assert!(!activity.keeps_awake(now + AWAKE_TIME));
    }
}
