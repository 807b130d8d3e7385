//! Each limit on a model, just under and just over; and pictures of every format, whole and damaged.

use std::io::Cursor;

use chicane_engine::gfx::{Texture, portable_picture};
use image::ImageFormat;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::studio::seeded;
use crate::workshop::*;

/// Adds a mesh whose triangles all lie on one point, and which takes no room in the file.
fn add_blank(file: &mut Gltf, corners: usize, mode: u32) {
    let blank =
        file.push("accessors", json!({ "componentType": 5126, "count": corners, "type": "VEC3" }));
    let primitives = file.0["meshes"][0]["primitives"].as_array_mut().unwrap();
    primitives.push(json!({ "attributes": { "POSITION": blank }, "mode": mode }));
}

/// `make` gives a file that has so many of a thing.
fn holds(most: usize, what: &str, make: impl Fn(&mut Gltf, usize)) {
    let [under, over] = [most, most + 1].map(|count| {
        let mut file = Gltf::square();
        make(&mut file, count);
        file
    });
    assert_eq!(under.load().err().map(|it| it.to_string()), None, "{what}");
    assert!(over.refusal().contains(&format!("limit of {most} {what}")), "{}", over.refusal());
}

fn repeated(item: Value, count: usize) -> Value {
    vec![item; count].into()
}

#[test]
fn geometry_loads_up_to_each_limit_and_no_further() {
    holds(1_000_000, "triangles", |file, count| add_blank(file, count, 5));
    holds(8_000_000, "vertices times morph targets", |file, count| {
        file.primitive()["targets"] = repeated(json!({}), count % 1000);
        add_blank(file, 8000, 5);
        file.0["meshes"][0]["primitives"][1]["targets"] = repeated(json!({}), 1000);
    });
    holds(50_000, "meshes", |file, count| {
        file.0["meshes"][0]["primitives"] = repeated(file.primitive().clone(), count);
    });
}

#[test]
fn nodes_load_up_to_each_limit_and_no_further() {
    holds(200, "deep", |file, count| {
        let chain = (1..count).map(|child| json!({ "children": [child] }));
        file.0["nodes"] = chain.chain([json!({ "mesh": 0 })]).collect();
    });
    holds(50_000, "nodes", |file, count| {
        file.0["nodes"] = repeated(json!({ "mesh": 0 }), count);
        file.0["scenes"] = json!([]);
    });
    holds(4096, "materials", |file, count| {
        let primitive = |material| json!({ "attributes": { "POSITION": 0 }, "material": material });
        file.0["meshes"][0]["primitives"] = (0..count).map(primitive).collect();
        file.0["materials"] = repeated(json!({}), count);
    });
}

#[test]
fn textures_and_motion_load_up_to_each_limit_and_no_further() {
    holds(512, "textures", |file, count| {
        let each = |make: &dyn Fn(usize) -> Value| (0..count).map(make).collect::<Value>();
        file.0["images"] = repeated(json!({ "uri": embedded(&png(1, &[0])) }), count);
        file.0["textures"] = each(&|it| json!({ "source": it }));
        file.0["materials"] =
            each(&|it| json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": it } } }));
        file.0["meshes"][0]["primitives"] =
            each(&|it| json!({ "attributes": { "POSITION": 0 }, "material": it }));
    });
    holds(50_000, "joints", |file, count| {
        let blank =
            file.push("accessors", json!({ "componentType": 5121, "count": 4, "type": "VEC4" }));
        file.primitive()["attributes"] =
            json!({ "POSITION": 0, "JOINTS_0": blank, "WEIGHTS_0": blank });
        (file.0["nodes"][0]["skin"], file.0["skins"]) =
            (0.into(), json!([{ "joints": vec![0; count] }]));
    });
    holds(16_000_000, "numbers", |file, count| {
        file.animate(0, "weights", "STEP", &[0.0; 2]);
        file.0["accessors"][3] =
            json!({ "componentType": 5126, "count": count - 2, "type": "SCALAR" });
    });
}

#[test]
fn a_face_has_up_to_its_limit_of_corners() {
    for (count, is_refused) in [(20_000, false), (20_001, true)] {
        let corner = |n: u16| (f32::from(n) / f32::from(count) * std::f32::consts::TAU).sin_cos();
        let mut text: String =
            (0..count).map(corner).map(|(x, y)| format!("v {x} {y} 0\n")).collect();
        text.extend(["f".to_owned()].into_iter().chain((1..=count).map(|n| format!(" {n}"))));
        let refusal = load(&[("disc.obj", text.as_bytes())]).err().map(|it| it.to_string());
        assert_eq!(
            refusal.map(|it| it.contains("limit of 20000 corners")),
            is_refused.then_some(true)
        );
    }
}

#[test]
fn a_huge_claim_is_refused_before_its_memory_is_taken() {
    let (mut many, mut long, mut wide, mut copied) =
        (Gltf::square(), Gltf::square(), Gltf::square(), Gltf::square());
    add_blank(&mut many, 4_000_000_000, 4);
    long.animate(0, "scale", "LINEAR", &[1.0; 6]);
    long.0["accessors"][3] =
        json!({ "componentType": 5126, "count": 4_000_000_000_u32, "type": "VEC3" });
    // The header of a TGA that is 30,000 pixels a side.
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x30, 0x75, 0x30, 0x75, 32, 8];
    wide.0["materials"][0] =
        json!({ "pbrMetallicRoughness": { "baseColorTexture": wide.texture(&header) } });
    copied.0["meshes"][0]["primitives"] = repeated(copied.primitive().clone(), 2501);
    (copied.0["nodes"], copied.0["scenes"]) = (repeated(json!({ "mesh": 0 }), 2000), json!([]));
    let cases = [
        (many, "1000000 triangles"),
        (long, "16000000 numbers"),
        (wide, "8192 pixels a side"),
        (copied, "10000000 triangles"),
    ];
    for (file, limit) in cases {
        let mut refusal = String::new();
        let taken = allocation_counter::measure(|| refusal = file.refusal()).bytes_max;
        assert!(refusal.contains(limit) && taken < 20 << 20, "{refusal}, after {taken} bytes");
    }
}

#[test]
fn a_texture_loads_up_to_its_longest_side_and_many_large_ones_are_halved() {
    let mut file = Gltf::square();
    let with = |file: &mut Gltf, picture: &[u8]| {
        let material =
            json!({ "pbrMetallicRoughness": { "baseColorTexture": file.texture(picture) } });
        let primitive = json!({ "attributes": { "POSITION": 0 }, "material": file.push("materials", material) });
        file.0["meshes"][0]["primitives"].as_array_mut().unwrap().push(primitive);
    };
    with(&mut file, &png(8192, &[0; 8192]));
    assert_eq!(file.load().unwrap().counts().texels, 2048);
    with(&mut file, &png(8193, &[0; 8193]));
    assert!(file.refusal().contains("8193x1, over the limit of 8192"), "{}", file.refusal());

    let (mut file, large) = (Gltf::square(), png(2048, &vec![0; 2048 * 2048]));
    (0..5).for_each(|_| with(&mut file, &large));
    assert_eq!(file.load().unwrap().counts().texels, 3 * 2048 * 2048 + 2 * 1024 * 1024);
}

const PIXELS: [u32; 4] = [0xff0000, 0x00ff00, 0x0000ff, 0x123456];

/// [`PIXELS`] in each format that loses nothing.
fn pictures() -> Vec<Vec<u8>> {
    let samples: Vec<u8> =
        PIXELS.iter().flat_map(|it| it.to_be_bytes().into_iter().skip(1)).collect();
    let written = [ImageFormat::Bmp, ImageFormat::Tga, ImageFormat::WebP].map(|format| {
        let mut bytes = Cursor::new(Vec::new());
        image::write_buffer_with_format(&mut bytes, &samples, 2, 2, image::ColorType::Rgb8, format)
            .unwrap();
        bytes.into_inner()
    });
    let mut pcx = Vec::new();
    let mut writer = pcx::WriterRgb::new(&mut pcx, (2, 2), (72, 72)).unwrap();
    samples.chunks(6).for_each(|row| writer.write_row(row).unwrap());
    writer.finish().unwrap();
    [png(2, &PIXELS), pcx].into_iter().chain(written).collect()
}

#[test]
fn every_format_gives_the_same_picture_and_can_be_made_portable() {
    let expected = Texture::decode(&png(2, &PIXELS)).unwrap();
    for picture in pictures() {
        let (portable, media_type) = portable_picture(&picture).unwrap();
        assert_eq!(Texture::decode(&picture).unwrap(), expected);
        assert_eq!(
            (Texture::decode(&portable).unwrap(), media_type),
            (expected.clone(), "image/png")
        );
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_damaged_picture_causes_a_panic(
        mut picture in prop::sample::select(pictures()),
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..3),
        cut in prop::option::weighted(0.2, any::<prop::sample::Index>()),
    ) {
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut picture) = byte);
        picture.truncate(cut.map_or(usize::MAX, |it| it.index(picture.len())));
        let _ = Texture::decode(&picture);
    }
}
