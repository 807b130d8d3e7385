//! Models, from their files to a picture, and songs.

use std::sync::{Arc, LazyLock};

use chicane_content::{models, sounds};
use chicane_data::{Files, Folder};
use chicane_engine::Frame;
use chicane_engine::song::Song;
use chicane_view::{Aid, ModelView, Quality};
use glam::Vec2;
use serde_json::Value;

use super::mutate::{mutate_bytes, mutate_rest};
use super::samples::{self, MODELS};
use super::{Reader, numbered, pick};
use crate::audio::wav;

static OLD_FILES: LazyLock<Files> = LazyLock::new(samples::files);

/// Each file that is damaged, with the model that it is a part of.
const PARTS: [[&str; 2]; 6] = [
    ["a.gltf", "a.gltf"],
    ["a.bin", "a.gltf"],
    ["a.glb", "a.glb"],
    ["a.obj", "a.obj"],
    ["a.mtl", "a.obj"],
    ["a.png", "a.obj"],
];

/// The glTF is an old model's, which has a skin, an animation and a texture.
static FILES: LazyLock<Files> = LazyLock::new(|| {
    let folder = Folder::in_memory(OLD_FILES.clone());
    let name = MODELS.into_iter().find(|name| name.ends_with(".iqm")).unwrap();
    let glb = models::convert(&mut models::Textures::new(&folder, name), &Default::default())
        .unwrap()
        .glb;
    let parts = gltf::Glb::from_slice(&glb).unwrap();
    let mut json: Value = serde_json::from_slice(&parts.json).unwrap();
    json["buffers"][0]["uri"] = "a.bin".into();
    let obj = "mtllib a.mtl\no tag\nusemtl m\nv 0 0 0 1 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvn 0 0 1\ns 1\nf 1/1/1 2/1/1 -2/1/1 4/1/1\n";
    let mtl = "newmtl m\nKd 1 0.5 0\nNs 20\nd 0.9\nmap_Kd -s 2 2 1 -clamp on a.png\nbump a.png\n";
    let mut png = Vec::new();
    Frame::new(4, 4).write_png(&mut png).unwrap();
    let files = [
        json.to_string().into_bytes(),
        parts.bin.unwrap().into_owned(),
        glb.clone(),
        obj.into(),
        mtl.into(),
        png,
    ];
    PARTS.iter().zip(files).map(|([name, _], bytes)| ((*name).to_owned(), bytes.into())).collect()
});

/// Draws `model`, with other bytes in one of its files.
fn show(files: &Files, [part, model]: [&str; 2], bytes: &[u8]) -> bool {
    let mut files = files.clone();
    files.insert(part.to_owned(), bytes.into());
    // Loading catches a panic, and says only this.
    let loaded = models::load(&Folder::in_memory(files), model);
    let Ok(model) = loaded.map_err(|why| assert_ne!(why, "it is damaged")) else { return false };
    let clips = model.asset.default_clips();
    let mut view = ModelView::new(model, clips, (Vec2::ZERO, 1.0), Quality::Low.settings());
    (view.seconds, view.aids) = (0.07, vec![Aid::Joints, Aid::Tangents]);
    view.draw(None, &mut Frame::new(48, 48));
    true
}

pub(super) const MODEL: Reader = Reader {
    name: "model",
    seeds: || numbered(PARTS.map(|[name, _]| FILES[name].to_vec())),
    damage: |input, rng| mutate_rest(input, &Value::Null, rng),
    read: |input| {
        let (names, file) = pick(&PARTS, input);
        show(&FILES, *names, file)
    },
};

pub(super) const OLD_MODEL: Reader = Reader {
    name: "old_model",
    seeds: || numbered(MODELS.map(|name| OLD_FILES[name].to_vec())),
    damage: |input, rng| mutate_rest(input, &Value::Null, rng),
    read: |input| {
        let (name, file) = pick(&MODELS, input);
        show(&OLD_FILES, [name; 2], file)
    },
};

pub(super) const SONG: Reader = Reader {
    name: "song",
    seeds: || vec![wav::tone(440.0, 0.005, &[("INAM", "Title")])],
    damage: mutate_bytes,
    read: |file| {
        let decode = || {
            let mut song = Song::from_bytes(Arc::from(file))?;
            (0..20).try_for_each(|_| song.next_block().map(drop))
        };
        sounds::catch_decoder_panic(decode).is_ok()
    },
};
