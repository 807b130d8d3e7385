//! What stands for `udp.rs` in a web page, which has no UDP.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use crate::Socket;

pub(crate) fn open(_: SocketAddr, _: Option<SocketAddr>) -> io::Result<Box<dyn Socket>> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(crate) fn listen_for_broadcasts(_: u16) -> io::Result<Box<dyn Socket>> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(crate) fn own_addresses() -> Vec<IpAddr> {
    Vec::new()
}

pub(crate) fn local_networks() -> Vec<(Ipv4Addr, Ipv4Addr)> {
    Vec::new()
}
