//! An editor on a file of its own, and a hand to work it.

use chicane_content::track_library::TrackSource;

use super::*;

pub(super) struct Bench {
    pub(super) editor: Editor,
    pub(super) has_quit: bool,
    pub(super) path: PathBuf,
    _folder: tempfile::TempDir,
}

fn open(path: &Path) -> Editor {
    let track = OpenTrack::track(&TrackSource::File(path.to_owned())).unwrap();
    Editor::new(track, path.with_file_name(".scratch"))
}

impl Bench {
    pub(super) fn new() -> Self {
        Self::with(TRACK)
    }

    pub(super) fn with(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("trial.json");
        fs::write(&path, text).unwrap();
        Self { editor: open(&path), has_quit: false, path, _folder: folder }
    }

    /// The circuit, with more keys before its road.
    pub(super) fn circuit_with(keys: &str) -> Self {
        Self::with(&CIRCUIT.replace("\"road\"", &format!("{keys},\n  \"road\"")))
    }

    /// Opens the file afresh, as after a crash.
    pub(super) fn reopen(&mut self) {
        self.editor.scratch.settle();
        self.editor = open(&self.path);
    }

    pub(super) fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            self.has_quit |= matches!(self.editor.handle_event(event), Some(Command::Leave(_)));
        }
    }

    pub(super) fn type_letter(&mut self, letter: char, control: bool) {
        let key = Event::KeyDown { key: Key::KeyA, character: Some(letter), repeats: false };
        let [held, let_go] = [control, false].map(|control| Modifiers { control, shift: false });
        self.send([Event::Modifiers(held), key, Event::Modifiers(let_go)]);
    }

    /// As a keyboard sends it: each character, and then its key.
    pub(super) fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.send([Event::Typed(character)]);
            self.type_letter(character.to_ascii_lowercase(), false);
        }
    }

    pub(super) fn press_key(&mut self, key: Key) {
        self.send([Event::KeyDown { key, character: None, repeats: false }]);
    }

    pub(super) fn hold_shift(&mut self, shift: bool) {
        self.send([Event::Modifiers(Modifiers { shift, control: false })]);
    }

    pub(super) fn drag_pixels(&mut self, button: MouseButton, pixels: &[Vec2]) {
        self.send([Event::MouseMoved(pixels[0]), Event::MouseDown(button)]);
        self.send(
            pixels[1..].iter().copied().map(Event::MouseMoved).chain([Event::MouseUp(button)]),
        );
    }

    pub(super) fn click_pixel(&mut self, pixel: Vec2) {
        self.drag_pixels(MouseButton::Left, &[pixel]);
    }

    /// Presses at one place on the map and lets go at another.
    pub(super) fn drag(&mut self, button: MouseButton, from: Vec2, to: Vec2) {
        self.drag_pixels(button, &[from, to].map(|place| self.editor.map.pixel(place)));
    }

    pub(super) fn click(&mut self, place: Vec2) {
        self.drag(MouseButton::Left, place, place);
    }

    /// Takes a tool, and draws through places on the map.
    pub(super) fn draw_with(&mut self, tool: Tool, places: &[[f32; 2]]) {
        self.press_button(Action::Use(tool));
        self.paint();
        let pixels: Vec<_> = places.iter().map(|&it| self.editor.map.pixel(it.into())).collect();
        self.drag_pixels(MouseButton::Left, &pixels);
    }

    /// With no 3D view, which is slow to build.
    pub(super) fn paint(&mut self) -> Frame {
        let size = self.editor.layout.size;
        let mut frame = Frame::new(size.x as u32, size.y as u32);
        self.editor.paint(&mut frame);
        frame
    }

    pub(super) fn resize(&mut self, width: u32, height: u32) {
        self.editor.draw(&mut Frame::new(width, height), Duration::ZERO);
    }

    pub(super) fn press_button(&mut self, action: Action) {
        self.paint();
        let button = self.editor.targets.iter().find(|it| it.1 == action);
        self.click_pixel(button.unwrap_or_else(|| panic!("nothing does {action:?}")).0.centre());
    }

    /// Clicks the selection's box for a key, types in it and presses Enter.
    pub(super) fn enter(&mut self, key: &str, text: &str) {
        let field = schema::field(self.editor.selection.primary().kind, key).unwrap();
        let groups = key.match_indices('.').map(|(end, _)| &field.key[..end]);
        self.editor.inspector.open.extend(groups);
        self.editor.reveal(field);
        self.press_button(Action::Type(field));
        self.press_key(Key::Backspace);
        self.type_text(text);
        self.press_key(Key::Enter);
    }

    /// The middle of a thing's label on the plan.
    pub(super) fn label_of(&self, item: Item) -> Vec2 {
        let mut handles = self.editor.handles().into_iter();
        handles.find(|handle| handle.item == item).unwrap().label.unwrap().0.centre()
    }

    pub(super) fn text(&self) -> String {
        self.editor.document.text().to_owned()
    }

    pub(super) fn get(&self, path: &str) -> Value {
        self.editor.document.get(path).clone()
    }

    /// Where a thing is on the map.
    pub(super) fn place_of(&self, item: Item) -> Vec2 {
        self.editor.document.site(item).unwrap().position.xz()
    }

    #[track_caller]
    pub(super) fn track(&self) -> Arc<Track> {
        let faults = || panic!("{}\n{}", self.editor.document.report, self.text());
        self.editor.sound_track().unwrap_or_else(faults)
    }

    pub(super) fn change_outside(&mut self, text: &str) {
        fs::write(&self.path, text).unwrap();
        let wait = |_| std::thread::sleep(Duration::from_millis(10));
        assert!((0..6000).map(wait).any(|()| self.editor.poll_disk()), "it was not noticed");
    }
}
