//! The editor in a real window, under a real mouse and keys.

use chicane_tracks::Track;

use crate::support::Home;
use crate::window::accent_in;
use crate::xvfb::Window;

const HANDLE: [u8; 3] = [0x2a, 0x7d, 0xe1];
const SELECTED: [u8; 3] = [0xff, 0xb8, 0x1f];

fn point_at(window: &Window, [x, y]: [u32; 2]) {
    window.xdotool(&["mousemove", "--sync", &x.to_string(), &y.to_string()]);
}

fn wait_for_handle(window: &mut Window, [x, y]: [u32; 2], is_there: bool) {
    let has_handle = |it: &mut Window| [HANDLE, SELECTED].contains(&it.screenshot().rgb(x, y));
    window.wait_for(&format!("the handle at {x}, {y} to change"), |it| has_handle(it) == is_there);
}

fn wait_for_title(window: &mut Window, start: &str) {
    window.wait_for(start, |it| it.xdotool(&["getwindowname", &it.id]).starts_with(start));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_track_is_drawn_undone_saved_and_driven() {
    let home = Home::new();
    let mut window = Window::open(&home, &["edit", "drawn.json"]);
    wait_for_title(&mut window, "drawn.json");
    let [corners @ .., slip] =
        [[400, 480], [600, 480], [750, 380], [600, 180], [250, 200], [200, 480], [160, 100]];
    for place in corners.into_iter().chain([slip]) {
        point_at(&window, place);
        window.xdotool(&["click", "1"]);
        wait_for_handle(&mut window, place, true);
    }
    window.xdotool(&["key", "ctrl+z"]);
    wait_for_handle(&mut window, slip, false);

    point_at(&window, corners[3]);
    window.xdotool(&["mousedown", "1"]);
    point_at(&window, [600, 130]);
    window.xdotool(&["mouseup", "1", "key", "h", "h", "h"]);
    wait_for_handle(&mut window, [600, 130], true);
    wait_for_title(&mut window, "*drawn.json");
    assert!(!home.path("drawn.json").exists());
    window.xdotool(&["key", "ctrl+s"]);
    wait_for_title(&mut window, "drawn.json");

    let track = Track::load(&home.path("drawn.json")).unwrap();
    let points: Vec<_> = track.points().iter().map(|point| point.position).collect();
    let heights: Vec<_> = points.iter().map(|point| point.y).collect();
    assert_eq!(heights, [0.0, 0.0, 0.0, 3.0, 0.0, 0.0]);
    // The drag took this point 350 pixels above the second, which is 200 from the first.
    let ratio = (points[1].z - points[3].z) / (points[1].x - points[0].x);
    assert!((ratio - 1.75).abs() < 0.02, "{points:?}");

    window.xdotool(&["key", "space"]);
    wait_for_title(&mut window, "Test drive");
    window.xdotool(&["keydown", "w"]);
    // The speedometer's needle swings up into the top half of its dial.
    window.wait_for("speed", |it| accent_in(&it.screenshot(), [1068, 514, 1256, 596]) > 120);
    window.xdotool(&["keyup", "w", "key", "Escape"]);
    wait_for_title(&mut window, "drawn.json");
    window.xdotool(&["key", "space"]);
    wait_for_title(&mut window, "Test drive");
    window.xdotool(&["key", "ctrl+q"]);
    let (_, said) = window.finish();
    let metres = said.split("drove ").nth(1).and_then(|rest| rest.split(' ').next());
    assert!((5.0..400.0).contains(&metres.unwrap().parse::<f32>().unwrap()), "{said}");
}
