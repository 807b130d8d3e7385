//! The client's thread: it connects, gathers what the server says, and reconnects in a race.

use std::net::SocketAddr;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::downloads::Downloads;
use super::feed::Feed;
use super::wire::{Cut, Wire};
use super::{Heat, Order, Player, Progress, View, lock};
use crate::online::link::Lane;
use crate::online::message::{
    FromClient, FromServer, Grid, Inputs, LONGEST_TITLE, Offer, RaceNumber, Wish, tidy,
};
use crate::online::{GRACE, POLL, address};
use crate::store::LONGEST_NAME;

/// Sends are at least and at most this far apart, whatever the frame rate.
const SEND_INTERVAL: [Duration; 2] = [Duration::from_millis(12), Duration::from_millis(22)];
const WISH_INTERVAL: Duration = Duration::from_millis(100);
/// Inputs are said again for this long, while a slow frame makes no newer ones.
const INPUTS_LIFE: Duration = Duration::from_millis(200);
/// In a race, a new connection is tried after this much silence.
const PATIENCE: Duration = Duration::from_secs(3);

pub(super) struct Session {
    view: Arc<Mutex<View>>,
    orders: Receiver<Order>,
    wish: Wish,
    ready_for: Option<RaceNumber>,
    offer: Option<Arc<Offer>>,
    race: Option<(Arc<Grid>, Arc<Mutex<Feed>>)>,
    downloads: Downloads,
    /// Tells the server that was joined from one that has since taken its place.
    salt: Option<[u8; 16]>,
    heard_at: Instant,
    inputs: Option<(Inputs, Instant)>,
}

impl Session {
    pub(super) fn new(view: Arc<Mutex<View>>, orders: Receiver<Order>, player: &Player) -> Self {
        let mut session = Self {
            view,
            orders,
            wish: Wish { ticket: renetcode::generate_random_bytes(), ..Wish::default() },
            ready_for: None,
            offer: None,
            race: None,
            downloads: Downloads::default(),
            salt: None,
            heard_at: Instant::now(),
            inputs: None,
        };
        session.obey(Order::Be(player.clone()));
        session
    }

    pub(super) fn run(mut self, address: &str, password: &str) {
        let ended = address::resolve(address).and_then(|server| self.stay_with(server, password));
        lock(&self.view).progress = Progress::Ended(ended.err().unwrap_or_default());
    }

    /// Returns when the player leaves.
    fn stay_with(&mut self, server: SocketAddr, password: &str) -> Result<(), String> {
        loop {
            let talked = Wire::open(server, password).and_then(|mut wire| {
                let talked = self.talk(&mut wire);
                if !matches!(talked, Err(Cut::Lost(_))) {
                    wire.say_goodbye();
                }
                talked
            });
            match talked {
                Ok(()) => return Ok(()),
                Err(Cut::Lost(why)) if self.time_to_reconnect().is_some() => {
                    log::info!("{why}; trying again")
                }
                Err(Cut::Lost(_)) if self.is_racing() => {
                    return Err("The server has stopped answering".to_owned());
                }
                Err(Cut::Lost(why) | Cut::Refused(why)) => return Err(why),
            }
            self.downloads.start_again();
            if !self.take_orders(PATIENCE / 10) {
                return Ok(());
            }
        }
    }

    fn is_racing(&self) -> bool {
        self.race.as_ref().is_some_and(|(grid, feed)| {
            let feed = lock(feed);
            !feed.has_all() && (feed.is_followed || grid.own.is_some())
        })
    }

    fn time_to_reconnect(&self) -> Option<Duration> {
        GRACE.checked_sub(self.heard_at.elapsed()).filter(|_| self.is_racing())
    }

    fn talk(&mut self, wire: &mut Wire) -> Result<(), Cut> {
        let (mut turned_at, mut sent_at, mut wished_at) = (Instant::now(), Instant::now(), None);
        while self.take_orders(POLL) {
            let now = Instant::now();
            wire.receive(now - std::mem::replace(&mut turned_at, now))?;
            if wire.greeting.is_some_and(|it| *self.salt.get_or_insert(it.salt) != it.salt) {
                return Err(Cut::Refused("The server has been restarted".to_owned()));
            }
            while let Some(bytes) = wire.link.receive() {
                let message = FromServer::decode(&bytes)
                    .ok_or("The server sent something that is not Chicane's protocol".to_owned());
                message.and_then(|it| self.hear(it)).map_err(Cut::Refused)?;
            }
            self.take_stock(wire);
            if self.is_racing() && (wire.silence() > PATIENCE || self.time_to_reconnect().is_none())
            {
                return Err(Cut::Lost("The connection is lost".to_owned()));
            }
            let has_new_inputs = self.inputs.as_ref().is_some_and(|it| it.1 > sent_at);
            if wire.is_connected() && now >= sent_at + SEND_INTERVAL[usize::from(!has_new_inputs)] {
                if wished_at.is_none_or(|at| now >= at + WISH_INTERVAL) {
                    self.wish.serial += 1;
                    wire.link.send(Lane::Flash, &FromClient::Wish(self.wish.clone()));
                    wished_at = Some(now);
                }
                for (inputs, _) in self.inputs.iter().filter(|it| now < it.1 + INPUTS_LIFE) {
                    wire.link.send(Lane::Flash, &FromClient::Inputs(inputs.clone()));
                }
                wire.send();
                sent_at = now;
            }
        }
        Ok(())
    }

    /// Waits so long for the first. Returns whether the player stays.
    fn take_orders(&mut self, wait: Duration) -> bool {
        match self.orders.recv_timeout(wait) {
            Ok(first) => {
                let orders: Vec<_> = [first].into_iter().chain(self.orders.try_iter()).collect();
                orders.into_iter().all(|order| self.obey(order))
            }
            Err(error) => error == RecvTimeoutError::Timeout,
        }
    }

    fn obey(&mut self, order: Order) -> bool {
        match order {
            Order::Be(Player { name, car, assists }) => {
                // As the server would have them. Longer, they might not fit a packet.
                (self.wish.name, self.wish.car) =
                    (tidy(&name, LONGEST_NAME), tidy(&car, LONGEST_TITLE));
                self.wish.assists = assists;
            }
            Order::ReadyFor(race) => self.ready_for = race,
            Order::Send(inputs) => self.inputs = Some((inputs, Instant::now())),
            Order::Leave => return false,
        }
        true
    }

    fn hear(&mut self, message: FromServer) -> Result<(), String> {
        let feed_of =
            |race| self.race.as_ref().filter(|it| it.0.race == race).map(|it| it.1.clone());
        match message {
            FromServer::Batch(batch) => {
                if let Some(feed) = feed_of(batch.race) {
                    lock(&feed).take_batch(batch);
                }
            }
            FromServer::Lag(race, lag) => {
                feed_of(race).iter().for_each(|feed| lock(feed).take_lag(lag))
            }
            FromServer::Offer(offer) => {
                lock(&self.view).offer = Some(self.offer.insert(offer.into()).clone());
                self.list_downloads();
            }
            FromServer::Lobby(lobby) => lock(&self.view).lobby = Some(lobby.into()),
            // A new connection is told again of the race that it is in.
            FromServer::Start(grid) if self.race.as_ref().is_some_and(|it| *it.0 == grid) => {}
            FromServer::Start(grid) => {
                let feed = feed_of(grid.race).unwrap_or_default();
                (self.race, lock(&self.view).heat) = (Some((Arc::new(grid), feed)), None);
                self.list_downloads();
            }
            FromServer::Piece { download, offset, bytes } => {
                self.downloads.take_piece(download, offset, &bytes)?
            }
            FromServer::Closing => return Err("The server has closed".to_owned()),
        }
        Ok(())
    }

    /// The race that has been called comes before the next.
    fn list_downloads(&mut self) {
        let needed = self.race.iter().flat_map(|it| it.0.listings());
        let offered = self.offer.iter().flat_map(|it| [&it.track].into_iter().chain(&it.cars));
        self.downloads.want(needed.chain(offered).cloned().collect());
    }

    /// Brings the downloads, the wish and the view up to date.
    fn take_stock(&mut self, wire: &mut Wire) {
        if wire.is_connected() {
            self.heard_at = self.heard_at.max(Instant::now() - wire.silence());
        }
        let share = self.downloads.progress();
        (self.wish.download, self.wish.ready_for) =
            (self.downloads.request(), self.ready_for.filter(|_| share.is_none()));
        let (bytes, is_lost) = (
            std::mem::take(&mut wire.bytes_received),
            !wire.is_connected() || wire.silence() > PATIENCE / 2,
        );
        let progress = match self.time_to_reconnect().filter(|_| is_lost) {
            Some(left) => Progress::Reconnecting(left),
            None if self.offer.is_none() => Progress::Connecting,
            None => share.map_or(Progress::Connected, Progress::Downloading),
        };
        let mut view = lock(&self.view);
        view.progress = progress;
        let Some((grid, shared_feed)) = &self.race else { return };
        let mut feed = lock(shared_feed);
        self.wish.following = feed.is_followed.then_some((grid.race, feed.batches.len() as u32));
        if feed.is_followed && !feed.has_all() {
            (feed.bytes_received, feed.round_trip) =
                (feed.bytes_received + bytes, wire.link.round_trip());
        }
        if view.heat.is_none() && grid.listings().all(|it| self.downloads.has(it)) {
            view.heat = Some(Heat {
                grid: grid.clone(),
                stock: self.downloads.stock[..].into(),
                feed: shared_feed.clone(),
            });
        }
    }
}
