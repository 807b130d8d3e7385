//! Turns gilrs's events into the engine's own, and works the pads' motors.

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{Axis, Button, EventType, Gamepad, GamepadId, Gilrs, GilrsBuilder};

use super::{Event, PadAxis, PadButton, PadEvent};

pub(super) struct Pads {
    /// None where the system has no pad support; the keyboard still works.
    gilrs: Option<Gilrs>,
    /// Those that were plugged in at the start, and have yet to be announced.
    found: Vec<usize>,
    motors: Vec<Motor>,
}

/// A pad that has been asked to rumble.
struct Motor {
    pad: usize,
    /// None if it cannot.
    effect: Option<Effect>,
    last: f32,
}

impl Pads {
    pub(super) fn new() -> Self {
        // The default filters add a dead zone, which is the game's to choose and ruins a wheel.
        let gilrs = GilrsBuilder::new().with_default_filters(false).build().ok();
        let numbers = |gilrs| Gilrs::gamepads(gilrs).map(move |(id, _)| number_of(gilrs, id));
        let found = gilrs.iter().flat_map(numbers).collect();
        Self { gilrs, found, motors: Vec::new() }
    }

    pub(super) fn poll(&mut self, mut emit: impl FnMut(Event)) {
        self.found.drain(..).for_each(|pad| emit(Event::Pad { pad, event: PadEvent::Connected }));
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(raw) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            let (pad, device) = (number_of(gilrs, raw.id), gilrs.gamepad(raw.id));
            if raw.event == EventType::Disconnected {
                self.motors.retain(|motor| motor.pad != pad);
            }
            if let Some(event) = translate(raw.event, &device) {
                emit(Event::Pad { pad, event });
            }
        }
    }

    /// Sets each listed pad's strength, from 0 to 1, and stops the rest.
    pub(super) fn rumble(&mut self, strengths: &[(usize, f32)]) {
        let Some(gilrs) = &mut self.gilrs else { return };
        for &(pad, _) in strengths {
            if self.motors.iter().all(|motor| motor.pad != pad) {
                self.motors.push(Motor { pad, effect: endless_rumble(gilrs, pad), last: 0.0 });
            }
        }
        for Motor { pad, effect, last } in &mut self.motors {
            let strength =
                strengths.iter().find(|(asked, _)| asked == pad).map_or(0.0, |&(_, gain)| gain);
            if let Some(effect) = effect.as_ref().filter(|_| strength != *last) {
                // A motor that fails is only a pad that does not shake.
                let _ = effect.set_gain(strength);
                *last = strength;
            }
        }
    }
}

fn is_gamepad(device: &Gamepad) -> bool {
    device.button_code(Button::South).is_some()
}

/// A wheel and its pedals may be two devices. All that are no gamepad count as one player's.
fn number_of(gilrs: &Gilrs, id: GamepadId) -> usize {
    let rig =
        gilrs.gamepads().filter(|(_, pad)| !is_gamepad(pad) && !is_gamepad(&gilrs.gamepad(id)));
    rig.map(|(id, _)| id.into()).fold(id.into(), usize::min)
}

fn endless_rumble(gilrs: &mut Gilrs, pad: usize) -> Option<Effect> {
    let (id, _) = gilrs
        .gamepads()
        .find(|(id, device)| usize::from(*id) == pad && device.is_ff_supported())?;
    let motors =
        [BaseEffectType::Strong { magnitude: 50_000 }, BaseEffectType::Weak { magnitude: 60_000 }];
    let mut builder = EffectBuilder::new();
    for kind in motors {
        builder.add_effect(BaseEffect { kind, ..BaseEffect::default() });
    }
    let effect = builder.gamepads(&[id]).gain(0.0).finish(gilrs).ok()?;
    effect.play().ok().map(|()| effect)
}

fn translate(event: EventType, device: &Gamepad) -> Option<PadEvent> {
    Some(match event {
        EventType::Connected => PadEvent::Connected,
        EventType::Disconnected => PadEvent::Disconnected,
        EventType::ButtonPressed(it, code) => PadEvent::Pressed(button(it, code.into_u32())?),
        EventType::ButtonReleased(it, code) => PadEvent::Released(button(it, code.into_u32())?),
        // gilrs calls the bumpers triggers, and the analogue triggers the second ones.
        EventType::ButtonChanged(Button::LeftTrigger2, value, _) => {
            PadEvent::Axis(PadAxis::LeftTrigger, value)
        }
        EventType::ButtonChanged(Button::RightTrigger2, value, _) => {
            PadEvent::Axis(PadAxis::RightTrigger, value)
        }
        EventType::AxisChanged(axis, value, code) => {
            // The upper half tells a pedal from a wheel that has an axis of the same code.
            let hash = |sum: u16, byte: u8| sum.rotate_left(5) ^ u16::from(byte);
            let maker = device.uuid().into_iter().fold(0, hash);
            let axis = match axis {
                _ if !is_gamepad(device) => {
                    PadAxis::Other(u32::from(maker) << 16 | (code.into_u32() & 0xffff))
                }
                Axis::LeftStickX => PadAxis::LeftStickX,
                Axis::LeftStickY => PadAxis::LeftStickY,
                Axis::RightStickX => PadAxis::RightStickX,
                Axis::RightStickY => PadAxis::RightStickY,
                _ => PadAxis::Other(code.into_u32()),
            };
            PadEvent::Axis(axis, value)
        }
        _ => return None,
    })
}

fn button(button: Button, code: u32) -> Option<PadButton> {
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
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::LeftTrigger2 | Button::RightTrigger2 => return None,
        _ => PadButton::Other(code),
    })
}
