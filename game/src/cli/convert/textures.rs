//! Finds a converted model's textures, and puts them inside it.
//!
//! An old format may name a texture by its path in a game's data, by a shader, with the wrong
//! ending, or not at all.

use std::path::Path;

use anyhow::Context;
use chicane_content::models::{ending, is_model, place_of};
use chicane_content::paths;
use chicane_data::json::read_file;
use chicane_data::{Folder, printable};
use chicane_engine::gfx::portable_picture;
use serde_json::{Value, json};

use super::{each, push};

const PICTURES: [&str; 7] = ["png", "tga", "jpg", "jpeg", "bmp", "pcx", "webp"];
/// Where a material names textures other than its colour's.
const MAPS: [&str; 3] = ["normalTexture", "emissiveTexture", "occlusionTexture"];

/// A picture as glTF holds it, and its media type.
type Picture = (Vec<u8>, &'static str);

/// `given` serves for each colour texture that is not found.
pub(super) fn embed(
    document: &mut Value,
    blob: &mut Vec<u8>,
    model: &Path,
    given: Option<&Path>,
    notes: &mut Vec<String>,
) -> anyhow::Result<()> {
    let read =
        |path: &Path| portable_picture(&read_file(path)?).with_context(|| paths::shown(path));
    let (given, (folder, model_name)) = (given.map(read).transpose()?, place_of(model));
    if given.is_some() && document["images"].is_null() {
        give_every_material_a_texture(document);
    }
    for index in 0..document["images"].as_array().map_or(0, Vec::len) {
        let uri = document["images"][index]["uri"].as_str().filter(|it| !it.starts_with("data:"));
        let Some(name) = uri.map(str::to_owned) else { continue };
        let is_this = |info: &Value| {
            info["index"]
                .as_u64()
                .is_some_and(|it| document["textures"][it as usize]["source"] == index)
        };
        let mut materials = document["materials"].as_array().into_iter().flatten();
        let is_colour =
            materials.any(|it| is_this(&it["pbrMetallicRoughness"]["baseColorTexture"]));
        let mut guess = || {
            let (guess, picture) = first(&folder, guesses(model, &model_name))?;
            notes.push(format!(
                "`{}` is taken to be its texture; --texture names another",
                printable(&guess)
            ));
            Some(picture)
        };
        let named = first(&folder, spellings(&name)).map(|it| it.1);
        let last = name.rsplit(['/', '\\']).next().unwrap_or_default();
        let Some((bytes, media_type)) =
            named.or_else(|| is_colour.then(|| given.clone().or_else(&mut guess))?)
        else {
            let advice =
                if is_colour { "; put it beside the model, or name it with --texture" } else { "" };
            notes.push(format!(
                "lost: the texture `{}`, which is missing or unreadable{advice}",
                printable(&name)
            ));
            document["images"][index]["uri"] = last.into();
            forget_maps(document, index);
            continue;
        };
        blob.resize(blob.len().next_multiple_of(4), 0);
        let view = json!({ "buffer": 0, "byteOffset": blob.len(), "byteLength": bytes.len() });
        let view = push(document, "bufferViews", view);
        blob.extend(bytes);
        document["images"][index] =
            json!({ "name": last, "bufferView": view, "mimeType": media_type });
    }
    Ok(())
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

/// The first of the names that is a picture.
fn first(folder: &Folder, names: Vec<String>) -> Option<(String, Picture)> {
    let picture = |name: &str| portable_picture(&folder.read(name).ok()?).ok();
    names.into_iter().find_map(|name| picture(&name).map(|picture| (name, picture)))
}

/// A name with less and less of its path, each as it is and then with every ending.
fn spellings(name: &str) -> Vec<String> {
    let name = name.replace('\\', "/");
    let mut tails: Vec<_> = name.match_indices('/').map(|it| name[it.0 + 1..].to_owned()).collect();
    tails.insert(0, name.clone());
    tails.push(format!("textures/{}", name.rsplit('/').next().unwrap_or_default()));
    let with_endings = |tail: String| {
        let others =
            PICTURES.map(|it| Path::new(&tail).with_extension(it).to_string_lossy().into_owned());
        [tail].into_iter().chain(others)
    };
    tails.into_iter().flat_map(with_endings).collect()
}

/// Pictures that are named after the model or, if there is no other model, one alone beside it.
fn guesses(model: &Path, name: &str) -> Vec<String> {
    let folder = model.canonicalize().ok().and_then(|it| it.parent()?.read_dir().ok());
    let names = folder
        .into_iter()
        .flatten()
        .flatten()
        .map(|it| it.file_name().to_string_lossy().into_owned());
    let (mut pictures, others): (Vec<_>, Vec<_>) =
        names.partition(|it| PICTURES.contains(&ending(it).as_str()));
    let is_rival = |it: &&String| is_model(it) && ending(it) != "glb";
    if pictures.len() > 1 || others.iter().filter(is_rival).count() > 1 {
        let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        pictures.retain(|it| it.to_lowercase().starts_with(&stem));
    }
    pictures.sort_by_key(|it| (it.len(), it.clone()));
    pictures
}
