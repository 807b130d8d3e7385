//! Materials, with their pictures inside the file.

use glam::{Vec3, Vec4};
use serde_json::json;

use super::document::{Document, Usage};
use crate::error::Result;
use crate::model::Model;
use crate::options::{FindTexture, Picture};

/// glTF's numbers for the ways in which a texture wraps.
const REPEAT: u32 = 10497;
const CLAMP: u32 = 33071;

/// A colour as a screen shows it, in the linear light that glTF wants.
pub(super) fn linear(colour: Vec4) -> Vec4 {
    let colour = colour.clamp(Vec4::ZERO, Vec4::ONE);
    colour.truncate().powf(2.2).extend(colour.w)
}

/// Gives the document's number for each of the model's materials that a mesh uses.
pub(super) fn write(
    document: &mut Document,
    model: &Model,
    find_texture: FindTexture,
) -> Result<Vec<Option<usize>>> {
    let is_bare = model.materials.iter().all(|material| material.texture.is_none());
    let (mut pictures, mut numbers) = (Vec::<Picture>::new(), Vec::new());
    for (number, material) in model.materials.iter().enumerate() {
        if !model
            .meshes
            .iter()
            .any(|mesh| mesh.material == Some(number) && !mesh.triangles.is_empty())
        {
            numbers.push(None);
            continue;
        }
        let name = material.texture.as_deref();
        let picture = (name.is_some() || is_bare).then(|| find_texture(name)).flatten();
        let mut colour = linear(material.colour.unwrap_or(Vec4::ONE));
        let mut surface = json!({ "metallicFactor": 0 });
        if let Some(picture) = picture {
            let source =
                pictures.iter().position(|known| *known == picture).unwrap_or(pictures.len());
            if source == pictures.len() {
                let view = document.view(&picture.0, Usage::Other)?;
                document.push("images", json!({ "bufferView": view, "mimeType": picture.1 }));
                pictures.push(picture);
            }
            let [wrap_s, wrap_t] =
                material.clamps.map(|clamps| if clamps { CLAMP } else { REPEAT });
            let sampler = document.push("samplers", json!({ "wrapS": wrap_s, "wrapT": wrap_t }));
            let index = document.push("textures", json!({ "source": source, "sampler": sampler }));
            surface["baseColorTexture"] = json!({ "index": index });
            colour = Vec3::ONE.extend(colour.w);
        }
        surface["baseColorFactor"] = json!(colour.to_array());
        let glow = linear(material.glow.extend(1.0)).truncate();
        let written = json!({
            "name": material.name,
            "pbrMetallicRoughness": surface,
            "emissiveFactor": (glow != Vec3::ZERO).then_some(glow.to_array()),
            "alphaMode": (colour.w < 1.0).then_some("BLEND"),
        });
        numbers.push(Some(document.push("materials", written)));
    }
    Ok(numbers)
}
