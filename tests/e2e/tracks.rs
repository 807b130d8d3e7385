//! `check`, `schema`, `import` and live reload, as a track's author runs them.

use std::f64::consts::TAU;
use std::fmt::Write;
use std::thread::sleep;
use std::time::{Duration, Instant};

use chicane_tracks::{Structure, Track, shipped};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::support::{Home, car_json, fixture, shared, stadium_json};
use crate::xvfb::Window;

/// An ellipse 600 m by 300 m, counter-clockwise, as east and north.
fn ellipse_csv() -> String {
    (0..80).fold("x,y\n".to_owned(), |mut csv, n| {
        let (sin, cos) = (TAU * f64::from(n) / 80.0).sin_cos();
        writeln!(csv, "{:.2},{:.2}", 300.0 * cos, 150.0 * sin).unwrap();
        csv
    })
}

/// The whole turn of a lap, in circles; positive is clockwise.
fn turning(track: &Track) -> f32 {
    let road = track.road();
    let metres = 0..road.length() as usize;
    metres.map(|it| road.frame_at(it as f32).curvature).sum::<f32>() / TAU as f32
}

#[test]
fn check_lists_every_fault_of_every_file_at_its_place() {
    let home = Home::new();
    let faulty = "\n\"theme\": \"dessert\",\n\"wether\": \"rain\",\n\
                  \"props\": [{ \"kind\": \"house\", \"x\": 50, \"z\": 0 }, { \"kind\": \"oke\", \"at\": 9 }],";
    home.write("bad.json", stadium_json(300.0, "", faulty));
    home.write("good.json", stadium_json(300.0, "", ""));
    home.write("car.json", car_json("hatch"));
    let files = ["check", "bad.json", "good.json", "car.json", "gone.json"];
    let (printed, _) = home.expect(1, &files);
    for expected in [
        "bad.json:2:10: unknown `theme` `dessert`\n    2 | \"theme\": \"dessert\",\n      |          ^^^^^^^^^\n",
        "the nearest is `desert`",
        "did you mean `weather`?",
        "bad.json:4:11: this stands on the road",
        "the nearest is `oak`",
        "bad.json: 4 errors\ngood.json: ok: Stadium, a loop of 915 m\ncar.json: ok: a car\n",
        "gone.json: cannot read the file",
    ] {
        assert!(printed.contains(expected), "{expected} is not in\n{printed}");
    }

    let (printed, _) = home.expect(1, &[&files[..], &["--json"]].concat());
    let files = serde_json::from_str::<Value>(&printed).unwrap()["files"].take();
    assert_eq!([0, 1, 2, 3].map(|n| files[n]["ok"] == true), [false, true, true, false]);
    let fault = &files[0]["faults"][1];
    let fields = ["severity", "line", "column", "message"].map(|key| &fault[key]);
    assert_eq!(json!(fields), json!(["error", 3, 1, "unknown key `wether`"]));
}

#[test]
fn check_knows_a_players_own_files_and_leaves_them_be() {
    let home = Home::new();
    let loud = r#"{ "format": 1, "units": "mph", "rumble": 5, "volume": 140 }"#;
    home.write("a.json", loud);
    home.write("b.json", r#"{ "format": 2, "volume": 40 }"#);
    for file in ["settings.json", "records.json", "championship.json"] {
        home.write(file, std::fs::read(fixture("format-1").join(file)).unwrap());
    }
    let files = ["a.json", "b.json", "settings.json", "records.json", "championship.json"];
    let (printed, _) = home.expect(1, &[&["check"], &files[..]].concat());
    for expected in [
        "`volume` is 140, but must be from 0 to 100",
        "a.json: 1 error",
        "b.json:1:13: `format` must be 1",
        "settings.json: ok: a player's settings",
        "records.json: ok: lap records",
        "championship.json: ok: a championship",
    ] {
        assert!(printed.contains(expected), "{expected} is not in\n{printed}");
    }
    assert_eq!(std::fs::read_to_string(home.path("a.json")).unwrap(), loud);
}

#[test]
fn a_car_given_for_a_track_or_the_reverse_is_told_for_what_it_is() {
    let home = Home::new();
    home.write("ring.json", stadium_json(300.0, "", ""));
    home.write("van.json", r#"{ "format": 1, "name": "Van", "base": "hatch" }"#);
    for (args, expected) in [
        (&["sim", "van.json"][..], "van.json: this is a car, and not a track"),
        (&["sim", "--car", "ring.json"], "ring.json: this is a track, and not a car"),
    ] {
        let said = home.expect(1, args).1;
        assert!(said.contains(expected) && !said.contains("unknown key"), "{said}");
    }
}

#[test]
fn check_refuses_a_broken_model() {
    let home = Home::new();
    home.write("cut.glb", b"glTF\x02\0\0\0");
    let (printed, _) = home.expect(1, &["check", "cut.glb"]);
    assert!(printed.ends_with("cut.glb: 1 error\n") && !printed.contains("JSON"), "{printed}");
}

#[test]
fn drive_suggests_medals_that_can_be_pasted_in_and_finds_a_blocked_road() {
    let home = Home::new();
    home.write("open.json", stadium_json(200.0, "", ""));
    let (printed, _) = home.expect(0, &["check", "open.json", "--drive"]);
    let medals = printed.lines().find(|line| line.contains("\"medals\"")).unwrap();
    home.write("open.json", stadium_json(200.0, "", &format!("{medals},")));
    let drive = home.json(&["check", "open.json", "--drive"])["files"][0]["drive"].take();
    let gold = Track::load(&home.path("open.json")).unwrap().medals.unwrap().gold;
    // Gold is 0.6 s over the expert's lap from the grid, rounded up to a tenth.
    assert!(
        (0.59..0.71).contains(&(f64::from(gold) - drive["lap_s"].as_f64().unwrap())),
        "{drive}"
    );

    // A knockable prop may stand on the road, but this one is wedged between the barriers.
    let blocked = r#"{ "format": 1, "name": "Blocked", "road": { "loop": false, "points": [
        { "x": 0, "z": 0 },
        { "x": 100, "z": 0 },
        { "x": 400, "z": 0 } ] },
        "props": [{ "kind": "block", "at": 150, "side": "centre", "knockable": true }] }"#;
    home.write("blocked.json", blocked);
    home.expect(0, &["check", "blocked.json"]);
    let (printed, _) = home.expect(1, &["check", "blocked.json", "--drive"]);
    assert!(printed.contains("blocked.json:3:9: the car could not drive on at 1"), "{printed}");
    assert!(!printed.contains("medals"), "{printed}");
}

#[test]
fn shipped_tracks_are_lapped_in_a_fitting_time_and_their_medals_can_be_won() {
    let names = shipped().iter().map(|track| track.name);
    let args: Vec<_> = ["check", "--drive"].into_iter().chain(names).collect();
    let results = Home::new().json(&args);
    let results = shipped().iter().zip(results["files"].as_array().unwrap());
    for (number, (track, result)) in results.enumerate() {
        let lap = result["drive"]["lap_s"].as_f64().unwrap() as f32;
        // The endurance circuit is meant to be longer than any other.
        let usual = if track.name == "grand-vallon" { 120.0..=180.0 } else { 45.0..=120.0 };
        assert!(usual.contains(&lap) && result["faults"] == json!([]), "{result}");
        // Only the first eight state their medals.
        let medals = track.load().unwrap().medals;
        assert_eq!(medals.is_some(), number < 8, "{}", track.name);
        if let Some(gold) = medals.map(|medals| medals.gold) {
            assert!((0.98..1.06).contains(&(gold / lap)), "gold is {gold}: {result}");
        }
    }
}

#[test]
fn each_schema_describes_the_files_that_ship() {
    let home = Home::new();
    let hud = include_str!("../../assets/hud.json");
    for (kind, text) in [("track", shipped()[0].json), ("car", &car_json("hatch")), ("hud", hud)] {
        let schema: Value = serde_json::from_str(&home.expect(0, &["schema", kind]).0).unwrap();
        assert!(schema["$schema"].as_str().unwrap().contains("json-schema.org"));
        let mut file: Value = serde_json::from_str(text).unwrap();
        file["$schema"] = "schema.json".into();
        for key in file.as_object().unwrap().keys() {
            assert!(schema["properties"][key].is_object(), "the {kind} schema lacks `{key}`");
        }
        home.write("file.json", file.to_string());
        home.expect(0, &["check", "file.json"]);
    }
}

#[test]
fn import_writes_a_point_a_line_says_what_it_assumed_and_obeys_its_flags() {
    let home = Home::new();
    home.write("oval.csv", ellipse_csv());
    let (_, said) = home.expect(0, &["import", "oval.csv", "-o", "oval.json"]);
    assert!(said.contains("the file gives no width"), "{said}");
    let track = Track::load(&home.path("oval.json")).unwrap();
    let lines = home.read("oval.json").lines().filter(|line| line.contains("\"x\"")).count();
    assert!(lines == track.points().len() && lines < 40, "{lines} lines");
    assert!((track.lap_length() - 1453.0).abs() < 5.0 && (turning(&track) + 1.0).abs() < 0.01);

    let flags = ["--reverse", "--scale", "2", "--width", "9"];
    home.expect(0, &[&["import", "oval.csv", "-o", "big.json"][..], &flags].concat());
    let track = Track::load(&home.path("big.json")).unwrap();
    assert!((track.lap_length() - 2906.0).abs() < 10.0 && (turning(&track) - 1.0).abs() < 0.01);
    assert!(
        track.points().iter().all(|point| track.road().frame_at(point.distance).half_width == 4.5)
    );
    home.expect(2, &["import", "oval.csv", "-o", "no.json", "--width", "0"]);
}

#[test]
fn import_overwrites_nothing_unasked_and_writes_nothing_from_a_broken_file() {
    let home = Home::new();
    home.write("oval.csv", ellipse_csv());
    home.write("broken.csv", ellipse_csv().replace("-300.00", "-3OO"));
    home.write("mine.json", "mine");
    assert!(home.expect(1, &["import", "oval.csv", "-o", "mine.json"]).1.contains("--force"));
    let (_, said) = home.expect(1, &["import", "broken.csv", "-o", "mine.json", "--force"]);
    assert!(said.contains("broken.csv:42:1: `-3OO` in column 1 is not a number"), "{said}");
    home.expect(1, &["import", "oval.csv", "-o", "oval.csv", "--force"]);
    assert_eq!([home.read("mine.json"), home.read("oval.csv")], ["mine".into(), ellipse_csv()]);
    home.expect(0, &["import", "oval.csv", "-o", "mine.json", "--force"]);
    home.expect(0, &["check", "mine.json"]);
}

/// A limit on the size of files kills a program in the middle of a write or, if the signal is
/// ignored, fails the write as a full disk does.
#[test]
#[cfg(unix)]
fn a_full_disk_or_a_kill_during_a_save_keeps_the_old_file() {
    let home = Home::new();
    home.write("oval.csv", ellipse_csv());
    home.write("mine.json", "mine");
    for (setup, status) in [("trap '' XFSZ", Some(1)), ("ulimit -c 0", None)] {
        let script =
            format!("{setup}; ulimit -f 1; exec \"$0\" import oval.csv -o mine.json --force");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_chicane")]).current_dir(home.path(""));
        assert_eq!(shell.output().unwrap().status.code(), status);
        assert_eq!(home.read("mine.json"), "mine");
    }
}

#[test]
fn a_track_in_the_data_folder_is_listed_and_found_by_name() {
    let home = Home::new();
    home.write("tracks/mine.json", stadium_json(300.0, "", ""));
    let list = home.json(&["list"]);
    assert!(list["tracks"].as_array().unwrap().iter().any(|it| it["name"] == "mine"), "{list}");
    home.expect(0, &["check", "mine"]);
    assert!(home.expect(1, &["check", "mien"]).0.contains("The nearest is `mine`"));
}

/// With `--nocapture` it prints how long each save took to reach the screen.
#[test]
#[ignore = "needs Xvfb, xdotool and ../shared/data"]
fn saves_turn_a_running_race_from_day_to_night_and_back() {
    let (home, circuit) = (Home::new(), shared("circuits/f1-circuits/au-1953.geojson"));
    home.expect(0, &["import", circuit.to_str().unwrap(), "-o", "live.json"]);
    let track = home.read("live.json");
    let is_day = |window: &Window| {
        let picture = window.screenshot();
        (500..780).filter(|&x| picture.rgb(x, 8)[2] > 130).count() > 140
    };
    let mut window = Window::open(&home, &["race", "live.json", "--mute"]);
    window.wait_for("the sky", |it| is_day(it));
    for hour in [23, 12].repeat(4) {
        sleep(Duration::from_millis(600));
        assert_eq!(is_day(&window), hour != 12);
        home.write("draft", track.replacen("\"road\"", &format!("\"time\": {hour}, \"road\""), 1));
        std::fs::rename(home.path("draft"), home.path("live.json")).unwrap();
        let saved = Instant::now();
        while is_day(&window) != (hour == 12) {
            assert!(saved.elapsed().as_secs() < 120, "the save never showed");
            sleep(Duration::from_millis(20));
        }
        println!("from save to picture: {} ms", saved.elapsed().as_millis());
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_real_circuit_imports_to_its_length_and_direction_and_is_lapped_with_no_reset() {
    let list = std::fs::read_to_string(shared("circuits/expected.tsv")).unwrap();
    let rows: Vec<Vec<_>> = list.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(rows.len() >= 30);
    rows.par_iter().for_each(|row| {
        let [file, length, is_loop, direction, crossings] = row[..] else { panic!("{row:?}") };
        let home = Home::new();
        let source = shared("circuits").join(file);
        home.expect(0, &["import", source.to_str().unwrap(), "-o", "track.json"]);
        let result = home.json(&["check", "track.json", "--drive"])["files"][0].take();
        let error = result["length_m"].as_f64().unwrap() / length.parse::<f64>().unwrap() - 1.0;
        println!("{file}: {:+.2}%, {}", error * 100.0, result["drive"]);
        assert!(error.abs() < 0.02 && result["faults"] == json!([]), "{file}: {result}");
        assert!(result["drive"]["lap_s"].is_f64() && result["drive"]["resets"] == 0, "{file}");

        let track = Track::load(&home.path("track.json")).unwrap();
        assert_eq!(track.road().is_loop(), is_loop == "yes", "{file}");
        let circles = [("cw", 1.0), ("ccw", -1.0), ("crossing", 0.0)];
        let circles = circles.iter().find(|it| it.0 == direction);
        assert!(circles.is_none_or(|it| (turning(&track) - it.1).abs() < 0.05), "{file}");
        let is_bridge = |at| track.road().frame_at(at as f32).structure == Structure::Bridge;
        assert_eq!((0..track.lap_length() as u32).any(is_bridge), crossings != "0", "{file}");
    });
}

#[test]
fn a_pit_or_a_pad_that_cannot_work_is_refused() {
    let home = Home::new();
    let faulty = r#""pit":{"from":10,"to":15},"boost_pads":[{"at":50,"offset":20}],"#;
    home.write("bad.json", stadium_json(300.0, "", faulty));
    let (printed, _) = home.expect(1, &["check", "bad.json"]);
    assert!(printed.contains("only 5 m long") && printed.contains("beside the road"), "{printed}");
}
