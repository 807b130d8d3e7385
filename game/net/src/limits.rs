//! The limits and times that both ends keep to.

use std::time::Duration;

use chicane_race::Replay;
use chicane_tracks::LARGEST_FIELD;

/// Of a player, in characters.
pub const LONGEST_NAME: usize = 12;
/// Who can drive in one race.
pub const MOST_PLAYERS: usize = LARGEST_FIELD;
/// Those who only watch included.
pub(crate) const MOST_MEMBERS: usize = MOST_PLAYERS + 8;
/// Of a line of chat, in characters.
pub const LONGEST_CHAT: usize = 80;
/// Only so many of a server's tracks can be voted for.
pub(crate) const LONGEST_BALLOT: usize = 64;
/// That a server can offer.
pub const MOST_CARS: usize = 32;
/// The server tells of the race so many ticks at a time: twenty times a second.
pub(crate) const BATCH_TICKS: usize = 6;
/// A player's controls change at most so many times in a batch, so a full field's fit one packet.
pub(crate) const CHANGES_A_BATCH: usize = BATCH_TICKS / 2;
/// A race ends when its replay would.
pub(crate) const MOST_BATCHES: usize = Replay::MOST_TICKS as usize / BATCH_TICKS;
/// A connection that is silent for this long has been lost.
pub(crate) const SILENCE: Duration = Duration::from_secs(5);
/// How long a dropped player's car is kept for them.
pub(crate) const GRACE: Duration = Duration::from_secs(30);
/// How often each end looks at its socket.
pub(crate) const POLL: Duration = Duration::from_millis(4);
/// The most datagrams that one look takes, so that a flood cannot hold up the race.
pub(crate) const MOST_AT_ONCE: usize = 1024;
/// Of one track or car with its files, in bytes.
pub(crate) const LARGEST_BUNDLE: usize = 64 << 20;
/// In bytes. renet would cut a longer message into slices, and it panics on a forged slice. So no
/// slice is sent or accepted, and `channels` cuts a long reliable message up itself.
pub(crate) const LONGEST_MESSAGE: usize = 1200;
