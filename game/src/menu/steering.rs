//! Moving about the menus, and what each row does.

use chicane_engine::platform::{Event, Host, Key, MouseButton, PadButton};

use super::column::Part;
use super::dials::{Dial, step};
use super::entry::Entry;
use super::loading::Job;
use super::wording::{Deed, Does, List, Page, Row};
use super::{Game, Open, Scene};
use crate::input::{Action, Bindings, KEY_SLOTS, Nav, Source, Touch};
use crate::play::{Mode, Racing};
use crate::sound::Clip;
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

    pub(super) fn open(&mut self, page: Page) {
        if page == Page::Replays {
            self.library.replay_files = self.store.replays();
            self.library.choose_replay(0);
        }
        self.pages.push(Open { page, row: 0, cell: if self.is_on_pad() { KEY_SLOTS } else { 0 } });
    }

    pub(super) fn hear_touch(&mut self, touch: Touch, host: &mut Host) {
        let nav = touch.nav();
        if let Some(entry) = &mut self.entry {
            if entry.hear(touch, &mut self.store.settings, &mut self.password) {
                self.entry = None;
                self.chime(Clip::Choose);
            }
        } else if self.is_next_song(touch) {
            self.jukebox.skip();
        } else if let Some(theatre) = &mut self.theatre {
            match nav {
                Some(Nav::Back) => self.leave_theatre(host),
                _ => theatre.hear(touch),
            }
        } else if !self.hear_in_race(touch, host) {
            // A key that is still held from the race must not run the cursor about.
            let is_fresh =
                !touch.is_repeat() || !matches!(self.page(), Some(Page::Paused | Page::Results));
            nav.filter(|_| is_fresh).into_iter().for_each(|nav| self.navigate(nav, host));
        }
    }

    fn leave_theatre(&mut self, host: &mut Host) {
        match self.scene {
            Scene::Empty => host.quit(),
            _ => self.theatre = None,
        }
    }

    /// Returns whether the race took it.
    fn hear_in_race(&mut self, touch: Touch, host: &mut Host) -> bool {
        let page = self.page();
        let Scene::Race(racing) = &mut self.scene else { return false };
        let is_key =
            |wanted| matches!(touch, Touch::Key { key, repeats: false, .. } if key == wanted);
        let is_q = matches!(touch, Touch::Key { character: Some('q'), repeats: false, .. })
            && touch.nav().is_none();
        // Esc always pauses, and so does Start if rebinding has left a pad no other way out.
        let has_way_out =
            self.store.settings.bindings.of(Action::Pause)[KEY_SLOTS..].iter().any(Option::is_some);
        let is_way_out =
            is_key(Key::Escape) || !has_way_out && touch.presses(Source::Button(PadButton::Start));
        let action = racing.action(touch, &self.store.settings);
        match (page, action.map(|it| it.1)) {
            _ if is_key(Key::F3) => racing.shows_times ^= true,
            (Some(Page::Paused), _) if is_q => host.quit(),
            (None | Some(Page::Results), _) if is_q && !racing.is_driven() => host.quit(),
            (None, action) if action == Some(Action::Pause) || is_way_out => {
                self.open(Page::Paused)
            }
            (Some(Page::Paused | Page::Primer), Some(Action::Pause)) => {
                self.act(Deed::Resume, host)
            }
            (None | Some(Page::Results), Some(Action::QuickRestart))
                if racing.mode == Mode::TimeTrial && (page.is_none() || touch.nav().is_none()) =>
            {
                self.act(Deed::Restart, host);
            }
            (None, Some(Action::NextCamera)) => {
                let camera = &mut racing.stage.seats[action.map_or(0, |it| it.0)].camera;
                camera.mode = camera.mode.next();
            }
            (None, _) if racing.own_cars().is_empty() => match touch.nav() {
                Some(Nav::Left | Nav::Up) => racing.stage.watch_next(-1),
                Some(Nav::Right | Nav::Down) => racing.stage.watch_next(1),
                _ => {}
            },
            _ => return page.is_none(),
        }
        true
    }

    pub(super) fn hear_mouse(&mut self, event: Event, host: &mut Host) {
        if let Event::MouseMoved(pixel) = event {
            self.mouse = pixel;
        }
        match (&mut self.theatre, event) {
            (Some(_), Event::MouseDown(MouseButton::Right)) => self.leave_theatre(host),
            (Some(theatre), _) => theatre.hear_mouse(event),
            (None, Event::MouseDown(_)) if self.entry.is_some() => self.entry = None,
            (None, Event::MouseDown(MouseButton::Right)) => self.navigate(Nav::Back, host),
            (None, Event::MouseMoved(_) | Event::MouseDown(MouseButton::Left))
                if self.entry.is_none() =>
            {
                let (Some(top), Some((row, part))) =
                    (self.pages.last_mut(), self.column.under(self.mouse))
                else {
                    return;
                };
                (top.row, top.cell) =
                    (row, if let Part::Cell(cell) = part { cell } else { top.cell });
                match (event, part) {
                    (Event::MouseMoved(_), _) => {}
                    (_, Part::Arrow(by)) => {
                        self.navigate(if by < 0 { Nav::Left } else { Nav::Right }, host)
                    }
                    _ => self.navigate(Nav::Choose, host),
                }
            }
            _ => {}
        }
    }

    fn navigate(&mut self, nav: Nav, host: &mut Host) {
        let rows: Vec<_> = self.rows().iter().map(|row| row.does).collect();
        let Some(top) = self.pages.last_mut() else { return };
        let by = if matches!(nav, Nav::Up | Nav::Left) { -1 } else { 1 };
        match (nav, rows.get(top.row).copied()) {
            (Nav::Up | Nav::Down, _) => top.row = step(top.row, by, rows.len()),
            (Nav::Back, _) => self.act(Deed::Back, host),
            (Nav::Choose, Some(Does::Deed(deed))) => self.act(deed, host),
            (Nav::Choose, Some(Does::Open(page))) => self.open(page),
            (Nav::Choose, Some(Does::Pick(_))) => self.act(Deed::Continue, host),
            (Nav::Choose, Some(Does::Type(field))) => self.entry = Some(Entry::Text(field)),
            (Nav::Choose, Some(Does::Bind(action))) => {
                self.entry = Some(Entry::binding(action, top.cell))
            }
            (_, Some(Does::Bind(_))) => top.cell = step(top.cell, by, 2 * KEY_SLOTS),
            (_, Some(Does::Pick(list))) => self.pick(list, by),
            (_, Some(Does::Turn(dial))) => self.turn(dial, by),
            _ => return,
        }
        self.chime(match nav {
            Nav::Choose => Clip::Choose,
            Nav::Back => Clip::Back,
            _ => Clip::Move,
        });
    }

    fn turn(&mut self, dial: Dial, by: i32) {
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

    fn pick(&mut self, list: List, by: i32) {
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
                if self.chooser() + 1 < self.players() {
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
