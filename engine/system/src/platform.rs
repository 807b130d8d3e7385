//! Which clock, files, threads and sockets a thread uses.

use std::cell::Cell;
use std::time::Duration;

use crate::{Clock, FileSystem, Network, Threads};

/// One of each of the system's services.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Platform {
    /// Behind [`now`] and [`sleep`].
    pub clock: &'static dyn Clock,
    /// Behind [`files`].
    pub files: &'static dyn FileSystem,
    /// Behind [`Task`](crate::Task) and [`cores`].
    pub threads: &'static dyn Threads,
    /// Behind [`network`].
    pub network: &'static dyn Network,
}

struct Native;
impl Clock for Native {}
impl FileSystem for Native {}
impl Threads for Native {}
impl Network for Native {}

thread_local! {
    static CURRENT: Cell<Platform> = const { Cell::new(Platform::NATIVE) };
}

impl Platform {
    /// The operating system's, which every thread has at first.
    pub const NATIVE: Self =
        Self { clock: &Native, files: &Native, threads: &Native, network: &Native };

    /// Makes this the platform of the calling thread, and of the tasks that it spawns.
    pub fn enter(self) {
        CURRENT.set(self);
    }

    pub(crate) fn current() -> Self {
        CURRENT.get()
    }
}

/// The platform's files.
pub fn files() -> &'static dyn FileSystem {
    CURRENT.get().files
}

/// The platform's sockets.
pub fn network() -> &'static dyn Network {
    CURRENT.get().network
}

/// How many threads can run at once.
pub fn cores() -> usize {
    CURRENT.get().threads.cores()
}

/// Whether a [`Task`](crate::Task) runs beside its caller. A web page may have only one thread.
pub fn has_threads() -> bool {
    CURRENT.get().threads.has_threads()
}

/// The reading of a monotonic clock, whose zero is arbitrary.
pub fn now() -> Duration {
    CURRENT.get().clock.now()
}

/// The time since 1970 began, in UTC.
pub fn unix_time() -> Duration {
    CURRENT.get().clock.unix_time()
}

/// Blocks this thread for at least so long.
pub fn sleep(time: Duration) {
    CURRENT.get().clock.sleep(time);
}

/// Measures the time since it was started.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Duration);

impl Stopwatch {
    /// Starts now.
    pub fn start() -> Self {
        Self(now())
    }

    /// The time since the start.
    pub fn elapsed(self) -> Duration {
        now().saturating_sub(self.0)
    }
}
