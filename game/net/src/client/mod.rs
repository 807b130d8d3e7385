//! A player's end. A thread of its own does all that can wait on the network, and the game only
//! ever looks at what that thread has gathered.

mod batch_log;
mod clock;
mod downloads;
mod session;
mod sync;
mod transport;

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use batch_log::BatchLog;
use chicane_physics::{Assists, Livery};
use chicane_race::{Difficulty, Race};
#[cfg(test)]
pub(super) use clock::RaceClock;
use session::Session;
pub use sync::{ConnectionStats, RaceSync};
#[cfg(test)]
pub(super) use transport::ClientTransport;

use super::message::{ChatLine, Grid, Inputs, Lobby, Member, Offer, RaceNumber};
use crate::bundle::AssetBundle;
use crate::limits::POLL;

/// How long leaving waits for its goodbye to be sent.
const GOODBYE_TIME: Duration = Duration::from_millis(200);

/// Who is joining, and in what.
#[derive(Clone, Default, PartialEq)]
pub struct Player {
    /// As others see it.
    pub name: String,
    /// As CAR takes it.
    pub car: String,
    /// Those of the player's car.
    pub assists: Assists,
    /// Their own colours.
    pub livery: Livery,
    /// Whether the autopilot or a script drives.
    pub is_bot: bool,
}

/// How far a client has got with its server.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum ConnectionStatus {
    /// The server has yet to let it in.
    #[default]
    Connecting,
    /// It is in the lobby or a race.
    Connected,
    /// With the share that is done.
    Downloading(f32),
    /// With the time that is left to do it.
    Reconnecting(Duration),
    /// With the reason.
    Ended(String),
}

/// What is known of the server. It is cheap to copy in every frame.
#[derive(Clone, Default)]
pub struct ClientState {
    /// Of the connection.
    pub status: ConnectionStatus,
    /// The next race, once it is known.
    pub offer: Option<Arc<Offer>>,
    /// Who is on the server, once that is known.
    pub lobby: Option<Arc<Lobby>>,
    /// The latest race that has been called, once all that it needs is here.
    pub heat: Option<Heat>,
    /// The latest lines, oldest first.
    pub chat: Arc<[ChatLine]>,
    /// How many lines of chat there have been in all.
    pub lines_heard: usize,
}

/// A race to drive in or to watch.
#[derive(Clone)]
pub struct Heat {
    grid: Arc<Grid>,
    bundles: Arc<[AssetBundle]>,
    batch_log: Arc<Mutex<BatchLog>>,
}

impl PartialEq for Heat {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.grid, &other.grid)
    }
}

impl Heat {
    /// Whether the player drives in it.
    pub fn has_own_car(&self) -> bool {
        self.grid.own.is_some()
    }

    /// Whether all of the race has arrived from the server.
    pub fn is_over(&self) -> bool {
        lock(&self.batch_log).has_all()
    }

    /// On its grid. This takes as long as loading any race.
    pub fn race(&self) -> Result<Race, String> {
        self.grid.race(&self.bundles)
    }
}

/// A web page gives the client its turns between frames, on the game's own thread.
const MAY_WAIT: bool = !cfg!(target_family = "wasm");

enum Request {
    SetPlayer(Player),
    ReadyFor(Option<RaceNumber>),
    Say(String),
    Vote(Option<(u32, u8)>),
    VoteToRemove(String),
    Send(Inputs),
    Leave,
}

/// A connection to a server. Dropping it leaves.
pub struct Client {
    state: Arc<Mutex<ClientState>>,
    requests: Sender<Request>,
    /// It closes when the thread ends.
    ended: Receiver<()>,
    player: Player,
    ready_for: Option<RaceNumber>,
    /// With the round that it is for.
    vote: Option<(u32, u8)>,
}

impl Client {
    /// Returns at once. `address` is `HOST:PORT` or `HOST` for UDP, or a URL for a WebSocket.
    pub fn join(address: &str, password: &str, player: Player) -> Self {
        let (state, (requests, received), (ending, ended)) =
            (Arc::default(), mpsc::channel(), mpsc::channel());
        let mut session = Session::new(Arc::clone(&state), received, &player, [address, password]);
        let wait = if MAY_WAIT { POLL } else { Duration::ZERO };
        chicane_system::repeat("client", Duration::ZERO, move || {
            let _held_until_the_end = &ending;
            session.turn(wait)
        });
        Self { state, requests, ended, player, ready_for: None, vote: None }
    }

    /// As of now.
    pub fn state(&self) -> ClientState {
        lock(&self.state).clone()
    }

    /// As the server was last told.
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// Tells the server of a change.
    pub fn set_player(&mut self, player: Player) {
        if self.player != player {
            self.player = player.clone();
            let _ = self.requests.send(Request::SetPlayer(player));
        }
    }

    /// For the next race. It lapses when that race is called.
    pub fn is_ready(&self) -> bool {
        self.ready_for.is_some() && self.ready_for == self.next_race()
    }

    /// For the next race.
    pub fn set_ready(&mut self, is_ready: bool) {
        let ready_for = self.next_race().filter(|_| is_ready);
        if std::mem::replace(&mut self.ready_for, ready_for) != ready_for {
            let _ = self.requests.send(Request::ReadyFor(ready_for));
        }
    }

    /// Sends a line of chat to everyone.
    pub fn say(&self, text: &str) {
        let _ = self.requests.send(Request::Say(text.to_owned()));
    }

    /// The player's choice in the offer's ballot. It lapses when that race is called.
    pub fn vote(&self) -> Option<u8> {
        self.vote.filter(|vote| Some(vote.0) == self.round()).map(|vote| vote.1)
    }

    /// For the next race's track.
    pub fn set_vote(&mut self, choice: Option<u8>) {
        self.vote = self.round().zip(choice);
        let _ = self.requests.send(Request::Vote(self.vote));
    }

    /// On a server with no host, a member is removed once most of those there ask for it.
    pub fn vote_to_remove(&self, member: &Member) {
        let _ = self.requests.send(Request::VoteToRemove(member.name.clone()));
    }

    fn round(&self) -> Option<u32> {
        lock(&self.state).offer.as_ref().map(|offer| offer.round)
    }

    fn next_race(&self) -> Option<RaceNumber> {
        lock(&self.state).lobby.as_ref().map(|it| it.next_race)
    }

    /// `race` is the heat's, on its grid. With an `autopilot`, a rival drives the player's car.
    pub fn follow(&self, heat: &Heat, race: &Race, autopilot: Option<Difficulty>) -> RaceSync {
        RaceSync::new(heat, race, autopilot, self.requests.clone())
    }
}

/// Hands a client these messages, and follows any race that they start. Returns whether it took them all.
#[cfg(feature = "fuzz")]
pub(crate) fn receive(messages: Vec<crate::message::FromServer>, bundles: &[AssetBundle]) -> bool {
    let (requests, received) = mpsc::channel();
    let mut session = Session::new(Arc::default(), received, &Player::default(), ["", ""]);
    let heat = messages.into_iter().try_fold(None, |_, message| session.receive(message, bundles));
    if let Ok(Some(heat)) = &heat
        && let Ok(mut race) = heat.race()
    {
        let mut sync = RaceSync::new(heat, &race, None, requests);
        for _ in 0..3 {
            (0..sync.catch_up(&mut race))
                .for_each(|_| sync.tick(&mut race, |_| Default::default()));
            sync.send(&race);
        }
    }
    heat.is_ok()
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.requests.send(Request::Leave);
        let _ = MAY_WAIT.then(|| self.ended.recv_timeout(GOODBYE_TIME));
    }
}

/// What these guard is whole after every statement, so a panic elsewhere spoils nothing.
fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
