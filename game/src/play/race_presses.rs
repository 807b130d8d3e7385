//! What a key or a button does in a race, beside driving.

use chicane_engine::platform::{Key, PadButton};

use super::RaceScreen;
use crate::input::{Nav, Press};
use crate::store::{Action, KEY_SLOTS, Settings, Source};

/// The page of the menus that lies over the race.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cover {
    None,
    Primer,
    Paused,
    Results,
    Other,
}

/// What a press in a race asks of the app.
pub(crate) enum RaceCommand {
    Pause,
    Resume,
    Restart,
    Quit,
}

impl RaceScreen {
    /// The player whose control `press` is, and the action that it begins.
    pub(crate) fn action(&self, press: Press, settings: &Settings) -> Option<(usize, Action)> {
        let actions = self.devices.iter().map(|it| it.action(press, &settings.bindings));
        actions.enumerate().find_map(|(seat, action)| Some((seat, action?)))
    }

    pub(crate) fn handle_press(
        &mut self,
        press: Press,
        cover: Cover,
        settings: &Settings,
    ) -> Option<RaceCommand> {
        let is_key =
            |wanted| matches!(press, Press::Key { key, repeats: false, .. } if key == wanted);
        let is_q = matches!(press, Press::Key { character: Some('q'), repeats: false, .. })
            && press.nav().is_none();
        // Esc always pauses, and so does Start if rebinding has left a pad no other way out.
        let has_way_out =
            settings.bindings.of(Action::Pause)[KEY_SLOTS..].iter().any(Option::is_some);
        let is_way_out =
            is_key(Key::Escape) || !has_way_out && press.presses(Source::Button(PadButton::Start));
        let (player, action) = self.action(press, settings).unzip();
        match (cover, action) {
            _ if is_key(Key::F3) => self.shows_times ^= true,
            (Cover::Paused, _) if is_q => return Some(RaceCommand::Quit),
            (Cover::None | Cover::Results, _) if is_q && !self.is_driven() => {
                return Some(RaceCommand::Quit);
            }
            (Cover::None, _) if action == Some(Action::Pause) || is_way_out => {
                return Some(RaceCommand::Pause);
            }
            (Cover::Paused | Cover::Primer, Some(Action::Pause)) => {
                return Some(RaceCommand::Resume);
            }
            (Cover::None | Cover::Results, Some(Action::QuickRestart))
                if self.restarts_at_a_press()
                    && (cover == Cover::None || press.nav().is_none()) =>
            {
                return Some(RaceCommand::Restart);
            }
            (Cover::None, Some(Action::NextCamera)) => {
                let camera = &mut self.session.view.panes[player?].camera;
                camera.mode = camera.mode.next();
            }
            (Cover::None, _) if self.own_cars().is_empty() => match press.nav()? {
                Nav::Left | Nav::Up => self.session.watch_next(-1),
                Nav::Right | Nav::Down => self.session.watch_next(1),
                _ => {}
            },
            _ => {}
        }
        None
    }
}
