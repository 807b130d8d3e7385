//! Serves the Chicane program, and is not offered to others.
//!
//! Online races: the protocol, the lobby, the server and the client. `docs/online.md` tells how
//! they work.

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod address;
mod bundle;
mod channels;
mod client;
mod delta;
mod handshake;
mod limits;
mod message;
mod server;
#[cfg(test)]
mod tests;

pub use address::{DEFAULT_PORT, addresses_of, parse_bind};
pub use client::{Client, ClientState, ConnectionStats, ConnectionStatus, Heat, Player, RaceSync};
pub use limits::{LONGEST_NAME, MOST_CARS, MOST_PLAYERS};
pub use message::{Lobby, MemberStatus, Offer, Phase};
pub use server::{Hosting, Rivals, Rotation, Server, ServerOptions};
