//! Turns one device's buttons and axes into the engine's events.

use chicane_data::printable;
use gilrs::{Axis, Button, EventType, Gamepad, MappingSource};

use crate::platform::{PadAxis, PadButton, PadEvent};

/// gilrs's codes for Linux's `ABS_GAS` and `ABS_BRAKE`, which Bluetooth pads use for triggers.
const GAS: u32 = 0x3_0009;
const BRAKE: u32 = 0x3_000a;
/// A trigger that is pressed less than this is released. gilrs's lowest value is a step above −1.
const RELEASED: f32 = 0.01;

pub(super) type Emit<'a> = &'a mut dyn FnMut(PadEvent);

/// How much is known of where a device's controls are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// SDL's database, or Windows itself, names each control.
    Mapped,
    /// It follows Linux's gamepad specification, in which gilrs misses the analogue triggers.
    Linux,
    /// A wheel, pedals or anything else, whose axes are known only by their codes.
    Joystick,
}

impl Layout {
    /// Windows gives its own gamepads a UUID of zeros. It numbers the buttons of any other device,
    /// and gilrs calls the second one South, so only on other systems does South mark a gamepad.
    pub(super) fn of(is_windows: bool, uuid: [u8; 16], is_mapped: bool, has_south: bool) -> Self {
        match is_windows {
            true if uuid == [0; 16] => Self::Mapped,
            _ if !has_south => Self::Joystick,
            _ if is_mapped => Self::Mapped,
            true => Self::Joystick,
            false => Self::Linux,
        }
    }
}

pub(super) struct Device {
    pub(super) name: String,
    /// The same for all devices of one model.
    pub(super) uuid: [u8; 16],
    pub(super) layout: Layout,
    /// With no other axes for it, Z and RZ are the right stick.
    has_z_triggers: bool,
    /// The triggers that have moved as axes. Their switches are ignored from then on.
    analogue: Vec<PadAxis>,
    held: Vec<PadButton>,
    has_sent_nonsense: bool,
}

impl Device {
    pub(super) fn new(name: &str, uuid: [u8; 16], layout: Layout) -> Self {
        let (name, analogue, held) = (printable(name), Vec::new(), Vec::new());
        Self { name, uuid, layout, has_z_triggers: false, analogue, held, has_sent_nonsense: false }
    }

    pub(super) fn of(pad: &Gamepad) -> Self {
        let is_mapped = pad.mapping_source() == MappingSource::SdlMappings;
        let has_south = pad.button_code(Button::South).is_some();
        let layout = Layout::of(cfg!(windows), pad.uuid(), is_mapped, has_south);
        let has_z_triggers = [Axis::RightStickX, Axis::RightStickY]
            .iter()
            .all(|&axis| pad.axis_code(axis).is_some());
        Self { has_z_triggers, ..Self::new(pad.name(), pad.uuid(), layout) }
    }

    pub(super) fn translate(&mut self, event: EventType, emit: Emit) {
        match event {
            EventType::ButtonPressed(button, code) | EventType::ButtonReleased(button, code) => {
                let is_down = matches!(event, EventType::ButtonPressed(..));
                if let Some(button) = self.button(button, code.into_u32()) {
                    self.set_button(button, is_down, emit);
                }
            }
            EventType::ButtonChanged(button, value, code) => {
                self.move_button(button, code.into_u32(), value, emit);
            }
            EventType::AxisChanged(axis, value, code) => {
                self.move_axis(axis, code.into_u32(), value, emit);
            }
            _ => {}
        }
    }

    /// gilrs reads some axes as buttons that run from 0 to 1. It calls the bumpers triggers, and
    /// the triggers the second ones.
    fn move_button(&mut self, button: Button, code: u32, value: f32, emit: Emit) {
        let trigger = match button {
            _ if self.layout == Layout::Joystick && is_axis(code) => {
                return self.move_other_axis(code, 2.0 * value - 1.0, emit);
            }
            _ if self.layout == Layout::Joystick => return,
            Button::LeftTrigger2 => PadAxis::LeftTrigger,
            Button::RightTrigger2 => PadAxis::RightTrigger,
            _ => return,
        };
        if !self.analogue.contains(&trigger) {
            self.set_axis(trigger, value, emit);
        }
    }

    fn move_axis(&mut self, axis: Axis, code: u32, value: f32, emit: Emit) {
        let axis = match (axis, self.layout) {
            (Axis::DPadX, _) => {
                return self.move_hat([PadButton::Left, PadButton::Right], value, emit);
            }
            (Axis::DPadY, _) => {
                return self.move_hat([PadButton::Down, PadButton::Up], value, emit);
            }
            (_, Layout::Joystick) => return self.move_other_axis(code, value, emit),
            (Axis::LeftStickX, _) => PadAxis::LeftStickX,
            (Axis::LeftStickY, _) => PadAxis::LeftStickY,
            (Axis::RightStickX, _) => PadAxis::RightStickX,
            (Axis::RightStickY, _) => PadAxis::RightStickY,
            (Axis::LeftZ, Layout::Linux) if self.has_z_triggers => PadAxis::LeftTrigger,
            (Axis::RightZ, Layout::Linux) if self.has_z_triggers => PadAxis::RightTrigger,
            (_, Layout::Linux) if code == BRAKE => PadAxis::LeftTrigger,
            (_, Layout::Linux) if code == GAS => PadAxis::RightTrigger,
            _ => PadAxis::Other(code),
        };
        if !matches!(axis, PadAxis::LeftTrigger | PadAxis::RightTrigger) {
            return self.set_axis(axis, value, emit);
        }
        if !self.analogue.contains(&axis) {
            self.analogue.push(axis);
        }
        let travel = (value + 1.0) / 2.0;
        self.set_axis(axis, if travel < RELEASED { 0.0 } else { travel }, emit);
    }

    /// A joystick's axis. The upper half of its code tells a pedal from the wheel's axis of the
    /// same number. Settings files hold these codes.
    pub(super) fn move_other_axis(&mut self, code: u32, value: f32, emit: Emit) {
        let hash = |sum: u16, byte: u8| sum.rotate_left(5) ^ u16::from(byte);
        let model = u32::from(self.uuid.into_iter().fold(0, hash));
        self.set_axis(PadAxis::Other(model << 16 | (code & 0xffff)), value, emit);
    }

    /// `ends` are the buttons at −1 and at 1. A release comes before the opposite press.
    fn move_hat(&mut self, ends: [PadButton; 2], value: f32, emit: Emit) {
        let mut states = [(ends[0], value < -0.5), (ends[1], value > 0.5)];
        states.sort_by_key(|&(_, is_down)| is_down);
        for (button, is_down) in states {
            self.set_button(button, is_down, emit);
        }
    }

    fn set_axis(&mut self, axis: PadAxis, value: f32, emit: Emit) {
        if value.is_finite() {
            emit(PadEvent::Axis(axis, value));
        } else if !std::mem::replace(&mut self.has_sent_nonsense, true) {
            log::warn!("{} has an axis with no range, which is ignored", self.name);
        }
    }

    /// Only a change counts, since some pads report their d-pad both as a hat and as buttons.
    fn set_button(&mut self, button: PadButton, is_down: bool, emit: Emit) {
        if is_down && !self.held.contains(&button) {
            self.held.push(button);
            emit(PadEvent::Pressed(button));
        } else if !is_down && self.held.contains(&button) {
            self.held.retain(|&held| held != button);
            emit(PadEvent::Released(button));
        }
    }

    /// None for what is passed on as an axis.
    fn button(&self, button: Button, code: u32) -> Option<PadButton> {
        let is_joystick = self.layout == Layout::Joystick;
        Some(match button {
            _ if is_joystick && is_axis(code) => return None,
            Button::LeftTrigger2 | Button::RightTrigger2 if !is_joystick => return None,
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
            Button::LeftThumb => PadButton::LeftStick,
            Button::RightThumb => PadButton::RightStick,
            _ => PadButton::Other(code),
        })
    }
}

/// The upper half of gilrs's code is the kind of control: evdev's event type on Linux, gilrs's own
/// number on Windows, and the HID usage page on macOS.
fn is_axis(code: u32) -> bool {
    match code >> 16 {
        kind if cfg!(target_os = "linux") => kind == 3,
        kind if cfg!(windows) => kind == 1,
        page => page == 1 || page == 2,
    }
}
