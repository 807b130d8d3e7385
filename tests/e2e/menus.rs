//! The menus in the real window, with real key presses.

use serde_json::Value;

use crate::support::{Home, sprint};
use crate::window::accent_in;
use crate::xvfb::Window;

fn press(window: &mut Window, keys: &str) {
    for key in keys.split_whitespace() {
        window.xdotool(&["key", key, "sleep", "0.05"]);
    }
}

pub(crate) fn shows_title(window: &mut Window) -> bool {
    accent_in(&window.screenshot(), [50, 42, 320, 102]) > 6000
}

pub(crate) fn shows_results(window: &mut Window) -> bool {
    accent_in(&window.screenshot(), [275, 50, 595, 74]) > 4000
}

/// From the title, through the track and the car that are chosen already, to the results.
fn race_on(window: &mut Window, throttle: &str) {
    press(window, "Return Return Return");
    window.xdotool(&["keydown", throttle]);
    window.wait_for("the results", shows_results);
    window.xdotool(&["keyup", throttle]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_go_from_the_title_to_the_results_and_a_new_binding_is_kept() {
    let home = Home::new();
    home.write("tracks/sprint.json", sprint(200));
    let mut window = Window::open(&home, &["--size", "640x360"]);
    window.wait_for("the title", shows_title);
    // The user's own track is the last, one to the left of the first. It is raced with no rivals.
    press(&mut window, "Return Left Down Down");
    press(&mut window, &"Left ".repeat(7));
    press(&mut window, "Escape");
    race_on(&mut window, "Up");
    press(&mut window, "Down Down Down Down Return");
    window.wait_for("the title", shows_title);
    // Settings, Controls, Keys and buttons, Accelerate.
    press(&mut window, "Up Up Return Down Down Down Down Return Return");
    press(&mut window, "Down Down Return k ctrl+q");
    window.finish();

    let mut window = Window::open(&home, &["--size", "640x360"]);
    window.wait_for("the title", shows_title);
    race_on(&mut window, "k");
    press(&mut window, "ctrl+q");
    window.finish();
    let records: Value = serde_json::from_str(&home.read("records.json")).unwrap();
    let replay = "replays/0002-sprint.replay";
    let lap = home.json(&["replay", replay, "--verify"])["cars"][0]["laps"][0].take();
    assert!(
        records["laps"][0]["lap_ms"].as_f64().unwrap() <= (lap.as_f64().unwrap() * 1000.0).round()
    );

    let window = Window::open(&home, &["replay", replay, "--json", "--size", "640x360"]);
    window.xdotool(&["key", "Right", "c", "space", "Escape"]);
    let shown: Value = serde_json::from_str(&window.finish().0).unwrap();
    assert_eq!(shown["cars"][0]["laps"][0], lap);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn two_windows_host_join_and_race_from_the_menus() {
    let free = std::net::UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let homes = [Home::new(), Home::new()];
    homes[0].write("tracks/sprint.json", sprint(200));
    let choices = format!(
        r#""race": {{ "track": "sprint", "rivals": 0 }}, "online": {{ "port": "{free}" }}"#
    );
    homes[0].write("settings.json", format!(r#"{{ "format": 1, {choices} }}"#));
    let mut windows = homes.each_ref().map(|home| Window::open(home, &["--size", "640x360"]));
    for window in &mut windows {
        window.wait_for("the title", shows_title);
        press(window, "Down Down Down Down Down Down Return");
    }
    let [host, guest] = &mut windows;
    press(host, "Return Return");
    press(guest, "Down Return Return");
    guest.xdotool(&["type", &free]);
    press(guest, "Return Return");
    // In the table, the guest's row is the second, and the guest sees it in white.
    guest.wait_for("the lobby", |it| {
        it.screenshot().pixels()[122 * 1280 + 400] & 0xe0e0e0 == 0xe0e0e0
    });
    for window in &mut windows {
        press(window, "Return");
    }
    // A key that is down in the lobby would move its cursor, so it waits for the countdown.
    for window in &mut windows {
        window.wait_for("the race", |it| accent_in(&it.screenshot(), [10, 10, 60, 45]) > 400);
        window.xdotool(&["keydown", "Up"]);
    }
    for window in &mut windows {
        window.wait_for("the results", shows_results);
        window.xdotool(&["keyup", "Up"]);
    }
    for window in windows.into_iter().rev() {
        // A host who has yet to hear that the guest has gone is warned first.
        window.xdotool(&["key", "ctrl+q", "ctrl+q"]);
        window.finish();
    }
    let [hosts, guests] = homes
        .each_ref()
        .map(|home| home.json(&["replay", "replays/0001-sprint.replay", "--verify"]));
    for car in [0, 1] {
        assert_eq!(hosts["cars"][car]["finished"], true);
        assert_eq!(hosts["cars"][car]["laps"], guests["cars"][car]["laps"]);
    }
    let settings: Value = serde_json::from_str(&homes[1].read("settings.json")).unwrap();
    assert_eq!(settings["online"]["recent"][0], free.as_str());
}
