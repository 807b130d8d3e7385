//! Sockets, addresses and requests to the web.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

use crate::{Socket, udp};

/// An HTTP request: a POST if it has a body, and otherwise a GET.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HttpRequest {
    /// With its scheme.
    pub url: String,
    /// Each name with its value.
    pub headers: Vec<(&'static str, String)>,
    /// What is posted.
    pub body: Option<Vec<u8>>,
    /// A longer answer is an error. In bytes.
    pub largest_answer: usize,
}

/// The way to other machines.
pub trait Network: Sync {
    /// Opens a socket at `own`. With a `peer`, it hears only that. With none, it may broadcast, it
    /// answers each sender from the address that they wrote to, and `[::]` takes IPv4 too.
    fn open(&self, own: SocketAddr, peer: Option<SocketAddr>) -> io::Result<Box<dyn Socket>> {
        udp::open(own, peer)
    }

    /// Opens a socket that hears IPv4 broadcasts to a port, which other programs may hear too.
    fn listen_for_broadcasts(&self, port: u16) -> io::Result<Box<dyn Socket>> {
        udp::listen_for_broadcasts(port)
    }

    /// Opens a `ws://` or `wss://` URL, which may take seconds. Each datagram is a binary message.
    /// A shell supplies this, so that only the program has to carry TLS.
    fn open_web_socket(&self, _url: &str) -> io::Result<Box<dyn Socket>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Waits for an answer's status and body. A shell supplies this too.
    fn fetch(&self, _request: &HttpRequest) -> io::Result<(u16, Vec<u8>)> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Looks up a host's name, which may take seconds. One that is unknown has no address.
    fn resolve(&self, host: &str, port: u16) -> Vec<SocketAddr> {
        (host, port).to_socket_addrs().into_iter().flatten().collect()
    }

    /// The addresses by which other machines may reach this one.
    fn own_addresses(&self) -> Vec<IpAddr> {
        udp::own_addresses()
    }

    /// For each private IPv4 network that this machine is on: its own address, and the network's
    /// broadcast address.
    fn local_networks(&self) -> Vec<(Ipv4Addr, Ipv4Addr)> {
        udp::local_networks()
    }
}
