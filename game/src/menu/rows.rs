//! Which rows a page offers, and what each does.

use chicane_engine::platform::Host;

use super::dials::{Dial, step};
use super::loading::Job;
use super::wording::{Deed, Does, List, Page, Row};
use super::{Game, Open, Scene};
use crate::input::{Bindings, KEY_SLOTS};
use crate::play::{Mode, Racing};
use crate::store::Championship;

impl Game {
    /// The rows of the top page that apply just now.
    pub(super) fn rows(&self) -> Vec<&Row> {
        let rows = self.page().into_iter().flat_map(|page| &self.wording.page(page).rows);
        rows.filter(|row| self.offers(row.does)).collect()
    }

    fn offers(&self, does: Does) -> bool {
        let in_race = self.racing().is_some();
        let is_over = self.racing().is_some_and(|it| it.race().cars()[0].has_finished());
        let is_guest =
            self.page() == Some(Page::Lobby) && self.online.as_ref().is_none_or(|it| !it.is_host());
        let is_choosing = self.page() == Some(Page::ChooseTrack);
        match does {
            Does::Turn(Dial::Players) => self.mode == Mode::SplitScreen,
            Does::Turn(_) | Does::Pick(List::Track) if is_guest => false,
            Does::Pick(List::Server) => !self.store.settings.online.recent.is_empty(),
            Does::Deed(Deed::Restart | Deed::WatchReplay) if self.mode == Mode::Online => false,
            Does::Deed(Deed::ToLobby) => {
                let is_free = |it: &Racing| it.own_cars().is_empty() || it.is_over();
                self.online.is_some() && self.racing().is_some_and(is_free)
            }
            Does::Turn(_) => !is_choosing || self.mode != Mode::TimeTrial,
            Does::Deed(Deed::NextRound) => self.store.championship().next_track().is_some(),
            Does::Deed(Deed::Standings) => self.mode == Mode::Championship,
            Does::Deed(Deed::Restart) => in_race && !(is_over && self.mode == Mode::Championship),
            Does::Deed(Deed::MainMenu) => self.mode != Mode::TestDrive,
            Does::Deed(Deed::Resume | Deed::WatchReplay) => in_race,
            _ => true,
        }
    }

    pub(super) fn players(&self) -> usize {
        let wanted = self.store.settings.race.players as usize;
        if self.mode == Mode::SplitScreen { wanted.min(self.input.most_players()) } else { 1 }
    }

    /// The player whose turn it is to choose a car.
    pub(super) fn chooser(&self) -> usize {
        self.pages.iter().filter(|it| it.page == Page::ChooseCar).count().clamp(1, self.players())
            - 1
    }

    pub(super) fn has_another_chooser(&self) -> bool {
        self.chooser() + 1 < self.players()
    }

    pub(super) fn open(&mut self, page: Page) {
        if page == Page::Replays {
            self.library.replay_files = self.store.replays();
            self.library.choose_replay(0);
        }
        self.pages.push(Open { page, row: 0, cell: if self.is_on_pad() { KEY_SLOTS } else { 0 } });
    }

    /// Moves to a row, if the top page has it.
    pub(super) fn go_to(&mut self, does: Does) {
        let row = self.rows().iter().position(|it| it.does == does);
        self.pages.last_mut().into_iter().zip(row).for_each(|(top, row)| top.row = row);
    }

    pub(super) fn turn(&mut self, dial: Dial, by: i32) {
        dial.turn(
            &mut self.store.settings,
            by,
            self.input.most_players() as u32,
            &self.wording.words,
        );
        let settings = &self.store.settings;
        self.options.speaker.iter().for_each(|speaker| speaker.set_volumes(settings));
        if let Scene::Race(racing) = &mut self.scene {
            if dial == Dial::Camera {
                racing.stage.seats.iter_mut().for_each(|seat| seat.camera.mode = settings.camera);
            }
            racing.stage.take_settings(settings);
        }
        self.backdrop = None;
    }

    pub(super) fn pick(&mut self, list: List, by: i32) {
        if list == List::Car && self.online.is_some() {
            return self.pick_online_car(by);
        }
        let (chooser, library) = (self.chooser(), &mut self.library);
        let choices = &mut self.store.settings.race;
        match list {
            List::Track => {
                let index = step(library.track(&choices.track).0, by, library.tracks().len());
                (choices.track, self.map) = (library.tracks()[index].name.clone(), None);
            }
            List::Car => {
                let index = step(library.car(&choices.cars[chooser]).0, by, library.cars().len());
                choices.cars[chooser] = library.cars()[index].name.clone();
            }
            List::Server => {
                let online = &mut self.store.settings.online;
                let shown = online.recent.iter().position(|it| *it == online.address);
                let next =
                    online.recent.get(shown.map_or(0, |it| step(it, by, online.recent.len())));
                online.address = next.cloned().unwrap_or_default();
            }
            List::Replay => {
                library.choose_replay(step(library.replay_index(), by, library.replay_files.len()))
            }
        }
    }

    pub(super) fn act(&mut self, deed: Deed, host: &mut Host) {
        let is_leaving = matches!(deed, Deed::MainMenu | Deed::Quit)
            || deed == Deed::Back && self.page() == Some(Page::Lobby);
        if is_leaving && self.warns_host() {
            return;
        }
        match deed {
            Deed::QuickRace => self.choose_for(Mode::QuickRace, Page::ChooseTrack),
            Deed::TimeTrial => self.choose_for(Mode::TimeTrial, Page::ChooseTrack),
            Deed::SplitScreen => self.choose_for(Mode::SplitScreen, Page::ChooseTrack),
            Deed::NewChampionship
                if self.store.championship().has_points_at_stake()
                    && self.page() != Some(Page::StartOver) =>
            {
                self.open(Page::StartOver)
            }
            Deed::NewChampionship => self.choose_for(Mode::Championship, Page::ChooseCar),
            Deed::NextRound => {
                self.mode = Mode::Championship;
                self.ask(Job::Race);
            }
            Deed::Standings => self.ask(Job::Title(Some(Page::Championship))),
            Deed::MainMenu => self.ask(Job::Title(None)),
            Deed::Continue => self.go_on(),
            Deed::Back if matches!(self.page(), Some(Page::Title | Page::Results)) => {}
            Deed::Back => _ = self.pages.pop(),
            Deed::Resume => self.pages.clear(),
            Deed::Restart => self.restart(),
            Deed::WatchReplay => match self.racing().and_then(|it| it.stage.recording()) {
                Some(replay) => self.ask(Job::Replay(replay.into())),
                None => self
                    .tell("There is no replay, since the track changed during the race".to_owned()),
            },
            Deed::Quit => host.quit(),
            Deed::OpenLobby => self.host().unwrap_or_else(|why| self.tell(why)),
            Deed::Connect => self.join(),
            Deed::Ready => {
                self.online.iter_mut().for_each(|it| it.client.set_ready(!it.client.is_ready()))
            }
            Deed::ToLobby => self.ask(Job::Title(Some(Page::Lobby))),
            Deed::UsualBindings => self.store.settings.bindings = Bindings::default(),
        }
        self.input.forget_taps();
    }

    fn choose_for(&mut self, mode: Mode, page: Page) {
        self.mode = mode;
        self.open(page);
    }

    fn go_on(&mut self) {
        let choices = &self.store.settings.race;
        match self.page() {
            Some(Page::ChooseTrack) if self.library.track(&choices.track).1.loaded().is_ok() => {
                self.open(Page::ChooseCar)
            }
            Some(Page::ChooseCar) => {
                let car = self.library.car(&choices.cars[self.chooser()]).1;
                if car.spec().is_err() {
                    return;
                }
                if self.mode == Mode::Championship {
                    let fresh = Championship::begin(car.name.clone(), choices.difficulty);
                    self.store.change_championship(|it| *it = fresh);
                }
                if self.has_another_chooser() {
                    self.open(Page::ChooseCar)
                } else {
                    self.ask(Job::Race)
                }
            }
            Some(Page::Join) => self.join(),
            Some(Page::Replays) => {
                let replay = self.library.replay.as_ref().and_then(|it| it.replay.clone().ok());
                replay.into_iter().for_each(|replay| self.ask(Job::Replay(replay)));
            }
            _ => {}
        }
    }

    fn restart(&mut self) {
        let Scene::Race(racing) = &mut self.scene else { return };
        let assists = self.store.settings.assists;
        let changed = (std::mem::replace(&mut self.assists, assists) != assists).then_some(assists);
        racing.restart(&mut self.store, changed);
        self.pages.clear();
    }
}
