//! Hosting, joining and leaving, and following the server from its lobby to a race and back.

use std::time::Duration;

use chicane_engine::platform::Host;
use chicane_race::{Difficulty, Rules};

use super::loading::Job;
use super::wording::{Deed, Does, Page};
use super::{Game, RESULT_TIME, Scene};
use crate::online::{
    self, Client, Heat, Hosting, Phase, Player, Programme, Progress, Rivals, Server, Terms, View,
};
use crate::play::{Mode, Racing, Stage};
use crate::store::RaceChoices;

/// How long the results stay up once the race is over, before the lobby comes back by itself.
const LOBBY_DELAY: Duration = Duration::from_secs(20);

pub(super) struct Online {
    pub(super) client: Client,
    /// As of this frame.
    pub(super) view: View,
    /// The server's as it was typed, or those to pass on if it is hosted here.
    pub(super) addresses: Vec<String>,
    /// With the choices that it was last given.
    hosting: Option<(Hosting, RaceChoices)>,
    autopilot: Option<Difficulty>,
    /// The last race that was loaded.
    heat: Option<Heat>,
    since_end: Duration,
    /// Whether the name and the assists follow the settings, and not the command line.
    follows_settings: bool,
}

impl Online {
    fn new(client: Client, addresses: Vec<String>) -> Self {
        let (view, hosting, autopilot, heat, since_end) = Default::default();
        Self {
            client,
            view,
            addresses,
            hosting,
            autopilot,
            heat,
            since_end,
            follows_settings: true,
        }
    }

    pub(super) fn is_host(&self) -> bool {
        self.hosting.is_some()
    }

    /// The player's place in the offer's cars.
    pub(super) fn car(&self) -> usize {
        let mut cars = self.view.offer.iter().flat_map(|offer| &offer.cars);
        cars.position(|it| it.name.eq_ignore_ascii_case(&self.client.player().car)).unwrap_or(0)
    }
}

impl Game {
    /// Opens the game in a server's lobby.
    pub(crate) fn go_online(
        &mut self,
        address: &str,
        password: String,
        player: Player,
        autopilot: Option<Difficulty>,
    ) {
        let online =
            Online::new(Client::join(address, &password, player), vec![address.to_owned()]);
        (self.online, self.password) =
            (Some(Online { autopilot, follows_settings: false, ..online }), password);
        self.load(Job::Title(Some(Page::Lobby)));
    }

    fn player(&self) -> Player {
        let settings = &self.store.settings;
        Player {
            name: settings.player_name(),
            car: settings.race.cars[0].clone(),
            assists: settings.assists,
        }
    }

    pub(super) fn join(&mut self) {
        let address = self.store.settings.online.address.trim().to_owned();
        self.online =
            Some(Online::new(Client::join(&address, &self.password, self.player()), vec![address]));
        self.open(Page::Lobby);
    }

    pub(super) fn host(&mut self) -> Result<(), String> {
        let bind = online::parse_bind(&self.store.settings.online.port)?;
        let server = Server::open(bind, &self.password, self.programme()?);
        let hosting =
            Hosting::new(server.map_err(|error| format!("Cannot listen on {bind}: {error}"))?);
        let client = Client::join(&hosting.address.to_string(), &self.password, self.player());
        let addresses =
            online::addresses_of(hosting.address).iter().map(ToString::to_string).collect();
        let hosting = Some((hosting, self.store.settings.race.clone()));
        self.online = Some(Online { hosting, ..Online::new(client, addresses) });
        self.open(Page::Lobby);
        Ok(())
    }

    fn programme(&self) -> Result<Programme, String> {
        let (choices, mut rules) = (&self.store.settings.race, Rules::default());
        (rules.fuel, rules.items) = (choices.fuel, choices.items);
        let terms = Terms {
            laps: (choices.laps > 0).then_some(choices.laps),
            rivals: Rivals::Exactly(choices.rivals as usize),
            difficulty: choices.difficulty,
            rules,
            players: None,
            races: None,
        };
        let cars = self
            .library
            .cars()
            .iter()
            .filter_map(|it| Some((it.name.clone(), it.spec().clone().ok()?)));
        let (entry, cars) = (self.library.track(&choices.track).1, cars.take(online::MOST_CARS));
        Programme::new(terms, (&entry.name, &entry.loaded().as_ref()?.0), &cars.collect::<Vec<_>>())
    }

    pub(super) fn pick_online_car(&mut self, by: i32) {
        let Some(online) = &mut self.online else { return };
        let Some(offer) = &online.view.offer else { return };
        let car = offer.cars[super::dials::step(online.car(), by, offer.cars.len())].name.clone();
        if self.library.cars().iter().any(|it| it.name == car) {
            self.store.settings.race.cars[0].clone_from(&car);
        }
        online.client.set_player(Player { car, ..online.client.player().clone() });
    }

    pub(super) fn load_online_race(&mut self, heat: &Heat) -> Result<(), String> {
        let race = heat.race()?;
        self.leave_scene();
        let Some(online) = &self.online else { return Ok(()) };
        let follower = online.client.follow(heat, &race, online.autopilot);
        let (is_driven, is_watched) = (follower.is_driven(), follower.own_car().is_none());
        let mut stage = Stage::online(race, follower, self.quality(), self.options.layout.clone());
        stage.seats[0].camera.mode = self.store.settings.camera;
        self.begin(Racing::new(stage, Mode::Online, None));
        if is_watched {
            self.tell(self.wording.words.watching.clone());
        } else if is_driven && !std::mem::replace(&mut self.store.settings.has_seen_controls, true)
        {
            self.tell_controls();
        }
        Ok(())
    }

    /// A host who is about to end everyone's game is warned, and must ask again while that shows.
    pub(super) fn warns_host(&mut self) -> bool {
        let guests = self.online.iter().filter(|it| it.is_host()).flat_map(|it| &it.view.lobby);
        let warning = &self.wording.words.host_leaves;
        let is_due = guests.into_iter().any(|lobby| lobby.members.len() > 1)
            && self.notices.iter().all(|it| it.0 != *warning);
        if is_due {
            self.notices.clear();
            self.tell(warning.clone());
        }
        is_due
    }

    /// Back to the menus, with the reason.
    pub(super) fn lose_server(&mut self, why: String) {
        let Some(online) = self.online.take() else { return };
        log::info!("{why}");
        self.notices.clear();
        self.tell(why.clone());
        self.lost_server = Some(why);
        if self.racing().is_some() {
            return self.ask(Job::Title(Some(Page::Online)));
        }
        self.pages.truncate(
            self.pages.iter().position(|it| it.page == Page::Lobby).unwrap_or(usize::MAX),
        );
        if self.page() == Some(Page::Title) {
            self.open(if online.is_host() { Page::Host } else { Page::Join });
        }
        // The page may have gained its row of recent servers meanwhile.
        if online.view.offer.is_some() {
            self.go_to(Does::Deed(Deed::Connect));
        }
    }

    /// Follows the server, once a frame.
    pub(super) fn keep_online(&mut self, elapsed: Duration, host: &mut Host) {
        if self.racing().is_none() && self.pages.iter().all(|it| it.page != Page::Lobby) {
            self.online = None;
        }
        self.pass_on_choices();
        let (is_in_lobby, Some(online)) = (self.page() == Some(Page::Lobby), &mut self.online)
        else {
            return;
        };
        let had_joined = std::mem::replace(&mut online.view, online.client.view()).offer.is_some();
        if !had_joined && online.view.offer.is_some() && !online.is_host() {
            self.store.settings.online.remember(&online.addresses[0]);
        }
        let follower =
            if let Scene::Race(racing) = &self.scene { racing.stage.follower() } else { None };
        let has_all = follower.is_some() && online.heat.as_ref().is_some_and(Heat::is_over);
        let end = follower.and_then(|it| it.end()).map(|end| end.map_err(str::to_owned));
        online.since_end = if end.is_some() { online.since_end + elapsed } else { Duration::ZERO };
        let new_heat = online.view.heat.clone().filter(|it| Some(it) != online.heat.as_ref());
        let is_running = online.view.lobby.as_ref().is_some_and(|it| it.phase == Phase::Racing);
        match (end, online.view.progress.clone(), new_heat) {
            (Some(Ok(())), ..) if online.autopilot.is_some() && online.since_end > RESULT_TIME => {
                host.quit()
            }
            (Some(Ok(())), ..) if online.autopilot.is_none() && online.since_end > LOBBY_DELAY => {
                self.ask(Job::Title(Some(Page::Lobby)))
            }
            (Some(Err(why)), ..) => self.give_up(why, host),
            // The results of a whole race are worth reading, though its server has gone.
            (_, Progress::Ended(why), _) if !has_all => self.give_up(why, host),
            (_, _, Some(heat))
                if heat.has_own_car()
                    || is_running && (is_in_lobby || follower.is_some() && !has_all) =>
            {
                online.heat = Some(heat.clone());
                self.ask(Job::Online(heat));
            }
            _ if online.autopilot.is_some() && is_in_lobby && !is_running => {
                online.client.set_ready(true)
            }
            _ => {}
        }
    }

    fn give_up(&mut self, why: String, host: &mut Host) {
        if self.online.as_ref().is_some_and(|it| it.autopilot.is_some()) {
            host.quit();
        }
        self.lose_server(why);
    }

    /// Tells the server of the player's assists, and of a host's choices.
    fn pass_on_choices(&mut self) {
        let (choices, Some(online)) = (&self.store.settings.race, &mut self.online) else { return };
        let assists = self.store.settings.assists;
        if online.follows_settings && online.client.player().assists != assists {
            online.client.set_player(Player { assists, ..online.client.player().clone() });
        }
        let Some((_, given)) = online.hosting.as_mut().filter(|it| it.1 != *choices) else {
            return;
        };
        given.clone_from(choices);
        match (self.programme(), &self.online) {
            (Ok(programme), Some(Online { hosting: Some((hosting, _)), .. })) => {
                hosting.change(programme)
            }
            (Ok(_), _) => {}
            (Err(why), _) => self.tell(why),
        }
    }

    /// What is amiss with the connection in a race, if anything.
    pub(super) fn trouble(&self) -> Option<String> {
        let (online, words) = (self.online.as_ref()?, &self.wording.words);
        let (racing, follower) = self.racing().and_then(|it| Some((it, it.stage.follower()?)))?;
        match online.view.progress {
            Progress::Reconnecting(left) => {
                Some(format!("{}  {}", words.reconnecting, left.as_secs() + 1))
            }
            _ if self.page() == Some(Page::Paused) => Some(words.race_goes_on.clone()),
            _ if self.page().is_some() => None,
            _ if follower.is_catching_up() => Some(words.catching_up.clone()),
            _ if racing.race().ticks() == 0 => Some(words.waiting_to_load.clone()),
            _ => None,
        }
    }
}
