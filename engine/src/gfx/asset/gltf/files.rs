//! A glTF document, and the bytes that it points to.
//!
//! The `gltf` crate's own validation refuses harmless slips and misses harmful ones, so only its
//! types are used, and every index is checked where it is followed.

use std::cell::Cell;
use std::sync::Arc;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use gltf::json::buffer::View;
use gltf::json::root::Get;
use gltf::json::{self, Index, Root, Value};

use super::super::limits::Limit;
use super::super::loader::Found;
use super::super::{ColourSpace, Loaded, Loader, fault, sanitised};

/// Extensions that a file may insist on.
const UNDERSTOOD: [&str; 10] = [
    "KHR_materials_unlit",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_texture_transform",
    "KHR_lights_punctual",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
];
/// Those that the standard gives a buffer's file. Any bytes would do for a buffer, so nothing else
/// tells it from a private file that lies beside the model.
const BUFFER_ENDINGS: [&str; 3] = [".bin", ".glbin", ".glbuf"];
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub(super) struct File {
    pub(super) root: Root,
    pub(super) colours: ColourSpace,
    buffers: Vec<Buffer>,
}

struct Buffer {
    /// That it is missing is a fault only if it is used.
    content: Found,
    is_used: Cell<bool>,
}

impl File {
    pub(super) fn open(loader: &mut Loader, bytes: &[u8]) -> Loaded<Self> {
        let (text, mut blob) = split(bytes)?;
        let text = String::from_utf8_lossy(&text);
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\0');
        if !text.trim_start().starts_with('{') {
            return Err(fault("it is not glTF, GLB or OBJ"));
        }
        let values = text.bytes().filter(|byte| b",[{".contains(byte)).count();
        loader.budget.spend(Limit::Values, values)?;
        let mut value: Value = json::deserialize::from_str(text)
            .map_err(|cause| fault(format!("its JSON is broken: {cause}")))?;
        check_requirements(loader, &value)?;
        // Unity's old exporter, which made many kits, copied colours without making them linear.
        let is_from_unity =
            value["asset"]["generator"].as_str().is_some_and(|it| it.starts_with("UniGLTF-1."));
        let colours = if is_from_unity { ColourSpace::Srgb } else { ColourSpace::Linear };
        fill_in(&mut value);
        let root: Root = serde_path_to_error::deserialize(value).map_err(|cause| {
            let (path, cause) =
                (sanitised(&cause.path().to_string()), sanitised(&cause.inner().to_string()));
            fault(format!("`{path}` is wrong: {cause}"))
        })?;
        let read = |(number, buffer): (usize, &json::Buffer)| match &buffer.uri {
            Some(uri) if uri.starts_with("data:") => {
                fetch(loader, uri).map_err(|cause| format!("buffer {number} {cause}"))
            }
            Some(uri) => fetch_buffer(loader, uri)
                .map_err(|cause| format!("the buffer `{}` {cause}", sanitised(&unescaped(uri)))),
            None => blob.take().ok_or_else(|| format!("buffer {number} has no data")),
        };
        let buffers = root.buffers.iter().enumerate().map(read);
        let buffers =
            buffers.map(|content| Buffer { content, is_used: Cell::new(false) }).collect();
        Ok(Self { buffers, root, colours })
    }

    /// Those of which a view has been read.
    pub(super) fn used_buffers(&self) -> impl Iterator<Item = &Arc<[u8]>> {
        self.buffers.iter().filter(|it| it.is_used.get()).flat_map(|it| &it.content)
    }

    pub(super) fn get<T>(&self, index: Index<T>, what: &str) -> Loaded<&T>
    where
        Root: Get<T>,
    {
        let missing = || fault(format!("{what} {index} is used, but is not there"));
        self.root.get(index).ok_or_else(missing)
    }

    /// A buffer view's bytes, and its stride if it has one.
    pub(super) fn view(&self, index: Index<View>) -> Loaded<(&[u8], Option<usize>)> {
        let view = self.get(index, "buffer view")?;
        self.get(view.buffer, "buffer")?;
        let Buffer { content, is_used } = &self.buffers[view.buffer.value()];
        is_used.set(true);
        let rest =
            content.as_ref().map_err(fault)?.get(size(view.byte_offset.unwrap_or_default())..);
        let bytes = rest.and_then(|rest| rest.get(..size(view.byte_length)));
        let bytes = bytes
            .ok_or_else(|| fault(format!("buffer view {index} runs past its buffer's end")))?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0)))
    }

    /// A name for messages, which no other image has.
    pub(super) fn image_name(&self, number: usize) -> String {
        let image = self.root.images.get(number);
        let uri = image.and_then(|it| it.uri.as_ref()).filter(|uri| !uri.starts_with("data:"));
        match (uri, image.and_then(|it| it.name.as_ref())) {
            (Some(uri), _) => unescaped(uri),
            (None, Some(name)) => format!("image {number}, {}", sanitised(name)),
            (None, None) => format!("image {number}"),
        }
    }

    pub(super) fn image(&self, loader: &Loader, number: usize) -> Found {
        match self.root.images.get(number).map(|image| (image.buffer_view, &image.uri)) {
            Some((Some(view), _)) => {
                let bytes = self.view(view).map(|(bytes, _)| bytes.into());
                bytes.map_err(|cause| format!("has no data: {cause}"))
            }
            Some((None, Some(uri))) => fetch(loader, uri),
            _ => Err("has no data".to_owned()),
        }
    }
}

pub(super) fn size(number: json::validation::USize64) -> usize {
    usize::try_from(number.0).unwrap_or(usize::MAX)
}

type Chunks<'a> = (std::borrow::Cow<'a, [u8]>, Option<Arc<[u8]>>);

/// A file's JSON, and its binary chunk if it has one.
fn split(bytes: &[u8]) -> Loaded<Chunks<'_>> {
    let [b'g', b'l', b'T', b'F', version, _, _, _, a, b, c, d, ..] = *bytes else {
        return Ok((bytes.into(), None));
    };
    let length = u32::from_le_bytes([a, b, c, d]) as usize;
    if version == 1 {
        return Err(fault(OLD_VERSION));
    } else if !(20..=bytes.len()).contains(&length) {
        return Err(fault("it is not as long as its header says"));
    }
    let glb = gltf::Glb::from_slice(&bytes[..length]);
    let glb = glb.map_err(|cause| {
        fault(format!("it is not a sound GLB: {}", sanitised(&cause.to_string())))
    })?;
    Ok((glb.json, glb.bin.map(Arc::from)))
}

const OLD_VERSION: &str = "it is glTF 1, and only glTF 2 is read; convert it with `chicane import`";

fn check_requirements(loader: &mut Loader, document: &Value) -> Loaded<()> {
    let version = &document["asset"]["version"];
    if version.as_str().is_some_and(|it| it.starts_with('1')) || document["meshes"].is_object() {
        return Err(fault(OLD_VERSION));
    }
    let required = document["extensionsRequired"].as_array().into_iter().flatten();
    for name in required.filter_map(Value::as_str).filter(|name| !UNDERSTOOD.contains(name)) {
        let (name, is_of_materials) = (sanitised(name), name.starts_with("KHR_materials_"));
        if !is_of_materials {
            return Err(fault(format!("it needs the extension {name}; export it without")));
        }
        loader.warn(format!("the extension {name} is not supported, so its materials are plainer"));
    }
    Ok(())
}

/// Fills in what exporters leave out but the crate's types demand, and drops what they cannot hold.
fn fill_in(document: &mut Value) {
    fn each<'a>(value: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
        let items = value.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten();
        items.filter(|item| item.is_object())
    }
    drop_empty_fractions(document);
    document["asset"] = serde_json::json!({ "version": "2.0" });
    for (list, key) in [("scenes", "nodes"), ("meshes", "primitives"), ("animations", "samplers")] {
        for item in each(document, list).filter(|item| item[key].is_null()) {
            item[key] = Value::Array(Vec::new());
        }
    }
    for animation in each(document, "animations") {
        let mut channels =
            animation["channels"].as_array_mut().map(std::mem::take).unwrap_or_default();
        channels.retain(|channel| !channel["target"]["node"].is_null());
        animation["channels"] = channels.into();
    }
    for texture in each(document, "textures") {
        let webp = texture["extensions"]["EXT_texture_webp"]["source"].clone();
        if texture["source"].is_null() {
            texture["source"] = if webp.is_null() { u32::MAX.into() } else { webp };
        }
    }
}

/// The standard lets an index or a count be written as `4.0`. The parser has bounded the depth.
fn drop_empty_fractions(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_empty_fractions),
        Value::Object(members) => members.values_mut().for_each(drop_empty_fractions),
        _ => {
            let is_whole = |it: &f64| f64::from(*it as u32).to_bits() == it.to_bits();
            if let Some(whole) = value.as_f64().filter(is_whole) {
                *value = (whole as u32).into();
            }
        }
    }
}

fn unescaped(uri: &str) -> String {
    percent_encoding::percent_decode_str(uri).decode_utf8_lossy().into_owned()
}

fn fetch_buffer(loader: &Loader, uri: &str) -> Found {
    let (bytes, name) = (fetch(loader, uri)?, unescaped(uri).to_lowercase());
    match BUFFER_ENDINGS.iter().any(|ending| name.ends_with(ending)) {
        true => Ok(bytes),
        false => Err("is not read, since its name does not end in .bin".to_owned()),
    }
}

/// Embedded data, or a file beside the model.
fn fetch(loader: &Loader, uri: &str) -> Found {
    if let Some(data) = uri.strip_prefix("data:") {
        let (_, text) = data.split_once(";base64,").ok_or("is embedded, but not as base64")?;
        return BASE64.decode(text).map(Arc::from).map_err(|cause| format!("is damaged: {cause}"));
    }
    loader.companion(&unescaped(uri)).map_err(|cause| match uri.contains("://") {
        true => "is an address; put the file beside the model".to_owned(),
        false => cause,
    })
}
