//! Datagram sockets.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, IoSliceMut};
use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::ops::Range;

use quinn_udp::{RecvMeta, Transmit, UdpSocketState};

/// So many senders are remembered, and as many again from before them.
const SENDERS: usize = 4096;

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

/// A socket on every address of the machine. Left to itself, the system answers from the address
/// that its routes prefer, and a client that wrote to another one ignores the answer.
pub(crate) struct WildcardSocket {
    socket: UdpSocket,
    state: UdpSocketState,
    /// The own address that each sender wrote to: recent senders, and then earlier ones.
    sources: RefCell<[HashMap<SocketAddr, IpAddr>; 2]>,
    /// The system may hand over several datagrams at once, joined. The range is of those unread.
    inbox: RefCell<(Vec<u8>, RecvMeta, Range<usize>)>,
}

impl WildcardSocket {
    /// Where the system cannot say which address was written to, it is the plain socket.
    pub(crate) fn around(socket: UdpSocket) -> Box<dyn Socket> {
        let Ok(state) = UdpSocketState::new((&socket).into()) else { return Box::new(socket) };
        let inbox = RefCell::new((vec![0; 1 << 16], RecvMeta::default(), 0..0));
        Box::new(Self { socket, state, sources: RefCell::default(), inbox })
    }
}

impl Socket for WildcardSocket {
    fn send(&self, datagram: &[u8], to: Option<SocketAddr>) -> io::Result<usize> {
        let destination = to.ok_or(io::ErrorKind::NotConnected)?;
        let src_ip = self.sources.borrow().iter().find_map(|map| map.get(&destination).copied());
        let transmit =
            Transmit { destination, ecn: None, contents: datagram, segment_size: None, src_ip };
        self.state.try_send((&self.socket).into(), &transmit).map(|()| datagram.len())
    }

    fn receive(&self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        let (bytes, meta, unread) = &mut *self.inbox.borrow_mut();
        if Range::is_empty(unread) {
            let (parts, metas) = (&mut [IoSliceMut::new(bytes)], std::slice::from_mut(meta));
            self.state.recv((&self.socket).into(), parts, metas)?;
            *unread = 0..meta.len;
            let [recent, earlier] = &mut *self.sources.borrow_mut();
            if recent.len() >= SENDERS {
                *earlier = std::mem::take(recent);
            }
            recent.extend(meta.dst_ip.map(|own| (meta.addr, own)));
        }
        let datagram = &bytes[unread.clone()][..unread.len().min(meta.stride.max(1))];
        unread.start += datagram.len();
        let length = datagram.len().min(buffer.len());
        buffer[..length].copy_from_slice(&datagram[..length]);
        Ok((length, meta.addr))
    }

    fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }
}
