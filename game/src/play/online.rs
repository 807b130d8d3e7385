//! A player's stay on a server: hosting or joining, and following it from lobby to race and back.

use std::time::Duration;

use chicane_content::tr;
use chicane_content::words::Words;
use chicane_net::{
    ChatLine, Client, ClientState, ConnectionStatus, Heat, Hosting, MOST_CARS, Order, Phase,
    Player, RaceRules, Rivals, Rotation, Server, ServerOptions, addresses_of, parse_bind,
};
use chicane_race::Difficulty;
use chicane_tracks::shipped;

use super::{Cover, RaceScreen};
use crate::store::{Library, RaceChoices, Settings};

/// How long the autopilot's result stays up before the game quits.
pub(crate) const RESULT_TIME: Duration = Duration::from_secs(3);
/// How long the results stay up once the race is over, before the lobby comes back by itself.
const LOBBY_DELAY: Duration = Duration::from_secs(20);
/// How long a line of chat shows over a race, and how many do at once.
const CHAT_TIME: Duration = Duration::from_secs(8);
const CHAT_LINES: usize = 4;

/// What the server's news asks of the app.
pub(crate) enum OnlineCommand {
    Load(Heat),
    BackToLobby,
    /// With the reason.
    Leave(String),
    Quit,
}

pub(crate) struct OnlineSession {
    pub(crate) client: Client,
    /// As of this frame.
    pub(crate) state: ClientState,
    /// The server's as it was typed, or those to pass on if it is hosted here.
    pub(crate) addresses: Vec<String>,
    pub(crate) autopilot: Option<Difficulty>,
    /// With the choices that it was last given, and whether players vote.
    hosting: Option<(Hosting, RaceChoices, bool)>,
    /// The last race that was loaded.
    heat: Option<Heat>,
    since_end: Duration,
    /// The ages of the newest lines of chat, oldest first.
    chat_ages: Vec<Duration>,
    /// Whether the assists follow the settings, and not the command line.
    follows_settings: bool,
}

impl OnlineSession {
    /// Joins as the command line says.
    pub(crate) fn new(
        address: &str,
        password: &str,
        player: Player,
        autopilot: Option<Difficulty>,
    ) -> Self {
        let (client, addresses) =
            (Client::join(address, password, player), vec![address.to_owned()]);
        let (state, hosting, heat, since_end, chat_ages, follows_settings) = Default::default();
        Self {
            client,
            state,
            addresses,
            autopilot,
            hosting,
            heat,
            since_end,
            chat_ages,
            follows_settings,
        }
    }

    /// Joins as the settings say.
    pub(crate) fn join(address: &str, password: &str, settings: &Settings) -> Self {
        let (name, car) = (settings.player_name(), settings.race.cars[0].clone());
        let Settings { assists, livery, .. } = *settings;
        let player = Player { name, car, assists, livery, is_bot: settings.help.is_for(0, 1) };
        Self { follows_settings: true, ..Self::new(address, password, player, None) }
    }

    pub(crate) fn host(
        password: &str,
        settings: &Settings,
        library: &Library,
    ) -> Result<Self, String> {
        let bind = parse_bind(&settings.online.port)?;
        let mut server =
            Server::open(bind, password, rotation(settings, library)?).map_err(|error| {
                tr!("net-cannot-listen", address = bind.to_string(), why = error.to_string())
            })?;
        server.list_nearby(&settings.player_name());
        let hosting = Hosting::new(server);
        let joined = Self::join(&hosting.address.to_string(), password, settings);
        let addresses = addresses_of(hosting.address).iter().map(ToString::to_string).collect();
        let hosting = Some((hosting, settings.race.clone(), settings.online.voting));
        Ok(Self { addresses, hosting, ..joined })
    }

    pub(crate) fn is_host(&self) -> bool {
        self.hosting.is_some()
    }

    /// Whether leaving would end the game for others.
    pub(crate) fn has_guests(&self) -> bool {
        self.is_host() && self.state.lobby.as_ref().is_some_and(|lobby| lobby.members.len() > 1)
    }

    /// A host removes a member at once, and anyone else votes to. Returns what to tell the player.
    pub(crate) fn remove(&self, name: &str) -> Option<String> {
        if let Some((hosting, ..)) = &self.hosting {
            hosting.order(Order::Remove(name.to_owned()));
            return None;
        }
        self.client
            .vote_to_remove(self.state.lobby.as_ref()?.members.iter().find(|it| it.name == name)?);
        Some(tr!("chat-voted-out", name = name))
    }

    /// The lines of chat that are new enough to show over a race.
    pub(crate) fn fresh_chat(&self) -> &[ChatLine] {
        &self.state.chat[self.state.chat.len().saturating_sub(self.chat_ages.len())..]
    }

    /// The player's place in the offer's cars.
    pub(crate) fn car(&self) -> usize {
        let mut cars = self.state.offer.iter().flat_map(|offer| &offer.cars);
        cars.position(|car| car.name.eq_ignore_ascii_case(&self.client.player().car)).unwrap_or(0)
    }

    /// What is amiss with the connection in a race, if anything.
    pub(crate) fn status(
        &self,
        screen: &RaceScreen,
        cover: Cover,
        words: &Words,
    ) -> Option<String> {
        let sync = screen.session.simulation.sync()?;
        Some(match (&self.state.status, cover) {
            (ConnectionStatus::Reconnecting(left), _) => {
                tr!(words, "online-reconnecting", seconds = left.as_secs() + 1)
            }
            (_, Cover::Paused) => tr!(words, "word-race_goes_on"),
            (_, Cover::None) if sync.is_catching_up() => tr!(words, "word-catching_up"),
            (_, Cover::None) if screen.race().ticks() == 0 => tr!(words, "word-waiting_to_load"),
            _ => return None,
        })
    }

    /// Tells the server of the player's assists, and of a host's choices.
    pub(crate) fn send_choices(
        &mut self,
        settings: &Settings,
        library: &Library,
    ) -> Result<(), String> {
        let (assists, livery, told) = (settings.assists, settings.livery, self.client.player());
        let is_bot = settings.help.is_for(0, 1);
        if self.follows_settings
            && (told.assists, told.livery, told.is_bot) != (assists, livery, is_bot)
        {
            self.client.set_player(Player { assists, livery, is_bot, ..told.clone() });
        }
        if let Some((hosting, given, voting)) = &mut self.hosting
            && (&*given, *voting) != (&settings.race, settings.online.voting)
        {
            (*given, *voting) = (settings.race.clone(), settings.online.voting);
            hosting.order(Order::Change(rotation(settings, library)?.into()));
        }
        Ok(())
    }

    /// Follows the server, once a frame.
    pub(crate) fn update(
        &mut self,
        elapsed: Duration,
        settings: &mut Settings,
        race: Option<&RaceScreen>,
        is_in_lobby: bool,
    ) -> Option<OnlineCommand> {
        let before = std::mem::replace(&mut self.state, self.client.state());
        self.chat_ages.iter_mut().for_each(|age| *age += elapsed);
        self.chat_ages.extend((before.lines_heard..self.state.lines_heard).map(|_| Duration::ZERO));
        self.chat_ages.drain(..self.chat_ages.len().saturating_sub(CHAT_LINES));
        self.chat_ages.retain(|&age| age < CHAT_TIME);
        if before.offer.is_none() && self.state.offer.is_some() && !self.is_host() {
            settings.online.remember(&self.addresses[0]);
        }
        let sync = race.and_then(|screen| screen.session.simulation.sync());
        let has_all = sync.is_some() && self.heat.as_ref().is_some_and(Heat::is_over);
        let (end, is_piloted) = (sync.and_then(|sync| sync.end()), self.autopilot.is_some());
        self.since_end = if end.is_some() { self.since_end + elapsed } else { Duration::ZERO };
        let new_heat = self.state.heat.clone().filter(|heat| Some(heat) != self.heat.as_ref());
        let is_qualifying = race.is_some_and(|screen| screen.race().rules().qualifying);
        let is_running = self.state.lobby.as_ref().is_some_and(|it| it.phase == Phase::Racing);
        let watches = is_running && (is_in_lobby || sync.is_some() && !has_all);
        Some(match (end, &self.state.status, new_heat) {
            (Some(Ok(())), ..) if is_piloted && !is_qualifying && self.since_end > RESULT_TIME => {
                OnlineCommand::Quit
            }
            (Some(Ok(())), ..) if self.since_end > LOBBY_DELAY => OnlineCommand::BackToLobby,
            (Some(Err(why)), ..) => OnlineCommand::Leave(why.to_owned()),
            // The results of a whole race are worth reading, though its server has gone.
            (_, ConnectionStatus::Ended(why), _) if !has_all => OnlineCommand::Leave(why.clone()),
            (_, _, Some(heat)) if heat.has_own_car() || watches => {
                OnlineCommand::Load(self.heat.insert(heat).clone())
            }
            _ => {
                if is_piloted && is_in_lobby && !is_running {
                    self.client.set_ready(true);
                }
                return None;
            }
        })
    }
}

/// With voting, the host's track comes first, and then every shipped one.
fn rotation(settings: &Settings, library: &Library) -> Result<Rotation, String> {
    let (choices, voting) = (&settings.race, settings.online.voting);
    let options = ServerOptions {
        laps: (choices.laps > 0).then_some(choices.laps),
        rules: RaceRules {
            rivals: Rivals::Exactly(choices.rivals as usize),
            difficulty: choices.difficulty,
            options: choices.rules(),
            grid_place: choices.grid_place(),
            conditions: choices.conditions,
        },
        cast: crate::store::own_cast().0,
        voting,
        players: None,
        races: None,
    };
    let cars =
        library.cars().iter().filter_map(|car| Some((car.name.clone(), car.spec().clone().ok()?)));
    let (entry, cars) = (library.chosen(choices), cars.take(MOST_CARS));
    let first = (&*entry.name, &entry.loaded().as_ref()?.0);
    let mut rotation = Rotation::new(options, first, &cars.collect::<Vec<_>>())?;
    let others = library.tracks().iter().take(if voting { shipped().len() } else { 0 });
    for other in others.filter(|other| other.source != entry.source) {
        // One that cannot be raced in these conditions is left off the ballot.
        if let Ok((track, _)) = library.variant(&other.source, choices.conditions).loaded() {
            rotation.add_track((&other.name, track))?;
        }
    }
    Ok(rotation)
}
