//! Models from files: glTF, GLB and OBJ, with their materials, skins and animations.

mod animation;
mod builder;
mod details;
mod figure;
mod flatten;
mod gltf;
mod limits;
mod obj;
mod pictures;
mod posture;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Quat, Vec3};

use super::{Camera, Light, LoadError, Material, Registry, Texture};
use crate::{Folder, FolderError};
pub use animation::Clip;
use builder::Primitive;
use details::Level;
pub use figure::Figure;
pub use flatten::Solid;
use limits::{Budget, Limit};
use pictures::Pictures;
pub use posture::Posture;

/// Warnings beyond this many are dropped.
const MOST_WARNINGS: usize = 40;
/// In characters. A longer name is cut.
const LONGEST_NAME: usize = 120;

/// A model as its file gives it. A [`Figure`] puts it in a scene.
///
/// Its names and warnings are safe to print.
///
/// ```
/// use chicane_engine::gfx::Asset;
/// use chicane_engine::{Files, Folder};
///
/// let text = "o sail\nv 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3";
/// let folder = Folder::in_memory(Files::from([("boat.obj".into(), text.as_bytes().into())]));
/// let boat = Asset::load(&folder, "boat.obj").unwrap();
/// assert_eq!((boat.nodes()[0].name.as_str(), boat.bounds().max.y), ("sail", 3.0));
/// ```
#[derive(Default)]
pub struct Asset {
    nodes: Vec<Node>,
    shapes: Vec<Shape>,
    /// Each with its author's name for it. Their textures are named by number.
    materials: Vec<(String, Material)>,
    textures: Vec<Texture>,
    skins: Vec<Skin>,
    clips: Vec<Clip>,
    warnings: Vec<String>,
    sources: Sources,
}

/// Each file that was looked for, and what was found.
type Sources = BTreeMap<String, Result<Arc<[u8]>, FolderError>>;

/// A place in a model, which may hold a mesh, a camera or a light. A named one is a tag.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub name: String,
    /// It comes before this node.
    pub parent: Option<usize>,
    pub camera: Option<Camera>,
    pub light: Option<Light>,
    /// From its own space to its parent's, at rest.
    transform: Affine3A,
    /// The same as a scale, a rotation and a translation, which animations set one by one.
    parts: (Vec3, Quat, Vec3),
    shape: Option<usize>,
    skin: Option<usize>,
    /// Of its morph targets, at rest.
    weights: Vec<f32>,
    /// Its mesh is for hitting, and not for seeing.
    is_collider: bool,
}

/// What nodes can share: a mesh for each material.
#[derive(Default)]
struct Shape {
    primitives: Vec<Primitive>,
    /// The coarser levels of detail, which only drawing needs.
    levels: OnceLock<Vec<Level>>,
}

struct Skin {
    /// Each node, with the transform from the mesh's space to the node's as they were bound.
    joints: Vec<(usize, Affine3A)>,
}

/// How much there is in a model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// As drawn at full detail: a mesh that is used twice counts twice.
    pub triangles: usize,
    pub vertices: usize,
    /// Each mesh counts once, however often it is used.
    pub stored_triangles: usize,
    /// Of its own file and those that it names.
    pub file_bytes: usize,
    /// Nodes that are drawn.
    pub parts: usize,
    pub materials: usize,
    pub textures: usize,
    pub texels: usize,
    pub joints: usize,
    pub morph_targets: usize,
}

/// What a reader has to hand.
struct Loading<'a> {
    folder: &'a Folder,
    /// The model's own place in the folder: empty, or ending in a slash.
    directory: &'a str,
    asset: Asset,
    budget: Budget,
    pictures: Pictures,
    sources: RefCell<Sources>,
}

impl Asset {
    /// Reads the file of that name, and those that it names. An OBJ is known by its ending, and
    /// anything else is taken for glTF.
    pub fn load(folder: &Folder, name: &str) -> Result<Self, LoadError> {
        let bytes = folder.read(name).map_err(|cause| fault(format!("the file {cause}")))?;
        if bytes.is_empty() {
            return Err(fault("the file is empty"));
        }
        let directory = &name[..name.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
        let (asset, budget, pictures) = Default::default();
        let sources = RefCell::new([(name.to_owned(), Ok(bytes.clone()))].into());
        let mut loading = Loading { folder, directory, asset, budget, pictures, sources };
        match name[directory.len()..].rsplit_once('.') {
            Some((stem, ending)) if ending.eq_ignore_ascii_case("obj") => {
                obj::read(&mut loading, stem, &bytes)?
            }
            _ => gltf::read(&mut loading, &bytes)?,
        }
        loading.finish()
    }

    /// Whether loading it from `folder` would give this again. The folder reads all that it would then.
    pub fn is_same_in(&self, folder: &Folder) -> bool {
        self.sources.iter().all(|(name, known)| match (folder.read(name), known) {
            (Ok(now), Ok(known)) => Arc::ptr_eq(&now, known) || now == *known,
            (now, known) => now.is_err() && known.is_err(),
        })
    }

    /// Each comes after its parent.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// Each with its author's name for it, which may be empty.
    pub fn materials(&self) -> &[(String, Material)] {
        &self.materials
    }

    /// What was missing or left out.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub fn counts(&self) -> Counts {
        let mut counts = Counts {
            materials: self.materials.len(),
            textures: self.textures.len(),
            texels: self.textures.iter().map(Texture::texels).sum(),
            joints: self.skins.iter().map(|skin| skin.joints.len()).sum(),
            morph_targets: self.shapes.iter().map(Shape::morph_targets).sum(),
            stored_triangles: self.shapes.iter().map(Shape::triangles).sum(),
            file_bytes: self.sources.values().flatten().map(|it| it.len()).sum(),
            ..Counts::default()
        };
        for (_, shape) in self.parts() {
            counts.parts += 1;
            counts.triangles += shape.triangles();
            counts.vertices += shape.vertices();
        }
        counts
    }

    /// Adds its materials and textures. `name` must be this model's alone.
    pub fn register_materials(&self, registry: &mut Registry, name: &str) {
        let full = |number: &dyn std::fmt::Display| format!("{name}/texture {number}");
        for (number, texture) in self.textures.iter().enumerate() {
            registry.add(&full(&number), texture.clone());
        }
        for (number, (_, material)) in self.materials.iter().enumerate() {
            let mut material = material.clone();
            let maps = [&mut material.normal_map, &mut material.glow_map].into_iter().flatten();
            for texture in material.texture.iter_mut().chain(maps.map(|map| &mut map.texture)) {
                *texture = full(texture);
            }
            registry.add(&Self::material_name(name, number), material);
        }
    }

    /// That under which [`Self::register_materials`] adds one of them.
    pub fn material_name(name: &str, number: usize) -> String {
        format!("{name}/material {number}")
    }

    /// The nodes that are drawn, by number.
    fn parts(&self) -> impl Iterator<Item = (usize, &Shape)> {
        let seen = self.nodes.iter().enumerate().filter(|(_, node)| !node.is_collider);
        seen.filter_map(|(number, node)| Some((number, &self.shapes[node.shape?])))
    }

    /// Whether a node's mesh bends, and so is its own.
    fn is_pliant(&self, node: usize) -> bool {
        let node = &self.nodes[node];
        let has_morphs = |shape: usize| self.shapes[shape].morph_targets() > 0;
        node.shape.is_some_and(|shape| node.skin.is_some() || has_morphs(shape))
    }
}

impl Shape {
    fn triangles(&self) -> usize {
        self.primitives.iter().map(|primitive| primitive.triangles.len()).sum()
    }

    fn vertices(&self) -> usize {
        self.primitives.iter().map(|primitive| primitive.vertices.len()).sum()
    }

    fn morph_targets(&self) -> usize {
        self.primitives.iter().map(|primitive| primitive.morphs.len()).max().unwrap_or(0)
    }
}

impl Loading<'_> {
    /// `name` is relative to the model.
    fn read(&self, name: &str) -> Result<Arc<[u8]>, FolderError> {
        let name = format!("{}{name}", self.directory);
        let content = self.folder.read(&name);
        self.sources.borrow_mut().insert(name, content.clone());
        content
    }

    fn warn(&mut self, warning: String) {
        let warnings = &mut self.asset.warnings;
        if warnings.len() < MOST_WARNINGS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// Adds a node after its parent, and returns its number.
    fn add_node(&mut self, node: Node) -> Result<usize, LoadError> {
        self.budget.spend(Limit::Nodes, 1)?;
        let nodes = &mut self.asset.nodes;
        let is_collider =
            names_a_collider(&node.name) || node.parent.is_some_and(|it| nodes[it].is_collider);
        nodes.push(Node { name: safe(&node.name), is_collider, ..node });
        Ok(nodes.len() - 1)
    }

    fn finish(self) -> Result<Asset, LoadError> {
        let Self { mut asset, mut budget, pictures, sources, .. } = self;
        (asset.textures, asset.sources) = (pictures.into_textures(), sources.into_inner());
        for node in &mut asset.nodes {
            node.shape = node.shape.filter(|&shape| asset.shapes[shape].triangles() > 0);
        }
        // With nothing else to see, such a name was not meant to hide it.
        if asset.parts().next().is_none() {
            asset.nodes.iter_mut().for_each(|node| node.is_collider = false);
        }
        let mut is_used = vec![false; asset.shapes.len()];
        for (number, node) in asset.nodes.iter().enumerate() {
            let Some(shape) = node.shape else { continue };
            let (is_copy, shape) =
                (std::mem::replace(&mut is_used[shape], true), &asset.shapes[shape]);
            budget.spend(Limit::DrawnTriangles, shape.triangles())?;
            if is_copy && asset.is_pliant(number) {
                budget.spend(Limit::Triangles, shape.triangles())?;
                budget.spend(Limit::MorphedVertices, shape.vertices() * shape.morph_targets())?;
            }
        }
        if asset.bounds().is_empty() {
            let why = asset.warnings.iter().find(|it| it.contains("are left out"));
            let why = why.map(|why| format!(": {why}")).unwrap_or_default();
            return Err(fault(format!("it has no triangles to show{why}")));
        }
        Ok(asset)
    }
}

/// The names that Unreal, Godot and their users give to a mesh that is only for collisions.
fn names_a_collider(name: &str) -> bool {
    let name = name.to_lowercase();
    let stem = name.trim_end_matches(|it: char| it.is_ascii_digit() || "._- ".contains(it));
    name.starts_with("ucx_")
        || stem.ends_with("colonly")
        || matches!(stem.rsplit(['_', '-', ' ', '.']).next(), Some("collider" | "collision"))
}

fn fault(cause: impl Into<String>) -> LoadError {
    LoadError::Model(cause.into())
}

/// Text from a file, cut short and with nothing in it that would command a terminal.
fn safe(text: &str) -> String {
    let visible = |it: char| match it {
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ if it.is_control() => '\u{fffd}',
        _ => it,
    };
    text.chars().take(LONGEST_NAME).map(visible).collect()
}

/// How a file means its materials' colours. Ours are as a screen shows them.
#[derive(Clone, Copy, Default)]
enum Colours {
    #[default]
    Linear,
    AsShown,
}

impl Colours {
    fn for_display(self, colour: Vec3) -> Vec3 {
        let colour = colour.max(Vec3::ZERO).min(Vec3::splat(4.0));
        match self {
            Self::Linear => colour.map(|channel| channel.powf(1.0 / 2.2)),
            Self::AsShown => colour,
        }
    }
}

/// A physically based surface, as near as ours come. Both figures run from 0 to 1.
fn finish(roughness: f32, metal: f32) -> Material {
    let gloss = 1.0 - roughness.clamp(0.0, 1.0);
    Material {
        specular: 0.4 * gloss,
        shininess: 4.0 + 60.0 * gloss * gloss,
        reflection: gloss * (0.2 + 0.6 * metal.clamp(0.0, 1.0)),
        ..Material::default()
    }
}
