//! The editor under made-up events, with no window.

mod bench;
mod files;
mod heights;
mod selection;
mod things;
mod typing;
mod views;

use std::fs;

use bench::Bench;
use chicane_engine::platform::{Key, MouseButton};
use glam::Vec3Swizzles;

use super::*;

const TRACK: &str = r#"{
  // A comment that must survive.
  "format": 1,
  "name": "Trial é",
  "road": {
    "points": [
      { "x": 0, "z": 0 }, // the start
      { "x": 200.0, "z": 0 },
      { "x": 260, "z": 140 },
      { "x": -60, "z": 160 },
    ]
  }
}
"#;

/// A kidney with two long straights, which leaves room for stunts and for a shortcut.
const CIRCUIT: &str = r#"{
  "format": 2,
  "name": "Kidney",
  "road": {
    "points": [
      { "x": 0, "z": 0 },
      { "x": 300, "z": 0 },
      { "x": 450, "z": 150, "name": "far" },
      { "x": 300, "z": 300 },
      { "x": 0, "z": 300 },
      { "x": -300, "z": 300 },
      { "x": -450, "z": 150 },
      { "x": -300, "z": 0 }
    ]
  }
}
"#;

#[test]
fn a_save_changes_only_what_was_edited() {
    let mut bench = Bench::new();
    bench.drag(MouseButton::Left, vec2(260.0, 140.0), vec2(280.0, 150.0));
    "hhwbs".chars().for_each(|letter| bench.type_letter(letter, false));
    bench.type_letter('s', true);
    let point = r#""x": 280, "z": 150, "y": 2, "width": 13, "bank": 1, "surface": "kerb""#;
    let expected = TRACK.replace(r#""x": 260, "z": 140"#, point);
    assert_eq!(fs::read_to_string(&bench.path).unwrap(), expected);
}

#[test]
fn a_prop_is_picked_from_the_palette_and_a_tunnel_is_one_key() {
    let mut bench = Bench::new();
    bench.drag(MouseButton::Left, vec2(200.0, 0.0), vec2(200.0, 0.0));
    "tp".chars().for_each(|letter| bench.type_letter(letter, false));
    let is_castle = |index: &usize| bench.editor.palette.prop(*index).unwrap()["kind"] == "castle";
    bench.press_button(Action::Pick((0..99).find(is_castle).unwrap()));
    bench.drag(MouseButton::Left, vec2(100.0, 80.0), vec2(100.0, 80.0));
    assert!(bench.text().contains(r#""x": 200.0, "z": 0, "structure": "tunnel""#));
    assert!(bench.text().contains(r#"{ "kind": "castle", "x": 100, "z": 80 }"#));
}

#[test]
fn a_row_of_props_is_dragged_along_the_road() {
    let mut bench = Bench::new();
    let row = r#""props": [{ "kind": "oak", "at": 60, "to": "bend-90" }], "road""#;
    let text = TRACK.replace("\"road\"", row).replace("200.0,", "200.0, \"name\": \"bend\",");
    bench.change_outside(&text);
    let track = bench.editor.document.track.clone().unwrap();
    let ahead = track.road().frame_at(85.0).centre;
    let oak = track.authored_props().next().unwrap().place;
    bench.drag(MouseButton::Left, oak, vec2(ahead.x, ahead.z));
    assert_eq!(bench.text(), text.replace("\"at\": 60", "\"at\": 85").replace("-90", "-65"));
}

#[test]
fn the_3d_view_shows_the_road_under_its_points_and_a_point_can_be_lifted_there() {
    let (mut bench, mut frame) = (Bench::new(), Frame::new(1280, 720));
    bench.editor.act(Action::SwapViews);
    let editor = &mut bench.editor;
    let mut find = |point| {
        std::thread::sleep(Duration::from_millis(10));
        editor.draw(&mut frame, Duration::from_secs(9));
        let (pixel, metres) = editor.preview.project(point, editor.layout.main)?;
        Some((pixel, metres, frame.rgb(pixel.x as u32, pixel.y as u32)))
    };
    let corner = glam::vec3(260.0, 0.0, 140.0);
    let (handle, metres, _) = (0..6000).find_map(|_| find(corner)).expect("it was never built");
    let road = Track::from_json("trial", TRACK.as_bytes()).unwrap();
    let on_road = road.road().frame_at(road.points()[2].distance + 60.0).centre;
    let [red, green, blue] = find(on_road).unwrap().2;
    assert!(red.abs_diff(green) < 20 && blue.abs_diff(green) < 30, "the road is not grey there");

    let [from, to] = [handle, handle - vec2(0.0, 6.0 / metres)].map(Event::MouseMoved);
    bench.send([from, Event::MouseDown(MouseButton::Left), to, Event::MouseUp(MouseButton::Left)]);
    assert_eq!(bench.text(), TRACK.replace("\"z\": 140", "\"z\": 140, \"y\": 6"));
}

#[test]
fn a_hundred_edits_undo_and_redo_exactly() {
    let (mut bench, mut random) = (Bench::new(), fastrand::Rng::with_seed(15));
    let mut history = vec![bench.text()];
    while history.len() <= 100 {
        let anywhere = vec2(random.f32() * 300.0 - 50.0, random.f32() * 160.0);
        let point = random.choice(bench.editor.document.places()).unwrap_or(anywhere);
        match random.u8(..6) {
            0 => bench.drag(MouseButton::Left, anywhere, anywhere),
            1 => bench.drag(MouseButton::Left, point, anywhere),
            2 => bench.drag(MouseButton::Right, point, point),
            _ => bench.type_letter(
                random.choice("hwbskrtelp".chars().collect::<Vec<_>>()).unwrap(),
                false,
            ),
        }
        history.extend(Some(bench.text()).filter(|text| Some(text) != history.last()));
    }
    for expected in history.iter().rev().skip(1) {
        bench.type_letter('z', true);
        assert_eq!(&bench.text(), expected);
    }
    for expected in &history[1..] {
        bench.type_letter('y', true);
        assert_eq!(&bench.text(), expected);
    }
}

#[test]
fn closing_asks_before_discarding() {
    let mut bench = Bench::new();
    bench.type_letter('t', false);
    bench.send([Event::CloseRequested]);
    bench.type_letter('c', false);
    assert!(!bench.has_quit);
    bench.send([Event::CloseRequested]);
    bench.type_letter('s', false);
    assert!(bench.has_quit);
    assert!(fs::read_to_string(&bench.path).unwrap().contains("grand_prix"));
}

#[test]
fn outside_edits_are_loaded_and_never_cost_work_on_either_side() {
    let mut bench = Bench::new();
    let [second, third] = ["Second", "Third"].map(|name| TRACK.replace("Trial", name));
    bench.change_outside(&second);
    assert_eq!(bench.text(), second);

    bench.type_letter('t', false);
    let mine = bench.text();
    bench.change_outside(&third);
    bench.type_letter('k', false);
    bench.type_letter('s', true);
    assert_eq!(bench.editor.question, Some(Question::Overwrite));
    assert_eq!((fs::read_to_string(&bench.path).unwrap(), bench.text()), (third, mine.clone()));

    bench.change_outside(TRACK);
    bench.type_letter('l', false);
    assert_eq!(bench.text(), TRACK);
    bench.type_letter('z', true);
    assert_eq!(bench.text(), mine);
}

#[test]
fn it_draws_at_any_size() {
    let mut bench = Bench::new();
    for (width, height) in [(1, 1), (40, 900), (900, 12), (640, 360)] {
        let mut frame = Frame::new(width, height);
        let drawn = bench.editor.draw(&mut frame, Duration::ZERO);
        assert!(drawn);
    }
}

#[test]
fn a_model_is_given_no_kind_and_its_size_steps_from_its_own() {
    let mut bench = Bench::new();
    let prop = r#""props": [{ "model": "barn.glb", "x": 90, "z": 80, "scale": 0.01 }], "road""#;
    let text = TRACK.replace("\"road\"", prop);
    bench.change_outside(&text);
    bench.editor.selection = Selection::of([Kind::Prop.at(0)]);
    "ks".chars().for_each(|letter| bench.type_letter(letter, false));
    assert_eq!(bench.text(), text.replace("0.01", "0.011"));
}

#[test]
fn a_typed_name_is_text_and_one_step_of_history() {
    let mut bench = Bench::new();
    // All of these letters are shortcuts at other times.
    bench.type_text("nThe \"Well\" \\ łx");
    bench.press_key(Key::Backspace);
    bench.type_letter('s', true);
    let expected = TRACK.replace("Trial é", r#"The \"Well\" \\ ł"#);
    assert_eq!(fs::read_to_string(&bench.path).unwrap(), expected);
    bench.type_letter('z', true);
    assert_eq!(bench.text(), TRACK);

    for (typed, last_key) in [("nOther", Key::Escape), ("n  ", Key::Enter), ("n", Key::Enter)] {
        bench.type_text(typed);
        bench.press_key(last_key);
        assert_eq!(bench.text(), TRACK, "{typed}");
        // A name that will not do stays to be mended.
        bench.press_key(Key::Escape);
    }
    // Neither a key that is no shortcut nor the click that ends the typing edits the track.
    bench.type_text("nWrong");
    "va".chars().for_each(|letter| bench.type_letter(letter, true));
    bench.type_text("the west");
    bench.drag(MouseButton::Left, vec2(100.0, 80.0), vec2(100.0, 80.0));
    assert_eq!(bench.text(), TRACK.replace("Trial é", "the west"));

    bench.type_letter('z', true);
    bench.type_text("nUnsaved");
    bench.send([Event::CloseRequested]);
    assert_eq!(bench.editor.question, Some(Question::Unsaved(Exit::Quit)));
}

#[test]
fn the_palette_hides_none_of_the_road() {
    let mut bench = Bench::new();
    let is_clear = |editor: &Editor| {
        let (main, edge) = (editor.layout.main, palette::WIDTH * editor.layout.unit);
        let road = plan::outline(editor.document.track.as_ref().unwrap());
        road.map(|place| editor.map.pixel(place))
            .all(|it| main.contains(it) && it.x > main.min.x + edge)
    };
    bench.editor.map.centre.x += 150.0 / bench.editor.map.zoom;
    assert!(!is_clear(&bench.editor));
    bench.type_letter('p', false);
    assert!(is_clear(&bench.editor));
    for zoom in [1.0, 2.5] {
        bench.editor.map.zoom *= zoom;
        let map = bench.editor.map;
        bench.type_text("pp");
        assert_eq!(bench.editor.map, map);
    }
}

#[test]
fn no_run_of_clicks_and_keys_panics_or_leaves_a_step_that_cannot_be_undone() {
    let tools = Tool::GROUPS.concat();
    let odd = r#"{ "format": 2, "road": { "points": [7, { "x": "a" }, [], { "x": 1e30, "z": 4 }] },
        "theme": [], "jumps": 3, "branches": [{ "points": 1 }, null], "pit": "x", "sectors": [{}] }"#;
    for (seed, text) in [(1, CIRCUIT), (2, TRACK), (3, odd)] {
        let (mut bench, mut random) = (Bench::with(text), fastrand::Rng::with_seed(seed));
        for _ in 0..150 {
            let mut anywhere = || vec2(random.f32() * 900.0 - 450.0, random.f32() * 300.0);
            let (from, to) = (anywhere(), anywhere());
            match random.u8(..8) {
                0 => _ = bench.editor.act(Action::Use(*random.choice(&tools).unwrap())),
                1 => bench.click(from),
                2 | 3 => bench.drag(MouseButton::Left, from, to),
                4 => bench.type_letter(random.choice(['a', 'c', 'x', 'v']).unwrap(), true),
                5 => bench
                    .press_key(random.choice([Key::Enter, Key::ArrowLeft, Key::ArrowUp]).unwrap()),
                6 => bench.type_text(random.choice(["4", "é", "kh"]).unwrap()),
                _ => {
                    bench.paint();
                    let is_harmless =
                        |it: &&(Area, Action)| it.0.min.y > bench.editor.layout.side.min.y;
                    let buttons: Vec<_> = bench.editor.targets.iter().filter(is_harmless).collect();
                    bench.click_pixel(random.choice(buttons).unwrap().0.centre());
                }
            }
        }
        assert_ne!(bench.text(), text);
        bench.press_key(Key::Escape);
        while bench.editor.document.can_undo() {
            bench.editor.document.undo();
        }
        assert_eq!(bench.text(), text);
    }
}
