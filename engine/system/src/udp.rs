//! The operating system's UDP sockets and interfaces.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, IoSliceMut};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::ops::Range;

use if_addrs::IfAddr;
use quinn_udp::{RecvMeta, Transmit, UdpSocketState};
use socket2::{Domain, Type};

use crate::Socket;

/// So many senders are remembered, and as many again from before them.
const SENDERS: usize = 4096;

pub(crate) fn open(own: SocketAddr, peer: Option<SocketAddr>) -> io::Result<Box<dyn Socket>> {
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

pub(crate) fn listen_for_broadcasts(port: u16) -> io::Result<Box<dyn Socket>> {
    let socket = socket2::Socket::new(Domain::IPV4, Type::DGRAM, None)?;
    socket.set_reuse_address(true)?;
    #[cfg(target_os = "macos")]
    socket.set_reuse_port(true)?;
    socket.bind(&SocketAddr::from((Ipv4Addr::UNSPECIFIED, port)).into())?;
    socket.set_nonblocking(true)?;
    Ok(Box::new(UdpSocket::from(socket)))
}

pub(crate) fn own_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let outward = interfaces.filter(|card| !card.is_loopback() && !card.is_link_local());
    outward.map(|card| card.ip()).collect()
}

pub(crate) fn local_networks() -> Vec<(Ipv4Addr, Ipv4Addr)> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let local = interfaces.filter_map(|card| match card.addr {
        IfAddr::V4(own) if own.ip.is_private() || own.ip.is_link_local() => {
            (own.prefixlen < 31).then(|| (own.ip, own.ip | !own.netmask))
        }
        _ => None,
    });
    local.collect()
}

/// A socket on every address of the machine. Left to itself, the system answers from the address
/// that its routes prefer, and a client that wrote to another one ignores the answer.
struct WildcardSocket {
    socket: UdpSocket,
    state: UdpSocketState,
    /// The own address that each sender wrote to: recent senders, and then earlier ones.
    sources: RefCell<[HashMap<SocketAddr, IpAddr>; 2]>,
    /// The system may hand over several datagrams at once, joined. The range is of those unread.
    inbox: RefCell<(Vec<u8>, RecvMeta, Range<usize>)>,
}

impl WildcardSocket {
    /// Where the system cannot say which address was written to, it is the plain socket.
    fn around(socket: UdpSocket) -> Box<dyn Socket> {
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
