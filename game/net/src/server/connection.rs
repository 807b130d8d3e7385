//! One connection to the server, and how much it has been told.

use std::net::SocketAddr;
use std::time::Duration;

use crate::bundle::AssetBundle;
use crate::channels::{Channel, Link};
use crate::handshake::Carrier;
use crate::limits::LONGEST_MESSAGE;
use crate::message::{Batch, FromServer, Grid, Lobby, LobbyRequest, Offer, Phase, RaceNumber};
use crate::parity;

/// Packets beyond so many a second are dropped. An honest client sends about 120.
const PACKET_RATE: f32 = 600.0;
/// Lines of chat: so many at once, and then so many a second.
const CHAT_BURST: f32 = 3.0;
const CHAT_RATE: f32 = 0.5;
/// Between words on the lobby, and between them while a race is on.
const LOBBY_INTERVAL: [Duration; 2] = [Duration::from_millis(250), Duration::from_millis(1500)];
const PIECE: usize = LONGEST_MESSAGE - 32;

pub(crate) struct Connection {
    pub(super) id: u64,
    pub(super) address: SocketAddr,
    pub(super) carrier: Carrier,
    pub(crate) link: Link,
    /// Unlike any other connection's, and empty until its first request.
    pub(super) name: String,
    pub(super) request: LobbyRequest,
    pub(super) came_at: Duration,
    pub(super) heard_at: Duration,
    /// The newest stamp on its inputs, and the worst lag that it has yet to be told.
    pub(super) stamp: Option<u32>,
    pub(super) lag: Option<i32>,
    packets_left: f32,
    lines_left: f32,
    /// The number of its last line of chat that was passed on.
    last_line: u32,
    offer: Option<Offer>,
    lobby: Option<(Lobby, Duration)>,
    start: Option<(RaceNumber, Option<u8>)>,
    /// The first batch and the first byte that have not been sent, of which race and which download.
    batches: Option<(RaceNumber, usize)>,
    pieces: Option<(u32, usize)>,
}

impl Connection {
    pub(super) fn new(id: u64, (carrier, address): (Carrier, SocketAddr), now: Duration) -> Self {
        Self {
            id,
            address,
            carrier,
            link: Link::to_client(),
            name: String::new(),
            request: LobbyRequest::default(),
            came_at: now,
            heard_at: now,
            stamp: None,
            lag: None,
            packets_left: PACKET_RATE,
            lines_left: CHAT_BURST,
            last_line: 0,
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

    pub(crate) fn advance(&mut self, elapsed: Duration) {
        self.link.advance(elapsed);
        self.packets_left =
            (self.packets_left + PACKET_RATE * elapsed.as_secs_f32()).min(PACKET_RATE);
        self.lines_left = (self.lines_left + CHAT_RATE * elapsed.as_secs_f32()).min(CHAT_BURST);
    }

    /// Its next line of chat. One that comes too soon waits, since the client goes on asking.
    pub(super) fn take_line(&mut self) -> Option<String> {
        let is_due = |line: &mut (u32, _)| line.0 > self.last_line && self.lines_left >= 1.0;
        let (number, text) = self.request.chat.take_if(is_due)?;
        (self.last_line, self.lines_left) = (number, self.lines_left - 1.0);
        self.link.send(Channel::News, &FromServer::ChatTaken(number));
        Some(text).filter(|text| !text.is_empty())
    }

    /// Its place in the ballot for a round's track.
    pub(super) fn vote_in(&self, round: u32) -> Option<u8> {
        self.request.vote.filter(|vote| vote.0 == round).map(|vote| vote.1)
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
        // TCP loses nothing.
        if let [.., older, newer] = &all[..first]
            && next > first
            && self.carrier == Carrier::Udp
        {
            let parity = FromServer::Parity(race, older.number, parity::of([older, newer]));
            self.link.send(Channel::Flash, &parity);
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
