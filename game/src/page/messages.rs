//! What the page and the game say to each other. `game/web/messages.ts` has the same types.

use std::collections::BTreeMap;
use std::path::PathBuf;

use chicane_engine::platform::{
    Event, Modifiers, MouseButton, PadAxis, PadButton, PadEvent, key_named,
};
use serde::{Deserialize, Serialize};

use crate::app::TouchControl;
use crate::play::FrameReport;

#[derive(Deserialize)]
pub(super) struct Start {
    /// The page's address.
    pub(super) site: String,
    pub(super) link: Option<String>,
    /// The browser's, best first.
    pub(super) locales: Vec<String>,
    pub(super) is_on_touch: bool,
    pub(super) full_resolution: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum FromPage {
    Input(Input),
    Touch(TouchControl),
    /// Whether a finger was the last thing used.
    OnTouch(bool),
    /// Of the canvas, in pixels.
    Size([u32; 2]),
    FullScreen(bool),
    Paste(String),
    Link(String),
    Files(Vec<PathBuf>),
    /// Asks for a [`ToPage::Report`].
    Report,
    Hidden,
    /// Saves all, and ends the game.
    Close,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ToPage {
    Status(serde_json::Value),
    Title(String),
    /// A language's tag, and the page's own messages in it.
    Words(String, BTreeMap<&'static str, String>),
    Copy(String),
    FullScreen(bool),
    /// A pad's number, and a strength from 0 to 1.
    Rumble(usize, f32),
    Report(Option<FrameReport>),
}

/// Keys go by their W3C codes, and buttons and axes by the browser's numbers.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Input {
    KeyDown {
        code: String,
        typed: Option<char>,
        is_modified: bool,
        repeats: bool,
    },
    KeyUp(String),
    Typed(String),
    Modifiers {
        shift: bool,
        control: bool,
    },
    MouseMoved([f32; 2]),
    MouseButton(u8, bool),
    Wheel(f32),
    Focus(bool),
    /// With whether it has the standard layout, or none once it has gone.
    Pad(usize, Option<bool>),
    PadButton {
        pad: usize,
        is_standard: bool,
        number: u32,
        value: f32,
    },
    PadAxis {
        pad: usize,
        is_standard: bool,
        number: u32,
        value: f32,
    },
}

/// The standard gamepad's, by number. The triggers, 6 and 7, are axes to the game.
const BUTTONS: [PadButton; 16] = {
    use PadButton::*;
    [
        South,
        East,
        West,
        North,
        LeftBumper,
        RightBumper,
        Other(6),
        Other(7),
        Select,
        Start,
        LeftStick,
        RightStick,
        Up,
        Down,
        Left,
        Right,
    ]
};
/// Each with its sign, since the browser's down is positive.
const AXES: [(PadAxis, f32); 4] = [
    (PadAxis::LeftStickX, 1.0),
    (PadAxis::LeftStickY, -1.0),
    (PadAxis::RightStickX, 1.0),
    (PadAxis::RightStickY, -1.0),
];

impl Input {
    pub(super) fn events(self) -> Vec<Event> {
        let of_pad = |pad, events: &[PadEvent]| {
            events.iter().map(|&event| Event::Pad { pad, event }).collect()
        };
        match self {
            Self::KeyDown { code, typed, is_modified, repeats } => Vec::from_iter(
                key_named(&code).map(|key| Event::key_down(key, typed, is_modified, repeats)),
            ),
            Self::KeyUp(code) => Vec::from_iter(key_named(&code).map(Event::KeyUp)),
            Self::Typed(text) => {
                text.chars().filter(|it| !it.is_control()).map(Event::Typed).collect()
            }
            Self::Modifiers { shift, control } => {
                vec![Event::Modifiers(Modifiers { shift, control })]
            }
            Self::MouseMoved(to) => vec![Event::MouseMoved(to.into())],
            Self::MouseButton(number, is_down) => {
                let known = [MouseButton::Left, MouseButton::Middle, MouseButton::Right]
                    .get(usize::from(number));
                Vec::from_iter(known.copied().map(if is_down {
                    Event::MouseDown
                } else {
                    Event::MouseUp
                }))
            }
            Self::Wheel(notches) => vec![Event::Wheel(notches)],
            Self::Focus(has_focus) => vec![Event::Focus(has_focus)],
            Self::Pad(pad, Some(true)) => of_pad(pad, &[PadEvent::Connected]),
            Self::Pad(pad, Some(false)) => {
                of_pad(pad, &[PadEvent::IsJoystick, PadEvent::Connected])
            }
            Self::Pad(pad, None) => of_pad(pad, &[PadEvent::Disconnected]),
            Self::PadButton { pad, is_standard, number, value } => {
                let known = BUTTONS.get(number as usize).filter(|_| is_standard);
                let button = known.copied().unwrap_or(PadButton::Other(number));
                let event = match (is_standard, number) {
                    (true, 6) => PadEvent::Axis(PadAxis::LeftTrigger, value),
                    (true, 7) => PadEvent::Axis(PadAxis::RightTrigger, value),
                    _ if value > 0.0 => PadEvent::Pressed(button),
                    _ => PadEvent::Released(button),
                };
                of_pad(pad, &[event])
            }
            Self::PadAxis { pad, is_standard, number, value } => {
                let known = AXES.get(number as usize).filter(|_| is_standard);
                let (axis, sign) = known.copied().unwrap_or((PadAxis::Other(number), 1.0));
                of_pad(pad, &[PadEvent::Axis(axis, sign * value)])
            }
        }
    }
}
