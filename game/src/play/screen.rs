//! The race in a window: input, pausing, live reload and the result.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use chicane_engine::Frame;
use chicane_engine::overlay::{Area, Rgba};
use chicane_engine::platform::{App, Audio, Drawn, Event, Host, MouseButton, Presenter};
use chicane_race::{Driver, Race};
use chicane_tracks::{Report, Track};
use glam::Vec2;

use super::Stage;
use super::frame_times::{FrameReport, FrameTimes};
use super::menu::{Item, Menu};
use crate::hud::{self, Hud};
use crate::input::{Command, Input};
use crate::reload::{self, Watcher};
use crate::sound::RaceSound;

/// How long a notice stays up, and how long the autopilot's result does before it quits.
const NOTICE_TIME: Duration = Duration::from_secs(5);
const RESULT_TIME: Duration = Duration::from_secs(3);
/// What the scene may take of a frame at 60 fps before it is drawn at a lower resolution.
const SCENE_BUDGET: Duration = Duration::from_millis(13);
const KEYS: &str = "Arrows or WASD: drive     Space: handbrake     C: camera     Esc: pause";

#[derive(Default)]
pub(crate) struct ScreenOptions {
    /// Quits this long after the green light.
    pub(crate) seconds: Option<f64>,
    /// The track's file, to reload when it is saved.
    pub(crate) watch: Option<PathBuf>,
    pub(crate) audio: Option<Audio>,
    /// Never lowers the resolution to hold the frame rate.
    pub(crate) full_resolution: bool,
    /// A line to show as the race begins.
    pub(crate) notice: Option<String>,
}

pub(crate) struct RaceScreen {
    stage: Stage,
    input: Input,
    pause: Option<Pause>,
    mouse: Vec2,
    seconds: Option<f64>,
    budget: Option<Duration>,
    watcher: Option<Watcher<Arc<Track>>>,
    /// Why the last save of the track was not loaded.
    broken_save: Option<Report>,
    notice: Option<(String, Duration)>,
    times: FrameTimes,
    shows_times: bool,
    /// Wall time since the first green light, pauses included, and of that with the result up.
    since_green: Duration,
    since_result: Duration,
    presenter: Presenter,
}

#[derive(Default)]
struct Pause {
    menu: Menu,
    /// The dimmed scene, which is drawn once. None when it must be drawn again.
    backdrop: Option<Frame>,
    is_drawn: bool,
}

impl RaceScreen {
    pub(crate) fn new(mut stage: Stage, options: ScreenOptions) -> Self {
        stage.sound = options.audio.map(|audio| RaceSound::new(audio, &stage.race));
        let keys = is_driven(&stage.race).then(|| KEYS.to_owned());
        Self {
            stage,
            input: Input::default(),
            pause: None,
            mouse: Vec2::NEG_ONE,
            seconds: options.seconds,
            budget: (!options.full_resolution).then_some(SCENE_BUDGET),
            watcher: options.watch.as_deref().map(reload::watch_track),
            broken_save: None,
            notice: options.notice.or(keys).map(|text| (text, NOTICE_TIME)),
            times: FrameTimes::new(),
            shows_times: false,
            since_green: Duration::ZERO,
            since_result: Duration::ZERO,
            presenter: Presenter::Softbuffer,
        }
    }

    pub(crate) fn race(&self) -> &Race {
        &self.stage.race
    }

    /// The frames of the race, the wall time that they took, and how they were shown.
    pub(crate) fn report(&self) -> (FrameReport, Duration, Presenter) {
        (self.times.report(), self.times.total(), self.presenter)
    }

    fn obey(&mut self, command: Command, host: &mut Host) {
        let is_over = Hud::shows_result(self.race());
        let is_racing = is_driven(self.race()) && !is_over;
        match (command, &mut self.pause) {
            (Command::Quit, _) | (Command::QuitFromMenu, Some(_)) => host.quit(),
            (Command::QuitFromMenu, None) if !is_racing => host.quit(),
            (Command::Camera, _) => self.choose(Item::Camera, host),
            (Command::FrameTimes, _) => self.shows_times = !self.shows_times,
            (Command::Menu | Command::Back, Some(_)) => self.choose(Item::Resume, host),
            (Command::Menu, None) => self.pause = Some(Pause::default()),
            (Command::Interrupt, None) if is_racing => self.pause = Some(Pause::default()),
            (Command::Up | Command::Down, Some(pause)) => {
                pause.menu.move_by(if command == Command::Up { -1 } else { 1 });
                pause.is_drawn = false;
            }
            (Command::Choose, Some(pause)) => {
                let item = pause.menu.chosen();
                self.choose(item, host);
            }
            (Command::Choose, None) if is_over => self.choose(Item::Restart, host),
            _ => {}
        }
    }

    fn choose(&mut self, item: Item, host: &mut Host) {
        let camera = &mut self.stage.camera;
        match item {
            Item::Resume => self.pause = None,
            Item::Restart => {
                self.stage.restart();
                (self.pause, self.since_result) = (None, Duration::ZERO);
            }
            Item::Camera => camera.mode = camera.mode.next(),
            Item::Field => camera.widens_with_speed = !camera.widens_with_speed,
            Item::Quit => host.quit(),
        }
        self.input.forget_taps();
        self.spoil_backdrop();
    }

    fn spoil_backdrop(&mut self) {
        if let Some(pause) = &mut self.pause {
            pause.backdrop = None;
        }
    }

    fn take_saves(&mut self) {
        let Some(saved) = self.watcher.as_ref().and_then(Watcher::poll) else { return };
        self.broken_save = saved.map(|track| self.stage.change_track(track)).err();
        if let Some(report) = &self.broken_save {
            eprintln!("{report}");
        }
        self.spoil_backdrop();
    }

    fn is_done(&self) -> bool {
        let is_late = |limit| {
            self.race().clock() >= limit
                || self.pause.is_some() && self.since_green.as_secs_f64() >= limit
        };
        let has_lingered = !is_driven(self.race()) && self.since_result > RESULT_TIME;
        self.seconds.map_or(has_lingered, is_late)
    }

    fn play(&mut self, frame: &mut Frame, elapsed: Duration, host: &Host) {
        if self.race().clock() > 0.0 {
            self.times.count(elapsed, self.stage.view.render_scale());
        }
        let began = Instant::now();
        self.stage.advance(elapsed, |_| self.input.take_controls());
        let physics = began.elapsed();
        let stats = self.stage.draw_scene(frame);
        let scene_done = Instant::now();
        self.stage.draw_hud(frame);

        let mut canvas = self.stage.overlay.on(frame);
        if let Some(report) = &self.broken_save {
            reload::draw_report(&mut canvas, report);
        }
        let pen = &mut self.stage.hud.centred_pen(&mut canvas);
        if let Some((text, left)) = &mut self.notice {
            hud::notice(pen, text, 322.0);
            *left = left.saturating_sub(elapsed);
        }
        self.notice.take_if(|notice| notice.1.is_zero());
        if self.shows_times {
            self.times.draw(pen, self.stage.view.render_scale());
        }
        self.stage.view.hold_budget(self.budget);
        let last = [("overlay", scene_done.elapsed()), ("present", host.present_time())];
        let stages = [("physics", physics)].into_iter().chain(stats.stages()).chain(last);
        self.times.smooth(elapsed, stages);
    }
}

impl Pause {
    /// Draws the scene once, and after that only the menu's own rectangles.
    fn draw<'a>(
        &mut self,
        stage: &'a mut Stage,
        frame: &mut Frame,
        broken_save: Option<&Report>,
    ) -> Drawn<'a> {
        let is_whole = match self.backdrop.as_ref().filter(|it| it.rect() == frame.rect()) {
            Some(_) if self.is_drawn => return Drawn::Nothing,
            Some(backdrop) => {
                stage.overlay.erase(frame, backdrop);
                false
            }
            None => {
                stage.draw(frame);
                let mut canvas = stage.overlay.on(frame);
                canvas.fill(Area::new(Vec2::ZERO, canvas.size()), Rgba::rgb(0x080c18).faded(0.45));
                broken_save.inspect(|report| reload::draw_report(&mut canvas, report));
                self.backdrop = Some(frame.clone());
                true
            }
        };
        self.menu.draw(&mut stage.hud.centred_pen(&mut stage.overlay.on(frame)), &stage.camera);
        self.is_drawn = true;
        if is_whole { Drawn::Everything } else { Drawn::Only(stage.overlay.touched()) }
    }
}

impl App for RaceScreen {
    fn event(&mut self, event: Event, host: &mut Host) {
        if let Event::MouseMoved(pixel) = event {
            self.mouse = pixel;
        }
        if let (Event::MouseMoved(_) | Event::MouseDown(MouseButton::Left), Some(pause)) =
            (event, &mut self.pause)
        {
            let was = pause.menu.chosen();
            let is_on_item = pause.menu.point_at(self.mouse);
            pause.is_drawn &= pause.menu.chosen() == was;
            if is_on_item && matches!(event, Event::MouseDown(_)) {
                self.obey(Command::Choose, host);
            }
        }
        if let Some(command) = self.input.hear(event) {
            self.obey(command, host);
        }
    }

    fn draw(&mut self, frame: &mut Frame, elapsed: Duration, host: &mut Host) -> Drawn<'_> {
        self.presenter = host.presenter();
        if self.race().clock() > 0.0 || self.pause.is_some() {
            self.since_green += elapsed;
        }
        if Hud::shows_result(self.race()) {
            self.since_result += elapsed;
        }
        self.take_saves();
        if self.pause.is_none() {
            self.play(frame, elapsed, host);
        }
        if self.is_done() {
            host.quit();
        }
        let Some(pause) = &mut self.pause else { return Drawn::Everything };
        self.stage.sound.iter().for_each(RaceSound::hush);
        pause.draw(&mut self.stage, frame, self.broken_save.as_ref())
    }
}

fn is_driven(race: &Race) -> bool {
    race.cars()[0].entrant().driver == Driver::Player
}
