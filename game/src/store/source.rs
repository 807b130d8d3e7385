//! A key, a button or a stretch of an axis, and how each is written.

use std::fmt;

use chicane_content::tr;
use chicane_content::words::Words;
use chicane_engine::platform::{Key, PadAxis, PadButton, key_label, key_name, key_named};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Each with its name in a file, and the message that labels it.
const BUTTONS: [(PadButton, &str, &str); 14] = [
    (PadButton::South, "South", "pad-south"),
    (PadButton::East, "East", "pad-east"),
    (PadButton::West, "West", "pad-west"),
    (PadButton::North, "North", "pad-north"),
    (PadButton::LeftBumper, "LeftBumper", "pad-left-bumper"),
    (PadButton::RightBumper, "RightBumper", "pad-right-bumper"),
    (PadButton::Select, "Select", "pad-select"),
    (PadButton::Start, "Start", "pad-start"),
    (PadButton::Up, "PadUp", "pad-up"),
    (PadButton::Down, "PadDown", "pad-down"),
    (PadButton::Left, "PadLeft", "pad-left"),
    (PadButton::Right, "PadRight", "pad-right"),
    (PadButton::LeftStick, "LeftStick", "pad-left-stick"),
    (PadButton::RightStick, "RightStick", "pad-right-stick"),
];
/// The labels are for moving down the axis, and up it.
const AXES: [(PadAxis, &str, [&str; 2]); 6] = [
    (PadAxis::LeftStickX, "LeftStickX", ["pad-left-stick-left", "pad-left-stick-right"]),
    (PadAxis::LeftStickY, "LeftStickY", ["pad-left-stick-down", "pad-left-stick-up"]),
    (PadAxis::RightStickX, "RightStickX", ["pad-right-stick-left", "pad-right-stick-right"]),
    (PadAxis::RightStickY, "RightStickY", ["pad-right-stick-down", "pad-right-stick-up"]),
    (PadAxis::LeftTrigger, "LeftTrigger", ["pad-left-trigger"; 2]),
    (PadAxis::RightTrigger, "RightTrigger", ["pad-right-trigger"; 2]),
];

/// A key such as "KeyW", a button such as "South", or an axis with its resting and its full value,
/// such as "LeftStickX 0 -1".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub(crate) enum Source {
    Key(Key),
    Button(PadButton),
    /// Each value is −1, 0 or 1. A pedal may rest at either end.
    Axis {
        axis: PadAxis,
        rest: i8,
        full: i8,
    },
}

impl Source {
    pub(crate) const fn half(axis: PadAxis, full: i8) -> Self {
        Self::Axis { axis, rest: 0, full }
    }

    /// Whether it is one side of a joystick's axis that rests in the middle.
    pub(crate) fn is_wheel(self) -> bool {
        matches!(self, Self::Axis { axis: PadAxis::Other(_), rest: 0, .. })
    }

    /// How far it is pressed, from 0 to 1, when `moved` is at `value`.
    pub(crate) fn travel(self, moved: PadAxis, value: f32) -> f32 {
        match self {
            Self::Axis { axis, rest, full } if axis == moved => {
                ((value - f32::from(rest)) / f32::from(full - rest)).clamp(0.0, 1.0)
            }
            _ => 0.0,
        }
    }

    /// For a prompt.
    pub(crate) fn label(self) -> String {
        let text = |id| Words::current().format(id, []);
        match self {
            Self::Key(key) if let Some(label) = key_label(key) => {
                // The capital of ß is two letters.
                let capital = label.to_uppercase();
                if capital.len() == 1 { capital.to_string() } else { label.to_string() }
            }
            Self::Key(key) => {
                let name = key_name(key).unwrap_or_default();
                let short = || name.trim_start_matches("Key").trim_start_matches("Digit").into();
                Words::current().find(&format!("key-{name}")).unwrap_or_else(short)
            }
            Self::Button(PadButton::Other(code)) => tr!("pad-other-button", code = code & 0xffff),
            Self::Button(button) => {
                text(BUTTONS.iter().find(|it| it.0 == button).map_or("", |it| it.2))
            }
            Self::Axis { axis, rest, full } => match (axis, AXES.iter().find(|it| it.0 == axis)) {
                (PadAxis::Other(code), _) => tr!("pad-other-axis", code = code & 0xffff),
                (_, known) => text(known.map_or("", |it| it.2[usize::from(full > rest)])),
            },
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Key(key) => out.write_str(key_name(key).unwrap_or_default()),
            Self::Button(PadButton::Other(code)) => write!(out, "Button{code}"),
            Self::Button(button) => {
                out.write_str(BUTTONS.iter().find(|it| it.0 == button).map_or("", |it| it.1))
            }
            Self::Axis { axis: PadAxis::Other(code), rest, full } => {
                write!(out, "Axis{code} {rest} {full}")
            }
            Self::Axis { axis, rest, full } => {
                let name = AXES.iter().find(|it| it.0 == axis).map_or("", |it| it.1);
                write!(out, "{name} {rest} {full}")
            }
        }
    }
}

impl From<Source> for String {
    fn from(source: Source) -> Self {
        source.to_string()
    }
}

impl TryFrom<String> for Source {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let code = |name: &str, kind| name.strip_prefix(kind)?.parse().ok();
        let button = |name: &str| {
            let known = BUTTONS.iter().find(|it| it.1.eq_ignore_ascii_case(name)).map(|it| it.0);
            known.or_else(|| code(name, "Button").map(PadButton::Other)).map(Self::Button)
        };
        let axis = |name: &str, ends: [&str; 2]| {
            let known = AXES.iter().find(|it| it.1.eq_ignore_ascii_case(name)).map(|it| it.0);
            let axis = known.or_else(|| code(name, "Axis").map(PadAxis::Other))?;
            let [rest, full] = ends.map(|end| end.parse().ok().filter(|it| (-1..=1).contains(it)));
            match (axis, rest?, full?) {
                // Version 0.1 knew an unmapped pad's triggers only by these codes of Linux's.
                (PadAxis::Other(0x3_0002 | 0x3_000a), -1, 1) => {
                    Some(Self::half(PadAxis::LeftTrigger, 1))
                }
                (PadAxis::Other(0x3_0005 | 0x3_0009), -1, 1) => {
                    Some(Self::half(PadAxis::RightTrigger, 1))
                }
                (axis, rest, full) => (rest != full).then_some(Self::Axis { axis, rest, full }),
            }
        };
        let source = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [name] => key_named(name).map(Self::Key).or_else(|| button(name)),
            [name, rest, full] => axis(name, [rest, full]),
            _ => None,
        };
        source.ok_or_else(|| format!("{text:?} is no key, button or axis"))
    }
}
