//! Whether memory stays flat in a long sitting: `cargo bench --bench soak [-- MINUTES]`, on Linux.
//!
//! Real keys take the real window through every mode in turn, with the next track for each round. It
//! needs xdotool and a display of its own, such as `xvfb-run` gives.

#[path = "support/usage.rs"]
mod usage;

use std::process::Command;
use std::time::{Duration, Instant};

const TO_FIRST_ROW: &str = "mousemove 90 107 sleep 0.3 mousemove 100 107 sleep 0.3";
const DRIVE: &str = "sleep 3 keydown Up sleep 14 keyup Up";
/// From a race to the title, by the last row but one of the pause menu.
const LEAVE: &str = "key --delay 300 Escape Up Up Return";

/// Each with its row of the title, the keys that begin it, what is done there, and the way back.
const MODES: [(&str, usize, &str, &str, &str); 9] = [
    ("QuickRace", 0, "Right Return Return", DRIVE, LEAVE),
    // The first lesson is soon over.
    ("Career", 1, "Return", "sleep 3 keydown Up sleep 6 keyup Up", LEAVE),
    ("Today", 2, "Return", DRIVE, LEAVE),
    (
        "TimeTrial",
        3,
        "Return Return",
        "sleep 3 keydown Up sleep 9 keydown z sleep 2 keyup z key t sleep 4 keyup Up",
        LEAVE,
    ),
    ("Championship", 4, "Return", DRIVE, LEAVE),
    ("SplitScreen", 5, "Return Return Return", DRIVE, LEAVE),
    ("Online", 6, "Return Return sleep 2 key Return sleep 6", DRIVE, LEAVE),
    (
        "Replay",
        7,
        "Return",
        "sleep 5 key p sleep 1 key Return sleep 3 key Escape",
        "key --delay 300 Escape Escape",
    ),
    (
        "TestDrive",
        8,
        "Down Down Return sleep 4 key space",
        DRIVE,
        "key --delay 900 Escape ctrl+w sleep 3 key Escape",
    ),
];

fn xdotool(script: &str) {
    let done = Command::new("xdotool")
        .args(script.split_whitespace())
        .output()
        .expect("xdotool is needed");
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
}

fn main() {
    let minutes = std::env::args().skip(1).find_map(|it| it.parse().ok()).unwrap_or(30);
    let home = tempfile::tempdir().expect("a temporary folder");
    let settings = r#"{ "format": 1, "has_seen_controls": true, "frame_cap": 30, "online": { "port": "127.0.0.1:0" },
        "race": { "wear": true, "damage": true, "showers": true, "items": true } }"#;
    let championship = r#"{ "format": 1, "car": "hatch", "difficulty": "easy", "rounds": [] }"#;
    for (name, json) in [("settings.json", settings), ("championship.json", championship)] {
        std::fs::write(home.path().join(name), json).expect("room for a file");
    }
    let mut game = Command::new(env!("CARGO_BIN_EXE_chicane"));
    let mut game = game
        .args(["--size", "640x360"])
        .env("CHICANE_HOME", home.path())
        .spawn()
        .expect("the game was built");
    xdotool("search --sync --onlyvisible --name Chicane windowfocus --sync sleep 2");

    let (began, mut rounds) = (Instant::now(), 0);
    println!("Resident MB\nminute {}", MODES.map(|(mode, ..)| format!("{mode:>13}")).concat());
    while began.elapsed() < Duration::from_secs(60 * minutes) {
        let readings = MODES.map(|(_, row, begin, play, leave)| {
            xdotool(TO_FIRST_ROW);
            xdotool(&format!("key --delay 300 {} Return {begin} {play}", "Down ".repeat(row)));
            let resident = usage::of(game.id()).resident_mb;
            xdotool(&format!("{leave} sleep 3"));
            format!("{resident:>13.0}")
        });
        rounds += 1;
        println!("{:>6} {}", began.elapsed().as_secs() / 60, readings.concat());
    }
    xdotool("key ctrl+q");
    assert!(game.wait().is_ok_and(|status| status.success()));
    let log = std::fs::read_to_string(home.path().join("chicane.log")).expect("a log");
    for (mode, ..) in MODES {
        let count = match mode {
            "Replay" => home
                .path()
                .join("photos")
                .read_dir()
                .into_iter()
                .flatten()
                .flatten()
                .filter(|it| it.path().extension().is_some())
                .count(),
            _ => log.matches(&format!("{mode} at ")).count(),
        };
        assert_eq!(count, rounds, "the keys lost their way to {mode}");
    }
}
