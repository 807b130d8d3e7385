//! The server's sockets: greetings, netcode's handshake, and its encryption.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::time::Duration;

use chicane_system::{Socket, network};
use renetcode2::{
    NETCODE_MAX_PACKET_BYTES, NetcodeServer, ServerAuthentication, ServerConfig, ServerResult,
    ServerSocketConfig, generate_random_bytes,
};

use super::FAREWELLS;
use crate::channels::{is_well_formed, token_expiry};
use crate::discovery::Beacon;
use crate::handshake::{ANY_SERVER, Carrier, Greeting, PROTOCOL, TOKEN_LIFE, is_probe};
use crate::limits::{MOST_AT_ONCE, MOST_MEMBERS};

/// Requests to connect that are looked at in a second, on each socket. With a token's short life,
/// this bounds the handshakes that can be left half done.
const REQUEST_RATE: f32 = 100.0;
const CARRIERS: [Carrier; 2] = [Carrier::Udp, Carrier::WebSocket];

pub(super) enum Arrival<'a> {
    Came(Carrier, SocketAddr),
    Packet(&'a [u8]),
    Went,
}

/// One for each carrier that is in use.
struct Sockets(Vec<Box<dyn Socket>>);

impl Sockets {
    /// A datagram that cannot be sent is as one that is lost.
    fn send(&self, socket: usize, datagram: &[u8], to: SocketAddr) {
        _ = self.0[socket].send(datagram, Some(to));
    }

    fn act_on(&self, result: ServerResult, take: &mut impl FnMut(u64, Arrival)) {
        match result {
            ServerResult::PacketToSend { socket_id, addr, payload }
            | ServerResult::ConnectionAccepted { socket_id, addr, payload, .. }
            | ServerResult::ConnectionDenied { socket_id, addr, payload: Some(payload) } => {
                self.send(socket_id, payload, addr)
            }
            ServerResult::Payload { client_id, payload } => {
                take(client_id, Arrival::Packet(payload))
            }
            ServerResult::ClientConnected { client_id, socket_id, addr, payload, .. } => {
                self.send(socket_id, payload, addr);
                let address = SocketAddr::new(addr.ip().to_canonical(), addr.port());
                take(client_id, Arrival::Came(CARRIERS[socket_id], address));
            }
            ServerResult::ClientDisconnected { client_id, .. } => take(client_id, Arrival::Went),
            ServerResult::None
            | ServerResult::Error { .. }
            | ServerResult::ConnectionDenied { .. } => {}
        }
    }
}

pub(super) struct ServerTransport {
    pub(super) address: SocketAddr,
    pub(super) greeting: Greeting,
    sockets: Sockets,
    netcode: Box<NetcodeServer>,
    requests_left: [f32; CARRIERS.len()],
}

impl ServerTransport {
    pub(super) fn open(bind: SocketAddr, password: &str) -> io::Result<Self> {
        let socket = network().open(bind, None)?;
        let greeting = Greeting {
            has_password: !password.is_empty(),
            salt: generate_random_bytes(),
            clock: 0,
        };
        let netcode = Box::new(NetcodeServer::new(ServerConfig {
            current_time: Duration::ZERO,
            max_token_lifetime: TOKEN_LIFE as u16,
            max_clients: MOST_MEMBERS,
            protocol_id: PROTOCOL,
            sockets: CARRIERS.map(|_| ServerSocketConfig::new(vec![ANY_SERVER])).into(),
            authentication: ServerAuthentication::Secure { private_key: greeting.key(password) },
        }));
        let (address, requests_left) = (socket.address()?, [REQUEST_RATE; _]);
        Ok(Self { address, greeting, sockets: Sockets(vec![socket]), netcode, requests_left })
    }

    pub(super) fn take_web_sockets(&mut self, socket: Box<dyn Socket>) {
        self.sockets.0.truncate(Carrier::WebSocket as usize);
        self.sockets.0.push(socket);
    }

    /// Hands on what has come, with the number of the connection that it came by.
    pub(super) fn receive(&mut self, elapsed: Duration, mut take: impl FnMut(u64, Arrival)) {
        self.netcode.update(elapsed);
        self.greeting.clock = self.netcode.current_time().as_secs() as u32;
        for left in &mut self.requests_left {
            *left = (*left + REQUEST_RATE * elapsed.as_secs_f32()).min(REQUEST_RATE);
        }
        (0..self.sockets.0.len()).for_each(|socket| self.drain(socket, &mut take));
        for (slot, id) in self.netcode.clients_id_with_slots() {
            self.sockets.act_on(self.netcode.update_client(slot, id), &mut take);
            self.sockets.act_on(self.netcode.generate_client_ping(slot, id), &mut take);
        }
    }

    fn drain(&mut self, socket: usize, take: &mut impl FnMut(u64, Arrival)) {
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
        for _ in 0..MOST_AT_ONCE {
            let (datagram, sender) = match self.sockets.0[socket].receive(&mut buffer) {
                Ok((length, sender)) => (&mut buffer[..length], sender),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Windows reports an oversized datagram, or a client that has gone, in this way.
                Err(_) => continue,
            };
            if is_probe(datagram) {
                self.sockets.send(socket, &self.greeting.to_bytes(), sender);
            } else if is_well_formed(datagram) && self.may_ask(socket, datagram) {
                self.sockets.act_on(self.netcode.process_packet(socket, sender, datagram), take);
            }
        }
    }

    fn may_ask(&mut self, socket: usize, datagram: &[u8]) -> bool {
        let Some(expiry) = token_expiry(datagram) else { return true };
        let left = &mut self.requests_left[socket];
        let may = *left >= 1.0 && expiry <= u64::from(self.greeting.clock) + TOKEN_LIFE;
        *left -= f32::from(u8::from(may));
        may
    }

    pub(super) fn send(&mut self, id: u64, packets: &[Vec<u8>]) {
        let slot = self.netcode.clients_id_iter_with_slots().find(|client| client.1 == id);
        let Some((slot, _)) = slot else { return };
        for packet in packets {
            if let Ok((socket, to, sealed)) = self.netcode.generate_payload_packet(slot, id, packet)
            {
                self.sockets.send(socket, sealed, to);
            }
        }
    }

    pub(super) fn broadcast(&self, beacon: &Beacon) {
        beacon.broadcast(&*self.sockets.0[Carrier::Udp as usize], self.address.ip());
    }

    /// One who is not told tries again.
    pub(super) fn disconnect(&mut self, id: u64, is_told: bool) {
        if let ServerResult::ClientDisconnected { socket_id, addr, payload: Some(farewell), .. } =
            self.netcode.disconnect(id)
            && is_told
        {
            (0..FAREWELLS).for_each(|_| self.sockets.send(socket_id, farewell, addr));
        }
    }
}
