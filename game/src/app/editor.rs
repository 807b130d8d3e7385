//! The editor in its window, and the test drives that it asks for.

use std::cell::OnceCell;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use chicane_content::track_library::TrackSource;
use chicane_content::{car_library, paths, tr};
use chicane_engine::Frame;
use chicane_engine::platform::{App, Drawn, Event, Host, Key};
use chicane_physics::{CarSpec, Pose};
use chicane_race::{Race, RaceSetup};
use chicane_system::console;
use chicane_tracks::Track;
use chicane_view::LapTime;
use glam::Vec3;

use super::loading::Job;
use super::{Game, Options};
use crate::audio::Mixer;
use crate::editor::{Command, Editor, Exit, OpenTrack, SCRATCH_FOLDER};
use crate::play::{Mode, RaceScreen};
use crate::store::{self, Library, Store};

pub(crate) struct EditorApp {
    pub(super) editor: Editor,
    /// For test drives.
    car: Arc<CarSpec>,
    /// The game's, or else opened for the first of them.
    mixer: OnceCell<Option<Mixer>>,
    pub(super) drive: Option<TestDrive>,
}

pub(super) struct TestDrive {
    pub(super) game: Game,
    /// Quitting the race only leads back to the editor.
    host: Host,
    /// Where it began, in metres from the start line.
    from: f64,
}

impl TestDrive {
    /// Starts from the grid, or from so many metres along the road.
    pub(super) fn new(
        track: Arc<Track>,
        from: Option<f32>,
        car: Arc<CarSpec>,
        store: Store,
        mixer: Option<Mixer>,
    ) -> Self {
        let (player, camera) = (store.settings.entrant(0, 1, car), store.settings.camera);
        let mut race =
            Race::new(track.clone(), RaceSetup::new(vec![player], chicane_race::ENDLESS));
        if let Some(frame) = from.map(|distance| track.road().frame_at(distance)) {
            race.place_car(0, Pose::facing(frame.centre, frame.forward, frame.up), Vec3::ZERO);
            // This makes the race find the car on the road again.
            race.change_track(track);
        }
        let from = race.cars()[0].progress().distance();
        let mut game = Game::new(store, Options::new(store::hud_layout(None).0, mixer));
        let mut session = game.session(race);
        session.seat(1, camera);
        session.run_to(0.0);
        game.begin(RaceScreen::new(session, Mode::TestDrive, None));
        game.notify(tr!("editor-driving"));
        Self { game, host: Host::detached(), from }
    }

    fn summary(&self) -> Option<String> {
        let car = &self.game.scene.race()?.race().cars()[0];
        let metres = (car.progress().distance() - self.from).max(0.0).round();
        Some(match car.timing().laps().iter().min() {
            Some(&best) => tr!("editor-best-lap", time = LapTime(best).to_string()),
            None => tr!("editor-drove", metres = metres),
        })
    }
}

impl EditorApp {
    pub(crate) fn new(editor: Editor, car: Arc<CarSpec>) -> Self {
        Self { editor, car, mixer: OnceCell::new(), drive: None }
    }

    pub(super) fn take_file(&mut self, path: &Path) {
        if self.drive.is_none() {
            self.editor.take_file(path);
        }
    }

    /// Returns how the editor is left, if it is.
    fn handle_event(&mut self, event: Event, window: &mut Host) -> Option<Exit> {
        if let Some(drive) = &mut self.drive {
            let is_q = matches!(event, Event::KeyDown { character: Some('q'), .. });
            let quits = event == Event::CloseRequested || is_q && self.editor.modifiers.control;
            match event {
                _ if quits => drive.host.quit(),
                Event::KeyDown { key: Key::Escape | Key::F5, repeats: false, .. } => {
                    drive.host.quit()
                }
                _ => drive.game.event(event, &mut drive.host),
            }
            if let Some(summary) = drive.host.is_quitting().then(|| drive.summary()).flatten() {
                console::note(format_args!("test drive: {}", summary.to_lowercase()));
                self.editor.show_status(summary);
                self.drive = None;
            }
            if !quits && !matches!(event, Event::Modifiers(_)) {
                return None;
            }
        }
        match self.editor.handle_event(event)? {
            Command::Leave(exit) => return Some(exit),
            Command::TestDrive { track, from } => {
                let (car, mixer) = (self.car.clone(), self.mixer.get_or_init(Mixer::open).clone());
                self.drive =
                    Some(TestDrive::new(track, from, car, Store::in_user_folders(), mixer));
                window.set_title(&tr!("editor-driving-title"));
            }
        }
        None
    }
}

impl Game {
    /// Opens a track, or with none a new one, in place of the scene and the menus.
    pub(super) fn open_editor(&mut self, source: Option<&TrackSource>) -> Result<(), String> {
        let first_line =
            |error: anyhow::Error| error.to_string().lines().take(1).collect::<String>();
        let opened =
            source.map_or_else(OpenTrack::untitled, OpenTrack::track).map_err(first_line)?;
        let chosen = self.library.car(&self.store.settings.race.cars[0]).1.spec().clone();
        let car = chosen.or_else(|_| car_library::load(None)).map_err(first_line)?;
        let scratch = paths::user_data(SCRATCH_FOLDER).ok_or_else(|| tr!("editor-no-folder"))?;
        self.leave_scene();
        self.options.mixer.iter().for_each(|mixer| mixer.set_tune(false));
        let mut editor = Editor::new(opened, scratch);
        (editor.has_menu, editor.large_text) = (true, self.store.settings.large_text);
        let mixer = self.options.mixer.clone().into();
        self.editor = Some(Box::new(EditorApp { mixer, ..EditorApp::new(editor, car) }));
        Ok(())
    }

    pub(super) fn handle_editor_event(&mut self, event: Event, host: &mut Host) {
        // The key that opened the editor is let go while that is showing.
        self.input.handle_event(event);
        match self.editor.as_mut().and_then(|app| app.handle_event(event, host)) {
            Some(Exit::Quit) => host.quit(),
            Some(Exit::Close) => self.close_editor(host),
            None => {}
        }
    }

    /// Back to the title, with the track that was saved chosen for the next race.
    fn close_editor(&mut self, host: &mut Host) {
        let file = self.editor.take().and_then(|app| Some(app.editor.file()?.to_owned()));
        self.library = Library::default();
        self.menu.forget_map();
        let is_it = |source: &TrackSource| file.is_some() && source.path() == file.as_deref();
        if let Some(entry) = self.library.tracks().iter().find(|entry| is_it(&entry.source)) {
            self.store.settings.race.track.clone_from(&entry.name);
        }
        host.set_title("Chicane");
        self.request(Job::Title(None));
    }
}

impl App for EditorApp {
    fn event(&mut self, event: Event, window: &mut Host) {
        self.handle_event(event, window).inspect(|_| window.quit());
    }

    fn file_dropped(&mut self, path: &Path, _: &mut Host) {
        self.take_file(path);
    }

    fn draw(&mut self, frame: &mut Frame, elapsed: Duration, window: &mut Host) -> Drawn<'_> {
        if let Some(TestDrive { game, host, .. }) = &mut self.drive {
            game.draw(frame, elapsed, host);
        } else if self.editor.draw(frame, elapsed) {
            window.set_title(&self.editor.title());
        } else {
            return Drawn::Nothing;
        }
        Drawn::Everything
    }
}
