//! From keys and pads to a car's controls and the game's commands. All of them work at once.

use chicane_engine::platform::{Event, Key, PadAxis, PadButton, PadEvent};
use chicane_physics::Controls;

/// The shares of a stick's and of a trigger's travel that do nothing.
const STICK_DEAD_ZONE: f32 = 0.1;
const TRIGGER_DEAD_ZONE: f32 = 0.04;
/// How much of the stick's response is cubic, which makes the middle of its travel finer.
const STICK_CURVE: f32 = 0.45;

/// Something that is done for as long as it is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lever {
    Left,
    Right,
    Throttle,
    Brake,
    Handbrake,
    ShiftUp,
    ShiftDown,
    Reset,
}

/// Something that is done once for a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    /// Pauses, or resumes.
    Menu,
    /// The player has been taken from the controls.
    Interrupt,
    Camera,
    FrameTimes,
    Up,
    Down,
    Choose,
    Back,
    Quit,
    /// Only counts where no car is being driven.
    QuitFromMenu,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Switch {
    Key(Key),
    Button(usize, PadButton),
}

#[derive(Default)]
pub(crate) struct Input {
    held: Vec<Switch>,
    /// Pressed since the last tick, so that the shortest tap still counts.
    tapped: Vec<Switch>,
    /// Each pad's number, with its stick and its left and right triggers.
    pads: Vec<(usize, [f32; 3])>,
    /// Whether keys steered last. Once released, they must still wind off gently.
    keyed: bool,
    control_held: bool,
}

impl Switch {
    fn lever(self) -> Option<Lever> {
        use PadButton as Pad;
        Some(match self {
            Self::Key(Key::ArrowLeft | Key::KeyA) | Self::Button(_, Pad::Left) => Lever::Left,
            Self::Key(Key::ArrowRight | Key::KeyD) | Self::Button(_, Pad::Right) => Lever::Right,
            Self::Key(Key::ArrowUp | Key::KeyW) | Self::Button(_, Pad::South) => Lever::Throttle,
            Self::Key(Key::ArrowDown | Key::KeyS) | Self::Button(_, Pad::West) => Lever::Brake,
            Self::Key(Key::Space) | Self::Button(_, Pad::East) => Lever::Handbrake,
            Self::Key(Key::KeyE) | Self::Button(_, Pad::RightBumper) => Lever::ShiftUp,
            Self::Key(Key::KeyQ) | Self::Button(_, Pad::LeftBumper) => Lever::ShiftDown,
            Self::Key(Key::KeyR | Key::Backspace) | Self::Button(_, Pad::North) => Lever::Reset,
            _ => return None,
        })
    }

    fn command(self) -> Option<Command> {
        use PadButton as Pad;
        Some(match self {
            Self::Key(Key::Escape | Key::KeyP) | Self::Button(_, Pad::Start) => Command::Menu,
            Self::Key(Key::KeyC) | Self::Button(_, Pad::Select) => Command::Camera,
            Self::Key(Key::F3) => Command::FrameTimes,
            Self::Key(Key::ArrowUp | Key::KeyW) | Self::Button(_, Pad::Up) => Command::Up,
            Self::Key(Key::ArrowDown | Key::KeyS) | Self::Button(_, Pad::Down) => Command::Down,
            Self::Key(Key::Enter | Key::NumpadEnter) | Self::Button(_, Pad::South) => {
                Command::Choose
            }
            Self::Button(_, Pad::East) => Command::Back,
            _ => return None,
        })
    }
}

impl Input {
    pub(crate) fn hear(&mut self, event: Event) -> Option<Command> {
        match event {
            Event::KeyDown { key, character, repeats } => {
                let command = self.press(Switch::Key(key));
                let quit = if self.control_held { Command::Quit } else { Command::QuitFromMenu };
                // Q goes by its label, unless that key drives, as it does on a French keyboard.
                let drives = Switch::Key(key).lever().is_some_and(|it| it != Lever::ShiftDown);
                let is_quit = character == Some('q') && (self.control_held || !drives);
                return if is_quit { Some(quit) } else { command }.filter(|_| !repeats);
            }
            Event::KeyUp(key) => self.held.retain(|&it| it != Switch::Key(key)),
            Event::Modifiers(held) => self.control_held = held.control,
            Event::Focus(false) => {
                self.held.retain(|it| !matches!(it, Switch::Key(_)));
                self.control_held = false;
                return Some(Command::Interrupt);
            }
            Event::Pad { pad, event } => return self.hear_pad(pad, event),
            Event::CloseRequested => return Some(Command::Quit),
            _ => {}
        }
        None
    }

    fn hear_pad(&mut self, pad: usize, event: PadEvent) -> Option<Command> {
        if event == PadEvent::Disconnected {
            self.held.retain(|it| !matches!(*it, Switch::Button(of, _) if of == pad));
            // A pad that nobody has touched may come and go.
            let used = self.pads.iter().position(|it| it.0 == pad)?;
            self.pads.remove(used);
            return Some(Command::Interrupt);
        }
        if event != PadEvent::Connected && self.pads.iter().all(|it| it.0 != pad) {
            self.pads.push((pad, [0.0; 3]));
        }
        match event {
            PadEvent::Pressed(button) => return self.press(Switch::Button(pad, button)),
            PadEvent::Released(button) => self.held.retain(|&it| it != Switch::Button(pad, button)),
            PadEvent::Axis(axis, value) => {
                let axes = [PadAxis::LeftStickX, PadAxis::LeftTrigger, PadAxis::RightTrigger];
                let index = axes.iter().position(|&it| it == axis)?;
                self.pads.iter_mut().find(|it| it.0 == pad)?.1[index] = value;
            }
            _ => {}
        }
        None
    }

    fn press(&mut self, switch: Switch) -> Option<Command> {
        for list in [&mut self.held, &mut self.tapped] {
            if !list.contains(&switch) {
                list.push(switch);
            }
        }
        switch.command()
    }

    /// Drops taps that were meant for a menu.
    pub(crate) fn forget_taps(&mut self) {
        self.tapped.clear();
    }

    /// The controls for one tick.
    pub(crate) fn take_controls(&mut self) -> Controls {
        let is_on =
            |lever| self.held.iter().chain(&self.tapped).any(|it| it.lever() == Some(lever));
        let strongest = |axis: usize| {
            let values = self.pads.iter().map(|pad| pad.1[axis]);
            values.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0)
        };
        let pedal = |lever, axis| {
            let trigger = Some(strongest(axis)).filter(|&it| it > TRIGGER_DEAD_ZONE);
            if is_on(lever) { 1.0 } else { trigger.unwrap_or(0.0) }
        };
        let keys = f32::from(is_on(Lever::Right)) - f32::from(is_on(Lever::Left));
        let stick = shaped(strongest(0));
        let steer = if keys == 0.0 { stick } else { keys };
        let mut controls = Controls::new(steer, pedal(Lever::Throttle, 2), pedal(Lever::Brake, 1))
            .with_handbrake(is_on(Lever::Handbrake).into());
        [controls.shift_up, controls.shift_down, controls.reset] =
            [Lever::ShiftUp, Lever::ShiftDown, Lever::Reset].map(is_on);
        self.keyed = keys != 0.0 || (self.keyed && stick == 0.0);
        controls.keyed = self.keyed;
        self.forget_taps();
        controls
    }
}

fn shaped(stick: f32) -> f32 {
    let travel = ((stick.abs() - STICK_DEAD_ZONE) / (1.0 - STICK_DEAD_ZONE)).max(0.0);
    (travel * (1.0 - STICK_CURVE + STICK_CURVE * travel * travel)).copysign(stick)
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub(crate) fn down(key: Key) -> Event {
        Event::KeyDown { key, character: None, repeats: false }
    }

    fn axis(axis: PadAxis, value: f32) -> Event {
        Event::Pad { pad: 3, event: PadEvent::Axis(axis, value) }
    }

    fn after(input: &mut Input, events: &[Event]) -> Controls {
        events.iter().for_each(|&event| _ = input.hear(event));
        input.take_controls()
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
    fn unplugging_interrupts_and_plugging_back_works_as_before() {
        let input = &mut Input::default();
        let [gone, back] =
            [PadEvent::Disconnected, PadEvent::Connected].map(|event| Event::Pad { pad: 3, event });
        assert_eq!(input.hear(gone), None);
        let before = after(input, &[axis(PadAxis::RightTrigger, 0.8)]);
        assert_eq!(input.hear(gone), Some(Command::Interrupt));
        assert_eq!(input.take_controls(), Controls::default());
        assert_eq!(after(input, &[back, axis(PadAxis::RightTrigger, 0.8)]), before);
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
        assert!(!input.take_controls().reset);
    }
}
