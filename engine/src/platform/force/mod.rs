//! A wheel's force feedback, and all that keeps it safe.
//!
//! A thread of its own drives the wheel, since a driver may take milliseconds over each change.

#[cfg(windows)]
#[path = "direct_input.rs"]
mod device;
#[cfg(target_os = "linux")]
#[path = "evdev.rs"]
mod device;
#[cfg(not(any(windows, target_os = "linux")))]
#[path = "unsupported.rs"]
mod device;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use chicane_system::Task;
use device::Wheel;

/// A force that is not renewed ends after this long. The wheel itself is told so, which also
/// covers a program that has been stopped or killed.
const LIFETIME: Duration = Duration::from_millis(200);
/// After any break, the force takes this long to reach what is asked.
const FADE_IN: Duration = Duration::from_secs(1);
/// While a force is asked for and there is no wheel, one is looked for this often.
const SEARCH_PERIOD: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct ForceFeedback {
    /// There from the first force on, so that no device is opened for a player with no wheel.
    thread: Option<(Sender<Option<f32>>, Task<()>)>,
    /// The window's handle, on Windows.
    pub(super) window: isize,
}

impl ForceFeedback {
    /// Call this every frame. A force runs from −1 to 1, and none lets go of the wheel.
    pub(super) fn set(&mut self, force: Option<f32>) {
        if force.is_some() && self.thread.is_none() {
            let ((sender, forces), window) = (mpsc::channel(), self.window);
            self.thread = Some((sender, Task::spawn("wheel", move || drive(&forces, window))));
        }
        self.thread.iter().for_each(|(sender, _)| _ = sender.send(force));
    }
}

/// Waits until the wheel has been let go.
impl Drop for ForceFeedback {
    fn drop(&mut self) {
        self.thread.take().map(|(_, task)| task).map(Task::join);
    }
}

fn drive(forces: &Receiver<Option<f32>>, window: isize) {
    let (mut wheel, mut searched, mut faults) = (None::<Wheel>, None::<Instant>, Vec::new());
    let mut pulling_since = None;
    loop {
        let received = forces.recv_timeout(LIFETIME);
        let force = forces.try_iter().last().unwrap_or(received.unwrap_or(None));
        let mut result = Ok(());
        if let Some(force) = force {
            if wheel.is_none() && searched.is_none_or(|then| then.elapsed() > SEARCH_PERIOD) {
                (searched, pulling_since) = (Some(Instant::now()), None);
                result = Wheel::find(window).map(|found| wheel = found);
            }
            let level = level(force, pulling_since.get_or_insert_with(Instant::now).elapsed());
            result = wheel.as_mut().map_or(result, |wheel| wheel.pull(level, LIFETIME));
        } else if pulling_since.take().is_some() {
            result = wheel.as_mut().map_or(result, Wheel::release);
        }
        if let Err(fault) = result.map_err(|error| error.to_string()) {
            wheel = None;
            if !faults.contains(&fault) {
                log::warn!("the wheel has no force feedback: {fault}");
                faults.push(fault);
            }
        }
        if received == Err(RecvTimeoutError::Disconnected) {
            return;
        }
    }
}

/// What the wheel is given when a force has been asked for without a break for so long.
fn level(force: f32, time: Duration) -> f32 {
    let fade = time.div_duration_f32(FADE_IN).min(1.0);
    if force.is_finite() { force.clamp(-1.0, 1.0) * fade } else { 0.0 }
}
