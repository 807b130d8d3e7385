//! The server: it runs the physics and the rules, and takes nothing from a client but its controls.

mod door;
mod guest;
mod heat;
mod inbox;
mod programme;
mod room;

use std::io;
use std::net::SocketAddr;
use std::sync::mpsc::{self, Sender, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use chicane_race::{Race, Replay};

use super::POLL;
use super::link::Lane;
use super::message::FromServer;
use door::{Arrival, Door};
#[cfg(test)]
pub(super) use inbox::Inbox;
pub(crate) use programme::{Programme, Rivals, Terms};
use room::Room;

/// Between sends, when no new batch prompts one.
const SEND_INTERVAL: Duration = Duration::from_millis(56);
/// A last word is said so many times, since nobody waits to hear that it has arrived.
const FAREWELLS: usize = 4;

pub(crate) struct Server {
    door: Door,
    room: Room,
    /// Since the server opened.
    clock: Duration,
    sent_at: Duration,
}

impl Server {
    /// An empty password is none.
    pub(crate) fn open(bind: SocketAddr, password: &str, programme: Programme) -> io::Result<Self> {
        let (door, room) = (Door::open(bind, password)?, Room::new(programme));
        Ok(Self { door, room, clock: Duration::ZERO, sent_at: Duration::ZERO })
    }

    pub(crate) fn address(&self) -> SocketAddr {
        self.door.address
    }

    /// Serves until `goes_on` says no, or the programme's races are run. Each race that ends, or
    /// is cut short, goes to `keep`.
    pub(crate) fn run(
        mut self,
        mut goes_on: impl FnMut(&mut Self) -> bool,
        mut keep: impl FnMut(&Race, Replay),
    ) {
        let opened = Instant::now();
        while goes_on(&mut self) && !self.room.is_done(self.clock) {
            if let Some((race, replay)) = self.turn(opened.elapsed()) {
                keep(&race, replay);
            }
            thread::sleep(POLL);
        }
        for _ in 0..FAREWELLS {
            self.room
                .guests
                .iter_mut()
                .for_each(|it| it.link.send(Lane::Flash, &FromServer::Closing));
            self.send();
        }
        self.room.cut_short().into_iter().for_each(|(race, replay)| keep(&race, replay));
    }

    /// Does all that is due by `now`. Returns a race that has just ended.
    pub(super) fn turn(&mut self, now: Duration) -> Option<(Race, Replay)> {
        let (elapsed, room) = (now - std::mem::replace(&mut self.clock, now), &mut self.room);
        room.guests.iter_mut().for_each(|guest| guest.pass_time(elapsed));
        self.door.receive(elapsed, |id, arrival| match arrival {
            Arrival::Came(address) => room.admit(id, address, now),
            Arrival::Packet(payload) => room.hear(id, payload, now),
            Arrival::Went => room.see_off(id),
        });
        for (id, is_told) in room.expel(now) {
            self.door.turn_away(id, is_told);
        }
        let (has_news, ended) = room.advance(now);
        if has_news || now >= self.sent_at + SEND_INTERVAL {
            room.tell(now);
            self.send();
        }
        ended
    }

    fn send(&mut self) {
        self.sent_at = self.clock;
        for guest in &mut self.room.guests {
            self.door.send(guest.id, &guest.link.packets_to_send());
        }
    }
}

/// A server on a thread of its own, which closes when this is dropped.
pub(crate) struct Hosting {
    pub(crate) address: SocketAddr,
    changes: Option<Sender<Programme>>,
    thread: Option<JoinHandle<()>>,
}

impl Hosting {
    pub(crate) fn new(server: Server) -> Self {
        let (address, (changes, changed)) = (server.address(), mpsc::channel());
        let goes_on = move |server: &mut Server| {
            let change = changed.try_recv().map(|programme| server.room.change(programme));
            change != Err(TryRecvError::Disconnected)
        };
        // The host keeps the replay as any player does.
        let thread = thread::spawn(|| server.run(goes_on, |_, _| {}));
        Self { address, changes: Some(changes), thread: Some(thread) }
    }

    /// From the next race.
    pub(crate) fn change(&self, programme: Programme) {
        if let Some(changes) = &self.changes {
            let _ = changes.send(programme);
        }
    }
}

impl Drop for Hosting {
    fn drop(&mut self) {
        self.changes = None;
        self.thread.take().map(JoinHandle::join);
    }
}
