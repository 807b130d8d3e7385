//! `chicane view`: a model in a window, under an orbit camera.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::bail;
use chicane_engine::Frame;
use chicane_engine::platform::{
    self, App, Drawn, Event, Host, Key, MouseButton, Presenter, WindowError, WindowOptions,
};
use glam::Vec2;

use crate::size::Size;
use crate::view::{ModelView, Quality};

/// Show a glTF or GLB model
///
/// Drag to turn it, drag with the right or middle button to move it, and scroll to come closer.
/// C steps through the model's own cameras, Home shows it whole again, and Esc quits.
#[derive(clap::Args)]
pub(super) struct Args {
    model: PathBuf,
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
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let model = ModelView::open(&args.model, Quality::Ultra.settings())?;
    let Size { width, height } = args.size;
    let mut viewer = Viewer {
        model,
        camera: None,
        mouse: Vec2::ZERO,
        held: None,
        drawn: None,
        height: height as f32,
    };
    let title = format!("Chicane: {}", args.model.display());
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
            Event::KeyDown { key: Key::Home, .. } => {
                (self.model.orbit, self.camera) = (self.model.home, None)
            }
            Event::KeyDown { character: Some('c'), .. } => {
                let next = self.camera.map_or(0, |number| number + 1);
                self.camera = Some(next).filter(|&next| next < self.model.camera_count());
            }
            Event::KeyDown { key: Key::Escape, .. } | Event::CloseRequested => host.quit(),
            _ => {}
        }
        if self.model.orbit != before.0 {
            self.camera = None;
        }
        if (self.model.orbit, self.camera) != before {
            self.drawn = None;
        }
    }

    fn draw(&mut self, frame: &mut Frame, _: Duration, _: &mut Host) -> Drawn<'_> {
        let size = [frame.width(), frame.height()];
        if self.drawn.replace(size) == Some(size) {
            return Drawn::Nothing;
        }
        self.height = frame.height() as f32;
        self.model.draw(self.camera, frame);
        Drawn::Everything
    }
}
