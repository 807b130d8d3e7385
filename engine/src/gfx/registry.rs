//! Textures, materials and models, by name.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;
use slotmap::{DefaultKey, SlotMap};

use super::mipmaps::{Mipmaps, Texels};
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
    pub(crate) textures: Table<Texture, (Mipmaps, Texture)>,
    pub(crate) materials: Table<Material, BoundMaterial>,
    pub(crate) models: Table<Model, PreparedModel>,
    pub(crate) texels: Texels,
}

pub(crate) struct BoundMaterial {
    pub(crate) material: Material,
    /// Its base texture, its normal map and its glow map.
    pub(crate) maps: [Option<Id<Texture>>; 3],
}

pub(crate) struct Table<T, Prepared> {
    pub(crate) items: SlotMap<DefaultKey, Prepared>,
    names: BTreeMap<String, Id<T>>,
    /// Since the last frame, something has been added or removed.
    changed: bool,
    /// Since the last frame, something has been replaced or removed.
    dropped: bool,
}

impl<T, Prepared> Default for Table<T, Prepared> {
    fn default() -> Self {
        Self { items: SlotMap::new(), names: BTreeMap::new(), changed: false, dropped: false }
    }
}

impl<T, Prepared> Table<T, Prepared> {
    fn put(&mut self, name: &str, item: Prepared) -> Id<T> {
        self.changed = true;
        if let Some(&id) = self.names.get(name)
            && let Some(old) = self.items.get_mut(id.key)
        {
            *old = item;
            self.dropped = true;
            return id;
        }
        let id = Id::new(self.items.insert(item));
        self.names.insert(name.to_owned(), id);
        id
    }

    fn take(&mut self, id: Id<T>) -> bool {
        self.names.retain(|_, named| *named != id);
        (self.changed, self.dropped) = (true, true);
        self.items.remove(id.key).is_some()
    }
}

mod sealed {
    use super::{BTreeMap, Id, Registry};

    pub trait Stored: Sized {
        fn names(registry: &Registry) -> &BTreeMap<String, Id<Self>>;
        fn put(self, name: &str, registry: &mut Registry) -> Id<Self>;
        fn take(id: Id<Self>, registry: &mut Registry) -> bool;
    }
}

/// What a [`Registry`] holds: a [`Texture`], a [`Material`] or a [`Model`].
pub trait Resource: sealed::Stored + 'static {}

macro_rules! resource {
    ($kind:ty, $table:ident, $prepare:expr) => {
        impl Resource for $kind {}

        impl sealed::Stored for $kind {
            fn names(registry: &Registry) -> &BTreeMap<String, Id<Self>> {
                &registry.$table.names
            }

            fn put(self, name: &str, registry: &mut Registry) -> Id<Self> {
                registry.$table.put(name, $prepare(self, &mut registry.texels))
            }

            fn take(id: Id<Self>, registry: &mut Registry) -> bool {
                registry.$table.take(id)
            }
        }
    };
}

resource!(Material, materials, |material, _| BoundMaterial { material, maps: [None; 3] });
resource!(Model, models, |model, _| PreparedModel::new(model));
resource!(Texture, textures, |texture, texels: &mut Texels| (texels.add(&texture), texture));

impl Registry {
    /// Prepares a resource, and keeps it under `name` in place of any other of its kind.
    pub fn add<T: Resource>(&mut self, name: &str, resource: T) -> Id<T> {
        resource.put(name, self)
    }

    /// Adds named models, which are made and prepared on every core.
    pub fn add_models(
        &mut self,
        models: impl IndexedParallelIterator<Item = (String, Model)>,
    ) -> Vec<Id<Model>> {
        let prepared: Vec<_> =
            models.map(|(name, model)| (name, PreparedModel::new(model))).collect();
        prepared.into_iter().map(|(name, model)| self.models.put(&name, model)).collect()
    }

    pub(crate) fn add_prepared(&mut self, name: &str, model: PreparedModel) -> Id<Model> {
        self.models.put(name, model)
    }

    /// The scene measures an actor of the model again only when that actor is next changed.
    pub(crate) fn reshape(&mut self, id: Id<Model>, vertices: &[Cow<[Vertex]>]) {
        self.models.items.get_mut(id.key).into_iter().for_each(|model| model.reshape(vertices));
    }

    /// Adds a picture file. For models, see [`Asset`](super::Asset).
    pub fn load_texture(&mut self, name: &str, path: &Path) -> Result<Id<Texture>, LoadError> {
        Ok(self.add(name, Texture::decode(&LoadError::read(path)?)?))
    }

    /// The resource of this kind with exactly that name.
    pub fn find<T: Resource>(&self, name: &str) -> Option<Id<T>> {
        T::names(self).get(name).copied()
    }

    /// In order of name.
    pub fn list<T: Resource>(&self) -> impl Iterator<Item = (&str, Id<T>)> {
        T::names(self).iter().map(|(name, &id)| (name.as_str(), id))
    }

    /// How many resources of this kind there are.
    pub fn count<T: Resource>(&self) -> usize {
        T::names(self).len()
    }

    /// Returns whether it was there. Actors whose model is gone draw nothing.
    pub fn remove<T: Resource>(&mut self, id: Id<T>) -> bool {
        T::take(id, self)
    }

    /// None once it has been removed.
    pub fn material(&self, id: Id<Material>) -> Option<&Material> {
        self.materials.items.get(id.key).map(|bound| &bound.material)
    }

    /// A change shows from the next frame. None once it has been removed.
    pub fn material_mut(&mut self, id: Id<Material>) -> Option<&mut Material> {
        self.materials.items.get_mut(id.key).map(|bound| &mut bound.material)
    }

    pub(crate) fn model_bounds(&self, id: Id<Model>) -> Bounds {
        self.models.items.get(id.key).map_or(Bounds::EMPTY, |model| model.bounds)
    }

    /// Resolves names before a frame. Returns whether any model's bounds may have changed.
    pub(crate) fn bind(&mut self) -> bool {
        use std::mem::take;
        if take(&mut self.textures.dropped) {
            self.texels = Texels::default();
            for (mipmaps, texture) in self.textures.items.values_mut() {
                *mipmaps = self.texels.add(texture);
            }
        }
        for bound in self.materials.items.values_mut() {
            let Material { shading, texture, normal_map, glow_map, .. } = &bound.material;
            let find = |name: &String| self.textures.names.get(name).copied();
            let [normals, glows] = [normal_map, glow_map]
                .map(|map| find(&map.as_ref().filter(|_| *shading == Shading::Gouraud)?.texture));
            bound.maps = [texture.as_ref().and_then(find), normals, glows];
        }
        if take(&mut self.materials.changed) | take(&mut self.models.changed) {
            let details = self.models.items.values_mut().flat_map(|model| &mut model.details);
            for mesh in details.flat_map(|detail| &mut detail.meshes) {
                let name = mesh.material_name.as_ref();
                mesh.material = name.and_then(|name| self.materials.names.get(name)).copied();
            }
        }
        take(&mut self.models.dropped)
    }
}
