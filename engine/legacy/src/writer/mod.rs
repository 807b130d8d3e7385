//! Writes a model as GLB.
//!
//! The model's joints and tags keep their numbers as nodes. After them comes one root above them all,
//! which glTF asks of a skin, and then the meshes.

mod animations;
mod document;
mod materials;
mod meshes;

use document::{Document, Usage, check_finite};
use glam::{Mat4, Quat, Vec3};
use meshes::Skin;
use serde_json::{Value, json};

use crate::builder;
use crate::error::Result;
use crate::limits::Budget;
use crate::model::Model;
use crate::options::FindTexture;
use crate::skeleton::{Transform, unit};

pub(crate) fn write(
    model: &Model,
    budget: &mut Budget,
    find_texture: FindTexture,
) -> Result<Vec<u8>> {
    let (mut document, root) = (Document::new(budget), model.nodes.len());
    let mut nodes = Vec::new();
    for node in &model.nodes {
        nodes.push(placed(&node.name, node.rest)?);
    }
    nodes.push(json!({}));
    let mut children = vec![Vec::new(); root + 1];
    for (number, node) in model.nodes.iter().enumerate() {
        children[node.parent.unwrap_or(root)].push(number);
    }

    let (skin, mut tops, mut morphed) = (Skin::of(model), vec![root], Vec::new());
    let materials = materials::write(&mut document, model, find_texture)?;
    let mut is_skinned = false;
    for mesh in model.meshes.iter().filter(|mesh| !mesh.triangles.is_empty()) {
        let primitive = builder::build(mesh, document.budget)?;
        let material = mesh.material.and_then(|material| materials[material]);
        let has_weights = mesh.weights.iter().any(|weights| !weights.is_empty());
        let written =
            meshes::write(&mut document, mesh, &primitive, material, has_weights.then_some(&skin))?;
        let number = nodes.len();
        nodes.extend(
            written.iter().map(|mesh| json!({ "mesh": mesh, "skin": has_weights.then_some(0) })),
        );
        nodes[number]["name"] = mesh.name.as_str().into();
        if written.len() > 1 {
            let coarser: Vec<_> = (number + 1..nodes.len()).collect();
            nodes[number]["extensions"] = json!({ "MSFT_lod": { "ids": coarser } });
            document.set("extensionsUsed", json!(["MSFT_lod"]));
        }
        mesh.parent.map_or(&mut tops, |parent| &mut children[parent]).push(number);
        morphed.extend((!primitive.targets.is_empty()).then_some(number));
        is_skinned |= has_weights;
    }
    if is_skinned {
        let inverse = |&node: &usize| model.nodes.get(node).and_then(|node| node.inverse_bind);
        let inverses = skin.joints.iter().map(|node| Mat4::from(inverse(node).unwrap_or_default()));
        let inverses =
            document.floats(Usage::Other, 16, inverses.flat_map(|it| it.to_cols_array()))?;
        document.push("skins", json!({ "joints": skin.joints, "inverseBindMatrices": inverses }));
    }
    animations::write(&mut document, model, &morphed)?;

    nodes.iter_mut().zip(children).for_each(|(node, children)| node["children"] = children.into());
    nodes.into_iter().for_each(|node| _ = document.push("nodes", node));
    let scene = document.push("scenes", json!({ "nodes": tops }));
    document.set("scene", scene.into());
    document.into_glb()
}

fn placed(name: &str, Transform { translation, rotation, scale }: Transform) -> Result<Value> {
    check_finite([translation.to_array(), scale.to_array()].as_flattened())?;
    let rotation = unit(rotation.into());
    Ok(json!({
        "name": name,
        "translation": (translation != Vec3::ZERO).then_some(translation.to_array()),
        "rotation": (rotation != Quat::IDENTITY).then_some(rotation.to_array()),
        "scale": (scale != Vec3::ONE).then_some(scale.to_array()),
    }))
}
