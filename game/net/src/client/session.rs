//! The client's thread: it connects, gathers what the server says, and reconnects in a race.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use chicane_content::tr;
use chicane_system as system;

use super::batch_log::BatchLog;
use super::downloads::Downloads;
use super::transport::{ClientTransport, Disconnect};
use super::{ClientState, ConnectionStatus, Heat, Player, Request, lock};
use crate::address::Destination;
use crate::channels::Channel;
use crate::limits::{GRACE, LONGEST_CHAT, LONGEST_NAME};
use crate::message::{
    ChatLine, FromClient, FromServer, Grid, Inputs, LONGEST_TITLE, Lobby, LobbyRequest, Offer,
    RaceNumber, sanitise,
};

/// Sends are at least and at most this far apart, whatever the frame rate.
const SEND_INTERVAL: [Duration; 2] = [Duration::from_millis(12), Duration::from_millis(22)];
const WISH_INTERVAL: Duration = Duration::from_millis(100);
/// Inputs are said again for this long, while a slow frame makes no newer ones.
const INPUTS_LIFE: Duration = Duration::from_millis(200);
/// In a race, a new connection is tried after this much silence.
const PATIENCE: Duration = Duration::from_secs(3);
/// A longer gap between two looks at the socket is this machine's doing, and not the server's silence.
const LONGEST_TURN: Duration = Duration::from_millis(250);
/// After a gap this long, the server has let the connection go, or is about to.
const SLEEP: Duration = Duration::from_secs(4);
/// How long a machine that has woken is given to find its network again.
const TIME_TO_WAKE: Duration = Duration::from_secs(10);
/// Of chat: lines that wait to be sent, and lines that are kept to be shown.
const UNSENT_LINES: usize = 8;
const KEPT_LINES: usize = 50;

/// One try at being connected, and when it last did each thing.
struct Connection {
    transport: ClientTransport,
    turned_at: Duration,
    sent_at: Duration,
    wished_at: Option<Duration>,
    /// By the calendar, at the last turn.
    date: Duration,
}

impl Connection {
    fn new(transport: ClientTransport) -> Self {
        let (now, date) = (system::now(), system::unix_time());
        Self { transport, turned_at: now, sent_at: now, wished_at: None, date }
    }
}

pub(super) struct Session {
    /// As it was typed, and once it has been looked up.
    address: String,
    server: Option<Destination>,
    password: String,
    connection: Option<Connection>,
    /// While there is none.
    retry_at: Duration,
    state: Arc<Mutex<ClientState>>,
    requests: Receiver<Request>,
    request: LobbyRequest,
    ready_for: Option<RaceNumber>,
    offer: Option<Arc<Offer>>,
    race: Option<(Arc<Grid>, Arc<Mutex<BatchLog>>)>,
    downloads: Downloads,
    /// Tells the server that was joined from one that has since taken its place.
    salt: Option<[u8; 16]>,
    heard_at: Duration,
    inputs: Option<(Inputs, Duration)>,
    /// Lines of chat, each with its number, and how many there have been.
    unsent: VecDeque<(u32, String)>,
    lines_said: u32,
    /// For how long this machine stood still, until the server is found again.
    slept: Option<Duration>,
}

impl Session {
    pub(super) fn new(
        state: Arc<Mutex<ClientState>>,
        requests: Receiver<Request>,
        player: &Player,
        [address, password]: [&str; 2],
    ) -> Self {
        let mut session = Self {
            address: address.to_owned(),
            server: None,
            password: password.to_owned(),
            connection: None,
            retry_at: Duration::ZERO,
            state,
            requests,
            request: LobbyRequest {
                ticket: renetcode2::generate_random_bytes(),
                ..LobbyRequest::default()
            },
            ready_for: None,
            offer: None,
            race: None,
            downloads: Downloads::default(),
            salt: None,
            heard_at: system::now(),
            inputs: None,
            unsent: VecDeque::new(),
            lines_said: 0,
            slept: None,
        };
        session.handle_request(Request::SetPlayer(player.clone()));
        session
    }

    /// Does what is due, and returns whether the player is still there. It waits up to `wait` for a
    /// request, and for nothing else but a name or a WebSocket that the system is slow to find.
    pub(super) fn turn(&mut self, wait: Duration) -> bool {
        let why = match self.stay_connected(wait) {
            Ok(true) => return true,
            ended => ended.err().unwrap_or_default(),
        };
        lock(&self.state).status = ConnectionStatus::Ended(why);
        false
    }

    fn stay_connected(&mut self, wait: Duration) -> Result<bool, String> {
        let stays = self.take_requests(wait);
        let connection = match self.connection.take() {
            Some(connection) => Ok(connection),
            None if !stays || system::now() < self.retry_at => return Ok(stays),
            None => {
                let server =
                    self.server.take().map_or_else(|| Destination::find(&self.address), Ok)?;
                ClientTransport::open(self.server.insert(server), &self.password)
                    .map(Connection::new)
            }
        };
        let talked = connection.and_then(|mut connection| {
            let talked = if stays { self.exchange(&mut connection) } else { Ok(()) };
            match talked {
                Ok(()) if stays => self.connection = Some(connection),
                Err(Disconnect::Lost(_) | Disconnect::Asleep(_)) => {}
                _ => connection.transport.say_goodbye(),
            }
            talked
        });
        match talked {
            Ok(()) => return Ok(stays),
            Err(Disconnect::Asleep(time)) => {
                (self.slept, self.heard_at) = (Some(time), system::now())
            }
            Err(Disconnect::Lost(_)) if let Some(time) = self.slept => {
                if system::now() > self.heard_at + TIME_TO_WAKE {
                    return Err(tr!("net-slept-and-lost", seconds = time.as_secs()));
                }
            }
            Err(Disconnect::Lost(why)) if self.time_to_reconnect().is_some() => {
                log::info!("{why}; trying again")
            }
            Err(Disconnect::Lost(_)) if self.is_racing() => {
                return Err(tr!("net-stopped-answering"));
            }
            Err(Disconnect::Lost(why) | Disconnect::Refused(why)) => return Err(why),
        }
        self.downloads.start_again();
        self.retry_at = system::now() + PATIENCE / 10;
        Ok(true)
    }

    fn is_racing(&self) -> bool {
        self.race.as_ref().is_some_and(|(grid, batch_log)| {
            let batch_log = lock(batch_log);
            !batch_log.has_all() && (batch_log.is_followed || grid.own.is_some())
        })
    }

    fn time_to_reconnect(&self) -> Option<Duration> {
        GRACE.checked_sub(system::now() - self.heard_at).filter(|_| self.is_racing())
    }

    fn exchange(&mut self, connection: &mut Connection) -> Result<(), Disconnect> {
        let Connection { transport, turned_at, sent_at, wished_at, date } = connection;
        let (now, dated) = (system::now(), std::mem::replace(date, system::unix_time()));
        let elapsed = now - std::mem::replace(turned_at, now);
        // On Linux and macOS, only the calendar's clock runs on through a suspend.
        let gap = elapsed.max(date.saturating_sub(dated));
        if gap > SLEEP && transport.is_connected() {
            return Err(Disconnect::Asleep(gap));
        }
        transport.receive(elapsed.min(LONGEST_TURN))?;
        if transport.greeting.is_some_and(|it| *self.salt.get_or_insert(it.salt) != it.salt) {
            return Err(Disconnect::Refused(tr!("net-restarted")));
        }
        while let Some(bytes) = transport.link.receive() {
            let message = FromServer::decode(&bytes).ok_or_else(|| tr!("net-bad-protocol"));
            message.and_then(|it| self.handle_message(it)).map_err(Disconnect::Refused)?;
        }
        self.refresh(transport);
        if self.is_racing()
            && (transport.silence() > PATIENCE || self.time_to_reconnect().is_none())
        {
            return Err(Disconnect::Lost(tr!("net-lost")));
        }
        let has_new_inputs = self.inputs.as_ref().is_some_and(|it| it.1 > *sent_at);
        if transport.is_connected() && now >= *sent_at + SEND_INTERVAL[usize::from(!has_new_inputs)]
        {
            if wished_at.is_none_or(|at| now >= at + WISH_INTERVAL) {
                self.request.serial += 1;
                self.request.chat = self.unsent.front().cloned();
                transport
                    .link
                    .send(Channel::Flash, &FromClient::LobbyRequest(self.request.clone()));
                *wished_at = Some(now);
            }
            for (inputs, _) in self.inputs.iter().filter(|it| now < it.1 + INPUTS_LIFE) {
                transport.link.send(Channel::Flash, &FromClient::Inputs(inputs.clone()));
            }
            transport.send();
            *sent_at = now;
        }
        Ok(())
    }

    /// Waits so long for the first. Returns whether the player stays.
    fn take_requests(&mut self, wait: Duration) -> bool {
        // Only a wait needs the standard library's clock, which a web page lacks.
        let first = match wait.is_zero() {
            true => self.requests.try_recv().map_err(|error| error == TryRecvError::Empty),
            false => self.requests.recv_timeout(wait).map_err(|it| it == RecvTimeoutError::Timeout),
        };
        match first {
            Ok(first) => {
                let requests: Vec<_> =
                    [first].into_iter().chain(self.requests.try_iter()).collect();
                requests.into_iter().all(|request| self.handle_request(request))
            }
            Err(is_only_quiet) => is_only_quiet,
        }
    }

    fn handle_request(&mut self, request: Request) -> bool {
        match request {
            Request::SetPlayer(Player { name, car, assists, livery, is_bot }) => {
                // As the server would have them. Longer, they might not fit a packet.
                (self.request.name, self.request.car) =
                    (sanitise(&name, LONGEST_NAME), sanitise(&car, LONGEST_TITLE));
                (self.request.assists, self.request.livery) = (assists, livery);
                self.request.is_bot = is_bot;
            }
            Request::Say(text) if self.unsent.len() < UNSENT_LINES => {
                self.lines_said += 1;
                self.unsent.push_back((self.lines_said, sanitise(&text, LONGEST_CHAT)));
            }
            Request::Say(_) => {}
            Request::Vote(vote) => self.request.vote = vote,
            Request::VoteToRemove(name) => self.request.removes = Some(name),
            Request::ReadyFor(race) => self.ready_for = race,
            Request::Send(inputs) => self.inputs = Some((inputs, system::now())),
            Request::Leave => return false,
        }
        true
    }

    fn handle_message(&mut self, message: FromServer) -> Result<(), String> {
        let feed_of =
            |race| self.race.as_ref().filter(|it| it.0.race == race).map(|it| it.1.clone());
        match message {
            FromServer::Batch(batch) => {
                if let Some(batch_log) = feed_of(batch.race) {
                    lock(&batch_log).take_batch(batch);
                }
            }
            FromServer::Parity(race, first, bytes) => {
                if let Some(batch_log) = feed_of(race) {
                    lock(&batch_log).take_parity(first, bytes);
                }
            }
            FromServer::Lag(race, lag) => {
                feed_of(race).iter().for_each(|batch_log| lock(batch_log).take_lag(lag))
            }
            FromServer::Offer(offer) => {
                lock(&self.state).offer = Some(self.offer.insert(offer.into()).clone());
                self.list_downloads();
            }
            FromServer::Lobby(lobby) => self.take_lobby(lobby)?,
            // A new connection is told again of the race that it is in.
            FromServer::Start(grid) if self.race.as_ref().is_some_and(|it| *it.0 == grid) => {}
            FromServer::Start(grid) => {
                let batch_log = feed_of(grid.race).unwrap_or_default();
                (self.race, lock(&self.state).heat) = (Some((Arc::new(grid), batch_log)), None);
                self.list_downloads();
            }
            FromServer::Piece { download, offset, bytes } => {
                self.downloads.take_piece(download, offset, &bytes)?
            }
            FromServer::Chat(line) => self.show(line),
            FromServer::ChatTaken(number) => self.unsent.retain(|line| line.0 > number),
            FromServer::Removed => return Err(tr!("net-removed")),
            FromServer::Closing => return Err(tr!("net-closed")),
        }
        Ok(())
    }

    fn take_lobby(&mut self, lobby: Lobby) -> Result<(), String> {
        if let Some(time) = self.slept.take() {
            // The server keeps only its latest race.
            let is_gone =
                |(grid, _): &(Arc<Grid>, _)| lobby.next_race.saturating_sub(grid.race) > 1;
            if self.is_racing() && self.race.as_ref().is_some_and(is_gone) {
                return Err(tr!("net-slept-through", seconds = time.as_secs()));
            }
            let text = tr!("net-slept", seconds = time.as_secs());
            self.show(ChatLine { name: String::new(), text });
        }
        // Whoever takes the name next has done nothing.
        self.request.removes.take_if(|name| lobby.members.iter().all(|it| it.name != *name));
        lock(&self.state).lobby = Some(lobby.into());
        Ok(())
    }

    fn show(&self, line: ChatLine) {
        let mut state = lock(&self.state);
        let older = state.chat.iter().skip(state.chat.len().saturating_sub(KEPT_LINES - 1));
        state.chat = older.cloned().chain([line]).collect();
        state.lines_heard += 1;
    }

    /// Takes a message as if it had come from the server, and gives the race that there then is.
    #[cfg(feature = "fuzz")]
    pub(super) fn receive(
        &mut self,
        message: FromServer,
        bundles: &[crate::bundle::AssetBundle],
    ) -> Result<Option<Heat>, String> {
        self.handle_message(message)?;
        self.downloads.status();
        Ok(self.race.clone().map(|(grid, batch_log)| Heat {
            grid,
            bundles: bundles.into(),
            batch_log,
        }))
    }

    /// The race that has been called comes before the next.
    fn list_downloads(&mut self) {
        let needed = self.race.iter().flat_map(|it| it.0.listings());
        let offered = self.offer.iter().flat_map(|it| [&it.track].into_iter().chain(&it.cars));
        self.downloads.want(needed.chain(offered).cloned().collect());
    }

    /// Brings the downloads, the request and the state up to date.
    fn refresh(&mut self, transport: &mut ClientTransport) {
        if transport.is_connected() {
            self.heard_at = self.heard_at.max(system::now().saturating_sub(transport.silence()));
        }
        let share = self.downloads.status();
        (self.request.download, self.request.ready_for) =
            (self.downloads.request(), self.ready_for.filter(|_| share.is_none()));
        let bytes = std::mem::take(&mut transport.bytes_received);
        let is_lost = !transport.is_connected() || transport.silence() > PATIENCE / 2;
        let status = match self.time_to_reconnect().filter(|_| is_lost) {
            Some(left) => ConnectionStatus::Reconnecting(left),
            None if self.offer.is_none() => ConnectionStatus::Connecting,
            None => share.map_or(ConnectionStatus::Connected, ConnectionStatus::Downloading),
        };
        let mut state = lock(&self.state);
        state.status = status;
        let Some((grid, shared_feed)) = &self.race else { return };
        let mut batch_log = lock(shared_feed);
        self.request.following =
            batch_log.is_followed.then_some((grid.race, batch_log.batches.len() as u32));
        if batch_log.is_followed && !batch_log.has_all() {
            (batch_log.bytes_received, batch_log.round_trip) =
                (batch_log.bytes_received + bytes, transport.link.round_trip());
        }
        if state.heat.is_none() && grid.listings().all(|it| self.downloads.has(it)) {
            state.heat = Some(Heat {
                grid: grid.clone(),
                bundles: self.downloads.bundles[..].into(),
                batch_log: shared_feed.clone(),
            });
        }
    }
}
