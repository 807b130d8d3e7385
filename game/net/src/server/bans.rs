//! Keeping a removed player out for a while.

use std::net::IpAddr;
use std::time::Duration;

use super::connection::Connection;

const BAN_TIME: Duration = Duration::from_secs(600);

/// It is on an address, since a name costs nothing to change.
struct Ban {
    address: IpAddr,
    ticket: [u8; 16],
    /// The tickets of those who were there already, who may share the address and have to reconnect.
    spared: Vec<[u8; 16]>,
    until: Duration,
}

#[derive(Default)]
pub(super) struct Bans(Vec<Ban>);

impl Bans {
    pub(super) fn add(&mut self, removed: &Connection, others: &[Connection], now: Duration) {
        self.0.retain(|ban| now < ban.until);
        self.0.push(Ban {
            address: removed.address.ip(),
            ticket: removed.request.ticket,
            spared: others.iter().map(|other| other.request.ticket).collect(),
            until: now + BAN_TIME,
        });
    }

    pub(super) fn keep_out(&self, address: IpAddr, ticket: [u8; 16], now: Duration) -> bool {
        self.0.iter().filter(|ban| now < ban.until).any(|ban| {
            ban.ticket == ticket || ban.address == address && !ban.spared.contains(&ticket)
        })
    }
}
