//! Reading OBJ and MTL, and building what they leave out.

use std::fmt::Write;

use chicane_engine::gfx::{Asset, Mesh, Transparency};
use glam::{Affine3A, Vec3};
use proptest::prelude::*;

use crate::studio::*;
use crate::workshop::*;

const SIGN: &str = "mtllib sign.mtl\no post\ng board\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n\
    vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvn 0 0 1\nusemtl Painted wood\ns 1\nf 1/1/1 2/2/1 3/3/1 4/4/1\n";
const PAINT: &str = "newmtl Painted wood\nKd 0.5 0.5 0.5\nKs 0 0 0\nNs 10\nd 1\nmap_Kd -clamp on -s 1 1 1 the sign.png\n";

/// The texture is red above and green below.
fn sign(obj: &[u8], mtl: &[u8]) -> Result<Asset, chicane_engine::gfx::LoadError> {
    load(&[
        ("sign.obj", obj),
        ("sign.mtl", mtl),
        ("textures/the sign.png", &png(1, &[0xff0000, 0x00ff00])),
    ])
}

fn meshes(text: &str) -> Vec<Mesh> {
    let (asset, mut meshes) = (load(&[("a.obj", text.as_bytes())]).unwrap(), Vec::new());
    asset.each_mesh(&asset.rest_pose(), false, |mesh| meshes.push(mesh.clone()));
    meshes
}

#[test]
fn every_untidy_form_of_a_file_shows_the_same() {
    let both = |change: &dyn Fn(&str) -> Vec<u8>| [change(SIGN), change(PAINT)];
    let obj = |from: &str, to: &str| [SIGN.replace(from, to).into_bytes(), PAINT.into()];
    let mtl = |from: &str, to: &str| [SIGN.into(), PAINT.replace(from, to).into_bytes()];
    let forms = [
        both(&|text| text.into()),
        both(&|text| format!("\u{feff}{}", text.replace('\n', " \t\r\n")).into()),
        both(&|text| text.replace('\n', "\r").into()),
        both(&|text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        both(&|text| [b"# caf\xe9\n", text.as_bytes(), b"\0"].concat()),
        obj("1/1/1 2/2/1 3/3/1 4/4/1", "-4/-4/-1 -3/-3/-1 \\\n -2/-2/-1 -1/-1/-1 # the face"),
        obj("f 1/1/1 2/2/1 3/3/1 4/4/1", "f 1/1 2/2 3/3\nf 1/1/1 3/3/1 4/4/1"),
        obj("v 1 1 0", "v 1,0 +1 0e0 255 255 255"),
        obj("vn 0 0 1", "vn -1.#IND -1.#IND -1.#IND"),
        obj("sign.mtl", r"D:\work\Sign.MTL"),
        obj("sign.mtl", "sign.mat"),
        obj("mtllib sign.mtl", ""),
        mtl("Kd 0.5 0.5 0.5", "kd 0"),
        mtl("d 1", "Tr 1"),
        mtl("the sign.png", r"C:\My Pictures\The Sign.PNG"),
    ];
    for (number, [obj, mtl]) in forms.iter().enumerate() {
        let asset = sign(obj, mtl).unwrap();
        assert!(asset.warnings().is_empty(), "form {number}: {:?}", asset.warnings());
        let names: Vec<_> = asset.nodes().iter().map(|it| (it.name.as_str(), it.parent)).collect();
        assert_eq!(names, [("post", None), ("board", Some(0))]);
        let (mut studio, _) = stage(asset);
        (studio.scene.environment.sky_light, studio.scene.environment.ground_light) =
            (Vec3::ONE, Vec3::ONE);
        let frame = studio.picture("obj");
        assert_eq!(
            [[-0.8, 0.7, 0.0], [0.8, -0.7, 0.0]].map(|it| studio.at(&frame, it)),
            [[255, 0, 0], [0, 255, 0]],
            "form {number}"
        );
    }
}

#[test]
fn a_broken_file_names_its_line_and_a_missing_library_is_only_a_warning() {
    let cases = [
        (SIGN.replace("4/4/1", "5/4/1"), "line 15: the face uses vertex 5, but there are 4"),
        (SIGN.replace("v 1 1 0", "v 1 \\\n 1 0\nv one 1 0"), "line 8: `one` is not a number"),
        (SIGN.replace("v 1 1 0", "v 1 1"), "line 6: `v` needs 3 numbers"),
        ("v 0 0 0\nv 1 0 0\nl 1 2".to_owned(), "no triangles"),
    ];
    for (text, cause) in cases {
        let message = sign(text.as_bytes(), PAINT.as_bytes()).err().expect(cause).to_string();
        assert!(message.contains(cause), "{message}");
    }
    let alone = load(&[("sign.obj", SIGN.as_bytes())]).unwrap();
    assert_eq!(alone.warnings(), ["the material library `sign.mtl` is not there"]);
    let glass = sign(SIGN.as_bytes(), PAINT.replace("d 1", "d 0.3").as_bytes()).unwrap();
    assert_eq!(
        (glass.materials()[0].1.transparency, glass.materials()[0].1.opacity),
        (Transparency::Blended, 0.3)
    );
}

#[test]
fn a_map_of_opacity_cuts_holes_where_it_is_dark() {
    for (colours, expected) in [("map_Kd red.png", [255, 0, 0]), ("Kd 0 0 1", [0, 0, 255])] {
        let paint = format!("newmtl Painted wood\nKs 0 0 0\n{colours}\nmap_d mask.png\n");
        let (red, mask) = (png(1, &[0xff0000]), png(1, &[0xffffff, 0xffffff, 0, 0]));
        let files = [
            ("sign.obj", SIGN.as_bytes()),
            ("sign.mtl", paint.as_bytes()),
            ("red.png", &red),
            ("mask.png", &mask),
        ];
        let (mut studio, _) = stage(load(&files).unwrap());
        (studio.scene.environment.sky_light, studio.scene.environment.ground_light) =
            (Vec3::ONE, Vec3::ONE);
        let frame = studio.draw();
        let [above, below, beside] =
            [[0.0, 0.5, 0.0], [0.0, -0.5, 0.0], [1.2, -0.5, 0.0]].map(|it| studio.at(&frame, it));
        assert_near(above, expected, 8);
        assert_near(below, beside, 8);
    }
}

#[test]
fn a_concave_face_covers_its_own_area_and_no_more() {
    // A U, which no fan from its first corner covers.
    let corners = [(0, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)];
    let text: String = corners.map(|(x, y)| format!("v {x} {y} {x}\n")).concat();
    let [mesh] = &meshes(&format!("{text}f 1 2 3 4 5 6 7 8"))[..] else { panic!() };
    let area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|index| mesh.vertices[index as usize].position);
        (b - a).cross(c - a).z / 2.0
    };
    assert!(mesh.triangles.iter().all(|it| area(it) >= 0.0));
    assert_eq!(mesh.triangles.iter().map(area).sum::<f32>(), 7.0);
}

#[test]
fn smoothing_rounds_a_gentle_ridge_and_leaves_a_sharp_one() {
    let ridge_normals = |height: f32, smoothing: &str| {
        let text = format!(
            "v -1 0 0\nv 0 {height} 1\nv 0 {height} -1\nv 1 0 0\ns {smoothing}\nf 1 2 3\nf 4 3 2"
        );
        let ridge = meshes(&text).remove(0).vertices.into_iter().filter(|it| it.position.x == 0.0);
        ridge.map(|it| it.normal.abs_diff_eq(Vec3::Y, 1e-6)).collect::<Vec<_>>()
    };
    assert_eq!(ridge_normals(0.3, "1"), [true; 2]);
    assert_eq!(ridge_normals(1.0, "1"), [false; 4]);
    assert_eq!(ridge_normals(0.3, "off"), [false; 2]);
}

/// A ball of radius 1, as an OBJ file.
fn ball_text(cells: u32, smoothing: &str) -> String {
    let (mesh, mut text) = (ball(cells), format!("s {smoothing}\n"));
    for Vec3 { x, y, z } in mesh.vertices.iter().map(|it| (it.position * 1e4).round() / 1e4) {
        writeln!(text, "v {x} {y} {z}").unwrap();
    }
    mesh.triangles
        .iter()
        .for_each(|[a, b, c]| writeln!(text, "f {} {} {}", a + 1, b + 1, c + 1).unwrap());
    text
}

#[test]
fn a_far_model_is_drawn_with_few_triangles_and_keeps_its_outline() {
    for smoothing in ["1", "off"] {
        let asset = load(&[("ball.obj", ball_text(64, smoothing).as_bytes())]).unwrap();
        let (all, flat) =
            (asset.counts().triangles, asset.flattened(|_| true, Affine3A::IDENTITY, |_| None));
        assert!(flat.details.len() > 2);
        let (mut studio, _) = stage(asset);
        (studio.scene.environment.sky_light, studio.scene.environment.ground_light) =
            (Vec3::ONE, Vec3::ONE);
        let mut seen_from = |distance: f32, detail_error: f32| {
            studio.look([0.0, 0.0, distance], [0.0; 3]);
            studio.settings.detail_error = detail_error;
            (studio.triangles_in_view(), count(&studio.draw(), |pixel| pixel != BLACK) as f32)
        };
        let (full, coarse) = (seen_from(15.0, 0.0), seen_from(15.0, 1.0));
        assert!(full.0 == all && coarse.0 < all / 10, "{full:?} {coarse:?}");
        assert!((0.9..1.02).contains(&(coarse.1 / full.1)), "{full:?} {coarse:?}");
    }
}

fn mutated(text: &str, changes: &[(prop::sample::Index, &str)]) -> Vec<u8> {
    let mut words: Vec<_> = text.split_inclusive([' ', '\n', '/']).map(str::to_owned).collect();
    for (which, word) in changes {
        let old = which.get_mut(&mut words);
        *old = format!("{word}{}", old.chars().next_back().unwrap());
    }
    words.concat().into_bytes()
}

fn changes() -> impl Strategy<Value = Vec<(prop::sample::Index, &'static str)>> {
    let words = vec![
        "",
        "0",
        "-1",
        "2",
        "1e38",
        "1e-40",
        "nan",
        "inf",
        "-9223372036854775808",
        "#",
        "\\",
        "\u{1b}",
        "é",
        "f",
        "v",
        "vt",
        "g",
        "usemtl",
        "newmtl",
        "mtllib",
        "Kd",
        "bump",
        "map_Ke",
        "-o",
        "-bm",
        "..",
    ];
    prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(words)), 0..4)
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn no_wrong_word_causes_a_panic(in_obj in changes(), in_mtl in changes()) {
        let paint = format!("{PAINT}bump -bm 2 the sign.png\n");
        exercise(sign(&mutated(SIGN, &in_obj), &mutated(&paint, &in_mtl)));
    }

    #[test]
    fn no_tangle_of_faces_causes_a_panic(
        points in prop::collection::vec([-2_i8..3, -2..3, -2..3], 12),
        faces in prop::collection::vec(prop::collection::vec(1..=12, 3..9), 1..40),
        scale in prop::sample::select(vec![1.0, 1e-20, 1e11, 1e38]),
    ) {
        let mut text = "usemtl Painted wood\ns 1\n".to_owned();
        for [x, y, z] in points.iter().map(|point| point.map(|it| f64::from(it) * scale)) {
            writeln!(text, "v {x:e} {y:e} {z:e}\nvt {x:e} {z:e}").unwrap();
        }
        for face in faces {
            writeln!(text, "f {}", face.iter().map(|it| format!("{it}/{it} ")).collect::<String>()).unwrap();
        }
        exercise(sign(text.as_bytes(), b"newmtl Painted wood\nbump the sign.png"));
    }
}
