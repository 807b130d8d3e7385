//! The window and its loop: take the events, draw, show, wait.

use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
#[cfg(target_os = "linux")]
use winit::platform::x11;
use winit::window::{Fullscreen, Window, WindowId};

use super::gpu::Showing;
use super::pads::Pads;
use super::presenter::Screen;
use super::translator::Translator;
use super::{Event, Host, Key, Presenter};
use crate::{Frame, Rect};

/// The limiter runs this much faster than the display, so that it is never what misses a refresh.
const HEADROOM: f64 = 1.025;
/// A loop that is late makes up at most this many frames.
const CATCH_UP: u32 = 2;
/// The longest side of a frame, in pixels.
const LARGEST: u32 = 8192;

/// How a window opens.
pub struct WindowOptions {
    /// Control characters become spaces.
    pub title: String,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// None picks the faster.
    pub presenter: Option<Presenter>,
}

/// Why a window could not be opened, or kept open.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// No window system answered.
    #[error("there is no display to open a window on")]
    NoDisplay,
    /// The window system or the presenter failed, for this reason.
    #[error("cannot show the window: {0}")]
    Failed(String),
}

/// What a window runs.
pub trait App {
    /// Takes one piece of input. All that are waiting come before the next frame is drawn.
    fn event(&mut self, event: Event, host: &mut Host);

    /// Moves on by `elapsed` and draws. `frame` is the window's size, and still holds the last
    /// picture unless that size has changed.
    fn draw(&mut self, frame: &mut Frame, elapsed: Duration, host: &mut Host) -> Drawn<'_>;
}

/// What [`App::draw`] changed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Drawn<'a> {
    /// The whole frame is shown again.
    Everything,
    /// Only these rectangles differ from the last frame.
    Only(&'a [Rect]),
    /// The last frame still stands.
    Nothing,
}

/// Opens a window and runs `app` in it until it quits. F11 fills the screen. A process can call
/// this once.
pub fn run(options: WindowOptions, app: &mut impl App) -> Result<(), WindowError> {
    let events = EventLoop::new().map_err(|_| WindowError::NoDisplay)?;
    let mut window_loop = WindowLoop {
        frame: Frame::new(1, 1),
        options,
        app,
        host: Host::detached(),
        translator: Translator::default(),
        pads: Pads::new(),
        open: None,
        period: Duration::ZERO,
        due: Instant::now(),
        drawn_at: None,
        exposed: true,
        fullscreen: false,
        failure: None,
    };
    events.run_app(&mut window_loop).map_err(|error| WindowError::Failed(error.to_string()))?;
    window_loop.failure.map_or(Ok(()), |why| Err(WindowError::Failed(why)))
}

struct WindowLoop<'a, A> {
    options: WindowOptions,
    app: &'a mut A,
    host: Host,
    translator: Translator,
    pads: Pads,
    open: Option<(Screen, Arc<Window>)>,
    frame: Frame,
    period: Duration,
    due: Instant,
    drawn_at: Option<Instant>,
    /// The window system has lost some of the picture, or was never given it.
    exposed: bool,
    /// As the window was last told.
    fullscreen: bool,
    failure: Option<String>,
}

impl<A: App> WindowLoop<'_, A> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<(), String> {
        let attributes = Window::default_attributes()
            .with_title(self.options.title.replace(char::is_control, " "))
            .with_inner_size(PhysicalSize::new(self.options.width, self.options.height));
        // The name by which a desktop finds the program's icon. It serves Wayland too.
        #[cfg(target_os = "linux")]
        let attributes = x11::WindowAttributesExtX11::with_name(attributes, "chicane", "chicane");
        let window = Arc::new(events.create_window(attributes).map_err(|error| error.to_string())?);
        let screen = Screen::open(&window, self.options.presenter)?;
        let millihertz = window.current_monitor().and_then(|it| it.refresh_rate_millihertz());
        let rate = f64::from(millihertz.unwrap_or(0).clamp(60_000, 240_000)) / 1000.0;
        self.period = Duration::from_secs_f64(1.0 / (rate * HEADROOM));
        self.host.presenter = screen.presenter();
        log::info!("the window shows up to {rate} frames a second through {}", screen.presenter());
        self.open = Some((screen, window));
        Ok(())
    }

    fn draw(&mut self) -> Result<(), String> {
        let Some((screen, window)) = &mut self.open else { return Ok(()) };
        let now = Instant::now();
        let period = self.host.frame_cap.map_or(self.period, |cap| Duration::from_secs(1) / cap);
        self.due = (self.due + period).max(now.checked_sub(period * CATCH_UP).unwrap_or(now));
        self.pads.poll(|event| self.app.event(event, &mut self.host));

        let PhysicalSize { width, height } = window.inner_size();
        let is_hidden = width == 0 || height == 0;
        let size = [width, height].map(|side| side.min(LARGEST));
        if !is_hidden && size != [self.frame.width(), self.frame.height()] {
            (self.frame, self.exposed) = (Frame::new(size[0], size[1]), true);
        }
        let elapsed = self.drawn_at.replace(now).map_or(Duration::ZERO, |then| now - then);
        let drawn = self.app.draw(&mut self.frame, elapsed, &mut self.host);
        if let Some(title) = self.host.title.take() {
            window.set_title(&title);
        }
        if std::mem::replace(&mut self.fullscreen, self.host.fullscreen) != self.fullscreen {
            window.set_fullscreen(self.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        self.pads.rumble(&self.host.rumble);
        self.host.rumble.clear();
        let damage = match drawn {
            _ if is_hidden => return Ok(()),
            _ if std::mem::take(&mut self.exposed) => None,
            Drawn::Everything => None,
            Drawn::Only(rects) => Some(rects),
            Drawn::Nothing => return Ok(()),
        };
        let began = Instant::now();
        self.exposed = screen.show(window, &self.frame, damage)? == Showing::Missed;
        self.host.presenter = screen.presenter();
        self.host.present_time = began.elapsed();
        Ok(())
    }
}

impl<A: App> ApplicationHandler for WindowLoop<'_, A> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.open.is_none() {
            self.failure = self.open(events).err();
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested => self.exposed = true,
            WindowEvent::Destroyed => {
                self.open = None;
                self.host.quit();
            }
            _ => {}
        }
        self.translator.translate(event, |event| match event {
            Event::KeyDown { key: Key::F11, repeats, .. } => self.host.fullscreen ^= !repeats,
            event => self.app.event(event, &mut self.host),
        });
    }

    /// Frames are drawn here, after the last event, so that a key shows in the very next one.
    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.failure.is_none() && !self.host.quitting && Instant::now() >= self.due {
            self.failure = self.draw().err();
        }
        if self.failure.is_some() || self.host.quitting {
            events.exit();
        }
        events.set_control_flow(ControlFlow::WaitUntil(self.due));
    }

    /// The presenter must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }
}
