//! Textures, materials and models, by name.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;

use super::mipmaps::{Mipmaps, Texels};
use super::pool::Pool;
use super::prepared::PreparedModel;
use super::{Bounds, Id, LoadError, Material, Model, Shading, Texture, Vertex};

/// Holds what actors draw with. Adding a resource prepares it for drawing.
///
/// Models name their materials, and materials their textures, so they can be added in any order.
/// Adding under a name that is taken replaces that resource, and keeps its [`Id`].
///
/// ```
/// use chicane_engine::gfx::{Material, Registry};
///
/// let mut registry = Registry::default();
/// let paint = registry.add("paint", Material::default());
/// assert_eq!(registry.find::<Material>("paint"), Some(paint));
/// registry.remove(paint);
/// assert_eq!(registry.count::<Material>(), 0);
/// ```
#[derive(Default)]
pub struct Registry {
    pub(crate) textures: Shelf<Texture, (Texture, Mipmaps)>,
    pub(crate) materials: Shelf<Material, BoundMaterial>,
    pub(crate) models: Shelf<Model, PreparedModel>,
    pub(crate) texels: Texels,
}

pub(crate) struct BoundMaterial {
    pub(crate) material: Material,
    pub(crate) texture: Option<Id<Texture>>,
    /// Its normal map and its glow map.
    pub(crate) maps: [Option<Id<Texture>>; 2],
}

pub(crate) struct Shelf<T, Prepared> {
    pub(crate) items: Pool<T, Prepared>,
    names: BTreeMap<String, Id<T>>,
    /// Since the last frame, something has been added or removed.
    changed: bool,
    /// Since the last frame, something has been replaced or removed.
    dropped: bool,
}

impl<T, Prepared> Default for Shelf<T, Prepared> {
    fn default() -> Self {
        Self { items: Pool::default(), names: BTreeMap::new(), changed: false, dropped: false }
    }
}

impl<T, Prepared> Shelf<T, Prepared> {
    fn put(&mut self, name: &str, item: Prepared) -> Id<T> {
        self.changed = true;
        if let Some(&id) = self.names.get(name)
            && let Some(old) = self.items.get_mut(id)
        {
            *old = item;
            self.dropped = true;
            return id;
        }
        let id = self.items.insert(item);
        self.names.insert(name.to_owned(), id);
        id
    }

    fn take(&mut self, id: Id<T>) -> bool {
        self.names.retain(|_, named| *named != id);
        (self.changed, self.dropped) = (true, true);
        self.items.remove(id).is_some()
    }
}

mod sealed {
    use super::{BTreeMap, Id, Registry};

    pub trait Shelved: Sized {
        fn names(registry: &Registry) -> &BTreeMap<String, Id<Self>>;
        fn put(self, name: &str, registry: &mut Registry) -> Id<Self>;
        fn take(id: Id<Self>, registry: &mut Registry) -> bool;
    }
}

/// What a [`Registry`] holds: a [`Texture`], a [`Material`] or a [`Model`].
pub trait Resource: sealed::Shelved + 'static {}

macro_rules! resource {
    ($kind:ty, $shelf:ident, |$item:ident, $registry:ident| $prepare:expr) => {
        impl Resource for $kind {}

        impl sealed::Shelved for $kind {
            fn names(registry: &Registry) -> &BTreeMap<String, Id<Self>> {
                &registry.$shelf.names
            }

            fn put(self, name: &str, $registry: &mut Registry) -> Id<Self> {
                let $item = self;
                let prepared = $prepare;
                $registry.$shelf.put(name, prepared)
            }

            fn take(id: Id<Self>, registry: &mut Registry) -> bool {
                registry.$shelf.take(id)
            }
        }
    };
}

resource!(Material, materials, |material, registry| {
    BoundMaterial { material, texture: None, maps: [None; 2] }
});
resource!(Model, models, |model, registry| PreparedModel::new(model));
resource!(Texture, textures, |texture, registry| {
    let mipmaps = registry.texels.add(&texture);
    (texture, mipmaps)
});

impl Registry {
    pub fn add<T: Resource>(&mut self, name: &str, resource: T) -> Id<T> {
        resource.put(name, self)
    }

    /// Adds named models, which are made and prepared on every core.
    pub fn add_models(
        &mut self,
        models: impl IndexedParallelIterator<Item = (String, Model)>,
    ) -> Vec<Id<Model>> {
        let prepared: Vec<_> = models.map(|(name, it)| (name, PreparedModel::new(it))).collect();
        prepared.into_iter().map(|(name, model)| self.models.put(&name, model)).collect()
    }

    pub(crate) fn add_prepared(&mut self, name: &str, model: PreparedModel) -> Id<Model> {
        self.models.put(name, model)
    }

    /// The scene measures an actor of the model again only when that actor is next changed.
    pub(crate) fn reshape(&mut self, id: Id<Model>, vertices: &[Cow<[Vertex]>]) {
        self.models.items.get_mut(id).into_iter().for_each(|model| model.reshape(vertices));
    }

    /// Adds a picture file. For models, see [`Asset`](super::Asset).
    pub fn load_texture(&mut self, name: &str, path: &Path) -> Result<Id<Texture>, LoadError> {
        Ok(self.add(name, Texture::decode(&LoadError::read(path)?)?))
    }

    pub fn find<T: Resource>(&self, name: &str) -> Option<Id<T>> {
        T::names(self).get(name).copied()
    }

    /// In order of name.
    pub fn list<T: Resource>(&self) -> impl Iterator<Item = (&str, Id<T>)> {
        T::names(self).iter().map(|(name, &id)| (name.as_str(), id))
    }

    pub fn count<T: Resource>(&self) -> usize {
        T::names(self).len()
    }

    /// Returns whether it was there. Actors whose model is gone draw nothing.
    pub fn remove<T: Resource>(&mut self, id: Id<T>) -> bool {
        T::take(id, self)
    }

    pub fn material(&self, id: Id<Material>) -> Option<&Material> {
        self.materials.items.get(id).map(|bound| &bound.material)
    }

    pub fn material_mut(&mut self, id: Id<Material>) -> Option<&mut Material> {
        self.materials.items.get_mut(id).map(|bound| &mut bound.material)
    }

    pub(crate) fn model_bounds(&self, id: Id<Model>) -> Bounds {
        self.models.items.get(id).map_or(Bounds::EMPTY, |model| model.bounds)
    }

    /// Resolves names before a frame. Returns whether any model's bounds may have changed.
    pub(crate) fn bind(&mut self) -> bool {
        use std::mem::take;
        if take(&mut self.textures.dropped) {
            self.texels = Texels::default();
            for (texture, mipmaps) in self.textures.items.items_mut() {
                *mipmaps = self.texels.add(texture);
            }
        }
        for bound in self.materials.items.items_mut() {
            let Material { shading, texture, normal_map, glow_map, .. } = &bound.material;
            let find = |name: &String| self.textures.names.get(name).copied();
            bound.texture = texture.as_ref().and_then(find);
            bound.maps = [normal_map, glow_map]
                .map(|map| find(&map.as_ref().filter(|_| *shading == Shading::Gouraud)?.texture));
        }
        if take(&mut self.materials.changed) | take(&mut self.models.changed) {
            let details = self.models.items.items_mut().flat_map(|model| &mut model.details);
            for mesh in details.flat_map(|detail| &mut detail.meshes) {
                let name = mesh.material_name.as_ref();
                mesh.material = name.and_then(|name| self.materials.names.get(name)).copied();
            }
        }
        take(&mut self.models.dropped)
    }
}
