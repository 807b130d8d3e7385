//! Who is on the server, and when they race.

use std::net::SocketAddr;
use std::time::Duration;

use chicane_race::{Race, Replay};
use log::{info, warn};

use super::Programme;
use super::guest::Guest;
use super::heat::Heat;
use crate::line_up::RIVALS;
use crate::online::message::{FromClient, Lobby, Member, Phase, RaceNumber, Standing, Wish};
use crate::online::{MOST_PLAYERS, SILENCE};

/// Once most are ready, the rest have this long.
const LAST_CALL: Duration = Duration::from_secs(30);
/// After its last race, the server stays for this long at most, until all have heard how it ended.
const CLOSING_TIME: Duration = Duration::from_secs(10);
/// The rest of a packet is passed over. An honest client sends two.
const MESSAGES_A_PACKET: usize = 4;

pub(super) struct Room {
    pub(super) guests: Vec<Guest>,
    programme: Programme,
    next_race: RaceNumber,
    /// It stays after its end, for those who have yet to hear all of it.
    heat: Option<Heat>,
    starts_at: Option<Duration>,
}

impl Room {
    pub(super) fn new(programme: Programme) -> Self {
        Self { guests: Vec::new(), programme, next_race: 0, heat: None, starts_at: None }
    }

    pub(super) fn change(&mut self, programme: Programme) {
        self.programme = programme;
    }

    pub(super) fn admit(&mut self, id: u64, address: SocketAddr, now: Duration) {
        self.guests.push(Guest::new(id, address, now));
    }

    pub(super) fn hear(&mut self, id: u64, payload: &[u8], now: Duration) {
        let Some(index) = self.guests.iter().position(|it| it.id == id) else { return };
        self.guests[index].take_packet(payload, now);
        let messages: Vec<_> = std::iter::from_fn(|| self.guests[index].link.receive()).collect();
        for bytes in messages.into_iter().take(MESSAGES_A_PACKET) {
            match (FromClient::decode(&bytes), &mut self.heat) {
                (Some(FromClient::Wish(wish)), _) => self.hear_wish(index, wish),
                (Some(FromClient::Inputs(inputs)), Some(heat)) => {
                    heat.hear(&mut self.guests[index], &inputs, now)
                }
                _ => {}
            }
        }
    }

    fn hear_wish(&mut self, index: usize, wish: Wish) {
        if self.guests[index].has_spoken() {
            // Who it is stays as it first said.
            let old = &mut self.guests[index].wish;
            if wish.serial > old.serial {
                *old = Wish { name: std::mem::take(&mut old.name), ticket: old.ticket, ..wish };
            }
            return;
        }
        let others = self.guests.iter().filter(|it| it.wish.ticket != wish.ticket);
        let taken: Vec<_> = others.map(|it| it.name.as_str()).chain(RIVALS).collect();
        let stem = if wish.name.is_empty() { "Player" } else { &wish.name };
        let mut names =
            [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
        let name = names.find(|it| !taken.contains(&it.as_str())).unwrap_or_default();
        let guest = &mut self.guests[index];
        info!("{name} joined from {}", guest.address);
        (guest.name, guest.wish) = (name, wish);
    }

    pub(super) fn see_off(&mut self, id: u64) {
        for guest in self.guests.extract_if(.., |it| it.id == id).filter(Guest::has_spoken) {
            info!("{} left", guest.name);
        }
        self.heat.iter_mut().for_each(|heat| heat.vacate(id, true));
    }

    /// Drops the connections that are silent, broken or replaced. Returns each one's number, and
    /// whether it is to be told.
    pub(super) fn expel(&mut self, now: Duration) -> Vec<(u64, bool)> {
        let mut expelled = Vec::new();
        for (index, guest) in self.guests.iter().enumerate() {
            let is_same = |it: &Guest| it.has_spoken() && it.wish.ticket == guest.wish.ticket;
            let who =
                || if guest.has_spoken() { guest.name.clone() } else { guest.address.to_string() };
            if guest.link.is_broken() {
                warn!("{} was turned away for breaking the protocol", who());
            } else if now > guest.heard_at + SILENCE {
                info!("{} was lost", who());
            } else if !(guest.has_spoken() && self.guests[index + 1..].iter().any(is_same)) {
                continue;
            }
            expelled.push((guest.id, guest.link.is_broken()));
            self.heat.iter_mut().for_each(|heat| heat.vacate(guest.id, false));
        }
        self.guests.retain(|guest| expelled.iter().all(|it| it.0 != guest.id));
        expelled
    }

    /// Returns whether there is a new batch, and a race that has just ended.
    pub(super) fn advance(&mut self, now: Duration) -> (bool, Option<(Race, Replay)>) {
        let Some(heat) = self.heat.as_mut().filter(|it| it.ended_at().is_none()) else {
            self.call_race_if_due(now);
            return (false, None);
        };
        self.guests.iter().filter(|it| it.has_spoken()).for_each(|guest| heat.offer_seat(guest));
        let batches = heat.batches.len();
        let ended = heat.advance(&self.guests, now);
        (heat.batches.len() > batches, ended)
    }

    fn is_ready(&self, guest: &Guest) -> bool {
        guest.wish.ready_for == Some(self.next_race)
    }

    /// How many are ready, and how many must be.
    fn readiness(&self) -> (usize, usize) {
        let present = self.guests.iter().filter(|it| it.has_spoken()).count();
        let needed = self.programme.terms.players.unwrap_or(present.clamp(1, MOST_PLAYERS));
        (self.guests.iter().filter(|it| self.is_ready(it)).count(), needed)
    }

    fn has_run_all(&self) -> bool {
        self.programme.terms.races.is_some_and(|races| self.next_race >= races)
    }

    fn call_race_if_due(&mut self, now: Duration) {
        let (ready, needed) = self.readiness();
        // The first to come, who is the host if there is one, has the casting vote.
        let vote = usize::from(self.guests.first().is_some_and(|it| self.is_ready(it)));
        let has_most = self.programme.terms.players.is_none() && 2 * ready + vote > needed;
        self.starts_at = has_most.then(|| self.starts_at.unwrap_or(now + LAST_CALL));
        if self.has_run_all() || ready < needed && self.starts_at.is_none_or(|it| now < it) {
            return;
        }
        let mut players: Vec<_> =
            self.guests.iter().filter(|it| self.is_ready(it)).take(MOST_PLAYERS).collect();
        fastrand::shuffle(&mut players);
        let (race, named) = (self.next_race, players.iter().map(|it| (it.name.as_str(), &it.wish)));
        let grid = self.programme.grid(race, &named.collect::<Vec<_>>(), fastrand::u64(..));
        info!(
            "Race {} is called: {}, with {} of {} cars driven by players",
            race + 1,
            grid.track.title,
            players.len(),
            grid.entries.len()
        );
        self.heat =
            Some(Heat::new(grid, self.programme.stock(race).cloned().collect(), &players, now));
        (self.next_race, self.starts_at) = (race + 1, None);
    }

    /// Queues for each guest what it does not know yet.
    pub(super) fn tell(&mut self, now: Duration) {
        let running = self.heat.as_ref().filter(|it| it.ended_at().is_none());
        let (offer, (ready, needed)) = (self.programme.offer(self.next_race), self.readiness());
        let phase = match self.starts_at {
            _ if running.is_some() => Phase::Racing,
            Some(at) => Phase::Starting(at.saturating_sub(now).as_secs() as u8 + 1),
            None => Phase::Waiting(needed.saturating_sub(ready) as u8),
        };
        let member = |guest: &Guest| Member {
            name: guest.name.clone(),
            car: self.programme.car_for(&guest.wish) as u8,
            standing: match running.and_then(|heat| heat.seat_of(guest.id)) {
                Some(_) => Standing::Racing,
                None if self.is_ready(guest) => Standing::Ready,
                None => Standing::Idle,
            },
            ping_ms: guest.link.round_trip().as_millis().min(9999) as u16,
        };
        let members: Vec<_> = self.guests.iter().filter(|it| it.has_spoken()).map(member).collect();
        for (own, guest) in (0..).zip(self.guests.iter_mut().filter(|it| it.has_spoken())) {
            guest.tell_offer(&offer);
            if let Some(heat) = running {
                guest.tell_start(&heat.grid, heat.seat_of(guest.id).map(|it| it as u8));
            }
            guest.tell_lobby(
                Lobby { next_race: self.next_race, phase, members: members.clone(), own },
                now,
            );
            self.heat.iter().for_each(|heat| guest.tell_batches(heat.grid.race, &heat.batches));
            guest.send_pieces(
                self.programme
                    .stock(self.next_race)
                    .chain(self.heat.iter().flat_map(|it| &it.stock)),
            );
        }
    }

    /// Whether the programme's races are run, and all have heard how the last one ended.
    pub(super) fn is_done(&self, now: Duration) -> bool {
        let Some((heat, ended_at)) = self.heat.as_ref().and_then(|it| Some((it, it.ended_at()?)))
        else {
            return false;
        };
        let lacks =
            |it: &Guest| it.batches_of(heat.grid.race).is_some_and(|has| has < heat.batches.len());
        self.has_run_all() && (now > ended_at + CLOSING_TIME || !self.guests.iter().any(lacks))
    }

    pub(super) fn cut_short(&mut self) -> Option<(Race, Replay)> {
        self.heat.as_mut()?.end(Duration::ZERO)
    }
}
