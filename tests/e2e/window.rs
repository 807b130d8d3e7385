//! The real window, with real key presses.

use std::thread::sleep;
use std::time::Duration;

use chicane_engine::Frame;
use serde_json::Value;

use crate::support::{Home, stadium_json, words};
use crate::xvfb::Window;

/// The number of pixels of the HUD's accent colour in a part of the screen.
pub(crate) fn accent_in(frame: &Frame, [left, top, right, bottom]: [u32; 4]) -> usize {
    let pixels = (left..right).flat_map(|x| (top..bottom).map(move |y| frame.rgb(x, y)));
    pixels
        .filter(|pixel| pixel.iter().zip([255, 194, 26]).all(|(got, want)| got.abs_diff(want) < 3))
        .count()
}

fn shows_menu(window: &mut Window) -> bool {
    accent_in(&window.screenshot(), [45, 80, 235, 104]) > 2000
}

/// Whether the speedometer's needle is near the top of its dial.
fn is_fast(window: &mut Window) -> bool {
    accent_in(&window.screenshot(), [535, 232, 600, 272]) > 20
}

fn is_still(window: &mut Window) -> bool {
    let before = window.screenshot();
    sleep(Duration::from_millis(400));
    before == window.screenshot()
}

fn drive_steer_pause_and_quit(presenter: &str) {
    let home = Home::new();
    home.write("straight.json", stadium_json(2000.0, "", ""));
    let args = format!("race straight.json --cars 1 --json --presenter {presenter} --size 640x360");
    let mut window = Window::open(&home, &words(&args));
    window.xdotool(&["keydown", "w"]);
    window.wait_for("speed", is_fast);
    let start = window.screenshot();
    window.xdotool(&["keyup", "w", "keydown", "Right"]);
    window.wait_for("the needle to fall", |it| {
        accent_in(&it.screenshot(), [515, 291, 555, 325]) > 12
    });
    window.xdotool(&["keyup", "Right"]);
    let colours: std::collections::BTreeSet<_> = start.pixels().iter().collect();
    assert!(colours.len() > 2000, "the picture has only {} colours", colours.len());

    window.xdotool(&["key", "Escape"]);
    window.wait_for("the menu", shows_menu);
    window.wait_for("the picture to stand still", is_still);
    window.xdotool(&["key", "Escape"]);
    window.wait_for("the race to go on", |it| !shows_menu(it) && !is_still(it));
    window.xdotool(&["key", "Escape"]);
    window.wait_for("the menu", shows_menu);
    window.xdotool(&["key", "q"]);

    let (printed, said) = window.finish();
    let result: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!(result["presenter"], presenter);
    // On a straight, only steering finds a wall.
    assert!(result["cars"][0]["wall_hits"].as_u64() > Some(0), "{result}");
    let about_sound = said.lines().filter(|line| line.contains("sound") || line.contains("ALSA"));
    assert!(about_sound.count() <= 1, "{said}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_drive_steer_pause_and_quit_through_softbuffer() {
    drive_steer_pause_and_quit("softbuffer");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn keys_drive_steer_pause_and_quit_through_pixels() {
    drive_steer_pause_and_quit("pixels");
}

/// Has `meddle` change the window of a running race. The game must then pause at 640×360, and quit,
/// on the presenter that it began with.
fn goes_on_after(size: &str, meddle: impl Fn(&Window)) {
    for presenter in ["softbuffer", "pixels"] {
        let home = Home::new();
        let args = ["race", "--autopilot", "--json", "--size", size, "--presenter", presenter];
        let mut window = Window::open(&home, &args);
        window.wait_for("the race to show", |it| it.screenshot().rgb(0, 0) != [0; 3]);
        meddle(&window);
        window.resize(640, 360);
        window.xdotool(&["key", "Escape"]);
        window.wait_for("the menu at the new size", shows_menu);
        window.xdotool(&["key", "ctrl+q"]);
        let result: Value = serde_json::from_str(&window.finish().0).unwrap();
        assert_eq!(result["presenter"], presenter);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_tiny_resized_or_hidden_window_is_fine() {
    goes_on_after("1x1", |window| {
        for (width, height) in [(3, 700), (900, 2), (500, 300)] {
            window.resize(width, height);
            sleep(Duration::from_millis(200));
        }
        let id = &window.id;
        window.xdotool(&["windowunmap", "--sync", id, "sleep", "0.3", "windowmap", "--sync", id]);
        window.xdotool(&["windowfocus", "--sync", id, "sleep", "0.3"]);
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn dragging_the_edge_of_the_window_does_not_stop_a_race() {
    goes_on_after("320x180", |window| {
        // So close together that some land while a frame is being shown.
        let step = |width| format!("windowsize {} {width} 180 sleep 0.002", window.id);
        let steps: Vec<_> = (700..1200).map(step).collect();
        window.xdotool(&steps.iter().flat_map(|it| it.split(' ')).collect::<Vec<_>>());
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_window_wider_than_the_widest_frame_is_fine() {
    goes_on_after("320x180", |window| {
        window.resize(9000, 20);
        sleep(Duration::from_secs(1));
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_saved_track_changes_the_running_race_and_a_broken_one_does_not() {
    let home = Home::new();
    home.write("live.json", stadium_json(300.0, "", ""));
    home.write("hud.json", r#"{ "format": 1, "widgets": [{ "kind": "speedo" }] }"#);
    let mut window = Window::open(&home, &words("race live.json --cars 1 --json --size 640x360"));
    window.wait_for("the shipped HUD", |it| accent_in(&it.screenshot(), [490, 215, 630, 350]) > 40);
    window.xdotool(&["key", "Escape"]);
    window.wait_for("the menu", |it| shows_menu(it) && is_still(it));
    for text in
        [stadium_json(400.0, r#""width":20,"#, ""), "{ \"format\": 1,\n  \"name\" }".to_owned()]
    {
        let before = window.screenshot();
        home.write("draft", text);
        std::fs::rename(home.path("draft"), home.path("live.json")).unwrap();
        window.wait_for("the save to show", |it| it.screenshot() != before && is_still(it));
    }
    window.xdotool(&["key", "q"]);
    let (printed, said) = window.finish();
    let result: Value = serde_json::from_str(&printed).unwrap();
    assert!(result["length_m"].as_f64() > Some(1050.0), "{result}");
    assert_eq!(result["cars"][0]["resets"], 0);
    assert!(said.contains("live.json:2:") && said.contains("`speedometer`"), "{said}");
}
