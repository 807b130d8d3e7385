//! `shot`, `bench` and `view` on glTF models.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::pictures::shot;
use crate::support::{Home, shared};
use crate::xvfb::Window;

const RED: [u8; 3] = [255, 0, 0];

/// An unlit red triangle, with a camera that faces it and one that faces away.
fn home_with_model() -> Home {
    let home = Home::new();
    let corners = [-1.0_f32, -1.0, 0.0, 1.0, -0.8, 0.0, 0.0, 1.0, 0.0];
    home.write("model.bin", corners.map(f32::to_le_bytes).concat());
    let model = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0, 1, 2] }],
        "nodes": [{ "mesh": 0 }, { "name": "facing", "camera": 0, "translation": [0, 0, 3] }, { "name": "away", "camera": 0, "translation": [0, 0, -3] }],
        "cameras": [{ "type": "perspective", "perspective": { "yfov": 1.0, "znear": 0.1 } }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "materials": [{ "extensions": { "KHR_materials_unlit": {} }, "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, 1] } }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0] }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "byteLength": 36, "uri": "model.bin" }]
    });
    home.write("model.gltf", model.to_string());
    home
}

#[test]
fn an_unlit_model_is_drawn_as_its_file_says_through_the_camera_that_is_named() {
    let home = home_with_model();
    let reds = |more: &[&str]| {
        let pixels = shot(&home, &[&["model.gltf", "--size", "400x400"], more].concat()).pixels;
        let is_blend = |pixel: &[u8; 3]| *pixel != RED && pixel[0] > pixel[2];
        assert!(!pixels.iter().any(is_blend), "an edge was smoothed");
        pixels.iter().filter(|&&pixel| pixel == RED).count()
    };
    // The triangle is 1.9 m², and the view 3.28 m a side.
    let facing = reds(&["--camera", "facing"]);
    assert!(facing.abs_diff(28_295) < 150 && reds(&[]) == facing);
    assert!(reds(&["--camera", "away"]) == 0 && reds(&["--camera", "orbit"]) > 16_000);
    let (_, said) = home.expect(1, &["shot", "model.gltf", "--camera", "top", "-o", "a.png"]);
    assert!(said.contains("facing"), "{said}");
}

#[test]
fn bench_takes_a_models_cameras_in_turn() {
    let home = home_with_model();
    let triangles =
        |frames| home.json(&["bench", "model.gltf", "--frames", frames])["triangles"].clone();
    assert_eq!([triangles("1"), triangles("2")], [1, 0]);
}

#[test]
fn a_broken_model_or_no_display_is_explained() {
    let home = home_with_model();
    assert!(home.expect(1, &["view", "model.gltf"]).1.contains("chicane shot"));
    home.write("model.bin", "short");
    let (_, said) = home.expect(1, &["view", "model.gltf"]);
    assert!(said.contains("model.gltf") && said.contains("buffer"), "{said}");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_mouse_orbits_and_zooms_the_viewer() {
    let home = home_with_model();
    let mut window = Window::open(&home, &["view", "model.gltf", "--size", "640x480"]);
    let reds =
        |window: &Window| window.screenshot().pixels().iter().filter(|&&it| it == 0xff0000).count();
    window.wait_for("the model", |it| reds(it) > 20_000);
    let whole = reds(&window);
    window.xdotool(&["mousemove", "100", "200", "click", "--repeat", "4", "5"]);
    window.wait_for("a smaller model", |it| (1..whole / 2).contains(&reds(it)));
    window.xdotool(&["mousedown", "1", "mousemove", "500", "200", "mouseup", "1"]);
    window.wait_for("its back", |it| reds(it) == 0);
    window.xdotool(&["key", "Home"]);
    window.wait_for("the first view", |it| reds(it) == whole);
    window.xdotool(&["key", "Escape"]);
    window.finish();
}

#[test]
fn each_aid_draws_over_the_model_and_an_unknown_animation_is_refused() {
    let home = home_with_model();
    let picture =
        |more: &[&str]| shot(&home, &[&["model.gltf", "--size", "200x200"], more].concat());
    let mut seen = vec![picture(&[])];
    for aid in ["wireframe", "normals", "tangents", "tags", "counts"] {
        let with_aid = picture(&["--camera", "facing", "--show", aid]);
        // The only tags are its cameras, and one of those is in front of the other.
        assert!(!seen.contains(&with_aid), "{aid} shows nothing of its own");
        seen.push(with_aid);
    }
    let (_, said) = home.expect(1, &["shot", "model.gltf", "--animation", "Run", "-o", "a.png"]);
    assert!(said.contains("no animation \"Run\""), "{said}");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_viewer_shows_each_save_and_keeps_the_last_good_one() {
    let home = home_with_model();
    let mut window = Window::open(&home, &["view", "model.gltf", "--size", "640x480"]);
    let count = |window: &Window, colour| {
        window.screenshot().pixels().iter().filter(|&&it| it == colour).count()
    };
    window.wait_for("the model", |it| count(it, 0xff0000) > 20_000);
    let green = home.read("model.gltf").replace("[1,0,0,1]", "[0,1,0,1]");
    home.write("model.gltf", &green);
    window.wait_for("the saved model", |it| count(it, 0x00ff00) > 20_000);
    let whole = count(&window, 0x00ff00);
    home.write("model.gltf", &green[..40]);
    window.wait_for("the error over it", |it| (5000..whole - 500).contains(&count(it, 0x00ff00)));
    window.xdotool(&["key", "w"]);
    window.wait_for("its wireframe", |it| count(it, 0xffe14d) > 300);
    window.xdotool(&["key", "ctrl+q"]);
    window.finish();
}

fn models_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let is_model = |path: &PathBuf| {
        path.extension().is_some_and(|it| it == "glb" || it == "gltf" || it == "obj")
    };
    paths
        .flat_map(|path| {
            if path.is_dir() {
                models_in(&path)
            } else {
                Vec::from_iter(Some(path).filter(is_model))
            }
        })
        .collect()
}

#[test]
#[ignore = "needs ../shared/data"]
fn public_models_show_something() {
    let (home, models) = (Home::new(), models_in(&shared("models")));
    assert!(models.len() > 5);
    for model in models {
        if model.parent().unwrap().ends_with("glTF-Draco") {
            let (_, said) = home.expect(1, &["shot", model.to_str().unwrap(), "-o", "a.png"]);
            assert!(said.contains("KHR_draco_mesh_compression"), "{said}");
            continue;
        }
        let pixels =
            shot(&home, &[model.to_str().unwrap(), "--camera", "orbit", "--size", "64x64"]).pixels;
        let stands_out = pixels.chunks(64).flat_map(|row| {
            row.iter().filter(|it| (0..3).any(|channel| it[channel].abs_diff(row[0][channel]) > 12))
        });
        assert!(stands_out.count() > 20, "{}", model.display());
    }
}
