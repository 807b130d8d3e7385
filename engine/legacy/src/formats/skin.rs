//! `.skin` files, which give each surface of an MD3, MDS or MDM its texture.

use std::collections::HashMap;

use chicane_data::quoted;

use crate::error::{Result, ensure};
use crate::model::{Mesh, Model};
use crate::source::{Source, stem_of};
use crate::tokens::text_of;

/// Textures by the names of surfaces, in lower case.
#[derive(Default)]
pub(super) struct Skin(HashMap<String, String>);

/// A name without the `_1` or `_2` of a lower level of detail.
pub(super) fn without_level(name: &str) -> &str {
    ["_1", "_2"].into_iter().find_map(|level| name.strip_suffix(level)).unwrap_or(name)
}

impl Skin {
    /// The one that was asked for, or else `MODEL_default.skin`, `MODEL.skin`, or any `MODEL_….skin`.
    pub(super) fn find(source: &mut Source, stem: &str) -> Result<Self> {
        let names = source.beside(stem, "skin");
        let named = |wanted: &str| {
            let is_it = |name: &&String| {
                name.eq_ignore_ascii_case(wanted) || stem_of(name).eq_ignore_ascii_case(wanted)
            };
            names.iter().find(is_it)
        };
        let name = match source.skin.take() {
            Some(wanted) => {
                let name = named(&format!("{stem}_{wanted}")).or(named(wanted));
                ensure!(
                    name.is_some(),
                    "the skin {} is not beside it, where there are {names:?}",
                    quoted(wanted)
                );
                name
            }
            None => {
                let start = format!("{}_", stem.to_lowercase());
                let any = names.iter().find(|name| name.to_lowercase().starts_with(&start));
                named(&format!("{stem}_default")).or(named(stem)).or(any)
            }
        };
        name.map_or(Ok(Self::default()), |name| {
            source.companion(name, |_, bytes| Self::read(bytes))
        })
    }

    fn read(bytes: &[u8]) -> Result<Self> {
        let text = text_of(bytes);
        let bare = |word: &str| word.trim().trim_matches('"').chars().take(256).collect::<String>();
        let lines = text.lines().filter_map(|line| line.split("//").next()?.split_once(','));
        let pairs = lines
            .take(4096)
            .map(|(surface, texture)| (bare(surface).to_lowercase(), bare(texture)));
        let skin = Self(pairs.collect());
        ensure!(
            !skin.0.is_empty() || text.trim().is_empty(),
            "no line is of the form `surface,texture`"
        );
        Ok(skin)
    }

    /// Adds a mesh to the model, with this skin's texture or else its own `shader`.
    pub(super) fn dress(
        &self,
        source: &mut Source,
        model: &mut Model,
        mut mesh: Mesh,
        shader: &str,
    ) -> Result<()> {
        let name = mesh.name.to_lowercase();
        let listed = self.0.get(&name).or(self.0.get(without_level(&name)));
        let texture = listed.map(String::as_str).filter(|it| !it.is_empty()).unwrap_or(shader);
        if stem_of(texture).to_lowercase().ends_with("nodraw") {
            mesh.triangles.clear();
        }
        mesh.material = model.material(&mut source.budget, texture)?;
        model.meshes.push(mesh);
        Ok(())
    }
}
