//! The one exchange that is not encrypted. A client sends a probe, and the server says which version it
//! is and how to make the key that netcode's connect token is sealed with.
//!
//! The probe, the greeting's mark and its first two fields must never change: they are how
//! different versions tell each other so.

use std::net::{Ipv4Addr, SocketAddr};

use chicane_content::tr;
use renetcode2::NETCODE_KEY_BYTES;
use serde::{Deserialize, Serialize};

use super::message::{encode, sanitise};

/// No netcode packet begins with this byte.
const PROBE_MARK: &[u8] = b"\xffChicane?";
const GREETING_MARK: &[u8] = b"\xffChicane!";
/// Longer than a greeting, so that a forged sender gains nothing by it.
const PROBE_BYTES: usize = 128;
pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Goes up with any change to the messages, the physics or the rivals within one version.
pub(super) const PROTOCOL: u64 = 6;
/// What a connect token names as its server, which behind a router cannot know its own address.
pub(super) const ANY_SERVER: SocketAddr =
    SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);
/// How long a connect token lasts, in seconds.
pub(super) const TOKEN_LIFE: u64 = 12;

/// How a player's datagrams travel. netcode numbers a server's sockets, and a token names its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Carrier {
    Udp,
    WebSocket,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Greeting {
    pub(super) has_password: bool,
    /// New each time that a server starts.
    pub(super) salt: [u8; 16],
    /// Since it started, in seconds.
    pub(super) clock: u32,
}

pub(super) fn probe() -> Vec<u8> {
    let mut bytes = PROBE_MARK.to_vec();
    bytes.resize(PROBE_BYTES, 0);
    bytes
}

pub(super) fn is_probe(datagram: &[u8]) -> bool {
    datagram.len() >= PROBE_BYTES && datagram.starts_with(PROBE_MARK)
}

impl Greeting {
    pub(super) fn to_bytes(self) -> Vec<u8> {
        [GREETING_MARK, &encode(&(VERSION, PROTOCOL, self))].concat()
    }

    /// None if it is no greeting, and an error if it is another version's.
    pub(super) fn from_bytes(datagram: &[u8]) -> Option<Result<Self, String>> {
        let body = datagram.strip_prefix(GREETING_MARK)?;
        let ((version, protocol), rest) = postcard::take_from_bytes::<(&str, u64)>(body).ok()?;
        if (version, protocol) == (VERSION, PROTOCOL) {
            return postcard::from_bytes(rest).ok().map(Ok);
        }
        let theirs = tr!("net-version", version = sanitise(version, 24), protocol = protocol);
        let ours = tr!("net-version", version = VERSION, protocol = PROTOCOL);
        Some(Err(tr!("net-other-version", theirs = theirs, ours = ours)))
    }

    /// Slow on purpose, about 30 ms, to hold back whoever tries passwords against a captured token.
    pub(super) fn key(&self, password: &str) -> [u8; NETCODE_KEY_BYTES] {
        let mut key = [0; NETCODE_KEY_BYTES];
        if self.has_password {
            let argon2 = argon2::Argon2::default();
            let hashed = argon2.hash_password_into(password.as_bytes(), &self.salt, &mut key);
            hashed.expect("the salt's and the key's lengths are within Argon2's limits");
        } else {
            key[..self.salt.len()].copy_from_slice(&self.salt);
        }
        key
    }
}
