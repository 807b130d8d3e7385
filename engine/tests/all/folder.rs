//! Which of the files beside a model are passed on with it.

use std::fs;

use chicane_data::Folder;
use chicane_engine::gfx::Asset;
use serde_json::json;

use crate::workshop::png;

#[test]
fn of_the_files_that_a_model_names_only_its_real_parts_are_passed_on() {
    let top = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(top.path().join(name), bytes).unwrap();
    let gltf = |buffer: &str| {
        let document = json!({
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
            "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
            "textures": [{ "source": 0 }],
            "images": [{ "uri": "diary.txt" }],
            "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
            "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
            "buffers": [{ "byteLength": 36, "uri": buffer }, { "byteLength": 1, "uri": "wallet.bin" }]
        });
        document.to_string().into_bytes()
    };
    let corners = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0].map(f32::to_le_bytes).concat();
    ["a.BIN", "wallet.bin", "diary.txt"].into_iter().for_each(|name| write(name, &corners));
    write("a.gltf", &gltf("a.BIN"));
    write("thief.gltf", &gltf("diary.txt"));
    write("a.obj", b"mtllib diary.txt\nmtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    write("a.mtl", b"newmtl m\nmap_Kd a.png\nmap_Ke wallet.bin");
    write("a.png", &png(1, &[0]));

    let folder = || Folder::beside(&top.path().join("track.json"));
    let names = |folder: &Folder| folder.files().into_keys().collect::<Vec<_>>().join(" ");
    for (model, parts) in [("a.gltf", "a.BIN a.gltf"), ("a.obj", "a.mtl a.obj a.png")] {
        let (first, second) = (folder(), folder());
        let asset = Asset::load(&first, model).unwrap();
        assert!(asset.is_same_in(&second));
        assert_eq!([names(&first), names(&second)], [parts; 2]);
        let copy = Folder::in_memory(first.files());
        assert!(asset.is_same_in(&copy));
        assert_eq!(Asset::load(&copy, model).unwrap().bounds(), asset.bounds());
    }
    let refusal = Asset::load(&folder(), "thief.gltf").err().unwrap().to_string();
    assert!(refusal.contains("`diary.txt` is not read"), "{refusal}");
}
