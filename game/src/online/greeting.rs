//! The one exchange that is not encrypted. A client knocks, and the server says which version it
//! is and how to make the key that netcode's connect token is sealed with.
//!
//! The knock, the greeting's mark and its first two fields must never change: they are how
//! different versions tell each other so.

use std::net::{Ipv4Addr, SocketAddr};

use renetcode::NETCODE_KEY_BYTES;
use serde::{Deserialize, Serialize};

use super::message::{encode, tidy};

/// No netcode packet begins with this byte.
const KNOCK_MARK: &[u8] = b"\xffChicane?";
const GREETING_MARK: &[u8] = b"\xffChicane!";
/// Longer than a greeting, so that a forged sender gains nothing by it.
const KNOCK_BYTES: usize = 128;
const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Goes up with any change to the messages, the physics or the rivals within one version.
pub(super) const PROTOCOL: u64 = 2;
/// What a connect token names as its server, which behind a router cannot know its own address.
pub(super) const ANY_SERVER: SocketAddr =
    SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);
/// How long a connect token lasts, in seconds.
pub(super) const TOKEN_LIFE: u64 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Greeting {
    pub(super) has_password: bool,
    /// New each time that a server starts.
    pub(super) salt: [u8; 16],
    /// Since it started, in seconds.
    pub(super) clock: u32,
}

pub(super) fn knock() -> Vec<u8> {
    let mut bytes = KNOCK_MARK.to_vec();
    bytes.resize(KNOCK_BYTES, 0);
    bytes
}

pub(super) fn is_knock(datagram: &[u8]) -> bool {
    datagram.len() >= KNOCK_BYTES && datagram.starts_with(KNOCK_MARK)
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
        let name = |version: &str, protocol| format!("{} (protocol {protocol})", tidy(version, 24));
        Some(Err(format!(
            "The server runs Chicane {}, and this is {}. Both need the same version",
            name(version, protocol),
            name(VERSION, PROTOCOL)
        )))
    }

    /// Slow on purpose, about 30 ms, to hold back whoever tries passwords against a captured token.
    pub(super) fn key(&self, password: &str) -> [u8; NETCODE_KEY_BYTES] {
        let mut key = [0; NETCODE_KEY_BYTES];
        if self.has_password {
            let hashed = argon2::Argon2::default().hash_password_into(
                password.as_bytes(),
                &self.salt,
                &mut key,
            );
            hashed.expect("the salt's and the key's lengths are within Argon2's limits");
        } else {
            key[..self.salt.len()].copy_from_slice(&self.salt);
        }
        key
    }
}
