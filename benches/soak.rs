//! Whether memory stays flat in a long sitting: `cargo bench --bench soak [-- MINUTES]`, on Linux.
//!
//! Real keys take the real window through every track in turn, and race and restart on each. It
//! needs xdotool and a display of its own, such as `xvfb-run` gives.

#[path = "support/usage.rs"]
mod usage;

use std::process::Command;
use std::time::{Duration, Instant};

const TRACKS: usize = 8;
const DRIVE: &str = "keydown Up sleep 6 keyup Up key Escape sleep 0.3";

fn xdotool(script: &str) {
    let done = Command::new("xdotool").args(script.split(' ')).output().expect("xdotool is needed");
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
}

fn main() {
    let minutes = std::env::args().skip(1).find_map(|it| it.parse().ok()).unwrap_or(30);
    let home = tempfile::tempdir().expect("a temporary folder");
    let settings = r#"{ "format": 1, "has_seen_controls": true, "frame_cap": 30 }"#;
    std::fs::write(home.path().join("settings.json"), settings).expect("room for the settings");
    let mut game = Command::new(env!("CARGO_BIN_EXE_chicane"));
    let mut game = game
        .args(["--size", "640x360"])
        .env("CHICANE_HOME", home.path())
        .spawn()
        .expect("the game was built");
    xdotool("search --sync --onlyvisible --name Chicane windowfocus --sync sleep 2");

    let (began, mut races) = (Instant::now(), 0);
    println!("minute  races  resident MB in each track's race");
    while began.elapsed() < Duration::from_secs(60 * minutes) {
        let race = |_| {
            xdotool(&format!(
                "key --delay 300 Return Right Return Return sleep 3 {DRIVE} key --delay 200 Down Return"
            ));
            xdotool("keydown Up sleep 8");
            let resident = usage::of(game.id()).resident_mb;
            xdotool(&format!("{DRIVE} key --delay 200 Up Up Return sleep 3"));
            format!("{resident:>5.0}")
        };
        let readings: String = (0..TRACKS).map(race).collect();
        races += 2 * TRACKS;
        println!("{:>6}{races:>7}{readings}", began.elapsed().as_secs() / 60);
    }
    xdotool("key ctrl+q");
    assert!(game.wait().is_ok_and(|status| status.success()));
    let replays = home.path().join("replays").read_dir().into_iter().flatten().flatten();
    let raced = replays.filter(|it| it.path().extension().is_some()).count();
    assert!(raced >= races / 2, "the keys lost their way: only {raced} races left a replay");
}
