//! Makes small glTF files for tests, and loads them from memory.

use std::sync::Arc;

use base64::Engine;
use chicane_engine::gfx::{Asset, AssetInstance, LoadError};
use chicane_engine::{Folder, Frame};
use serde_json::{Value, json};

use crate::studio::Studio;

/// The corners of a strip of two triangles, 2 m a side and facing +Z, and their texture coordinates.
pub(crate) const SQUARE: [f32; 12] = [-1., -1., 0., 1., -1., 0., -1., 1., 0., 1., 1., 0.];
pub(crate) const SQUARE_UVS: [f32; 8] = [0., 1., 1., 1., 0., 0., 1., 0.];

pub(crate) fn embedded(bytes: &[u8]) -> String {
    let text = base64::engine::general_purpose::STANDARD.encode(bytes);
    format!("data:application/octet-stream;base64,{text}")
}

/// Rows of `0xRRGGBB`.
pub(crate) fn png(width: u32, pixels: &[u32]) -> Vec<u8> {
    let (mut picture, mut png) = (Frame::new(width, pixels.len() as u32 / width), Vec::new());
    picture.pixels_mut().copy_from_slice(pixels);
    picture.write_png(&mut png).unwrap();
    png
}

/// A glTF document whose every accessor has a buffer of its own.
#[derive(Clone)]
pub(crate) struct Gltf(pub(crate) Value);

impl Gltf {
    /// One node with a white, unlit [`SQUARE`].
    pub(crate) fn square() -> Self {
        let mut file = Self(json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "mode": 5, "material": 0 }] }],
            "materials": [{ "extensions": { "KHR_materials_unlit": {} } }],
        }));
        file.floats("VEC3", &SQUARE);
        file.floats("VEC2", &SQUARE_UVS);
        file
    }

    pub(crate) fn push(&mut self, list: &str, item: Value) -> usize {
        let mut items = self.0[list].as_array().cloned().unwrap_or_default();
        items.push(item);
        let index = items.len() - 1;
        self.0[list] = items.into();
        index
    }

    pub(crate) fn view(&mut self, bytes: &[u8]) -> usize {
        let buffer =
            self.push("buffers", json!({ "byteLength": bytes.len(), "uri": embedded(bytes) }));
        self.push("bufferViews", json!({ "buffer": buffer, "byteLength": bytes.len() }))
    }

    pub(crate) fn accessor(
        &mut self,
        shape: &str,
        component: u32,
        count: usize,
        bytes: &[u8],
    ) -> usize {
        let view = self.view(bytes);
        self.push("accessors", json!({ "bufferView": view, "componentType": component, "count": count, "type": shape }))
    }

    pub(crate) fn floats(&mut self, shape: &str, numbers: &[f32]) -> usize {
        let widths = [("SCALAR", 1), ("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)];
        let width = widths.iter().find(|it| it.0 == shape).unwrap().1;
        self.accessor(shape, 5126, numbers.len() / width, bytemuck::cast_slice(numbers))
    }

    pub(crate) fn texture(&mut self, bytes: &[u8]) -> Value {
        let source = self.push("images", json!({ "uri": embedded(bytes) }));
        json!({ "index": self.push("textures", json!({ "source": source })) })
    }

    /// Adds an animation with keys at 0 s and at 2 s.
    pub(crate) fn animate(&mut self, node: usize, path: &str, blend: &str, values: &[f32]) {
        let shapes = [("rotation", "VEC4"), ("weights", "SCALAR")];
        let shape = shapes.iter().find(|it| it.0 == path).map_or("VEC3", |it| it.1);
        let (input, output) = (self.floats("SCALAR", &[0.0, 2.0]), self.floats(shape, values));
        self.push(
            "animations",
            json!({
                "channels": [{ "sampler": 0, "target": { "node": node, "path": path } }],
                "samplers": [{ "input": input, "output": output, "interpolation": blend }]
            }),
        );
    }

    pub(crate) fn primitive(&mut self) -> &mut Value {
        &mut self.0["meshes"][0]["primitives"][0]
    }

    pub(crate) fn load(&self) -> Result<Asset, LoadError> {
        load(&[("model.gltf", self.0.to_string().as_bytes())])
    }

    pub(crate) fn refusal(&self) -> String {
        self.load().err().expect("it loaded").to_string()
    }
}

/// The first of the files is the model.
pub(crate) fn load(files: &[(&str, &[u8])]) -> Result<Asset, LoadError> {
    let all = files.iter().map(|&(name, bytes)| (name.to_owned(), bytes.into()));
    Asset::load(&Folder::in_memory(all.collect()), files[0].0)
}

pub(crate) fn stage(asset: Asset) -> (Studio, AssetInstance) {
    let mut studio = Studio::new();
    let (root, mut figure) =
        (studio.scene.root(), AssetInstance::new(&mut studio.scene, "model", Arc::new(asset)));
    figure.place(&mut studio.scene, root);
    (studio, figure)
}

/// Does to a model all that the game may, to show that none of it panics.
pub(crate) fn exercise(loaded: Result<Asset, LoadError>) {
    let asset = match loaded {
        Ok(asset) => asset,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    assert!(!asset.warnings().iter().any(|warning| warning.contains(char::is_control)));
    let same = glam::Affine3A::IDENTITY;
    let _ =
        (asset.solid(1000), asset.convex_parts(same), asset.flattened(|_| true, same, |_| None));
    asset.each_mesh(&asset.rest_pose(), true, |_| {});
    let (clips, (mut studio, mut figure)) = (asset.default_clips(), stage(asset));
    figure.pose(&mut studio.scene, &clips, 0.7);
    studio.size = [16, 16];
    studio.draw();
}
