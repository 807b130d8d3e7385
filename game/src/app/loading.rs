//! Building the scene that a command has asked for: a race, a replay, or the race behind the title.

use std::path::PathBuf;
use std::sync::Arc;

use chicane_content::link::Link;
use chicane_content::tr;
use chicane_content::track_library::{FIRST_TRACKS, TrackSource};
use chicane_content::words::prose;
use chicane_net::Heat;
use chicane_race::{Race, Replay};
use chicane_view::Quality;

use super::{Game, LastRace, Scene};
use crate::menu::Page;
use crate::play::{
    Entry, Mode, OnlineSession, Outcome, RaceScreen, RaceSession, ReplayViewer, chosen_race,
    event_race, title_race,
};
use crate::store::own_cast;

/// The title's race is so many seconds old when it is first seen.
const TITLE_AGE: f64 = 4.0;

pub(super) enum Job {
    /// With a page to open over it.
    Title(Option<Page>),
    Race,
    Replay(Arc<Replay>),
    /// A time trial against it.
    Chase(Arc<Replay>),
    Online(Heat),
    /// With none, a new track.
    Editor(Option<TrackSource>),
    Link(Link),
    /// They are installed, and raced.
    Files(Vec<PathBuf>),
}

pub(super) struct Pending {
    pub(super) job: Job,
    /// Whether a frame has said that it is loading. The job is done in the next.
    pub(super) is_announced: bool,
}

impl Game {
    pub(super) fn quality(&self) -> Quality {
        self.options.quality.or(self.store.settings.quality).unwrap_or_default()
    }

    /// A race as this window draws it.
    pub(crate) fn session(&self, race: Race) -> RaceSession {
        RaceSession::new(race, self.quality(), self.options.layout.clone())
    }

    pub(crate) fn show_title(&mut self) {
        self.load(Job::Title(None));
    }

    /// Opens the game in a server's lobby.
    pub(crate) fn show_lobby(&mut self, online: OnlineSession, password: String) {
        (self.online, self.menu.unsaved.password) = (Some(online), password);
        self.load(Job::Title(Some(Page::Lobby)));
    }

    pub(super) fn request(&mut self, job: Job) {
        self.pending = Some(Pending { job, is_announced: false });
    }

    /// A job that fails leaves the screen as it was, and says why.
    pub(super) fn load(&mut self, job: Job) {
        let is_first_sight = matches!(job, Job::Link(_) | Job::Files(_));
        let done = match job {
            Job::Title(page) => self.load_title(page),
            Job::Editor(source) => self.open_editor(source.as_ref()),
            Job::Race => self.load_race(),
            Job::Link(link) => self.follow(link),
            Job::Files(paths) => {
                self.take_files(&paths, true);
                Ok(())
            }
            Job::Chase(replay) => self.chase(replay, None),
            Job::Replay(replay) => self.watch(replay),
            Job::Online(heat) => self.load_online_race(&heat).or_else(|why| {
                self.lose_server(why);
                Ok(())
            }),
        };
        done.unwrap_or_else(|why| self.notify(why));
        // A link or a file that the game was opened for has led nowhere.
        if matches!(self.scene, Scene::Empty) && is_first_sight && self.viewer.is_none() {
            self.load(Job::Title(None));
        }
        self.input.clear_taps();
        self.paused.backdrop = None;
        chicane_system::release_free_memory();
    }

    pub(super) fn load_title(&mut self, page: Option<Page>) -> Result<(), String> {
        self.leave_scene();
        let mut session = self.session(title_race(&self.store.settings, &self.library)?);
        session.view.shows_hud = false;
        session.view.hold_frame_rate();
        session.apply_settings(&self.store.settings);
        // A page's code is slow until it has run a while, and its title must come quickly.
        if !cfg!(target_family = "wasm") {
            session.run_to(TITLE_AGE);
        }
        self.scene = Scene::Title(Box::new(session));
        self.menu.close_all();
        [Page::Title].into_iter().chain(page).for_each(|page| self.open(page));
        Ok(())
    }

    pub(super) fn load_race(&mut self) -> Result<(), String> {
        let (mode, players) = (self.menu.mode, self.menu.players(&context!(self)));
        let (cast, broken) = own_cast();
        broken.iter().for_each(|report| self.notify_broken(report));
        let entry = match (mode, self.menu.event) {
            (Mode::Career, (cup, event)) => {
                event_race(&self.library.cups()[cup], event, &self.store.settings)
            }
            _ => chosen_race(mode, players, &self.store, (&self.library, &cast)),
        };
        self.enter(entry?, mode, players);
        self.menu.is_from_menus = true;
        Ok(())
    }

    pub(super) fn enter(
        &mut self,
        Entry { race, stakes, source }: Entry,
        mode: Mode,
        players: usize,
    ) {
        self.leave_scene();
        let mut session = self.session(race);
        session.seat(players, self.store.settings.camera);
        let (words, track) = (&self.menu.layout.words, &session.race().track().name);
        let round = stakes.round.map(|round| {
            tr!(words, "menu-round", round = round, rounds = FIRST_TRACKS, track = track)
        });
        let advice =
            stakes.event.as_ref().map(|it| prose(&it.event.advice)).filter(|it| !it.is_empty());
        round.or(advice).into_iter().for_each(|line| self.notices.replace(line));
        self.begin(RaceScreen::at_stake(
            session,
            (mode, stakes),
            source.as_ref().and_then(TrackSource::path),
        ));
        // A touch screen shows its own controls.
        let needs_keys =
            !self.input.is_on_touch && self.scene.race().is_some_and(RaceScreen::is_driven);
        if needs_keys && !std::mem::replace(&mut self.store.settings.has_seen_controls, true) {
            self.open(Page::Primer);
        }
    }

    fn load_online_race(&mut self, heat: &Heat) -> Result<(), String> {
        let race = heat.race()?;
        self.leave_scene();
        let Some(online) = &self.online else { return Ok(()) };
        let sync = online.client.follow(heat, &race, online.autopilot);
        let (is_driven, is_watched) = (sync.is_driven(), sync.own_car().is_none());
        let mut session =
            RaceSession::online(race, sync, self.quality(), self.options.layout.clone());
        session.seat(1, self.store.settings.camera);
        self.begin(RaceScreen::new(session, Mode::Online, None));
        if is_watched {
            self.notify(tr!(self.menu.layout.words, "word-watching"));
        } else if is_driven && !std::mem::replace(&mut self.store.settings.has_seen_controls, true)
        {
            self.notify_controls();
        }
        Ok(())
    }

    /// Goes to a race that is on its grid.
    pub(crate) fn begin(&mut self, mut screen: RaceScreen) {
        self.configure(&mut screen.session);
        screen.begin(&self.store, &self.input);
        (self.menu.mode, self.menu.is_from_menus) = (screen.mode, false);
        self.menu.close_all();
        self.scene = Scene::Race(Box::new(screen));
    }

    /// A race that the replay is of waits behind it, as do the pages.
    pub(crate) fn watch(&mut self, replay: Arc<Replay>) -> Result<(), String> {
        let viewer = ReplayViewer::new(replay, self.quality(), self.options.layout.clone());
        let mut viewer =
            viewer.map_err(|error| tr!("notice-bad-replay", why = error.to_string()))?;
        self.configure(&mut viewer.session);
        self.viewer = Some(Box::new(viewer));
        Ok(())
    }

    fn configure(&self, session: &mut RaceSession) {
        session.apply_settings(&self.store.settings);
        session.play_through(self.options.mixer.as_ref());
        if !self.options.full_resolution {
            session.view.hold_frame_rate();
        }
    }

    /// Keeps what a race has to keep, and frees its memory before the next is built.
    pub(super) fn leave_scene(&mut self) {
        if let Scene::Race(mut screen) = std::mem::replace(&mut self.scene, Scene::Empty) {
            screen.close(&mut self.store);
            let (frames, wall) = screen.report();
            let connection = screen.session.simulation.sync().map(|sync| sync.stats());
            let (outcome, replay) =
                (Outcome::of(screen.race(), wall), screen.session.simulation.recording());
            self.report.race = Some(LastRace { outcome, frames, connection, replay });
        }
        self.menu.leave_scene();
    }
}
