//! Models from files: glTF, GLB and OBJ, with their materials, skins and animations.

mod animation;
mod builder;
mod flatten;
mod gltf;
mod instance;
mod limits;
mod loader;
mod lod;
mod obj;
mod pictures;
mod pose;
mod sources;
mod surface;

use std::collections::BTreeSet;
use std::sync::OnceLock;

pub use animation::Clip;
use builder::Primitive;
use chicane_data::{Folder, printable};
pub use flatten::Solid;
use glam::{Affine3A, Quat, Vec3};
pub use instance::AssetInstance;
use loader::{Loader, directory_of};
use lod::Level;
pub use pose::Pose;
use sources::Sources;
use surface::{ColourSpace, from_pbr};

use super::{Camera, Light, LoadError, Material, Registry, Texture};

/// In characters. A longer name is cut.
const LONGEST_NAME: usize = 120;

type Loaded<T> = Result<T, LoadError>;

/// A model as its file gives it. An [`AssetInstance`] puts it in a scene.
///
/// Its names and warnings are safe to print.
///
/// ```
/// use chicane_engine::gfx::Asset;
/// use chicane_data::{Files, Folder};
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
    /// Safe to print. It may be empty, and need not be unique.
    pub name: String,
    /// It comes before this node.
    pub parent: Option<usize>,
    /// One that looks along the node's -Z.
    pub camera: Option<Camera>,
    /// One at the node's origin.
    pub light: Option<Light>,
    /// From its own space to its parent's, at rest.
    transform: Affine3A,
    /// The same, in the parts that animations set one by one.
    parts: Trs,
    shape: Option<usize>,
    skin: Option<usize>,
    /// Of its morph targets, at rest.
    weights: Vec<f32>,
    /// Its mesh is for hitting, and not for seeing.
    is_collider: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Trs {
    translation: Vec3,
    rotation: Quat,
    scale: Vec3,
}

/// What nodes can share: a mesh for each material.
#[derive(Default)]
struct Shape {
    primitives: Vec<Primitive>,
    /// The coarser levels of detail (LODs), which only drawing needs.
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
    /// Counted as `triangles` are.
    pub vertices: usize,
    /// Each mesh counts once, however often it is used.
    pub stored_triangles: usize,
    /// Of its own file and those that it names.
    pub file_bytes: usize,
    /// Nodes that are drawn.
    pub parts: usize,
    /// Those that some mesh uses.
    pub materials: usize,
    /// With the placeholder, if a picture is missing.
    pub textures: usize,
    /// In all textures at full size, without mipmaps.
    pub texels: usize,
    /// Summed over all skins.
    pub joints: usize,
    /// Summed over all meshes.
    pub morph_targets: usize,
}

impl Asset {
    /// Reads the file of that name, and those that it names. An OBJ is known by its ending, and
    /// anything else is taken for glTF.
    pub fn load(folder: &Folder, name: &str) -> Result<Self, LoadError> {
        let (mut loader, bytes) = Loader::open(folder, name)?;
        match name[directory_of(name).len()..].rsplit_once('.') {
            Some((stem, ending)) if ending.eq_ignore_ascii_case("obj") => {
                obj::read(&mut loader, stem, &bytes)?
            }
            _ => gltf::read(&mut loader, &bytes)?,
        }
        loader.finish()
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

    /// Its animations. An index into these is a clip's number.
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

    /// Adds to its [warnings](Self::warnings), as a converter does for what it could not carry over.
    pub fn warn(&mut self, warning: &str) {
        self.warnings.push(printable(warning));
    }

    /// The numbers of the nodes that move a skin, in order.
    pub fn joints(&self) -> BTreeSet<usize> {
        self.skins.iter().flat_map(|skin| &skin.joints).map(|&(node, _)| node).collect()
    }

    /// Adds up its triangles, textures and the rest.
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

    /// Whether a node's mesh is skinned or morphed, and so cannot be shared.
    fn is_deformable(&self, node: usize) -> bool {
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
fn sanitised(text: &str) -> String {
    let start = &text[..text.char_indices().nth(LONGEST_NAME).map_or(text.len(), |(at, _)| at)];
    printable(&start.replace(char::is_control, "\u{fffd}"))
}
