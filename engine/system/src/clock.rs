//! Time.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// A monotonic clock.
pub trait Clock: Sync {
    /// The time since some moment at or before the first call.
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    /// Blocks this thread for at least so long.
    fn sleep(&self, time: Duration) {
        std::thread::sleep(time);
    }
}
