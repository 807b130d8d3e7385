//! Reading glTF and GLB.

use chicane_engine::gfx::{Asset, Beam, Role};
use glam::{Vec3, vec3};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::studio::*;
use crate::workshop::*;

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];

/// A square, red on the left and green on the right, a metre to the right of a camera's axis.
fn document() -> Gltf {
    let mut file = Gltf::square();
    file.0["materials"][0]["pbrMetallicRoughness"] =
        json!({ "baseColorTexture": file.texture(&png(2, &[0xff0000, 0x00ff00])) });
    file.0["textures"][0]["sampler"] = file.push("samplers", json!({ "wrapS": 33071 })).into();
    file.0["materials"][0]["extras"] = json!(["any", { "thing": 1.5 }]);
    file.0["scenes"] = json!([{ "nodes": [0, 2] }]);
    file.0["nodes"] = json!([{ "translation": [1, 0, 0], "children": [1] }, { "mesh": 0 }, { "name": "eye", "camera": 0, "translation": [0, 0, 4] }]);
    file.0["cameras"] =
        json!([{ "type": "perspective", "perspective": { "yfov": 0.9, "znear": 0.1 } }]);
    file
}

fn glb(Gltf(mut document): Gltf) -> Vec<u8> {
    document["buffers"][0] = json!({ "byteLength": 48 });
    let text = document.to_string();
    let text = format!("{text}{}", " ".repeat(text.len().next_multiple_of(4) - text.len()));
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let header = [*b"glTF", length(2), length(76 + text.len()), length(text.len()), *b"JSON"];
    [header.as_flattened(), text.as_bytes(), &length(48), b"BIN\0", bytemuck::cast_slice(&SQUARE)]
        .concat()
}

/// The file lies in `models`, beside `the square.bin`.
fn load_beside(bytes: &[u8]) -> Result<Asset, chicane_engine::gfx::LoadError> {
    load(&[("models/model", bytes), ("models/the square.bin", bytemuck::cast_slice(&SQUARE))])
}

fn changed(Gltf(mut document): Gltf, pointer: &str, value: Value) -> Vec<u8> {
    *document.pointer_mut(pointer).unwrap() = value;
    document.to_string().into_bytes()
}

/// The same square in each way that accessors and primitives can give it.
fn other_layouts() -> Vec<Gltf> {
    let [mut interleaved, mut sparse, mut quantised, mut fan, mut mirrored] =
        [(); 5].map(|()| document());
    let pairs = SQUARE.chunks(3).zip(SQUARE_UVS.chunks(2)).flat_map(|(at, uv)| [at, uv].concat());
    let view = interleaved.view(bytemuck::cast_slice(&pairs.collect::<Vec<_>>()));
    interleaved.0["bufferViews"][view]["byteStride"] = 20.into();
    for (accessor, offset) in [(0, 0), (1, 12)] {
        interleaved.0["accessors"][accessor]["bufferView"] = view.into();
        interleaved.0["accessors"][accessor]["byteOffset"] = offset.into();
    }

    let (places, values) =
        (sparse.view(&[1, 3]), sparse.view(bytemuck::cast_slice(&[1.0_f32, 1.0, 1.0, 0.0])));
    sparse.0["accessors"][1] = json!({ "componentType": 5126, "count": 4, "type": "VEC2", "sparse": {
        "count": 2, "indices": { "bufferView": places, "componentType": 5121 }, "values": { "bufferView": values }
    } });

    let bytes = quantised.accessor("VEC3", 5120, 4, &SQUARE.map(|it| (it * 127.0) as i8 as u8));
    quantised.0["accessors"][bytes]["normalized"] = true.into();
    quantised.primitive()["attributes"]["POSITION"] = bytes.into();
    quantised.0["extensionsRequired"] = json!(["KHR_mesh_quantization"]);

    fan.primitive()["indices"] = fan.accessor("SCALAR", 5121, 4, &[0, 1, 3, 2]).into();
    fan.primitive()["mode"] = 6.into();

    // Mirrored by its node, and back again by its texture.
    mirrored.0["nodes"][1]["scale"] = json!([-1, 1, 1]);
    mirrored.0["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        json!({ "KHR_texture_transform": { "scale": [-1, 1], "offset": [1, 0] } });
    vec![interleaved, sparse, quantised, fan, mirrored]
}

#[test]
fn every_form_of_a_file_shows_the_same_through_its_own_camera() {
    let from_windows = format!("\u{feff}{:#}\r\n", document().0).replace('\n', "\r\n");
    let uris = [
        "the%20square.bin",
        "./The Square.BIN",
        r"C:\Users\me\the square.bin",
        "../models/the square.bin",
    ];
    let files =
        [glb(document()), from_windows.into_bytes(), changed(document(), "/scenes", json!([{}]))]
            .into_iter()
            .chain([changed(document(), "/accessors/0/count", json!(4.0))])
            .chain(uris.map(|uri| changed(document(), "/buffers/0/uri", uri.into())))
            .chain(other_layouts().into_iter().map(|file| file.0.to_string().into_bytes()));
    for (number, bytes) in files.enumerate() {
        let asset = load_beside(&bytes).unwrap();
        let eye = asset.nodes().iter().position(|node| node.name == "eye").unwrap();
        let (camera, placement) =
            (asset.nodes()[eye].camera.unwrap(), asset.rest_pose().placements[eye]);
        let mut studio = Studio { camera, placement, ..stage(asset).0 };
        let frame = studio.picture("gltf");
        assert_eq!(
            [-0.1, 0.1, 1.9].map(|x| studio.at(&frame, [x, 0.9, 0.0])),
            [BLACK, RED, GREEN],
            "form {number}"
        );
    }
}

#[test]
fn a_broken_file_names_the_cause() {
    let changed = |pointer, value| changed(document(), pointer, value);
    let mut draco = document();
    draco.0["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    let cases = [
        (changed("/accessors/0/count", json!(400)), "accessor 0 does not fit"),
        (changed("/accessors/1/type", json!("MAT4")), "accessor 1 is of the wrong type"),
        (changed("/bufferViews/0/byteLength", json!(9000)), "buffer view 0 runs past"),
        (changed("/nodes/1", json!({ "children": [0] })), "no triangles"),
        (changed("/nodes/0/children", json!([1, 1])), "node 1 is in the scene twice"),
        (changed("/nodes/1/mesh", json!(7)), "mesh 7 is used, but is not there"),
        (changed("/nodes/0/translation", json!("far")), "`nodes[0].translation` is wrong"),
        (changed("/buffers/0/uri", json!("gone.bin")), "`gone.bin` is not there"),
        (changed("/buffers/0/uri", json!("../../secret.bin")), "lies outside the folder"),
        (changed("/buffers/0/uri", json!("/secret.bin")), "lies outside the folder"),
        (changed("/buffers/0/uri", json!("https://example.com/quad.bin")), "is an address"),
        (changed("/asset/version", json!("1.0")), "it is glTF 1"),
        (draco.0.to_string().into_bytes(), "KHR_draco_mesh_compression"),
        (Vec::new(), "the file is empty"),
        (b"MZ\0\0".to_vec(), "not glTF, GLB or OBJ"),
        (glb(document())[..200].to_vec(), "not as long as its header says"),
        (b"{\n\"asset\": ".to_vec(), "line 2"),
    ];
    for (bytes, cause) in cases {
        let message = load_beside(&bytes).err().expect(cause).to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_texture_that_cannot_be_had_gives_a_placeholder_and_a_warning() {
    for (uri, cause) in [
        ("gone\u{1b}[2J.png", "is not there"),
        ("../../a.png", "lies outside"),
        ("the square.bin", "is not PNG"),
    ] {
        let asset = load_beside(&changed(document(), "/images/0/uri", uri.into())).unwrap();
        let [warning] = asset.warnings() else { panic!("{:?}", asset.warnings()) };
        assert!(warning.contains(cause) && !warning.contains(char::is_control), "{warning}");
        assert!(count(&stage(asset).0.draw(), |pixel| pixel == [0xff, 0x30, 0xd0]) > 500);
    }
}

#[test]
fn alpha_is_ignored_cut_or_blended_as_the_mode_says() {
    for (mode, alpha, level) in
        [("OPAQUE", 0.1, 255), ("MASK", 0.4, 0), ("MASK", 0.6, 255), ("BLEND", 0.5, 128)]
    {
        let mut file = Gltf::square();
        file.0["materials"][0]["alphaMode"] = mode.into();
        file.0["materials"][0]["pbrMetallicRoughness"] =
            json!({ "baseColorFactor": [1, 1, 1, alpha] });
        let (mut studio, _) = stage(file.load().unwrap());
        let frame = studio.draw();
        assert_near(studio.at(&frame, [0.3, 0.1, 0.0]), [level; 3], 2);
    }
}

/// A lit square whose left half is bent to the right, and whose right half is bent upwards.
fn embossed() -> Gltf {
    let mut file = Gltf::square();
    let map = [[0xda80da, 0xda80da, 0x80dada, 0x80dada]; 4];
    file.0["materials"] = json!([{ "normalTexture": file.texture(&png(4, map.as_flattened())), "doubleSided": true }]);
    file
}

#[test]
fn a_normal_map_turns_each_pixel_towards_the_light_however_the_surface_is_laid() {
    let (mut given, mut turned, mut mirrored) = (embossed(), embossed(), embossed());
    given.primitive()["attributes"]["NORMAL"] =
        given.floats("VEC3", &[0., 0., 1.].repeat(4)).into();
    given.primitive()["attributes"]["TANGENT"] =
        given.floats("VEC4", &[1., 0., 0., 1.].repeat(4)).into();
    turned.0["nodes"][0]["rotation"] = json!([0, 0, 1, 1]);
    mirrored.primitive()["attributes"]["TEXCOORD_0"] =
        mirrored.floats("VEC2", &[1., 1., 0., 1., 1., 0., 0., 0.]).into();
    // Each has where its texture's right and its texture's top lie.
    let (x, y) = (Vec3::X, Vec3::Y);
    for (file, right, up) in [(embossed(), x, y), (given, x, y), (turned, y, -x), (mirrored, -x, y)]
    {
        for (from, levels) in [(right, [255, 180]), (up, [180, 255]), (-right, [0, 180])] {
            let (mut studio, _) = stage(file.load().unwrap());
            studio.light(Beam::Directional, Vec3::ONE, (from + Vec3::Z).into());
            let frame = studio.picture("normal map");
            for (side, level) in [-0.5, 0.5].into_iter().zip(levels) {
                assert_near(
                    studio.at(&frame, (right * side).into()),
                    [level; 3],
                    if level == 0 { 24 } else { 4 },
                );
            }
        }
    }
}

#[test]
fn a_glow_map_lights_only_its_own_parts_in_the_dark() {
    let mut file = Gltf::square();
    let map = file.texture(&png(4, &[0, 0, 0xff0000, 0xff0000]));
    file.0["materials"] = json!([{ "emissiveTexture": map, "emissiveFactor": [1, 1, 1] }]);
    let (mut studio, _) = stage(file.load().unwrap());
    let frame = studio.draw();
    assert_eq!([-0.5, 0.5].map(|x| studio.at(&frame, [x, 0.0, 0.0])), [BLACK, RED]);
}

#[test]
fn a_mesh_named_as_a_collider_is_hit_and_not_seen() {
    let mut file = Gltf::square();
    file.0["nodes"] = json!([{ "mesh": 0, "children": [1] }, { "name": "UCX_wall", "mesh": 0, "scale": [-3, 1, 1] }]);
    let asset = file.load().unwrap();
    let solid = asset.solid(2).unwrap();
    assert_eq!(
        (asset.bounds().max.x, solid.positions.len(), solid.positions[0].x.abs()),
        (1.0, 4, 3.0)
    );
    let [a, b, c] = solid.triangles[0].map(|index| solid.positions[index as usize]);
    assert!((b - a).cross(c - a).z > 0.0, "mirroring turned it inside out");
}

/// The square's top edge is on a joint, and a morph target pushes its right edge out.
fn puppet() -> Gltf {
    let mut file = Gltf::square();
    file.0["scenes"] = json!([{ "nodes": [0, 1] }]);
    // A skin takes no notice of where its own node is.
    file.0["nodes"] = json!([{ "mesh": 0, "skin": 0, "translation": [50, 0, 0] }, { "children": [2] }, { "translation": [0, 1, 0] }]);
    let binds =
        [glam::Mat4::IDENTITY, glam::Mat4::from_translation(-Vec3::Y)].map(|it| it.to_cols_array());
    file.0["skins"] = json!([{ "joints": [1, 2], "inverseBindMatrices": file.floats("MAT4", binds.as_flattened()) }]);
    let joints = file.accessor("VEC4", 5121, 4, &[0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]);
    file.primitive()["attributes"]["JOINTS_0"] = joints.into();
    file.primitive()["attributes"]["WEIGHTS_0"] =
        file.floats("VEC4", &[1., 0., 0., 0.].repeat(4)).into();
    file.primitive()["targets"] =
        json!([{ "POSITION": file.floats("VEC3", &[0., 0., 0., 2., 0., 0.].repeat(2)) }]);
    file.animate(2, "translation", "LINEAR", &[0., 1., 0., 0., 3., 0.]);
    file.animate(0, "weights", "LINEAR", &[0., 1.]);
    file.animate(2, "translation", "STEP", &[0., 0., 0., 0., 0., 0.]);
    file
}

#[test]
fn skins_and_morph_targets_move_what_is_drawn_and_animations_that_do_not_clash_play_together() {
    let (mut studio, mut figure) = stage(puppet().load().unwrap());
    assert_eq!(puppet().load().unwrap().default_clips(), [0, 1]);
    let points = [[0.0, 0.5, 0.0], [0.0, 1.8, 0.0], [1.8, -0.5, 0.0], [2.2, 0.0, 0.0]];
    for (clips, seconds, covered) in [
        (&[0, 1][..], 0.0, [true, false, false, false]),
        (&[0, 1], 1.0, [true, true, true, false]),
        (&[0], 3.0, [true, true, false, false]),
        (&[2], 1.0, [false; 4]),
    ] {
        figure.pose(&mut studio.scene, clips, seconds);
        let frame = studio.picture("puppet");
        assert_eq!(
            points.map(|it| studio.at(&frame, it) == WHITE),
            covered,
            "{clips:?} at {seconds} s"
        );
    }
}

#[test]
fn a_triangle_that_is_folded_away_at_rest_shows_once_it_is_morphed_and_is_never_hit() {
    let mut file = Gltf::square();
    // The square's last corner starts on its second, which folds one of its two triangles.
    let folded = file.floats("VEC3", &[&SQUARE[..9], &SQUARE[3..6]].concat());
    let shifts = file.floats("VEC3", &[&[0.0; 9][..], &[0.0, 2.0, 0.0]].concat());
    file.primitive()["attributes"]["POSITION"] = folded.into();
    file.primitive()["targets"] = json!([{ "POSITION": shifts }]);
    file.animate(0, "weights", "STEP", &[1.0, 1.0]);
    assert_eq!(file.load().unwrap().solid(9).unwrap().triangles.len(), 1);
    let (mut studio, mut figure) = stage(file.load().unwrap());
    for (clips, is_shown) in [(&[][..], false), (&[0], true)] {
        figure.pose(&mut studio.scene, clips, 0.0);
        let frame = studio.picture("unfolded");
        assert_eq!(studio.at(&frame, [0.6, 0.6, 0.0]) == WHITE, is_shown);
    }
}

#[test]
fn a_node_follows_each_kind_of_key_and_carries_what_is_attached() {
    let cases: [(_, _, &[f32], _); 5] = [
        ("translation", "STEP", &[1., 0., 0., 9., 0., 0.], vec3(2.0, 0.0, 0.0)),
        ("translation", "LINEAR", &[1., 0., 0., 9., 0., 0.], vec3(4.0, 0.0, 0.0)),
        // It leaves at 4 m/s and comes to rest at 8 m: 2 × 0.140625 × 4 + 0.15625 × 8.
        (
            "translation",
            "CUBICSPLINE",
            &[0., 0., 0., 0., 0., 0., 0., 4., 0., 0., 0., 0., 0., 8., 0., 0., 0., 0.],
            vec3(1.0, 2.375, 0.0),
        ),
        (
            "rotation",
            "LINEAR",
            &[0., 0., 0., 1., 0., 0., -0.866_025_4, -0.5],
            vec3(0.866_025_4, 0.5, 0.0),
        ),
        ("scale", "LINEAR", &[1., 1., 1., 5., 1., 1.], vec3(2.0, 0.0, 0.0)),
    ];
    for (path, blend, values, expected) in cases {
        let mut file = Gltf::square();
        file.0["nodes"] = json!([{ "mesh": 0, "children": [1] }, { "translation": [1, 0, 0] }]);
        file.animate(0, path, blend, values);
        let (mut studio, mut figure) = stage(file.load().unwrap());
        let root = studio.scene.root();
        let tip = figure.attach(&mut studio.scene, root, 1, Role::Group);
        figure.pose(&mut studio.scene, &[0], 0.5);
        let reached = Vec3::from(studio.scene.world_transform(tip).translation);
        assert!(reached.abs_diff_eq(expected, 1e-4), "{path} {blend}: {reached}");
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

/// With something of everything.
fn busy() -> Gltf {
    let (mut file, sparse) = (
        puppet(),
        json!({ "count": 1, "indices": { "bufferView": 3, "componentType": 5121 }, "values": { "bufferView": 0 } }),
    );
    let mut map = file.texture(&png(1, &[0x8080ff]));
    map["extensions"] =
        json!({ "KHR_texture_transform": { "scale": [2, 2], "rotation": 1, "texCoord": 0 } });
    let base = json!({ "baseColorTexture": map, "metallicRoughnessTexture": { "index": 0 }, "roughnessFactor": 0.5 });
    file.0["materials"] = json!([{ "name": "a", "pbrMetallicRoughness": base, "normalTexture": map, "alphaMode": "MASK", "alphaCutoff": 0.5 }]);
    file.0["accessors"][0]["sparse"] = sparse;
    file.0["nodes"][1]["mesh"] = 0.into();
    file.0["nodes"][1]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 0 } } });
    file
}

#[test]
fn no_wrong_value_anywhere_causes_a_panic() {
    let wrong = json!([null, 0, 3, 4_294_967_295_u32, u64::MAX, -1e30, "\u{1b}x", [], {}]);
    for file in [document(), busy()] {
        assert!(file.load().is_ok());
        for pointer in pointers(&file.0, "") {
            for value in wrong.as_array().unwrap() {
                exercise(load_beside(&changed(file.clone(), &pointer, value.clone())));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_damaged_byte_causes_a_panic(at in any::<prop::sample::Index>(), byte: u8, is_in_header: bool) {
        let mut bytes = glb(document());
        let at = at.index(if is_in_header { 20 } else { bytes.len() });
        bytes[at] = byte;
        exercise(load_beside(&bytes));
    }

    #[test]
    fn no_number_in_any_buffer_causes_a_panic(
        which in any::<prop::sample::Index>(),
        numbers in prop::collection::vec(prop_oneof![prop::num::f32::ANY, -2.0_f32..2.0, Just(0.0)], 32),
    ) {
        let mut file = busy();
        let which = which.index(file.0["buffers"].as_array().unwrap().len());
        file.0["buffers"][which]["uri"] = embedded(bytemuck::cast_slice(&numbers)).into();
        exercise(file.load());
    }
}
