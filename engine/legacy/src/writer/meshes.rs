//! Meshes: their vertices, weights, morph targets and levels of detail.

use glam::Vec4;
use serde_json::{Value, json};

use super::document::{Document, Usage};
use super::materials::linear;
use crate::builder::Primitive;
use crate::error::Result;
use crate::model::{Mesh, Model, Weights};

/// The one skin that all of a model's meshes share.
pub(super) struct Skin {
    /// The nodes that are joints, in order. The root comes last, if some point follows no other.
    pub(super) joints: Vec<usize>,
}

impl Skin {
    pub(super) fn of(model: &Model) -> Self {
        let root = model.nodes.len();
        let joints = (0..root).filter(|&node| model.nodes[node].inverse_bind.is_some());
        let mut meshes =
            model.meshes.iter().filter(|mesh| mesh.weights.iter().any(|it| !it.is_empty()));
        let is_still =
            |weights: &Weights| !weights.iter().any(|&(_, share)| share.is_normal() && share > 0.0);
        let needs_root = meshes.any(|mesh| mesh.weights.iter().any(is_still));
        Self { joints: joints.chain(needs_root.then_some(root)).collect() }
    }

    /// Each joint once, by its place in the skin and from the strongest, with shares that sum to 1.
    fn shares(&self, weights: &Weights) -> Vec<(u16, f32)> {
        let mut merged = Vec::<(u16, f64)>::new();
        for &(node, share) in weights.iter().filter(|it| it.1.is_normal() && it.1 > 0.0) {
            let joint = self.joints.partition_point(|&other| other < node) as u16;
            match merged.iter_mut().find(|known| known.0 == joint) {
                Some(known) => known.1 += f64::from(share),
                None => merged.push((joint, share.into())),
            }
        }
        if merged.is_empty() {
            return vec![(self.joints.len() as u16 - 1, 1.0)];
        }
        merged.sort_by(|a, b| b.1.total_cmp(&a.1));
        let total: f64 = merged.iter().map(|it| it.1).sum();
        let shares = merged.into_iter().map(|(joint, share)| (joint, (share / total) as f32));
        shares.filter(|it| it.1 > 0.0).collect()
    }
}

/// Gives the numbers of the mesh and then of its levels of detail, which share its vertices.
pub(super) fn write(
    document: &mut Document,
    mesh: &Mesh,
    primitive: &Primitive,
    material: Option<usize>,
    skin: Option<&Skin>,
) -> Result<Vec<usize>> {
    let mut shared = json!({ "attributes": attributes(document, mesh, primitive, skin)? });
    if let Some(material) = material {
        shared["material"] = material.into();
    }
    let mut targets = Vec::new();
    for target in &primitive.targets {
        let [positions, normals] =
            [&target.positions, &target.normals].map(|all| all.iter().flat_map(|it| it.to_array()));
        targets.push(json!({
            "POSITION": document.floats(Usage::Positions, 3, positions)?,
            "NORMAL": document.floats(Usage::Attribute, 3, normals)?,
        }));
    }
    if !targets.is_empty() {
        shared["targets"] = targets.into();
    }
    let coarser =
        primitive.levels.iter().map(|level| (&level.triangles, json!({ "error": level.error })));
    let write_level = |(triangles, extras): (&Vec<_>, Value)| {
        shared["indices"] = document.indices(triangles)?.into();
        Ok(document
            .push("meshes", json!({ "name": mesh.name, "primitives": [shared], "extras": extras })))
    };
    [(&primitive.triangles, Value::Null)].into_iter().chain(coarser).map(write_level).collect()
}

fn attributes(
    document: &mut Document,
    mesh: &Mesh,
    primitive: &Primitive,
    skin: Option<&Skin>,
) -> Result<Value> {
    let vertices = || primitive.vertices.iter();
    let positions = vertices().flat_map(|it| mesh.points[it.point].to_array());
    let mut all = json!({
        "POSITION": document.floats(Usage::Positions, 3, positions)?,
        "NORMAL": document.floats(Usage::Attribute, 3, vertices().flat_map(|it| it.normal.to_array()))?,
        "TANGENT": document.floats(Usage::Attribute, 4, vertices().flat_map(|it| it.tangent.to_array()))?,
        "TEXCOORD_0": document.floats(Usage::Attribute, 2, vertices().flat_map(|it| it.uv.to_array()))?,
    });
    if vertices().any(|vertex| vertex.colour.is_some()) {
        let colours = vertices().flat_map(|it| linear(it.colour.unwrap_or(Vec4::ONE)).to_array());
        all["COLOR_0"] = document.floats(Usage::Attribute, 4, colours)?.into();
    }
    let Some(skin) = skin else { return Ok(all) };
    let shares: Vec<_> = mesh.weights.iter().map(|weights| skin.shares(weights)).collect();
    let most = vertices().map(|vertex| shares[vertex.point].len()).max().unwrap_or(0);
    for set in 0..most.div_ceil(4) {
        let fours = || {
            vertices().map(|vertex| {
                [0, 1, 2, 3].map(|rank| {
                    shares[vertex.point].get(4 * set + rank).copied().unwrap_or_default()
                })
            })
        };
        all[format!("JOINTS_{set}")] =
            document.joints(fours().map(|four| four.map(|it| it.0)))?.into();
        let weights = fours().flat_map(|four| four.map(|it| it.1));
        all[format!("WEIGHTS_{set}")] = document.floats(Usage::Attribute, 4, weights)?.into();
    }
    Ok(all)
}
