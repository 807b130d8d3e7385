//! From keys, pads and wheels to each player's controls. All of them work at once.

mod press;
mod rumble;
mod script;
mod steering_force;
#[cfg(test)]
pub(crate) mod tests;

use chicane_content::words::Words;
use chicane_engine::platform::{Event, Modifiers, PadAxis, PadEvent};
use chicane_physics::Controls;
pub(crate) use press::{BindingDetector, Nav, Press};
pub(crate) use rumble::Rumble;
pub(crate) use script::Script;
pub(crate) use steering_force::SteeringForce;

use crate::store::{Action, Bindings, KEY_SLOTS, Settings, Source};

pub(crate) const MOST_SEATS: usize = 4;
/// The four that a player needs to be told first.
pub(crate) const STEERING: [Action; 4] =
    [Action::Throttle, Action::SteerLeft, Action::Brake, Action::SteerRight];
/// The share of a pedal's travel that does nothing.
const PEDAL_DEAD_ZONE: f32 = 0.04;
/// At the least sensitivity, this much of the steering's response is cubic.
const MOST_CURVE: f32 = 0.9;
/// An axis must move this far from the middle before its pad counts as being in use.
const DELIBERATE: f32 = 0.5;

/// What one player drives with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Devices {
    All,
    /// The whole keyboard, or one of each action's two keys.
    Keys(Option<usize>),
    Pad(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum InputEvent {
    Press(Press),
    Typed(char),
    /// A player has been taken from the controls.
    Interrupt,
    Paste,
    Quit,
}

#[derive(Default)]
pub(crate) struct Input {
    modifiers: Modifiers,
    /// Each with its pad, or none for a key.
    held: Vec<(Option<usize>, Source)>,
    /// Pressed since the last tick, so that the shortest tap still counts.
    tapped: Vec<(Option<usize>, Source)>,
    axes: Vec<(usize, PadAxis, f32)>,
    /// Those plugged in, in the order in which they came.
    pads: Vec<usize>,
    /// The pads that are no gamepads. Some mice and lamps claim to be joysticks.
    joysticks: Vec<usize>,
    /// The pads that somebody has touched, plugged in or not.
    used: Vec<usize>,
    /// The pad that was used last, unless a key or the mouse has been since.
    last_pad: Option<usize>,
    /// For each player, whether keys steered last. Once released, they must still wind off gently.
    keyed: [bool; MOST_SEATS],
    /// Whether a finger was the last thing used.
    pub(crate) is_on_touch: bool,
    /// The first player's thumb, from −1 (left) to 1.
    pub(crate) touch_steer: f32,
}

impl Devices {
    fn owns(self, pad: Option<usize>, slot: usize) -> bool {
        match self {
            Self::All => true,
            Self::Keys(half) => pad.is_none() && half.is_none_or(|half| half == slot),
            Self::Pad(own) => pad == Some(own),
        }
    }

    /// The action that `press` begins for this player.
    pub(crate) fn action(self, press: Press, bindings: &Bindings) -> Option<Action> {
        let pad = match press {
            Press::Key { repeats: true, .. } => return None,
            Press::Key { .. } => None,
            Press::Button { pad, .. } | Press::Axis { pad, .. } => Some(pad),
        };
        let is_hit = |(slot, source): (usize, Option<Source>)| {
            self.owns(pad, slot) && source.is_some_and(|source| press.presses(source))
        };
        bindings.all().find(|it| it.1.into_iter().enumerate().any(is_hit)).map(|it| it.0)
    }
}

impl Input {
    pub(crate) fn handle_event(&mut self, event: Event) -> Option<InputEvent> {
        match event {
            // A key that is held must not answer the warning that it has brought up.
            Event::KeyDown { character: Some('q'), repeats, .. } if self.modifiers.control => {
                return (!repeats).then_some(InputEvent::Quit);
            }
            Event::KeyDown { character: Some('v'), .. } if self.modifiers.control => {
                return Some(InputEvent::Paste);
            }
            Event::KeyDown { key, character, repeats } => {
                self.hold(None, Source::Key(key));
                return Some(InputEvent::Press(Press::Key { key, character, repeats }));
            }
            Event::KeyUp(key) => self.held.retain(|it| it.1 != Source::Key(key)),
            Event::Typed(character) => return Some(InputEvent::Typed(character)),
            Event::Modifiers(held) => self.modifiers = held,
            Event::MouseDown(_) => self.last_pad = None,
            Event::Focus(false) => {
                self.held.retain(|it| it.0.is_some());
                self.modifiers = Modifiers::default();
                return Some(InputEvent::Interrupt);
            }
            Event::Pad { pad, event } => return self.handle_pad(pad, event),
            Event::CloseRequested => return Some(InputEvent::Quit),
            _ => {}
        }
        None
    }

    fn handle_pad(&mut self, pad: usize, event: PadEvent) -> Option<InputEvent> {
        add_once(&mut self.pads, pad);
        let press = match event {
            PadEvent::IsJoystick => {
                add_once(&mut self.joysticks, pad);
                return None;
            }
            PadEvent::Disconnected => {
                self.held.retain(|it| it.0 != Some(pad));
                self.axes.retain(|it| it.0 != pad);
                self.last_pad.take_if(|last| *last == pad);
                self.pads.retain(|&other| other != pad);
                // A pad that nobody has touched may come and go.
                return self.used.contains(&pad).then_some(InputEvent::Interrupt);
            }
            PadEvent::Pressed(button) => {
                self.hold(Some(pad), Source::Button(button));
                Press::Button { pad, button }
            }
            PadEvent::Released(button) => {
                self.held.retain(|&it| it != (Some(pad), Source::Button(button)));
                return None;
            }
            PadEvent::Axis(axis, to) if to.is_finite() => {
                let known = self.axes.iter().position(|it| (it.0, it.1) == (pad, axis));
                let from = known.map(|index| self.axes.swap_remove(index).2);
                self.axes.push((pad, axis, to));
                // A pedal's first report is only where it rests.
                let rest = if matches!(axis, PadAxis::Other(_)) { to } else { 0.0 };
                // One that is stamped on may go from end to end in one report.
                if from.unwrap_or(rest) * to.signum() < DELIBERATE && to.abs() >= DELIBERATE {
                    self.last_pad = Some(pad);
                }
                Press::Axis { pad, axis, from, to }
            }
            _ => return None,
        };
        if self.last_pad == Some(pad) {
            add_once(&mut self.used, pad);
            self.is_on_touch = false;
        }
        Some(InputEvent::Press(press))
    }

    fn hold(&mut self, pad: Option<usize>, source: Source) {
        self.last_pad = pad;
        for list in [&mut self.held, &mut self.tapped] {
            add_once(list, (pad, source));
        }
    }

    /// Call this after each tick, and to drop taps that were meant for a menu.
    pub(crate) fn clear_taps(&mut self) {
        self.tapped.clear();
    }

    /// The one device that a player is using just now.
    pub(crate) fn in_use(&self, devices: Devices) -> Devices {
        match devices {
            Devices::All => self.last_pad.map_or(Devices::Keys(None), Devices::Pad),
            own => own,
        }
    }

    pub(crate) fn is_on_pad(&self) -> bool {
        self.last_pad.is_some()
    }

    /// Whether the player is using a wheel that is bound to the steering.
    pub(crate) fn is_on_wheel(&self, devices: Devices, bindings: &Bindings) -> bool {
        let is_bound = bindings.of(Action::SteerRight).into_iter().flatten().any(Source::is_wheel);
        is_bound
            && matches!(self.in_use(devices), Devices::Pad(pad) if self.joysticks.contains(&pad))
    }

    /// Those that can be taken to have a player: every gamepad, and a joystick that has been used.
    pub(crate) fn pads(&self) -> impl Iterator<Item = Devices> {
        self.pads.iter().filter(|pad| !self.is_idle_joystick(pad)).copied().map(Devices::Pad)
    }

    fn is_idle_joystick(&self, pad: &usize) -> bool {
        self.joysticks.contains(pad) && !self.used.contains(pad)
    }

    pub(crate) fn most_players(&self) -> usize {
        (self.pads.len() + KEY_SLOTS).min(MOST_SEATS)
    }

    /// Pads go first, then the keyboard, and last a joystick that nobody has touched. There may be
    /// too few for so many players.
    pub(crate) fn assign_devices(&self, players: usize) -> Vec<Devices> {
        let keys = match players.saturating_sub(self.pads().count()) {
            _ if players == 1 => return vec![Devices::All],
            1 => vec![None],
            _ => vec![Some(1), Some(0)],
        };
        let idle = self.pads.iter().filter(|pad| self.is_idle_joystick(pad)).copied();
        let rest = keys.into_iter().map(Devices::Keys).chain(idle.map(Devices::Pad));
        self.pads().chain(rest).take(players).collect()
    }

    /// Whether a switch for the action is on, and the furthest that an axis for it is pressed.
    fn read(&self, slots: impl Iterator<Item = (usize, Source)>, devices: Devices) -> (bool, f32) {
        slots.fold((false, 0.0), |(is_on, travel), (slot, source)| {
            let mut switches = self.held.iter().chain(&self.tapped);
            let axes = self.axes.iter().filter(|it| devices.owns(Some(it.0), slot));
            let is_on = is_on || switches.any(|it| it.1 == source && devices.owns(it.0, slot));
            (is_on, axes.map(|it| source.travel(it.1, it.2)).fold(travel, f32::max))
        })
    }

    fn action_state(&self, action: Action, devices: Devices, bindings: &Bindings) -> (bool, f32) {
        let slots = bindings.of(action).into_iter().enumerate();
        self.read(slots.filter_map(|(slot, source)| Some((slot, source?))), devices)
    }

    pub(crate) fn is_held(&self, action: Action, devices: Devices, bindings: &Bindings) -> bool {
        let (is_on, travel) = self.action_state(action, devices, bindings);
        is_on || travel > DELIBERATE
    }

    pub(crate) fn is_nav_held(&self, nav: Nav) -> bool {
        let (is_on, travel) = self.read(nav.sources().map(|source| (0, source)), Devices::All);
        is_on || travel > DELIBERATE
    }

    /// One player's controls for one tick.
    pub(crate) fn controls(
        &mut self,
        player: usize,
        devices: Devices,
        settings: &Settings,
    ) -> Controls {
        let action_state = |action| self.action_state(action, devices, &settings.bindings);
        let pedal = |action| match action_state(action) {
            (true, _) => 1.0,
            (false, ..PEDAL_DEAD_ZONE) => 0.0,
            (false, travel) => travel,
        };
        let steering = |is_wheel: bool| {
            [Action::SteerLeft, Action::SteerRight].map(|action| {
                let slots = settings.bindings.of(action).into_iter().enumerate();
                let slots = slots.filter_map(|(slot, source)| Some((slot, source?)));
                self.read(slots.filter(|(_, source)| source.is_wheel() == is_wheel), devices)
            })
        };
        let ([left, right], [wheel_left, wheel_right]) = (steering(false), steering(true));
        // A wheel is even, and has no dead zone.
        let wheel = (wheel_right.1 - wheel_left.1) * 100.0 / settings.wheel_range as f32;
        let keys = f32::from(right.0) - f32::from(left.0);
        let thumb = if player == 0 { self.touch_steer } else { 0.0 };
        let stick = shaped(right.1 - left.1, settings) + wheel + thumb;
        let steer = if keys == 0.0 { stick } else { keys };
        let mut controls = Controls::new(steer, pedal(Action::Throttle), pedal(Action::Brake))
            .with_handbrake(pedal(Action::Handbrake));
        [controls.shift_up, controls.shift_down, controls.reset, controls.use_item] =
            [Action::ShiftUp, Action::ShiftDown, Action::Reset, Action::UseItem]
                .map(|action| self.is_held(action, devices, &settings.bindings));
        controls.next_tyres = self.is_held(Action::NextTyres, devices, &settings.bindings);
        self.keyed[player] = keys != 0.0 || (self.keyed[player] && stick == 0.0);
        controls.keyed = self.keyed[player];
        controls
    }

    /// What to press for an action, on the device that the player is using.
    pub(crate) fn prompt(&self, action: Action, devices: Devices, bindings: &Bindings) -> String {
        let order = match self.in_use(devices) {
            // Players who share the screen are told their own keys.
            _ if self.is_on_touch
                && devices == Devices::All
                && let Some(label) = touch_label(action) =>
            {
                return label;
            }
            Devices::Pad(_) => [2, 3],
            Devices::Keys(Some(half)) => [half; 2],
            _ => [1, 0],
        };
        let source = order.into_iter().find_map(|slot| bindings.of(action)[slot]);
        source.map_or("–".to_owned(), |source| source.label())
    }
}

/// What is written on the button that a touch screen has for an action, if it has one.
pub(crate) fn touch_label(action: Action) -> Option<String> {
    Words::current().find(&format!("key-touch-{}", serde_json::json!(action).as_str()?))
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

fn shaped(stick: f32, settings: &Settings) -> f32 {
    let [dead, sensitivity] =
        [settings.dead_zone, settings.sensitivity].map(|it| it as f32 / 100.0);
    let (travel, curve) =
        (((stick.abs() - dead) / (1.0 - dead)).max(0.0), MOST_CURVE * (1.0 - sensitivity));
    (travel * (1.0 - curve + curve * travel * travel)).copysign(stick)
}
