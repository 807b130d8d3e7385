//! Against other programs: `mm3d`, `assimp`, and Khronos's validator.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use chicane_data::Folder;
use chicane_legacy::Options;
use glam::{Vec3, Vec4};

use crate::player::{Glb, Moment, gap, samples_with};
use crate::samples::{self, MODELS, damaged};

const PUBLIC: [&str; 4] = [
    "assimp/MD2/sydney.md2",
    "assimp/MD5/SimpleCube.md5mesh",
    "raylib/guy.iqm",
    "mm3d/model_equal_test.mm3d",
];

fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/models").join(path)
}

fn open(path: &Path) -> Glb {
    let name = path.file_name().unwrap().to_str().unwrap();
    Glb::convert(&Folder::beside(path), name, &Options::default())
        .unwrap_or_else(|cause| panic!("{name}: {cause}"))
}

fn run(command: &mut Command) {
    let output = command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    let said = [output.stdout, output.stderr].concat();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&said));
}

/// The file that `mm3d` makes of a model, beside it.
fn exported(path: &Path, ending: &str) -> PathBuf {
    let mut command = Command::new("mm3d");
    command.args(["--convert", ending]).arg(path).env("QT_QPA_PLATFORM", "offscreen");
    run(command.env("HOME", path.parent().unwrap()));
    path.with_extension(ending)
}

/// The widest gap between two models' vertices, and between their `tag`s, at each pair of moments.
fn widest_gap(models: [&Glb; 2], tag: &str, moments: &[[Moment; 2]]) -> f32 {
    let at = |&[ours, theirs]: &[Moment; 2]| {
        let tags = models[0].tag(tag, ours).w_axis.distance(models[1].tag(tag, theirs).w_axis);
        gap(&models[0].corners(ours), &models[1].corners(theirs)).max(tags)
    };
    moments.iter().map(at).reduce(f32::max).unwrap()
}

fn frames<'a>(clips: [&'a str; 2], count: usize) -> impl Iterator<Item = [Moment<'a>; 2]> {
    (0..count).map(move |frame| clips.map(|clip| Some((clip, frame))))
}

/// The file is what File, Export in `mm3d` 1.3.13 made of `plain.mm3d`.
#[test]
fn keys_on_joints_are_blended_as_mm3d_blends_them() {
    let files = samples_with(&[("exported.iqe", include_bytes!("samples/exported.iqe"))]);
    let [own, theirs] =
        ["mm3d/plain.mm3d", "exported.iqe"].map(|name| Glb::of(files.clone(), name).unwrap());
    let moments = Vec::from_iter(frames(["bend"; 2], 2).chain(frames(["sway"; 2], 5)));
    let widest = widest_gap([&own, &theirs], "tag_tip", &moments);
    println!("post.mm3d: its animated IQE is within {widest}");
    assert!(widest < 1e-4, "{widest}");
}

#[test]
#[ignore = "needs mm3d and ../shared/data"]
fn an_mm3d_model_and_the_iqe_and_md3_made_of_it_agree() {
    let (home, public) = (tempfile::tempdir().unwrap(), fs::read(shared(PUBLIC[3])).unwrap());
    // Each animation's name in the MM3D and in the MD3, and its frames.
    let post = Vec::from_iter(frames(["morph", "morph"], 2).chain(frames(["bend", "morph"], 2)));
    let both =
        Vec::from_iter(frames(["updown 2", "updown"], 20).chain(frames(["rotate 2", "rotate"], 8)));
    // Its frames were made from its skeletal animations.
    let both = Vec::from_iter(both.into_iter().chain(frames(["updown"; 2], 20)));
    for (name, bytes, tag, moments) in [
        ("post.mm3d", &*samples::files()["mm3d/plain.mm3d"], "tag_tip", post),
        ("public.mm3d", &public, "Point 1", both),
    ] {
        let path = home.path().join(name);
        fs::write(&path, bytes).unwrap();
        let [own, iqe, md3] =
            [path.clone(), exported(&path, "iqe"), exported(&path, "md3")].map(|it| open(&it));
        // From the command line, it writes no animation to IQE, and only those of frames to MD3.
        let gaps =
            [widest_gap([&own, &iqe], tag, &[[None; 2]]), widest_gap([&own, &md3], tag, &moments)];
        println!("{name}: its IQE is within {}, and its MD3 within {}", gaps[0], gaps[1]);
        // It rounds to a 64th, and cuts a negative coordinate by one more.
        assert!(gaps[0] < 1e-4 && gaps[1] < 1.5 * 3_f32.sqrt() / 64.0, "{name}: {gaps:?}");
    }
}

#[test]
#[ignore = "needs assimp and ../shared/data"]
fn first_frames_agree_with_assimps() {
    let home = tempfile::tempdir().unwrap();
    let own = ["md2/post.md2", "md3/post.md3"].map(|name| {
        fs::write(home.path().join(&name[4..]), &samples::files()[name]).unwrap();
        home.path().join(&name[4..])
    });
    for path in PUBLIC[..3].iter().map(|it| shared(it)).chain(own) {
        let obj = home.path().join("theirs.obj");
        run(Command::new("assimp").arg("export").args([&path, &obj]));
        let text = fs::read_to_string(obj).unwrap();
        let rows = text.lines().filter_map(|line| line.strip_prefix("v "));
        let rows = rows
            .map(|row| Vec::from_iter(row.split_whitespace().map(|it| it.parse::<f32>().unwrap())));
        // It stands a model up, but leaves it facing X.
        let theirs: Vec<_> = rows.map(|it| Vec3::new(-it[2], it[1], it[0])).collect();
        let widest = gap(&open(&path).corners(None), &theirs);
        println!("{}: within {widest}", path.display());
        assert!(widest < 1e-4, "{}: {widest}", path.display());
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn public_models_keep_their_animations_and_tangents() {
    let sydney = open(&shared(PUBLIC[0]));
    assert_eq!(sydney.clips()[..3], [("stand", 40), ("run", 6), ("attack", 8)]);
    assert_eq!(sydney.clips().iter().map(|it| it.1).sum::<usize>(), 198);
    let (guy, mut bytes) = (open(&shared(PUBLIC[2])), fs::read(shared(PUBLIC[2])).unwrap());
    assert_eq!(guy.clips(), [("jump", 61), ("dance", 61)]);

    // With its array of tangents made one of an unknown kind, ours must take the same side.
    bytes[0x11c + 3 * 20] = 9;
    let made = Glb::of(samples_with(&[("guy.iqm", &bytes)]), "guy.iqm").unwrap();
    let [own, made] = [guy, made].map(|glb| {
        let tangents = glb.numbers(glb.attribute("TANGENT"));
        let corners = glb.numbers(&glb.json["meshes"][0]["primitives"][0]["indices"]);
        Vec::from_iter(corners.iter().map(|&it| Vec4::from_slice(&tangents[4 * it as usize..])))
    });
    let alike = own.iter().zip(&made).filter(|(a, b)| a.dot(**b) > 1.9).count();
    assert!(own != made && 10 * alike > 9 * own.len(), "{alike} of {}", own.len());
}

#[test]
#[ignore = "needs node, gltf-validator and ../shared/data"]
fn every_glb_is_valid_even_from_a_damaged_file() {
    let (home, files, rng) =
        (tempfile::tempdir().unwrap(), samples::files(), &mut fastrand::Rng::with_seed(2));
    let whole =
        files.keys().map(|name| Glb::sample(name)).chain(PUBLIC.map(|it| open(&shared(it))));
    let hurt = MODELS.into_iter().cycle().take(1200);
    let hurt = hurt.filter_map(|name| {
        Glb::of(samples_with(&[(name, &damaged(&files[name], rng))]), name).ok()
    });
    for (number, glb) in whole.chain(hurt).enumerate() {
        fs::write(home.path().join(format!("{number}.glb")), glb.bytes).unwrap();
    }
    run(Command::new("node")
        .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/validate.js"))
        .arg(home.path()));
}
