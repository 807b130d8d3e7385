//! One connection to the server, and how much it has been told.

use std::net::SocketAddr;
use std::time::Duration;

use crate::bundle::AssetBundle;
use crate::channels::{Channel, Link};
use crate::limits::LONGEST_MESSAGE;
use crate::message::{Batch, FromServer, Grid, Lobby, LobbyRequest, Offer, Phase, RaceNumber};

/// Packets beyond so many a second are dropped. An honest client sends about 120.
const PACKET_RATE: f32 = 600.0;
/// Each batch is said again, unreliably, with so many of the next. A loss then costs 50 ms and
/// not a round trip.
const ECHOES: usize = 2;
/// Between words on the lobby, and between them while a race is on.
const LOBBY_INTERVAL: [Duration; 2] = [Duration::from_millis(250), Duration::from_millis(1500)];
const PIECE: usize = LONGEST_MESSAGE - 32;

pub(super) struct Connection {
    pub(super) id: u64,
    pub(super) address: SocketAddr,
    pub(super) link: Link,
    /// Unlike any other connection's, and empty until its first request.
    pub(super) name: String,
    pub(super) request: LobbyRequest,
    pub(super) came_at: Duration,
    pub(super) heard_at: Duration,
    /// The newest stamp on its inputs, and the worst lag that it has yet to be told.
    pub(super) stamp: Option<u32>,
    pub(super) lag: Option<i32>,
    packets_left: f32,
    offer: Option<Offer>,
    lobby: Option<(Lobby, Duration)>,
    start: Option<(RaceNumber, Option<u8>)>,
    /// The first batch and the first byte that have not been sent, of which race and which download.
    batches: Option<(RaceNumber, usize)>,
    pieces: Option<(u32, usize)>,
}

impl Connection {
    pub(super) fn new(id: u64, address: SocketAddr, now: Duration) -> Self {
        Self {
            id,
            address,
            link: Link::to_client(),
            name: String::new(),
            request: LobbyRequest::default(),
            came_at: now,
            heard_at: now,
            stamp: None,
            lag: None,
            packets_left: PACKET_RATE,
            offer: None,
            lobby: None,
            start: None,
            batches: None,
            pieces: None,
        }
    }

    pub(super) fn has_sent_request(&self) -> bool {
        !self.name.is_empty()
    }

    pub(super) fn advance(&mut self, elapsed: Duration) {
        self.link.advance(elapsed);
        self.packets_left =
            (self.packets_left + PACKET_RATE * elapsed.as_secs_f32()).min(PACKET_RATE);
    }

    pub(super) fn take_packet(&mut self, payload: &[u8], now: Duration) {
        if self.packets_left >= 1.0 {
            self.packets_left -= 1.0;
            self.link.take_packet(payload);
            // One who never says who they are does not keep a place by chattering.
            self.heard_at = if self.has_sent_request() { now } else { self.heard_at };
        }
    }

    /// How many batches of a race it has, if it has loaded that race.
    pub(super) fn batches_of(&self, race: RaceNumber) -> Option<usize> {
        self.request.following.filter(|it| it.0 == race).map(|it| it.1 as usize)
    }

    pub(super) fn send_offer(&mut self, offer: &Offer) {
        if self.offer.as_ref() != Some(offer) {
            self.link
                .send(Channel::News, &FromServer::Offer(self.offer.insert(offer.clone()).clone()));
        }
    }

    pub(super) fn send_lobby(&mut self, lobby: Lobby, now: Duration) {
        let is_due = |(told, at): &(Lobby, Duration)| {
            let interval = LOBBY_INTERVAL[usize::from(lobby.phase == Phase::Racing)];
            told.phase != lobby.phase || *told != lobby && now >= *at + interval
        };
        if self.lobby.as_ref().is_none_or(is_due) {
            self.link.send(Channel::News, &FromServer::Lobby(lobby.clone()));
            self.lobby = Some((lobby, now));
        }
    }

    pub(super) fn send_start(&mut self, grid: &Grid, own: Option<u8>) {
        if self.start.replace((grid.race, own)) != Some((grid.race, own)) {
            self.link.send(Channel::News, &FromServer::Start(Grid { own, ..grid.clone() }));
        }
    }

    /// Sends those that it lacks, as fast as it takes them.
    pub(super) fn send_batches(&mut self, race: RaceNumber, all: &[Batch]) {
        let Some(has) = self.batches_of(race) else { return };
        let first = self.batches.filter(|it| it.0 == race).map_or(has, |it| it.1).min(all.len());
        let mut next = first;
        while next < all.len() && self.link.has_room(Channel::Batches) {
            self.link.send(Channel::Batches, &FromServer::Batch(all[next].clone()));
            next += 1;
        }
        self.batches = Some((race, next));
        for batch in all[first.saturating_sub(ECHOES)..first].iter().filter(|_| next > first) {
            self.link.send(Channel::Flash, &FromServer::Batch(batch.clone()));
        }
        if let Some(lag) = self.lag.take() {
            self.link.send(Channel::Flash, &FromServer::Lag(race, lag));
        }
    }

    pub(super) fn send_pieces<'a>(&mut self, mut bundles: impl Iterator<Item = &'a AssetBundle>) {
        let Some((digest, download)) = self.request.download else { return };
        let Some(bundle) = bundles.find(|it| it.listing.digest == digest) else { return };
        let sent = self.pieces.filter(|it| it.0 == download).map_or(0, |it| it.1);
        let mut offset = sent.min(bundle.bytes.len());
        while offset < bundle.bytes.len() && self.link.has_room(Channel::Pieces) {
            let bytes = bundle.bytes[offset..bundle.bytes.len().min(offset + PIECE)].to_vec();
            let length = bytes.len();
            let piece = FromServer::Piece { download, offset: offset as u32, bytes };
            self.link.send(Channel::Pieces, &piece);
            offset += length;
        }
        self.pieces = Some((download, offset));
    }
}
