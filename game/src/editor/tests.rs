//! The editor under made-up events, with no window.

use std::fs;

use chicane_engine::platform::Key;
use chicane_tracks::Track;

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

struct Bench {
    editor: Editor,
    has_quit: bool,
    path: PathBuf,
    _folder: tempfile::TempDir,
}

impl Bench {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("trial.json");
        fs::write(&path, TRACK).unwrap();

        let editor = Editor::new(Document::read(&path).unwrap(), path.clone(), vec2(1280.0, 720.0));
        Self { editor, has_quit: false, path, _folder: folder }
    }

    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            self.has_quit |= matches!(self.editor.handle_event(event), Some(Command::Quit));
        }
    }

    fn type_letter(&mut self, letter: char, control: bool) {
        let key = Event::KeyDown { key: Key::KeyA, character: Some(letter), repeats: false };
        self.send([Event::Modifiers(Modifiers { control, ..Modifiers::default() }), key]);
    }

    /// As a keyboard sends it: each character, and then its key.
    fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.send([Event::Typed(character)]);
            self.type_letter(character.to_ascii_lowercase(), false);
        }
    }

    fn press_key(&mut self, key: Key) {
        self.send([Event::KeyDown { key, character: None, repeats: false }]);
    }

    /// Presses at one place on the map and lets go at another.
    fn drag(&mut self, button: MouseButton, from: Vec2, to: Vec2) {
        let [from, to] = [from, to].map(|place| Event::MouseMoved(self.editor.map.pixel(place)));
        self.send([from, Event::MouseDown(button), to, Event::MouseUp(button)]);
    }

    fn text(&self) -> String {
        self.editor.document.text().to_owned()
    }

    fn change_outside(&mut self, text: &str) {
        fs::write(&self.path, text).unwrap();
        let wait = |_| std::thread::sleep(Duration::from_millis(10));
        assert!((0..6000).map(wait).any(|()| self.editor.poll_disk()), "it was not noticed");
    }
}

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
    bench.editor.draw(&mut Frame::new(1280, 720), Duration::ZERO);
    let button = bench.editor.targets.iter().find(|it| it.1 == Action::Pick("castle")).unwrap().0;
    bench.send([Event::MouseMoved(button.centre()), Event::MouseDown(MouseButton::Left)]);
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
    bench.editor.selection = Selection::Prop(0);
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
    assert_eq!(bench.editor.question, Some(Question::Unsaved));
}

#[test]
fn the_palette_hides_none_of_the_road() {
    let mut bench = Bench::new();
    let is_clear = |editor: &Editor| {
        let (main, edge) = (editor.layout.main, panels::PALETTE_WIDTH * editor.layout.unit);
        let road = plan::outline(editor.document.track.as_ref().unwrap());
        road.map(|place| editor.map.pixel(place)).all(|it| main.contains(it) && it.x > edge)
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
