//! Typed handles to the items of slot maps.

use std::fmt;
use std::marker::PhantomData;

use slotmap::{DefaultKey, Key};

/// Names one actor, texture, material or model. After removal it names nothing, for ever.
pub struct Id<T> {
    pub(crate) key: DefaultKey,
    kind: PhantomData<fn() -> T>,
}

impl<T> Id<T> {
    pub(crate) fn new(key: DefaultKey) -> Self {
        Self { key, kind: PhantomData }
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl<T> Eq for Id<T> {}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Id({:?})", self.key.data())
    }
}
