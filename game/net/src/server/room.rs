//! Who is on the server, and when they race.

use std::net::SocketAddr;
use std::time::Duration;

use chicane_content::tr;
use chicane_race::{Race, Replay};
use log::{info, warn};

use super::Rotation;
use super::bans::Bans;
use super::connection::Connection;
use super::heat::Heat;
use super::points::Points;
use crate::channels::Channel;
use crate::handshake::Carrier;
use crate::limits::{LONGEST_CHAT, MOST_PLAYERS, SILENCE};
use crate::message::{
    ChatLine, FromClient, FromServer, Lobby, LobbyRequest, Member, MemberStatus, Offer, Phase,
    RaceNumber, sanitise,
};

/// Once most are ready, the rest have this long.
const LAST_CALL: Duration = Duration::from_secs(30);
/// From the end of qualifying to its race.
const INTERVAL: Duration = Duration::from_secs(6);
/// After its last race, the server stays for this long at most, until all have heard how it ended.
const CLOSING_TIME: Duration = Duration::from_secs(10);
/// The rest of a packet is passed over. An honest client sends two.
const MESSAGES_A_PACKET: usize = 4;

pub(crate) struct Room {
    pub(crate) connections: Vec<Connection>,
    /// Those that have yet to be told that they are out.
    pub(super) removed: Vec<Connection>,
    pub(super) has_host: bool,
    rotation: Rotation,
    /// The turn of the track that comes next if nobody votes.
    due: usize,
    points: Points,
    bans: Bans,
    next_race: RaceNumber,
    /// How many races have been called, without their qualifying.
    pub(super) rounds: u32,
    /// The names from pole, between qualifying and its race.
    qualified: Option<Vec<String>>,
    /// It stays after its end, for those who have yet to hear all of it.
    heat: Option<Heat>,
    starts_at: Option<Duration>,
}

impl Room {
    pub(crate) fn new(rotation: Rotation) -> Self {
        Self {
            connections: Vec::new(),
            removed: Vec::new(),
            has_host: false,
            rotation,
            due: 0,
            points: Points::default(),
            bans: Bans::default(),
            next_race: 0,
            rounds: 0,
            qualified: None,
            heat: None,
            starts_at: None,
        }
    }

    pub(super) fn change(&mut self, rotation: Rotation) {
        (self.rotation, self.due) = (rotation, 0);
    }

    pub(crate) fn admit(&mut self, id: u64, from: (Carrier, SocketAddr), now: Duration) {
        self.connections.push(Connection::new(id, from, now));
    }

    pub(super) fn members(&self) -> impl Iterator<Item = &Connection> {
        self.connections.iter().filter(|it| it.has_sent_request())
    }

    pub(super) fn is_racing(&self) -> bool {
        self.heat.as_ref().is_some_and(|heat| heat.ended_at().is_none())
    }

    /// Sends a line to every member. With no `name`, it is the server's own.
    pub(super) fn say(&mut self, name: &str, text: &str) {
        let line = ChatLine { name: name.to_owned(), text: sanitise(text, LONGEST_CHAT) };
        match name {
            "" => info!("{}", line.text),
            name => info!("{name} says: {}", line.text),
        }
        let message = FromServer::Chat(line);
        for member in self.connections.iter_mut().filter(|it| it.has_sent_request()) {
            member.link.send(Channel::News, &message);
        }
    }

    /// Puts a member out, and keeps them out for a while. Returns whether there was one.
    pub(super) fn expel(&mut self, name: &str, now: Duration) -> bool {
        let is_named = |it: &Connection| it.has_sent_request() && it.name == name;
        let Some(index) = self.connections.iter().position(is_named) else { return false };
        let member = self.connections.remove(index);
        self.bans.add(&member, &self.connections, now);
        self.heat.iter_mut().for_each(|heat| heat.vacate(member.id, true));
        self.removed.push(member);
        self.say("", &tr!("chat-removed", name = name));
        true
    }

    /// Passes chat on, and removes one whom most of the members have voted out.
    pub(crate) fn moderate(&mut self, now: Duration) {
        for index in 0..self.connections.len() {
            if let Some(text) = self.connections[index].take_line() {
                self.say(&self.connections[index].name.clone(), &text);
            }
        }
        let votes = || self.members().filter_map(|it| it.request.removes.as_ref());
        let has_most = |name: &&String| {
            2 * votes().filter(|vote| vote == name).count() > self.members().count()
        };
        let voted_out = votes().find(has_most).filter(|_| !self.has_host).cloned();
        if let Some(name) = voted_out {
            self.expel(&name, now);
        }
        if self.connections.is_empty() && !self.is_racing() {
            self.points = Points::default();
        }
    }

    /// That of the next race's track. Once qualifying for it has been called, it is settled.
    fn turn(&self) -> usize {
        let is_qualifying = |heat: &Heat| heat.grid.rules.qualifying && self.is_racing();
        if self.qualified.is_some() || self.heat.as_ref().is_some_and(is_qualifying) {
            return self.due;
        }
        let votes: Vec<_> = self.members().filter_map(|it| it.vote_in(self.rounds)).collect();
        self.rotation.elect(self.due, &votes)
    }

    pub(super) fn offer(&self) -> Offer {
        self.rotation.offer(self.rounds, self.turn())
    }

    pub(crate) fn handle_message(&mut self, id: u64, payload: &[u8], now: Duration) {
        let Some(index) = self.connections.iter().position(|it| it.id == id) else { return };
        self.connections[index].take_packet(payload, now);
        let address = self.connections[index].address.ip();
        let messages: Vec<_> =
            std::iter::from_fn(|| self.connections[index].link.receive()).collect();
        for bytes in messages.into_iter().take(MESSAGES_A_PACKET) {
            match (FromClient::decode(&bytes), &mut self.heat) {
                (Some(FromClient::LobbyRequest(request)), _)
                    if !self.connections[index].has_sent_request()
                        && self.bans.keep_out(address, request.ticket, now) =>
                {
                    return self.removed.push(self.connections.remove(index));
                }
                (Some(FromClient::LobbyRequest(request)), _) => self.handle_request(index, request),
                (Some(FromClient::Inputs(inputs)), Some(heat)) => {
                    heat.handle_inputs(&mut self.connections[index], &inputs, now)
                }
                _ => {}
            }
        }
    }

    fn handle_request(&mut self, index: usize, request: LobbyRequest) {
        if self.connections[index].has_sent_request() {
            // Who it is stays as it first said.
            let old = &mut self.connections[index].request;
            if request.serial > old.serial {
                *old = LobbyRequest {
                    name: std::mem::take(&mut old.name),
                    ticket: old.ticket,
                    ..request
                };
            }
            return;
        }
        let others = self.connections.iter().filter(|it| it.request.ticket != request.ticket);
        let rivals = self.rotation.options.cast.rivals().iter().map(|it| it.name.as_str());
        let taken: Vec<_> = others.map(|it| it.name.as_str()).chain(rivals).collect();
        let stem = if request.name.is_empty() { &tr!("default-name") } else { &request.name };
        let mut names =
            [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
        let name = names.find(|it| !taken.contains(&it.as_str())).unwrap_or_default();
        let connection = &mut self.connections[index];
        let way = if connection.carrier == Carrier::WebSocket { " by WebSocket" } else { "" };
        info!("{name} joined from {}{way}", connection.address);
        (connection.name, connection.request) = (name, request);
    }

    pub(super) fn remove(&mut self, id: u64) {
        for connection in
            self.connections.extract_if(.., |it| it.id == id).filter(Connection::has_sent_request)
        {
            info!("{} left", connection.name);
        }
        self.heat.iter_mut().for_each(|heat| heat.vacate(id, true));
    }

    /// Drops the connections that are silent, broken or replaced. Returns each one's number, and
    /// whether it is to be told.
    pub(crate) fn drop_lost(&mut self, now: Duration) -> Vec<(u64, bool)> {
        let mut expelled = Vec::new();
        for (index, connection) in self.connections.iter().enumerate() {
            let is_same = |it: &Connection| {
                it.has_sent_request() && it.request.ticket == connection.request.ticket
            };
            let who = || {
                if connection.has_sent_request() {
                    connection.name.clone()
                } else {
                    connection.address.to_string()
                }
            };
            if connection.link.is_broken() {
                warn!("{} was turned away for breaking the protocol", who());
            } else if now > connection.heard_at + SILENCE {
                info!("{} was lost", who());
            } else if !(connection.has_sent_request()
                && self.connections[index + 1..].iter().any(is_same))
            {
                continue;
            }
            expelled.push((connection.id, connection.link.is_broken()));
            self.heat.iter_mut().for_each(|heat| heat.vacate(connection.id, false));
        }
        self.connections.retain(|connection| expelled.iter().all(|it| it.0 != connection.id));
        expelled
    }

    /// Returns whether there is a new batch, and a race that has just ended.
    pub(crate) fn advance(&mut self, now: Duration) -> (bool, Option<(Race, Replay)>) {
        let Some(heat) = self.heat.as_mut().filter(|it| it.ended_at().is_none()) else {
            self.call_race_if_due(now);
            return (false, None);
        };
        self.connections
            .iter()
            .filter(|it| it.has_sent_request())
            .for_each(|connection| heat.offer_seat(connection));
        let batches = heat.batches.len();
        let ended = heat.advance(&self.connections, now);
        if let Some((race, _)) = ended.as_ref().filter(|(race, _)| race.rules().qualifying) {
            let mut cars: Vec<_> = race.cars().iter().collect();
            cars.sort_by_key(|car| (!car.has_finished(), car.place()));
            self.qualified = Some(cars.iter().map(|car| car.entrant().name.clone()).collect());
            self.starts_at = Some(now + INTERVAL);
        }
        let has_news = heat.batches.len() > batches;
        if let Some((race, _)) = ended.as_ref().filter(|(race, _)| !race.rules().qualifying) {
            self.points.award(race);
            if let Some((name, points)) = self.points.leader().filter(|_| self.rounds > 1) {
                self.say("", &tr!("chat-leader", name = name, points = points));
            }
        }
        (has_news, ended)
    }

    fn is_ready(&self, connection: &Connection) -> bool {
        connection.request.ready_for == Some(self.next_race)
            || self.qualified.iter().flatten().any(|name| *name == connection.name)
    }

    /// How many are ready, and how many must be.
    fn readiness(&self) -> (usize, usize) {
        let present = self.members().count();
        let needed = self.rotation.options.players.unwrap_or(present.clamp(1, MOST_PLAYERS));
        (self.connections.iter().filter(|it| self.is_ready(it)).count(), needed)
    }

    fn has_run_all(&self) -> bool {
        self.rotation.options.races.is_some_and(|races| self.rounds >= races)
    }

    fn call_race_if_due(&mut self, now: Duration) {
        let (ready, needed) = self.readiness();
        if ready == 0 {
            self.qualified = None;
        }
        // The first to come, who is the host if there is one, has the casting vote.
        let vote = usize::from(self.connections.first().is_some_and(|it| self.is_ready(it)));
        let has_most = self.rotation.options.players.is_none() && 2 * ready + vote > needed;
        let is_interval = self.qualified.is_some();
        self.starts_at =
            (has_most || is_interval).then(|| self.starts_at.unwrap_or(now + LAST_CALL));
        if self.has_run_all()
            || (ready < needed || is_interval) && self.starts_at.is_none_or(|it| now < it)
        {
            return;
        }
        let mut players: Vec<_> =
            self.connections.iter().filter(|it| self.is_ready(it)).take(MOST_PLAYERS).collect();
        fastrand::shuffle(&mut players);
        let (race, named) =
            (self.next_race, players.iter().map(|it| (it.name.as_str(), &it.request)));
        let (round, named) = (self.rounds, named.collect::<Vec<_>>());
        let (turn, offer) = (self.turn(), self.offer());
        let grid =
            self.rotation.grid((race, offer), &named, self.qualified.as_deref(), fastrand::u64(..));
        let is_race = !grid.rules.qualifying;
        let (number, track) = (race + 1, &grid.track.title);
        let (driven, cars) = (players.len(), grid.entries.len());
        info!("Race {number} is called: {track}, with {driven} of {cars} cars driven by players");
        self.heat =
            Some(Heat::new(grid, self.rotation.bundles(turn).cloned().collect(), &players, now));
        (self.next_race, self.rounds) = (race + 1, round + u32::from(is_race));
        (self.starts_at, self.qualified) = (None, None);
        self.due = turn + usize::from(is_race);
    }

    /// Queues for each connection what it does not know yet.
    pub(crate) fn queue_updates(&mut self, now: Duration) {
        let running = self.heat.as_ref().filter(|it| it.ended_at().is_none());
        let (turn, offer, (ready, needed)) = (self.turn(), self.offer(), self.readiness());
        let phase = match self.starts_at {
            _ if running.is_some() => Phase::Racing,
            Some(at) => Phase::Starting(at.saturating_sub(now).as_secs() as u8 + 1),
            None => Phase::Waiting(needed.saturating_sub(ready) as u8),
        };
        let member = |connection: &Connection| Member {
            name: connection.name.clone(),
            car: self.rotation.car_for(&connection.request) as u8,
            status: match running.and_then(|heat| heat.seat_of(connection.id)) {
                Some(_) => MemberStatus::Racing,
                None if self.is_ready(connection) => MemberStatus::Ready,
                None => MemberStatus::Idle,
            },
            ping_ms: connection.link.round_trip().as_millis().min(9999) as u16,
            points: self.points.of(&connection.name),
            vote: connection.vote_in(self.rounds),
        };
        let members: Vec<_> = self.members().map(member).collect();
        let (next_race, has_host) = (self.next_race, self.has_host);
        for (own, connection) in
            (0..).zip(self.connections.iter_mut().filter(|it| it.has_sent_request()))
        {
            connection.send_offer(&offer);
            if let Some(heat) = running {
                connection.send_start(&heat.grid, heat.seat_of(connection.id).map(|it| it as u8));
            }
            let lobby = Lobby { next_race, phase, members: members.clone(), own, has_host };
            connection.send_lobby(lobby, now);
            self.heat
                .iter()
                .for_each(|heat| connection.send_batches(heat.grid.race, &heat.batches));
            let racing = self.heat.iter().flat_map(|heat| &heat.bundles);
            connection.send_pieces(self.rotation.bundles(turn).chain(racing));
        }
    }

    /// Whether the rotation's races are run, and all have heard how the last one ended.
    pub(super) fn is_done(&self, now: Duration) -> bool {
        let Some((heat, ended_at)) = self.heat.as_ref().and_then(|it| Some((it, it.ended_at()?)))
        else {
            return false;
        };
        let lacks = |it: &Connection| {
            it.batches_of(heat.grid.race).is_some_and(|has| has < heat.batches.len())
        };
        self.has_run_all() && (now > ended_at + CLOSING_TIME || !self.connections.iter().any(lacks))
    }

    pub(super) fn cut_short(&mut self) -> Option<(Race, Replay)> {
        self.heat.as_mut()?.end(Duration::ZERO)
    }
}
