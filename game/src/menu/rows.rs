//! Which rows a page offers, and what each does.

use chicane_content::{challenge, tr};
use chicane_physics::Livery;
use chicane_race::{ENDLESS, Race};
use chicane_tracks::shipped;

use super::capture::Capture;
use super::lap_page::LapPage;
use super::layout::{List, MenuAction, Page, Row, RowKind};
use super::settings::{Setting, step};
use super::{Command, Context, LapUse, Menu, chat};
use crate::play::{Mode, RaceScreen};
use crate::store::{Bindings, Championship};

impl Menu {
    /// The rows of the top page that apply just now.
    pub(crate) fn rows(&self, cx: &Context) -> Vec<&Row> {
        let rows = self.page().into_iter().flat_map(|page| &self.layout.page(page).rows);
        rows.filter(|row| self.offers(row.does, cx)).collect()
    }

    fn offers(&self, does: RowKind, cx: &Context) -> bool {
        use MenuAction::*;
        let is_over = cx.race.is_some_and(|screen| screen.race().cars()[0].has_finished());
        let is_guest = self.page() == Some(Page::Lobby) && cx.online.is_none_or(|it| !it.is_host());
        match does {
            // A web page has no window to close, no UDP, and no wheel or folder of songs.
            RowKind::Action(Quit)
            | RowKind::Open(Page::Host | Page::WheelSettings)
            | RowKind::Pick(List::Nearby)
            | RowKind::Setting(Setting::Songs | Setting::FrameCap)
                if cfg!(target_family = "wasm") =>
            {
                false
            }
            RowKind::Action(CopyChallenge) if self.page() == Some(Page::Replays) => {
                matches!(&self.replays.chosen, Some(Ok(replay)) if challenge::lap_of(replay).is_some())
            }
            RowKind::Action(CopyChallenge) => cx.race.is_some_and(|it| {
                let is_alone = it.race().cars().len() == 1 && cx.online.is_none();
                is_alone && !it.session.simulation.fair_laps(0).is_empty()
            }),
            RowKind::Setting(Setting::Players) => self.mode == Mode::SplitScreen,
            RowKind::Setting(Setting::Ghost) | RowKind::Open(Page::Medals)
                if self.page() == Some(Page::ChooseTrack) =>
            {
                self.mode == Mode::TimeTrial
            }
            RowKind::Open(Page::Boards) if self.page() == Some(Page::ChooseTrack) => {
                self.mode == Mode::TimeTrial && cx.boards.has_server()
            }
            RowKind::Open(Page::Boards | Page::TodaysBoard) => {
                cx.boards.has_server() || self.page() == Some(Page::Online)
            }
            RowKind::Open(Page::Chat) => cx.online.is_some(),
            RowKind::Pick(List::Vote) => cx
                .online
                .and_then(|it| it.state.offer.as_ref())
                .is_some_and(|it| !it.ballot.is_empty()),
            RowKind::Pick(List::Member) | RowKind::Action(RemovePlayer) => {
                !chat::removable(cx).is_empty()
            }
            // Online, everyone has the standard car.
            RowKind::Setting(
                Setting::Gearing | Setting::Balance | Setting::Springs | Setting::DriftSetUp,
            ) if cx.online.is_some() => false,
            RowKind::Setting(Setting::Grid) if cx.store.settings.race.qualify => false,
            RowKind::Setting(_)
            | RowKind::Pick(List::Track)
            | RowKind::Open(Page::RaceOptions | Page::Conditions)
                if is_guest =>
            {
                false
            }
            RowKind::Setting(_) | RowKind::Open(Page::RaceOptions) => {
                self.page() != Some(Page::ChooseTrack) || self.mode != Mode::TimeTrial
            }
            RowKind::Open(Page::Garage) => self.chooser(cx) == 0,
            RowKind::Pick(List::Server) => !cx.store.settings.online.recent.is_empty(),
            RowKind::Action(StartRace | Restart | WatchReplay) if self.mode == Mode::Online => {
                false
            }
            RowKind::Action(StartRace) => cx.race.is_some_and(|it| it.race().rules().qualifying),
            RowKind::Action(ToLobby) => {
                let is_free = |race: &RaceScreen| race.own_cars().is_empty() || race.is_over();
                cx.online.is_some() && cx.race.is_some_and(is_free)
            }
            RowKind::Action(KeepTrack) => {
                let is_new = |screen: &RaceScreen| {
                    shipped().iter().all(|track| track.json != screen.race().track().json())
                };
                cx.online.is_some_and(|online| !online.is_host()) && cx.race.is_some_and(is_new)
            }
            RowKind::Action(NextRound) => cx.store.championship().next_track().is_some(),
            RowKind::Open(Page::Editor) | RowKind::Action(NewTrack) => cx.online.is_none(),
            RowKind::Action(Next) => match self.mode {
                _ if cx.race.is_none_or(|it| it.race().rules().qualifying) => false,
                Mode::Championship => cx.store.championship().next_track().is_some(),
                // A lesson that was failed is better tried again.
                Mode::Career => cx.race.is_some_and(|it| {
                    it.race().cars().len() > 1 || it.scoring.awards.stars > Some(0)
                }),
                Mode::QuickRace | Mode::SplitScreen | Mode::TimeTrial => self.is_from_menus,
                _ => false,
            },
            RowKind::Action(ToCareer) => self.mode == Mode::Career,
            RowKind::Action(Photo) => cx.race.is_some() && cx.online.is_none(),
            RowKind::Action(EndSession) => {
                let has_laps = |race: &Race| {
                    race.laps() == ENDLESS && !race.cars()[0].timing().laps().is_empty()
                };
                self.mode == Mode::TimeTrial && cx.race.is_some_and(|it| has_laps(it.race()))
            }
            RowKind::Action(CompareLaps) => cx.race.is_some_and(RaceScreen::has_trial_lap),
            RowKind::Action(Chase) => {
                cx.online.is_none() && matches!(self.replays.chosen, Some(Ok(_)))
            }
            RowKind::Action(Standings) => self.mode == Mode::Championship,
            RowKind::Action(Restart) if is_over && self.mode == Mode::Championship => false,
            RowKind::Action(Restart | Resume | WatchReplay) => cx.race.is_some(),
            RowKind::Action(MainMenu) => self.mode != Mode::TestDrive,
            _ => true,
        }
    }

    /// Whether the results lead on from qualifying. A user's own page may not.
    pub(crate) fn results_lead_to_race(&self) -> bool {
        let mut rows = self.layout.page(Page::Results).rows.iter();
        rows.any(|row| row.does == RowKind::Action(MenuAction::StartRace))
    }

    pub(crate) fn players(&self, cx: &Context) -> usize {
        let wanted = cx.store.settings.race.players as usize;
        if self.mode == Mode::SplitScreen { wanted.min(cx.input.most_players()) } else { 1 }
    }

    /// The player whose turn it is to choose a car.
    pub(super) fn chooser(&self, cx: &Context) -> usize {
        let turns = self.pages.iter().filter(|open| open.page == Page::ChooseCar).count();
        turns.clamp(1, self.players(cx)) - 1
    }

    pub(super) fn has_another_chooser(&self, cx: &Context) -> bool {
        self.chooser(cx) + 1 < self.players(cx)
    }

    /// Moves to a row, if the top page has it.
    pub(crate) fn go_to(&mut self, does: RowKind, cx: &Context) {
        let row = self.rows(cx).iter().position(|row| row.does == does);
        self.pages.last_mut().into_iter().zip(row).for_each(|(top, row)| top.row = row);
    }

    /// The car's own, and those that the career has opened, with their names. None has a number.
    pub(super) fn schemes<'a>(cx: &Context<'a>) -> Vec<(Option<&'a str>, Livery)> {
        let rewards = cx.store.career().rewards(cx.library.cups()).into_iter();
        let rewards = rewards.map(|it| (Some(it.name.as_str()), unnumbered(it.livery)));
        [(None, Livery::default())].into_iter().chain(rewards).collect()
    }

    pub(super) fn scheme_worn(cx: &Context) -> Livery {
        unnumbered(cx.store.settings.livery)
    }

    pub(super) fn pick(&mut self, list: List, by: i32, cx: &mut Context) -> Option<Command> {
        let (chooser, library) = (self.chooser(cx), cx.library);
        let choices = &mut cx.store.settings.race;
        if matches!(list, List::Track | List::Car) {
            self.lap = 0;
        }
        match list {
            List::Track => {
                let index = step(library.track(&choices.track).0, by, library.tracks().len());
                choices.track.clone_from(&library.tracks()[index].name);
            }
            List::Car if let Some(online) = cx.online => {
                let cars = &online.state.offer.as_ref()?.cars;
                let car = cars[step(online.car(), by, cars.len())].name.clone();
                if library.cars().iter().any(|own| own.name == car) {
                    choices.cars[0].clone_from(&car);
                }
                return Some(Command::PickCar(car));
            }
            List::Car => {
                let index = step(library.car(&choices.cars[chooser]).0, by, library.cars().len());
                choices.cars[chooser] = library.cars()[index].name.clone();
            }
            List::Server => {
                let online = &mut cx.store.settings.online;
                let shown = online.recent.iter().position(|it| *it == online.address);
                let next = shown.map_or(0, |index| step(index, by, online.recent.len()));
                online.address = online.recent.get(next).cloned().unwrap_or_default();
            }
            List::Lap => self.lap = step(self.lap, by, self.board_laps(cx).len()),
            List::Nearby => self.game = step(self.game, by, self.nearby_games().len()),
            List::Phrase => self.phrase = step(self.phrase, by, chat::PHRASES.len()),
            List::Member => {
                let names = chat::removable(cx);
                let chosen = names.iter().position(|name| *name == self.member);
                self.member =
                    (*names.get(chosen.map_or(0, |it| step(it, by, names.len())))?).to_owned();
            }
            List::Vote => {
                // No vote comes before the first track.
                let (online, place) = (cx.online?, |vote: u8| usize::from(vote) + 1);
                let count = online.state.offer.as_ref()?.ballot.len() + 1;
                let next = step(online.client.vote().map_or(0, place), by, count);
                return Some(Command::Vote((next as u8).checked_sub(1)));
            }
            List::Replay => self.replays.step(by),
            List::Cup => self.event = (step(self.event.0, by, library.cups().len()), 0),
            List::Event => {
                self.event.1 = step(self.event.1, by, library.cups()[self.event.0].events.len())
            }
            List::Month => self.months_back = (self.months_back - by).max(0),
            List::Scheme => {
                let schemes = Self::schemes(cx);
                let worn = schemes.iter().position(|it| it.1 == Self::scheme_worn(cx)).unwrap_or(0);
                let mut livery = schemes[step(worn, by, schemes.len())].1;
                if schemes.len() == 1 {
                    return Some(Command::Notify(tr!("career-no-liveries")));
                }
                livery.number = cx.store.settings.livery.number;
                cx.store.settings.livery = livery;
            }
        }
        None
    }

    pub(super) fn act(&mut self, action: MenuAction, cx: &mut Context) -> Option<Command> {
        let page = self.page();
        match action {
            MenuAction::QuickRace => self.choose_for(Mode::QuickRace, Page::ChooseTrack, cx),
            MenuAction::TimeTrial => self.choose_for(Mode::TimeTrial, Page::ChooseTrack, cx),
            MenuAction::SplitScreen => self.choose_for(Mode::SplitScreen, Page::ChooseTrack, cx),
            MenuAction::NewChampionship
                if cx.store.championship().has_points_at_stake()
                    && page != Some(Page::StartOver) =>
            {
                self.open(Page::StartOver, cx)
            }
            MenuAction::NewChampionship => self.choose_for(Mode::Championship, Page::ChooseCar, cx),
            MenuAction::NextRound => {
                self.mode = Mode::Championship;
                return Some(Command::Race);
            }
            MenuAction::Back if page == Some(Page::Lobby) => return Some(Command::LeaveLobby),
            MenuAction::Back if matches!(page, Some(Page::Title | Page::Results)) => {}
            MenuAction::Back => _ = self.pages.pop(),
            MenuAction::DefaultBindings => cx.store.settings.bindings = Bindings::default(),
            MenuAction::SetUpWheel => {
                self.capture =
                    Some(Capture::Wheel { setup: Default::default(), waited: Default::default() })
            }
            MenuAction::CopyChallenge if page == Some(Page::Replays) => {
                return self.replays.chosen.clone()?.ok().map(Command::CopyChallenge);
            }
            MenuAction::WatchReplay | MenuAction::CopyChallenge => {
                let is_watched = action == MenuAction::WatchReplay;
                let command = if is_watched { Command::Watch } else { Command::CopyChallenge };
                let replay = cx.race.and_then(|screen| screen.session.simulation.recording());
                let lacking = || Command::Notify(tr!("menu-no-replay"));
                return Some(replay.map_or_else(lacking, |replay| command(replay.into())));
            }
            MenuAction::CompareLaps => {
                self.laps = cx.race.and_then(RaceScreen::lap_chart).map(LapPage::new);
                if self.laps.is_none() {
                    return Some(Command::Notify(tr!("compare-nothing")));
                }
                self.open(Page::LapChart, cx);
            }
            MenuAction::Next => return self.next(cx),
            MenuAction::ToCareer => return Some(Command::Title(Some(Page::Career))),
            MenuAction::EndSession => return Some(Command::EndSession),
            MenuAction::Photo => return Some(Command::Photo),
            MenuAction::Chase => return self.replays.chosen.clone()?.ok().map(Command::Chase),
            MenuAction::WatchLap => return self.fetch_lap(LapUse::Watch, cx),
            MenuAction::RemovePlayer => {
                return self.chosen_member(cx).map(|name| Command::Remove(name.to_owned()));
            }
            MenuAction::NewTrack => return Some(Command::Edit(None)),
            MenuAction::Continue => return self.go_on(cx),
            MenuAction::Standings => return Some(Command::Title(Some(Page::Championship))),
            MenuAction::ToLobby => return Some(Command::Title(Some(Page::Lobby))),
            MenuAction::MainMenu => return Some(Command::Title(None)),
            MenuAction::Resume => return Some(Command::Resume),
            MenuAction::StartRace => return Some(Command::StartRace),
            MenuAction::Restart => return Some(Command::Restart),
            MenuAction::Quit => return Some(Command::Quit),
            MenuAction::OpenLobby => return Some(Command::Host),
            MenuAction::Connect => return Some(Command::Join),
            MenuAction::KeepTrack => return Some(Command::KeepTrack),
            MenuAction::Ready => return Some(Command::ToggleReady),
        }
        None
    }

    fn choose_for(&mut self, mode: Mode, page: Page, cx: &Context) {
        self.mode = mode;
        self.open(page, cx);
    }

    /// The cup's next event, the championship's next round, or the same again on the next track.
    fn next(&mut self, cx: &mut Context) -> Option<Command> {
        match self.mode {
            Mode::Career if self.event.1 + 1 == cx.library.cups()[self.event.0].events.len() => {
                return Some(Command::Title(Some(Page::Career)));
            }
            Mode::Career => self.event.1 += 1,
            Mode::Championship => {}
            _ => _ = self.pick(List::Track, 1, cx),
        }
        Some(Command::Race)
    }

    fn go_on(&mut self, cx: &mut Context) -> Option<Command> {
        let choices = &cx.store.settings.race;
        match self.page()? {
            Page::ChooseTrack => _ = cx.library.chosen(choices).loaded().as_ref().ok()?,
            Page::Career => {
                let (cups, career) = (cx.library.cups(), cx.store.career());
                let lacking = cups[self.event.0].stars.saturating_sub(career.stars(cups));
                self.mode = Mode::Career;
                return Some(match lacking {
                    0 => Command::Race,
                    stars => Command::Notify(tr!("career-locked", stars = stars)),
                });
            }
            Page::Today => {
                self.mode = Mode::Today;
                return Some(Command::Race);
            }
            Page::Medals => {
                // The page shows each track as it is.
                (self.mode, cx.store.settings.race.conditions) =
                    (Mode::TimeTrial, Default::default());
                return Some(Command::Race);
            }
            Page::ChooseCar => {
                let car = cx.library.car(&choices.cars[self.chooser(cx)]).1;
                car.spec().as_ref().ok()?;
                if self.mode == Mode::Championship {
                    let fresh = Championship::begin(car.name.clone(), choices.difficulty);
                    cx.store.change_championship(|old| *old = fresh);
                }
                if !self.has_another_chooser(cx) {
                    return Some(Command::Race);
                }
            }
            Page::Editor => {
                return Some(Command::Edit(Some(
                    cx.library.track(&choices.track).1.source.clone(),
                )));
            }
            Page::Boards | Page::TodaysBoard => return self.fetch_lap(LapUse::Chase, cx),
            Page::Join => return Some(Command::Join),
            Page::Replays => return self.replays.chosen.clone()?.ok().map(Command::Watch),
            _ => return None,
        }
        self.open(Page::ChooseCar, cx);
        None
    }
}

fn unnumbered(mut livery: Livery) -> Livery {
    livery.number = None;
    livery
}
