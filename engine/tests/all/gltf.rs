//! Reading glTF and GLB.

use base64::Engine;
use chicane_engine::Frame;
use chicane_engine::gfx::{LoadError, Model, Scene};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::studio::*;

/// A strip of two triangles, then its texture coordinates.
const QUAD: [f32; 20] =
    [-1., -1., 0., 1., -1., 0., -1., 1., 0., 1., 1., 0., 0., 1., 1., 1., 0., 0., 1., 0.];

fn embedded(bytes: &[u8]) -> String {
    format!(
        "data:application/octet-stream;base64,{}",
        base64::engine::general_purpose::STANDARD.encode(bytes)
    )
}

/// A square, red on the left and green on the right, a metre to the right of a camera's axis.
fn document() -> Value {
    let (mut picture, mut png) = (Frame::new(2, 1), Vec::new());
    picture.pixels_mut().copy_from_slice(&[0xff0000, 0x00ff00]);
    picture.write_png(&mut png).unwrap();
    json!({
        "asset": { "version": "2.0" },
        "extensionsUsed": ["KHR_materials_unlit"],
        "scenes": [{ "nodes": [0, 2] }],
        "nodes": [{ "translation": [1, 0, 0], "children": [1] }, { "mesh": 0 }, { "name": "eye", "camera": 0, "translation": [0, 0, 4] }],
        "cameras": [{ "type": "perspective", "perspective": { "yfov": 0.9, "znear": 0.1 } }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "mode": 5, "material": 0 }] }],
        "materials": [{ "extensions": { "KHR_materials_unlit": {} }, "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "source": 0, "sampler": 0 }],
        "samplers": [{ "wrapS": 33071 }],
        "images": [{ "uri": embedded(&png) }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0] },
            { "bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2" }
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 80 }],
        "buffers": [{ "byteLength": 80, "uri": embedded(bytemuck::cast_slice(&QUAD)) }]
    })
}

fn glb() -> Vec<u8> {
    let mut document = document();
    document["buffers"][0] = json!({ "byteLength": 80 });
    let text = document.to_string();
    let text = format!("{text}{}", " ".repeat(text.len().next_multiple_of(4) - text.len()));
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    [
        b"glTF",
        &length(2)[..],
        &length(108 + text.len()),
        &length(text.len()),
        b"JSON",
        text.as_bytes(),
        &length(80),
        b"BIN\0",
        bytemuck::cast_slice(&QUAD),
    ]
    .concat()
}

/// The file lies beside `the quad.bin`.
fn load(scene: &mut Scene, bytes: &[u8]) -> Result<(), LoadError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("the quad.bin"), bytemuck::cast_slice(&QUAD)).unwrap();
    std::fs::write(folder.path().join("model"), bytes).unwrap();
    scene.load_gltf(scene.root(), "model", &folder.path().join("model")).map(drop)
}

fn changed(pointer: &str, value: Value) -> Vec<u8> {
    let mut document = document();
    *document.pointer_mut(pointer).unwrap() = value;
    document.to_string().into_bytes()
}

#[test]
fn every_form_of_a_file_shows_the_same_through_its_own_camera() {
    let from_windows = format!("\u{feff}{:#}\r\n", document()).replace('\n', "\r\n");
    for bytes in
        [glb(), from_windows.into_bytes(), changed("/buffers/0/uri", json!("the%20quad.bin"))]
    {
        let mut studio = Studio::new();
        load(&mut studio.scene, &bytes).unwrap();
        let viewport =
            studio.scene.viewport(studio.scene.find("eye").unwrap(), Default::default()).unwrap();
        (studio.camera, studio.placement) = (viewport.camera, viewport.placement);
        let frame = studio.picture("gltf");
        assert_eq!(
            [-0.1, 0.1, 1.9].map(|x| studio.at(&frame, [x, 0.9, 0.0])),
            [BLACK, [255, 0, 0], [0, 255, 0]]
        );
    }
}

#[test]
fn a_broken_file_names_the_cause_and_leaves_the_scene_alone() {
    let cases = [
        (changed("/accessors/0/count", json!(400)), "accessor 0 does not fit"),
        (changed("/accessors/1/type", json!("MAT4")), "accessor 1 is of the wrong type"),
        (changed("/bufferViews/0/byteLength", json!(9000)), "buffer view 0 runs past"),
        (changed("/nodes/1", json!({ "children": [0] })), "node 0 is in the scene twice"),
        (changed("/buffers/0/uri", json!("gone.bin")), "gone.bin"),
        (changed("/buffers/0/uri", json!("https://example.com/quad.bin")), "is an address"),
        (changed("/images/0/uri", json!("the quad.bin")), "neither PNG nor JPEG"),
        (Vec::new(), "the file is empty"),
        (glb()[..200].to_vec(), "not as long as its header says"),
        (b"{\n\"asset\": ".to_vec(), "line 2"),
    ];
    for (bytes, cause) in cases {
        let mut scene = Scene::default();
        let message = load(&mut scene, &bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!((scene.registry.count::<Model>(), scene.subtree(scene.root()).count()), (0, 1));
    }
}

/// The pointer to each value within a value.
fn pointers(value: &Value, own: &str) -> Vec<String> {
    let children: Vec<_> = match value {
        Value::Object(members) => members.iter().map(|(key, child)| (key.clone(), child)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, child)| (index.to_string(), child)).collect()
        }
        _ => Vec::new(),
    };
    children
        .into_iter()
        .flat_map(|(key, child)| pointers(child, &format!("{own}/{key}")))
        .chain([own.to_owned()])
        .collect()
}

fn load_and_draw(bytes: &[u8]) {
    let mut studio = Studio { size: [16, 16], ..Studio::new() };
    if load(&mut studio.scene, bytes).is_ok() {
        studio.draw();
    }
}

#[test]
fn no_wrong_value_anywhere_causes_a_panic() {
    for pointer in pointers(&document(), "") {
        for value in [
            json!(null),
            json!(0),
            json!(3),
            json!(4_294_967_295_u32),
            json!(-1e30),
            json!("x"),
            json!([]),
            json!({}),
        ] {
            load_and_draw(&changed(&pointer, value));
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_damaged_byte_causes_a_panic(at in any::<prop::sample::Index>(), byte: u8, is_in_header: bool) {
        let mut bytes = glb();
        let at = at.index(if is_in_header { 20 } else { bytes.len() });
        bytes[at] = byte;
        load_and_draw(&bytes);
    }
}
