//! Threads that join the caller in one job at a time.
//!
//! rayon would do, but it allocates as jobs are queued and puts the calling thread to sleep.
#![allow(unsafe_code)]

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

type Job<'a> = &'a (dyn Fn(usize) + Sync);

/// How often a thread looks for the others before it sleeps: about one tile's time.
const SPINS: u32 = 2000;

#[derive(Default)]
struct Board {
    job: Option<Job<'static>>,
    panicked: bool,
    closed: bool,
}

#[derive(Default)]
struct Shared {
    board: Mutex<Board>,
    /// Helpers inside the job. It changes only while the board is locked.
    busy: AtomicUsize,
    /// Counts jobs. It too changes only while the board is locked.
    round: AtomicUsize,
    posted: Condvar,
    finished: Condvar,
}

pub(crate) struct Workers {
    shared: Arc<Shared>,
    helpers: Vec<JoinHandle<()>>,
}

/// Locks whether or not a thread has panicked: [`Workers::run`] reports that itself.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Workers {
    /// `threads` counts the caller. Where the system refuses a thread, there are fewer.
    pub(crate) fn new(threads: usize) -> Self {
        let shared = Arc::new(Shared::default());
        let spawn = |index| {
            let shared = Arc::clone(&shared);
            let builder = std::thread::Builder::new().name(format!("render {index}"));
            builder.spawn(move || help(&shared, index)).ok()
        };
        let helpers = (1..threads).map_while(spawn).collect();
        Self { shared, helpers }
    }

    pub(crate) fn threads(&self) -> usize {
        self.helpers.len() + 1
    }

    /// Calls `job` with 0 on this thread, and with its own number on each helper that wakes in
    /// time. The job must therefore take its work from a common queue.
    pub(crate) fn run(&mut self, job: Job<'_>) {
        // SAFETY: only the lifetime changes. Helpers copy the reference and count themselves busy
        // under one lock, and this function does not return or unwind until it has withdrawn the
        // reference and none is busy.
        let lasting = unsafe { std::mem::transmute::<Job<'_>, Job<'static>>(job) };
        let shared = &*self.shared;
        {
            let mut board = lock(&shared.board);
            board.job = Some(lasting);
            shared.round.fetch_add(1, Ordering::Relaxed);
        }
        shared.posted.notify_all();
        let outcome = catch_unwind(AssertUnwindSafe(|| job(0)));
        lock(&shared.board).job = None;
        let busy = || shared.busy.load(Ordering::Acquire) > 0;
        (0..SPINS).take_while(|_| busy()).for_each(|_| std::hint::spin_loop());
        let waited = shared.finished.wait_while(lock(&shared.board), |_| busy());
        let panicked = std::mem::take(&mut waited.unwrap_or_else(PoisonError::into_inner).panicked);
        if let Err(panic) = outcome {
            resume_unwind(panic);
        }
        assert!(!panicked, "a render thread panicked");
    }
}

fn help(shared: &Shared, index: usize) {
    let mut last_round = 0;
    let round = || shared.round.load(Ordering::Relaxed);
    let mut board = lock(&shared.board);
    while !board.closed {
        let Some(job) = board.job.filter(|_| round() != last_round) else {
            board = shared.posted.wait(board).unwrap_or_else(PoisonError::into_inner);
            continue;
        };
        last_round = round();
        shared.busy.fetch_add(1, Ordering::AcqRel);
        drop(board);
        let outcome = catch_unwind(AssertUnwindSafe(|| job(index)));
        board = lock(&shared.board);
        board.panicked |= outcome.is_err();
        shared.busy.fetch_sub(1, Ordering::AcqRel);
        shared.finished.notify_all();
        drop(board);
        (0..SPINS).take_while(|_| round() == last_round).for_each(|_| std::hint::spin_loop());
        board = lock(&shared.board);
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        lock(&self.shared.board).closed = true;
        self.shared.posted.notify_all();
        for helper in self.helpers.drain(..) {
            // A helper catches its job's panics, so there is nothing to report here.
            let _ = helper.join();
        }
    }
}
