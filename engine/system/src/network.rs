//! UDP sockets and addresses.

use std::io;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs, UdpSocket};

/// A datagram socket that never blocks.
pub trait Socket: Send {
    /// Sends to an address or, with none, to the peer that the socket was opened for.
    fn send(&self, datagram: &[u8], to: Option<SocketAddr>) -> io::Result<usize>;

    /// The next datagram's length and sender, or [`io::ErrorKind::WouldBlock`].
    fn receive(&self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)>;

    /// Where it listens.
    fn address(&self) -> io::Result<SocketAddr>;
}

/// The way to other machines.
pub trait Network: Sync {
    /// Opens a socket at `own`. With a `peer`, it hears only that.
    fn open(&self, own: SocketAddr, peer: Option<SocketAddr>) -> io::Result<Box<dyn Socket>> {
        let socket = UdpSocket::bind(own)?;
        peer.map_or(Ok(()), |peer| socket.connect(peer))?;
        socket.set_nonblocking(true)?;
        Ok(Box::new(socket))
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
}

impl Socket for UdpSocket {
    fn send(&self, datagram: &[u8], to: Option<SocketAddr>) -> io::Result<usize> {
        to.map_or_else(|| UdpSocket::send(self, datagram), |to| self.send_to(datagram, to))
    }

    fn receive(&self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        self.recv_from(buffer)
    }

    fn address(&self) -> io::Result<SocketAddr> {
        self.local_addr()
    }
}
