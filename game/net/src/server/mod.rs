//! The server: it runs the physics and the rules, and takes nothing from a client but its controls.

mod connection;
mod heat;
mod input_buffer;
mod room;
mod rotation;
mod transport;

use std::io;
use std::net::SocketAddr;
use std::sync::mpsc::{self, Sender, TryRecvError};
use std::time::Duration;

use chicane_race::{Race, Replay};
use chicane_system::{Stopwatch, Task, sleep};
#[cfg(test)]
pub(super) use input_buffer::InputBuffer;
use room::Room;
pub use rotation::{Rivals, Rotation, ServerOptions};
use transport::{Arrival, ServerTransport};

use super::channels::Channel;
use super::message::FromServer;
use crate::limits::POLL;

/// Between sends, when no new batch prompts one.
const SEND_INTERVAL: Duration = Duration::from_millis(56);
/// A last word is said so many times, since nobody waits to hear that it has arrived.
const FAREWELLS: usize = 4;

/// Runs a lobby and its races on one socket.
pub struct Server {
    transport: ServerTransport,
    room: Room,
    /// Since the server opened.
    clock: Duration,
    sent_at: Duration,
}

impl Server {
    /// An empty password is none.
    pub fn open(bind: SocketAddr, password: &str, rotation: Rotation) -> io::Result<Self> {
        let (transport, room) = (ServerTransport::open(bind, password)?, Room::new(rotation));
        Ok(Self { transport, room, clock: Duration::ZERO, sent_at: Duration::ZERO })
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
            Arrival::Came(address) => room.admit(id, address, now),
            Arrival::Packet(payload) => room.handle_message(id, payload, now),
            Arrival::Went => room.remove(id),
        });
        for (id, is_told) in room.drop_lost(now) {
            self.transport.disconnect(id, is_told);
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
    changes: Option<Sender<Rotation>>,
    thread: Option<Task<()>>,
}

impl Hosting {
    /// Runs `server` on a thread of its own.
    pub fn new(server: Server) -> Self {
        let (address, (changes, changed)) = (server.address(), mpsc::channel());
        let goes_on = move |server: &mut Server| {
            let change = changed.try_recv().map(|rotation| server.room.change(rotation));
            change != Err(TryRecvError::Disconnected)
        };
        // The host keeps the replay as any player does.
        let thread = Task::spawn("server", || server.run(goes_on, |_, _| {}));
        Self { address, changes: Some(changes), thread: Some(thread) }
    }

    /// From the next race.
    pub fn change(&self, rotation: Rotation) {
        if let Some(changes) = &self.changes {
            let _ = changes.send(rotation);
        }
    }
}

impl Drop for Hosting {
    fn drop(&mut self) {
        self.changes = None;
        self.thread.take().map(Task::join);
    }
}
