//! Packs and folders: making them, racing them elsewhere, finding them, and refusing bad ones.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::support::{Home, assert_has, car_json, sprint, words};
use crate::wav::tone;

const RAMP: &str =
    "mtllib ramp.mtl\nusemtl red\nv -9 0 0\nv 9 0 0\nv 9 0.5 -9\nv -9 0.5 -9\nf 1 2 3 4";

/// A track with a model, its material and texture, and a song, among files that it does not name.
fn designers_home() -> Home {
    let (home, mut png) = (Home::new(), Vec::new());
    let more = r#"{"music":["Songs\\tune.wav"],"props":[{"model":"art/ramp.obj","at":60,"side":"centre"}],"#;
    home.write("mine.json", sprint(200).replacen('{', more, 1));
    home.write("art/ramp.obj", RAMP);
    home.write("art/ramp.mtl", "newmtl red\nmap_Kd red.png");
    chicane_engine::Frame::new(2, 2).write_png(&mut png).unwrap();
    home.write("art/red.png", png);
    home.write("songs/tune.wav", tone(440.0, 0.5, &[]));
    home.write("art/private.txt", "not for sending");
    home
}

fn bytes(home: &Home, name: &str) -> Vec<u8> {
    std::fs::read(home.path(name)).unwrap()
}

fn names_in(pack: &[u8]) -> Vec<String> {
    let zip = ZipArchive::new(Cursor::new(pack)).unwrap();
    zip.file_names().map(str::to_owned).collect()
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The zip with its index claiming this unpacked size for every file.
fn claiming(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    for at in 0..zip.len() {
        if zip[at..].starts_with(b"PK\x01\x02") {
            zip[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
        }
    }
    zip
}

fn own(home: &Home, kind: &str, shipped: usize) -> Vec<Value> {
    let list = home.json(&["list"]);
    list[kind].as_array().unwrap()[shipped..].iter().map(|it| it["name"].clone()).collect()
}

#[test]
fn a_track_is_packed_with_what_it_names_and_races_the_same_in_another_home() {
    let (home, other) = (designers_home(), Home::new());
    assert_has(&home.expect(0, &words("pack mine -o sent.chicane")).0, &["Sprint, 5 files"]);
    let pack = bytes(&home, "sent.chicane");
    let names = ["Songs/tune.wav", "art/ramp.mtl", "art/ramp.obj", "art/red.png", "track.json"];
    assert_eq!(names_in(&pack), names);
    assert!(home.command(&words("pack sent.chicane -o -")).output().unwrap().stdout == pack);

    other.write("tracks/sent.chicane", pack);
    assert_eq!(other.json(&["check", "sent"])["files"][0]["faults"], json!([]));
    let there = other.json(&words("sim sent --record lap.replay"));
    assert_eq!(there["state_hash"], home.json(&["sim", "mine"])["state_hash"]);
    assert_eq!(other.json(&words("replay lap.replay --verify"))["verified"], true);
    home.expect(0, &words("shot mine --size 160x90 -o a.png"));
    other.expect(0, &words("shot sent --size 160x90 -o a.png"));
    assert!(bytes(&home, "a.png") == bytes(&other, "a.png"));
}

#[test]
fn a_packs_songs_play_from_inside_it() {
    let home = designers_home();
    home.expect(0, &words("pack mine -o sent.chicane"));
    let track = chicane_content::track_library::load(home.path("sent.chicane").to_str()).unwrap();
    let mut song = chicane_content::sounds::open_song(&track.music[0]).unwrap();
    assert_eq!(song.next_block().unwrap().unwrap().rate, crate::wav::RATE);
    assert!(
        track.files.keys().all(|name| name.starts_with("art/")),
        "a replay would hold the song"
    );
}

#[test]
fn a_car_is_packed_with_its_samples() {
    let (home, other) = (Home::new(), Home::new());
    let samples = r#""engine": { "samples": [{ "file": "idle.wav", "rpm": 900 }] }"#;
    home.write(
        "van/van.json",
        format!(r#"{{ "format": 1, "name": "Van", "base": "rally", {samples} }}"#),
    );
    home.write("van/idle.wav", tone(60.0, 0.2, &[]));
    home.expect(0, &words("pack van -o van.chicane"));
    assert_eq!(names_in(&bytes(&home, "van.chicane")), ["car.json", "idle.wav"]);
    other.write("cars/van.chicane", bytes(&home, "van.chicane"));
    assert_eq!(other.json(&words("sim --car van --seconds 1"))["cars"][0]["car"], "Van");
    assert_has(&other.expect(0, &["check", "van"]).0, &["ok: a car"]);
    assert_has(
        &other.expect(1, &["sim", "cars/van.chicane"]).1,
        &["this is a car, and not a track"],
    );
}

#[test]
fn what_does_not_load_is_not_packed_and_no_input_is_replaced() {
    let home = designers_home();
    assert_has(&home.expect(2, &words("pack mine.json -o mine.json")).1, &["ends in `.chicane`"]);
    std::fs::remove_file(home.path("songs/tune.wav")).unwrap();
    assert_has(&home.expect(0, &words("pack mine -o a.chicane")).1, &["tune.wav` is not there"]);
    assert_has(&home.expect(1, &words("pack a.chicane -o a.chicane")).1, &["a file being read"]);
    std::fs::remove_file(home.path("art/ramp.obj")).unwrap();
    assert_has(&home.expect(1, &words("pack mine -o b.chicane")).1, &["was not loaded"]);
    assert!(!home.path("b.chicane").exists());
}

#[test]
fn a_folder_that_was_zipped_by_hand_is_a_pack() {
    let (home, track) = (Home::new(), sprint(200));
    let files = [("Mine/notes.json", "{}"), ("Mine\\Ring.JSON", &track), ("__MACOSX/Mine/._a", "")];
    home.write("mine.chicane", zipped(&files));
    assert_has(&home.expect(0, &["check", "mine"]).0, &["ok: Sprint"]);
}

#[test]
fn a_bad_pack_is_refused_with_the_cause() {
    let (home, track) = (Home::new(), sprint(200));
    let with = |name| zipped(&[("track.json", &track), (name, "x")]);
    let (whole, three) = (with("a"), zipped(&[("track.json", ""), ("a", ""), ("b", "")]));
    let mut flipped = whole.clone();
    flipped[60] ^= 1;
    for (pack, cause) in [
        (with("../out.txt"), "leads outside"),
        (with("art\\..\\..\\out.txt"), "leads outside"),
        (with("/out.txt"), "leads outside"),
        (with("C:out.txt"), "leads outside"),
        (claiming(whole.clone(), 257 << 20), "too large"),
        (claiming(three, 200 << 20), "too large: it unpacks to 600 MB"),
        (claiming(whole.clone(), 1), "is damaged"),
        (flipped, "is damaged"),
        (whole[..whole.len() / 2].to_vec(), "cut short"),
        (track.clone().into_bytes(), "not a zip file"),
        (zipped(&[("notes.txt", "")]), "has no track or car"),
        (zipped(&[("a.json", &track), ("b.json", &track)]), "more than one"),
    ] {
        home.write("bad.chicane", pack);
        assert_has(&home.expect(1, &["check", "bad.chicane"]).0, &[cause]);
    }
}

#[test]
fn folders_and_packs_are_listed_and_a_folder_hides_no_file_of_its_name() {
    let home = Home::new();
    for file in
        ["alps/track.json", "bay/any.json", "cove.json", "cove/track.json", "v1.2/v1.2.json"]
    {
        home.write(&format!("tracks/{file}"), sprint(200));
    }
    home.write("tracks/art/notes.json", "{}");
    home.write("tracks/dale.chicane", zipped(&[("track.json", &sprint(200))]));
    home.write("cars/van/any.json", car_json("rally"));
    let hidden = home.path("tracks/cove/track.json");
    let names = ["alps", "bay", hidden.to_str().unwrap(), "cove", "dale", "v1.2"];
    assert_eq!(own(&home, "tracks", chicane_tracks::shipped().len()), names);
    assert_eq!(own(&home, "cars", chicane_assets::CARS.len()), ["van"]);

    for name in ["mine", "work/mine", "truck", "millbrook", "empty"] {
        home.write(&format!("{name}/model.obj"), "");
    }
    home.write("mine.json", sprint(200));
    home.write("work/mine.json", sprint(200));
    home.write("truck.json", car_json("rally"));
    home.expect(0, &words("check mine work/mine truck millbrook tracks/bay"));
    home.expect(0, &words("sim mine --car truck --seconds 1"));
    assert_has(&home.expect(1, &["sim", "empty"]).1, &["this is a folder"]);
    assert!(!home.expect(1, &["sim", "zzz"]).1.contains("nearest"));
}
