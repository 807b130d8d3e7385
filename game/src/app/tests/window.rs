//! The game in a window that is only memory.

use std::path::Path;

use super::*;

const FRAME: Duration = Duration::from_micros(16_667);
pub(super) const LONG_FRAME: Duration = Duration::from_millis(50);

pub(super) struct Window {
    pub(super) game: Game,
    pub(super) frame: Frame,
    pub(super) host: Host,
}

impl Window {
    pub(super) fn open(home: &Path) -> Self {
        // A race from the menus draws its seed from this thread's generator.
        fastrand::seed(1);
        chicane_content::words::confine_to_this_thread();
        let options = Options {
            full_resolution: true,
            quality: Some(Quality::Low),
            ..Options::new(Layout::shipped(), None)
        };
        Self {
            game: Game::new(Store::open(home, home), options),
            frame: Frame::new(64, 36),
            host: Host::detached(),
        }
    }

    pub(super) fn at_title(home: &Path) -> Self {
        let mut window = Self::open(home);
        window.game.show_title();
        window
    }

    /// On the grid of a short loop.
    pub(super) fn in_race(home: &Path, race: chicane_race::Race, mode: Mode) -> Self {
        let mut window = Self::open(home);
        window.game.begin(RaceScreen::new(session_of(race), mode, None));
        window
    }

    pub(super) fn send(&mut self, event: Event) {
        self.game.event(event, &mut self.host);
    }

    pub(super) fn draw(&mut self) -> Drawn<'_> {
        self.game.draw(&mut self.frame, FRAME, &mut self.host)
    }

    /// Two frames follow, which is as long as loading takes.
    pub(super) fn tap(&mut self, events: [Event; 2]) {
        events.into_iter().for_each(|event| self.send(event));
        (0..2).for_each(|_| _ = self.draw());
    }

    pub(super) fn key(&mut self, key: Key) {
        self.tap([down(key), Event::KeyUp(key)]);
    }

    pub(super) fn button(&mut self, button: PadButton) {
        self.tap([PadEvent::Pressed(button), PadEvent::Released(button)].map(pad));
    }

    pub(super) fn rows(&mut self) -> Vec<RowKind> {
        self.game.menu.rows(&context!(self.game)).iter().map(|row| row.does).collect()
    }

    pub(super) fn labels(&mut self) -> Vec<String> {
        let (menu, cx) = (&self.game.menu, &context!(self.game));
        menu.rows(cx).iter().map(|row| menu.label(row, cx)).collect()
    }

    pub(super) fn row(&self) -> usize {
        self.game.menu.cursor().unwrap().row
    }

    pub(super) fn label(&mut self) -> String {
        self.labels().swap_remove(self.row())
    }

    /// Goes down to a row with the d-pad.
    pub(super) fn go_to(&mut self, label: &str) {
        let row = self.labels().iter().position(|own| own == label);
        let row = row.unwrap_or_else(|| panic!("{:?} has no `{label}`", self.game.menu.page()));
        while self.row() != row {
            self.button(PadButton::Down);
        }
    }

    pub(super) fn choose(&mut self, labels: &[&str]) {
        for label in labels {
            self.go_to(label);
            self.button(PadButton::South);
        }
    }

    pub(super) fn race(&self) -> &chicane_race::Race {
        self.game.scene.race().unwrap().race()
    }

    pub(super) fn drive_to_the_results(&mut self, boldness: f32) {
        self.drive_until(boldness, |_| false);
        assert_eq!(self.game.menu.page(), Some(Page::Results));
    }

    /// Drives down the middle with the stick and the triggers, until then or until a page comes up.
    pub(super) fn drive_until(
        &mut self,
        boldness: f32,
        is_done: impl Fn(&chicane_race::Race) -> bool,
    ) {
        while self.game.menu.page().is_none() && !is_done(self.race()) {
            let (car, road) = (&self.race().cars()[0], self.race().track().road());
            let (state, here) = (car.state(), car.progress().position().distance);
            let goal =
                road.frame_at(here + 6.0 + 0.5 * state.speed).centre - state.pose.body.position;
            let angle = 2.0 * car.spec().body.wheelbase * goal.dot(state.pose.body.right())
                / goal.length_squared();
            let safe = |ahead: f32| {
                (boldness / road.frame_at(here + ahead).curvature.abs().max(1e-4) + 9.0 * ahead)
                    .sqrt()
            };
            let spare = (0..30_u8).map(|step| safe(5.0 * f32::from(step))).fold(f32::MAX, f32::min)
                - state.speed;
            let steer = 1.5 * angle / state.steering_lock;
            let levers = [
                (PadAxis::LeftStickX, (0.1 * steer.signum() + steer).clamp(-1.0, 1.0)),
                (PadAxis::RightTrigger, spare.clamp(0.0, 1.0)),
                (PadAxis::LeftTrigger, (-spare / 2.0).clamp(0.0, 1.0)),
            ];
            assert!(self.race().clock() < 400.0, "the car is stuck at {here} m");
            levers.into_iter().for_each(|(lever, value)| self.send(axis(lever, value)));
            self.game.draw(&mut self.frame, LONG_FRAME, &mut self.host);
        }
        self.send(axis(PadAxis::LeftStickX, 0.0));
    }
}

pub(super) fn home() -> TempDir {
    tempfile::tempdir().unwrap()
}
