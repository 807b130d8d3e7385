//! A key, a button or a stretch of an axis, and how each is written.

use std::borrow::Cow;
use std::fmt;

use chicane_engine::platform::{Key, PadAxis, PadButton, key_name, key_named};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Each with its name in a file, and its label on screen.
const BUTTONS: [(PadButton, &str, &str); 14] = [
    (PadButton::South, "South", "A"),
    (PadButton::East, "East", "B"),
    (PadButton::West, "West", "X"),
    (PadButton::North, "North", "Y"),
    (PadButton::LeftBumper, "LeftBumper", "LB"),
    (PadButton::RightBumper, "RightBumper", "RB"),
    (PadButton::Select, "Select", "Select"),
    (PadButton::Start, "Start", "Start"),
    (PadButton::Up, "PadUp", "D-pad ↑"),
    (PadButton::Down, "PadDown", "D-pad ↓"),
    (PadButton::Left, "PadLeft", "D-pad ←"),
    (PadButton::Right, "PadRight", "D-pad →"),
    (PadButton::LeftStick, "LeftStick", "L3"),
    (PadButton::RightStick, "RightStick", "R3"),
];
/// The labels are for moving down the axis, and up it.
const AXES: [(PadAxis, &str, [&str; 2]); 6] = [
    (PadAxis::LeftStickX, "LeftStickX", ["L stick ←", "L stick →"]),
    (PadAxis::LeftStickY, "LeftStickY", ["L stick ↓", "L stick ↑"]),
    (PadAxis::RightStickX, "RightStickX", ["R stick ←", "R stick →"]),
    (PadAxis::RightStickY, "RightStickY", ["R stick ↓", "R stick ↑"]),
    (PadAxis::LeftTrigger, "LeftTrigger", ["LT"; 2]),
    (PadAxis::RightTrigger, "RightTrigger", ["RT"; 2]),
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

    /// How far it is pressed, from 0 to 1, when `moved` is at `value`.
    pub(super) fn travel(self, moved: PadAxis, value: f32) -> f32 {
        match self {
            Self::Axis { axis, rest, full } if axis == moved => {
                ((value - f32::from(rest)) / f32::from(full - rest)).clamp(0.0, 1.0)
            }
            _ => 0.0,
        }
    }

    /// For a prompt.
    pub(crate) fn label(self) -> Cow<'static, str> {
        match self {
            Self::Key(key) => key_label(key_name(key).unwrap_or_default()).into(),
            Self::Button(PadButton::Other(code)) => format!("Button {}", code & 0xffff).into(),
            Self::Button(button) => {
                BUTTONS.iter().find(|it| it.0 == button).map_or("", |it| it.2).into()
            }
            Self::Axis { axis, rest, full } => match (axis, AXES.iter().find(|it| it.0 == axis)) {
                (PadAxis::Other(code), _) => format!("Axis {}", code & 0xffff).into(),
                (_, known) => known.map_or("", |it| it.2[usize::from(full > rest)]).into(),
            },
        }
    }
}

fn key_label(name: &'static str) -> &'static str {
    match name {
        "ArrowUp" => "↑",
        "ArrowDown" => "↓",
        "ArrowLeft" => "←",
        "ArrowRight" => "→",
        "Escape" => "Esc",
        "BracketLeft" => "[",
        "BracketRight" => "]",
        "ShiftLeft" => "L Shift",
        "ShiftRight" => "R Shift",
        "ControlLeft" => "L Ctrl",
        "ControlRight" => "R Ctrl",
        _ => name.trim_start_matches("Key").trim_start_matches("Digit"),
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
                write!(
                    out,
                    "{} {rest} {full}",
                    AXES.iter().find(|it| it.0 == axis).map_or("", |it| it.1)
                )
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
            Some(Self::Axis { axis, rest: rest?, full: full? }).filter(|_| rest != full)
        };
        let source = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [name] => key_named(name).map(Self::Key).or_else(|| button(name)),
            [name, rest, full] => axis(name, [rest, full]),
            _ => None,
        };
        source.ok_or_else(|| format!("{text:?} is no key, button or axis"))
    }
}
