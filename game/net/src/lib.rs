//! Serves the Chicane program, and is not offered to others.
//!
//! Online races: the protocol, the lobby, the server and the client; and the players' end of the
//! leaderboards. `docs/online.md` tells how they work.

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod address;
pub mod boards;
mod bundle;
mod channels;
mod client;
mod delta;
mod discovery;
#[cfg(feature = "fuzz")]
pub mod fuzz;
mod handshake;
mod limits;
mod message;
mod parity;
mod server;
#[cfg(test)]
mod tests;

pub use address::{DEFAULT_PORT, addresses_of, parse_bind};
pub use client::{Client, ClientState, ConnectionStats, ConnectionStatus, Heat, Player, RaceSync};
pub use discovery::{Nearby, NearbyGame};
pub use limits::{LONGEST_CHAT, LONGEST_NAME, MOST_CARS, MOST_PLAYERS};
pub use message::{ChatLine, Lobby, Member, MemberStatus, Offer, Phase, RaceRules, Rivals};
pub use server::{Hosting, Order, Rotation, Server, ServerOptions, ServerStats};
