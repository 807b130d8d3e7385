//! Models from files: glTF, GLB and OBJ, with their materials, skins and animations.

mod animation;
mod builder;
mod details;
mod figure;
mod flatten;
mod gltf;
mod limits;
mod loading;
mod obj;
mod pictures;
mod posture;
mod sources;
mod surface;

use std::sync::OnceLock;

use glam::{Affine3A, Quat, Vec3};

use super::{Camera, Light, LoadError, Material, Registry, Texture};
use crate::Folder;
pub use animation::Clip;
use builder::Primitive;
use details::Level;
pub use figure::Figure;
pub use flatten::Solid;
use loading::{Loading, directory_of};
pub use posture::Posture;
use sources::Sources;
use surface::{Colours, finish};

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

impl Asset {
    /// Reads the file of that name, and those that it names. An OBJ is known by its ending, and
    /// anything else is taken for glTF.
    pub fn load(folder: &Folder, name: &str) -> Result<Self, LoadError> {
        let (mut loading, bytes) = Loading::open(folder, name)?;
        match name[directory_of(name).len()..].rsplit_once('.') {
            Some((stem, ending)) if ending.eq_ignore_ascii_case("obj") => {
                obj::read(&mut loading, stem, &bytes)?
            }
            _ => gltf::read(&mut loading, &bytes)?,
        }
        loading.finish()
    }

    /// Whether loading it from `folder` would give this again. If so, the folder is left as that
    /// would leave it.
    pub fn is_same_in(&self, folder: &Folder) -> bool {
        self.sources.are_same_in(folder)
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
            file_bytes: self.sources.bytes(),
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
