//! Driving the track as it stands in the editor, saved or not.

use std::time::Duration;

use chicane_engine::Frame;
use chicane_engine::platform::{App, Event, Host, Key};
use chicane_physics::Pose;
use chicane_race::{Race, RaceSetup};
use glam::Vec3;

use super::Editor;
use crate::hud::{self, Layout};
use crate::line_up;
use crate::menu::{Game, Options};
use crate::outcome::LapTime;
use crate::play::{Mode, Racing, Stage};
use crate::sound::Speaker;
use crate::store::Store;

pub(super) struct TestDrive {
    pub(super) screen: Game,
    /// Quitting the race only leads back to the editor.
    host: Host,
    /// Where it began, in metres from the start line.
    from: f64,
}

impl Editor {
    /// Starts from the grid or, with Shift, from the selected point.
    pub(super) fn start_driving(&mut self, store: Store) {
        let Some(track) = self.sheet.track.clone().filter(|_| !self.sheet.report.has_errors())
        else {
            self.status =
                "The track cannot be driven until it has a road and no errors.".to_owned();
            return;
        };
        let (player, camera) =
            (line_up::player(0, 1, self.car.clone(), &store.settings), store.settings.camera);
        let mut race = Race::new(track.clone(), RaceSetup::new(vec![player], hud::ENDLESS));
        let selected = self.selection.point().filter(|_| self.modifiers.shift);
        if let Some(point) = selected.and_then(|index| track.points().get(index)) {
            let frame = track.road().frame_at(point.distance);
            race.place_car(0, Pose::facing(frame.centre, frame.forward, frame.up), Vec3::ZERO);
            // This makes the race find the car on the road again.
            race.change_track(track.clone());
        }
        let from = race.cars()[0].progress().distance();
        let layout = Layout::find(None).0;
        let mut screen = Game::new(store, Options::new(layout.clone(), Speaker::open()));
        let mut stage = Stage::new(race, screen.quality(), layout);
        stage.seats[0].camera.mode = camera;
        stage.run_to(0.0);
        screen.begin(Racing::new(stage, Mode::TestDrive, None));
        screen.tell("Drive as in a race.      Esc: back to the editor".to_owned());
        self.drive = Some(TestDrive { screen, host: Host::detached(), from });
    }

    /// Returns whether a test drive took the event.
    pub(super) fn drive_hears(&mut self, event: Event) -> bool {
        let Some(TestDrive { screen, host, from }) = &mut self.drive else { return false };
        let quits_editor = event == Event::CloseRequested
            || self.modifiers.control
                && matches!(event, Event::KeyDown { character: Some('q'), .. });
        match event {
            _ if quits_editor => host.quit(),
            Event::KeyDown { key: Key::Escape | Key::F5, repeats: false, .. } => host.quit(),
            _ => screen.event(event, host),
        }
        if let Some(racing) = screen.racing().filter(|_| host.is_quitting()) {
            let car = &racing.race().cars()[0];
            self.status = match car.timing().laps().iter().min() {
                Some(&best) => format!("Best lap: {}", LapTime(best)),
                None => format!("Drove {:.0} m", (car.progress().distance() - *from).max(0.0)),
            };
            crate::diagnosis::note(format_args!("test drive: {}", self.status.to_lowercase()));
            self.drive = None;
        }
        !quits_editor
    }

    /// Returns whether there is a test drive to draw.
    pub(super) fn draw_drive(
        &mut self,
        frame: &mut Frame,
        elapsed: Duration,
        window: &mut Host,
    ) -> bool {
        let Some(TestDrive { screen, host, .. }) = &mut self.drive else { return false };
        if std::mem::take(&mut self.is_stale) {
            window.set_title("Test drive - Chicane editor");
        }
        screen.draw(frame, elapsed, host);
        true
    }
}
