//! What a web page needs to know of the game to put controls round it, and what those controls do.

use chicane_engine::platform::{App, Event, Host};
use serde::{Deserialize, Serialize};

use super::Game;
use crate::input::touch_label;
use crate::menu::Page;
use crate::play::{FrameReport, RaceScreen};
use crate::store::{Action, KEY_SLOTS, Source};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Screen {
    Loading,
    Menu,
    Race,
    Replay,
    Photo,
    Editor,
}

/// What is showing. A screen reader is given its words.
#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct Status {
    screen: Screen,
    page: Option<Page>,
    /// The label of the chosen row.
    row: Option<String>,
    notice: Option<String>,
    /// The text that is being typed.
    typing: Option<String>,
    /// Those that a touch screen should have in this race, with their labels.
    buttons: Vec<(Action, String)>,
    is_on_touch: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TouchControl {
    /// From −1 (left) to 1.
    Steer(f32),
    Press(Action),
    Release(Action),
}

impl Game {
    /// This, or the editor's test drive.
    fn in_front(&mut self) -> &mut Self {
        if self.editor.as_ref().is_none_or(|app| app.drive.is_none()) {
            return self;
        }
        let drive = self.editor.as_mut().and_then(|app| app.drive.as_mut());
        &mut drive.expect("there is one").game
    }

    pub(crate) fn status(&mut self) -> Status {
        let is_on_touch = self.input.is_on_touch;
        let game = self.in_front();
        game.input.is_on_touch = is_on_touch;
        let screen = match game.menu.page() {
            _ if game.pending.is_some() => Screen::Loading,
            _ if game.editor.is_some() => Screen::Editor,
            _ if game.photo.is_some() => Screen::Photo,
            _ if game.viewer.is_some() => Screen::Replay,
            Some(_) => Screen::Menu,
            None => Screen::Race,
        };
        let top = game.menu.cursor().filter(|_| screen == Screen::Menu);
        let cx = context!(game);
        let row = top.and_then(|top| Some(game.menu.label(game.menu.rows(&cx).get(top.row)?, &cx)));
        let race = game.scene.race().filter(|_| screen == Screen::Race);
        let actions = game.store.settings.bindings.all().map(|it| it.0);
        let buttons = actions.filter(|&action| race.is_some_and(|race| is_of_use(action, race)));
        Status {
            screen,
            page: top.and(game.menu.page()),
            row,
            notice: game.notices.shown().map(str::to_owned),
            buttons: buttons.filter_map(|action| Some((action, touch_label(action)?))).collect(),
            typing: game.menu.text_being_typed(&mut game.store.settings),
            is_on_touch,
        }
    }

    pub(crate) fn set_on_touch(&mut self, is_on_touch: bool) {
        self.paused.is_stale |=
            std::mem::replace(&mut self.input.is_on_touch, is_on_touch) != is_on_touch;
    }

    /// A button does what the first player's key for its action does.
    pub(crate) fn touch(&mut self, control: TouchControl, host: &mut Host) {
        let action = match control {
            TouchControl::Steer(steer) => return self.in_front().input.touch_steer = steer,
            TouchControl::Press(action) | TouchControl::Release(action) => action,
        };
        let keys = self.store.settings.bindings.of(action).into_iter().take(KEY_SLOTS);
        if let Some(Source::Key(key)) = keys.flatten().last() {
            let down = Event::KeyDown { key, character: None, repeats: false };
            self.event(
                if matches!(control, TouchControl::Press(_)) { down } else { Event::KeyUp(key) },
                host,
            );
        }
    }

    /// Of the race that is showing.
    pub(crate) fn frame_report(&self) -> Option<FrameReport> {
        self.scene.race().map(|screen| screen.report().0)
    }

    /// Waits until all that should be saved is.
    pub(crate) fn flush(&mut self) {
        self.store.flush();
    }
}

fn is_of_use(action: Action, screen: &RaceScreen) -> bool {
    let (rules, own) = (screen.race().rules(), screen.own_cars().first());
    match action {
        Action::Pause | Action::NextCamera => true,
        _ if !screen.is_driven() => false,
        Action::ShiftUp | Action::ShiftDown => {
            own.is_some_and(|car| !car.entrant().assists.automatic_gears)
        }
        Action::UseItem => rules.items,
        Action::NextTyres => rules.wear,
        Action::Rewind => screen.can_rewind(),
        Action::QuickRestart => screen.restarts_at_a_press(),
        _ => true,
    }
}
