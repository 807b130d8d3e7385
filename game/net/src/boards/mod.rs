//! The leaderboards as both ends know them: the answers, the limits, the keys, and a client.
//! `docs/leaderboards.md` has the routes.

mod answers;
mod client;
mod key;

use chicane_physics::TICK_RATE;

pub use answers::{Board, BoardLap, Catalogue, Content, Posted, Refusal};
pub use client::{BoardClient, BoardError};
pub use key::{DriverKey, KEY_HEADER, PublicKey, SIGNATURE_HEADER};

/// Of a posted replay, in bytes: as it is sent, and unpacked.
pub const LARGEST_POST: usize = 4 << 20;
/// See [`LARGEST_POST`].
pub const LARGEST_UNPACKED: u64 = 16 << 20;
/// Of a posted replay: twenty minutes, which take about two seconds to prove.
pub const MOST_TICKS: u64 = 20 * 60 * TICK_RATE as u64;
