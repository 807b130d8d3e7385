//! Which screen an event goes to, and carrying out the commands that come back.

use chicane_content::tr;
use chicane_engine::platform::{Event, Host, MouseButton, PadEvent};
use chicane_net::Player;

use super::loading::Job;
use super::{Game, Scene};
use crate::input::{Devices, InputEvent, Nav, Press};
use crate::menu::{Command, Page, Setting};
use crate::play::{Cover, OnlineSession, RaceCommand, RaceScreen, ReplayViewer};
use crate::store::Action;

impl Game {
    pub(super) fn handle_event(&mut self, event: Event, host: &mut Host) {
        let (input, cursor) = (self.input.handle_event(event), self.menu.cursor());
        if self.photo.is_some() && input != Some(InputEvent::Quit) {
            return self.handle_photo_event(event, input);
        }
        let is_racing = cursor.is_none() && self.scene.race().is_some_and(RaceScreen::is_driven);
        if is_racing && input == Some(InputEvent::Interrupt) {
            self.open(Page::Paused);
        }
        let was_hidden = self.paused.hides_menu;
        self.hide_or_show_menu(event, input);
        let command = match (input, event, &mut self.viewer) {
            (Some(InputEvent::Quit), ..) => return self.execute(Command::Quit, host),
            _ if self.pending.is_some() => None,
            (Some(InputEvent::Paste), ..) => return self.paste_from_clipboard(),
            (Some(InputEvent::Press(press)), ..) => self.handle_press(press, was_hidden),
            (Some(InputEvent::Typed(character)), ..) => {
                self.menu.handle_typed(character, &mut context!(self));
                None
            }
            (_, Event::MouseDown(MouseButton::Right), Some(_)) => self.leave_viewer(),
            (.., Some(viewer)) => {
                viewer.handle_mouse(event);
                None
            }
            // The mouse must not choose a row that cannot be seen.
            _ if was_hidden => None,
            _ => self.menu.handle_mouse(event, &mut context!(self)),
        };
        command.into_iter().for_each(|command| self.execute(command, host));
        if cursor.is_some() && self.menu.page().is_none() {
            self.input.clear_taps();
        }
        if let Event::Pad { event: PadEvent::Connected | PadEvent::Disconnected, .. } = event {
            self.scene.race_mut().into_iter().for_each(|race| race.assign_devices(&self.input));
        }
        self.paused.is_stale |=
            cursor != self.menu.cursor() || !matches!(event, Event::MouseMoved(_));
    }

    /// One who leaves the window while racing on a file has gone to edit it, and wants to see the
    /// saves. The pause menu comes back with the next press.
    fn hide_or_show_menu(&mut self, event: Event, input: Option<InputEvent>) {
        let is_press = match input {
            Some(InputEvent::Press(press)) => press.nav().is_some() && !press.is_repeat(),
            _ => matches!(event, Event::MouseDown(_)),
        };
        let hides = (event == Event::Focus(false) || self.paused.hides_menu && !is_press)
            && self.menu.page() == Some(Page::Paused)
            && self.is_paused()
            && self.scene.race().is_some_and(RaceScreen::follows_a_file);
        if std::mem::replace(&mut self.paused.hides_menu, hides) != hides {
            self.paused.backdrop = None;
        }
    }

    fn handle_press(&mut self, press: Press, was_hidden: bool) -> Option<Command> {
        let (settings, cover) = (&self.store.settings, self.menu.cover());
        let action = self.scene.race().and_then(|race| race.action(press, settings));
        if (was_hidden || cover == Cover::Primer) && matches!(action, Some((_, Action::Throttle))) {
            self.paused.hides_menu = false;
            self.menu.close_all();
            return None;
        }
        if self.menu.is_capturing() {
            return self.menu.handle_press(press, &mut context!(self));
        }
        let is_navigating =
            press.nav().is_some() && (cover != Cover::None || self.viewer.is_some());
        if !is_navigating
            && Devices::All.action(press, &settings.bindings) == Some(Action::NextSong)
        {
            self.music.skip();
            return None;
        }
        match &mut self.viewer {
            Some(_) if press.nav() == Some(Nav::Back) => return self.leave_viewer(),
            Some(_) if ReplayViewer::wants_photo(press) => return Some(Command::Photo),
            Some(viewer) => viewer.handle_press(press),
            None => match self
                .scene
                .race_mut()
                .and_then(|race| race.handle_press(press, cover, settings))
            {
                Some(RaceCommand::Pause) => self.open(Page::Paused),
                Some(RaceCommand::Resume) => return Some(Command::Resume),
                Some(RaceCommand::Restart) => return Some(Command::Restart),
                Some(RaceCommand::Quit) => return Some(Command::Quit),
                None => return self.menu.handle_press(press, &mut context!(self)),
            },
        }
        None
    }

    /// A replay from the command line has nothing behind it.
    fn leave_viewer(&mut self) -> Option<Command> {
        self.viewer
            .take_if(|_| !matches!(self.scene, Scene::Empty))
            .is_none()
            .then_some(Command::Quit)
    }

    fn execute(&mut self, command: Command, host: &mut Host) {
        let is_leaving = match command {
            Command::Title(page) => page != Some(Page::Lobby),
            Command::Quit | Command::LeaveLobby | Command::Host | Command::Join => true,
            _ => false,
        };
        if is_leaving && self.online.as_ref().is_some_and(OnlineSession::has_guests) {
            // A host who is about to end everyone's game must ask again while the warning shows.
            let warning = tr!(self.menu.layout.words, "word-host_leaves");
            if self.notices.shown() != Some(&warning) {
                return self.notices.replace(warning);
            }
        }
        let (settings, password) = (&self.store.settings, &self.menu.unsaved.password);
        let address = settings.online.address.trim();
        match command {
            Command::Race => self.request(Job::Race),
            Command::Title(page) => self.request(Job::Title(page)),
            Command::Watch(replay) => self.request(Job::Replay(replay)),
            Command::Chase(replay) => self.request(Job::Chase(replay)),
            Command::CopyChallenge(replay) => self.copy_challenge(&replay),
            Command::Photo => self.open_photo_mode(),
            Command::EndSession => {
                self.menu.close_all();
                self.show_results();
            }
            Command::Edit(source) => self.request(Job::Editor(source)),
            Command::Resume => self.menu.close_all(),
            Command::Restart | Command::StartRace => {
                match (self.scene.race_mut(), command) {
                    (Some(screen), Command::StartRace) => screen.start_race(&mut self.store),
                    (Some(screen), _) => screen.restart(&mut self.store),
                    (None, _) => {}
                }
                self.menu.close_all();
                self.input.clear_taps();
            }
            Command::KeepTrack => self.keep_track(),
            Command::Quit => host.quit(),
            Command::Host => match OnlineSession::host(password, settings, &self.library) {
                Ok(online) => self.enter_lobby(online),
                Err(why) => self.notify(why),
            },
            Command::Join => self.enter_lobby(OnlineSession::join(address, password, settings)),
            Command::LeaveLobby => self.menu.close(Page::Lobby),
            Command::ToggleReady => {
                self.online.iter_mut().for_each(|it| it.client.set_ready(!it.client.is_ready()))
            }
            Command::PickCar(car) => {
                if let Some(OnlineSession { client, .. }) = &mut self.online {
                    client.set_player(Player { car, ..client.player().clone() });
                }
            }
            Command::Say(text) => self.online.iter().for_each(|it| it.client.say(&text)),
            Command::Vote(vote) => self.online.iter_mut().for_each(|it| it.client.set_vote(vote)),
            Command::Remove(name) => {
                let notice = self.online.as_ref().and_then(|online| online.remove(&name));
                notice.into_iter().for_each(|notice| self.notices.replace(notice));
            }
            Command::FetchLap(lap, lap_use) => {
                self.lap_use = lap_use;
                self.boards.fetch_replay(*lap);
                self.notices.replace(tr!("board-fetching"));
            }
            Command::Apply(setting) => {
                match (setting, self.scene.race_mut()) {
                    (Setting::Camera, Some(RaceScreen { session, .. })) => {
                        session.seat(session.view.panes.len(), settings.camera)
                    }
                    (Setting::Language, _) => self.change_language(),
                    _ => {}
                }
                self.apply_settings();
            }
            Command::Notify(text) => self.notices.replace(text),
        }
    }

    pub(super) fn apply_settings(&mut self) {
        let settings = &self.store.settings;
        self.options.mixer.iter().for_each(|mixer| mixer.set_volumes(settings));
        self.options.layout.comfort = settings.comfort();
        match &mut self.scene {
            Scene::Race(screen) => screen.session.apply_settings(settings),
            Scene::Title(session) => session.apply_settings(settings),
            Scene::Empty => {}
        }
        self.paused.backdrop = None;
    }

    pub(super) fn enter_lobby(&mut self, online: OnlineSession) {
        self.online = Some(online);
        self.open(Page::Lobby);
    }
}
