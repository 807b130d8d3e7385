//! USB pedals and handbrakes on Linux, which gilrs refuses for having no button or only one axis.

use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use evdev::{AbsoluteAxisCode, BusType, EventSummary};

use super::{Device, Layout};

const SCAN_PERIOD: Duration = Duration::from_millis(500);

pub(super) enum Change {
    Connected(Device),
    Disconnected,
    /// `value` runs from −1 to 1.
    Moved {
        code: u32,
        value: f32,
    },
}

pub(super) struct Pedals {
    found: Receiver<Node>,
    /// Dropping this ends the thread that scans.
    _stop: Sender<()>,
    open: Vec<(u32, Node)>,
    next_id: u32,
}

/// An open device in `/dev/input`.
struct Node {
    path: PathBuf,
    device: evdev::Device,
    /// Each axis, with its least and greatest values.
    axes: Vec<(AbsoluteAxisCode, [f32; 2])>,
}

impl Pedals {
    /// Scans on a thread, because opening and closing a device can take longer than a frame.
    pub(super) fn watch() -> Self {
        let ((sender, found), (_stop, stop)) = (mpsc::channel(), mpsc::channel());
        let thread = std::thread::Builder::new().name("pedals".into());
        if let Err(why) = thread.spawn(move || scan(&sender, &stop)) {
            log::warn!("pedals cannot be looked for: {why}");
        }
        Self { found, _stop, open: Vec::new(), next_id: 0 }
    }

    /// What has happened since the last call, each with the number of its device.
    pub(super) fn poll(&mut self) -> Vec<(u32, Change)> {
        let mut changes = Vec::new();
        self.open.retain_mut(|(id, node)| {
            let is_there = node.read(|change| changes.push((*id, change)));
            changes.extend((!is_there).then_some((*id, Change::Disconnected)));
            is_there
        });
        for node in self.found.try_iter() {
            let is_new = self.open.iter().all(|(_, open)| open.path != node.path);
            // It may have gone since it was found.
            if is_new && node.device.get_key_state().is_ok() {
                changes.push((self.next_id, Change::Connected(node.describe())));
                self.open.push((self.next_id, node));
                self.next_id += 1;
            }
        }
        changes
    }
}

/// Tries each node when it appears, and again when its status changes: udev grants access late.
fn scan(found: &Sender<Node>, stop: &Receiver<()>) {
    let mut tried = Vec::new();
    loop {
        let entries = std::fs::read_dir("/dev/input").into_iter().flatten().flatten();
        let nodes = Vec::from_iter(entries.filter_map(|entry| {
            let is_evdev = entry.file_name().to_str()?.starts_with("event");
            let status = entry.metadata().ok().filter(|_| is_evdev)?;
            Some((entry.path(), status.ino(), status.ctime(), status.ctime_nsec()))
        }));
        for (path, ..) in nodes.iter().filter(|node| !tried.contains(*node)) {
            if let Some(node) = Node::open(path) {
                _ = found.send(node);
            }
        }
        tried = nodes;
        if stop.recv_timeout(SCAN_PERIOD) != Err(RecvTimeoutError::Timeout) {
            return;
        }
    }
}

impl Node {
    /// None for what gilrs reads, and for accelerometers, touch screens and volume knobs.
    fn open(path: &Path) -> Option<Self> {
        let device = evdev::Device::open(path).ok()?;
        let has_buttons = device.supported_keys().is_some_and(|keys| keys.iter().count() > 0);
        let is_for_gilrs = has_buttons && device.supported_absolute_axes()?.iter().count() >= 2;
        let is_usb = device.input_id().bus_type() == BusType::BUS_USB;
        if is_for_gilrs || !is_usb || device.properties().iter().count() > 0 {
            return None;
        }
        let axes = device.get_absinfo().ok()?.filter_map(|(axis, info)| {
            let is_lever = axis.0 <= AbsoluteAxisCode::ABS_BRAKE.0;
            (is_lever && info.minimum() < info.maximum())
                .then(|| (axis, [info.minimum() as f32, info.maximum() as f32]))
        });
        let axes = Vec::from_iter(axes);
        device.set_nonblocking(true).ok()?;
        (!axes.is_empty()).then(|| Self { path: path.to_owned(), device, axes })
    }

    /// Its UUID is laid out as SDL's and gilrs's are.
    fn describe(&self) -> Device {
        let id = self.device.input_id();
        let fields = [id.bus_type().0, id.vendor(), id.product(), id.version()];
        let uuid = bytemuck::cast(fields.map(|field| u32::from(field).to_le_bytes()));
        Device::new(self.device.name().unwrap_or("A device"), uuid, Layout::Joystick)
    }

    /// Returns false once the device has gone.
    fn read(&mut self, mut emit: impl FnMut(Change)) -> bool {
        loop {
            let events = match self.device.fetch_events() {
                Ok(events) => events,
                Err(why) => {
                    return matches!(why.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted);
                }
            };
            for event in events {
                if let EventSummary::AbsoluteAxis(_, axis, value) = event.destructure()
                    && let Some((_, [low, high])) = self.axes.iter().find(|(own, _)| *own == axis)
                {
                    let share = ((value as f32 - low) / (high - low)).clamp(0.0, 1.0);
                    emit(Change::Moved { code: axis.0.into(), value: 2.0 * share - 1.0 });
                }
            }
        }
    }
}
