//! Puts the textures inside a model that `assimp` has converted.

use chicane_content::models::Textures;
use chicane_engine::Frame;
use chicane_legacy::Picture;
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::{each, push};

/// Where a material names textures other than its colour's.
const MAPS: [&str; 3] = ["normalTexture", "emissiveTexture", "occlusionTexture"];

/// A glTF `has_uris`, which are percent-encoded, where other formats have the names of files.
pub(super) fn embed(
    document: &mut Value,
    blob: &mut Vec<u8>,
    textures: &mut Textures,
    has_uris: bool,
) {
    if textures.given.is_some() && document["images"].is_null() {
        give_every_material_a_texture(document);
    }
    for index in 0..document["images"].as_array().map_or(0, Vec::len) {
        let uri = document["images"][index]["uri"].as_str().filter(|it| !it.starts_with("data:"));
        let Some(uri) = uri else { continue };
        let name = if has_uris { percent_decode_str(uri).decode_utf8_lossy() } else { uri.into() };
        let name = name.into_owned();
        let is_this = |info: &Value| {
            info["index"]
                .as_u64()
                .is_some_and(|it| document["textures"][it as usize]["source"] == index)
        };
        let mut materials = document["materials"].as_array().into_iter().flatten();
        let is_colour =
            materials.any(|it| is_this(&it["pbrMetallicRoughness"]["baseColorTexture"]));
        let last = name.rsplit(['/', '\\']).next().unwrap_or_default();
        let (bytes, media_type) = textures.find(&name, is_colour).unwrap_or_else(|| {
            forget_maps(document, index);
            white_pixel()
        });
        blob.resize(blob.len().next_multiple_of(4), 0);
        let view = json!({ "buffer": 0, "byteOffset": blob.len(), "byteLength": bytes.len() });
        let view = push(document, "bufferViews", view);
        blob.extend(&*bytes);
        document["images"][index] =
            json!({ "name": last, "bufferView": view, "mimeType": media_type });
    }
}

/// It stands in for a texture that is lost, and leaves a material's own colour as it is.
fn white_pixel() -> Picture {
    let (mut pixel, mut png) = (Frame::new(1, 1), Vec::new());
    pixel.pixels_mut().fill(0xff_ffff);
    pixel.write_png(&mut png).expect("writing to memory does not fail");
    (png.into(), "image/png")
}

fn give_every_material_a_texture(document: &mut Value) {
    let source = push(document, "images", json!({ "uri": "" }));
    let index = push(document, "textures", json!({ "source": source }));
    for material in each(document, "materials") {
        material["pbrMetallicRoughness"] =
            json!({ "baseColorTexture": { "index": index }, "metallicFactor": 0 });
    }
}

/// Stops materials from using a missing image for anything but their colour.
fn forget_maps(document: &mut Value, image: usize) {
    let uses: Vec<bool> =
        each(document, "textures").map(|texture| texture["source"] == image).collect();
    let is_lost = |info: &Value| {
        info["index"].as_u64().is_some_and(|it| uses.get(it as usize) == Some(&true))
    };
    for material in each(document, "materials").filter_map(Value::as_object_mut) {
        material.retain(|key, info| !(MAPS.contains(&key.as_str()) && is_lost(info)));
    }
}
