//! The game in its window: a scene, and the pages of menus that lie over it.

mod column;
mod dials;
mod drawing;
mod entry;
mod library;
mod loading;
mod lobby;
mod music;
mod online;
mod panels;
mod pause;
mod results;
mod rows;
mod steering;
#[cfg(test)]
mod tests;
mod wording;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use chicane_engine::overlay::Overlay;
use chicane_engine::platform::{App, Drawn, Event, Host, PadEvent, Presenter};
use chicane_engine::{Frame, Rect};
use chicane_physics::Assists;
use glam::Vec2;

use crate::diagnosis;
use crate::hud::{Layout, Minimap, Palette};
use crate::input::{Action, Devices, Heard, Input, STEERING};
use crate::outcome::Outcome;
use crate::play::{FrameReport, Mode, Racing, Stage, Theatre};
use crate::sound::{Clip, Jukebox, Speaker};
use crate::store::Store;
use crate::view::{Quality, Showroom};
use column::Column;
use entry::Entry;
use library::Library;
use loading::Job;
use online::Online;
use wording::Page;
pub(crate) use wording::Wording;

/// How long a notice stays up, the controls before a first race, and the autopilot's result.
const NOTICE_TIME: Duration = Duration::from_secs(5);
const PRIMER_TIME: Duration = Duration::from_secs(8);
const RESULT_TIME: Duration = Duration::from_secs(3);

/// What the command line decides.
pub(crate) struct Options {
    pub(crate) layout: Layout,
    pub(crate) speaker: Option<Speaker>,
    /// Songs, or a folder of them, in place of any others.
    pub(crate) music: Option<PathBuf>,
    /// Overrides the setting.
    pub(crate) quality: Option<Quality>,
    /// Never lowers the resolution to hold the frame rate.
    pub(crate) full_resolution: bool,
    /// Quits this long after a race's green light.
    pub(crate) seconds: Option<f64>,
}

pub(crate) struct Game {
    options: Options,
    store: Store,
    input: Input,
    jukebox: Jukebox,
    wording: Wording,
    library: Library,
    scene: Scene,
    /// While there is one, it hides the scene and the pages.
    theatre: Option<Box<Theatre>>,
    showroom: Option<Box<Showroom>>,
    /// Of the race that is being chosen or driven.
    mode: Mode,
    /// The settings' assists when that race began.
    assists: Assists,
    /// Topmost last.
    pages: Vec<Open>,
    entry: Option<Entry>,
    /// With whether the picture says yet that it is loading.
    job: Option<(Job, bool)>,
    /// Each with the time that it has left.
    notices: VecDeque<(String, Duration)>,
    /// Wall time since the green light, pauses included, and with the same page on top.
    since_green: Duration,
    on_page: (Option<Page>, Duration),
    last_race: Option<LastRace>,
    online: Option<Online>,
    /// For hosting or joining.
    password: String,
    /// Why the last server was left, if it was not by choice.
    lost_server: Option<String>,
    presenter: Presenter,
    was_fullscreen: bool,
    mouse: Vec2,
    /// In a cell, since drawing a page reads all the rest.
    overlay: RefCell<Overlay>,
    palette: Palette,
    column: Column,
    map: Option<Minimap>,
    drawn_for: Rect,
    /// A paused race, which is drawn once; whether the menu over it has changed; and where.
    backdrop: Option<Frame>,
    is_stale: bool,
    damage: Vec<Rect>,
    backdrop_has_hud: bool,
    /// The pause menu is hidden, so that saves of the track can be seen.
    is_menu_aside: bool,
}

/// What a game that has closed has to report.
pub(crate) struct Parting {
    pub(crate) race: Option<LastRace>,
    pub(crate) presenter: Presenter,
    pub(crate) lost_server: Option<String>,
}

pub(crate) struct LastRace {
    pub(crate) outcome: Outcome,
    pub(crate) frames: FrameReport,
    pub(crate) connection: Option<crate::online::Reception>,
}

enum Scene {
    Empty,
    Title(Box<Stage>),
    Race(Box<Racing>),
}

struct Open {
    page: Page,
    row: usize,
    /// Of a row of bindings.
    cell: usize,
}

impl Options {
    pub(crate) fn new(layout: Layout, speaker: Option<Speaker>) -> Self {
        Self { layout, speaker, music: None, quality: None, full_resolution: false, seconds: None }
    }
}

impl Game {
    /// It shows nothing until it is sent to the title, a race or a replay.
    pub(crate) fn new(store: Store, options: Options) -> Self {
        options.speaker.iter().for_each(|speaker| speaker.set_volumes(&store.settings));
        let (wording, broken) = Wording::find();
        let mut game = Self {
            palette: options.layout.palette(),
            assists: store.settings.assists,
            options,
            store,
            input: Input::default(),
            jukebox: Jukebox::default(),
            wording,
            library: Library::default(),
            scene: Scene::Empty,
            theatre: None,
            showroom: None,
            mode: Mode::default(),
            pages: Vec::new(),
            entry: None,
            job: None,
            notices: VecDeque::new(),
            since_green: Duration::ZERO,
            on_page: (None, Duration::ZERO),
            last_race: None,
            online: None,
            password: String::new(),
            lost_server: None,
            presenter: Presenter::Softbuffer,
            was_fullscreen: false,
            mouse: Vec2::NEG_ONE,
            overlay: RefCell::default(),
            column: Column::default(),
            map: None,
            drawn_for: Rect::default(),
            backdrop: None,
            is_stale: true,
            damage: Vec::new(),
            backdrop_has_hud: false,
            is_menu_aside: false,
        };
        broken.iter().for_each(|report| game.pass_over(report));
        game
    }

    pub(crate) fn show_title(&mut self) {
        self.load(Job::Title(None));
    }

    /// Shows a line for a few seconds, after any others.
    pub(crate) fn tell(&mut self, text: String) {
        self.notices.push_back((text, NOTICE_TIME));
    }

    /// One line of the controls, for a race that no menu has led to.
    pub(crate) fn tell_controls(&mut self) {
        let prompt =
            |action| self.input.prompt(action, Devices::All, &self.store.settings.bindings);
        let others = [Action::Handbrake, Action::NextCamera, Action::Pause];
        let others =
            others.map(|action| format!("{}: {}", self.wording.label_of(action), prompt(action)));
        self.tell(format!("{}      {}", STEERING.map(prompt).join(" "), others.join("      ")));
    }

    /// Says that the shipped file is used in place of the user's broken one.
    pub(crate) fn pass_over(&mut self, report: &chicane_tracks::Report) {
        diagnosis::warn(format_args!("the file is broken, so the shipped one is used\n{report}"));
        self.tell(format!("Not used: {}", report.summary()));
    }

    pub(crate) fn racing(&self) -> Option<&Racing> {
        if let Scene::Race(racing) = &self.scene { Some(racing) } else { None }
    }

    pub(crate) fn racing_mut(&mut self) -> Option<&mut Racing> {
        if let Scene::Race(racing) = &mut self.scene { Some(racing) } else { None }
    }

    /// Saves all that is unsaved.
    pub(crate) fn close(mut self) -> Parting {
        self.leave_scene();
        self.store.save_settings();
        Parting { race: self.last_race, presenter: self.presenter, lost_server: self.lost_server }
    }

    fn page(&self) -> Option<Page> {
        self.pages.last().map(|it| it.page)
    }

    fn is_paused(&self) -> bool {
        let is_held =
            self.pages.first().is_some_and(|it| matches!(it.page, Page::Paused | Page::Primer));
        is_held && self.theatre.is_none() && self.online.is_none()
    }

    /// The job is done once a frame has said that it is loading.
    fn ask(&mut self, job: Job) {
        self.job = Some((job, false));
    }

    fn chime(&self, clip: Clip) {
        self.options.speaker.iter().for_each(|speaker| speaker.play(clip));
    }

    /// All that happens by itself as time passes.
    fn keep_time(&mut self, elapsed: Duration, host: &mut Host) {
        let page = self.page();
        self.on_page =
            (page, if self.on_page.0 == page { self.on_page.1 + elapsed } else { Duration::ZERO });
        if page == Some(Page::Primer) && self.on_page.1 > PRIMER_TIME {
            self.pages.clear();
        }
        self.is_stale |= self.entry.take_if(|entry| entry.wait(elapsed)).is_some();
        let count = self.notices.len();
        self.notices.iter_mut().take(1).for_each(|it| it.1 = it.1.saturating_sub(elapsed));
        self.notices.retain(|it| !it.1.is_zero());
        self.store.warning().into_iter().for_each(|warning| self.tell(warning));
        self.is_stale |= self.notices.len() != count;

        let is_paused = self.is_paused();
        let Scene::Race(racing) = &mut self.scene else { return };
        if racing.take_saves(&self.store.settings) {
            self.backdrop = None;
        }
        racing.is_hands_off = page.is_some();
        if racing.mode == Mode::Online {
            racing.stage.shows_hud = page.is_none();
        }
        if is_paused || self.theatre.is_some() || racing.has_ended() {
            racing.stage.hush();
        }
        if racing.race().clock() > 0.0 || is_paused {
            self.since_green += elapsed;
        }
        let has_lingered = !racing.is_driven()
            && racing.mode != Mode::Online
            && page == Some(Page::Results)
            && self.on_page.1 > RESULT_TIME;
        let is_late = |limit| {
            racing.race().clock() >= limit || is_paused && self.since_green.as_secs_f64() >= limit
        };
        if self.options.seconds.map_or(has_lingered, is_late) {
            host.quit();
        }
        if page.is_none() && racing.is_over() {
            racing.score(&mut self.store);
            racing.stage.shows_hud = false;
            self.open(Page::Results);
        }
    }

    /// Has the window follow the settings, and the settings follow F11.
    fn keep_house(&mut self, host: &mut Host) {
        let settings = &mut self.store.settings;
        if host.is_fullscreen() != self.was_fullscreen {
            settings.full_screen = host.is_fullscreen();
        }
        host.set_fullscreen(settings.full_screen);
        host.set_frame_cap(settings.frame_cap);
        (self.was_fullscreen, self.presenter) = (settings.full_screen, host.presenter());
        if self.entry.is_none() {
            self.store.save_settings();
        }
    }
}

impl App for Game {
    fn event(&mut self, event: Event, host: &mut Host) {
        let (heard, cursor) =
            (self.input.hear(event), self.pages.last().map(|it| (it.row, it.cell)));
        let is_racing = self.pages.is_empty() && self.racing().is_some_and(Racing::is_driven);
        if is_racing && heard == Some(Heard::Interrupt) {
            self.open(Page::Paused);
        }
        let was_aside = self.is_menu_aside;
        let is_spent = self.step_aside_or_back(event, heard);
        match heard {
            Some(Heard::Quit) => host.quit(),
            _ if self.job.is_some() || is_spent => {}
            Some(Heard::Touch(touch))
                if (was_aside || self.page() == Some(Page::Primer)) && self.accelerates(touch) =>
            {
                self.pages.clear();
                self.is_menu_aside = false;
            }
            Some(Heard::Touch(touch)) => self.hear_touch(touch, host),
            Some(Heard::Typed(character)) => self.hear_typed(character),
            _ => self.hear_mouse(event, host),
        }
        if let (
            Event::Pad { event: PadEvent::Connected | PadEvent::Disconnected, .. },
            Scene::Race(racing),
        ) = (event, &mut self.scene)
        {
            racing.share_out(&self.input);
        }
        let has_moved = cursor != self.pages.last().map(|it| (it.row, it.cell));
        self.is_stale |= has_moved || !matches!(event, Event::MouseMoved(_));
    }

    fn draw(&mut self, frame: &mut Frame, mut elapsed: Duration, host: &mut Host) -> Drawn<'_> {
        match self.job.take() {
            Some((job, false)) => {
                self.job = Some((job, true));
                self.draw_loading(frame);
                return Drawn::Everything;
            }
            Some((job, true)) => {
                self.load(job);
                (elapsed, self.backdrop) = (Duration::ZERO, None);
            }
            None => {}
        }
        self.keep_online(elapsed, host);
        self.keep_time(elapsed, host);
        self.keep_house(host);
        self.keep_music(elapsed);
        self.draw_all(frame, elapsed, host)
    }
}
