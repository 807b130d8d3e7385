//! The editor in its window, and the test drives that it asks for.

use std::sync::Arc;
use std::time::Duration;

use chicane_content::tr;
use chicane_engine::Frame;
use chicane_engine::platform::{App, Drawn, Event, Host, Key};
use chicane_physics::{CarSpec, Pose};
use chicane_race::{Race, RaceSetup};
use chicane_system::console;
use chicane_tracks::Track;
use chicane_view::{LapTime, hud};
use glam::Vec3;

use super::{Game, Options};
use crate::audio::Mixer;
use crate::editor::{Command, Editor};
use crate::play::{Mode, RaceScreen};
use crate::store::{self, Store};

pub(crate) struct EditorApp {
    editor: Editor,
    /// For test drives.
    car: Arc<CarSpec>,
    drive: Option<TestDrive>,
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
    ) -> Self {
        let (player, camera) = (store.settings.entrant(0, 1, car), store.settings.camera);
        let mut race = Race::new(track.clone(), RaceSetup::new(vec![player], hud::ENDLESS));
        if let Some(frame) = from.map(|distance| track.road().frame_at(distance)) {
            race.place_car(0, Pose::facing(frame.centre, frame.forward, frame.up), Vec3::ZERO);
            // This makes the race find the car on the road again.
            race.change_track(track);
        }
        let from = race.cars()[0].progress().distance();
        let mut game = Game::new(store, Options::new(store::hud_layout(None).0, Mixer::open()));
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
        Self { editor, car, drive: None }
    }
}

impl App for EditorApp {
    fn event(&mut self, event: Event, window: &mut Host) {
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
                return;
            }
        }
        match self.editor.handle_event(event) {
            Some(Command::Quit) => window.quit(),
            Some(Command::TestDrive { track, from }) => {
                self.drive =
                    Some(TestDrive::new(track, from, self.car.clone(), Store::in_user_folders()));
                window.set_title(&tr!("editor-driving-title"));
            }
            None => {}
        }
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
