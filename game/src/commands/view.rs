//! `chicane view`: a model in a window, under an orbit camera.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::bail;
use chicane_engine::Frame;
use chicane_engine::overlay::Overlay;
use chicane_engine::platform::{
    self, App, Drawn, Event, Host, Key, MouseButton, Presenter, WindowError, WindowOptions,
};
use chicane_tracks::Report;
use glam::Vec2;

use crate::models::Loaded;
use crate::reload::{self, Watcher};
use crate::size::Size;
use crate::view::{Aid, ModelOptions, ModelView, Quality};
use crate::{diagnosis, hud, paths};

const QUALITY: Quality = Quality::Ultra;
/// An arrow moves an animation by this many seconds.
const STEP: f32 = 1.0 / 30.0;
const AIDS: [(char, Aid); 6] = [
    ('w', Aid::Wireframe),
    ('n', Aid::Normals),
    ('g', Aid::Tangents),
    ('t', Aid::Tags),
    ('i', Aid::Counts),
    ('h', Aid::Keys),
];

/// Show a glTF, GLB or OBJ model, and load it again whenever it is saved
///
/// Drag to turn it, drag with the right or middle button to move it, and scroll to come closer.
/// W, N, G, T and I show its wireframe, normals, tangents, tags and counts, and H hides the keys.
/// A steps through its animations, Space pauses, and the arrows step in time. C steps through its
/// own cameras, Home shows it whole again, and Esc or Q quits.
#[derive(clap::Args)]
pub(super) struct Args {
    model: PathBuf,
    #[command(flatten)]
    options: ModelOptions,
    /// The window's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: Size,
    /// How frames reach the screen [default: pixels on a real GPU, softbuffer otherwise]
    #[arg(long, value_name = "pixels|softbuffer")]
    presenter: Option<Presenter>,
}

struct Viewer {
    model: ModelView,
    /// One of the model's own, or none for the orbit.
    camera: Option<usize>,
    mouse: Vec2,
    held: Option<MouseButton>,
    /// The size of the picture on show, unless the view has changed since.
    drawn: Option<[u32; 2]>,
    height: f32,
    is_paused: bool,
    watcher: Watcher<Arc<Loaded>>,
    /// Why the last save was not loaded.
    broken_save: Option<Report>,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut model = ModelView::open(&args.model, &args.options, args.size, QUALITY.settings())?;
    if model.aids.is_empty() {
        model.aids.push(Aid::Counts);
    }
    model.aids.push(Aid::Keys);
    let Size { width, height } = args.size;
    let mut viewer = Viewer {
        watcher: reload::watch_model(&args.model, model.model.clone()),
        broken_save: None,
        is_paused: false,
        model,
        camera: None,
        mouse: Vec2::ZERO,
        held: None,
        drawn: None,
        height: height as f32,
    };
    let title = format!("Chicane: {}", paths::shown(&args.model));
    match platform::run(
        WindowOptions { title, width, height, presenter: args.presenter },
        &mut viewer,
    ) {
        Err(error @ WindowError::NoDisplay) => {
            bail!("{error}. `chicane shot` saves a picture of a model")
        }
        other => other?,
    }
    Ok(ExitCode::SUCCESS)
}

impl Viewer {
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

    fn take_saves(&mut self) {
        let Some(saved) = self.watcher.poll() else { return };
        let show = |model| self.model.replace(model, QUALITY.settings());
        (self.broken_save, self.drawn) = (saved.map(show).err(), None);
        self.broken_save.iter().for_each(|report| {
            diagnosis::warn(format_args!("the last good model stays\n{report}"))
        });
    }
}

impl App for Viewer {
    fn event(&mut self, event: Event, host: &mut Host) {
        let before = (self.model.orbit, self.camera);
        match event {
            Event::MouseDown(button) => self.held = Some(button),
            Event::MouseUp(_) | Event::Focus(false) => self.held = None,
            Event::MouseMoved(pixel) => {
                let drag = (pixel - std::mem::replace(&mut self.mouse, pixel)) / self.height;
                match self.held {
                    Some(MouseButton::Left) => self.model.orbit.turn(drag),
                    Some(_) => self.model.orbit.pan(drag),
                    None => {}
                }
            }
            Event::Wheel(notches) => self.model.orbit.zoom(notches),
            Event::KeyDown { key: Key::Escape, .. }
            | Event::KeyDown { character: Some('q'), .. }
            | Event::CloseRequested => host.quit(),
            Event::KeyDown { key, character, .. } => return self.press(key, character),
            _ => {}
        }
        if self.model.orbit != before.0 {
            self.camera = None;
        }
        if (self.model.orbit, self.camera) != before {
            self.drawn = None;
        }
    }

    fn draw(&mut self, frame: &mut Frame, elapsed: Duration, _: &mut Host) -> Drawn<'_> {
        self.take_saves();
        if !self.is_paused && !self.model.clips.is_empty() {
            (self.model.seconds, self.drawn) = (self.model.seconds + elapsed.as_secs_f32(), None);
        }
        let size = [frame.width(), frame.height()];
        if self.drawn.replace(size) == Some(size) {
            return Drawn::Nothing;
        }
        self.height = frame.height() as f32;
        self.model.draw(self.camera, frame);
        if let Some(report) = &self.broken_save {
            hud::draw_report(&mut Overlay::default().on(frame), report, hud::REPORT_TOP);
        }
        Drawn::Everything
    }
}
