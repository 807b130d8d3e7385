//! Games on the local network. Each server broadcasts a beacon, and players only listen.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use chicane_system::{Socket, network, now};
use serde::{Deserialize, Serialize};

use crate::handshake::{PROTOCOL, VERSION};
use crate::limits::MOST_AT_ONCE;
use crate::message::{LONGEST_TITLE, encode, sanitise};

const PORT: u16 = 24419;
const MARK: &[u8] = b"\xffChicane@";
pub(crate) const BEACON_INTERVAL: Duration = Duration::from_secs(1);
/// A game is listed for this long after its last beacon.
const LIFE: Duration = Duration::from_secs(4);
const MOST_LISTED: usize = 32;

#[derive(Serialize, Deserialize)]
pub(crate) struct Beacon {
    /// Tells one server on two networks from two servers.
    pub(crate) id: u64,
    pub(crate) name: String,
    pub(crate) track: String,
    pub(crate) members: u8,
    pub(crate) has_password: bool,
}

impl Beacon {
    /// To each private network that `socket` listens on. One on loopback sends nothing.
    pub(crate) fn broadcast(&self, socket: &dyn Socket, bound: IpAddr) {
        let datagram = [MARK, &encode(&(VERSION, PROTOCOL, self))].concat();
        let mut networks = network().local_networks();
        networks.retain(|&(own, _)| bound.is_unspecified() || bound == own);
        for (_, all) in networks {
            let all: IpAddr =
                if bound.is_ipv6() { all.to_ipv6_mapped().into() } else { all.into() };
            _ = socket.send(&datagram, Some((all, PORT).into()));
        }
    }

    /// Another version's is none, since its game could not be joined.
    pub(crate) fn from_bytes(datagram: &[u8]) -> Option<Self> {
        let (version, protocol, beacon): (&str, u64, _) =
            postcard::from_bytes(datagram.strip_prefix(MARK)?).ok()?;
        ((version, protocol) == (VERSION, PROTOCOL)).then_some(beacon)
    }
}

/// A server on the local network, as it describes itself.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NearbyGame {
    /// Its own, or its host's.
    pub name: String,
    /// To join it at.
    pub address: SocketAddr,
    /// The title of its next race's.
    pub track: String,
    /// Watchers included.
    pub players: u8,
    /// Whether it asks for one.
    pub has_password: bool,
    #[serde(skip)]
    id: u64,
    #[serde(skip)]
    heard_at: Duration,
}

/// Listens for games, and sends nothing.
pub struct Nearby {
    socket: Box<dyn Socket>,
    games: Vec<NearbyGame>,
}

impl Nearby {
    /// Fails where there is no UDP, or another program has the port to itself.
    pub fn listen() -> std::io::Result<Self> {
        Ok(Self { socket: network().listen_for_broadcasts(PORT)?, games: Vec::new() })
    }

    /// In the order in which they were first heard.
    pub fn games(&self) -> &[NearbyGame] {
        &self.games
    }

    /// Takes in the beacons that have come. It never waits.
    pub fn update(&mut self) {
        let (heard_at, mut buffer) = (now(), [0; 1024]);
        self.games.retain(|game| heard_at < game.heard_at + LIFE);
        for _ in 0..MOST_AT_ONCE {
            let Ok((length, address)) = self.socket.receive(&mut buffer) else { break };
            let Some(beacon) = Beacon::from_bytes(&buffer[..length]) else { continue };
            let Beacon { id, members: players, has_password, .. } = beacon;
            let [name, track] = [beacon.name, beacon.track].map(|it| sanitise(&it, LONGEST_TITLE));
            let game = NearbyGame { name, address, track, players, has_password, id, heard_at };
            match self.games.iter().position(|known| known.id == id) {
                Some(known) if self.games[known].address == address => self.games[known] = game,
                None if self.games.len() < MOST_LISTED => self.games.push(game),
                _ => {}
            }
        }
    }
}
