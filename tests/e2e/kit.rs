//! Cars and props that are made from models, from their files to the race and its replay.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::online::{Server, assert_same_race, join, result_of};
use crate::pictures::shot;
use crate::support::{Home, shared, stadium_json};

const PAINT: &str = "newmtl body\nKd 1 0 1\nnewmtl spoke\nKd 0 1 1\nKe 0 1 1\n";

/// A box as an OBJ group, from its least corner to its greatest.
fn block(name: &str, material: &str, low: [f32; 3], high: [f32; 3]) -> String {
    let mut text = format!("g {name}\nusemtl {material}\n");
    for corner in 0..8 {
        let [x, y, z] =
            [0, 1, 2].map(|axis| if corner >> axis & 1 == 0 { low[axis] } else { high[axis] });
        writeln!(text, "v {x} {y} {z}").unwrap();
    }
    for face in [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]]
    {
        let [a, b, c, d] = face.map(|corner| corner - 8);
        writeln!(text, "f {a} {b} {c} {d}").unwrap();
    }
    text
}

/// A van of 2 by 1 by 4 units, with its wheels 2 apart. Its nose is at -X, and its names are `wheels`.
fn van(wheels: [&str; 4]) -> String {
    let wheel = |(name, [x, z]): (&str, [f32; 2])| {
        block(name, "spoke", [x - 0.3, 0.0, z - 0.1], [x + 0.3, 0.6, z + 0.1])
    };
    let hubs = [[-1.0, 0.7], [-1.0, -0.7], [1.0, 0.7], [1.0, -0.7]];
    let body = block("body", "body", [-1.5, 0.2, -0.6], [1.5, 1.0, 0.6]);
    wheels
        .into_iter()
        .zip(hubs)
        .map(wheel)
        .fold(format!("mtllib paint.mtl\n{body}"), |all, it| all + &it)
}

/// It rises by 1 towards -Z over a length of 1, so that it faces the traffic.
const RAMP: &str = "mtllib paint.mtl\nusemtl body\nv 0 0 1\nv 1 0 1\nv 1 0 0\nv 0 0 0\nv 1 1 0\nv 0 1 0\n\
    f 1 2 5 6\nf 2 3 5\nf 1 6 4\nf 3 4 6 5\nf 1 4 3 2\n";

/// Has `track.json` with one prop, `van.json`, their models, and inputs that drive straight on.
fn home_with(prop: Value) -> Home {
    let home = Home::new();
    home.write(
        "track.json",
        stadium_json(600.0, "", &format!(r#""landscape":{{"scenery":0}},"props":[{prop}],"#)),
    );
    home.write("ramp.obj", RAMP);
    home.write("paint.mtl", PAINT);
    home.write("van.obj", van(["wheel_FL", "wheel_FR", "wheel_RL", "wheel_RR"]));
    home.write("van.json", r#"{ "format": 1, "name": "Van", "model": "van.obj" }"#);
    home.write("ahead.csv", "time,steer,throttle,brake\n0,0,0.45,0\n");
    home
}

fn ramp(more: Value) -> Value {
    let mut prop = json!({ "model": "ramp.obj", "at": 40, "side": "centre", "width": 10, "height": 1.5, "depth": 12 });
    prop.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap());
    prop
}

/// The greatest height and the last distance east of a car that drives straight on for 12 s.
fn drive(home: &Home, more: &[&str]) -> (f32, f32) {
    let flags =
        ["sim", "track.json", "--inputs", "ahead.csv", "--seconds", "12", "--telemetry", "t.csv"];
    home.expect(0, &[&flags, more].concat());
    let rows = home.read("t.csv");
    let column = |number: usize| {
        rows.lines()
            .skip(1)
            .map(move |row| row.split(',').nth(number).unwrap().parse::<f32>().unwrap())
    };
    (column(2).fold(0.0, f32::max), column(1).last().unwrap())
}

fn faults(home: &Home, file: &str, status: i32) -> String {
    home.expect(status, &["check", file]).0
}

fn magenta(pixel: &&[u8; 3]) -> bool {
    pixel[0] > 100 && pixel[2] > 100 && pixel[1] < pixel[0] / 2
}

#[test]
fn a_mesh_is_driven_over_a_box_stops_the_car_and_a_loose_one_is_pushed_aside() {
    let outcome = |more| drive(&home_with(ramp(more)), &[]);
    let [mesh, none, fixed] =
        [json!({}), json!({ "collider": "none" }), json!({ "collider": "box" })].map(outcome);
    assert!(mesh.0 > 1.4 && mesh.1 > 70.0, "{mesh:?}");
    assert!(none.0 < 0.1 && none.1 > 70.0, "{none:?}");
    assert!(fixed.0 < 0.5 && (28.0..34.0).contains(&fixed.1), "{fixed:?}");
    // The hull of a wedge has no wall where its box has one.
    let hull = outcome(json!({ "collider": "hull" }));
    assert!(hull.1 > fixed.1 + 2.0, "{hull:?}");
    for collider in ["box", "hull"] {
        let loose = outcome(
            json!({ "collider": collider, "knockable": true, "width": 1, "depth": 1, "turn": 180, "offset": -2.5 }),
        );
        assert!(loose.1 > 60.0, "{loose:?}");
    }
}

#[test]
fn a_replay_needs_none_of_the_files_to_be_proved_and_keeps_those_that_fit() {
    for (collider, ballast) in [("mesh", 0), ("hull", 0), ("mesh", 17 << 20)] {
        let home = home_with(ramp(json!({ "collider": collider })));
        home.write("ramp.obj", format!("{RAMP}#{}", " ".repeat(ballast)));
        drive(&home, &["--car", "van.json", "--record", "run.replay"]);
        let elsewhere = Home::new();
        let bytes = std::fs::read(home.path("run.replay")).unwrap();
        elsewhere.write("run.replay", &bytes);
        elsewhere.expect(0, &["replay", "run.replay", "--verify"]);
        let race = chicane_race::Replay::from_bytes(&bytes).unwrap().race().unwrap();
        assert_eq!(race.track().files.contains_key("ramp.obj"), ballast == 0);
        let files: Vec<_> = race.cars()[0].spec().files.keys().collect();
        assert_eq!(files, ["paint.mtl", "van.obj"]);
    }
}

#[test]
fn a_car_takes_its_size_from_its_model_and_drives_as_its_base_does() {
    let home = home_with(ramp(json!({})));
    assert!(faults(&home, "van.json", 0).contains("a car of 3.9 × 2.08 × 1.3 m; wheels: 4"));
    let [van, hatch] = ["van.json", "hatch"].map(|car| home.json(&["dyno", car]));
    for figure in ["zero_to_100_s", "brake_100_to_0_m", "top_speed_kmh"] {
        let ratio = van[figure].as_f64().unwrap() / hatch[figure].as_f64().unwrap();
        assert!((0.95..1.05).contains(&ratio), "{figure}: {van} against {hatch}");
    }
    home.write("van.json", r#"{ "format": 1, "name": "Van", "base": "coupe", "model": "van.obj", "body": { "wheelbase": 2.4, "height": 1.5 } }"#);
    assert!(faults(&home, "van.json", 0).contains("a car of 3.6 × 1.92 × 1.5 m"));
}

#[test]
fn models_are_drawn_on_the_track_and_tags_stand_in_for_names() {
    let home = home_with(ramp(json!({ "at": 15 })));
    let picture = |more: &[&str]| {
        shot(
            &home,
            &[&["track.json", "--cars", "1", "--size", "320x180", "--no-hud"], more].concat(),
        )
    };
    assert!(picture(&[]).pixels.iter().filter(magenta).count() > 200);
    let by_name = picture(&["--car", "van.json", "--camera", "side"]);
    assert!(by_name.pixels.iter().filter(magenta).count() > 3000);

    home.write("van.obj", van(["a", "b", "c", "d"]));
    assert!(faults(&home, "van.json", 0).contains("no wheels were found"));
    let tags = r#""tags": { "front_wheels": ["a", "b"], "rear_wheels": ["c", "d"] }"#;
    home.write(
        "van.json",
        format!(r#"{{ "format": 1, "name": "Van", "model": "van.obj", {tags} }}"#),
    );
    assert!(picture(&["--car", "van.json", "--camera", "side"]) == by_name);
    home.write("van.json", home.read("van.json").replace("\"d\"", "\"bdy\""));
    assert!(faults(&home, "van.json", 1).contains("the nearest is `body`"));
}

#[test]
fn a_wrong_prop_is_explained_at_its_place_and_nothing_outside_the_folder_is_read() {
    let cases = [
        (json!({ "model": "gone.glb" }), "`gone.glb` was not loaded: the file is not there"),
        (json!({ "model": "../ramp.obj" }), "lies outside the folder"),
        (json!({ "model": "duck.3ds" }), "chicane import"),
        (json!({ "animation": "wave" }), "has no animation `wave`"),
        (json!({ "kind": "oak" }), "give either `kind` or `model`"),
        (json!({ "kind": "oak", "model": null }), "`width` is only for a `model`"),
        (json!({ "knockable": true, "collider": "mesh" }), "must be a `box` or a `hull`"),
        (json!({ "scale": 1000 }), "would be 12000 m long"),
    ];
    for (more, cause) in cases {
        let said = faults(&home_with(ramp(more)), "track.json", 1);
        assert!(said.contains(cause) && said.starts_with("track.json:1:"), "{said}");
    }
}

#[test]
fn a_missing_texture_is_a_warning_and_no_name_commands_the_terminal() {
    let home = home_with(ramp(json!({})));
    home.write("ramp.obj", format!("o \u{1b}[2Jramp\n{RAMP}"));
    home.write("paint.mtl", "newmtl body\nmap_Kd \u{1b}]0;gone\u{7}.png");
    let shown = |subject| home.expect(0, &["shot", subject, "-o", "a.png", "--size", "64x64"]).1;
    let outputs = ["ramp.obj", "track.json", "van.json"].map(|file| faults(&home, file, 0));
    for said in outputs.into_iter().chain(["ramp.obj", "track.json"].map(shown)) {
        assert!(said.contains("warning") && said.contains("gone"), "{said}");
        assert!(!said.contains(['\u{1b}', '\u{7}']), "{said:?}");
    }
}

#[test]
fn a_track_has_up_to_its_limit_of_triangles_to_hit() {
    // Each ramp is 8 triangles, and each row has 500 of them.
    let row = json!({ "model": "ramp.obj", "at": 0, "to": 249.5, "every": 0.5, "offset": 20, "collider": "mesh" });
    let home = home_with(Value::Null);
    for (more, status) in [("", 0), (r#",{"model":"ramp.obj","x":0,"z":50,"collider":"mesh"}"#, 1)]
    {
        let props = format!(r#""props":[{}{more}],"#, vec![row.to_string(); 125].join(","));
        home.write("track.json", stadium_json(600.0, "", &props));
        let printed = faults(&home, "track.json", status);
        assert_eq!(printed.contains("limit of 500000 triangles"), status == 1);
    }
}

#[test]
fn without_assimp_import_says_how_to_get_it() {
    let home = Home::new();
    home.write("old.3ds", "MM");
    let output =
        home.command(&["import", "old.3ds", "-o", "old.glb"]).env("PATH", "").output().unwrap();
    assert!(crate::support::texts(output, 1).1.contains("apt install assimp-utils"));
    assert!(faults(&home, "old.3ds", 1).contains("chicane import"));
}

#[test]
#[ignore = "needs assimp and ../shared/data"]
fn public_legacy_models_come_in_upright_and_textured() {
    let home = Home::new();
    let cases = [
        ("assimp/MD2/sydney.md2", 1, true, "`sydney.bmp` is taken"),
        ("raylib/guy.iqm", 1, true, "`guytex.png` is taken"),
        ("assimp/3DS/cube_with_diffuse_texture.3DS", 1, false, ""),
        ("assimp/3DS/fels.3ds", 0, false, ""),
        ("assimp/MD5/SimpleCube.md5mesh", 0, false, ".md5anim"),
        ("brender/duck.3ds", 0, false, ""),
    ];
    for (file, textures, is_tall, note) in cases {
        let path = shared(&format!("models/{file}"));
        let (_, said) =
            home.expect(0, &["import", path.to_str().unwrap(), "-o", "new.glb", "--force"]);
        let checked = &home.json(&["check", "new.glb"])["files"][0];
        let size = |axis: usize| checked["model"]["size_m"][axis].as_f64().unwrap();
        assert!(said.contains(note), "{said}");
        assert_eq!(checked["faults"], json!([]), "{file}");
        assert_eq!(checked["model"]["textures"], json!(textures), "{file}");
        assert!(!is_tall || size(1) > size(0).max(size(2)), "{file} is lying down");
    }
    home.write("broken.3ds", "not a model");
    let (_, said) = home.expect(1, &["import", "broken.3ds", "-o", "b.glb"]);
    assert!(said.contains("assimp could not convert it"), "{said}");
    assert!(!home.path("b.glb").exists());
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_guides_kit_car_races_past_a_grandstand_and_over_a_ramp() {
    let (home, guide) = (Home::new(), include_str!("../../docs/blender.md"));
    for file in ["race.glb", "ramp.glb", "grandStandCovered.glb", "pylon.glb"] {
        std::fs::copy(shared(&format!("models/kenney/{file}")), home.path(file)).unwrap();
    }
    let [car, track] = &crate::tracks_manual::examples(guide, "json")[..2] else { panic!() };
    assert!(car.lines().count() <= 10);
    home.write("kart.json", car);
    home.write("track.json", track);
    assert!(faults(&home, "kart.json", 0).contains("wheels: 4"));
    let flags = ["sim", "track.json", "--car", "kart.json", "--laps", "1", "--telemetry", "t.csv"];
    let result = &home.json(&flags)["cars"][0];
    assert_eq!((&result["finished"], &result["resets"]), (&json!(true), &json!(0)));
    let rows = home.read("t.csv");
    let heights =
        rows.lines().skip(1).map(|row| row.split(',').nth(2).unwrap().parse::<f32>().unwrap());
    assert!(heights.fold(0.0, f32::max) > 0.8, "it never left the road's level");
}

#[test]
#[ignore = "races online in real time"]
fn a_server_sends_its_models_to_a_player_who_lacks_them() {
    let home = home_with(ramp(json!({})));
    let flags = [
        "--bind",
        "127.0.0.1:0",
        "--track",
        "track.json",
        "--car",
        "hatch",
        "--car",
        "van.json",
        "--cars",
        "1",
        "--races",
        "1",
    ];
    let (server, player) = (Server::at(home, &flags), Home::new());
    let result = result_of(join(&player, &server.address, &["--autopilot", "--car", "van"]));
    let (official, replay) = server.finish();
    assert_same_race(&result, &official);
    let mut race = replay.race().unwrap();
    let heights = (0..replay.ticks()).step_by(8).map(|tick| {
        replay.show(&mut race, tick);
        race.cars()[0].state().pose.body.position.y
    });
    assert!(heights.fold(0.0, f32::max) > 1.4, "it did not meet the ramp");
    assert_eq!(result["cars"][0]["car"], "Van");
}
