//! Converts a model of an old or foreign format to GLB: by our own readers, or else through the
//! `assimp` program.
//!
//! What `assimp` writes still points at textures outside itself, often wrongly, and it drops some
//! things without a word. Those are mended or reported here.

mod assimp;
mod own;
mod textures;

use std::f64::consts::FRAC_1_SQRT_2;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use chicane_content::models::{self, Textures, ending};
use chicane_content::paths;
use chicane_data::json::read_file;
use serde_json::{Value, json};

/// Their colours are linear, as glTF's are. Those of the others are as a screen shows them.
const LINEAR: [&str; 6] = ["blend", "dae", "fbx", "glb", "gltf", "obj"];
/// Quake's models face along X.
const FACING_X: [&str; 2] = ["mdc", "mdl"];
/// These do not say which way is up, and the programs that write them mean Z.
const Z_UP: [&str; 4] = ["3mf", "amf", "blend", "stl"];

/// The axis that points up in a model as it would otherwise come out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Up {
    X,
    Y,
    Z,
    #[value(name = "-x")]
    MinusX,
    #[value(name = "-y")]
    MinusY,
    #[value(name = "-z")]
    MinusZ,
}

impl Up {
    /// The quaternion that turns it to Y.
    fn rotation(self) -> [f64; 4] {
        let half = FRAC_1_SQRT_2;
        match self {
            Self::X => [0.0, 0.0, half, half],
            Self::Y => [0.0, 0.0, 0.0, 1.0],
            Self::Z => [-half, 0.0, 0.0, half],
            Self::MinusX => [0.0, 0.0, -half, half],
            Self::MinusY => [0.0, 0.0, 1.0, 0.0],
            Self::MinusZ => [half, 0.0, 0.0, half],
        }
    }
}

#[derive(Default)]
pub(crate) struct Conversion {
    pub(crate) scale: Option<f64>,
    pub(crate) up: Option<Up>,
    /// For each texture that is not found.
    pub(crate) texture: Option<PathBuf>,
    /// A `.skin` file's name, or its last part.
    pub(crate) skin: Option<String>,
}

/// A GLB that needs no other file, and notes on what was guessed or lost.
pub(crate) fn convert(path: &Path, options: &Conversion) -> anyhow::Result<(Vec<u8>, Vec<String>)> {
    let (folder, name) = models::place_of(path);
    let mut textures = Textures::new(&folder, &name);
    let read =
        |path: &Path| models::picture_of(&read_file(path)?).with_context(|| paths::shown(path));
    textures.given = options.texture.as_deref().map(read).transpose()?;
    textures.takes_lone_picture = true;
    let (glb, notes) = if models::is_legacy(&path.to_string_lossy()) {
        own::convert(&mut textures, options)?
    } else {
        through_assimp(path, &mut textures, options)?
    };
    Ok((glb, [notes, textures.guesses, textures.losses].concat()))
}

fn through_assimp(
    path: &Path,
    textures: &mut Textures,
    options: &Conversion,
) -> anyhow::Result<(Vec<u8>, Vec<String>)> {
    ensure!(options.skin.is_none(), "only MD3, MDS and MDM take a skin");
    let format = ending(&path.to_string_lossy());
    let exported = assimp::export(path)?;
    let glb = gltf::Glb::from_slice(&exported).context("assimp wrote a broken GLB")?;
    let mut document: Value = serde_json::from_str(&String::from_utf8_lossy(&glb.json))
        .ok()
        .filter(Value::is_object)
        .context("assimp wrote a GLB whose JSON is broken")?;
    let mut blob = glb.bin.unwrap_or_default().into_owned();
    let notes = assimp::losses(path, &document);
    mend_materials(&mut document, !LINEAR.contains(&format.as_str()));
    textures::embed(&mut document, &mut blob, textures, matches!(format.as_str(), "gltf" | "glb"));
    stand(&mut document, &format, options);

    document["buffers"] = json!([{ "byteLength": blob.len() }]);
    let glb =
        gltf::Glb { json: document.to_string().into_bytes().into(), bin: Some(blob.into()), ..glb };
    Ok((glb.to_vec()?, notes))
}

/// The objects of one of a document's lists.
fn each<'a>(document: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    let items = document.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
    items.filter(|item| item.is_object())
}

/// Adds to one of a document's lists, and returns the new item's index.
fn push(document: &mut Value, list: &str, item: Value) -> usize {
    let mut items = document[list].as_array_mut().map(std::mem::take).unwrap_or_default();
    let index = items.len();
    items.push(item);
    document[list] = items.into();
    index
}

fn mend_materials(document: &mut Value, has_screen_colours: bool) {
    for material in each(document, "materials") {
        // These repeat the material in another form, which would win over the one mended here.
        if let Some(extensions) = material.get_mut("extensions").and_then(Value::as_object_mut) {
            extensions.remove("KHR_materials_pbrSpecularGlossiness");
        }
        let Some(base) = material.get_mut("pbrMetallicRoughness") else { continue };
        let is_textured = base.get("baseColorTexture").is_some();
        let channels = base.get_mut("baseColorFactor").and_then(Value::as_array_mut);
        for channel in channels.into_iter().flatten().take(3).filter(|_| has_screen_colours) {
            // In the old formats a texture takes the colour's place, and is not darkened by it.
            let shown =
                if is_textured { 1.0 } else { channel.as_f64().unwrap_or(1.0).clamp(0.0, 1.0) };
            *channel = shown.powf(2.2).into();
        }
    }
}

/// Puts each scene under a node that stands it upright, turns it to face +Z, and scales it.
fn stand(document: &mut Value, format: &str, options: &Conversion) {
    let rotation = match options.up.unwrap_or(if Z_UP.contains(&format) { Up::Z } else { Up::Y }) {
        Up::Y if FACING_X.contains(&format) => [0.0, -FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2],
        up => up.rotation(),
    };
    // FBX is in centimetres.
    let scale = [options.scale.unwrap_or(1.0) * if format == "fbx" { 0.01 } else { 1.0 }; 3];
    let tops: Vec<_> = each(document, "scenes").map(|scene| scene["nodes"].take()).collect();
    let wrap = |children| {
        let root = json!({ "rotation": rotation, "scale": scale, "children": children });
        push(document, "nodes", root)
    };
    let tops: Vec<_> = tops.into_iter().map(wrap).collect();
    each(document, "scenes").zip(tops).for_each(|(scene, top)| scene["nodes"] = json!([top]));
}
