//! Turns gilrs's events into the engine's own.

use gilrs::{Axis, Button, EventType, Gilrs};

use super::{Event, PadAxis, PadButton, PadEvent};

pub(super) struct Pads {
    /// None where the system has no pad support; the keyboard still works.
    gilrs: Option<Gilrs>,
}

impl Pads {
    pub(super) fn new() -> Self {
        Self { gilrs: Gilrs::new().ok() }
    }

    pub(super) fn poll(&mut self, mut hear: impl FnMut(Event)) {
        while let Some(heard) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            if let Some(event) = translate(heard.event) {
                hear(Event::Pad { pad: heard.id.into(), event });
            }
        }
    }
}

fn translate(event: EventType) -> Option<PadEvent> {
    Some(match event {
        EventType::Connected => PadEvent::Connected,
        EventType::Disconnected => PadEvent::Disconnected,
        EventType::ButtonPressed(pressed, _) => PadEvent::Pressed(button(pressed)?),
        EventType::ButtonReleased(released, _) => PadEvent::Released(button(released)?),
        // gilrs calls the bumpers triggers, and the analogue triggers the second ones.
        EventType::ButtonChanged(Button::LeftTrigger2, value, _) => {
            PadEvent::Axis(PadAxis::LeftTrigger, value)
        }
        EventType::ButtonChanged(Button::RightTrigger2, value, _) => {
            PadEvent::Axis(PadAxis::RightTrigger, value)
        }
        EventType::AxisChanged(Axis::LeftStickX, value, _) => {
            PadEvent::Axis(PadAxis::LeftStickX, value)
        }
        EventType::AxisChanged(Axis::LeftStickY, value, _) => {
            PadEvent::Axis(PadAxis::LeftStickY, value)
        }
        _ => return None,
    })
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        _ => return None,
    })
}
