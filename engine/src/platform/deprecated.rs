//! Released names of the platform that have changed.

/// The old name of [`StreamWriter`](super::StreamWriter).
#[deprecated(note = "renamed to `StreamWriter`")]
pub type Feed = super::StreamWriter;

/// The old name of [`super::catch_panic`].
#[deprecated(note = "renamed to `catch_panic`")]
pub fn contained<T>(work: impl FnOnce() -> T) -> Option<T> {
    super::catch_panic(work)
}

/// The old name of [`super::is_catching_panic`].
#[deprecated(note = "renamed to `is_catching_panic`")]
pub fn is_contained() -> bool {
    super::is_catching_panic()
}
