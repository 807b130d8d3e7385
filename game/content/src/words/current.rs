//! Which language the program speaks just now.

use std::cell::RefCell;
use std::sync::{Arc, PoisonError, RwLock};

use super::{Language, Words};

static SPOKEN: RwLock<Option<Arc<Words>>> = RwLock::new(None);

thread_local! {
    /// In place of that, once the thread is confined.
    static CONFINED: RefCell<Option<Option<Arc<Words>>>> = const { RefCell::new(None) };
}

/// Puts every message from here on in that language.
pub fn speak(language: Language) {
    let words = Some(Arc::new(Words::of(language)));
    CONFINED.with_borrow_mut(|confined| match confined {
        Some(own) => *own = words,
        None => *SPOKEN.write().unwrap_or_else(PoisonError::into_inner) = words,
    });
}

/// Gives this thread a language of its own, so that tests which run side by side can each have one.
pub fn confine_to_this_thread() {
    CONFINED.with_borrow_mut(|confined| _ = confined.get_or_insert_default());
}

pub(super) fn words() -> Option<Arc<Words>> {
    let shared = || SPOKEN.read().unwrap_or_else(PoisonError::into_inner).clone();
    CONFINED.with_borrow(Clone::clone).unwrap_or_else(shared)
}
