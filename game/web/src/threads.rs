//! Threads as web workers. One is slow to start, so each waits for more work when it is done.

use std::collections::VecDeque;
use std::io;
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};

use chicane_system::{Step, Threads};
use wasm_bindgen::prelude::*;

use crate::browser::{self, Browser};

type Work = Box<dyn FnOnce() + Send>;

struct Pool {
    queue: VecDeque<Work>,
    /// Workers that are waiting, or on their way, less the work that is waiting for them.
    spare: usize,
}

static POOL: Mutex<Pool> = Mutex::new(Pool { queue: VecDeque::new(), spare: 0 });
static POSTED: Condvar = Condvar::new();
static STEPS: Mutex<Vec<Step>> = Mutex::new(Vec::new());
/// Unset in a page whose workers cannot share memory.
static CORES: OnceLock<usize> = OnceLock::new();

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Threads for Browser {
    fn spawn(&self, _: &str, work: Work) -> io::Result<()> {
        if !self.has_threads() {
            work();
            return Ok(());
        }
        let mut pool = lock(&POOL);
        pool.queue.push_back(work);
        match pool.spare.checked_sub(1) {
            Some(fewer) => pool.spare = fewer,
            None => browser::start_thread(),
        }
        POSTED.notify_one();
        Ok(())
    }

    fn adopt(&self, step: Step) -> Option<Step> {
        lock(&STEPS).push(step);
        None
    }

    fn has_threads(&self) -> bool {
        CORES.get().is_some()
    }

    fn cores(&self) -> usize {
        CORES.get().copied().unwrap_or(1)
    }
}

/// Without `cores`, rayon does its work on the thread that asks.
pub(crate) fn begin(cores: Option<usize>) -> Result<(), rayon::ThreadPoolBuildError> {
    let Some(cores) = cores else { return Ok(()) };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(*CORES.get_or_init(|| cores.max(1)));
    pool.spawn_handler(|thread| Browser.spawn("rayon", Box::new(|| thread.run()))).build_global()
}

/// Gives each repeated piece of work its turn.
pub(crate) fn poll() {
    let mut steps = std::mem::take(&mut *lock(&STEPS));
    steps.retain_mut(|step| step());
    lock(&STEPS).append(&mut steps);
}

/// All that a thread's worker does. It never returns.
#[wasm_bindgen]
pub fn run_thread() {
    browser::enter();
    loop {
        let waited = POSTED.wait_while(lock(&POOL), |pool| pool.queue.is_empty());
        let work = waited.unwrap_or_else(PoisonError::into_inner).queue.pop_front();
        work.into_iter().for_each(|work| work());
        lock(&POOL).spare += 1;
    }
}
