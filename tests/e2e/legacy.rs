//! Old model formats, from their files to the viewer's picture, a prop and a car.

use std::collections::BTreeSet;
use std::process::Command;

use chicane_content::models;
use chicane_data::Folder;
use chicane_engine::Frame;
use chicane_engine::gfx::Settings;
use chicane_view::ModelView;
use glam::{Vec2, Vec3};
use serde_json::json;

use crate::pictures::shot;
use crate::samples::{self, MODELS, POINTS};
use crate::support::{Home, assert_has, shared, stadium_json, words};

/// A TGA of one pixel.
fn picture([red, green, blue]: [u8; 3]) -> Vec<u8> {
    vec![0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, blue, green, red]
}

fn is_magenta(pixel: &&[u8; 3]) -> bool {
    pixel[0] > 60 && pixel[2] > 60 && pixel[1] < pixel[0] / 2
}

/// Has the samples, each with a magenta texture.
fn home() -> Home {
    let home = Home::new();
    for (name, bytes) in samples::files() {
        home.write(&name, bytes);
        home.write(
            &format!("{}/paint.tga", name.split('/').next().unwrap()),
            picture([255, 0, 255]),
        );
    }
    home
}

#[test]
fn the_engine_bends_the_post_of_every_format_as_was_worked_out() {
    for name in MODELS {
        let model = models::load(&Folder::in_memory(samples::files()), name).unwrap();
        let (asset, mut count) = (&model.asset, 0);
        assert_eq!(asset.default_clips(), [0], "{name}");
        asset.each_mesh(&asset.pose(&[0], asset.clips()[0].length / 2.0), false, |mesh| {
            for vertex in &mesh.vertices {
                let mut wanted = (0..POINTS).map(|number| samples::point(1, number));
                assert!(
                    wanted.any(|[x, y, z]| vertex.position.distance(Vec3::new(y, z, x)) < 1e-3),
                    "{name}"
                );
            }
            count += mesh.triangles.len();
        });
        assert_eq!(count, 20, "{name}");
    }
}

#[test]
fn a_collapse_map_gives_the_levels_that_are_drawn() {
    // So few triangles would get no levels from the simplifier.
    let model = models::load(&Folder::in_memory(samples::files()), "mds/bend.mds").unwrap();
    let drawn = |detail_error| {
        let settings = Settings { detail_error, ..Settings::default() };
        let mut view =
            ModelView::new(model.clone(), Vec::new(), (Vec2::splat(30.0), 1.0), settings);
        view.draw(None, &mut Frame::new(64, 64)).triangles
    };
    assert_eq!([0.0, 1000.0].map(drawn), [20, 12]);
}

#[test]
fn every_format_is_imported_without_assimp_and_looks_as_it_does_unconverted() {
    let home = home();
    for name in MODELS {
        let output =
            home.command(&["import", name, "-o", "new.glb", "--force"]).env("PATH", "").output();
        let (printed, said) = crate::support::texts(output.unwrap(), 0);
        assert_has(&printed, &["20 triangles", "1 texture", "animations: bend"]);
        assert_eq!(said, "", "{name}");
        let [own, converted] =
            [name, "new.glb"].map(|it| shot(&home, &[it, "--size", "96x96", "--time", "0.04"]));
        assert!(own == converted && own.pixels.iter().filter(is_magenta).count() > 200, "{name}");
    }
    assert_has(
        &home.expect(0, &words("import tag/mounts.tag -o tags.glb")).0,
        &["tags: tag_top, tag_front"],
    );
}

#[test]
fn import_takes_a_skin_a_scale_and_an_axis() {
    let home = home();
    home.write("md3/post_default.skin", "Body,paint");
    home.write("md3/post_green.skin", "Body,models/players/post/green.jpg");
    home.write("md3/green.tga", picture([0, 255, 0]));
    let (printed, _) =
        home.expect(0, &words("import md3/post.md3 -o a.glb --skin green --scale 0.5 --up x"));
    assert_has(&printed, &["4.00 × 1.00 × 1.00 m"]);
    let is_green = |pixel: &&[u8; 3]| pixel[1] > 60 && pixel[0] < pixel[1] / 2;
    assert!(
        shot(&home, &["a.glb", "--size", "96x96"]).pixels.iter().filter(is_green).count() > 200
    );
    assert_has(
        &home.expect(1, &words("import md2/post.md2 -o b.glb --skin green")).1,
        &["only MD3, MDS and MDM"],
    );
    std::fs::remove_file(home.path("mdm/bend.mdx")).unwrap();
    assert_has(
        &home.expect(1, &words("import mdm/post.mdm -o b.glb")).1,
        &["post.mdm", "skeleton is missing"],
    );
    assert!(!home.path("b.glb").exists());
}

#[test]
fn the_viewer_draws_joints_only_where_there_are_some() {
    let home = home();
    let bones = |name| {
        let picture = shot(&home, &[name, "--size", "200x200", "--show", "joints"]);
        picture.pixels.iter().filter(|&&pixel| pixel == [0xff, 0x9a, 0x2e]).count()
    };
    assert!(bones("iqm/post.iqm") > 100 && bones("md3/post.md3") == 0);
}

#[test]
fn an_md3_car_takes_its_wheels_at_its_tags() {
    let home = home();
    home.write(
        "car/car.json",
        r#"{ "format": 1, "name": "Brick", "model": "car.md3", "body": { "wheelbase": 2.5 } }"#,
    );
    // Tags that are 40 apart make the body of 64 come to 4 m.
    let (printed, _) = home.expect(0, &["check", "car/car.json"]);
    assert_has(&printed, &["a car of 4 × ", "wheels: 4"]);
    assert!(!printed.contains("warning"), "{printed}");
}

#[test]
fn a_prop_of_an_old_format_moves_and_travels_with_its_companions() {
    let home = home();
    home.write("md5/post_private.txt", "not a part of it");
    let prop = json!({ "model": "md5/post.md5mesh", "at": 12, "side": "centre", "height": 4, "collider": "none" });
    home.write(
        "track.json",
        stadium_json(600.0, "", &format!(r#""landscape":{{"scenery":0}},"props":[{prop}],"#)),
    );
    let shown = ["0", "0.03", "0.06"].map(|time| {
        let picture = shot(
            &home,
            &["track.json", "--cars", "1", "--size", "320x180", "--no-hud", "--time", time],
        );
        picture.pixels.iter().filter(is_magenta).count()
    });
    assert!(shown[0] > 100 && BTreeSet::from(shown).len() > 1, "{shown:?}");
    home.expect(0, &words("sim track.json --seconds 1 --cars 1 --record run.replay"));
    let race = chicane_race::Replay::from_bytes(&std::fs::read(home.path("run.replay")).unwrap())
        .unwrap()
        .race()
        .unwrap();
    assert_eq!(
        Vec::from_iter(race.track().files.keys()),
        ["md5/bend.md5anim", "md5/paint.tga", "md5/post.md5mesh"]
    );
}

#[test]
#[ignore = "needs node, gltf-validator and ../shared/data"]
fn sydney_runs_and_the_iqm_figure_dances_and_their_textured_glbs_are_valid() {
    let home = Home::new();
    for (file, animation) in [("assimp/MD2/sydney.md2", "run"), ("raylib/guy.iqm", "dance")] {
        let (path, glb) = (shared(&format!("models/{file}")), format!("{animation}.glb"));
        let path = path.to_str().unwrap();
        assert_has(&home.expect(0, &["import", path, "-o", &glb]).0, &["1 texture", animation]);
        let at = |time| {
            shot(&home, &[path, "--size", "96x96", "--animation", animation, "--time", time]).pixels
        };
        assert_eq!(BTreeSet::from(["0", "0.2", "0.4"].map(at)).len(), 3, "{file}");
    }
    assert_valid_glbs(&home);
}

#[test]
#[ignore = "needs assimp, node and gltf-validator"]
fn what_assimp_converts_is_valid_whether_its_texture_has_spaces_or_is_lost() {
    let home = Home::new();
    home.expect(0, &["shot", "--camera", "top", "--size", "16x16", "-o", "my paint.png"]);
    home.write("a.mtl", "newmtl paint\nmap_Kd lost.png\nnorm lost too.png\n");
    home.write("spare.png", "");
    home.write(
        "a.obj",
        "mtllib a.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n",
    );
    let made = Command::new("assimp")
        .args(["export", "a.obj", "b.gltf"])
        .current_dir(home.path(""))
        .output();
    crate::support::texts(made.unwrap(), 0);
    assert_has(
        &home.expect(0, &words("import b.gltf -o lost.glb")).1,
        &["lost: the texture `lost.png`"],
    );
    home.write("b.gltf", home.read("b.gltf").replace("lost.png", "my%20paint.png"));
    assert!(!home.expect(0, &words("import b.gltf -o found.glb")).1.contains("paint.png"));
    assert_valid_glbs(&home);
}

fn assert_valid_glbs(home: &Home) {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/engine/legacy/tests/validate.js");
    crate::support::texts(Command::new("node").arg(script).arg(home.path("")).output().unwrap(), 0);
}
