//! `sim`, `list` and `race`, as scripts call them.

use crate::support::{Home, assert_has, stadium_json, words};

fn home_with_track() -> Home {
    let home = Home::new();
    home.write("oval.json", stadium_json(300.0, "", ""));
    home
}

/// One column of a telemetry file.
fn column(csv: &str, name: &str) -> Vec<f64> {
    let index = csv.lines().next().unwrap().split(',').position(|it| it == name).unwrap();
    csv.lines().skip(1).map(|row| row.split(',').nth(index).unwrap().parse().unwrap()).collect()
}

#[test]
fn sim_gives_the_documented_fields_and_the_same_hash_twice() {
    let home = home_with_track();
    let race =
        |seed| home.json(&["sim", "oval.json", "--laps", "2", "--cars", "3", "--seed", seed]);
    let result = race("1");
    assert_eq!(result["track"], "Stadium");
    assert_eq!(result["cars"].as_array().unwrap().len(), 3);
    for field in ["length_m", "simulated_s", "wall_s"] {
        assert!(result[field].as_f64() > Some(0.0), "{field}");
    }
    let car = &result["cars"][0];
    assert!(car["finished"] == true && car["resets"] == 0 && car["wall_hits"] == 0, "{car}");
    let laps: Vec<_> =
        car["laps"].as_array().unwrap().iter().map(|lap| lap.as_f64().unwrap()).collect();
    assert!(laps.len() == 2 && (laps[0] + laps[1] - car["time_s"].as_f64().unwrap()).abs() < 1e-6);
    assert_eq!(result["state_hash"], race("1")["state_hash"]);
    assert_ne!(result["state_hash"], race("2")["state_hash"]);
}

#[test]
fn inputs_drive_the_car_and_telemetry_has_a_row_a_tick() {
    let home = home_with_track();
    let rows = "0,0,1,0,0\n3,0,0,1,0\n8,0,0,0,1\n";
    home.write("in.csv", format!("time,steer,throttle,brake,reset\n{rows}"));
    let result =
        home.json(&words("sim oval.json --inputs in.csv --telemetry out.csv --seconds 10"));
    assert!(result["cars"][0]["finished"] == false && result["simulated_s"] == 10.0, "{result}");
    assert_eq!(result["cars"][0]["resets"], 1, "a held reset fires once");
    let csv = home.read("out.csv");
    let [time, x, speed] = ["time", "x", "speed"].map(|name| column(&csv, name));
    assert_eq!((time.len(), time[119]), (1200, 1.0));
    assert!((12.0..20.0).contains(&speed[359]), "{}", speed[359]);
    assert!(x[950] < x[650] - 5.0, "brake held at a standstill reverses");
}

#[test]
fn inputs_saved_in_other_ways_give_the_same_race() {
    let home = home_with_track();
    let hash = |bytes: &[u8]| {
        home.write("in.csv", bytes);
        home.json(&["sim", "oval.json", "--inputs", "in.csv", "--seconds", "3"])["state_hash"]
            .clone()
    };
    let clean = "time,steer,throttle,brake\n0,0,1,0\n1.5,-0.25,0.5,0\n";
    let utf16: Vec<u8> =
        [0xfeff].into_iter().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let spreadsheet = "\u{feff}My lap\r\n\r\nBrake;Time (s);Steer;Throttle;Note\r\n0;0;0;1;go\r\n0;1,5;-0,25;0,5;\r\n";
    assert_eq!(hash(&utf16), hash(clean.as_bytes()));
    assert_eq!(hash(spreadsheet.as_bytes()), hash(clean.as_bytes()));
    assert_ne!(hash(clean.as_bytes()), hash(clean.replace("-0.25", "0.25").as_bytes()));
}

#[test]
fn bad_inputs_name_the_line_and_the_cause() {
    let home = home_with_track();
    for (csv, complaint) in [
        (
            "time,steer,throttle,brake\n0,2,0,0\n",
            "in.csv:2:1: `steer` is 2, but must be from -1 to 1",
        ),
        ("time,steer,throttle,brake\n0,0,NaN,0\n", "in.csv:2:1: `throttle` is `NaN`"),
        ("time,steer,throttle,brake\n2,0,0,0\n1,0,0,0\n", "in.csv:3:1: `time` is 1, which is less"),
        ("time,steer,throttle,brake,handbreak\n0,0,0,0,1\n", "did you mean `handbrake`"),
        ("time,steer,throttle\n0,0,0\n", "the header has no `brake`"),
        ("0,0,1,0\n", "there is no header"),
    ] {
        home.write("in.csv", csv);
        let (printed, said) = home.expect(1, &["sim", "oval.json", "--inputs", "in.csv"]);
        assert!(printed.is_empty() && said.contains(complaint), "{said}");
    }
}

#[test]
fn telemetry_never_overwrites_a_file_that_is_read() {
    let home = home_with_track();
    home.expect(1, &["sim", "oval.json", "--telemetry", "./oval.json"]);
    assert_eq!(home.read("oval.json"), stadium_json(300.0, "", ""));
}

#[test]
fn a_missing_or_broken_track_gives_the_file_line_and_cause() {
    let home = Home::new();
    home.write("broken.json", "{\n  \"format\": 1,\n  \"name\" \"Oops\"\n}");
    for command in ["sim", "race"] {
        assert!(home.expect(1, &[command, "broken.json"]).1.contains("broken.json:3:"));
        assert!(home.expect(1, &[command, "absent.json"]).1.contains("absent.json: cannot read"));
    }
}

#[test]
fn a_wrong_call_exits_with_2() {
    for flags in ["--cars 0", "--cars 21", "--laps 0", "--seconds nan", "--difficulty x"] {
        Home::new().expect(2, &words(&format!("sim {flags}")));
    }
}

#[test]
fn with_no_display_the_message_points_to_sim_and_shot() {
    let (_, said) = Home::new().expect(1, &[]);
    assert_has(&said, &["no display", "chicane sim", "chicane shot"]);
}

#[test]
fn every_listed_name_can_be_raced() {
    let home = Home::new();
    home.write("tracks/mine.json", stadium_json(300.0, "", ""));
    home.write("cars/own.json", crate::support::car_json("rally"));
    home.write("cars/broken.json", "{");
    let listing = home.json(&["list"]);
    let names = |kind: &str| -> Vec<_> {
        listing[kind].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
    };
    assert_eq!(
        names("cars"),
        ["hatch", "coupe", "rally", "racer", "kart", "muscle", "truck", "formula", "own"]
    );
    assert_eq!(names("tracks").last(), Some(&"mine"));
    for (track, car) in names("tracks").into_iter().zip(names("cars").into_iter().cycle()) {
        assert_eq!(home.json(&["sim", track, "--car", car, "--seconds", "1"])["simulated_s"], 1.0);
    }
}

#[test]
fn help_completions_and_manual_pages_know_every_command() {
    let home = Home::new();
    let help = home.expect(0, &["--help"]).0;
    let listed =
        help.lines().skip_while(|it| *it != "Commands:").skip(1).take_while(|it| !it.is_empty());
    let commands: Vec<_> = listed
        .filter_map(|it| it.strip_prefix("  ")?.split(' ').next())
        .filter(|it| !["", "help"].contains(it))
        .collect();
    assert!(commands.len() > 12, "{help}");
    let scripts =
        ["bash", "zsh", "fish", "powershell"].map(|it| home.expect(0, &["completions", it]).0);
    home.expect(0, &["manual", "-o", "man"]);
    assert_eq!(home.expect(0, &["manual"]).0, home.read("man/chicane.6"));
    for command in commands {
        let help = home.expect(0, &[command, "--help"]).0;
        let page = home.read(&format!("man/chicane-{command}.6"));
        assert!(help.contains(&format!("Examples:\n  chicane {command}")), "{help}");
        assert!(page.contains(&format!(".TP\n\\fBchicane {command}")), "{page}");
        assert!(scripts.iter().all(|script| script.contains(command)));
    }
}

#[test]
fn an_error_is_logged_at_the_level_that_is_asked_for() {
    let home = Home::new();
    let fail =
        |level| home.command(&["sim", "nowhere"]).env("CHICANE_LOG", level).output().unwrap();
    assert!(!fail("off").status.success() && !home.path("chicane.log").exists());
    fail("error");
    assert_has(&home.read("chicane.log"), &[": chicane sim nowhere\n", "Z ERROR there is no"]);
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_an_error_and_no_crash() {
    let home = Home::new();
    home.write("ring.csv", "0,0\n300,0\n300,200\n0,200\n0,0\n");
    let commands = [
        "import ring.csv -o ring.json",
        "check ring.json",
        "list",
        "schema car",
        "completions bash",
        "manual",
        "sim --seconds 1",
    ];
    for command in commands {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = home.command(&words(command)).stdout(full).output().unwrap();
        assert!(crate::support::texts(output, 1).1.contains("No space left"), "{command}");
    }
}

#[test]
fn a_reader_that_goes_away_is_no_error() {
    let home = Home::new();
    for command in ["check millbrook", "list", "schema track", "completions bash", "manual"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = home.command(&words(command)).stdout(writer).output();
        assert_eq!(crate::support::texts(output.unwrap(), 0).1, "", "{command}");
    }
}

#[test]
fn a_picture_never_replaces_the_file_that_it_is_of() {
    let (home, model) = (Home::new(), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    home.write("sail.obj", model);
    let (_, said) = home.expect(1, &["shot", "sail.obj", "-o", "./sail.obj"]);
    assert!(said.contains("being read") && home.read("sail.obj") == model, "{said}");
}

#[test]
fn an_own_car_is_found_by_its_name_with_an_accent_and_hidden_files_are_passed_over() {
    let home = Home::new();
    std::fs::create_dir(home.path("cars")).unwrap();
    home.write("cars/bébé.json", r#"{ "format": 1, "name": "Baby", "base": "hatch" }"#);
    home.write("cars/._bébé.json", "what a Mac leaves beside a file");
    for (name, title) in [("bébé", "Baby"), ("coupé", "Marlin RS")] {
        assert_eq!(home.json(&["sim", "--seconds", "0", "--car", name])["cars"][0]["car"], title);
    }
    assert_eq!(home.expect(0, &["list"]).1, "");
}

#[test]
fn check_says_what_would_stop_a_server_and_that_a_picture_is_no_json() {
    let home = Home::new();
    home.write(
        "server.json",
        r#"{ "format": 1, "tracks": ["millbrook", "gone.json"], "offered_cars": ["hutch"] }"#,
    );
    home.write("notes.txt", "Songs for the coast road");
    let (printed, _) = home.expect(1, &["check", "server.json", "notes.txt"]);
    assert_has(&printed, &["server.json:1:40: gone.json", "The nearest is `hatch`"]);
    assert_has(&printed, &["not a song, a model or a JSON file"]);
}

#[test]
fn a_fault_in_a_servers_settings_keeps_their_password_out_of_the_log() {
    let home = Home::new();
    home.write("server.json", r#"{ "format": 1, "laps": 0, "password": "apex" }"#);
    let (_, said) = home.expect(1, &["serve", "--config", "server.json"]);
    let log = home.read("chicane.log");
    assert!(said.contains("`laps`") && log.contains("`laps`") && !log.contains("apex"), "{log}");
    home.write("server.json", r#"{ "format": 1, "password": 2718.28 }"#);
    home.expect(1, &["serve", "--config", "server.json"]);
    let log = home.read("chicane.log");
    assert!(log.contains("`password`") && !log.contains("2718"), "{log}");
}

#[test]
fn one_endless_name_does_not_widen_a_table() {
    let home = Home::new();
    let mut track: serde_json::Value = serde_json::from_str(&stadium_json(300.0, "", "")).unwrap();
    track["name"] = "x".repeat(70_000).into();
    home.write("tracks/long.json", track.to_string());
    let (listing, _) = home.expect(0, &["list"]);
    assert_eq!(listing.lines().filter(|line| line.len() > 300).count(), 1);
}

#[test]
fn a_file_is_found_without_its_ending_and_a_car_by_its_title() {
    let home = Home::new();
    home.write("mine.json", crate::support::sprint(300));
    let race = home.json(&["sim", "mine", "--seconds", "0", "--car", "marlin rs"]);
    assert_eq!(race["cars"][0]["car"], "Marlin RS");
    assert!(race["length_m"].as_f64() < Some(400.0), "{race}");
}
