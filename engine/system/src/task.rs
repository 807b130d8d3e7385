//! Work on another thread, and its result.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use crate::{Platform, sleep};

/// Work on a thread of its own, which runs on if this is dropped.
#[derive(Debug)]
pub struct Task<T> {
    /// In a mutex only so that a task is `Sync`.
    result: Mutex<Receiver<T>>,
    running: Weak<()>,
}

impl<T: Send + 'static> Task<T> {
    /// Starts `work`, on the caller's platform.
    pub fn spawn(name: &str, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (platform, (sender, result)) = (Platform::current(), mpsc::channel());
        let token = Arc::new(());
        let running = Arc::downgrade(&token);
        let run = move || {
            let _token = token;
            platform.enter();
            _ = sender.send(work());
        };
        if let Err(error) = platform.threads.spawn(name, Box::new(run)) {
            crate::console::warn(format_args!("the {name} thread cannot start: {error}"));
        }
        Self { result: result.into(), running }
    }

    /// Whether [`join`](Self::join) would return at once.
    pub fn is_finished(&self) -> bool {
        self.running.strong_count() == 0
    }

    /// Waits for the result. There is none if the work panicked or could not start.
    pub fn join(self) -> Option<T> {
        self.result.into_inner().ok()?.recv().ok()
    }
}

/// Calls `step` with a `pause` between calls, until it returns false. A web page makes the calls
/// between its frames, so there it must wait for nothing.
pub fn repeat(name: &str, pause: Duration, step: impl FnMut() -> bool + Send + 'static) {
    if let Some(mut step) = Platform::current().threads.adopt(Box::new(step)) {
        Task::spawn(name, move || {
            while step() {
                sleep(pause);
            }
        });
    }
}
