//! The real window, with stand-in devices, other keyboard layouts and a dense screen.

use std::process::Command;

use crate::menus::{shows_results, shows_title};
use crate::stand_in::StandIn;
use crate::stand_in::models::{HAT_X, HAT2_X, RZ, SOUTH, WHEEL, X, XBOX};
use crate::support::{Home, assert_has, sprint, words};
use crate::xvfb::Window;

const SMALL: [&str; 2] = ["--size", "640x360"];

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_pad_alone_goes_from_the_title_through_a_race_to_the_results() {
    let (home, devices) = (Home::new(), StandIn::new());
    home.write("tracks/sprint.json", sprint(200));
    let pad = devices.plug(XBOX);
    let mut window = Window::open_with(&home, &SMALL, |game, _| devices.attach(game));
    window.wait_for("the title", shows_title);
    let choose = || [true, false].map(|is_down| pad.button(SOUTH, is_down));
    choose();
    // The user's own track is the last, one to the left of the first.
    pad.axis(HAT_X, -1);
    pad.axis(HAT_X, 0);
    choose();
    choose();
    window.wait_for("the results", |window| {
        // A fresh pull starts the race, whenever it has loaded.
        pad.axis(RZ, 0);
        pad.axis(RZ, 255);
        shows_results(window)
    });
    window.xdotool(&["key", "ctrl+q"]);
    window.finish();
    let replay = home.json(&["replay", "replays/0001-sprint.replay", "--verify"]);
    assert_eq!(replay["cars"][0]["name"], "Player");
    assert_eq!(replay["cars"][0]["finished"], true, "{replay}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_wheel_is_pulled_against_the_steering_and_let_go_when_the_window_is_left() {
    let (home, devices) = (Home::new(), StandIn::new());
    home.write("sprint.json", sprint(2000));
    // A joystick's axis is known by a hash of its model, and then its number.
    let bindings = r#"{ "steer_right": [null, null, "Axis2630877184 0 1", null],
        "throttle": [null, null, "Axis2630877204 -1 1", null] }"#;
    home.write("settings.json", format!(r#"{{ "format": 1, "bindings": {bindings} }}"#));
    let wheel = devices.plug(WHEEL);
    let args = words("race sprint.json --cars 1 --size 320x180");
    let mut window = Window::open_with(&home, &args, |game, _| devices.attach(game));
    let level = || devices.forces().last().map(|force| force.level);
    let mut turns = [37_000, 38_000].into_iter().cycle();
    window.wait_for("a pull to the left", |_| {
        // A pedal's first report is only where it rests.
        wheel.axis(HAT2_X, 0);
        wheel.axis(HAT2_X, 255);
        wheel.axis(X, turns.next().unwrap());
        level().is_some_and(|level| level < -0.05)
    });
    let root = window.xdotool(&["search", "--maxdepth", "0", "--name", ""]);
    window.xdotool(&["windowfocus", &root]);
    window.wait_for("the wheel to be let go", |_| level() == Some(0.0));
    assert!(devices.forces().iter().all(|force| force.level.abs() <= 0.5));
}

#[test]
#[ignore = "needs Xvfb, xdotool and Mesa's Vulkan driver"]
fn a_race_goes_on_through_softbuffer_when_the_gpu_is_lost() {
    let home = Home::new();
    home.compile("gpu.so", include_str!("failing_gpu.c"));
    let driver = r#"{ "library_path": "./gpu.so", "api_version": "1.3.0" }"#;
    home.write("gpu.json", format!(r#"{{ "file_format_version": "1.0.0", "ICD": {driver} }}"#));
    let args =
        words("race --autopilot --cars 1 --laps 50 --size 320x180 --presenter pixels --json");
    for call in ["vkAcquireNextImageKHR", "vkQueueSubmit", "vkQueuePresentKHR"] {
        let mut window = Window::open_with(&home, &args, |game, _| {
            game.env("VK_ICD_FILENAMES", home.path("gpu.json"));
            game.env("GPU_CALL", call).env("GPU_FAILS", home.path(call));
        });
        let wait_for_frames = |window: &mut Window| {
            for _ in 0..3 {
                let before = window.screenshot();
                window.wait_for("another frame", |window| window.screenshot() != before);
            }
        };
        wait_for_frames(&mut window);
        home.write("chicane.log", "");
        home.write(call, "");
        window.wait_for(call, |_| home.read("chicane.log").contains("pixels cannot present"));
        wait_for_frames(&mut window);
        window.xdotool(&["key", "ctrl+q"]);
        assert_has(&window.finish().0, &[r#""presenter": "softbuffer""#]);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn shortcuts_work_in_a_layout_that_is_not_latin() {
    let home = Home::new();
    let mut window = Window::open_with(&home, &["edit", "new.json"], |_, display| {
        assert!(
            Command::new("setxkbmap").args(["-display", display, "ru"]).status().unwrap().success()
        );
    });
    // By X's key codes: 37 is Ctrl, and 39 and 24 are where a US keyboard has S and Q.
    window.wait_for("the track to be saved", |window| {
        window.xdotool(&["key", "37+39"]);
        home.path("new.json").exists()
    });
    window.xdotool(&["key", "37+24"]);
    window.finish();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_window_s_size_is_in_logical_pixels() {
    let home = Home::new();
    let mut window = Window::open_with(&home, &["--size", "320x180"], |game, _| {
        game.env("WINIT_X11_SCALE_FACTOR", "2");
    });
    let geometry = window.xdotool(&["getwindowgeometry", &window.id]);
    assert!(geometry.contains("640x360"), "{geometry}");
    window.wait_for("the title at that size", shows_title);
}

#[test]
#[ignore = "needs Xvfb, xdotool and xprintidle"]
fn a_race_holds_off_the_screen_saver() {
    let (home, mut idle) = (Home::new(), Command::new("xprintidle"));
    let args = ["race", "--autopilot", "--cars", "1", "--laps", "50", "--size", "320x180"];
    let mut window = Window::open_with(&home, &args, |_, display| _ = idle.env("DISPLAY", display));
    let (mut last, mut resets) = (0, 0);
    window.wait_for("the idle time to be reset twice", |_| {
        let printed = idle.output().expect("xprintidle is not installed").stdout;
        let milliseconds: u64 = String::from_utf8(printed).unwrap().trim().parse().unwrap();
        resets += u32::from(milliseconds < std::mem::replace(&mut last, milliseconds));
        resets == 2
    });
}
