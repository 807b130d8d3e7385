//! Pads, wheels and pedals: which are plugged in, and the number that each goes by.

mod device;
mod motors;
#[cfg(target_os = "linux")]
mod pedals;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use gilrs::{EventType, GamepadId, Gilrs, GilrsBuilder};

use super::{Event, PadEvent, catch_panic};
use device::{Device, Layout};
use motors::Motors;

pub(super) struct Pads {
    /// None where the system has no pad support; the keyboard still works.
    gilrs: Option<Gilrs>,
    #[cfg(target_os = "linux")]
    pedals: pedals::Pedals,
    connected: Vec<Connected>,
    /// The gamepad that last had each number. None marks the number that all joysticks share,
    /// since a wheel and its pedals may be two devices.
    owners: Vec<Option<([u8; 16], Handle)>>,
    motors: Motors,
    /// Not yet passed on.
    events: Vec<Event>,
}

/// A device, by the library that reads it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Handle {
    Gilrs(GamepadId),
    #[cfg(target_os = "linux")]
    Pedals(u32),
}

struct Connected {
    handle: Handle,
    pad: usize,
    device: Device,
}

impl Pads {
    pub(super) fn new() -> Self {
        let mut pads = Self {
            gilrs: None,
            #[cfg(target_os = "linux")]
            pedals: pedals::Pedals::watch(),
            connected: Vec::new(),
            owners: Vec::new(),
            motors: Motors::default(),
            events: Vec::new(),
        };
        pads.start_gilrs();
        pads
    }

    pub(super) fn poll(&mut self, emit: impl FnMut(Event)) {
        self.poll_gilrs();
        #[cfg(target_os = "linux")]
        for (id, change) in self.pedals.poll() {
            match change {
                pedals::Change::Connected(device) => self.connect(Handle::Pedals(id), device),
                pedals::Change::Disconnected => self.disconnect(Handle::Pedals(id)),
                pedals::Change::Moved { code, value } => self
                    .translate(Handle::Pedals(id), |device, emit| {
                        device.move_other_axis(code, value, emit)
                    }),
            }
        }
        self.events.drain(..).for_each(emit);
    }

    /// Sets each listed pad's strength, from 0 to 1, and stops the rest.
    pub(super) fn rumble(&mut self, strengths: &[(usize, f32)]) {
        let Some(gilrs) = &mut self.gilrs else { return };
        for Connected { handle, pad, .. } in &self.connected {
            let strength = strengths.iter().find(|(asked, _)| asked == pad);
            match *handle {
                Handle::Gilrs(id) => {
                    self.motors.set(gilrs, id, strength.map_or(0.0, |&(_, gain)| gain));
                }
                #[cfg(target_os = "linux")]
                Handle::Pedals(_) => {}
            }
        }
    }

    fn start_gilrs(&mut self) {
        // The default filters add a dead zone, which is the game's to choose and ruins a wheel.
        let built = GilrsBuilder::new().with_default_filters(false).build();
        self.gilrs = built.inspect_err(|why| log::info!("pads cannot be read: {why}")).ok();
        let found = self.gilrs.iter().flat_map(Gilrs::gamepads);
        for (id, device) in Vec::from_iter(found.map(|(id, pad)| (id, Device::of(&pad)))) {
            self.connect(Handle::Gilrs(id), device);
        }
    }

    fn poll_gilrs(&mut self) {
        while let Some(gilrs) = &mut self.gilrs {
            // gilrs panics at an event from an axis that its device did not declare.
            let Some(next) = catch_panic(|| gilrs.next_event()) else { return };
            let Some(gilrs::Event { id, event, .. }) = next else { return };
            match event {
                EventType::Connected => {
                    let device = Device::of(&gilrs.gamepad(id));
                    self.connect(Handle::Gilrs(id), device);
                }
                EventType::Disconnected => {
                    self.disconnect(Handle::Gilrs(id));
                    #[cfg(target_os = "linux")]
                    self.restart_if_stale();
                }
                _ => {
                    self.translate(Handle::Gilrs(id), |device, emit| device.translate(event, emit))
                }
            }
        }
    }

    /// Of the devices that go between two polls, as on one hub, gilrs reports only the first. It
    /// then reports each later change one change late.
    #[cfg(target_os = "linux")]
    fn restart_if_stale(&mut self) {
        use gilrs::LinuxGamepadExt;
        let listed = || self.gilrs.iter().flat_map(Gilrs::gamepads);
        if listed().any(|(_, pad)| !pad.devpath().exists()) {
            for id in Vec::from_iter(listed().map(|(id, _)| id)) {
                self.disconnect(Handle::Gilrs(id));
            }
            self.start_gilrs();
        }
    }

    fn translate(&mut self, handle: Handle, read: impl FnOnce(&mut Device, device::Emit)) {
        if let Some(known) = self.connected.iter_mut().find(|known| known.handle == handle) {
            let pad = known.pad;
            read(&mut known.device, &mut |event| self.events.push(Event::Pad { pad, event }));
        }
    }

    fn is_in_use(&self, pad: usize) -> bool {
        self.connected.iter().any(|known| known.pad == pad)
    }

    /// The number that the device had before, or that one of the same model has left, or a new one.
    fn number_for(&mut self, handle: Handle, device: &Device) -> usize {
        let owner = (device.layout != Layout::Joystick).then_some((device.uuid, handle));
        let fits = |&pad: &usize| match self.owners[pad] {
            Some((uuid, _)) => owner.is_some() && uuid == device.uuid && !self.is_in_use(pad),
            None => owner.is_none(),
        };
        let known =
            (0..self.owners.len()).filter(fits).min_by_key(|&pad| self.owners[pad] != owner);
        let pad = known.unwrap_or(self.owners.len());
        self.owners.resize(self.owners.len().max(pad + 1), None);
        self.owners[pad] = owner;
        pad
    }

    fn announce(&mut self, pad: usize) {
        if self.owners[pad].is_none() {
            self.events.push(Event::Pad { pad, event: PadEvent::IsJoystick });
        }
        self.events.push(Event::Pad { pad, event: PadEvent::Connected });
    }

    fn connect(&mut self, handle: Handle, device: Device) {
        // On Windows, gilrs both lists and announces a device that was there at the start.
        if self.connected.iter().any(|known| known.handle == handle) {
            return;
        }
        let pad = self.number_for(handle, &device);
        log::info!("{} is plugged in, as pad {pad}", device.name);
        if !self.is_in_use(pad) {
            self.announce(pad);
        }
        self.connected.push(Connected { handle, pad, device });
    }

    fn disconnect(&mut self, handle: Handle) {
        let Some(index) = self.connected.iter().position(|known| known.handle == handle) else {
            return;
        };
        let Connected { pad, device, .. } = self.connected.remove(index);
        log::info!("{} is unplugged", device.name);
        self.motors.forget(handle);
        self.events.push(Event::Pad { pad, event: PadEvent::Disconnected });
        // A wheel is still there when its pedals go.
        if self.is_in_use(pad) {
            self.announce(pad);
        }
    }
}
