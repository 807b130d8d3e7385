//! Storage addressed by handles that go stale when their item is removed.

use std::fmt;
use std::marker::PhantomData;

/// Names one actor, texture, material or model. After removal it names nothing, for ever.
pub struct Id<T> {
    pub(crate) index: u32,
    generation: u32,
    kind: PhantomData<fn() -> T>,
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        (self.index, self.generation) == (other.index, other.generation)
    }
}

impl<T> Eq for Id<T> {}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Id({}.{})", self.index, self.generation)
    }
}

struct Slot<Item> {
    generation: u32,
    item: Option<Item>,
}

/// Holds `Item`s under handles of type `Id<T>`.
pub(crate) struct Pool<T, Item> {
    slots: Vec<Slot<Item>>,
    free: Vec<u32>,
    kind: PhantomData<fn() -> T>,
}

impl<T, Item> Default for Pool<T, Item> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: Vec::new(), kind: PhantomData }
    }
}

impl<T, Item> Pool<T, Item> {
    pub(crate) fn insert(&mut self, item: Item) -> Id<T> {
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot { generation: 0, item: None });
            self.slots.len() as u32 - 1
        });
        let slot = &mut self.slots[index as usize];
        slot.item = Some(item);
        Id { index, generation: slot.generation, kind: PhantomData }
    }

    pub(crate) fn remove(&mut self, id: Id<T>) -> Option<Item> {
        self.get(id)?;
        self.free.push(id.index);
        let slot = &mut self.slots[id.index as usize];
        slot.generation += 1;
        slot.item.take()
    }

    pub(crate) fn get(&self, id: Id<T>) -> Option<&Item> {
        let slot = self.slots.get(id.index as usize)?;
        slot.item.as_ref().filter(|_| slot.generation == id.generation)
    }

    pub(crate) fn get_mut(&mut self, id: Id<T>) -> Option<&mut Item> {
        let slot = self.slots.get_mut(id.index as usize)?;
        slot.item.as_mut().filter(|_| slot.generation == id.generation)
    }

    pub(crate) fn items_mut(&mut self) -> impl Iterator<Item = &mut Item> {
        self.slots.iter_mut().filter_map(|slot| slot.item.as_mut())
    }
}
