use chicane_engine::platform::{Key, PadButton};

use super::*;

pub(crate) fn down(key: Key) -> Event {
    Event::KeyDown { key, character: None, repeats: false }
}

pub(crate) fn pad(event: PadEvent) -> Event {
    Event::Pad { pad: 3, event }
}

pub(crate) fn axis(axis: PadAxis, value: f32) -> Event {
    pad(PadEvent::Axis(axis, value))
}

fn after_with(input: &mut Input, settings: &Settings, events: &[Event]) -> Controls {
    events.iter().for_each(|&event| _ = input.handle_event(event));
    let controls = input.controls(0, Devices::All, settings);
    input.clear_taps();
    controls
}

fn after(input: &mut Input, events: &[Event]) -> Controls {
    after_with(input, &Settings::default(), events)
}

#[test]
fn a_drifting_stick_steers_nothing_and_half_trigger_is_half_throttle() {
    let input = &mut Input::default();
    let controls =
        after(input, &[axis(PadAxis::LeftStickX, 0.05), axis(PadAxis::RightTrigger, 0.5)]);
    assert_eq!(controls, Controls::new(0.0, 0.5, 0.0));
    assert_eq!(after(input, &[axis(PadAxis::LeftStickX, -1.0)]).steer(), -1.0);
}

#[test]
fn keys_and_a_pad_work_at_once() {
    let input = &mut Input::default();
    let controls = after(input, &[down(Key::KeyA), axis(PadAxis::LeftTrigger, 1.0)]);
    assert_eq!((controls.steer(), controls.brake(), controls.keyed), (-1.0, 1.0, true));
    assert_eq!(after(input, &[down(Key::ArrowLeft), Event::KeyUp(Key::KeyA)]).steer(), -1.0);
    assert!(after(input, &[Event::KeyUp(Key::ArrowLeft)]).keyed);
    assert!(!after(input, &[axis(PadAxis::LeftStickX, 0.6)]).keyed);
}

#[test]
fn unplugging_interrupts_and_plugging_back_keeps_the_bindings() {
    let (input, mut settings) = (&mut Input::default(), Settings::default());
    settings.bindings.bind(Action::Throttle, 2, Source::half(PadAxis::RightStickY, 1));
    let [gone, back] = [PadEvent::Disconnected, PadEvent::Connected].map(pad);
    assert_eq!([back, gone].map(|event| input.handle_event(event)), [None; 2]);
    let push = axis(PadAxis::RightStickY, 0.8);
    assert_eq!(after_with(input, &settings, &[push]).throttle(), 0.8);
    assert_eq!(input.handle_event(gone), Some(InputEvent::Interrupt));
    assert_eq!(after_with(input, &settings, &[]), Controls::default());
    assert_eq!(after_with(input, &settings, &[back, push]).throttle(), 0.8);
}

#[test]
fn losing_focus_releases_held_keys() {
    let input = &mut Input::default();
    assert_eq!(after(input, &[down(Key::ArrowUp)]).throttle(), 1.0);
    assert_eq!(after(input, &[Event::Focus(false)]).throttle(), 0.0);
}

#[test]
fn a_tap_between_two_ticks_counts_once() {
    let input = &mut Input::default();
    assert!(after(input, &[down(Key::KeyR), Event::KeyUp(Key::KeyR)]).reset);
    assert!(!after(input, &[]).reset);
}

#[test]
fn a_pedal_that_rests_at_its_end_is_learnt_and_a_wheel_needs_no_dead_zone() {
    let (input, mut learner, pedal) =
        (&mut Input::default(), BindingDetector::default(), PadAxis::Other(5));
    let learnt = [0.97, 0.7, 0.2].into_iter().find_map(|value| {
        match input.handle_event(axis(pedal, value)) {
            Some(InputEvent::Press(press)) => learner.detect(press),
            _ => None,
        }
    });
    let mut settings = Settings { dead_zone: 0, sensitivity: 100, ..Settings::default() };
    settings.bindings.bind(Action::Brake, 2, learnt.unwrap());
    let brake =
        |input: &mut Input, value| after_with(input, &settings, &[axis(pedal, value)]).brake();
    assert_eq!([1.0, -0.2, -1.0].map(|value| brake(input, value)), [0.0, 0.6, 1.0]);
    let steer = after_with(input, &settings, &[axis(PadAxis::LeftStickX, 0.05)]).steer();
    assert!((steer - 0.05).abs() < 0.001);
}

#[test]
fn players_share_pads_and_the_keyboard_without_touching_each_others_cars() {
    let (input, settings) = (&mut Input::default(), Settings::default());
    for event in [axis(PadAxis::RightTrigger, 1.0), down(Key::KeyA), down(Key::ArrowDown)] {
        input.handle_event(event);
    }
    let devices = input.assign_devices(3);
    let levers = [0, 1, 2].map(|player| input.controls(player, devices[player], &settings));
    let levers = levers.map(|it| [it.steer(), it.throttle(), it.brake()]);
    assert_eq!(levers, [[0.0, 1.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]);
    for is_on_touch in [false, true] {
        input.is_on_touch = is_on_touch;
        let prompts = devices.iter().map(|&it| input.prompt(Action::Reset, it, &settings.bindings));
        assert_eq!(prompts.collect::<Vec<_>>(), ["Y", "R", "Backspace"]);
    }
    assert_eq!(input.prompt(Action::Reset, Devices::All, &settings.bindings), "Reset");
}

#[test]
fn a_binding_takes_its_source_from_elsewhere_and_survives_being_written() {
    let mut bindings = Bindings::default();
    bindings.bind(Action::Handbrake, 0, Source::Key(Key::KeyW));
    bindings.bind(Action::ShiftUp, 3, Source::Button(PadButton::Other(65_828)));
    bindings.bind(Action::Brake, 3, Source::Axis { axis: PadAxis::Other(2), rest: 1, full: -1 });
    assert_eq!(bindings.of(Action::Throttle)[1], None);
    let text = serde_json::to_string(&bindings).unwrap();
    assert_eq!(serde_json::from_str::<Bindings>(&text).unwrap(), bindings);
    assert!(Source::try_from("LeftStickX 1 1".to_owned()).is_err());
}

#[test]
fn a_joystick_takes_a_seat_from_the_keyboard_only_once_it_has_been_used() {
    let (input, pedal) = (&mut Input::default(), PadAxis::Other(2));
    let plug = [pad(PadEvent::IsJoystick), pad(PadEvent::Connected)];
    after(input, &[plug[0], plug[1], axis(pedal, 1.0), axis(pedal, 0.98)]);
    let halves = [Devices::Keys(Some(1)), Devices::Keys(Some(0))];
    assert_eq!(input.assign_devices(2), halves);
    assert_eq!(input.assign_devices(3), [halves[0], halves[1], Devices::Pad(3)]);
    input.handle_event(Event::Pad { pad: 4, event: PadEvent::Connected });
    assert_eq!(input.assign_devices(2), [Devices::Pad(4), Devices::Keys(None)]);

    after(input, &[axis(pedal, 0.0), axis(pedal, -1.0)]);
    assert_eq!(input.assign_devices(2), [Devices::Pad(3), Devices::Pad(4)]);
    after(input, &[pad(PadEvent::Disconnected), plug[0], plug[1]]);
    assert_eq!(input.assign_devices(2), [Devices::Pad(4), Devices::Pad(3)]);
}

#[test]
fn a_wheel_reaches_full_lock_within_its_range_and_a_stick_is_not_affected() {
    let (input, wheel) = (&mut Input::default(), PadAxis::Other(0));
    let mut settings =
        Settings { dead_zone: 0, sensitivity: 100, wheel_range: 40, ..Settings::default() };
    settings.bindings.bind(Action::SteerLeft, 3, Source::half(wheel, -1));
    settings.bindings.bind(Action::SteerRight, 3, Source::half(wheel, 1));
    let turns =
        [(wheel, 0.2), (wheel, -0.4), (wheel, 0.9), (wheel, 0.0), (PadAxis::LeftStickX, 0.2)];
    let steering =
        turns.map(|(moved, to)| after_with(input, &settings, &[axis(moved, to)]).steer());
    assert_eq!(steering.map(|steer| (steer * 100.0).round()), [50.0, -100.0, 100.0, 0.0, 20.0]);
}

#[test]
fn a_trigger_that_was_bound_as_a_bare_axis_still_works() {
    let read = |text: &str| Source::try_from(text.to_owned()).unwrap();
    assert_eq!(read("Axis196610 -1 1"), Source::half(PadAxis::LeftTrigger, 1));
    assert_eq!(read("Axis196610 0 1"), Source::half(PadAxis::Other(196_610), 1));
}
