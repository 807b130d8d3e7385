//! Stand-in devices, read through the real gilrs and evdev.

use PadEvent::{Axis, Connected, Disconnected, IsJoystick, Pressed, Released};

use super::{Layout, Pads};
use crate::platform::stand_in::models::*;
use crate::platform::stand_in::{Plugged, StandIn, wait_until};
use crate::platform::{Event, PadAxis, PadButton, PadEvent};

/// Polls until at least `count` events have come. Axes are rounded to tenths.
fn next(pads: &mut Pads, count: usize) -> Vec<(usize, PadEvent)> {
    let mut events = Vec::new();
    wait_until(&format!("{count} events"), || {
        pads.poll(|event| match event {
            Event::Pad { pad, event: Axis(axis, value) } => {
                events.push((pad, Axis(axis, (value * 10.0).round() / 10.0)));
            }
            Event::Pad { pad, event } => events.push((pad, event)),
            other => panic!("{other:?}"),
        });
        events.len() >= count
    });
    events
}

#[track_caller]
fn expect(pads: &mut Pads, pad: usize, events: &[PadEvent]) {
    assert_eq!(next(pads, events.len()), Vec::from_iter(events.iter().map(|&event| (pad, event))));
}

/// Moves one of a joystick's axes, and returns the name and the value that it arrives with.
fn moved(pads: &mut Pads, device: &Plugged, code: u16, to: i32) -> (PadAxis, f32) {
    device.axis(code, to);
    match next(pads, 1)[..] {
        [(0, Axis(axis @ PadAxis::Other(_), value))] => (axis, value),
        ref others => panic!("{others:?}"),
    }
}

/// Plugs in each gamepad in turn, and gives `test` its number.
fn with_each_gamepad(test: impl Fn(&mut Pads, usize, Model, &Plugged)) {
    StandIn::run(|devices| {
        let pads = &mut Pads::new();
        for (pad, model) in [XBOX, DUALSHOCK, UNMAPPED, BLUETOOTH].into_iter().enumerate() {
            for _ in ["new", "plugged back in"] {
                let device = devices.plug(model);
                expect(pads, pad, &[Connected]);
                test(pads, pad, model, &device);
                drop(device);
                expect(pads, pad, &[Disconnected]);
            }
        }
    });
}

#[test]
fn a_hat_presses_and_releases_the_d_pad() {
    use PadButton::{Down, Left, Right, Up};
    with_each_gamepad(|pads, pad, _, device| {
        for (hat, [low, high]) in [(HAT_X, [Left, Right]), (HAT_Y, [Up, Down])] {
            [-1, 0, 1, -1, 0].into_iter().for_each(|value| device.axis(hat, value));
            let taps = [low, high, low].map(|button| [Pressed(button), Released(button)]);
            expect(pads, pad, taps.as_flattened());
        }
        // It is unplugged while this is held.
        device.axis(HAT_X, -1);
        expect(pads, pad, &[Pressed(Left)]);
    });
}

#[test]
fn triggers_are_analogue_with_a_mapping_and_without() {
    with_each_gamepad(|pads, pad, model, device| {
        let codes = if model.id == BLUETOOTH.id { [BRAKE, GAS] } else { [Z, RZ] };
        for (code, trigger) in codes.into_iter().zip([PadAxis::LeftTrigger, PadAxis::RightTrigger])
        {
            [128, 255, 0].into_iter().for_each(|value| device.axis(code, value));
            expect(pads, pad, &[0.5, 1.0, 0.0].map(|value| Axis(trigger, value)));
        }
        device.button(SOUTH, true);
        expect(pads, pad, &[Pressed(PadButton::South)]);
    });
}

#[test]
fn neither_a_trigger_s_switch_nor_a_right_stick_on_z_works_the_brake() {
    StandIn::run(|devices| {
        let (device, pads) = (devices.plug(BLUETOOTH), &mut Pads::new());
        device.axis(BRAKE, 26);
        device.button(TL2, true);
        device.axis(Z, 128);
        let stick = PadAxis::Other(0x3_0002);
        expect(pads, 0, &[Connected, Axis(PadAxis::LeftTrigger, 0.1), Axis(stick, 0.0)]);
    });
}

#[test]
fn a_wheel_and_pedals_with_no_buttons_are_one_pad_whichever_comes_and_goes() {
    StandIn::run(|devices| {
        let (_sensors, pedals) = (devices.plug(MOTION_SENSORS), devices.plug(PEDALS));
        let pads = &mut Pads::new();
        expect(pads, 0, &[IsJoystick, Connected]);
        let wheel = devices.plug(WHEEL);
        let (steering, pedal) = (moved(pads, &wheel, X, 0), moved(pads, &pedals, X, 750));
        assert_eq!((steering.1, pedal.1), (-1.0, 0.5));
        assert_ne!(steering.0, pedal.0);
        assert_eq!(pads.connected.len(), 2, "motion sensors were taken for pedals");

        drop(wheel);
        expect(pads, 0, &[Disconnected, IsJoystick, Connected]);
        assert_eq!(moved(pads, &pedals, X, 0), (pedal.0, -1.0));
        drop(pedals);
        expect(pads, 0, &[Disconnected]);

        let wheel = devices.plug(WHEEL);
        expect(pads, 0, &[IsJoystick, Connected]);
        let pedals = devices.plug(PEDALS);
        assert_eq!(moved(pads, &pedals, X, 750), pedal);
        assert_eq!(moved(pads, &wheel, X, 0), steering);
    });
}

#[test]
fn a_wheel_s_axis_that_gilrs_calls_a_trigger_is_a_plain_axis() {
    StandIn::run(|devices| {
        let (wheel, pads) = (devices.plug(WHEEL), &mut Pads::new());
        expect(pads, 0, &[IsJoystick, Connected]);
        assert_eq!([255, 0].map(|value| moved(pads, &wheel, HAT2_X, value).1), [1.0, -1.0]);
    });
}

#[test]
fn on_windows_only_what_the_system_or_a_mapping_knows_is_a_gamepad() {
    let on_windows = |uuid, is_mapped| Layout::of(true, [uuid; 16], is_mapped, true);
    assert_eq!(on_windows(1, false), Layout::Joystick);
    assert_eq!([on_windows(0, false), on_windows(1, true)], [Layout::Mapped; 2]);
}

#[test]
fn pads_that_are_unplugged_together_all_go_and_come_back_with_their_numbers() {
    StandIn::run(|devices| {
        let (pads, models) = (&mut Pads::new(), [XBOX, DUALSHOCK]);
        let plug = |pads: &mut Pads, pad: usize| {
            let device = devices.plug(models[pad]);
            expect(pads, pad, &[Connected]);
            device
        };
        drop([plug(pads, 0), plug(pads, 1)]);
        // Lets gilrs's thread queue both changes. If it has not, they are only easier to report.
        std::thread::sleep(std::time::Duration::from_millis(200));
        assert_eq!(next(pads, 2), [(0, Disconnected), (1, Disconnected)]);
        let _back = [plug(pads, 1), plug(pads, 0)];
    });
}

#[test]
fn nonsense_costs_one_warning_and_no_control() {
    StandIn::run(|devices| {
        let broken = Model { axes: &[(X, [0, 0]), (Y, [0, 255])], ..UNMAPPED };
        let (device, pads) = (devices.plug(broken), &mut Pads::new());
        for (axis, value) in [(X, 0), (RZ, 9), (X, 0), (RZ, 9), (Y, i32::MIN)] {
            device.axis(axis, value);
        }
        device.button(SOUTH, false);
        device.button(START, true);
        expect(pads, 0, &[Connected, Axis(PadAxis::LeftStickY, 1.0), Pressed(PadButton::Start)]);
        assert_eq!(
            devices.warnings(),
            ["Unmapped pad has an axis with no range, which is ignored"]
        );
    });
}
