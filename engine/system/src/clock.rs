//! Time.

use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime};

/// A monotonic clock, and the calendar's.
pub trait Clock: Sync {
    /// The time since some moment at or before the first call.
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    /// The time since 1970 began, in UTC.
    fn unix_time(&self) -> Duration {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    /// Blocks this thread for at least so long.
    fn sleep(&self, time: Duration) {
        std::thread::sleep(time);
    }
}
