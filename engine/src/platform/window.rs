//! The window and its loop: take the events, draw, show, wait.

use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
#[cfg(target_os = "linux")]
use winit::platform::x11;
use winit::raw_window_handle::{
    HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle,
};
use winit::window::{Fullscreen, Window, WindowId};

use super::force::ForceFeedback;
use super::gpu::Showing;
use super::idle::{Activity, Inhibitor};
use super::pacing::Pacer;
use super::pads::Pads;
use super::screen::Screen;
use super::translator::Translator;
use super::{App, Drawn, Event, Host, Key, Presenter, WindowError, WindowOptions, layout};
use crate::Frame;

/// The longest side of a frame, in pixels.
const LARGEST: u32 = 8192;
/// How often the display's rate is read, and the screen saver put off.
const UPKEEP_PERIOD: Duration = Duration::from_secs(1);

/// Opens a window and runs `app` in it until it quits. F11 fills the screen. A process can call
/// this once.
pub fn run(options: WindowOptions, app: &mut impl App) -> Result<(), WindowError> {
    let mut builder = EventLoop::builder();
    // That menu's Cmd+Q ends the process without asking. With no menu, it reaches the app as a key.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    let events = builder.build().map_err(|_| WindowError::NoDisplay)?;
    let mut window_loop = WindowLoop {
        frame: Frame::new(1, 1),
        options,
        app,
        host: Host::detached(),
        translator: Translator::default(),
        pads: Pads::new(),
        force_feedback: ForceFeedback::default(),
        has_focus: true,
        activity: Activity::default(),
        open: None,
        pacer: Pacer::new(Instant::now()),
        drawn_at: None,
        upkeep_due: Instant::now(),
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
    force_feedback: ForceFeedback,
    has_focus: bool,
    activity: Activity,
    open: Option<OpenWindow>,
    frame: Frame,
    pacer: Pacer,
    drawn_at: Option<Instant>,
    upkeep_due: Instant,
    failure: Option<String>,
}

struct OpenWindow {
    screen: Screen,
    /// There while the screen is to stay awake, but empty if the system has no way to keep it so.
    inhibitor: Option<Option<Inhibitor>>,
    window: Arc<Window>,
    is_wayland: bool,
    /// The window system has lost some of the picture, or was never given it.
    is_exposed: bool,
    is_occluded: bool,
    /// This and the next are as the window was last told.
    is_fullscreen: bool,
    shows_pointer: bool,
}

impl<A: App> WindowLoop<'_, A> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<(), String> {
        let attributes = Window::default_attributes()
            .with_title(self.options.title.replace(char::is_control, " "))
            .with_inner_size(LogicalSize::new(self.options.width, self.options.height));
        // The name by which a desktop finds the program's icon. It serves Wayland too.
        #[cfg(target_os = "linux")]
        let attributes = x11::WindowAttributesExtX11::with_name(attributes, "chicane", "chicane");
        let window = Arc::new(events.create_window(attributes).map_err(|error| error.to_string())?);
        let screen = Screen::open(&window, self.options.presenter)?;
        self.host.presenter = screen.presenter();
        log::info!("the window shows its frames through {}", screen.presenter());
        layout::read_system_layout();
        #[cfg(windows)]
        super::windows::close_own_console();
        if let Ok(RawWindowHandle::Win32(handle)) = window.window_handle().map(|it| it.as_raw()) {
            self.force_feedback.window = handle.hwnd.get();
        }
        let display = window.display_handle().map(|handle| handle.as_raw());
        self.open = Some(OpenWindow {
            screen,
            inhibitor: None,
            is_wayland: matches!(display, Ok(RawDisplayHandle::Wayland(_))),
            window,
            is_exposed: true,
            is_occluded: false,
            is_fullscreen: false,
            shows_pointer: true,
        });
        Ok(())
    }

    fn draw(&mut self) -> Result<(), String> {
        let now = Instant::now();
        self.pacer.begin(now, self.host.frame_cap);
        if now >= self.upkeep_due {
            self.upkeep_due = now + UPKEEP_PERIOD;
            self.upkeep(now);
        }
        let Some(open) = &mut self.open else { return Ok(()) };
        self.pads.poll(|event| {
            self.activity.on_event(event, now);
            self.app.event(event, &mut self.host);
        });

        let PhysicalSize { width, height } = open.window.inner_size();
        let is_minimised = width == 0 || height == 0;
        let size = [width, height].map(|side| side.min(LARGEST));
        if !is_minimised && size != [self.frame.width(), self.frame.height()] {
            (self.frame, open.is_exposed) = (Frame::new(size[0], size[1]), true);
            self.pacer.forget_present_cost();
        }
        let elapsed = self.drawn_at.replace(now).map_or(Duration::ZERO, |then| now - then);
        let drawn = self.app.draw(&mut self.frame, elapsed, &mut self.host);
        open.apply(&mut self.host, &self.activity, now);
        self.pads.rumble(&self.host.rumble);
        self.host.rumble.clear();
        self.force_feedback.set(self.host.take_wheel_force().filter(|_| self.has_focus));

        let damage = match drawn {
            Drawn::Nothing if !open.is_exposed => return Ok(()),
            Drawn::Only(rects) if !open.is_exposed => Some(rects),
            _ => None,
        };
        open.is_exposed = true;
        if is_minimised || open.is_occluded || self.pacer.is_awaiting_callback() {
            return Ok(());
        }
        open.window.pre_present_notify();
        let began = Instant::now();
        let showing = open.screen.show(&open.window, &self.frame, damage)?;
        self.host.present_time = began.elapsed();
        let presenter = open.screen.presenter();
        if std::mem::replace(&mut self.host.presenter, presenter) != presenter {
            self.pacer.forget_present_cost();
        }
        if showing == Showing::Missed {
            return Ok(());
        }
        open.is_exposed = false;
        if damage.is_none() {
            let vsync = presenter == Presenter::Pixels && !open.is_wayland;
            self.pacer.on_present(self.host.present_time, vsync);
            self.host.present_cost = self.pacer.present_cost();
        }
        if open.is_wayland {
            // winit holds back the redraw until the compositor's frame callback.
            open.window.request_redraw();
            self.pacer.await_callback();
        }
        Ok(())
    }

    /// Follows the window between displays, and keeps the screen awake or lets it sleep.
    fn upkeep(&mut self, now: Instant) {
        let Some(open) = &mut self.open else { return };
        let display = open.window.current_monitor();
        let millihertz = display.and_then(|display| display.refresh_rate_millihertz());
        if let Some(rate) = self.pacer.follow_display(millihertz) {
            log::info!("frames now follow a display of {rate:.2} Hz");
        }
        if self.host.playing {
            self.activity.on_play(now);
        }
        let inhibit = || Inhibitor::new(&open.window, open.is_wayland);
        if !self.activity.keeps_awake(now) {
            open.inhibitor = None;
        } else if let Some(inhibitor) = open.inhibitor.get_or_insert_with(inhibit) {
            inhibitor.renew();
        }
    }
}

impl OpenWindow {
    /// Does what the app has asked of the window.
    fn apply(&mut self, host: &mut Host, activity: &Activity, now: Instant) {
        if let Some(title) = host.title.take() {
            self.window.set_title(&title);
        }
        if std::mem::replace(&mut self.is_fullscreen, host.fullscreen) != host.fullscreen {
            self.window.set_fullscreen(host.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        let shows_pointer = activity.shows_pointer(host.playing, now);
        if std::mem::replace(&mut self.shows_pointer, shows_pointer) != shows_pointer {
            self.window.set_cursor_visible(shows_pointer);
        }
    }
}

impl<A: App> ApplicationHandler for WindowLoop<'_, A> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.open.is_none() {
            self.failure = self.open(events).err();
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let now = Instant::now();
        match (&event, &mut self.open) {
            (WindowEvent::RedrawRequested, _) if self.pacer.is_awaiting_callback() => {
                self.pacer.on_callback(now, self.host.frame_cap);
            }
            (WindowEvent::RedrawRequested, Some(open)) => open.is_exposed = true,
            (&WindowEvent::Occluded(is_occluded), Some(open)) => open.is_occluded = is_occluded,
            (&WindowEvent::Focused(has_focus), _) => self.has_focus = has_focus,
            (WindowEvent::DroppedFile(path), _) => self.app.file_dropped(path, &mut self.host),
            (WindowEvent::Destroyed, _) => {
                self.open = None;
                self.host.quit();
            }
            _ => {}
        }
        self.translator.translate(event, |event| match event {
            Event::KeyDown { key: Key::F11, repeats, .. } => self.host.fullscreen ^= !repeats,
            event => {
                self.activity.on_event(event, now);
                self.app.event(event, &mut self.host);
            }
        });
    }

    /// Frames are drawn here, after the last event, so that a key shows in the very next one.
    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.failure.is_none() && !self.host.quitting && Instant::now() >= self.pacer.due() {
            self.failure = self.draw().err();
        }
        if self.failure.is_some() || self.host.quitting {
            events.exit();
        }
        events.set_control_flow(ControlFlow::WaitUntil(self.pacer.due()));
    }

    /// The presenter must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.force_feedback = ForceFeedback::default();
        self.open = None;
    }
}
