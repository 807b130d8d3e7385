//! Threads that join the caller in one job at a time.
//!
//! rayon would do, but it allocates as jobs are queued and puts the calling thread to sleep.
#![allow(unsafe_code)]

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use chicane_system::Task;

type Job<'a> = &'a (dyn Fn(usize) + Sync);

/// How often a thread looks for the others before it sleeps: about a busy tile's time.
const SPINS: u32 = 6000;

#[derive(Default)]
struct JobSlot {
    job: Option<Job<'static>>,
    panicked: bool,
    closed: bool,
}

#[derive(Default)]
struct Shared {
    slot: Mutex<JobSlot>,
    /// Workers inside the job. It changes only while the slot is locked.
    busy: AtomicUsize,
    /// Counts jobs. It too changes only while the slot is locked.
    round: AtomicUsize,
    posted: Condvar,
    finished: Condvar,
}

pub(crate) struct Workers {
    shared: Arc<Shared>,
    threads: Vec<Task<()>>,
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
            let task = Task::spawn(&format!("render {index}"), move || work(&shared, index));
            (!task.is_finished()).then_some(task)
        };
        let threads = (1..threads).map_while(spawn).collect();
        Self { shared, threads }
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads.len() + 1
    }

    /// Hands each of the `jobs` to `work` on whichever thread is free, with that thread's number.
    pub(crate) fn share<T>(
        &mut self,
        jobs: impl Iterator<Item = T> + Send,
        work: impl Fn(usize, T) + Sync,
    ) {
        let jobs = Mutex::new(jobs);
        let next = || lock(&jobs).next();
        self.run(&|thread| std::iter::from_fn(next).for_each(|job| work(thread, job)));
    }

    /// Calls `job` with 0 on this thread, and with its own number on each worker that wakes in
    /// time. The job must therefore take its work from a common queue.
    pub(crate) fn run(&mut self, job: Job<'_>) {
        // SAFETY: only the lifetime changes. Workers copy the reference and count themselves busy
        // under one lock, and this function does not return or unwind until it has withdrawn the
        // reference and none is busy.
        let lasting = unsafe { std::mem::transmute::<Job<'_>, Job<'static>>(job) };
        let shared = &*self.shared;
        {
            let mut slot = lock(&shared.slot);
            slot.job = Some(lasting);
            shared.round.fetch_add(1, Ordering::Relaxed);
        }
        shared.posted.notify_all();
        let outcome = catch_unwind(AssertUnwindSafe(|| job(0)));
        lock(&shared.slot).job = None;
        let busy = || shared.busy.load(Ordering::Acquire) > 0;
        (0..SPINS).take_while(|_| busy()).for_each(|_| std::hint::spin_loop());
        let waited = shared.finished.wait_while(lock(&shared.slot), |_| busy());
        let panicked = std::mem::take(&mut waited.unwrap_or_else(PoisonError::into_inner).panicked);
        if let Err(panic) = outcome {
            resume_unwind(panic);
        }
        assert!(!panicked, "a render thread panicked");
    }
}

fn work(shared: &Shared, index: usize) {
    let mut last_round = 0;
    let round = || shared.round.load(Ordering::Relaxed);
    let mut slot = lock(&shared.slot);
    while !slot.closed {
        let Some(job) = slot.job.filter(|_| round() != last_round) else {
            slot = shared.posted.wait(slot).unwrap_or_else(PoisonError::into_inner);
            continue;
        };
        last_round = round();
        shared.busy.fetch_add(1, Ordering::AcqRel);
        drop(slot);
        let outcome = catch_unwind(AssertUnwindSafe(|| job(index)));
        slot = lock(&shared.slot);
        slot.panicked |= outcome.is_err();
        shared.busy.fetch_sub(1, Ordering::AcqRel);
        shared.finished.notify_all();
        drop(slot);
        (0..SPINS).take_while(|_| round() == last_round).for_each(|_| std::hint::spin_loop());
        slot = lock(&shared.slot);
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        lock(&self.shared.slot).closed = true;
        self.shared.posted.notify_all();
        for thread in self.threads.drain(..) {
            // A worker catches its job's panics, so there is nothing to report here.
            let _ = thread.join();
        }
    }
}
