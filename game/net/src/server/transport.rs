//! The server's socket: greetings, netcode's handshake, and its encryption.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::time::Duration;

use chicane_system::{Socket, network};
use renetcode::{
    NETCODE_MAX_PACKET_BYTES, NetcodeServer, ServerAuthentication, ServerConfig, ServerResult,
    generate_random_bytes,
};

use super::FAREWELLS;
use crate::channels::{is_well_formed, token_expiry};
use crate::handshake::{ANY_SERVER, Greeting, PROTOCOL, TOKEN_LIFE, is_probe};
use crate::limits::{MOST_AT_ONCE, MOST_MEMBERS};

/// Requests to connect that are looked at in a second. With a token's short life, this bounds the
/// handshakes that can be left half done.
const REQUEST_RATE: f32 = 100.0;

pub(super) enum Arrival<'a> {
    Came(SocketAddr),
    Packet(&'a [u8]),
    Went,
}

pub(super) struct ServerTransport {
    pub(super) address: SocketAddr,
    socket: Box<dyn Socket>,
    netcode: Box<NetcodeServer>,
    greeting: Greeting,
    requests_left: f32,
    /// The connections made within a token's life, each with the second of its making. netcode
    /// would take a recording of one's handshake for a new one.
    spent: Vec<(u64, u32)>,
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
            max_clients: MOST_MEMBERS,
            protocol_id: PROTOCOL,
            public_addresses: vec![ANY_SERVER],
            authentication: ServerAuthentication::Secure { private_key: greeting.key(password) },
        }));
        Ok(Self {
            address: socket.address()?,
            socket,
            netcode,
            greeting,
            requests_left: REQUEST_RATE,
            spent: Vec::new(),
        })
    }

    /// Hands on what has come, with the number of the connection that it came by.
    pub(super) fn receive(&mut self, elapsed: Duration, mut take: impl FnMut(u64, Arrival)) {
        self.netcode.update(elapsed);
        self.greeting.clock = self.netcode.current_time().as_secs() as u32;
        self.requests_left =
            (self.requests_left + REQUEST_RATE * elapsed.as_secs_f32()).min(REQUEST_RATE);
        self.spent.retain(|it| u64::from(self.greeting.clock - it.1) <= TOKEN_LIFE + 1);
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
        for _ in 0..MOST_AT_ONCE {
            let (datagram, sender) = match self.socket.receive(&mut buffer) {
                Ok((length, sender)) => (&mut buffer[..length], sender),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Windows reports an oversized datagram, or a client that has gone, in this way.
                Err(_) => continue,
            };
            if is_probe(datagram) {
                let _ = self.socket.send(&self.greeting.to_bytes(), Some(sender));
            } else if is_well_formed(datagram) && self.may_ask(datagram) {
                let result = self.netcode.process_packet(sender, datagram);
                if let ServerResult::ClientConnected { client_id, .. } = result {
                    if self.spent.iter().any(|it| it.0 == client_id) {
                        self.disconnect(client_id, false);
                        continue;
                    }
                    self.spent.push((client_id, self.greeting.clock));
                }
                act_on(result, &*self.socket, &mut take);
            }
        }
        for id in self.netcode.clients_id() {
            act_on(self.netcode.update_client(id), &*self.socket, &mut take);
        }
    }

    fn may_ask(&mut self, datagram: &[u8]) -> bool {
        let Some(expiry) = token_expiry(datagram) else { return true };
        let may =
            self.requests_left >= 1.0 && expiry <= u64::from(self.greeting.clock) + TOKEN_LIFE;
        self.requests_left -= f32::from(u8::from(may));
        may
    }

    /// A datagram that cannot be sent is as one that is lost.
    pub(super) fn send(&mut self, id: u64, packets: &[Vec<u8>]) {
        for packet in packets {
            if let Ok((address, sealed)) = self.netcode.generate_payload_packet(id, packet) {
                let _ = self.socket.send(sealed, Some(address));
            }
        }
    }

    /// One who is not told tries again.
    pub(super) fn disconnect(&mut self, id: u64, is_told: bool) {
        if let ServerResult::ClientDisconnected { addr, payload: Some(farewell), .. } =
            self.netcode.disconnect(id)
            && is_told
        {
            (0..FAREWELLS).for_each(|_| _ = self.socket.send(farewell, Some(addr)));
        }
    }
}

fn act_on(result: ServerResult, socket: &dyn Socket, take: &mut impl FnMut(u64, Arrival)) {
    match result {
        ServerResult::None => {}
        ServerResult::PacketToSend { addr, payload } => _ = socket.send(payload, Some(addr)),
        ServerResult::Payload { client_id, payload } => take(client_id, Arrival::Packet(payload)),
        ServerResult::ClientConnected { client_id, addr, payload, .. } => {
            let _ = socket.send(payload, Some(addr));
            take(client_id, Arrival::Came(addr));
        }
        ServerResult::ClientDisconnected { client_id, .. } => take(client_id, Arrival::Went),
    }
}
