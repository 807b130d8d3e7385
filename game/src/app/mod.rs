//! The loop: which screen is showing, and what its commands lead to.

/// Lends the menus what they read, and leaves `menu` itself free to be borrowed.
macro_rules! context {
    ($game:expr) => {
        $crate::menu::Context {
            store: &mut $game.store,
            library: &$game.library,
            input: &$game.input,
            mixer: $game.options.mixer.as_ref(),
            race: $game.scene.race(),
            online: $game.online.as_ref(),
            boards: &$game.boards,
        }
    };
}

mod car_viewer;
mod drawing;
mod editor;
mod events;
mod installing;
mod language;
mod links;
mod loading;
mod model_viewer;
mod notices;
mod orbiting;
mod photo;
mod remote;
#[cfg(test)]
mod tests;
mod update;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) use car_viewer::CarViewer;
use chicane_content::tr;
use chicane_data::Report;
use chicane_engine::Frame;
use chicane_engine::overlay::Overlay;
use chicane_engine::platform::{App, Drawn, Event, Host, Presenter};
use chicane_net::ConnectionStats;
use chicane_system::console;
use chicane_view::Quality;
use chicane_view::hud::Layout;
use drawing::PausedFrame;
pub(crate) use editor::EditorApp;
use language::own_menus;
pub(crate) use language::speak_as_set;
pub(crate) use links::Clipboard;
use loading::Pending;
pub(crate) use model_viewer::ModelViewer;
use notices::Notices;
pub(crate) use remote::{Status, TouchControl};

use crate::audio::{Mixer, MusicPlayer};
use crate::input::{Devices, Input, STEERING};
use crate::menu::{LapUse, Menu, Page};
use crate::play::{
    Dashboard, FrameReport, OnlineSession, Outcome, PhotoMode, RaceScreen, RaceSession,
    ReplayViewer,
};
use crate::store::{Action, Boards, Library, Store};

/// What the command line decides.
pub(crate) struct Options {
    pub(crate) layout: Layout,
    pub(crate) mixer: Option<Mixer>,
    /// Songs, or a folder of them, in place of any others.
    pub(crate) music: Option<PathBuf>,
    /// Where telemetry goes, in place of the setting.
    pub(crate) dashboard: Option<String>,
    /// Overrides the setting.
    pub(crate) quality: Option<Quality>,
    /// Never lowers the resolution to hold the frame rate.
    pub(crate) full_resolution: bool,
    /// Quits this long after a race's green light.
    pub(crate) seconds: Option<f64>,
    pub(crate) clipboard: Option<Box<dyn Clipboard>>,
    /// The web page that the game is in, where its links open.
    pub(crate) site: Option<String>,
}

/// The game in its window: a scene, and the menus that lie over it.
pub(crate) struct Game {
    options: Options,
    store: Store,
    library: Library,
    input: Input,
    music: MusicPlayer,
    dashboard: Dashboard,
    online: Option<OnlineSession>,
    boards: Boards,
    /// What the replay that is being fetched from a board is for.
    lap_use: LapUse,

    scene: Scene,
    menu: Menu,
    /// While there is one, it hides the scene and the menus.
    viewer: Option<Box<ReplayViewer>>,
    /// While there is one, the race or the replay stands still for it.
    photo: Option<PhotoMode>,
    /// While there is one, it has the window to itself.
    editor: Option<Box<EditorApp>>,
    pending: Option<Pending>,
    notices: Notices,

    overlay: Overlay,
    paused: PausedFrame,
    /// Wall time since the green light, pauses included.
    since_green: Duration,
    was_fullscreen: bool,
    /// Of the last frame, in pixels.
    size: [u32; 2],
    report: ExitReport,
}

/// What a game that has closed has to say.
pub(crate) struct ExitReport {
    pub(crate) race: Option<LastRace>,
    pub(crate) presenter: Presenter,
    /// Why the last server was left, if it was not by choice.
    pub(crate) lost_server: Option<String>,
}

pub(crate) struct LastRace {
    pub(crate) outcome: Outcome,
    pub(crate) frames: FrameReport,
    pub(crate) connection: Option<ConnectionStats>,
    pub(crate) replay: Option<chicane_race::Replay>,
}

enum Scene {
    Empty,
    Title(Box<RaceSession>),
    Race(Box<RaceScreen>),
}

impl Scene {
    fn race(&self) -> Option<&RaceScreen> {
        if let Self::Race(screen) = self { Some(screen) } else { None }
    }

    fn race_mut(&mut self) -> Option<&mut RaceScreen> {
        if let Self::Race(screen) = self { Some(screen) } else { None }
    }
}

impl Options {
    pub(crate) fn new(layout: Layout, mixer: Option<Mixer>) -> Self {
        Self {
            layout,
            mixer,
            music: None,
            dashboard: None,
            quality: None,
            full_resolution: false,
            seconds: None,
            clipboard: None,
            site: None,
        }
    }
}

impl Game {
    /// It shows nothing until it is sent to the title, a race or a replay.
    pub(crate) fn new(store: Store, mut options: Options) -> Self {
        options.layout.comfort = store.settings.comfort();
        options.mixer.iter().for_each(|mixer| mixer.set_volumes(&store.settings));
        let (layout, broken) = own_menus();
        let mut game = Self {
            options,
            store,
            library: Library::default(),
            input: Input::default(),
            music: MusicPlayer::default(),
            dashboard: Dashboard::default(),
            online: None,
            boards: Boards::default(),
            lap_use: LapUse::Watch,
            scene: Scene::Empty,
            menu: Menu::new(layout),
            viewer: None,
            photo: None,
            editor: None,
            pending: None,
            notices: Notices::default(),
            overlay: Overlay::default(),
            paused: PausedFrame::default(),
            since_green: Duration::ZERO,
            was_fullscreen: false,
            size: [1; 2],
            report: ExitReport { race: None, presenter: Presenter::Softbuffer, lost_server: None },
        };
        broken.iter().for_each(|report| game.notify_broken(report));
        game
    }

    /// Shows a line for a few seconds, after any others.
    pub(crate) fn notify(&mut self, text: String) {
        self.notices.push(text);
    }

    /// One line of the controls, for a race that no menu has led to.
    pub(crate) fn notify_controls(&mut self) {
        let prompt =
            |action| self.input.prompt(action, Devices::All, &self.store.settings.bindings);
        let others = [Action::Handbrake, Action::NextCamera, Action::Pause];
        let others = others
            .map(|action| format!("{}: {}", self.menu.layout.label_of(action), prompt(action)));
        self.notify(format!("{}      {}", STEERING.map(prompt).join(" "), others.join("      ")));
    }

    /// Says that the shipped file is used in place of the user's broken one.
    pub(crate) fn notify_broken(&mut self, report: &Report) {
        console::warn(format_args!("the file is broken, so the shipped one is used\n{report}"));
        self.notify(tr!("notice-not-used", why = report.summary()));
    }

    pub(crate) fn race_screen(&mut self) -> Option<&mut RaceScreen> {
        self.scene.race_mut()
    }

    /// Saves all that is unsaved.
    pub(crate) fn close(mut self) -> ExitReport {
        self.leave_scene();
        self.store.save_settings();
        self.report
    }

    fn open(&mut self, page: Page) {
        self.menu.open(page, &context!(self));
    }

    fn is_paused(&self) -> bool {
        let is_held = self.menu.is_open(Page::Paused) || self.menu.is_open(Page::Primer);
        is_held && self.viewer.is_none() && self.online.is_none()
    }
}

impl App for Game {
    fn event(&mut self, event: Event, host: &mut Host) {
        match self.editor {
            Some(_) => self.handle_editor_event(event, host),
            None => self.handle_event(event, host),
        }
    }

    fn file_dropped(&mut self, path: &Path, host: &mut Host) {
        match &mut self.editor {
            Some(editor) => editor.file_dropped(path, host),
            None => self.take_files(&[path.to_owned()], false),
        }
    }

    fn draw(&mut self, frame: &mut Frame, mut elapsed: Duration, host: &mut Host) -> Drawn<'_> {
        if let Some(Pending { job, .. }) = self.pending.take_if(|pending| pending.is_announced) {
            self.load(job);
            elapsed = Duration::ZERO;
        } else if let Some(pending) = &mut self.pending {
            pending.is_announced = true;
            self.draw_loading(frame);
            return Drawn::Everything;
        }
        if self.editor.is_some() {
            return self.editor.as_mut().map_or(Drawn::Nothing, |it| it.draw(frame, elapsed, host));
        }
        self.update(elapsed, host);
        self.size = [frame.width(), frame.height()];
        if self.photo.is_some() {
            return self.draw_photo(frame, elapsed);
        }
        self.draw_all(frame, elapsed, host)
    }
}
