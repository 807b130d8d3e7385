//! Outliving a panic in other people's code, and saving work from one in our own.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

static CRASH_SINK: OnceLock<fn(&[u8])> = OnceLock::new();

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// Runs work that may panic through no fault of the program's: on a stranger's file, or on a GPU
/// that has gone. A panic gives `None`.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    let before = IS_CATCHING.replace(true);
    let outcome = catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(before);
    outcome.ok()
}

/// Tells a panic hook whether this thread is within [`catch_panic`], where a panic is no crash.
pub fn is_catching_panic() -> bool {
    IS_CATCHING.get()
}

/// Names the function that [`keep_on_crash`] hands its bytes to. Only the first call counts.
pub fn set_crash_sink(sink: fn(&[u8])) {
    _ = CRASH_SINK.set(sink);
}

/// Call this from a `Drop`. If the thread is panicking, what `make` gives joins the crash report.
pub fn keep_on_crash(make: impl FnOnce() -> Option<Vec<u8>>) {
    if let Some(sink) = CRASH_SINK.get().filter(|_| std::thread::panicking()) {
        catch_panic(make).flatten().inspect(|bytes| sink(bytes));
    }
}
