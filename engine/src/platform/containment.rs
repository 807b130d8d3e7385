//! Panics in other people's code that the program can outlive.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

thread_local! {
    static IS_CONTAINED: Cell<bool> = const { Cell::new(false) };
}

/// Runs work that may panic through no fault of the program's: on a stranger's file, or on a GPU
/// that has gone. A panic gives `None`.
pub fn contained<T>(work: impl FnOnce() -> T) -> Option<T> {
    let before = IS_CONTAINED.replace(true);
    let outcome = catch_unwind(AssertUnwindSafe(work));
    IS_CONTAINED.set(before);
    outcome.ok()
}

/// Tells a panic hook whether this thread is within [`contained`], where a panic is no crash.
pub fn is_contained() -> bool {
    IS_CONTAINED.get()
}
