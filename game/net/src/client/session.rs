//! The client's thread: it connects, gathers what the server says, and reconnects in a race.

use std::net::SocketAddr;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use chicane_content::tr;
use chicane_system as system;

use super::batch_log::BatchLog;
use super::downloads::Downloads;
use super::transport::{ClientTransport, Disconnect};
use super::{ClientState, ConnectionStatus, Heat, Player, Request, lock};
use crate::address;
use crate::channels::Channel;
use crate::limits::{GRACE, LONGEST_NAME, POLL};
use crate::message::{
    FromClient, FromServer, Grid, Inputs, LONGEST_TITLE, LobbyRequest, Offer, RaceNumber, sanitise,
};

/// Sends are at least and at most this far apart, whatever the frame rate.
const SEND_INTERVAL: [Duration; 2] = [Duration::from_millis(12), Duration::from_millis(22)];
const WISH_INTERVAL: Duration = Duration::from_millis(100);
/// Inputs are said again for this long, while a slow frame makes no newer ones.
const INPUTS_LIFE: Duration = Duration::from_millis(200);
/// In a race, a new connection is tried after this much silence.
const PATIENCE: Duration = Duration::from_secs(3);

pub(super) struct Session {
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
}

impl Session {
    pub(super) fn new(
        state: Arc<Mutex<ClientState>>,
        requests: Receiver<Request>,
        player: &Player,
    ) -> Self {
        let mut session = Self {
            state,
            requests,
            request: LobbyRequest {
                ticket: renetcode::generate_random_bytes(),
                ..LobbyRequest::default()
            },
            ready_for: None,
            offer: None,
            race: None,
            downloads: Downloads::default(),
            salt: None,
            heard_at: system::now(),
            inputs: None,
        };
        session.handle_request(Request::SetPlayer(player.clone()));
        session
    }

    pub(super) fn run(mut self, address: &str, password: &str) {
        let ended =
            address::resolve(address).and_then(|server| self.stay_connected(server, password));
        lock(&self.state).status = ConnectionStatus::Ended(ended.err().unwrap_or_default());
    }

    /// Returns when the player leaves.
    fn stay_connected(&mut self, server: SocketAddr, password: &str) -> Result<(), String> {
        loop {
            let talked = ClientTransport::open(server, password).and_then(|mut transport| {
                let talked = self.exchange(&mut transport);
                if !matches!(talked, Err(Disconnect::Lost(_))) {
                    transport.say_goodbye();
                }
                talked
            });
            match talked {
                Ok(()) => return Ok(()),
                Err(Disconnect::Lost(why)) if self.time_to_reconnect().is_some() => {
                    log::info!("{why}; trying again")
                }
                Err(Disconnect::Lost(_)) if self.is_racing() => {
                    return Err(tr!("net-stopped-answering"));
                }
                Err(Disconnect::Lost(why) | Disconnect::Refused(why)) => return Err(why),
            }
            self.downloads.start_again();
            if !self.take_requests(PATIENCE / 10) {
                return Ok(());
            }
        }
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

    fn exchange(&mut self, transport: &mut ClientTransport) -> Result<(), Disconnect> {
        let (mut turned_at, mut sent_at, mut wished_at) = (system::now(), system::now(), None);
        while self.take_requests(POLL) {
            let now = system::now();
            transport.receive(now - std::mem::replace(&mut turned_at, now))?;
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
            let has_new_inputs = self.inputs.as_ref().is_some_and(|it| it.1 > sent_at);
            if transport.is_connected()
                && now >= sent_at + SEND_INTERVAL[usize::from(!has_new_inputs)]
            {
                if wished_at.is_none_or(|at| now >= at + WISH_INTERVAL) {
                    self.request.serial += 1;
                    transport
                        .link
                        .send(Channel::Flash, &FromClient::LobbyRequest(self.request.clone()));
                    wished_at = Some(now);
                }
                for (inputs, _) in self.inputs.iter().filter(|it| now < it.1 + INPUTS_LIFE) {
                    transport.link.send(Channel::Flash, &FromClient::Inputs(inputs.clone()));
                }
                transport.send();
                sent_at = now;
            }
        }
        Ok(())
    }

    /// Waits so long for the first. Returns whether the player stays.
    fn take_requests(&mut self, wait: Duration) -> bool {
        match self.requests.recv_timeout(wait) {
            Ok(first) => {
                let requests: Vec<_> =
                    [first].into_iter().chain(self.requests.try_iter()).collect();
                requests.into_iter().all(|request| self.handle_request(request))
            }
            Err(error) => error == RecvTimeoutError::Timeout,
        }
    }

    fn handle_request(&mut self, request: Request) -> bool {
        match request {
            Request::SetPlayer(Player { name, car, assists, livery }) => {
                // As the server would have them. Longer, they might not fit a packet.
                (self.request.name, self.request.car) =
                    (sanitise(&name, LONGEST_NAME), sanitise(&car, LONGEST_TITLE));
                (self.request.assists, self.request.livery) = (assists, livery);
            }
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
            FromServer::Lag(race, lag) => {
                feed_of(race).iter().for_each(|batch_log| lock(batch_log).take_lag(lag))
            }
            FromServer::Offer(offer) => {
                lock(&self.state).offer = Some(self.offer.insert(offer.into()).clone());
                self.list_downloads();
            }
            FromServer::Lobby(lobby) => lock(&self.state).lobby = Some(lobby.into()),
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
            FromServer::Closing => return Err(tr!("net-closed")),
        }
        Ok(())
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
