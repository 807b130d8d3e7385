//! The server: it runs the physics and the rules, and takes nothing from a client but its controls.

mod bans;
mod connection;
mod heat;
mod input_buffer;
mod points;
mod room;
mod rotation;
mod transport;

use std::io;
use std::net::SocketAddr;
use std::sync::mpsc::{self, Sender, TryRecvError};
use std::time::Duration;

use chicane_race::{Race, Replay};
use chicane_system::{Socket, Stopwatch, Task, sleep};
#[cfg(test)]
pub(super) use input_buffer::InputBuffer;
pub(super) use room::Room;
pub use rotation::{Rotation, ServerOptions};
use transport::{Arrival, ServerTransport};

use super::channels::Channel;
use super::message::{FromServer, LONGEST_TITLE, sanitise};
use crate::discovery::{BEACON_INTERVAL, Beacon};
use crate::handshake::Carrier;
use crate::limits::POLL;

/// Between sends, when no new batch prompts one.
const SEND_INTERVAL: Duration = Duration::from_millis(56);
/// A last word is said so many times, since nobody waits to hear that it has arrived.
const FAREWELLS: usize = 4;

/// What a host or an operator tells a running server.
#[non_exhaustive]
pub enum Order {
    /// From the next race.
    Change(Box<Rotation>),
    /// Puts the member of this name out, and keeps their address out for ten minutes.
    Remove(String),
    /// A line of chat from the server itself.
    Say(String),
}

/// What a server is doing, for its operator.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ServerStats {
    /// Watchers included.
    pub udp_players: usize,
    /// Likewise.
    pub web_socket_players: usize,
    /// How many have been called, without their qualifying.
    pub races: u32,
    /// Whether one is under way.
    pub is_racing: bool,
}

/// Runs a lobby and its races.
pub struct Server {
    transport: ServerTransport,
    room: Room,
    /// Since the server opened.
    clock: Duration,
    sent_at: Duration,
    /// With the time that it is next due, if the server is listed on the local network.
    beacon: Option<(Beacon, Duration)>,
}

impl Server {
    /// An empty password is none.
    pub fn open(bind: SocketAddr, password: &str, rotation: Rotation) -> io::Result<Self> {
        let (transport, room) = (ServerTransport::open(bind, password)?, Room::new(rotation));
        Ok(Self { transport, room, clock: Duration::ZERO, sent_at: Duration::ZERO, beacon: None })
    }

    /// Also serves the players behind `socket`, whose datagrams are WebSocket messages.
    pub fn take_web_sockets(&mut self, socket: Box<dyn Socket>) {
        self.transport.take_web_sockets(socket);
    }

    /// Lists the game, under this name, on each private network that it listens on.
    pub fn list_nearby(&mut self, name: &str) {
        let beacon = Beacon {
            id: u64::from_le_bytes(renetcode2::generate_random_bytes()),
            name: sanitise(name, LONGEST_TITLE),
            track: String::new(),
            members: 0,
            has_password: self.transport.greeting.has_password,
        };
        self.beacon = Some((beacon, self.clock));
    }

    /// Returns false if it names nobody who is there.
    pub fn obey(&mut self, order: Order) -> bool {
        match order {
            Order::Change(rotation) => self.room.change(*rotation),
            Order::Say(text) => self.room.say("", &text),
            Order::Remove(name) => return self.room.expel(&name, self.clock),
        }
        true
    }

    /// Each member's name and address.
    pub fn members(&self) -> impl Iterator<Item = (&str, SocketAddr)> {
        self.room.members().map(|member| (member.name.as_str(), member.address))
    }

    /// As of now.
    pub fn stats(&self) -> ServerStats {
        let count = |carrier| self.room.members().filter(|it| it.carrier == carrier).count();
        ServerStats {
            udp_players: count(Carrier::Udp),
            web_socket_players: count(Carrier::WebSocket),
            races: self.room.rounds,
            is_racing: self.room.is_racing(),
        }
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.transport.address
    }

    /// Serves until `goes_on` says no, or the rotation's races are run. Each race that ends, or
    /// is cut short, goes to `keep`.
    pub fn run(
        mut self,
        mut goes_on: impl FnMut(&mut Self) -> bool,
        mut keep: impl FnMut(&Race, Replay),
    ) {
        let opened = Stopwatch::start();
        while goes_on(&mut self) && !self.room.is_done(self.clock) {
            if let Some((race, replay)) = self.turn(opened.elapsed()) {
                keep(&race, replay);
            }
            sleep(POLL);
        }
        for _ in 0..FAREWELLS {
            self.room
                .connections
                .iter_mut()
                .for_each(|it| it.link.send(Channel::Flash, &FromServer::Closing));
            self.send();
        }
        self.room.cut_short().into_iter().for_each(|(race, replay)| keep(&race, replay));
    }

    /// Does all that is due by `now`. Returns a race that has just ended.
    pub(super) fn turn(&mut self, now: Duration) -> Option<(Race, Replay)> {
        let (elapsed, room) = (now - std::mem::replace(&mut self.clock, now), &mut self.room);
        room.connections.iter_mut().for_each(|connection| connection.advance(elapsed));
        self.transport.receive(elapsed, |id, arrival| match arrival {
            Arrival::Came(carrier, address) => room.admit(id, (carrier, address), now),
            Arrival::Packet(payload) => room.handle_message(id, payload, now),
            Arrival::Went => room.remove(id),
        });
        for (id, is_told) in room.drop_lost(now) {
            self.transport.disconnect(id, is_told);
        }
        room.moderate(now);
        for mut removed in room.removed.drain(..) {
            for _ in 0..FAREWELLS {
                removed.link.send(Channel::Flash, &FromServer::Removed);
                self.transport.send(removed.id, &removed.link.packets_to_send());
            }
            self.transport.disconnect(removed.id, false);
        }
        if let Some((beacon, due)) = self.beacon.as_mut().filter(|(_, due)| now >= *due) {
            (beacon.track, beacon.members) =
                (room.offer().track.title, room.members().count() as u8);
            self.transport.broadcast(beacon);
            *due = now + BEACON_INTERVAL;
        }
        let (has_news, ended) = room.advance(now);
        if has_news || now >= self.sent_at + SEND_INTERVAL {
            room.queue_updates(now);
            self.send();
        }
        ended
    }

    fn send(&mut self) {
        self.sent_at = self.clock;
        for connection in &mut self.room.connections {
            self.transport.send(connection.id, &connection.link.packets_to_send());
        }
    }
}

/// A server on a thread of its own, which closes when this is dropped.
pub struct Hosting {
    /// Where the server listens.
    pub address: SocketAddr,
    orders: Option<Sender<Order>>,
    thread: Option<Task<()>>,
}

impl Hosting {
    /// Runs `server` on a thread of its own.
    pub fn new(mut server: Server) -> Self {
        server.room.has_host = true;
        let (address, (orders, given)) = (server.address(), mpsc::channel());
        let goes_on = move |server: &mut Server| {
            given.try_recv().map(|order| server.obey(order)) != Err(TryRecvError::Disconnected)
        };
        // The host keeps the replay as any player does.
        let thread = Task::spawn("server", || server.run(goes_on, |_, _| {}));
        Self { address, orders: Some(orders), thread: Some(thread) }
    }

    /// Returns at once.
    pub fn order(&self, order: Order) {
        if let Some(orders) = &self.orders {
            let _ = orders.send(order);
        }
    }
}

impl Drop for Hosting {
    fn drop(&mut self) {
        self.orders = None;
        self.thread.take().map(Task::join);
    }
}
