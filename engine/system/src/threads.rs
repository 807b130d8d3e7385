//! Threads.

use std::io;

/// One turn of some work, which returns whether it wants another.
pub type Step = Box<dyn FnMut() -> bool + Send>;

/// Runs work beside the caller.
pub trait Threads: Sync {
    /// Starts `work` on a thread of that name.
    fn spawn(&self, name: &str, work: Box<dyn FnOnce() + Send>) -> io::Result<()> {
        std::thread::Builder::new().name(name.to_owned()).spawn(work).map(drop)
    }

    /// Takes over work that is [repeated](crate::repeat), as a web page does between its frames.
    /// If it is given back, it gets a thread.
    fn adopt(&self, step: Step) -> Option<Step> {
        Some(step)
    }

    /// Whether [`spawn`](Self::spawn) starts a thread. If not, it does the work before it returns,
    /// and must be given none that waits for its caller.
    fn has_threads(&self) -> bool {
        true
    }

    /// How many threads can run at once.
    fn cores(&self) -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }
}
