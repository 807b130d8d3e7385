//! Textures and models that depend on the theme alone, and so stay when a track is saved again.

use chicane_engine::gfx::{Id, Material, Registry, Resource};

/// Begins the name of each texture and model that stays for the next track of the same theme.
pub(super) const THEMED: &str = "themed ";

/// The name in the registry of what is [`kept`] as `name`.
pub(super) fn name(name: &str) -> String {
    format!("{THEMED}{name}")
}

/// Builds a resource, unless an earlier track of the same theme has left it.
pub(super) fn kept<T: Resource>(
    registry: &mut Registry,
    name: &str,
    build: impl FnOnce(&mut Registry) -> T,
) -> Id<T> {
    let name = self::name(name);
    registry.find(&name).unwrap_or_else(|| {
        let resource = build(registry);
        registry.add(&name, resource)
    })
}

/// Does nothing while there is no material of that name.
pub(super) fn change_material(
    registry: &mut Registry,
    name: &str,
    change: impl FnOnce(&mut Material),
) {
    if let Some(material) = registry.find(name).and_then(|id| registry.material_mut(id)) {
        change(material);
    }
}
