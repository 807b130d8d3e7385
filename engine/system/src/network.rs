//! Sockets, addresses and requests to the web.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs, UdpSocket};

use if_addrs::IfAddr;
use socket2::{Domain, Type};

use crate::socket::{Socket, WildcardSocket};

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
        let socket = socket2::Socket::new(Domain::for_address(own), Type::DGRAM, None)?;
        if own.is_ipv6() && own.ip().is_unspecified() {
            // Windows's default is the other way, and OpenBSD has no choice.
            _ = socket.set_only_v6(false);
        }
        socket.bind(&own.into())?;
        socket.set_nonblocking(true)?;
        let socket = UdpSocket::from(socket);
        match peer {
            Some(peer) => socket.connect(peer)?,
            None => _ = socket.set_broadcast(true),
        }
        let is_wildcard = peer.is_none() && own.ip().is_unspecified();
        Ok(if is_wildcard { WildcardSocket::around(socket) } else { Box::new(socket) })
    }

    /// Opens a socket that hears IPv4 broadcasts to a port, which other programs may hear too.
    fn hear_broadcasts(&self, port: u16) -> io::Result<Box<dyn Socket>> {
        let socket = socket2::Socket::new(Domain::IPV4, Type::DGRAM, None)?;
        socket.set_reuse_address(true)?;
        #[cfg(target_os = "macos")]
        socket.set_reuse_port(true)?;
        socket.bind(&SocketAddr::from((Ipv4Addr::UNSPECIFIED, port)).into())?;
        socket.set_nonblocking(true)?;
        Ok(Box::new(UdpSocket::from(socket)))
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
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        let outward = interfaces.filter(|card| !card.is_loopback() && !card.is_link_local());
        outward.map(|card| card.ip()).collect()
    }

    /// For each private IPv4 network that this machine is on: its own address, and the network's
    /// broadcast address.
    fn local_networks(&self) -> Vec<(Ipv4Addr, Ipv4Addr)> {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        let local = interfaces.filter_map(|card| match card.addr {
            IfAddr::V4(own) if own.ip.is_private() || own.ip.is_link_local() => {
                (own.prefixlen < 31).then(|| (own.ip, own.ip | !own.netmask))
            }
            _ => None,
        });
        local.collect()
    }
}
