//! Online races. docs/online.md tells how they work.

mod address;
mod client;
mod greeting;
mod link;
mod message;
mod parcel;
mod runs;
mod server;
#[cfg(test)]
mod tests;

use std::time::Duration;

use chicane_race::Replay;

pub(crate) use address::{USUAL_PORT, addresses_of, parse_bind};
pub(crate) use client::{Client, Follower, Heat, Player, Progress, Reception, View};
pub(crate) use message::{Lobby, Offer, Phase, Standing};
pub(crate) use parcel::Parcel;
pub(crate) use server::{Hosting, Programme, Rivals, Server, Terms};

pub(crate) const MOST_PLAYERS: usize = 16;
/// Those who only watch included.
const MOST_MEMBERS: usize = 24;
/// That a server can offer.
pub(crate) const MOST_CARS: usize = 32;
/// The server tells of the race so many ticks at a time: twenty times a second.
const BATCH_TICKS: usize = 6;
/// A race ends when its replay would.
const MOST_BATCHES: usize = Replay::MOST_TICKS as usize / BATCH_TICKS;
/// A connection that is silent for this long has been lost.
const SILENCE: Duration = Duration::from_secs(5);
/// How long a dropped player's car is kept for them.
const GRACE: Duration = Duration::from_secs(30);
/// How often each end looks at its socket.
const POLL: Duration = Duration::from_millis(4);
/// The most datagrams that one look takes, so that a flood cannot hold up the race.
const MOST_AT_ONCE: usize = 1024;
