//! What a reader has to hand, and the checks that end the reading of any format.

use std::cell::RefCell;
use std::sync::Arc;

use chicane_data::{Folder, FolderError};

use super::limits::{Budget, Limit};
use super::pictures::Pictures;
use super::{Asset, Loaded, Node, Sources, fault, sanitised};

/// Warnings beyond this many are dropped.
const MOST_WARNINGS: usize = 40;

/// A file's bytes, or why there are none, in words that continue a sentence about it.
pub(super) type Found = Result<Arc<[u8]>, String>;

pub(super) struct Loader<'a> {
    pub(super) asset: Asset,
    pub(super) budget: Budget,
    pub(super) pictures: Pictures,
    folder: &'a Folder,
    /// The model's own place in the folder.
    directory: &'a str,
    sources: RefCell<Sources>,
}

/// The part of a file's name that says where it is: empty, or ending in a slash.
pub(super) fn directory_of(name: &str) -> &str {
    &name[..name.rfind(['/', '\\']).map_or(0, |slash| slash + 1)]
}

impl<'a> Loader<'a> {
    /// Begins on the model of that name, and gives its bytes.
    pub(super) fn open(folder: &'a Folder, name: &'a str) -> Loaded<(Self, Arc<[u8]>)> {
        let mut sources = Sources::default();
        let bytes = sources.look_for(folder, name.to_owned());
        let bytes = bytes.map_err(|cause| fault(format!("the file {cause}")))?;
        if bytes.is_empty() {
            return Err(fault("the file is empty"));
        }
        sources.mark_used(&bytes);
        let ((asset, budget, pictures), directory) = (Default::default(), directory_of(name));
        Ok((Self { asset, budget, pictures, folder, directory, sources: sources.into() }, bytes))
    }

    /// A file that the model names. Exporters write paths from their authors' own disks, so it is
    /// also looked for beside the model and in `textures`.
    pub(super) fn companion(&self, name: &str) -> Found {
        let is_absolute = name.starts_with(['/', '\\']);
        let read = |name: &str| {
            self.sources.borrow_mut().look_for(self.folder, format!("{}{name}", self.directory))
        };
        let last = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let exact = if is_absolute { Err(FolderError::Outside) } else { read(name) };
        let elsewhere = || read(last).or_else(|_| read(&format!("textures/{last}")));
        exact.or_else(|first| elsewhere().map_err(|_| first.to_string()))
    }

    /// Call this once a [companion](Self::companion) has proved to be what the model says it is.
    pub(super) fn mark_used(&mut self, bytes: &Arc<[u8]>) {
        self.sources.get_mut().mark_used(bytes);
    }

    pub(super) fn warn(&mut self, warning: String) {
        let warnings = &mut self.asset.warnings;
        if warnings.len() < MOST_WARNINGS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// Adds a node after its parent, and returns its number.
    pub(super) fn add_node(&mut self, node: Node) -> Loaded<usize> {
        self.budget.spend(Limit::Nodes, 1)?;
        let nodes = &mut self.asset.nodes;
        let is_collider = names_a_collider(&node.name)
            || node.parent.is_some_and(|parent| nodes[parent].is_collider);
        nodes.push(Node { name: sanitised(&node.name), is_collider, ..node });
        Ok(nodes.len() - 1)
    }

    pub(super) fn finish(self) -> Loaded<Asset> {
        let Self { folder, mut asset, mut budget, pictures, sources, .. } = self;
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
            if is_copy && asset.is_deformable(number) {
                budget.spend(Limit::Triangles, shape.triangles())?;
                budget.spend(Limit::MorphedVertices, shape.vertices() * shape.morph_targets())?;
            }
        }
        if asset.bounds().is_empty() {
            let why = asset.warnings.iter().find(|it| it.contains("are left out"));
            let why = why.map(|why| format!(": {why}")).unwrap_or_default();
            return Err(fault(format!("it has no triangles to show{why}")));
        }
        asset.sources.hand_to(folder);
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
