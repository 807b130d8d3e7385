//! The menus in the real window, with real key presses.

use serde_json::Value;

use crate::support::Home;
use crate::window::accent_in;
use crate::xvfb::Window;

/// Straight, so that holding one key finishes it.
const SPRINT: &str = r#"{ "format": 1, "name": "Sprint", "road": { "loop": false, "points": [
    { "x": 0, "z": 0 }, { "x": 100, "z": 0 }, { "x": 200, "z": 0 } ] } }"#;

fn press(window: &mut Window, keys: &[&str]) {
    for key in keys {
        window.xdotool(&["key", key, "sleep", "0.05"]);
    }
}

fn shows_title(window: &mut Window) -> bool {
    accent_in(&window.screenshot(), [50, 42, 320, 102]) > 6000
}

fn shows_results(window: &mut Window) -> bool {
    accent_in(&window.screenshot(), [275, 80, 595, 108]) > 4000
}

/// From the title, through the track and the car that are chosen already, to the results.
fn race_on(window: &mut Window, throttle: &str) {
    press(window, &["Return", "Return", "Return"]);
    window.xdotool(&["keydown", throttle]);
    window.wait_for("the results", shows_results);
    window.xdotool(&["keyup", throttle]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_go_from_the_title_to_the_results_and_a_new_binding_is_kept() {
    let home = Home::new();
    home.write("tracks/sprint.json", SPRINT);
    let mut window = Window::open(&home, &["--size", "640x360"]);
    window.wait_for("the title", shows_title);
    // The user's own track is the last, one to the left of the first. It is raced with no rivals.
    press(&mut window, &["Return", "Left", "Down", "Down"]);
    press(&mut window, &["Left"; 7]);
    press(&mut window, &["Escape"]);
    race_on(&mut window, "Up");
    press(&mut window, &["Down", "Down", "Return"]);
    window.wait_for("the title", shows_title);
    // Settings, Controls, Keys and buttons, Accelerate.
    press(
        &mut window,
        &[
            "Up", "Up", "Return", "Down", "Down", "Return", "Return", "Down", "Down", "Return",
            "k", "ctrl+q",
        ],
    );
    window.finish();

    let mut window = Window::open(&home, &["--size", "640x360"]);
    window.wait_for("the title", shows_title);
    race_on(&mut window, "k");
    press(&mut window, &["ctrl+q"]);
    window.finish();
    let records: Value = serde_json::from_str(&home.read("records.json")).unwrap();
    let lap = home.json(&["replay", "replays/0002-sprint.replay", "--verify"])["cars"][0]["laps"]
        [0]
    .clone();
    assert!(
        records["laps"][0]["lap_ms"].as_f64().unwrap() <= (lap.as_f64().unwrap() * 1000.0).round()
    );

    let window = Window::open(
        &home,
        &["replay", "replays/0002-sprint.replay", "--json", "--size", "640x360"],
    );
    window.xdotool(&["key", "Right", "c", "space", "Escape"]);
    assert_eq!(
        serde_json::from_str::<Value>(&window.finish().0).unwrap()["cars"][0]["laps"][0],
        lap
    );
}
