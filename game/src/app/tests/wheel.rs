//! Setting up a wheel, and when it is pulled.

use super::*;

const WHEEL: PadAxis = PadAxis::Other(1);
const THROTTLE: PadAxis = PadAxis::Other(2);
const BRAKE: PadAxis = PadAxis::Other(3);

fn sweep(window: &mut Window, moved: PadAxis, values: &[f32]) {
    values.iter().for_each(|&value| window.send(axis(moved, value)));
}

/// Its pedals rest at their high ends.
fn set_up(window: &mut Window) {
    window.send(pad(PadEvent::IsJoystick));
    window.choose(&["Settings", "Controls", "Wheel and pedals", "Set up a wheel"]);
    // A foot that tries a pedal, and a wheel that is nudged, answer no other step.
    sweep(window, BRAKE, &[0.98, 0.0, -1.0, 0.0, 1.0]);
    sweep(window, WHEEL, &[0.01, 0.3, 0.41, 0.2, 0.0, -0.9, 0.0]);
    sweep(window, THROTTLE, &[0.98, 0.0, -1.0, 0.0, 1.0]);
    sweep(window, BRAKE, &[0.0, -1.0, 1.0]);
    [7, 7, 8].into_iter().for_each(|code| window.button(PadButton::Other(code)));
}

#[test]
fn the_guide_finds_the_wheel_its_range_the_pedals_and_the_paddles_and_can_be_run_again() {
    let home = home();
    for _ in 0..2 {
        let mut window = Window::at_title(home.path());
        set_up(&mut window);
        let Game { store: Store { settings, .. }, input, .. } = &mut window.game;
        let actions = [
            Action::SteerLeft,
            Action::SteerRight,
            Action::Throttle,
            Action::Brake,
            Action::ShiftUp,
            Action::ShiftDown,
        ];
        let bound = actions.map(|action| settings.bindings.of(action)[3].unwrap().to_string());
        assert_eq!(
            bound,
            ["Axis1 0 -1", "Axis1 0 1", "Axis2 1 -1", "Axis3 1 -1", "Button7", "Button8"]
        );
        // A wheel is even, and has no dead zone.
        for (turn, steer) in [(0.02, 0.05), (-0.2, -0.5), (0.7, 1.0)] {
            input.handle_event(axis(WHEEL, turn));
            assert!((input.controls(0, Devices::All, settings).steer() - steer).abs() < 0.001);
        }
        window.game.close();
    }
}

#[test]
fn a_guide_that_is_cancelled_changes_nothing_and_a_step_can_be_skipped() {
    let home = home();
    let mut window = Window::at_title(home.path());
    window.choose(&["Settings", "Controls", "Wheel and pedals"]);
    for (keys, range) in [([Key::Escape; 1].as_slice(), 100), (&[Key::Enter; 4], 60)] {
        window.choose(&["Set up a wheel"]);
        sweep(&mut window, WHEEL, &[0.0, 0.6, 0.0]);
        keys.iter().for_each(|&key| window.key(key));
        assert_eq!(
            (window.game.store.settings.wheel_range, window.game.menu.is_capturing()),
            (range, false)
        );
    }
}

#[test]
fn the_wheel_is_pulled_only_while_it_drives_a_race() {
    let home = home();
    let mut window = Window::at_title(home.path());
    set_up(&mut window);
    assert_eq!(window.host.take_wheel_force(), None);
    window.game.begin(RaceScreen::new(session_of(solo_race()), Mode::QuickRace, None));
    sweep(&mut window, THROTTLE, &[-1.0]);
    (0..140).for_each(|_| _ = window.game.draw(&mut window.frame, LONG_FRAME, &mut window.host));
    sweep(&mut window, WHEEL, &[0.15]);
    let force = |window: &mut Window| {
        window.host.take_wheel_force();
        (0..10).for_each(|_| _ = window.draw());
        window.host.take_wheel_force()
    };
    assert!((-0.5..-0.05).contains(&force(&mut window).unwrap()));
    window.game.store.settings.reverse_force = true;
    assert!(force(&mut window).unwrap() > 0.05);
    window.button(PadButton::Start);
    assert_eq!(force(&mut window), None, "on pause");
    window.button(PadButton::Start);
    assert!(force(&mut window).is_some());
    window.key(Key::KeyW);
    assert_eq!(force(&mut window), None, "on the keyboard");
}
