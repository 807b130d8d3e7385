//! Threads.

use std::io;

/// Runs work beside the caller.
pub trait Threads: Sync {
    /// Starts `work` on a thread of that name.
    fn spawn(&self, name: &str, work: Box<dyn FnOnce() + Send>) -> io::Result<()> {
        std::thread::Builder::new().name(name.to_owned()).spawn(work).map(drop)
    }

    /// How many threads can run at once.
    fn cores(&self) -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }
}
