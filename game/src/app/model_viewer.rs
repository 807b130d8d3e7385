//! A model in a window, under an orbit camera.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use chicane_content::models::Loaded;
use chicane_content::watch::{self, Watcher};
use chicane_data::Report;
use chicane_engine::Frame;
use chicane_engine::overlay::Overlay;
use chicane_engine::platform::{App, Drawn, Event, Host, Key};
use chicane_system::console;
use chicane_view::{Aid, ModelView, Quality, hud};

use super::orbiting::Orbiting;

/// An arrow moves an animation by this many seconds.
const STEP: f32 = 1.0 / 30.0;
const AIDS: [(char, Aid); 7] = [
    ('w', Aid::Wireframe),
    ('n', Aid::Normals),
    ('g', Aid::Tangents),
    ('t', Aid::Tags),
    ('j', Aid::Joints),
    ('i', Aid::Counts),
    ('h', Aid::Keys),
];

pub(crate) struct ModelViewer {
    model: ModelView,
    /// One of the model's own, or none for the orbit.
    camera: Option<usize>,
    orbiting: Orbiting,
    /// The size of the picture on show, unless the view has changed since.
    drawn: Option<[u32; 2]>,
    is_paused: bool,
    watcher: Watcher<Arc<Loaded>>,
    /// Why the last save was not loaded.
    broken_save: Option<Report>,
}

impl ModelViewer {
    pub(crate) const QUALITY: Quality = Quality::Ultra;

    /// `path` is loaded again whenever it is saved.
    pub(crate) fn new(mut model: ModelView, path: &Path) -> Self {
        if model.aids.is_empty() {
            model.aids.push(Aid::Counts);
        }
        model.aids.push(Aid::Keys);
        let watcher = watch::watch_model(path, model.model.clone());
        let (camera, orbiting, drawn, is_paused, broken_save) = Default::default();
        Self { model, camera, orbiting, drawn, is_paused, watcher, broken_save }
    }

    fn press(&mut self, key: Key, character: Option<char>) {
        let model = &mut self.model;
        match (key, character) {
            (Key::Home, _) => (model.orbit, self.camera) = (model.home, None),
            (Key::Space, _) => self.is_paused = !self.is_paused,
            (Key::ArrowLeft | Key::ArrowRight, _) => {
                let step = if key == Key::ArrowLeft { -STEP } else { STEP };
                (model.seconds, self.is_paused) = ((model.seconds + step).max(0.0), true);
            }
            (_, Some('a')) => model.next_animation(),
            (_, Some('c')) => {
                let next = self.camera.map_or(0, |number| number + 1);
                self.camera = Some(next).filter(|&next| next < model.camera_count());
            }
            _ => match AIDS.into_iter().find(|it| Some(it.0) == character) {
                Some((_, aid)) if model.aids.contains(&aid) => model.aids.retain(|&it| it != aid),
                Some((_, aid)) => model.aids.push(aid),
                None => {}
            },
        }
        self.drawn = None;
    }

    fn reload_saved(&mut self) {
        let Some(saved) = self.watcher.poll() else { return };
        let show = |model| self.model.replace(model, Self::QUALITY.settings());
        (self.broken_save, self.drawn) = (saved.map(show).err(), None);
        self.broken_save
            .iter()
            .for_each(|report| console::warn(format_args!("the last good model stays\n{report}")));
    }
}

impl App for ModelViewer {
    fn event(&mut self, event: Event, host: &mut Host) {
        let before = (self.model.orbit, self.camera);
        self.orbiting.handle(event, &mut self.model.orbit, host);
        if let Event::KeyDown { key, character, .. } = event {
            return self.press(key, character);
        }
        if self.model.orbit != before.0 {
            self.camera = None;
        }
        if (self.model.orbit, self.camera) != before {
            self.drawn = None;
        }
    }

    fn draw(&mut self, frame: &mut Frame, elapsed: Duration, _: &mut Host) -> Drawn<'_> {
        self.reload_saved();
        if !self.is_paused && !self.model.clips.is_empty() {
            (self.model.seconds, self.drawn) = (self.model.seconds + elapsed.as_secs_f32(), None);
        }
        let size = [frame.width(), frame.height()];
        if self.drawn.replace(size) == Some(size) {
            return Drawn::Nothing;
        }
        self.orbiting.height = frame.height() as f32;
        self.model.draw(self.camera, frame);
        if let Some(report) = &self.broken_save {
            hud::draw_report(&mut Overlay::default().on(frame), report, hud::REPORT_TOP);
        }
        Drawn::Everything
    }
}
