//! The threads that build tracks and step environments.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Locks whether or not a thread has panicked. No lock here is held over a change that is half made.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Python's workers are often forked, and a fork has none of its parent's threads. So each process
/// has a pool of its own, and all that uses rayon runs in it: the global one would wait for ever.
pub(crate) fn pool() -> &'static ThreadPool {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let (mut known, process) = (lock(&POOL), std::process::id());
    known.take_if(|(owner, _)| *owner != process);
    let build = || {
        let pool = ThreadPoolBuilder::new().num_threads(chicane_system::cores()).build();
        (process, &*Box::leak(Box::new(pool.expect("the system should allow a thread a core"))))
    };
    known.get_or_insert_with(build).1
}

/// Calls `work` for each item with its number, on the calling thread and on up to `threads` in all.
pub(crate) fn share<T: Send>(threads: usize, items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
    let threads = threads.min(items.len());
    if threads <= 1 {
        return items.iter_mut().enumerate().for_each(|(number, item)| work(number, item));
    }
    // Short runs even the load out, and longer ones spare the lock.
    let run = (items.len() / (8 * threads)).max(1);
    let queue = Mutex::new(items.chunks_mut(run).enumerate());
    let serve = || {
        for (first, items) in std::iter::from_fn(|| lock(&queue).next()) {
            (first * run..).zip(items).for_each(|(number, item)| work(number, item));
        }
    };
    pool().in_place_scope(|scope| {
        (1..threads).for_each(|_| scope.spawn(|_| serve()));
        serve();
    });
}
