//! Reads glTF and GLB: the tree of nodes, and what they hold.

mod accessors;
mod cameras_and_lights;
mod files;
mod levels;
mod materials;
mod meshes;
mod skins_and_clips;

use std::collections::{BTreeMap, VecDeque};

use files::File;
use glam::{Affine3A, Quat, Vec3};
use gltf::json::{self, Index, Value};
use materials::Mapping;

use super::animation::rotation;
use super::limits::{DEEPEST, Limit};
use super::{Loaded, Loader, Node, Shape, Trs, fault};

/// Reads only what the scene uses, and each thing once.
struct Reader<'a, 'b> {
    loader: &'a mut Loader<'b>,
    file: &'a File,
    /// The model's number for each of the file's.
    nodes: Vec<Option<usize>>,
    shapes: BTreeMap<usize, usize>,
    materials: BTreeMap<usize, (usize, Mapping)>,
}

pub(super) fn read(loader: &mut Loader, bytes: &[u8]) -> Loaded<()> {
    let file = &File::open(loader, bytes)?;
    let (nodes, (shapes, materials)) = (vec![None; file.root.nodes.len()], Default::default());
    let mut reader = Reader { loader, file, nodes, shapes, materials };
    reader.scene()?;
    reader.skins()?;
    for animation in file.root.animations.iter().enumerate() {
        let clip = skins_and_clips::clip(reader.loader, file, animation, &reader.nodes)?;
        reader.loader.asset.clips.extend(clip);
    }
    file.used_buffers().for_each(|bytes| loader.mark_used(bytes));
    Ok(())
}

impl Reader<'_, '_> {
    fn scene(&mut self) -> Loaded<()> {
        let root = &self.file.root;
        let mut parents = vec![None; root.nodes.len()];
        for (number, node) in root.nodes.iter().enumerate() {
            for &child in node.children.iter().flatten() {
                self.file.get(child, "node")?;
                parents[child.value()] = Some(number);
            }
        }
        let tops = (0..parents.len()).filter(|&node| parents[node].is_none());
        let tops: Vec<Index<json::Node>> = tops.map(|node| Index::new(node as u32)).collect();
        let scenes = root.scene.and_then(|n| root.get(n)).into_iter().chain(&root.scenes);
        let listed = scenes.map(|scene| &scene.nodes).find(|nodes| !nodes.is_empty());
        // Some exporters list a scene's children beside their parents.
        let is_top =
            |node: &&Index<json::Node>| parents.get(node.value()).is_none_or(Option::is_none);
        let own: Vec<_> = listed.unwrap_or(&tops).iter().filter(is_top).copied().collect();
        for &top in if own.is_empty() { listed.unwrap_or(&tops) } else { &own } {
            self.tree(top, true)?;
        }
        // Others leave a skeleton out of the scene.
        if !root.skins.is_empty() {
            let left_out: Vec<_> =
                tops.iter().filter(|top| self.nodes[top.value()].is_none()).collect();
            left_out.into_iter().try_for_each(|&top| self.tree(top, false))?;
        }
        // A library of meshes has no nodes at all.
        for mesh in (0..root.meshes.len()).filter(|_| root.nodes.is_empty()) {
            let shape = Some(self.shape(Index::new(mesh as u32), &Value::Null)?);
            self.loader.add_node(Node { shape, ..Node::default() })?;
        }
        Ok(())
    }

    fn tree(&mut self, top: Index<json::Node>, is_shown: bool) -> Loaded<()> {
        let mut waiting = VecDeque::from([(top, None, 1, is_shown)]);
        while let Some((index, parent, depth, is_shown)) = waiting.pop_front() {
            let source = self.file.get(index, "node")?;
            if self.nodes[index.value()].is_some() {
                return Err(fault(format!("node {index} is in the scene twice")));
            } else if depth > DEEPEST {
                let cause = format!("node {index} is nested over the limit of {DEEPEST} deep");
                return Err(fault(cause));
            }
            let is_shown = is_shown && extension(source, "KHR_node_visibility")["visible"] != false;
            let number = self.node(source, parent, is_shown)?;
            self.nodes[index.value()] = Some(number);
            let children = source.children.iter().flatten();
            waiting.extend(children.map(|&child| (child, Some(number), depth + 1, is_shown)));
        }
        Ok(())
    }

    fn node(
        &mut self,
        source: &json::Node,
        parent: Option<usize>,
        is_shown: bool,
    ) -> Loaded<usize> {
        let name = source.name.clone().unwrap_or_default();
        let turn = source.rotation.map_or(Quat::IDENTITY, |it| rotation(&it.0));
        let scale = source.scale.map_or(Vec3::ONE, Vec3::from);
        let mut node = placed(scale, turn, source.translation.unwrap_or_default().into());
        if let Some(matrix) = source
            .matrix
            .as_ref()
            .map(skins_and_clips::affine)
            .filter(|it| *it != Affine3A::IDENTITY)
        {
            let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
            (node.transform, node.parts) = (matrix, Trs { translation, rotation, scale });
        }
        let mut node = Node { name, parent, ..node };
        if is_shown {
            (node.camera, node.light) = (
                cameras_and_lights::camera(self.file, source),
                cameras_and_lights::light(self.file, source),
            );
        }
        if node.name.is_empty() && node.camera.is_some() {
            node.name = format!("camera {}", source.camera.map_or(0, |it| it.value()) + 1);
        }
        let Some(mesh) = source.mesh.filter(|_| is_shown) else {
            return self.loader.add_node(node);
        };
        let shape = self.shape(mesh, &extension(source, "MSFT_lod")["ids"])?;
        let weights = source.weights.as_ref().or(self.file.get(mesh, "mesh")?.weights.as_ref());
        let targets = self.loader.asset.shapes[shape].morph_targets();
        self.loader.budget.spend(Limit::Keys, targets)?;
        node.weights = weights.into_iter().flatten().copied().take(targets).collect();
        let copies = &extension(source, "EXT_mesh_gpu_instancing")["attributes"];
        let number =
            self.loader.add_node(Node { shape: copies.is_null().then_some(shape), ..node })?;
        self.copies(copies, number, shape)?;
        Ok(number)
    }

    /// Gives `parent` a child for each copy of its mesh that the attributes place.
    fn copies(&mut self, attributes: &Value, parent: usize, shape: usize) -> Loaded<()> {
        let column = |name: &str, width| {
            let index =
                attributes[name].as_u64().map(|it| Index::new(it.min(u32::MAX.into()) as u32));
            index.map(|index| self.file.column(index, &[width])).transpose()
        };
        let columns = [column("SCALE", 3)?, column("ROTATION", 4)?, column("TRANSLATION", 3)?];
        for copy in 0..columns.iter().flatten().map(|column| column.count).min().unwrap_or(0) {
            let get = |number: usize, usual| {
                columns[number].as_ref().map_or(usual, |column| column.get(copy, usual))
            };
            let (scale, shift) =
                (Vec3::from_slice(&get(0, [1.0; 4])), Vec3::from_slice(&get(2, [0.0; 4])));
            let node = placed(scale, rotation(&get(1, [0.0; 4])), shift);
            self.loader.add_node(Node { parent: Some(parent), shape: Some(shape), ..node })?;
        }
        Ok(())
    }

    /// `level_nodes` lists the nodes that hold its levels of detail.
    fn shape(&mut self, index: Index<json::Mesh>, level_nodes: &Value) -> Loaded<usize> {
        if let Some(&known) = self.shapes.get(&index.value()) {
            return Ok(known);
        }
        let mut shape = Shape::default();
        let mesh = self.file.get(index, "mesh")?;
        let (errors, levels): (Vec<_>, Vec<_>) =
            levels::find(self.file, mesh, level_nodes).into_iter().unzip();
        for (number, source) in mesh.primitives.iter().enumerate() {
            self.loader.budget.spend(Limit::Meshes, 1)?;
            let material = source.material.map(|index| self.material(index)).transpose()?;
            let coarser: Vec<_> = levels.iter().map(|level| &level.primitives[number]).collect();
            let primitive = meshes::read(self.loader, self.file, source, material, &coarser)?;
            shape.primitives.extend(primitive);
        }
        shape.adopt_levels(&errors);
        let shapes = &mut self.loader.asset.shapes;
        shapes.push(shape);
        Ok(*self.shapes.entry(index.value()).or_insert(shapes.len() - 1))
    }

    fn material(&mut self, index: Index<json::Material>) -> Loaded<(usize, Mapping)> {
        if let Some(&known) = self.materials.get(&index.value()) {
            return Ok(known);
        }
        self.loader.budget.spend(Limit::Materials, 1)?;
        let mapping = materials::read(self.loader, self.file, self.file.get(index, "material")?)?;
        let number = self.loader.asset.materials.len() - 1;
        Ok(*self.materials.entry(index.value()).or_insert((number, mapping)))
    }

    fn skins(&mut self) -> Loaded<()> {
        let mut known = BTreeMap::new();
        for (source, &number) in self.file.root.nodes.iter().zip(&self.nodes) {
            let (Some(index), Some(number)) = (source.skin, number) else { continue };
            let asset = &self.loader.asset;
            let mut primitives =
                asset.nodes[number].shape.iter().flat_map(|&n| &asset.shapes[n].primitives);
            if primitives.all(|primitive| primitive.influences.is_empty()) {
                continue;
            }
            let skin = *known.entry(index.value()).or_insert(asset.skins.len());
            if skin == asset.skins.len() {
                let skin = skins_and_clips::skin(self.loader, self.file, index, &self.nodes)?;
                self.loader.asset.skins.push(skin);
            }
            let asset = &mut self.loader.asset;
            self.loader.budget.spend(Limit::Keys, asset.skins[skin].joints.len())?;
            asset.nodes[number].skin = Some(skin);
        }
        Ok(())
    }
}

fn placed(scale: Vec3, rotation: Quat, translation: Vec3) -> Node {
    let transform = Affine3A::from_scale_rotation_translation(scale, rotation, translation);
    Node { transform, parts: Trs { translation, rotation, scale }, ..Node::default() }
}

fn extension<'a>(node: &'a json::Node, name: &str) -> &'a Value {
    node.extensions.as_ref().and_then(|more| more.others.get(name)).unwrap_or(&Value::Null)
}
