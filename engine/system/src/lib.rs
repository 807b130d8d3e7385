//! The platform layer: Chicane's only way to the clock, files, threads and sockets.
//!
//! Each is a trait whose provided methods use the operating system. A browser or a test overrides
//! those that it needs to, and [enters](Platform::enter) a [`Platform`] that has them.
//!
//! ```
//! use std::time::Duration;
//! use chicane_system::{Clock, Platform, Task, now};
//!
//! struct Stopped;
//! impl Clock for Stopped {
//!     fn now(&self) -> Duration {
//!         Duration::from_secs(7)
//!     }
//! }
//! let mut platform = Platform::NATIVE;
//! platform.clock = &Stopped;
//! platform.enter();
//! assert_eq!(Task::spawn("timer", now).join(), Some(Duration::from_secs(7)));
//! ```

mod clock;
pub mod console;
mod files;
mod memory;
mod memory_files;
mod network;
mod panics;
mod platform;
mod save;
mod socket;
mod task;
mod threads;
#[cfg_attr(target_family = "wasm", path = "no_udp.rs")]
mod udp;

pub use clock::Clock;
pub use files::{FileInfo, FileSystem, Reader, UserFolder};
pub use memory::release_free_memory;
pub use memory_files::MemoryFiles;
pub use network::{HttpRequest, Network};
pub use panics::{catch_panic, is_catching_panic, keep_on_crash, set_crash_sink};
pub use platform::{
    Platform, Stopwatch, cores, files, has_threads, network, now, sleep, unix_time,
};
pub use socket::Socket;
pub use task::{Task, repeat};
pub use threads::{Step, Threads};
