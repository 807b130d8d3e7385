//! Datagram sockets.

use std::io;
use std::net::{SocketAddr, UdpSocket};

/// A datagram socket that never blocks.
pub trait Socket: Send {
    /// Sends to an address or, with none, to the peer that the socket was opened for.
    fn send(&self, datagram: &[u8], to: Option<SocketAddr>) -> io::Result<usize>;

    /// The next datagram's length and sender, or [`io::ErrorKind::WouldBlock`].
    fn receive(&self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)>;

    /// Where it listens.
    fn address(&self) -> io::Result<SocketAddr>;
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
